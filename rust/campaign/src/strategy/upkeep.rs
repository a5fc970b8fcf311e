//! Wages and unrest. No dice are rolled here, so a rest's preview can show them.

use crate::common::tables::CampaignEnding;
use crate::state::{ChronicleEntry, CommandContext, SagaEvent};

/// The unrest at which the crew mutinies and the campaign ends.
pub(crate) const MUTINY_UNREST: u32 = 4;

/// Pays a day's wages. Unrest rises if the company went unpaid or unfed, and falls otherwise.
pub(crate) fn pay_wages(context: &mut CommandContext, is_unfed: bool) {
    let (ore, wages) = (context.campaign().ore(), context.company_stats().wages);
    if wages > 0 {
        context.spend_ore(wages);
    }
    let has_grievance = is_unfed || ore < wages;
    let before = context.campaign().saga().unrest;
    let unrest = if has_grievance {
        before + 1
    } else {
        before.saturating_sub(1)
    };
    if unrest != before {
        context.emit_saga(SagaEvent::UnrestSet(unrest));
    }
    if has_grievance {
        context.add_to_chronicle(if is_unfed {
            ChronicleEntry::Unfed { unrest }
        } else {
            ChronicleEntry::Unpaid { unrest }
        });
    }
    if unrest >= MUTINY_UNREST {
        context.emit_saga(SagaEvent::Ended(CampaignEnding::Mutiny));
    }
}
