//! The shipped stories: there are enough, all of them can be reached, and each can be played.

use std::collections::{BTreeMap, BTreeSet};

use kernel::store::Document;
use serde_json::json;
use starmarch_campaign::common::tables::{CampaignEnding, Table};
use starmarch_campaign::content::{
    Catalogue, ChoiceDef, ChoiceOutcome, ChoiceRequirement, Consequence, Content, EventDef, Fact,
    Occurrence, StoryEventId,
};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::Run;
use starmarch_campaign::state::{Absence, PersonId};
use starmarch_campaign::story::ending;

use crate::game::{Game, content_with};
use crate::mods::scenario;
use crate::shipped;
use crate::story_support::{FIRST, SECOND, assert_no_marker, crew};

fn event(id: &StoryEventId) -> &'static EventDef {
    shipped().saga.events.by_id(id).unwrap()
}

fn has_steps(id: &StoryEventId, steps: usize) -> bool {
    steps == 1
        || event(id)
            .sequels()
            .iter()
            .any(|next| has_steps(next, steps - 1))
}

/// Lists the events that need no other to bring them.
fn openings() -> BTreeSet<&'static StoryEventId> {
    let content = shipped();
    let unscheduled = content
        .saga
        .events
        .iter()
        .filter(|event| event.occurs != Occurrence::WhenScheduled);
    let origins = content
        .origins()
        .iter()
        .flat_map(|origin| &origin.begins_with);
    (unscheduled.map(|event| &event.id))
        .chain(content.people.wants.iter().map(|want| &want.begins))
        .chain(origins.flat_map(Consequence::sequels))
        .collect()
}

#[test]
fn there_are_enough_events_chains_perks_and_endings() {
    let content = shipped();
    let chains = openings().into_iter().filter(|id| has_steps(id, 3)).count();
    assert!(content.saga.events.len() >= 100 && chains >= 15, "{chains}");
    assert!(content.people.perks.len() >= 60 && content.saga.endings.len() >= 6);
}

#[test]
fn every_want_has_a_story_of_three_steps_and_every_origin_a_thread() {
    for want in &shipped().people.wants {
        assert!(has_steps(&want.begins, 3), "{}", want.id);
    }
    for origin in shipped().origins() {
        let mut threads = origin.begins_with.iter().flat_map(Consequence::sequels);
        assert!(threads.any(|id| has_steps(id, 2)), "{}", origin.id);
    }
}

#[test]
fn every_event_can_be_reached_and_so_can_every_ending() {
    let (mut reached, mut open) = (BTreeSet::new(), Vec::from_iter(openings()));
    while let Some(id) = open.pop() {
        if reached.insert(id) {
            open.extend(event(id).sequels());
        }
    }
    let events = &shipped().saga.events;
    assert_eq!(reached, events.iter().map(|event| &event.id).collect());
    let brought = Vec::from_iter(events.iter().flat_map(EventDef::consequences));
    let game = crew(0);
    for ending in &shipped().saga.endings {
        let (mut fate, mut flags) = (CampaignEnding::from_id(&ending.id), Vec::new());
        for fact in &ending.when {
            match fact {
                Fact::Ending(ending) => fate = Some(*ending),
                Fact::Flag(flag) => {
                    assert!(
                        brought.contains(&&Consequence::Flag(flag.clone())),
                        "{flag}"
                    );
                    flags.push(flag.as_str());
                }
                other => panic!("this test must learn to bring about {other:?}"),
            }
        }
        let game = game.clone().ended_as(fate.unwrap().id(), &flags);
        assert_eq!(game.ending_shown(), Some(ending.id.to_string()));
        assert_no_marker(&game.chronicle_text());
    }
}

#[test]
fn every_companion_has_a_line_in_every_ending_however_they_fared() {
    let mut game = crew(4);
    game.befall(FIRST, json!(["dies"]));
    game.befall(SECOND, json!(["leaves"]));
    game.befall(
        PersonId(3),
        json!([{"captured": {"event": "gaol", "within": 9}}]),
    );
    for fate in CampaignEnding::ALL {
        let game = game.clone().ended_as(fate.id(), &[]);
        assert_eq!(
            ending::epilogues(game.content, &game.campaign).len(),
            4,
            "{fate:?}"
        );
        assert_no_marker(&game.chronicle_text());
    }
}

