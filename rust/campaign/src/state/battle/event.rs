//! The events that happen to one fighter.

use serde::{Deserialize, Serialize};

use super::{Battle, Fighter, FighterId, Intent, MoveId, Who};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Incident {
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
    Reacted(String),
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
    StatusGained(String, Option<u32>),
    StatusLost(String),
    Stole(u64),
    Fell,
    /// With this much health still lost, however far past nothing the last blow went.
    Rose(i64),
    Fled,
    EscapeFailed,
    BribeSpurned,
}

impl Incident {
    pub(in crate::state) fn moves_channels(&self) -> bool {
        matches!(
            self,
            Self::Joined(_) | Self::StatusGained(..) | Self::StatusLost(_) | Self::Rose(_)
        )
    }
}

impl Battle {
    pub(in crate::state) fn apply(&mut self, id: FighterId, incident: &Incident) {
        match incident {
            Incident::Joined(new) if id.0 >= self.fighters.len() => {
                self.fighters.push((**new).clone())
            }
            Incident::Joined(_) => self.replaced.extend(self.fighters.get(id.0).cloned()),
            Incident::Harmed { by: Some(by), .. } => {
                self.fighters
                    .get_mut(by.0)
                    .into_iter()
                    .for_each(|it| it.blows_dealt += 1);
            }
            Incident::TurnCame => {
                self.now = self.fighters.get(id.0).map_or(self.now, |it| it.next);
                self.actor = id;
                self.turns += 1;
            }
            Incident::EscapeFailed => self.failed_escapes += 1,
            Incident::BribeSpurned => self.is_bribe_spurned = true,
            _ => {}
        }
        if let Some(fighter) = self.fighters.get_mut(id.0) {
            fighter.apply(incident);
        }
    }
}

impl Fighter {
    fn apply(&mut self, incident: &Incident) {
        match incident {
            Incident::Joined(new) => *self = (**new).clone(),
            Incident::TurnBegan => self.turns += 1,
            Incident::Scheduled(next) => self.next = *next,
            Incident::Intended(intent) => self.intent = intent.clone(),
            Incident::Committed(action) => {
                let times = self.times_used(action) + 1;
                self.used.retain(|(id, ..)| id != action);
                self.used.push((action.clone(), times, self.turns));
            }
            Incident::Performed(_) | Incident::Broken => self.intent = None,
            Incident::Harmed { amount, by } => {
                self.blows_taken += u32::from(by.is_some());
                self.wound(*amount);
            }
            Incident::Healed(amount) => self.wound(-amount),
            Incident::StatusGained(id, until) => _ = self.statuses.insert(id.clone(), *until),
            Incident::StatusLost(id) => _ = self.statuses.remove(id),
            Incident::Stole(ore) => self.stolen = self.stolen.saturating_add(*ore),
            Incident::Fell => (self.is_out, self.intent) = (true, None),
            Incident::Rose(lost) => {
                self.is_out = false;
                if let Who::Foe { wounds, .. } = &mut self.who {
                    *wounds = *lost;
                }
            }
            Incident::Fled => {
                (self.is_out, self.intent) = (true, None);
                if let Who::Foe { has_fled, .. } = &mut self.who {
                    *has_fled = true;
                }
            }
            _ => {}
        }
    }

    /// A person's health changes by an event of its own.
    fn wound(&mut self, amount: i64) {
        if let Who::Foe { wounds, .. } = &mut self.who {
            *wounds = (*wounds + amount).max(0);
        }
    }
}
