//! Dialogs for reading and editing feature cards.

use kernel::text;
use kernel::text::Text;

use crate::command::Write;
use crate::content::{Compendium, Feature};
use crate::sheet::Origin;
use crate::text_helpers::words;
use crate::view::widgets::features::{card_note, card_text, score_increases, with_manual_note};
use crate::view::widgets::field_input::text_in;
use crate::view::{Button, Dialog, Field, FieldKind, Topic, ViewContext};

pub fn feature_preview(compendium: &Compendium, feature: &Feature) -> Dialog {
    let brought = feature
        .rules
        .features
        .iter()
        .filter_map(|it| compendium.features.get(it))
        .map(|it| Text::join(". ", [words(&it.name), words(&it.text)]));
    let text = Text::join(
        "\n",
        [with_manual_note(words(&feature.text), &feature.rules)]
            .into_iter()
            .chain(brought),
    );
    Dialog {
        title: words(&feature.name),
        lines: score_increases(compendium, &feature.rules),
        text,
        ..Dialog::default()
    }
}

pub fn card_dialog(context: &ViewContext, key: &str) -> Option<Dialog> {
    let gain = context.sheet.gain(key)?;
    let (name, text) = card_text(context, gain);
    let decisions = context
        .sheet
        .decisions()
        .into_iter()
        .filter(|it| it.owner.is_some_and(|it| it.key == key));
    let mut buttons = Vec::from_iter(
        decisions.map(|it| Button::opens(words(&it.choice.label), Topic::Decision(it.key))),
    );
    buttons.extend(
        (gain.origin == Origin::Feature)
            .then(|| Button::opens(text!("Edit the card"), Topic::EditCard(key.into()))),
    );
    Some(Dialog {
        title: name,
        kicker: card_note(context, gain),
        lines: score_increases(context.sheet.compendium, gain.rules),
        text: with_manual_note(text, gain.rules),
        buttons,
        ..Dialog::default()
    })
}

pub fn edit_card_dialog(context: &ViewContext, key: &str) -> Option<Dialog> {
    let gain = context.sheet.gain(key)?;
    let ((name, text), id) = (card_text(context, gain), gain.id.to_owned());
    let reset = context.sheet.character.cards.contains_key(&id).then(|| {
        context
            .button(text!("As the rules have it"), Write::Card(id.clone(), None))
            .finishing()
    });
    let save = Button::submits(text!("Save"), move |fields| {
        Ok(Write::Card(id.clone(), Some((text_in(fields, 0), text_in(fields, 1)))).into())
    });
    let fields = vec![
        Field::new(text!("Name"), &name, FieldKind::Line),
        Field::new(text!("Text"), &text, FieldKind::Prose),
    ];
    Some(Dialog {
        title: text!("Edit the card"),
        fields,
        buttons: [save.primary()].into_iter().chain(reset).collect(),
        ..Dialog::default()
    })
}
