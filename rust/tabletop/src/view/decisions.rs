//! A decision, and the picker that makes it.

use kernel::text;

use super::*;
use crate::command::Build;
use crate::content::Offer;
use crate::sheet::{Alternative, Decision, LEARNED};

impl<'a> Viewer<'_, 'a> {
    pub(super) fn decision_entry(&self, decision: &Decision<'_, 'a>) -> Entry {
        let alternatives = self.sheet.alternatives(decision);
        let name = |id: &String| match decision.choice.of {
            Offer::Abilities { .. } => {
                text!("{ability} +1", ability = self.sheet.compendium.name_of(id))
            }
            _ => alternatives
                .iter()
                .find(|it| it.id == *id)
                .map_or_else(|| spelled(id), |it| it.name.clone()),
        };
        let note = if decision.picked.is_empty() {
            owner_of(decision)
        } else {
            Text::join(", ", decision.picked.iter().map(name))
        };
        Entry::opens(
            words(&decision.choice.label),
            Topic::Decision(decision.key.clone()),
        )
        .value(tally(decision))
        .note(note)
    }

    /// The one picker for every option list. What is picked can always be dropped.
    pub(super) fn decision(&self, key: &str) -> Option<Picker> {
        let decision = self.sheet.decision(key)?;
        let entry = |it: Alternative| {
            let (times, choice, option) = (
                decision.picked.iter().filter(|id| **id == it.id).count(),
                key.to_owned(),
                it.id.clone(),
            );
            let drop = Intent::Do(
                Build::Drop {
                    decision: choice.clone(),
                    option: option.clone(),
                }
                .into(),
            );
            let is_last = decision.is_single()
                || decision.key != LEARNED && decision.picked.len() + 1 == decision.count;
            let pick = if is_last { Intent::Finish } else { Intent::Do }(
                Build::Pick {
                    decision: choice,
                    option,
                }
                .into(),
            );
            let mut entry = it
                .spell
                .map(spells::entry)
                .unwrap_or_else(|| Entry::new(it.name.clone()));
            if let Some(feature) = it.feature {
                let raises =
                    numbers::in_brief(features::gives(self.sheet.compendium, &feature.rules));
                entry = entry
                    .described(words(&feature.text))
                    .note(dotted([raises, words(&feature.text).brief(120)]))
                    .with([Button::about(&it.name, Topic::Feature(it.id.clone()))]);
            }
            let drops = times > 0 && !decision.may_repeat();
            entry.main.refusal = decision
                .admits(&it)
                .err()
                .filter(|_| !drops)
                .map(|it| it.text());
            (entry.main.intent, entry.main.is_on) =
                (Some(if drops { drop.clone() } else { pick }), times > 0);
            let lower = (times > 0 && !drops)
                .then(|| Button::new(typed("-"), drop).to(text!("Take one back")));
            if lower.is_some() {
                entry.value(signed(times as i64)).with(lower)
            } else {
                entry
            }
        };
        let alternatives = self.sheet.alternatives(&decision);
        let adrift = decision
            .picked
            .iter()
            .filter(|id| alternatives.iter().all(|it| it.id != **id));
        let adrift = Vec::from_iter(adrift.map(|id| Alternative {
            id: id.clone(),
            name: spelled(id),
            feature: None,
            spell: None,
            bar: None,
        }));
        let entries = adrift.into_iter().chain(alternatives).map(entry).collect();
        Some(Picker {
            title: words(&decision.choice.label),
            kicker: dotted([owner_of(&decision), tally(&decision)]),
            entries,
        })
    }
}

fn tally(decision: &Decision) -> Text {
    if decision.key == LEARNED {
        Text::default()
    } else {
        text!(
            "{picked} of {count}",
            picked = decision.picked.len(),
            count = decision.count
        )
    }
}

fn owner_of(decision: &Decision) -> Text {
    decision
        .owner
        .map(|it| it.class.map_or_else(|| it.title(), |it| words(&it.name)))
        .unwrap_or_default()
}
