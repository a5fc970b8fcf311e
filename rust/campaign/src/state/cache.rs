//! Resolved numbers, kept until an event could change them. They are never saved or compared.

use std::sync::{Arc, OnceLock};

use super::battle::{FighterId, MOST_FIGHTERS};
use super::company_stats::Outlook;
use super::person::{PersonId, Stats};
use super::{Campaign, Event};
use crate::common::tables::MOST_PEOPLE;
use crate::content::Content;

type Kept<T> = OnceLock<Arc<T>>;

#[derive(Clone, Default)]
pub(super) struct Memo {
    people: [Kept<Stats>; MOST_PEOPLE],
    fighters: [Kept<Stats>; MOST_FIGHTERS],
    outlook: Kept<Outlook>,
}

impl Campaign {
    pub fn stats(&self, content: &Content, id: PersonId) -> Option<Arc<Stats>> {
        let person = self.company.person(id)?;
        Some(kept(self.memo.people.get(id.0), || {
            Stats::of(content, person)
        }))
    }

    pub fn outlook(&self, content: &Content) -> Arc<Outlook> {
        kept(Some(&self.memo.outlook), || {
            let stats = self
                .company
                .roster()
                .filter_map(|(id, _)| self.stats(content, id));
            Outlook::from_stats(&self.company, &Vec::from_iter(stats))
        })
    }

    pub(crate) fn fighter_stats(
        &self,
        id: FighterId,
        work_out: impl FnOnce() -> Stats,
    ) -> Arc<Stats> {
        kept(self.memo.fighters.get(id.0), work_out)
    }

    /// For when the content changes.
    pub(crate) fn forget_all(&mut self) {
        self.memo = Memo::default();
    }

    /// Called before `event` is applied.
    pub(super) fn forget_for(&mut self, event: &Event) {
        let memo = &mut self.memo;
        match event {
            Event::Person(id, change)
                if self
                    .company
                    .person(*id)
                    .is_some_and(|it| change.moves_channels(it)) =>
            {
                memo.people.get_mut(id.0).map(OnceLock::take);
                memo.outlook.take();
                memo.fighters = Default::default();
            }
            Event::Recruited(_) | Event::HandsSet(..) => _ = memo.outlook.take(),
            Event::BattleBegan(_) => memo.fighters = Default::default(),
            Event::Battle(id, incident) if incident.moves_channels() => {
                memo.fighters.get_mut(id.0).map(OnceLock::take);
            }
            _ => {}
        }
    }
}

fn kept<T>(place: Option<&Kept<T>>, work_out: impl FnOnce() -> T) -> Arc<T> {
    match place {
        Some(place) => Arc::clone(place.get_or_init(|| work_out().into())),
        None => work_out().into(),
    }
}

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Memo {}

impl std::fmt::Debug for Memo {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}
