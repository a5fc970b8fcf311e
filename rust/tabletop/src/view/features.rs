//! Feature cards.

use kernel::effects::{Action, Effect, Formula, Op};
use kernel::text;

use super::*;
use crate::command::Write;
use crate::content::{Compendium, Feature, Mechanics};
use crate::sheet::{Gain, Origin};

pub(super) fn preview(compendium: &Compendium, feature: &Feature) -> Dialog {
    let brought = feature
        .rules
        .features
        .iter()
        .filter_map(|it| compendium.features.get(it))
        .map(|it| Text::join(". ", [words(&it.name), words(&it.text)]));
    let text = Text::join(
        "\n",
        [with_manual(words(&feature.text), &feature.rules)]
            .into_iter()
            .chain(brought),
    );
    Dialog {
        title: words(&feature.name),
        lines: gives(compendium, &feature.rules),
        text,
        ..Dialog::default()
    }
}

pub(super) fn with_manual(text: Text, rules: &Mechanics) -> Text {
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
pub(super) fn gives(compendium: &Compendium, rules: &Mechanics) -> Vec<(Text, Text)> {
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

impl<'a> Viewer<'_, 'a> {
    pub(super) fn features(&self) -> Page {
        let cards = |class: Option<&str>| {
            Vec::from_iter(
                self.sheet
                    .gains
                    .iter()
                    .filter(|it| self.has_card(it))
                    .filter(|it| it.class.map(|it| &*it.id) == class)
                    .map(|it| self.card_entry(it)),
            )
        };
        let mut page = [
            vec![Section::of(text!("Race and background"), cards(None))],
            Vec::new(),
            Vec::new(),
        ];
        for (index, (class, _)) in self.sheet.classes().into_iter().enumerate() {
            page[1 + index % 2].push(Section::of(words(&class.name), cards(Some(&class.id))));
        }
        page[2].push(Section::of(
            text!("Your own"),
            self.all_written(Writing::Feature),
        ));
        page
    }

    pub(super) fn has_card(&self, gain: &Gain) -> bool {
        let feature = self.sheet.compendium.features.get(gain.id);
        gain.origin == Origin::Feature
            && feature.is_some_and(|it| !it.is_hidden && it.upgrades.is_none())
    }

    pub(super) fn card(&self, key: &str) -> Option<Dialog> {
        let gain = self.sheet.gain(key)?;
        let (name, text) = self.card_words(gain);
        let decisions = self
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
            kicker: self.card_note(gain),
            lines: gives(self.sheet.compendium, gain.rules),
            text: with_manual(text, gain.rules),
            buttons,
            ..Dialog::default()
        })
    }

    pub(super) fn edit_card(&self, key: &str) -> Option<Dialog> {
        let gain = self.sheet.gain(key)?;
        let ((name, text), id) = (self.card_words(gain), gain.id.to_owned());
        let reset = self.sheet.character.cards.contains_key(&id).then(|| {
            self.button(text!("As the rules have it"), Write::Card(id.clone(), None))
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

    fn card_entry(&self, gain: &Gain<'a>) -> Entry {
        let (name, text) = self.card_words(gain);
        Entry::opens(name, Topic::Card(gain.key.clone()))
            .described(text.clone())
            .note(dotted([self.card_note(gain), text.brief(110)]))
    }

    /// The player's own, or else the rules', under the name of its latest step.
    pub(super) fn card_words(&self, gain: &Gain<'a>) -> (Text, Text) {
        let upgrades = |it: &&Gain| {
            self.sheet
                .compendium
                .features
                .get(it.id)
                .is_some_and(|it| it.upgrades.as_deref() == Some(gain.id))
        };
        let name = self
            .sheet
            .gains
            .iter()
            .rfind(upgrades)
            .unwrap_or(gain)
            .title();
        self.sheet
            .character
            .cards
            .get(gain.id)
            .map_or((name, words(gain.text)), |(name, text)| {
                (typed(name), typed(text))
            })
    }

    fn card_note(&self, gain: &Gain) -> Text {
        let notes = [
            (gain.is_superseded, text!("you have its like already")),
            (
                self.sheet.character.cards.contains_key(gain.id),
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
}
