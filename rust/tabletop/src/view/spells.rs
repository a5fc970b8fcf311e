//! Slots, spell lists and casting.

use kernel::text;

use super::actions::plain_dice;
use super::numbers::{left_of, shown};
use super::*;
use crate::command::{Act, Payment, Throwing};
use crate::content::channels::SPELL_LEVELS;
use crate::content::{Offer, Spell};
use crate::sheet::{Access, Castable, Caster, PoolKind, keys};

/// For a list of spells that the character may not have.
pub(super) fn entry(spell: &Spell) -> Entry {
    let name = spell.title();
    Entry::new(name.clone())
        .described(spell.description())
        .value(level_name(spell.level))
        .note(facts(spell))
        .with([Button::about(&name, Topic::Spell(spell.id.clone()))])
}

pub(super) fn preview(spell: &Spell) -> Dialog {
    let facts = [
        (text!("Casting time"), &spell.time),
        (text!("Range"), &spell.range),
        (text!("Components"), &spell.components),
        (text!("Duration"), &spell.duration),
    ];
    Dialog {
        title: spell.title(),
        kicker: dotted([
            level_name(spell.level),
            spelled(&spell.school),
            marks(spell),
        ]),
        lines: facts
            .into_iter()
            .filter(|(_, it)| !it.is_empty())
            .map(|(label, it)| (label, words(it)))
            .collect(),
        text: features::with_manual(spell.description(), &spell.rules),
        ..Dialog::default()
    }
}

pub(super) fn level_name(level: u8) -> Text {
    if level == 0 {
        text!("Cantrip")
    } else {
        text!("Level {level}", level = u32::from(level))
    }
}

fn marks(spell: &Spell) -> Text {
    dotted(
        [
            spell.needs_concentration.then(|| text!("concentration")),
            spell.is_ritual.then(|| text!("ritual")),
        ]
        .into_iter()
        .flatten(),
    )
}

fn facts(spell: &Spell) -> Text {
    dotted([words(&spell.time), words(&spell.range), marks(spell)])
}

impl Viewer<'_, '_> {
    pub(super) fn spells(&self) -> Page {
        let (sheet, mut page) = (self.sheet, Page::default());
        let decisions = sheet.decisions();
        let lists = |key: Option<&str>| {
            let own = decisions.iter().filter(|it| {
                matches!(it.choice.of, Offer::Spells(_))
                    && it
                        .owner
                        .filter(|it| it.rules.casting.is_some())
                        .map(|it| &*it.key)
                        == key
            });
            Vec::from_iter(own.map(|it| self.decision_entry(it).note(Text::default())))
        };
        let slots = sheet
            .pools()
            .iter()
            .filter(|it| matches!(it.kind, PoolKind::Slots(_)));
        page[0].push(Section::of(
            text!("Slots"),
            slots.map(|it| self.pool_entry(it)),
        ));
        for caster in sheet.casters() {
            let figures = self.caster_figures(caster).into_iter();
            page[0].push(
                Section::of(caster.name.clone(), figures.chain(lists(Some(&caster.key))))
                    .note(caster.ability.name()),
            );
        }
        page[0].push(Section::of(
            text!("More"),
            lists(None)
                .into_iter()
                .chain([self.add_written(Writing::Spell)]),
        ));
        let (mut castables, mut placed) = (Vec::from_iter(sheet.castables()), 0);
        castables.sort_by(|a, b| a.spell.name.cmp(&b.spell.name));
        for level in [0].into_iter().chain(SPELL_LEVELS) {
            let section = Section::of(
                level_name(level),
                castables
                    .iter()
                    .filter(|it| it.spell.level == level)
                    .map(|it| self.castable_entry(it)),
            );
            let column = 1 + usize::from(2 * placed >= castables.len());
            placed += section.entries.len();
            page[column].push(section);
        }
        page
    }

    pub(super) fn caster_figures(&self, caster: &Caster) -> Vec<Entry> {
        let scope = Scope::Caster(caster.key.clone());
        let figures = self
            .sheet
            .numbers(&scope)
            .into_iter()
            .flat_map(|(numbers, _)| {
                [
                    self.figure_in(&scope, &numbers, "spell_dc", false),
                    self.figure_in(&scope, &numbers, "attack", true),
                ]
            });
        figures.collect()
    }

