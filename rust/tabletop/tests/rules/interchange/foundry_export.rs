//! Actors that go out to Foundry.

use serde_json::json;
use starmarch_tabletop::command::{Care, Gear};
use starmarch_tabletop::interchange::foundry_export;

use super::landed;
use crate::hero::{Hero, SRD};

#[test]
fn foundrys_export_comes_back_to_the_same_summary_for_every_class() {
    let compendium = SRD.with(Clone::clone);
    for (turn, (class, race)) in compendium
        .classes
        .iter()
        .zip(compendium.list("races").cycle())
        .enumerate()
    {
        let mut hero = Hero::new(
            &race.id,
            [13, 15, 14, 13, 13, 13],
            &[(&class.id, 3 + turn), ("rogue", turn % 3)],
        );
        hero.settle(turn);
        let amulet = hero.wear("amulet_of_health");
        hero.send(Gear::Attune(amulet, true));
        hero.wear("weapon_2 as dagger");
        hero.send(Care::Damage(3));
        let actor = foundry_export::actor(&hero.0.sheet());
        let (back, _) = landed(actor.to_string().as_bytes());
        assert_eq!(
            (
                back.0.sheet().summary(),
                back.hp(),
                back.value("initiative")
            ),
            (
                hero.0.sheet().summary(),
                hero.hp(),
                hero.value("initiative")
            ),
            "{}",
            class.id
        );
        assert_eq!(
            actor["system"]["skills"]["itm"]["value"],
            hero.value("intimidation_training")
        );
    }
}

#[test]
fn foundrys_export_has_what_foundry_rolls_with() {
    let mut hero = Hero::of(&[("fighter", 1), ("warlock", 2)]);
    hero.settle(0);
    hero.wear("longbow");
    hero.add("breastplate");
    let actor = foundry_export::actor(&hero.0.sheet());
    let (own, items) = (&actor["system"], actor["items"].as_array().unwrap());
    let named = |name: &str| &items.iter().find(|it| it["name"] == name).unwrap()["system"];
    assert_eq!(
        json!([
            own["skills"]["arc"]["ability"],
            own["traits"]["weaponProf"]["value"],
            own["traits"]["armorProf"]["value"],
            own["spells"]["pact"]["value"]
        ]),
        json!(["int", ["mar", "sim"], ["hvy", "lgt", "med", "shl"], 2])
    );
    assert_eq!(
        json!([
            named("Longbow")["type"],
            named("Longbow")["properties"],
            named("Longbow")["range"]["long"],
            named("Breastplate")["armor"]
        ]),
        json!([{"value": "martialR", "baseItem": "longbow"}, ["amm", "hvy", "two"], 600, {"value": 14, "dex": 2}])
    );
    assert!(items.iter().all(|it| it["effects"].is_array()));
    assert!(items.iter().any(|it| it["system"]["preparation"]["mode"] == "pact" && it["system"]["school"] != ""));
}
