//! What an actor has spent and suffered.

use serde_json::Value;

use super::document::{hit_die, of_type, system};
use super::effects;
use crate::content::channels::SPELL_LEVELS;
use crate::interchange::import::session_state::{Count, Standing, Supply};
use crate::interchange::lenient::{each, flag, is, number, words};
use crate::interchange::vocabulary::EXHAUSTION;

pub fn read(actor: &Value) -> Standing {
    let (attributes, slots) = (&system(actor)["attributes"], &system(actor)["spells"]);
    let mut standing = Standing {
        successes: number(&attributes["death"]["success"]).unwrap_or(0),
        failures: number(&attributes["death"]["failure"]).unwrap_or(0),
        is_inspired: flag(&attributes["inspiration"])
            || number(&attributes["inspiration"]) > Some(0),
        ..Standing::default()
    };
    let mut exhaustion = number(&attributes["exhaustion"]);
    for (effect, _) in effects::all(actor).into_iter().filter(|(_, is_on)| *is_on) {
        exhaustion = exhaustion.max(number(&effect["flags"]["dnd5e"]["exhaustionLevel"]));
        standing
            .conditions
            .extend(effects::conditions(effect).map(|it| (it, 1)));
    }
    standing
        .conditions
        .extend(exhaustion.map(|it| (EXHAUSTION, it)));
    let left = |key: &str| number(&slots[key]["value"]).map(Count::Left);
    for level in SPELL_LEVELS {
        standing.note(Supply::Slots(level.into()), left(&format!("spell{level}")));
    }
    standing.note(Supply::PactSlots, left("pact"));
    for class in of_type(actor, "class") {
        let spent = system(class)
            .get("hitDiceUsed")
            .unwrap_or(&system(class)["hd"]["spent"]);
        standing.note(
            Supply::HitDice(hit_die(class)),
            number(spent).map(Count::Spent),
        );
    }
    for item in each(&actor["items"]).filter(|it| !is(&it["type"], "spell")) {
        let uses = &system(item)["uses"];
        // Without a maximum, an old item's count of 0 means nothing.
        let left =
            number(&uses["value"]).filter(|_| !["", "0"].contains(&words(&uses["max"]).as_str()));
        let count = number(&uses["spent"])
            .map(Count::Spent)
            .or(left.map(Count::Left));
        standing.note(Supply::Uses(words(&item["name"])), count);
    }
    standing
}
