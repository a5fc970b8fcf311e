//! Carrying over a session in progress: wounds, conditions, and what has been spent.

use kernel::text;
use kernel::text::Text;

use super::Landing;
use crate::character::{DEATH_SAVES, LARGEST};
use crate::interchange::import::imported_character::Transcript;
use crate::interchange::import::name_matching::are_alike;
use crate::interchange::import::session_state::{Count, Standing, Supply};
use crate::sheet::{PACT, Pool, PoolKind};

impl Landing<'_> {
    /// It comes last, since a file's numbers are those from before its conditions.
    pub(super) fn standing(&mut self, transcript: &Transcript) {
        self.hit_points(transcript);
        self.conditions(&transcript.standing);
        self.supplies(&transcript.standing);
        self.character.is_inspired = transcript.standing.is_inspired;
    }

    fn hit_points(&mut self, transcript: &Transcript) {
        let (most, full) = (self.sheet().value("max_hp"), self.sheet().full_hp());
        let current = transcript
            .hit_points
            .or(transcript.damage.map(|it| most - it))
            .unwrap_or(most)
            .clamp(0, most.max(0));
        let health = &mut self.character.health;
        (health.lost, health.is_down) = (
            if current == most {
                0
            } else {
                (full - current) as u32
            },
            current == 0 && most > 0,
        );
        health.temporary = transcript.temporary_hp.clamp(0, LARGEST) as u32;
        if health.is_down {
            let Standing {
                successes,
                failures,
                ..
            } = transcript.standing;
            [health.successes, health.failures] =
                [successes, failures].map(|it| it.clamp(0, DEATH_SAVES.into()) as u8);
        }
    }

    fn conditions(&mut self, standing: &Standing) {
        let compendium = self.compendium;
        for &(id, level) in standing.conditions.iter().filter(|(_, level)| *level > 0) {
            // What being down brings must end with healing, so it is not stored.
            if self.character.health.is_down && compendium.rules.when_down.iter().any(|it| it == id)
            {
                continue;
            }
            match compendium.list("conditions").find(|it| it.id == id) {
                Some(it) => {
                    _ = self
                        .character
                        .conditions
                        .insert(id.into(), level.min(it.levels.max(1).into()) as u8)
                }
                None => self.keep_feature(id, ""),
            }
        }
    }

    fn supplies(&mut self, standing: &Standing) {
        let pools = self.sheet().pools().to_vec();
        for (supply, count) in &standing.supplies {
            // A form has no boxes of its own for a warlock's slots.
            let is_pact = |it: &&Pool| matches!((supply, count, it.kind), (Supply::Slots(level), Count::Spent(_), PoolKind::Slots(own)) if *level == i64::from(own));
            let pool = pools
                .iter()
                .find(|it| supply.is(it))
                .or_else(|| pools.iter().find(is_pact));
            let most = pool.map_or(0, |it| it.most);
            let spent = match *count {
                Count::Spent(it) => it,
                Count::Left(it) => most - it.max(0),
            };
            if spent > most {
                self.warnings.push(text!(
                    "{what}: {spent} spent in the file, and the rules give {most}.",
                    what = supply.name(),
                    spent = spent,
                    most = most
                ));
            }
            if let Some(pool) = pool.filter(|_| spent > 0) {
                let stored = self.character.spent.entry(pool.key.clone()).or_default();
                // Two classes each spend their own hit dice, but features that share their uses each tell the whole.
                let spent = if pool.kind == PoolKind::Uses {
                    spent.max((*stored).into())
                } else {
                    spent + i64::from(*stored)
                };
                *stored = spent.min(most) as u32;
            }
        }
    }
}

impl Supply {
    fn is(&self, pool: &Pool) -> bool {
        match (self, pool.kind) {
            (Self::PactSlots, _) => pool.key == PACT,
            (Self::Slots(level), PoolKind::Slots(own)) => {
                *level == i64::from(own) && pool.key != PACT
            }
            (Self::HitDice(sides), PoolKind::HitDice(own)) => {
                sides.is_none_or(|it| it == i64::from(own))
            }
            (Self::Uses(name), PoolKind::Uses) => {
                let mut names = pool.sources.iter().map(|(it, _)| it).chain([&pool.name]);
                names.any(|it| are_alike(&it.to_string(), name))
            }
            _ => false,
        }
    }

    fn name(&self) -> Text {
        match self {
            Self::Slots(level) => text!("Level {level} slots", level = *level),
            Self::PactSlots => text!("Pact slots"),
            Self::HitDice(_) => text!("Hit dice"),
            Self::Uses(name) => Text::quoted(name),
        }
    }
}