/// The shipped events with every choice shown, and every test sure to go one way.
fn with_every_test(is_passed: bool) -> &'static Content {
    content_with(|content| {
        content.saga.events = shipped().saga.events.clone();
        for choice in content
            .saga
            .events
            .iter_mut()
            .flat_map(|event| &mut event.choices)
        {
            (choice.when, choice.unless) = (Vec::new(), Vec::new());
            let outcome = choice.outcome_for(is_passed).clone();
            choice.failure = choice.test.map(|_| outcome.clone());
            choice.outcome = outcome;
        }
    })
}

/// Stages an event, for a company with a companion to spare and all that its choices need.
fn staged(content: &'static Content, event: &EventDef) -> Game {
    let campaign = scenario(json!({"event": event.id, "ore": 5000})).start(content);
    let mut game = Game {
        content,
        campaign: campaign.unwrap(),
    };
    game.edit(|campaign| {
        let company = &mut campaign["company"];
        let spare = company["people"][0].clone();
        company["people"].as_array_mut().unwrap().push(spare);
        company["supplies"] = json!(500);
        for need in event.choices.iter().flat_map(|choice| &choice.needs) {
            match need {
                ChoiceRequirement::Good(id) => company["goods"][id.as_str()] = json!(1),
                ChoiceRequirement::Trait(id) => {
                    for person in company["people"].as_array_mut().unwrap() {
                        person["traits"].as_array_mut().unwrap().push(json!(id));
                    }
                }
                ChoiceRequirement::Ore(_) | ChoiceRequirement::Supplies(_) => {}
            }
        }
    });
    game
}

#[test]
fn slow_every_outcome_of_every_event_is_told_without_a_marker_and_can_be_left() {
    for content in [true, false].map(with_every_test) {
        for event in &content.saga.events {
            let game = staged(content, event);
            assert_no_marker(&game.scene_text());
            let choices = game.scene().choices;
            assert_eq!(choices.len(), event.choices.len(), "{}", event.id);
            for choice in choices {
                let (mut game, which) = (game.clone(), format!("{} {}", event.id, choice.index));
                assert_eq!(game.attempt(choice.command).err(), None, "{which}");
                assert!(!game.scene().outcome.is_empty(), "{which}");
                assert_no_marker(&game.scene_text());
                // An event that any captive may be drawn into leaves their prison as it was.
                let has_left_the_prison = event.occurs == Occurrence::WhenScheduled;
                for (id, person) in game.campaign.company().everyone() {
                    let mut sequels = game.campaign.saga().sequels.iter();
                    let is_forgotten = person.absence == Some(Absence::Captive)
                        && sequels.all(|sequel| sequel.cast.values().all(|&other| other != id));
                    assert!(
                        !(is_forgotten && has_left_the_prison),
                        "{which} strands a captive"
                    );
                }
                game.run(Command::MoveOn);
                assert_no_marker(&game.chronicle_text());
                assert_eq!(Run::new(game.campaign).validation_error(), None, "{which}");
            }
        }
    }
}

/// The conditions that are good to have.
const BOONS: [&str; 2] = ["warded", "resolute"];

/// What an outcome comes to, after the cost of its choice.
#[derive(Default, PartialEq)]
struct Worth {
    /// The things of which more is better.
    amounts: BTreeMap<String, i64>,
    /// The things that are neither good nor bad, such as where the story goes.
    turns: BTreeSet<String>,
}

