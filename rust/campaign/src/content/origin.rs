//! Where a campaign starts from.

use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Consequence;
use crate::common::tables::{Calling, Table};

pub const DEFAULT_ORIGIN: &str = "deserter";

/// The default has no narration and allows every calling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Origin {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub build_constraints: BuildConstraints,
    pub opening: Vec<OpeningPassage>,
    pub begins_with: Vec<Consequence>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BuildConstraints {
    /// Without this list, every calling is allowed.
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
    /// What stands in for an origin that could not be read.
    pub fn closed() -> Self {
        let mut origin = Self::default();
        origin.build_constraints.allowed_callings = Some(Vec::new());
        origin
    }

    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }

    /// The callings on offer, in the table's order.
    pub fn callings(&self) -> Vec<Calling> {
        let all = Calling::ALL.iter().copied();
        all.filter(|&calling| self.allows(calling)).collect()
    }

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
