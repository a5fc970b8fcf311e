//! Hit points, dying, conditions and rests.

use kernel::text;
use serde::Deserialize;

use super::{CommandContext, CommandResult, check_amount, check_range, found, pool_with, require};
use crate::character::{DEATH_SAVES, Health, MAX_NUMBER};
use crate::content::Refill;
use crate::refusal::Refusal;
use crate::sheet::{EntryOrigin, PoolKind, Sheet, keys, modifier_suffix};

const DEATH_SAVE_DC: i64 = 10;
const MIN_CONCENTRATION_DC: u32 = 10;

/// A command that changes hit points or conditions, or takes a rest.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HealthCommand {
    Damage(u32),
    /// Damage from a critical hit. At 0 hit points, it counts as two failed death saves.
    CriticalDamage(u32),
    Heal(u32),
    /// Sets the temporary hit points, replacing any that are left.
    TemporaryHp(u32),
    MaximumModifier(i32),
    Stabilize,
    Revive,
    /// Sets the level of a condition. Level 0 ends it.
    Condition(String, u8),
    /// Spends one hit die with this many sides.
    HitDie(u8),
    Rest(RestKind),
}

/// A kind of rest, or the coming of dawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RestKind {
    Short,
    Long,
    /// A long rest that also removes any modifier or override of the maximum hit points.
    LongWithReset,
    Dawn,
}

impl HealthCommand {
    pub(super) fn check(&self, sheet: &Sheet) -> CommandResult {
        let alive = require(!sheet.is_dead(), Refusal::Dead);
        let can_rest = alive
            .clone()
            .and(require(!sheet.is_dying(), Refusal::Dying));
        match self {
            Self::Damage(points)
            | Self::CriticalDamage(points)
            | Self::Heal(points)
            | Self::TemporaryHp(points) => alive.and(check_amount(*points)),
            Self::MaximumModifier(modifier) => check_range(*modifier, -MAX_NUMBER, MAX_NUMBER),
            Self::Stabilize => require(sheet.is_dying(), Refusal::NotDying),
            Self::Revive => require(
                sheet.character.health.failures >= DEATH_SAVES,
                Refusal::NotDead,
            ),
            Self::Condition(id, 0) if sheet.character.conditions.contains_key(id) => Ok(()),
            Self::Condition(id, level) => check_range(
                *level,
                0,
                found(
                    sheet
                        .compendium
                        .list("conditions")
                        .find(|condition| condition.id == *id),
                    id,
                )?
                .levels
                .max(1)
                .into(),
            ),
            Self::HitDie(sides) => can_rest
                .and(pool_with(sheet, &keys::hit_dice(*sides), 1))
                .and(require(
                    sheet.hit_points() < sheet.value("max_hp"),
                    Refusal::AtMaxHitPoints,
                )),
            Self::Rest(_) => can_rest,
        }
    }

    pub(super) fn apply(&self, context: &mut CommandContext) -> CommandResult {
        if matches!(self, Self::Condition(..) | Self::MaximumModifier(_)) {
            context.drop_hit_points_above_maximum();
        }
        match self.clone() {
            Self::Damage(points) => context.take_damage(points, 1),
            Self::CriticalDamage(points) => context.take_damage(points, 2),
            Self::Heal(points) => context.heal(points.into()),
            Self::TemporaryHp(points) => context.next.health.temporary = points,
            Self::MaximumModifier(modifier) => context.next.health.modifier = modifier,
            Self::Stabilize => {
                (context.next.health.successes, context.next.health.failures) = (DEATH_SAVES, 0)
            }
            Self::Revive => context.set_hit_points(1),
            Self::Condition(id, 0) => _ = context.next.conditions.remove(&id),
            Self::Condition(id, level) => _ = context.next.conditions.insert(id, level),
            Self::HitDie(sides) => {
                context.spend(pool_with(context.sheet, &keys::hit_dice(sides), 1)?, 1);
                let rolled = context.roll(
                    &text!("Hit die"),
                    &format!(
                        "1d{sides}{}",
                        modifier_suffix(context.sheet.value("con_mod"))
                    ),
                )?;
                context.heal(rolled * context.sheet.value("hit_die_healing") / 100);
            }
            Self::Rest(rest) => context.rest(rest)?,
        }
        Ok(())
    }
}

impl CommandContext<'_, '_> {
    pub(super) fn heal(&mut self, points: i64) {
        if points > 0 && !self.sheet.is_dead() {
            self.set_hit_points(
                self.sheet
                    .hit_points()
                    .saturating_add(points)
                    .min(self.sheet.value("max_hp")),
            );
        }
    }

    pub(super) fn resolve_death_save(&mut self, natural: u32, total: i64) {
        let health = &mut self.next.health;
        match natural {
            20 => return self.set_hit_points(1),
            1 => health.failures = DEATH_SAVES.min(health.failures + 2),
            _ if total >= DEATH_SAVE_DC => health.successes += 1,
            _ => health.failures += 1,
        }
        if health.successes >= DEATH_SAVES {
            health.failures = 0;
        }
    }

    /// Without this, hit points above a reduced maximum would return with the maximum, without any
    /// healing.
    fn drop_hit_points_above_maximum(&mut self) {
        let (health, cut) = (
            &mut self.next.health,
            self.sheet.full_hp() - self.sheet.value("max_hp"),
        );
        health.lost = health.lost.max(cut as u32);
    }

