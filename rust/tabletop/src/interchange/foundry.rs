//! An actor from Foundry's dnd5e system.

use serde_json::Value;

use super::ImportError;
use super::transcript::*;
use crate::ability::Ability;
use crate::channels::{self, SPELL_LEVELS};
use crate::character::Detail;

const GEAR: [&str; 7] = [
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "backpack",
];
pub(super) const DETAILS: [(Detail, &str); 6] = [
    (Detail::Alignment, "alignment"),
    (Detail::Personality, "trait"),
    (Detail::Ideals, "ideal"),
    (Detail::Bonds, "bond"),
    (Detail::Flaws, "flaw"),
    (Detail::Appearance, "appearance"),
];

pub fn read(actor: &Value) -> Option<Result<Transcript, ImportError>> {
    (system(actor)["abilities"].is_object() && actor["items"].is_array()).then_some(())?;
    let is_newer =
        of_type(actor, "class").any(|it| words(&system(it)["source"]["rules"]) == "2024");
    Some(if is_newer {
        Err(ImportError::NewerRules)
    } else {
        Ok(transcribe(actor))
    })
}

/// Old exports call it `data`.
fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

fn of_type<'a>(actor: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> + Clone {
    each(&actor["items"]).filter(move |it| words(&it["type"]).eq_ignore_ascii_case(kind))
}

fn transcribe(actor: &Value) -> Transcript {
    let own = system(actor);
    let (details, attributes) = (&own["details"], &own["attributes"]);
    let named = |kind| {
        of_type(actor, kind)
            .next()
            .map_or_else(|| words(&details[kind]), |it| words(&it["name"]))
    };
    let mut classes = Vec::from_iter(of_type(actor, "class"));
    classes.sort_by_key(|it| it["_id"] != details["originalClass"]);
    let scores = Ability::ALL.map(|it| number(&own["abilities"][it.id()]["value"]));
    let dex_mod = (scores[Ability::Dex as usize].unwrap_or(10) - 10).div_euclid(2);
    let class = &attributes["ac"];
    let stated = [
        (
            "armor_class".to_owned(),
            if words(&class["calc"]) == "flat" {
                number(&class["flat"])
            } else {
                number(&class["value"])
            },
        ),
        (
            "speed".into(),
            number(&attributes["movement"]["walk"]).filter(|_| class["calc"] == "flat"),
        ),
        (
            "initiative".into(),
            number(&attributes["init"]["bonus"])
                .filter(|&it| it != 0)
                .map(|it| it + dex_mod),
        ),
    ];
    let slots = SPELL_LEVELS.map(|it| {
        (
            channels::slots(it),
            number(&own["spells"][format!("spell{it}")]["override"]),
        )
    });
    let languages = &own["traits"]["languages"];
    let story = [
        (Detail::Story, prose(&details["biography"]["value"])),
        (Detail::Experience, words(&details["xp"]["value"])),
    ];
    Transcript {
        name: words(&actor["name"]),
        race: named("race"),
        background: named("background"),
        careers: classes.iter().map(|it| career(actor, it)).collect(),
        scores,
        max_hp: number(&attributes["hp"]["max"]),
        hit_dice_total: classes.iter().map(|it| hit_dice(it)).sum(),
        hit_points: number(&attributes["hp"]["value"]),
        temporary_hp: number(&attributes["hp"]["temp"]).unwrap_or(0),
        trainings: SKILLS
            .map(|(id, key, _)| (id.into(), number(&own["skills"][key]["value"]).unwrap_or(0)))
            .into(),
        stated: stated
            .into_iter()
            .chain(slots)
            .filter_map(|(id, it)| Some((id, it?)))
            .collect(),
        proficiencies: each(&languages["value"])
            .map(words)
            .chain(words(&languages["custom"]).split(';').map(String::from))
            .collect(),
        features: of_type(actor, "feat")
            .map(|it| (words(&it["name"]), description(it)))
            .collect(),
        items: each(&actor["items"])
            .filter(|it| GEAR.contains(&words(&it["type"]).to_lowercase().as_str()))
            .map(item)
            .collect(),
        spells: of_type(actor, "spell").map(spell).collect(),
        coins: COINS.map(|it| number(&own["currency"][it]).unwrap_or(0)),
        details: DETAILS
            .into_iter()
            .map(|(detail, key)| (detail, prose(&details[key])))
            .chain(story)
            .collect(),
        ..Transcript::default()
    }
}

fn career(actor: &Value, class: &Value) -> Career {
    let (name, own) = (words(&class["name"]), system(class));
    let is_ours = |it: &&Value| {
        [words(&own["identifier"]), name.to_lowercase()]
            .contains(&words(&system(it)["classIdentifier"]))
    };
    let subclass = of_type(actor, "subclass")
        .find(is_ours)
        .map_or_else(|| words(&own["subclass"]), |it| words(&it["name"]));
    Career {
        class: name,
        subclass,
        level: number(&own["levels"]).unwrap_or(1),
    }
}

/// What a class's levels gave, each the whole die, the average or a roll.
fn hit_dice(class: &Value) -> Option<i64> {
    let own = system(class);
    let die = number_in(
        words(own.get("hitDice").unwrap_or(&own["hd"]["denomination"]))
            .trim_start_matches(['d', 'D']),
    )?;
    let levels = &each(&own["advancement"]).find(|it| it["type"] == "HitPoints")?["value"];
    let gave = |level: i64| match &levels[level.to_string()] {
        taken if taken == "max" => die,
        taken => number(taken).unwrap_or(die / 2 + 1),
    };
    Some((1..=number(&own["levels"])?.min(20)).map(gave).sum())
}

fn description(item: &Value) -> String {
    prose(&system(item)["description"]["value"])
}

fn item(item: &Value) -> Belonging {
    let own = system(item);
    Belonging {
        name: words(&item["name"]),
        text: description(item),
        quantity: number(&own["quantity"]).unwrap_or(1),
        pounds: weight(own["weight"].get("value").unwrap_or(&own["weight"])),
        is_equipped: Some(flag(&own["equipped"])),
        is_attuned: Some(flag(&own["attuned"]) || number(&own["attunement"]) == Some(2)),
    }
}

fn spell(spell: &Value) -> Lore {
    let own = system(spell);
    let is_prepared = flag(&own["preparation"]["prepared"])
        || own["preparation"]["mode"] == "always"
        || number(&own["prepared"]) > Some(0);
    Lore {
        name: words(&spell["name"]),
        text: description(spell),
        level: number(&own["level"]).unwrap_or(0),
        is_prepared,
    }
}
