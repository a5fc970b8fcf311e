//! The check of story events, and of the endings and epilogues that read their flags.

use std::collections::{BTreeMap, BTreeSet};

use kernel::content::did_you_mean;
use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{CampaignEnding, MAX_CHOICES, MAX_ROLES, MAX_SPEAKERS, Table};
use crate::content::{
    CAST, Casting, ChoiceDef, Consequence, Content, Definition, ENDINGS, EPILOGUES, EVENTS,
    EventDef, Fact, LEADER_ROLE, PersonFact, RoleDef, StoryEventId,
};
use crate::story::encounter::ACTOR_ROLE;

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
        let used = words
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0));
        if let Some(unknown) = used.into_iter().find(|marker| !markers.contains(marker)) {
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
        let brought = (saga.events.iter().flat_map(EventDef::consequences))
            .chain(
                content
                    .origins()
                    .iter()
                    .flat_map(|origin| &origin.begins_with),
            )
            .chain(content.sites.iter().flat_map(|site| &site.brings))
            .chain(
                content
                    .battle
                    .rewards
                    .iter()
                    .flat_map(|reward| &reward.brings),
            );
        let set = BTreeSet::from_iter(brought.filter_map(|consequence| match consequence {
            Consequence::Flag(flag) => Some(flag.as_str()),
            _ => None,
        }));
        let mut asked: Vec<(&str, &str, [&Vec<Fact>; 2])> = Vec::new();
        for event in &saga.events {
            asked.push((EVENTS, event.id(), [&event.when, &event.unless]));
            asked.extend(
                event
                    .choices
                    .iter()
                    .map(|choice| (EVENTS, event.id(), [&choice.when, &choice.unless])),
            );
        }
        asked.extend(
            saga.endings
                .iter()
                .map(|ending| (ENDINGS, ending.id(), [&ending.when, &ending.unless])),
        );
        asked.extend(
            saga.epilogues
                .iter()
                .map(|line| (EPILOGUES, line.id.as_str(), [&line.when, &line.unless])),
        );
        for (file, id, facts) in asked {
            for fact in facts.into_iter().flatten() {
                if let Fact::Flag(flag) = fact
                    && !set.contains(flag.as_str())
                    && !self.is_full()
                {
                    let problem = text!(
                        "asks about the flag `{flag}`, which nothing sets{nearest}",
                        flag = Text::plain(flag),
                        nearest = did_you_mean(flag, set.iter().copied())
                    );
                    self.require(false, file, id, problem);
                }
            }
        }
    }

    fn event(&mut self, event: &EventDef, lapses: &BTreeSet<&StoryEventId>) {
        let id = event.id();
        let limits = [
            (
                event.choices.len(),
                MAX_CHOICES,
                text!("has more than {limit} choices"),
            ),
            (
                event.roles.len(),
                MAX_ROLES,
                text!("has more than {limit} roles"),
            ),
            (
                event.speakers.len(),
                MAX_SPEAKERS,
                text!("has more than {limit} speakers"),
            ),
        ];
        for (count, limit, problem) in limits {
            self.require(
                count <= limit,
                EVENTS,
                id,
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
            id,
            text!("needs a choice that is always open"),
        );
        self.require(
            open.is_empty()
                || lapses.contains(&event.id)
                || open.iter().any(|choice| is_safe(event, choice)),
            EVENTS,
            id,
            text!("can take someone from the company, and has no open choice that doesn't"),
        );
        let mut roles = vec![LEADER_ROLE];
        for role in event.roles.iter().take(MAX_ROLES) {
            let asked = role
                .is
                .iter()
                .chain(&role.is_not)
                .filter_map(PersonFact::other_role);
            asked.for_each(|other| self.role(other, &roles, id));
            self.require(
                !roles.contains(&role.id.as_str())
                    && ![ACTOR_ROLE, "planet"].contains(&role.id.as_str()),
                EVENTS,
                id,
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
            self.choice(
                event,
                choice,
                &roles,
                &format!("{id}.choices[{index}].text"),
            );
        }
    }

    fn choice(&mut self, event: &EventDef, choice: &ChoiceDef, roles: &[&str], field: &str) {
        let (id, markers) = (event.id(), [roles, &["planet", ACTOR_ROLE]].concat());
        self.require(
            choice.test.is_some() == choice.failure.is_some(),
            EVENTS,
            id,
            text!("has a `test` without a `failure`, or the reverse"),
        );
        choice.by.iter().for_each(|role| self.role(role, roles, id));
        for outcome in choice.outcomes() {
            for words in [&outcome.text].into_iter().chain(&outcome.record) {
                self.markers(words, &markers, EVENTS, field);
            }
            outcome
                .befalls
                .iter()
                .for_each(|other| self.role(&other.role, roles, id));
            for (_, consequence) in outcome.consequences() {
                match consequence {
                    Consequence::Fight(foes) => self.foes(foes, EVENTS, id),
                    Consequence::Tie(_, role) | Consequence::Untie(role) => {
                        self.role(role, roles, id)
                    }
                    Consequence::Captured(prison) => {
                        let problem = text!("takes someone to a prison that has no `lapse`");
                        self.require(prison.lapse.is_some(), EVENTS, id, problem);
                    }
                    _ => {}
                }
            }
        }
    }

    fn role(&mut self, role: &str, roles: &[&str], id: &str) {
        let problem = text!(
            "names the role `{role}`, but has only {roles}",
            role = Text::clipped(role, 40),
            roles = Text::plain(roles.join(", "))
        );
        self.require(roles.contains(&role), EVENTS, id, problem);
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
