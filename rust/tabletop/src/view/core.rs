//! The page that a session is run from.

use kernel::text;

use super::numbers::{edge_mark, shown};
use super::*;
use crate::command::{Build, Throwing};
use crate::content::channels::{OTHER_SPEEDS, PASSIVES, training};
use crate::sheet::{PoolKind, RACE, keys};

/// `High Elf · Wizard 3 · Rogue 1`
pub fn lineage(sheet: &Sheet) -> Text {
    let race = sheet.character.picked(RACE).first();
    let subrace = race.and_then(|it| sheet.character.picked(&keys::subrace(it)).first());
    let race = subrace
        .or(race)
        .map(|id| words(sheet.compendium.features.get(id).map_or(id, |it| &it.name)));
    dotted(race.into_iter().chain(
        sheet.classes().into_iter().map(|(class, level)| {
            text!("{class} {level}", class = words(&class.name), level = level)
        }),
    ))
}

impl Viewer<'_, '_> {
    pub(super) fn core(&self) -> Page {
        let sheet = self.sheet;
        let speeds = OTHER_SPEEDS.into_iter().filter(|it| sheet.value(it) > 0);
        let figures = ["armor_class", "speed"]
            .into_iter()
            .chain(speeds)
            .map(|it| self.figure(it, false))
            .chain([self.figure("proficiency", true)]);
        let skills = sheet.compendium.skills.iter().map(|it| {
            Entry {
                body: words(&it.text),
                ..self.check(&it.id)
            }
            .with([self.training(&it.id), self.about(&it.id)])
        });
        let attacks = sheet
            .strikers()
            .into_iter()
            .filter_map(|it| self.strike_entry(it))
            .chain([
                self.figure("attacks", false),
                self.add_written(Writing::Attack),
            ]);
        let pools = sheet
            .pools()
            .iter()
            .filter(|it| it.kind == PoolKind::Uses)
            .map(|it| self.pool_entry(it));
        let missing = sheet.missing().into_iter().map(|id| {
            Entry::new(sheet.name_of_missing(id)).note(text!(
                "It is kept, and does nothing until its source has it again."
            ))
        });
        let mut doing = vec![
            Section::of(text!("Attacks"), attacks),
            Section::of(text!("Limited uses"), pools),
        ];
        doing.extend(self.actions_by_time());
        [
            vec![
                self.dying(),
                Section::of(text!("Missing"), missing),
                Section::of(text!("At a glance"), figures).tiled(),
                Section::of(
                    text!("Abilities"),
                    Ability::ALL
                        .map(|it| self.ability(it))
                        .into_iter()
                        .chain([self.check("initiative").with([self.about("initiative")])]),
                ),
                self.in_effect(),
                Section::of(text!("Senses and defences"), self.chips()),
            ],
            doing,
            vec![
                Section::of(text!("Skills"), skills),
                Section::of(
                    text!("Passive scores"),
                    PASSIVES.map(|it| self.figure(&format!("passive_{it}"), false)),
                )
                .tiled(),
            ],
        ]
    }

    /// A number that rolls when it is tapped.
    pub(super) fn check(&self, channel: &str) -> Entry {
        let figure = self.figure(channel, true);
        Entry {
            main: self
                .button(
                    figure.main.label,
                    Throwing::Check(channel.into(), self.edge),
                )
                .to(figure.main.purpose),
            ..figure
        }
    }

    fn about(&self, channel: &str) -> Button {
        Button::about(
            &self.sheet.compendium.name_of(channel),
            Topic::Number(Scope::Sheet, channel.into()),
        )
    }

    fn ability(&self, ability: Ability) -> Entry {
        let (mut check, save) = (
            self.check(&ability.channel("check")),
            self.check(&ability.channel("save")),
        );
        check.main.label = text!(
            "{ability} {score}",
            ability = ability.abbreviation(),
            score = shown(&self.sheet.resolved, ability.id(), false)
        );
        let mark = save.badge.map(edge_mark);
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
        let is_trained = self.sheet.value(&training(&ability.channel("save"))) > 0;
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
            self.about(ability.id()),
        ])
    }

    /// Steps through none, proficient and expert. Coming round to what the rules give ends the override.
    fn training(&self, skill: &str) -> Button {
        let key = training(skill);
        let (now, by_the_rules) = (
            self.sheet.value(&key).clamp(0, 2),
            self.sheet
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
        let star = typed(if self.sheet.character.overrides.contains_key(&key) {
            "*"
        } else {
            ""
        });
        let command = Build::Override(key, Some((now + 1) % 3).filter(|&it| it != by_the_rules));
        let purpose = text!(
            "{skill}: {state}. Choose to change it by hand.",
            skill = self.sheet.compendium.name_of(skill),
            state = state
        );
        self.button(Text::join("", [letter, star]), command)
            .to(purpose)
            .on(now > 0)
    }
}
