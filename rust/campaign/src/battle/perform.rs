//! Carries out a move for either side: finds what it lands on, rolls to hit, and rolls for backfire.

use super::context::BattleContext;
use super::move_effects::MoveHit;
use super::{Odds, Victim};
use crate::common::board::Place;
use crate::content::{Milestone, Move, MoveEffect, StatusExpiry, Targeting};
use crate::person::health;
use crate::state::{AILMENT_HOUR, BoardEvent, Event, FighterEvent, FighterId, Intent};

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
        let intent = Intent {
            target: field.current_target(user, action, &intent),
            ..intent
        };
        let partner = field.partner_in(user, &intent.action).ok().flatten();
        self.emit(user, FighterEvent::Scheduled(next));
        if is_silenced {
            self.emit(user, FighterEvent::Broken);
            return Some(());
        }
        self.emit(user, FighterEvent::Performed(intent.clone()));
        let first_event = self.context.events().len();
        self.strike(user, action, &intent)?;
        self.apply_to_user(user, action)?;
        if let Some(partner) = partner {
            self.join_in(partner, action, &intent)?;
        }
        self.react_to_move(user, &intent.action, action, first_event)?;
        if self.rolls.goes_wrong(backfire.0) && !self.field()?.fighter(user).is_out {
            self.emit(user, FighterEvent::Backfired);
            self.take_damage(user, backfire.1, None)?;
        }
        Some(())
    }

    /// Resolves a move, and if it is hostile, spends the user's statuses that last until they strike.
    pub(super) fn strike(&mut self, user: FighterId, action: &Move, intent: &Intent) -> Option<()> {
        let first_event = self.context.events().len();
        self.resolve_move(user, action, intent, false)?;
        if action.target.is_hostile() {
            // A status that the move itself has earned is for the next one.
            let earned =
                self.context.events()[first_event..]
                    .iter()
                    .filter_map(|event| match event {
                        Event::Battle(id, FighterEvent::StatusGained(status, _)) if *id == user => {
                            Some(status.clone())
                        }
                        _ => None,
                    });
            let earned = Vec::from_iter(earned);
            self.end_statuses(user, |status| {
                status.until == Some(StatusExpiry::Striking) && !earned.contains(&status.id)
            });
        }
        Some(())
    }

    /// Applies what a move does to its user afterwards.
    pub(super) fn apply_to_user(&mut self, user: FighterId, action: &Move) -> Option<()> {
        let on_self = MoveHit {
            user,
            action,
            target: user,
            is_reaction: true,
        };
        self.apply_effects(on_self, &action.then)
    }

    /// Applies a move's effects where it lands. All the odds are fixed before the first roll.
    /// Fighters are moved after everyone has been hit, and features are left last.
    pub(super) fn resolve_move(
        &mut self,
        user: FighterId,
        action: &Move,
        intent: &Intent,
        is_reaction: bool,
    ) -> Option<()> {
        let field = self.field()?;
        let board = field.board();
        let impact = board.impact(user, action, intent.target, &intent.aim);
        let victim_at = |place| match action.target {
            Targeting::Foe | Targeting::Foes | Targeting::Cell => board.victim(user, place),
            Targeting::Fallen => intent
                .target?
                .fighter()
                .filter(|&id| board.place_of(id) == place)
                .map(Victim::Fighter),
            // The user may have just fallen, if this is their last move.
            Targeting::Itself if board.place_of(user) == place => Some(Victim::Fighter(user)),
            Targeting::Itself | Targeting::Ally | Targeting::Allies => {
                board.standing_at(place).map(Victim::Fighter)
            }
        };
        let hits = Vec::from_iter(impact.places.iter().filter_map(|place| {
            let victim = victim_at(place)?;
            let was_out = victim.fighter().is_some_and(|id| field.fighter(id).is_out);
            Some((
                place,
                victim,
                was_out,
                field.odds_at(user, action, place, victim),
            ))
        }));
        if action.target.is_hostile() {
            self.emit_board(BoardEvent::Struck(impact.places));
        }
        for (place, victim, was_out, odds) in hits {
            match victim {
                Victim::Fighter(target) | Victim::Guard(target)
                    if self.field()?.fighter(target).is_out != was_out => {}
                Victim::Fighter(target) | Victim::Guard(target) => {
                    if victim == Victim::Guard(target) {
                        self.emit(target, FighterEvent::Intercepted(place.cell));
                        if let Some(friend) = board.body_at(place) {
                            self.witness(target, Milestone::Shielding, Some(friend))?;
                        }
                    }
                    self.hit(
                        MoveHit {
                            user,
                            action,
                            target,
                            is_reaction,
                        },
                        odds,
                    )?;
                }
                Victim::Fallen(id) if action.damage_effect().is_some() => self.trample(id)?,
                Victim::Fallen(_) => {}
                Victim::Feature => self.damage_feature(place, odds.damage.unwrap_or_default().0)?,
                Victim::Ward => self.spend_ward(place),
            }
        }
        for effect in action.does.iter().filter(|effect| effect.displaces()) {
            self.displace(user, effect, impact, &board)?;
        }
        for effect in &action.does {
            if let MoveEffect::Leave(feature) = effect {
                self.leave_feature(feature, impact.places)?;
            }
        }
        Some(())
    }

    fn hit(&mut self, hit: MoveHit, odds: Odds) -> Option<()> {
        if !self.rolls.succeeds(odds.chance) {
            self.emit(hit.target, FighterEvent::Dodged);
            return Some(());
        }
        let replaced = self.field()?.battle.replaced.len();
        for effect in hit
            .action
            .does
            .iter()
            .filter(|effect| !effect.acts_on_cells())
        {
            self.apply_effect(hit, effect, odds.damage)?;
            // The target's death may have summoned a new foe into its slot.
            if hit.action.target.is_hostile() && self.field()?.battle.replaced.len() > replaced {
                break;
            }
        }
        Some(())
    }

    fn spend_ward(&mut self, place: Place) {
        self.emit_board(BoardEvent::FeatureTriggered(place));
        self.emit_board(BoardEvent::FeatureSpent(place));
    }

    /// Injures one of the party who is struck while they are down.
    fn trample(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let injury = field.content.battle.basics.injury_when_down.as_ref();
        if let Some((person, injury)) = field.fighter(id).person().zip(injury) {
            self.emit(id, FighterEvent::Trampled);
            health::add_ailment(self.context, person, injury, AILMENT_HOUR);
        }
        Some(())
    }
}
