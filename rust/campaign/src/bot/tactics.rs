//! Chooses the bot's battle moves. Each move is scored in points of health, from the odds and
//! intents on screen, and the best score per tick wins.

use crate::battle::{BattleCommand, Battlefield};
use crate::common::tables::{Channel, Pool};
use crate::content::{Catalogue, Move, MoveEffect, StatusExpiry, StatusId};
use crate::state::{FighterId, MoveId, Side};

/// Values are in hundredths of a point of health.
type Score = i64;

const MANA_SCORE: Score = 30;
/// The score that a move must beat to be worth using up a good.
const GOOD_SCORE: Score = 700;
const REVIVE_SCORE: Score = 2000;
/// The bonus for using an unproved technique, since proving it can unlock the next.
const PRACTICE_SCORE: Score = 400;

/// As [`choose`], but it gets out of a fight that is plainly lost.
pub(crate) fn choose_or_run(field: Battlefield) -> BattleCommand {
    let health = |side| field.standing(side).map(|id| field.health(id)).sum::<i64>();
    let whole: i64 = field
        .side(Side::Party)
        .map(|id| field.pool(id, Pool::Health).1)
        .sum();
    let is_lost = field.battle.ending.is_none()
        && 5 * health(Side::Party) < whole
        && health(Side::Foes) > 2 * health(Side::Party) + 10;
    let escapes = |id: &MoveId| {
        field.usable_move(id).is_ok_and(|action| {
            action
                .does
                .iter()
                .any(|effect| matches!(effect, MoveEffect::Flee))
        })
    };
    match is_lost.then(|| field.known_moves().into_iter().find(escapes)) {
        Some(Some(action)) => BattleCommand::Use {
            action,
            target: None,
        },
        Some(None) => BattleCommand::Run,
        None => choose(field),
    }
}

/// Returns the best move for the acting fighter, or `Leave` once the battle is over.
pub fn choose(field: Battlefield) -> BattleCommand {
    if field.battle.ending.is_some() {
        return BattleCommand::Leave;
    }
    let actor = field.battle.actor;
    let mut best = (Score::MIN, BattleCommand::Run);
    for id in field.known_moves() {
        let Ok(action) = field.usable_move(&id) else {
            continue;
        };
        let ticks = field.windup(actor, action) + field.recovery(actor, &id, action);
        let scorer = MoveScorer {
            field,
            action,
            ticks,
        };
        for target in field.target_options(action) {
            let rate = scorer.score(&id, target) * 100 / i64::from(ticks.max(60));
            if rate > best.0 {
                best = (
                    rate,
                    BattleCommand::Use {
                        action: id.clone(),
                        target,
                    },
                );
            }
        }
    }
    best.1
}

/// What a fighter's intended move is expected to do to `victim`, or for `None` to everyone.
fn expected_damage(field: Battlefield, id: FighterId, victim: Option<FighterId>) -> Score {
    let Some((intent, action)) = field
        .intended_move(id)
        .filter(|(_, action)| action.target.is_hostile())
    else {
        return 0;
    };
    let targets = field.targets(id, action.target, intent.target).into_iter();
    let expected = |target| {
        let odds = field.odds(id, action, target);
        odds.damage.map_or(0, |(least, most)| {
            (least + most) * i64::from(odds.chance) / 2
        })
    };
    targets
        .filter(|&target| victim.is_none_or(|victim| target == victim))
        .map(expected)
        .sum()
}

#[derive(Clone, Copy)]
struct MoveScorer<'a, 'state> {
    field: Battlefield<'a, 'state>,
    action: &'a Move,
    /// The ticks until the actor's next turn, if they make this move.
    ticks: u32,
}

impl MoveScorer<'_, '_> {
    fn score(self, id: &MoveId, chosen: Option<FighterId>) -> Score {
        let Self { field, action, .. } = self;
        let actor = field.battle.actor;
        let on = |effects: &[MoveEffect], target| {
            effects
                .iter()
                .map(|effect| self.effect_score(effect, target))
                .sum::<Score>()
        };
        let targets = field.targets(actor, action.target, chosen).into_iter();
        let mut gain: Score = targets
            .map(|target| {
                on(&action.does, target) * i64::from(field.odds(actor, action, target).chance) / 100
            })
            .sum();
        gain += on(&action.then, actor);
        if action.is_spell && self.incoming(actor, field.windup(actor, action)) > 0 {
            gain = gain * i64::from(100 - field.interrupt_chance(actor)) / 100;
        }
        gain += match id {
            MoveId::Good(_) => -GOOD_SCORE,
            _ if gain > 0 && field.is_unproved(actor, id) => PRACTICE_SCORE,
            _ => 0,
        };
        let health_cost = i64::from(action.blood) * 100
            + field.backfire_damage(actor, action)
                * i64::from(field.backfire_chance(actor, action));
        gain - field.mana_cost(actor, action) * MANA_SCORE
            - health_cost * self.health_value(actor) / 100
    }

