//! The Background page.

use kernel::text;

use super::*;

use crate::command::Write;
use crate::content::ProficiencyKind;

pub(super) fn detail_name(detail: Detail) -> Text {
    match detail {
        Detail::Player => text!("Player"),
        Detail::Campaign => text!("Campaign"),
        Detail::Alignment => text!("Alignment"),
        Detail::Experience => text!("Experience"),
        Detail::Background => text!("Background"),
        Detail::Appearance => text!("Appearance"),
        Detail::Personality => text!("Personality"),
        Detail::Ideals => text!("Ideals"),
        Detail::Bonds => text!("Bonds"),
        Detail::Flaws => text!("Flaws"),
        Detail::Story => text!("Story"),
    }
}

impl Viewer<'_, '_> {
    pub(super) fn background(&self) -> Page {
        use Detail::*;
        let character = self.sheet.character;
        let detail = |detail| {
            let text = self.detail_text(detail);
            Entry {
                body: text.clone(),
                ..Entry::opens(detail_name(detail), Topic::Detail(detail)).note(text.brief(600))
            }
        };
        let remove = character
            .portrait
            .is_some()
            .then(|| self.button(text!("Remove"), Write::Portrait(None)));
        let portrait = Entry::from(Button::new(text!("Portrait…"), Intent::ChoosePortrait))
            .note(text!("A PNG, JPEG or WebP picture. It is never cropped."))
            .with(remove);
        [
            vec![Section::of(
                text!("Who"),
                [self.name_entry(), portrait]
                    .into_iter()
                    .chain([Player, Campaign, Alignment, Experience, Background].map(detail)),
            )],
            vec![Section::of(
                text!("In your words"),
                [Appearance, Personality, Ideals, Bonds, Flaws, Story].map(detail),
            )],
            vec![Section::of(
                text!("Proficiencies"),
                self.proficiencies().into_iter().chain(self.learned_entry()),
            )],
        ]
    }

    /// What the player wrote, or for a background that they haven't named, the one that they chose.
    pub(super) fn detail_text(&self, detail: Detail) -> Text {
        let character = self.sheet.character;
        let chosen = character
            .picked(crate::sheet::BACKGROUND)
            .first()
            .and_then(|it| self.sheet.compendium.features.get(it))
            .filter(|_| detail == Detail::Background);
        let written = character.details.get(&detail).filter(|it| !it.is_empty());
        written
            .map(|it| typed(it))
            .or(chosen.map(|it| words(&it.name)))
            .unwrap_or_default()
    }

    pub(super) fn proficiencies(&self) -> [Entry; 4] {
        let sheet = self.sheet;
        let known = |title, kind| {
            let own = sheet
                .proficiencies
                .iter()
                .filter_map(|it| sheet.compendium.proficiencies.get(*it))
                .filter(|it| it.kind == kind);
            Entry::new(title).note(Text::join(", ", own.map(|it| words(&it.name))))
        };
        let kinds = [
            (text!("Languages"), ProficiencyKind::Language),
            (text!("Tools"), ProficiencyKind::Tool),
            (text!("Weapons"), ProficiencyKind::Weapon),
            (text!("Armour"), ProficiencyKind::Armor),
        ];
        kinds.map(|(title, kind)| known(title, kind))
    }

    fn learned_entry(&self) -> Option<Entry> {
        self.sheet
            .decisions()
            .iter()
            .find(|it| it.key == crate::sheet::LEARNED)
            .map(|it| self.decision_entry(it))
    }

    pub(super) fn name_entry(&self) -> Entry {
        Entry::opens(text!("Name"), Topic::Name).note(typed(&self.sheet.character.name))
    }

    pub(super) fn name(&self) -> Dialog {
        let save = Button::submits(text!("Save"), |fields| {
            Ok(Write::Name(text_in(fields, 0)).into())
        });
        Dialog {
            title: text!("Name"),
            fields: vec![Field::new(
                text!("Name"),
                &self.sheet.character.name,
                FieldKind::Line,
            )],
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }

    pub(super) fn detail(&self, detail: Detail) -> Dialog {
        let kind = if detail.is_one_line() {
            FieldKind::Line
        } else {
            FieldKind::Prose
        };
        let field = Field::new(
            detail_name(detail),
            self.sheet
                .character
                .details
                .get(&detail)
                .map_or("", String::as_str),
            kind,
        );
        let save = Button::submits(text!("Save"), move |fields| {
            Ok(Write::Detail(detail, text_in(fields, 0)).into())
        });
        Dialog {
            title: detail_name(detail),
            fields: vec![field],
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }
}
