//! The Spells page.

use kernel::text;
use kernel::text::Text;

use crate::character::CustomEntryKind;
use crate::content::ChoiceKind;
use crate::content::channels::SPELL_LEVELS;
use crate::sheet::PoolKind;
use crate::view::widgets::custom_entries::add_custom_entry;
use crate::view::widgets::decisions::decision_entry;
use crate::view::widgets::numbers::pool_entry;
use crate::view::widgets::spells::{castable_entry, caster_entries, spell_level_name};
use crate::view::{Page, Section, ViewContext};

/// Builds the Spells page.
pub(crate) fn spells_page(context: &ViewContext) -> Page {
    let (sheet, mut page) = (context.sheet, Page::default());
    let decisions = sheet.decisions();
    let lists = |key: Option<&str>| {
        let own = decisions.iter().filter(|decision| {
            matches!(decision.choice.of, ChoiceKind::Spells(_))
                && decision
                    .owner
                    .filter(|owner| owner.rules.casting.is_some())
                    .map(|owner| &*owner.key)
                    == key
        });
        Vec::from_iter(own.map(|decision| decision_entry(context, decision).note(Text::default())))
    };
    let slots = sheet
        .pools()
        .iter()
        .filter(|pool| matches!(pool.kind, PoolKind::Slots(_)));
    page[0].push(Section::new(
        text!("Slots"),
        slots.map(|pool| pool_entry(context, pool)),
    ));
    for caster in sheet.casters() {
        let numbers = caster_entries(context, caster).into_iter();
        page[0].push(
            Section::new(caster.name.clone(), numbers.chain(lists(Some(&caster.key))))
                .note(caster.ability.name()),
        );
    }
    page[0].push(Section::new(
        text!("More"),
        lists(None)
            .into_iter()
            .chain([add_custom_entry(CustomEntryKind::Spell)]),
    ));
    let (mut castables, mut placed) = (Vec::from_iter(sheet.castable_spells()), 0);
    castables.sort_by(|a, b| a.spell.name.cmp(&b.spell.name));
    for level in [0].into_iter().chain(SPELL_LEVELS) {
        let section = Section::new(
            spell_level_name(level),
            castables
                .iter()
                .filter(|castable| castable.spell.level == level)
                .map(|castable| castable_entry(context, castable)),
        );
        let column = 1 + usize::from(2 * placed >= castables.len());
        placed += section.entries.len();
        page[column].push(section);
    }
    page
}
