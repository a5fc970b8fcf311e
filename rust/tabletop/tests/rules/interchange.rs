//! One cleric in every format, and files that are wrong.

use lopdf::{Document, Object, dictionary};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use starmarch_tabletop::command::{Care, Gear, Write};
use starmarch_tabletop::content::Shelf;
use starmarch_tabletop::interchange::{ImportError, foundry_export, import, own};
use starmarch_tabletop::table::Table;

use crate::hero::{Cupboard, FIXTURE, Hero, SRD};

const TEXT_FORMATS: [&str; 4] = [
    "beyond.json",
    "foundry.json",
    "foundry_old.json",
    "mpmb.xfdf",
];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/import/{name}")).unwrap()
}

fn parsed(name: &str) -> Value {
    serde_json::from_slice(&fixture(name)).unwrap()
}

/// Dotted names become nested fields, and accented values UTF-16.
fn form(fields: &Value) -> Document {
    let mut document = Document::with_version("1.7");
    let mut field = |(name, value): (&String, &Value)| {
        let value = value.as_str().unwrap();
        let value = if ["Yes", "Off"].contains(&value) {
            Object::Name(value.into())
        } else if value.is_ascii() {
            Object::string_literal(value)
        } else {
            lopdf::text_string(value)
        };
        let mut names = name.rsplit('.').map(Object::string_literal);
        let leaf = document.add_object(dictionary! {"T" => names.next().unwrap(), "V" => value});
        Object::from(names.fold(leaf, |kid, name| {
            document.add_object(dictionary! {"T" => name, "Kids" => vec![kid.into()]})
        }))
    };
    let fields = Vec::from_iter(fields.as_object().unwrap().iter().map(&mut field));
    let pages = document
        .add_object(dictionary! {"Type" => "Pages", "Kids" => Vec::<Object>::new(), "Count" => 0});
    let catalog = document.add_object(dictionary! {"Type" => "Catalog", "Pages" => pages, "AcroForm" => dictionary! {"Fields" => fields}});
    document.trailer.set("Root", catalog);
    document.trailer.set(
        "ID",
        vec![Object::string_literal("a"), Object::string_literal("b")],
    );
    document
}

/// With object streams, as the official file has.
fn pdf(fields: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    form(fields).save_modern(&mut bytes).unwrap();
    bytes
}

fn landed(bytes: &[u8]) -> (Hero, Vec<String>) {
    let imported = import(bytes, &Cupboard::default()).unwrap();
    (
        Hero(Table {
            compendium: SRD.with(Clone::clone),
            character: imported.character,
        }),
        imported.warnings.iter().map(ToString::to_string).collect(),
    )
}

#[track_caller]
fn assert_is_the_cleric(hero: &Hero) {
    let sheet = hero.0.sheet();
    let summary = json!({"name": "Brünhild Stonebrook", "level": 5, "abilities": {"str": 14, "dex": 10, "con": 15, "int": 8, "wis": 18, "cha": 12}, "armor_class": 19, "max_hp": 43, "proficiency_bonus": 3, "spell_slots": [4, 3, 2, 0, 0, 0, 0, 0, 0]});
    assert_eq!(json!(sheet.summary()), summary);
    assert_eq!(
        [
            "insight",
            "religion",
            "medicine",
            "persuasion",
            "history",
            "wis_save"
        ]
        .map(|it| hero.value(it)),
        [7, 2, 7, 4, -1, 8]
    );
    assert_eq!(
        (
            hero.hp(),
            hero.0.character.coins[3],
            sheet.has_feature("disciple_of_life")
        ),
        (31, 25, true)
    );
    [
        "guidance",
        "sacred_flame",
        "healing_word",
        "guiding_bolt",
        "spirit_guardians",
        "revivify",
    ]
    .iter()
    .for_each(|it| _ = hero.spell(it));
    let mut items = Vec::from_iter(
        sheet
            .things()
            .map(|it| format!("{} {}", it.carried.quantity, it.name())),
    );
    items.sort();
    assert_eq!(
        items,
        [
            "1 Chain Mail",
            "1 Ring of Protection",
            "1 Shield",
            "1 Warhammer",
            "10 Torch"
        ]
    );
    assert!(
        hero.0
            .character
            .details
            .values()
            .any(|it| it.starts_with("She tended"))
    );
}

