//! The events that happen to one fighter.

use serde::{Deserialize, Serialize};

use super::{Battle, Fighter, FighterId, FighterKind, Intent, MoveId};
use crate::content::StatusId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterEvent {
    /// Takes an empty place, or that of a beaten foe.
    Joined(Box<Fighter>),
    /// The clock has come round to them.
    TurnCame,
    /// They are free to choose. A slow move landing is not such a turn.
    TurnBegan,
    Scheduled(u32),
    Intended(Option<Intent>),
    /// A move is paid for, and starts cooling.
    Committed(MoveId),
    Performed(Intent),
    /// A status of theirs took effect.
    Reacted(StatusId),
    Harmed {
        amount: i64,
        by: Option<FighterId>,
    },
    Healed(i64),
    Dodged,
    Backfired,
    /// What they were winding up is lost.
    Broken,
    /// Their turn was put off, or if negative brought on.
    Delayed(i16),
    StatusGained(StatusId, Option<u32>),
    StatusLost(StatusId),
    Stole(u64),
    Fell,
    /// With this much health still lost, however far past nothing the last blow went.
    Rose(i64),
    Fled,
    EscapeFailed,
    BribeSpurned,
}

impl FighterEvent {
    /// Whether any of the fighter's channels could have a new value because of it.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(in crate::state) fn changes_stats(&self) -> bool {
        match self {
            Self::Joined(_) | Self::StatusGained(..) | Self::StatusLost(_) | Self::Rose(_) => true,
            Self::TurnCame
            | Self::TurnBegan
            | Self::Scheduled(_)
            | Self::Intended(_)
            | Self::Committed(_)
            | Self::Performed(_)
            | Self::Reacted(_)
            | Self::Harmed { .. }
            | Self::Healed(_)
            | Self::Dodged
            | Self::Backfired
            | Self::Broken
            | Self::Delayed(_)
            | Self::Stole(_)
            | Self::Fell
            | Self::Fled
            | Self::EscapeFailed
            | Self::BribeSpurned => false,
        }
    }
}

impl Battle {
    pub(in crate::state) fn apply(&mut self, id: FighterId, event: &FighterEvent) {
        match event {
            FighterEvent::Joined(new) if id.0 >= self.fighters.len() => {
                self.fighters.push((**new).clone())
            }
            FighterEvent::Joined(_) => self.replaced.extend(self.fighters.get(id.0).cloned()),
            FighterEvent::Harmed { by: Some(by), .. } => {
                self.fighters
                    .get_mut(by.0)
                    .into_iter()
                    .for_each(|attacker| attacker.blows_dealt += 1);
            }
            FighterEvent::TurnCame => {
                self.now = self
                    .fighters
                    .get(id.0)
                    .map_or(self.now, |fighter| fighter.next);
                self.actor = id;
                self.turns += 1;
            }
            FighterEvent::EscapeFailed => self.failed_escapes += 1,
            FighterEvent::BribeSpurned => self.is_bribe_spurned = true,
            _ => {}
        }
        if let Some(fighter) = self.fighters.get_mut(id.0) {
            fighter.apply(event);
        }
    }
}

impl Fighter {
    fn apply(&mut self, event: &FighterEvent) {
        match event {
            FighterEvent::Joined(new) => *self = (**new).clone(),
            FighterEvent::TurnBegan => self.turns += 1,
            FighterEvent::Scheduled(next) => self.next = *next,
            FighterEvent::Intended(intent) => self.intent = intent.clone(),
            FighterEvent::Committed(action) => {
                let times = self.times_used(action) + 1;
                self.used.retain(|(id, ..)| id != action);
                self.used.push((action.clone(), times, self.turns));
            }
            FighterEvent::Performed(_) | FighterEvent::Broken => self.intent = None,
            FighterEvent::Harmed { amount, by } => {
                self.blows_taken += u32::from(by.is_some());
                self.wound(*amount);
            }
            FighterEvent::Healed(amount) => self.wound(-amount),
            FighterEvent::StatusGained(id, until) => _ = self.statuses.insert(id.clone(), *until),
            FighterEvent::StatusLost(id) => _ = self.statuses.remove(id),
            FighterEvent::Stole(ore) => self.stolen.0 = self.stolen.0.saturating_add(*ore),
            FighterEvent::Fell => (self.is_out, self.intent) = (true, None),
            FighterEvent::Rose(lost) => {
                self.is_out = false;
                if let FighterKind::Foe { wounds, .. } = &mut self.who {
                    *wounds = *lost;
                }
            }
            FighterEvent::Fled => {
                (self.is_out, self.intent) = (true, None);
                if let FighterKind::Foe { has_fled, .. } = &mut self.who {
                    *has_fled = true;
                }
            }
            FighterEvent::TurnCame
            | FighterEvent::Reacted(_)
            | FighterEvent::Dodged
            | FighterEvent::Backfired
            | FighterEvent::Delayed(_)
            | FighterEvent::EscapeFailed
            | FighterEvent::BribeSpurned => {}
        }
    }

    /// A person's health changes by an event of its own.
    fn wound(&mut self, amount: i64) {
        if let FighterKind::Foe { wounds, .. } = &mut self.who {
            *wounds = (*wounds + amount).max(0);
        }
    }
}
