//! The battle formulas: hit chance, damage, costs and timing. The screens and the dice use the same
//! numbers, so the two can't disagree.

use kernel::effects::{Formula, GrantKind};

use super::{Battlefield, Victim};
use crate::common::board::Place;
use crate::common::tables::{Channel, Pool, Table};
use crate::content::{Catalogue, DANGER, DamageEffect, Move, WOUNDS};
use crate::state::{FighterId, MoveId, Stats};

const BASE_HIT_CHANCE: i64 = 50;
/// Those with this tag are harder to hit for anyone without nightsight.
const SHROUDED: &str = "shrouded";
const NIGHTSIGHT: &str = "nightsight";
/// Those with this tag can't cast.
pub(crate) const SILENCED: &str = "silenced";
const SHROUD_PENALTY: i64 = 30;
/// Those behind a fighter with this tag have cover.
const COVERING: &str = "covering";
const COVER_PENALTY: i64 = 30;
/// Each point of dodge above this takes a percent off a foe's blow.
const PLAIN_DODGE: i64 = 20;
const MAX_GLANCING_PERCENT: i64 = 60;
/// The damage of the party's moves varies by one part in this many, up or down.
const SPREAD: i64 = 5;
/// The percent chance that damage interrupts a slow spell, at a channel stability of 100.
const INTERRUPT_CHANCE: i64 = 40;
const UNPROVED_TIME_PERCENT: i64 = 125;
pub(super) const MAX_AMOUNT: i64 = 1_000_000;

/// What a move would do to one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The percent chance to hit.
    pub chance: u32,
    /// The lowest and highest damage, or `None` if the move deals none. All values between are
    /// equally likely.
    pub damage: Option<(i64, i64)>,
}

impl Battlefield<'_, '_> {
    /// Returns the hit chance and the damage of `user`'s move against `target`.
    pub fn odds(self, user: FighterId, action: &Move, target: FighterId) -> Odds {
        Odds {
            chance: self.hit_chance(user, action, target),
            damage: action
                .damage_effect()
                .map(|damage| self.damage_range(user, action, damage, target)),
        }
    }

    /// Returns the odds against whatever takes the move at `place`. A feature is never missed.
    pub fn odds_at(self, user: FighterId, action: &Move, place: Place, victim: Victim) -> Odds {
        if let Some(target) = victim.fighter() {
            return self.odds(user, action, target);
        }
        let damage = action
            .damage_effect()
            .filter(|_| victim == Victim::Feature)
            .map(|damage| {
                let amount = self.amount(user, action, &damage.amount);
                ((amount * self.reach_percent(user, action, place) + 50) / 100).max(1)
            });
        Odds {
            chance: 100,
            damage: damage.map(|amount| (amount, amount)),
        }
    }

    pub(crate) fn is_silenced(self, user: FighterId, action: &Move) -> bool {
        action.is_spell && self.stats(user).has_tag(SILENCED)
    }

    /// Returns the terms that add up to the hit chance, before it is clamped to 5–95: the base
    /// chance, the user's accuracy, the move's accuracy, element control, dodge, shroud and
    /// cover.
    pub(crate) fn hit_terms(self, user: FighterId, action: &Move, target: FighterId) -> [i64; 7] {
        let (own, other) = (self.stats(user), self.stats(target));
        let control = action
            .element
            .filter(|_| action.is_spell)
            .map_or(0, |element| own.get(element.control()) - 100);
        let is_unseen = other.has_tag(SHROUDED) && !own.resolved.has(GrantKind::Sense, NIGHTSIGHT);
        [
            BASE_HIT_CHANCE,
            own.get(Channel::Accuracy),
            action.accuracy.into(),
            control,
            -other.get(Channel::Dodge),
            -SHROUD_PENALTY * i64::from(is_unseen),
            -COVER_PENALTY * i64::from(!action.is_spell && self.has_cover(target)),
        ]
    }

    /// Whether something in front of a fighter, in their lane, gives them cover.
    pub fn has_cover(self, id: FighterId) -> bool {
        let place = self.fighter(id).place();
        place.places_in_front().any(|in_front| {
            let feature = self.battle.feature_at(in_front);
            let feature =
                feature.and_then(|feature| self.content.battle.features.by_id(&feature.kind));
            let is_covering = |other| {
                self.fighter(other).place() == in_front && self.stats(other).has_tag(COVERING)
            };
            feature.is_some_and(|feature| feature.gives_cover)
                || self.standing(place.side).any(is_covering)
        })
    }

    /// Returns the percentage of a move's damage that carries as far as `place`.
    pub(crate) fn reach_percent(self, user: FighterId, action: &Move, place: Place) -> i64 {
        let gap = self.fighter(user).place().gap_to(place);
        (100 - i64::from(action.falloff) * i64::from(gap)).max(0)
    }

    /// Returns the percentage of a foe's blow that `target`'s dodge turns aside.
    pub(crate) fn glancing_percent(self, user: FighterId, action: &Move, target: FighterId) -> i64 {
        if action.never_misses || !self.fighter(user).is_foe() || self.fighter(target).is_foe() {
            return 0;
        }
        (self.stats(target).get(Channel::Dodge) - PLAIN_DODGE).clamp(0, MAX_GLANCING_PERCENT)
    }

    fn hit_chance(self, user: FighterId, action: &Move, target: FighterId) -> u32 {
        if action.never_misses || !action.target.is_hostile() || self.fighter(user).is_foe() {
            return 100;
        }
        let plain: i64 = self.hit_terms(user, action, target).iter().sum();
        self.stats(user)
            .with_advantage(Channel::Accuracy, plain.clamp(5, 95) as u32)
    }

