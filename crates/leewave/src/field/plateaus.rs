//! Directions for the cells whose best steps all leave the total as it is.
//!
//! Such a cell may step to any neighbour that has its direction already, so none is part of a loop.
//! That spreads ring by ring through a block of 8×8 cells, which is one word, and from block to block
//! breadth first, so the ways across a plateau are nearly the shortest.

use std::collections::VecDeque;

use crate::Direction;
use crate::error::{Error, Result};
use crate::util::memory;
use crate::util::watch::Watch;

const FIRST_COL: u64 = u64::MAX / 255;
const LAST_COL: u64 = FIRST_COL << 7;

/// Rough nanoseconds for one visit.
const BLOCK_WORK: usize = 50;

/// Sets of a block's cells, with a byte for each row.
#[derive(Clone, Copy)]
struct Block<const WAYS: usize> {
    /// By direction, those that may take a level step, or that do once they no longer wait.
    open: [u64; WAYS],
    /// Those that still need a direction.
    waiting: u64,
    is_queued: bool,
}

/// `level` has a bit for each level step of the cells that need one. The bit of the one that each
/// takes is set in `taken`. Both have rows of `width` cells, which is a multiple of 8.
#[inline(always)]
pub(super) fn cross<const WAYS: usize>(
    level: &[u8],
    taken: &mut [u8],
    width: usize,
    watch: &mut Watch,
) -> Result<()> {
    // A border of empty blocks gives every other its neighbours.
    let (across, down) = (width / 8 + 1, (level.len() / width).div_ceil(8));
    let empty = Block { open: [0; WAYS], waiting: 0, is_queued: false };
    let mut blocks = memory::filled((down + 2) * across + 1, empty)?;
    for (row, line) in level.as_chunks().0.chunks_exact(across - 1).enumerate() {
        watch.spend(width)?;
        for (block, &cells) in blocks[(row / 8 + 1) * across + 1..].iter_mut().zip(line) {
            for (way, open) in block.open.iter_mut().enumerate() {
                // The product gathers one bit of each byte in the top one.
                let bits = u64::from_le_bytes(cells) >> way & FIRST_COL;
                *open |= bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (row % 8 * 8);
                block.waiting |= *open;
            }
        }
    }
    let (mut queue, bytes) = (VecDeque::new(), blocks.len() * size_of::<usize>());
    queue.try_reserve(blocks.len()).map_err(|_| Error::OutOfMemory { bytes })?;
    for at in 0..blocks.len() {
        let Block { open, waiting, .. } = blocks[at];
        if waiting != 0 && ring(&open, &waiting_around(&blocks, at, across)) != [0; WAYS] {
            blocks[at].is_queued = true;
            queue.push_back(at);
        }
    }
    while let Some(at) = queue.pop_front() {
        watch.spend(BLOCK_WORK)?;
        let (mut around, block) = (waiting_around(&blocks, at, across), &mut blocks[at]);
        let mut chosen = [0; WAYS];
        loop {
            let before = around[1][1];
            for (chosen, cells) in chosen.iter_mut().zip(ring(&block.open, &around)) {
                *chosen |= cells & around[1][1];
                around[1][1] &= !cells;
            }
            if around[1][1] == before {
                break;
            }
        }
        let given = block.waiting & !around[1][1];
        block
            .open
            .iter_mut()
            .zip(chosen)
            .for_each(|(open, chosen)| *open = *open & !given | chosen);
        (block.waiting, block.is_queued) = (around[1][1], false);
        for (down, right) in Direction::ALL[..WAYS].iter().map(|way| way.offset()) {
            let (rows, cols) = ([0xff, !0, 0xff << 56], [FIRST_COL, !0, LAST_COL]);
            let is_beside = given & rows[(1 + down) as usize] & cols[(1 + right) as usize] != 0;
            let next = at.wrapping_add_signed(down * across as isize + right);
            if is_beside & (blocks[next].waiting != 0) & !blocks[next].is_queued {
                blocks[next].is_queued = true;
                queue.push_back(next);
            }
        }
    }
    for (row, line) in taken.as_chunks_mut().0.chunks_exact_mut(across - 1).enumerate() {
        watch.spend(width)?;
        for (block, cells) in blocks[(row / 8 + 1) * across + 1..].iter().zip(line) {
            let mut bytes = u64::from_le_bytes(*cells);
            for (way, open) in block.open.iter().enumerate() {
                // Each byte keeps its own bit of the row, and the sum carries that to its top.
                let bits = ((open & !block.waiting) >> (row % 8 * 8) & 0xff) * FIRST_COL;
                bytes |= (((bits & 0x8040_2010_0804_0201) + !LAST_COL) & LAST_COL) >> (7 - way);
            }
            *cells = bytes.to_le_bytes();
        }
    }
    Ok(())
}

#[inline(always)]
fn waiting_around<const WAYS: usize>(
    blocks: &[Block<WAYS>],
    at: usize,
    across: usize,
) -> [[u64; 3]; 3] {
    let line = |at: usize| [blocks[at - 1].waiting, blocks[at].waiting, blocks[at + 1].waiting];
    [line(at - across), line(at), line(at + across)]
}

/// By direction, the waiting cells of the middle block that can step to one that does not wait.
#[inline(always)]
fn ring<const WAYS: usize>(open: &[u64; WAYS], waiting: &[[u64; 3]; 3]) -> [u64; WAYS] {
    let mut ring = *open;
    for (cells, way) in ring.iter_mut().zip(Direction::ALL) {
        let (down, right) = way.offset();
        let line = |[left, middle, beyond]: [u64; 3]| match right {
            0 => middle,
            1 => middle >> 1 & !LAST_COL | beyond << 7 & LAST_COL,
            _ => middle << 1 & !FIRST_COL | left >> 7 & FIRST_COL,
        };
        let there = match down {
            0 => line(waiting[1]),
            1 => line(waiting[1]) >> 8 | line(waiting[2]) << 56,
            _ => line(waiting[1]) << 8 | line(waiting[0]) >> 56,
        };
        *cells &= waiting[1][1] & !there;
    }
    ring
}
