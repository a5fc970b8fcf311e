//! Tells the chronicle's entries as chapters, each of which ends when a stronghold falls.

use kernel::text;
use kernel::text::Text;

use crate::content::{Catalogue, Content, Definition, StoryEventId};
use crate::state::{Campaign, ChronicleEntry, PersonId};
use crate::view::encounter::with_cast;
use crate::view::face::Face;
use crate::view::text::DOT;

/// The most faces beside one passage.
const MAX_FACES: usize = 2;

/// A stretch of the campaign.
pub struct Chapter {
    pub title: Text,
    /// The days that it covers.
    pub days: Text,
    pub passages: Vec<Passage>,
}

/// A paragraph of the chronicle: one thread of a story, or the plain events between two.
pub struct Passage {
    pub faces: Vec<Face>,
    /// The name of the story that it tells, if it tells one.
    pub title: Text,
    pub text: Text,
}

/// The entries that make one passage.
#[derive(Default)]
struct Thread<'a> {
    entries: Vec<&'a ChronicleEntry>,
    /// The events that would carry it on.
    sequels: Vec<&'a StoryEventId>,
}

/// The kinds of entry that run together into one passage, when they come in a row.
#[derive(PartialEq)]
enum Strand {
    Story,
    Joining,
    Deed,
    Voyage,
}

impl Strand {
    fn of(entry: &ChronicleEntry) -> Self {
        match entry {
            ChronicleEntry::Met { .. } | ChronicleEntry::Missed { .. } => Self::Story,
            ChronicleEntry::Joined(_) => Self::Joining,
            ChronicleEntry::Marked(..) | ChronicleEntry::Tied(..) => Self::Deed,
            _ => Self::Voyage,
        }
    }
}

pub(super) fn all(content: &Content, campaign: &Campaign) -> Vec<Chapter> {
    let annals = &campaign.saga().annals;
    // The spoils of a stronghold belong to its chapter.
    let is_stormed =
        |index: usize| matches!(annals.get(index), Some((_, ChronicleEntry::Stormed { .. })));
    let is_won = |index: usize| matches!(annals.get(index), Some((_, ChronicleEntry::Won(_))));
    let ends = (0..annals.len()).filter(|&index| is_stormed(index));
    let ends = ends
        .map(|index| index + 1 + usize::from(is_won(index + 1)))
        .chain([annals.len()]);
    let bounds = Vec::from_iter([0].into_iter().chain(ends));
    let stretches = bounds
        .windows(2)
        .filter_map(|pair| annals.get(pair[0]..pair[1]));
    let stretches = stretches.filter(|stretch| !stretch.is_empty());
    let mut chapters = Vec::from_iter(stretches.map(|stretch| chapter(content, campaign, stretch)));
    if chapters.is_empty() {
        chapters.push(chapter(content, campaign, &[]));
    }
    let origin = content.origin(campaign.origin_id());
    let opening = origin.zip(campaign.company().person(PersonId::LEADER));
    if let Some(((origin, leader), first)) = opening.zip(chapters.first_mut()) {
        let passage = Passage {
            faces: vec![Face::of(content, leader)],
            title: origin.name(),
            text: Text::phrase(origin.blurb.clone()),
        };
        first.passages.insert(0, passage);
    }
    chapters
}

fn chapter(content: &Content, campaign: &Campaign, stretch: &[(u64, ChronicleEntry)]) -> Chapter {
    let day_of = |entry: Option<&(u64, _)>| entry.map_or(1, |(day, _)| *day);
    let (first, last) = (day_of(stretch.first()), day_of(stretch.last()));
    let stormed = stretch.iter().find_map(|(_, entry)| match entry {
        ChronicleEntry::Stormed { stronghold, .. } => Some(stronghold),
        _ => None,
    });
    let title = match stormed {
        Some(stronghold) => content.saga.strongholds.name_of(stronghold).capitalised(),
        _ if campaign.saga().fate.is_some() => text!("The end of it"),
        _ if campaign.strongholds_fallen() > 0 => text!("Since then"),
        _ => text!("Casting off"),
    };
    let threads = threads(content, stretch.iter().map(|(_, entry)| entry));
    let passages = threads
        .iter()
        .map(|thread| passage(content, campaign, thread));
    Chapter {
        title,
        days: if first == last {
            text!("day {day}", day = first)
        } else {
            text!("days {first} to {last}", first = first, last = last)
        },
        passages: passages
            .filter(|passage| !passage.text.is_empty())
            .collect(),
    }
}

