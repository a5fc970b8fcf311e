//! Dialogs for reading and editing feature cards.

use kernel::text;
use kernel::text::Text;

use crate::command::WriteCommand;
use crate::content::{Compendium, Feature};
use crate::sheet::EntryOrigin;
use crate::text_helpers::content_text;
use crate::view::widgets::features::{card_note, card_text, score_increases, with_manual_note};
use crate::view::widgets::field_input::text_field;
use crate::view::{Button, Dialog, Field, FieldKind, OverlayId, ViewContext};

/// Shows a feature, whether or not the character has it.
pub(crate) fn feature_preview(compendium: &Compendium, feature: &Feature) -> Dialog {
    let granted = feature
        .rules
        .features
        .iter()
        .filter_map(|id| compendium.features.get(id))
        .map(|feature| {
            Text::join(
                ". ",
                [content_text(&feature.name), content_text(&feature.text)],
            )
        });
    let text = Text::join(
        "\n",
        [with_manual_note(
            content_text(&feature.text),
            &feature.rules,
        )]
        .into_iter()
        .chain(granted),
    );
    Dialog {
        title: content_text(&feature.name),
        lines: score_increases(compendium, &feature.rules),
        text,
        ..Dialog::default()
    }
}

/// Shows the card of an entry that the character has.
pub(crate) fn card_dialog(context: &ViewContext, key: &str) -> Option<Dialog> {
    let owned_entry = context.sheet.owned_entry(key)?;
    let (name, text) = card_text(context, owned_entry);
    let decisions = context
        .sheet
        .decisions()
        .into_iter()
        .filter(|decision| decision.owner.is_some_and(|owner| owner.key == key));
    let mut buttons = Vec::from_iter(decisions.map(|decision| {
        Button::open_overlay(
            content_text(&decision.choice.label),
            OverlayId::Decision(decision.key),
        )
    }));
    buttons
        .extend((owned_entry.origin == EntryOrigin::Feature).then(|| {
            Button::open_overlay(text!("Edit the card"), OverlayId::EditCard(key.into()))
        }));
    Some(Dialog {
        title: name,
        subtitle: card_note(context, owned_entry),
        lines: score_increases(context.sheet.compendium, owned_entry.rules),
        text: with_manual_note(text, owned_entry.rules),
        buttons,
        ..Dialog::default()
    })
}

/// Edits the name and text of a feature's card.
pub(crate) fn edit_card_dialog(context: &ViewContext, key: &str) -> Option<Dialog> {
    let owned_entry = context.sheet.owned_entry(key)?;
    let ((name, text), id) = (card_text(context, owned_entry), owned_entry.id.to_owned());
    let reset = context.sheet.character.cards.contains_key(&id).then(|| {
        context
            .button(
                text!("As the rules have it"),
                WriteCommand::Card(id.clone(), None),
            )
            .closing_overlay()
    });
    let save = Button::submit(text!("Save"), move |fields| {
        Ok(WriteCommand::Card(
            id.clone(),
            Some((text_field(fields, 0), text_field(fields, 1))),
        )
        .into())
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
