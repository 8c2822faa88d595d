//! A long batch on one thread and on two.

use leewave::{Batch, Moves, Options};

use crate::table::Entry::{Ratio, Seconds, Text};
use crate::table::{Table, Target};
use crate::timing::best;
use crate::{Settings, maps};

const BATCH_PER_QUERY: usize = 20;

pub fn run(settings: &Settings) {
    let columns = [
        ("map", None),
        ("queries", None),
        ("one thread", None),
        ("two threads", None),
        ("gain", Some(Target::Mean(1.7, 0.0))),
    ];
    let mut table = Table::new("Threads", "A whole batch of 8-way paths, no index.", &columns);
    let options = Options::new().moves(Moves::Eight);
    for map in maps::six(settings) {
        let queries = map.queries(settings.queries * BATCH_PER_QUERY);
        let [(one, alone), (two, together)] = [1, 2].map(|threads| {
            let mut batch = Batch::new(&map.grid, &options).expect("a batch").threads(threads);
            best(settings, || batch.summaries(&queries).expect("valid queries"))
        });
        assert!(alone == together, "{}: the answers depend on the thread count", map.name);
        let count = Text(queries.len().to_string());
        table.row(&map.name, [count, Seconds(one), Seconds(two), Ratio(one / two)]);
    }
    table.finish();
}
