//! The check of story events, and of the endings and epilogues that read their flags.

use std::collections::{BTreeMap, BTreeSet};

use kernel::content::did_you_mean;
use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{CampaignEnding, MAX_CHOICES, MAX_ROLES, MAX_SPEAKERS, Table};
use crate::content::{
    CAST, Casting, ChoiceDef, ChoiceOutcome, Consequence, Content, Definition, ENDINGS, EPILOGUES,
    EVENTS, EventDef, Fact, LEADER_ROLE, PersonFact, RoleDef, StoryEventId, markers_in,
};
use crate::story::encounter::ACTOR_ROLE;
use crate::story::surroundings;

impl Report {
    pub(super) fn stories(&mut self, content: &Content) {
        let saga = &content.saga;
        self.definitions(&saga.speakers, CAST);
        let all = || saga.events.iter().flat_map(EventDef::consequences);
        let lapses = BTreeSet::from_iter(all().filter_map(|consequence| match consequence {
            Consequence::Waits(placed) | Consequence::Captured(placed) => placed.lapse.as_ref(),
            _ => None,
        }));
        for event in &saga.events {
            self.event(event, &lapses);
        }
        if let Some(id) = first_endless(&saga.events) {
            let problem = text!("leads to sequels that follow each other directly for ever");
            self.require(false, EVENTS, id.as_str(), problem);
        }
        for ending in &saga.endings {
            self.markers(
                &ending.blurb().to_string(),
                &[ACTOR_ROLE],
                ENDINGS,
                &format!("{}.blurb", ending.id),
            );
        }
        for ending in saga
            .endings
            .iter()
            .filter(|ending| CampaignEnding::from_id(&ending.id).is_none())
        {
            let problem = text!("has no `when`, so it would never be shown");
            self.require(!ending.when.is_empty(), ENDINGS, &ending.id, problem);
        }
        for line in &saga.epilogues {
            self.markers(&line.text, &[ACTOR_ROLE, LEADER_ROLE], EPILOGUES, &line.id);
        }
        self.flags(content);
    }

    /// Checks that a text is not empty, and has no `{marker}` but these.
    pub(super) fn markers(&mut self, words: &str, markers: &[&str], file: &str, field: &str) {
        self.require_text(words, file, field);
        if let Some(unknown) = markers_in(words).find(|marker| !markers.contains(marker)) {
            let problem = text!(
                "has the marker `{marker}`, but can use only {markers}",
                marker = Text::clipped(unknown, 40),
                markers = Text::plain(markers.join(", "))
            );
            self.require(false, file, field, problem);
        }
    }

    /// Reports each flag that is asked about, and that nothing sets.
    fn flags(&mut self, content: &Content) {
        let saga = &content.saga;
        let from_outside = surroundings::givers(content).flat_map(|giver| giver.brings);
        let brought = saga.events.iter().flat_map(EventDef::consequences);
        let set = BTreeSet::from_iter(brought.chain(from_outside).filter_map(Consequence::flag));
        let mut asked: Vec<(&str, String, [&Vec<Fact>; 2])> = Vec::new();
        for event in &saga.events {
            asked.push((EVENTS, event.id().into(), [&event.when, &event.unless]));
            for (index, choice) in event.choices.iter().enumerate() {
                let field = format!("{}.choices[{index}]", event.id);
                asked.push((EVENTS, field, [&choice.when, &choice.unless]));
            }
        }
        for ending in &saga.endings {
            asked.push((ENDINGS, ending.id().into(), [&ending.when, &ending.unless]));
        }
        for line in &saga.epilogues {
            asked.push((EPILOGUES, line.id.clone(), [&line.when, &line.unless]));
        }
        for (file, owner, lists) in asked {
            for (list, facts) in ["when", "unless"].into_iter().zip(lists) {
                for (index, fact) in facts.iter().enumerate() {
                    if let Some(flag) = fact.flag()
                        && !set.contains(flag)
                        && !self.is_full()
                    {
                        let problem = text!(
                            "asks about the flag `{flag}`, which nothing sets{nearest}",
                            flag = Text::plain(flag),
                            nearest = did_you_mean(flag, set.iter().copied())
                        );
                        self.require(false, file, &format!("{owner}.{list}[{index}]"), problem);
                    }
                }
            }
        }
    }

