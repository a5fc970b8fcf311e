//! The pages that a session is run from.

use std::collections::BTreeMap;

use kernel::text;

use super::{card, group, line, pool};
use crate::channels::{OTHER_SPEEDS, PASSIVES, training};
use crate::print::{Chapter, Line, Tally, Tile};
use crate::sheet::{Origin, PoolKind, Thing};
use crate::view::numbers::shown;
use crate::view::*;

impl Viewer<'_, '_> {
    pub(super) fn printed_core(&self) -> Chapter {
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
        let figures = PASSIVES
            .map(|it| format!("passive_{it}"))
            .into_iter()
            .chain(
                OTHER_SPEEDS
                    .into_iter()
                    .filter(|it| sheet.value(it) > 0)
                    .map(String::from),
            );
        let attacks = sheet
            .strikers()
            .into_iter()
            .filter_map(|it| self.strike_entry(it))
            .chain([self.figure("attacks", false)]);
        let conditions = sheet
            .gains
            .iter()
            .filter(|it| matches!(it.origin, Origin::Condition | Origin::Lasting))
            .map(|it| Entry::new(words(it.name)));
        let coins = inventory::coin_names()
            .into_iter()
            .zip(sheet.character.coins)
            .map(|(name, count)| Entry::new(name).value(count));
        let load = Entry::new(text!("Carried")).value(pounds(sheet.weight_carried()));
        let mut doing = vec![
            group(text!("Attacks"), attacks.map(line)),
            group(
                text!("Limited uses"),
                sheet
                    .pools()
                    .iter()
                    .filter(|it| !matches!(it.kind, PoolKind::Slots(_)))
                    .map(pool),
            ),
        ];
        doing.extend(
            self.actions_by_time()
                .map(|it| group(it.title, it.entries.into_iter().map(line))),
        );
        doing.extend([
            group(
                text!("Equipment"),
                sheet
                    .things()
                    .map(|it| self.printed_thing(it))
                    .chain([line(load)]),
            ),
            group(text!("Coins"), coins.map(line)),
        ]);
        Chapter {
            title: text!("Core"),
            tiles: vec![self.ability_tiles(), self.figure_tiles()],
            picture: None,
            columns: [
                vec![
                    group(
                        text!("Saving throws"),
                        Ability::ALL.map(|it| Line {
                            label: it.name(),
                            ..trained(&it.channel("save"))
                        }),
                    ),
                    group(
                        text!("Skills"),
                        sheet.compendium.skills.iter().map(|it| trained(&it.id)),
                    ),
                    group(
                        text!("Senses and defences"),
                        figures
                            .map(|it| self.figure(&it, false))
                            .chain(self.chips())
                            .map(line),
                    ),
                    group(text!("In effect"), conditions.map(line)),
                    group(
                        text!("Proficiencies"),
                        self.proficiencies()
                            .into_iter()
                            .filter(|it| !it.note.is_empty())
                            .map(line),
                    ),
                ],
                doing,
                vec![
                    group(text!("Features"), self.printed_features()),
                    group(text!("Magic items"), self.printed_magic()),
                ],
            ],
        }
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
            of: 3,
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
        let notes = [
            carried.is_attuned.then(|| text!("attuned")),
            carried
                .inside
                .and_then(|it| self.sheet.thing(it))
                .map(|it| text!("in {container}", container = it.title())),
            scroll.map(|it| words(&it.name)),
            self.heirloom_note(thing),
            Some(typed(&carried.notes)),
        ];
        Line {
            mark: Some(Tally {
                filled: carried.is_equipped.into(),
                of: 1,
            }),
            label: thing.title(),
            value: if carried.quantity == 1 {
                Text::default()
            } else {
                text!("× {count}", count = carried.quantity)
            },
            note: dotted(notes.into_iter().flatten()),
            ..Line::default()
        }
    }

    fn printed_features(&self) -> Vec<Line> {
        let cards = self
            .sheet
            .gains
            .iter()
            .filter(|it| self.has_card(it))
            .map(|it| self.card_words(it));
        cards
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| card(name, text))
            .chain(self.printed_writing(Writing::Feature))
            .collect()
    }

    /// What is in effect. The rest is only listed.
    fn printed_magic(&self) -> Vec<Line> {
        let items = self
            .sheet
            .gains
            .iter()
            .filter(|it| matches!(it.origin, Origin::Item(_) | Origin::Consumable(_)));
        BTreeMap::from_iter(items.map(|it| (it.name, it)))
            .into_values()
            .map(|it| card(it.title(), words(it.text)))
            .collect()
    }
}
