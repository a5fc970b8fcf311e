//! Exports spells as Foundry items, with the data that Foundry needs to roll them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::document::item;
use crate::ability::Ability;
use crate::content::{Spell, fill_formulas};
use crate::interchange::lenient::parse_number;
use crate::sheet::Sheet;

const SCHOOLS: [(&str, &str); 8] = [
    ("abjuration", "abj"),
    ("conjuration", "con"),
    ("divination", "div"),
    ("enchantment", "enc"),
    ("evocation", "evo"),
    ("illusion", "ill"),
    ("necromancy", "nec"),
    ("transmutation", "trs"),
];

/// `mode` is how it is prepared: `prepared`, `always` or `pact`.
pub(crate) fn spell_item(
    sheet: &Sheet,
    spell: &Spell,
    ability: Option<Ability>,
    mode: &str,
    is_prepared: bool,
) -> Value {
    let letters = spell.components.split('(').next().unwrap_or_default();
    let properties = [
        ("vocal", letters.contains('V')),
        ("somatic", letters.contains('S')),
        ("material", letters.contains('M')),
        ("concentration", spell.needs_concentration),
        ("ritual", spell.is_ritual),
    ];
    let time = ["bonus", "reaction", "action", "minute", "hour"]
        .into_iter()
        .find(|unit| spell.time.contains(unit));
    let mut system = json!({
        "level": spell.level,
        "ability": ability,
        "range": range(spell),
        "school": SCHOOLS.iter().find(|school| school.0 == spell.school).map_or("", |school| school.1),
        "properties": Value::from_iter(properties.into_iter().filter(|property| property.1).map(|property| property.0)),
        "activation": {"type": time.unwrap_or("special"), "cost": parse_number(&spell.time)},
        "preparation": {"mode": mode, "prepared": is_prepared},
    });
    add_rolls(sheet, spell, &mut system);
    item(&spell.name, "spell", &spell.text, system)
}

fn range(spell: &Spell) -> Value {
    let has = |word| spell.range.contains(word);
    let units = [
        ("Self", "self"),
        ("Touch", "touch"),
        ("feet", "ft"),
        ("mile", "mi"),
    ]
    .into_iter()
    .find(|unit| has(unit.0));
    json!({"value": parse_number(&spell.range), "units": units.map_or("spec", |unit| unit.1)})
}

fn add_rolls(sheet: &Sheet, spell: &Spell, system: &mut Value) {
    let heals = spell.damage.is_empty() && !spell.healing.is_empty();
    let (steps, kind) = if heals {
        (&spell.healing, "healing")
    } else {
        (
            &spell.damage,
            spell.damage_type.as_deref().unwrap_or_default(),
        )
    };
    let formula = |(_, dice): &(u8, String)| {
        let dice = dice.replace("{casting_mod}", "@mod");
        fill_formulas(&dice, |formula| {
            formula.evaluate(&mut |name| sheet.value(name))
        })
        .unwrap_or(dice)
    };
    system["actionType"] = json!(match () {
        () if spell.is_attack && parse_number(&spell.range).is_some() => "rsak",
        () if spell.is_attack => "msak",
        () if spell.save.is_some() => "save",
        () if heals => "heal",
        () if !steps.is_empty() => "other",
        () => "util",
    });
    system["save"] =
        json!({"ability": spell.save.map_or("", Ability::id), "dc": null, "scaling": "spell"});
    system["damage"] =
        json!({"parts": Vec::from_iter(steps.first().map(|step| [formula(step), kind.into()]))});
    system["formula"] = json!(spell.other_roll.first().map(formula).unwrap_or_default());
    system["scaling"] = match upcast_dice(steps, spell.level == 0) {
        Some(more) => {
            json!({"mode": if spell.level == 0 { "cantrip" } else { "level" }, "formula": more})
        }
        None => json!({"mode": "none"}),
    };
}

/// The dice that each higher level adds. Returns `None` if they vary, which Foundry can't express.
fn upcast_dice(steps: &[(u8, String)], is_cantrip: bool) -> Option<String> {
    let added = |pair: &[(u8, String)]| {
        let [(from, before), (to, after)] = pair else {
            return None;
        };
        (is_cantrip || to.checked_sub(*from) == Some(1)).then_some(())?;
        let before = terms(before);
        let more = terms(after)
            .into_iter()
            .map(|(die, count)| (count - before.get(die).unwrap_or(&0), die));
        let more = Vec::from_iter(
            more.filter(|(count, _)| *count > 0)
                .rev()
                .map(|(count, die)| format!("{count}{die}")),
        );
        (!more.is_empty()).then(|| more.join(" + "))
    };
    let mut all = steps.windows(2).map(added);
    let first = all.next()??;
    all.all(|added| added.as_ref() == Some(&first))
        .then_some(first)
}

/// Counts the dice of each size, such as `d6`. The flat number has the empty key.
fn terms(dice: &str) -> BTreeMap<&str, i64> {
    let mut terms = BTreeMap::new();
    for term in dice.split('+').map(str::trim) {
        let die = term.trim_start_matches(|letter: char| letter.is_ascii_digit());
        *terms.entry(die).or_default() += parse_number(term).unwrap_or(0);
    }
    terms
}