    pub(super) fn resolve_concentration(&mut self, total: Option<i64>) {
        let dc = self
            .next
            .concentration_dc
            .take()
            .unwrap_or(MIN_CONCENTRATION_DC);
        if total >= Some(dc.into()) {
            self.report(text!("You keep your concentration."));
        } else {
            self.end_concentration();
        }
    }

    fn take_damage(&mut self, points: u32, failures: u8) {
        let (health, current) = (&mut self.next.health, self.sheet.hit_points());
        let absorbed = health.temporary.min(points);
        health.temporary -= absorbed;
        let (taken, was_down) = (i64::from(points - absorbed), health.is_down);
        if taken > 0 && was_down {
            (health.successes, health.failures) = (
                health.successes % DEATH_SAVES,
                DEATH_SAVES.min(health.failures + failures),
            );
        } else if taken > 0 {
            self.set_hit_points((current - taken).max(0));
        }
        if taken > 0 && taken - current >= self.sheet.value("max_hp") {
            self.next.health.failures = DEATH_SAVES;
            self.report(text!("Massive damage: you die outright."));
        } else if self.next.health.is_down && !was_down {
            self.report(text!(
                "You are dying. Death saves are at the top of the Core page."
            ));
        } else if points > 0 && self.next.concentration.is_some() {
            let dc = MIN_CONCENTRATION_DC.max(points / 2);
            self.next.concentration_dc = Some(dc);
            self.report(text!("Make a Constitution save, DC {dc}, to keep your concentration. Roll it under In effect.", dc = dc));
        }
    }

    fn set_hit_points(&mut self, points: i64) {
        if points <= 0 {
            self.end_started_switches(|origin| origin == EntryOrigin::Feature);
        } else if self.next.health.is_down {
            for id in &self.sheet.compendium.rules.on_waking {
                self.next.conditions.entry(id.clone()).or_insert(1);
            }
        }
        let lost = (self.sheet.full_hp() - points).max(0) as u32;
        self.next.health = Health {
            lost,
            is_down: points <= 0,
            successes: 0,
            failures: 0,
            ..self.next.health
        };
    }

    fn end_started_switches(&mut self, stops: fn(EntryOrigin) -> bool) {
        for owned_entry in self.sheet.owned_entries.iter().filter(|entry| {
            stops(entry.origin) && entry.rules.actions.iter().any(|action| action.starts)
        }) {
            self.next.active.remove(&owned_entry.key);
        }
    }

    fn rest(&mut self, rest: RestKind) -> CommandResult {
        let refills: &[Refill] = match rest {
            RestKind::Short => &[Refill::ShortRest],
            RestKind::Long | RestKind::LongWithReset => &[Refill::ShortRest, Refill::LongRest],
            RestKind::Dawn => &[Refill::Dawn],
        };
        for pool in self
            .sheet
            .pools()
            .iter()
            .filter(|pool| refills.contains(&pool.refill) && pool.left < pool.maximum)
        {
            let regained = pool
                .regains
                .as_ref()
                .map(|dice| self.roll(&pool.name, dice))
                .transpose()?;
            self.spend(
                pool,
                -regained.unwrap_or(pool.maximum).clamp(0, pool.maximum),
            );
        }
        (self.next.critical, self.next.last_hit_was_critical) = (None, false);
        (self.next.emptied, self.next.concentration_dc) = (None, None);
        if refills.contains(&Refill::LongRest) {
            self.finish_long_rest(rest == RestKind::LongWithReset);
        } else if rest == RestKind::Short {
            self.end_short_spells();
        }
        self.report(if rest == RestKind::Dawn {
            text!("Dawn comes.")
        } else {
            text!("You have rested.")
        });
        Ok(())
    }

    fn end_short_spells(&mut self) {
        let spells = self.sheet.compendium.spells.values();
        for spell in spells.filter(|spell| spell.ends_within_the_hour()) {
            self.next.active.remove(&keys::active_spell(&spell.id));
            if self.next.concentration.as_ref() == Some(&spell.id) {
                self.end_concentration();
            }
        }
    }

    fn finish_long_rest(&mut self, resets_maximum: bool) {
        let sheet = self.sheet;
        let mut dice = (sheet.value("level") / 2).max(1);
        for pool in sheet
            .pools()
            .iter()
            .filter(|pool| matches!(pool.kind, PoolKind::HitDice(_)))
        {
            let regained = dice.min(pool.maximum - pool.left);
            self.spend(pool, -regained);
            dice -= regained;
        }
        self.next.conditions.retain(|id, level| {
            *level = level.saturating_sub(
                sheet
                    .compendium
                    .features
                    .get(id)
                    .is_some_and(|condition| condition.levels > 0)
                    .into(),
            );
            *level > 0
        });
        self.next.active.retain(|key| {
            sheet
                .owned_entry(key)
                .is_none_or(|entry| entry.origin != EntryOrigin::ActiveEffect)
        });
        self.end_started_switches(|_| true);
        self.end_concentration();
        if resets_maximum {
            self.next.overrides.remove("max_hp");
        }
        // Clearing the lost hit points fills the character up to the new maximum, after exhaustion
        // has eased.
        self.next.health = Health {
            modifier: if resets_maximum {
                0
            } else {
                self.next.health.modifier
            },
            ..Health::default()
        };
    }
}
