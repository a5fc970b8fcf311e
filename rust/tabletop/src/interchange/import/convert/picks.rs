//! Putting what a file lists into the decisions that offer it.

use super::Landing;
use crate::character::{Writing, Written};
use crate::content::Offer;
use crate::content::channels::training;
use crate::interchange::import::imported_character::{Lore, Transcript};
use crate::interchange::import::name_matching::{Finder, are_alike};
use crate::refusal::Refusal;
use crate::sheet::{Alternative, Decision, LEARNED, keys};

/// Other tools list these as features. Here they are part of a class or a race.
const BUILT_IN: [&str; 8] = [
    "Ability Score Improvement",
    "Ability Score Increase",
    "Proficiencies",
    "Hit Points",
    "Languages",
    "Spellcasting",
    "Size",
    "Speed",
];

impl Landing<'_> {
    /// Picks what `is_wanted` in the open decision that offers least else, which leaves the most room for the rest.
    pub(super) fn place(&mut self, is_wanted: impl Fn(&Alternative) -> bool) -> bool {
        self.place_in(
            |it| {
                it.picked.len() < it.count
                    && it.key != LEARNED
                    && !matches!(
                        it.choice.of,
                        Offer::Spells(_) | Offer::Kits(_) | Offer::Expertise(_)
                    )
            },
            is_wanted,
        )
    }

    fn place_in(
        &mut self,
        suits: impl Fn(&Decision) -> bool,
        is_wanted: impl Fn(&Alternative) -> bool,
    ) -> bool {
        let sheet = self.sheet();
        let offers = sheet
            .decisions()
            .into_iter()
            .filter(suits)
            .filter_map(|decision| {
                let all = sheet.alternatives(&decision);
                let option = all
                    .iter()
                    .find(|it| is_wanted(it) && !decision.picked.contains(&it.id))?;
                Some((all.len(), decision.key, option.id.clone()))
            });
        offers
            .min()
            .map(|(_, decision, option)| self.pick(&decision, &option))
            .is_some()
    }

    pub(super) fn features(&mut self, features: &[(String, String)]) {
        // One pick can open the decision that another belongs in, so those left over get a second try.
        let mut left = Vec::from_iter(features);
        for _ in 0..2 {
            left.retain(|(name, _)| {
                let is_named = |own: &str| {
                    are_alike(own, name)
                        || own.split(':').next().is_some_and(|it| are_alike(it, name))
                };
                let is_had = self.sheet().gains.iter().any(|it| {
                    is_named(it.name) || it.text.lines().next().is_some_and(|it| it == name)
                });
                let is_placed = self.place(|it| {
                    it.feature
                        .is_some_and(|it| !it.is_hidden && are_alike(&it.name, name))
                        && it.bar != Some(Refusal::AlreadyHad)
                });
                self.matched += usize::from(is_had && !is_placed);
                !(is_placed || is_had || BUILT_IN.iter().any(|it| are_alike(it, name)))
            });
        }
        left.into_iter()
            .for_each(|(name, text)| self.keep_feature(name, text));
    }

    pub(super) fn proficiencies(&mut self, transcript: &Transcript) {
        let compendium = self.compendium;
        for (skill, degree) in self.trainings(transcript) {
            let id = compendium
                .proficiencies
                .values()
                .find(|it| it.trains.as_ref() == Some(&skill))
                .map(|it| &it.id);
            let is_it = |it: &Alternative| Some(&it.id) == id;
            if self.sheet().value(&training(&skill)) < degree.min(1) {
                self.place(is_it);
            }
            if self.sheet().value(&training(&skill)) < degree {
                self.place_in(
                    |it| it.is_open() && matches!(it.choice.of, Offer::Expertise(_)),
                    is_it,
                );
            }
            if self.sheet().value(&training(&skill)) < degree {
                self.state(&training(&skill), degree);
            }
        }
        let (finder, mut unknown) = (
            Finder::new(compendium.proficiencies.values(), |it| &it.name),
            Vec::new(),
        );
        for name in transcript
            .proficiencies
            .iter()
            .filter(|it| !it.trim().is_empty())
        {
            let Some(id) = finder.find(name).map(|it| &it.id) else {
                // Thieves' Cant and Druidic are languages elsewhere, and features here.
                let is_had = self.sheet().gains.iter().any(|it| are_alike(it.name, name));
                unknown.extend((!is_had).then_some(name.trim()));
                continue;
            };
            if !self.sheet().proficiencies.contains(id.as_str()) && !self.place(|it| it.id == *id) {
                self.pick(LEARNED, id);
            }
        }
        if !unknown.is_empty() {
            self.keep_feature("Other proficiencies", &unknown.join(", "));
        }
    }

    /// Where a file has only a skill's bonus, what that holds beyond the ability's modifier tells.
    fn trainings(&self, transcript: &Transcript) -> Vec<(String, i64)> {
        let sheet = self.sheet();
        let inferred = transcript
            .stated
            .iter()
            .filter(|_| transcript.trainings.is_empty())
            .filter_map(|(id, bonus)| {
                let ability = self
                    .compendium
                    .skills
                    .iter()
                    .find(|it| it.id == *id)?
                    .ability;
                Some((
                    id.clone(),
                    (bonus - sheet.value(&ability.channel("mod")))
                        .checked_div(sheet.value("proficiency"))?,
                ))
            });
        transcript
            .trainings
            .iter()
            .cloned()
            .chain(inferred)
            .filter(|&(_, it)| it > 0)
            .map(|(id, it)| (id, it.min(2)))
            .collect()
    }

    pub(super) fn spells(&mut self, spells: &[Lore]) {
        let finder = Finder::new(self.compendium.spells.values(), |it| &it.name);
        for lore in spells {
            let spell = finder.find(&lore.name);
            let is_it = |it: &Alternative| spell.is_some_and(|spell| spell.id == it.id);
            let is_list = |it: &Decision| matches!(it.choice.of, Offer::Spells(_));
            let is_to_prepare = |it: &Decision| is_list(it) && it.choice.id == keys::PREPARED;
            let is_given = self.sheet().castables().iter().any(|it| {
                spell.is_some_and(|spell| spell.id == it.spell.id)
                    && (it.is_given || it.caster.class.is_none())
            });
            let is_learned = is_given
                || self.place_in(
                    |it| is_list(it) && it.is_open() && !is_to_prepare(it),
                    is_it,
                )
                || self.place_in(
                    |it| {
                        is_list(it)
                            && [keys::KNOWN, keys::CANTRIPS].contains(&it.choice.id.as_str())
                    },
                    is_it,
                );
            let is_prepared = !is_given && lore.is_prepared && self.place_in(is_to_prepare, is_it);
            let sheet = self.sheet();
            let can_be_prepared = || {
                sheet
                    .decisions()
                    .iter()
                    .any(|it| is_to_prepare(it) && sheet.alternatives(it).iter().any(is_it))
            };
            if !(is_learned
                || is_prepared
                || can_be_prepared()
                || sheet
                    .castables()
                    .iter()
                    .any(|it| spell.is_some_and(|spell| spell.id == it.spell.id)))
            {
                let (text, level) =
                    spell.map_or((&lore.text, lore.level), |it| (&it.text, it.level.into()));
                self.keep(Written {
                    kind: Writing::Spell,
                    name: lore.name.clone(),
                    text: text.clone(),
                    number: level.clamp(0, 9) as i32,
                    ..Written::default()
                });
            }
        }
    }
}
