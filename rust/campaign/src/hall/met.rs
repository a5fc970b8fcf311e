//! What counts as meeting an entry of content. The codex and the bot's trials both go by this.
//!
//! An entry's key is `kind:id`. Halls store these keys, so a kind is never renamed.

use crate::content::{Catalogue, Content, StoryEventId};
use crate::state::{
    Campaign, ChronicleEntry, Event, Fighter, FighterEvent, FighterKind, MoveId, Person,
    PersonEvent, Reward, SagaEvent,
};
use crate::story::ending;

/// The kinds of entry that can be met.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    Foe,
    Technique,
    Good,
    Item,
    Trait,
    Perk,
    Tie,
    Speaker,
    Planet,
    Event,
    Ending,
}

impl Kind {
    pub(super) fn key(self, id: impl std::fmt::Display) -> String {
        format!("{}:{id}", <&str>::from(self))
    }
}

/// Lists the keys of what an event shows the player.
pub fn in_event(content: &Content, event: &Event) -> Vec<String> {
    vec![match event {
        Event::Battle(_, FighterEvent::Joined(fighter)) => return Vec::from_iter(foe(fighter)),
        Event::Battle(_, FighterEvent::Committed(MoveId::Technique(id))) => Kind::Technique.key(id),
        Event::GoodsSet(id, _) => Kind::Good.key(id),
        Event::Stowed(item) | Event::Person(_, PersonEvent::Gained(item)) => {
            Kind::Item.key(&item.kind)
        }
        Event::Person(_, PersonEvent::TraitGained(id)) => Kind::Trait.key(id),
        Event::Person(_, PersonEvent::PerkTaken(id)) => Kind::Perk.key(id),
        Event::RewardsSet(rewards) => {
            let gear = rewards.iter().filter_map(|reward| match reward {
                Reward::Gear(item) => Some(Kind::Item.key(&item.kind)),
                Reward::Prize(_) => None,
            });
            return gear.collect();
        }
        Event::TieSet(_, Some(id)) => Kind::Tie.key(id),
        Event::Saga(SagaEvent::Encounter(Some(encounter))) => {
            return in_story(content, &encounter.event);
        }
        _ => return Vec::new(),
    }]
}

/// Lists the keys of what a campaign holds or remembers. Some of it came by no event, such as the
/// leader's first gear and the ending.
pub fn in_campaign(content: &Content, campaign: &Campaign) -> Vec<String> {
    let (company, saga, sky) = (campaign.company(), campaign.saga(), campaign.sky(content));
    let mut keys = Vec::from_iter(company.people.iter().flat_map(on_person));
    keys.extend(company.hold.iter().map(|item| Kind::Item.key(&item.kind)));
    keys.extend(company.ties.iter().map(|tie| Kind::Tie.key(&tie.kind)));
    let fighters = campaign
        .battle()
        .into_iter()
        .flat_map(|battle| &battle.fighters);
    keys.extend(fighters.filter_map(foe));
    let visited = campaign.visited_planets().keys();
    let visited = visited.filter_map(|planet| sky.planet(planet.chunk()?));
    keys.extend(visited.map(|planet| Kind::Planet.key(&planet.kind.id)));
    for (_, entry) in &saga.annals {
        if let ChronicleEntry::Met { event, .. } = entry {
            keys.extend(in_story(content, event));
        }
    }
    // A last story event can still change which ending it is.
    let ending = ending::shown(content, campaign).filter(|_| campaign.is_over());
    keys.extend(ending.map(|ending| Kind::Ending.key(&ending.id)));
    keys
}

fn foe(fighter: &Fighter) -> Option<String> {
    match &fighter.who {
        FighterKind::Foe { kind, .. } => Some(Kind::Foe.key(kind)),
        FighterKind::Person { .. } => None,
    }
}

fn on_person(person: &Person) -> impl Iterator<Item = String> {
    let gear = person.gear.iter().map(|item| Kind::Item.key(&item.kind));
    gear.chain(person.traits.iter().map(|id| Kind::Trait.key(id)))
        .chain(person.perks.iter().map(|id| Kind::Perk.key(id)))
}

fn in_story(content: &Content, id: &StoryEventId) -> Vec<String> {
    let event = content.saga.events.by_id(id);
    let speakers = event.into_iter().flat_map(|event| &event.speakers);
    let speakers = speakers.map(|speaker| Kind::Speaker.key(speaker));
    speakers.chain([Kind::Event.key(id)]).collect()
}
