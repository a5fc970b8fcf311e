//! Editing one of the game's entries from a mod, which writes a patch.

use std::path::Path;

use kernel::content::{ContentSource, Kind, LayeredEntry, SourceEditor, form, parse_value};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};
use starmarch_campaign::ruleset::RULESET;

use crate::mods::{BASE, pointers};
use crate::seeded;

fn kind(id: &str) -> &'static Kind {
    RULESET.kinds.iter().find(|kind| kind.id == id).unwrap()
}

fn empty_mod() -> ContentSource {
    let manifest = (
        "source.json".into(),
        br#"{"id": "m", "name": "M"}"#[..].into(),
    );
    ContentSource::from_files("m".into(), [manifest].into()).unwrap()
}

fn entries(source: &ContentSource, kind: &Kind) -> Vec<LayeredEntry> {
    let [own, base] = [source, &BASE].map(|source| SourceEditor::entries(source, kind));
    LayeredEntry::list(kind, &own, &base)
}

/// Makes the change in memory, and returns the file as it then is.
fn change(
    source: &mut ContentSource,
    kind: &Kind,
    entry: &LayeredEntry,
    pointer: &str,
    value: Option<Value>,
) -> Value {
    let folder = Path::new("nowhere");
    let edit = SourceEditor { folder, source }
        .change(kind, entry, [(pointer.into(), value)])
        .unwrap();
    let path = edit
        .file
        .strip_prefix(folder)
        .unwrap()
        .to_string_lossy()
        .replace('\\', "/");
    let Some(bytes) = edit.after else {
        source.files.remove(&path);
        return Value::Null;
    };
    source.files.insert(path, bytes.clone().into());
    parse_value("", &bytes).unwrap()
}

#[test]
fn a_patch_has_only_what_differs_and_goes_when_nothing_does() {
    let (mut source, foes) = (empty_mod(), kind("foes"));
    let mut edit = |pointer, value| {
        let levy = entries(&source, foes).remove(0);
        change(&mut source, foes, &levy, pointer, value)
    };
    assert_eq!(
        edit("/threat", Some(json!(9))),
        json!([{"patch": "levy", "threat": 9}])
    );
    assert_eq!(
        edit("/takes_bribes", None),
        json!([{"patch": "levy", "takes_bribes": null, "threat": 9}])
    );
    edit("/takes_bribes", Some(json!(true)));
    assert_eq!(edit("/threat", Some(json!(2))), json!([]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn a_changed_entry_reads_back_as_it_was_changed(which: [Index; 3], is_removal: bool) {
        let (mut source, kind) = (empty_mod(), kind(["foes", "styles", "basics", "sites"][which[0].index(4)]));
        let all = entries(&source, kind);
        let entry = which[1].get(&all);
        let mut places = Vec::new();
        pointers(&entry.value, String::new(), &mut places);
        places.retain(|place| !place.is_empty() && place != "/id");
        let (pointer, value) = (which[2].get(&places), (!is_removal).then(|| json!("changed")));
        let mut expected = entry.value.clone();
        form::put(&mut expected, pointer, value.clone()).unwrap();
        change(&mut source, kind, entry, pointer, value);
        let after = entries(&source, kind);
        prop_assert_eq!((&after[0].value, after.len()), (&expected, all.len()));
    }
}
