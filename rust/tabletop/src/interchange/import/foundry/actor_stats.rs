//! Works out an actor's values with its active effects applied, since an export holds them without.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::document::{items_of_type, system};
use super::effects::{MODES, all, changes, conditions, mode, name, path};
use crate::ability::{Ability, modifier_of};
use crate::character::MAX_NUMBER;
use crate::interchange::foundry_keys::DEFENCE_LISTS;
use crate::interchange::lenient::{children, html_as_text, number, string_of, to_feet};
use crate::interchange::vocabulary::SKILLS;

/// More would take minutes to work out.
const MAX_EFFECTS: usize = 1000;

const MAX_FORMULA_LENGTH: usize = 200;

const ACTOR_PATHS: [&str; 28] = [
    "attributes.ac.bonus",
    "attributes.ac.flat",
    "attributes.ac.value",
    "attributes.hp.max",
    "attributes.hp.tempmax",
    "attributes.hp.bonuses.level",
    "attributes.hp.bonuses.overall",
    "attributes.init.bonus",
    "attributes.movement.walk",
    "attributes.movement.fly",
    "attributes.movement.swim",
    "attributes.movement.climb",
    "attributes.movement.burrow",
    "attributes.movement.bonus",
    "attributes.senses.blindsight",
    "attributes.senses.darkvision",
    "attributes.senses.tremorsense",
    "attributes.senses.truesight",
    "bonuses.mwak.attack",
    "bonuses.mwak.damage",
    "bonuses.rwak.attack",
    "bonuses.rwak.damage",
    "bonuses.msak.attack",
    "bonuses.rsak.attack",
    "bonuses.spell.dc",
    "bonuses.abilities.save",
    "bonuses.abilities.check",
    "bonuses.abilities.skill",
];

/// The sheet has no number for these.
const REPORTED_ONLY_PATHS: [&str; 2] = ["bonuses.msak.damage", "bonuses.rsak.damage"];

const TEXT_PATHS: [&str; 2] = ["attributes.ac.calc", "attributes.ac.formula"];

pub(super) struct ActorStats<'a> {
    pub actor: &'a Value,
    pub level: i64,
    /// By path under `system`: each number that a sheet shows or adds up.
    numbers: BTreeMap<String, Option<f64>>,
    texts: BTreeMap<&'static str, String>,
    changed: BTreeSet<String>,
    /// What effects put on one of `DEFENCE_LISTS`, by its key.
    pub additions: Vec<(&'static str, String)>,
    /// The effects and formulas that could not be applied, each with its text.
    pub unapplied: Vec<(String, String)>,
    /// The abilities whose score is not a number. Each counts as 10.
    pub missing_scores: Vec<Ability>,
}

impl<'a> ActorStats<'a> {
    pub(super) fn of(actor: &'a Value) -> Self {
        let mut stats = Self {
            actor,
            level: items_of_type(actor, "class")
                .map(levels)
                .sum::<i64>()
                .min(20),
            numbers: BTreeMap::new(),
            texts: TEXT_PATHS
                .map(|path| (path, string_of(value_at(system(actor), path))))
                .into(),
            changed: BTreeSet::new(),
            additions: Vec::new(),
            unapplied: Vec::new(),
            missing_scores: Vec::new(),
        };
        stats.read_stored();
        let all = all(actor);
        if all.len() > MAX_EFFECTS {
            stats.unapplied.push((
                format!("{} more effects", all.len() - MAX_EFFECTS),
                String::new(),
            ));
        }
        let (on, off): (Vec<_>, Vec<_>) = all
            .into_iter()
            .take(MAX_EFFECTS)
            .partition(|(_, is_on)| *is_on);
        stats.apply_all(&Vec::from_iter(on.into_iter().map(|effect| effect.0)));
        if !off.is_empty() {
            let names = Vec::from_iter(off.into_iter().map(|effect| name(effect.0))).join(", ");
            stats.unapplied.push(("Effects that are off".into(), names));
        }
        stats
    }

    /// The number at a path under `system`, before rounding.
    pub(crate) fn exact_number(&self, path: &str) -> Option<f64> {
        *self.numbers.get(path)?
    }

    pub(super) fn number(&self, path: &str) -> Option<i64> {
        self.exact_number(path).map(|number| number.floor() as i64)
    }

