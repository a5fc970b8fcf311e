//! Scores the foes' blows and the hazards, as they would fall after a move.

use super::Score;
use super::gain::Trial;
use crate::battle::Victim;
use crate::common::board::Side;
use crate::content::MoveEffect;
use crate::state::{FighterId, MAX_FIGHTERS};

/// How much a blow counts, as a percentage, if its victim can still step out of it.
const AVOIDABLE_PERCENT: i64 = 35;
const FALL_SCORE: Score = 1500;
const TRAMPLE_SCORE: Score = 300;
/// The score of whatever a blow does besides damage.
const SIDE_EFFECT_SCORE: Score = 120;
const GUARDED_SCORE: Score = 90;

impl Trial<'_, '_, '_> {
    /// Returns what the party stands to lose, less what the foes stand to do to each other.
    pub(super) fn exposure(&self) -> Score {
        let (field, situation) = (self.field, self.situation);
        let mut lost = 0;
        // In hundredths of a point.
        let mut damage = [0; MAX_FIGHTERS];
        for threat in &situation.threats {
            let chance = self.chance_to_act[threat.foe.0];
            let has_side_effects = threat
                .action
                .does
                .iter()
                .any(|effect| !matches!(effect, MoveEffect::Harm(_)));
            let impact = self
                .board
                .impact(threat.foe, threat.action, threat.target, threat.aim);
            for place in impact.places.iter().filter(|_| chance > 0) {
                match self.board.victim(threat.foe, place) {
                    Some(Victim::Fighter(id) | Victim::Guard(id)) => {
                        let is_avoidable =
                            !threat.aim.is_empty() && threat.ticks >= self.ticks_to_step(id);
                        let weight = if is_avoidable {
                            chance * AVOIDABLE_PERCENT / 100
                        } else {
                            chance
                        };
                        damage[id.0] +=
                            threat.damage[id.0] * weight * self.percent_taken[id.0] / 100;
                        if place.side == Side::Party {
                            lost += i64::from(has_side_effects) * SIDE_EFFECT_SCORE * weight / 100;
                            lost -= self.counter_score[id.0] * weight / 100;
                        }
                    }
                    Some(Victim::Fallen(_)) => lost += TRAMPLE_SCORE * chance / 100,
                    Some(Victim::Feature) if situation.guarded == Some(place) => {
                        lost += GUARDED_SCORE * threat.force * chance / 100;
                    }
                    Some(Victim::Feature) => {
                        lost -= self.burst_score(place, threat.force) * chance / 100
                    }
                    Some(Victim::Ward) | None => {}
                }
            }
        }
        for id in field
            .everyone()
            .filter(|&id| self.board.standing_at(self.board.place_of(id)) == Some(id))
        {
            let hazard = self.board.feature_at(self.board.place_of(id));
            let total = damage[id.0]
                + hazard.map_or(0, |feature| 100 * field.hazard_damage(&feature.each_turn));
            let health = 100 * situation.fighters[id.0].health + self.healed[id.0];
            lost += if field.fighter(id).is_foe() {
                -total.min(health) * self.chance_to_act[id.0] / 100
            } else {
                total.min(health) * situation.health_value(id) / 100
                    + i64::from(total >= health) * FALL_SCORE
            };
        }
        lost
    }

    fn ticks_to_step(&self, id: FighterId) -> u32 {
        let ticks = self.situation.fighters[id.0].ticks_to_step;
        if id == self.field.battle.actor {
            ticks.max(self.ticks)
        } else {
            ticks
        }
    }
}
