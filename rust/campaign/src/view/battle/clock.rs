//! The attack clock: how soon the next blow falls, and how much it matters.

use kernel::text;
use kernel::text::Text;

use crate::battle::Battlefield;
use crate::state::FighterId;

/// The clock's face spans this many ticks.
const CLOCK_SPAN: u32 = 150;
const CALM_TICKS: u32 = 80;
const NEAR_TICKS: u32 = 40;
const CRITICAL_TICKS: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackClock {
    pub caption: Text,
    /// The ticks left, out of the face's span.
    pub reading: (i64, i64),
    pub urgency: Urgency,
    /// The blow is all but on you, or near and could fell someone.
    pub is_critical: bool,
    pub hint: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    Calm,
    Near,
    Close,
}

impl AttackClock {
    pub(super) fn new(field: Battlefield) -> Self {
        let strikes = |id| {
            field.intended_move(id).filter(|(_, action)| {
                field.fighter(id).is_foe()
                    && action.target.is_hostile()
                    && action.damage_effect().is_some()
                    && !field.at_next_turn_of(id, |then| then.is_silenced(id, action))
            })
        };
        let next = field
            .turn_order()
            .into_iter()
            .find_map(|id| Some((id, strikes(id)?)));
        let Some((id, (intent, action))) = next.filter(|_| field.battle.ending.is_none()) else {
            return Self {
                caption: text!("No blow is coming"),
                reading: (CLOCK_SPAN.into(), CLOCK_SPAN.into()),
                urgency: Urgency::Calm,
                is_critical: false,
                hint: text!("No foe means harm with its next move."),
            };
        };
        let ticks = field.ticks_until_turn(id);
        let is_lethal = field.at_next_turn_of(id, |field| {
            let could_fell = |&target: &FighterId| {
                field
                    .odds(id, action, target)
                    .damage
                    .is_some_and(|(_, most)| most >= field.health(target))
            };
            field
                .targets(id, action.target, intent.target)
                .iter()
                .any(could_fell)
        });
        let urgency = if ticks <= NEAR_TICKS {
            Urgency::Close
        } else if ticks <= CALM_TICKS {
            Urgency::Near
        } else {
            Urgency::Calm
        };
        Self {
            caption: text!("Next blow in {ticks}", ticks = ticks),
            reading: (ticks.min(CLOCK_SPAN).into(), CLOCK_SPAN.into()),
            is_critical: ticks <= CRITICAL_TICKS || is_lethal && urgency == Urgency::Close,
            hint: text!(
                "{foe} strikes with {action} in {ticks} ticks. A plain move takes about 100, and the clock stands still while you think.",
                foe = field.name(id),
                action = field.action_name(id, &intent.action),
                ticks = ticks
            ),
            urgency,
        }
    }
}
