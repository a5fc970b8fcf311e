//! Arranges a battle as a designer describes it, up to the moment at which its first foe chooses.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::context::{BattleContext, Rolls};
use crate::common::board::{Cell, Side};
use crate::common::tables::Pool;
use crate::content::{Condition, FoeId, MoveEffect, StatusId};
use crate::person::health;
use crate::state::{
    Battle, CommandContext, Event, Fighter, FighterEvent, FighterId, FighterKind, Intent, MoveId,
    PersonId,
};

/// Someone whom a designer has put on the board.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StagedFighter {
    /// The kind of foe, or `None` for one of the party.
    pub kind: Option<FoeId>,
    pub cell: Cell,
    /// The percentage of their health that is left. At 0 they have fallen.
    pub health: u8,
    /// The statuses that are added (true) or taken away (false). A foe begins with its own, and
    /// with those that its phases have given it.
    #[serde(default)]
    pub statuses: BTreeMap<StatusId, bool>,
    /// Whether they have begun a slow move. A foe must have one for this to count.
    #[serde(default)]
    pub is_winding_up: bool,
}

/// Replaces the campaign's battle with one among `fighters`, of whom the party come first. The
/// first foe has used the habits in `history`, one to a turn, and the others have chosen.
pub(crate) fn stage(
    context: &mut CommandContext,
    fighters: &[&StagedFighter],
    history: &[Option<usize>],
) -> Option<FighterId> {
    let battle = Battle {
        fighters: Vec::new(),
        features: Vec::new(),
        actor: FighterId(0),
        ending: None,
        ..context.campaign().battle()?.clone()
    };
    context.emit(Event::BattleBegan(battle.into()));
    let mut rules = BattleContext::with_rolls(context, Rolls::Lowest);
    for (index, fighter) in fighters.iter().enumerate() {
        rules.stage_fighter(FighterId(index), fighter)?;
    }
    let foes = Vec::from_iter(rules.field()?.side(Side::Foes));
    let (&subject, allies) = foes.split_first()?;
    for &habit in history {
        rules.emit(subject, FighterEvent::TurnBegan);
        if let Some(habit) = habit {
            rules.emit(subject, FighterEvent::Committed(MoveId::Habit(habit)));
        }
    }
    for (index, fighter) in fighters.iter().enumerate() {
        let id = FighterId(index);
        if allies.contains(&id) {
            rules.choose_intent(id)?;
        }
        if fighter.is_winding_up && id != subject {
            rules.begin_a_slow_move(id);
        }
    }
    Some(subject)
}

impl BattleContext<'_, '_> {
    fn stage_fighter(&mut self, id: FighterId, staged: &StagedFighter) -> Option<()> {
        let who = match staged.kind.clone() {
            Some(kind) => FighterKind::Foe {
                kind,
                wounds: 0,
                has_fled: false,
            },
            None => FighterKind::Person {
                id: PersonId(id.0),
                deeds: 0,
                progress: BTreeMap::new(),
            },
        };
        let fighter = Fighter::new(who, staged.cell, 0);
        self.emit(id, FighterEvent::Joined(fighter.into()));
        let foe = self.field()?.foe(id);
        for status in foe.iter().flat_map(|foe| &foe.statuses) {
            self.add_status(id, status)?;
        }
        self.set_health(id, staged.health)?;
        for phase in foe.iter().flat_map(|foe| &foe.phases) {
            if (self.field()?).meets_condition(&Condition::Hurt(phase.health), id, id) {
                self.emit(id, FighterEvent::PhaseBegan);
                // The designer decides who and what else is on the board.
                let mut does = phase.does.clone();
                does.retain(|effect| {
                    matches!(
                        effect,
                        MoveEffect::Status(_) | MoveEffect::Cleanse | MoveEffect::Dispel
                    )
                });
                self.suffer(id, &does)?;
            }
        }
        for (status, &has) in &staged.statuses {
            if has {
                self.add_status(id, status)?;
            } else {
                self.emit(id, FighterEvent::StatusLost(status.clone()));
            }
        }
        if staged.health == 0 {
            self.emit(id, FighterEvent::Fell);
        }
        Some(())
    }

    fn set_health(&mut self, id: FighterId, percent: u8) -> Option<()> {
        let field = self.field()?;
        let (health, maximum) = field.pool(id, Pool::Health);
        let left = (maximum * i64::from(percent.min(100)) / 100).max((percent > 0).into());
        let amount = health - left;
        if let Some(person) = field.fighter(id).person() {
            health::strain(self.context, person, Pool::Health, amount);
        }
        self.emit(id, FighterEvent::Harmed { amount, by: None });
        Some(())
    }

    fn begin_a_slow_move(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let action = match field.foe(id) {
            _ if field.is_winding_up(id) || field.fighter(id).is_out => return None,
            Some(foe) => MoveId::Habit(
                foe.habits
                    .iter()
                    .position(|habit| habit.action.windup > 0)?,
            ),
            None => {
                let mut techniques = field.content.people.techniques.iter();
                let slow = techniques.find(|technique| technique.action.windup > 0)?;
                MoveId::Technique(slow.id.clone())
            }
        };
        let intent = Intent {
            action,
            target: None,
            aim: Vec::new(),
        };
        self.emit(id, FighterEvent::Intended(Some(intent)));
        Some(())
    }
}
