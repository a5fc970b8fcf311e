//! What an actor's weapon adds to its attack and damage. Each version of the system keeps that elsewhere.

use serde_json::Value;

use super::affected::Affected;
use super::effects::lacks_attunement;
use super::system;
use crate::interchange::transcript::*;

/// The weapon's own and its bearer's together. Dice are not counted.
pub fn bonuses(bearer: &Affected, weapon: &Value) -> [i64; 2] {
    let own = system(weapon);
    let kind = words(own.get("weaponType").unwrap_or(&own["type"]["value"]));
    let action = if own["actionType"] == "rwak" || kind.ends_with('R') {
        "rwak"
    } else {
        "mwak"
    };
    let magic = number(&own["magicalBonus"]).filter(|_| !lacks_attunement(weapon));
    let activity = each(&own["activities"])
        .find(|it| it["type"] == "attack")
        .unwrap_or(own);
    let attack = own
        .get("attackBonus")
        .unwrap_or(&activity["attack"]["bonus"]);
    // The first term of an old formula is the weapon's dice.
    let damage = match own["damage"].get("base") {
        Some(base) => flat(&words(&base["bonus"]), 0),
        None => flat(&words(&own["damage"]["parts"][0][0]), 1),
    };
    [("attack", flat(&words(attack), 0)), ("damage", damage)].map(|(roll, own)| {
        own + magic.unwrap_or(0)
            + bearer
                .number(&format!("bonuses.{action}.{roll}"))
                .unwrap_or(0)
    })
}

/// The sum of a formula's plain numbers, past its first few terms.
fn flat(formula: &str, skipped: usize) -> i64 {
    let formula = formula.replace(' ', "").replace('-', "+-");
    let terms = formula.split('+').skip(skipped);
    terms
        .filter_map(|it| it.parse::<i16>().ok())
        .map(i64::from)
        .sum()
}
