//! What is for sale: goods, supplies and hands.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{CrewJob, Table};
use crate::company::{HAND_PRICE, Order, SUPPLY_LOT, SUPPLY_PRICE};
use crate::content::{Definition, GoodDef, GoodKind};
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::DOT;

impl PersonView<'_> {
    /// What is in stock or can be bought: potions, and the rest.
    pub(super) fn goods(&self) -> [Section; 2] {
        let stock = |good: &GoodDef| self.campaign.company().stock(&good.id);
        let entry = |good: &GoodDef| {
            Entry {
                value: Text::join(
                    DOT,
                    [text!("x{count}", count = stock(good))]
                        .into_iter()
                        .chain(good.price.map(|ore| text!("{ore} ore", ore = ore))),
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
        let offer = |id: &str, title, ore: u32, label, order| {
            Entry {
                value: text!("{ore} ore", ore = ore),
                ..Entry::new(id, title)
            }
            .with_action(label, order)
        };
        let hand = |&job: &CrewJob| {
            offer(
                job.id(),
                text!("A hand for the {job}", job = job.label()),
                HAND_PRICE,
                text!("Hire"),
                Order::HireHand(job),
            )
        };
        let supplies = offer(
            "supplies",
            text!("{count} supplies", count = SUPPLY_LOT),
            SUPPLY_PRICE,
            text!("Buy"),
            Order::BuySupplies,
        );
        Section::new(
            "market",
            text!("Market"),
            [supplies].into_iter().chain(CrewJob::ALL.iter().map(hand)),
        )
    }
}
