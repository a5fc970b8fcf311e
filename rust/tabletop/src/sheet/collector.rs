//! Gathering a character's gains, in the order that they were gained.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use super::{BACKGROUND, Gain, Legacy, Origin, RACE, Thing, keys};
use crate::character::Character;
use crate::content::channels::{self, SPELL_LEVELS};
use crate::content::{Class, Compendium, Feature, Mechanics, Offer, Upgrade};

const LEVEL_STATES: [&str; 6] = [
    "level_1", "level_2", "level_3", "level_4", "level_5", "level_6",
];

/// Of features that each bring the next. A longer one would overflow the stack.
const LONGEST_CHAIN: usize = 64;

static NOTHING: LazyLock<Mechanics> = LazyLock::new(Mechanics::default);

struct Collector<'a> {
    compendium: &'a Compendium,
    character: &'a Character,
    gains: Vec<Gain<'a>>,
    seen: BTreeSet<&'a str>,
    exclusives: BTreeSet<&'a str>,
    no_locals: Rc<[(&'a str, i64)]>,
    depth: usize,
}

pub fn collect<'a>(
    compendium: &'a Compendium,
    character: &'a Character,
    is_immune: &dyn Fn(&str) -> bool,
) -> Vec<Gain<'a>> {
    let mut all = Collector {
        compendium,
        character,
        gains: Vec::new(),
        seen: BTreeSet::new(),
        exclusives: BTreeSet::new(),
        no_locals: [].into(),
        depth: 0,
    };
    for id in [RACE, BACKGROUND]
        .into_iter()
        .flat_map(|it| character.picked(it))
    {
        all.feature(id, None, Origin::Feature, None);
    }
    all.levels();
    all.items();
    all.heirlooms();
    for key in &character.active {
        let spell = key
            .strip_prefix(keys::LASTING_SPELL)
            .and_then(|id| compendium.spells.get(id))
            .map(|it| (&it.id, &it.name, &it.text, &it.rules));
        let item = key
            .strip_prefix(keys::LASTING_ITEM)
            .and_then(|id| compendium.items.get(id))
            .map(|it| (&it.id, &it.name, &it.text, &it.rules));
        if let Some((id, name, text, rules)) = spell.or(item) {
            all.add(all.gain(key.clone(), (id, name, text), Origin::Lasting, rules));
        }
    }
    let when_down = compendium
        .rules
        .when_down
        .iter()
        .filter(|_| character.health.is_down);
    let conditions = character.conditions.keys().chain(when_down);
    conditions
        .filter(|it| !is_immune(it))
        .for_each(|id| all.feature(id, None, Origin::Condition, None));
    all.share_class_tables();
    all.gains
}

