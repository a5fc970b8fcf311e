//! Who guards each site, and what tilts the fight there.

use super::Ground;
use crate::battle::spawn::{self, FIRST_THREAT};
use crate::battle::{BattleSetup, Edges};
use crate::common::streams::Stream;
use crate::content::{BattleEdge, Catalogue, Content, FoeDef, LaidSite};
use crate::state::Campaign;
use crate::worldgen::Chunk;

/// A site that has been alerted has this percentage of its usual guards.
pub const ALERTED_PERCENT: u32 = 135;

/// The fight at one site, as it would be now.
pub struct Garrison {
    pub setup: BattleSetup,
    pub edges: Edges,
    /// Whether the party would come on them unseen.
    pub is_unwary: bool,
}

impl Garrison {
    /// Returns the guards of a site, or `None` if they are gone. They are the same at every visit,
    /// until the site is alerted or another one is taken.
    pub fn of(
        content: &Content,
        campaign: &Campaign,
        ground: &Ground,
        point: usize,
    ) -> Option<Self> {
        let (planet, site) = (&ground.planet, ground.sites.get(point)?);
        let progress = campaign
            .planet_progress(&planet.id())
            .cloned()
            .unwrap_or_default();
        if progress.is_unguarded(point) {
            return None;
        }
        let (habitat, danger) = (planet.kind.id.as_str(), campaign.danger_in(planet.chunk));
        let mut dice = Stream::Guards.dice_at(
            campaign.world_seed(),
            &[planet.chunk.x, planet.chunk.y, point as i64],
        );
        let (is_keep, is_alerted) = (point == ground.keep(), progress.alerted.contains(&point));
        let is_home = planet.chunk == Chunk::START;
        let percent =
            u32::from(site.threat_percent) * if is_alerted { ALERTED_PERCENT } else { 100 } / 100;
        let threat = (planet.garrison_at(danger) * percent + 50) / 100;
        let mut edges = Edges::default();
        let mut group = |threat: u32| {
            let foes = spawn::ids(&spawn::roll_group(
                content,
                &mut dice,
                habitat,
                danger,
                threat.max(FIRST_THREAT),
            ));
            spawn::in_arena(content, &mut dice, habitat, foes, danger)
        };
        let laid = ground.layout().and_then(|world| world.sites.get(point));
        let mut setup = match campaign.saga().stronghold_at(content, planet.chunk) {
            Some(stronghold) if is_keep => BattleSetup {
                foes: stronghold.foes.clone(),
                ..group(0)
            },
            // The campaign's first fight is kept easy, and has nothing to read but the board.
            _ if is_home && !is_keep && !progress.has_lost_guards() => group(0),
            _ if is_home => group(threat * 2 / 3),
            _ if is_keep || laid.is_some_and(LaidSite::has_its_own_fight) => group(threat),
            _ => spawn::roll_battle(content, &mut dice, habitat, danger, threat),
        };
        if let Some(laid) = laid {
            let arena = content.battle.arena(laid.arena.as_ref());
            let has_fixed_foes =
                !laid.foes.is_empty() || arena.is_some_and(|arena| !arena.foes.is_empty());
            setup = arena
                .into_iter()
                .fold(setup, |setup, arena| setup.on(content, arena));
            if !laid.foes.is_empty() {
                setup.foes.clone_from(&laid.foes);
            }
            // Those who are named come first, so that it is the others who find no room.
            let beats = ground.terrain.beats.iter().enumerate();
            let beats = beats.filter(|(_, beat)| beat.site == point);
            let walkers = beats.flat_map(|(beat, _)| ground.walkers(beat)).cloned();
            let named = if has_fixed_foes { setup.foes.len() } else { 0 };
            setup.foes.splice(named..named, walkers);
            if has_fixed_foes && is_alerted {
                let more = (threat * (ALERTED_PERCENT - 100) / ALERTED_PERCENT).max(FIRST_THREAT);
                let roused = spawn::roll_group(content, &mut dice, habitat, danger, more);
                setup.foes.extend(spawn::ids(&roused));
            }
        }
        for (other, kind) in ground.sites[..ground.keep()]
            .iter()
            .enumerate()
            .filter(|_| is_keep)
        {
            let is_taken = progress.point(other as i64) == Some(true);
            edges.list.extend_from_slice(if is_taken {
                &kind.if_taken
            } else {
                &kind.if_left
            });
        }
        let is_aboard = |&id: &_| {
            campaign
                .company()
                .person(id)
                .is_some_and(|person| person.assignment.is_aboard())
        };
        edges.ally = progress.ally.filter(|_| is_keep).filter(is_aboard);
        let is_unwary = !is_alerted && !is_home;
        edges.list.extend(is_unwary.then_some(BattleEdge::Flank));
        Some(Self {
            setup,
            edges,
            is_unwary,
        })
        .filter(|garrison| !garrison.foes(content).is_empty())
    }

    /// Lists the foes who are there from the start.
    pub fn foes<'a>(&self, content: &'a Content) -> Vec<&'a FoeDef> {
        let extra = self
            .edges
            .extra_foes()
            .filter_map(|id| content.battle.foes.by_id(id));
        let all = self.setup.roster(content).into_iter().chain(extra);
        all.take(crate::common::tables::MAX_FOES).collect()
    }
}
