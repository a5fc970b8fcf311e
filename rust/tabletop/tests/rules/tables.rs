//! Every class at every level, against the SRD's tables as they are stored and as the rules print them.

use serde_json::Value;

use crate::test_character::{BASE, TestCharacter};

/// The levels at which a full caster gains a slot of each spell level.
const SLOT_GAINED_AT: [&[usize]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];

fn full_slots(level: usize) -> Vec<i64> {
    SLOT_GAINED_AT
        .iter()
        .map(|all| all.iter().filter(|&&gained_at| gained_at <= level).count() as i64)
        .take_while(|&count| count > 0)
        .collect()
}

fn stored(file: &str) -> Vec<Value> {
    serde_json::from_slice(&BASE.files[file]).unwrap()
}

#[test]
fn slow_all_twelve_classes_agree_with_the_tables_at_all_twenty_levels() {
    let (classes, features) = (stored("classes.json"), stored("features.json"));
    assert_eq!(classes.len(), 12);
    for class in &classes {
        let (id, die, mut hero) = (
            class["id"].as_str().unwrap(),
            class["hit_die"].as_i64().unwrap(),
            TestCharacter::of(&[]),
        );
        for level in 1..=20 {
            hero.level(id, 1);
            let (sheet, at) = (hero.table.sheet(), format!("{id} {level}"));
            let column = |name: &str| class["table"][name][level - 1].as_i64().unwrap_or(0);
            let count = |label: &str| {
                sheet
                    .decisions()
                    .iter()
                    .filter(|decision| decision.choice.label == label)
                    .map(|decision| decision.count as i64)
                    .sum::<i64>()
            };
            let reached =
                |levels: &[usize]| levels.iter().filter(|&&needed| needed <= level).count() as i64;
            let number = level as i64;
            assert_eq!(hero.value("proficiency"), 2 + (number - 1) / 4, "{at}");
            assert_eq!(
                hero.value("max_hp"),
                die + (number - 1) * (die / 2 + 1) + number * hero.value("con_mod"),
                "{at}"
            );

            let slots = match id {
                "bard" | "cleric" | "druid" | "sorcerer" | "wizard" => full_slots(level),
                "paladin" | "ranger" if level > 1 => full_slots(level.div_ceil(2)),
                _ => Vec::new(),
            };
            assert_eq!(hero.slots(), slots, "{at}");
            let pact = if id == "warlock" {
                (reached(&[1, 2, 11, 17]), reached(&[1, 3, 5, 7, 9]))
            } else {
                (0, 0)
            };
            assert_eq!(
                (hero.value("pact_slots"), hero.value("pact_level")),
                pact,
                "{at}"
            );
            assert_eq!(count("Cantrips"), column("cantrips_known"), "{at}");
            let secrets = if id == "bard" {
                2 * reached(&[10, 14, 18])
            } else {
                0
            };
            assert_eq!(
                count("Spells known") + secrets,
                column("spells_known"),
                "{at}"
            );
            let prepared = match id {
                "cleric" | "druid" | "wizard" => number + 2,
                "paladin" if level > 1 => number / 2 + 2,
                _ => 0,
            };
            assert_eq!(count("Prepared spells"), prepared, "{at}");
            assert_eq!(
                count("Eldritch Invocations"),
                if id == "warlock" {
                    reached(&[2, 2, 5, 7, 9, 12, 15, 18])
                } else {
                    0
                },
                "{at}"
            );

            let (increases, extra_attacks): (&[usize], &[usize]) = match id {
                "fighter" => (&[6, 14], &[5, 11, 20]),
                "rogue" => (&[10], &[]),
                "barbarian" | "monk" | "paladin" | "ranger" => (&[], &[5]),
                _ => (&[], &[]),
            };
            assert_eq!(
                count("Ability scores or a feat"),
                reached(&[4, 8, 12, 16, 19]) + reached(increases),
                "{at}"
            );
            assert_eq!(hero.value("attacks"), 1 + reached(extra_attacks), "{at}");
            let pools = [
                ("Rage", "rage_count"),
                ("Ki", "ki_points"),
                ("Sorcery", "sorcery_points"),
                ("Action Surge", "action_surges"),
                ("Indomitable", "indomitable_uses"),
                ("Channel", "channel_divinity_charges"),
            ];
            for (pool, name) in pools
                .into_iter()
                .filter(|(_, column)| class["table"][column].is_array())
            {
                let most = sheet
                    .pools()
                    .iter()
                    .find(|candidate| candidate.name.to_string().starts_with(pool))
                    .map_or(0, |candidate| candidate.maximum);
                assert_eq!(most, column(name), "{at}: {pool}");
            }
            for feature in features.iter().filter(|feature| {
                feature["class"] == id
                    && feature["with"].is_null()
                    && feature["lists"].is_null()
                    && feature["id"] != "supreme_healing"
            }) {
                assert_eq!(
                    sheet.has_feature(feature["id"].as_str().unwrap()),
                    feature["level"].as_i64().unwrap() <= number,
                    "{at}: {}",
                    feature["id"]
                );
            }
        }
    }
}

#[test]
fn multiclass_slots_are_right_where_rounding_bites() {
    // Each 3 rounds down to 1, for caster level 2, where 6 halved would be 3.
    assert_eq!(
        TestCharacter::of(&[("paladin", 3), ("ranger", 3)]).slots(),
        [3]
    );
    // Alone, a paladin has its own table, where 5 halved would give only three slots.
    assert_eq!(TestCharacter::of(&[("paladin", 5)]).slots(), [4, 2]);
    assert_eq!(
        TestCharacter::of(&[("paladin", 5), ("fighter", 2), ("ranger", 1)]).slots(),
        [4, 2]
    );
    assert_eq!(
        TestCharacter::of(&[("paladin", 5), ("wizard", 1)]).slots(),
        [4, 2]
    );
    let both = TestCharacter::of(&[("warlock", 5), ("sorcerer", 2)]);
    assert_eq!(
        (
            both.slots(),
            both.value("pact_slots"),
            both.value("pact_level")
        ),
        (vec![3], 2, 3)
    );
    for level in 1..20 {
        assert_eq!(
            TestCharacter::of(&[("cleric", 1), ("wizard", level)]).slots(),
            full_slots(level + 1)
        );
    }
}
