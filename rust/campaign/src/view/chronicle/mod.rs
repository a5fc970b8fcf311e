//! The campaign as a story, written from what happened: the ending, or the tale so far.

mod entry;

use kernel::text;
use kernel::text::Text;

pub use self::entry::Notice;
use super::sky::ObjectiveView;
use super::text::{DOT, Line, character};
use crate::common::tables::Table;
use crate::content::{Catalogue, Content, Definition, TraitGroup};
use crate::state::{Campaign, HistoryEntry, Person};

/// What the chronicle screen shows: the ending or the current goal, and the story so far.
pub struct ChronicleView {
    pub emblem: String,
    pub title: Text,
    /// A line of totals, such as days and battles.
    pub tally: Text,
    pub prose: Text,
    /// A line for each day on which anything happened.
    pub days: Vec<Line>,
    /// A line for each named person.
    pub people: Vec<Line>,
}

impl ChronicleView {
    /// Builds the chronicle of a campaign, whether or not it has ended.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let saga = campaign.saga();
        let ending = saga
            .fate
            .and_then(|ending| content.saga.endings.by_id(ending.id()));
        let leader = campaign
            .company()
            .people
            .first()
            .map(Person::name)
            .unwrap_or_default();
        let tally = [
            campaign.clock().day_text(),
            text!("worlds: {worlds}", worlds = campaign.worlds_held()),
            text!(
                "battles: {battles}, {defeats} lost",
                battles = campaign.battles(),
                defeats = saga.defeats()
            ),
            content.saga.difficulties.name_of(&saga.difficulty),
            text!("seed {seed}", seed = campaign.world_seed()),
        ];
        Self {
            emblem: ending.map_or("story/roll", |ending| &ending.emblem).into(),
            title: ending.map_or(text!("The tale so far"), Definition::name),
            tally: Text::join(DOT, tally),
            prose: ending.map_or_else(
                || ObjectiveView::new(content, campaign).text,
                |ending| ending.blurb().with("name", leader),
            ),
            days: days(content, campaign),
            people: campaign
                .company()
                .people
                .iter()
                .map(|person| person_summary(content, person))
                .collect(),
        }
    }
}

fn days(content: &Content, campaign: &Campaign) -> Vec<Line> {
    let joinings = campaign
        .company()
        .people
        .iter()
        .skip(1)
        .filter_map(|person| {
            Some((
                person.history.first()?.0,
                text!("{name} came aboard.", name = person.name()),
            ))
        });
    let chronicle = campaign
        .saga()
        .annals
        .iter()
        .map(|(day, entry)| (*day, entry.text(content)));
    let mut entries = Vec::from_iter(
        [(1, text!("You cast off."))]
            .into_iter()
            .chain(chronicle)
            .chain(joinings),
    );
    entries.sort_by_key(|&(day, _)| day);
    let day = |entries: &[(u64, Text)]| {
        Line::new(
            text!("Day {day}", day = entries[0].0),
            Text::join(" ", entries.iter().map(|(_, sentence)| sentence.clone())),
        )
    };
    entries
        .chunk_by(|first, second| first.0 == second.0)
        .map(day)
        .collect()
}

fn person_summary(content: &Content, person: &Person) -> Line {
    let count = |matches: fn(&HistoryEntry) -> bool| {
        person
            .history
            .iter()
            .filter(|(_, entry)| matches(entry))
            .count()
    };
    let trait_names = person
        .traits
        .iter()
        .filter_map(|id| content.people.traits.by_id(id))
        .filter(|definition| definition.group == TraitGroup::Acquired);
    let trait_names =
        Some(Text::join(", ", trait_names.map(Definition::name))).filter(|list| !list.is_empty());
    let best = person
        .skills
        .iter()
        .max_by_key(|(_, progress)| progress.progress);
    let sentences = [
        Some(text!(
            "{lineage}.",
            lineage = character::race_and_calling(
                content,
                Some(person.character.race()),
                Some(person.character.calling())
            )
        )),
        Some(count(|entry| matches!(entry, HistoryEntry::Conquered(_))))
            .filter(|&count| count > 0)
            .map(|count| text!("Worlds taken: {worlds}.", worlds = count)),
        Some(count(|entry| *entry == HistoryEntry::Collapsed))
            .filter(|&count| count > 0)
            .map(|count| text!("Times carried off: {times}.", times = count)),
        best.map(|(skill, progress)| {
            text!(
                "Best at {skill}, rank {rank}.",
                skill = skill.label(),
                rank = progress.rank()
            )
        }),
        trait_names.map(|list| text!("Came out of it {marks}.", marks = list)),
    ];
    Line::new(
        person.name(),
        Text::join(" ", sentences.into_iter().flatten()),
    )
}
