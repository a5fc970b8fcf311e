//! The Core page, which a session is run from.

use kernel::text;
use kernel::text::Text;

use crate::ability::Ability;
use crate::character::Writing;
use crate::command::{Act, Build, Care, Throwing, Write};
use crate::content::channels::{OTHER_SPEEDS, PASSIVES, training};
use crate::sheet::{Origin, PoolKind, Scope};
use crate::text_helpers::{dotted, spelled, typed, words};
use crate::view::widgets::attacks::{action_sections, attack_entry};
use crate::view::widgets::character::sense_and_defence_entries;
use crate::view::widgets::custom_entries::add_custom_entry;
use crate::view::widgets::numbers::{
    check_entry, edge_label, number_entry, number_text, pool_entry,
};
use crate::view::{Button, Entry, Page, Section, Topic, ViewContext};

pub fn core_page(context: &ViewContext) -> Page {
    let sheet = context.sheet;
    let speeds = OTHER_SPEEDS.into_iter().filter(|it| sheet.value(it) > 0);
    let figures = ["armor_class", "speed"]
        .into_iter()
        .chain(speeds)
        .map(|it| number_entry(context, it, false))
        .chain([number_entry(context, "proficiency", true)]);
    let skills = sheet.compendium.skills.iter().map(|it| {
        Entry {
            body: words(&it.text),
            ..check_entry(context, &it.id)
        }
        .with([
            training_button(context, &it.id),
            explain_button(context, &it.id),
        ])
    });
    let attacks = sheet
        .strikers()
        .into_iter()
        .filter_map(|it| attack_entry(context, it))
        .chain([
            number_entry(context, "attacks", false),
            add_custom_entry(Writing::Attack),
        ]);
    let pools = sheet
        .pools()
        .iter()
        .filter(|it| it.kind == PoolKind::Uses)
        .map(|it| pool_entry(context, it));
    let missing = sheet.missing().into_iter().map(|id| {
        Entry::new(sheet.name_of_missing(id)).note(text!(
            "It is kept, and does nothing until its source has it again."
        ))
    });
    let mut doing = vec![
        Section::of(text!("Attacks"), attacks),
        Section::of(text!("Limited uses"), pools),
    ];
    doing.extend(action_sections(context));
    [
        vec![
            dying_section(context),
            Section::of(text!("Missing"), missing),
            Section::of(text!("At a glance"), figures).tiled(),
            Section::of(
                text!("Abilities"),
                Ability::ALL
                    .map(|it| ability_entry(context, it))
                    .into_iter()
                    .chain([check_entry(context, "initiative")
                        .with([explain_button(context, "initiative")])]),
            ),
            in_effect_section(context),
            Section::of(
                text!("Senses and defences"),
                sense_and_defence_entries(context),
            ),
        ],
        doing,
        vec![
            Section::of(text!("Skills"), skills),
            Section::of(
                text!("Passive scores"),
                PASSIVES.map(|it| number_entry(context, &format!("passive_{it}"), false)),
            )
            .tiled(),
        ],
    ]
}

fn explain_button(context: &ViewContext, channel: &str) -> Button {
    Button::about(
        &context.sheet.compendium.name_of(channel),
        Topic::Number(Scope::Sheet, channel.into()),
    )
}

fn ability_entry(context: &ViewContext, ability: Ability) -> Entry {
    let (mut check, save) = (
        check_entry(context, &ability.channel("check")),
        check_entry(context, &ability.channel("save")),
    );
    check.main.label = text!(
        "{ability} {score}",
        ability = ability.abbreviation(),
        score = number_text(&context.sheet.resolved, ability.id(), false)
    );
    let mark = save.badge.map(edge_label);
    let label = Text::join(
        " ",
        [text!("Save {bonus}", bonus = save.value)]
            .into_iter()
            .chain(mark),
    );
    let purpose = text!(
        "{save}: {steps}",
        save = save.main.label.clone(),
        steps = save.main.purpose.clone()
    );
    let is_trained = context.sheet.value(&training(&ability.channel("save"))) > 0;
    Entry {
        body: ability.name(),
        ..check
    }
    .with([
        Button {
            label,
            purpose,
            ..save.main
        }
        .on(is_trained),
        explain_button(context, ability.id()),
    ])
}

