use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const MAX_SCORE: i64 = 30;
/// An ordinary increase stops here.
pub(crate) const MAX_RAISED_SCORE: i64 = 20;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ability {
    #[default]
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl Ability {
    pub const ALL: [Self; 6] = [
        Self::Str,
        Self::Dex,
        Self::Con,
        Self::Int,
        Self::Wis,
        Self::Cha,
    ];

    /// Also the channel of its score.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// One of its channels or groups, such as `dex_save`.
    pub fn channel(self, suffix: &str) -> String {
        format!("{}_{suffix}", self.id())
    }

    pub fn name(self) -> Text {
        match self {
            Self::Str => text!("Strength"),
            Self::Dex => text!("Dexterity"),
            Self::Con => text!("Constitution"),
            Self::Int => text!("Intelligence"),
            Self::Wis => text!("Wisdom"),
            Self::Cha => text!("Charisma"),
        }
    }

    pub(crate) fn abbreviation(self) -> Text {
        Text::phrase(self.id()).upper()
    }
}

/// For a score that is on no sheet. A sheet's own modifiers are channels.
pub(crate) fn modifier_of(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}