impl<'a> Collector<'a> {
    fn levels(&mut self) {
        let mut reached = BTreeMap::new();
        for (index, class) in self
            .character
            .levels
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, self.compendium.class(&it.class)?)))
        {
            let level = *reached
                .entry(&class.id)
                .and_modify(|it| *it += 1)
                .or_insert(1_u8);
            if level == 1 {
                let rules = if index == 0 {
                    &class.first
                } else {
                    &class.later
                };
                self.add(Gain {
                    class: Some(class),
                    ..self.gain(
                        class.id.clone(),
                        (&class.id, &class.name, ""),
                        Origin::Class,
                        rules,
                    )
                });
            }
            for feature in self.compendium.gained_at(class, level) {
                if feature
                    .with
                    .as_ref()
                    .is_none_or(|it| self.seen.contains(it.as_str()))
                {
                    self.feature(&feature.id, None, Origin::Feature, Some(class));
                }
            }
        }
    }

    fn items(&mut self) {
        for thing in self
            .character
            .inventory
            .iter()
            .filter(|it| it.quantity > 0)
            .map(|it| Thing::of(self.compendium, it))
        {
            let (Some(item), serial) = (
                thing.item.filter(|it| it.rules.is_automated()),
                thing.carried.serial,
            ) else {
                continue;
            };
            let origin = if thing.is_consumable() {
                Origin::Consumable(serial)
            } else {
                Origin::Item(serial)
            };
            if thing.is_consumable() || thing.is_in_effect() {
                let about = (&*item.id, thing.name(), &*item.text);
                self.add(Gain {
                    is_renamed: thing.carried.name.is_some(),
                    ..self.gain(keys::carried(serial), about, origin, &item.rules)
                });
            }
        }
    }

    fn heirlooms(&mut self) {
        let borne = self
            .character
            .inventory
            .iter()
            .filter(|it| it.is_equipped && it.is_attuned && it.quantity > 0);
        for (serial, heirloom) in borne.filter_map(|it| Some((it.serial, it.heirloom.as_ref()?))) {
            for Upgrade {
                id,
                name,
                text,
                rules,
                ..
            } in Legacy::of(self.compendium, self.character, heirloom).awake
            {
                self.add(self.gain(
                    format!("{}/{id}", keys::carried(serial)),
                    (id, name, text),
                    Origin::Item(serial),
                    rules,
                ));
            }
        }
    }

    /// `key` is given for a pick, since a repeatable one may be had more than once.
    fn feature(&mut self, id: &str, key: Option<String>, origin: Origin, class: Option<&'a Class>) {
        let Some(Feature {
            id,
            name,
            text,
            rules,
            is_repeatable,
            class: own,
            ..
        }) = self.compendium.features.get(id)
        else {
            return;
        };
        let key = key.filter(|_| *is_repeatable);
        if self.seen.insert(id) || key.is_some() {
            let mut gain = self.gain(
                key.unwrap_or_else(|| id.clone()),
                (id, name, text),
                origin,
                rules,
            );
            gain.class = own
                .as_ref()
                .and_then(|it| self.compendium.class(it))
                .or(class);
            gain.states.extend(
                LEVEL_STATES
                    .iter()
                    .take(self.character.conditions.get(id).map_or(0, |&it| it.into())),
            );
            self.add(gain);
        }
    }

    fn gain(
        &self,
        key: String,
        (id, name, text): (&'a str, &'a str, &'a str),
        origin: Origin,
        rules: &'a Mechanics,
    ) -> Gain<'a> {
        let states = Vec::from_iter(self.character.active.contains(&key).then_some("active"));
        Gain {
            key,
            id,
            name,
            text,
            origin,
            class: None,
            rules,
            is_renamed: false,
            is_superseded: false,
            states,
            locals: Rc::clone(&self.no_locals),
        }
    }

    fn add(&mut self, mut gain: Gain<'a>) {
        if gain.counts()
            && gain
                .rules
                .exclusive
                .as_ref()
                .is_some_and(|it| !self.exclusives.insert(it))
        {
            (gain.rules, gain.is_superseded) = (&NOTHING, true);
        }
        let picks = Vec::from_iter(gain.picks(self.character));
        gain.states.extend(
            picks
                .iter()
                .filter(|(it, _)| matches!(it.of, Offer::Words(_)))
                .map(|&(_, word)| word),
        );
        let picked = picks
            .into_iter()
            .filter(|(it, _)| matches!(it.of, Offer::Features(_)))
            .map(|(choice, id)| (id, Some(format!("{}/{id}", gain.decision_key(choice)))));
        let brought = Vec::from_iter(
            gain.rules
                .features
                .iter()
                .map(|it| (it.as_str(), None))
                .chain(picked)
                .filter(|_| gain.counts()),
        );
        let (origin, class) = (
            if gain.origin == Origin::Condition {
                gain.origin
            } else {
                Origin::Feature
            },
            gain.class,
        );
        self.gains.push(gain);
        if self.depth < LONGEST_CHAIN {
            self.depth += 1;
            brought
                .into_iter()
                .for_each(|(id, key)| self.feature(id, key, origin, class));
            self.depth -= 1;
        }
    }

    /// Every feature of a class reads its table at the level reached.
    fn share_class_tables(&mut self) {
        for class in &self.compendium.classes {
            let (level, is_own) = (self.character.level_in(&class.id), |it: &Gain| {
                it.class.is_some_and(|it| it.id == class.id)
            });
            let Some(row) = level.checked_sub(1) else {
                continue;
            };
            let added = self
                .gains
                .iter()
                .filter(|it| is_own(it))
                .filter_map(|it| it.rules.casting.as_ref())
                .flat_map(|it| &it.table);
            let mut locals =
                Vec::from_iter(added.chain(&class.table).map(|(name, column)| {
                    (name.as_str(), column.get(row).map_or(0, |&it| it.into()))
                }));
            let highest = SPELL_LEVELS.rev().find(|&it| {
                locals
                    .iter()
                    .any(|&(name, count)| count > 0 && name == channels::slots(it))
            });
            locals.extend([
                ("class_level", level as i64),
                ("highest_slot", highest.map_or(0, i64::from)),
            ]);
            let locals = Rc::from(locals);
            self.gains
                .iter_mut()
                .filter(|it| is_own(it))
                .for_each(|it| it.locals = Rc::clone(&locals));
        }
    }
}
