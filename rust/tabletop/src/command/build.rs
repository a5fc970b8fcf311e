//! Making a character, and levelling it.

use kernel::text;
use kernel::text::Text;
use serde::Deserialize;

use super::{Checked, Edit, found, require, within};
use crate::ability::{Ability, HIGHEST_SCORE};
use crate::character::{HIGHEST_LEVEL, LARGEST, Level, Method, Scores};
use crate::content::{Class, Offer, Rules};
use crate::refusal::Refusal;
use crate::sheet::Sheet;
use crate::text_helpers::words;

const GOLD: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    /// Starts the scores afresh.
    UseScores(Method),
    /// With an array or rolled scores, it changes places with the ability that has that value.
    SetScore(Ability, u8),
    /// Where only one can be had, it takes the place of the last.
    Pick {
        decision: String,
        option: String,
    },
    Drop {
        decision: String,
        option: String,
    },
    LevelUp {
        class: String,
        #[serde(default)]
        rolls_hit_points: bool,
    },
    UndoLevel,
    /// What the hit die gave at a level, counted from 1.
    SetHitPoints(u8, u8),
    /// With nothing, the number is worked out again.
    Override(String, Option<i64>),
}

impl Build {
    pub(super) fn check(&self, sheet: &Sheet) -> Checked {
        let character = sheet.character;
        match self {
            Self::UseScores(_) => Ok(()),
            Self::SetScore(ability, value) => {
                with_score(&sheet.compendium.rules, &character.scores, *ability, *value).map(drop)
            }
            Self::Pick { decision, option } => {
                let decision = found(sheet.decision(decision), decision)?;
                decision.admits(&found(
                    sheet
                        .alternatives(&decision)
                        .into_iter()
                        .find(|it| it.id == *option),
                    option,
                )?)
            }
            Self::Drop { decision, option } => found(
                character.picked(decision).contains(option).then_some(()),
                option,
            ),
            Self::LevelUp { class, .. } => {
                let class = found(sheet.compendium.class(class), class)?;
                require(
                    character.levels.len() < HIGHEST_LEVEL,
                    Refusal::HighestLevel,
                )?;
                let is_new = !character.levels.is_empty() && character.level_in(&class.id) == 0;
                [class]
                    .into_iter()
                    .chain(sheet.classes().into_iter().map(|(it, _)| it))
                    .filter(|_| is_new)
                    .try_for_each(|it| may_multiclass(sheet, it))
            }
            Self::UndoLevel => require(!character.levels.is_empty(), Refusal::NoLevel),
            Self::SetHitPoints(level, points) => {
                let class = usize::from(*level)
                    .checked_sub(1)
                    .and_then(|it| sheet.compendium.class(&character.levels.get(it)?.class));
                within(*points, 1, found(class, level)?.hit_die.into())
            }
            Self::Override(key, value) => {
                let channel = key
                    .rsplit('/')
                    .next()
                    .and_then(|it| sheet.compendium.engine.channels.place(it));
                found(
                    (channel.is_some() || key.starts_with("uses/") || value.is_none())
                        .then_some(()),
                    key,
                )?;
                within(value.unwrap_or(0), -LARGEST, LARGEST)
            }
        }
    }

    pub(super) fn apply(&self, edit: &mut Edit) -> Checked {
        let sheet = edit.sheet;
        match self.clone() {
            Self::UseScores(method) => {
                edit.next.scores = Scores {
                    method: Some(method),
                    values: edit.first_scores(method)?,
                }
            }
            Self::SetScore(ability, value) => {
                edit.next.scores =
                    with_score(&sheet.compendium.rules, &edit.next.scores, ability, value)?
            }
            Self::Pick { decision, option } => {
                let is_single = sheet.decision(&decision).is_some_and(|it| it.is_single());
                let picked = edit.next.picks.entry(decision).or_default();
                picked.retain(|_| !is_single);
                picked.push(option);
            }
            Self::Drop { decision, option } => {
                let picked = edit.next.picks.entry(decision).or_default();
                picked
                    .iter()
                    .rposition(|it| *it == option)
                    .map(|it| picked.remove(it));
            }
            Self::LevelUp {
                class,
                rolls_hit_points,
            } => {
                let die = sheet
                    .compendium
                    .class(&class)
                    .filter(|_| rolls_hit_points && !edit.next.levels.is_empty());
                let rolled = die
                    .map(|it| edit.roll(&text!("Hit points"), &format!("1d{}", it.hit_die)))
                    .transpose()?;
                edit.next.levels.push(Level {
                    class,
                    hit_points: rolled.map(|it| it as u8),
                });
            }
            Self::UndoLevel => _ = edit.next.levels.pop(),
            Self::SetHitPoints(level, points) => {
                edit.next.levels[usize::from(level) - 1].hit_points = Some(points)
            }
            Self::Override(key, Some(value)) => _ = edit.next.overrides.insert(key, value),
            Self::Override(key, None) => _ = edit.next.overrides.remove(&key),
        }
        if matches!(
            self,
            Self::Pick { .. } | Self::Drop { .. } | Self::LevelUp { .. } | Self::UndoLevel
        ) {
            while edit.drop_what_no_longer_fits() {}
            edit.reissue_gear();
        }
        Ok(())
    }
}

