//! What follows people out of a fight: loot, losses, wear, injuries and growth.

use super::Field;
use crate::common::motion::Mover;
use crate::common::streams::Stream;
use crate::common::tables::{Pool, Skill};
use crate::content::{Catalogue, Dropped, FoeDef, ItemDef, Milestone, Slot};
use crate::person::{health, milestones, skills};
use crate::state::{Cause, Ending, Event, GANGWAY, Item, Turn, Verdict, Who};
use crate::strategy::pursuit;

/// A defeat costs one part in this many of the ore.
const SHARE_LOST: u64 = 3;
const BLOWS_PER_WEAR: u32 = 2;
const FATIGUE_PER_BATTLE: i64 = 4;
const SKILL_POINTS_PER_THREAT: u64 = 2;
const FIND_CHANCE_PER_THREAT: u32 = 7;
const MOST_FIND_CHANCE: u32 = 45;

/// The ore that a foe carries.
pub(super) fn purse(foe: &FoeDef, danger: u32) -> u64 {
    u64::from(foe.threat) * u64::from(3 + danger)
}

/// Settles the battle. `paid` is a bribe. Always `None`, since there is then nothing left to do.
pub(super) fn end(turn: &mut Turn, verdict: Verdict, paid: u64) -> Option<()> {
    let field = Field::of(turn.content, turn.campaign())?;
    let (battle, before) = (field.battle.clone(), field.campaign.ore());
    let present = || {
        battle
            .fighters
            .iter()
            .chain(&battle.replaced)
            .filter(|it| verdict == Verdict::Victory && !it.has_fled())
    };
    let foes = Vec::from_iter(present().filter_map(|it| match &it.who {
        Who::Foe { kind, .. } => turn.content.battle.foes.by_id(kind),
        Who::Person { .. } => None,
    }));

    let purses = foes.iter().map(|foe| purse(foe, battle.danger));
    let won = purses
        .chain(present().map(|it| it.stolen))
        .fold(0, u64::saturating_add);
    let lost = if verdict == Verdict::Defeat {
        before / SHARE_LOST
    } else {
        paid
    };
    turn.emit(Event::OreSet(before - lost));
    turn.emit(Event::OreGained(won));

    let spoils = plunder(turn, &foes, battle.danger);
    turn.emit(Event::BattleEnded(Ending {
        verdict,
        ore: (turn.campaign().ore() as i64).saturating_sub_unsigned(battle.ore_before),
        spoils,
    }));

    if let (Cause::Guards { planet, point }, Verdict::Victory | Verdict::Bribed) =
        (battle.cause, verdict)
    {
        turn.emit(Event::GuardsGone {
            planet: planet.planet_id(),
            point,
        });
    }
    let threat: u64 = foes.iter().map(|it| u64::from(it.threat)).sum();
    for (fighter, id) in battle
        .fighters
        .iter()
        .filter_map(|it| Some((it, it.person()?)))
    {
        health::wear(
            turn,
            id,
            Slot::Weapon,
            fighter.blows_dealt.div_ceil(BLOWS_PER_WEAR),
        );
        health::wear(
            turn,
            id,
            Slot::Body,
            fighter.blows_taken.div_ceil(BLOWS_PER_WEAR),
        );
        health::strain(turn, id, Pool::Fatigue, FATIGUE_PER_BATTLE);
        if fighter.is_out || health::is_spent(turn, id, Pool::Health) {
            health::come_round(turn, id);
        }
        if threat > 0 {
            for skill in [Skill::Endurance, Skill::Perception] {
                skills::train(turn, id, skill, SKILL_POINTS_PER_THREAT * threat);
            }
        }
        match verdict {
            Verdict::Victory if foes.is_empty() => {}
            Verdict::Victory => milestones::pass(turn, id, Milestone::Victory),
            Verdict::Defeat => milestones::pass(turn, id, Milestone::Defeat),
            Verdict::Escaped => milestones::pass(turn, id, Milestone::Flight),
            Verdict::Bribed => {}
        }
    }
    None
}

/// The beaten are carried aboard, and those who ran end up back at the ship.
pub(super) fn leave(turn: &mut Turn) {
    let verdict = turn
        .campaign()
        .battle()
        .and_then(|it| it.ending.as_ref())
        .map(|it| it.verdict);
    turn.emit(Event::BattleLeft);
    match verdict.filter(|_| turn.campaign().landing().is_some()) {
        Some(Verdict::Defeat) => turn.emit(Event::TookOff),
        Some(Verdict::Escaped) => turn.emit(Event::Moved(Mover::at(GANGWAY))),
        _ => {}
    }
    if verdict == Some(Verdict::Defeat) {
        pursuit::defeated(turn);
    }
}

/// For when a script moves the fleet from under a battle.
pub(crate) fn break_off(turn: &mut Turn) {
    if turn
        .campaign()
        .battle()
        .is_some_and(|it| it.ending.is_none())
    {
        end(turn, Verdict::Escaped, 0);
    }
    leave(turn);
}

fn plunder(turn: &mut Turn, foes: &[&FoeDef], danger: u32) -> Vec<String> {
    let campaign = turn.campaign();
    let mut dice = Stream::Loot.dice_at(campaign.world_seed(), &[campaign.battles().into()]);
    let luck = campaign.leader().map(|it| it.luck());
    let mut spoils = Vec::new();
    let is_findable = |it: &&ItemDef| it.found.is_some_and(|least| u32::from(least) <= danger);
    let findable = Vec::from_iter(turn.content.people.items.iter().filter(is_findable));
    let threat: u32 = foes.iter().map(|it| u32::from(it.threat)).sum();
    let find = dice.pick(&findable).map(|it| Dropped {
        id: it.id.clone(),
        chance: (FIND_CHANCE_PER_THREAT * threat).min(MOST_FIND_CHANCE) as u8,
    });
    for dropped in foes.iter().flat_map(|it| &it.drops).chain(&find) {
        if dropped.chance < 100
            && !luck.is_some_and(|it| it.favours(&mut dice, dropped.chance.into()))
        {
            continue;
        }
        if turn.content.battle.goods.by_id(&dropped.id).is_some() {
            let stock = turn.campaign().company().stock(&dropped.id);
            turn.emit(Event::GoodsSet(dropped.id.clone(), stock + 1));
        } else {
            turn.emit(Event::Stowed(Item::found(&dropped.id, danger, &mut dice)));
        }
        spoils.push(dropped.id.clone());
    }
    spoils
}
