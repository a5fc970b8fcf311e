//! A character worked out. Nothing here is stored, so removing a source of anything removes all that it gave.

mod attacks;
mod collector;
mod decision_options;
mod decisions;
mod effect_sources;
mod gear;
mod heirloom;
pub(crate) mod keys;
mod missing;
mod owned_entry;
mod pools;
mod spellcasting;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use kernel::effects::{Formula, GrantKind, Resolved, resolve};
use serde::Serialize;

pub(crate) use self::attacks::modifier_suffix;
pub use self::attacks::{Attack, NumberScope};
pub use self::decision_options::DecisionOption;
pub(crate) use self::decisions::{BACKGROUND, LEARNED};
pub use self::decisions::{Decision, RACE};
pub(crate) use self::effect_sources::hit_dice;
pub(crate) use self::gear::POUND;
pub use self::gear::ResolvedItem;
pub use self::heirloom::HeirloomStats;
pub use self::owned_entry::{EntryOrigin, OwnedEntry};
pub(crate) use self::pools::{PACT_SLOTS, UNLIMITED};
pub use self::pools::{Pool, PoolKind};
pub use self::spellcasting::{CastAccess, CastableSpell, Caster};
use crate::ability::Ability;
use crate::character::{Character, DEATH_SAVES, MAX_NUMBER};
use crate::content::channels::{self, SPELL_LEVELS};
use crate::content::{Class, Compendium, DiceSkin, fill_formulas};

pub struct Sheet<'a> {
    pub compendium: &'a Compendium,
    pub character: &'a Character,
    /// In the order that they were gained.
    pub owned_entries: Vec<OwnedEntry<'a>>,
    pub proficiencies: BTreeSet<&'a str>,
    pub resolved: Resolved,
    /// Looked up once, because each attack goes through them all.
    items: Vec<ResolvedItem<'a>>,
    /// These are worked out on first use and kept, because each spell on a page reads them.
    casters: OnceCell<Vec<Caster<'a>>>,
    castable_spells: OnceCell<Vec<CastableSpell<'a>>>,
    pools: OnceCell<Vec<Pool>>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub name: String,
    pub level: i64,
    pub abilities: BTreeMap<Ability, i64>,
    pub armor_class: i64,
    pub max_hp: i64,
    pub proficiency_bonus: i64,
    /// Without pact slots.
    pub spell_slots: Vec<i64>,
}

impl<'a> Sheet<'a> {
    pub fn of(compendium: &'a Compendium, character: &'a Character) -> Self {
        let sheet = Self::from_entries(
            compendium,
            character,
            collector::collect(compendium, character, &|_| false),
        );
        let is_immune = |id: &str| {
            sheet
                .resolved
                .has(GrantKind::Defence, &format!("immunity_{id}"))
        };
        if !character.conditions.keys().any(|id| is_immune(id)) {
            return sheet;
        }
        Self::from_entries(
            compendium,
            character,
            collector::collect(compendium, character, &is_immune),
        )
    }

    fn from_entries(
        compendium: &'a Compendium,
        character: &'a Character,
        owned_entries: Vec<OwnedEntry<'a>>,
    ) -> Self {
        let proficiencies = BTreeSet::from_iter(
            owned_entries
                .iter()
                .flat_map(|entry| entry.proficiencies(character))
                .chain(character.picked(LEARNED).iter().map(String::as_str)),
        );
        let items = Vec::from_iter(
            character
                .inventory
                .iter()
                .map(|carried| ResolvedItem::of(compendium, carried)),
        );
        let resolved = resolve(
            &compendium.sheet_channels.channels,
            effect_sources::all(
                compendium,
                character,
                &owned_entries,
                &items,
                &proficiencies,
            ),
        );
        Self {
            compendium,
            character,
            owned_entries,
            proficiencies,
            resolved,
            items,
            casters: OnceCell::new(),
            castable_spells: OnceCell::new(),
            pools: OnceCell::new(),
        }
    }

    /// Bounded, so that no sum of a few values can overflow.
    pub fn value(&self, channel: &str) -> i64 {
        self.resolved.value(channel).clamp(-MAX_NUMBER, MAX_NUMBER)
    }

    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.resolved.has(GrantKind::Tag, tag)
    }

    pub(crate) fn always_fails(&self, channel: &str) -> bool {
        matches!(channel, "str_save" | "dex_save")
            && self
                .resolved
                .has(GrantKind::Defence, "fails_str_and_dex_saves")
    }

    pub fn has_feature(&self, id: &str) -> bool {
        self.owned_entries
            .iter()
            .any(|entry| entry.origin == EntryOrigin::Feature && entry.id == id)
    }

    pub fn owned_entry(&self, key: &str) -> Option<&OwnedEntry<'a>> {
        self.owned_entries.iter().find(|entry| entry.key == key)
    }

    /// Each with its level, in the order that they were taken.
    pub fn classes(&self) -> Vec<(&'a Class, usize)> {
        let classes = self
            .owned_entries
            .iter()
            .filter(|entry| entry.origin == EntryOrigin::Class)
            .filter_map(|entry| entry.class);
        classes
            .map(|class| (class, self.character.level_in(&class.id)))
            .collect()
    }

    /// `more` are names that only this occasion gives a value.
    pub(crate) fn evaluate(
        &self,
        owned_entry: &OwnedEntry,
        formula: &Formula,
        extra_names: &[(&str, i64)],
    ) -> i64 {
        let mut value_of = |name: &str| {
            extra_names
                .iter()
                .chain(owned_entry.locals.iter())
                .find(|(own, _)| *own == name)
                .map_or_else(|| self.value(name), |&(_, number)| number)
        };
        formula
            .evaluate(&mut value_of)
            .clamp(-MAX_NUMBER, MAX_NUMBER)
    }

    pub(crate) fn fill_dice(
        &self,
        owned_entry: &OwnedEntry,
        dice: &str,
        extra_names: &[(&str, i64)],
    ) -> String {
        fill_formulas(dice, |formula| {
            self.evaluate(owned_entry, formula, extra_names)
        })
        .unwrap_or_else(|_| dice.to_owned())
    }

    /// What damage is counted down from. Whatever cuts the maximum for a while leaves this alone.
    pub(crate) fn full_hp(&self) -> i64 {
        self.value("full_hp").max(self.value("max_hp"))
    }

    pub fn hit_points(&self) -> i64 {
        let health = &self.character.health;
        if health.is_down {
            0
        } else {
            (self.full_hp() - i64::from(health.lost))
                .max(1)
                .min(self.value("max_hp"))
        }
    }

    pub fn is_dead(&self) -> bool {
        self.character.health.failures >= DEATH_SAVES || self.has_tag("dead")
    }

    pub fn is_dying(&self) -> bool {
        self.character.health.is_down
            && self.character.health.successes < DEATH_SAVES
            && !self.is_dead()
    }

    /// Of the character's dice.
    pub fn dice_skin(&self) -> Option<&'a DiceSkin> {
        let skins = &self.compendium.dice_skins;
        skins
            .iter()
            .find(|skin| Some(&skin.id) == self.character.dice.as_ref())
            .or(skins.first())
    }

    pub fn summary(&self) -> Summary {
        Summary {
            name: self.character.name.clone(),
            level: self.value("level"),
            abilities: Ability::ALL
                .map(|ability| (ability, self.value(ability.id())))
                .into(),
            armor_class: self.value("armor_class"),
            max_hp: self.value("max_hp"),
            proficiency_bonus: self.value("proficiency"),
            spell_slots: SPELL_LEVELS
                .map(|level| self.value(&channels::slots_channel(level)))
                .collect(),
        }
    }
}
