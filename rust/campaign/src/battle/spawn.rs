//! Picks the foes that guard a capture point or ambush the fleet, the ground, and the objective.

use kernel::dice::Dice;

use super::setup::{BattleSetup, begin};
use crate::common::streams::Stream;
use crate::common::tables::MAX_FOES;
use crate::content::{ArenaDef, Content, FoeDef, FoeId, ObjectiveDef, SKY};
use crate::state::{BattleCause, Campaign, CommandContext};
use crate::worldgen::{Chunk, Planet};

/// Of this many points in a row, the last is left unguarded.
const POINTS_PER_GAP: usize = 3;
const FIRST_THREAT: u32 = 2;
const AMBUSH_CHANCE: i64 = 6;
const AMBUSH_THREAT_PER_DANGER: u32 = 3;
/// The percent chance that guards or an ambush come with an objective.
const OBJECTIVE_CHANCE: u32 = 55;

/// Lists the foes that guard a capture point. They are the same at every visit until they are
/// beaten or bribed, except that the first world's grow once the company has won a fight there.
pub fn guards<'a>(
    content: &'a Content,
    campaign: &Campaign,
    planet: &Planet,
    point: usize,
) -> Vec<&'a FoeDef> {
    let setup = guard_battle(content, campaign, planet, point);
    setup.map(|setup| setup.roster(content)).unwrap_or_default()
}

/// Starts a battle if the point is guarded, and returns whether it did.
pub(crate) fn engage_guards(context: &mut CommandContext, planet: &Planet, point: usize) -> bool {
    let setup = guard_battle(context.content, context.campaign(), planet, point).filter(|setup| {
        !setup.roster(context.content).is_empty() && context.campaign().leader().is_some()
    });
    if let Some(setup) = &setup {
        begin(
            context,
            BattleCause::Guards {
                planet: planet.chunk,
                point,
            },
            setup,
        );
    }
    setup.is_some()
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
    let setup = roll_battle(
        context.content,
        &mut dice,
        SKY,
        danger,
        AMBUSH_THREAT_PER_DANGER * danger - 1,
    );
    if !setup.foes.is_empty() {
        begin(context, BattleCause::Ambush, &setup);
    }
    !setup.foes.is_empty()
}

/// Starts a story event's battle, on the ground where the company is.
pub(crate) fn begin_skirmish(context: &mut CommandContext, foes: &[FoeId], danger: u32) {
    let (content, campaign) = (context.content, context.campaign());
    let mut dice =
        Stream::Arena.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64, 0]);
    let setup = in_arena(
        content,
        &mut dice,
        habitat_here(content, campaign),
        foes.to_vec(),
        danger,
    );
    begin(context, BattleCause::Skirmish, &setup);
}

/// Picks the foes, the arena and perhaps an objective for a battle. `habitat` is the id of a planet
/// kind, or `sky`.
pub fn roll_battle(
    content: &Content,
    dice: &mut Dice,
    habitat: &str,
    danger: u32,
    threat: u32,
) -> BattleSetup {
    let suits = |objective: &&ObjectiveDef| {
        u32::from(objective.least_danger) <= danger && (habitat != SKY || objective.suits_ambushes)
    };
    let objectives = Vec::from_iter(content.battle.objectives.iter().filter(suits));
    let objective = dice
        .pick(&objectives)
        .copied()
        .filter(|_| dice.chance(OBJECTIVE_CHANCE));
    let percent = objective.map_or(100, |objective| objective.threat_percent.into());
    let foes = roll_group(
        content,
        dice,
        habitat,
        danger,
        ((threat * percent + 50) / 100).max(FIRST_THREAT),
    );
    BattleSetup {
        objective: objective.map(|objective| objective.id.clone()),
        ..in_arena(content, dice, habitat, ids(&foes), danger)
    }
}

/// Returns the id of the kind of planet that the company has landed on, or `sky`.
pub(super) fn habitat_here<'a>(content: &'a Content, campaign: &Campaign) -> &'a str {
    let planet = campaign
        .landing()
        .and_then(|_| campaign.planet_under_fleet(content));
    planet.map_or(SKY, |planet| planet.kind.id.as_str())
}

/// Lists the arenas of a habitat, or the first arena if it has none.
pub(super) fn arenas_for<'a>(content: &'a Content, habitat: &str) -> Vec<&'a ArenaDef> {
    let arenas = &content.battle.arenas;
    let local = Vec::from_iter(
        arenas
            .iter()
            .filter(|arena| arena.found.iter().any(|found| found == habitat)),
    );
    if local.is_empty() {
        Vec::from_iter(arenas.first())
    } else {
        local
    }
}

fn in_arena(
    content: &Content,
    dice: &mut Dice,
    habitat: &str,
    foes: Vec<FoeId>,
    danger: u32,
) -> BattleSetup {
    BattleSetup {
        arena: dice
            .pick(&arenas_for(content, habitat))
            .map(|arena| arena.id.clone()),
        ..BattleSetup::plain(foes, danger)
    }
}

/// Returns the battle for a capture point, or `None` if it is not guarded.
fn guard_battle(
    content: &Content,
    campaign: &Campaign,
    planet: &Planet,
    point: usize,
) -> Option<BattleSetup> {
    if campaign
        .planet_progress(&planet.id())
        .is_some_and(|progress| progress.is_unguarded(point))
    {
        return None;
    }
    let (habitat, danger) = (planet.kind.id.as_str(), planet.danger);
    let mut dice = Stream::Guards.dice_at(
        campaign.world_seed(),
        &[planet.chunk.x, planet.chunk.y, point as i64],
    );
    let stronghold = campaign.saga().stronghold_at(content, planet.chunk);
    if let Some(stronghold) = stronghold.filter(|_| point + 1 == campaign.points_on(planet)) {
        return Some(in_arena(
            content,
            &mut dice,
            habitat,
            stronghold.foes.clone(),
            danger,
        ));
    }
    if point % POINTS_PER_GAP == POINTS_PER_GAP - 1 {
        return None;
    }
    // The campaign's first fight is kept easy, whichever ring the player walks into, and has nothing
    // to read but the board.
    let progress = campaign.planet_progress(&planet.id());
    if planet.chunk == Chunk::START && progress.is_none_or(|progress| !progress.has_lost_guards()) {
        let foes = roll_group(content, &mut dice, habitat, danger, FIRST_THREAT);
        return Some(in_arena(content, &mut dice, habitat, ids(&foes), danger));
    }
    Some(roll_battle(
        content,
        &mut dice,
        habitat,
        danger,
        planet.garrison(),
    ))
}

/// Picks a group of foes whose threats add up to `threat`, or as near as possible. It takes a foe
/// for the front first, and then roles that the group lacks.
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
        let mut prefer = |is_better: &dyn Fn(&FoeDef) -> bool| {
            if fitting.iter().any(|foe| is_better(foe)) {
                fitting.retain(|foe| is_better(foe));
            }
        };
        let share = left / (MAX_FOES - group.len()) as u32;
        prefer(&|foe| u32::from(foe.threat) >= share);
        prefer(&|foe| group.iter().filter(|member| member.id == foe.id).count() < 2);
        if group.is_empty() {
            // One foe alone is simply stepped around.
            prefer(&|foe| u32::from(foe.threat) < threat || threat <= FIRST_THREAT);
            prefer(&|foe| foe.role.rank() == 0);
        }
        prefer(&|foe| group.iter().all(|member| member.role != foe.role));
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
