//! Attacks and damage. Each weapon and spell has its own few channels, resolved within the sheet's.

mod spell;
mod weapon;

use self::spell::{caster_context, casting};
use kernel::effects::{Effect, EffectSource, Op, Resolved};
use kernel::text;
use kernel::text::Text;

use super::effect_sources::{self};
use super::{EntryOrigin, OwnedEntry, Sheet};
use crate::character::{AttackSource, CustomEntryKind, Serial};
use crate::content::channels::effect;
use crate::content::{BonusDice, Weapon};
use crate::sheet::keys;
use crate::text_helpers::content_text;

/// Says whose channels a number belongs to: the sheet's, an attack's or a caster's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NumberScope {
    Sheet,
    Attack(AttackSource),
    Caster(String),
}

/// An attack or a spell, with its bonuses and damage worked out.
pub struct Attack {
    pub name: Text,
    pub note: Text,
    pub resolved: Resolved,
    /// The prefix of the keys that its overrides are stored under.
    pub prefix: String,
    pub is_attack: bool,
    /// Dice added to the attack roll, each with its sign.
    pub attack_bonus_dice: String,
    pub damage: Option<String>,
    /// The switches that rolling its damage turns off.
    pub spent_switches: Vec<String>,
    /// One more of the weapon's dice, for features that add dice to a critical hit.
    pub extra_die: Option<String>,
    /// It is `None` if no ammunition is needed, and `Some(None)` if there is none left.
    pub ammunition: Option<Option<Serial>>,
}

/// The states that are set during one attack, and the items that it is made with.
struct AttackContext<'a> {
    states: Vec<&'a str>,
    items: Vec<Serial>,
    prefix: String,
}

impl<'a> Sheet<'a> {
    /// The character's attacks: equipped weapons, custom attacks and an unarmed strike.
    pub fn attack_sources(&self) -> Vec<AttackSource> {
        let weapons = self
            .wielded()
            .map(|weapon| AttackSource::Weapon(weapon.carried.serial));
        let written = self
            .character
            .written
            .iter()
            .filter(|entry| entry.kind == CustomEntryKind::Attack)
            .map(|entry| AttackSource::Written(entry.serial));
        weapons
            .chain(written)
            .chain([AttackSource::Unarmed])
            .collect()
    }

    /// Works an attack out. Returns `None` if its source no longer exists.
    pub fn attack(&self, attack_source: &AttackSource) -> Option<Attack> {
        match attack_source {
            AttackSource::Unarmed => {
                let fist = Weapon {
                    dice: 1,
                    die: 1,
                    damage_type: "bludgeoning".into(),
                    properties: vec!["melee".into(), "unarmed".into()],
                    ..Weapon::default()
                };
                Some(self.weapon_attack(&fist, None))
            }
            AttackSource::Weapon(serial) => self
                .item(*serial)
                .and_then(|item| Some(self.weapon_attack(item.weapon()?, Some(item)))),
            AttackSource::Written(serial) => {
                let written = self.character.written.iter().find(|entry| {
                    entry.serial == *serial && entry.kind == CustomEntryKind::Attack
                })?;
                let context = AttackContext {
                    states: Vec::new(),
                    items: Vec::new(),
                    prefix: keys::written(*serial) + "/",
                };
                let own = EffectSource::new(
                    "0",
                    text!("As written"),
                    vec![Effect::add("attack", written.number.into())],
                );
                let damage = (!written.dice.is_empty()).then(|| written.dice.clone());
                Some(Attack {
                    note: Text::clipped(&written.text, 80),
                    damage,
                    ..self.base_attack(Text::verbatim(&written.name), &context, vec![own])
                })
            }
            AttackSource::Spell(key, level) => self.spell_attack(key, *level),
            AttackSource::Companion(serial, index) => self.companion_attack(*serial, *index),
        }
    }

    /// The attack to roll damage for. The last magic arrow still counts after it has been fired.
    pub(crate) fn attack_as_rolled(&self, attack_source: &AttackSource) -> Option<Attack> {
        let Some(serial) = self.character.emptied else {
            return self.attack(attack_source);
        };
        self.with_changed_item(
            serial,
            |carried| carried.quantity = carried.quantity.max(1),
            |sheet| sheet.attack(attack_source),
        )
    }

    /// The numbers of a scope, and the prefix of their overrides' keys. Returns `None` if the scope
    /// no longer exists.
    pub fn scoped_numbers(&self, scope: &NumberScope) -> Option<(Resolved, String)> {
        let attack = match scope {
            NumberScope::Sheet => return Some((self.resolved.clone(), String::new())),
            NumberScope::Attack(attack_source) => self.attack(attack_source)?,
            NumberScope::Caster(key) => {
                let caster = self.casters().iter().find(|caster| caster.key == *key)?;
                self.base_attack(Text::default(), &caster_context(caster), casting(caster, 0))
            }
        };
        Some((attack.resolved, attack.prefix))
    }

