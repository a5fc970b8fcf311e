//! Picks the foes that guard a capture point or ambush the fleet.

use kernel::dice::Dice;

use super::setup::begin;
use crate::common::streams::Stream;
use crate::common::tables::MAX_FOES;
use crate::content::{Catalogue, Content, FoeDef, FoeId, SKY};
use crate::state::{BattleCause, Campaign, CommandContext};
use crate::worldgen::{Chunk, Planet};

/// Of this many points in a row, the last is left unguarded.
const POINTS_PER_GAP: usize = 3;
const FIRST_THREAT: u32 = 2;
const AMBUSH_CHANCE: i64 = 6;
const AMBUSH_THREAT_PER_DANGER: u32 = 3;

/// Lists the foes that guard a capture point. They are the same at every visit until they are
/// beaten or bribed.
pub fn guards<'a>(
    content: &'a Content,
    campaign: &Campaign,
    planet: &Planet,
    point: usize,
) -> Vec<&'a FoeDef> {
    let is_open = campaign
        .planet_progress(&planet.id())
        .is_some_and(|progress| progress.is_unguarded(point));
    let last = campaign.points_on(planet) - 1;
    if let Some(stronghold) = campaign
        .saga()
        .stronghold_at(content, planet.chunk)
        .filter(|_| point == last && !is_open)
    {
        return stronghold
            .foes
            .iter()
            .filter_map(|id| content.battle.foes.by_id(id))
            .take(MAX_FOES)
            .collect();
    }
    if is_open || point % POINTS_PER_GAP == POINTS_PER_GAP - 1 {
        return Vec::new();
    }
    let mut dice = Stream::Guards.dice_at(
        campaign.world_seed(),
        &[planet.chunk.x, planet.chunk.y, point as i64],
    );
    // The campaign's first fight is kept easy.
    let threat = if (planet.chunk, point) == (Chunk::START, 0) {
        FIRST_THREAT
    } else {
        planet.garrison()
    };
    roll_group(
        content,
        &mut dice,
        planet.kind.id.as_str(),
        planet.danger,
        threat,
    )
}

/// Starts a battle if the point is guarded, and returns whether it did.
pub(crate) fn engage_guards(context: &mut CommandContext, planet: &Planet, point: usize) -> bool {
    let guards = guards(context.content, context.campaign(), planet, point);
    let is_met = !guards.is_empty() && context.campaign().leader().is_some();
    if is_met {
        begin(
            context,
            BattleCause::Guards {
                planet: planet.chunk,
                point,
            },
            &ids(&guards),
            planet.danger,
        );
    }
    is_met
}

/// Rolls for an ambush, and returns whether a battle began.
pub(crate) fn roll_ambush(context: &mut CommandContext) -> bool {
    let campaign = context.campaign();
    let mut dice =
        Stream::Ambush.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    let chance = (AMBUSH_CHANCE + context.company_stats().event_risk / 4).clamp(1, 30) as u32;
    if !campaign
        .leader()
        .is_some_and(|leader| leader.luck().roll_unlucky(&mut dice, chance))
    {
        return false;
    }
    let danger = campaign.danger();
    let foes = roll_group(
        context.content,
        &mut dice,
        SKY,
        danger,
        AMBUSH_THREAT_PER_DANGER * danger - 1,
    );
    if !foes.is_empty() {
        begin(context, BattleCause::Ambush, &ids(&foes), danger);
    }
    !foes.is_empty()
}

/// Picks a group of foes whose threats add up to `threat`, or as near as possible. `habitat` is the
/// id of a planet kind, or `sky`.
pub fn roll_group<'a>(
    content: &'a Content,
    dice: &mut Dice,
    habitat: &str,
    danger: u32,
    threat: u32,
) -> Vec<&'a FoeDef> {
    let is_local = |foe: &&FoeDef| {
        foe.found.iter().any(|found_on| found_on == habitat)
            && u32::from(foe.least_danger) <= danger
    };
    let locals: Vec<_> = content.battle.foes.iter().filter(is_local).collect();
    let (mut group, mut left): (Vec<&FoeDef>, _) = (Vec::new(), threat);
    while group.len() < MAX_FOES {
        let mut fitting: Vec<_> = locals
            .iter()
            .copied()
            .filter(|foe| u32::from(foe.threat) <= left)
            .collect();
        // Prefer foes strong enough to fill the threat budget, and no more than two of a kind.
        let share = left / (MAX_FOES - group.len()) as u32;
        let suits = |foe: &&FoeDef| {
            u32::from(foe.threat) >= share
                && group.iter().filter(|member| member.id == foe.id).count() < 2
        };
        if fitting.iter().any(suits) {
            fitting.retain(suits);
        }
        let Some(&foe) = dice.pick(&fitting) else {
            break;
        };
        left -= u32::from(foe.threat);
        group.push(foe);
    }
    group
}

fn ids(foes: &[&FoeDef]) -> Vec<FoeId> {
    foes.iter().map(|foe| foe.id.clone()).collect()
}
