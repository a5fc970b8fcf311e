//! The fixed rules tables. Content gives these things their prose, never their mechanics.

/// Declares an enum whose variants have a fixed order and a `snake_case` id.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema, strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($(#[$variant_doc])* $variant),+
        }

        impl $crate::common::tables::Table for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
        }
    };
}

mod armor;
mod attribute;
mod channel;
mod company;
mod limits;
mod saga;

use kernel::text::Text;

pub use self::armor::Armor;
pub use self::attribute::{Attribute, Scores};
pub use self::channel::{Channel, Pool};
pub use self::company::{CrewJob, Post, RestKind};
pub(crate) use self::limits::{
    MAX_ADVANCE_TICKS, MAX_CAPTURE_POINTS, MAX_CLUES, MAX_CONTRACTS, MAX_DANGER, MAX_HANDS,
    MAX_PEOPLE, MAX_PEOPLE_EVER, MAX_ROUTE_LEAGUES, MAX_SEQUELS, MAX_STOCK, MAX_WAIT_HOURS,
};
pub use self::limits::{
    MAX_CHOICES, MAX_FOES, MAX_HUNTERS, MAX_MODULES, MAX_PARTY_SIZE, MAX_ROLES, MAX_SPEAKERS,
    MAX_TECHNIQUES, OFFER_SIZE,
};
pub use self::saga::{BattleResult, CampaignEnding, HintTrigger};

/// An enum whose variants have a fixed order and an id that content and saves use.
pub trait Table: Copy + Ord + Into<&'static str> + 'static {
    /// Every row, in the table's order.
    const ALL: &'static [Self];

    /// Returns the row's `snake_case` id.
    fn id(self) -> &'static str {
        self.into()
    }

    /// Returns the row with this id, or `None` if there is none.
    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|row| row.id() == id)
    }

    /// Returns the id as translatable words, such as `sleight of hand`.
    fn label(self) -> Text {
        Text::phrase(self.id().replace('_', " "))
    }
}

table!(
    /// A skill, which grows by use.
    Skill {
        Athletics,
        Endurance,
        Intimidation,
        Stealth,
        SleightOfHand,
        Perception,
        Survival,
        FaithLore,
        Arcana,
    }
);