    fn event(&mut self, event: &EventDef, lapses: &BTreeSet<&StoryEventId>) {
        let id = event.id();
        let limits = [
            (
                "choices",
                event.choices.len(),
                MAX_CHOICES,
                text!("has more than {limit} choices"),
            ),
            (
                "roles",
                event.roles.len(),
                MAX_ROLES,
                text!("has more than {limit} roles"),
            ),
            (
                "speakers",
                event.speakers.len(),
                MAX_SPEAKERS,
                text!("has more than {limit} speakers"),
            ),
        ];
        for (field, count, limit, problem) in limits {
            self.require(
                count <= limit,
                EVENTS,
                &format!("{id}.{field}"),
                problem.with("limit", Text::plain(limit)),
            );
        }
        let open = Vec::from_iter(
            event
                .choices
                .iter()
                .filter(|choice| choice.is_always_open()),
        );
        self.require(
            !open.is_empty(),
            EVENTS,
            &format!("{id}.choices"),
            text!("needs a choice that is always open"),
        );
        self.require(
            open.is_empty()
                || lapses.contains(&event.id)
                || open.iter().any(|choice| is_safe(event, choice)),
            EVENTS,
            &format!("{id}.choices"),
            text!("can take someone from the company, and has no open choice that doesn't"),
        );
        let mut roles = vec![LEADER_ROLE];
        for (index, role) in event.roles.iter().take(MAX_ROLES).enumerate() {
            let field = format!("{id}.roles[{index}]");
            let asked = role
                .is
                .iter()
                .chain(&role.is_not)
                .filter_map(PersonFact::other_role);
            asked.for_each(|other| self.role(other, &roles, &field));
            self.require(
                !roles.contains(&role.id.as_str())
                    && ![ACTOR_ROLE, "planet"].contains(&role.id.as_str()),
                EVENTS,
                &field,
                text!(
                    "has the role `{role}`, whose id is taken",
                    role = Text::clipped(&role.id, 40)
                ),
            );
            roles.push(&role.id);
        }
        let markers = [&roles[..], &["planet"]].concat();
        for (words, field) in [(event.name(), "name"), (event.blurb(), "blurb")] {
            self.markers(
                &words.to_string(),
                &markers,
                EVENTS,
                &format!("{id}.{field}"),
            );
        }
        for (index, choice) in event.choices.iter().enumerate() {
            self.markers(
                &choice.label,
                &markers,
                EVENTS,
                &format!("{id}.choices[{index}].label"),
            );
            self.choice(choice, &roles, &format!("{id}.choices[{index}]"));
        }
    }

    fn choice(&mut self, choice: &ChoiceDef, roles: &[&str], field: &str) {
        self.require(
            choice.test.is_some() == choice.failure.is_some(),
            EVENTS,
            field,
            text!("has a `test` without a `failure`, or the reverse"),
        );
        if let Some(role) = &choice.by {
            self.role(role, roles, &format!("{field}.by"));
        }
        for (name, outcome) in ["outcome", "failure"].into_iter().zip(choice.outcomes()) {
            self.outcome(outcome, roles, &format!("{field}.{name}"));
        }
    }

    fn outcome(&mut self, outcome: &ChoiceOutcome, roles: &[&str], field: &str) {
        let markers = [roles, &["planet", ACTOR_ROLE]].concat();
        self.markers(&outcome.text, &markers, EVENTS, &format!("{field}.text"));
        if let Some(record) = &outcome.record {
            self.markers(record, &markers, EVENTS, &format!("{field}.record"));
        }
        for (index, other) in outcome.befalls.iter().enumerate() {
            self.role(&other.role, roles, &format!("{field}.befalls[{index}]"));
        }
        for (_, consequence) in outcome.consequences() {
            match consequence {
                Consequence::Fight(foes) => self.foes(foes, EVENTS, field),
                Consequence::Tie(_, role) | Consequence::Untie(role) => {
                    self.role(role, roles, field)
                }
                Consequence::Captured(prison) => {
                    let problem = text!("takes someone to a prison that has no `lapse`");
                    self.require(prison.lapse.is_some(), EVENTS, field, problem);
                }
                _ => {}
            }
        }
    }

    fn role(&mut self, role: &str, roles: &[&str], field: &str) {
        let problem = text!(
            "names the role `{role}`, but has only {roles}",
            role = Text::clipped(role, 40),
            roles = Text::plain(roles.join(", "))
        );
        self.require(roles.contains(&role), EVENTS, field, problem);
    }
}

/// Returns an event from which direct sequels lead into a loop, which the player might never leave.
fn first_endless(events: &[EventDef]) -> Option<&StoryEventId> {
    let mut left = BTreeMap::from_iter(events.iter().map(|event| {
        let direct = event
            .consequences()
            .filter_map(|consequence| match consequence {
                Consequence::Sequel(sequel) if sequel.after == 0 => Some(&sequel.event),
                _ => None,
            });
        (&event.id, Vec::from_iter(direct))
    }));
    loop {
        let ids = BTreeSet::from_iter(left.keys().copied());
        left.retain(|_, direct| direct.iter().any(|next| ids.contains(next)));
        if left.len() == ids.len() {
            return ids.first().copied();
        }
    }
}

/// Whether a choice takes nobody who is with the company.
fn is_safe(event: &EventDef, choice: &ChoiceDef) -> bool {
    let is_a_captive = |role: Option<&str>| {
        let role = role.or(choice.by.as_deref());
        let is_it =
            |other: &RoleDef| Some(other.id.as_str()) == role && other.who == Casting::Captive;
        event.roles.iter().any(is_it)
    };
    let mut all = choice.outcomes().flat_map(|outcome| outcome.consequences());
    all.all(|(role, consequence)| !consequence.takes_the_person() || is_a_captive(role))
}
