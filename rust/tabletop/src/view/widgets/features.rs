//! The text of a feature's card.

use kernel::effects::{Action, Effect, Formula, Op};
use kernel::text;
use kernel::text::Text;

use crate::content::{Compendium, Mechanics};
use crate::sheet::{Gain, Origin};
use crate::text_helpers::{dotted, signed, typed, words};
use crate::view::ViewContext;

pub fn with_manual_note(text: Text, rules: &Mechanics) -> Text {
    Text::join(
        "\n",
        [text].into_iter().chain(
            rules
                .manual
                .as_ref()
                .map(|it| text!("Left to you: {what}", what = words(it))),
        ),
    )
}

/// The scores that it raises.
pub fn score_increases(compendium: &Compendium, rules: &Mechanics) -> Vec<(Text, Text)> {
    let raise = |it: &Effect| match &it.action {
        Action::Change {
            op: Op::Add,
            channel,
            amount: Formula::Number(amount),
        } => Some((
            compendium.name_of(channel.strip_suffix("_score")?),
            signed(*amount),
        )),
        _ => None,
    };
    rules.effects.iter().filter_map(raise).collect()
}

pub fn has_card(context: &ViewContext, gain: &Gain) -> bool {
    let feature = context.sheet.compendium.features.get(gain.id);
    gain.origin == Origin::Feature
        && feature.is_some_and(|it| !it.is_hidden && it.upgrades.is_none())
}

/// The player's own, or else the rules', under the name of its latest step.
pub fn card_text<'a>(context: &ViewContext<'_, 'a>, gain: &Gain<'a>) -> (Text, Text) {
    let upgrades = |it: &&Gain| {
        context
            .sheet
            .compendium
            .features
            .get(it.id)
            .is_some_and(|it| it.upgrades.as_deref() == Some(gain.id))
    };
    let name = context
        .sheet
        .gains
        .iter()
        .rfind(upgrades)
        .unwrap_or(gain)
        .title();
    context
        .sheet
        .character
        .cards
        .get(gain.id)
        .map_or((name, words(gain.text)), |(name, text)| {
            (typed(name), typed(text))
        })
}

pub fn card_note(context: &ViewContext, gain: &Gain) -> Text {
    let notes = [
        (gain.is_superseded, text!("you have its like already")),
        (
            context.sheet.character.cards.contains_key(gain.id),
            text!("edited"),
        ),
    ];
    dotted(
        notes
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, it)| it),
    )
}
