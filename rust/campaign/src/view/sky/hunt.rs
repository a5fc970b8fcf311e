//! Says who is hunting the company, what they are doing, and what helps them.

use kernel::text;
use kernel::text::Text;

use crate::common::clock::duration_text;
use crate::common::tables::MAX_HUNTERS;
use crate::content::{Catalogue, Content, Definition, HuntPower};
use crate::sky::boarding::PURSUIT_PER_BOARDING;
use crate::state::{Campaign, Hunter, HunterTask};
use crate::strategy::{hunters, strongholds};
use crate::worldgen::Chunk;

/// The line about the hunt, on the sky map and the surface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HuntView {
    /// What the most pressing hunter is doing. It is empty before the first sets out.
    pub text: Text,
    /// Whether one will board if the ship stays where it is.
    pub is_urgent: bool,
    /// Every hunter, and every power that the lieutenants give them.
    pub hint: Text,
}

impl HuntView {
    /// Builds the view of the hunt as it stands.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let all = &campaign.hunt().hunters;
        let arriving = hunters::first_to_arrive(content, campaign).map(|(hunter, _)| hunter);
        let raiding = all
            .iter()
            .find(|hunter| matches!(hunter.task, HunterTask::Raiding(_)));
        let sentence = |hunter| {
            text!(
                "{name} {task}.",
                name = hunter_name(content, hunter),
                task = task_text(content, campaign, hunter)
            )
        };
        let next = content
            .saga
            .hunters
            .iter()
            .find(|next| all.len() < MAX_HUNTERS && all.iter().all(|out| out.id != next.id));
        let next = next.map(|next| {
            text!(
                "The next hunter sets out at pursuit {pursuit}.",
                pursuit = u32::from(next.pursuit)
            )
        });
        let powers = strongholds::standing(content, campaign).filter_map(|stronghold| {
            Some(power_text(stronghold.power?).with("holder", stronghold.name()))
        });
        let price = (!all.is_empty()).then(|| {
            text!(
                "Being boarded means a hard fight, and {pursuit} more pursuit.",
                pursuit = PURSUIT_PER_BOARDING
            )
        });
        let raid = raiding.map(|_| {
            text!("A raid burns a structure, unless a governor or a bastion guards it. A decoy, or a sight of you, turns it away.")
        });
        let sentences = all.iter().map(sentence).chain(raid).chain(price);
        let most_pressing = arriving
            .or(raiding)
            .or(hunters::nearest(campaign))
            .or(all.first());
        Self {
            text: most_pressing.map(sentence).unwrap_or_default(),
            is_urgent: arriving.is_some(),
            hint: Text::join(" ", sentences.chain(next).chain(powers)),
        }
    }
}

pub(super) fn power_text(power: HuntPower) -> Text {
    match power {
        HuntPower::Speed => text!("While {holder} stands, the hunters are nearly as fast as you."),
        HuntPower::Storms => text!("While {holder} stands, there are pale storms as well."),
        HuntPower::Scrying => {
            text!("While {holder} stands, the hunters learn where you are at each dawn.")
        }
    }
}

pub(super) fn hunter_name(content: &Content, hunter: &Hunter) -> Text {
    content.saga.hunters.name_of(&hunter.id).capitalised()
}

/// Says what a hunter is doing, as the rest of a sentence that begins with its name.
pub(super) fn task_text(content: &Content, campaign: &Campaign, hunter: &Hunter) -> Text {
    if let Some(ticks) = hunters::arrival(content, campaign, hunter) {
        return text!("arrives in {time}", time = duration_text(ticks));
    }
    let name = |world: Chunk| {
        campaign
            .sky(content)
            .planet(world)
            .map(|planet| planet.title())
            .unwrap_or_default()
    };
    let is_fooled = campaign.clock().ticks() < campaign.hunt().fooled_until;
    let task = match hunter.task {
        HunterTask::Chasing if is_fooled => text!("follows the decoy for {time}"),
        HunterTask::Chasing => text!("reaches your trail in {time}"),
        HunterTask::Searching => text!("searches for {time}"),
        HunterTask::Prowling => text!("has lost your trail"),
        HunterTask::Raiding(world) => text!("raids {planet} in {time}", planet = name(world)),
        HunterTask::Looting(world) => text!("loots {planet} for {time}", planet = name(world)),
        HunterTask::Crippled => text!("can't move for {time}"),
        HunterTask::Refitting => text!("sets out again in {time}"),
    };
    task.with(
        "time",
        duration_text(campaign.clock().until(hunter.route.end().tick)),
    )
}
