//! Tries one move on a copy of the board, and scores what it achieves.

use kernel::effects::{Action, Op};

use super::Score;
use super::situation::{Situation, Standing};
use crate::battle::push::{Push, Stop};
use crate::battle::{Battlefield, Board, Impact, Odds, Victim};
use crate::common::board::{Place, Side};
use crate::common::tables::{Channel, Pool, Table};
use crate::content::{
    Catalogue, FeatureId, Goal, Move, MoveEffect, StatusDef, StatusExpiry, StatusId, Targeting,
    Trigger,
};
use crate::state::{FighterId, MAX_FIGHTERS, MoveId, Target};

const MANA_SCORE: Score = 30;
/// The score that a move must beat to be worth using up a good.
const GOOD_SCORE: Score = 700;
const REVIVE_SCORE: Score = 2000;
/// The bonus for using an unproved technique, since proving it can unlock the next.
const PRACTICE_SCORE: Score = 400;
/// A quicker move scores more, but no more than one that takes this many ticks.
const QUICKEST_TICKS: u32 = 60;

/// The battle as it would be, part of the way through the actor's turn.
#[derive(Clone, Copy)]
pub(super) struct Trial<'trial, 'a, 'state> {
    pub situation: &'trial Situation<'a, 'state>,
    pub field: Battlefield<'a, 'trial>,
    pub board: Board<'a>,
    /// The ticks until the actor's next turn.
    pub ticks: u32,
    /// The percent chance that each fighter still makes their intended move.
    pub chance_to_act: [i64; MAX_FIGHTERS],
    /// How much of a blow each fighter is counted as taking, as a percentage.
    pub percent_taken: [i64; MAX_FIGHTERS],
    /// What each fighter would do in answer to a blow.
    pub counter_score: [Score; MAX_FIGHTERS],
    /// The health that each fighter has gained, or if negative lost, in hundredths.
    pub healed: [i64; MAX_FIGHTERS],
    gain: Score,
}

impl<'trial, 'a, 'state> Trial<'trial, 'a, 'state> {
    /// Begins with the step that the actor has taken in `field`, if any.
    pub(super) fn after_step(
        situation: &'trial Situation<'a, 'state>,
        field: Battlefield<'a, 'trial>,
    ) -> Self {
        let mut trial = Self {
            situation,
            field,
            board: field.board(),
            ticks: 0,
            chance_to_act: [100; MAX_FIGHTERS],
            percent_taken: [100; MAX_FIGHTERS],
            counter_score: [0; MAX_FIGHTERS],
            healed: [0; MAX_FIGHTERS],
            gain: 0,
        };
        if let Some(origin) = field.battle.stepped_from {
            let friend = trial.board.standing_at(origin.on(Side::Party));
            [field.battle.actor]
                .into_iter()
                .chain(friend)
                .for_each(|id| trial.arrive(id));
        }
        trial
    }

    /// Pays for a move, whatever its target.
    pub(super) fn preparing(mut self, id: &MoveId, action: &Move) -> Self {
        let (field, actor) = (self.field, self.field.battle.actor);
        self.ticks = field.windup(actor, action) + field.recovery(actor, id, action);
        let backfire =
            field.backfire_damage(actor, action) * i64::from(field.backfire_chance(actor, action));
        let health = 100 * i64::from(action.blood) + backfire;
        self.healed[actor.0] -= health;
        self.gain -= field.mana_cost(actor, action) * MANA_SCORE
            + health * self.situation.health_value(actor) / 100;
        self.gain -= if matches!(id, MoveId::Good(good) if !field.is_support(good)) {
            GOOD_SCORE
        } else {
            0
        };
        self
    }