impl Worth {
    fn of(choice: &ChoiceDef, outcome: &ChoiceOutcome, asked: &BTreeSet<&String>) -> Self {
        let mut worth = Self::default();
        let mut add = |key: String, amount: i64| *worth.amounts.entry(key).or_default() += amount;
        match &choice.needs {
            Some(ChoiceRequirement::Ore(ore)) => add("ore".into(), -i64::from(*ore)),
            Some(ChoiceRequirement::Supplies(cost)) => add("supplies".into(), -i64::from(*cost)),
            Some(ChoiceRequirement::Good(id)) => add(id.to_string(), -1),
            Some(ChoiceRequirement::Trait(_)) | None => {}
        }
        for (role, consequence) in outcome.consequences() {
            let whose = role
                .or(choice.by.as_deref())
                .filter(|_| consequence.is_personal());
            let (what, amount): (String, i64) = match consequence {
                Consequence::Ore(more) => ("ore".into(), (*more).into()),
                Consequence::Supplies(more) => ("supplies".into(), (*more).into()),
                Consequence::Clues(more) => ("clues".into(), (*more).into()),
                Consequence::Hands(more) => ("hands".into(), (*more).into()),
                Consequence::Heal(more) => ("heal".into(), (*more).into()),
                Consequence::Rest(more) => ("rest".into(), (*more).into()),
                Consequence::Train(skill, more) => (skill.id().into(), (*more).into()),
                Consequence::Pursuit(more) => ("pursuit".into(), -i64::from(*more)),
                Consequence::Unrest(more) => ("unrest".into(), -i64::from(*more)),
                Consequence::Hours(more) => ("hours".into(), -i64::from(*more)),
                Consequence::Harm(more) => ("harm".into(), -i64::from(*more)),
                Consequence::Good(id) => (id.to_string(), 1),
                Consequence::Ailment(id) if BOONS.contains(&id.as_str()) => (id.to_string(), 1),
                Consequence::Ailment(id) => (id.to_string(), -1),
                Consequence::Item(_)
                | Consequence::Perk
                | Consequence::Recruit
                | Consequence::Freed => (format!("{consequence:?}"), 1),
                Consequence::Sighted | Consequence::Dies | Consequence::Leaves => {
                    (format!("{consequence:?}"), -1)
                }
                Consequence::Flag(flag) if !asked.contains(flag) => continue,
                turn => {
                    worth.turns.insert(format!("{whose:?} {turn:?}"));
                    continue;
                }
            };
            add(what + whose.unwrap_or_default(), amount);
        }
        worth.amounts.retain(|_, amount| *amount != 0);
        worth
    }

    fn is_at_least(&self, other: &Self) -> bool {
        let amount = |worth: &Self, key: &String| worth.amounts.get(key).copied().unwrap_or(0);
        let mut keys = self.amounts.keys().chain(other.amounts.keys());
        self.turns == other.turns && keys.all(|key| amount(self, key) >= amount(other, key))
    }
}

/// Whether `better` is open whenever `worse` is, and does better however the dice fall.
fn dominates(better: &ChoiceDef, worse: &ChoiceDef, asked: &BTreeSet<&String>) -> bool {
    let is_as_affordable = match (&better.needs, &worse.needs) {
        (None, _) => true,
        (Some(ChoiceRequirement::Ore(own)), Some(ChoiceRequirement::Ore(other)))
        | (Some(ChoiceRequirement::Supplies(own)), Some(ChoiceRequirement::Supplies(other))) => {
            own <= other
        }
        (own, other) => format!("{own:?}") == format!("{other:?}"),
    };
    let facts = |choice: &ChoiceDef| format!("{:?}", (&choice.when, &choice.unless));
    let is_as_open = better.when.len() + better.unless.len() == 0 || facts(better) == facts(worse);
    let [own, other] = [better, worse].map(|choice| {
        [true, false].map(|is_success| Worth::of(choice, choice.outcome_for(is_success), asked))
    });
    let is_as_likely = (better.test.zip(worse.test)).is_some_and(|(own, other)| {
        own.skill == other.skill && own.difficulty <= other.difficulty && better.by == worse.by
    });
    let is_as_good = if is_as_likely {
        own[0].is_at_least(&other[0]) && own[1].is_at_least(&other[1])
    } else {
        own.iter()
            .all(|own| other.iter().all(|other| own.is_at_least(other)))
    };
    is_as_affordable && is_as_open && is_as_good && own != other
}

#[test]
fn no_choice_is_plainly_worse_than_another_of_its_event() {
    let saga = &shipped().saga;
    let choices = saga.events.iter().flat_map(|event| &event.choices);
    let facts = (saga.events.iter().map(|event| [&event.when, &event.unless]))
        .chain(choices.map(|choice| [&choice.when, &choice.unless]))
        .chain(
            saga.endings
                .iter()
                .map(|ending| [&ending.when, &ending.unless]),
        )
        .chain(saga.epilogues.iter().map(|line| [&line.when, &line.unless]));
    let asked = BTreeSet::from_iter(facts.flatten().flatten().filter_map(|fact| match fact {
        Fact::Flag(flag) => Some(flag),
        _ => None,
    }));
    let mut dominated = Vec::new();
    for event in &saga.events {
        for worse in &event.choices {
            let better = event
                .choices
                .iter()
                .find(|better| dominates(better, worse, &asked));
            dominated.extend(better.map(|better| {
                format!(
                    "{}: `{}` is worse than `{}`",
                    event.id, worse.label, better.label
                )
            }));
        }
    }
    assert!(dominated.is_empty(), "{dominated:#?}");
}
