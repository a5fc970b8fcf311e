//! Converts an [`ImportedCharacter`] into a character. Entries are matched to the rules by name.
//! Whatever doesn't match becomes a custom entry, and a number that still differs becomes an
//! override.

mod attacks;
mod gear;
mod numbers;
mod picks;
mod senses;
mod session_state;

use kernel::text::Text;
use kernel::{dice, text};

use super::ImportResult;
use super::imported_character::ImportedCharacter;
use super::name_matching::NameIndex;
use super::sanitize::sanitize_name;
use crate::character::{
    Character, ClassLevel, CustomEntry, CustomEntryKind, Detail, MAX_LEVEL, MAX_NUMBER,
};
use crate::content::Compendium;
use crate::sheet::{BACKGROUND, RACE, Sheet, keys};

/// The longest that any list in a file may be. More would take minutes to match.
const MAX_LIST_LENGTH: usize = 1000;

const CUSTOM_BACKGROUND: &str = "mechanics:custom";

struct Converter<'a> {
    compendium: &'a Compendium,
    character: Character,
    matched: usize,
    warnings: Vec<Text>,
}

/// Builds the character, with a warning for each thing that did not match.
pub(crate) fn convert(compendium: &Compendium, mut imported: ImportedCharacter) -> ImportResult {
    let name = sanitize_name(&imported.name);
    let mut converter = Converter {
        compendium,
        character: Character {
            name,
            seed: dice::new_seed(),
            ..Character::default()
        },
        matched: 0,
        warnings: Vec::new(),
    };
    converter.truncate_list(&mut imported.attacks);
    converter.truncate_list(&mut imported.items);
    converter.truncate_list(&mut imported.spells);
    converter.truncate_list(&mut imported.features);
    converter.truncate_list(&mut imported.proficiencies);
    converter.truncate_list(&mut imported.classes);
    converter.truncate_list(&mut imported.bonuses);
    converter.truncate_list(&mut imported.stated_numbers);
    converter.truncate_list(&mut imported.unmatched);
    converter.truncate_list(&mut imported.defences);
    converter.truncate_list(&mut imported.session_state.pool_counts);
    converter.truncate_list(&mut imported.casting);
    converter.truncate_list(&mut imported.problems);
    converter.warnings.append(&mut imported.problems);
    converter.add_attacks_to_lists(&mut imported);
    converter.import_details(&imported);
    converter.import_race_and_background(&imported);
    converter.import_classes(&imported);
    converter.import_features(&imported.features);
    let items = converter.import_items(&imported.items);
    converter.import_scores(&imported);
    converter.import_proficiencies(&imported);
    converter.import_spells(&imported.spells);
    converter.import_numbers(&imported);
    converter.import_attack_bonuses(&items, imported.spell_bonuses);
    converter.import_weapon_dice(&items);
    converter.import_attack_totals(&items, &imported);
    converter.import_senses_and_defences(&imported);
    converter.import_session_state(&imported);
    for (name, text) in &imported.unmatched {
        converter.add_custom_feature(name, text);
    }
    ImportResult {
        character: converter.character,
        matched: converter.matched,
        warnings: converter.warnings,
    }
}

