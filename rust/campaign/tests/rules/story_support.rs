//! Helpers for story tests: a company made to order, and events that are written in the test.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use starmarch_campaign::content::Content;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Absence, PersonId};
use starmarch_campaign::view::chronicle::ChronicleView;
use starmarch_campaign::view::encounter::EncounterView;

use crate::battle_support::sellsword;
use crate::game::{Game, content_with};

pub const FIRST: PersonId = PersonId(1);
pub const SECOND: PersonId = PersonId(2);

pub fn parsed<T: DeserializeOwned>(value: impl Serialize) -> T {
    serde_json::from_value(json!(value)).unwrap()
}

/// Returns `base` with `fields` added, or in place of its own.
pub fn merged(mut base: Value, fields: Value) -> Value {
    let fields = fields.as_object().unwrap().clone();
    base.as_object_mut().unwrap().extend(fields);
    base
}

/// A definition with these fields, whose name is its id.
pub fn definition(id: &str, fields: Value) -> Value {
    merged(json!({"id": id, "name": id, "blurb": "It is so."}), fields)
}

/// An event that happens at once in port and brings nothing, unless `fields` say otherwise.
pub fn event(id: &str, fields: Value) -> Value {
    let plain = json!({"emblem": "stranger", "at": ["port"], "occurs": "at_once", "choices": [choice(json!([]))]});
    definition(id, merged(plain, fields))
}

/// As [`event`], for one that happens only as a sequel.
pub fn sequel(id: &str, fields: Value) -> Value {
    event(id, merged(json!({"occurs": "when_scheduled"}), fields))
}

pub fn choice(brings: Value) -> Value {
    json!({"label": "Go on", "outcome": {"text": "It is done.", "brings": brings}})
}

/// A choice that brings this to whoever has `role`.
pub fn befalling(role: &str, brings: Value) -> Value {
    let befalls = json!([{"role": role, "brings": brings}]);
    json!({"label": "Go on", "outcome": {"text": "It is done.", "befalls": befalls}})
}

/// A leader and companions who want nothing, over a world that they hold. Nobody hunts them.
pub fn crew(companions: usize) -> Game {
    let mut game = sellsword(content_with(|content| {
        content.saga.hunters.clear();
        content.saga.difficulties.clear();
        content.people.wants.clear();
    }));
    game.recruit(companions);
    if companions == 0 {
        game = game.holding(1);
    }
    game.edit(|campaign| campaign["company"]["supplies"] = json!(500));
    game
}

impl Game {
    pub fn changed(mut self, change: impl FnOnce(&mut Content)) -> Self {
        let mut content = self.content.clone();
        change(&mut content);
        self.content = Box::leak(content.into());
        // This drops the stats that were cached under the old content.
        self.edit(|_| {});
        self
    }

    pub fn with_events(self, events: &[Value]) -> Self {
        self.changed(|content| content.saga.events = parsed(events))
    }

    /// Sets one field of a person.
    pub fn set(&mut self, id: PersonId, field: &str, value: Value) {
        self.edit(|campaign| campaign["company"]["people"][id.0][field] = value);
    }

    /// Returns the id of the event in progress.
    pub fn story(&self) -> Option<&str> {
        Some(self.campaign.saga().encounter.as_ref()?.event.as_str())
    }

    pub fn in_role(&self, role: &str) -> PersonId {
        self.campaign.saga().encounter.as_ref().unwrap().cast[role]
    }

    pub fn scheduled(&self) -> Vec<&str> {
        let sequels = self.campaign.saga().sequels.iter();
        sequels.map(|sequel| sequel.event.as_str()).collect()
    }

    pub fn absence(&self, id: PersonId) -> Option<Absence> {
        self.person(id).absence
    }

    pub fn short_name(&self, id: PersonId) -> String {
        self.person(id).short_name().to_string()
    }

    /// Lets hours pass, lands on the world below and takes off. Returns the event that this began.
    pub fn call_at_port(&mut self, after_hours: u32) -> Option<&str> {
        self.run(Command::Wait { hours: after_hours });
        self.run(Command::Land);
        self.run(Command::TakeOff);
        self.story()
    }

    /// Makes a choice and leaves the event. Returns the one that follows directly.
    pub fn settle(&mut self, choice: usize) -> Option<&str> {
        self.run(Command::Answer(choice));
        self.run(Command::MoveOn);
        self.story()
    }

    /// Has a story bring this to one person. The content's own events stay.
    pub fn befall(&mut self, id: PersonId, brings: Value) {
        let content = self.content;
        let choices = [befalling("subject", brings)];
        let fate = parsed(sequel("fate", json!({"choices": choices})));
        *self = self
            .clone()
            .changed(|content| content.saga.events.push(fate));
        let occasion = json!({"moment": "port", "site": null, "battle": null, "fallen": []});
        let encounter = json!({"event": "fate", "occasion": occasion, "cast": {"leader": 0, "subject": id}, "planet": "", "answer": null});
        self.edit(|campaign| campaign["saga"]["encounter"] = encounter);
        self.settle(0);
        self.content = content;
    }

    pub fn scene(&self) -> EncounterView {
        EncounterView::new(self.content, &self.campaign, None)
    }

    /// Returns all the words on the event screen.
    pub fn scene_text(&self) -> String {
        let view = self.scene();
        let choices = view.choices.iter();
        let choices =
            choices.flat_map(|choice| [&choice.label, &choice.terms, &choice.stakes, &choice.hint]);
        let texts = [
            &view.title,
            &view.prose,
            &view.verdict,
            &view.outcome,
            &view.brought,
        ];
        Vec::from_iter(texts.into_iter().chain(choices).map(ToString::to_string)).join("\n")
    }

    pub fn chronicle(&self) -> ChronicleView {
        ChronicleView::new(self.content, &self.campaign)
    }

    /// Returns all the prose of the chronicle.
    pub fn chronicle_text(&self) -> String {
        let view = self.chronicle();
        let passages = view.chapters.iter().flat_map(|chapter| &chapter.passages);
        let passages = passages.flat_map(|passage| [&passage.title, &passage.text]);
        let fates = view.people.iter().map(|person| &person.fate);
        let texts = [&view.title, &view.prose]
            .into_iter()
            .chain(passages)
            .chain(fates);
        Vec::from_iter(texts.map(ToString::to_string)).join("\n")
    }
}

#[track_caller]
pub fn assert_no_marker(text: &str) {
    assert!(!text.contains(['{', '}']), "{text}");
}
