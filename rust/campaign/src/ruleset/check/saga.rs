//! The check of the campaign's arc.

use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{CampaignEnding, HintTrigger, MAX_CHOICES, MAX_FOES, Table};
use crate::content::{
    Consequence, Content, DEFAULT_DIFFICULTY, DIFFICULTIES, Definition, ENDINGS, EVENTS, EventDef,
    FoeId, HINTS, Origin, STRONGHOLDS,
};
use crate::strategy::pursuit::CAUGHT_PURSUIT;

impl Report {
    pub(super) fn saga(&mut self, content: &Content) {
        let saga = &content.saga;
        self.definitions(&saga.difficulties, DIFFICULTIES);
        self.definitions(&saga.strongholds, STRONGHOLDS);
        self.definitions(&saga.events, EVENTS);
        self.definitions(&saga.endings, ENDINGS);
        self.definitions(&saga.hints, HINTS);
        self.require_entry(
            &saga.difficulties,
            DEFAULT_DIFFICULTY.as_str(),
            DIFFICULTIES,
        );
        CampaignEnding::ALL
            .iter()
            .for_each(|ending| self.require_entry(&saga.endings, ending.id(), ENDINGS));
        HintTrigger::ALL
            .iter()
            .for_each(|trigger| self.require_entry(&saga.hints, trigger.id(), HINTS));
        for stronghold in &saga.strongholds {
            self.require_text(
                &stronghold.fall,
                STRONGHOLDS,
                &format!("{}.fall", stronghold.id),
            );
            self.foes(&stronghold.foes, STRONGHOLDS, stronghold.id.as_str());
        }
        for origin in content.origins() {
            let file = Content::origin_path(&origin.id);
            self.consequences(&origin.begins_with, &file, "begins_with");
            self.require(
                !is_caught_at_once(origin),
                &file,
                "begins_with",
                text!(
                    "brings pursuit to {limit}, so the campaign would end before it began",
                    limit = CAUGHT_PURSUIT
                ),
            );
        }
        saga.events.iter().for_each(|event| self.event(event));
    }

    fn event(&mut self, event: &EventDef) {
        let id = event.id.as_str();
        self.require(
            event.choices.len() <= MAX_CHOICES,
            EVENTS,
            id,
            text!(
                "has more than {limit} choices",
                limit = Text::plain(MAX_CHOICES)
            ),
        );
        self.require(
            event.choices.iter().any(|choice| choice.needs.is_none()),
            EVENTS,
            id,
            text!("needs a choice that is always open"),
        );
        for (index, choice) in event.choices.iter().enumerate() {
            self.require_text(
                &choice.label,
                EVENTS,
                &format!("{id}.choices[{index}].label"),
            );
            self.require(
                choice.test.is_some() == choice.failure.is_some(),
                EVENTS,
                id,
                text!("has a `test` without a `failure`, or the reverse"),
            );
            for outcome in [&choice.outcome].into_iter().chain(&choice.failure) {
                self.require_text(
                    &outcome.text,
                    EVENTS,
                    &format!("{id}.choices[{index}].text"),
                );
                self.consequences(&outcome.brings, EVENTS, id);
            }
        }
    }

    fn consequences(&mut self, all: &[Consequence], file: &str, field: &str) {
        for consequence in all {
            if let Consequence::Fight(foes) = consequence {
                self.foes(foes, file, field);
            }
        }
    }

    pub(super) fn foes(&mut self, foes: &[FoeId], file: &str, field: &str) {
        self.require(
            (1..=MAX_FOES).contains(&foes.len()),
            file,
            field,
            text!("needs 1 to {limit} foes", limit = Text::plain(MAX_FOES)),
        );
    }

    fn require_entry<T: Definition>(&mut self, all: &[T], id: &str, file: &str) {
        self.require(
            all.iter().any(|definition| definition.id() == id),
            file,
            id,
            text!("is missing, and the rules need it"),
        );
    }
}

fn is_caught_at_once(origin: &Origin) -> bool {
    let mut pursuit = 0_u32;
    origin.begins_with.iter().any(|consequence| {
        if let Consequence::Pursuit(more) = consequence {
            pursuit = pursuit.saturating_add_signed((*more).into());
        }
        pursuit >= CAUGHT_PURSUIT
    })
}
