//! A character from D&D Beyond's character service.

mod custom;
mod modifiers;
mod session_state;

use std::collections::BTreeSet;

use serde_json::Value;

use self::modifiers::Modifiers;
use super::error::ImportError;
use super::imported_character::{Belonging, Career, Lore, Transcript, looks};
use crate::ability::Ability;
use crate::character::Detail;
use crate::interchange::lenient::{each, flag, number, prose, weight, words};
use crate::interchange::vocabulary::{COINS, LOOKS, SKILLS, SPEEDS};

/// The first of the books with the 2024 rules.
const FIRST_2024_SOURCE: i64 = 145;

const ALIGNMENTS: [&str; 9] = [
    "Lawful Good",
    "Neutral Good",
    "Chaotic Good",
    "Lawful Neutral",
    "Neutral",
    "Chaotic Neutral",
    "Lawful Evil",
    "Neutral Evil",
    "Chaotic Evil",
];

pub fn read(file: &Value) -> Option<Result<Transcript, ImportError>> {
    let data = [&file["data"], &file["character"], file]
        .into_iter()
        .find(|it| it["stats"].is_array() && it["classes"].is_array())?;
    let is_newer = |class: &Value| {
        each(&class["definition"]["sources"])
            .filter_map(|it| number(&it["sourceId"]))
            .min()
            >= Some(FIRST_2024_SOURCE)
    };
    Some(if each(&data["classes"]).any(is_newer) {
        Err(ImportError::NewerRules)
    } else {
        Ok(transcribe(data))
    })
}

fn transcribe(data: &Value) -> Transcript {
    let mut classes = Vec::from_iter(each(&data["classes"]));
    classes.sort_by_key(|it| !flag(&it["isStartingClass"]));
    let modifiers = Modifiers::of(data);
    // A choice that is still open is listed as a proficiency.
    let is_other = |it: &&Value| {
        !words(&it["subType"]).starts_with("choose-")
            && !words(&it["subType"]).ends_with("saving-throws")
            && SKILLS
                .iter()
                .all(|(id, ..)| id.replace('_', "-") != words(&it["subType"]))
    };
    let picks = each(&data["feats"])
        .chain(each(&data["options"]).flat_map(each))
        .map(|it| &it["definition"]);
    let background = &data["background"];
    let background = &background[if flag(&background["hasCustomBackground"]) {
        "customBackground"
    } else {
        "definition"
    }];
    let feature = [
        words(&background["featureName"]),
        prose(&background["featureDescription"]),
    ];
    let speeds = &data["race"]["weightSpeeds"]["normal"];
    let mut transcript = Transcript {
        name: words(&data["name"]),
        race: words(&data["race"]["fullName"]),
        race_text: described(each(&data["race"]["racialTraits"]).map(|it| &it["definition"])),
        background: words(&background["name"]),
        background_text: feature.join("\n").trim().into(),
        careers: classes.into_iter().map(career).collect(),
        scores: Ability::ALL.map(|it| modifiers.score(it)),
        own_scores: Ability::ALL.map(|it| modifiers.own_score(it)),
        max_hp: modifiers.max_hp(),
        damage: number(&data["removedHitPoints"]),
        temporary_hp: number(&data["temporaryHitPoints"]).unwrap_or(0),
        standing: session_state::read(data),
        race_speeds: Vec::from_iter(
            SPEEDS
                .into_iter()
                .filter_map(|(id, key)| Some((id, number(&speeds[key])?))),
        ),
        senses: modifiers.senses(),
        defences: modifiers.defences(),
        trainings: modifiers.trainings(),
        proficiencies: modifiers
            .of_type("proficiency")
            .chain(modifiers.of_type("language"))
            .map(|(it, _)| *it)
            .filter(is_other)
            .map(|it| words(&it["friendlySubtypeName"]))
            .collect(),
        features: picks
            .map(|it| (words(&it["name"]), prose(&it["description"])))
            .collect(),
        items: each(&data["inventory"])
            .chain(each(&data["customItems"]))
            .map(item)
            .collect(),
        spells: each(&data["classSpells"])
            .flat_map(|it| each(&it["spells"]))
            .chain(each(&data["spells"]).flat_map(each))
            .map(spell)
            .collect(),
        coins: COINS.map(|it| number(&data["currencies"][it]).unwrap_or(0)),
        details: details(data),
        notes: [
            ("Allies", "allies"),
            ("Enemies", "enemies"),
            ("Organizations", "organizations"),
            ("Possessions", "personalPossessions"),
            ("Other holdings", "otherHoldings"),
            ("Notes", "otherNotes"),
        ]
        .map(|(heading, key)| (heading.into(), words(&data["notes"][key])))
        .into(),
        ..Transcript::default()
    };
    transcript.keep_burrowing(number(&speeds["burrow"]));
    custom::fill(data, &mut transcript);
    transcript
}

