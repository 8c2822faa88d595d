//! Erases the file, line and column that the compiler stores for each place that can panic.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

/// A `core::panic::Location` is four words: the address and length of a file's name, a line and a
/// column.
const SIZE: usize = 16;

/// Zeros stand in their place, so no address changes.
pub fn erase(module: &mut Module) {
    let Some(id) = module.data.iter().find(|it| it.name.as_deref() == Some(".rodata")) else {
        return;
    };
    let data = module.data.get_mut(id.id());
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else {
        return;
    };
    let bytes = data.value.clone();
    for (at, location) in bytes.windows(SIZE).enumerate().step_by(4) {
        let word = |index: usize| u32::from_le_bytes(location.as_chunks().0[index]) as usize;
        let Some(start) = word(0).checked_sub(base as usize) else { continue };
        // Unlike a string of the program's own, the name has a zero after it.
        let name = bytes.get(start..).and_then(|rest| rest.get(..=word(1)));
        if let Some(name) = name.filter(|name| name.ends_with(b".rs\0") && is_path(name)) {
            data.value[start..][..name.len()].fill(0);
            data.value[at..][..SIZE].fill(0);
        }
    }
}

fn is_path(name: &[u8]) -> bool {
    name[..name.len() - 1].iter().all(|byte| !byte.is_ascii_control())
}
