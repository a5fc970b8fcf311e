//! Companions, and the stat blocks that they come from.

use kernel::text;

use super::*;
use crate::ability::modifier_of;
use crate::character::Companion;
use crate::command::{Throwing, Write};
use crate::content::Creature;

pub(super) fn preview(creature: &Creature) -> Dialog {
    let scores = dotted(creature.scores.iter().map(|(ability, &score)| {
        Text::join(" ", [ability.abbreviation(), u32::from(score).into()])
    }));
    let lines = vec![
        (
            text!("Armour class"),
            u32::from(creature.armor_class).into(),
        ),
        (text!("Hit points"), creature.hit_points.into()),
        (text!("Speed"), words(&creature.speed)),
        (text!("Scores"), scores),
    ];
    let traits = creature
        .traits
        .iter()
        .map(|it| Text::join(". ", [words(&it.name), words(&it.text)]));
    Dialog {
        title: words(&creature.name),
        kicker: words(&creature.note),
        lines,
        text: Text::join("\n", [words(&creature.text)].into_iter().chain(traits)),
        ..Dialog::default()
    }
}

impl Viewer<'_, '_> {
    pub(super) fn companions(&self) -> Page {
        let mut page = [
            vec![Section::of(
                text!("Companions"),
                [Entry::opens(text!("Add a companion…"), Topic::Bestiary)],
            )],
            Vec::new(),
            Vec::new(),
        ];
        for (index, companion) in self.sheet.character.companions.iter().enumerate() {
            let creature = self.sheet.compendium.creatures.get(&companion.creature);
            let head = Entry::opens(typed(&companion.name), Topic::Companion(companion.serial))
                .note(brief(&companion.notes, 200));
            let rest = creature
                .into_iter()
                .flat_map(|it| self.stat_block(companion, it));
            page[(index + 1) % 3].push(Section::of(
                typed(&companion.name),
                [head.value(health_of(companion, creature))]
                    .into_iter()
                    .chain(rest),
            ));
        }
        page
    }

    fn stat_block(&self, companion: &Companion, creature: &Creature) -> Vec<Entry> {
        let about = Entry::opens(words(&creature.name), Topic::Creature(creature.id.clone()))
            .value(text!("AC {class}", class = u32::from(creature.armor_class)));
        let check = |(ability, &score): (&Ability, &u8)| {
            let modifier = modifier_of(score.into());
            Entry::from(self.button(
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
                .map(|_| self.button(text!("Damage"), Throwing::Damage(striker.clone(), false)));
            it.attack
                .and_then(|_| self.strike_entry(striker.clone()))
                .unwrap_or_else(|| plain().with(damage))
                .described(words(&it.text))
        };
        [about.note(words(&creature.speed))]
            .into_iter()
            .chain(creature.traits.iter().enumerate().map(deed))
            .chain(creature.scores.iter().map(check))
            .collect()
    }

    pub(super) fn bestiary(&self) -> Picker {
        let entry = |it: &Creature| {
            let add = Write::Companion(Companion {
                creature: it.id.clone(),
                name: it.name.clone(),
                ..Companion::default()
            });
            Entry::from(Button::new(words(&it.name), Intent::Finish(add.into())))
                .note(words(&it.note))
                .with([Button::about(
                    &words(&it.name),
                    Topic::Creature(it.id.clone()),
                )])
        };
        Picker {
            title: text!("Add a companion"),
            entries: self
                .sheet
                .compendium
                .creatures
                .values()
                .map(entry)
                .collect(),
            ..Picker::default()
        }
    }

    pub(super) fn companion(&self, serial: Serial) -> Option<Dialog> {
        let old = self
            .sheet
            .character
            .companions
            .iter()
            .find(|it| it.serial == serial)?;
        let creature = self.sheet.compendium.creatures.get(&old.creature);
        let most = creature.map_or(old.lost, |it| it.hit_points.into());
        let button = |label, sign: i64| {
            let old = old.clone();
            Button::submits(label, move |fields| {
                let lost = (i64::from(old.lost) + sign * i64::from(number_in::<u32>(fields, 0)?))
                    .clamp(0, most.into()) as u32;
                Ok(Write::Companion(Companion {
                    name: text_in(fields, 1),
                    notes: text_in(fields, 2),
                    lost,
                    ..old.clone()
                })
                .into())
            })
        };
        let fields = vec![
            Field::new(text!("Amount"), "", FieldKind::Number),
            Field::new(text!("Name"), &old.name, FieldKind::Line),
            Field::new(text!("Notes"), &old.notes, FieldKind::Prose),
        ];
        let buttons = vec![
            button(text!("Save"), 0).primary(),
            button(text!("Damage"), 1),
            button(text!("Heal"), -1),
            self.button(text!("Dismiss"), Write::Erase(serial))
                .finishing(),
        ];
        Some(Dialog {
            title: typed(&old.name),
            kicker: health_of(old, creature),
            fields,
            buttons,
            ..Dialog::default()
        })
    }
}

fn health_of(companion: &Companion, creature: Option<&Creature>) -> Text {
    let health = |it: &Creature| {
        text!(
            "{current} / {most}",
            current = u32::from(it.hit_points).saturating_sub(companion.lost),
            most = it.hit_points
        )
    };
    creature.map(health).unwrap_or_default()
}
