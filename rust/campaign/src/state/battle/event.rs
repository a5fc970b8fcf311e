//! The events that happen to one fighter.

use serde::{Deserialize, Serialize};

use super::{Battle, Fighter, FighterId, FighterKind, Intent, MoveId, ReactionSource};
use crate::common::board::Cell;
use crate::content::{Milestone, StatusId};
use crate::state::person::PersonId;

/// Something that happened to one fighter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterEvent {
    /// The fighter entered the battle, in a new slot or that of a beaten foe.
    Joined(Box<Fighter>),
    /// The clock advanced to the fighter's turn, and they became the actor.
    TurnCame,
    /// The fighter may choose a move, and their cooldowns count down. A slow move landing does not
    /// count.
    TurnBegan,
    /// Their next turn was set to this tick.
    Scheduled(u32),
    /// Their next move was set, or for `None` cleared.
    Intended(Option<Intent>),
    /// They paid for a move, and its cooldown began.
    Committed(MoveId),
    /// They made a move. Its results follow as further events.
    Performed(Intent),
    /// One of their statuses triggered.
    Reacted(StatusId),
    /// The reaction at this index of a perk, item, trait or tie happened.
    ReactionFired(ReactionSource, usize),
    /// They joined in their partner's joint move.
    JoinedIn,
    /// A foe fell in their turn.
    Killed,
    /// They were seen to do this, to or for a friend if one is given.
    Witnessed(Milestone, Option<PersonId>),
    /// They took damage. `by` is the attacker, unless it came from a reaction or a backfire.
    Harmed { amount: i64, by: Option<FighterId> },
    /// They regained this much health.
    Healed(i64),
    /// A move missed them.
    Dodged,
    /// Their move backfired. The damage follows as `Harmed`.
    Backfired,
    /// The move that they were winding up was interrupted.
    Broken,
    /// Their turn was delayed by this many ticks, or hastened if it is negative.
    Delayed(i16),
    /// They gained a status, with the tick at which it expires if it has one.
    StatusGained(StatusId, Option<u32>),
    /// One of their statuses ended.
    StatusLost(StatusId),
    /// They stole this much ore.
    Stole(u64),
    /// They lost all their health, and are out of the battle.
    Fell,
    /// They were revived, and are this far below their maximum health.
    Rose(i64),
    /// The foe ran from the battle.
    Fled,
    /// The foe broke and ran, and left what it carried.
    Routed,
    /// The foe went into a pit, and is out of the battle.
    Plunged,
    /// The actor took their free step to this cell, in place of any that they had taken. A step to
    /// where they began takes it back.
    Stepped(Cell),
    /// The foe stepped to this cell.
    Walked(Cell),
    /// They were moved to this cell, and whoever was there took theirs.
    Displaced(Cell),
    /// They were shoved into something. The damage follows as `Harmed`.
    Collided,
    /// They began to take the blows that land on this cell.
    Covered(Cell),
    /// They took a blow that landed on this cell.
    Intercepted(Cell),
    /// A blow landed on them while they were down.
    Trampled,
    /// The boss's next phase began.
    PhaseBegan,
    /// They tried to run, and failed.
    EscapeFailed,
    /// The foes refused their bribe, and will take no other.
    BribeSpurned,
}

impl FighterEvent {
    /// Whether this event could change any of the fighter's channels.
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
            | Self::ReactionFired(..)
            | Self::JoinedIn
            | Self::Killed
            | Self::Witnessed(..)
            | Self::Harmed { .. }
            | Self::Healed(_)
            | Self::Dodged
            | Self::Backfired
            | Self::Broken
            | Self::Delayed(_)
            | Self::Stole(_)
            | Self::Fell
            | Self::Fled
            | Self::Routed
            | Self::Plunged
            | Self::Stepped(_)
            | Self::Walked(_)
            | Self::Displaced(_)
            | Self::Collided
            | Self::Covered(_)
            | Self::Intercepted(_)
            | Self::Trampled
            | Self::PhaseBegan
            | Self::EscapeFailed
            | Self::BribeSpurned => false,
        }
    }
}

impl Battle {
    /// Returns a copy in which the actor has stepped to `cell`.
    pub(crate) fn after_step(&self, cell: Cell) -> Self {
        let mut battle = self.clone();
        battle.apply(self.actor, &FighterEvent::Stepped(cell));
        battle
    }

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
                self.stepped_from = None;
            }
            FighterEvent::Stepped(to) => {
                if let Some(from) = self.stepped_from {
                    self.move_to(id, from);
                }
                let from = self.fighters.get(id.0).map(|fighter| fighter.cell);
                self.stepped_from = from.filter(|from| from != to);
                self.move_to(id, *to);
            }
            FighterEvent::Walked(to) | FighterEvent::Displaced(to) => self.move_to(id, *to),
            FighterEvent::EscapeFailed => self.failed_escapes += 1,
            FighterEvent::BribeSpurned => self.is_bribe_spurned = true,
            _ => {}
        }
        if let Some(fighter) = self.fighters.get_mut(id.0) {
            fighter.apply(event);
        }
    }

    /// Moves a fighter, and gives their cell to whoever was in the way.
    fn move_to(&mut self, id: FighterId, to: Cell) {
        let Some(from) = self.fighters.get(id.0).map(Fighter::place) else {
            return;
        };
        for fighter in &mut self.fighters {
            if fighter.place() == from {
                fighter.cell = to;
            } else if fighter.place() == to.on(from.side) {
                fighter.cell = from.cell;
            }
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
                self.last_struck_by = by.or(self.last_struck_by);
                self.wound(*amount);
            }
            FighterEvent::ReactionFired(source, index) => {
                let times = self.times_reacted(source, *index) + 1;
                self.reacted
                    .retain(|(other, other_index, _)| (other, other_index) != (source, index));
                self.reacted.push((source.clone(), *index, times));
            }
            FighterEvent::Killed => self.kills += 1,
            FighterEvent::Witnessed(milestone, friend) => self.acts.push((*milestone, *friend)),
            FighterEvent::Healed(amount) => self.wound(-amount),
            FighterEvent::StatusGained(id, until) => _ = self.statuses.insert(id.clone(), *until),
            FighterEvent::StatusLost(id) => _ = self.statuses.remove(id),
            FighterEvent::Stole(ore) => self.stolen.0 = self.stolen.0.saturating_add(*ore),
            FighterEvent::Fell | FighterEvent::Routed | FighterEvent::Plunged => {
                (self.is_out, self.intent) = (true, None)
            }
            FighterEvent::Covered(cell) if !self.covers.contains(cell) => self.covers.push(*cell),
            FighterEvent::TurnCame | FighterEvent::Displaced(_) => self.covers.clear(),
            FighterEvent::PhaseBegan => self.phases = self.phases.saturating_add(1),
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
            FighterEvent::Stepped(_)
            | FighterEvent::Walked(_)
            | FighterEvent::Collided
            | FighterEvent::Covered(_)
            | FighterEvent::Intercepted(_)
            | FighterEvent::Trampled
            | FighterEvent::Reacted(_)
            | FighterEvent::JoinedIn
            | FighterEvent::Dodged
            | FighterEvent::Backfired
            | FighterEvent::Delayed(_)
            | FighterEvent::EscapeFailed
            | FighterEvent::BribeSpurned => {}
        }
    }

    /// Changes a foe's lost health. A person's health is changed by a `PersonEvent` instead.
    fn wound(&mut self, amount: i64) {
        if let FighterKind::Foe { wounds, .. } = &mut self.who {
            *wounds = (*wounds + amount).max(0);
        }
    }
}
