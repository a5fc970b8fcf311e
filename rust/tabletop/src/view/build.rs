//! The builder: scores, decisions and levels.

use kernel::text;

use super::*;
use crate::app::Format;
use crate::character::Method;
use crate::command::Build;
use crate::content::Offer;
use crate::sheet::{Alternative, BACKGROUND, Decision, LEARNED, RACE, hit_dice};

impl<'a> Viewer<'_, 'a> {
    /// The first thing still to be settled, if any is.
    pub fn next_step(&self) -> Option<Button> {
        let (character, open) = (
            self.sheet.character,
            Vec::from_iter(self.sheet.decisions().into_iter().filter(Decision::is_open)),
        );
        let can_be_made = |decision: &&Decision<'_, 'a>| {
            self.sheet
                .alternatives(decision)
                .iter()
                .any(|it| decision.admits(it).is_ok())
        };
        let decision = |it: &Decision| (words(&it.choice.label), Topic::Decision(it.key.clone()));
        let root = |key: &str| open.iter().find(|it| it.key == key).map(decision);
        let steps = [
            character
                .name
                .is_empty()
                .then(|| (text!("Name"), Topic::Name)),
            root(RACE),
            character
                .levels
                .is_empty()
                .then(|| (text!("Class"), Topic::Classes)),
            root(BACKGROUND),
            character
                .scores
                .method
                .is_none()
                .then(|| (text!("Ability scores"), Topic::Score(Ability::Str))),
            open.iter().find(can_be_made).map(decision),
        ];
        let (name, topic) = steps.into_iter().flatten().next()?;
        Some(Button::opens(text!("Next: {step}", step = name.brief(24)), topic).primary())
    }

    pub(super) fn build(&self) -> Page {
        let (sheet, character) = (self.sheet, self.sheet.character);
        let (open, made): (Vec<_>, Vec<_>) = sheet
            .decisions()
            .into_iter()
            .filter(|it| it.key != LEARNED)
            .partition(Decision::is_open);
        let class = if character.levels.is_empty() {
            text!("Choose a class…")
        } else {
            text!("Level up…")
        };
        let mut levels = vec![
            Entry::opens(class, Topic::Classes),
            self.button(text!("Undo the last level"), Build::UndoLevel)
                .into(),
        ];
        for (index, (level, points)) in character
            .levels
            .iter()
            .zip(hit_dice(sheet.compendium, character))
            .enumerate()
        {
            let class = words(
                sheet
                    .compendium
                    .class(&level.class)
                    .map_or(&level.class, |it| &it.name),
            );
            levels.insert(
                2,
                Entry::opens(
                    text!("{level}. {class}", level = index + 1, class = class),
                    Topic::Level(index),
                )
                .value(text!("{points} hp", points = points)),
            );
        }
        let sources = Entry::opens(text!("Sources"), Topic::Sources).note(Text::join(
            ", ",
            [text!("SRD 5.1")]
                .into_iter()
                .chain(character.sources.iter().map(|it| words(&it.name))),
        ));
        let scores = Ability::ALL.map(|it| self.score_entry(it));
        [
            vec![
                Section::of(
                    text!("Open decisions"),
                    open.iter().map(|it| self.decision_entry(it)),
                ),
                Section::of(text!("Who"), [self.name_entry(), sources]),
                Section::of(text!("Levels"), levels),
            ],
            vec![
                Section::of(text!("Ability scores"), scores).note(self.points_left()),
                Section::of(
                    text!("Start the scores afresh"),
                    self.methods().map(Entry::from),
                ),
                exports(),
            ],
            vec![Section::of(
                text!("Decided"),
                made.iter().map(|it| self.decision_entry(it)),
            )],
        ]
    }

    fn methods(&self) -> [Button; 4] {
        let methods = [
            (Method::StandardArray, text!("Standard array")),
            (Method::PointBuy, text!("Point buy")),
            (Method::Rolled, text!("Roll them")),
            (Method::Typed, text!("Type them")),
        ];
        methods.map(|(method, label)| {
            self.button(label, Build::UseScores(method))
                .on(self.sheet.character.scores.method == Some(method))
        })
    }

    fn points_left(&self) -> Text {
        let (scores, rules) = (&self.sheet.character.scores, &self.sheet.compendium.rules);
        let spent = scores
            .points_spent(rules)
            .filter(|_| scores.method == Some(Method::PointBuy));
        spent
            .map(|it| {
                text!(
                    "{left} of {points} points left",
                    left = i64::from(rules.points) - it,
                    points = u32::from(rules.points)
                )
            })
            .unwrap_or_default()
    }

    /// With an array or rolled scores, a step trades places with the next value up or down.
    fn score_entry(&self, ability: Ability) -> Entry {
        let scores = &self.sheet.character.scores;
        let (own, values) = (scores.values[ability as usize], scores.values.into_iter());
        let (lower, higher) = match scores.method {
            Some(Method::StandardArray | Method::Rolled) => (
                values.clone().filter(|&it| it < own).max(),
                values.filter(|&it| it > own).min(),
            ),
            _ => (None, None),
        };
        let step = |label, value, purpose: Text| {
            self.button(typed(label), Build::SetScore(ability, value))
                .to(purpose.with("ability", ability.name()))
        };
        let now = self.sheet.value(ability.id());
        let note = if now == i64::from(own) {
            Text::default()
        } else {
            text!("{score} with all that you have", score = now)
        };
        let buttons = [
            step(
                "-",
                lower.unwrap_or(own.saturating_sub(1)),
                text!("Lower {ability}"),
            ),
            step(
                "+",
                higher.unwrap_or(own.saturating_add(1)),
                text!("Raise {ability}"),
            ),
        ];
        Entry::opens(ability.name(), Topic::Score(ability))
            .value(u32::from(own))
            .note(note)
            .with(buttons)
    }

    pub(super) fn score(&self, ability: Ability) -> Dialog {
        let scores = &self.sheet.character.scores;
        if scores.method.is_none() {
            let text =
                text!("Choose how to get your six scores. Then arrange them on the Build page.");
            return Dialog {
                title: text!("Ability scores"),
                text,
                buttons: self.methods().map(Button::finishing).into(),
                ..Dialog::default()
            };
        }
        let save = Button::submits(text!("Save"), move |fields| {
            Ok(Build::SetScore(ability, number_in(fields, 0)?).into())
        });
        let fields = vec![Field::new(
            text!("Starting score"),
            &scores.values[ability as usize],
            FieldKind::Number,
        )];
        Dialog {
            title: ability.name(),
            kicker: self.points_left(),
            lines: numbers::steps(&self.sheet.resolved, ability.id()),
            fields,
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }

    pub(super) fn decision_entry(&self, decision: &Decision<'_, 'a>) -> Entry {
        let alternatives = self.sheet.alternatives(decision);
        let name = |id: &String| match decision.choice.of {
            Offer::Abilities { .. } => {
                text!("{ability} +1", ability = self.sheet.compendium.name_of(id))
            }
            _ => alternatives
                .iter()
                .find(|it| it.id == *id)
                .map_or_else(|| spelled(id), |it| it.name.clone()),
        };
        let note = if decision.picked.is_empty() {
            owner_of(decision)
        } else {
            Text::join(", ", decision.picked.iter().map(name))
        };
        Entry::opens(
            words(&decision.choice.label),
            Topic::Decision(decision.key.clone()),
        )
        .value(tally(decision))
        .note(note)
    }

    /// The one picker for every option list. What is picked can always be dropped.
    pub(super) fn decision(&self, key: &str) -> Option<Picker> {
        let decision = self.sheet.decision(key)?;
        let entry = |it: Alternative| {
            let (times, choice, option) = (
                decision.picked.iter().filter(|id| **id == it.id).count(),
                key.to_owned(),
                it.id.clone(),
            );
            let drop = Intent::Do(
                Build::Drop {
                    decision: choice.clone(),
                    option: option.clone(),
                }
                .into(),
            );
            let is_last = decision.is_single()
                || decision.key != LEARNED && decision.picked.len() + 1 == decision.count;
            let pick = if is_last { Intent::Finish } else { Intent::Do }(
                Build::Pick {
                    decision: choice,
                    option,
                }
                .into(),
            );
            let mut entry = it
                .spell
                .map(spells::entry)
                .unwrap_or_else(|| Entry::new(it.name.clone()));
            if let Some(feature) = it.feature {
                let raises =
                    numbers::in_brief(features::gives(self.sheet.compendium, &feature.rules));
                entry = entry
                    .described(words(&feature.text))
                    .note(dotted([raises, words(&feature.text).brief(120)]))
                    .with([Button::about(&it.name, Topic::Feature(it.id.clone()))]);
            }
            let drops = times > 0 && !decision.may_repeat();
            entry.main.refusal = decision
                .admits(&it)
                .err()
                .filter(|_| !drops)
                .map(|it| it.text());
            (entry.main.intent, entry.main.is_on) =
                (Some(if drops { drop.clone() } else { pick }), times > 0);
            let lower = (times > 0 && !drops)
                .then(|| Button::new(typed("-"), drop).to(text!("Take one back")));
            if lower.is_some() {
                entry.value(signed(times as i64)).with(lower)
            } else {
                entry
            }
        };
        let alternatives = self.sheet.alternatives(&decision);
        let adrift = decision
            .picked
            .iter()
            .filter(|id| alternatives.iter().all(|it| it.id != **id));
        let adrift = Vec::from_iter(adrift.map(|id| Alternative {
            id: id.clone(),
            name: spelled(id),
            feature: None,
            spell: None,
            bar: None,
        }));
        let entries = adrift.into_iter().chain(alternatives).map(entry).collect();
        Some(Picker {
            title: words(&decision.choice.label),
            kicker: dotted([owner_of(&decision), tally(&decision)]),
            entries,
        })
    }

    pub(super) fn classes(&self) -> Picker {
        let (sheet, is_first) = (self.sheet, self.sheet.character.levels.is_empty());
        let entry = |class: &crate::content::Class| {
            let (name, next) = (
                words(&class.name),
                sheet.character.level_in(&class.id) as u8 + 1,
            );
            let take = |label, rolls_hit_points| {
                self.button(
                    label,
                    Build::LevelUp {
                        class: class.id.clone(),
                        rolls_hit_points,
                    },
                )
                .finishing()
            };
            let gains = sheet
                .compendium
                .gained_at(class, next)
                .filter(|it| it.with.as_ref().is_none_or(|it| sheet.has_feature(it)))
                .map(|it| words(&it.name));
            let roll = (!is_first).then(|| {
                take(text!("Roll"), true).to(text!(
                    "Take a level of {class}, and roll its hit die.",
                    class = name.clone()
                ))
            });
            let value = text!(
                "level {level} · d{die}",
                level = u32::from(next),
                die = u32::from(class.hit_die)
            );
            let note = Text::join(", ", gains);
            Entry::from(take(name, false).to(note.clone()))
                .value(value)
                .note(note)
                .with(roll)
        };
        let mut classes = Vec::from_iter(&sheet.compendium.classes);
        classes.sort_by_key(|it| sheet.character.level_in(&it.id) == 0);
        let (title, kicker) = if is_first {
            (text!("Class"), Text::default())
        } else {
            (
                text!("Level up"),
                text!("Take the average hit points, or roll"),
            )
        };
        Picker {
            title,
            kicker,
            entries: classes.into_iter().map(entry).collect(),
        }
    }

    pub(super) fn level(&self, index: usize) -> Option<Dialog> {
        let points = hit_dice(self.sheet.compendium, self.sheet.character).nth(index)?;
        let save = Button::submits(text!("Save"), move |fields| {
            Ok(Build::SetHitPoints(index as u8 + 1, number_in(fields, 0)?).into())
        });
        let fields = vec![Field::new(
            text!("The hit die gave"),
            &points,
            FieldKind::Number,
        )];
        Some(Dialog {
            title: text!("Level {level}", level = index + 1),
            fields,
            buttons: vec![save.primary()],
            ..Dialog::default()
        })
    }
}

