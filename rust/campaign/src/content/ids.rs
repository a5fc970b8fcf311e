//! The ids of content entries. Each kind has a type of its own, so a trait's id can't be used to
//! look up a foe. In JSON they are all plain strings.
//!
//! An id may name nothing: a save keeps the ids of a mod that has been switched off.

use std::borrow::{Borrow, Cow};
use std::fmt;

use compact_str::CompactString;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(CompactString);

        impl $name {
            /// An id that the rules name, for use in a constant.
            pub const fn new(id: &'static str) -> Self {
                Self(CompactString::const_new(id))
            }

            /// The id as it is written in content.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.into())
            }
        }

        impl From<String> for $name {
            fn from(id: String) -> Self {
                Self(id.into())
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.0 == *other
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        // Written out so that a field's schema has the field's description and not the type's.
        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                String::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                String::json_schema(generator)
            }
        }
    )+};
}

ids! {
    /// The id of a condition or an injury.
    AilmentId,
    /// The id of an arena.
    ArenaId,
    /// The id of a backdrop.
    BackdropId,
    /// The id of a calling.
    CallingId,
    /// The id of a difficulty.
    DifficultyId,
    /// The id of something that takes up a cell of the board.
    FeatureId,
    /// The id of a figure.
    FigureId,
    /// The id of a kind of foe.
    FoeId,
    /// The id of a good, such as a potion.
    GoodId,
    /// The id of a hunter.
    HunterId,
    /// The id of a module for the ship.
    ModuleId,
    /// The id of a ship that a campaign can begin with.
    ShipId,
    /// The id of a deed, which the hall keeps.
    DeedId,
    /// The id of a kind of site.
    SiteId,
    /// The id of a kind of gear.
    ItemId,
    /// The id of something that a battle can leave behind: a good if there is one with this id, and otherwise an item.
    LootId,
    /// The id of a battle's objective.
    ObjectiveId,
    /// The id of a kind of planet.
    PlanetKindId,
    /// The id of a race.
    RaceId,
    /// The id of a rite.
    RiteId,
    /// The id of a battle status.
    StatusId,
    /// The id of a story event.
    StoryEventId,
    /// The id of a stronghold.
    StrongholdId,
    /// The id of a structure.
    StructureId,
    /// The id of a technique.
    TechniqueId,
    /// The id of a trait.
    TraitId,
    /// The id of a perk.
    PerkId,
    /// The id of a reward that is not gear.
    RewardId,
    /// The id of someone outside the company who appears in stories.
    SpeakerId,
    /// The id of a kind of bond or grudge.
    TieId,
    /// The id of something that a recruit wants.
    WantId,
    /// The id of a hand-laid world.
    WorldId,
}

impl LootId {
    /// The id read as a good's.
    pub fn as_good(&self) -> GoodId {
        GoodId(self.0.clone())
    }

    /// The id read as an item's.
    pub fn as_item(&self) -> ItemId {
        ItemId(self.0.clone())
    }
}

impl From<ItemId> for LootId {
    fn from(id: ItemId) -> Self {
        Self(id.0)
    }
}
