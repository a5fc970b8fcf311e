//! What each kind of fact and consequence means, in the words of its schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::{Schema, schema_for};

use crate::content::{Casting, Consequence, Fact, Occurrence, PersonFact};

/// For each field that holds an enum, the description of each variant.
static HELP: LazyLock<BTreeMap<&str, BTreeMap<String, String>>> = LazyLock::new(|| {
    let schemas = [
        ("brings", schema_for!(Consequence)),
        ("when", schema_for!(Fact)),
        ("unless", schema_for!(Fact)),
        ("is", schema_for!(PersonFact)),
        ("is_not", schema_for!(PersonFact)),
        ("who", schema_for!(Casting)),
        ("occurs", schema_for!(Occurrence)),
    ];
    schemas
        .map(|(field, schema)| (field, descriptions(&schema)))
        .into()
});

/// Describes the variant `name` of the field or the list item at `pointer`. It may be empty.
pub(super) fn about(pointer: &str, name: &str) -> String {
    let field = pointer
        .rsplit('/')
        .find(|step| step.parse::<usize>().is_err());
    let about = field.and_then(|field| HELP.get(field)?.get(name));
    about.cloned().unwrap_or_default()
}

fn descriptions(schema: &Schema) -> BTreeMap<String, String> {
    let variants = schema.as_value()["oneOf"].as_array().into_iter().flatten();
    let described = variants.filter_map(|variant| {
        let name = variant["const"]
            .as_str()
            .or(variant["required"][0].as_str())?;
        Some((name.into(), variant["description"].as_str()?.into()))
    });
    described.collect()
}
