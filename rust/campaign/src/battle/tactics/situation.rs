//! The facts about a battle that no step or move of this turn depends on.

use super::{Attention, Score};
use crate::battle::Battlefield;
use crate::common::board::{Offset, Place, Side};
use crate::common::tables::{Channel, Pool};
use crate::content::{Goal, Move};
use crate::state::{FighterId, MAX_FIGHTERS, Target};

/// What it is worth to end the fight at once, for each point of health that the foes have left.
const ENDING_SCORE: Score = 80;

pub(super) struct Situation<'a, 'state> {
    pub attention: Attention,
    pub fighters: [Standing; MAX_FIGHTERS],
    /// The foes' hostile moves. It is empty for a player who ignores them.
    pub threats: Vec<Threat<'a, 'state>>,
    /// The score of winning outright.
    pub ending_score: Score,
    /// How many ticks the fight is likely to last.
    pub ticks_left: i64,
    /// The place that the objective asks the party to guard.
    pub guarded: Option<Place>,
}

/// How one fighter stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub health: i64,
    pub max_health: i64,
    /// The score of one of their turns.
    pub strength: Score,
    /// The ticks until they can next step out of the way.
    pub ticks_to_step: u32,
    /// Whether beating them ends the fight.
    pub is_decisive: bool,
}

pub(super) struct Threat<'a, 'state> {
    pub foe: FighterId,
    pub action: &'a Move,
    pub target: Option<Target>,
    pub aim: &'state [Offset],
    pub ticks: u32,
    /// What it would do to each fighter.
    pub damage: [i64; MAX_FIGHTERS],
    /// What it would do to a feature.
    pub force: i64,
}

impl<'a, 'state> Situation<'a, 'state> {
    pub(super) fn new(field: Battlefield<'a, 'state>, attention: Attention) -> Self {
        let officer = field
            .goal_place()
            .filter(|_| matches!(field.open_goal(), Some(Goal::Beat(_))));
        let mut fighters = [Standing::default(); MAX_FIGHTERS];
        for id in field.everyone() {
            let (health, max_health) = field.pool(id, Pool::Health);
            let next = field.next_choice_of(id).saturating_sub(field.battle.now);
            fighters[id.0] = Standing {
                health,
                max_health,
                strength: 80 * field.stats(id).get(Channel::Damage).max(5),
                ticks_to_step: if field.is_pinned(id) { u32::MAX } else { next },
                is_decisive: field.is_boss(id) || officer == Some(field.fighter(id).place()),
            };
        }
        let foes_health: i64 = field
            .standing(Side::Foes)
            .map(|id| fighters[id.0].health)
            .sum();
        let party_strength: Score = field
            .standing(Side::Party)
            .map(|id| fighters[id.0].strength)
            .sum();
        let seen = field.standing(Side::Foes).filter(|_| attention.intents);
        Self {
            attention,
            fighters,
            threats: seen.filter_map(|foe| Threat::of(field, foe)).collect(),
            ending_score: ENDING_SCORE * foes_health,
            ticks_left: 8_000 * foes_health / party_strength.max(1),
            guarded: field.guarded_place(),
        }
    }

    /// Returns the score of one point of a party member's health, which rises as they near falling.
    pub(super) fn health_value(&self, id: FighterId) -> Score {
        let Standing {
            health, max_health, ..
        } = self.fighters[id.0];
        match 100 * health / max_health.max(1) {
            ..30 => 190,
            30..60 => 130,
            _ => 90,
        }
    }
}

impl<'a, 'state> Threat<'a, 'state> {
    fn of(field: Battlefield<'a, 'state>, foe: FighterId) -> Option<Self> {
        let (intent, action) = field.intended_move(foe)?;
        if !action.target.is_hostile() || field.is_silenced(foe, action) {
            return None;
        }
        let mut damage = [0; MAX_FIGHTERS];
        for id in field.everyone().filter(|&id| !field.fighter(id).is_out) {
            damage[id.0] = field.odds(foe, action, id).damage.unwrap_or_default().0;
        }
        Some(Self {
            foe,
            action,
            target: field.current_target(foe, action, intent),
            aim: &intent.aim,
            ticks: field.ticks_until_turn(foe),
            damage,
            force: action
                .damage_effect()
                .map_or(0, |damage| field.amount(foe, action, &damage.amount)),
        })
    }
}
