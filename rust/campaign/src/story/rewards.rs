//! Takes one of the rewards that a victory offers.

use super::consequence::apply_consequence;
use crate::common::refusal::SagaRefusal;
use crate::content::Catalogue;
use crate::state::{Campaign, ChronicleEntry, CommandContext, Event, PersonId, Reward};

pub(crate) fn check(campaign: &Campaign, index: usize) -> Result<&Reward, SagaRefusal> {
    let rewards = &campaign.company().rewards;
    rewards.get(index).ok_or(SagaRefusal::NoSuchReward)
}

/// Returns whom a reward goes to if it is for one person: the one in the party with fewest perks.
pub(crate) fn recipient(campaign: &Campaign) -> PersonId {
    let company = campaign.company();
    let perks = |&id: &PersonId| {
        let person = company.person(id);
        person.map(|person| person.perks.len() + person.perk_choices.len())
    };
    company
        .party()
        .into_iter()
        .min_by_key(perks)
        .unwrap_or(PersonId::LEADER)
}

pub(crate) fn take(context: &mut CommandContext, index: usize) {
    let (content, campaign) = (context.content, context.campaign());
    let (Ok(reward), recipient) = (check(campaign, index).cloned(), recipient(campaign)) else {
        return;
    };
    context.emit(Event::RewardsSet(Vec::new()));
    match reward {
        Reward::Gear(item) => {
            if content
                .people
                .items
                .by_id(&item.kind)
                .is_some_and(|kind| kind.is_rare)
            {
                context.add_to_chronicle(ChronicleEntry::Won(item.kind.clone()));
            }
            context.emit(Event::Stowed(item));
        }
        Reward::Prize(id) => {
            let prize = content.battle.rewards.by_id(&id).into_iter();
            for consequence in prize.flat_map(|prize| &prize.brings) {
                apply_consequence(context, recipient, consequence);
            }
        }
    }
}
