//! The check of the campaign's arc.

use super::Report;
use crate::battle::MOST_FOES;
use crate::content::saga::{DIFFICULTIES, ENDINGS, EVENTS, HINTS, STRONGHOLDS};
use crate::content::{Consequence, Content, DEFAULT_DIFFICULTY, EventDef, Need};
use crate::saga::encounter::MOST_CHOICES;
use crate::saga::{Fate, Occasion};
use crate::tables::Table;

impl Report {
    pub(super) fn saga(&mut self, content: &Content) {
        let saga = &content.saga;
        self.definitions(&saga.difficulties, DIFFICULTIES);
        self.definitions(&saga.strongholds, STRONGHOLDS);
        self.definitions(&saga.events, EVENTS);
        self.definitions(&saga.endings, ENDINGS);
        self.definitions(&saga.hints, HINTS);
        self.refers(&saga.difficulties, DEFAULT_DIFFICULTY, DIFFICULTIES, "id");
        Fate::ALL
            .iter()
            .for_each(|it| self.refers(&saga.endings, it.id(), ENDINGS, "id"));
        Occasion::ALL
            .iter()
            .for_each(|it| self.refers(&saga.hints, it.id(), HINTS, "id"));
        for stronghold in &saga.strongholds {
            self.written(
                &stronghold.fall,
                STRONGHOLDS,
                &format!("{}.fall", stronghold.id),
            );
            self.foes(content, &stronghold.foes, STRONGHOLDS, &stronghold.id);
        }
        for origin in content.origins() {
            self.consequences(
                content,
                &origin.begins_with,
                &Content::origin_path(&origin.id),
                "begins_with",
            );
        }
        saga.events.iter().for_each(|it| self.event(content, it));
    }

    fn event(&mut self, content: &Content, event: &EventDef) {
        let id = &event.id;
        self.require(
            event.choices.len() <= MOST_CHOICES,
            EVENTS,
            id,
            &format!("has more than {MOST_CHOICES} choices"),
        );
        self.require(
            event.choices.iter().any(|it| it.needs.is_none()),
            EVENTS,
            id,
            "needs a choice that is always open",
        );
        for choice in &event.choices {
            self.written(&choice.label, EVENTS, &format!("{id}.choices.label"));
            self.require(
                choice.test.is_some() == choice.failure.is_some(),
                EVENTS,
                id,
                "has a `test` without a `failure`, or the reverse",
            );
            match &choice.needs {
                Some(Need::Trait(needed)) => {
                    self.refers(&content.people.traits, needed, EVENTS, id)
                }
                Some(Need::Good(needed)) => self.refers(&content.battle.goods, needed, EVENTS, id),
                _ => {}
            }
            for upshot in [&choice.outcome].into_iter().chain(&choice.failure) {
                self.written(&upshot.text, EVENTS, &format!("{id}.choices.text"));
                self.consequences(content, &upshot.brings, EVENTS, id);
            }
        }
    }

    fn consequences(&mut self, content: &Content, all: &[Consequence], file: &str, field: &str) {
        for consequence in all {
            match consequence {
                Consequence::Good(id) => self.refers(&content.battle.goods, id, file, field),
                Consequence::Item(id) => self.refers(&content.people.items, id, file, field),
                Consequence::Trait(id) | Consequence::Loses(id) => {
                    self.refers(&content.people.traits, id, file, field)
                }
                Consequence::Ailment(id) => self.refers(&content.people.ailments, id, file, field),
                Consequence::Fight(foes) => self.foes(content, foes, file, field),
                _ => {}
            }
        }
    }

    fn foes(&mut self, content: &Content, foes: &[String], file: &str, field: &str) {
        self.require(
            (1..=MOST_FOES).contains(&foes.len()),
            file,
            field,
            &format!("needs 1 to {MOST_FOES} foes"),
        );
        foes.iter()
            .for_each(|id| self.refers(&content.battle.foes, id, file, field));
    }
}
