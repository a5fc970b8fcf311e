//! An attribute's score, and how it was rolled.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Attribute, Scores};
use crate::content::{CallingDef, Catalogue, Content};
use crate::state::{Character, MIN_SCORE, Roll};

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
        calling: Option<&CallingDef>,
    ) -> Self {
        let roll = Roll::new(seed);
        let value = roll.scores_with(spend)[attribute];
        let name = content.glossary.attributes.name(attribute);

        let dice = roll.dice[attribute];
        let mut steps = vec![text!(
            "rolled {dice}",
            dice = Text::join(" + ", dice.map(Text::from))
        )];
        if dice.iter().sum::<u32>() < MIN_SCORE {
            steps.push(text!("raised to the floor of {floor}", floor = MIN_SCORE));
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
            is_primary: calling.is_some_and(|calling| calling.primary == attribute),
            explanation: Text::join(" ", [sum, content.glossary.attributes.blurb(attribute)]),
        }
    }
}

impl Character {
    /// Builds the view of one of the character's attributes.
    pub(crate) fn score_view(&self, content: &Content, attribute: Attribute) -> ScoreView {
        ScoreView::new(
            content,
            attribute,
            self.seed(),
            &self.spend,
            content.callings.by_id(&self.calling),
        )
    }
}