    fn effect_score(self, effect: &MoveEffect, target: FighterId) -> Score {
        let Self { field, action, .. } = self;
        let actor = field.battle.actor;
        let amount = |formula| field.amount(actor, action, formula);
        let missing = |pool| field.pool(target, pool).1 - field.pool(target, pool).0;
        let statuses = |are_boons| {
            field
                .statuses(target)
                .filter(|status| status.is_boon == are_boons && status.expires())
                .count() as Score
        };
        match effect {
            MoveEffect::Harm(damage) if field.fighter(target).is_foe() => {
                let (least, most) = field.odds(actor, action, target).damage.unwrap_or_default();
                let (health, kill_score) = (
                    field.health(target),
                    self.strength(target) + expected_damage(field, target, None),
                );
                let dealt = (50 * (least + most)).min(100 * health);
                let kills = (most - health + 1).clamp(0, most - least + 1) * kill_score
                    / (most - least + 1);
                let drained = (dealt * i64::from(damage.drains) / 100)
                    .min(100 * (field.pool(actor, Pool::Health).1 - field.health(actor)));
                // Count part of a kill, so that attacks focus on the foe that is nearest to
                // falling.
                dealt
                    + kills
                    + kill_score * dealt / (300 * health.max(1))
                    + drained * self.health_value(actor) / 100
            }
            MoveEffect::Harm(damage) => -100 * amount(&damage.amount),
            MoveEffect::Heal(_) if field.fighter(target).is_out => REVIVE_SCORE,
            MoveEffect::Heal(formula) => {
                amount(formula).min(missing(Pool::Health)) * self.health_value(target)
            }
            MoveEffect::Mana(formula) => amount(formula).min(missing(Pool::Mana)) * MANA_SCORE,
            MoveEffect::Status(id) => self.status_score(id, target),
            MoveEffect::Cleanse => statuses(false) * self.strength(actor) / 2,
            MoveEffect::Dispel => statuses(true) * self.strength(target) / 2,
            MoveEffect::Delay(_) if field.fighter(target).is_foe() && field.is_steady(target) => 0,
            MoveEffect::Delay(ticks) => {
                let sign = if field.fighter(target).is_foe() {
                    1
                } else {
                    -1
                };
                sign * i64::from(*ticks) * self.strength(target) / 100
            }
            MoveEffect::Interrupt if field.can_be_interrupted(target) => {
                expected_damage(field, target, None).max(2 * self.strength(target))
            }
            MoveEffect::Steal(formula) => 10 * amount(formula),
            MoveEffect::Interrupt
            | MoveEffect::Drain(_)
            | MoveEffect::Afflict(_)
            | MoveEffect::Summon(_)
            | MoveEffect::Flee => 0,
        }
    }

    fn status_score(self, id: &StatusId, target: FighterId) -> Score {
        let field = self.field;
        let is_new = !field.fighter(target).statuses.contains_key(id);
        let Some(status) = field.content.battle.statuses.by_id(id).filter(|_| is_new) else {
            return 0;
        };
        if status.until == Some(StatusExpiry::Turn) && status.is_boon {
            let incoming = self.incoming(target, self.ticks);
            let answers = if incoming > 0 && !status.when_struck.is_empty() {
                self.strength(target)
            } else {
                0
            };
            return incoming * self.health_value(target).min(110) / 200 + answers;
        }
        // A status is worth about two fifths of a blow for each turn that it will still matter.
        let left: i64 = field
            .standing(Side::Foes)
            .map(|foe| field.health(foe))
            .sum();
        let party: Score = field
            .standing(Side::Party)
            .map(|member| self.strength(member))
            .sum();
        let lasts = status
            .ticks
            .map_or(150, i64::from)
            .min(10_000 * left / party.max(1) - 100)
            .max(0);
        let sign = if status.is_boon == field.fighter(target).is_foe() {
            -1
        } else {
            1
        };
        sign * self.strength(target) * lasts * 2 / 500
    }

    /// What the foes will do to `victim` within `ticks`.
    fn incoming(self, victim: FighterId, ticks: u32) -> Score {
        let due = self
            .field
            .standing(Side::Foes)
            .filter(|&foe| self.field.ticks_until_turn(foe) < ticks);
        due.map(|foe| expected_damage(self.field, foe, Some(victim)))
            .sum()
    }

    /// Estimates the score of one of a fighter's turns.
    fn strength(self, id: FighterId) -> Score {
        80 * self.field.stats(id).get(Channel::Damage).max(5)
    }

    /// Returns the score of one point of a fighter's health, which rises as they near falling.
    fn health_value(self, id: FighterId) -> Score {
        let (health, most) = self.field.pool(id, Pool::Health);
        match 100 * health - self.incoming(id, self.ticks) {
            left if left < 20 * most => 170,
            left if left < 50 * most => 100,
            _ => 60,
        }
    }
}
