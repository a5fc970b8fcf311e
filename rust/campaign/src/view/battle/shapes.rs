//! Shows a designer what the moves of an entry cover.

use kernel::text;
use kernel::text::Text;

use super::move_text::whom;
use crate::common::board::{Cell, Place, PlaceSet, Shape, Side};
use crate::content::{Aim, Catalogue, Content, Definition, Move, Targeting};

/// One move of an entry.
#[derive(Clone, Debug)]
pub struct ShapeView {
    pub name: Text,
    /// Where the move is in its entry, as a JSON Pointer.
    pub pointer: String,
    pub shape: Shape,
    /// The side that is taken to use it, and the side that it lands on.
    pub user: Side,
    pub lands_on: Side,
    /// How the player is told what it covers.
    pub words: Text,
    /// What the designer should know of how its target or its aim bears on its shape.
    pub note: Text,
    /// Each place that it can be aimed at, with what it then covers.
    pub aims: Vec<(Place, PlaceSet)>,
}

impl ShapeView {
    /// Lists the moves of the entry `id` of a kind of content. An unknown entry has none.
    pub fn all_of(content: &Content, kind: &str, id: &str) -> Vec<Self> {
        let battle = &content.battle;
        let ours =
            |name, pointer: &str, action| Self::of(name, pointer.into(), action, Side::Party);
        let found = match kind {
            "techniques" => (content.people.techniques.by_id(&id.into()))
                .map(|technique| vec![ours(technique.name(), "/move", &technique.action)]),
            "goods" => (battle.goods.by_id(&id.into()))
                .map(|good| vec![ours(good.name(), "/move", &good.action)]),
            "basics" => Some(vec![
                ours(text!("Tackle"), "/tackle", &battle.basics.tackle),
                ours(text!("Defend"), "/defend", &battle.basics.defend),
            ]),
            "statuses" => battle.statuses.by_id(&id.into()).and_then(|status| {
                let (action, pointer) = (status.when_slain.as_ref()?, "/when_slain".into());
                Some(vec![Self::of(status.name(), pointer, action, Side::Foes)])
            }),
            "foes" => battle.foes.by_id(&id.into()).map(|foe| {
                Vec::from_iter(foe.habits.iter().enumerate().map(|(index, habit)| {
                    let pointer = format!("/habits/{index}/move");
                    Self::of(habit.name(), pointer, &habit.action, Side::Foes)
                }))
            }),
            _ => None,
        };
        found.unwrap_or_default()
    }

    fn of(name: Text, pointer: String, action: &Move, user: Side) -> Self {
        let is_hostile = action.target.is_hostile();
        let lands_on = if is_hostile { user.opposite() } else { user };
        let is_ahead = user == Side::Foes && is_hostile && action.aim == Aim::Ahead;
        let covers = |centre| match action.target {
            Targeting::Foes | Targeting::Allies => PlaceSet::board(lands_on),
            Targeting::Fallen => Shape::Single.around(centre),
            _ => action.shape.around(centre),
        };
        let note = match action.target {
            Targeting::Foes | Targeting::Allies => {
                text!("Its `target` is a whole side, so its shape makes no difference.")
            }
            Targeting::Fallen => text!("It raises one ally, so its shape makes no difference."),
            Targeting::Itself => text!("It is aimed at its user's own cell."),
            _ if is_ahead => text!("Its `aim` is `ahead`: the front of the foe's own lane."),
            _ => Text::default(),
        };
        let centres = Cell::all().filter(|cell| !is_ahead || cell.rank() == 0);
        Self {
            name,
            pointer,
            shape: action.shape,
            user,
            lands_on,
            words: whom(action, user).with("does", Text::verbatim("..")),
            note,
            aims: (centres.map(|cell| cell.on(lands_on)))
                .map(|centre| (centre, covers(centre)))
                .collect(),
        }
    }
}
