//! Converts a person's views to the dictionaries that `CharacterSheet` returns.

use campaign::content::Catalogue;
use campaign::view::pages::{Entry, PersonView, Section};
use godot::prelude::*;
use kernel::effects::Step;

use crate::boundary::{dictionary, tr};

/// Builds the result of `CharacterSheet.view`.
pub fn view(subject: &PersonView) -> VarDictionary {
    let traits = subject
        .trait_sections()
        .into_iter()
        .map(|section| (section.id, entries([section])));
    let assignment = subject
        .assignment()
        .entries
        .first()
        .map(entry)
        .unwrap_or_default();
    let single_sections = [
        subject.conditions(),
        subject.injuries(),
        subject.pools(),
        subject.recovery(),
        subject.skills(),
        subject.affinities(),
        subject.techniques(),
        subject.exercises(),
        subject.breakthroughs(),
        subject.perks(),
        subject.ties(),
        subject.history(),
    ];
    let merged_sections = [
        ("traits", dictionary(traits).to_variant()),
        ("channels", entries(subject.channel_sections())),
        ("gear", entries(subject.gear_sections())),
        ("assignment", assignment),
    ];
    dictionary(
        single_sections
            .into_iter()
            .map(|section| (section.id, entries([section])))
            .chain(merged_sections),
    )
}

/// Builds the result of `CharacterSheet.explain`. It is empty for an unknown channel.
pub fn explain(subject: &PersonView, id: &str) -> VarDictionary {
    let Some(channel) = subject.content.people.channels.by_id(id) else {
        return VarDictionary::new();
    };
    let step = |step: &Step| {
        let op: &str = step.op.into();
        dictionary([
            ("source", tr(step.source).to_variant()),
            ("op", op.to_variant()),
            ("amount", step.amount.to_variant()),
            ("total", step.total.to_variant()),
        ])
        .to_variant()
    };
    let resolved = &subject.stats.resolved;
    dictionary([
        ("value", resolved.value(id).to_variant()),
        ("unit", channel.unit.to_variant()),
        (
            "steps",
            VarArray::from_iter(resolved.steps(id).iter().map(step)).to_variant(),
        ),
    ])
}

fn entries(sections: impl IntoIterator<Item = Section>) -> Variant {
    let all = sections.into_iter().flat_map(|section| section.entries);
    VarArray::from_iter(all.map(|each| entry(&each))).to_variant()
}

fn entry(entry: &Entry) -> Variant {
    let mut fields = vec![
        ("id", entry.id.to_variant()),
        ("label", tr(&entry.title).to_variant()),
        ("summary", tr(&entry.summary).to_variant()),
    ];
    match &entry.number {
        Some((value, unit)) => {
            fields.extend([("value", value.to_variant()), ("unit", unit.to_variant())])
        }
        None => fields.push(("value", tr(&entry.value).to_variant())),
    }
    if let Some((current, maximum)) = entry.meter {
        fields.extend([
            ("current", current.to_variant()),
            ("max", maximum.to_variant()),
        ]);
    }
    dictionary(fields).to_variant()
}
