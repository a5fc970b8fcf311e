//! Using features and casting spells.

use kernel::dice::Expression;
use kernel::effects::Edge;
use kernel::text;

use serde::Deserialize;

use super::{Checked, Edit, affords, found, require};
use crate::character::{LARGEST, Striker};
use crate::content::{Action, Outcome};
use crate::refusal::Refusal;
use crate::sheet::{Access, Castable, Gain, Origin, Pool, PoolKind, Sheet, keys};
use crate::text_helpers::words;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// A negative amount gives some back.
    Spend(String, i32),
    Switch(String, bool),
    /// One of a feature's or an item's actions, with the pool of the slot if it takes one.
    Use {
        owner: String,
        action: usize,
        slot: Option<String>,
    },
    /// It also makes the spell's rolls. The edge is the table's, on any attack.
    Cast(String, Payment, Option<Edge>),
    EndConcentration,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Payment {
    /// From this pool.
    Slot(String),
    Ritual,
    /// With no slot: a cantrip, a scroll, or a spell that is granted so.
    Free,
}

impl Act {
    pub(super) fn check(&self, sheet: &Sheet) -> Checked {
        match self {
            Self::Spend(pool, amount) => affords(sheet, pool, (*amount).into())
                .and_then(|it| require(*amount >= 0 || it.left < it.most, Refusal::NoneSpent)),
            Self::Switch(key, is_on) => {
                let is_spell = key
                    .strip_prefix(keys::LASTING_SPELL)
                    .is_some_and(|it| sheet.compendium.spells.contains_key(it));
                found(
                    (!is_on
                        || is_spell
                        || sheet.gain(key).is_some_and(|it| it.rules.switch.is_some()))
                    .then_some(()),
                    key,
                )
            }
            Self::Use {
                owner,
                action,
                slot,
            } => use_of(sheet, owner, *action, slot.as_deref()).map(drop),
            Self::Cast(key, payment, _) => {
                casting_of(sheet, found(sheet.castable(key), key)?, payment).map(drop)
            }
            Self::EndConcentration => Ok(()),
        }
    }

    pub(super) fn apply(&self, edit: &mut Edit) -> Checked {
        let sheet = edit.sheet;
        match self {
            Self::Spend(pool, amount) => edit.spend(affords(sheet, pool, 0)?, (*amount).into()),
            Self::Switch(key, true) => _ = edit.next.active.insert(key.clone()),
            Self::Switch(key, false) => _ = edit.next.active.remove(key),
            Self::Use {
                owner,
                action,
                slot,
            } => {
                let (gain, action, bill) = use_of(sheet, owner, *action, slot.as_deref())?;
                bill.pools
                    .iter()
                    .for_each(|(pool, cost)| edit.spend(pool, *cost));
                edit.carry_out(gain, action, bill.level)?;
            }
            Self::Cast(key, payment, edge) => {
                let castable = found(sheet.castable(key), key)?;
                let bill = casting_of(sheet, castable, payment)?;
                bill.pools
                    .iter()
                    .for_each(|(pool, cost)| edit.spend(pool, *cost));
                edit.cast(castable, bill.level, *edge)?;
            }
            Self::EndConcentration => edit.end_concentration(),
        }
        Ok(())
    }
}

/// What something costs, and the level that it is done at.
#[derive(Default)]
struct Bill {
    pools: Vec<(Pool, i64)>,
    level: u8,
}

impl Bill {
    fn add(&mut self, sheet: &Sheet, pool: &str, cost: u16) -> Checked {
        affords(sheet, pool, cost.into()).map(|it| self.pools.push((it.clone(), cost.into())))
    }

    fn add_slot(&mut self, sheet: &Sheet, pool: &str, least: u8) -> Checked {
        match affords(sheet, pool, 1)?.kind {
            PoolKind::Slots(level) if level >= least => self.level = level,
            _ => return Err(Refusal::NotCastSo),
        }
        self.add(sheet, pool, 1)
    }
}

