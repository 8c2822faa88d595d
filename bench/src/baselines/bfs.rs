//! Breadth-first search with a flat queue. One load tells a wall, a seen cell and a new one apart.

use leewave::Cell;

use super::{Flat, neighbours};

const WALL: u32 = u32::MAX;

pub struct Bfs<'f> {
    flat: &'f Flat,
    /// `WALL` or 0.
    blank: Vec<u32>,
    /// Each query's labels start above those of the query before, so nothing is cleared.
    labels: Vec<u32>,
    highest: u32,
    queue: Vec<u32>,
}

impl<'f> Bfs<'f> {
    pub fn new(flat: &'f Flat) -> Self {
        let blank: Vec<_> =
            flat.costs.iter().map(|&cost| if cost == 0 { WALL } else { 0 }).collect();
        Self { flat, labels: blank.clone(), highest: 0, queue: vec![0; blank.len()], blank }
    }

    /// Stops at the goal, traces the whole path and returns its cost.
    pub fn path(&mut self, from: Cell, to: Cell) -> Option<f64> {
        if self.highest as usize + self.labels.len() >= WALL as usize {
            *self = Self::new(self.flat);
        }
        let (start, goal, stride) = (self.flat.index(from), self.flat.index(to), self.flat.stride);
        let first = self.highest + 1;
        let labels = &mut self.labels[..];
        self.highest = spread(labels, &mut self.queue, stride, (start, first), |at| at == goal);
        let steps = labels[goal].checked_sub(first).filter(|_| labels[goal] != WALL)?;
        let (mut path, mut at) = (vec![goal as u32; steps as usize + 1], goal);
        for step in (0..steps).rev() {
            at = neighbours(at, stride).into_iter().find(|&back| labels[back] == first + step)?;
            path[step as usize] = at as u32;
        }
        std::hint::black_box(path);
        Some(f64::from(steps))
    }

    /// A new padded array of labels; see [`steps`](Self::steps).
    pub fn field(&mut self, from: Cell) -> Vec<u32> {
        let mut labels = self.blank.clone();
        let start = (self.flat.index(from), 1);
        spread(&mut labels, &mut self.queue, self.flat.stride, start, |_| false);
        labels
    }

    /// The steps that a field's label stands for.
    pub fn steps(label: u32) -> Option<f64> {
        (label != 0 && label != WALL).then(|| f64::from(label - 1))
    }
}

/// Labels the start `first` and each next ring one more, and returns the highest label.
fn spread(
    labels: &mut [u32],
    queue: &mut [u32],
    stride: usize,
    (start, first): (usize, u32),
    is_goal: impl Fn(usize) -> bool,
) -> u32 {
    (labels[start], queue[0]) = (first, start as u32);
    let (mut head, mut tail) = (0, 1);
    while head < tail && !is_goal(queue[head] as usize) {
        let at = queue[head] as usize;
        head += 1;
        let label = labels[at] + 1;
        for next in neighbours(at, stride) {
            if labels[next] < first {
                (labels[next], queue[tail]) = (label, next as u32);
                tail += 1;
            }
        }
    }
    labels[queue[tail - 1] as usize]
}
