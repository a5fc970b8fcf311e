//! No crate's top-level modules use each other in a circle, so each can be read from the bottom up.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::TokenTree::{self, Group, Ident, Punct};

type Uses = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_crate_has_an_import_cycle() {
    for name in [
        "kernel",
        "campaign",
        "tabletop",
        "music",
        "extension",
        "xtask",
    ] {
        let uses = uses_in(&Path::new("..").join(name).join("src"));
        assert!(uses.values().any(|used| !used.is_empty()), "{name}");
        assert_eq!(tangled(uses), Uses::new(), "{name}");
    }
}

#[test]
fn a_cycle_is_found_in_either_way_of_writing_a_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("a")).unwrap();
    for (file, code) in [
        ("a/inner.rs", "fn f() { crate::b::g() }"),
        ("b.rs", "use crate::{c::{self, d}, a};"),
        ("c.rs", "use crate::c::X; // crate::a"),
    ] {
        fs::write(folder.path().join(file), code).unwrap();
    }
    let tangled = tangled(uses_in(folder.path()));
    assert_eq!(Vec::from_iter(tangled.keys()), ["a", "b"]);
}

/// What is left after taking away, again and again, each module that uses no other that is left.
fn tangled(mut uses: Uses) -> Uses {
    loop {
        let left = BTreeSet::from_iter(uses.keys().cloned());
        uses.retain(|own, used| {
            used.iter()
                .any(|other| other != own && left.contains(other))
        });
        if uses.len() == left.len() {
            return uses;
        }
    }
}

fn uses_in(source: &Path) -> Uses {
    let modules = fs::read_dir(source)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    modules
        .map(|module| (name(&module), used_by(&module)))
        .collect()
}

fn used_by(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return uses_in(path).into_values().flatten().collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return BTreeSet::new();
    }
    let code = fs::read_to_string(path).unwrap();
    let shipped = code.split("#[cfg(test)]\nmod tests").next().unwrap();
    let tokens: proc_macro2::TokenStream = shipped.parse().unwrap();
    named(&Vec::from_iter(tokens))
}

/// The first name of each path that follows `crate::`.
fn named(tokens: &[TokenTree]) -> BTreeSet<String> {
    let inside = |group: &proc_macro2::Group| Vec::from_iter(group.stream());
    let mut names = BTreeSet::new();
    for place in 0..tokens.len() {
        match &tokens[place..] {
            [Ident(root), Punct(_), Punct(_), next, ..] if root == "crate" => {
                let paths = match next {
                    Group(list) => inside(list),
                    name => vec![name.clone()],
                };
                let paths = paths.split(|token| token.to_string() == ",");
                names.extend(paths.filter_map(|path| Some(path.first()?.to_string())));
            }
            [Group(group), ..] => names.extend(named(&inside(group))),
            _ => {}
        }
    }
    names
}
