//! Tables of what a slope multiplies a move's cost by.

use crate::error::{Result, refuse};
use crate::number::{self, brief};
use crate::table::{Head, Table};

/// The rows of a CSV of `slope,factor`, in the file's order.
pub(crate) fn read(content: Vec<u8>, encoding: Option<&str>) -> Result<Vec<(f64, f64)>> {
    let Some(table) = Table::open(content, encoding, judge)? else {
        refuse!("the file is no CSV with the columns slope,factor");
    };
    if table.lacks_its_header() {
        refuse!(
            "no header names the columns slope,factor; correct it. A slope is rise over length"
        );
    }
    let slope_at = table.column(&["slope"])?.unwrap_or(0);
    let factor_at = table.column(&["factor"])?.unwrap_or(1);
    let mut rows = Vec::new();
    table.each(&mut |row, _| {
        let (slope, factor) = (row.number("slope", slope_at)?, row.number("factor", factor_at)?);
        if factor <= 0.0 {
            let cure = "give a number above 0, and end the table where moves must stop";
            return Err(row.fault(factor_at, format!("factor is {}; {cure}", brief(factor))));
        }
        rows.push((slope, factor));
        Ok(())
    })?;
    if rows.len() < 2 {
        refuse!("a table of slopes needs two rows or more, as no move goes beyond its ends");
    }
    Ok(rows)
}

fn judge(names: &[String], fields: &[&str]) -> Head {
    let has = |wanted| names.iter().any(|name| name == wanted);
    let is_number = |field: &&str| number::parse_any(field).is_some();
    if has("slope") && has("factor") {
        Head::Header
    } else if fields.len() == 2 && fields.iter().any(is_number) {
        Head::Row
    } else {
        Head::Other
    }
}
