//! The decisions that a character has to make.

use std::borrow::Cow;

use kernel::effects::Formula;

use super::{Alternative, Gain, Sheet};

use super::keys::{CANTRIPS, KNOWN, PREPARED};
use crate::content::{Casting, Choice, Lot, Offer, ProficiencyKind, SpellOffer};
use crate::refusal::Refusal;

pub const RACE: &str = "race";
pub const BACKGROUND: &str = "background";
/// Languages, tools and the like that were learned in play.
pub const LEARNED: &str = "learned";

pub struct Decision<'s, 'a> {
    pub key: String,
    pub choice: Cow<'a, Choice>,
    /// Nothing for those that everyone has.
    pub owner: Option<&'s Gain<'a>>,
    pub count: usize,
    /// A spellbook holds more than its levels give, since spells can be copied in.
    pub is_capped: bool,
    pub picked: &'a [String],
}

impl Decision<'_, '_> {
    pub fn may_repeat(&self) -> bool {
        matches!(
            self.choice.of,
            Offer::Abilities {
                may_repeat: true,
                ..
            }
        )
    }

    /// A new pick then takes the place of the old.
    pub fn is_single(&self) -> bool {
        self.count == 1 && self.is_capped
    }

    pub fn admits(&self, alternative: &Alternative) -> Result<(), Refusal> {
        if self.picked.contains(&alternative.id) && !self.may_repeat() {
            Err(Refusal::AlreadyHad)
        } else if let Some(bar) = &alternative.bar {
            Err(bar.clone())
        } else if self.is_capped && !self.is_single() && self.picked.len() >= self.count {
            Err(Refusal::Full { count: self.count })
        } else {
            Ok(())
        }
    }

    pub fn is_open(&self) -> bool {
        !self.choice.is_optional && self.picked.len() < self.count
    }
}

impl<'a> Sheet<'a> {
    /// In the order that they arose.
    pub fn decisions(&self) -> Vec<Decision<'_, 'a>> {
        let decision = |key: String, choice, owner, count: i64| Decision {
            picked: self.character.picked(&key),
            key,
            choice,
            owner,
            count: count.max(0) as usize,
            is_capped: true,
        };
        let root = |key: &str, label, list: &str| {
            decision(
                key.into(),
                Cow::Owned(Choice::new(
                    key,
                    label,
                    Formula::Number(1),
                    Offer::Features(list.into()),
                )),
                None,
                1,
            )
        };
        let mut all = vec![
            root(RACE, translatable("Race"), "races"),
            root(BACKGROUND, translatable("Background"), "backgrounds"),
        ];
        let kinds = Offer::Kinds(vec![
            ProficiencyKind::Language,
            ProficiencyKind::Tool,
            ProficiencyKind::Weapon,
            ProficiencyKind::Armor,
        ]);
        let learned = Choice {
            is_optional: true,
            ..Choice::new(
                LEARNED,
                translatable("Learned in play"),
                Formula::Number(1),
                kinds,
            )
        };
        all.push(Decision {
            is_capped: false,
            ..decision(LEARNED.into(), Cow::Owned(learned), None, 1)
        });
        for gain in self.gains.iter().filter(|it| it.counts()) {
            let casting = gain.rules.casting.as_ref();
            for choice in gain.rules.choices.iter().map(Cow::Borrowed).chain(
                casting
                    .into_iter()
                    .flat_map(|it| spell_choices(gain, it))
                    .map(Cow::Owned),
            ) {
                let is_book = choice.id == KNOWN && casting.is_some_and(|it| it.prepared.is_some());
                let (key, count) = (
                    gain.decision_key(&choice),
                    self.evaluate(gain, &choice.count, &[]),
                );
                all.push(Decision {
                    is_capped: !is_book,
                    ..decision(key, choice, Some(gain), count)
                });
            }
        }
        let offers_nothing = |it: &Decision| matches!(&it.choice.of, Offer::Features(list) if self.features_in(list, it).next().is_none());
        all.retain(|it| !it.picked.is_empty() || it.count > 0 && !offers_nothing(it));
        all
    }

    pub fn decision(&self, key: &str) -> Option<Decision<'_, 'a>> {
        self.decisions().into_iter().find(|it| it.key == key)
    }

    /// The gear and gold that classes, backgrounds and chosen kits bring, by a key for each.
    pub fn issues(&self) -> Vec<(String, &'a [Lot], u16)> {
        let mut issues = Vec::new();
        for gain in &self.gains {
            issues.extend(
                (gain.rules.gold > 0 || !gain.rules.gear.is_empty())
                    .then(|| (gain.key.clone(), &*gain.rules.gear, gain.rules.gold)),
            );
            for (choice, pick) in gain.picks(self.character) {
                if let Offer::Kits(kits) = &choice.of {
                    issues.extend(
                        kits.iter()
                            .find(|it| kit_id(it) == pick)
                            .map(|it| (format!("{}/{pick}", gain.decision_key(choice)), &**it, 0)),
                    );
                }
            }
        }
        issues
    }
}

pub(super) fn kit_id(kit: &[Lot]) -> String {
    Vec::from_iter(kit.iter().map(|Lot(id, _)| id.as_str())).join("+")
}

/// Lists a label in the translators' template. It is translated when it is shown, as content's are.
fn translatable(label: &str) -> &str {
    label
}

fn spell_choices(gain: &Gain, casting: &Casting) -> Vec<Choice> {
    let lists = Vec::from_iter(casting.list.clone().or(gain.class.map(|it| it.id.clone())));
    let cantrips = SpellOffer {
        lists,
        ..SpellOffer::default()
    };
    let levelled = SpellOffer {
        least: 1,
        most: Formula::Name("highest_slot".into()),
        ..cantrips.clone()
    };
    let known = if casting.prepared.is_some() {
        translatable("Spellbook")
    } else {
        translatable("Spells known")
    };
    [
        (
            CANTRIPS,
            translatable("Cantrips"),
            Some(Formula::Number(gain.local("cantrips_known"))),
            cantrips,
        ),
        (KNOWN, known, casting.known.clone(), levelled.clone()),
        (
            PREPARED,
            translatable("Prepared spells"),
            casting.prepared.clone(),
            SpellOffer {
                known_only: casting.known.is_some(),
                ..levelled
            },
        ),
    ]
    .into_iter()
    .filter_map(|(id, label, count, offer)| {
        Some(Choice::new(id, label, count?, Offer::Spells(offer)))
    })
    .collect()
}
