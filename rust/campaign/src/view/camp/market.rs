//! What is for sale: goods, supplies and hands.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{CrewJob, Table};
use crate::company::{HAND_PRICE, Order, Port, SUPPLY_LOT, SUPPLY_PRICE};
use crate::content::{Definition, GoodDef, GoodKind};
use crate::state::CompanyStats;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::DOT;

impl PersonView<'_> {
    /// What is in stock or can be bought: potions, and the rest.
    pub(super) fn goods(&self) -> [Section; 2] {
        let port = Port::here(self.content, self.campaign);
        let stock = |good: &GoodDef| self.campaign.company().stock(&good.id);
        let entry = |good: &GoodDef| {
            Entry {
                value: Text::join(
                    DOT,
                    [text!("{count} aboard", count = stock(good))]
                        .into_iter()
                        .chain(good.price.map(|usual| {
                            price_text(port.and_then(|port| port.good_price(good)), usual.into())
                        })),
                ),
                summary: self.describe(&good.action),
                blurb: good.blurb(),
                ..Entry::new(good.id(), good.name())
            }
            .with_action(text!("Buy one"), Order::Buy(good.id.clone()))
        };
        [
            (GoodKind::Potion, text!("Potions")),
            (GoodKind::Effect, text!("Thrown and set")),
        ]
        .map(|(kind, title)| {
            let goods = self
                .content
                .battle
                .goods
                .iter()
                .filter(|good| good.kind == kind && (good.price.is_some() || stock(good) > 0));
            Section::new(kind.id(), title, goods.map(entry))
        })
    }

    pub(super) fn market(&self) -> Section {
        let company = self.campaign.company();
        let price = Port::here(self.content, self.campaign).map(Port::supply_price);
        let entry = Entry {
            value: price_text(price, SUPPLY_PRICE),
            summary: text!(
                "The company has {supplies}, and eats {eaten} a day.",
                supplies = company.supplies,
                eaten = CompanyStats::of(self.content, company).supplies_eaten
            ),
            ..Entry::new("supplies", text!("{count} supplies", count = SUPPLY_LOT))
        };
        let supplies = entry.with_action(text!("Buy"), Order::BuySupplies);
        Section::new(
            "market",
            text!("Market"),
            [supplies].into_iter().chain(self.rumour()),
        )
    }

    pub(super) fn hands_for_hire(&self) -> Section {
        let hand = |&job: &CrewJob| {
            let entry = Entry {
                value: price_text(None, HAND_PRICE),
                ..Entry::new(job.id(), text!("One more for the {job}", job = job.label()))
            };
            entry.with_action(text!("Hire"), Order::HireHand(job))
        };
        Section::new(
            "hands",
            text!("Hands for hire"),
            CrewJob::ALL.iter().map(hand),
        )
        .with_note(text!("{ore} ore in hand", ore = self.campaign.ore()))
    }
}

/// Writes the price `here`, and says if it is far from the usual. Away from a port it is the usual.
pub(super) fn price_text(here: Option<u32>, usual: u32) -> Text {
    let price = here.unwrap_or(usual);
    match 100 * price / usual.max(1) {
        ..=85 => text!("{ore} ore, cheap"),
        120.. => text!("{ore} ore, dear"),
        _ => text!("{ore} ore"),
    }
    .with("ore", price)
}
