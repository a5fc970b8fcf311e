//! What a decision offers, and what bars each offer.

use kernel::text;
use kernel::text::Text;

use super::decisions::kit_id;
use super::keys::KNOWN;
use super::{Decision, OwnedEntry, Sheet};
use crate::ability::{Ability, MAX_RAISED_SCORE};
use crate::content::{
    AbilityMinimums, ChoiceKind, Feature, ItemStack, ProficiencyKind, Spell, SpellChoice,
    SpellGrantKind,
};
use crate::refusal::Refusal;
use crate::text_helpers::content_text;

pub struct DecisionOption<'a> {
    pub id: String,
    pub name: Text,
    pub feature: Option<&'a Feature>,
    pub spell: Option<&'a Spell>,
    /// Why it can't be taken, whatever room there is.
    pub refusal: Option<Refusal>,
}

impl<'a> Sheet<'a> {
    pub fn options_for(&self, decision: &Decision<'_, 'a>) -> Vec<DecisionOption<'a>> {
        let plain = |id: &str, name, refusal: Option<Refusal>| DecisionOption {
            id: id.into(),
            name,
            feature: None,
            spell: None,
            refusal,
        };
        let is_picked = |id: &str| decision.picked.iter().any(|it| it == id);
        let proficiencies = self.compendium.proficiencies.values();
        match &decision.choice.of {
            ChoiceKind::Features(list) => {
                let one = |it: &'a Feature| DecisionOption {
                    feature: Some(it),
                    ..plain(
                        &it.id,
                        content_text(&it.name),
                        self.feature_refusal(it, is_picked(&it.id)),
                    )
                };
                self.features_in(list, decision).map(one).collect()
            }
            offer @ (ChoiceKind::Proficiencies(_) | ChoiceKind::Kinds(_)) => {
                let offered = proficiencies.filter(|it| {
                    matches!(offer, ChoiceKind::Proficiencies(ids) if ids.contains(&it.id))
                        || matches!(offer, ChoiceKind::Kinds(kinds) if kinds.contains(&it.kind))
                });
                offered
                    .map(|it| {
                        plain(
                            &it.id,
                            content_text(&it.name),
                            (self.proficiencies.contains(&*it.id) && !is_picked(&it.id))
                                .then_some(Refusal::AlreadyOwned),
                        )
                    })
                    .collect()
            }
            ChoiceKind::Expertise(others) => {
                let experts = Vec::from_iter(
                    self.owned_entries
                        .iter()
                        .flat_map(|it| it.picks(self.character))
                        .filter(|(it, _)| matches!(it.of, ChoiceKind::Expertise(_))),
                );
                let offered = proficiencies.filter(|it| {
                    (it.kind == ProficiencyKind::Skill || others.contains(&it.id))
                        && self.proficiencies.contains(&*it.id)
                });
                offered
                    .map(|it| {
                        plain(
                            &it.id,
                            content_text(&it.name),
                            (experts.iter().any(|(_, id)| *id == it.id) && !is_picked(&it.id))
                                .then_some(Refusal::AlreadyOwned),
                        )
                    })
                    .collect()
            }
            ChoiceKind::Abilities { among, .. } => {
                let one = |it: &Ability| {
                    let score = self.value(&it.channel("natural"));
                    plain(
                        it.id(),
                        text!("{ability}, now {score}", ability = it.name(), score = score),
                        (score >= MAX_RAISED_SCORE).then_some(Refusal::ScoreAtMax),
                    )
                };
                among.iter().map(one).collect()
            }
            ChoiceKind::Words(offered) => offered
                .iter()
                .map(|it| plain(it, content_text(&it.replace('_', " ")).capitalised(), None))
                .collect(),
            ChoiceKind::Kits(kits) => kits
                .iter()
                .map(|it| plain(&kit_id(it), self.kit_name(it), None))
                .collect(),
            ChoiceKind::Spells(offer) => {
                let given = Vec::from_iter(self.castable_spells().iter().filter(|it| {
                    it.is_granted && decision.owner.is_some_and(|owner| it.is_of(owner.class))
                }));
                let is_granted = |spell: &Spell| {
                    !offer.known_only
                        && given.iter().any(|it| {
                            it.spell.id == spell.id && it.decision.as_ref() != Some(&decision.key)
                        })
                };
                let refusal = |it: &Spell| {
                    (!is_picked(&it.id) && is_granted(it)).then_some(Refusal::AlreadyOwned)
                };
                self.spells_in(offer, decision)
                    .into_iter()
                    .map(|it| DecisionOption {
                        spell: Some(it),
                        ..plain(&it.id, content_text(&it.name), refusal(it))
                    })
                    .collect()
            }
        }
    }

    /// The first of `minimums` that the character's own scores don't meet.
    pub fn unmet_minimum(&self, minimums: &AbilityMinimums) -> Option<Refusal> {
        let (ability, &least) = minimums
            .iter()
            .find(|&(it, &least)| self.value(&it.channel("natural")) < least.into())?;
        Some(Refusal::Needs {
            what: text!(
                "{ability} {least}",
                ability = ability.name(),
                least = u32::from(least)
            ),
        })
    }

    pub(super) fn features_in(
        &self,
        list: &str,
        decision: &Decision,
    ) -> impl Iterator<Item = &'a Feature> {
        let class = decision
            .owner
            .and_then(|it| it.class)
            .map(|it| it.id.clone());
        let is_picked =
            move |it: &&Feature| it.class.is_none() || class.is_none() || it.class == class;
        self.compendium
            .list(list)
            .filter(is_picked)
            .filter(|it| it.with.as_ref().is_none_or(|it| self.has_feature(it)))
    }

    fn feature_refusal(&self, feature: &Feature, is_picked: bool) -> Option<Refusal> {
        let needs = |what: &str| Refusal::Needs {
            what: content_text(what),
        };
        let level = feature
            .class
            .as_ref()
            .map_or(self.character.levels.len(), |it| {
                self.character.level_in(it)
            });
        let lacked = feature
            .needs
            .features
            .iter()
            .find(|it| !self.has_feature(it))
            .map(|id| self.compendium.features.get(id).map_or(id, |it| &it.name));
        let unknown = feature
            .needs
            .spells
            .iter()
            .find(|id| self.castable_spells().iter().all(|it| it.spell.id != **id));
        let is_duplicate = |it: &OwnedEntry| {
            it.id == feature.id
                || feature.rules.exclusive.is_some()
                    && it.rules.exclusive == feature.rules.exclusive
        };
        (!is_picked && !feature.is_repeatable && self.owned_entries.iter().any(is_duplicate))
            .then_some(Refusal::AlreadyOwned)
            .or((level < feature.level.into()).then(|| Refusal::Needs {
                what: text!("level {level}", level = u32::from(feature.level)),
            }))
            .or(self.unmet_minimum(&feature.needs.abilities))
            .or(lacked.map(|it| needs(it)))
            .or(unknown.map(|id| needs(self.compendium.spells.get(id).map_or(id, |it| &it.name))))
    }

    /// By level, and then by name.
    fn spells_in(&self, offer: &SpellChoice, decision: &Decision<'_, 'a>) -> Vec<&'a Spell> {
        let Some(owner) = decision.owner else {
            return Vec::new();
        };
        let levels = i64::from(offer.least)..=self.evaluate(owner, &offer.most, &[]);
        let of_class = || {
            self.owned_entries
                .iter()
                .filter(|it| it.class.map(|it| &it.id) == owner.class.map(|it| &it.id))
        };
        let added = Vec::from_iter(
            of_class()
                .flat_map(|it| self.spells_granted_by(it))
                .filter(|it| it.cast.how == SpellGrantKind::Offered)
                .map(|it| &it.spell),
        );
        let known = Vec::from_iter(
            of_class().flat_map(|it| self.character.picked(&format!("{}/{KNOWN}", it.key))),
        );
        let is_listed = |it: &Spell| {
            offer.lists.is_empty()
                || it.classes.iter().any(|it| offer.lists.contains(it))
                || added.contains(&&it.id)
        };
        let fits = |it: &&Spell| {
            levels.contains(&it.level.into())
                && (it.is_ritual || !offer.rituals_only)
                && if offer.known_only {
                    known.contains(&&it.id)
                } else {
                    is_listed(it)
                }
        };
        let mut spells = Vec::from_iter(self.compendium.spells.values().filter(fits));
        spells.sort_by_key(|it| (it.level, &it.name));
        spells
    }

    fn kit_name(&self, kit: &[ItemStack]) -> Text {
        let name = |ItemStack(id, count): &ItemStack| {
            let name = content_text(self.compendium.items.get(id).map_or(id, |it| &it.name));
            if *count == 1 {
                name
            } else {
                text!("{name} × {count}", name = name, count = *count)
            }
        };
        Text::join(" + ", kit.iter().map(name))
    }
}
