use campaign::battle::Battlefield;
use campaign::bot::HabitTrial;
use campaign::common::board::{Pattern, Place, PlaceSet, Shape};
use campaign::common::tables::Pool;
use campaign::content::{Content, Definition};
use campaign::state::FighterId;
use campaign::view::battle::{HabitRow, HabitsView, Look, ShapeView};
use godot::prelude::*;
use kernel::text::Text;
use serde_json::{Value, json};

use super::content_editing::ContentWorkshop;
use super::figure_tool::look_to_json;
use super::form_data::to_dictionary_array;
use crate::boundary::{self, to_dictionary, to_json};

/// Answers the editor's Shape and Habits pages.
///
/// A *place* is a number: 6 times its lane, plus its column, which runs from 0 at the party's back
/// rank to 5 at the foes'. A *step* is `[lanes, ranks]` from the cell that a move is aimed at.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct MoveTool;

#[godot_api]
impl MoveTool {
    /// Returns `{name, pointer, shape, steps, user, lands_on, words, note, aims}` for each move of
    /// an entry. Each of `aims` is `{place, covers}`.
    #[func]
    fn moves(workshop: Gd<ContentWorkshop>, kind: GString, id: GString) -> VarArray {
        let content = workshop.bind().content();
        let views = ShapeView::all_of(&content, &kind.to_string(), &id.to_string());
        to_dictionary_array(views.into_iter().map(|view| {
            let aim = |&(place, covers): &(Place, PlaceSet)| {
                json!({"place": place.index(), "covers": indices(covers)})
            };
            json!({
                "name": view.name.to_string(),
                "pointer": view.pointer,
                "shape": view.shape,
                "steps": Vec::from_iter(view.shape.pattern().steps()),
                "user": view.user,
                "lands_on": view.lands_on,
                "words": view.words.to_string(),
                "note": view.note.to_string(),
                "aims": Vec::from_iter(view.aims.iter().map(aim)),
            })
        }))
    }

    /// Returns the name of each shape that has one.
    #[func]
    fn named_shapes() -> VarArray {
        let names = Shape::NAMED.map(|shape| json!(shape));
        boundary::strings(names.iter().filter_map(Value::as_str))
    }

    /// Returns `{shape}`, with the way to write a shape that covers `steps`: by its name if it has
    /// one. It is `{}` if they are not steps.
    #[func]
    fn shape_of(steps: Variant) -> VarDictionary {
        let steps = serde_json::from_value::<Vec<(i8, i8)>>(to_json(&steps));
        let shape = steps.map(|steps| json!({"shape": Shape::from(Pattern::from_iter(steps))}));
        to_dictionary(&shape.unwrap_or_default())
    }

    /// Has a foe choose in a situation, `{danger, party, foes, history}`, and returns `{habits,
    /// fighters, phases}`, or `{problem}`. The fighters are the party and then the foes.
    #[func]
    fn try_habits(workshop: Gd<ContentWorkshop>, situation: Variant) -> VarDictionary {
        let answer = try_habits(&workshop.bind().content(), to_json(&situation));
        to_dictionary(&answer.unwrap_or_else(|problem| json!({"problem": problem.to_string()})))
    }
}

fn try_habits(content: &Content, situation: Value) -> Result<Value, Text> {
    let trial: HabitTrial = serde_json::from_value(situation).map_err(Text::plain)?;
    let (campaign, subject) = trial.stage(content)?;
    let field = Battlefield::of(content, &campaign).ok_or_else(Text::default)?;
    let phases = field.foe(subject).into_iter().flat_map(|foe| &foe.phases);
    let phases =
        phases.map(|phase| json!({"name": phase.name().to_string(), "health": phase.health}));
    Ok(json!({
        "habits": Vec::from_iter(HabitsView::of(field, subject).habits.iter().map(habit_to_json)),
        "fighters": Vec::from_iter(field.everyone().map(|id| fighter_to_json(field, id))),
        "phases": Vec::from_iter(phases),
        "phases_begun": field.fighter(subject).phases,
    }))
}

fn habit_to_json(habit: &HabitRow) -> Value {
    json!({
        "name": habit.name.to_string(),
        "does": habit.does.to_string(),
        "is_chosen": habit.is_chosen,
        "is_possible": habit.is_possible,
        "reason": habit.reason.to_string(),
        "share": habit.share,
        "places": indices(habit.places),
    })
}

fn fighter_to_json(field: Battlefield, id: FighterId) -> Value {
    let (fighter, (health, maximum)) = (field.fighter(id), field.pool(id, Pool::Health));
    let status = |status| (Definition::id(status), Definition::name(status).to_string());
    json!({
        "name": field.short_name(id).to_string(),
        "place": fighter.place().index(),
        "look": look_to_json(&field.content.battle.figures, &Look::of_fighter(field, id)),
        "health": health,
        "maximum": maximum,
        "is_out": fighter.is_out,
        "is_winding_up": field.is_winding_up(id),
        "statuses": Value::from_iter(field.statuses(id).map(status)),
    })
}

fn indices(places: PlaceSet) -> Vec<usize> {
    places.iter().map(Place::index).collect()
}
