//! Rows for attacks, and for the actions that features and items give.

use kernel::text;
use kernel::text::Text;

use super::button::Button;
use super::entry::Entry;
use super::numbers::{breakdown, breakdown_summary, number_text, uses_left_text};
use super::page::Section;
use crate::ability::Ability;
use crate::character::Striker;
use crate::command::{Act, Throwing};
use crate::content::{Action, Time};
use crate::sheet::{Gain, PoolKind};
use crate::text_helpers::{dotted, typed, words};
use crate::view::{Topic, ViewContext};

pub fn attack_entry(context: &ViewContext, striker: Striker) -> Option<Entry> {
    let strike = context.sheet.strike(&striker)?;
    let attack = context
        .button(
            strike.name.clone(),
            Throwing::Attack(striker.clone(), context.edge),
        )
        .to(breakdown_summary(breakdown(&strike.resolved, "attack")));
    let is_critical = context.sheet.character.critical.as_ref() == Some(&striker);
    let dice = match strike.ammunition {
        Some(_) => context.sheet.strike_as_made(&striker)?.damage,
        None => strike.damage,
    };
    let damage = dice.as_ref().map(|dice| {
        let purpose = text!(
            "Damage of {name}: {dice}",
            name = strike.name.clone(),
            dice = dice_text(dice)
        );
        context
            .button(
                if is_critical {
                    text!("Critical")
                } else {
                    text!("Damage")
                },
                Throwing::Damage(striker.clone(), false),
            )
            .to(purpose)
            .on(is_critical)
    });
    let note = dotted([dice_text(dice.as_deref().unwrap_or_default()), strike.note]);
    let entry = Entry {
        badge: strike.resolved.edge("attack"),
        ..Entry::from(attack)
            .value(number_text(&strike.resolved, "attack", true))
            .note(note)
    };
    let about = Button::about(&strike.name, Topic::Strike(striker.clone()));
    Some(
        entry.with(
            damage
                .into_iter()
                .chain((!matches!(striker, Striker::Companion(..))).then_some(about)),
        ),
    )
}

pub fn action_sections(context: &ViewContext) -> [Section; 4] {
    let times = [
        (Time::Action, text!("Actions")),
        (Time::Bonus, text!("Bonus actions")),
        (Time::Reaction, text!("Reactions")),
        (Time::Other, text!("Other")),
    ];
    times.map(|(time, title)| Section::of(title, actions_taking(context, time)))
}

fn actions_taking(context: &ViewContext, time: Time) -> Vec<Entry> {
    let mut entries = Vec::new();
    for gain in &context.sheet.gains {
        for (index, action) in gain.actions().filter(|(_, it)| it.time == time) {
            entries.extend(action_entries(context, gain, index, action));
        }
    }
    entries
}

/// One that takes a slot has an entry for each level of slot.
fn action_entries(context: &ViewContext, gain: &Gain, index: usize, action: &Action) -> Vec<Entry> {
    let sheet = context.sheet;
    let entry = |slot: Option<(String, u8)>| {
        let (name, level) = (
            gain.title_of(action),
            slot.as_ref().map(|&(_, it)| u32::from(it)),
        );
        let dice = action
            .roll
            .as_ref()
            .map(|it| dice_text(&sheet.dice(gain, it, &[("slot", level.unwrap_or(0).into())])));
        let dc = action.dc.as_ref().map(|it| {
            text!(
                "DC {dc} {save}",
                dc = sheet.evaluate(gain, it, &[]),
                save = action.save.map(Ability::abbreviation).unwrap_or_default()
            )
        });
        let pool = action
            .spends
            .as_ref()
            .map(|it| gain.pool_key(it))
            .or(slot.clone().map(|(key, _)| key))
            .and_then(|it| sheet.pool(&it));
        let from = (!action.name.is_empty() && action.name != gain.name).then(|| gain.title());
        let notes = [
            from,
            level.map(|it| text!("level {level} slot", level = it)),
            dice,
            dc,
            (action.cost > 1).then(|| text!("costs {cost}", cost = action.cost)),
        ];
        let main = context.button(
            name.clone(),
            Act::Use {
                owner: gain.key.clone(),
                action: index,
                slot: slot.map(|(key, _)| key),
            },
        );
        let entry = Entry::from(main)
            .described(words(gain.text))
            .value(pool.map(uses_left_text).unwrap_or_default())
            .note(dotted(notes.into_iter().flatten()));
        entry.with([Button::about(&name, Topic::Card(gain.key.clone()))])
    };
    let slots = sheet.pools().iter().filter_map(|it| {
        if let PoolKind::Slots(level) = it.kind {
            Some((it.key.clone(), level))
        } else {
            None
        }
    });
    if action.spends_slot {
        slots.map(|it| entry(Some(it))).collect()
    } else {
        vec![entry(None)]
    }
}

/// `1d8 + 3 slashing`, without the notation that only the roller needs.
pub fn dice_text(dice: &str) -> Text {
    let mut pieces = dice.split("ro<=");
    let first = pieces.next().unwrap_or_default().to_owned();
    let dice = pieces.fold(first, |so_far, it| {
        so_far + it.trim_start_matches(|it: char| it.is_ascii_digit())
    });
    // Every second piece is a label, such as a type of damage.
    let pieces = dice
        .split(['[', ']'])
        .map(str::trim)
        .zip([typed, words].into_iter().cycle());
    Text::join(" ", pieces.map(|(piece, text)| text(piece)))
}
