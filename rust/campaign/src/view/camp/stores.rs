//! The company's stores and needs.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Channel;
use crate::state::{CompanyStats, HANDS_PER_RATION, Stats, WAGE};
use crate::strategy::upkeep::MUTINY_UNREST;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{DOT, Line, out_of, signed};

impl PersonView<'_> {
    pub(super) fn stores(&self) -> Section {
        let company = self.campaign.company();
        let company_stats = CompanyStats::of(self.content, company);
        let count = |id, title, value: Text, summary| Entry {
            value,
            summary,
            ..Entry::new(id, title)
        };
        let supplies = Entry {
            lines: vec![
                Line::new(
                    text!("Foragers and settlements"),
                    signed(company_stats.supplies_raised),
                ),
                Line::new(
                    text!(
                        "Meals: one for each person aboard, and one for every {hands} hands",
                        hands = HANDS_PER_RATION
                    ),
                    signed(-company_stats.supplies_eaten),
                ),
            ],
            is_troubled: (company.supplies as i64)
                < company_stats.supplies_eaten - company_stats.supplies_raised,
            ..count(
                "supplies",
                text!("Supplies"),
                company.supplies.into(),
                text!(
                    "{net} each dawn, after meals. When they run out, people go hungry.",
                    net = signed(company_stats.supplies_raised - company_stats.supplies_eaten)
                ),
            )
        };
        let risks = company.roster().map(|(_, person)| {
            Line::new(
                person.name(),
                signed(Stats::of(self.content, person).get(Channel::EventRisk)),
            )
        });
        let entries = [
            count(
                "ore",
                text!("Ore"),
                self.campaign.ore().into(),
                Text::default(),
            ),
            supplies,
            count(
                "wages",
                text!("Wages"),
                company_stats.wages.into(),
                text!(
                    "Ore each dawn: {wage} for each named person but you, and 1 for each hired hand.",
                    wage = WAGE
                ),
            ),
            count(
                "unrest",
                text!("Unrest"),
                out_of(self.campaign.saga().unrest.into(), MUTINY_UNREST.into()),
                text!(
                    "It rises at each dawn without pay or food, and otherwise falls. When it is full, the crew mutinies."
                ),
            ),
            count(
                "clues",
                text!("Clue work"),
                company.clues.into(),
                text!(
                    "{more} each dawn, from those on a Mission.",
                    more = signed(company_stats.clue_work)
                ),
            ),
            Entry {
                lines: risks.collect(),
                ..count(
                    "risk",
                    text!("Event risk"),
                    company_stats.event_risk.into(),
                    text!("How much trouble the company draws."),
                )
            },
        ];
        Section::new("stores", text!("The company"), entries).with_note(Text::join(
            DOT,
            [
                self.campaign.clock().day_text().lower(),
                self.campaign.clock().hour_text(),
            ],
        ))
    }
}
