//! A spell's attack and dice, and a caster's numbers.

use kernel::content::bare_id;
use kernel::effects::{EffectSource, Op};

use crate::content::channels::effect;
use crate::content::fill_formulas;
use crate::sheet::effect_sources::base;
use crate::sheet::{Caster, Sheet};

use super::{Attack, AttackContext, modifier_suffix, proficiency};

impl Sheet<'_> {
    pub(super) fn spell_attack(&self, key: &str, level: u8) -> Option<Attack> {
        let castable = self.castable_spell(key)?;
        let (spell, mut context) = (&castable.spell, caster_context(&castable.caster));
        let flags = [
            ("cantrip", spell.level == 0),
            ("deals_damage", !spell.damage.is_empty()),
            ("heals", !spell.healing.is_empty()),
        ];
        context.states.extend(
            flags
                .into_iter()
                .filter(|(_, holds)| *holds)
                .map(|(name, _)| name),
        );
        context.states.extend(spell.states());
        let attack = self.base_attack(spell.title(), &context, casting(&castable.caster, level));

        let step = if spell.level == 0 {
            self.character.levels.len().max(1) as u8
        } else {
            level
        };
        let modifier = self.value(&castable.caster.ability.channel("mod"));
        let dice = |(steps, channel): (&Vec<(u8, String)>, &str)| {
            let (_, dice) = steps.iter().rfind(|(from, _)| *from <= step)?;
            let dice = fill_formulas(dice, |formula| {
                formula.evaluate(&mut |name| {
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
                .map(|damage_type| format!("[{damage_type}]"));
            Some(format!(
                "{dice}{}{}{}",
                modifier_suffix(attack.resolved.value(channel)),
                kind.unwrap_or_default(),
                self.bonus_dice_text(channel, &context)
            ))
        };
        let damage = [
            (&spell.damage, "damage"),
            (&spell.healing, "healing"),
            (&spell.other_roll, ""),
        ]
        .into_iter()
        .find_map(dice);
        Some(Attack {
            is_attack: spell.is_attack,
            damage,
            ..attack
        })
    }
}

pub(super) fn caster_context<'a>(caster: &Caster<'a>) -> AttackContext<'a> {
    AttackContext {
        states: ["spell"]
            .into_iter()
            .chain(caster.class.map(|class| bare_id(&class.id)))
            .collect(),
        items: Vec::new(),
        prefix: format!("{}/", caster.key),
    }
}

pub(super) fn casting(caster: &Caster, level: u8) -> Vec<EffectSource<'static>> {
    let modifier = caster.ability.channel("mod");
    let own = vec![
        base("slot", level.into()),
        effect(Op::Add, "attack", &modifier),
        effect(Op::Add, "spell_dc", &modifier),
    ];
    let fixed = [("attack", caster.attack), ("spell_dc", caster.dc)]
        .into_iter()
        .filter_map(|(channel, fixed)| Some(effect(Op::Set, channel, &fixed?.to_string())));
    vec![
        EffectSource::new("0", caster.ability.name(), own),
        proficiency(),
        EffectSource::new("2", caster.name.clone(), Vec::from_iter(fixed)),
    ]
}
