//! Picks the foes, the ground and the objective of a battle.

use kernel::dice::Dice;

use super::Edges;
use super::setup::{BattleSetup, begin};
use crate::common::streams::Stream;
use crate::common::tables::{MAX_DANGER, MAX_FOES};
use crate::content::{ArenaDef, Content, FoeDef, FoeId, ObjectiveDef, SKY};
use crate::state::{BattleCause, Campaign, CommandContext};

/// The least threat that a group has, which is that of the campaign's first fight.
pub(crate) const FIRST_THREAT: u32 = 2;
/// The percent chance that a battle comes with an objective.
const OBJECTIVE_CHANCE: u32 = 55;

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
    begin(context, BattleCause::Skirmish, &setup, &Edges::default());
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
    let setup = BattleSetup {
        objective: objective.map(|objective| objective.id.clone()),
        ..BattleSetup::plain(ids(&foes), danger)
    };
    let arenas = arenas_where(content, habitat, |arena| {
        u32::from(arena.least_danger) <= danger
    });
    match dice.pick(&arenas) {
        Some(arena) => setup.on(content, arena),
        None => setup,
    }
}

/// Picks a battle on one arena, against its own foes or else some from its first place.
pub(crate) fn roll_battle_on(
    content: &Content,
    seed: i64,
    arena: &ArenaDef,
    danger: u32,
) -> BattleSetup {
    let habitat = arena.found.first().map_or(SKY, String::as_str);
    let threat = FIRST_THREAT + 3 * danger.min(MAX_DANGER as u32);
    let foes = roll_group(
        content,
        &mut Stream::Arena.dice(seed),
        habitat,
        danger,
        threat,
    );
    BattleSetup::plain(ids(&foes), danger).on(content, arena)
}

/// Returns the id of the kind of planet that the company has landed on, or `sky`.
pub(super) fn habitat_here<'a>(content: &'a Content, campaign: &Campaign) -> &'a str {
    let planet = campaign
        .landing()
        .and_then(|_| campaign.planet_under_fleet(content));
    planet.map_or(SKY, |planet| planet.kind.id.as_str())
}

/// Lists the arenas of a habitat that suit any battle, or the first arena if it has none.
pub(crate) fn arenas_for<'a>(content: &'a Content, habitat: &str) -> Vec<&'a ArenaDef> {
    arenas_where(content, habitat, |arena| !arena.is_a_set_piece())
}

fn arenas_where<'a>(
    content: &'a Content,
    habitat: &str,
    suits: impl Fn(&ArenaDef) -> bool,
) -> Vec<&'a ArenaDef> {
    let arenas = &content.battle.arenas;
    let local = Vec::from_iter(
        arenas
            .iter()
            .filter(|arena| arena.found.iter().any(|found| found == habitat) && suits(arena)),
    );
    if local.is_empty() {
        Vec::from_iter(arenas.first())
    } else {
        local
    }
}

/// Picks the arena for a battle against these foes.
pub(crate) fn in_arena(
    content: &Content,
    dice: &mut Dice,
    habitat: &str,
    foes: Vec<FoeId>,
    danger: u32,
) -> BattleSetup {
    let suits =
        |arena: &ArenaDef| !arena.is_a_set_piece() && u32::from(arena.least_danger) <= danger;
    BattleSetup {
        arena: dice
            .pick(&arenas_where(content, habitat, suits))
            .map(|arena| arena.id.clone()),
        ..BattleSetup::plain(foes, danger)
    }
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

pub(crate) fn ids(foes: &[&FoeDef]) -> Vec<FoeId> {
    foes.iter().map(|foe| foe.id.clone()).collect()
}
