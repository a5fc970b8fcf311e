//! The pages that a session is run from.

use kernel::text;

use super::{card, group, line, pool};
use crate::character::DEATH_SAVES;
use crate::content::channels::{OTHER_SPEEDS, PASSIVES, training};
use crate::print::{Chapter, Group, Line, Tally, Tile};
use crate::sheet::{Origin, PoolKind, Thing};
use crate::view::numbers::shown;
use crate::view::*;

impl Viewer<'_, '_> {
    /// It only names features, so that what is needed each turn is on one page.
    pub(super) fn printed_core(&self) -> Chapter {
        Chapter {
            title: text!("Core"),
            tiles: vec![self.ability_tiles(), self.figure_tiles()],
            picture: None,
            columns: [
                self.printed_checks(),
                self.printed_deeds(),
                self.printed_belongings(),
            ],
        }
    }

    fn printed_checks(&self) -> Vec<Group> {
        let sheet = self.sheet;
        let trained = |channel: &str| {
            let degree = sheet.value(&training(channel)).clamp(0, 2) as usize;
            Line {
                mark: Some(Tally {
                    filled: degree,
                    of: degree.max(1),
                }),
                ..line(self.figure(channel, true))
            }
        };
        let speeds = OTHER_SPEEDS.into_iter().filter(|it| sheet.value(it) > 0);
        let figures = PASSIVES
            .map(|it| format!("passive_{it}"))
            .into_iter()
            .chain(speeds.map(String::from));
        let coins = inventory::coin_names()
            .into_iter()
            .zip(sheet.character.coins)
            .map(|(name, count)| Entry::new(name).value(count));
        let saves = Ability::ALL.map(|it| Line {
            label: it.name(),
            ..trained(&it.channel("save"))
        });
        let senses = figures
            .map(|it| self.figure(&it, false))
            .chain(self.chips());
        vec![
            group(text!("Saving throws"), saves),
            group(
                text!("Skills"),
                sheet.compendium.skills.iter().map(|it| trained(&it.id)),
            ),
            group(
                text!("Senses and defences"),
                senses.map(|it| line(it.note(Text::default()))),
            ),
            group(text!("Coins"), coins.map(line)),
        ]
    }

    fn printed_deeds(&self) -> Vec<Group> {
        let (sheet, pools) = (self.sheet, self.sheet.pools());
        let attacks = sheet
            .strikers()
            .into_iter()
            .filter_map(|it| self.strike_entry(it))
            .chain([self.figure("attacks", false)]);
        let uses = pools
            .iter()
            .filter(|it| !matches!(it.kind, PoolKind::Slots(_)));
        let inspiration = Line {
            mark: Some(Tally::tick(sheet.character.is_inspired)),
            label: text!("Inspiration"),
            ..Line::default()
        };
        let conditions = sheet
            .gains
            .iter()
            .filter(|it| matches!(it.origin, Origin::Condition | Origin::Lasting))
            .map(|it| {
                let level = sheet.character.conditions.get(it.id).filter(|&&it| it > 1);
                line(
                    Entry::new(it.title())
                        .value(level.map_or(Text::default(), |&it| u32::from(it).into())),
                )
            });
        let features = self.printed_features().into_iter().map(|it| it.label);
        let mut groups = vec![
            group(text!("Attacks"), attacks.map(line)),
            group(text!("Limited uses"), uses.map(pool)),
        ];
        groups.extend(
            self.actions_by_time()
                .map(|it| group(it.title, it.entries.into_iter().map(line))),
        );
        groups.extend([
            group(
                text!("In effect"),
                [inspiration].into_iter().chain(conditions),
            ),
            group(text!("Features"), [card(Text::default(), dotted(features))]),
        ]);
        groups
    }

    fn printed_belongings(&self) -> Vec<Group> {
        let sheet = self.sheet;
        let known = self
            .proficiencies()
            .into_iter()
            .filter(|it| !it.note.is_empty());

        let load = Entry::new(text!("Carried")).value(pounds(sheet.weight_carried()));
        let things = sheet
            .things()
            .filter(|it| !is_only_packed(*it))
            .map(|it| self.printed_thing(it));
        vec![
            group(
                text!("Proficiencies"),
                known.map(|it| card(it.main.label, it.note)),
            ),
            group(text!("Equipment"), things.chain([line(load)])),
        ]
    }

    fn ability_tiles(&self) -> Vec<Tile> {
        let numbers = &self.sheet.resolved;
        let tile = |it: Ability| Tile {
            label: it.name(),
            value: shown(numbers, &it.channel("mod"), true),
            below: shown(numbers, it.id(), false),
            tallies: Vec::new(),
        };
        Ability::ALL.map(tile).into()
    }

    /// Hit points are left blank for a pencil.
    fn figure_tiles(&self) -> Vec<Tile> {
        let health = &self.sheet.character.health;
        let figures = [
            ("armor_class", false),
            ("initiative", true),
            ("speed", false),
            ("proficiency", true),
        ];
        let figure = |(channel, is_signed)| Tile {
            label: self.sheet.compendium.name_of(channel),
            value: shown(&self.sheet.resolved, channel, is_signed),
            ..Tile::default()
        };
        let saves = [health.successes, health.failures].map(|it| Tally {
            filled: it.into(),
            of: DEATH_SAVES.into(),
        });
        let blanks = [
            Tile {
                label: text!("Maximum HP"),
                ..figure(("max_hp", false))
            },
            Tile {
                label: text!("Hit points"),
                below: text!("printed at {points}", points = self.sheet.hit_points()),
                ..Tile::default()
            },
            Tile {
                label: text!("Temporary"),
                below: Some(health.temporary)
                    .filter(|&it| it > 0)
                    .map(Text::from)
                    .unwrap_or_default(),
                ..Tile::default()
            },
            Tile {
                label: text!("Death saves"),
                below: text!("made / failed"),
                tallies: saves.into(),
                ..Tile::default()
            },
        ];
        figures.map(figure).into_iter().chain(blanks).collect()
    }

    fn printed_thing(&self, thing: Thing) -> Line {
        let carried = thing.carried;
        let scroll = carried
            .spell
            .as_ref()
            .and_then(|it| self.sheet.compendium.spells.get(it));
        let packed = self
            .sheet
            .things()
            .filter(|it| it.carried.inside == Some(carried.serial) && is_only_packed(*it));
        let notes = [
            carried.is_attuned.then(|| text!("attuned")),
            carried
                .inside
                .and_then(|it| self.sheet.thing(it))
                .map(|it| text!("in {container}", container = it.title())),
            scroll.map(|it| words(&it.name)),
            self.heirloom_note(thing),
            Some(typed(&carried.notes)),
            Some(dotted(
                packed.map(|it| Text::join(" ", [it.title(), count(it)])),
            )),
        ];
        Line {
            mark: Some(Tally::tick(carried.is_equipped)),
            label: thing.title(),
            value: count(thing),
            note: dotted(notes.into_iter().flatten()),
            ..Line::default()
        }
    }
}

/// With nothing to say of it but its name, it is listed under its container, to save a line.
fn is_only_packed(thing: Thing) -> bool {
    let it = thing.carried;
    let is_in_use = it.is_equipped || it.is_attuned || it.heirloom.is_some();
    it.inside.is_some()
        && !is_in_use
        && it.notes.is_empty()
        && it.spell.is_none()
        && thing.holds().is_none()
}

fn count(thing: Thing) -> Text {
    match thing.carried.quantity {
        1 => Text::default(),
        count => text!("× {count}", count = count),
    }
}