    /// Returns the score of the whole turn.
    pub(super) fn score(mut self, id: &MoveId, action: &Move, target: Option<Target>) -> Score {
        let (field, actor, before) = (self.field, self.field.battle.actor, self.gain);
        let impact = self.board.impact(actor, action, target, &[]);
        // A partner's part in a joint move is counted as if it were the actor's again.
        let is_joint = matches!(field.partner_in(actor, id), Ok(Some(_)));
        for _ in 0..=usize::from(is_joint) {
            impact
                .places
                .iter()
                .for_each(|place| self.land_on(place, action));
        }
        for effect in &action.does {
            match effect {
                MoveEffect::Leave(feature) => self.leave(feature, impact),
                _ if effect.displaces() && self.situation.attention.position => {
                    self.displace(effect, impact)
                }
                _ => {}
            }
        }
        action.then.iter().for_each(|effect| {
            self.apply(
                action,
                effect,
                actor,
                Odds {
                    chance: 100,
                    damage: None,
                },
            )
        });
        self.react(id, target);
        if self.gain > before && field.is_unproved(actor, id) {
            self.gain += PRACTICE_SCORE;
        }
        if field.works_on_goal(&self.board, actor, id) {
            let turns = if let Some(Goal::Free { turns, .. }) = field.open_goal() {
                *turns
            } else {
                1
            };
            self.gain += self.situation.ending_score / i64::from(turns.max(1));
        }
        self.gain * 100 / i64::from(self.ticks.max(QUICKEST_TICKS)) - self.exposure()
    }

    /// Returns the score of the burst, if `damage` breaks the feature at `place`.
    pub(super) fn burst_score(&self, place: Place, damage: i64) -> Score {
        let feature = self
            .board
            .feature_at(place)
            .filter(|feature| !feature.when_broken.is_empty());
        let breaks = |_: &_| {
            self.field
                .feature_health(place)
                .is_some_and(|(health, _)| damage >= health)
        };
        let burst = feature
            .filter(breaks)
            .map_or(0, |feature| self.field.hazard_damage(&feature.when_broken));
        let caught = place
            .neighbours()
            .filter_map(|beside| self.board.standing_at(beside));
        caught
            .map(|id| self.damage_score(id, (burst, burst)).0)
            .sum()
    }

    /// Adds the actor's reactions to a Tackle or a Defend, which can make either the best move.
    fn react(&mut self, id: &MoveId, target: Option<Target>) {
        let (field, actor, other) = (
            self.field,
            self.field.battle.actor,
            target.and_then(Target::fighter),
        );
        let trigger = match id {
            MoveId::Tackle if other.is_some() => Trigger::Tackle,
            MoveId::Defend => Trigger::Defend,
            _ => return,
        };
        let (action, odds) = (
            &Move::default(),
            Odds {
                chance: 85,
                damage: None,
            },
        );
        for (held, other) in field.reactions_to(actor, trigger, other) {
            let recipients = field.recipients(actor, held.reaction, other).into_iter();
            for recipient in recipients.filter(|_| field.is_ready(actor, &held, other)) {
                let effects = held.reaction.does.iter();
                effects.for_each(|effect| self.apply(action, effect, recipient, odds));
            }
        }
    }

    fn land_on(&mut self, place: Place, action: &Move) {
        let (field, actor) = (self.field, self.field.battle.actor);
        let victim = match action.target {
            Targeting::Foe | Targeting::Foes | Targeting::Cell => self.board.victim(actor, place),
            Targeting::Fallen => self.board.body_at(place).map(Victim::Fighter),
            Targeting::Itself | Targeting::Ally | Targeting::Allies => {
                self.board.standing_at(place).map(Victim::Fighter)
            }
        };
        let Some(victim) = victim else { return };
        let odds = field.odds_at(actor, action, place, victim);
        match victim.fighter() {
            Some(target) => action
                .does
                .iter()
                .for_each(|effect| self.apply(action, effect, target, odds)),
            None => self.damage_feature(place, odds.damage.unwrap_or_default().0),
        }
    }