    /// Returns the armour that is subtracted from the damage, and the percentage of the rest that
    /// is taken.
    pub(crate) fn protection(
        self,
        action: &Move,
        damage: &DamageEffect,
        target: FighterId,
    ) -> (i64, i64) {
        let stats = self.stats(target);
        let armour = if damage.pierces || action.is_spell {
            0
        } else {
            stats.get(Channel::Armour).max(0)
        };
        let elemental = match action.element {
            Some(element) if stats.resolved.has(GrantKind::Defence, element.id()) => 50,
            Some(element) if stats.has_tag(element.weakness()) => 150,
            _ => 100,
        };
        (
            armour,
            stats.get(Channel::Vulnerability).max(0) * elemental / 100,
        )
    }

    /// Returns the average damage, before the target's protection.
    pub(crate) fn base_damage(
        self,
        user: FighterId,
        action: &Move,
        damage: &DamageEffect,
        target: FighterId,
    ) -> i64 {
        let is_doubled = damage
            .doubled
            .as_ref()
            .is_some_and(|condition| self.meets_condition(condition, target, user));
        self.amount(user, action, &damage.amount) * (1 + i64::from(is_doubled))
    }

    /// Returns the damage of a counter or a hazard, which no roll, distance or dodge changes.
    pub(super) fn exact_damage(
        self,
        user: FighterId,
        action: &Move,
        damage: &DamageEffect,
        target: FighterId,
    ) -> i64 {
        let base = self.base_damage(user, action, damage, target);
        after_protection(base, self.protection(action, damage, target))
    }

    fn damage_range(
        self,
        user: FighterId,
        action: &Move,
        damage: &DamageEffect,
        target: FighterId,
    ) -> (i64, i64) {
        let reach = self.reach_percent(user, action, self.fighter(target).place());
        let base = (self.base_damage(user, action, damage, target) * reach + 50) / 100;
        let (armour, percent) = self.protection(action, damage, target);
        let protection = (
            armour,
            percent * (100 - self.glancing_percent(user, action, target)) / 100,
        );
        let spread = if self.fighter(user).is_foe() {
            0
        } else {
            (base + SPREAD / 2) / SPREAD
        };
        (
            after_protection(base - spread, protection),
            after_protection(base + spread, protection),
        )
    }

    /// Evaluates one of a move's formulas for `user`.
    pub fn amount(self, user: FighterId, action: &Move, formula: &Formula) -> i64 {
        let (health, maximum) = self.pool(user, Pool::Health);
        self.stats(user)
            .amount(action, formula, self.battle.danger, maximum - health)
    }

    /// Returns what the move costs `user` in mana.
    pub(crate) fn mana_cost(self, user: FighterId, action: &Move) -> i64 {
        self.stats(user).mana_cost(action.mana)
    }

    /// Returns the ticks that `user` needs before the move lands.
    pub fn windup(self, user: FighterId, action: &Move) -> u32 {
        let channel = if action.is_spell {
            Channel::CastSpeed
        } else {
            Channel::MoveSpeed
        };
        self.at_speed(user, channel, action.windup.into())
    }

    /// Returns the ticks from a move landing to its user's next turn.
    pub fn recovery(self, user: FighterId, id: &MoveId, action: &Move) -> u32 {
        let percent = if self.is_unproved(user, id) {
            UNPROVED_TIME_PERCENT
        } else {
            100
        };
        self.at_speed(
            user,
            Channel::MoveSpeed,
            i64::from(action.ticks) * percent / 100,
        )
        .max(1)
    }

    pub(super) fn at_speed(self, user: FighterId, speed: Channel, ticks: i64) -> u32 {
        (ticks * 100 / self.stats(user).get(speed).max(20)) as u32
    }

    pub(crate) fn backfire_chance(self, user: FighterId, action: &Move) -> u32 {
        self.scaled_by_stability(user, Channel::SpellStability, action.backfire.into())
    }

    pub(crate) fn backfire_damage(self, user: FighterId, action: &Move) -> i64 {
        ((i64::from(action.mana) + i64::from(action.blood)).max(4)
            - self.stats(user).get(Channel::BackfireResist))
        .max(1)
    }

    /// Returns the percent chance that one hit interrupts a slow spell of `caster`'s.
    pub(crate) fn interrupt_chance(self, caster: FighterId) -> u32 {
        self.scaled_by_stability(caster, Channel::ChannelStability, INTERRUPT_CHANCE)
    }

    /// Divides a chance by the square of a stability, so that small differences in stability
    /// matter.
    fn scaled_by_stability(self, user: FighterId, stability: Channel, chance: i64) -> u32 {
        (chance * 10_000 / self.stats(user).get(stability).max(10).pow(2)).min(95) as u32
    }
}

fn after_protection(base: i64, (armour, percent): (i64, i64)) -> i64 {
    (((base - armour) * percent + 50) / 100).clamp(1, MAX_AMOUNT)
}

impl Stats {
    /// Evaluates a move's formula with these stats. A spell's result is scaled by spell and element
    /// power.
    pub fn amount(&self, action: &Move, formula: &Formula, danger: u32, wounds: i64) -> i64 {
        let plain = formula.evaluate(&mut |name| match name {
            DANGER => danger.into(),
            WOUNDS => wounds,
            _ => self.resolved.value(name),
        });
        let powers = [Channel::SpellPower]
            .into_iter()
            .chain(action.element.map(|element| element.power()));
        let scaled = |amount: i64, power| (amount * self.get(power) + 50) / 100;
        let plain = plain.clamp(0, MAX_AMOUNT);
        powers
            .filter(|_| action.is_spell)
            .fold(plain, scaled)
            .clamp(0, MAX_AMOUNT)
    }
}
