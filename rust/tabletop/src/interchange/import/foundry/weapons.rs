//! What an actor's weapon adds to its attack and damage. Each version of the system keeps that elsewhere.

use serde_json::Value;

use super::actor_stats::Affected;
use super::document::system;
use super::effects::lacks_attunement;
use crate::interchange::import::dice_terms::Terms;
use crate::interchange::lenient::{each, flag, number, words};

/// The weapon's own and its bearer's together. The rest is left to [`uncounted`].
pub fn bonuses(bearer: &Affected, weapon: &Value) -> [i64; 2] {
    let own = system(weapon);
    let kind = words(own.get("weaponType").unwrap_or(&own["type"]["value"]));
    let action = if own["actionType"] == "rwak" || kind.ends_with('R') {
        "rwak"
    } else {
        "mwak"
    };
    let magic = number(&own["magicalBonus"]).filter(|_| !lacks_attunement(weapon));
    [
        ("attack", added_to_attack(own)),
        ("damage", added_to_damage(own)),
    ]
    .map(|(roll, terms)| {
        terms.iter().filter_map(|it| plain(it)).sum::<i64>()
            + magic.unwrap_or(0)
            + bearer
                .number(&format!("bonuses.{action}.{roll}"))
                .unwrap_or(0)
    })
}

/// What it adds that is no plain number, such as dice, each under a heading.
pub fn uncounted(weapon: &Value) -> impl Iterator<Item = (String, String)> {
    let (name, own) = (words(&weapon["name"]), system(weapon));
    let [attack, mut damage] = [added_to_attack(own), added_to_damage(own)]
        .map(|terms| Vec::from_iter(terms.into_iter().filter(|it| plain(it).is_none())));
    damage.extend(further_damage(own));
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

pub fn own_dice(weapon: &Value) -> Option<String> {
    let damage = &system(weapon)["damage"];
    let formula = damage
        .get("base")
        .map_or_else(|| words(&damage["parts"][0][0]), dice_or_formula);
    let first = terms(&formula.into()).next()?;
    Terms::of(&first).dice.pop()
}

/// Before version 4, a weapon was its own attack.
fn activity(own: &Value) -> &Value {
    each(&own["activities"])
        .find(|it| it["type"] == "attack")
        .unwrap_or(own)
}

fn added_to_attack(own: &Value) -> Vec<String> {
    terms(
        own.get("attackBonus")
            .unwrap_or(&activity(own)["attack"]["bonus"]),
    )
    .collect()
}

/// The first term of a whole formula is the weapon's own dice.
fn added_to_damage(own: &Value) -> Vec<String> {
    match own["damage"].get("base") {
        Some(base) if flag(&base["custom"]["enabled"]) => {
            terms(&base["custom"]["formula"]).skip(1).collect()
        }
        Some(base) => terms(&base["bonus"]).collect(),
        None => terms(&own["damage"]["parts"][0][0]).skip(1).collect(),
    }
}

/// The parts after the weapon's own, each with its type of damage.
fn further_damage(own: &Value) -> Vec<String> {
    let has_base = own["damage"].get("base").is_some();
    let parts = each(&activity(own)["damage"]["parts"]).skip(usize::from(!has_base));
    parts
        .filter_map(|part| {
            let (formula, kind) = if part.is_array() {
                (words(&part[0]), &part[1])
            } else {
                (formula_of(part), &part["types"][0])
            };
            (!formula.is_empty()).then(|| format!("{formula} {}", words(kind)).trim().to_owned())
        })
        .collect()
}

fn formula_of(part: &Value) -> String {
    let bonus = terms(&part["bonus"]).filter(|_| !flag(&part["custom"]["enabled"]));
    let all = [dice_or_formula(part)].into_iter().chain(bonus);
    Vec::from_iter(all.filter(|it| !it.is_empty())).join(" + ")
}

/// A part of the damage, without its bonus.
fn dice_or_formula(part: &Value) -> String {
    if flag(&part["custom"]["enabled"]) {
        return words(&part["custom"]["formula"]);
    }
    number(&part["denomination"])
        .map(|sides| format!("{}d{sides}", number(&part["number"]).unwrap_or(1)))
        .unwrap_or_default()
}

/// Without the ability's modifier, which the sheet adds itself.
fn terms(formula: &Value) -> impl Iterator<Item = String> {
    let formula = words(formula).replace(' ', "").replace('-', "+-");
    let terms = formula.split('+').filter(|it| !["", "@mod"].contains(it));
    Vec::from_iter(terms.map(String::from)).into_iter()
}

fn plain(term: &str) -> Option<i64> {
    term.parse::<i16>().ok().map(i64::from)
}