#[test]
fn an_srd_character_imports_from_each_format_with_nothing_custom_and_can_level_up() {
    let mut official = parsed("official.json");
    official["Spells 1026"] = json!("");
    for (name, bytes) in TEXT_FORMATS
        .map(|it| (it, fixture(it)))
        .into_iter()
        .chain([("official", pdf(&official))])
    {
        let (mut hero, warnings) = landed(&bytes);
        assert_eq!(warnings, [""; 0], "{name}");
        assert!(
            hero.0.character.overrides.is_empty() && hero.0.character.written.is_empty(),
            "{name}"
        );
        assert_is_the_cleric(&hero);
        hero.level("cleric", 1);
        assert_eq!((hero.value("max_hp"), hero.slots()), (51, vec![4, 3, 3]));
    }
}

#[test]
fn ordinary_variants_of_a_file_read_the_same() {
    for name in TEXT_FORMATS {
        let text = String::from_utf8(fixture(name)).unwrap();
        let wide = Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        );
        for bytes in [
            wide,
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace(": 14", ": \"14\"")
                .replace(": 5,", ": 5.0,")
                .into_bytes(),
        ] {
            assert_is_the_cleric(&landed(&bytes).0);
        }
    }
    assert_is_the_cleric(&landed(parsed("beyond.json")["data"].to_string().as_bytes()).0);
}

#[test]
fn what_the_rules_lack_is_kept_and_listed_and_so_is_a_number_that_differs() {
    let mut fields = parsed("official.json");
    for (name, value) in [
        ("AC", "21"),
        ("Insight", "+10"),
        ("STR", "+2"),
        ("STRmod", "14"),
        ("Race ", "Mountain Dwarf"),
        (
            "Equipment",
            "Longsword +1, 2x Lucky Pebble, Flame Tongue Rapier",
        ),
    ] {
        fields[name] = json!(value);
    }
    let (hero, warnings) = landed(&pdf(&fields));
    assert_eq!(
        ["armor_class", "insight", "insight_training", "str"].map(|it| hero.value(it)),
        [21, 10, 2, 14]
    );
    for kept in [
        "Stone Whisper",
        "Mountain Dwarf",
        "Lucky Pebble",
        "Armour class is 21",
    ] {
        assert!(
            warnings.iter().any(|it| it.contains(kept)),
            "{kept}: {warnings:?}"
        );
    }
    let sheet = hero.0.sheet();
    assert_eq!(
        Vec::from_iter(sheet.things().map(|it| it.title().to_string())),
        [
            "Weapon, +1 (Longsword)",
            "Lucky Pebble",
            "Flame Tongue (Rapier)",
            "Warhammer"
        ]
    );
    assert!(
        sheet
            .castables()
            .iter()
            .any(|it| it.spell.name == "Stone Whisper" && it.spell.level == 1)
    );
}

#[test]
fn an_mpmb_pdf_has_nested_names() {
    let fields = json!({"PC Name": "Tam", "Class and Levels": "Rogue 3 / Level 2 Wizard", "Dex": "16", "Ste Prof": "True", "Ste Exp": "True", "Attack.1.Weapon Selection": "Light Crossbow", "P4.SSfront.spells.name.2": "Alarm (R)"});
    let (hero, warnings) = landed(&pdf(&fields));
    assert_eq!(
        (
            hero.value("rogue_level"),
            hero.value("wizard_level"),
            hero.value("stealth"),
            warnings
        ),
        (3, 2, 9, Vec::new())
    );
    assert_eq!(
        (
            hero.0.sheet().strikers().len(),
            hero.0.character.picked("spellcasting_wizard/known")
        ),
        (2, ["alarm".to_owned()].as_slice())
    );
}

