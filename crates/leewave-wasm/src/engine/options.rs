//! Options, set one at a time by their places in the engine's table of settings.

use leewave::{Kind, Setting, Step, Value};
use wasm_bindgen::prelude::*;

use crate::arrays::Cols;
use crate::error::{Result, camel_case};

/// Each option's name and kind, with a space between.
#[wasm_bindgen]
pub fn option_kinds() -> Vec<String> {
    let kind = |setting: &Setting| match setting.kind {
        Kind::Switch => " switch",
        Kind::Number { .. } => " number",
        Kind::Count { .. } => " count",
        Kind::Name(_) => " name",
        Kind::Leaps => " leaps",
        Kind::Cells => " cells",
        Kind::Slopes => " slopes",
        Kind::KindCosts => " kinds",
    };
    Setting::ALL.iter().map(|setting| camel_case(setting.name) + kind(setting)).collect()
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Options {
    pub(crate) inner: leewave::Options,
}

#[wasm_bindgen]
impl Options {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch is 0 or 1.
    pub fn set_number(&mut self, at: usize, value: f64) -> Result<()> {
        match Setting::ALL[at].kind {
            Kind::Switch => self.set(at, Value::Switch(value != 0.0)),
            Kind::Count { .. } => self.set(at, Value::Count(value as usize)),
            _ => self.set(at, Value::Number(value)),
        }
    }

    pub fn set_name(&mut self, at: usize, name: &str) -> Result<()> {
        self.set(at, Value::Name(name))
    }

    /// Each slope or kind with its factor, or each leap as its rows, its columns and its length.
    pub fn set_table(&mut self, at: usize, table: &[f64]) -> Result<()> {
        if matches!(Setting::ALL[at].kind, Kind::Slopes) {
            let rows = table.as_chunks().0.iter().map(|&[slope, factor]| (slope, factor));
            return self.set(at, Value::Slopes(&Vec::from_iter(rows)));
        } else if matches!(Setting::ALL[at].kind, Kind::KindCosts) {
            let rows = table.as_chunks().0.iter().map(|&[kind, cost]| (kind as u8, cost));
            return self.set(at, Value::KindCosts(&Vec::from_iter(rows)));
        }
        let leap = |&[down, right, length]: &[f64; 3]| ((down as isize, right as isize), length);
        let leaps = table.as_chunks().0.iter().map(leap).map(Step::from);
        self.set(at, Value::Leaps(&Vec::from_iter(leaps)))
    }

    pub fn set_cells(&mut self, at: usize, cells: &[u32], cols: usize) -> Result<()> {
        self.set(at, Value::Cells(&Cols(cols).cells(cells)?))
    }

    fn set(&mut self, at: usize, value: Value) -> Result<()> {
        Ok(Setting::ALL[at].set(&mut self.inner, value)?)
    }
}
