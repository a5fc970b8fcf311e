//! The resource bar of the sky and surface screens.

use kernel::text;
use kernel::text::Text;

use crate::content::Content;
use crate::state::Campaign;
use crate::strategy::{StructureEffects, total_per_day};
use crate::view::text::{DOT, signed};

/// The company's ore, income and supplies, and the date.
#[derive(Debug, PartialEq, Eq)]
pub struct ResourcesView {
    pub ore: u64,
    pub income: Text,
    pub ore_hint: Text,
    pub day: Text,
    pub hour: Text,
    pub supplies: Text,
}

impl ResourcesView {
    /// Builds the view of the campaign as it stands.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let company_stats = campaign.company_stats(content);
        let yields = StructureEffects::of(content, campaign).production_with(&company_stats);
        let total = total_per_day(&yields) + company_stats.dues as u64;
        let dues =
            (company_stats.dues > 0).then(|| text!("Dues: {ore} a day", ore = company_stats.dues));
        let wages = (company_stats.wages > 0)
            .then(|| text!("Wages: {ore} each dawn", ore = company_stats.wages));
        let sources = Text::join(
            DOT,
            yields
                .iter()
                .map(|production| production.explain())
                .chain(dues)
                .chain(wages),
        );
        Self {
            ore: campaign.ore(),
            income: text!(
                "{ore} a day",
                ore = signed(total as i64 - company_stats.wages as i64)
            ),
            ore_hint: if sources.is_empty() {
                text!("Ore pays for all that you build. Mine it by hand until you hold a world.")
            } else {
                sources
            },
            day: campaign.clock().day_text(),
            hour: campaign.clock().hour_text(),
            supplies: text!(
                "supplies: {supplies}",
                supplies = campaign.company().supplies
            ),
        }
    }
}
