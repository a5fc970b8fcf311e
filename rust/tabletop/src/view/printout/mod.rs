//! What a printed sheet says. It takes its lines from the screen's own entries, so the two agree.

mod background;
mod core;
mod magic;

use kernel::text;

use super::numbers::{edge_mark, left_of};

use super::*;

use crate::print::{Chapter, Group, Line, Printout, Tally};
use crate::sheet::{Pool, PoolKind};

/// A larger pool is printed as a number alone.
const MOST_CIRCLES: i64 = 20;
/// In letters. A longer fact goes under its label.
const LONGEST_VALUE: usize = 20;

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
                .map(companions::preview)
                .unwrap_or_default();
            let head = Line {
                label: block.title,
                note: block.kicker,
                ..Line::default()
            };
            let facts = block.lines.into_iter().map(|(label, fact)| {
                let is_short = fact.to_string().len() <= LONGEST_VALUE;
                line(if is_short {
                    Entry::new(label).value(fact)
                } else {
                    Entry::new(label).note(fact)
                })
            });
            let rest = [
                card(text!("Traits and actions"), block.text),
                card(Text::default(), typed(&companion.notes)),
                Line {
                    label: text!("Hit points now"),
                    rulings: 1,
                    ..Line::default()
                },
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
    let edge = entry.badge.map(edge_mark);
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
