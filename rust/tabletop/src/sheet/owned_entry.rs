//! A gain: anything that a character has that can carry rules.

use std::rc::Rc;

use kernel::text::Text;

use super::keys;
use crate::character::{Character, Serial};
use crate::content::{Action, Choice, ChoiceKind, Class, Mechanics};
use crate::text_helpers::content_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryOrigin {
    Class,
    Feature,
    Condition,
    Item(Serial),
    /// Only its actions count, until one uses it up.
    Consumable(Serial),
    /// A spell or a potion that is on the character.
    ActiveEffect,
}

#[derive(Clone)]
pub struct OwnedEntry<'a> {
    /// Unique on a sheet, and the same from level to level.
    pub key: String,
    pub id: &'a str,
    pub name: &'a str,
    /// The name is a player's, for an item.
    pub is_renamed: bool,
    pub text: &'a str,
    pub origin: EntryOrigin,
    pub class: Option<&'a Class>,
    pub rules: &'a Mechanics,
    /// An earlier entry of its `exclusive` name has taken its place.
    pub is_superseded: bool,
    pub states: Vec<&'a str>,
    pub locals: Rc<[(&'a str, i64)]>,
}

impl<'a> OwnedEntry<'a> {
    pub fn title(&self) -> Text {
        if self.is_renamed {
            Text::verbatim(self.name)
        } else {
            content_text(self.name)
        }
    }

    pub(crate) fn title_of(&self, action: &Action) -> Text {
        if action.name.is_empty() {
            self.title()
        } else {
            content_text(&action.name)
        }
    }

    pub(crate) fn decision_key(&self, choice: &Choice) -> String {
        format!("{}/{}", self.key, choice.id)
    }

    /// Each choice with each of its picks.
    pub fn picks(&self, character: &'a Character) -> impl Iterator<Item = (&'a Choice, &'a str)> {
        self.rules.choices.iter().flat_map(move |choice| {
            character
                .picked(&self.decision_key(choice))
                .iter()
                .map(move |pick| (choice, pick.as_str()))
        })
    }

    pub fn proficiencies(&self, character: &'a Character) -> impl Iterator<Item = &'a str> {
        let picked = self.picks(character).filter(|(choice, _)| {
            matches!(
                choice.of,
                ChoiceKind::Proficiencies(_) | ChoiceKind::Kinds(_)
            )
        });
        self.rules
            .proficiencies
            .iter()
            .map(String::as_str)
            .chain(picked.map(|(_, id)| id))
    }

    /// Each with its place. What has been drunk can't be drunk again.
    pub(crate) fn actions(&self) -> impl Iterator<Item = (usize, &'a Action)> {
        self.rules
            .actions
            .iter()
            .enumerate()
            .filter(|(_, action)| !action.consumes || self.origin != EntryOrigin::ActiveEffect)
    }

    pub(crate) fn is_active(&self) -> bool {
        !matches!(self.origin, EntryOrigin::Consumable(_))
    }

    pub(crate) fn local_value(&self, name: &str) -> i64 {
        self.locals
            .iter()
            .find(|(own, _)| *own == name)
            .map_or(0, |&(_, number)| number)
    }

    /// An item's limited uses are its own.
    pub(crate) fn pool_key(&self, resource: &str) -> String {
        match self.origin {
            EntryOrigin::Item(_) | EntryOrigin::Consumable(_)
                if self.rules.resources.iter().any(|own| own.id == resource) =>
            {
                format!("{}/{resource}", self.key)
            }
            _ => resource.to_owned(),
        }
    }

    pub(crate) fn switch_key(&self) -> String {
        if self.is_active() {
            self.key.clone()
        } else {
            keys::active_item(self.id)
        }
    }
}
