//! What a printed sheet says. It takes its lines from the screen's own entries, so the two agree.

mod background;
mod core;
mod spells;

use kernel::text;
use kernel::text::Text;

use self::background::background_chapter;
use self::core::core_chapter;
use self::spells::spells_chapter;
use super::dialogs::companions::creature_preview;
use super::widgets::character::{detail_text, race_and_classes};
use super::widgets::entry::Entry;
use super::widgets::numbers::{edge_label, refill_name, uses_left_text};
use crate::character::Detail;
use crate::print::{Chapter, CircleRow, Group, Line, Printout};
use crate::sheet::{Pool, PoolKind};
use crate::text_helpers::{join_with_dots, verbatim};
use crate::view::ViewContext;

/// The largest pool that is printed as circles. A larger one is printed as a number.
const MAX_CIRCLES: i64 = 20;

/// The longest fact that is printed beside its label. A longer one goes under it.
const MAX_VALUE_LENGTH: usize = 20;

/// Builds everything that a printed sheet says.
pub fn printout(context: &ViewContext) -> Printout {
    let character = context.sheet.character;
    let details = [Detail::Background, Detail::Alignment, Detail::Player]
        .map(|detail| detail_text(context, detail));
    Printout {
        name: verbatim(&character.name),
        subtitle: join_with_dots([race_and_classes(context.sheet)].into_iter().chain(details)),
        footer: text!(
            "Made with Starmarch. Includes material from the SRD 5.1 by Wizards of the Coast LLC, under CC BY 4.0."
        ),
        chapters: vec![
            core_chapter(context),
            background_chapter(context),
            spells_chapter(context),
            companions_chapter(context),
        ],
    }
}

fn companions_chapter(context: &ViewContext) -> Chapter {
    let mut chapter = Chapter {
        title: text!("Companions"),
        ..Chapter::default()
    };
    for (index, companion) in context.sheet.character.companions.iter().enumerate() {
        let block = context
            .sheet
            .compendium
            .creatures
            .get(&companion.creature)
            .map(creature_preview)
            .unwrap_or_default();
        let head = Line {
            label: block.title,
            note: block.subtitle,
            ..Line::default()
        };
        let facts = block.lines.into_iter().map(|(label, fact)| {
            let is_short = fact.to_string().len() <= MAX_VALUE_LENGTH;
            print_line(if is_short {
                Entry::new(label).value(fact)
            } else {
                Entry::new(label).note(fact)
            })
        });
        let rest = [
            print_card(text!("Traits and actions"), block.text),
            print_card(Text::default(), verbatim(&companion.notes)),
            Line {
                label: text!("Hit points now"),
                ruled_lines: 1,
                ..Line::default()
            },
        ];
        chapter.columns[index.min(2)].push(print_group(
            verbatim(&companion.name),
            [head].into_iter().chain(facts).chain(rest),
        ));
    }
    chapter
}

/// Lines under a heading.
pub(crate) fn print_group(title: Text, lines: impl IntoIterator<Item = Line>) -> Group {
    Group {
        title,
        lines: lines.into_iter().collect(),
    }
}

/// Prints an entry of the screen as one line.
pub(crate) fn print_line(entry: Entry) -> Line {
    let edge = entry.badge.map(edge_label);
    Line {
        label: entry.main.label,
        value: Text::join(" ", edge.into_iter().chain([entry.value])),
        note: entry.note,
        ..Line::default()
    }
}

/// A label with paragraphs under it.
pub(crate) fn print_card(label: Text, prose: Text) -> Line {
    Line {
        label,
        prose,
        ..Line::default()
    }
}

/// Prints a pool as circles, with the spent ones filled in.
pub(crate) fn print_pool(pool: &Pool) -> Line {
    let circles = (pool.maximum <= MAX_CIRCLES).then(|| CircleRow {
        filled: (pool.maximum - pool.left) as usize,
        of: pool.maximum as usize,
    });
    let refill = (pool.kind == PoolKind::Uses).then(|| refill_name(pool.refill));
    Line {
        label: pool.name.clone(),
        value: join_with_dots(
            circles
                .is_none()
                .then(|| uses_left_text(pool))
                .into_iter()
                .chain(refill),
        ),
        circles,
        ..Line::default()
    }
}