    pub(super) fn text(&self, path: &str) -> &str {
        self.texts.get(path).map_or("", String::as_str)
    }

    /// Whether an effect changed the value at this path.
    pub(crate) fn is_changed(&self, path: &str) -> bool {
        self.changed.contains(path)
    }

    pub(super) fn modifier(&self, ability: &str) -> i64 {
        let score = self.number(&format!("abilities.{ability}.value"));
        modifier_of(score.unwrap_or(10))
    }

    /// The proficiency bonus for the actor's level.
    pub(crate) fn proficiency(&self) -> i64 {
        (self.level.max(1) + 7) / 4
    }

    /// Evaluates a sum such as `13 + @abilities.dex.mod`. Returns `None` if it holds dice or
    /// anything more complex.
    pub(super) fn sum(&self, formula: &str) -> Option<f64> {
        (formula.len() <= MAX_FORMULA_LENGTH).then_some(())?;
        let formula = formula.replace(" -", "+-").replace(' ', "");
        let mut terms = formula
            .split('+')
            .filter(|term| !term.is_empty())
            .peekable();
        terms.peek()?;
        let term = |signed_term: &str| match signed_term.strip_prefix('-') {
            Some(signed_term) => Some(-self.term(signed_term)?),
            None => self.term(signed_term),
        };
        terms.map(term).sum::<Option<f64>>().map(bounded)
    }

    fn term(&self, term: &str) -> Option<f64> {
        let Some(path) = term.strip_prefix('@') else {
            return term
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(bounded);
        };
        let class = |id: &str| {
            items_of_type(self.actor, "class").find(|class| system(class)["identifier"] == id)
        };
        let whole = match Vec::from_iter(path.split('.'))[..] {
            ["abilities", ability, "mod"] => self.modifier(ability),
            ["prof"] | ["attributes", "prof"] => self.proficiency(),
            ["details", "level"] => self.level,
            ["classes", id, "levels"] => levels(class(id)?),
            ["scale", id, scale] | ["scale", id, scale, "value"] => scale_value(class(id)?, scale)?,
            _ => return self.exact_number(path),
        };
        Some(whole as f64)
    }

    fn read_stored(&mut self) {
        let abilities = ["value", "proficient", "bonuses.save", "bonuses.check"]
            .into_iter()
            .flat_map(|part| {
                Ability::ALL.map(|ability| format!("abilities.{}.{part}", ability.id()))
            });
        let skills = SKILLS.into_iter().flat_map(|(_, key, _)| {
            ["value", "bonuses.check"].map(|part| format!("skills.{key}.{part}"))
        });
        for path in abilities.chain(skills).chain(ACTOR_PATHS.map(String::from)) {
            let stored = value_at(system(self.actor), &path);
            let value = stored
                .as_f64()
                .map(bounded)
                .or_else(|| self.sum(&string_of(stored)));
            if value.is_none() && !string_of(stored).is_empty() {
                self.unapplied.push((path.clone(), string_of(stored)));
            }
            self.numbers.insert(path, value);
        }
        for ability in Ability::ALL {
            let path = format!("abilities.{}.value", ability.id());
            if self.exact_number(&path).is_none() {
                self.numbers.insert(path, Some(10.0));
                self.missing_scores.push(ability);
            }
        }
        let listed = REPORTED_ONLY_PATHS.map(|path| {
            (
                path.to_owned(),
                string_of(value_at(system(self.actor), path)),
            )
        });
        self.unapplied
            .extend(listed.into_iter().filter(|(_, text)| !text.is_empty()));
    }

    fn apply_all(&mut self, effects: &[&Value]) {
        let mut changes = Vec::from_iter(
            effects
                .iter()
                .enumerate()
                .flat_map(|(index, effect)| changes(effect).map(move |change| (index, change))),
        );
        // Scores go first, since the others' formulas read them.
        changes.sort_by_cached_key(|(_, change)| {
            let path = path(change);
            (
                !(path.starts_with("abilities.") && path.ends_with(".value")),
                number(&change["priority"]).unwrap_or(10 * mode(change) as i64),
            )
        });
        let mut left: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for (count, (index, change)) in changes.into_iter().enumerate() {
            if count >= MAX_EFFECTS || self.apply(change).is_none() {
                let mode = MODES.get(mode(change)).unwrap_or(&"");
                left.entry(index).or_default().push(format!(
                    "{}: {mode} {}",
                    path(change),
                    string_of(&change["value"])
                ));
            }
        }
        for (index, effect) in effects.iter().enumerate() {
            let description_only = || {
                (self::changes(effect).next().is_none() && conditions(effect).next().is_none())
                    .then(|| html_as_text(&effect["description"]))
            };
            let text = left
                .get(&index)
                .map(|lines| lines.join("\n"))
                .or_else(description_only);
            self.unapplied
                .extend(text.map(|text| (format!("{} (effect)", name(effect)), text)));
        }
    }

