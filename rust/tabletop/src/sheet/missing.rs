//! The entries that a character names and its sources no longer have.

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;

use super::{Sheet, keys};
use crate::text_helpers::{id_as_text, verbatim};

impl<'a> Sheet<'a> {
    /// The ids that the character uses and the compendium lacks. They stay in the character, and do
    /// nothing until their source is back.
    pub fn missing_ids(&self) -> BTreeSet<&'a str> {
        let (character, compendium) = (self.character, self.compendium);
        let carried = character.inventory.iter().flat_map(|carried| {
            let upgrades = carried
                .heirloom
                .iter()
                .flat_map(|heirloom| &heirloom.upgrades);
            let entries = [&carried.item, &carried.base, &carried.spell];
            entries.into_iter().flatten().chain(upgrades)
        });
        let active_ids = character.active.iter().filter_map(|key| {
            let spell = key.strip_prefix(keys::ACTIVE_SPELL_PREFIX);
            spell.or(key.strip_prefix(keys::ACTIVE_ITEM_PREFIX))
        });
        let named = carried
            .chain(character.levels.iter().map(|level| &level.class))
            .chain(character.picks.values().flatten())
            .chain(character.conditions.keys())
            .chain(
                character
                    .companions
                    .iter()
                    .map(|companion| &companion.creature),
            )
            .map(String::as_str)
            .chain(active_ids);
        let is_known = |id: &str| {
            compendium.features.contains_key(id)
                || compendium.spells.contains_key(id)
                || compendium.items.contains_key(id)
                || compendium.creatures.contains_key(id)
                || compendium.proficiencies.contains_key(id)
                || compendium.class(id).is_some()
                || compendium.upgrade(id).is_some()
        };
        // Only homebrew entries can go missing, and their ids begin with their source's id.
        let is_added = |id: &str| id.contains(':') && !id.contains(' ');
        named.filter(|id| is_added(id) && !is_known(id)).collect()
    }

    /// A name for a missing entry, such as `Reed mail (The Marsh)`, made from its id.
    pub(crate) fn name_of_missing(&self, id: &str) -> Text {
        let source = id.split(':').next().unwrap_or_default();
        let named = self
            .character
            .sources
            .iter()
            .find(|named| named.id == source);
        text!(
            "{entry} ({source})",
            entry = id_as_text(id),
            source = verbatim(named.map_or(source, |named| &named.name))
        )
    }
}
