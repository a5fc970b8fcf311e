//! Puts reactions and ties into words.

use kernel::text;
use kernel::text::Text;

use crate::content::{Catalogue, Content, Definition, Move, MoveEffect, Reaction, TieDef};
use crate::state::{ReactionSource, Stats};

/// Says what each reaction does, with its amount worked out for these stats.
pub(crate) fn reaction_texts(
    reactions: &[Reaction],
    stats: &Stats,
    danger: u32,
) -> impl Iterator<Item = Text> {
    reactions.iter().map(move |reaction| {
        let formula = reaction.does.iter().find_map(MoveEffect::formula);
        let amount = formula.map(|formula| stats.amount(&Move::default(), formula, danger, 0));
        Text::phrase(reaction.text.clone()).with("amount", amount.unwrap_or_default())
    })
}

impl ReactionSource {
    /// Returns the name of the perk, item, trait or tie.
    pub fn name(&self, content: &Content) -> Text {
        let people = &content.people;
        match self {
            Self::Perk(id) => people.perks.name_of(id),
            Self::Item(id) => people.items.name_of(id),
            Self::Trait(id) => people.traits.name_of(id),
            Self::Tie(id) => people.ties.name_of(id),
        }
    }
}

impl TieDef {
    /// Returns its name, with whether it is a bond or a grudge.
    pub(crate) fn title(&self) -> Text {
        if self.is_grudge {
            text!("A grudge: {tie}")
        } else {
            text!("A bond: {tie}")
        }
        .with("tie", self.name())
    }

    /// Tells its joint move and its weakness, for one of the two who has these stats.
    pub(crate) fn rules(&self, content: &Content, stats: &Stats, danger: u32) -> Text {
        let joint_move = if self.is_grudge {
            text!("Standing apart, they can use {action} together.")
        } else {
            text!("Side by side, they can use {action} together.")
        };
        let weakness = reaction_texts(std::slice::from_ref(&self.weakness), stats, danger);
        let weakness = weakness.map(|rule| text!("The price: {rule}", rule = rule));
        let joint_move = joint_move.with(
            "action",
            content.people.techniques.name_of(&self.joint_move),
        );
        Text::join(" ", [joint_move].into_iter().chain(weakness))
    }
}