    pub(super) fn castable_entry(&self, castable: &Castable) -> Entry {
        let (spell, name) = (&castable.spell, castable.spell.title());
        let strike = self
            .sheet
            .strike(&Striker::Spell(castable.key.clone(), castable.level()));
        let numbers = strike.iter().flat_map(|it| {
            let save = spell.save.map(|save| {
                text!(
                    "DC {dc} {save}",
                    dc = shown(&it.resolved, "spell_dc", false),
                    save = save.abbreviation()
                )
            });
            [
                spell.is_attack.then(|| shown(&it.resolved, "attack", true)),
                save,
                it.damage.as_deref().map(plain_dice),
            ]
        });
        let standing = match castable.access {
            Access::RitualOnly => text!("as a ritual only"),
            _ if castable.caster.class.is_some()
                && castable.source == castable.caster.name
                && self.sheet.casters().len() == 1 =>
            {
                Text::default()
            }
            _ => castable.source.clone(),
        };
        let left = castable
            .spends
            .as_ref()
            .and_then(|(pool, _)| self.sheet.pool(pool))
            .map(left_of);
        let mut ways = self.ways_to_cast(castable);
        let cheapest = ways.iter().position(|it| it.refusal.is_none()).unwrap_or(0);
        let cast = (cheapest < ways.len())
            .then(|| ways.swap_remove(cheapest))
            .map(|it| Button {
                purpose: text!(
                    "{spell}: {how}",
                    spell = name.clone(),
                    how = it.label.clone()
                ),
                label: text!("Cast"),
                ..it
            });
        let entry = Entry::opens(name, Topic::Castable(castable.key.clone()))
            .described(spell.description())
            .value(left.unwrap_or_default());
        let badge = strike
            .as_ref()
            .filter(|_| spell.is_attack)
            .and_then(|it| it.resolved.edge("attack"));
        Entry { badge, ..entry }
            .note(dotted(numbers.flatten().chain([facts(spell), standing])))
            .with(cast)
    }

    /// The cheapest first.
    fn ways_to_cast(&self, castable: &Castable) -> Vec<Button> {
        let way = |label, payment| {
            self.button(label, Act::Cast(castable.key.clone(), payment, self.edge))
        };
        let mut slots = Vec::from_iter(self.sheet.pools().iter().filter_map(|it| match it.kind {
            PoolKind::Slots(level)
                if level >= castable.level() && castable.access == Access::Slots =>
            {
                Some((level, it))
            }
            _ => None,
        }));
        slots.sort_by_key(|&(level, _)| level);
        let mut ways = Vec::from_iter(slots.into_iter().map(|(level, pool)| {
            let label = if pool.key == crate::sheet::PACT {
                text!("Pact slot, level {level}")
            } else {
                text!("At level {level}")
            };
            let dice = self
                .sheet
                .strike(&Striker::Spell(castable.key.clone(), level))
                .and_then(|it| it.damage)
                .as_deref()
                .map(plain_dice);
            way(
                label.with("level", u32::from(level)),
                Payment::Slot(pool.key.clone()),
            )
            .to(dotted([left_of(pool)].into_iter().chain(dice)))
        }));
        ways.extend(
            matches!(castable.access, Access::Free(_) | Access::Scroll(_))
                .then(|| way(text!("Without a slot"), Payment::Free)),
        );
        ways.extend(
            castable
                .can_be_ritual
                .then(|| way(text!("As a ritual"), Payment::Ritual)),
        );
        ways
    }

    pub(super) fn castable(&self, key: &str) -> Option<Dialog> {
        let castable = self.sheet.castable(key)?;
        let (spell, striker) = (
            &castable.spell,
            Striker::Spell(key.into(), castable.level()),
        );
        let mut buttons = Vec::from_iter(
            self.ways_to_cast(castable)
                .into_iter()
                .map(Button::finishing),
        );
        let rolls = [
            (
                text!("Attack again"),
                Throwing::Attack(striker.clone(), self.edge),
            ),
            (text!("Roll its dice"), Throwing::Damage(striker, false)),
        ];
        buttons.extend(
            rolls
                .into_iter()
                .map(|(label, roll)| self.button(label, roll).to(text!("It spends nothing.")))
                .filter(|it| it.refusal.is_none()),
        );
        let is_on = self
            .sheet
            .character
            .active
            .contains(&keys::lasting_spell(&spell.id));
        buttons.extend(spell.rules.is_automated().then(|| {
            self.button(
                text!("It is on me"),
                Act::Switch(keys::lasting_spell(&spell.id), !is_on),
            )
            .on(is_on)
        }));
        let serial = spell
            .id
            .strip_prefix("written")
            .and_then(|it| it.parse().ok());
        buttons.extend(
            serial.map(|it| Button::opens(text!("Edit"), Topic::Written(Writing::Spell, it))),
        );
        Some(Dialog {
            buttons,
            ..preview(spell)
        })
    }
}
