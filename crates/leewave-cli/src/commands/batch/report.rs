//! A batch's answers as they come: CSV or JSON, and the verdict of `--check`.

use std::io::{self, Write};

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use leewave::{Options, Path, Summary};
use leewave_formats::Query;

use crate::exit::Exit;
use crate::output::json::{Number, tidy, write_object};
use crate::output::{Output, words};
use crate::units::{Printed, Units};

#[derive(Clone, Copy)]
pub struct Answer {
    cost: f64,
    steps: usize,
    turns: usize,
}

impl From<Summary> for Answer {
    fn from(Summary { cost, steps, turns, .. }: Summary) -> Self {
        Self { cost, steps, turns }
    }
}

impl From<&Path> for Answer {
    fn from(path: &Path) -> Self {
        Self { cost: path.cost(), steps: path.steps(), turns: path.turns() }
    }
}

pub struct Report {
    json: bool,
    units: Units,
    is_approximate: bool,
    /// `None` without `--check`.
    mismatches: Option<usize>,
    /// Whether the reader of the answers has gone.
    is_closed: bool,
    pub answered: usize,
}

impl Report {
    pub fn new(json: bool, check: bool, units: Units, options: &Options) -> Self {
        let (is_approximate, mismatches) = (options.movement.is_approximate(), check.then_some(0));
        Self { json, units, is_approximate, mismatches, is_closed: false, answered: 0 }
    }

    pub fn begin(&self, output: &mut Output) -> io::Result<()> {
        let [from, to] = ["from_", "to_"].map(|end| self.units.columns(end));
        if self.json {
            return writeln!(output.stdout, "{{\"results\":[");
        }
        output.note_on_costs(self.units, self.is_approximate);
        writeln!(output.stdout, "{from},{to},cost,steps,turns")
    }

    /// Prints some answers, and checks them if asked to.
    pub fn add(
        &mut self,
        queries: &[Query],
        answers: &[Option<Answer>],
        output: &mut Output,
    ) -> Result<()> {
        for (query, &answer) in queries.iter().zip(answers) {
            self.print(|report| report.write(query, answer, &mut output.stdout))?;
            self.check(query, answer.map(|answer| answer.cost), output)?;
            self.answered += 1;
        }
        Ok(self.print(|_| output.stdout.flush())?)
    }

    /// A check goes on when the output is closed, since its exit code speaks for every row.
    fn print(&mut self, write: impl FnOnce(&Self) -> io::Result<()>) -> io::Result<()> {
        match if self.is_closed { Ok(()) } else { write(self) } {
            Err(error)
                if error.kind() == io::ErrorKind::BrokenPipe && self.mismatches.is_some() =>
            {
                self.is_closed = true;
                Ok(())
            }
            written => written,
        }
    }

    fn write(&self, query: &Query, answer: Option<Answer>, out: &mut impl Write) -> io::Result<()> {
        let cost = answer.map(|answer| answer.cost);
        let [from, to] = [query.from, query.to].map(|end| self.units.coordinates(end));
        if !self.json {
            return write_row([from, to], answer, out);
        }
        out.write_all(if self.answered == 0 { b" " } else { b"," })?;
        write_object(out, |json| {
            json.put("from", from)?
                .put("to", to)?
                .put("cost", cost.map(Number))?
                .put("steps", answer.map(|answer| answer.steps))?
                .put("turns", answer.map(|answer| answer.turns))?;
            let measure = self.units.measure;
            if measure.has_metres() {
                json.put("cost_m", cost.and_then(|cost| measure.cost_in_metres(cost)).map(tidy))?;
            }
            Ok(())
        })
    }

    fn check(&mut self, query: &Query, cost: Option<f64>, output: &mut Output) -> Result<()> {
        let (Some(mismatches), line) = (&mut self.mismatches, query.line) else { return Ok(()) };
        let stated = query.length.with_context(|| {
            format!("line {line} has no length to --check; give a number, or inf for no path")
        })?;
        if !query.agrees_with(cost) {
            *mismatches += 1;
            output.exit = Exit::Unanswered;
            let [from, to] = [query.from, query.to].map(|end| self.units.coordinates(end));
            let found = cost.map_or("has no path".into(), |cost| format!("costs {cost}"));
            let words = format!("line {line}: {from} to {to} {found}, but the file says {stated}");
            output.say("mismatch", AnsiColor::Red, words);
        }
        Ok(())
    }

    pub fn end(self, output: &mut Output) -> io::Result<()> {
        if self.json {
            let mismatches = self.mismatches.map_or("null".into(), |count| count.to_string());
            let (queries, unit) = (self.answered, self.units.measure.name);
            let approximate = if self.is_approximate { r#","approximate":true"# } else { "" };
            writeln!(
                output.stdout,
                r#"],"queries":{queries},"mismatches":{mismatches},"unit":"{unit}"{approximate}}}"#
            )?;
        }
        let lengths = words::count(self.answered, "length", "lengths");
        match self.mismatches {
            Some(0) => output.say("check", AnsiColor::Green, format!("{lengths}, all as stated")),
            Some(wrong) => {
                output.say("check", AnsiColor::Red, format!("{lengths}, {wrong} not as stated"))
            }
            None => {}
        }
        Ok(())
    }
}

/// With an index, `write!` would take as long as the search.
fn write_row(ends: [Printed; 2], answer: Option<Answer>, out: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for &number in ends.iter().flat_map(|end| end.0.iter()) {
        out.write_all(digits.format(number).as_bytes())?;
        out.write_all(b",")?;
    }
    let Some(Answer { cost, steps, turns }) = answer else { return out.write_all(b",,\n") };
    serde_json::to_writer(&mut *out, &Number(cost))?;
    for number in [steps, turns] {
        out.write_all(b",")?;
        out.write_all(digits.format(number).as_bytes())?;
    }
    out.write_all(b"\n")
}
