//! Making attacks agree with the file's. Foundry and D&D Beyond give bonuses, and a form gives totals.

use std::collections::BTreeSet;

use kernel::dice::Expression;
use kernel::text;
use kernel::text::Text;

use super::Landing;
use crate::character::{Serial, Striker, Writing, Written};
use crate::interchange::attack_bonuses;
use crate::interchange::import::dice_terms::Terms;
use crate::interchange::import::imported_character::{
    Attack, Belonging, Lore, StatedCasting, Transcript,
};
use crate::interchange::import::name_matching::{Finder, are_alike};
use crate::interchange::lenient::number_in;
use crate::sheet::{Strike, Thing, plus};
use crate::text_helpers::signed;

const UNARMED: &str = "Unarmed Strike";

/// The keys of the numbers that a form has stated. A later row can't state one again.
type Settled = BTreeSet<String>;

impl Landing<'_> {
    /// Adds each attack to the spells or to the items, unless it is there already.
    pub(super) fn list_attacks(&self, transcript: &mut Transcript) {
        let spells = Finder::new(self.compendium.spells.values(), |it| &it.name);
        for name in transcript.attacks.iter().map(|it| it.name.clone()) {
            let is_listed = transcript
                .spells
                .iter()
                .any(|it| are_alike(&it.name, &name));
            if name.is_empty() || is_listed || are_alike(&name, UNARMED) {
                continue;
            }
            if let Some(item) = transcript
                .items
                .iter_mut()
                .find(|it| are_alike(&it.name, &name))
            {
                item.is_equipped = Some(true);
            } else if spells.find(&name).is_some() {
                transcript.spells.push(Lore {
                    name,
                    is_prepared: true,
                    ..Lore::default()
                });
            } else {
                transcript.items.push(Belonging {
                    name,
                    quantity: 1,
                    is_equipped: Some(true),
                    ..Belonging::default()
                });
            }
        }
    }

    /// A bonus in the file may be one that our rules give too, such as Archery's, so only a larger one is kept, or a penalty.
    pub(super) fn attack_bonuses(&mut self, items: &[(Serial, &Belonging)], of_spells: [i64; 2]) {
        let sheet = self.sheet();
        let casters = sheet.casters().iter().map(|it| {
            (
                attack_bonuses::of_caster(&sheet, it),
                Some(it.name.clone()),
                of_spells,
            )
        });
        let weapons = items
            .iter()
            .filter(|(_, it)| it.bonuses != [0, 0])
            .map(|&(serial, it)| {
                (
                    attack_bonuses::of_weapon(&sheet, serial),
                    sheet.thing(serial).map(Thing::title),
                    it.bonuses,
                )
            });
        for (ours, owner, theirs) in Vec::from_iter(casters.chain(weapons)) {
            let owner = owner.unwrap_or_default();
            if ours.is_none() {
                self.warnings.push(text!("{name} is no weapon of the rules, so its {attack} to attack and {damage} to damage were left out.", name = owner.clone(), attack = signed(theirs[0]), damage = signed(theirs[1])));
            }
            for (ours, theirs) in ours.into_iter().flatten().zip(theirs) {
                if theirs > ours.beyond.max(0) || theirs < ours.beyond.min(0) {
                    let name = self.name_within(&owner, ours.channel);
                    self.keep_override(
                        &ours.key,
                        name,
                        ours.total,
                        ours.total - ours.beyond + theirs,
                    );
                }
            }
        }
    }

    /// No override gives a weapon other dice, so the file's are written in.
    pub(super) fn weapon_dice(&mut self, items: &[(Serial, &Belonging)]) {
        let sheet = self.sheet();
        let differing = items.iter().filter_map(|&(serial, it)| {
            let (theirs, weapon) = (it.dice.as_ref()?, sheet.thing(serial)?.weapon()?);
            (*theirs != format!("{}d{}", weapon.dice, weapon.die)).then_some((&it.name, theirs))
        });
        for (name, dice) in Vec::from_iter(differing) {
            self.keep_feature(&format!("{name} (its own dice)"), dice);
        }
    }

    pub(super) fn attack_totals(
        &mut self,
        items: &[(Serial, &Belonging)],
        transcript: &Transcript,
    ) {
        let mut settled = Settled::new();
        for stated in &transcript.casting {
            self.casting_totals(stated, &mut settled);
        }
        let has_numbers = |it: &&Attack| {
            [&it.to_hit, &it.damage]
                .iter()
                .any(|it| it.contains(|it: char| it.is_ascii_digit()))
        };
        for attack in transcript.attacks.iter().filter(has_numbers) {
            let agrees = self
                .striker_named(&attack.name, items)
                .and_then(|it| self.adopt_totals(&it, attack, &mut settled));
            if agrees != Some(true) {
                self.keep_attack(attack);
            }
        }
    }

    fn casting_totals(&mut self, stated: &StatedCasting, settled: &mut Settled) {
        let sheet = self.sheet();
        let casters = sheet.casters();
        let named = casters
            .iter()
            .find(|it| are_alike(&it.name.to_string(), &stated.class));
        let ours = named
            .or(casters.first().filter(|_| stated.is_freely_named))
            .and_then(|it| Some((it.name.clone(), attack_bonuses::of_caster(&sheet, it)?)));
        let theirs = [stated.attack, stated.dc];
        let Some((owner, ours)) = ours else {
            let why = if casters.is_empty() {
                text!(
                    "No class of the rules casts spells, so the spell attack and save DC were left out."
                )
            } else {
                text!(
                    "{name} is no spellcasting class of the rules, so its spell attack and save DC were left out.",
                    name = Text::quoted(&stated.class)
                )
            };
            self.warnings
                .extend(theirs.iter().any(Option::is_some).then_some(why));
            return;
        };
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            // A list that runs over two pages is headed twice.
            if let Some(theirs) = theirs.filter(|_| !settled.contains(&ours.key)) {
                self.keep_override(
                    &ours.key,
                    self.name_within(&owner, ours.channel),
                    ours.total,
                    theirs,
                );
                settled.insert(ours.key);
            }
        }
    }

    fn striker_named(&self, name: &str, items: &[(Serial, &Belonging)]) -> Option<Striker> {
        if are_alike(name, UNARMED) {
            return Some(Striker::Unarmed);
        }
        if let Some(&(serial, _)) = items.iter().find(|(_, it)| are_alike(&it.name, name)) {
            return Some(Striker::Weapon(serial));
        }
        let sheet = self.sheet();
        let spell = Finder::new(sheet.castables().iter(), |it| &it.spell.name).find(name)?;
        Some(Striker::Spell(spell.key.clone(), spell.level()))
    }

    /// Whether the sheet now says all that the row does. Nothing if the striker makes no attack.
    fn adopt_totals(
        &mut self,
        striker: &Striker,
        attack: &Attack,
        settled: &mut Settled,
    ) -> Option<bool> {
        let strike = self.sheet().strike(striker)?;
        let to_hit = Terms::of(&attack.to_hit);
        let hits_alike = if strike.is_attack || attack.to_hit.starts_with(['+', '-', '−']) {
            let is_plain = to_hit.dice.is_empty();
            match to_hit.flat {
                Some(bonus) => self.adopt(&strike, "attack", bonus, settled) && is_plain,
                None => !attack.to_hit.contains(|it: char| it.is_ascii_digit()),
            }
        } else {
            let dc = number_in(
                attack
                    .to_hit
                    .trim_start_matches(|it: char| !it.is_ascii_digit()),
            );
            dc.is_none_or(|it| self.adopt(&strike, "spell_dc", it, settled))
        };
        let (theirs, ours) = (
            Terms::of(&attack.damage),
            Terms::of(strike.damage.as_deref().unwrap_or_default()),
        );
        let has_our_dice = theirs.dice == ours.dice;
        let hurts_alike = match theirs.flat.map(|it| it - ours.flat.unwrap_or(0)) {
            // Many write only the dice, and add the modifier in their heads.
            None => has_our_dice || theirs.dice.is_empty(),
            // An override of a spell's damage would hold for all of its caster's spells.
            Some(more) if matches!(striker, Striker::Spell(..)) => has_our_dice && more == 0,
            Some(more) => {
                let total = strike.resolved.value("damage").saturating_add(more);
                has_our_dice && self.adopt(&strike, "damage", total, settled)
            }
        };
        Some(hits_alike && hurts_alike)
    }

    /// False if an earlier row has given that number another value.
    fn adopt(
        &mut self,
        strike: &Strike,
        channel: &str,
        theirs: i64,
        settled: &mut Settled,
    ) -> bool {
        let (key, ours) = (
            format!("{}{channel}", strike.prefix),
            strike.resolved.value(channel),
        );
        if settled.contains(&key) {
            return ours == theirs;
        }
        self.keep_override(&key, self.name_within(&strike.name, channel), ours, theirs);
        settled.insert(key);
        true
    }

    /// It can be rolled if it has a bonus to hit. Otherwise it is only words.
    fn keep_attack(&mut self, attack: &Attack) {
        let name = if attack.name.is_empty() {
            "Attack"
        } else {
            &attack.name
        };
        let written = Written {
            kind: Writing::Feature,
            name: name.into(),
            text: format!("{} {}", attack.to_hit, attack.damage).trim().into(),
            ..Written::default()
        };
        let damage = Terms::of(&attack.damage);
        let dice = match (damage.dice.is_empty(), damage.flat) {
            (true, flat) => flat.map(|it| it.to_string()).unwrap_or_default(),
            (false, flat) => damage.dice.join(" + ") + &plus(flat.unwrap_or(0)),
        };
        self.write(match Terms::of(&attack.to_hit).flat {
            Some(bonus) => Written {
                kind: Writing::Attack,
                number: bonus.clamp(-99, 99) as i32,
                dice: Some(dice)
                    .filter(|it| it.parse::<Expression>().is_ok())
                    .unwrap_or_default(),
                ..written
            },
            None => written,
        });
        self.warnings.push(text!(
            "The attack {name} is not as the rules have it, and is written in as the file has it.",
            name = Text::quoted(name)
        ));
    }

    fn name_within(&self, owner: &Text, channel: &str) -> Text {
        text!(
            "{owner}: {number}",
            owner = owner.clone(),
            number = self.compendium.name_of(channel)
        )
    }
}