/// Gathers the steps of each story into one thread, and each run of plain entries into another.
fn threads<'a>(
    content: &'a Content,
    entries: impl Iterator<Item = &'a ChronicleEntry>,
) -> Vec<Thread<'a>> {
    let mut threads: Vec<Thread> = Vec::new();
    for entry in entries.filter(|entry| is_worth_telling(entry)) {
        let (story, sequels) = match entry {
            ChronicleEntry::Met { event, .. } => {
                let sequels = content
                    .saga
                    .events
                    .by_id(event)
                    .map(|event| event.sequels());
                (Some(event), Vec::from_iter(sequels.unwrap_or_default()))
            }
            ChronicleEntry::Missed { event, .. } => (Some(event), Vec::new()),
            _ => (None, Vec::new()),
        };
        let earlier = match story {
            Some(event) => threads
                .iter_mut()
                .rfind(|thread| thread.sequels.contains(&event)),
            None => threads.last_mut().filter(|thread| {
                thread
                    .entries
                    .first()
                    .is_some_and(|first| Strand::of(first) == Strand::of(entry))
            }),
        };
        match earlier {
            Some(thread) => {
                thread.entries.push(entry);
                thread.sequels = sequels;
            }
            None => threads.push(Thread {
                entries: vec![entry],
                sequels,
            }),
        }
    }
    threads
}

/// Leaves out the bookkeeping, and what the record of an event has told already.
fn is_worth_telling(entry: &ChronicleEntry) -> bool {
    !matches!(
        entry,
        ChronicleEntry::Earned(_)
            | ChronicleEntry::Forfeited(_)
            | ChronicleEntry::WentCold(_)
            | ChronicleEntry::Went(..)
            | ChronicleEntry::Freed(_)
    )
}

fn passage(content: &Content, campaign: &Campaign, thread: &Thread) -> Passage {
    let event = thread.entries.first().and_then(|entry| match entry {
        ChronicleEntry::Met {
            event,
            cast,
            planet,
            ..
        } => Some((content.saga.events.by_id(event)?, cast, planet)),
        _ => None,
    });
    let speakers = event.iter().flat_map(|(event, ..)| &event.speakers);
    let speakers = speakers.filter_map(|id| content.saga.speakers.by_id(id));
    let mut people = Vec::new();
    for id in thread.entries.iter().flat_map(|entry| entry.people()) {
        people.extend(Some(id).filter(|id| !people.contains(id)));
    }
    let deeds = thread.entries.iter().filter_map(|entry| match entry {
        ChronicleEntry::Marked(_, mark) => Some(content.people.traits.name_of(mark)),
        ChronicleEntry::Tied(_, tie) => Some(content.people.ties.name_of(tie)),
        _ => None,
    });
    let people = people
        .into_iter()
        .filter_map(|id| campaign.company().person(id));
    let faces = speakers
        .take(1)
        .map(|speaker| Face::written(content, &speaker.face));
    let faces = faces.chain(people.map(|person| Face::of(content, person)));
    Passage {
        faces: faces.take(MAX_FACES).collect(),
        title: event.map_or_else(
            || Text::join(DOT, deeds),
            |(event, cast, planet)| with_cast(event.name(), campaign, event, cast, planet),
        ),
        text: Text::join(
            " ",
            thread
                .entries
                .iter()
                .map(|entry| sentence(content, campaign, entry)),
        ),
    }
}

/// As [`ChronicleEntry::text`], but a stronghold's fall is told in full.
fn sentence(content: &Content, campaign: &Campaign, entry: &ChronicleEntry) -> Text {
    let fall = match entry {
        ChronicleEntry::Stormed { stronghold, planet } => {
            (content.saga.strongholds.by_id(stronghold)).map(|stronghold| {
                Text::phrase(stronghold.fall.clone()).with("planet", Text::verbatim(planet))
            })
        }
        _ => None,
    };
    Text::join(" ", [entry.text(content, campaign)].into_iter().chain(fall))
}
