//! The pages of spells.

use kernel::text;

use super::{card, group, line, pool};
use crate::content::channels::SPELL_LEVELS;
use crate::content::{Offer, Spell};
use crate::print::{Chapter, Line, Tally};
use crate::sheet::{Access, PoolKind};
use crate::view::*;

impl Viewer<'_, '_> {
    /// A filled circle is a spell that is ready. An open one is in the book.
    pub(super) fn printed_spells(&self) -> Chapter {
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
                    mark: Some(Tally::tick(*is_ready)),
                    ..line(entry.clone())
                }),
            )
        };
        let mut lists = Vec::from_iter(sheet.casters().iter().map(|it| {
            group(
                it.name.clone(),
                [Entry::new(text!("Ability")).value(it.ability.name())]
                    .into_iter()
                    .chain(self.caster_figures(it))
                    .map(line),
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
        ..card(title, spell.description())
    }
}
