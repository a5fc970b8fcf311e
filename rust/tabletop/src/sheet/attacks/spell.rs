//! A spell's attack and dice, and a caster's numbers.

use kernel::content::bare_id;
use kernel::effects::{Op, Source};

use crate::content::channels::effect;
use crate::content::fill;
use crate::sheet::effect_sources::base;
use crate::sheet::{Caster, Sheet};

use super::{Occasion, Strike, plus, proficiency};

impl Sheet<'_> {
    pub(super) fn with_spell(&self, key: &str, level: u8) -> Option<Strike> {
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
        occasion.states.extend(spell.states());
        let strike = self.plain(spell.title(), &occasion, casting(&castable.caster, level));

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
}

pub(super) fn occasion_of<'a>(caster: &Caster<'a>) -> Occasion<'a> {
    Occasion {
        states: ["spell"]
            .into_iter()
            .chain(caster.class.map(|it| bare_id(&it.id)))
            .collect(),
        items: Vec::new(),
        prefix: format!("{}/", caster.key),
    }
}

pub(super) fn casting(caster: &Caster, level: u8) -> Vec<Source<'static>> {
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
        Source::new("2", caster.name.clone(), Vec::from_iter(fixed)),
    ]
}
