//! The Companions page.

use kernel::text;

use crate::ability::{Ability, modifier_of};
use crate::character::{Companion, Striker};
use crate::command::Throwing;
use crate::content::Creature;
use crate::text_helpers::{brief, signed, typed, words};
use crate::view::widgets::attacks::attack_entry;
use crate::view::widgets::character::companion_hit_points_text;
use crate::view::{Entry, Page, Section, Topic, ViewContext};

pub fn companions_page(context: &ViewContext) -> Page {
    let mut page = [
        vec![Section::of(
            text!("Companions"),
            [Entry::opens(text!("Add a companion…"), Topic::Bestiary)],
        )],
        Vec::new(),
        Vec::new(),
    ];
    for (index, companion) in context.sheet.character.companions.iter().enumerate() {
        let creature = context.sheet.compendium.creatures.get(&companion.creature);
        let head = Entry::opens(typed(&companion.name), Topic::Companion(companion.serial))
            .note(brief(&companion.notes, 200));
        let rest = creature
            .into_iter()
            .flat_map(|it| stat_block(context, companion, it));
        page[(index + 1) % 3].push(Section::of(
            typed(&companion.name),
            [head.value(companion_hit_points_text(companion, creature))]
                .into_iter()
                .chain(rest),
        ));
    }
    page
}

fn stat_block(context: &ViewContext, companion: &Companion, creature: &Creature) -> Vec<Entry> {
    let about = Entry::opens(words(&creature.name), Topic::Creature(creature.id.clone()))
        .value(text!("AC {class}", class = u32::from(creature.armor_class)));
    let check = |(ability, &score): (&Ability, &u8)| {
        let modifier = modifier_of(score.into());
        Entry::from(context.button(
            ability.name(),
            Throwing::Dice(format!("1d20{}", crate::sheet::plus(modifier))),
        ))
        .value(signed(modifier))
    };
    let deed = |(index, it): (usize, &crate::content::Deed)| {
        let striker = Striker::Companion(companion.serial, index);
        let plain = || {
            Entry::opens(words(&it.name), Topic::Creature(creature.id.clone()))
                .note(words(&it.text).brief(160))
        };
        let damage = it
            .damage
            .as_ref()
            .map(|_| context.button(text!("Damage"), Throwing::Damage(striker.clone(), false)));
        it.attack
            .and_then(|_| attack_entry(context, striker.clone()))
            .unwrap_or_else(|| plain().with(damage))
            .described(words(&it.text))
    };
    [about.note(words(&creature.speed))]
        .into_iter()
        .chain(creature.traits.iter().enumerate().map(deed))
        .chain(creature.scores.iter().map(check))
        .collect()
}
