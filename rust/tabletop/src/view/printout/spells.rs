//! The pages of spells.

use kernel::text;
use kernel::text::Text;

use super::{print_card, print_group, print_line, print_pool};
use crate::content::channels::SPELL_LEVELS;
use crate::content::{ChoiceKind, Spell};
use crate::print::{Chapter, CircleRow, Line};
use crate::sheet::{CastAccess, PoolKind};
use crate::text_helpers::join_with_dots;
use crate::view::dialogs::spells::spell_preview;
use crate::view::widgets::spells::{castable_entry, caster_entries, spell_entry, spell_level_name};
use crate::view::{Dialog, Entry, ViewContext};

/// The chapter of spells. A filled circle marks a prepared spell, and an open one a spell that is
/// only in the spellbook.
pub(crate) fn spells_chapter(context: &ViewContext) -> Chapter {
    let (sheet, castables) = (context.sheet, context.sheet.castable_spells());
    let ready = castables.iter().map(|castable| {
        (
            &*castable.spell,
            castable.access != CastAccess::RitualOnly,
            castable_entry(context, castable),
        )
    });
    let decisions = sheet.decisions();
    let picked = decisions
        .iter()
        .filter(|decision| matches!(decision.choice.of, ChoiceKind::Spells(_)))
        .flat_map(|decision| decision.picked);
    let in_the_book = picked
        .filter_map(|id| sheet.compendium.spells.get(id))
        .filter(|spell| {
            castables
                .iter()
                .all(|castable| castable.spell.id != spell.id)
        });
    let mut all =
        Vec::from_iter(ready.chain(
            in_the_book.map(|spell| (spell, false, spell_entry(spell).value(Text::default()))),
        ));
    all.sort_by(|a, b| a.0.name.cmp(&b.0.name));
    let of_level = |level: u8| {
        let own = all.iter().filter(|(spell, ..)| spell.level == level);
        print_group(
            spell_level_name(level),
            own.map(|(_, is_ready, entry)| Line {
                mark: Some(CircleRow::single(*is_ready)),
                ..print_line(entry.clone())
            }),
        )
    };
    let mut lists = Vec::from_iter(sheet.casters().iter().map(|caster| {
        print_group(
            caster.name.clone(),
            [Entry::new(text!("Ability")).value(caster.ability.name())]
                .into_iter()
                .chain(caster_entries(context, caster))
                .map(print_line),
        )
    }));
    lists.push(print_group(
        text!("Slots"),
        sheet
            .pools()
            .iter()
            .filter(|pool| matches!(pool.kind, PoolKind::Slots(_)))
            .map(print_pool),
    ));
    lists.extend([0].into_iter().chain(SPELL_LEVELS).map(of_level));
    all.dedup_by(|a, b| a.0.id == b.0.id);
    let texts = print_group(
        text!("In full"),
        all.iter().map(|(spell, ..)| spell_in_full(spell)),
    );
    Chapter {
        title: text!("Spells"),
        columns: [lists, vec![texts], Vec::new()],
        ..Chapter::default()
    }
}

fn spell_in_full(spell: &Spell) -> Line {
    let Dialog {
        title,
        subtitle,
        lines,
        ..
    } = spell_preview(spell);
    Line {
        note: join_with_dots(
            [subtitle]
                .into_iter()
                .chain(lines.into_iter().map(|(_, fact)| fact)),
        ),
        ..print_card(title, spell.description())
    }
}
