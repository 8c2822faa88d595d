//! The properties of a map's tiles: their own, and those of their classes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use leewave::{Mention, say};
use serde_json::Value;

use super::document::{Property, Tileset};
use super::{json, tileset_in};
use crate::error::{Result, listing, quoted, refuse, setting};
use crate::source::Neighbours;
use crate::{decode, number};

pub(super) fn is_set(value: &str) -> bool {
    !value.trim().is_empty() && number::parse(value.trim()) != Some(0.0)
}

#[derive(Default)]
pub(super) struct Properties {
    /// For each name, the value on each tile, by global id.
    pub by_name: BTreeMap<String, HashMap<u32, String>>,
    /// The tiles with a class, if there is no project to say what that holds.
    orphans: BTreeMap<u32, String>,
}

impl Properties {
    pub fn of(tilesets: &[Tileset], neighbours: &mut Neighbours<'_>) -> Result<Self> {
        let mut all = Self::default();
        let first_ids: BTreeSet<_> = tilesets.iter().map(|tileset| tileset.first_id).collect();
        for tileset in tilesets {
            let external = tileset.source.as_ref().map(|file| tileset_in(file, neighbours));
            let external = external.transpose()?;
            // An id belongs to the last tileset that starts at or before it.
            let next = first_ids.range(tileset.first_id..).nth(1).copied().unwrap_or(u32::MAX);
            let id =
                |tile: u32| tileset.first_id.checked_add(tile).filter(|id| (1..next).contains(id));
            let Tileset { properties, classes, .. } = external.as_ref().unwrap_or(tileset);
            for Property { tile, name, value } in properties {
                let values = all.by_name.entry(name.clone()).or_default();
                values.extend(id(*tile).map(|id| (id, value.clone())));
            }
            all.orphans.extend(
                classes.iter().filter_map(|(tile, class)| Some((id(*tile)?, class.clone()))),
            );
        }
        if !all.orphans.is_empty()
            && let Some(project) = neighbours.find_above("tiled-project")
        {
            all.inherit(&neighbours.read("project", &project, |content| {
                crate::json::parse(&decode::text(&content, None)?, "a Tiled project")
            })?);
        }
        Ok(all)
    }

    /// A tileset stores only the values that differ from the class's.
    fn inherit(&mut self, project: &Value) {
        let classes = project["propertyTypes"].as_array().map_or(&[][..], Vec::as_slice);
        for (id, name) in std::mem::take(&mut self.orphans) {
            let class = classes.iter().find(|class| class["name"] == *name);
            for member in class.and_then(|class| class["members"].as_array()).into_iter().flatten()
            {
                let values = self.by_name.entry(json::text_of(&member["name"])).or_default();
                values.entry(id).or_insert_with(|| json::text_of(&member["value"]));
            }
        }
    }

    /// The values of a property. Refuses if one of the tiles that `matter` may have it from a class.
    pub fn values(
        &self,
        wanted: &str,
        flag: Mention,
        matter: impl Fn(u32) -> bool,
    ) -> Result<&HashMap<u32, String>> {
        let (values, name) = (self.by_name.get(wanted), quoted(wanted));
        let is_open = |id: u32| matter(id) && values.is_none_or(|all| !all.contains_key(&id));
        if let Some((id, class)) = self.orphans.iter().find(|(id, _)| is_open(**id)) {
            refuse!(
                "tile {id} may inherit {name} from its class {}, but no .tiled-project is in the \
                 map's folder or above; put it there, or give the tile a {name} of its own",
                quoted(class)
            );
        }
        let cure = match (values, self.by_name.is_empty()) {
            (Some(values), _) => return Ok(values),
            (None, true) => say![
                "no tile has any, so give ",
                setting("wall"),
                " or ",
                setting("free"),
                " with tile ids"
            ],
            (None, false) => say!["give ", flag, " one of ", listing(self.by_name.keys())],
        };
        refuse!(say!["no tile has the property {name}; ", cure])
    }
}
