//! A character from D&D Beyond's character service.

use serde_json::Value;

use super::ImportError;
use super::transcript::*;
use crate::ability::Ability;
use crate::character::Detail;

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
const SCORES: [&str; 6] = [
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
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
    let career = |it: &Value| Career {
        class: words(&it["definition"]["name"]),
        subclass: words(&it["subclassDefinition"]["name"]),
        level: number(&it["level"]).unwrap_or(1),
    };
    let careers = Vec::from_iter(classes.into_iter().map(career));
    let level = careers.iter().map(|it| it.level.clamp(0, 20)).sum::<i64>();

    // The list of items' modifiers holds those of everything carried, so each item's own are read instead.
    let is_in_effect = |it: &&Value| {
        flag(&it["equipped"]) && (flag(&it["isAttuned"]) || !flag(&it["definition"]["canAttune"]))
    };
    let of_items = each(&data["inventory"])
        .filter(is_in_effect)
        .flat_map(|it| each(&it["definition"]["grantedModifiers"]));
    let modifiers = Vec::from_iter(
        ["race", "class", "background", "feat"]
            .into_iter()
            .flat_map(|it| each(&data["modifiers"][it]))
            .chain(of_items),
    );
    let of_type = |kind: &'static str| {
        modifiers
            .iter()
            .copied()
            .filter(move |it| words(&it["type"]).eq_ignore_ascii_case(kind))
    };
    let amounts = |kind, what: String| {
        of_type(kind)
            .filter(move |it| words(&it["subType"]).eq_ignore_ascii_case(&what))
            .map(|it| number(&it["value"]).unwrap_or(0))
    };

    let score = |ability: Ability| {
        let stat = |list: &str| {
            each(&data[list])
                .find(|it| number(&it["id"]) == Some(ability as i64 + 1))
                .and_then(|it| number(&it["value"]))
        };
        let name = format!("{}-score", SCORES[ability as usize]);
        let own = stat("stats")?
            + stat("bonusStats").unwrap_or(0)
            + amounts("bonus", name.clone()).sum::<i64>();
        stat("overrideStats").or(amounts("set", name).chain([own]).max())
    };
    let scores = Ability::ALL.map(score);
    let per_level = (scores[Ability::Con as usize].unwrap_or(10) - 10).div_euclid(2)
        + amounts("bonus", "hit-points-per-level".into()).sum::<i64>();
    let max_hp = number(&data["baseHitPoints"])
        .map(|base| base + number(&data["bonusHitPoints"]).unwrap_or(0) + level * per_level);
    let degree = |id: &str| {
        [(2, "expertise"), (1, "proficiency")]
            .into_iter()
            .find(|(_, kind)| amounts(kind, id.replace('_', "-")).next().is_some())
            .map_or(0, |(it, _)| it)
    };
    let is_other = |it: &&Value| {
        !words(&it["subType"]).ends_with("saving-throws")
            && SKILLS
                .iter()
                .all(|(id, ..)| id.replace('_', "-") != words(&it["subType"]))
    };
    let picks = each(&data["feats"])
        .chain(each(&data["options"]).flat_map(each))
        .map(|it| &it["definition"]);
    let background = &data["background"];
    Transcript {
        name: words(&data["name"]),
        race: words(&data["race"]["fullName"]),
        background: words(
            &background[if flag(&background["hasCustomBackground"]) {
                "customBackground"
            } else {
                "definition"
            }]["name"],
        ),
        careers,
        scores,
        max_hp: number(&data["overrideHitPoints"]).or(max_hp),
        damage: number(&data["removedHitPoints"]),
        temporary_hp: number(&data["temporaryHitPoints"]).unwrap_or(0),
        trainings: SKILLS.map(|(id, ..)| (id.into(), degree(id))).into(),
        proficiencies: of_type("proficiency")
            .chain(of_type("language"))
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
            ("Notes", "otherNotes"),
        ]
        .map(|(heading, key)| (heading.into(), words(&data["notes"][key])))
        .into(),
        ..Transcript::default()
    }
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
    let alignment =
        number(&data["alignmentId"]).and_then(|it| ALIGNMENTS.get(usize::try_from(it - 1).ok()?));
    let traits = [
        (Detail::Personality, "personalityTraits"),
        (Detail::Ideals, "ideals"),
        (Detail::Bonds, "bonds"),
        (Detail::Flaws, "flaws"),
        (Detail::Appearance, "appearance"),
    ];
    let others = [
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
