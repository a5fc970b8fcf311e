//! Tells a designer which habit a foe is about to use, and why it passes over the others.

use kernel::text;
use kernel::text::Text;

use super::move_text::{condition, describe};
use crate::battle::{Battlefield, HabitVerdict, Hindrance};
use crate::common::board::{PlaceSet, Side};
use crate::common::tables::Pool;
use crate::content::{Condition, Habit, TargetPreference, Targeting};
use crate::state::FighterId;

/// A foe's habits at the moment when it chooses.
#[derive(Clone, Debug)]
pub struct HabitsView {
    pub habits: Vec<HabitRow>,
}

/// One habit, and what the foe makes of it.
#[derive(Clone, Debug)]
pub struct HabitRow {
    pub name: Text,
    /// What its move does, as the player is told.
    pub does: Text,
    pub is_chosen: bool,
    /// Whether only the dice or an earlier habit could keep it from being used.
    pub is_possible: bool,
    pub reason: Text,
    /// The percentage of such turns on which it is chosen.
    pub share: u32,
    /// Where it would land.
    pub places: PlaceSet,
}

impl HabitsView {
    /// Describes the choice that the foe `id` is about to make.
    pub fn of(field: Battlefield, id: FighterId) -> Self {
        let habits = field.foe(id).map_or(&[][..], |foe| &foe.habits);
        let (board, mut earlier_choice) = (field.board(), None);
        let row = |(habit, verdict): (&Habit, HabitVerdict)| {
            let action = &habit.action;
            let reason = match (&verdict.aim, &earlier_choice) {
                (&Err(hindrance), _) => why_not(field, id, habit, hindrance),
                _ if verdict.is_chosen => why(field, habit),
                (_, None) => why_not(field, id, habit, Hindrance::Unlucky),
                (_, Some(name)) => text!(
                    "It could, but {name} comes first.",
                    name = Text::clone(name)
                ),
            };
            if verdict.is_chosen {
                earlier_choice = Some(habit.name());
            }
            let impact = verdict.aim.as_ref().map(|intent| {
                let target = field.current_target(id, action, intent);
                board.impact(id, action, target, &intent.aim)
            });
            HabitRow {
                name: habit.name(),
                does: describe(field.content, action, Side::Foes, |formula| {
                    field.amount(id, action, formula)
                }),
                is_chosen: verdict.is_chosen,
                is_possible: impact.is_ok(),
                reason,
                share: verdict.share,
                places: impact.unwrap_or_default().places,
            }
        };
        Self {
            habits: habits.iter().zip(field.weigh_habits(id)).map(row).collect(),
        }
    }
}

fn why(field: Battlefield, habit: &Habit) -> Text {
    let words = |wanted| condition(field.content, wanted);
    let own = (habit.when.iter()).map(|wanted| text!("the foe is {state}", state = words(wanted)));
    let on = (habit.on.iter()).map(|wanted| text!("a target is {state}", state = words(wanted)));
    let roll = habit
        .chance
        .filter(|&chance| chance < 100)
        .map(|chance| text!("its {chance}% chance came up", chance = u32::from(chance)));
    let grounds = Vec::from_iter(own.chain(on).chain(roll));
    let fires = if grounds.is_empty() {
        text!("It fires, as the first that can.")
    } else {
        text!("It fires: {grounds}.", grounds = Text::join(", ", grounds))
    };
    let picks = match habit.picks {
        TargetPreference::Any => None,
        TargetPreference::Weakest => Some(text!("It goes for the weakest.")),
        TargetPreference::Strongest => Some(text!("It goes for the strongest.")),
    };
    Text::join(" ", [fires].into_iter().chain(picks))
}

fn why_not(field: Battlefield, id: FighterId, habit: &Habit, hindrance: Hindrance) -> Text {
    let words = |wanted| condition(field.content, wanted);
    match hindrance {
        Hindrance::TooSafe => text!(
            "It needs danger {least}, and this is danger {danger}.",
            least = u32::from(habit.least_danger),
            danger = field.battle.danger
        ),
        Hindrance::UsedUp => text!(
            "It has no uses left, of {uses} in a battle.",
            uses = u32::from(habit.uses.unwrap_or_default())
        ),
        Hindrance::Cooling(1) => text!("It is cooling down until the next turn."),
        Hindrance::Cooling(turns) => text!("It is cooling down for {turns} turns.", turns = turns),
        Hindrance::Unmet(wanted @ (Condition::Hurt(_) | Condition::Unhurt)) => {
            let (health, maximum) = field.pool(id, Pool::Health);
            text!(
                "The foe must be {state}, and has {health} of {maximum}.",
                state = words(wanted),
                health = health,
                maximum = maximum
            )
        }
        Hindrance::Unmet(wanted) => {
            text!("It waits until the foe is {state}.", state = words(wanted))
        }
        Hindrance::NoTarget if habit.action.target == Targeting::Fallen => {
            text!("No ally has fallen.")
        }
        Hindrance::NoTarget => text!("There is no one to use it on."),
        Hindrance::NoTargetMeets(wanted) => {
            text!("It needs a target that is {state}.", state = words(wanted))
        }
        Hindrance::Unlucky => text!(
            "Its {chance}% chance did not come up on this turn.",
            chance = u32::from(habit.chance.unwrap_or(100))
        ),
        Hindrance::OutOfReach => text!("It can't reach its target from this lane."),
    }
}
