//! What a player writes in.

use kernel::content::SourceName;
use kernel::dice::Expression;
use serde::Deserialize;

use super::{Checked, Edit, LONGEST_TEXT, amount, found, name, short, within};
use crate::character::{Companion, Detail, LONGEST_NAME, Serial, Side, Writing, Written};
use crate::sheet::Sheet;

/// In characters of Base64.
const LARGEST_PORTRAIT: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Write {
    Name(String),
    Detail(Detail, String),
    Portrait(Option<String>),
    Sources(Vec<SourceName>),
    Inspiration(bool),
    /// A sense or defence that came from a file, by its name.
    DropChip(String),
    Tray(Side),
    /// The look of the dice.
    Dice(String),
    /// A feature's card, with its own name and text, or with nothing, as the rules have it.
    Card(String, Option<(String, String)>),
    /// With serial 0, a new one.
    Entry(Written),
    Companion(Companion),
    Erase(Serial),
}

impl Write {
    pub(super) fn check(&self, sheet: &Sheet) -> Checked {
        let character = sheet.character;
        let is_written = |serial| character.written.iter().any(|it| it.serial == serial);
        let is_companion = |serial| character.companions.iter().any(|it| it.serial == serial);
        match self {
            Self::Name(typed) => name(typed),
            Self::Detail(detail, text) => short(
                text,
                if detail.is_one_line() {
                    LONGEST_NAME
                } else {
                    LONGEST_TEXT
                },
            ),
            Self::Portrait(picture) => {
                short(picture.as_deref().unwrap_or_default(), LARGEST_PORTRAIT)
            }
            Self::DropChip(name) => found(character.has_own_chip(name).then_some(()), name),
            Self::Sources(_) | Self::Inspiration(_) | Self::Tray(_) | Self::Card(_, None) => Ok(()),
            Self::Dice(id) => {
                found(sheet.compendium.looks.iter().find(|it| it.id == *id), id).map(drop)
            }
            Self::Card(_, Some((title, text))) => name(title).and(short(text, LONGEST_TEXT)),
            Self::Entry(entry) => {
                found(
                    (entry.serial == 0 || is_written(entry.serial)).then_some(()),
                    &entry.serial,
                )?;
                name(&entry.name).and(short(&entry.text, LONGEST_TEXT))?;
                Some(&entry.dice)
                    .filter(|it| !it.is_empty())
                    .map(|it| it.parse::<Expression>())
                    .transpose()?;
                match entry.kind {
                    Writing::Spell => within(entry.number, 0, 9),
                    Writing::Attack => within(entry.number, -99, 99),
                    Writing::Feature | Writing::Note => within(entry.number, 0, 999),
                }
            }
            Self::Companion(companion) => {
                let is_known = is_companion(companion.serial)
                    || companion.serial == 0
                        && sheet.compendium.creatures.contains_key(&companion.creature);
                found(is_known.then_some(()), &companion.creature)
                    .and(name(&companion.name))
                    .and(amount(companion.lost))
                    .and(short(&companion.notes, LONGEST_TEXT))
            }
            Self::Erase(serial) => found(
                (is_written(*serial) || is_companion(*serial)).then_some(()),
                serial,
            ),
        }
    }

    pub(super) fn apply(&self, edit: &mut Edit) -> Checked {
        let next = &mut edit.next;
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
            Self::Entry(entry @ Written { serial: 0, .. }) => {
                let serial = next.next_serial();
                next.written.push(Written { serial, ..entry });
            }
            Self::Entry(entry) => next
                .written
                .iter_mut()
                .filter(|it| it.serial == entry.serial)
                .for_each(|it| *it = entry.clone()),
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
                .filter(|it| it.serial == companion.serial)
                .for_each(|it| *it = companion.clone()),
            Self::Erase(serial) => {
                next.written.retain(|it| it.serial != serial);
                next.companions.retain(|it| it.serial != serial);
            }
        }
        Ok(())
    }
}
