use campaign::common::tables::Table;
use campaign::content::{Catalogue, Figure, FigureDef, FigureDraft, Points, PoseKind};
use campaign::view::battle::Look;
use godot::prelude::*;
use serde_json::{Value, json};

use super::content_editing::ContentWorkshop;
use crate::boundary::{self, to_dictionary, to_json};

/// Reads and writes figures for the editor's figure scene and pages.
///
/// A *whole figure* is `{size, joints, parts, poses}`, with everything that its `with` brings. A
/// [FigureSketch] draws one.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct FigureTool;

#[godot_api]
impl FigureTool {
    /// Returns the id of each pose.
    #[func]
    fn poses() -> VarArray {
        boundary::ids(PoseKind::ALL)
    }

    /// Opens a figure, and returns `{draft, whole, copy}`, or `{}` if it can't be read. `draft` is
    /// for [method fields], and `copy` has the fields of an entry that looks the same.
    #[func]
    fn open(workshop: Gd<ContentWorkshop>, id: GString) -> VarDictionary {
        let content = workshop.bind().content();
        let draft = FigureDraft::open(&content.battle.figures, &id.to_string().into());
        let opened = draft.map(|draft| {
            let copy = written(&draft.copy(draft.entry.id.clone()));
            json!({"whole": draft.whole(), "copy": copy, "draft": draft})
        });
        to_dictionary(&opened.unwrap_or_default())
    }

    /// Returns `{fields, whole}` for the entry that gives the `edited` whole figure, or `{problem}`.
    /// A field that the entry does not need is null.
    #[func]
    fn fields(draft: Variant, edited: Variant) -> VarDictionary {
        let read = serde_json::from_value::<FigureDraft>(to_json(&draft))
            .and_then(|draft| Ok((draft, serde_json::from_value::<Figure>(to_json(&edited))?)));
        let answer = read
            .map_err(|error| format!("The figure can't be read: {error}."))
            .and_then(|(draft, edited)| {
                let entry = (draft.entry_for(&edited)).map_err(|problem| problem.to_string())?;
                Ok(json!({"fields": written(&entry), "whole": draft.with_entry(&entry)}))
            });
        to_dictionary(&answer.unwrap_or_else(|problem| json!({"problem": problem})))
    }

    /// Returns what is wrong with a part's `points`, or `""`.
    #[func]
    fn problem_with_points(points: GString) -> GString {
        let problem = Points::try_from(points.to_string()).err();
        GString::from(&problem.unwrap_or_default())
    }

    /// Returns how a foe is drawn, as `{figure, whole, tone}`.
    #[func]
    fn look_of_foe(workshop: Gd<ContentWorkshop>, id: GString) -> VarDictionary {
        let content = workshop.bind().content();
        let foe = content.battle.foes.by_id(&id.to_string().into());
        to_dictionary(&look_to_json(
            &content.battle.figures,
            &Look::of_foe(&content, foe, None),
        ))
    }

    /// Returns the ids of the foes that are drawn as a figure.
    #[func]
    fn foes_drawn_as(workshop: Gd<ContentWorkshop>, id: GString) -> VarArray {
        let (content, figure) = (workshop.bind().content(), id.to_string().into());
        let foes = content.battle.foes.iter();
        let drawn =
            foes.filter(|foe| (Look::of_foe(&content, Some(foe), None).figures).contains(&figure));
        boundary::strings(drawn.map(|foe| &foe.id))
    }
}

/// Returns `{figure, whole, tone}`, of which a [`FigureSketch`](super::figure_sketch::FigureSketch)
/// needs the last two.
pub(super) fn look_to_json(figures: &[FigureDef], look: &Look) -> Value {
    json!({
        "figure": look.figures.first(),
        "whole": Figure::compose(figures, &look.figures),
        "tone": look.tone.name(),
    })
}

/// The fields that an editor of figures writes, with null for each that says nothing.
fn written(entry: &FigureDef) -> Value {
    json!({
        "size": entry.size,
        "tone": entry.tone,
        "hides": (!entry.hides.is_empty()).then_some(&entry.hides),
        "joints": (!entry.joints.is_empty()).then_some(&entry.joints),
        "parts": (!entry.parts.is_empty()).then_some(&entry.parts),
        "poses": (!entry.poses.is_empty()).then_some(&entry.poses),
    })
}
