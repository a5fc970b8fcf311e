//! An actor from Foundry's dnd5e system.

mod actor_stats;
mod document;
mod effects;
mod numbers;
mod session_state;
mod traits;
mod weapons;

use kernel::content::did_you_mean;
use kernel::text;
use kernel::text::Text;
use serde_json::Value;

use self::actor_stats::Affected;
use self::document::{of_type, system};
use super::error::ImportError;
use super::imported_character::{Belonging, Career, Lore, Transcript, looks, no_score};
use crate::character::Detail;
use crate::interchange::foundry_keys;
use crate::interchange::foundry_keys::DETAILS;
use crate::interchange::lenient::{each, flag, is, number, prose, weight, words};
use crate::interchange::vocabulary::{COINS, LOOKS};

const GEAR: [&str; 7] = [
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "backpack",
];

const OTHERS: [&str; 6] = ["race", "background", "class", "subclass", "feat", "spell"];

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

fn item_types() -> impl Iterator<Item = &'static str> {
    GEAR.into_iter().chain(OTHERS)
}

fn unknown_type(item: &Value) -> Text {
    let kind = words(&item["type"]);
    text!(
        "{name} was not read, because its type {kind} is unknown{nearest}.",
        name = Text::quoted(&words(&item["name"])),
        kind = Text::quoted(&kind),
        nearest = did_you_mean(&kind, item_types())
    )
}

fn transcribe(actor: &Value) -> Transcript {
    let (own, affected) = (system(actor), Affected::of(actor));
    let (details, attributes) = (&own["details"], &own["attributes"]);
    let named = |kind| {
        of_type(actor, kind)
            .next()
            .map_or_else(|| words(&details[kind]), |it| words(&it["name"]))
    };
    let mut classes = Vec::from_iter(of_type(actor, "class"));
    classes.sort_by_key(|it| it["_id"] != details["originalClass"]);
    let text = |kind| {
        of_type(actor, kind)
            .next()
            .map(description)
            .unwrap_or_default()
    };
    let unknown =
        each(&actor["items"]).filter(|it| !item_types().any(|kind| is(&it["type"], kind)));
    let unscored = affected.unscored.iter().copied().map(no_score);
    let facts = LOOKS.map(|it| (it, words(&details[it.to_lowercase()])));
    let story = [
        (
            Detail::Appearance,
            looks(facts, prose(&details["appearance"])),
        ),
        (Detail::Story, prose(&details["biography"]["value"])),
        (Detail::Experience, words(&details["xp"]["value"])),
    ];
    let mut transcript = Transcript {
        race_text: text("race"),
        background_text: text("background"),
        name: words(&actor["name"]),
        race: named("race"),
        background: named("background"),
        careers: classes.iter().map(|it| career(actor, it)).collect(),
        hit_points: number(&attributes["hp"]["value"]),
        temporary_hp: number(&attributes["hp"]["temp"]).unwrap_or(0),
        standing: session_state::read(actor),
        proficiencies: proficiencies(own),
        features: of_type(actor, "feat")
            .map(|it| (words(&it["name"]), description(it)))
            .collect(),
        items: each(&actor["items"])
            .filter(|it| GEAR.contains(&words(&it["type"]).to_lowercase().as_str()))
            .map(|it| item(&affected, it))
            .collect(),
        spells: of_type(actor, "spell").map(spell).collect(),
        coins: COINS.map(|it| number(&own["currency"][it]).unwrap_or(0)),
        details: DETAILS
            .into_iter()
            .filter(|(detail, _)| *detail != Detail::Appearance)
            .map(|(detail, key)| (detail, prose(&details[key])))
            .chain(story)
            .collect(),
        faults: unscored.chain(unknown.clone().map(unknown_type)).collect(),
        unmatched: unknown
            .map(|it| (words(&it["name"]), description(it)))
            .chain(of_type(actor, "weapon").flat_map(weapons::uncounted))
            .collect(),
        ..Transcript::default()
    };
    numbers::fill(&affected, &mut transcript);
    traits::fill(&affected, &mut transcript);
    transcript.unmatched.extend(affected.uncounted);
    transcript
}

fn proficiencies(own: &Value) -> Vec<String> {
    let lists = ["languages", "armorProf", "weaponProf", "toolProf"].map(|it| &own["traits"][it]);
    let tools = own["tools"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, it)| number(&it["value"]) > Some(0));
    let known = lists
        .iter()
        .flat_map(|it| each(&it["value"]))
        .map(words)
        .chain(tools.map(|(key, _)| key.clone()));
    let custom = lists.map(|it| words(&it["custom"])).join(";");
    known
        .map(|it| foundry_keys::name_of(&it))
        .chain(custom.split(';').map(String::from))
        .collect()
}

fn career(actor: &Value, class: &Value) -> Career {
    let (name, own) = (words(&class["name"]), system(class));
    let is_ours = |it: &&Value| {
        [words(&own["identifier"]), name.to_lowercase()]
            .contains(&words(&system(it)["classIdentifier"]))
    };
    let subclass = of_type(actor, "subclass").find(is_ours);
    Career {
        subclass: subclass.map_or_else(|| words(&own["subclass"]), |it| words(&it["name"])),
        subclass_text: subclass.map(description).unwrap_or_default(),
        class_text: description(class),
        class: name,
        level: number(&own["levels"]).unwrap_or(1),
    }
}

/// A link such as `@UUID[...]{Bless}` leaves its label.
fn description(item: &Value) -> String {
    let text = prose(&system(item)["description"]["value"]);
    let unlinked = |piece: &str| {
        let (link, rest) = piece.split_once("]{")?;
        link.split_once('[')
            .filter(|(kind, _)| kind.chars().all(char::is_alphabetic))?;
        Some(rest.replacen('}', "", 1))
    };
    let mut pieces = text.split('@');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, it| {
        text + &unlinked(it).unwrap_or(format!("@{it}"))
    })
}

fn item(bearer: &Affected, item: &Value) -> Belonging {
    let own = system(item);
    let is_weapon = is(&item["type"], "weapon");
    Belonging {
        name: words(&item["name"]),
        text: description(item),
        quantity: number(&own["quantity"]).unwrap_or(1),
        pounds: weight(own["weight"].get("value").unwrap_or(&own["weight"]))
            * if own["weight"]["units"] == "kg" {
                2.2
            } else {
                1.0
            },
        is_equipped: Some(flag(&own["equipped"])),
        is_attuned: Some(flag(&own["attuned"]) || number(&own["attunement"]) == Some(2)),
        base: foundry_keys::name_of(&words(
            own.get("baseItem").unwrap_or(&own["type"]["baseItem"]),
        )),
        bonuses: if is_weapon {
            weapons::bonuses(bearer, item)
        } else {
            [0, 0]
        },
        dice: weapons::own_dice(item).filter(|_| is_weapon),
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
