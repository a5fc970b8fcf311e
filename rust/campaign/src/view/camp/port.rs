//! The camp page for a port's contracts and rumour, and for selling from the hold.

use kernel::text;
use kernel::text::Text;

use crate::common::clock::duration_text;
use crate::company::{Order, Port, RUMOUR_CLUES, WORLDS_BEFORE_CONTRACTS};
use crate::state::{Contract, Deed, Item, Job};
use crate::strategy::contracts;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::sky::{PlanetView, leagues_text};

impl PersonView<'_> {
    pub(super) fn contracts(&self) -> Section {
        let held = self.campaign.voyage().contracts.iter().enumerate();
        let entries =
            held.map(|(index, contract)| self.contract(format!("contract_{index}"), contract));
        Section::new("contracts", text!("Your contracts"), entries)
            .with_empty_text(text!("You have taken none on."))
    }

    pub(super) fn offers(&self) -> Section {
        let port = Port::here(self.content, self.campaign);
        let offers = port.map(Port::contracts).unwrap_or_default();
        let contracts = offers.iter().enumerate().map(|(offer, contract)| {
            self.contract(format!("offer_{offer}"), contract)
                .with_action(text!("Take it on"), Order::TakeContract { offer })
        });
        let none = match port {
            Some(port) if port.has_news() => text!("They have no more work for you."),
            Some(_) => text!(
                "Nobody will be seen talking to you until you hold {worlds} worlds.",
                worlds = WORLDS_BEFORE_CONTRACTS
            ),
            None => text!("Work is found on the worlds that you hold, and with traders."),
        };
        Section::new(
            "offers",
            text!("On offer here: one contract from each port"),
            contracts,
        )
        .with_empty_text(none)
    }

    /// Builds the entry for the port's rumour, if it has one to sell.
    pub(super) fn rumour(&self) -> Option<Entry> {
        let port = Port::here(self.content, self.campaign);
        let has_a_rumour = |port: &Port| {
            port.has_news()
                && !self
                    .campaign
                    .voyage()
                    .has_done(port.chunk, Deed::HeardRumour)
        };
        port.filter(has_a_rumour).map(|port| {
            let entry = Entry {
                value: text!("{ore} ore", ore = port.rumour_price()),
                summary: text!(
                    "Gives {clues} clues to where a lieutenant is, and charts the sky for some leagues around.",
                    clues = RUMOUR_CLUES
                ),
                ..Entry::new("rumour", text!("Stand a round, and listen"))
            };
            entry.with_action(text!("Pay"), Order::BuyRumour)
        })
    }

    pub(super) fn salvage(&self) -> Section {
        let port = Port::here(self.content, self.campaign);
        let entry = |(item, gear): (usize, &Item)| {
            let entry = Entry {
                value: port
                    .map(|port| text!("{ore} ore", ore = port.resale_price(gear)))
                    .unwrap_or_default(),
                ..self.item(item, gear)?
            };
            Some(entry.with_action(text!("Sell"), Order::Sell { item }))
        };
        let hold = self.campaign.company().hold.iter().enumerate();
        Section::new(
            "salvage",
            text!("Sell from the hold"),
            hold.filter_map(entry),
        )
        .with_empty_text(text!("The hold is empty."))
    }

    fn contract(&self, id: String, contract: &Contract) -> Entry {
        let world = |chunk| {
            PlanetView::at(self.content, self.campaign, chunk)
                .map(|view| {
                    let distance = view
                        .planet
                        .position
                        .distance(self.campaign.fleet().position);
                    text!(
                        "{planet}, {distance} away",
                        planet = view.planet.title(),
                        distance = leagues_text(distance)
                    )
                })
                .unwrap_or_default()
        };
        let title = match contract.job {
            Job::Deliver(chunk) => text!("Carry a cargo to {planet}", planet = world(chunk)),
            Job::Liberate(chunk) => text!("Take {planet}", planet = world(chunk)),
            Job::Prize => text!("Take any tithe convoy"),
        };
        let terms = text!(
            "You put up a bond of {bond} ore, and lose it unless this is done within {time}.",
            time = duration_text(self.campaign.clock().until(contract.due)),
            bond = contract.bond
        );
        let relief = Some(contracts::pursuit_relief(contract.job)).filter(|&relief| relief > 0);
        let relief = relief.map(|relief| text!("Pursuit falls by {relief}.", relief = relief));
        Entry {
            value: text!("pays {ore} ore", ore = contract.reward),
            summary: Text::join(" ", [terms].into_iter().chain(relief)),
            ..Entry::new(id, title)
        }
    }
}
