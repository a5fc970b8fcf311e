//! The background, companions, notes and whatever else is written in, and the log.

use kernel::text;

use super::numbers::refill_name;
use super::*;
use crate::character::{Companion, Roll, Written};
use crate::command::{Throwing, Write};
use crate::content::{Creature, Look, ProficiencyKind, Refill};

pub fn roll_entry(roll: &Roll) -> Entry {
    let title = dotted(
        [typed(&roll.label)]
            .into_iter()
            .chain(roll.is_critical.then(|| text!("critical"))),
    );
    Entry::new(title)
        .value(roll.throw.total)
        .note(brief(&roll.throw.working, 120))
        .described(typed(&format!(
            "{}: {}",
            roll.expression, roll.throw.working
        )))
}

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

pub(super) fn detail_name(detail: Detail) -> Text {
    match detail {
        Detail::Player => text!("Player"),
        Detail::Campaign => text!("Campaign"),
        Detail::Alignment => text!("Alignment"),
        Detail::Experience => text!("Experience"),
        Detail::Background => text!("Background"),
        Detail::Appearance => text!("Appearance"),
        Detail::Personality => text!("Personality"),
        Detail::Ideals => text!("Ideals"),
        Detail::Bonds => text!("Bonds"),
        Detail::Flaws => text!("Flaws"),
        Detail::Story => text!("Story"),
    }
}

impl Viewer<'_, '_> {
    pub(super) fn background(&self) -> Page {
        use Detail::*;
        let character = self.sheet.character;
        let detail = |detail| {
            let text = self.detail_text(detail);
            Entry {
                body: text.to_string(),
                ..Entry::opens(detail_name(detail), Topic::Detail(detail)).note(text.brief(600))
            }
        };
        let remove = character
            .portrait
            .is_some()
            .then(|| self.button(text!("Remove"), Write::Portrait(None)));
        let portrait = Entry::from(Button::new(text!("Portrait…"), Intent::ChoosePortrait))
            .note(text!("A PNG, JPEG or WebP picture. It is never cropped."))
            .with(remove);
        [
            vec![Section::of(
                text!("Who"),
                [self.name_entry(), portrait]
                    .into_iter()
                    .chain([Player, Campaign, Alignment, Experience, Background].map(detail)),
            )],
            vec![Section::of(
                text!("In your words"),
                [Appearance, Personality, Ideals, Bonds, Flaws, Story].map(detail),
            )],
            vec![Section::of(
                text!("Proficiencies"),
                self.proficiencies().into_iter().chain(self.learned_entry()),
            )],
        ]
    }

    /// What the player wrote, or for a background that they haven't named, the one that they chose.
    pub(super) fn detail_text(&self, detail: Detail) -> Text {
        let character = self.sheet.character;
        let chosen = character
            .picked(crate::sheet::BACKGROUND)
            .first()
            .and_then(|it| self.sheet.compendium.features.get(it))
            .filter(|_| detail == Detail::Background);
        let written = character.details.get(&detail).filter(|it| !it.is_empty());
        written
            .map(|it| typed(it))
            .or(chosen.map(|it| words(&it.name)))
            .unwrap_or_default()
    }

    pub(super) fn proficiencies(&self) -> [Entry; 4] {
        let sheet = self.sheet;
        let known = |title, kind| {
            let own = sheet
                .proficiencies
                .iter()
                .filter_map(|it| sheet.compendium.proficiencies.get(*it))
                .filter(|it| it.kind == kind);
            Entry::new(title).note(Text::join(", ", own.map(|it| words(&it.name))))
        };
        let kinds = [
            (text!("Languages"), ProficiencyKind::Language),
            (text!("Tools"), ProficiencyKind::Tool),
            (text!("Weapons"), ProficiencyKind::Weapon),
            (text!("Armour"), ProficiencyKind::Armor),
        ];
        kinds.map(|(title, kind)| known(title, kind))
    }

    fn learned_entry(&self) -> Option<Entry> {
        self.sheet
            .decisions()
            .iter()
            .find(|it| it.key == crate::sheet::LEARNED)
            .map(|it| self.decision_entry(it))
    }

    pub(super) fn name_entry(&self) -> Entry {
        Entry::opens(text!("Name"), Topic::Name).note(typed(&self.sheet.character.name))
    }

