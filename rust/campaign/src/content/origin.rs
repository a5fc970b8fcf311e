//! Origins, which are the ways that a campaign can begin.

use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CallingDef, Consequence, Content, Playable};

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
    /// The ids of the callings on offer. If it is left out, or has all of the game's own, every
    /// calling is offered, including those of mods.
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

    /// Lists the allowed callings, in the content's order.
    pub fn callings<'a>(&self, content: &'a Content) -> Vec<&'a CallingDef> {
        let all = content.callings.iter();
        all.filter(|calling| self.allows(content, calling))
            .collect()
    }

    /// Whether a character of this calling may start from this origin. One that bars none of the
    /// game's own callings bars no mod's either, so that a mod needn't patch it.
    pub fn allows(&self, content: &Content, calling: &CallingDef) -> bool {
        let Some(allowed) = &self.build_constraints.allowed_callings else {
            return true;
        };
        let is_listed = |calling: &CallingDef| allowed.iter().any(|id| id == calling.id.as_str());
        let mut own = content.callings.iter().filter(|own| !own.is_from_a_mod());
        is_listed(calling) || own.all(is_listed)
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
