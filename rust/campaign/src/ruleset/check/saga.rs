//! The check of the campaign's arc.

use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{CampaignEnding, HintTrigger, MAX_FOES, Table};
use crate::content::{
    Consequence, Content, DEFAULT_DIFFICULTY, DIFFICULTIES, Definition, ENDINGS, EVENTS, FoeId,
    HINTS, STRONGHOLDS,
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
            self.outside_an_event(&origin.begins_with, &file, "begins_with");
            self.require(
                !is_caught_at_once(&origin.begins_with),
                &file,
                "begins_with",
                text!(
                    "brings pursuit to {limit}, so the campaign would end before it began",
                    limit = CAUGHT_PURSUIT
                ),
            );
        }
        self.ships_and_deeds(content);
        self.stories(content);
    }

    pub(super) fn consequences(&mut self, all: &[Consequence], file: &str, field: &str) {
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

    pub(super) fn require_entry<T: Definition>(&mut self, all: &[T], id: &str, file: &str) {
        self.require(
            all.iter().any(|definition| definition.id() == id),
            file,
            id,
            text!("is missing, and the rules need it"),
        );
    }
}

pub(super) fn is_caught_at_once<'a>(
    begins_with: impl IntoIterator<Item = &'a Consequence>,
) -> bool {
    let mut pursuit = 0_u32;
    begins_with.into_iter().any(|consequence| {
        if let Consequence::Pursuit(more) = consequence {
            pursuit = pursuit.saturating_add_signed((*more).into());
        }
        pursuit >= CAUGHT_PURSUIT
    })
}
