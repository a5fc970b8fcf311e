//! Turning a transcript into a character. What the rules have is matched by name and worked out
//! afresh. What they lack is kept as written, and a number that still differs is kept as an override.

mod attacks;
mod gear;
mod numbers;
mod picks;
mod senses;
mod session_state;

use kernel::text::Text;
use kernel::{dice, text};

use super::Imported;
use super::imported_character::Transcript;
use super::name_matching::Finder;
use super::sanitize::as_name;
use crate::character::{Character, Detail, HIGHEST_LEVEL, LARGEST, Level, Writing, Written};
use crate::content::Compendium;
use crate::sheet::{BACKGROUND, RACE, Sheet, keys};

/// The longest that any list in a file may be. More would take minutes to match.
const MOST_ENTRIES: usize = 1000;

const OWN_BACKGROUND: &str = "mechanics:custom";

struct Landing<'a> {
    compendium: &'a Compendium,
    character: Character,
    matched: usize,
    warnings: Vec<Text>,
}

pub fn land(compendium: &Compendium, mut transcript: Transcript) -> Imported {
    let name = as_name(&transcript.name);
    let mut landing = Landing {
        compendium,
        character: Character {
            name,
            seed: dice::new_seed(),
            ..Character::default()
        },
        matched: 0,
        warnings: Vec::new(),
    };
    landing.limit(&mut transcript.attacks);
    landing.limit(&mut transcript.items);
    landing.limit(&mut transcript.spells);
    landing.limit(&mut transcript.features);
    landing.limit(&mut transcript.proficiencies);
    landing.limit(&mut transcript.careers);
    landing.limit(&mut transcript.bonuses);
    landing.limit(&mut transcript.stated);
    landing.limit(&mut transcript.unmatched);
    landing.limit(&mut transcript.defences);
    landing.limit(&mut transcript.standing.supplies);
    landing.limit(&mut transcript.casting);
    landing.limit(&mut transcript.faults);
    landing.warnings.append(&mut transcript.faults);
    landing.list_attacks(&mut transcript);
    landing.story(&transcript);
    landing.origins(&transcript);
    landing.careers(&transcript);
    landing.features(&transcript.features);
    let items = landing.items(&transcript.items);
    landing.scores(&transcript);
    landing.proficiencies(&transcript);
    landing.spells(&transcript.spells);
    landing.numbers(&transcript);
    landing.attack_bonuses(&items, transcript.spell_bonuses);
    landing.weapon_dice(&items);
    landing.attack_totals(&items, &transcript);
    landing.chips(&transcript);
    landing.standing(&transcript);
    for (name, text) in &transcript.unmatched {
        landing.keep_feature(name, text);
    }
    Imported {
        character: landing.character,
        matched: landing.matched,
        warnings: landing.warnings,
    }
}

impl Landing<'_> {
    fn sheet(&self) -> Sheet<'_> {
        Sheet::of(self.compendium, &self.character)
    }

    fn limit<T>(&mut self, list: &mut Vec<T>) {
        self.warnings.extend((list.len() > MOST_ENTRIES).then(|| {
            text!(
                "A list has {count} entries, and only the first {most} were read.",
                count = list.len(),
                most = MOST_ENTRIES
            )
        }));
        list.truncate(MOST_ENTRIES);
    }

    fn story(&mut self, transcript: &Transcript) {
        self.character.details = transcript
            .details
            .iter()
            .filter(|(_, it)| !it.is_empty())
            .cloned()
            .collect();
        self.character.coins = transcript.coins.map(|it| it.clamp(0, LARGEST) as u32);
        for (name, text) in transcript
            .notes
            .iter()
            .filter(|(_, it)| !it.is_empty())
            .cloned()
        {
            self.write(Written {
                name,
                text,
                ..Written::default()
            });
        }
    }

    fn origins(&mut self, transcript: &Transcript) {
        let compendium = self.compendium;
        let race = Finder::new(
            compendium.list("races").chain(compendium.list("subraces")),
            |it| &it.name,
        )
        .within(&transcript.race);
        match race.map(|(it, _)| (&it.id, &it.with)) {
            Some((subrace, Some(race))) => {
                self.pick(RACE, race);
                self.pick(&keys::subrace(race), subrace);
            }
            Some((race, None)) => self.pick(RACE, race),
            None => {}
        }
        if race.is_none_or(|(_, is_all)| !is_all) {
            self.keep_feature(&transcript.race, &transcript.race_text);
        }
        if let Some(background) =
            Finder::new(compendium.list("backgrounds"), |it| &it.name).find(&transcript.background)
        {
            self.pick(BACKGROUND, &background.id);
        } else if !transcript.background.is_empty() {
            self.pick(BACKGROUND, OWN_BACKGROUND);
            self.character
                .details
                .insert(Detail::Background, transcript.background.clone());
            self.report_custom(&transcript.background);
            if !transcript.background_text.is_empty() {
                self.write(Written {
                    kind: Writing::Feature,
                    name: transcript.background.clone(),
                    text: transcript.background_text.clone(),
                    ..Written::default()
                });
            }
        }
    }

    fn careers(&mut self, transcript: &Transcript) {
        let compendium = self.compendium;
        let classes = Finder::new(compendium.classes.iter(), |it| &it.name);
        let subclasses = Finder::new(compendium.list("subclasses"), |it| &it.name);
        for career in &transcript.careers {
            // A subclass may stand for its class, as in `Champion 5`.
            let class = classes.within(&career.class).or_else(|| {
                let class = subclasses.find(&career.class)?.class.as_ref()?;
                Some((compendium.class(class)?, false))
            });
            let (id, room) = (
                class.map_or(&career.class, |(it, _)| &it.id),
                HIGHEST_LEVEL - self.character.levels.len(),
            );
            self.warnings.extend(
                (career.level > room as i64).then(|| text!("Levels past 20 were left out.")),
            );
            self.character.levels.extend(vec![
                Level {
                    class: id.clone(),
                    hit_points: None
                };
                career.level.clamp(0, room as i64) as usize
            ]);
            // A subclass may be written beside its class, as in `Life Cleric`.
            let beside = class.filter(|(_, is_all)| !is_all).map(|_| &career.class);
            let subclass = Some(&career.subclass)
                .filter(|it| !it.is_empty())
                .or(beside);
            let own = Finder::new(
                self.compendium
                    .list("subclasses")
                    .filter(|it| it.class.as_ref() == Some(id)),
                |it| &it.name,
            );
            let known = subclass
                .and_then(|it| own.within(it))
                .map(|(it, _)| it.id.clone());
            if !known.is_some_and(|id| self.place(|it| it.id == id)) {
                subclass
                    .into_iter()
                    .for_each(|it| self.keep_feature(it, &career.subclass_text));
            }
            match class {
                Some(_) => self.matched += 1,
                None => self.keep_feature(&career.class, &career.class_text),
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

    fn keep_feature(&mut self, name: &str, text: &str) {
        self.keep(Written {
            kind: Writing::Feature,
            name: name.into(),
            text: text.into(),
            ..Written::default()
        });
    }

    fn keep(&mut self, written: Written) {
        if !written.name.is_empty() {
            self.report_custom(&written.name);
            self.write(written);
        }
    }

    fn report_custom(&mut self, name: &str) {
        self.warnings.push(text!(
            "{name} was not matched, and is kept as your own.",
            name = Text::quoted(name)
        ));
    }

    fn write(&mut self, written: Written) {
        let (serial, name) = (self.character.next_serial(), as_name(&written.name));
        self.character.written.push(Written {
            serial,
            name,
            ..written
        });
    }
}