fn use_of<'s, 'a>(
    sheet: &'s Sheet<'a>,
    owner: &str,
    index: usize,
    slot: Option<&str>,
) -> Checked<(&'s Gain<'a>, &'a Action, Bill)> {
    let (gain, mut bill) = (found(sheet.gain(owner), owner)?, Bill::default());
    let action = found(gain.actions().find(|&(place, _)| place == index), &index)?.1;
    if let Some(resource) = &action.spends {
        bill.add(sheet, &gain.pool_key(resource), action.cost)?;
    }
    if action.spends_slot {
        bill.add_slot(
            sheet,
            slot.ok_or(Refusal::Needs {
                what: text!("a spell slot"),
            })?,
            1,
        )?;
    }
    Ok((gain, action, bill))
}

fn casting_of(sheet: &Sheet, castable: &Castable, payment: &Payment) -> Checked<Bill> {
    sheet.bar_to_casting().map_or(Ok(()), Err)?;
    let mut bill = Bill {
        level: castable.level(),
        ..Bill::default()
    };
    match (payment, castable.access) {
        (Payment::Ritual, _) => {
            return require(castable.can_be_ritual, Refusal::NotCastSo).map(|()| bill);
        }
        (Payment::Slot(pool), Access::Slots) => bill.add_slot(sheet, pool, castable.level())?,
        (Payment::Free, Access::Free(_) | Access::Scroll(_)) => {}
        _ => return Err(Refusal::NotCastSo),
    }
    castable
        .spends
        .iter()
        .try_for_each(|(pool, cost)| bill.add(sheet, pool, *cost))?;
    Ok(bill)
}

impl Edit<'_, '_> {
    pub(super) fn end_concentration(&mut self) {
        if let Some(id) = self.next.concentration.take() {
            self.next.concentration_dc = None;
            self.next.active.remove(&keys::lasting_spell(&id));
            let name = self
                .sheet
                .compendium
                .spells
                .get(&id)
                .map_or(&id, |it| &it.name);
            self.tell(text!(
                "Your concentration on {spell} ends.",
                spell = words(name)
            ));
        }
    }

    fn carry_out(&mut self, gain: &Gain, action: &Action, slot: u8) -> Checked {
        let name = gain.title_of(action);
        if let (true, Origin::Item(serial) | Origin::Consumable(serial)) =
            (action.consumes, gain.origin)
        {
            self.use_up(serial);
        }
        self.next
            .active
            .extend(action.starts.then(|| gain.switch_key()));
        let Some(dice) = action
            .roll
            .as_ref()
            .map(|it| self.sheet.dice(gain, it, &[("slot", slot.into())]))
        else {
            self.tell(text!("{action}: done.", action = name));
            return Ok(());
        };
        let is_critical = action.outcome == Outcome::Strike && self.next.last_hit_was_critical;
        let expression: Expression = dice.parse()?;
        let roll = self.throw(
            &name,
            &dice,
            &if is_critical {
                expression.doubled()
            } else {
                expression
            },
        )?;
        roll.is_critical = is_critical;
        let total = roll.throw.total.clamp(0, LARGEST);
        match action.outcome {
            Outcome::Heals => self.heal(total),
            Outcome::TemporaryHp => {
                self.next.health.temporary = self.next.health.temporary.max(total as u32)
            }
            Outcome::Shown | Outcome::Strike => {}
        }
        Ok(())
    }

    fn cast(&mut self, castable: &Castable, level: u8, edge: Option<Edge>) -> Checked {
        let spell = &castable.spell;
        if spell.needs_concentration {
            self.end_concentration();
            self.next.concentration = Some(spell.id.clone());
        }
        let name = spell.title();
        self.tell(if level > spell.level {
            text!(
                "You cast {spell} at level {level}.",
                spell = name,
                level = u32::from(level)
            )
        } else {
            text!("You cast {spell}.", spell = name)
        });
        match (spell.rules.is_automated(), spell.range.starts_with("Self")) {
            (true, true) => _ = self.next.active.insert(keys::lasting_spell(&spell.id)),
            (true, false) => self.tell(text!("If it is on you, add it under Core, Spells on you.")),
            (false, _) => {}
        }
        let striker = Striker::Spell(castable.key.clone(), level);
        let strike = found(self.sheet.strike(&striker), &castable.key)?;
        if strike.is_attack {
            self.attack(&striker, &strike, edge)?;
        }
        if strike.damage.is_some() {
            self.deal_damage(
                &strike,
                strike.is_attack && self.next.critical == Some(striker),
            )?;
        }
        if let Access::Scroll(serial) = castable.access {
            self.use_up(serial);
        }
        Ok(())
    }
}
