//! What an entry can give a character, each as a small form over its `rules`.

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;
use serde_json::{Value, json};

use super::form_field::Input::{Flag, Formula, Line, Many, Number, One};
use super::form_field::{Blank, blank};
use super::options::{abilities, limited_uses, occasions, of, or_else, refills, spelled_out};
use crate::content::Compendium;
use crate::text_helpers::{chip_name, spelled};

/// A group of blanks that can be added to an entry, and removed.
pub struct Part {
    pub title: Text,
    /// The list that it is added to. If there can only be one, its own place.
    pub at: &'static str,
    pub is_single: bool,
    /// What a new one is.
    pub model: Value,
    /// Of a list that holds several kinds: the field that tells them apart.
    pub told_by: Option<&'static str>,
    /// Their pointers are from the part.
    pub blanks: Vec<Blank>,
}

pub fn part(title: Text, at: &'static str, model: Value, blanks: impl Into<Vec<Blank>>) -> Part {
    Part {
        title,
        at,
        is_single: false,
        model,
        told_by: None,
        blanks: blanks.into(),
    }
}

pub fn dice(label: Text, at: &str) -> Blank {
    blank(label, at, Line).help(text!(
        "Dice, such as 2d6[fire]. Braces hold one of your numbers: 1d8 + {wis_mod}."
    ))
}

impl Part {
    pub fn single(self) -> Self {
        Self {
            is_single: true,
            ..self
        }
    }

    /// The pointer of each that `entry` has.
    pub fn places(&self, entry: &Value) -> Vec<String> {
        let kind = |it: &Value| {
            self.told_by
                .and_then(|field| it.pointer(field))
                .map(|it| it.as_str().map(str::to_owned))
        };
        match entry.pointer(self.at) {
            Some(Value::Array(items)) if !self.is_single => {
                let own = items
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| kind(it) == kind(&self.model));
                own.map(|(index, _)| format!("{}/{index}", self.at))
                    .collect()
            }
            found => Vec::from_iter(found.filter(|_| self.is_single).map(|_| self.at.to_owned())),
        }
    }
}

/// Those that also make sense for a spell that is on someone.
pub fn lasting(known: &Compendium) -> Vec<Part> {
    let effect = |title, model, blanks: Vec<Blank>| Part {
        told_by: Some("/op"),
        ..part(title, "/rules/effects", model, blanks)
    };
    let when = || blank(text!("When"), "/when", One(occasions()));
    let defence = |kind: &'static str| {
        BTreeSet::from_iter(known.damage_types())
            .into_iter()
            .map(move |it| format!("{kind}_{it}"))
            .map(|id| (chip_name(&id), id.into()))
    };
    let immunities = known.list("conditions").map(|it| {
        (
            text!("Cannot be {condition}", condition = spelled(&it.id).lower()),
            format!("immunity_{}", it.id).into(),
        )
    });
    let defences = ["resistance", "immunity", "vulnerability"]
        .into_iter()
        .flat_map(defence)
        .chain(immunities)
        .collect();
    let senses = spelled_out(["darkvision", "blindsight", "tremorsense", "truesight"]);
    vec![
        effect(
            text!("Bonus"),
            json!({"op": "add", "to": "armor_class", "amount": 1}),
            vec![
                blank(text!("To"), "/to", One(known.number_options())),
                blank(text!("Amount"), "/amount", Formula),
                when(),
            ],
        ),
        effect(
            text!("Base speed or armour class"),
            json!({"op": "base", "to": "speed", "amount": 30}),
            vec![
                blank(
                    text!("Of"),
                    "/to",
                    One([
                        "speed",
                        "fly_speed",
                        "swim_speed",
                        "climb_speed",
                        "armor_class",
                    ]
                    .map(|it| (known.name_of(it), it.into()))
                    .into()),
                ),
                blank(text!("Is"), "/amount", Formula).help(text!(
                    "Such as 30, or 13 + dex_mod. Of several, the highest counts."
                )),
            ],
        ),
        effect(
            text!("Advantage"),
            json!({"op": "advantage", "to": "initiative"}),
            vec![blank(text!("On"), "/to", One(known.roll_options())), when()],
        ),
        effect(
            text!("Sense"),
            json!({"op": "sense", "to": "darkvision", "amount": 60}),
            vec![
                blank(text!("Which"), "/to", One(senses)),
                blank(text!("Feet"), "/amount", Number),
            ],
        ),
        effect(
            text!("Resistance or immunity"),
            json!({"op": "defence", "to": "resistance_fire"}),
            vec![blank(text!("Which"), "/to", One(defences))],
        ),
        part(
            text!("Extra damage"),
            "/rules/riders",
            json!({"to": "damage", "dice": "1d6", "when": ["weapon"]}),
            [dice(text!("Dice"), "/dice"), when()],
        ),
    ]
}

