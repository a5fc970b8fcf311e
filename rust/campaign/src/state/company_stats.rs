//! What the company's assignments and crew add up to. The rules act on these numbers, and a
//! preview is the difference between two of them, so the two can't disagree.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kernel::effects::GrantKind;

use super::company::Company;
use super::person::{Assignment, PersonId, Stats};
use crate::common::tables::{Channel, CrewJob};
use crate::content::Content;
use crate::worldgen::Chunk;

pub(crate) const SAILING_PER_DECKHAND: i64 = 2;
pub(crate) const YIELD_PER_DIGGER: i64 = 3;
pub(crate) const SUPPLIES_PER_FORAGER: i64 = 1;
/// The daily wage of each named person but the leader. A hand costs one ore, after the first
/// `UNPAID_HANDS`.
pub(crate) const WAGE: u64 = 6;
const UNPAID_HANDS: u32 = 4;
pub(crate) const HANDS_PER_RATION: u32 = 4;
/// A site yields one percent more for this much of its overseer's resource fidelity.
const FIDELITY_PER_SITE_PERCENT: i64 = 3;

/// The bonuses, income and costs that follow from the company's assignments and crew.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompanyStats {
    /// The percentage added to the fleet's speed.
    pub sailing: i64,
    /// The percentage added to the speed of capturing points.
    pub capture: i64,
    /// The percentage added to recovery during a rest.
    pub care: i64,
    /// The percentage added to learning in Training.
    pub teaching: i64,
    /// The percentage that an overseer adds to each planet's production.
    pub sites: BTreeMap<Chunk, i64>,
    /// The percentage that diggers add to all production.
    pub digging: i64,
    /// The ore that governors collect in a day.
    pub dues: i64,
    /// The supplies produced in a day.
    pub supplies_raised: i64,
    /// The supplies eaten in a day.
    pub supplies_eaten: i64,
    /// The clues found in a day.
    pub clue_work: i64,
    /// How much the company attracts bad story events.
    pub event_risk: i64,
    /// The ore that is paid each dawn.
    pub wages: u64,
    /// The tags of everyone assigned to Camp, which the whole company may use.
    pub unlocks: BTreeSet<String>,
}

impl CompanyStats {
    /// Computes the stats of a company, without the cache.
    pub fn of(content: &Content, company: &Company) -> Self {
        let stats: Vec<_> = company
            .roster()
            .map(|(_, person)| Arc::new(Stats::of(content, person)))
            .collect();
        Self::from_stats(company, &stats)
    }

    /// `stats` are those of the whole roster, in order.
    pub(crate) fn from_stats(company: &Company, stats: &[Arc<Stats>]) -> Self {
        let hands = |job| i64::from(company.hands(job));
        let mut totals = Self {
            digging: YIELD_PER_DIGGER * hands(CrewJob::Diggers),
            supplies_raised: SUPPLIES_PER_FORAGER * hands(CrewJob::Foragers),
            supplies_eaten: company.all_hands().div_ceil(HANDS_PER_RATION).into(),
            wages: WAGE * company.size().saturating_sub(1) as u64
                + u64::from(company.all_hands().saturating_sub(UNPAID_HANDS)),
            ..Self::default()
        };
        for ((id, person), stats) in company.roster().zip(stats) {
            totals.add(company, id, person.assignment, stats);
        }
        totals.sailing += SAILING_PER_DECKHAND * hands(CrewJob::Deckhands);
        totals
    }

    fn add(&mut self, company: &Company, id: PersonId, assignment: Assignment, stats: &Stats) {
        let contribution = |channel| stats.get(channel).max(0);
        self.event_risk += stats.get(Channel::EventRisk);
        self.supplies_eaten += i64::from(assignment.is_aboard());
        if company.is_in_party(id) {
            self.capture += contribution(Channel::Presence);
        }
        match assignment {
            Assignment::Core => self.sailing = self.sailing.max(contribution(Channel::Seamanship)),
            Assignment::Camp => {
                self.care = self.care.max(contribution(Channel::Care));
                self.unlocks.extend(
                    stats
                        .resolved
                        .granted(GrantKind::Tag)
                        .map(|(tag, _)| tag.to_owned()),
                );
            }
            Assignment::Site(chunk) => {
                _ = self.sites.insert(
                    chunk,
                    contribution(Channel::ResourceFidelity) / FIDELITY_PER_SITE_PERCENT,
                )
            }
            Assignment::Mission => self.clue_work += contribution(Channel::ClueWork),
            Assignment::Settlement(_) => self.supplies_raised += contribution(Channel::Husbandry),
            Assignment::Teaching => {
                self.teaching = self.teaching.max(contribution(Channel::Teaching))
            }
            Assignment::Governance(_) => self.dues += contribution(Channel::Governance),
            Assignment::Party | Assignment::Training(_) => {}
        }
    }
}
