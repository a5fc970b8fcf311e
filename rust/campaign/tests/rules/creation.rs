//! Reading and checking a new character's choices.

use kernel::text::Text;
use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::common::tables::{Attribute, Skill, Table};
use starmarch_campaign::content::Origin;
use starmarch_campaign::person::creation::{
    CreationKey, CreationRefusal, construct, random_draft, read, read_seed,
};

use crate::{origin_allowing, seeded, shipped};

fn legal() -> Value {
    json!({
        "name": " Maren ", "race_id": "human", "calling_id": "sellsword", "seed": 4242,
        "spend": {"str": 2, "mag": 1}, "skills": ["athletics", "perception"], "bonus_skill": "arcana",
    })
}

fn refusals_with(changes: Value) -> Vec<CreationRefusal> {
    let mut creation = legal();
    for (key, value) in changes.as_object().unwrap() {
        creation[key] = value.clone();
    }
    read(shipped(), &Origin::default(), &creation)
        .err()
        .unwrap_or_default()
}

#[test]
fn scores_are_the_roll_plus_the_spend() {
    let origin = Origin::default();
    let leader = construct(
        shipped(),
        &origin,
        &read(shipped(), &origin, &legal()).unwrap(),
    )
    .unwrap();
    let scores: Vec<_> = leader
        .attributes()
        .iter()
        .map(|(_, &score)| score)
        .collect();
    assert_eq!(scores, [10, 17, 12, 8, 9]);
    assert_eq!(leader.name(), "Maren");
    assert_eq!(
        leader.skills(shipped()),
        [Skill::Athletics, Skill::Perception, Skill::Arcana].into()
    );
}

#[test]
fn each_fault_has_its_own_refusal() {
    use CreationRefusal::*;
    let elf = |skills| json!({"race_id": "elf", "bonus_skill": "", "skills": skills});
    for (changes, refusal) in [
        (json!({"name": " \u{3000}\u{200b}"}), NoName),
        (json!({"name": "é".repeat(41)}), NameTooLong),
        (json!({"name": "a\nb"}), ControlInName),
        (json!({"name": "a\u{202e}b"}), ControlInName),
        (json!({"name": 7}), WrongType(CreationKey::Name)),
        (json!({"race_id": "orc"}), UnknownRace("orc".into())),
        (json!({"calling_id": "bard"}), UnknownCalling("bard".into())),
        (json!({"seed": 1_i64 << 53}), SeedTooLarge),
        (json!({"seed": i64::MIN}), SeedTooLarge),
        (json!({"seed": 1e300}), SeedTooLarge),
        (json!({"seed": 1.5}), SeedNotWhole),
        (json!({"seed": "1"}), WrongType(CreationKey::Seed)),
        (
            json!({"spend": {"str": -1, "dex": 4}}),
            SpendNegative(Attribute::Str),
        ),
        (
            json!({"spend": {"str": 0.5}}),
            SpendNotWhole(Attribute::Str),
        ),
        (json!({"spend": {"str": 2, "dex": 2}}), Overspent),
        (
            json!({"spend": {"str": i64::MAX, "dex": i64::MAX}}),
            Overspent,
        ),
        (json!({"spend": {"wis": 1}}), UnknownAttribute("wis".into())),
        (json!({"spend": []}), WrongType(CreationKey::Spend)),
        (
            json!({"skills": ["athletics"]}),
            TooFewPicks {
                picked: 1,
                needed: 2,
            },
        ),
        (
            json!({"skills": ["athletics", "endurance", "perception"]}),
            TooManyPicks { needed: 2 },
        ),
        (
            json!({"skills": ["athletics", "athletics"]}),
            PickRepeated(Skill::Athletics),
        ),
        (
            json!({"skills": ["athletics", "stealth"]}),
            PickOutsidePool(Skill::Stealth),
        ),
        (
            json!({"skills": ["athletics", "juggling"]}),
            UnknownSkill("juggling".into()),
        ),
        (
            json!({"skills": ["athletics", 3]}),
            WrongType(CreationKey::Skills),
        ),
        (
            elf(["athletics", "perception"]),
            PickGranted(Skill::Perception),
        ),
        (json!({"bonus_skill": ""}), NoBonusSkill),
        (
            json!({"bonus_skill": "athletics"}),
            BonusAlreadyHeld(Skill::Athletics),
        ),
        (
            json!({"race_id": "dwarf"}),
            BonusNotOffered(Text::phrase("Dwarf")),
        ),
        (
            json!({"attributes": {"str": 18}}),
            UnknownKey("attributes".into()),
        ),
    ] {
        assert_eq!(refusals_with(changes.clone()), [refusal], "{changes}");
    }
}

