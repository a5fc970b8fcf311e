//! The codex: all that there is to meet, with a blank for each entry that has not been.

use kernel::text;
use kernel::text::Text;

use super::{Entry, Page, Picture, Tile, count};
use crate::common::tables::Table;
use crate::content::{Content, Definition, EventDef, PlanetKind, PlanetLook, TraitGroup};
use crate::hall::Hall;
use crate::hall::met::Kind;
use crate::view::face::Face;
use crate::view::text::DOT;

/// A story was about different people in each run, so the codex withholds names as an old novel does.
const ROLE_NAMES: [&str; 3] = ["A——", "B——", "C——"];
const LEADER_NAME: &str = "L——";
const PLANET_NAME: &str = "N——";

/// The entries of one kind.
pub struct Shelf {
    pub title: Text,
    /// How many of the entries have been met.
    pub met: usize,
    /// Those that have been met come first.
    pub entries: Vec<Entry>,
}

/// What there is to say of an entry once it is met.
struct Subject {
    id: String,
    name: Text,
    blurb: Text,
    picture: Picture,
}

impl Shelf {
    /// Returns its title and its count, as in `Foes · 12 of 28`.
    pub fn label(&self) -> Text {
        Text::join(
            DOT,
            [self.title.clone(), count(self.met, self.entries.len())],
        )
    }

    fn new(hall: &Hall, kind: Kind, title: Text, subjects: impl Iterator<Item = Subject>) -> Self {
        let (met, unmet): (Vec<_>, Vec<_>) =
            subjects.partition(|subject| hall.met.contains(&kind.key(&subject.id)));
        Self {
            met: met.len(),
            entries: (met.into_iter().map(|subject| subject.entry(&title)))
                .chain(unmet.iter().map(|_| blank()))
                .collect(),
            title,
        }
    }
}

pub(super) fn shelves(content: &Content, hall: &Hall) -> Vec<Shelf> {
    let (people, saga) = (&content.people, &content.saga);
    let foes = content.battle.foes.iter();
    let foes = foes.map(|foe| Subject::of(foe, format!("foes/{}", foe.emblem)));
    let perks = people.perks.iter();
    let perks = perks.map(|perk| Subject::of(perk, format!("perks/{}", perk.skill.id())));
    let gear = people.items.iter().filter(|item| item.is_rare);
    let gear = gear.map(|item| Subject::of(item, format!("rewards/{}", item.slot.id())));
    let marks = people
        .traits
        .iter()
        .filter(|mark| mark.group == TraitGroup::Acquired);
    let marks = marks.map(|mark| Subject::of(mark, "ui/mark"));
    let ties = people.ties.iter();
    let ties = ties.map(|tie| {
        Subject::of(
            tie,
            if tie.is_grudge {
                "ui/grudge"
            } else {
                "ui/bond"
            },
        )
    });
    let cast = saga.speakers.iter().map(|speaker| Subject {
        picture: Picture::Face(Face::written(content, &speaker.face)),
        ..Subject::of(speaker, "")
    });
    let worlds = content.planet_kinds.iter().map(Subject::of_world);
    let stories = saga.events.iter().map(Subject::of_story);
    let endings = saga
        .endings
        .iter()
        .map(|ending| Subject::of(ending, &ending.emblem));
    vec![
        Shelf::new(hall, Kind::Foe, text!("Foes"), foes),
        Shelf::new(hall, Kind::Perk, text!("Perks"), perks),
        Shelf::new(hall, Kind::Item, text!("Rare gear"), gear),
        Shelf::new(hall, Kind::Trait, text!("Marks"), marks),
        Shelf::new(hall, Kind::Tie, text!("Ties"), ties),
        Shelf::new(hall, Kind::Speaker, text!("People"), cast),
        Shelf::new(hall, Kind::Planet, text!("Worlds"), worlds),
        Shelf::new(hall, Kind::Event, text!("Stories"), stories),
        Shelf::new(hall, Kind::Ending, text!("Endings"), endings),
    ]
}

pub(super) fn total(shelves: &[Shelf]) -> Text {
    let met = shelves.iter().map(|shelf| shelf.met).sum();
    let all = shelves.iter().map(|shelf| shelf.entries.len()).sum();
    text!("Codex: {count}", count = count(met, all))
}

impl Subject {
    fn of(definition: &impl Definition, emblem: impl Into<String>) -> Self {
        Self {
            id: definition.id().into(),
            name: definition.name(),
            blurb: definition.blurb(),
            picture: Picture::Emblem(emblem.into()),
        }
    }

    fn of_story(event: &EventDef) -> Self {
        let mut story = Self::of(event, format!("story/{}", event.emblem));
        for (role, name) in event.roles.iter().zip(ROLE_NAMES) {
            story.name = story.name.with(role.id.clone(), Text::verbatim(name));
            story.blurb = story.blurb.with(role.id.clone(), Text::verbatim(name));
        }
        story
    }

    fn of_world(kind: &PlanetKind) -> Self {
        let emblem = match kind.look {
            PlanetLook::Craters => "story/stone",
            PlanetLook::Cracks => "story/frost",
            PlanetLook::Blooms => "story/well",
            PlanetLook::Flows => "story/flame",
            PlanetLook::Bands => "story/whale",
            PlanetLook::Rings => "story/coffin",
        };
        Self {
            id: kind.id.to_string(),
            name: Text::phrase(kind.name.clone()),
            blurb: Text::phrase(kind.blurb.clone()),
            picture: Picture::Emblem(emblem.into()),
        }
    }

    fn entry(self, shelf: &Text) -> Entry {
        let filled = |text: Text| {
            text.with("leader", Text::verbatim(LEADER_NAME))
                .with("name", Text::verbatim(LEADER_NAME))
                .with("planet", Text::verbatim(PLANET_NAME))
        };
        let title = filled(self.name).capitalised();
        Entry {
            tile: Tile {
                picture: self.picture.clone(),
                title: title.clone(),
                note: Text::default(),
                is_faint: false,
            },
            page: Some(Page {
                picture: self.picture,
                title,
                facts: shelf.clone(),
                prose: filled(self.blurb),
                people: Vec::new(),
                outset: None,
            }),
        }
    }
}

fn blank() -> Entry {
    Entry {
        tile: Tile {
            picture: Picture::Emblem("ui/codex".into()),
            title: text!("Not met yet"),
            note: Text::default(),
            is_faint: true,
        },
        page: None,
    }
}
