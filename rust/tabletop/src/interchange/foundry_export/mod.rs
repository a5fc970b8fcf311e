//! A character as an actor for Foundry's dnd5e system.

mod items;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use self::items::{of_spell, of_thing};
use super::foundry::DETAILS;
use super::foundry::keys::key_of;
use super::transcript::{COINS, SKILLS};
use crate::ability::Ability;
use crate::channels::{self, SPELL_LEVELS, training};
use crate::character::{Detail, Writing};
use crate::content::{Casting, Class, ProficiencyKind, Progression};
use crate::sheet::{Access, Castable, Gain, Origin, Sheet, hit_dice};

pub fn actor(sheet: &Sheet) -> Value {
    let character = sheet.character;
    let mut items = Vec::from_iter(
        sheet
            .classes()
            .into_iter()
            .map(|(class, level)| of_class(sheet, class, level)),
    );
    items.extend(
        sheet
            .gains
            .iter()
            .filter(|it| it.origin == Origin::Feature)
            .filter_map(|it| of_feature(sheet, it)),
    );
    items.extend(
        character
            .written
            .iter()
            .filter(|it| matches!(it.kind, Writing::Feature | Writing::Attack))
            .map(|it| item(&it.name, "feat", &it.text, json!({}))),
    );
    items.extend(sheet.things().map(of_thing));
    items.extend(
        sheet
            .castables()
            .iter()
            .filter(|it| {
                it.caster.class.is_some() || it.access == Access::Slots || it.source.is_empty()
            })
            .map(|it| of_spell(&it.spell, mode(sheet, it), it.access != Access::RitualOnly)),
    );
    let shelved = sheet
        .gains
        .iter()
        .flat_map(|it| character.picked(&format!("{}/known", it.key)))
        .filter(|id| sheet.castables().iter().all(|it| it.spell.id != **id));
    items.extend(
        shelved
            .filter_map(|it| sheet.compendium.spells.get(it))
            .map(|it| of_spell(it, "prepared", false)),
    );
    items
        .iter_mut()
        .enumerate()
        .for_each(|(index, it)| it["_id"] = json!(format!("starmarch{index:07}")));

    let detail = |detail| character.details.get(&detail).map_or("", String::as_str);
    let id_of = |kind: &str| {
        items
            .iter()
            .find(|it| it["type"] == kind)
            .map(|it| it["_id"].clone())
    };
    let mut details = json!({
        "race": id_of("race"), "background": id_of("background"), "originalClass": id_of("class").unwrap_or(json!("")),
        "biography": {"value": html(detail(Detail::Story))},
        "xp": {"value": super::transcript::number_in(detail(Detail::Experience)).unwrap_or(0)},
    });
    DETAILS
        .into_iter()
        .for_each(|(own, key)| details[key] = json!(detail(own)));
    let ability = |it: Ability| {
        (
            it.id(),
            json!({"value": sheet.value(it.id()), "proficient": sheet.value(&training(&it.channel("save"))).min(1)}),
        )
    };
    let slots = |level: u8| {
        let key = channels::slots(level);
        (
            format!("spell{level}"),
            json!({"value": sheet.pool(&key).map_or(0, |it| it.left), "override": character.overrides.get(&key)}),
        )
    };
    let skill = |(id, key, _): (&str, &'static str, &str)| {
        let ability = sheet
            .compendium
            .skills
            .iter()
            .find(|it| it.id == id)
            .map(|it| it.ability);
        (
            key,
            json!({"value": sheet.value(&training(id)), "ability": ability}),
        )
    };
    let mut spells = Value::from_iter(SPELL_LEVELS.map(slots));
    let pact = sheet
        .pools()
        .into_iter()
        .find(|it| it.override_key() == "pact_slots");
    spells["pact"] = json!({"value": pact.map_or(0, |it| it.left), "override": character.overrides.get("pact_slots")});
    let listed = |kind| {
        let (keys, custom) = proficiencies(sheet, kind);
        json!({"value": keys, "custom": custom.join(";")})
    };
    let tools = proficiencies(sheet, ProficiencyKind::Tool).0;
    json!({
        "name": character.name,
        "type": "character",
        "system": {
            "abilities": Value::from_iter(Ability::ALL.map(ability)),
            "attributes": {
                "ac": {"calc": "flat", "flat": sheet.value("armor_class")},
                "hp": {"value": sheet.hit_points(), "max": sheet.value("max_hp"), "temp": character.health.temporary},
                "init": {"bonus": (sheet.value("initiative") - sheet.value("dex_mod")).to_string()},
                "movement": {"walk": sheet.value("speed"), "fly": sheet.value("fly_speed"), "swim": sheet.value("swim_speed"), "climb": sheet.value("climb_speed"), "units": "ft"},
                "spellcasting": sheet.casters().first().map_or("", |it| it.ability.id()),
            },
            "details": details,
            "skills": Value::from_iter(SKILLS.map(skill)),
            "tools": Value::from_iter(tools.into_iter().map(|it| (it, json!({"value": 1})))),
            "traits": {"languages": listed(ProficiencyKind::Language), "armorProf": listed(ProficiencyKind::Armor), "weaponProf": listed(ProficiencyKind::Weapon)},
            "currency": Value::from_iter(COINS.into_iter().zip(character.coins)),
            "spells": spells,
        },
        "items": items,
    })
}

