//! The Build page, and taking a level.

use kernel::text;

use super::*;

use crate::command::Build;

use crate::errand::Format;
use crate::sheet::{BACKGROUND, Decision, LEARNED, RACE, hit_dice};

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
                .chain(character.sources.iter().map(|it| typed(&it.name))),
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
