//! A named person. Only what was chosen is stored; scores come again from the seed.

pub mod roll;

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;

use serde::{Deserialize, Serialize};

use self::roll::{FLOOR, Luck, Roll};
use crate::content::Content;
use crate::tables::{Attribute, Calling, Race, Scores, Skill};

/// Made only by [`crate::creation::construct`], so always legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub(crate) name: String,
    pub(crate) race: Race,
    pub(crate) calling: Calling,
    pub(crate) seed: i64,
    pub(crate) spend: Scores,
    pub(crate) learned: BTreeSet<Skill>,
}

impl Character {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn race(&self) -> Race {
        self.race
    }

    pub fn calling(&self) -> Calling {
        self.calling
    }

    pub fn seed(&self) -> i64 {
        self.seed
    }

    pub fn attributes(&self) -> Scores {
        Roll::new(self.seed).scores_with(&self.spend)
    }

    /// What the character learned and what their race grants.
    pub fn skills(&self) -> BTreeSet<Skill> {
        let granted = self.race.rules().granted_skills;
        self.learned.iter().chain(granted).copied().collect()
    }

    pub(crate) fn luck(&self) -> Luck {
        Roll::new(self.seed).luck
    }

    pub fn score_view(&self, content: &Content, attribute: Attribute) -> ScoreView {
        ScoreView::new(
            content,
            attribute,
            self.seed,
            &self.spend,
            Some(self.calling),
        )
    }
}

/// One attribute as a screen shows it.
pub struct ScoreView {
    pub name: Text,
    pub abbreviation: Text,
    pub value: u32,
    pub is_primary: bool,
    /// Each step from the dice to the value, and what the attribute is for.
    pub explanation: Text,
}

impl ScoreView {
    pub(crate) fn new(
        content: &Content,
        attribute: Attribute,
        seed: i64,
        spend: &Scores,
        calling: Option<Calling>,
    ) -> Self {
        let roll = Roll::new(seed);
        let value = roll.scores_with(spend)[attribute];
        let name = content.glossary.attributes.name(attribute);

        let dice = roll.dice[attribute];
        let mut steps = vec![text!(
            "rolled {dice}",
            dice = Text::join(" + ", dice.map(Text::from))
        )];
        if dice.iter().sum::<u32>() < FLOOR {
            steps.push(text!("raised to the floor of {floor}", floor = FLOOR));
        }
        if spend[attribute] > 0 {
            steps.push(text!("{points} more spent", points = spend[attribute]));
        }
        let sum = text!(
            "{name} {value}: {steps}.",
            name = name.clone(),
            value = value,
            steps = Text::join(", ", steps)
        );
        Self {
            name,
            abbreviation: attribute.abbreviation(),
            value,
            is_primary: calling.is_some_and(|calling| calling.rules().primary == attribute),
            explanation: Text::join(" ", [sum, content.glossary.attributes.blurb(attribute)]),
        }
    }
}
