//! The readers speak of the command's flags. Here those become the keywords of `load`.

use leewave_formats::Advice;

/// Each value that a repeatable flag has been given already.
pub(crate) type Given = Vec<(&'static str, String)>;

const SWITCHES: [&str; 5] = ["costs", "inside", "outside", "stack", "thin-walls"];

/// The other flags, each with the words that a message may give as its value.
const FLAGS: [(&str, &[&str]); 20] = [
    ("wall", &["nan"]),
    ("free", &[]),
    ("cost", &[]),
    ("zero", &["free"]),
    ("format", &["text"]),
    ("unknown", &["free", "wall"]),
    ("separator", &["none", "alternate"]),
    ("threshold", &[]),
    ("encoding", &[]),
    ("lines", &[]),
    ("skip-cols", &[]),
    ("level", &[]),
    ("layer", &[]),
    ("wall-property", &[]),
    ("cost-property", &[]),
    ("mask", &[]),
    ("heights", &[]),
    ("max-cells", &[]),
    ("from", &[]),
    ("to", &[]),
];

fn keyword(flag: &str) -> String {
    match flag {
        "from" => "start".to_owned(),
        "to" => "goal".to_owned(),
        _ => flag.replace('-', "_"),
    }
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == text)
}

fn string(text: &str) -> String {
    format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"))
}

fn literal(flag: &str, value: &str) -> String {
    match (flag, value.split_once("..")) {
        ("lines", Some((first, last))) => format!("({first}, {last})"),
        ("wall" | "free" | "from" | "to" | "skip-cols" | "threshold" | "max-cells", _)
            if is_number(value) =>
        {
            value.to_owned()
        }
        // Advice only ever names the map itself.
        ("heights", _) => "True".to_owned(),
        _ => string(value),
    }
}

/// An item of the dict `cost`, from `V=X`.
fn price(pair: &str) -> String {
    let (value, cost) = pair.rsplit_once('=').unwrap_or((pair, ""));
    format!("{}: {}", string(value), if cost == "inf" { "float('inf')" } else { cost })
}

/// Advice as the arguments to give. A flag adds to those before it, but a keyword replaces them, so
/// it repeats their values.
fn arguments(advice: &Advice, given: &Given) -> String {
    let mut flags = Vec::new();
    for (flag, _) in advice.flags() {
        flags.extend((!flags.contains(&flag)).then_some(flag));
    }
    let argument = |&flag: &&str| {
        let before = given.iter().map(|(flag, value)| (*flag, Some(value.as_str())));
        let values = before.chain(advice.flags()).filter(|&(other, _)| other == flag);
        let values = values.filter_map(|(_, value)| value);
        let item = |value: &str| if flag == "cost" { price(value) } else { literal(flag, value) };
        let value = match &values.map(item).collect::<Vec<_>>()[..] {
            [] => "True".to_owned(),
            items if flag == "cost" => format!("{{{}}}", items.join(", ")),
            [item] => item.clone(),
            items => format!("[{}]", items.join(", ")),
        };
        format!("{}={value}", keyword(flag))
    };
    flags.iter().map(argument).collect::<Vec<_>>().join(", ")
}

/// Rewrites each flag in a message, with the value that follows it.
pub(crate) fn with_keywords(message: &str) -> String {
    let message = message.replace("--from ROW,COL", "a start").replace("--to ROW,COL", "a goal");
    let mut parts = message.split("--");
    let mut rewritten = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let end = part.find(|symbol: char| !symbol.is_ascii_lowercase() && symbol != '-');
        let (flag, rest) = part.split_at(end.unwrap_or(part.len()));
        let next =
            rest.strip_prefix([' ', '=']).and_then(|rest| rest.split([' ', ',', ';']).next());
        let next = next.unwrap_or("");
        let after = rest.get(next.len() + 1..).unwrap_or("");
        let is_placeholder = next.starts_with(|symbol: char| symbol.is_ascii_uppercase());
        let is_given =
            rest.starts_with('=') || next.starts_with(|symbol: char| symbol.is_ascii_digit());
        rewritten += &match FLAGS.iter().find(|(known, _)| *known == flag) {
            None if SWITCHES.contains(&flag) => format!("{}=True{rest}", keyword(flag)),
            None => format!("--{part}"),
            Some(_) if flag == "cost" && next.contains('=') => {
                format!("cost={{{}}}{after}", price(next.trim_matches('\'')))
            }
            Some(_) if is_placeholder && flag == "lines" => format!("lines=(FIRST, LAST){after}"),
            Some(_) if is_placeholder => format!("{}={next}{after}", keyword(flag)),
            Some((_, words)) if is_given || words.contains(&next) => {
                format!("{}={}{after}", keyword(flag), literal(flag, next))
            }
            Some(_) => format!("{}={rest}", keyword(flag)),
        };
    }
    rewritten
}

/// An error's cause and cure, and a line for each likely reading.
pub(crate) fn explain(error: &leewave_formats::Error, given: &Given) -> String {
    let lines = error.advice().iter().map(|advice| format!("\ntry: {}", arguments(advice, given)));
    with_keywords(error.message()) + &lines.collect::<String>()
}