/// Steps through none, proficient and expert. Coming round to what the rules give ends the override.
fn training_button(context: &ViewContext, skill: &str) -> Button {
    let key = training(skill);
    let (now, by_the_rules) = (
        context.sheet.value(&key).clamp(0, 2),
        context
            .sheet
            .resolved
            .steps(&key)
            .first()
            .map_or(0, |it| it.total),
    );
    let (letter, state) = match now {
        0 => (text!("·"), text!("not proficient")),
        1 => (text!("P"), text!("proficient")),
        _ => (text!("E"), text!("expertise")),
    };
    let star = typed(if context.sheet.character.overrides.contains_key(&key) {
        "*"
    } else {
        ""
    });
    let command = Build::Override(key, Some((now + 1) % 3).filter(|&it| it != by_the_rules));
    let purpose = text!(
        "{skill}: {state}. Choose to change it by hand.",
        skill = context.sheet.compendium.name_of(skill),
        state = state
    );
    context
        .button(Text::join("", [letter, star]), command)
        .to(purpose)
        .on(now > 0)
}

fn dying_section(context: &ViewContext) -> Section {
    let (sheet, health) = (context.sheet, &context.sheet.character.health);
    let tally = text!(
        "successes: {successes} · failures: {failures}",
        successes = u32::from(health.successes),
        failures = u32::from(health.failures)
    );
    let entry = if sheet.is_dead() {
        Some(Entry::new(text!("Dead")).with([context.button(text!("Revive"), Care::Revive)]))
    } else if sheet.is_dying() {
        Some(
            check_entry(context, "death_save")
                .note(tally)
                .with([context.button(text!("Stabilize"), Care::Stabilize)]),
        )
    } else {
        health.is_down.then(|| {
            Entry::opens(text!("Stable"), Topic::HitPoints)
                .note(text!("Healing or a rest wakes you."))
        })
    };
    Section::of(text!("At death's door"), entry)
}

fn in_effect_section(context: &ViewContext) -> Section {
    let (character, mut entries) = (context.sheet.character, Vec::new());
    if let Some(id) = &character.concentration {
        let name = context
            .sheet
            .compendium
            .spells
            .get(id)
            .map_or(spelled(id), |it| words(&it.name));
        let due = character
            .concentration_dc
            .map(|it| text!("save DC {dc}", dc = it));
        let roll = context
            .button(text!("Roll"), Throwing::Concentration(context.edge))
            .to(text!(
                "A Constitution save to keep concentrating. Failing it ends the spell."
            ))
            .on(due.is_some());
        entries.push(
            Entry::opens(name, Topic::Spell(id.clone()))
                .note(dotted([text!("concentrating"), due.unwrap_or_default()]))
                .with([roll, context.button(text!("End"), Act::EndConcentration)]),
        );
    }
    for gain in context.sheet.gains.iter().filter(|it| it.counts()) {
        let (entry, is_on) = (
            Entry::opens(gain.title(), Topic::Card(gain.key.clone())).described(words(gain.text)),
            character.active.contains(&gain.key),
        );
        let switch = |label| {
            context
                .button(label, Act::Switch(gain.key.clone(), !is_on))
                .to(gain.title())
        };
        let level = character.conditions.get(gain.id);
        entries.extend(match (gain.origin, &gain.rules.switch) {
            (Origin::Condition, _) => {
                let end = level.map(|_| {
                    context
                        .button(text!("End"), Care::Condition(gain.id.into(), 0))
                        .to(gain.title())
                });
                Some(
                    entry
                        .value(
                            level
                                .filter(|&&it| it > 1)
                                .map(|&it| u32::from(it).into())
                                .unwrap_or(Text::default()),
                        )
                        .with(end),
                )
            }
            (Origin::Lasting, _) => Some(entry.with([switch(text!("End"))])),
            (_, Some(label)) => Some(
                entry
                    .note(words(label))
                    .with([switch(on_or_off(is_on)).on(is_on)]),
            ),
            _ => None,
        });
    }
    let inspire = context
        .button(
            on_or_off(character.is_inspired),
            Write::Inspiration(!character.is_inspired),
        )
        .to(text!("Inspiration"))
        .on(character.is_inspired);
    entries.extend([
        Entry::new(text!("Inspiration")).with([inspire]),
        Entry::opens(text!("Conditions…"), Topic::Conditions),
        Entry::opens(text!("Spells on you…"), Topic::LastingSpells),
    ]);
    Section::of(text!("In effect"), entries)
}

fn on_or_off(is_on: bool) -> Text {
    if is_on { text!("On") } else { text!("Off") }
}
