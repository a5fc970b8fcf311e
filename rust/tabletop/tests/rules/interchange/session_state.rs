//! A character that is imported in the middle of a fight.

use serde_json::{Value, json};
use starmarch_tabletop::command::HealthCommand;

use super::{imported, imported_json, parsed, pdf, push, scored, senses_and_defences};
use crate::test_character::TestCharacter;

/// The cleric is down, with a success, two failures and inspiration. She has spent three first-level slots and two hit dice.
#[track_caller]
fn assert_is_hard_pressed((hero, warnings): &(TestCharacter, Vec<String>), conditions: Value) {
    let character = &hero.table.character;
    assert_eq!(*warnings, [""; 0]);
    assert_eq!(
        (
            hero.hp(),
            character.health.successes,
            character.health.failures,
            character.is_inspired
        ),
        (0, 1, 2, true)
    );
    assert_eq!(
        ["slots_1", "slots_2", "hit_dice/8"].map(|pool| hero.left(pool)),
        [1, 3, 3].map(Some)
    );
    assert_eq!(json!(character.conditions), conditions);
    let mut healed = hero.clone();
    healed.send(HealthCommand::Heal(1));
    assert!(healed.table.sheet().owned_entry("unconscious").is_none());
}

#[test]
fn from_beyond() {
    let mut file = parsed("beyond.json");
    let data = &mut file["data"];
    data["removedHitPoints"] = json!(43);
    data["inspiration"] = json!(true);
    data["deathSaves"] = json!({"successCount": 1, "failCount": 2, "isStabilized": false});
    data["conditions"] = json!([{"id": 4, "level": 2}, {"id": 11, "level": null}, {"id": 15}]);
    data["spellSlots"] = json!([{"level": 1, "used": 3}, {"level": 9, "used": 0}]);
    data["classes"][0]["hitDiceUsed"] = json!(2);
    data["actions"] =
        json!({"class": [{"name": "Channel Divinity", "limitedUse": {"numberUsed": 1}}]});
    let result = imported_json(&file);
    assert_is_hard_pressed(&result, json!({"exhaustion": 2, "poisoned": 1}));
    assert_eq!(result.0.left("channel_divinity"), Some(0));

    file["data"]["deathSaves"] = json!({"isStabilized": true});
    file["data"]["spellSlots"][0]["used"] = json!(7);
    let (hero, warnings) = imported_json(&file);
    assert_eq!(
        (hero.table.sheet().is_dying(), hero.left("slots_1")),
        (false, Some(0))
    );
    assert_eq!(
        warnings,
        ["Level 1 slots: 7 spent in the file, and the rules give 4."]
    );
}

#[test]
fn from_foundry_old_and_new() {
    for (name, system) in [("foundry.json", "system"), ("foundry_old.json", "data")] {
        let mut actor = parsed(name);
        let attributes = &mut actor[system]["attributes"];
        attributes["hp"]["value"] = json!(0);
        attributes["inspiration"] = json!(true);
        attributes["death"] = json!({"success": 1, "failure": 2});
        actor[system]["spells"]["spell1"]["value"] = json!(1);
        let class = actor["items"][0][system].as_object_mut().unwrap();
        if system == "data" {
            class["hitDiceUsed"] = json!(2);
            actor[system]["attributes"]["exhaustion"] = json!(2);
            push(
                &mut actor["effects"],
                json!({"label": "Prone", "flags": {"core": {"statusId": "prone"}}}),
            );
        } else {
            class.retain(|key, _| !key.starts_with("hitDice"));
            class.insert("hd".into(), json!({"denomination": "d8", "spent": 2}));
            actor["effects"] = json!([{"statuses": ["prone", "unconscious"]}, {"statuses": ["exhaustion"], "flags": {"dnd5e": {"exhaustionLevel": 2}}}]);
        }
        assert_is_hard_pressed(&imported_json(&actor), json!({"exhaustion": 2, "prone": 1}));
    }
}

#[test]
fn slow_from_the_official_sheet() {
    let mut fields = parsed("official.json");
    for (name, value) in [
        ("Spells 1026", ""),
        ("HPCurrent", "0"),
        ("Inspiration", "x"),
        ("Check Box 12", "Yes"),
        ("Check Box 15", "Yes"),
        ("Check Box 16", "Yes"),
        ("Check Box 17", "Off"),
        ("SlotsRemaining 19", "3"),
        ("HD", "3d8"),
    ] {
        fields[name] = json!(value);
    }
    assert_is_hard_pressed(&imported(&pdf(&fields)), json!({}));
    for (total, now, left) in [
        ("5", "1d8", 5),
        ("5", "d8", 5),
        ("5d8", "1d8", 1),
        ("5d8", "2", 2),
    ] {
        (fields["HDTotal"], fields["HD"]) = (json!(total), json!(now));
        assert_eq!(
            imported(&pdf(&fields)).0.left("hit_dice/8"),
            Some(left),
            "{total}, {now}"
        );
    }
}

#[test]
fn from_mpmb() {
    let mut fields = json!({"Class and Levels": "Cleric 5", "Race": "Hill Dwarf", "HP Current": "0", "Speed": "12 ft", "HD1 Die": "8", "HD1 Used": "2", "SpellSlots.Checkboxes.lvl2.mid": "Off", "Vision": "Darkvision 60 ft", "Resistance Damage Type 1": "Poison"});
    let boxes = ["top2.1", "top2.2", "bottom2.1"]
        .into_iter()
        .flat_map(|position| {
            ["", "P4.SSfront."].map(|page| format!("{page}SpellSlots.Checkboxes.lvl1.{position}"))
        });
    let others = [
        "Inspiration",
        "Death Save Success1",
        "Death Save Fail1",
        "Death Save Fail2",
        "Extra.Condition 10",
        "Extra.Exhaustion Level 1",
        "Extra.Exhaustion Level 2",
    ];
    boxes
        .chain(others.map(String::from))
        .for_each(|name| fields[name] = json!("Yes"));
    assert_is_hard_pressed(
        &imported(&pdf(&scored(fields))),
        json!({"exhaustion": 2, "poisoned": 1}),
    );

    let warlock = json!({"Class and Levels": "Warlock 3", "SpellSlots.Checkboxes.lvl2.top1": "Yes", "Vision": "Truesight 30 ft; Keen nose", "Resistance Damage Type 2": "Cold"});
    let (hero, _) = imported(&pdf(&warlock));
    assert_eq!(
        (
            hero.left("pact_slots"),
            &*hero.table.character.written[0].text
        ),
        (Some(1), "Keen nose")
    );
    assert_eq!(
        senses_and_defences(&hero),
        ["Truesight 30 ft.", "Resistance to cold"]
    );
}