#[test]
fn beyond_counts_an_item_only_while_it_is_in_effect_and_lets_overrides_win() {
    let mut file = parsed("beyond.json");
    let ring = &mut file["data"]["inventory"][3];
    ring["definition"]["grantedModifiers"] =
        json!([{"type": "set", "subType": "strength-score", "value": 19}]);
    assert_eq!(landed(file.to_string().as_bytes()).0.value("str"), 19);
    file["data"]["inventory"][3]["isAttuned"] = json!(false);
    file["data"]["overrideStats"][5]["value"] = json!(3);
    file["data"]["overrideHitPoints"] = json!(90);
    let (hero, _) = landed(file.to_string().as_bytes());
    assert_eq!(
        [
            hero.value("str"),
            hero.value("cha"),
            hero.value("armor_class"),
            hero.hp()
        ],
        [14, 3, 18, 78]
    );
}

#[test]
fn each_wrong_file_has_its_own_reason() {
    let refusal = |bytes: &[u8]| import(bytes, &Cupboard::default()).err().unwrap();
    for bytes in TEXT_FORMATS
        .map(fixture)
        .into_iter()
        .chain([pdf(&parsed("official.json"))])
    {
        assert!(
            matches!(refusal(&bytes[..bytes.len() / 2]), ImportError::Damaged(_)),
            "{}",
            refusal(&bytes[..bytes.len() / 2])
        );
    }
    let (mut locked, mut bytes) = (form(&parsed("official.json")), Vec::new());
    let lock = lopdf::EncryptionVersion::V1 {
        document: &locked,
        owner_password: "a",
        user_password: "b",
        permissions: lopdf::Permissions::all(),
    };
    locked.encrypt(&lock.try_into().unwrap()).unwrap();
    locked.save_to(&mut bytes).unwrap();
    let (mut beyond, mut foundry) = (parsed("beyond.json"), parsed("foundry.json"));
    beyond["data"]["classes"][0]["definition"]["sources"][0]["sourceId"] = json!(145);
    foundry["items"][0]["system"]["source"]["rules"] = json!("2024");
    for (bytes, error) in [
        (bytes, ImportError::Encrypted),
        (pdf(&json!({})), ImportError::NoFormFields),
        (pdf(&json!({"ClassLevel": ""})), ImportError::EmptyForm),
        (pdf(&json!({"Invoice": "3"})), ImportError::UnknownKind),
        (b"{\"recipe\": 1}".into(), ImportError::UnknownKind),
        (b"\x89PNG".into(), ImportError::UnknownKind),
        (vec![b' '; (64 << 20) + 1], ImportError::TooLarge),
        (beyond.to_string().into(), ImportError::NewerRules),
        (foundry.to_string().into(), ImportError::NewerRules),
    ] {
        assert_eq!(refusal(&bytes), error);
    }
}

