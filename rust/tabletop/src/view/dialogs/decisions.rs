//! The picker that makes a decision.

use kernel::text;

use crate::command::Build;
use crate::sheet::{Alternative, LEARNED};
use crate::text_helpers::{dotted, signed, spelled, typed, words};
use crate::view::widgets::decisions::{owner_name, picked_count_text};
use crate::view::widgets::features::score_increases;
use crate::view::widgets::numbers::breakdown_summary;
use crate::view::widgets::spells::spell_entry;
use crate::view::{Button, Entry, Intent, Picker, Topic, ViewContext};

/// The one picker for every option list. What is picked can always be dropped.
pub fn decision_picker(context: &ViewContext, key: &str) -> Option<Picker> {
    let decision = context.sheet.decision(key)?;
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
            .map(spell_entry)
            .unwrap_or_else(|| Entry::new(it.name.clone()));
        if let Some(feature) = it.feature {
            let raises =
                breakdown_summary(score_increases(context.sheet.compendium, &feature.rules));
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
        let lower =
            (times > 0 && !drops).then(|| Button::new(typed("-"), drop).to(text!("Take one back")));
        if lower.is_some() {
            entry.value(signed(times as i64)).with(lower)
        } else {
            entry
        }
    };
    let alternatives = context.sheet.alternatives(&decision);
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
        kicker: dotted([owner_name(&decision), picked_count_text(&decision)]),
        entries,
    })
}
