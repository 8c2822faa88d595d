//! Markdown tables, with the geometric mean, the minimum and the target of each ratio.

/// One entry of a row.
pub enum Entry {
    Text(String),
    Seconds(f64),
    Bytes(f64),
    Ratio(f64),
}

/// What a column of ratios should reach.
#[derive(Clone, Copy)]
pub enum Target {
    /// The geometric mean is at least the first number and no row is under the second.
    Mean(f64, f64),
    /// No row is under this.
    AtLeast(f64),
    /// No row is over this.
    AtMost(f64),
    /// The geometric mean is at most the first number and no row is over the second.
    MeanAtMost(f64, f64),
}

/// A table that prints each row as it comes.
pub struct Table {
    ratios: Vec<Vec<f64>>,
    targets: Vec<Option<Target>>,
}

impl Table {
    /// Prints the title, the note on method and the headings. The first column names the rows.
    pub fn new(title: &str, note: &str, columns: &[(&str, Option<Target>)]) -> Self {
        println!("\n### {title}\n\n{note}\n");
        print_row(columns.iter().map(|(heading, _)| heading.to_string()));
        println!("|---|{}", "--:|".repeat(columns.len() - 1));
        let targets: Vec<_> = columns[1..].iter().map(|&(_, target)| target).collect();
        Self { ratios: vec![Vec::new(); targets.len()], targets }
    }

    pub fn row(&mut self, name: &str, entries: impl IntoIterator<Item = Entry>) {
        let texts = entries.into_iter().zip(&mut self.ratios).map(|(entry, ratios)| match entry {
            Entry::Text(text) => text,
            Entry::Seconds(seconds) => scaled(seconds * 1e9, &["ns", "µs", "ms", "s"]),
            Entry::Bytes(bytes) => scaled(bytes, &["B", "kB", "MB", "GB"]),
            Entry::Ratio(ratio) => {
                ratios.push(ratio);
                times(ratio)
            }
        });
        print_row(std::iter::once(name.to_owned()).chain(texts));
    }

    /// Prints the summary rows.
    pub fn finish(self) {
        if self.ratios.iter().any(|ratios| ratios.len() > 1) {
            self.summary("**geometric mean**", |ratios, _| times(geometric_mean(ratios)));
            self.summary("**minimum**", |ratios, _| times(least(ratios)));
        }
        self.finish_with_targets();
    }

    /// Prints the targets alone, for rows that have no common mean.
    pub fn finish_with_targets(self) {
        if self.targets.iter().any(Option::is_some) {
            self.summary("**target**", |ratios, target| {
                target.map_or(String::new(), |target| verdict(target, ratios))
            });
        }
    }

    fn summary(&self, name: &str, text: impl Fn(&[f64], Option<Target>) -> String) {
        let texts = self.ratios.iter().zip(&self.targets).map(|(ratios, &target)| {
            if ratios.is_empty() { String::new() } else { text(ratios, target) }
        });
        print_row(std::iter::once(name.to_owned()).chain(texts));
    }
}

fn verdict(target: Target, ratios: &[f64]) -> String {
    let (wording, met) = match target {
        Target::Mean(mean, floor) => {
            let each = if floor > 0.0 { format!(", each ≥ {floor}×") } else { String::new() };
            (format!("≥ {mean}×{each}"), geometric_mean(ratios) >= mean && least(ratios) >= floor)
        }
        Target::AtLeast(floor) => (format!("≥ {floor}×"), least(ratios) >= floor),
        Target::AtMost(top) => (format!("≤ {top}×"), ratios.iter().all(|&ratio| ratio <= top)),
        Target::MeanAtMost(mean, top) => {
            let met = geometric_mean(ratios) <= mean && ratios.iter().all(|&ratio| ratio <= top);
            (format!("≤ {mean}×, each ≤ {top}×"), met)
        }
    };
    format!("{wording}: {}", if met { "met" } else { "**missed**" })
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn least(ratios: &[f64]) -> f64 {
    ratios.iter().copied().fold(f64::INFINITY, f64::min)
}

fn print_row(texts: impl Iterator<Item = String>) {
    println!("| {} |", texts.collect::<Vec<_>>().join(" | "));
}

fn times(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

/// The value in the largest of the units, each a thousand of the one before, that keeps it at 1
/// or more.
fn scaled(value: f64, units: &[&str]) -> String {
    let step = ((value.log10() / 3.0) as usize).min(units.len() - 1);
    format!("{} {}", three_digits(value / 1000_f64.powi(step as i32)), units[step])
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
