//! Carries out a move for either side: finds its targets, rolls to hit, and rolls for backfire.

use super::context::BattleContext;
use super::move_effects::MoveHit;
use crate::content::{Move, StatusExpiry};
use crate::state::{FighterEvent, FighterId, Intent};

impl BattleContext<'_, '_> {
    /// Makes the move, and sets the user's next turn.
    pub(crate) fn perform(&mut self, user: FighterId, intent: Intent) -> Option<()> {
        let field = self.field()?;
        let action = field.action(user, &intent.action)?;
        let next = field.battle.now + field.recovery(user, &intent.action, action);
        let is_silenced = field.is_silenced(user, action);
        let backfire = (
            field.backfire_chance(user, action),
            field.backfire_damage(user, action),
        );
        let targets = field.targets(user, action.target, intent.target);
        self.emit(user, FighterEvent::Scheduled(next));
        if is_silenced {
            self.emit(user, FighterEvent::Broken);
            return Some(());
        }
        let target = targets
            .first()
            .copied()
            .filter(|_| action.target.needs_chosen_target());
        self.emit(user, FighterEvent::Performed(Intent { target, ..intent }));
        self.resolve_move(user, action, &targets, false)?;
        if action.target.is_hostile() {
            self.end_statuses(user, |status| status.until == Some(StatusExpiry::Striking));
        }
        self.apply_effects(
            MoveHit {
                user,
                action,
                target: user,
                is_reaction: true,
            },
            &action.then,
        )?;
        if self.dice.chance(backfire.0) && !self.field()?.fighter(user).is_out {
            self.emit(user, FighterEvent::Backfired);
            self.take_damage(user, backfire.1, None)?;
        }
        Some(())
    }

    /// Rolls to hit each target and applies the effects. All the odds are fixed before the first
    /// roll.
    pub(crate) fn resolve_move(
        &mut self,
        user: FighterId,
        action: &Move,
        targets: &[FighterId],
        is_reaction: bool,
    ) -> Option<()> {
        let field = self.field()?;
        let odds: Vec<_> = targets
            .iter()
            .map(|&target| {
                (
                    target,
                    field.fighter(target).is_out,
                    field.odds(user, action, target),
                )
            })
            .collect();
        for (target, was_out, odds) in odds {
            if self.field()?.fighter(target).is_out != was_out {
                continue;
            }
            if !self.dice.chance(odds.chance) {
                self.emit(target, FighterEvent::Dodged);
                continue;
            }
            let hit = MoveHit {
                user,
                action,
                target,
                is_reaction,
            };
            let replaced = self.field()?.battle.replaced.len();
            for effect in &action.does {
                self.apply_effect(hit, effect, odds.damage)?;
                // The target's death may have summoned a new foe into its slot.
                if action.target.is_hostile() && self.field()?.battle.replaced.len() > replaced {
                    break;
                }
            }
        }
        Some(())
    }
}