    fn apply(&mut self, action: &Move, effect: &MoveEffect, target: FighterId, odds: Odds) {
        let (field, situation, actor) = (self.field, self.situation, self.field.battle.actor);
        let Standing {
            health,
            max_health,
            strength,
            ..
        } = situation.fighters[target.0];
        let (chance, is_foe) = (i64::from(odds.chance), field.fighter(target).is_foe());
        let amount = |formula| field.amount(actor, action, formula);
        let statuses = |are_boons| {
            field
                .statuses(target)
                .filter(|status| status.is_boon == are_boons && status.expires())
                .count() as Score
        };
        let score = match effect {
            MoveEffect::Harm(damage) => {
                let range = odds
                    .damage
                    .unwrap_or_else(|| (amount(&damage.amount), amount(&damage.amount)));
                self.damage(target, range, chance);
                let own = situation.fighters[actor.0];
                let drained = (range.0.min(health) * i64::from(damage.drains) / 100)
                    .min(own.max_health - own.health);
                let counters = field
                    .statuses(target)
                    .filter(|status| !action.is_spell && !status.when_struck.is_empty());
                let answered = counters
                    .flat_map(|status| &status.when_struck)
                    .map(|effect| match effect {
                        MoveEffect::Harm(counter) => {
                            field.exact_damage(target, &Move::default(), counter, actor)
                        }
                        _ => 1,
                    });
                let answered = if range.0 < health { answered.sum() } else { 0 };
                self.healed[actor.0] += (drained - answered) * chance;
                (drained - answered) * situation.health_value(actor)
            }
            MoveEffect::Heal(_) if field.fighter(target).is_out => REVIVE_SCORE,
            MoveEffect::Heal(formula) => {
                let healed = amount(formula).min(max_health - health);
                self.healed[target.0] += 100 * healed;
                healed * situation.health_value(target) * 2 / 3
            }
            MoveEffect::Mana(formula) => {
                let (mana, most) = field.pool(target, Pool::Mana);
                amount(formula).min(most - mana) * MANA_SCORE
            }
            MoveEffect::Status(id) => self.add_status(id, target),
            MoveEffect::Cleanse => statuses(false) * strength / 2,
            MoveEffect::Dispel => statuses(true) * strength / 2,
            MoveEffect::Delay(_) if is_foe && field.is_steady(target) => 0,
            MoveEffect::Delay(ticks) => {
                i64::from(*ticks) * if is_foe { strength } else { -strength } / 100
            }
            MoveEffect::Interrupt
                if situation.attention.intents && field.can_be_interrupted(target) =>
            {
                self.chance_to_act[target.0] = self.chance_to_act[target.0] * (100 - chance) / 100;
                strength / 2
            }
            MoveEffect::Steal(formula) => 10 * amount(formula),
            MoveEffect::Cover => {
                let covered = if target == actor {
                    field.neediest_neighbour(&self.board, actor)
                } else {
                    Some(self.board.place_of(target))
                };
                covered
                    .into_iter()
                    .for_each(|place| self.board.set_guard(place, actor));
                0
            }
            MoveEffect::Interrupt
            | MoveEffect::Drain(_)
            | MoveEffect::Afflict(_)
            | MoveEffect::Summon(_)
            | MoveEffect::Flee
            | MoveEffect::Shove(_)
            | MoveEffect::Swap
            | MoveEffect::Leave(_) => 0,
        };
        self.gain += score * chance / 100;
    }

    /// Returns the score of some damage to a fighter, and the percent chance that it fells them.
    fn damage_score(&self, id: FighterId, (least, most): (i64, i64)) -> (Score, i64) {
        let standing = self.situation.fighters[id.0];
        let health = standing.health + self.healed[id.0] / 100;
        if health <= 0 {
            return (0, 0);
        }
        let dealt = (50 * (least + most)).min(100 * health);
        let fells = 100 * (most - health + 1).clamp(0, most - least + 1) / (most - least + 1);
        if !self.field.fighter(id).is_foe() {
            return (
                -dealt * self.situation.health_value(id) / 100 - fells * REVIVE_SCORE / 100,
                fells,
            );
        }
        let others = (self.situation.ending_score - 80 * standing.health).max(0);
        let kill_score = 2 * standing.strength + if standing.is_decisive { others } else { 0 };
        // Part of a kill counts too, so that attacks gather on the foe that is nearest to falling.
        (dealt + kill_score * (fells + dealt / health) / 200, fells)
    }

    fn damage(&mut self, id: FighterId, range: (i64, i64), chance: i64) {
        let (score, fells) = self.damage_score(id, range);
        self.gain += score * chance / 100;
        self.healed[id.0] -= (range.0 + range.1) * chance / 2;
        self.chance_to_act[id.0] = self.chance_to_act[id.0] * (100 - fells * chance / 100) / 100;
        if fells * chance >= 80 * 100 {
            self.board.remove(id);
        }
    }

    fn suffer(&mut self, id: FighterId, effects: &[MoveEffect]) {
        let damage = self.field.hazard_damage(effects);
        if damage > 0 {
            self.damage(id, (damage, damage), 100);
        }
        for effect in effects {
            if let MoveEffect::Status(status) = effect {
                self.gain += self.add_status(status, id);
            }
        }
    }

