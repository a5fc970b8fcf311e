//! What a printed sheet says. It takes its lines from the screen's own entries, so the two agree.

use std::collections::BTreeMap;

use kernel::text;

use super::numbers::{left_of, shown};
use super::story::detail_name;
use super::*;
use crate::channels::{OTHER_SPEEDS, PASSIVES, SPELL_LEVELS, training};
use crate::content::{Offer, Spell};
use crate::print::{Chapter, Group, Line, Printout, Tally, Tile};
use crate::sheet::{Access, Origin, Pool, PoolKind, Thing};

/// A larger pool is printed as a number alone.
const MOST_CIRCLES: i64 = 20;

impl Viewer<'_, '_> {
    pub fn printout(&self) -> Printout {
        let character = self.sheet.character;
        let details =
            [Detail::Background, Detail::Alignment, Detail::Player].map(|it| self.detail_text(it));
        Printout {
            name: typed(&character.name),
            lineage: dotted([lineage(self.sheet)].into_iter().chain(details)),
            footer: text!(
                "Made with Starmarch. Includes material from the SRD 5.1 by Wizards of the Coast LLC, under CC BY 4.0."
            ),
            chapters: vec![
                self.printed_core(),
                self.printed_background(),
                self.printed_spells(),
                self.printed_companions(),
            ],
        }
    }

    fn printed_core(&self) -> Chapter {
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
        BTreeMap::from_iter(items.map(|it| (it.name, it.text)))
            .into_iter()
            .map(|(name, text)| card(words(name), words(text)))
            .collect()
    }

    fn printed_writing(&self, kind: Writing) -> impl Iterator<Item = Line> {
        self.sheet
            .character
            .written
            .iter()
            .filter(move |it| it.kind == kind)
            .map(|it| card(typed(&it.name), typed(&it.text)))
    }

    fn printed_background(&self) -> Chapter {
        use Detail::*;
        let told = |details: &[Detail]| {
            Vec::from_iter(
                details
                    .iter()
                    .map(|&it| card(detail_name(it), self.detail_text(it)))
                    .filter(|it| !it.prose.is_empty()),
            )
        };
        Chapter {
            title: text!("Background"),
            tiles: Vec::new(),
            picture: self.sheet.character.portrait.clone(),
            columns: [
                vec![group(
                    text!("Who"),
                    [card(text!("Name"), typed(&self.sheet.character.name))]
                        .into_iter()
                        .chain(told(&[
                            Player, Campaign, Alignment, Experience, Background, Appearance,
                        ])),
                )],
                vec![group(
                    text!("Character"),
                    told(&[Personality, Ideals, Bonds, Flaws, Story]),
                )],
                vec![group(text!("Journal"), self.printed_writing(Writing::Note))],
            ],
        }
    }

    /// A filled circle is a spell that is ready. An open one is in the book.
    fn printed_spells(&self) -> Chapter {
        let (sheet, castables) = (self.sheet, self.sheet.castables());
        let ready = castables.iter().map(|it| {
            (
                &*it.spell,
                it.access != Access::RitualOnly,
                self.castable_entry(it),
            )
        });
        let decisions = sheet.decisions();
        let picked = decisions
            .iter()
            .filter(|it| matches!(it.choice.of, Offer::Spells(_)))
            .flat_map(|it| it.picked);
        let in_the_book = picked
            .filter_map(|it| sheet.compendium.spells.get(it))
            .filter(|spell| castables.iter().all(|it| it.spell.id != spell.id));
        let mut all = Vec::from_iter(
            ready
                .chain(in_the_book.map(|it| (it, false, spells::entry(it).value(Text::default())))),
        );
        all.sort_by(|a, b| a.0.name.cmp(&b.0.name));
        let of_level = |level: u8| {
            let own = all.iter().filter(|(it, ..)| it.level == level);
            group(
                spells::level_name(level),
                own.map(|(_, is_ready, entry)| Line {
                    mark: Some(Tally {
                        filled: (*is_ready).into(),
                        of: 1,
                    }),
                    ..line(entry.clone())
                }),
            )
        };
        let mut lists = Vec::from_iter(sheet.casters().iter().map(|it| {
            group(
                words(it.name),
                self.caster_figures(it).into_iter().map(line),
            )
        }));
        lists.push(group(
            text!("Slots"),
            sheet
                .pools()
                .iter()
                .filter(|it| matches!(it.kind, PoolKind::Slots(_)))
                .map(pool),
        ));
        lists.extend([0].into_iter().chain(SPELL_LEVELS).map(of_level));
        all.dedup_by(|a, b| a.0.id == b.0.id);
        let texts = group(
            text!("In full"),
            all.iter().map(|(it, ..)| spell_in_full(it)),
        );
        Chapter {
            title: text!("Spells"),
            columns: [lists, vec![texts], Vec::new()],
            ..Chapter::default()
        }
    }

    fn printed_companions(&self) -> Chapter {
        let mut chapter = Chapter {
            title: text!("Companions"),
            ..Chapter::default()
        };
        for (index, companion) in self.sheet.character.companions.iter().enumerate() {
            let block = self
                .sheet
                .compendium
                .creatures
                .get(&companion.creature)
                .map(story::preview)
                .unwrap_or_default();
            let head = Line {
                label: block.title,
                note: block.kicker,
                ..Line::default()
            };
            let facts = block.lines.into_iter().map(|(label, note)| Line {
                label,
                note,
                ..Line::default()
            });
            let rest = [
                card(text!("Traits and actions"), block.text),
                card(Text::default(), typed(&companion.notes)),
            ];
            chapter.columns[index.min(2)].push(group(
                typed(&companion.name),
                [head].into_iter().chain(facts).chain(rest),
            ));
        }
        chapter
    }
}

fn group(title: Text, lines: impl IntoIterator<Item = Line>) -> Group {
    Group {
        title,
        lines: lines.into_iter().collect(),
    }
}

fn line(entry: Entry) -> Line {
    let edge = entry.badge.map(|it| {
        if it == Edge::Advantage {
            text!("adv")
        } else {
            text!("dis")
        }
    });
    Line {
        label: entry.main.label,
        value: Text::join(" ", edge.into_iter().chain([entry.value])),
        note: entry.note,
        ..Line::default()
    }
}

fn card(label: Text, prose: Text) -> Line {
    Line {
        label,
        prose,
        ..Line::default()
    }
}

/// What is spent is filled in.
fn pool(pool: &Pool) -> Line {
    let tally = (pool.most <= MOST_CIRCLES).then(|| Tally {
        filled: (pool.most - pool.left) as usize,
        of: pool.most as usize,
    });
    let refill = (pool.kind == PoolKind::Uses).then(|| refill_name(pool.refill));
    Line {
        label: pool.name.clone(),
        value: dotted(
            tally
                .is_none()
                .then(|| left_of(pool))
                .into_iter()
                .chain(refill),
        ),
        tally,
        ..Line::default()
    }
}

fn spell_in_full(spell: &Spell) -> Line {
    let Dialog {
        title,
        kicker,
        lines,
        ..
    } = spells::preview(spell);
    Line {
        note: dotted(
            [kicker]
                .into_iter()
                .chain(lines.into_iter().map(|(_, it)| it)),
        ),
        ..card(title, words(&spell.text))
    }
}
