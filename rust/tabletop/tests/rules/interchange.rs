//! One cleric in every format, and files that are wrong.

use lopdf::{Document, Object, dictionary};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use starmarch_tabletop::app::Shelf;
use starmarch_tabletop::command::{Care, Gear, Write};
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
