//! All the wording that depends on why a battle is fought or on how it came out.
#![deny(
    clippy::wildcard_enum_match_arm,
    reason = "a new cause or result must have its own wording"
)]

use kernel::text;
use kernel::text::Text;

use crate::battle::{Battlefield, hours_bought};
use crate::common::board::Side;
use crate::content::{Catalogue, Definition, Goal, Phase};
use crate::state::{BattleCause, BattleEnding, BattleResult, ObjectiveState};
use crate::view::text::DOT;
use crate::worldgen::Planet;

/// The name of the place in the screen's title.
pub(super) fn place_name(field: Battlefield) -> Text {
    match field.battle.cause {
        BattleCause::Guards { planet, .. } => {
            let planet = field.campaign.sky(field.content).planet(planet);
            planet.as_ref().map_or(text!("Skirmish"), Planet::title)
        }
        BattleCause::Hunter(index) => {
            let hunter = field.campaign.hunt().hunters.get(index);
            let name = hunter.map(|hunter| field.content.saga.hunters.name_of(&hunter.id));
            name.unwrap_or_default().capitalised()
        }
        BattleCause::Convoy(_) => text!("Tithe convoy"),
        BattleCause::Skirmish => text!("Skirmish"),
    }
}

/// What the party must do, and how far along that is.
pub(super) fn goal_text(field: Battlefield) -> (Text, Text) {
    let (goal, progress) = task_text(field);
    let coming = field.battle.reinforcements.as_ref().map(|coming| {
        text!(
            "more foes in {ticks} ticks",
            ticks = coming.tick.saturating_sub(field.battle.now)
        )
    });
    let can_be_caught = field
        .campaign
        .saga()
        .difficulty(field.content)
        .is_some_and(|difficulty| difficulty.can_be_caught);
    let stakes = (can_be_caught && matches!(field.battle.cause, BattleCause::Hunter(_)))
        .then(|| text!("Lose, and they take the ship"));
    (
        goal,
        Text::join(DOT, [progress].into_iter().chain(coming).chain(stakes)),
    )
}

fn task_text(field: Battlefield) -> (Text, Text) {
    if let Some(boss) = field.side(Side::Foes).find(|&id| field.is_boss(id)) {
        let phase = field.phases_begun(boss).last();
        return (field.name(boss), phase.map(Phase::name).unwrap_or_default());
    }
    let Some((objective, _)) = field
        .objective()
        .filter(|&(_, state)| state != ObjectiveState::Failed)
    else {
        return (text!("Beat them"), Text::default());
    };
    if field.open_goal().is_none() {
        return (objective.name(), text!("Done"));
    }
    let worked = field
        .battle
        .objective
        .as_ref()
        .map_or(0, |objective| objective.turns_worked);
    let task = match &objective.goal {
        Goal::Destroy(feature) => text!(
            "Break the {feature}",
            feature = field.content.battle.features.name_of(feature)
        ),
        Goal::HoldOut => text!("Stay standing"),
        Goal::Protect(feature) => text!(
            "Keep the {feature} whole",
            feature = field.content.battle.features.name_of(feature)
        ),
        Goal::Free { turns, .. } => {
            text!(
                "Act beside them, but not Defend: {done} of {turns}",
                done = u32::from(worked),
                turns = u32::from(*turns)
            )
        }
        Goal::Beat(foe) => text!(
            "Beat the {foe}",
            foe = field.content.battle.foes.name_of(foe)
        ),
        Goal::Cross => text!("Clear a lane, and stand at its front"),
    };
    let left = objective.ticks.map(|deadline| {
        let ticks = u32::from(deadline).saturating_sub(field.battle.now);
        let turn = u32::from(field.content.battle.basics.tackle.ticks).max(1);
        text!(
            "{ticks} ticks left (turns each: about {turns})",
            ticks = ticks,
            turns = ticks.div_ceil(turn)
        )
    });
    (
        objective.name(),
        Text::join(DOT, [task].into_iter().chain(left)),
    )
}

/// What the message box says before the first choice. `foes` lists their names.
pub(super) fn opening_line(cause: BattleCause, foes: Text) -> Text {
    match cause {
        BattleCause::Guards { .. } => text!("The guard turns out: {foes}.", foes = foes),
        BattleCause::Hunter(_) => text!("Grapples over the rail: {foes}.", foes = foes),
        BattleCause::Convoy(_) => text!("The escort stands to: {foes}.", foes = foes),
        BattleCause::Skirmish => text!("You are met: {foes}.", foes = foes),
    }
}

/// The title and the story on the card at the end.
pub(super) fn ending_text(field: Battlefield, ending: &BattleEnding) -> (Text, Text) {
    let (title, story) = verdict_text(field.battle.cause, ending);
    let met = field
        .objective()
        .filter(|&(_, state)| state == ObjectiveState::Met);
    let beaten = field
        .side(Side::Foes)
        .filter(|&id| field.fighter(id).is_out && ending.verdict == BattleResult::Victory);
    let last_words = beaten.filter_map(|id| field.foe(id)?.beaten_text());
    let success = met.map(|(objective, _)| objective.success());
    let sentences = last_words.chain(success).chain([story]);
    (title, Text::join(" ", sentences))
}

fn verdict_text(cause: BattleCause, ending: &BattleEnding) -> (Text, Text) {
    let is_point = match cause {
        BattleCause::Guards { .. } => true,
        BattleCause::Hunter(_) | BattleCause::Convoy(_) | BattleCause::Skirmish => false,
    };
    let (is_hunter, hours) = (
        matches!(cause, BattleCause::Hunter(_)),
        hours_bought(ending.verdict),
    );
    match ending.verdict {
        BattleResult::Victory if is_hunter => (
            text!("Cut loose"),
            text!(
                "They carried nothing but irons. It will be {hours} hours before that ship sets out again.",
                hours = hours
            ),
        ),
        BattleResult::Escaped if is_hunter => (
            text!("Away"),
            text!(
                "You cut her grapples and some of her rigging. She can't move for {hours} hours.",
                hours = hours
            ),
        ),
        BattleResult::Defeat if is_hunter => (text!("Defeat"), text!("They have the deck.")),
        BattleResult::Victory if is_point => (
            text!("Victory"),
            text!("Their flag comes down, and the place is yours."),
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
                "The crew carry you aboard. It costs a third of the ore, and word of it brings him nearer. Rest before you try again."
            ),
        ),
    }
}
