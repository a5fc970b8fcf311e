//! Files that are wrong.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::json;
use starmarch_tabletop::interchange::{ImportError, import, own};

use super::{TEXT_FORMATS, fixture, form, parsed, pdf};
use crate::hero::{Cupboard, Hero};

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
