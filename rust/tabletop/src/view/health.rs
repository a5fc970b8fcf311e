//! Hit points, rests, conditions, and whatever else is in effect.

use kernel::text;

use super::numbers::left_of;
use super::*;
use crate::command::{Act, Care, Rest, Throwing, Write};
use crate::sheet::{Origin, PoolKind, keys};

impl Viewer<'_, '_> {
    /// `23 / 30 +5`
    pub fn health(&self) -> Text {
        let temporary = Some(self.sheet.character.health.temporary)
            .filter(|&it| it > 0)
            .map(|it| signed(it.into()));
        let maximum = numbers::shown(&self.sheet.resolved, "max_hp", false);
        Text::join(
            " ",
            [text!(
                "{current} / {most}",
                current = self.sheet.hit_points(),
                most = maximum
            )]
            .into_iter()
            .chain(temporary),
        )
    }

    /// Who this is, after whatever is changing their numbers for now.
    pub fn headline(&self) -> Text {
        let sheet = self.sheet;
        let conditions = sheet
            .gains
            .iter()
            .filter(|it| it.origin == Origin::Condition && it.counts());
        let concentration = sheet
            .character
            .concentration
            .as_ref()
            .map(|_| text!("Concentrating"));
        dotted(
            conditions
                .map(|it| words(it.name))
                .chain(concentration)
                .chain([lineage(sheet)]),
        )
    }

    pub(super) fn dying(&self) -> Section {
        let (sheet, health) = (self.sheet, &self.sheet.character.health);
        let tally = text!(
            "successes: {successes} · failures: {failures}",
            successes = u32::from(health.successes),
            failures = u32::from(health.failures)
        );
        let entry = if sheet.is_dead() {
            Some(Entry::new(text!("Dead")).with([self.button(text!("Revive"), Care::Revive)]))
        } else if sheet.is_dying() {
            Some(
                self.check("death_save")
                    .note(tally)
                    .with([self.button(text!("Stabilize"), Care::Stabilize)]),
            )
        } else {
            health.is_down.then(|| {
                Entry::opens(text!("Stable"), Topic::HitPoints)
                    .note(text!("Healing or a rest wakes you."))
            })
        };
        Section::of(text!("At death's door"), entry)
    }

    pub(super) fn hit_points(&self) -> Dialog {
        let button = |label, care: fn(u32) -> Care| {
            Button::submits(label, move |fields| Ok(care(number_in(fields, 0)?).into()))
        };
        Dialog {
            title: text!("Hit points"),
            kicker: self.health(),
            fields: vec![Field::new(text!("Amount"), "", FieldKind::Number)],
            buttons: vec![
                button(text!("Damage"), Care::Damage).primary(),
                button(text!("Heal"), Care::Heal),
                button(text!("Resisted"), |it| Care::Damage(it / 2))
                    .to(text!("Half of that damage, rounded down.")),
                button(text!("Critical hit"), Care::CriticalDamage).to(text!(
                    "At 0 hit points, it counts as two failed death saves."
                )),
                button(text!("Temporary"), Care::TemporaryHp)
                    .to(text!("They replace any that you have, and are lost first.")),
                Button::opens(text!("Maximum"), Topic::Maximum),
            ],
            ..Dialog::default()
        }
    }

    pub(super) fn maximum(&self) -> Option<Dialog> {
        let mut dialog = self.number(&Scope::Sheet, "max_hp")?;
        dialog.fields.push(Field::new(
            text!("Or modify by"),
            &self.sheet.character.health.modifier,
            FieldKind::Number,
        ));
        dialog.buttons.insert(
            1,
            Button::submits(text!("Modify"), |fields| {
                Ok(Care::MaximumModifier(number_in(fields, 1)?).into())
            }),
        );
        Some(dialog)
    }