#[test]
fn what_a_paste_brings_with_it_is_named() {
    for (pasted, cause) in [
        ("", "empty"),
        ("```json\n{}\n```", "fence"),
        ("// mine\n{}", "comments"),
    ] {
        let error = import(pasted.as_bytes(), &Cupboard::default())
            .err()
            .unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn homebrew_that_is_nowhere_is_said_to_be_missing() {
    let mut character = Hero::of(&[("monk", 1)]).0.character;
    character.sources = vec![FIXTURE.name()];
    let bare = Cupboard::default();
    let imported = import(own::export(&character, &bare).as_bytes(), &bare).unwrap();
    assert!(
        imported.warnings[0]
            .to_string()
            .contains("neither the file nor")
    );
}

#[test]
fn our_own_export_comes_back_whole_with_its_homebrew() {
    let (here, there) = (Cupboard(vec![FIXTURE.clone()].into()), Cupboard::default());
    let mut hero = Hero::of(&[("fighter", 4)]).with_fixture();
    hero.send(Write::Sources(vec![FIXTURE.name()]));
    hero.pick("martial_archetype/subclass", "table:hedge_knight");
    let character = import(own::export(&hero.0.character, &here).as_bytes(), &there)
        .unwrap()
        .character;
    assert_eq!(character, hero.0.character);
    assert_eq!(
        Table {
            compendium: there.read(&character.sources).0,
            character
        }
        .sheet()
        .summary(),
        hero.0.sheet().summary()
    );
}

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

fn landed_json(file: &Value) -> (Hero, Vec<String>) {
    landed(file.to_string().as_bytes())
}

fn push(list: &mut Value, entry: Value) {
    list.as_array_mut().unwrap().push(entry);
}

fn effect(name: &str, changes: &[(&str, u8, &str)]) -> Value {
    let change =
        |&(key, mode, value)| json!({"key": format!("system.{key}"), "mode": mode, "value": value});
    json!({"name": name, "disabled": false, "transfer": true, "changes": Vec::from_iter(changes.iter().map(change))})
}

/// The text of a custom entry, which must also be in the report.
#[track_caller]
fn kept<'a>((hero, warnings): &'a (Hero, Vec<String>), name: &str) -> &'a str {
    assert!(
        warnings.iter().any(|it| it.contains(name)),
        "{name}: {warnings:?}"
    );
    &hero
        .0
        .character
        .written
        .iter()
        .find(|it| it.name == name)
        .unwrap()
        .text
}

#[test]
fn foundrys_effects_count_once_and_in_foundrys_order() {
    for name in ["foundry.json", "foundry_old.json"] {
        let mut actor = parsed(name);
        for it in [
            effect(
                "Giant",
                &[
                    ("abilities.str.value", 4, "19"),
                    ("abilities.wis.value", 4, "12"),
                ],
            ),
            effect(
                "Tonic",
                &[
                    ("abilities.str.value", 2, "+2"),
                    ("abilities.dex.value", 2, "4"),
                    ("abilities.int.value", 5, "3"),
                ],
            ),
            effect(
                "Ward",
                &[
                    ("attributes.ac.bonus", 2, "1 + @abilities.dex.mod"),
                    ("attributes.hp.tempmax", 2, "5"),
                ],
            ),
            effect(
                "Stride",
                &[
                    ("attributes.movement.walk", 2, "10"),
                    ("attributes.movement.fly", 4, "60"),
                ],
            ),
            effect(
                "Knack",
                &[
                    ("skills.his.bonuses.check", 2, "@prof + 3"),
                    ("abilities.con.proficient", 4, "1"),
                ],
            ),
        ] {
            push(&mut actor["effects"], it);
        }
        let (hero, _) = landed_json(&actor);
        assert_eq!(
            [
                "str",
                "wis",
                "dex",
                "int",
                "armor_class",
                "max_hp",
                "speed",
                "fly_speed",
                "history",
                "history_training",
                "con_save"
            ]
            .map(|it| hero.value(it)),
            [19, 18, 14, 3, 22, 48, 35, 60, 2, 0, 6],
            "{name}"
        );
    }
}

#[test]
fn an_effect_that_our_rules_give_too_leaves_no_override_and_ends_with_its_item() {
    let mut actor = parsed("foundry.json");
    let health = effect("Health", &[("abilities.con.value", 4, "19")]);
    push(
        &mut actor["items"],
        json!({"name": "Amulet of Health", "type": "equipment", "system": {"equipped": true, "attunement": "required", "attuned": true}, "effects": [health]}),
    );
    let (mut hero, warnings) = landed_json(&actor);
    assert_eq!(
        (hero.value("con"), hero.value("max_hp"), warnings),
        (19, 53, vec![])
    );
    hero.send(Gear::Equip(hero.0.character.inventory[5].serial, false));
    assert_eq!((hero.value("con"), hero.value("max_hp")), (15, 43));
}