    /// The extra dice that are added to a check or a save, each with its sign.
    pub(crate) fn bonus_dice_for(&self, channel: &str) -> String {
        self.bonus_dice_text(
            channel,
            &AttackContext {
                states: Vec::new(),
                items: Vec::new(),
                prefix: String::new(),
            },
        )
    }

    /// A companion's attack. None of the character's own effects apply to it.
    fn companion_attack(&self, serial: Serial, index: usize) -> Option<Attack> {
        let companion = self
            .character
            .companions
            .iter()
            .find(|companion| companion.serial == serial)?;
        let creature_trait = self
            .compendium
            .creatures
            .get(&companion.creature)?
            .traits
            .get(index)?;
        let own = EffectSource::new(
            "0",
            text!("Its stat block"),
            vec![Effect::add(
                "attack",
                creature_trait.attack.map_or(0, i64::from),
            )],
        );
        Some(Attack {
            name: text!(
                "{companion}: {deed}",
                companion = Text::verbatim(&companion.name),
                deed = content_text(&creature_trait.name)
            ),
            note: Text::default(),
            resolved: kernel::effects::resolve(
                &self.compendium.sheet_channels.attack_channels,
                vec![own],
            ),
            prefix: String::new(),
            is_attack: creature_trait.attack.is_some(),
            attack_bonus_dice: String::new(),
            spent_switches: Vec::new(),
            damage: creature_trait.damage.clone(),
            extra_die: None,
            ammunition: None,
        })
    }

    fn base_attack(
        &self,
        name: Text,
        context: &AttackContext,
        mut own: Vec<EffectSource<'a>>,
    ) -> Attack {
        let channels = &self.compendium.sheet_channels.attack_channels;
        let affects_attacks = |effect: &Effect| {
            effect
                .channel()
                .is_some_and(|channel| channels.index_of(channel).is_some())
        };
        for (index, owned_entry) in self.owned_entries.iter().enumerate().filter(|(_, entry)| {
            entry.is_active() && entry.rules.effects.iter().any(affects_attacks)
        }) {
            own.push(effect_sources::entry_source(index, owned_entry));
            own.last_mut().into_iter().for_each(|source| {
                source
                    .states
                    .extend(context.uses_item_of(owned_entry.origin).then_some("this"))
            });
        }
        let worn = self
            .items()
            .filter(|item| item.carried.is_equipped)
            .filter_map(|item| item.armor_source(&self.proficiencies));
        own.extend(worn.chain([effect_sources::overrides(self.character, &context.prefix)]));
        Attack {
            name,
            note: Text::default(),
            resolved: self.resolved.within(channels, own, &context.states),
            prefix: context.prefix.clone(),
            is_attack: true,
            attack_bonus_dice: self.bonus_dice_text("attack", context),
            spent_switches: self
                .applicable_bonus_dice("damage", context)
                .into_iter()
                .filter(|(_, rider)| rider.is_once)
                .map(|(entry, _)| entry.key.clone())
                .collect(),
            damage: None,
            extra_die: None,
            ammunition: None,
        }
    }

    fn bonus_dice_text(&self, channel: &str, context: &AttackContext) -> String {
        let bonus_dice = self.applicable_bonus_dice(channel, context).into_iter();
        bonus_dice
            .map(|(owned_entry, rider)| {
                format!(" + {}", self.fill_dice(owned_entry, &rider.dice, &[])).replace("+ -", "- ")
            })
            .collect()
    }

    fn applicable_bonus_dice(
        &self,
        channel: &str,
        context: &AttackContext,
    ) -> Vec<(&OwnedEntry<'a>, &'a BonusDice)> {
        let applies = |&(owned_entry, rider): &(&OwnedEntry, &BonusDice)| {
            let holds = |state: &String| {
                owned_entry.states.contains(&&**state)
                    || context.states.contains(&&**state)
                    || self.has_tag(state)
                    || state == "this" && context.uses_item_of(owned_entry.origin)
            };
            self.compendium
                .sheet_channels
                .channels
                .covers(&rider.to, channel)
                && rider.when.iter().all(holds)
                && !rider.unless.iter().any(holds)
        };
        self.owned_entries
            .iter()
            .filter(|entry| entry.is_active())
            .flat_map(|owned_entry| {
                owned_entry
                    .rules
                    .riders
                    .iter()
                    .map(move |rider| (owned_entry, rider))
            })
            .filter(applies)
            .collect()
    }
}

impl AttackContext<'_> {
    fn uses_item_of(&self, origin: EntryOrigin) -> bool {
        matches!(origin, EntryOrigin::Item(serial) if self.items.contains(&serial))
    }
}

/// A modifier to append to dice: ` + 3`, ` - 1`, or an empty string for zero.
pub(crate) fn modifier_suffix(amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" - {}", amount.unsigned_abs()),
    }
}

fn proficiency() -> EffectSource<'static> {
    EffectSource::new(
        "1",
        text!("Proficiency"),
        vec![
            effect(Op::Add, "attack", "proficiency"),
            effect(Op::Add, "spell_dc", "proficiency"),
        ],
    )
}
