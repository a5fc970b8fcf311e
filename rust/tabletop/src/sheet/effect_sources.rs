//! A character as sources of effects, for the kernel to resolve.

use std::collections::BTreeSet;

use kernel::effects::{Action, Effect, Formula, Grant, GrantKind, Op, Operator, Source};
use kernel::text;

use super::gear::Thing;
use super::owned_entry::Gain;
use crate::ability::Ability;
use crate::character::Character;
use crate::content::channels::{self, SPELL_LEVELS, training};
use crate::content::{Compendium, Offer, Progression};

pub fn all<'a>(
    compendium: &'a Compendium,
    character: &'a Character,
    gains: &[Gain<'a>],
    things: &[Thing<'a>],
    proficiencies: &BTreeSet<&str>,
) -> Vec<Source<'a>> {
    let mut sources = Vec::from_iter(
        compendium
            .engine
            .laws
            .iter()
            .map(|it| Source::new(it.key.clone(), it.label.clone(), &*it.effects)),
    );
    let scores = Ability::ALL
        .into_iter()
        .zip(character.scores.values)
        .map(|(ability, it)| base(&ability.channel("score"), it.into()));
    // A cut maximum takes no hit points that are below it.
    let modified = if character.health.modifier < 0 {
        "max_hp"
    } else {
        "hit_points"
    };
    sources.extend([
        Source::new("0", text!("Starting score"), Vec::from_iter(scores)),
        levels(compendium, character),
        constitution(compendium, character),
        slots(compendium, gains),
        Source::new(
            "y",
            text!("Your modifier"),
            vec![Effect::add(modified, character.health.modifier.into())],
        ),
        own_chips(character),
        overrides(character, ""),
    ]);
    for (place, gain) in gains.iter().enumerate().filter(|(_, it)| it.counts()) {
        sources.extend((!gain.rules.effects.is_empty()).then(|| of_gain(place, gain)));
        let learned = learned(compendium, character, gain);
        sources.extend(
            (!learned.is_empty())
                .then(|| Source::new(format!("g{place:05}+"), gain.title(), learned)),
        );
    }
    let worn = things.iter().filter(|it| it.carried.is_equipped);
    sources.extend(worn.filter_map(|it| it.as_armor(proficiencies)));
    sources
}

pub fn of_gain<'a>(place: usize, gain: &Gain<'a>) -> Source<'a> {
    Source {
        states: gain.states.clone(),
        locals: gain.locals.to_vec(),
        ..Source::new(format!("g{place:05}"), gain.title(), &*gain.rules.effects)
    }
}

/// Those whose keys begin with `prefix`.
pub fn overrides(character: &Character, prefix: &str) -> Source<'static> {
    let effect = |(key, &value): (&String, &i64)| {
        Some(Effect::change(
            Op::Override,
            key.strip_prefix(prefix)?,
            Formula::Number(value),
        ))
    };
    Source::new(
        "z",
        text!("Set by you"),
        Vec::from_iter(character.overrides.iter().filter_map(effect)),
    )
}

fn own_chips(character: &Character) -> Source<'static> {
    let senses = character.senses.iter().map(|(name, &feet)| {
        Effect::from(Action::Grant(Grant {
            kind: GrantKind::Sense,
            name: name.clone(),
            amount: Formula::Number(feet.into()),
        }))
    });
    let defences = character
        .defences
        .iter()
        .map(|it| Effect::grant(GrantKind::Defence, it));
    Source::new(
        "x",
        text!("As imported"),
        Vec::from_iter(senses.chain(defences)),
    )
}

pub fn base(channel: &str, value: i64) -> Effect {
    Effect::change(Op::Base, channel, Formula::Number(value))
}

fn levels(compendium: &Compendium, character: &Character) -> Source<'static> {
    let level = character.levels.len();
    let proficiency = compendium
        .rules
        .proficiency
        .get(level.saturating_sub(1))
        .map_or(0, |&it| it.into());
    let mut effects = vec![
        base("level", level as i64),
        base("proficiency", proficiency),
        base("hit_points", hit_dice(compendium, character).sum()),
    ];
    effects.extend(
        character
            .levels
            .iter()
            .map(|it| Effect::add(&channels::class_level(&it.class), 1)),
    );
    Source::new("a", text!("Your levels"), effects)
}

/// What each level's die gave.
pub fn hit_dice(compendium: &Compendium, character: &Character) -> impl Iterator<Item = i64> {
    character.levels.iter().enumerate().map(|(index, level)| {
        let die = compendium.class(&level.class).map_or(0, |it| it.hit_die);
        level
            .hit_points
            .unwrap_or(if index == 0 { die } else { die / 2 + 1 })
            .into()
    })
}

/// No level gives less than 1.
fn constitution(compendium: &Compendium, character: &Character) -> Source<'static> {
    let each = hit_dice(compendium, character)
        .map(|die| Operator::Max.of(Formula::Name("con_mod".into()), Formula::Number(1 - die)));
    let sum = each.fold(Formula::Number(0), |sum, it| Operator::Plus.of(sum, it));
    Source::new(
        "b",
        text!("Constitution, at each level"),
        vec![Effect::change(Op::Add, "hit_points", sum)],
    )
}

fn slots(compendium: &Compendium, gains: &[Gain]) -> Source<'static> {
    let casters = gains
        .iter()
        .filter_map(|it| Some((it, it.rules.casting.as_ref()?.progression)));
    let (pacts, others): (Vec<_>, Vec<_>) = casters.partition(|&(_, it)| it == Progression::Pact);
    // Each class's share rounds down by itself.
    let share = |&(gain, progression): &(&Gain, Progression)| {
        gain.local("class_level") / (progression as i64 + 1)
    };
    let caster_level = others.iter().map(share).sum::<i64>() as usize;
    let shared = caster_level
        .checked_sub(1)
        .and_then(|it| compendium.rules.multiclass_slots.get(it));
    let count = |level: u8| match others[..] {
        [(only, _)] => only.local(&channels::slots(level)),
        _ => shared
            .and_then(|it| it.get(usize::from(level) - 1))
            .map_or(0, |&it| it.into()),
    };
    let mut effects = Vec::from_iter(SPELL_LEVELS.map(|it| base(&channels::slots(it), count(it))));
    for (gain, _) in pacts {
        let level = gain.local("highest_slot");
        effects.extend([
            base("pact_level", level),
            base("pact_slots", gain.local(&channels::slots(level as u8))),
        ]);
    }
    let label = if others.len() > 1 {
        text!("Multiclass caster level {level}", level = caster_level)
    } else {
        text!("Your class's table")
    };
    Source::new("c", label, effects)
}

/// What its proficiencies and picks come to.
fn learned<'a>(compendium: &Compendium, character: &'a Character, gain: &Gain<'a>) -> Vec<Effect> {
    let trains = |id: &str, degree| {
        Some(base(
            &training(compendium.proficiencies.get(id)?.trains.as_ref()?),
            degree,
        ))
    };
    let picked = gain
        .picks(character)
        .filter_map(|(choice, pick)| match choice.of {
            Offer::Expertise(_) => trains(pick, 2),
            Offer::Abilities { .. } => Some(Effect::add(&format!("{pick}_score"), 1)),
            _ => None,
        });
    gain.proficiencies(character)
        .filter_map(|it| trains(it, 1))
        .chain(picked)
        .collect()
}