    pub(super) fn rest(&self) -> Dialog {
        let (character, mut dialog) = (
            self.sheet.character,
            Dialog {
                title: text!("Rest"),
                kicker: self.health(),
                ..Dialog::default()
            },
        );
        for pool in self.sheet.pools() {
            if let PoolKind::HitDice(sides) = pool.kind {
                dialog.lines.push((pool.name.clone(), left_of(pool)));
                dialog.buttons.push(self.button(
                    text!("Spend a d{sides}", sides = u32::from(sides)),
                    Care::HitDie(sides),
                ));
            }
        }
        let rest =
            |label, rest, purpose| self.button(label, Care::Rest(rest)).to(purpose).finishing();
        let is_altered =
            character.health.modifier != 0 || character.overrides.contains_key("max_hp");
        dialog.buttons.extend([
            rest(text!("Short rest"), Rest::Short, text!("Spend your hit dice first. What a short rest refills comes back.")),
            rest(text!("Long rest"), Rest::Long, text!("One level of exhaustion ends. Hit points, slots and half your hit dice come back.")),
        ]);
        dialog.buttons.extend(is_altered.then(|| {
            rest(
                text!("Long rest, and reset the maximum"),
                Rest::LongWithReset,
                text!("Your own change to your maximum hit points ends too."),
            )
        }));
        dialog.buttons.push(rest(
            text!("Dawn"),
            Rest::Dawn,
            text!("What refills at dawn comes back."),
        ));
        dialog
    }

    pub(super) fn in_effect(&self) -> Section {
        let (character, mut entries) = (self.sheet.character, Vec::new());
        if let Some(id) = &character.concentration {
            let name = self
                .sheet
                .compendium
                .spells
                .get(id)
                .map_or(spelled(id), |it| words(&it.name));
            let due = character
                .concentration_dc
                .map(|it| text!("save DC {dc}", dc = it));
            let roll = self
                .button(text!("Roll"), Throwing::Concentration(self.edge))
                .to(text!(
                    "A Constitution save to keep concentrating. Failing it ends the spell."
                ))
                .on(due.is_some());
            entries.push(
                Entry::opens(name, Topic::Spell(id.clone()))
                    .note(dotted([text!("concentrating"), due.unwrap_or_default()]))
                    .with([roll, self.button(text!("End"), Act::EndConcentration)]),
            );
        }
        for gain in self.sheet.gains.iter().filter(|it| it.counts()) {
            let (entry, is_on) = (
                Entry::opens(gain.title(), Topic::Card(gain.key.clone()))
                    .described(words(gain.text)),
                character.active.contains(&gain.key),
            );
            let switch = |label| {
                self.button(label, Act::Switch(gain.key.clone(), !is_on))
                    .to(gain.title())
            };
            let level = character.conditions.get(gain.id);
            entries.extend(match (gain.origin, &gain.rules.switch) {
                (Origin::Condition, _) => {
                    let end = level.map(|_| {
                        self.button(text!("End"), Care::Condition(gain.id.into(), 0))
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
        let inspire = self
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

    pub(super) fn conditions(&self) -> Picker {
        let entry = |it: &crate::content::Feature| {
            let (level, name) = (
                self.sheet
                    .character
                    .conditions
                    .get(&it.id)
                    .copied()
                    .unwrap_or(0),
                words(&it.name),
            );
            let set = |label, level| self.button(label, Care::Condition(it.id.clone(), level));
            let main = set(
                name.clone(),
                if it.levels > 0 {
                    level.saturating_add(1)
                } else {
                    (level == 0).into()
                },
            )
            .on(level > 0);
            let lower = (it.levels > 0 && level > 0)
                .then(|| set(typed("-"), level - 1).to(text!("One level less")));
            let value = if lower.is_some() {
                u32::from(level).into()
            } else {
                Text::default()
            };
            Entry::from(main)
                .described(words(&it.text))
                .value(value)
                .note(words(&it.text).brief(120))
                .with(
                    lower
                        .into_iter()
                        .chain([Button::about(&name, Topic::Feature(it.id.clone()))]),
                )
        };
        Picker {
            title: text!("Conditions"),
            entries: self
                .sheet
                .compendium
                .list("conditions")
                .map(entry)
                .collect(),
            ..Picker::default()
        }
    }

    pub(super) fn lasting_spells(&self) -> Picker {
        let entry = |spell: &crate::content::Spell| {
            let key = keys::lasting_spell(&spell.id);
            let is_on = self.sheet.character.active.contains(&key);
            let mut entry = spells::entry(spell);
            (entry.main.intent, entry.main.is_on) = (Some(Act::Switch(key, !is_on).into()), is_on);
            entry
        };
        let spells = self.sheet.compendium.spells.values();
        Picker {
            title: text!("Spells on you"),
            kicker: text!("Whoever cast them"),
            entries: spells
                .filter(|it| it.rules.is_automated())
                .map(entry)
                .collect(),
        }
    }
}

fn on_or_off(is_on: bool) -> Text {
    if is_on { text!("On") } else { text!("Off") }
}
