//! The top-level entries of a YAML file. Aliases are counted, never expanded.

use std::collections::HashMap;

use saphyr_parser::{Event, Marker, Parser};

use crate::error::{Error, Result, quoted, refuse};

const MOST_BYTES: usize = 1 << 20;
const MOST_DEPTH: usize = 32;
const MOST_NODES: usize = 1 << 16;

/// A scalar, or a list of scalars; anything else has no items.
#[derive(Clone, Default)]
pub(super) struct Value {
    pub items: Vec<String>,
    pub is_scalar: bool,
    place: Marker,
    /// What it would hold with its aliases expanded: one for each node and each kilobyte of text.
    weight: usize,
}

impl Value {
    /// Points an error at this value of `text`.
    pub fn blame(&self, text: &str, error: Error) -> Error {
        at_marker(error, text, self.place)
    }
}

fn at_marker(error: Error, text: &str, place: Marker) -> Error {
    let line = text.lines().nth(place.line().saturating_sub(1)).unwrap_or(&text[text.len()..]);
    error.at(
        text,
        &line[line.char_indices().nth(place.col()).map_or(line.len(), |(offset, _)| offset)..],
    )
}

pub(super) fn entries(text: &str) -> Result<HashMap<String, Value>> {
    if text.len() > MOST_BYTES {
        refuse!("the YAML file is over a megabyte long; a map's needs a few lines");
    }
    let (mut entries, mut anchors) = (HashMap::new(), HashMap::<usize, Value>::new());
    let (mut open, mut key) = (Vec::<(Value, usize)>::new(), None::<Value>);
    let mut weight = 0;
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            at_marker(
                Error::invalid(format!("this is not valid YAML: {}", error.info())),
                text,
                *error.marker(),
            )
        })?;
        let here = |message: &str| Err(at_marker(Error::invalid(message), text, span.start));
        let node = Value { place: span.start, weight: 1, ..Value::default() };
        let (value, anchor) = match event {
            Event::SequenceStart(..) | Event::Scalar(..) if open.is_empty() => {
                return here("a map's YAML file consists of 'key: value' lines");
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() == MOST_DEPTH {
                    return here("the YAML is nested too deeply; a map's needs two levels");
                }
                open.push((node, anchor));
                continue;
            }
            Event::SequenceEnd => open.pop().unwrap_or_default(),
            Event::MappingEnd if open.len() == 1 => break,
            Event::MappingEnd => {
                let (mapping, anchor) = open.pop().unwrap_or_default();
                (Value { items: Vec::new(), ..mapping }, anchor)
            }
            Event::Scalar(scalar, _, anchor, _) => {
                let weight = 1 + scalar.len() / 1024;
                (
                    Value { items: vec![scalar.into_owned()], is_scalar: true, weight, ..node },
                    anchor,
                )
            }
            Event::Alias(anchor) => {
                let value = anchors.get(&anchor).cloned().unwrap_or(node);
                weight += value.weight;
                if weight > MOST_NODES {
                    return here(
                        "the YAML's aliases grow past any map's needs; write the values out",
                    );
                }
                (Value { place: span.start, ..value }, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, value.clone());
        }
        match &mut open[..] {
            [_] => match key.take() {
                None => key = Some(value),
                Some(key) => {
                    let name = key.items.concat();
                    if entries.contains_key(&name) {
                        return Err(key.blame(
                            text,
                            Error::invalid(format!("{} is given twice; keep one", quoted(&name))),
                        ));
                    }
                    entries.insert(name, value);
                }
            },
            [.., (parent, _)] => {
                parent.weight += value.weight;
                parent.items.push(if value.is_scalar {
                    value.items.concat()
                } else {
                    String::new()
                });
            }
            [] => break,
        }
    }
    Ok(entries)
}