#[test]
fn the_edges_of_the_legal_are_legal() {
    for changes in [
        json!({"name": "é".repeat(40)}),
        json!({"spend": {}}),
        json!({"spend": {"str": 3.0, "dex": 0}, "seed": 4242.0}),
        json!({"seed": 1 - (1_i64 << 53)}),
    ] {
        assert_eq!(refusals_with(changes), []);
    }
}

#[test]
fn every_key_is_required() {
    for &field in CreationKey::ALL {
        let mut creation = legal();
        creation.as_object_mut().unwrap().remove(field.id());
        assert_eq!(
            read(shipped(), &Origin::default(), &creation),
            Err(vec![CreationRefusal::MissingKey(field)])
        );
    }
}

#[test]
fn several_faults_are_reported_together() {
    let refusals = refusals_with(json!({"name": "", "race_id": "orc"}));
    assert_eq!(
        refusals,
        [
            CreationRefusal::UnknownRace("orc".into()),
            CreationRefusal::NoName
        ]
    );
}

#[test]
fn an_origin_can_bar_callings() {
    let refusals = |allowed| read(shipped(), &origin_allowing(allowed), &legal()).unwrap_err();
    assert_eq!(
        refusals(&["reaver"]),
        [CreationRefusal::CallingBarred(Text::phrase("Sellsword"))]
    );
    assert_eq!(refusals(&[]), [CreationRefusal::NoCallingAllowed]);
}

#[test]
fn a_pasted_seed_is_read_or_named() {
    assert_eq!(read_seed(" -42\n"), Ok(-42));
    assert_eq!(read_seed("forty"), Err(CreationRefusal::SeedNotWhole));
    assert_eq!(
        read_seed("9007199254740992"),
        Err(CreationRefusal::SeedTooLarge)
    );
    assert_eq!(
        read_seed(&"9".repeat(30)),
        Err(CreationRefusal::SeedTooLarge)
    );
}

#[test]
fn random_characters_are_legal_and_reach_every_pair() {
    let (content, origin) = (shipped(), Origin::default());
    let mut pairs = std::collections::BTreeSet::new();
    for seed in 0..300 {
        let draft = random_draft(content, &origin, seed);
        let leader = construct(shipped(), &origin, draft.choices()).unwrap();
        assert_eq!(draft.choices().points_left(), 0);
        pairs.insert((leader.race().clone(), leader.calling().clone()));
    }
    assert_eq!(pairs.len(), 28);
}

fn any_json() -> impl Strategy<Value = Value> {
    let word = "(str|elf|reaver|athletics|.{0,3})";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        word.prop_map(Value::from),
    ];
    leaf.prop_recursive(2, 8, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((word, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_value_in_any_field_builds_or_is_named(field in prop::sample::select(CreationKey::ALL), value in any_json()) {
        let mut creation = legal();
        creation[field.id()] = value;
        match read(shipped(), &Origin::default(), &creation) {
            Ok(choices) => prop_assert!(construct(shipped(), &Origin::default(), &choices).is_ok()),
            Err(refusals) => prop_assert!(!refusals[0].text().is_empty()),
        }
    }
}