/// Ids count from 1.
pub fn by_id<'a, T>(all: &'a [T], id: &Value) -> Option<&'a T> {
    all.get(usize::try_from(number(id)? - 1).ok()?)
}

fn career(class: &Value) -> Career {
    let level = number(&class["level"]).unwrap_or(1);
    let reached = |owner: &str| {
        each(&class[owner]["classFeatures"])
            .filter(move |it| number(&it["requiredLevel"]) <= Some(level))
    };
    // A subclass's list can repeat its class's.
    let common = BTreeSet::from_iter(reached("definition").filter_map(|it| number(&it["id"])));
    let is_its_own = |it: &&Value| number(&it["id"]).is_none_or(|it| !common.contains(&it));
    Career {
        class: words(&class["definition"]["name"]),
        subclass: words(&class["subclassDefinition"]["name"]),
        class_text: described(reached("definition")),
        subclass_text: described(reached("subclassDefinition").filter(is_its_own)),
        level,
    }
}

fn described<'a>(features: impl Iterator<Item = &'a Value>) -> String {
    let line = |it: &Value| format!("{}. {}", words(&it["name"]), prose(&it["description"]));
    Vec::from_iter(features.map(line)).join("\n")
}

fn item(item: &Value) -> Belonging {
    let definition = item.get("definition").unwrap_or(item);
    Belonging {
        name: words(&definition["name"]),
        text: prose(&definition["description"]),
        quantity: number(&item["quantity"]).unwrap_or(1),
        pounds: weight(&definition["weight"])
            / number(&definition["bundleSize"]).unwrap_or(1).max(1) as f64,
        is_equipped: Some(flag(&item["equipped"])),
        is_attuned: Some(flag(&item["isAttuned"])),
        base: words(&definition["type"]),
        bonuses: [modifiers::magic_of_weapon(item); 2],
        dice: None,
    }
}

fn spell(spell: &Value) -> Lore {
    let definition = &spell["definition"];
    Lore {
        name: words(&definition["name"]),
        text: prose(&definition["description"]),
        level: number(&definition["level"]).unwrap_or(0),
        is_prepared: flag(&spell["prepared"]) || flag(&spell["alwaysPrepared"]),
    }
}

fn details(data: &Value) -> Vec<(Detail, String)> {
    let alignment = by_id(&ALIGNMENTS, &data["alignmentId"]);
    let traits = [
        (Detail::Personality, "personalityTraits"),
        (Detail::Ideals, "ideals"),
        (Detail::Bonds, "bonds"),
        (Detail::Flaws, "flaws"),
    ];
    let facts = LOOKS.map(|it| (it, words(&data[it.to_lowercase()])));
    let others = [
        (
            Detail::Appearance,
            looks(facts, words(&data["traits"]["appearance"])),
        ),
        (Detail::Alignment, alignment.map_or("", |it| it).into()),
        (Detail::Experience, words(&data["currentXp"])),
        (Detail::Campaign, words(&data["campaign"]["name"])),
        (Detail::Story, words(&data["notes"]["backstory"])),
    ];
    traits
        .into_iter()
        .map(|(detail, key)| (detail, words(&data["traits"][key])))
        .chain(others)
        .collect()
}
