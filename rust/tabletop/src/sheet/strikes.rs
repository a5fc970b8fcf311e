//! Attacks and damage. Each weapon and spell has its own few channels, resolved within the sheet's.

use kernel::content::bare_id;
use kernel::effects::{Effect, Op, Resolved, Source};
use kernel::text;
use kernel::text::Text;

use super::sources::{self, base};
use super::{Caster, Gain, Origin, Sheet, Thing};
use crate::ability::Ability;
use crate::channels::effect;
use crate::character::{Grip, Serial, Striker, Writing};
use crate::content::{Rider, Weapon, fill};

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
                    prefix: format!("written{serial}/"),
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

    /// The numbers of a scope, and what the keys of their overrides begin with.
    pub fn numbers(&self, scope: &Scope) -> Option<(Resolved, String)> {
        let strike = match scope {
            Scope::Sheet => return Some((self.resolved.clone(), String::new())),
            Scope::Striker(striker) => self.strike(striker)?,
            Scope::Caster(key) => {
                let caster = self.casters().into_iter().find(|it| it.key == *key)?;
                self.plain(Text::default(), &occasion_of(&caster), casting(&caster, 0))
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

    fn wielded(&self) -> impl Iterator<Item = Thing<'a>> {
        self.things()
            .filter(|it| it.carried.is_equipped && it.carried.quantity > 0 && it.weapon().is_some())
    }

    fn with_weapon(&self, weapon: &Weapon, thing: Option<Thing>) -> Strike {
        let has = |property: &str| weapon.properties.iter().any(|it| it == property);
        let (grip, serial) = (
            thing.map(|it| it.carried.grip),
            thing.map(|it| it.carried.serial),
        );
        let in_both_hands =
            has("two_handed") || grip == Some(Grip::BothHands) && !self.has_tag("shielded");
        let is_proficient = thing.is_none_or(|it| it.is_known(&self.proficiencies));
        let ammunition = weapon.ammunition.as_ref().map(|id| {
            let left = self
                .things()
                .filter(|it| it.carried.quantity > 0 && it.base.is_some_and(|it| it.id == *id));
            left.min_by_key(|it| (!it.carried.is_equipped, it.carried.base.is_some()))
                .map(|it| it.carried)
        });
        let flags = [
            ("weapon", true),
            (
                "strength",
                has("melee") && !(has("finesse") && self.value("dex_mod") > self.value("str_mod")),
            ),
            ("proficient", is_proficient),
            ("off_hand", grip == Some(Grip::OffHand)),
            ("both_hands", in_both_hands),
            (
                "alone",
                self.wielded().all(|it| {
                    Some(it.carried.serial) == serial || it.carried.grip != Grip::OffHand
                }) && grip != Some(Grip::OffHand),
            ),
        ];
        let mut states = Vec::from_iter(
            flags
                .into_iter()
                .filter(|(_, holds)| *holds)
                .map(|(name, _)| name),
        );
        states.extend(
            weapon
                .properties
                .iter()
                .chain([&weapon.damage_type])
                .map(String::as_str)
                .chain(thing.and_then(|it| it.base).map(|it| bare_id(&it.id))),
        );
        let items = serial
            .into_iter()
            .chain(ammunition.flatten().map(|it| it.serial))
            .collect();
        let occasion = Occasion {
            states,
            items,
            prefix: serial.map_or("unarmed/".into(), |it| format!("item{it}/")),
        };

        let die = weapon
            .versatile_die
            .filter(|_| in_both_hands)
            .unwrap_or(weapon.die);
        let modifier = if grip == Some(Grip::OffHand) {
            "min(0, attack_ability)"
        } else {
            "attack_ability"
        };
        let abilities = [
            (Ability::Str, has("melee") || has("finesse")),
            (Ability::Dex, has("ranged") || has("finesse")),
        ];
        let offer = |(it, _): (Ability, bool)| {
            Source::new(
                it.id(),
                it.name(),
                vec![effect(Op::Base, "attack_ability", &it.channel("mod"))],
            )
        };
        let mut own = Vec::from_iter(
            abilities
                .into_iter()
                .filter(|(_, applies)| *applies)
                .map(offer),
        );
        own.push(Source::new(
            "0",
            text!("Ability modifier"),
            vec![
                base("damage_die", die.into()),
                effect(Op::Add, "attack", "attack_ability"),
                effect(Op::Add, "damage", modifier),
            ],
        ));
        own.extend(is_proficient.then(proficiency));
        let strike = self.plain(
            thing.map_or(text!("Unarmed strike"), Thing::title),
            &occasion,
            own,
        );

        let (die, reroll) = (
            strike.resolved.value("damage_die"),
            strike.resolved.value("reroll_up_to"),
        );
        let reroll = if (1..die).contains(&reroll) {
            format!("ro<={reroll}")
        } else {
            String::new()
        };
        let dice = if die > 1 {
            format!("{}d{die}{reroll}", weapon.dice)
        } else {
            weapon.dice.to_string()
        };
        let damage = format!(
            "{dice}{}[{}]{}",
            plus(strike.resolved.value("damage")),
            weapon.damage_type,
            self.riders("damage", &occasion)
        );
        let left =
            ammunition.map(|it| text!("{count} left", count = it.map_or(0, |it| it.quantity)));
        let notes = [
            (!is_proficient).then(|| text!("not proficient")),
            (grip == Some(Grip::OffHand)).then(|| text!("off hand")),
            Some(Text::verbatim(&weapon.range)),
            left,
        ];
        Strike {
            note: Text::join(" · ", notes.into_iter().flatten()),
            damage: (weapon.dice > 0).then_some(damage),
            extra_die: (die > 1).then(|| format!("d{die}{reroll}")),
            ammunition: ammunition.map(|it| it.map(|it| it.serial)),
            ..strike
        }
    }

    fn with_spell(&self, key: &str, level: u8) -> Option<Strike> {
        let castable = self.castable(key)?;
        let (spell, mut occasion) = (&castable.spell, occasion_of(&castable.caster));
        let flags = [
            ("cantrip", spell.level == 0),
            ("deals_damage", !spell.damage.is_empty()),
            ("heals", !spell.healing.is_empty()),
        ];
        occasion.states.extend(
            flags
                .into_iter()
                .filter(|(_, holds)| *holds)
                .map(|(name, _)| name),
        );
        occasion.states.extend(
            [bare_id(&spell.id), &spell.school]
                .into_iter()
                .chain(spell.damage_type.as_deref()),
        );
        let strike = self.plain(
            Text::verbatim(&spell.name),
            &occasion,
            casting(&castable.caster, level),
        );

        let step = if spell.level == 0 {
            self.character.levels.len().max(1) as u8
        } else {
            level
        };
        let modifier = self.value(&castable.caster.ability.channel("mod"));
        let dice = |(steps, channel): (&Vec<(u8, String)>, &str)| {
            let (_, dice) = steps.iter().rfind(|(from, _)| *from <= step)?;
            let dice = fill(dice, |it| {
                it.evaluate(&mut |name| {
                    if name == "casting_mod" {
                        modifier
                    } else {
                        self.value(name)
                    }
                })
            })
            .ok()?;
            let kind = spell
                .damage_type
                .as_ref()
                .filter(|_| channel == "damage" && !dice.contains('['))
                .map(|it| format!("[{it}]"));
            Some(format!(
                "{dice}{}{}{}",
                plus(strike.resolved.value(channel)),
                kind.unwrap_or_default(),
                self.riders(channel, &occasion)
            ))
        };
        let damage = [
            (&spell.damage, "damage"),
            (&spell.healing, "healing"),
            (&spell.other_roll, ""),
        ]
        .into_iter()
        .find_map(dice);
        Some(Strike {
            is_attack: spell.is_attack,
            damage,
            ..strike
        })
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
            name: Text::verbatim(format!("{}: {}", companion.name, deed.name)),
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
            own.push(sources::of_gain(place, gain));
            own.last_mut().into_iter().for_each(|it| {
                it.states
                    .extend(occasion.is_with(gain.origin).then_some("this"))
            });
        }
        let worn = self
            .things()
            .filter(|it| it.carried.is_equipped)
            .filter_map(|it| it.as_armor(&self.proficiencies));
        own.extend(worn.chain([sources::overrides(self.character, &occasion.prefix)]));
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

fn occasion_of<'a>(caster: &Caster<'a>) -> Occasion<'a> {
    Occasion {
        states: ["spell"]
            .into_iter()
            .chain(caster.class.map(|it| bare_id(&it.id)))
            .collect(),
        items: Vec::new(),
        prefix: format!("{}/", caster.key),
    }
}

fn casting(caster: &Caster, level: u8) -> Vec<Source<'static>> {
    let modifier = caster.ability.channel("mod");
    let own = vec![
        base("slot", level.into()),
        effect(Op::Add, "attack", &modifier),
        effect(Op::Add, "spell_dc", &modifier),
    ];
    let fixed = [("attack", caster.attack), ("spell_dc", caster.dc)]
        .into_iter()
        .filter_map(|(channel, it)| Some(effect(Op::Set, channel, &it?.to_string())));
    vec![
        Source::new("0", caster.ability.name(), own),
        proficiency(),
        Source::new("2", Text::verbatim(caster.name), Vec::from_iter(fixed)),
    ]
}
