//! The modifiers that count for a character, and the scores and hit points that they give.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::ability::{Ability, MAX_RAISED_SCORE, modifier_of};
use crate::interchange::lenient::{children, is_true, matches_key, number, string_of};
use crate::interchange::vocabulary::{DEFENCES, SENSES, SKILLS};

const SCORES: [&str; 6] = [
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
];

pub(super) struct Modifiers<'a> {
    data: &'a Value,
    level: i64,
    /// Each modifier, with the number of levels that it applies to: its class's, or else the
    /// character's.
    all: Vec<(&'a Value, i64)>,
    /// How many of them, at the front, are from classes.
    of_classes: usize,
}

impl<'a> Modifiers<'a> {
    pub(super) fn of(data: &'a Value) -> Self {
        let levels = |class: &Value| number(&class["level"]).unwrap_or(1).clamp(0, 20);
        let level = children(&data["classes"]).map(levels).sum::<i64>().min(20);
        let features = BTreeMap::from_iter(children(&data["classes"]).flat_map(|class| {
            children(&class["classFeatures"]).filter_map(move |feature| {
                Some((
                    number(&feature["definition"]["id"])?,
                    (class, &feature["definition"]),
                ))
            })
        }));
        let of_classes = children(&data["modifiers"]["class"]).filter_map(|modifier| {
            let Some((class, feature)) =
                number(&modifier["componentId"]).and_then(|id| features.get(&id))
            else {
                return Some((modifier, level));
            };
            let is_for_first_class =
                modifier["type"] == "proficiency" && modifier["availableToMulticlass"] == false;
            let is_owned = number(&feature["requiredLevel"]) <= Some(levels(class))
                && (is_true(&class["isStartingClass"]) || !is_for_first_class);
            is_owned.then(|| (modifier, levels(class)))
        });
        // The list of items' modifiers holds those of everything carried, so each item's own are read instead.
        let of_items = children(&data["inventory"])
            .filter(|item| is_in_effect(item))
            .flat_map(|item| children(&item["definition"]["grantedModifiers"]));
        let others = ["race", "background", "feat"]
            .into_iter()
            .flat_map(|origin| children(&data["modifiers"][origin]))
            .chain(of_items);
        let mut all = Vec::from_iter(of_classes);
        let of_classes = all.len();
        all.extend(others.map(|modifier| (modifier, level)));
        Self {
            data,
            level,
            all,
            of_classes,
        }
    }

    /// The modifiers of one type, such as `bonus`.
    pub(crate) fn of_type(&self, kind: &'static str) -> impl Iterator<Item = &(&'a Value, i64)> {
        self.all
            .iter()
            .filter(move |(modifier, _)| matches_key(&modifier["type"], kind))
    }

    fn to(&self, kind: &'static str, what: &str) -> Vec<(&'a Value, i64)> {
        self.of_type(kind)
            .filter(|(modifier, _)| matches_key(&modifier["subType"], what))
            .copied()
            .collect()
    }

    /// The score before any item that sets it, such as a belt of giant strength.
    pub(crate) fn natural_score(&self, ability: Ability) -> Option<i64> {
        let base = self.stat("stats", ability)?;
        let raised = self
            .to("bonus", "ability-score-maximum")
            .into_iter()
            .filter(|(modifier, _)| number(&modifier["statId"]) == Some(ability as i64 + 1));
        let highest = MAX_RAISED_SCORE + raised.map(|(modifier, _)| amount(modifier)).sum::<i64>();
        // Some bonuses also raise the maximum, and say so only in their text.
        let passes = |modifier: &Value| {
            ["score maximum", "maximum is now"]
                .iter()
                .any(|phrase| string_of(&modifier["restriction"]).contains(phrase))
        };
        let bonuses = self.to("bonus", &format!("{}-score", SCORES[ability as usize]));
        let total = |does_pass| {
            bonuses
                .iter()
                .filter(|(modifier, _)| passes(modifier) == does_pass)
                .map(|(modifier, _)| amount(modifier))
                .sum::<i64>()
        };
        let own = ((base + total(false)).min(highest.max(base)) + total(true))
            + self.stat("bonusStats", ability).unwrap_or(0);
        Some(self.chosen_score(ability).unwrap_or(own))
    }