impl Scores {
    pub fn points_spent(&self, rules: &Rules) -> Option<i64> {
        self.values
            .iter()
            .map(|value| {
                rules
                    .point_costs
                    .iter()
                    .find(|(score, _)| score == value)
                    .map(|&(_, cost)| i64::from(cost))
            })
            .sum()
    }
}

impl Edit<'_, '_> {
    fn first_scores(&mut self, method: Method) -> Checked<[u8; 6]> {
        let (rules, mut values) = (&self.sheet.compendium.rules, self.next.scores.values);
        for (index, value) in values.iter_mut().enumerate() {
            *value = match method {
                Method::StandardArray => rules.standard_array.get(index).copied().unwrap_or(*value),
                Method::PointBuy => rules
                    .point_costs
                    .first()
                    .map_or(*value, |&(score, _)| score),
                Method::Rolled => self
                    .roll(&Ability::ALL[index].name(), &rules.score_dice)?
                    .clamp(1, HIGHEST_SCORE) as u8,
                Method::Typed => *value,
            };
        }
        Ok(values)
    }

    /// Drops the picks that this command took the ground from under, the latest first. Those that were
    /// already adrift, as when their source is missing, are kept. True if any went.
    fn drop_what_no_longer_fits(&mut self) -> bool {
        let (before, after, mut picks) = (
            self.sheet,
            Sheet::of(self.sheet.compendium, &self.next),
            self.next.picks.clone(),
        );
        let decisions = after.decisions();
        for old in before.decisions() {
            let Some(picked) = picks.get_mut(&old.key) else {
                continue;
            };
            let Some(new) = decisions.iter().find(|it| it.key == old.key) else {
                picked.clear();
                continue;
            };
            if matches!(
                new.choice.of,
                Offer::Features(_) | Offer::Spells(_) | Offer::Expertise(_)
            ) {
                let fits = |all: &[crate::sheet::Alternative], id: &String| {
                    all.iter().any(|it| it.id == *id && it.bar.is_none())
                };
                let (were, are) = (before.alternatives(&old), after.alternatives(new));
                picked.retain(|id| fits(&are, id) || !fits(&were, id));
            }
            if new.count < old.count {
                let allowance = if new.is_capped {
                    0
                } else {
                    old.picked.len().saturating_sub(old.count)
                };
                picked.truncate(new.count + allowance);
            }
        }
        picks.retain(|_, picked| !picked.is_empty());
        std::mem::replace(&mut self.next.picks, picks) != self.next.picks
    }

    fn reissue_gear(&mut self) {
        let next = self.next.clone();
        let (were, are) = (
            self.sheet.issues(),
            Sheet::of(self.sheet.compendium, &next).issues(),
        );
        for (key, _, gold) in were
            .iter()
            .filter(|(key, ..)| are.iter().all(|(it, ..)| it != key))
        {
            let issued = next
                .inventory
                .iter()
                .filter(|it| it.issued_by.as_ref() == Some(key));
            issued.for_each(|it| self.remove_item(it.serial));
            self.next.coins[GOLD] = self.next.coins[GOLD].saturating_sub((*gold).into());
        }
        for (key, lots, gold) in are
            .iter()
            .filter(|(key, ..)| were.iter().all(|(it, ..)| it != key))
        {
            lots.iter().for_each(|lot| self.issue(lot, key));
            self.next.coins[GOLD] = self.next.coins[GOLD].saturating_add((*gold).into());
        }
    }
}

fn with_score(rules: &Rules, scores: &Scores, ability: Ability, value: u8) -> Checked<Scores> {
    let (mut next, own) = (scores.clone(), ability as usize);
    match *next.method.get_or_insert(Method::Typed) {
        Method::StandardArray | Method::Rolled => {
            let other = scores
                .values
                .iter()
                .position(|&it| it == value)
                .ok_or(Refusal::NotAmongTheScores)?;
            next.values.swap(own, other);
        }
        Method::PointBuy => {
            next.values[own] = value;
            let bound = |it: Option<&(u8, u8)>| it.map_or(0, |&(score, _)| score.into());
            let cost = next.points_spent(rules).ok_or(Refusal::OutOfRange {
                least: bound(rules.point_costs.first()),
                most: bound(rules.point_costs.last()),
            })?;
            require(
                cost <= rules.points.into(),
                Refusal::TooFewPoints {
                    points: rules.points.into(),
                },
            )?;
        }
        Method::Typed => next.values[own] = within(value, 1, HIGHEST_SCORE).map(|()| value)?,
    }
    Ok(next)
}

fn may_multiclass(sheet: &Sheet, class: &Class) -> Checked {
    let shortfalls: Option<Vec<_>> = class.needs.iter().map(|it| sheet.short_of(it)).collect();
    match shortfalls.filter(|it| !it.is_empty()) {
        Some(all) => Err(Refusal::Multiclass {
            class: words(&class.name),
            why: Text::join(" / ", all.iter().map(Refusal::text)),
        }),
        None => Ok(()),
    }
}
