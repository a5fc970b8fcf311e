//! Ends a battle, and hands out its loot, losses, gear wear, injuries and skill points.

use super::{Battlefield, edges, objective, rewards, witness};
use crate::common::streams::Stream;
use crate::common::tables::{Pool, Skill};
use crate::common::unbounded::Unbounded;
use crate::content::{Catalogue, FoeDef, LootId, Slot};
use crate::person::{health, milestones, skills};
use crate::state::{BattleEnding, BattleResult, CommandContext, Event, FighterKind, Item};

const BLOWS_PER_WEAR: u32 = 2;
const FATIGUE_PER_BATTLE: i64 = 4;
const SKILL_POINTS_PER_THREAT: u64 = 2;

/// The ore that a foe carries.
pub(super) fn ore_carried(foe: &FoeDef, danger: u32) -> u64 {
    u64::from(foe.threat) * u64::from(5 + danger) / 2
}

/// Ends the battle with `result`. `paid` is the price of a bribe. It always returns `None`, so that
/// a `BattleContext` caller stops at its next `?`.
pub(super) fn end(context: &mut CommandContext, result: BattleResult, paid: u64) -> Option<()> {
    let field = Battlefield::of(context.content, context.campaign())?;
    let (battle, before) = (field.battle.clone(), field.campaign.ore());
    let acts = field.acts(result);
    let reward = field.objective_reward() + battle.cause.prize(result, battle.danger);
    let present = || {
        battle
            .fighters
            .iter()
            .chain(&battle.replaced)
            .filter(|fighter| result.wins_loot() && battle.cause.has_loot() && !fighter.has_fled())
    };
    let foes = Vec::from_iter(present().filter_map(|fighter| match &fighter.who {
        FighterKind::Foe { kind, .. } => context.content.battle.foes.by_id(kind),
        FighterKind::Person { .. } => None,
    }));

    let carried_ore = foes.iter().map(|foe| ore_carried(foe, battle.danger));
    let won = carried_ore
        .chain(present().map(|fighter| fighter.stolen.0))
        .fold(reward, u64::saturating_add);
    context.spend_ore(paid + result.ore_lost(before));
    context.emit(Event::OreGained(won));

    edges::set_support(context, false);
    let spoils = roll_loot(context, &foes);
    context.emit(Event::BattleEnded(BattleEnding {
        verdict: result,
        ore: Unbounded(
            (context.campaign().ore() as i64).saturating_sub_unsigned(battle.ore_before.0),
        ),
        spoils,
    }));

    objective::on_ended(context, battle.cause, result);

    let threat: u64 = foes.iter().map(|foe| u64::from(foe.threat)).sum();
    for (fighter, id) in battle
        .fighters
        .iter()
        .filter_map(|fighter| Some((fighter, fighter.person()?)))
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
        if let Some(milestone) = result.milestone(!foes.is_empty()) {
            milestones::reach(context, id, milestone);
        }
    }
    witness::remember(context, &acts);
    if threat > 0 {
        let has_beaten_a_boss = foes.iter().any(|foe| foe.is_boss());
        let strength = (threat as u32, battle.danger);
        let offer = rewards::draw(
            context.content,
            context.campaign(),
            strength,
            has_beaten_a_boss,
        );
        context.emit(Event::RewardsSet(offer));
    }
    None
}

/// Closes a finished battle.
pub(super) fn leave(context: &mut CommandContext) {
    let result = context
        .campaign()
        .battle()
        .and_then(|battle| Some((battle.cause, battle.ending.as_ref()?.verdict)));
    context.emit(Event::BattleLeft);
    if let Some((cause, result)) = result {
        objective::on_left(context, cause, result);
    }
}

/// Ends and closes the battle at once. It is needed when a script moves the fleet during one.
pub(crate) fn abort(context: &mut CommandContext) {
    if context
        .campaign()
        .battle()
        .is_some_and(|battle| battle.ending.is_none())
    {
        end(context, BattleResult::Escaped, 0);
    }
    leave(context);
}

/// Rolls what the foes drop. Their gear is plain issue, whatever the danger.
fn roll_loot(context: &mut CommandContext, foes: &[&FoeDef]) -> Vec<LootId> {
    let campaign = context.campaign();
    let mut dice = Stream::Loot.dice_at(campaign.world_seed(), &[campaign.battles().into()]);
    let luck = campaign.leader().map(|leader| leader.luck());
    let mut spoils = Vec::new();
    for dropped in foes.iter().flat_map(|foe| &foe.drops) {
        if dropped.chance < 100
            && !luck.is_some_and(|luck| luck.roll_lucky(&mut dice, dropped.chance.into()))
        {
            continue;
        }
        let good = dropped.id.as_good();
        if context.content.battle.goods.by_id(&good).is_some() {
            let stock = context.campaign().company().stock(&good);
            context.emit(Event::GoodsSet(good, stock + 1));
        } else if let Some(kind) = context.content.people.items.by_id(&dropped.id.as_item()) {
            context.emit(Event::Stowed(Item::found(kind, 1, &mut dice)));
        }
        spoils.push(dropped.id.clone());
    }
    spoils
}
