//! Reads what a weapon adds to its attack and damage. Each version of dnd5e stores that in a
//! different place.

use serde_json::Value;

use super::actor_stats::ActorStats;
use super::document::system;
use super::effects::lacks_attunement;
use crate::interchange::import::dice_terms::DiceTerms;
use crate::interchange::lenient::{children, is_true, number, string_of};

/// The flat attack and damage bonuses of the weapon and its bearer together. [`unapplied`] has the
/// rest.
pub(crate) fn bonuses(bearer: &ActorStats, weapon: &Value) -> [i64; 2] {
    let data = system(weapon);
    let kind = string_of(data.get("weaponType").unwrap_or(&data["type"]["value"]));
    let action = if data["actionType"] == "rwak" || kind.ends_with('R') {
        "rwak"
    } else {
        "mwak"
    };
    let magic = number(&data["magicalBonus"]).filter(|_| !lacks_attunement(weapon));
    [
        ("attack", added_to_attack(data)),
        ("damage", added_to_damage(data)),
    ]
    .map(|(roll, terms)| {
        terms.iter().filter_map(|term| plain(term)).sum::<i64>()
            + magic.unwrap_or(0)
            + bearer
                .number(&format!("bonuses.{action}.{roll}"))
                .unwrap_or(0)
    })
}

/// The additions that are not plain numbers, such as dice, each with a heading.
pub(crate) fn unapplied(weapon: &Value) -> impl Iterator<Item = (String, String)> {
    let (name, data) = (string_of(&weapon["name"]), system(weapon));
    let [attack, mut damage] = [added_to_attack(data), added_to_damage(data)]
        .map(|terms| Vec::from_iter(terms.into_iter().filter(|term| plain(term).is_none())));
    damage.extend(further_damage(data));
    [("attack", attack), ("damage", damage)]
        .into_iter()
        .filter(|(_, terms)| !terms.is_empty())
        .map(move |(roll, terms)| {
            (
                format!("{name} (added to {roll})"),
                terms.join(" + ").replace("+ -", "- "),
            )
        })
}

/// The weapon's base damage dice.
pub(crate) fn own_dice(weapon: &Value) -> Option<String> {
    let damage = &system(weapon)["damage"];
    let formula = damage
        .get("base")
        .map_or_else(|| string_of(&damage["parts"][0][0]), dice_or_formula);
    let first = terms(&formula.into()).next()?;
    DiceTerms::parse(&first).dice.pop()
}

/// Before version 4, a weapon was its own attack.
fn activity(data: &Value) -> &Value {
    children(&data["activities"])
        .find(|activity| activity["type"] == "attack")
        .unwrap_or(data)
}

fn added_to_attack(data: &Value) -> Vec<String> {
    terms(
        data.get("attackBonus")
            .unwrap_or(&activity(data)["attack"]["bonus"]),
    )
    .collect()
}

/// The first term of a whole formula is the weapon's own dice.
fn added_to_damage(data: &Value) -> Vec<String> {
    match data["damage"].get("base") {
        Some(base) if is_true(&base["custom"]["enabled"]) => {
            terms(&base["custom"]["formula"]).skip(1).collect()
        }
        Some(base) => terms(&base["bonus"]).collect(),
        None => terms(&data["damage"]["parts"][0][0]).skip(1).collect(),
    }
}

/// The parts after the weapon's own, each with its type of damage.
fn further_damage(data: &Value) -> Vec<String> {
    let has_base = data["damage"].get("base").is_some();
    let parts = children(&activity(data)["damage"]["parts"]).skip(usize::from(!has_base));
    parts
        .filter_map(|part| {
            let (formula, kind) = if part.is_array() {
                (string_of(&part[0]), &part[1])
            } else {
                (formula_of(part), &part["types"][0])
            };
            (!formula.is_empty())
                .then(|| format!("{formula} {}", string_of(kind)).trim().to_owned())
        })
        .collect()
}

fn formula_of(part: &Value) -> String {
    let bonus = terms(&part["bonus"]).filter(|_| !is_true(&part["custom"]["enabled"]));
    let all = [dice_or_formula(part)].into_iter().chain(bonus);
    Vec::from_iter(all.filter(|term| !term.is_empty())).join(" + ")
}

/// A part of the damage, without its bonus.
fn dice_or_formula(part: &Value) -> String {
    if is_true(&part["custom"]["enabled"]) {
        return string_of(&part["custom"]["formula"]);
    }
    number(&part["denomination"])
        .map(|sides| format!("{}d{sides}", number(&part["number"]).unwrap_or(1)))
        .unwrap_or_default()
}

/// The terms of a formula, without the ability modifier, which the sheet adds itself.
fn terms(formula: &Value) -> impl Iterator<Item = String> {
    let formula = string_of(formula).replace(' ', "").replace('-', "+-");
    let terms = formula
        .split('+')
        .filter(|term| !["", "@mod"].contains(term));
    Vec::from_iter(terms.map(String::from)).into_iter()
}

fn plain(term: &str) -> Option<i64> {
    term.parse::<i16>().ok().map(i64::from)
}