    fn damage_feature(&mut self, place: Place, damage: i64) {
        let Some((health, _)) = self.field.feature_health(place) else {
            return;
        };
        let share = self.situation.ending_score * damage.min(health) / health.max(1);
        self.gain += self.burst_score(place, damage);
        self.gain += match self.field.open_goal() {
            Some(Goal::Destroy(_)) if self.field.goal_place() == Some(place) => share,
            Some(Goal::Cross) if place.side == Side::Foes => share / 4,
            _ => 0,
        };
        if damage >= health {
            self.board.set_feature(place, None);
        }
    }

    fn add_status(&mut self, id: &StatusId, target: FighterId) -> Score {
        let (fighter, strength) = (
            self.field.fighter(target),
            self.situation.fighters[target.0].strength,
        );
        let status = self.field.content.battle.statuses.by_id(id);
        let Some(status) = status.filter(|_| !fighter.statuses.contains_key(id)) else {
            return 0;
        };
        if status.is_boon
            && matches!(
                status.until,
                Some(StatusExpiry::Turn | StatusExpiry::Struck)
            )
        {
            // A blow that is only softened will be followed by another, so half the saving counts.
            self.percent_taken[target.0] = (100 + self.percent_taken_with(status)) / 2;
            self.counter_score[target.0] = if status.when_struck.is_empty() {
                0
            } else {
                strength
            };
            return 0;
        }
        // A status is worth about two fifths of a blow for each turn that it will still matter.
        let lasts = status
            .ticks
            .map_or(150, i64::from)
            .min(self.situation.ticks_left - 50)
            .max(0);
        let sign = if status.is_boon == fighter.is_foe() {
            -1
        } else {
            1
        };
        sign * strength * lasts * 2 / 500 * self.chance_to_act[target.0] / 100
    }

    fn percent_taken_with(&self, status: &StatusDef) -> i64 {
        let factors = status
            .effects
            .iter()
            .filter_map(|effect| match &effect.action {
                Action::Change {
                    op: Op::Multiply,
                    channel,
                    amount,
                } if channel == Channel::Vulnerability.id() => Some(amount),
                _ => None,
            });
        factors.fold(100, |percent, factor| {
            (percent * self.field.at_danger(factor) / 100).min(100)
        })
    }

    fn displace(&mut self, effect: &MoveEffect, impact: Impact) {
        let (field, actor) = (self.field, self.field.battle.actor);
        let collision = &field.content.battle.basics.collision;
        for target in field.push_order(&self.board, actor, effect, impact) {
            let Some(Push { to, stop }) = field.push(&self.board, actor, target, effect, impact)
            else {
                continue;
            };
            let has_moved = self.board.place_of(target) != to;
            let swapped = self.board.standing_at(to).filter(|_| has_moved);
            if has_moved {
                self.board.move_to(target, to);
            }
            match stop {
                Some(Stop::Pit(_)) if field.can_plunge(target) => {
                    let health = self.situation.fighters[target.0].health;
                    self.damage(target, (health, health), 100);
                }
                Some(stop) => {
                    self.suffer(target, collision);
                    match stop {
                        Stop::Body(other) => self.suffer(other, collision),
                        Stop::Obstacle(place) => {
                            self.damage_feature(place, field.hazard_damage(collision))
                        }
                        Stop::Edge | Stop::Pit(_) => {}
                    }
                }
                None => {}
            }
            has_moved
                .then_some(target)
                .into_iter()
                .chain(swapped)
                .for_each(|id| self.arrive(id));
        }
    }

    fn arrive(&mut self, id: FighterId) {
        for status in self.field.statuses(id) {
            self.suffer(id, &status.when_moved);
        }
        if let Some(feature) = self.board.feature_at(self.board.place_of(id)) {
            self.suffer(id, &feature.on_enter);
        }
    }

    fn leave(&mut self, kind: &FeatureId, impact: Impact) {
        let Some(feature) = self.field.content.battle.features.by_id(kind) else {
            return;
        };
        for place in impact.places.iter() {
            if self.board.feature_at(place).is_some() {
                continue;
            }
            // A foe beside it may be shoved in later.
            let beside = place.neighbours().filter(|&beside| {
                beside.side == Side::Foes && self.board.standing_at(beside).is_some()
            });
            let chances = if self.board.is_open(place) && self.situation.attention.position {
                beside.count()
            } else {
                0
            };
            self.gain += 25 * chances as Score * self.field.hazard_damage(&feature.on_enter);
            self.board.set_feature(place, Some(feature));
        }
    }
}
