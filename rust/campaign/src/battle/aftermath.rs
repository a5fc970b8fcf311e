//! What follows people out of a fight: loot, losses, wear, injuries and growth.

use super::Battlefield;
use crate::common::motion::Mover;
use crate::common::streams::Stream;
use crate::common::tables::{Pool, Skill};
use crate::content::{Catalogue, FoeDef, ItemDef, LootDrop, LootId, Milestone, Slot};
use crate::person::{health, milestones, skills};
use crate::state::{
    BattleCause, BattleEnding, BattleResult, CommandContext, Event, FighterKind, Item, LANDING_SPOT,
};
use crate::strategy::pursuit;

/// A defeat costs one part in this many of the ore.
const SHARE_LOST: u64 = 3;
const BLOWS_PER_WEAR: u32 = 2;
const FATIGUE_PER_BATTLE: i64 = 4;
const SKILL_POINTS_PER_THREAT: u64 = 2;
const FIND_CHANCE_PER_THREAT: u32 = 7;
const MAX_FIND_CHANCE: u32 = 45;

/// The ore that a foe carries.
pub(super) fn ore_carried(foe: &FoeDef, danger: u32) -> u64 {
    u64::from(foe.threat) * u64::from(3 + danger)
}

/// Settles the battle. `paid` is a bribe. Always `None`, since there is then nothing left to do.
pub(super) fn end(context: &mut CommandContext, verdict: BattleResult, paid: u64) -> Option<()> {
    let field = Battlefield::of(context.content, context.campaign())?;
    let (battle, before) = (field.battle.clone(), field.campaign.ore());
    let present = || {
        battle
            .fighters
            .iter()
            .chain(&battle.replaced)
            .filter(|it| verdict == BattleResult::Victory && !it.has_fled())
    };
    let foes = Vec::from_iter(present().filter_map(|it| match &it.who {
        FighterKind::Foe { kind, .. } => context.content.battle.foes.by_id(kind),
        FighterKind::Person { .. } => None,
    }));

    let purses = foes.iter().map(|foe| ore_carried(foe, battle.danger));
    let won = purses
        .chain(present().map(|it| it.stolen))
        .fold(0, u64::saturating_add);
    let lost = if verdict == BattleResult::Defeat {
        before / SHARE_LOST
    } else {
        paid
    };
    context.emit(Event::OreSet(before - lost));
    context.emit(Event::OreGained(won));

    let spoils = roll_loot(context, &foes, battle.danger);
    context.emit(Event::BattleEnded(BattleEnding {
        verdict,
        ore: (context.campaign().ore() as i64).saturating_sub_unsigned(battle.ore_before),
        spoils,
    }));

    if let (BattleCause::Guards { planet, point }, BattleResult::Victory | BattleResult::Bribed) =
        (battle.cause, verdict)
    {
        context.emit(Event::GuardsGone {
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
            context,
            id,
            Slot::Weapon,
            fighter.blows_dealt.div_ceil(BLOWS_PER_WEAR),
        );
        health::wear(
            context,
            id,
            Slot::Body,
            fighter.blows_taken.div_ceil(BLOWS_PER_WEAR),
        );
        health::strain(context, id, Pool::Fatigue, FATIGUE_PER_BATTLE);
        if fighter.is_out || health::is_spent(context, id, Pool::Health) {
            health::revive(context, id);
        }
        if threat > 0 {
            for skill in [Skill::Endurance, Skill::Perception] {
                skills::train(context, id, skill, SKILL_POINTS_PER_THREAT * threat);
            }
        }
        match verdict {
            BattleResult::Victory if foes.is_empty() => {}
            BattleResult::Victory => milestones::reach(context, id, Milestone::Victory),
            BattleResult::Defeat => milestones::reach(context, id, Milestone::Defeat),
            BattleResult::Escaped => milestones::reach(context, id, Milestone::Flight),
            BattleResult::Bribed => {}
        }
    }
    None
}

/// The beaten are carried aboard, and those who ran end up back at the ship.
pub(super) fn leave(context: &mut CommandContext) {
    let verdict = context
        .campaign()
        .battle()
        .and_then(|it| it.ending.as_ref())
        .map(|it| it.verdict);
    context.emit(Event::BattleLeft);
    match verdict.filter(|_| context.campaign().landing().is_some()) {
        Some(BattleResult::Defeat) => context.emit(Event::TookOff),
        Some(BattleResult::Escaped) => context.emit(Event::Moved(Mover::at(LANDING_SPOT))),
        _ => {}
    }
    if verdict == Some(BattleResult::Defeat) {
        pursuit::defeated(context);
    }
}

/// For when a script moves the fleet from under a battle.
pub(crate) fn abort(context: &mut CommandContext) {
    if context
        .campaign()
        .battle()
        .is_some_and(|it| it.ending.is_none())
    {
        end(context, BattleResult::Escaped, 0);
    }
    leave(context);
}

fn roll_loot(context: &mut CommandContext, foes: &[&FoeDef], danger: u32) -> Vec<LootId> {
    let campaign = context.campaign();
    let mut dice = Stream::Loot.dice_at(campaign.world_seed(), &[campaign.battles().into()]);
    let luck = campaign.leader().map(|it| it.luck());
    let mut spoils = Vec::new();
    let is_findable = |it: &&ItemDef| it.found.is_some_and(|least| u32::from(least) <= danger);
    let findable = Vec::from_iter(context.content.people.items.iter().filter(is_findable));
    let threat: u32 = foes.iter().map(|it| u32::from(it.threat)).sum();
    let find = dice.pick(&findable).map(|it| LootDrop {
        id: it.id.clone().into(),
        chance: (FIND_CHANCE_PER_THREAT * threat).min(MAX_FIND_CHANCE) as u8,
    });
    for dropped in foes.iter().flat_map(|it| &it.drops).chain(&find) {
        if dropped.chance < 100
            && !luck.is_some_and(|it| it.roll_lucky(&mut dice, dropped.chance.into()))
        {
            continue;
        }
        let good = dropped.id.as_good();
        if context.content.battle.goods.by_id(&good).is_some() {
            let stock = context.campaign().company().stock(&good);
            context.emit(Event::GoodsSet(good, stock + 1));
        } else {
            context.emit(Event::Stowed(Item::found(
                &dropped.id.as_item(),
                danger,
                &mut dice,
            )));
        }
        spoils.push(dropped.id.clone());
    }
    spoils
}
