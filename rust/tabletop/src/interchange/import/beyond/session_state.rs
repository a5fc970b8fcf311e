//! What a character on D&D Beyond has spent and suffered.

use serde_json::Value;

use super::by_id;
use crate::character::DEATH_SAVES;
use crate::interchange::import::session_state::{Count, Standing, Supply};
use crate::interchange::lenient::{each, flag, number, words};
use crate::interchange::vocabulary::CONDITIONS;

pub fn read(data: &Value) -> Standing {
    let saves = &data["deathSaves"];
    let condition = |it: &Value| {
        Some((
            *by_id(&CONDITIONS, &it["id"])?,
            number(&it["level"]).unwrap_or(1),
        ))
    };
    let mut standing = Standing {
        successes: if flag(&saves["isStabilized"]) {
            DEATH_SAVES.into()
        } else {
            number(&saves["successCount"]).unwrap_or(0)
        },
        failures: number(&saves["failCount"]).unwrap_or(0),
        is_inspired: flag(&data["inspiration"]),
        conditions: each(&data["conditions"]).filter_map(condition).collect(),
        supplies: Vec::new(),
    };
    let spent = |it: &Value| number(it).map(Count::Spent);
    for it in each(&data["spellSlots"]) {
        standing.note(
            Supply::Slots(number(&it["level"]).unwrap_or(0)),
            spent(&it["used"]),
        );
    }
    for it in each(&data["pactMagic"]) {
        standing.note(Supply::PactSlots, spent(&it["used"]));
    }
    for it in each(&data["classes"]) {
        standing.note(
            Supply::HitDice(number(&it["definition"]["hitDice"])),
            spent(&it["hitDiceUsed"]),
        );
    }
    for it in each(&data["actions"])
        .flat_map(each)
        .chain(each(&data["inventory"]))
    {
        let name = words(&it.get("definition").unwrap_or(it)["name"]);
        standing.note(Supply::Uses(name), spent(&it["limitedUse"]["numberUsed"]));
    }
    standing
}
