//! The card at the end of a battle.

use kernel::text;
use kernel::text::Text;

use super::objective;
use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::tables::Table;
use crate::content::{Catalogue, Definition, LootId};
use crate::state::{BattleResult, FighterId, FighterKind, SKILL_POINT};
use crate::view::text::Line;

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
        })
    }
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
        .map(|(_, entry)| entry.text(&field.content.people));
    let told = Text::join(" ", deeds.chain(gains));
    (!told.is_empty()).then(|| Line::new(field.short_name(id), told))
}
