//! A panic ends in a trap. Trapping at once drops the code that would word it.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeqId, InstrSeqType, Unreachable};
use walrus::{FunctionId, LocalFunction, Module};

/// Functions of the standard library that word a panic, and never return.
const PANICS: [&str; 7] = [
    "panic_fmt",
    "panic_bounds_check",
    "slice_index_fail",
    "slice_error_fail",
    "unwrap_failed",
    "expect_failed",
    "assert_failed",
];

const TRAP: Instr = Instr::Unreachable(Unreachable {});

pub fn make_traps(module: &mut Module) {
    let is_panic = |name: &String| PANICS.iter().any(|panic| name.contains(panic));
    let panics = module.funcs.iter().filter(|function| function.name.iter().any(is_panic));
    let mut doomed: HashSet<FunctionId> = panics.map(|function| function.id()).collect();
    let mut known = 0;
    // A function that only panics is a panic to its callers.
    while known < doomed.len() {
        known = doomed.len();
        for (id, code) in module.funcs.iter_local_mut() {
            let entry = code.entry_block();
            if doomed.contains(&id) {
                code.block_mut(entry).instrs = vec![(TRAP, Default::default())];
            }
            shorten(code, entry, &doomed, &mut HashSet::new());
            if matches!(code.block(entry).first(), Some((Instr::Unreachable(_), _))) {
                doomed.insert(id);
            }
        }
    }
}

/// Makes each way to a panic a trap where it branches off. All checks then end in the same bytes,
/// which compress well. `dead_ends` gathers the blocks that a trap follows.
fn shorten(
    code: &mut LocalFunction,
    block: InstrSeqId,
    doomed: &HashSet<FunctionId>,
    dead_ends: &mut HashSet<InstrSeqId>,
) {
    let mut instrs = std::mem::take(&mut code.block_mut(block).instrs);
    let traps = |instr: &Instr| match instr {
        Instr::Unreachable(_) => true,
        Instr::Call(call) => doomed.contains(&call.func),
        Instr::Br(branch) => dead_ends.contains(&branch.block),
        _ => false,
    };
    if let Some(end) = instrs.iter().position(|(instr, _)| traps(instr)) {
        let kept = instrs[..end].iter().rposition(|(instr, _)| !only_computes(instr));
        instrs.truncate(kept.map_or(0, |at| at + 1));
        if let Some((Instr::Block(last), _)) = instrs.last()
            && code.block(last.seq).ty == InstrSeqType::Simple(None)
        {
            dead_ends.insert(last.seq);
        }
        instrs.push((TRAP, Default::default()));
    }
    for (instr, _) in &mut instrs {
        match instr {
            Instr::Block(inner) => shorten(code, inner.seq, doomed, dead_ends),
            Instr::Loop(inner) => shorten(code, inner.seq, doomed, dead_ends),
            Instr::IfElse(inner) => {
                shorten(code, inner.consequent, doomed, dead_ends);
                shorten(code, inner.alternative, doomed, dead_ends);
            }
            Instr::BrIf(branch) if dead_ends.contains(&branch.block) => {
                let consequent = code.builder_mut().dangling_instr_seq(None).unreachable().id();
                let alternative = code.builder_mut().dangling_instr_seq(None).id();
                *instr = walrus::ir::IfElse { consequent, alternative }.into();
            }
            _ => {}
        }
    }
    code.block_mut(block).instrs = instrs;
}

/// Whether it neither calls nor branches, so that it cannot avert a trap that follows.
fn only_computes(instr: &Instr) -> bool {
    use Instr::*;
    matches!(
        instr,
        Const(_)
            | LocalGet(_)
            | LocalSet(_)
            | LocalTee(_)
            | GlobalGet(_)
            | GlobalSet(_)
            | Load(_)
            | Store(_)
            | Unop(_)
            | Binop(_)
    )
}
