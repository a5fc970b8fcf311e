//! All the wording that depends on why a battle is fought or on how it came out.
#![deny(
    clippy::wildcard_enum_match_arm,
    reason = "a new cause or result must have its own wording"
)]

use kernel::text;
use kernel::text::Text;

use crate::battle::Battlefield;
use crate::state::{BattleCause, BattleEnding, BattleResult};
use crate::worldgen::Planet;

/// The name of the place in the screen's title, and the planet whose colour the ground takes.
pub(super) fn place<'a>(field: Battlefield<'a, '_>) -> (Text, Option<Planet<'a>>) {
    match field.battle.cause {
        BattleCause::Guards { planet, .. } => {
            let planet = field.campaign.sky(field.content).planet(planet);
            (
                planet.as_ref().map_or(text!("Skirmish"), Planet::title),
                planet,
            )
        }
        BattleCause::Ambush => (text!("Ambush"), None),
        BattleCause::Skirmish => (text!("Skirmish"), None),
    }
}

/// What the message box says before the first choice. `foes` lists their names.
pub(super) fn opening_line(cause: BattleCause, foes: Text) -> Text {
    match cause {
        BattleCause::Guards { .. } => text!("The point is guarded: {foes}.", foes = foes),
        BattleCause::Ambush => text!("Grapples over the rail: {foes}.", foes = foes),
        BattleCause::Skirmish => text!("You are met: {foes}.", foes = foes),
    }
}

/// The title and the story on the card at the end.
pub(super) fn ending_text(cause: BattleCause, ending: &BattleEnding) -> (Text, Text) {
    let is_point = match cause {
        BattleCause::Guards { .. } => true,
        BattleCause::Ambush | BattleCause::Skirmish => false,
    };
    match ending.verdict {
        BattleResult::Victory if is_point => (
            text!("Victory"),
            text!("The ring is clear. Stand in it, and the point is yours."),
        ),
        BattleResult::Victory if ending.ore.0 <= 0 => (
            text!("They are gone"),
            text!("They leave you the field, and take what they came for."),
        ),
        BattleResult::Victory => (
            text!("Victory"),
            text!("You go through their pockets, and put the rest over the side."),
        ),
        BattleResult::Bribed => (
            text!("Bought off"),
            text!("They count it twice, and find that they are needed elsewhere."),
        ),
        BattleResult::Escaped if is_point => (
            text!("Away"),
            text!("You reach the ship. The guards will be whole again when you come back."),
        ),
        BattleResult::Escaped => (
            text!("Away"),
            text!("You cut the lines, and lose them in the dark."),
        ),
        BattleResult::Defeat => (
            text!("Defeat"),
            text!(
                "The crew carry you aboard. It costs a third of the ore, and word of it brings him nearer. Make camp and rest before you try again."
            ),
        ),
    }
}
