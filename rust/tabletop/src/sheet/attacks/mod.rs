//! Attacks and damage. Each weapon and spell has its own few channels, resolved within the sheet's.

mod spell;
mod weapon;

use self::spell::{casting, occasion_of};
use kernel::effects::{Effect, Op, Resolved, Source};
use kernel::text;
use kernel::text::Text;

use super::effect_sources::{self};
use super::{Gain, Origin, Sheet};
use crate::character::{Serial, Striker, Writing};
use crate::content::channels::effect;
use crate::content::{Rider, Weapon};
use crate::sheet::keys;
use crate::text_helpers::words;

/// Whose number something is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Sheet,
    Striker(Striker),
    Caster(String),
}

pub struct Strike {
    pub name: Text,
    pub note: Text,
    pub resolved: Resolved,
    /// What the keys of its overrides begin with.
    pub prefix: String,
    pub is_attack: bool,
    /// Dice added to the attack roll, each with its sign.
    pub attack_riders: String,
    pub damage: Option<String>,
    /// The switches that rolling its damage turns off.
    pub spent_switches: Vec<String>,
    /// One more of the weapon's dice.
    pub extra_die: Option<String>,
    /// For a weapon that needs some: what it fires, if any is left.
    pub ammunition: Option<Option<Serial>>,
}

/// What is true of one attack, and the items that it is made with.
struct Occasion<'a> {
    states: Vec<&'a str>,
    items: Vec<Serial>,
    prefix: String,
}

impl<'a> Sheet<'a> {
    pub fn strikers(&self) -> Vec<Striker> {
        let weapons = self.wielded().map(|it| Striker::Weapon(it.carried.serial));
        let written = self
            .character
            .written
            .iter()
            .filter(|it| it.kind == Writing::Attack)
            .map(|it| Striker::Written(it.serial));
        weapons.chain(written).chain([Striker::Unarmed]).collect()
    }

    pub fn strike(&self, striker: &Striker) -> Option<Strike> {
        match striker {
            Striker::Unarmed => {
                let fist = Weapon {
                    dice: 1,
                    die: 1,
                    damage_type: "bludgeoning".into(),
                    properties: vec!["melee".into(), "unarmed".into()],
                    ..Weapon::default()
                };
                Some(self.with_weapon(&fist, None))
            }
            Striker::Weapon(serial) => self
                .thing(*serial)
                .and_then(|it| Some(self.with_weapon(it.weapon()?, Some(it)))),
            Striker::Written(serial) => {
                let written = self
                    .character
                    .written
                    .iter()
                    .find(|it| it.serial == *serial && it.kind == Writing::Attack)?;
                let occasion = Occasion {
                    states: Vec::new(),
                    items: Vec::new(),
                    prefix: keys::written(*serial) + "/",
                };
                let own = Source::new(
                    "0",
                    text!("As written"),
                    vec![Effect::add("attack", written.number.into())],
                );
                let damage = (!written.dice.is_empty()).then(|| written.dice.clone());
                Some(Strike {
                    note: Text::clipped(&written.text, 80),
                    damage,
                    ..self.plain(Text::verbatim(&written.name), &occasion, vec![own])
                })
            }
            Striker::Spell(key, level) => self.with_spell(key, *level),
            Striker::Companion(serial, index) => self.by_companion(*serial, *index),
        }
    }

    /// For damage: a last magic arrow still counts after it has left the quiver.
    pub fn strike_as_made(&self, striker: &Striker) -> Option<Strike> {
        let Some(serial) = self.character.emptied else {
            return self.strike(striker);
        };
        self.supposing(
            serial,
            |it| it.quantity = it.quantity.max(1),
            |it| it.strike(striker),
        )
    }

    /// The numbers of a scope, and what the keys of their overrides begin with.
    pub fn numbers(&self, scope: &Scope) -> Option<(Resolved, String)> {
        let strike = match scope {
            Scope::Sheet => return Some((self.resolved.clone(), String::new())),
            Scope::Striker(striker) => self.strike(striker)?,
            Scope::Caster(key) => {
                let caster = self.casters().iter().find(|it| it.key == *key)?;
                self.plain(Text::default(), &occasion_of(caster), casting(caster, 0))
            }
        };
        Some((strike.resolved, strike.prefix))
    }

