//! The attack clock, which shows how soon the next enemy attack lands and how dangerous it is.

use kernel::text;
use kernel::text::Text;

use crate::battle::Battlefield;
use crate::battle::foresight::Blow;
use crate::common::board::Side;

/// The clock's face spans this many ticks.
const CLOCK_SPAN: u32 = 150;
const CALM_TICKS: u32 = 80;
const NEAR_TICKS: u32 = 40;
const CRITICAL_TICKS: u32 = 10;

/// The countdown to the next enemy attack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackClock {
    pub caption: Text,
    /// The ticks left, and the ticks that the whole dial spans.
    pub reading: (i64, i64),
    pub urgency: Urgency,
    /// Whether the attack is about to land, or is close and could knock someone out.
    pub is_critical: bool,
    pub hint: Text,
}

/// How soon the next attack lands, from far off to close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    Calm,
    Near,
    Close,
}

impl AttackClock {
    pub(super) fn new(field: Battlefield, blows: &[Blow]) -> Self {
        let is_harmful = |blow: &&Blow| blow.damage_to_actor > 0;
        let next = blows
            .iter()
            .filter(is_harmful)
            .find_map(|blow| Some((blow, field.fighter(blow.foe).intent.as_ref()?)));
        let Some((blow, intent)) = next else {
            return Self {
                caption: text!("No blow is coming"),
                reading: (CLOCK_SPAN.into(), CLOCK_SPAN.into()),
                urgency: Urgency::Calm,
                is_critical: false,
                hint: text!("No foe means harm with its next move."),
            };
        };
        let (id, ticks) = (blow.foe, blow.ticks);
        let is_lethal = blow
            .results
            .iter()
            .any(|result| result.is_fatal && result.place.side == Side::Party);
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
