//! Many agents on their paths.

use leewave::Cell;

use crate::ink::Ink;
use crate::scene::Scene;

/// Up to this many agents have a letter each in text, and a line to their goal in a picture.
const FEW: usize = 26;

#[derive(Clone, Copy)]
pub(crate) struct Crowd<'a> {
    paths: &'a [Vec<Cell>],
    /// The paths of others, which were not planned.
    moving: &'a [Vec<Cell>],
    /// In cells.
    pub radius: f64,
    pub moments: usize,
}

impl<'a> Scene<'a> {
    /// Adds others that move among the [`agents`](Self::agents), in grey. Call it after adding those.
    pub fn moving(mut self, paths: &'a [Vec<Cell>]) -> Self {
        let crowd = self.crowd.get_or_insert(Crowd::new(&[]));
        crowd.moving = paths;
        crowd.moments = paths.iter().map(Vec::len).fold(crowd.moments, usize::max);
        self
    }

    /// In a PNG, SVG or GIF, draws the agents that were added as bodies of this radius, in cells.
    pub fn bodies(mut self, radius: f64) -> Self {
        self.crowd = self.crowd.map(|crowd| Crowd { radius, ..crowd });
        self
    }
}

/// One agent at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Agent<'a> {
    pub number: usize,
    pub cell: Cell,
    pub goal: Cell,
    /// Its cells from now on. There is just one after its last arrival.
    pub ahead: &'a [Cell],
    pub ink: Ink,
}

impl<'a> Crowd<'a> {
    pub fn new(paths: &'a [Vec<Cell>]) -> Self {
        Self {
            paths,
            moving: &[],
            radius: 0.0,
            moments: paths.iter().map(Vec::len).fold(1, usize::max),
        }
    }

    pub fn is_few(self) -> bool {
        self.paths.len() <= FEW
    }

    /// In a large crowd those that have arrived turn grey, which leaves the eye to the rest.
    pub fn at(self, moment: usize) -> impl Iterator<Item = Agent<'a>> + Clone {
        self.paths.iter().enumerate().filter_map(move |(number, path)| {
            let ahead = &path[moment.min(path.len().checked_sub(1)?)..];
            let ink = if self.is_few() || ahead.len() > 1 { Ink::agent(number) } else { Ink::LINE };
            Some(Agent { number, cell: ahead[0], goal: *ahead.last()?, ahead, ink })
        })
    }

    /// Where the moving others are.
    pub fn others(self, moment: usize) -> impl Iterator<Item = Cell> + use<'a> {
        self.moving.iter().filter_map(move |path| path.get(moment).or(path.last()).copied())
    }

    pub fn caption(self, moment: usize) -> String {
        let arrived = self.at(moment).filter(|agent| agent.ahead.len() == 1).count();
        format!("time {moment}, {arrived} of {} have arrived", self.paths.len())
    }

    /// What text shows, with whatever should be on top last.
    pub fn signs(self, moment: usize) -> impl Iterator<Item = (Cell, Ink, char)> + use<'a> {
        let letter = |first: u8, agent: Agent| char::from(first + agent.number as u8);
        let goals = self.at(moment).filter(move |_| self.is_few());
        let goals = goals.map(move |agent| (agent.goal, Ink::FLOOR, letter(b'a', agent)));
        let others = self.others(moment).map(|cell| (cell, Ink::GREY, '@'));
        goals.chain(others).chain(self.at(moment).map(move |agent| match agent.ahead.len() {
            _ if self.is_few() => (agent.cell, agent.ink, letter(b'A', agent)),
            1 => (agent.cell, agent.ink, 'x'),
            _ => (agent.cell, agent.ink, 'o'),
        }))
    }

    pub fn legend(self, has_color: bool) -> String {
        let agents = match self.is_few() {
            true => "A is agent 0 and a is its goal, B is agent 1, and so on",
            false if has_color => "agents are in colour until they have arrived",
            false => "o is an agent on its way, and x one that has arrived",
        };
        let others = match self.is_few() || !has_color {
            _ if self.moving.is_empty() => "",
            true => "; @ is a moving other",
            false => "; the moving others are dark grey",
        };
        format!("{agents}{others}")
    }
}
