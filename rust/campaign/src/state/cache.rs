//! Resolved numbers, kept until an event could change them. They are never saved or compared.

use std::sync::{Arc, OnceLock};

use super::battle::{FighterId, MAX_FIGHTERS};
use super::company_stats::CompanyStats;
use super::person::{PersonId, Stats};
use super::{Campaign, Event};
use crate::common::tables::MAX_PEOPLE;
use crate::content::Content;

type Cached<T> = OnceLock<Arc<T>>;

#[derive(Clone, Default)]
pub(super) struct StatsCache {
    people: [Cached<Stats>; MAX_PEOPLE],
    fighters: [Cached<Stats>; MAX_FIGHTERS],
    outlook: Cached<CompanyStats>,
}

impl Campaign {
    pub fn stats(&self, content: &Content, id: PersonId) -> Option<Arc<Stats>> {
        let person = self.company.person(id)?;
        Some(cached(self.memo.people.get(id.0), || {
            Stats::of(content, person)
        }))
    }

    pub fn company_stats(&self, content: &Content) -> Arc<CompanyStats> {
        cached(Some(&self.memo.outlook), || {
            let stats = self
                .company
                .roster()
                .filter_map(|(id, _)| self.stats(content, id));
            CompanyStats::from_stats(&self.company, &Vec::from_iter(stats))
        })
    }

    pub(crate) fn fighter_stats(
        &self,
        id: FighterId,
        work_out: impl FnOnce() -> Stats,
    ) -> Arc<Stats> {
        cached(self.memo.fighters.get(id.0), work_out)
    }

    /// For when the content changes.
    pub(crate) fn clear_cache(&mut self) {
        self.memo = StatsCache::default();
    }

    /// Called before `event` is applied.
    pub(super) fn invalidate_for(&mut self, event: &Event) {
        let memo = &mut self.memo;
        match event {
            Event::Person(id, change)
                if self
                    .company
                    .person(*id)
                    .is_some_and(|it| change.changes_stats(it)) =>
            {
                memo.people.get_mut(id.0).map(OnceLock::take);
                memo.outlook.take();
                memo.fighters = Default::default();
            }
            Event::Recruited(_) | Event::HandsSet(..) => _ = memo.outlook.take(),
            Event::BattleBegan(_) => memo.fighters = Default::default(),
            Event::Battle(id, incident) if incident.changes_stats() => {
                memo.fighters.get_mut(id.0).map(OnceLock::take);
            }
            _ => {}
        }
    }
}

fn cached<T>(place: Option<&Cached<T>>, work_out: impl FnOnce() -> T) -> Arc<T> {
    match place {
        Some(place) => Arc::clone(place.get_or_init(|| work_out().into())),
        None => work_out().into(),
    }
}

impl PartialEq for StatsCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for StatsCache {}

impl std::fmt::Debug for StatsCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}