fn exports() -> Section {
    let export = |format| Intent::Errand(Errand::Export(format));
    let ways = [
        (
            text!("Print on A4"),
            text!("A PDF to bring to the table."),
            Intent::Print(Paper::A4),
        ),
        (
            text!("Print on Letter"),
            Text::default(),
            Intent::Print(Paper::Letter),
        ),
        (
            text!("For Starmarch"),
            text!("The whole character, with the homebrew that it uses."),
            export(Format::Own),
        ),
        (
            text!("For Foundry"),
            text!("An actor for the dnd5e system."),
            export(Format::Foundry),
        ),
        (
            text!("Show the folder"),
            text!("Where all of these are written."),
            Intent::ShowExports,
        ),
    ];
    Section::of(
        text!("Print and export"),
        ways.map(|(label, note, intent)| Entry::from(Button::new(label, intent)).note(note)),
    )
}

fn tally(decision: &Decision) -> Text {
    if decision.key == LEARNED {
        Text::default()
    } else {
        text!(
            "{picked} of {count}",
            picked = decision.picked.len(),
            count = decision.count
        )
    }
}

fn owner_of(decision: &Decision) -> Text {
    decision
        .owner
        .map(|it| words(it.class.map_or(it.name, |it| &it.name)))
        .unwrap_or_default()
}
