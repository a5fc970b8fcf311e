//! The card at the end of a battle.

use kernel::text;
use kernel::text::Text;

use super::objective;
use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::tables::Table;
use crate::content::{Catalogue, Definition, LootId};
use crate::state::{
    BattleResult, ChronicleEntry, FighterId, FighterKind, HistoryEntry, SKILL_POINT,
};
use crate::view::face::Face;
use crate::view::text::{Line, effect_lines, reaction_texts, summarise};

/// The summary that is shown when a battle is over.
pub struct EndingCard {
    pub verdict: BattleResult,
    pub title: Text,
    pub story: Text,
    /// The ore that was won, or lost if it is negative.
    pub ore: i64,
    pub spoils: Text,
    /// A line for each of the party: what they learned, and what happened to them.
    pub growth: Vec<Line>,
    /// The marks that were earned, and any tie that formed.
    pub deeds: Vec<DeedView>,
}

/// A deed that has earned someone a mark, or tied two people.
pub struct DeedView {
    pub faces: Vec<Face>,
    /// The name of the mark or the tie.
    pub title: Text,
    /// What was done, and what follows from it.
    pub text: Text,
}

impl EndingCard {
    /// Builds the card, or returns `None` while the battle goes on.
    pub fn new(field: Battlefield) -> Option<Self> {
        let ending = field.battle.ending.as_ref()?;
        let (title, story) = objective::ending_text(field, ending);
        let spoil = |id: &LootId| match field.content.battle.goods.by_id(&id.as_good()) {
            Some(good) => good.name(),
            None => text!(
                "{item} (in the hold)",
                item = field.content.people.items.name_of(&id.as_item())
            ),
        };
        Some(Self {
            verdict: ending.verdict,
            title,
            story,
            ore: ending.ore.0,
            spoils: Text::join(", ", ending.spoils.iter().map(spoil)),
            growth: field
                .side(Side::Party)
                .filter_map(|id| growth(field, id))
                .collect(),
            deeds: deeds(field),
        })
    }
}

fn deeds(field: Battlefield) -> Vec<DeedView> {
    let (content, campaign, people) = (field.content, field.campaign, &field.content.people);
    let since = campaign
        .saga()
        .annals
        .iter()
        .skip(field.battle.annals_before);
    let view = |entry: &ChronicleEntry| {
        let (ids, title, rules) = match entry {
            ChronicleEntry::Marked(id, mark) => {
                let (mark, stats) = (people.traits.by_id(mark)?, campaign.stats(content, *id)?);
                let effects = summarise(&effect_lines(content, &stats, &mark.effects, ("", 0)));
                let reactions = reaction_texts(&mark.reactions, &stats, field.battle.danger);
                let title = text!("A mark: {mark}", mark = mark.name());
                (
                    vec![*id],
                    title,
                    Text::join(" ", reactions.chain([effects])),
                )
            }
            ChronicleEntry::Tied(pair, kind) => {
                let (tie, stats) = (people.ties.by_id(kind)?, campaign.stats(content, pair[0])?);
                (
                    pair.to_vec(),
                    tie.title(),
                    tie.rules(content, &stats, field.battle.danger),
                )
            }
            _ => return None,
        };
        let people = ids
            .into_iter()
            .filter_map(|id| campaign.company().person(id));
        Some(DeedView {
            faces: people.map(|person| Face::of(content, person)).collect(),
            title,
            text: Text::join(" ", [entry.text(content, campaign), rules]),
        })
    };
    since.filter_map(|(_, entry)| view(entry)).collect()
}

fn growth(field: Battlefield, id: FighterId) -> Option<Line> {
    let (
        person,
        FighterKind::Person {
            deeds, progress, ..
        },
    ) = (field.person(id)?, &field.fighter(id).who)
    else {
        return None;
    };
    let gains = person.skills.iter().filter_map(|(skill, now)| {
        let points = now
            .progress
            .saturating_sub(progress.get(skill).copied().unwrap_or_default())
            / SKILL_POINT;
        (points > 0).then(|| text!("{skill} +{points}", skill = skill.label(), points = points))
    });
    let gains = Some(Text::join(", ", gains))
        .filter(|list| !list.is_empty())
        .map(|list| text!("{gains}.", gains = list.capitalised()));
    let deeds = person
        .history
        .iter()
        .skip(*deeds)
        // Marks and ties have a place of their own on the card.
        .filter(|(_, entry)| !matches!(entry, HistoryEntry::Became(_) | HistoryEntry::Tied { .. }))
        .map(|(_, entry)| entry.text(&field.content.people));
    let told = Text::join(" ", deeds.chain(gains));
    (!told.is_empty()).then(|| Line::new(field.short_name(id), told))
}
