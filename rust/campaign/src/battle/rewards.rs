//! Draws the rewards that a victory offers.

use kernel::dice::Dice;

use crate::common::streams::Stream;
use crate::common::tables::OFFER_SIZE;
use crate::content::{Content, ItemDef, ItemId, RewardDef};
use crate::state::{Campaign, Item, Reward};

/// The percent chance that an ordinary victory offers rare gear, for each point of threat beaten.
const RARE_CHANCE_PER_THREAT: u32 = 2;

/// Returns the offer for beating foes of this much threat: a piece of gear, which is rare after a
/// boss and by luck otherwise, and other things besides.
pub(super) fn draw(
    content: &Content,
    campaign: &Campaign,
    (threat, danger): (u32, u32),
    has_beaten_a_boss: bool,
) -> Vec<Reward> {
    let mut dice = Stream::Rewards.dice_at(campaign.world_seed(), &[campaign.battles().into()]);
    let is_lucky = campaign.leader().is_some_and(|leader| {
        let chance = (RARE_CHANCE_PER_THREAT * threat).min(50);
        leader.luck().roll_lucky(&mut dice, chance)
    });
    let gear = |dice: &mut Dice, is_rare: bool, count| {
        let is_findable = |item: &&ItemDef| {
            item.is_rare == is_rare
                && item.found.is_some_and(|least| u32::from(least) <= danger)
                && !is_owned(campaign, &item.id)
        };
        let kinds = dice.deal(content.people.items.iter().filter(is_findable), count);
        let found = kinds
            .into_iter()
            .map(|kind| Item::found(kind, danger, dice));
        Vec::from_iter(found.map(Reward::Gear))
    };
    let rare = if has_beaten_a_boss {
        2
    } else {
        usize::from(is_lucky)
    };
    let mut rewards = gear(&mut dice, true, rare);
    if rewards.is_empty() {
        rewards = gear(&mut dice, false, 1);
    }
    let is_offered = |prize: &&RewardDef| u32::from(prize.least_danger) <= danger;
    let prizes = content.battle.rewards.iter().filter(is_offered);
    let prizes = dice.deal(prizes, OFFER_SIZE - rewards.len());
    rewards.extend(
        prizes
            .into_iter()
            .map(|prize| Reward::Prize(prize.id.clone())),
    );
    rewards
}

fn is_owned(campaign: &Campaign, kind: &ItemId) -> bool {
    let company = campaign.company();
    let carried = company.people.iter().flat_map(|person| &person.gear);
    carried.chain(&company.hold).any(|item| item.kind == *kind)
}
