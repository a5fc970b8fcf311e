//! Origins, which are the ways that a campaign can begin.

use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Consequence;
use crate::common::tables::{Calling, Table};

/// The id of the origin that is offered first.
pub const DEFAULT_ORIGIN: &str = "deserter";

/// A way for a campaign to begin. One with no fields has no narration and allows every calling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Origin {
    pub id: String,
    pub name: String,
    pub blurb: String,
    /// Limits on the character that the player may create.
    pub build_constraints: BuildConstraints,
    /// The pages of narration that start the campaign.
    pub opening: Vec<OpeningPassage>,
    /// What the company is given at the start.
    pub begins_with: Vec<Consequence>,
}

/// Limits on the character that the player may create.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BuildConstraints {
    /// The ids of the callings on offer. If left out, every calling is allowed.
    #[schemars(extend("x-reads" = "callings"))]
    pub allowed_callings: Option<Vec<String>>,
}

/// One page of the opening. Its text may use `{name}` and `{story}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OpeningPassage {
    pub heading: String,
    #[schemars(extend("x-asset" = "emblems/story"))]
    pub emblem: String,
    pub text: String,
}

impl Origin {
    /// Returns an origin that allows no calling, to stand in for one that could not be read.
    pub fn closed() -> Self {
        let mut origin = Self::default();
        origin.build_constraints.allowed_callings = Some(Vec::new());
        origin
    }

    /// Returns the origin's name for display.
    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }

    /// Lists the allowed callings, in the table's order.
    pub fn callings(&self) -> Vec<Calling> {
        let all = Calling::ALL.iter().copied();
        all.filter(|&calling| self.allows(calling)).collect()
    }

    /// Whether a character of this calling may start from this origin.
    pub fn allows(&self, calling: Calling) -> bool {
        let allowed = self.build_constraints.allowed_callings.as_ref();
        allowed.is_none_or(|ids| ids.iter().any(|id| id == calling.id()))
    }
}

impl OpeningPassage {
    pub(crate) fn story_alone(heading: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            emblem: String::new(),
            text: "{story}".into(),
        }
    }

    pub(crate) fn body(&self, name: &Text, story: &Text) -> Text {
        Text::phrase(self.text.clone())
            .with("name", name.clone())
            .with("story", story.clone())
    }
}
