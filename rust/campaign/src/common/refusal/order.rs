//! Why an order is refused, in a player's words.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{
    Armor, CrewJob, MAX_CONTRACTS, MAX_HANDS, MAX_PARTY_SIZE, MAX_PEOPLE, MAX_STOCK,
    MAX_TECHNIQUES, RestKind, Table,
};

/// Why the company can't carry out an order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum OrderRefusal {
    UnknownPerson,
    UnknownItem,
    Unknown(String),
    Away,
    Gone,
    PerkNotOffered,
    OnTheGround,
    NotAtCamp,
    AlreadyAssigned,
    LeaderStaysAboard,
    PartyFull,
    PartyIsDown,
    PostTaken(String),
    NotHeld,
    NoSite,
    AlreadyWorn,
    NotWorn,
    ArmourTooHeavy(Armor),
    SuppliesShort {
        needed: u64,
    },
    NeedsTag(String),
    NothingToRepair,
    NoUsesLeft(RestKind),
    ManaShort {
        needed: i64,
        mana: i64,
    },
    NoMarket,
    NoRecipe,
    NotForSale,
    StockFull,
    NoCandidate,
    CompanyFull,
    CrewFull,
    NoHands(CrewJob),
    TooManyTechniques,
    /// The person does not have the technique with this name.
    NotLearned(Text),
    NotInParty,
    AlreadyThere,
    NotSoldHere,
    SlotsFull(usize),
    AlreadyFitted,
    NotFitted,
    NoOperator,
    AlreadyHeard,
    NoSuchContract,
    TooManyContracts,
    BeyondTheirSkill,
}

impl OrderRefusal {
    /// Returns the message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::UnknownPerson => text!("There is no such person in the company."),
            Self::UnknownItem => text!("There is no such item."),
            Self::Unknown(id) => text!("Nothing has the id {id}.", id = Text::quoted(id)),
            Self::Gone => text!("They are no longer with the company."),
            Self::PerkNotOffered => text!("That perk is not on offer to them."),
            Self::Away => text!("They are away from the ship. Give them work aboard first."),
            Self::OnTheGround => text!("The hold is out of reach from the ground."),
            Self::NotAtCamp => text!("That is done at camp, with the ship hove to."),
            Self::AlreadyAssigned => text!("That is their work already."),
            Self::LeaderStaysAboard => text!("The leader stays with the ship."),
            Self::PartyFull => text!("Only {most} go down to a surface.", most = MAX_PARTY_SIZE),
            Self::PartyIsDown => text!("The party can't change while it is on the ground."),
            Self::PostTaken(name) => text!(
                "{name} does that there already.",
                name = Text::verbatim(name)
            ),
            Self::NotHeld => text!("That needs a world that you hold."),
            Self::NoSite => text!("That needs a world with an extractor."),
            Self::AlreadyWorn => text!("It is equipped already."),
            Self::NotWorn => text!("It is not equipped."),
            Self::ArmourTooHeavy(heaviest) => text!(
                "Their calling wears nothing heavier than {weight} armour.",
                weight = heaviest.label()
            ),
            Self::SuppliesShort { needed } => {
                text!("Not enough supplies: it takes {needed}.", needed = *needed)
            }
            Self::NeedsTag(tag) => text!(
                "That takes {tag}: a maker who has it, someone in Camp who does, or a forge.",
                tag = Text::phrase(tag.clone())
            ),
            Self::NothingToRepair => text!("It shows no wear."),
            Self::NoUsesLeft(rest) => {
                text!("No uses are left until a {rest} rest.", rest = rest.label())
            }
            Self::ManaShort { needed, mana } => text!(
                "Not enough mana: it takes {needed}, and they have {mana}.",
                needed = *needed,
                mana = *mana
            ),
            Self::NoMarket => text!(
                "People will deal with you only on a world that you hold, or alongside a trader."
            ),
            Self::NoRecipe => text!("No one aboard knows how that is made."),
            Self::NotForSale => text!("No one sells that. It has to be found."),
            Self::StockFull => text!("No one will sell you more than {most}.", most = MAX_STOCK),
            Self::NoCandidate => text!("No such person is waiting here."),
            Self::CompanyFull => text!(
                "The ship has berths for {most} named people.",
                most = MAX_PEOPLE
            ),
            Self::CrewFull => text!("The ship has hammocks for {most} hands.", most = MAX_HANDS),
            Self::TooManyTechniques => text!(
                "They can bring only {most}. Leave one behind first.",
                most = MAX_TECHNIQUES
            ),
            Self::NotLearned(name) => {
                text!("They have no such move as \"{name}\".", name = name.clone())
            }
            Self::NotInParty => text!("Only those in the party have a place in the formation."),
            Self::AlreadyThere => text!("They stand there already."),
            Self::NotSoldHere => text!("This port doesn't sell that."),
            Self::SlotsFull(slots) => text!(
                "The ship has room for {most} modules. Sell one first.",
                most = *slots
            ),
            Self::AlreadyFitted => text!("The ship has one already."),
            Self::NotFitted => text!("The ship has no such module."),
            Self::NoOperator => text!("It needs someone to run it, and everyone aboard runs one."),
            Self::AlreadyHeard => text!("You have heard all that they know here."),
            Self::NoSuchContract => text!("No such contract is on offer here."),
            Self::TooManyContracts => {
                text!(
                    "You can hold {most} contracts at once.",
                    most = MAX_CONTRACTS
                )
            }
            Self::BeyondTheirSkill => text!("It is as good as they can make it."),
            Self::NoHands(job) => text!("There are no {job} to move.", job = job.label()),
        }
    }
}