#[test]
fn an_effect_that_is_off_or_beyond_us_is_listed() {
    let mut actor = parsed("foundry.json");
    let mut off = effect("Dormant", &[("abilities.str.value", 5, "25")]);
    off["disabled"] = json!(true);
    let mut cast = effect("On a target", &[("abilities.str.value", 5, "26")]);
    cast["transfer"] = json!(false);
    let unattuned = effect("Might", &[("abilities.str.value", 5, "27")]);
    push(
        &mut actor["items"],
        json!({"name": "Odd Belt", "type": "equipment", "system": {"equipped": true, "attunement": "required"}, "effects": [cast, unattuned]}),
    );
    actor["effects"] = json!([
        off,
        effect(
            "Blessed",
            &[
                ("bonuses.abilities.save", 2, "1d4"),
                ("traits.dr.value", 2, "fire")
            ]
        ),
        effect(
            "Absurd",
            &[
                ("abilities.cha.value", 1, "1e308"),
                ("attributes.ac.bonus", 2, "NaN")
            ]
        ),
        effect("Prone", &[]),
    ]);
    let landed = landed_json(&actor);
    assert_eq!(
        ["str", "wis_save", "armor_class"].map(|it| landed.0.value(it)),
        [14, 8, 19]
    );
    assert_eq!(kept(&landed, "Effects that are off"), "Dormant, Might");
    assert_eq!(
        kept(&landed, "Blessed (effect)"),
        "bonuses.abilities.save: add 1d4\ntraits.dr.value: add fire"
    );
    assert_eq!(
        kept(&landed, "Absurd (effect)"),
        "attributes.ac.bonus: add NaN"
    );
    kept(&landed, "Prone (effect)");
}