    /// The dice that ride on a check or a save, each with its sign.
    pub fn riders_on(&self, channel: &str) -> String {
        self.riders(
            channel,
            &Occasion {
                states: Vec::new(),
                items: Vec::new(),
                prefix: String::new(),
            },
        )
    }

    /// Nothing of the character's own applies.
    fn by_companion(&self, serial: Serial, index: usize) -> Option<Strike> {
        let companion = self
            .character
            .companions
            .iter()
            .find(|it| it.serial == serial)?;
        let deed = self
            .compendium
            .creatures
            .get(&companion.creature)?
            .traits
            .get(index)?;
        let own = Source::new(
            "0",
            text!("Its stat block"),
            vec![Effect::add("attack", deed.attack.map_or(0, i64::from))],
        );
        Some(Strike {
            name: text!(
                "{companion}: {deed}",
                companion = Text::verbatim(&companion.name),
                deed = words(&deed.name)
            ),
            note: Text::default(),
            resolved: kernel::effects::resolve(&self.compendium.engine.of_an_attack, vec![own]),
            prefix: String::new(),
            is_attack: deed.attack.is_some(),
            attack_riders: String::new(),
            spent_switches: Vec::new(),
            damage: deed.damage.clone(),
            extra_die: None,
            ammunition: None,
        })
    }

    fn plain(&self, name: Text, occasion: &Occasion, mut own: Vec<Source<'a>>) -> Strike {
        let channels = &self.compendium.engine.of_an_attack;
        let concerns = |it: &Effect| it.channel().is_some_and(|it| channels.place(it).is_some());
        for (place, gain) in self
            .gains
            .iter()
            .enumerate()
            .filter(|(_, it)| it.counts() && it.rules.effects.iter().any(concerns))
        {
            own.push(effect_sources::of_gain(place, gain));
            own.last_mut().into_iter().for_each(|it| {
                it.states
                    .extend(occasion.is_with(gain.origin).then_some("this"))
            });
        }
        let worn = self
            .things()
            .filter(|it| it.carried.is_equipped)
            .filter_map(|it| it.as_armor(&self.proficiencies));
        own.extend(worn.chain([effect_sources::overrides(self.character, &occasion.prefix)]));
        Strike {
            name,
            note: Text::default(),
            resolved: self.resolved.within(channels, own, &occasion.states),
            prefix: occasion.prefix.clone(),
            is_attack: true,
            attack_riders: self.riders("attack", occasion),
            spent_switches: self
                .riders_that_apply("damage", occasion)
                .into_iter()
                .filter(|(_, it)| it.is_once)
                .map(|(it, _)| it.key.clone())
                .collect(),
            damage: None,
            extra_die: None,
            ammunition: None,
        }
    }

    fn riders(&self, channel: &str, occasion: &Occasion) -> String {
        let riders = self.riders_that_apply(channel, occasion).into_iter();
        riders
            .map(|(gain, it)| format!(" + {}", self.dice(gain, &it.dice, &[])).replace("+ -", "- "))
            .collect()
    }

    fn riders_that_apply(&self, channel: &str, occasion: &Occasion) -> Vec<(&Gain<'a>, &'a Rider)> {
        let applies = |&(gain, rider): &(&Gain, &Rider)| {
            let holds = |it: &String| {
                gain.states.contains(&&**it)
                    || occasion.states.contains(&&**it)
                    || self.has_tag(it)
                    || it == "this" && occasion.is_with(gain.origin)
            };
            self.compendium.engine.channels.covers(&rider.to, channel)
                && rider.when.iter().all(holds)
                && !rider.unless.iter().any(holds)
        };
        self.gains
            .iter()
            .filter(|it| it.counts())
            .flat_map(|gain| gain.rules.riders.iter().map(move |it| (gain, it)))
            .filter(applies)
            .collect()
    }
}

impl Occasion<'_> {
    fn is_with(&self, origin: Origin) -> bool {
        matches!(origin, Origin::Item(serial) if self.items.contains(&serial))
    }
}

/// ` + 3`, ` - 1`, or nothing.
pub fn plus(amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" - {}", amount.unsigned_abs()),
    }
}

fn proficiency() -> Source<'static> {
    Source::new(
        "1",
        text!("Proficiency"),
        vec![
            effect(Op::Add, "attack", "proficiency"),
            effect(Op::Add, "spell_dc", "proficiency"),
        ],
    )
}
