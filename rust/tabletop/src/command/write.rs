//! Commands that store what the player writes or sets by hand.

use kernel::content::SourceName;
use kernel::dice::DiceExpression;
use serde::Deserialize;

use super::{
    CommandContext, CommandResult, MAX_TEXT_LENGTH, check_amount, check_length, check_name,
    check_range, found,
};
use crate::character::{
    Companion, CustomEntry, CustomEntryKind, Detail, MAX_NAME_LENGTH, Serial, TraySide,
};
use crate::sheet::Sheet;

/// The longest that a portrait may be, in characters of Base64.
const MAX_PORTRAIT_LENGTH: usize = 2 << 20;

/// A command that sets text, settings, custom entries or companions.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WriteCommand {
    Name(String),
    Detail(Detail, String),
    Portrait(Option<String>),
    Sources(Vec<SourceName>),
    Inspiration(bool),
    /// Removes an imported sense or defence, by its name.
    DropChip(String),
    Tray(TraySide),
    /// Sets the dice skin, by its id.
    Dice(String),
    /// Sets the name and text of a feature's card. `None` restores the wording of the rules.
    Card(String, Option<(String, String)>),
    /// Replaces a custom entry, or adds one if its serial is 0.
    Entry(CustomEntry),
    Companion(Companion),
    Erase(Serial),
}

impl WriteCommand {
    pub(super) fn check(&self, sheet: &Sheet) -> CommandResult {
        let character = sheet.character;
        let is_written = |serial| character.written.iter().any(|entry| entry.serial == serial);
        let is_companion = |serial| {
            character
                .companions
                .iter()
                .any(|companion| companion.serial == serial)
        };
        match self {
            Self::Name(typed) => check_name(typed),
            Self::Detail(detail, text) => check_length(
                text,
                if detail.is_one_line() {
                    MAX_NAME_LENGTH
                } else {
                    MAX_TEXT_LENGTH
                },
            ),
            Self::Portrait(picture) => {
                check_length(picture.as_deref().unwrap_or_default(), MAX_PORTRAIT_LENGTH)
            }
            Self::DropChip(name) => found(
                character.has_imported_sense_or_defence(name).then_some(()),
                name,
            ),
            Self::Sources(_) | Self::Inspiration(_) | Self::Tray(_) | Self::Card(_, None) => Ok(()),
            Self::Dice(id) => found(
                sheet
                    .compendium
                    .dice_skins
                    .iter()
                    .find(|skin| skin.id == *id),
                id,
            )
            .map(drop),
            Self::Card(_, Some((title, text))) => {
                check_name(title).and(check_length(text, MAX_TEXT_LENGTH))
            }
            Self::Entry(entry) => {
                found(
                    (entry.serial == 0 || is_written(entry.serial)).then_some(()),
                    &entry.serial,
                )?;
                check_name(&entry.name).and(check_length(&entry.text, MAX_TEXT_LENGTH))?;
                Some(&entry.dice)
                    .filter(|dice| !dice.is_empty())
                    .map(|dice| dice.parse::<DiceExpression>())
                    .transpose()?;
                match entry.kind {
                    CustomEntryKind::Spell => check_range(entry.number, 0, 9),
                    CustomEntryKind::Attack => check_range(entry.number, -99, 99),
                    CustomEntryKind::Feature | CustomEntryKind::Note => {
                        check_range(entry.number, 0, 999)
                    }
                }
            }
            Self::Companion(companion) => {
                let is_known = is_companion(companion.serial)
                    || companion.serial == 0
                        && sheet.compendium.creatures.contains_key(&companion.creature);
                found(is_known.then_some(()), &companion.creature)
                    .and(check_name(&companion.name))
                    .and(check_amount(companion.lost))
                    .and(check_length(&companion.notes, MAX_TEXT_LENGTH))
            }
            Self::Erase(serial) => found(
                (is_written(*serial) || is_companion(*serial)).then_some(()),
                serial,
            ),
        }
    }

    pub(super) fn apply(&self, context: &mut CommandContext) -> CommandResult {
        let next = &mut context.next;
        match self.clone() {
            Self::Name(name) => next.name = name.trim().into(),
            Self::Detail(detail, text) => _ = next.details.insert(detail, text),
            Self::Portrait(picture) => next.portrait = picture,
            Self::Sources(sources) => next.sources = sources,
            Self::Inspiration(is_inspired) => next.is_inspired = is_inspired,
            Self::DropChip(name) => {
                next.senses.remove(&name);
                next.defences.remove(&name);
            }
            Self::Tray(side) => next.tray = side,
            Self::Dice(id) => next.dice = Some(id),
            Self::Card(id, Some(card)) => _ = next.cards.insert(id, card),
            Self::Card(id, None) => _ = next.cards.remove(&id),
            Self::Entry(entry @ CustomEntry { serial: 0, .. }) => {
                let serial = next.next_serial();
                next.written.push(CustomEntry { serial, ..entry });
            }
            Self::Entry(entry) => next
                .written
                .iter_mut()
                .filter(|stored| stored.serial == entry.serial)
                .for_each(|stored| *stored = entry.clone()),
            Self::Companion(companion @ Companion { serial: 0, .. }) => {
                let serial = next.next_serial();
                next.companions.push(Companion {
                    serial,
                    ..companion
                });
            }
            Self::Companion(companion) => next
                .companions
                .iter_mut()
                .filter(|stored| stored.serial == companion.serial)
                .for_each(|stored| *stored = companion.clone()),
            Self::Erase(serial) => {
                next.written.retain(|entry| entry.serial != serial);
                next.companions
                    .retain(|companion| companion.serial != serial);
            }
        }
        Ok(())
    }
}
