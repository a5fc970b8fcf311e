//! What a story can ask about the campaign, and about the people whom it casts.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    AilmentId, CallingId, DifficultyId, PlanetKindId, RaceId, SiteId, StrongholdId, TieId, TraitId,
    WantId,
};
use crate::common::tables::{BattleResult, CampaignEnding};

/// Something that may be true of a campaign.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// A story has set this flag.
    Flag(#[schemars(extend("x-id" = true))] String),
    /// It began from this origin.
    Origin(#[schemars(extend("x-reads" = "origins"))] String),
    /// It is played on this difficulty.
    Difficulty(#[schemars(extend("x-reads" = "difficulties"))] DifficultyId),
    /// It is this day, or later.
    Day(u16),
    /// At least this many worlds are held.
    Worlds(u16),
    /// Pursuit is at least this.
    Pursuit(u8),
    /// The company has at least this much ore.
    Ore(u32),
    /// The company has at least this many named people.
    People(u8),
    /// At least this many strongholds have fallen.
    Strongholds(u8),
    /// This stronghold has been found.
    Found(#[schemars(extend("x-reads" = "strongholds"))] StrongholdId),
    /// This stronghold has fallen.
    Fallen(#[schemars(extend("x-reads" = "strongholds"))] StrongholdId),
    /// This stronghold is under the ship.
    AtStronghold(#[schemars(extend("x-reads" = "strongholds"))] StrongholdId),
    /// The site that has just been taken is of this kind.
    Site(#[schemars(extend("x-reads" = "sites"))] SiteId),
    /// The world under the ship is of this kind.
    Planet(#[schemars(extend("x-reads" = "planets"))] PlanetKindId),
    /// The battle that has just closed ended so.
    Battle(BattleResult),
    /// The company has done this at least so many times.
    Done(Exploit, u16),
    /// The campaign has ended so.
    Ending(CampaignEnding),
}

table!(
    /// Something that a company has done or suffered, which the chronicle counts.
    Exploit { Plundered, Repelled, GaveUp, Beaten, Unpaid, Earned, Forfeited, Raided, Buried, Rescued }
);

/// A part in a story, for a member of the company.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoleDef {
    /// The name by which the event's texts and choices refer to them.
    #[schemars(extend("x-id" = true))]
    pub id: String,
    #[serde(default)]
    pub who: Casting,
    /// What must be true of them.
    #[serde(default)]
    pub is: Vec<PersonFact>,
    /// What must be false of them.
    #[serde(default)]
    pub is_not: Vec<PersonFact>,
}

/// Whom a role is drawn from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Casting {
    /// Anyone who is present, but for the leader.
    #[default]
    Companion,
    /// Anyone who is present.
    Anyone,
    /// The leader.
    Leader,
    /// Someone who is in a prison.
    Captive,
    /// Someone who has left the company.
    Departed,
    /// Someone who has died.
    Dead,
}

/// Something that may be true of a person.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PersonFact {
    Trait(#[schemars(extend("x-reads" = "traits"))] TraitId),
    Ailment(#[schemars(extend("x-reads" = "ailments"))] AilmentId),
    Want(#[schemars(extend("x-reads" = "wants"))] WantId),
    Race(#[schemars(extend("x-reads" = "races"))] RaceId),
    Calling(#[schemars(extend("x-reads" = "callings"))] CallingId),
    /// Their calling casts spells.
    Caster,
    /// They fight in the party.
    InParty,
    /// They were down at the end of the battle that has just closed.
    Fell,
    /// They have gone down at least this often.
    Falls(u16),
    /// They have a bond with whoever has this earlier role.
    Bond(#[schemars(extend("x-id" = true))] String),
    /// They have a grudge with whoever has this earlier role.
    Grudge(#[schemars(extend("x-id" = true))] String),
    /// They have this tie with whoever has this earlier role.
    Tie(
        #[schemars(extend("x-reads" = "ties"))] TieId,
        #[schemars(extend("x-id" = true))] String,
    ),
}

impl Fact {
    /// Returns the flag that it asks about, if any.
    pub(crate) fn flag(&self) -> Option<&str> {
        match self {
            Self::Flag(flag) => Some(flag),
            _ => None,
        }
    }
}

impl PersonFact {
    /// Returns the other role that it asks about, if any.
    pub(crate) fn other_role(&self) -> Option<&str> {
        match self {
            Self::Bond(role) | Self::Grudge(role) | Self::Tie(_, role) => Some(role),
            _ => None,
        }
    }
}