/// `fresh_id` is for a limited use or a choice, and is not yet in use.
pub fn all(known: &Compendium, entry: &Value, fresh_id: &str) -> Vec<Part> {
    let spends = |at: &str| {
        blank(text!("Spends"), at, One(limited_uses(entry))).help(text!(
            "Add a limited use first, to have something to spend."
        ))
    };
    let first_use = entry.pointer("/rules/resources/0/id");
    let spending = |mut model: Value| {
        first_use
            .into_iter()
            .for_each(|it| model["spends"] = it.clone());
        model
    };
    let times = of([
        (text!("A bonus action"), "bonus"),
        (text!("A reaction"), "reaction"),
        (text!("No action"), "other"),
    ]);
    let outcomes = of([
        (text!("Damage"), "strike"),
        (text!("Heals you"), "heals"),
        (text!("Temporary hit points"), "temporary_hp"),
    ]);
    let ways = of([
        (text!("With your slots, always prepared"), "slots"),
        (text!("Only as a ritual"), "ritual"),
        (text!("Added to the class's list"), "offered"),
    ]);
    let spells = known.spell_options();
    let mut parts = lasting(known);
    parts.extend([
        part(
            text!("Limited use"),
            "/rules/resources",
            json!({"id": fresh_id, "name": entry["name"], "uses": 1, "refill": "long_rest"}),
            [blank(text!("Called"), "/name", Line), blank(text!("Uses"), "/uses", Formula), blank(text!("Refills"), "/refill", One(refills())), dice(text!("Regains, if not all"), "/regains")],
        ),
        part(
            text!("Spell"),
            "/rules/spells",
            json!({"spell": spells.first().map(|(_, it)| it), "cast": spending(json!({}))}),
            [
                blank(text!("Which spell"), "/spell", One(spells)),
                blank(text!("Cast"), "/cast/how", One(or_else(text!("Without a slot"), ways))),
                spends("/cast/spends"),
                blank(text!("Uses spent"), "/cast/cost", Number),
                blank(text!("Ability"), "/cast/ability", One(or_else(text!("Your own"), abilities()))),
                blank(text!("Fixed save DC"), "/cast/dc", Number),
                blank(text!("From level"), "/level", Number),
            ],
        ),
        part(
            text!("Action"),
            "/rules/actions",
            spending(json!({"name": entry["name"]})),
            [
                blank(text!("Called"), "/name", Line),
                blank(text!("Takes"), "/time", One(or_else(text!("An action"), times))),
                dice(text!("Rolls"), "/roll"),
                blank(text!("The roll is"), "/outcome", One(or_else(text!("Only shown"), outcomes))),
                blank(text!("Target saves with"), "/save", One(or_else(text!("Nothing"), abilities()))),
                blank(text!("Against DC"), "/dc", Formula),
                spends("/spends"),
                blank(text!("Uses up the item"), "/consumes", Flag),
            ],
        ),
        Part {
            told_by: Some("/of/abilities"),
            ..part(
                text!("Choice of ability scores"),
                "/rules/choices",
                json!({"id": fresh_id, "label": "Ability scores to raise", "count": 1, "of": {"abilities": {"among": Value::from_iter(abilities().into_iter().map(|(_, it)| it))}}}),
                [blank(text!("How many"), "/count", Formula), blank(text!("Among"), "/of/abilities/among", Many(abilities()))],
            )
        },
        Part {
            told_by: Some("/of/kinds"),
            ..part(
                text!("Choice of proficiencies"),
                "/rules/choices",
                json!({"id": fresh_id, "label": "Proficiencies", "count": 1, "of": {"kinds": ["skill"]}}),
                [blank(text!("Called"), "/label", Line), blank(text!("How many"), "/count", Formula), blank(text!("Among"), "/of/kinds", Many(spelled_out(["skill", "tool", "language", "weapon", "armor"])))],
            )
        },
    ]);
    parts
}