impl Converter<'_> {
    fn sheet(&self) -> Sheet<'_> {
        Sheet::of(self.compendium, &self.character)
    }

    fn truncate_list<T>(&mut self, list: &mut Vec<T>) {
        self.warnings
            .extend((list.len() > MAX_LIST_LENGTH).then(|| {
                text!(
                    "A list has {count} entries, and only the first {most} were read.",
                    count = list.len(),
                    most = MAX_LIST_LENGTH
                )
            }));
        list.truncate(MAX_LIST_LENGTH);
    }

    fn import_details(&mut self, imported: &ImportedCharacter) {
        self.character.details = imported
            .details
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .cloned()
            .collect();
        self.character.coins = imported
            .coins
            .map(|count| count.clamp(0, MAX_NUMBER) as u32);
        for (name, text) in imported
            .notes
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .cloned()
        {
            self.add_custom_entry(CustomEntry {
                name,
                text,
                ..CustomEntry::default()
            });
        }
    }

    fn import_race_and_background(&mut self, imported: &ImportedCharacter) {
        let compendium = self.compendium;
        let race = NameIndex::new(
            compendium.list("races").chain(compendium.list("subraces")),
            |race| &race.name,
        )
        .find_within(&imported.race);
        match race.map(|(race, _)| (&race.id, &race.with)) {
            Some((subrace, Some(race))) => {
                self.pick(RACE, race);
                self.pick(&keys::subrace(race), subrace);
            }
            Some((race, None)) => self.pick(RACE, race),
            None => {}
        }
        if race.is_none_or(|(_, is_all)| !is_all) {
            self.add_custom_feature(&imported.race, &imported.race_text);
        }
        if let Some(background) = NameIndex::new(compendium.list("backgrounds"), |background| {
            &background.name
        })
        .find(&imported.background)
        {
            self.pick(BACKGROUND, &background.id);
        } else if !imported.background.is_empty() {
            self.pick(BACKGROUND, CUSTOM_BACKGROUND);
            self.character
                .details
                .insert(Detail::Background, imported.background.clone());
            self.warn_unmatched(&imported.background);
            if !imported.background_text.is_empty() {
                self.add_custom_entry(CustomEntry {
                    kind: CustomEntryKind::Feature,
                    name: imported.background.clone(),
                    text: imported.background_text.clone(),
                    ..CustomEntry::default()
                });
            }
        }
    }

    fn import_classes(&mut self, imported: &ImportedCharacter) {
        let compendium = self.compendium;
        let classes = NameIndex::new(compendium.classes.iter(), |class| &class.name);
        let subclasses = NameIndex::new(compendium.list("subclasses"), |subclass| &subclass.name);
        for imported_class in &imported.classes {
            // A subclass may stand for its class, as in `Champion 5`.
            let class = classes.find_within(&imported_class.class).or_else(|| {
                let class = subclasses.find(&imported_class.class)?.class.as_ref()?;
                Some((compendium.class(class)?, false))
            });
            let (id, room) = (
                class.map_or(&imported_class.class, |(class, _)| &class.id),
                MAX_LEVEL - self.character.levels.len(),
            );
            self.warnings.extend(
                (imported_class.level > room as i64)
                    .then(|| text!("Levels past 20 were left out.")),
            );
            self.character.levels.extend(vec![
                ClassLevel {
                    class: id.clone(),
                    hit_points: None
                };
                imported_class.level.clamp(0, room as i64) as usize
            ]);
            // A subclass may be written beside its class, as in `Life Cleric`.
            let beside = class
                .filter(|(_, is_all)| !is_all)
                .map(|_| &imported_class.class);
            let subclass = Some(&imported_class.subclass)
                .filter(|name| !name.is_empty())
                .or(beside);
            let own = NameIndex::new(
                self.compendium
                    .list("subclasses")
                    .filter(|subclass| subclass.class.as_ref() == Some(id)),
                |subclass| &subclass.name,
            );
            let known = subclass
                .and_then(|name| own.find_within(name))
                .map(|(subclass, _)| subclass.id.clone());
            if !known.is_some_and(|id| self.pick_anywhere(|option| option.id == id)) {
                subclass
                    .into_iter()
                    .for_each(|name| self.add_custom_feature(name, &imported_class.subclass_text));
            }
            match class {
                Some(_) => self.matched += 1,
                None => self.add_custom_feature(&imported_class.class, &imported_class.class_text),
            }
        }
    }

    fn pick(&mut self, decision: &str, option: &str) {
        self.character
            .picks
            .entry(decision.into())
            .or_default()
            .push(option.into());
        self.matched += 1;
    }

    fn add_custom_feature(&mut self, name: &str, text: &str) {
        self.add_unmatched(CustomEntry {
            kind: CustomEntryKind::Feature,
            name: name.into(),
            text: text.into(),
            ..CustomEntry::default()
        });
    }

    fn add_unmatched(&mut self, written: CustomEntry) {
        if !written.name.is_empty() {
            self.warn_unmatched(&written.name);
            self.add_custom_entry(written);
        }
    }

    fn warn_unmatched(&mut self, name: &str) {
        self.warnings.push(text!(
            "{name} was not matched, and is kept as your own.",
            name = Text::quoted(name)
        ));
    }

    fn add_custom_entry(&mut self, written: CustomEntry) {
        let (serial, name) = (self.character.next_serial(), sanitize_name(&written.name));
        self.character.written.push(CustomEntry {
            serial,
            name,
            ..written
        });
    }
}