    fn apply(&mut self, change: &Value) -> Option<()> {
        let (path, mode, value) = (path(change), *MODES.get(mode(change))?, &change["value"]);
        if let Some((key, _)) = DEFENCE_LISTS
            .iter()
            .find(|(key, _)| path == format!("traits.{key}.value"))
        {
            // A leading minus takes one off the list.
            let adds = ["add", "custom"].contains(&mode) && !string_of(value).starts_with('-');
            adds.then(|| self.additions.push((key, string_of(value))))?;
        } else if let Some(wording) = self.texts.get_mut(path.as_str()) {
            (mode == "override").then(|| *wording = string_of(value))?;
        } else {
            let amount = value
                .as_f64()
                .map(bounded)
                .or_else(|| self.sum(&string_of(value)))?;
            let before = self.numbers.get(&path)?.or_else(|| self.race_value(&path));
            // These are only there to replace a number that is worked out later.
            let replaces = ["attributes.hp.max", "attributes.ac.value"].contains(&path.as_str());
            let after = match (mode, before) {
                ("override", _) => amount,
                ("add", None) if path == "attributes.hp.max" => {
                    return self.add("attributes.hp.tempmax", amount);
                }
                ("add", None) if replaces => return self.add("attributes.ac.bonus", amount),
                (_, None) if replaces => return None,
                ("add", _) => before.unwrap_or(0.0) + amount,
                ("multiply", _) => before? * amount,
                ("upgrade", _) => before.unwrap_or(amount).max(amount),
                ("downgrade", _) => before?.min(amount),
                _ => return None,
            };
            self.numbers.insert(path.clone(), Some(bounded(after)));
        }
        self.changed.insert(path);
        Some(())
    }

    fn add(&mut self, path: &str, amount: f64) -> Option<()> {
        let number = self.numbers.get_mut(path)?;
        *number = Some(bounded(number.unwrap_or(0.0) + amount));
        self.changed.insert(path.into());
        Some(())
    }

    /// Converts a distance under `movement` or `senses` to feet. Each group has its own units.
    pub(crate) fn feet(&self, group: &str, distance: f64) -> i64 {
        let owners = [&system(self.actor)["attributes"]]
            .into_iter()
            .chain(items_of_type(self.actor, "race").map(system));
        let units = { owners }.find_map(|owner| owner[group]["units"].as_str());
        to_feet(distance, units == Some("m"))
    }

    /// The race's value for a speed or a sense, which applies if the actor leaves it empty.
    pub(crate) fn race_value(&self, path: &str) -> Option<f64> {
        let stored = value_at(
            system(items_of_type(self.actor, "race").next()?),
            path.strip_prefix("attributes.")?,
        );
        stored
            .as_f64()
            .map(bounded)
            .or(number(stored).map(|whole| whole as f64))
    }
}

fn levels(class: &Value) -> i64 {
    number(&system(class)["levels"]).unwrap_or(1).clamp(0, 20)
}

/// A column of a class's table, at its level.
fn scale_value(class: &Value, id: &str) -> Option<i64> {
    let is_match = |advancement: &&Value| {
        advancement["configuration"]["identifier"] == id
            || string_of(&advancement["title"])
                .to_lowercase()
                .replace(' ', "-")
                == id
    };
    let scale = &children(&system(class)["advancement"]).find(is_match)?["configuration"]["scale"];
    (1..=levels(class))
        .rev()
        .find_map(|level| number(&scale[level.to_string()]["value"]))
}

/// Since version 5.3, senses are one step further in, under `ranges`.
fn value_at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |parent, key| {
        parent.get(key).unwrap_or(&parent["ranges"][key])
    })
}

fn bounded(number: f64) -> f64 {
    number.clamp(-MAX_NUMBER as f64, MAX_NUMBER as f64)
}
