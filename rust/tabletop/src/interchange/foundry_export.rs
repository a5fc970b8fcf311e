//! A character as an actor for Foundry's dnd5e system.

use serde_json::{Value, json};

use super::foundry::DETAILS;
use super::transcript::{COINS, SKILLS};
use crate::ability::Ability;
use crate::channels::{self, SPELL_LEVELS, training};
use crate::character::{Detail, Writing};
use crate::content::{Class, ProficiencyKind, Progression};
use crate::sheet::{Access, Castable, Gain, Origin, POUND, Sheet, Thing, hit_dice};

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
            .map(of_spell),
    );
    let shelved = sheet
        .gains
        .iter()
        .flat_map(|it| character.picked(&format!("{}/known", it.key)))
        .filter(|id| sheet.castables().iter().all(|it| it.spell.id != **id));
    items.extend(shelved.filter_map(|it| sheet.compendium.spells.get(it)).map(|it| item(&it.name, "spell", &it.text, json!({"level": it.level, "preparation": {"mode": "prepared", "prepared": false}}))));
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
        "race": id_of("race"), "background": id_of("background"), "originalClass": id_of("class"),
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
    let languages = sheet
        .proficiencies
        .iter()
        .filter_map(|it| sheet.compendium.proficiencies.get(*it))
        .filter(|it| it.kind == ProficiencyKind::Language);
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
                "spellcasting": sheet.casters().first().map(|it| it.ability),
            },
            "details": details,
            "skills": Value::from_iter(SKILLS.map(|(id, key, _)| (key, json!({"value": sheet.value(&training(id))})))),
            "traits": {"languages": {"value": [], "custom": Vec::from_iter(languages.map(|it| it.name.as_str())).join(";")}},
            "currency": Value::from_iter(COINS.into_iter().zip(character.coins)),
            "spells": Value::from_iter(SPELL_LEVELS.map(slots)),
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
    let casting = sheet
        .gains
        .iter()
        .filter(|it| it.class.is_some_and(|it| it.id == class.id))
        .find_map(|it| it.rules.casting.as_ref());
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
            "spellcasting": {"progression": progression, "ability": casting.map(|it| it.ability)},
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

fn of_thing(thing: Thing) -> Value {
    let carried = thing.carried;
    let mut system = json!({"quantity": carried.quantity, "weight": {"value": thing.weight_of_one() as f64 / POUND as f64, "units": "lb"}, "equipped": carried.is_equipped, "attuned": carried.is_attuned});
    system["attunement"] = json!(if thing.needs_attunement() {
        "required"
    } else {
        ""
    });
    let kind = match thing.weapon() {
        Some(weapon) => {
            system["damage"] = json!({"parts": [[format!("{}d{} + @mod", weapon.dice, weapon.die), weapon.damage_type]]});
            system["actionType"] = json!(if weapon.properties.iter().any(|it| it == "ranged") {
                "rwak"
            } else {
                "mwak"
            });
            "weapon"
        }
        None if thing.is_consumable() => "consumable",
        None if thing.armor().is_some() || carried.is_equipped || thing.needs_attunement() => {
            "equipment"
        }
        None => "loot",
    };
    item(
        &thing.title().to_string(),
        kind,
        &[thing.item.map_or("", |it| &it.text), &carried.notes].join("\n"),
        system,
    )
}

fn of_spell(castable: &Castable) -> Value {
    let preparation = json!({"mode": if castable.is_given { "always" } else { "prepared" }, "prepared": castable.access != Access::RitualOnly});
    item(
        &castable.spell.name,
        "spell",
        &castable.spell.text,
        json!({"level": castable.spell.level, "preparation": preparation}),
    )
}

fn item(name: &str, kind: &str, text: &str, mut system: Value) -> Value {
    system["description"] = json!({"value": html(text)});
    system["source"] = json!({"rules": "2014"});
    json!({"name": name, "type": kind, "system": system})
}

fn html(text: &str) -> String {
    text.lines()
        .filter(|it| !it.is_empty())
        .map(|it| format!("<p>{}</p>", quick_xml::escape::partial_escape(it)))
        .collect()
}