#[test]
fn foundrys_own_bonuses_proficiencies_and_unknown_armour_are_read() {
    let mut actor = parsed("foundry.json");
    let own = &mut actor["system"];
    own["attributes"]["hp"]["bonuses"]["overall"] = json!("30");
    own["traits"]["languages"]["value"] = json!(["deep"]);
    own["traits"]["weaponProf"]["value"] = json!(["heavycrossbow"]);
    own["tools"] = json!({"thief": {"value": 1}, "brewer": {"value": 1}, "disg": {"value": 0}});
    own["details"]["eyes"] = json!("Grey");
    let mail = &mut actor["items"][9];
    mail["name"] = json!("Barrow Coat");
    mail["system"]["description"]["value"] = json!("<p>See @UUID[Item.a]{the barrow}.</p>");
    push(
        &mut actor["items"][0]["system"]["advancement"],
        json!({"type": "ScaleValue", "title": "Long Stride", "configuration": {"identifier": "", "scale": {"2": {"value": 10}, "6": {"value": 15}}}}),
    );
    actor["effects"] = json!([{"name": "Stride", "system": {"changes": [{"key": "system.attributes.movement.walk", "type": "add", "value": "@scale.cleric.long-stride"}]}}]);
    let (hero, _) = landed_json(&actor);
    assert_eq!(
        ["max_hp", "armor_class", "speed"].map(|it| hero.value(it)),
        [73, 19, 35]
    );
    assert_eq!(
        [
            "language_deep_speech",
            "crossbows_heavy",
            "thieves_tools",
            "brewers_supplies",
            "disguise_kit"
        ]
        .map(|it| hero.0.sheet().proficiencies.contains(it)),
        [true, true, true, true, false]
    );
    assert_eq!(hero.0.character.inventory[0].notes, "See the barrow.");
    assert!(
        hero.0
            .character
            .details
            .values()
            .any(|it| it == "Eyes: Grey")
    );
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

#[test]
fn beyond_caps_scores_and_gives_a_second_class_only_its_share() {
    let mut file = parsed("beyond.json");
    let data = &mut file["data"];
    data["stats"][4]["value"] = json!(18);
    data["overrideHitPoints"] = json!(0);
    let features = [(301, 1), (302, 4)]
        .map(|(id, level)| json!({"definition": {"id": id, "requiredLevel": level}}));
    push(
        &mut data["classes"],
        json!({"level": 1, "definition": {"name": "Sorcerer"}, "classFeatures": features}),
    );
    for it in [
        json!({"componentId": 301, "type": "bonus", "subType": "hit-points-per-level", "value": 1}),
        json!({"componentId": 301, "type": "proficiency", "subType": "constitution-saving-throws", "availableToMulticlass": false}),
        json!({"componentId": 301, "type": "proficiency", "subType": "choose-a-sorcerer-skill", "friendlySubtypeName": "Choose a Sorcerer Skill"}),
        json!({"componentId": 302, "type": "bonus", "subType": "strength-score", "value": 2}),
    ] {
        push(&mut data["modifiers"]["class"], it);
    }
    push(
        &mut data["modifiers"]["feat"],
        json!({"type": "proficiency", "subType": "dexterity-saving-throws"}),
    );
    let (hero, warnings) = landed_json(&file);
    assert_eq!(
        ["wis", "str", "max_hp", "con_save", "dex_save"].map(|it| hero.value(it)),
        [20, 14, 47, 3, 4]
    );
    assert!(
        warnings
            .iter()
            .all(|it| !it.contains("Other proficiencies")),
        "{warnings:?}"
    );
}

#[test]
fn what_a_player_set_by_hand_on_beyond_is_kept() {
    let mut file = parsed("beyond.json");
    let data = &mut file["data"];
    data["characterValues"] = json!([
        {"typeId": 2, "value": 1}, {"typeId": 3, "value": 2},
        {"typeId": 26, "valueId": "7", "value": 3}, {"typeId": 24, "valueId": "7", "value": 1},
        {"typeId": 8, "valueId": "9026", "value": "Knocker"},
    ]);
    data["customProficiencies"] = json!([{"type": 3, "name": "Sylvan"}]);
    data["classes"][0]["subclassDefinition"] = json!({"name": "Spring Domain", "classFeatures": [
        {"id": 1, "name": "Wellspring", "description": "<p>Water follows you.</p>", "requiredLevel": 1},
        {"id": 2, "name": "Flood", "requiredLevel": 17},
    ]});
    let landed = landed_json(&file);
    assert_eq!(
        ["armor_class", "history"].map(|it| landed.0.value(it)),
        [22, 3]
    );
    assert!(landed.0.0.sheet().proficiencies.contains("language_sylvan"));
    assert_eq!(kept(&landed, "Other adjustments"), "Warhammer: \"Knocker\"");
    assert_eq!(
        kept(&landed, "Spring Domain"),
        "Wellspring. Water follows you."
    );
    file["data"]["characterValues"][0] = json!({"typeId": 1, "value": 12});
    assert_eq!(landed_json(&file).0.value("armor_class"), 12);
}

#[test]
fn mpmb_names_a_class_by_its_subclass_and_keeps_picks_in_scripts() {
    let landed = landed(&pdf(&json!({
        "Class and Levels": "Champion 3, Evoker 2, Tide Soul 1",
        "Class Features": "Tide Soul, level 1:\r◆ Spellcasting (Sorcerer 1, SRD 43)",
        "CurrentFeatureChoices.Stringified": "({classes:{fighter:{'fighting style':{choice:\"archery\"}}}})",
        "CurrentSpells.Stringified": "({wizard:{name:\"Evoker\", shortname:\"Wizard\", selectCa:[\"fire bolt\", \"\"], selectSp:[\"sleep\"], selectPrep:[\"sleep\"]}})",
        "AC Armor Description": "Unarmored", "Attack.1.Weapon Selection": "Fire Bolt", "Attack.2.Weapon Selection": "Longbow",
        "Adventuring Gear Row 1": "Backpack, with:", "Adventuring Gear Row 2": "- Hempen rope, feet of", "Adventuring Gear Amount 2": "50",
        "Adventuring Gear Row 3": "- Rations, days of", "Adventuring Gear Amount 3": "4", "Adventuring Gear Row 4": "Longbow",
        "AmmoLeftDisplay.Name": "Arrows", "AmmoLeftDisplay.Amount": "17",
        "P4.AScomp.Comp.Race": "Owl", "P4.AScomp.Comp.Desc.Name": "Moth",
    })));
    let (hero, sheet) = (&landed.0, landed.0.0.sheet());
    assert_eq!(
        ["fighter_level", "wizard_level", "sorcerer_level"].map(|it| hero.value(it)),
        [3, 2, 1]
    );
    for name in [
        "Improved Critical",
        "Sculpt Spells",
        "Fighting Style: Archery",
    ] {
        assert!(sheet.gains.iter().any(|it| it.name == name), "{name}");
    }
    ["fire_bolt", "sleep"]
        .iter()
        .for_each(|it| _ = hero.spell(it));
    assert_eq!(
        Vec::from_iter(
            sheet
                .things()
                .map(|it| format!("{} {}", it.carried.quantity, it.name()))
        ),
        [
            "1 Backpack",
            "1 Rope, hempen (50 feet)",
            "4 Rations (1 day)",
            "1 Longbow",
            "17 Arrow"
        ]
    );
    assert_eq!(
        (
            kept(&landed, "Owl"),
            kept(&landed, "Tide Soul"),
            landed.1.len()
        ),
        ("Moth", "", 2)
    );
}

#[test]
fn mpmb_may_sort_skills_by_ability_be_metric_and_shorten_spell_names() {
    let (hero, warnings) = landed(&pdf(&json!({
        "Class and Levels": "Fighter 1, Wizard 2", "Race": "Human", "Character Level": "3", "Proficiency Bonus": "2", "Str": "16", "Dex": "8",
        "Acr": "5", "Acr Prof": "True", "Ani": "-1", "Unit System": "metric", "Speed": "9 m",
        "P9.SSfront.spells.name.1": "Comp. Languages (R)", "P9.SSfront.spells.remember.1": "comprehend languages##checkedbox##wizard",
        "P9.SSfront.spells.remember.2": "setdivider##2##1",
        "P10.SSmore.spells.name.0": "Stone Whisper", "P10.SSmore.spells.name.1": "Stone Whisper",
    })));
    assert_eq!(
        ["athletics", "acrobatics", "speed"].map(|it| hero.value(it)),
        [5, -1, 30]
    );
    hero.spell("comprehend_languages");
    assert_eq!(
        (hero.0.character.written[0].number, warnings.len()),
        (2, 1),
        "{warnings:?}"
    );
}

#[test]
fn rich_text_in_xfdf_is_read_whole() {
    let file = r#"<xfdf><fields><field name="Class and Levels"><value>Monk 1</value></field><field name="Bond"><value-richtext><body><p>My <span>old</span> school</p><p>stands.</p></body></value-richtext></field></fields></xfdf>"#;
    let (hero, _) = landed(file.as_bytes());
    assert_eq!(
        Vec::from_iter(hero.0.character.details.values()),
        ["My old school\nstands."]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutated_file_is_refused_or_gives_a_sound_character(format in 0..6_usize, place: Index, with in "[0-9]|-[0-9]{10}|[0-9]{20}|[ -~]|é") {
        let mut bytes = match format {
            4 => pdf(&parsed("official.json")),
            5 => own::export(&Hero::of(&[("monk", 1)]).0.character, &Cupboard::default()).into(),
            _ => fixture(TEXT_FORMATS[format]),
        };
        let digits = Vec::from_iter((0..bytes.len()).filter(|&it| bytes[it].is_ascii_digit() || with.len() < 3));
        let at = *place.get(&digits);
        bytes.splice(at..=at, with.bytes());
        if let Ok(imported) = import(&bytes, &Cupboard::default()) {
            prop_assert_eq!(kernel::store::Document::fault(&imported.character), None);
        }
    }
}