    pub(super) fn name(&self) -> Dialog {
        let save = Button::submits(text!("Save"), |fields| {
            Ok(Write::Name(text_in(fields, 0)).into())
        });
        Dialog {
            title: text!("Name"),
            fields: vec![Field::new(
                text!("Name"),
                &self.sheet.character.name,
                FieldKind::Line,
            )],
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }

    pub(super) fn detail(&self, detail: Detail) -> Dialog {
        let kind = if detail <= Detail::Background {
            FieldKind::Line
        } else {
            FieldKind::Prose
        };
        let field = Field::new(
            detail_name(detail),
            self.sheet
                .character
                .details
                .get(&detail)
                .map_or("", String::as_str),
            kind,
        );
        let save = Button::submits(text!("Save"), move |fields| {
            Ok(Write::Detail(detail, text_in(fields, 0)).into())
        });
        Dialog {
            title: detail_name(detail),
            fields: vec![field],
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }

    pub(super) fn notes(&self) -> Page {
        let mut page = Page::default();
        let mut notes = self.all_written(Writing::Note);
        notes.rotate_right(1);
        for (column, share) in page.iter_mut().zip(notes.chunks(notes.len().div_ceil(3))) {
            column.push(Section::of(text!("Notes"), share.to_vec()));
        }
        page
    }

    /// The last entry adds another.
    pub(super) fn all_written(&self, kind: Writing) -> Vec<Entry> {
        let entry = |it: &Written| Entry {
            body: it.text.clone(),
            ..Entry::opens(typed(&it.name), Topic::Written(kind, it.serial))
                .note(brief(&it.text, 400))
        };
        self.sheet
            .character
            .written
            .iter()
            .filter(|it| it.kind == kind)
            .map(entry)
            .chain([self.add_written(kind)])
            .collect()
    }

    pub(super) fn add_written(&self, kind: Writing) -> Entry {
        let title = match kind {
            Writing::Note => text!("Write a note…"),
            Writing::Feature => text!("Write in a feature…"),
            Writing::Attack => text!("Write in an attack…"),
            Writing::Spell => text!("Write in a spell…"),
        };
        Entry::opens(title, Topic::Written(kind, 0))
    }

    pub(super) fn written(&self, kind: Writing, serial: Serial) -> Dialog {
        let old = self
            .sheet
            .character
            .written
            .iter()
            .find(|it| it.serial == serial)
            .cloned()
            .unwrap_or_default();
        let mut fields = vec![
            Field::new(text!("Name"), &old.name, FieldKind::Line),
            Field::new(text!("Text"), &old.text, FieldKind::Prose),
        ];
        let number = match kind {
            Writing::Note => None,
            Writing::Feature => Some(text!("Limited uses")),
            Writing::Attack => Some(text!("Attack bonus")),
            Writing::Spell => Some(text!("Level")),
        };
        fields.extend(number.map(|it| Field::new(it, &old.number, FieldKind::Number)));
        fields.extend(
            matches!(kind, Writing::Attack | Writing::Spell)
                .then(|| Field::new(text!("Damage dice"), &old.dice, FieldKind::Line)),
        );
        let save = |label, refill, is_attack| {
            Button::submits(label, move |fields| {
                let (name, text, dice) = (
                    text_in(fields, 0),
                    text_in(fields, 1),
                    text_in(fields, 3).trim().to_owned(),
                );
                Ok(Write::Entry(Written {
                    serial,
                    kind,
                    name,
                    text,
                    number: number_in(fields, 2)?,
                    dice,
                    is_attack,
                    refill,
                })
                .into())
            })
        };
        let mut buttons = vec![save(text!("Save"), old.refill, old.is_attack).primary()];
        let refills = [Refill::ShortRest, Refill::LongRest, Refill::Dawn]
            .into_iter()
            .filter(|_| kind == Writing::Feature);
        buttons.extend(refills.map(|it| {
            save(text!("Refill: {when}", when = refill_name(it)), it, false).on(it == old.refill)
        }));
        buttons.extend(
            (kind == Writing::Spell).then(|| {
                save(text!("It rolls to hit"), old.refill, !old.is_attack).on(old.is_attack)
            }),
        );
        buttons.extend((serial > 0).then(|| {
            self.button(text!("Erase"), Write::Erase(serial))
                .finishing()
        }));
        Dialog {
            title: if serial > 0 {
                typed(&old.name)
            } else {
                self.add_written(kind).main.label
            },
            fields,
            buttons,
            ..Dialog::default()
        }
    }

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
            let modifier = (i64::from(score) - 10).div_euclid(2);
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

    pub(super) fn looks(&self) -> Picker {
        let entry = |it: &Look| {
            self.button(words(&it.name), Write::Dice(it.id.clone()))
                .on(self.sheet.look() == Some(it))
                .into()
        };
        Picker {
            title: text!("Your dice"),
            entries: self.sheet.compendium.looks.iter().map(entry).collect(),
            ..Picker::default()
        }
    }

    pub(super) fn log(&self) -> Picker {
        Picker {
            title: text!("Rolls"),
            kicker: text!("Newest first"),
            entries: self
                .sheet
                .character
                .log
                .iter()
                .rev()
                .map(roll_entry)
                .collect(),
        }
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