    pub(super) fn score(&self, ability: Ability) -> Option<i64> {
        let set = self.to("set", &format!("{}-score", SCORES[ability as usize]));
        self.chosen_score(ability).or(set
            .into_iter()
            .map(|(modifier, _)| amount(modifier))
            .chain(self.natural_score(ability))
            .max())
    }

    /// The maximum hit points that D&D Beyond would show.
    pub(crate) fn max_hp(&self) -> Option<i64> {
        let chosen = number(&self.data["overrideHitPoints"]).filter(|&points| points > 0);
        let from_constitution = self.level * modifier_of(self.score(Ability::Con).unwrap_or(10));
        let bonuses = self
            .to("bonus", "hit-points-per-level")
            .into_iter()
            .map(|(modifier, levels)| amount(modifier) * levels);
        let more = from_constitution
            + bonuses.sum::<i64>()
            + number(&self.data["bonusHitPoints"]).unwrap_or(0);
        chosen.or(number(&self.data["baseHitPoints"]).map(|base| base + more))
    }

    /// The training in each skill and save.
    pub(crate) fn trainings(&self) -> Vec<(String, i64)> {
        let degree = |what: String| {
            [(2, "expertise"), (1, "proficiency")]
                .into_iter()
                .find(|(_, kind)| !self.to(kind, &what).is_empty())
                .map_or(0, |(degree, _)| degree)
        };
        let saves = Ability::ALL.map(|ability| {
            (
                ability.channel("save"),
                degree(format!("{}-saving-throws", SCORES[ability as usize])),
            )
        });
        SKILLS
            .map(|(id, ..)| (id.into(), degree(id.replace('_', "-"))))
            .into_iter()
            .chain(saves)
            .collect()
    }

    pub(super) fn senses(&self) -> Vec<(&'static str, i64)> {
        let widest = |sense| {
            self.to("set-base", sense)
                .into_iter()
                .filter(|(modifier, _)| is_constant(modifier))
                .map(|(modifier, _)| amount(modifier))
                .max()
        };
        Vec::from_iter(
            SENSES
                .into_iter()
                .filter_map(|sense| Some((sense, widest(sense)?))),
        )
    }

    /// Resistances and immunities. Those from a class are left to our rules, because the file
    /// doesn't tell Rage's from permanent ones.
    pub(super) fn defences(&self) -> Vec<(&'static str, String)> {
        let constant = self
            .all
            .iter()
            .skip(self.of_classes)
            .map(|(modifier, _)| *modifier)
            .filter(|modifier| is_constant(modifier));
        let defence = |modifier: &Value| {
            Some((
                DEFENCES
                    .into_iter()
                    .find(|kind| matches_key(&modifier["type"], kind))?,
                string_of(&modifier["subType"]).replace('-', " "),
            ))
        };
        constant.filter_map(defence).collect()
    }

    fn chosen_score(&self, ability: Ability) -> Option<i64> {
        self.stat("overrideStats", ability)
            .filter(|&score| score > 0)
    }

    fn stat(&self, list: &str, ability: Ability) -> Option<i64> {
        number(
            &children(&self.data[list])
                .find(|stat| number(&stat["id"]) == Some(ability as i64 + 1))?["value"],
        )
    }
}

/// A weapon's magic bonus to both attack and damage.
pub(crate) fn magic_of_weapon(item: &Value) -> i64 {
    let definition = &item["definition"];
    let is_active = is_true(&item["isAttuned"]) || !is_true(&definition["canAttune"]);
    let is_magic = |modifier: &&Value| {
        matches_key(&modifier["type"], "bonus")
            && matches_key(&modifier["subType"], "magic")
            && is_constant(modifier)
    };
    let all = children(&definition["grantedModifiers"]).filter(is_magic);
    if is_active && matches_key(&definition["filterType"], "weapon") {
        all.map(amount).sum()
    } else {
        0
    }
}

fn is_constant(modifier: &Value) -> bool {
    string_of(&modifier["restriction"]).is_empty()
}

fn amount(modifier: &Value) -> i64 {
    number(&modifier["value"]).unwrap_or(0)
}

/// Whether an item's modifiers apply. An item that can't be equipped, such as a tome, only has to
/// be owned.
fn is_in_effect(item: &Value) -> bool {
    let definition = &item["definition"];
    let is_in_use = is_true(&item["equipped"]) || definition["canEquip"] == false;
    is_in_use
        && !is_true(&definition["isConsumable"])
        && (is_true(&item["isAttuned"]) || !is_true(&definition["canAttune"]))
}
