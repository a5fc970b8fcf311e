//! The camp's section on the unnamed crew.

use kernel::text;

use crate::common::tables::{CrewJob, Table};
use crate::company::Order;
use crate::state::{SAILING_PER_DECKHAND, SUPPLIES_PER_FORAGER, YIELD_PER_DIGGER};
use crate::view::pages::{Entry, PersonView, Section};

impl PersonView<'_> {
    pub(super) fn crew(&self) -> Section {
        let company = self.campaign.company();
        let entry = |&to: &CrewJob| {
            let summary = match to {
                CrewJob::Deckhands => text!(
                    "Each makes the ship {share} percent faster.",
                    share = SAILING_PER_DECKHAND
                ),
                CrewJob::Diggers => text!(
                    "Each makes every extractor yield {share} percent more.",
                    share = YIELD_PER_DIGGER
                ),
                CrewJob::Foragers => text!(
                    "Each brings in {supplies} supply a day.",
                    supplies = SUPPLIES_PER_FORAGER
                ),
            };
            let entry = Entry {
                value: company.hands(to).into(),
                summary,
                ..Entry::new(to.id(), to.label().capitalised())
            };
            let others = CrewJob::ALL.iter().filter(|&&from| from != to);
            others.fold(entry, |entry, &from| {
                entry.with_action(
                    text!("Take one from the {job}", job = from.label()),
                    Order::MoveHand { from, to },
                )
            })
        };
        Section::new("crew", text!("Crew"), CrewJob::ALL.iter().map(entry))
            .with_note(text!("hands: {hands}", hands = company.all_hands()))
    }
}
