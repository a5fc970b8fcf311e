use campaign::story_graph::{Edit, StoryGraph, WrittenEvent, layout};
use godot::classes::Json;
use godot::prelude::*;
use kernel::content::LayeredEntry;
use serde::Serialize;
use serde_json::json;

use super::content_editing::ContentWorkshop;
use crate::boundary;

const EVENTS: &str = "events";

/// The stories of a [ContentWorkshop], as they were when this was made, for the editor's graph.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct StoryWorkshop {
    workshop: Gd<ContentWorkshop>,
    graph: StoryGraph,
}

#[godot_api]
impl StoryWorkshop {
    /// Reads the stories that `workshop` has open.
    #[func]
    fn of(workshop: Gd<ContentWorkshop>) -> Gd<Self> {
        let graph = graph_of(&workshop.bind());
        Gd::from_object(Self { workshop, graph })
    }

    /// Returns `{cards, links, findings, is_cut_short}` for these events and all that joins them.
    #[func]
    fn story(&self, ids: PackedStringArray, follows_flags: bool) -> Variant {
        let ids = Vec::from_iter(ids.as_slice().iter().map(String::from));
        to_variant(&self.graph.story(&ids, follows_flags))
    }

    /// Returns the lines on which one event is written, each `{pointer, style, label, controls,
    /// findings}`.
    #[func]
    fn sheet(&self, id: GString) -> Variant {
        let workshop = self.workshop.bind();
        let ids = |name: &str| workshop.source().local_ids(name);
        to_variant(&self.graph.sheet(&id.to_string(), &ids))
    }

    /// Returns `{action, changes}` for what an edit would do to the entries, or `{error}`.
    #[func]
    fn changes(&self, edit: Variant) -> Variant {
        let edit = serde_json::from_value::<Edit>(boundary::to_json(&edit));
        let planned = edit.map_err(|error| error.to_string()).and_then(|edit| {
            Ok(json!({"action": edit.label(), "changes": self.graph.changes(&edit)?}))
        });
        to_variant(&planned.unwrap_or_else(|error| json!({"error": error})))
    }

    /// Returns `[x, y]` for each `{width, height, position}`, given `{from, from_height, to,
    /// to_height}` for each link. It is empty if the arguments are not of that shape.
    #[func]
    fn arrange(outlines: Variant, wires: Variant) -> Variant {
        let outlines: Vec<_> =
            serde_json::from_value(boundary::to_json(&outlines)).unwrap_or_default();
        let wires: Vec<_> = serde_json::from_value(boundary::to_json(&wires)).unwrap_or_default();
        to_variant(&layout::arrange(&outlines, &wires))
    }
}

fn graph_of(workshop: &ContentWorkshop) -> StoryGraph {
    let source = workshop.source();
    let kind = campaign::ruleset::RULESET
        .kinds
        .iter()
        .find(|kind| kind.id == EVENTS);
    let written = |entry: &LayeredEntry| WrittenEvent {
        id: entry.id.clone(),
        value: entry.value.clone(),
        is_own: entry.original.is_none(),
    };
    let events = kind
        .into_iter()
        .flat_map(|kind| source.entries(kind))
        .map(written);
    let errors = source.errors().iter().filter_map(|error| {
        let (kind, id, field) = source.place_of(error)?;
        (kind == EVENTS).then(|| (id, field, error.problem.to_string()))
    });
    StoryGraph::new(source.content(), source.mod_id(), events.collect(), errors)
}

/// A sheet's menus have thousands of values, and the engine parses them far faster than they can be
/// handed over one by one.
fn to_variant(value: &impl Serialize) -> Variant {
    Json::parse_string(&serde_json::to_string(value).unwrap_or_default())
}
