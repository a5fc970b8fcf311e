//! Making the numbers agree with the file's: by the choices that would give them, or else by overrides.

use std::collections::BTreeMap;

use kernel::effects::Op;
use kernel::text;
use kernel::text::Text;

use super::Landing;
use crate::ability::{Ability, HIGHEST_SCORE};
use crate::character::{LARGEST, Method};
use crate::content::Offer;
use crate::interchange::import::imported_character::{Transcript, no_score};
use crate::sheet::hit_dice;

/// The feat that is two points of ability scores.
const INCREASE: &str = "ability_score_improvement";

impl Landing<'_> {
    /// A file has only the final scores. Each increase is put on whichever has most left to explain.
    pub(super) fn scores(&mut self, transcript: &Transcript) {
        while self.place(|it| it.id == INCREASE) {
            self.matched -= 1;
        }
        self.character.scores.method = Some(Method::Typed);
        self.report_unusable_scores(transcript);
        let target = |ability: Ability| {
            transcript.scores[ability as usize]
                .unwrap_or(10)
                .clamp(1, HIGHEST_SCORE)
        };
        let own = |ability: Ability| {
            transcript.own_scores[ability as usize]
                .map_or(target(ability), |it| it.clamp(1, HIGHEST_SCORE))
        };
        loop {
            let sheet = self.sheet();
            let next = sheet
                .decisions()
                .into_iter()
                .filter(|it| it.is_open())
                .find_map(|decision| {
                    let Offer::Abilities { among, may_repeat } = &decision.choice.of else {
                        return None;
                    };
                    let open = among.iter().filter(|it| {
                        *may_repeat || !decision.picked.iter().any(|picked| picked == it.id())
                    });
                    Some((
                        decision.key.clone(),
                        *open.max_by_key(|&&it| own(it) - sheet.value(&it.channel("natural")))?,
                    ))
                });
            let Some((key, ability)) = next else { break };
            self.character
                .picks
                .entry(key)
                .or_default()
                .push(ability.id().into());
        }
        for ability in Ability::ALL {
            // The second pass takes off what items add, where the file has not told that apart.
            let passes = if own(ability) == target(ability) {
                2
            } else {
                1
            };
            for channel in [ability.channel("natural"), ability.id().into()]
                .into_iter()
                .take(passes)
            {
                let off = own(ability) - self.sheet().value(&channel);
                let own = &mut self.character.scores.values[ability as usize];
                *own = (i64::from(*own) + off).clamp(1, HIGHEST_SCORE) as u8;
            }
            self.state(ability.id(), target(ability));
        }
    }

    fn report_unusable_scores(&mut self, transcript: &Transcript) {
        for (ability, score) in Ability::ALL.into_iter().zip(transcript.scores) {
            self.warnings
                .extend(score.is_none().then(|| no_score(ability)));
            if let Some(score) = score.filter(|it| !(1..=HIGHEST_SCORE).contains(it)) {
                self.warnings.push(text!(
                    "{ability} is {score} in the file, so it counts as {nearest}.",
                    ability = ability.name(),
                    score = score,
                    nearest = score.clamp(1, HIGHEST_SCORE)
                ));
            }
        }
    }

    pub(super) fn numbers(&mut self, transcript: &Transcript) {
        let dice: i64 = hit_dice(self.compendium, &self.character).sum();
        let maximum = transcript.max_hp.or(transcript
            .hit_dice_total
            .map(|total| self.sheet().value("max_hp") - dice + total));
        if let Some(maximum) = maximum.filter(|&it| it > 0) {
            self.spread_hit_points(maximum);
            self.state("max_hp", maximum);
        }
        transcript
            .stated
            .iter()
            .for_each(|(channel, value)| self.state(channel, *value));
        if let Some((pieces, class)) = transcript.armored {
            let sheet = self.sheet();
            let known = sheet
                .things()
                .filter(|it| it.carried.is_equipped && it.armor().is_some());
            if known.count() < pieces {
                self.state("armor_class", class);
            }
        }
        let mut bonuses = BTreeMap::<&str, i64>::new();
        for (channel, bonus) in &transcript.bonuses {
            *bonuses.entry(channel).or_default() += bonus;
        }
        for &(channel, theirs) in &transcript.race_speeds {
            let sheet = self.sheet();
            let bases = sheet
                .resolved
                .steps(channel)
                .into_iter()
                .filter(|it| it.op == Op::Base);
            let more = theirs - bases.map(|it| it.amount).max().unwrap_or(0);
            if more > 0 && transcript.stated.iter().all(|(id, _)| id != channel) {
                *bonuses.entry(channel).or_default() += more;
            }
        }
        for (channel, bonus) in bonuses {
            self.state(channel, self.sheet().value(channel) + bonus);
        }
    }

    /// Keeps `value` as an override if the rules give another.
    pub(super) fn state(&mut self, channel: &str, value: i64) {
        self.keep_override(
            channel,
            self.compendium.name_of(channel),
            self.sheet().value(channel),
            value,
        );
    }

    pub(super) fn keep_override(&mut self, key: &str, name: Text, ours: i64, theirs: i64) {
        let theirs = theirs.clamp(-LARGEST, LARGEST);
        if ours != theirs {
            self.character.overrides.insert(key.into(), theirs);
            self.warnings.push(text!("{number} is {theirs} in the file and {ours} by the rules. The file's is kept as an override.", number = name, theirs = theirs, ours = ours));
        }
    }

    /// Finds rolls of the hit dice after the first that come to `maximum`, if there are any.
    fn spread_hit_points(&mut self, maximum: i64) {
        let (before, averages) = (
            self.character.levels.clone(),
            Vec::from_iter(hit_dice(self.compendium, &self.character)),
        );
        let mut off = maximum - self.sheet().value("max_hp");
        for (level, average) in self.character.levels.iter_mut().zip(averages).skip(1) {
            let die = self
                .compendium
                .class(&level.class)
                .map_or(average, |it| it.hit_die.into());
            let roll = (average + off).clamp(1, die.max(1));
            (level.hit_points, off) = (
                Some(roll as u8).filter(|_| roll != average),
                off - (roll - average),
            );
        }
        if self.sheet().value("max_hp") != maximum {
            self.character.levels = before;
        }
    }
}
