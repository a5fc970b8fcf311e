//! Hit points, dying, conditions and rests.

use kernel::text;
use serde::Deserialize;

use super::{Checked, Edit, affords, amount, found, require, within};
use crate::character::{DEATH_SAVES, Health, LARGEST};
use crate::content::Refill;
use crate::refusal::Refusal;
use crate::sheet::{Origin, PoolKind, Sheet, keys, plus};

const DEATH_SAVE_DC: i64 = 10;
const LEAST_CONCENTRATION_DC: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Care {
    Damage(u32),
    /// At 0 hit points, it is two failures.
    CriticalDamage(u32),
    Heal(u32),
    /// They replace any that there are.
    TemporaryHp(u32),
    MaximumModifier(i32),
    Stabilize,
    Revive,
    /// Level 0 ends it.
    Condition(String, u8),
    /// Spends one with this many sides.
    HitDie(u8),
    Rest(Rest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rest {
    Short,
    Long,
    /// It also drops any modifier or override of the maximum.
    LongWithReset,
    Dawn,
}

impl Care {
    pub(super) fn check(&self, sheet: &Sheet) -> Checked {
        let alive = require(!sheet.is_dead(), Refusal::Dead);
        let can_rest = alive
            .clone()
            .and(require(!sheet.is_dying(), Refusal::Dying));
        match self {
            Self::Damage(points)
            | Self::CriticalDamage(points)
            | Self::Heal(points)
            | Self::TemporaryHp(points) => alive.and(amount(*points)),
            Self::MaximumModifier(modifier) => within(*modifier, -LARGEST, LARGEST),
            Self::Stabilize => require(sheet.is_dying(), Refusal::NotDying),
            Self::Revive => require(
                sheet.character.health.failures >= DEATH_SAVES,
                Refusal::NotDead,
            ),
            Self::Condition(id, 0) if sheet.character.conditions.contains_key(id) => Ok(()),
            Self::Condition(id, level) => within(
                *level,
                0,
                found(
                    sheet.compendium.list("conditions").find(|it| it.id == *id),
                    id,
                )?
                .levels
                .max(1)
                .into(),
            ),
            Self::HitDie(sides) => can_rest
                .and(affords(sheet, &keys::hit_dice(*sides), 1))
                .and(require(
                    sheet.hit_points() < sheet.value("max_hp"),
                    Refusal::Unhurt,
                )),
            Self::Rest(_) => can_rest,
        }
    }

    pub(super) fn apply(&self, edit: &mut Edit) -> Checked {
        if matches!(self, Self::Condition(..) | Self::MaximumModifier(_)) {
            edit.forfeit_what_is_over_the_maximum();
        }
        match self.clone() {
            Self::Damage(points) => edit.harm(points, 1),
            Self::CriticalDamage(points) => edit.harm(points, 2),
            Self::Heal(points) => edit.heal(points.into()),
            Self::TemporaryHp(points) => edit.next.health.temporary = points,
            Self::MaximumModifier(modifier) => edit.next.health.modifier = modifier,
            Self::Stabilize => {
                (edit.next.health.successes, edit.next.health.failures) = (DEATH_SAVES, 0)
            }
            Self::Revive => edit.set_hit_points(1),
            Self::Condition(id, 0) => _ = edit.next.conditions.remove(&id),
            Self::Condition(id, level) => _ = edit.next.conditions.insert(id, level),
            Self::HitDie(sides) => {
                edit.spend(affords(edit.sheet, &keys::hit_dice(sides), 1)?, 1);
                let rolled = edit.roll(
                    &text!("Hit die"),
                    &format!("1d{sides}{}", plus(edit.sheet.value("con_mod"))),
                )?;
                edit.heal(rolled * edit.sheet.value("hit_die_healing") / 100);
            }
            Self::Rest(rest) => edit.rest(rest)?,
        }
        Ok(())
    }
}

impl Edit<'_, '_> {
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

    pub(super) fn settle_death_save(&mut self, natural: u32, total: i64) {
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

    /// Otherwise those hit points would come back with the maximum, without any healing.
    fn forfeit_what_is_over_the_maximum(&mut self) {
        let (health, cut) = (
            &mut self.next.health,
            self.sheet.full_hp() - self.sheet.value("max_hp"),
        );
        health.lost = health.lost.max(cut as u32);
    }

    pub(super) fn settle_concentration(&mut self, total: Option<i64>) {
        let dc = self
            .next
            .concentration_dc
            .take()
            .unwrap_or(LEAST_CONCENTRATION_DC);
        if total >= Some(dc.into()) {
            self.tell(text!("You keep your concentration."));
        } else {
            self.end_concentration();
        }
    }

    fn harm(&mut self, points: u32, failures: u8) {
        let (health, current) = (&mut self.next.health, self.sheet.hit_points());
        let absorbed = health.temporary.min(points);
        health.temporary -= absorbed;
        let (felt, was_down) = (i64::from(points - absorbed), health.is_down);
        if felt > 0 && was_down {
            (health.successes, health.failures) = (
                health.successes % DEATH_SAVES,
                DEATH_SAVES.min(health.failures + failures),
            );
        } else if felt > 0 {
            self.set_hit_points((current - felt).max(0));
        }
        if felt > 0 && felt - current >= self.sheet.value("max_hp") {
            self.next.health.failures = DEATH_SAVES;
            self.tell(text!("Massive damage: you die outright."));
        } else if self.next.health.is_down && !was_down {
            self.tell(text!(
                "You are dying. Death saves are at the top of the Core page."
            ));
        } else if points > 0 && self.next.concentration.is_some() {
            let dc = LEAST_CONCENTRATION_DC.max(points / 2);
            self.next.concentration_dc = Some(dc);
            self.tell(text!("Make a Constitution save, DC {dc}, to keep your concentration. Roll it under In effect.", dc = dc));
        }
    }

    fn set_hit_points(&mut self, points: i64) {
        if points <= 0 {
            self.stop_what_was_started(|it| it == Origin::Feature);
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

    fn stop_what_was_started(&mut self, stops: fn(Origin) -> bool) {
        for gain in self
            .sheet
            .gains
            .iter()
            .filter(|it| stops(it.origin) && it.rules.actions.iter().any(|it| it.starts))
        {
            self.next.active.remove(&gain.key);
        }
    }

    fn rest(&mut self, rest: Rest) -> Checked {
        let refills: &[Refill] = match rest {
            Rest::Short => &[Refill::ShortRest],
            Rest::Long | Rest::LongWithReset => &[Refill::ShortRest, Refill::LongRest],
            Rest::Dawn => &[Refill::Dawn],
        };
        for pool in self
            .sheet
            .pools()
            .iter()
            .filter(|it| refills.contains(&it.refill) && it.left < it.most)
        {
            let regained = pool
                .regains
                .as_ref()
                .map(|it| self.roll(&pool.name, it))
                .transpose()?;
            self.spend(pool, -regained.unwrap_or(pool.most).clamp(0, pool.most));
        }
        (self.next.critical, self.next.last_hit_was_critical) = (None, false);
        (self.next.emptied, self.next.concentration_dc) = (None, None);
        if refills.contains(&Refill::LongRest) {
            self.sleep(rest == Rest::LongWithReset);
        } else if rest == Rest::Short {
            self.end_brief_spells();
        }
        self.tell(if rest == Rest::Dawn {
            text!("Dawn comes.")
        } else {
            text!("You have rested.")
        });
        Ok(())
    }

    fn end_brief_spells(&mut self) {
        let spells = self.sheet.compendium.spells.values();
        for spell in spells.filter(|it| it.ends_within_the_hour()) {
            self.next.active.remove(&keys::lasting_spell(&spell.id));
            if self.next.concentration.as_ref() == Some(&spell.id) {
                self.end_concentration();
            }
        }
    }

    fn sleep(&mut self, resets_maximum: bool) {
        let sheet = self.sheet;
        let mut dice = (sheet.value("level") / 2).max(1);
        for pool in sheet
            .pools()
            .iter()
            .filter(|it| matches!(it.kind, PoolKind::HitDice(_)))
        {
            let regained = dice.min(pool.most - pool.left);
            self.spend(pool, -regained);
            dice -= regained;
        }
        self.next.conditions.retain(|id, level| {
            *level = level.saturating_sub(
                sheet
                    .compendium
                    .features
                    .get(id)
                    .is_some_and(|it| it.levels > 0)
                    .into(),
            );
            *level > 0
        });
        self.next.active.retain(|key| {
            sheet
                .gain(key)
                .is_none_or(|it| it.origin != Origin::Lasting)
        });
        self.stop_what_was_started(|_| true);
        self.end_concentration();
        if resets_maximum {
            self.next.overrides.remove("max_hp");
        }
        // With nothing lost, hit points are whatever the maximum is once exhaustion has eased.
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