fn of_class(sheet: &Sheet, class: &Class, level: usize) -> Value {
    let rolls = hit_dice(sheet.compendium, sheet.character)
        .zip(&sheet.character.levels)
        .filter(|(_, it)| it.class == class.id);
    let rolls = Value::from_iter(
        rolls
            .zip(1_u8..)
            .map(|((points, _), level)| (level.to_string(), points)),
    );
    let casting = casting_of(sheet, class);
    let progression = casting.map_or("none", |it| match it.progression {
        Progression::Full => "full",
        Progression::Half => "half",
        Progression::Third => "third",
        Progression::Pact => "pact",
    });
    item(
        &class.name,
        "class",
        "",
        json!({
            "identifier": kernel::content::bare_id(&class.id), "levels": level, "hitDice": format!("d{}", class.hit_die),
            "spellcasting": {"progression": progression, "ability": casting.map_or("", |it| it.ability.id())},
            "advancement": [{"_id": "starmarchHitDice", "type": "HitPoints", "value": rolls}],
        }),
    )
}

fn of_feature(sheet: &Sheet, gain: &Gain) -> Option<Value> {
    let feature = sheet
        .compendium
        .features
        .get(gain.id)
        .filter(|it| !it.is_hidden)?;
    let is_in = |list: &str| feature.lists.iter().any(|it| it == list);
    let kind = match () {
        // The subrace stands for its race.
        () if is_in("races")
            && !sheet
                .character
                .picked(&format!("{}/subrace", gain.key))
                .is_empty() =>
        {
            return None;
        }
        () if is_in("races") || is_in("subraces") => "race",
        () if is_in("backgrounds") => "background",
        () if is_in("subclasses") => "subclass",
        () => "feat",
    };
    let class = gain
        .class
        .filter(|_| kind == "subclass")
        .map(|it| kernel::content::bare_id(&it.id));
    Some(item(
        gain.name,
        kind,
        gain.text,
        class.map_or(json!({}), |it| json!({"classIdentifier": it})),
    ))
}

/// Foundry's keys for those of a kind, and the names of those from homebrew, which have none.
fn proficiencies<'a>(
    sheet: &Sheet<'a>,
    kind: ProficiencyKind,
) -> (BTreeSet<&'a str>, Vec<&'a str>) {
    let (mut keys, mut custom) = (BTreeSet::new(), Vec::new());
    let all = sheet
        .proficiencies
        .iter()
        .filter_map(|it| sheet.compendium.proficiencies.get(*it));
    for it in all.filter(|it| it.kind == kind) {
        match it.id.as_str() {
            "all_armor" => keys.extend(["lgt", "med", "hvy"]),
            id if id == kernel::content::bare_id(id) => keys.extend([key_of(id)]),
            _ => custom.push(it.name.as_str()),
        }
    }
    (keys, custom)
}

/// Only a spell marked `pact` is listed under a warlock's slots.
fn mode(sheet: &Sheet, castable: &Castable) -> &'static str {
    let casting = castable.caster.class.and_then(|it| casting_of(sheet, it));
    match () {
        () if castable.is_given => "always",
        () if castable.spell.level > 0
            && casting.is_some_and(|it| matches!(it.progression, Progression::Pact)) =>
        {
            "pact"
        }
        () => "prepared",
    }
}

fn casting_of<'a>(sheet: &Sheet<'a>, class: &Class) -> Option<&'a Casting> {
    let mut own = sheet
        .gains
        .iter()
        .filter(|it| it.class.is_some_and(|it| it.id == class.id));
    own.find_map(|it| it.rules.casting.as_ref())
}

/// Foundry makes an item's attack or casting only if it has a list of effects.
fn item(name: &str, kind: &str, text: &str, mut system: Value) -> Value {
    system["description"] = json!({"value": html(text)});
    system["source"] = json!({"rules": "2014"});
    json!({"name": name, "type": kind, "system": system, "effects": []})
}

fn html(text: &str) -> String {
    text.lines()
        .filter(|it| !it.is_empty())
        .map(|it| format!("<p>{}</p>", quick_xml::escape::partial_escape(it)))
        .collect()
}
