//! Applies a move's effects to one target.

use super::Impact;
use super::aftermath;
use super::context::BattleContext;
use super::witness::RESCUE_PERCENT;
use crate::common::board::{PlaceSet, Side};
use crate::common::tables::Pool;
use crate::content::{
    AilmentRisk, Condition, DamageEffect, Milestone, Move, MoveEffect, StatusDef, StatusExpiry,
    Targeting, Trigger,
};
use crate::person::{health, save_chance};
use crate::state::{AILMENT_HOUR, BattleResult, Event, FighterEvent, FighterId};

/// The least wait for the next turn after being interrupted or revived.
const STAGGER_TICKS: u32 = 40;

/// One move hitting one target.
#[derive(Clone, Copy)]
pub(super) struct MoveHit<'a> {
    pub user: FighterId,
    pub action: &'a Move,
    pub target: FighterId,
    /// A reaction triggers no counterattack, so that two fighters can't counter each other for
    /// ever.
    pub is_reaction: bool,
}

impl BattleContext<'_, '_> {
    pub(crate) fn apply_effects(&mut self, hit: MoveHit, effects: &[MoveEffect]) -> Option<()> {
        effects
            .iter()
            .try_for_each(|effect| self.apply_effect(hit, effect, None))
    }

    /// Applies effects that no fighter aimed, such as a fire's or a collision's.
    pub(super) fn suffer(&mut self, target: FighterId, effects: &[MoveEffect]) -> Option<()> {
        let action = &Move::default();
        self.apply_effects(
            MoveHit {
                user: target,
                action,
                target,
                is_reaction: true,
            },
            effects,
        )
    }

    pub(crate) fn apply_effect(
        &mut self,
        hit: MoveHit,
        effect: &MoveEffect,
        range: Option<(i64, i64)>,
    ) -> Option<()> {
        let MoveHit {
            user,
            action,
            target,
            ..
        } = hit;
        let field = self.field()?;
        let (fighter, now) = (field.fighter(target), field.battle.now);
        let amount = |formula| field.amount(user, action, formula);
        let is_steady = field.is_steady(target) && action.target.is_hostile() && target != user;
        match effect {
            MoveEffect::Heal(formula) if !fighter.is_out || action.target == Targeting::Fallen => {
                self.heal_by(hit, amount(formula))
            }
            MoveEffect::Summon(kind) => self.summon(kind),
            MoveEffect::Steal(formula) => self.steal(user, amount(formula).unsigned_abs()),
            _ if fighter.is_out => Some(()),
            MoveEffect::Harm(damage) => self.deal_damage(
                hit,
                damage,
                range.unwrap_or_else(|| {
                    let exact = field.exact_damage(user, action, damage, target);
                    (exact, exact)
                }),
            ),
            MoveEffect::Mana(formula) => self.add_strain(target, Pool::Mana, -amount(formula)),
            MoveEffect::Drain(formula) => self.add_strain(target, Pool::Mana, amount(formula)),
            MoveEffect::Status(id) => self.add_status(target, id),
            MoveEffect::Cleanse => {
                self.end_statuses(target, |status| !status.is_boon && status.expires())
            }
            MoveEffect::Dispel => {
                self.end_statuses(target, |status| status.is_boon && status.expires())
            }
            MoveEffect::Delay(ticks) if !is_steady => {
                let next = fighter
                    .next
                    .saturating_add_signed((*ticks).into())
                    .max(now + 1);
                self.emit(target, FighterEvent::Scheduled(next));
                self.emit(target, FighterEvent::Delayed(*ticks));
                Some(())
            }
            MoveEffect::Interrupt if field.can_be_interrupted(target) => {
                self.interrupt(target)?;
                self.fire(user, Trigger::Interrupt, Some(target))
            }
            MoveEffect::Afflict(risk) => self.add_ailment(target, risk),
            MoveEffect::Flee if fighter.is_foe() => {
                self.emit(target, FighterEvent::Fled);
                Some(())
            }
            MoveEffect::Flee => aftermath::end(self.context, BattleResult::Escaped, 0),
            MoveEffect::Cover => self.cover(user, target),
            MoveEffect::Leave(feature) => {
                self.leave_feature(feature, PlaceSet::from_iter([fighter.place()]))
            }
            MoveEffect::Shove(_) | MoveEffect::Swap => {
                let (board, place) = (field.board(), fighter.place());
                let impact = Impact {
                    centre: Some(place),
                    places: PlaceSet::from_iter([place]),
                };
                if self.may_trigger() {
                    self.displace(user, effect, impact, &board)?;
                }
                Some(())
            }
            MoveEffect::Heal(_) | MoveEffect::Delay(_) | MoveEffect::Interrupt => Some(()),
        }
    }

    fn deal_damage(
        &mut self,
        hit: MoveHit,
        damage: &DamageEffect,
        (least, most): (i64, i64),
    ) -> Option<()> {
        let MoveHit { user, target, .. } = hit;
        let amount = self.rolls.between(least, most);
        let drained = amount.min(self.field()?.health(target)) * i64::from(damage.drains) / 100;
        self.take_damage(target, amount, Some(user).filter(|_| !hit.is_reaction))?;
        if drained > 0 && !self.field()?.fighter(user).is_out {
            self.heal(user, drained)?;
        }
        if hit.is_reaction || self.field()?.fighter(target).is_out {
            return Some(());
        }
        if !hit.action.is_spell {
            self.react(target, user, |status| &status.when_struck)?;
        }
        // A spell does not trigger a `when_struck` status, so it does not use one up either.
        self.end_statuses(target, |status| {
            status.until == Some(StatusExpiry::Struck)
                && (!hit.action.is_spell || status.when_struck.is_empty())
        })?;
        let field = self.field()?;
        let is_casting = field
            .intended_move(target)
            .is_some_and(|(_, action)| action.is_spell && action.windup > 0);
        let (chance, is_steady) = (field.interrupt_chance(target), field.is_steady(target));
        if is_casting && !is_steady && self.rolls.goes_wrong(chance) {
            self.interrupt(target)?;
        }
        Some(())
    }

    /// Steals ore. The party can steal no more than the foes carry, and keeps it only if it wins.
    fn steal(&mut self, user: FighterId, wanted: u64) -> Option<()> {
        let field = self.field()?;
        let (thief, held) = (field.fighter(user), field.campaign.ore());
        let carried: u64 = field
            .side(Side::Foes)
            .filter_map(|foe| Some(aftermath::ore_carried(field.foe(foe)?, field.battle.danger)))
            .sum();
        let ore = wanted.min(if thief.is_foe() {
            held
        } else {
            carried.saturating_sub(thief.stolen.0)
        });
        if thief.is_foe() {
            self.context.spend_ore(ore);
        }
        self.emit(user, FighterEvent::Stole(ore));
        Some(())
    }

    /// Changes a party member's pool. A foe has only health, which `FighterEvent`s change directly.
    fn add_strain(&mut self, id: FighterId, pool: Pool, amount: i64) -> Option<()> {
        if let Some(person) = self.field()?.fighter(id).person() {
            health::strain(self.context, person, pool, amount);
        }
        Some(())
    }

    pub(crate) fn take_damage(
        &mut self,
        id: FighterId,
        amount: i64,
        by: Option<FighterId>,
    ) -> Option<()> {
        let before = self.field()?.before_the_blow(id);
        self.add_strain(id, Pool::Health, amount)?;
        self.emit(id, FighterEvent::Harmed { amount, by });
        if self.field()?.health(id) == 0 {
            self.fire(id, Trigger::Fall, None)?;
        }
        let field = self.field()?;
        if field.health(id) > 0 || field.fighter(id).is_out {
            return Some(());
        }
        self.emit(id, FighterEvent::Fell);
        self.after_fall(id, before)?;
        let statuses: Vec<_> = self.field()?.statuses(id).collect();
        for (status, death_move) in statuses
            .into_iter()
            .filter_map(|status| Some((status, status.when_slain.as_ref()?)))
        {
            if !self.trigger(id, &status.id) {
                break;
            }
            self.emit(id, FighterEvent::StatusLost(status.id.clone()));
            let intent = self.field()?.dying_intent(id, death_move, by);
            self.resolve_move(id, death_move, &intent, true)?;
        }
        self.end_statuses(id, StatusDef::expires)
    }

    /// Heals with a move or a reaction. Only a move counts as the user's doing.
    fn heal_by(&mut self, hit: MoveHit, amount: i64) -> Option<()> {
        let MoveHit { user, target, .. } = hit;
        let field = self.field()?;
        let was = |condition| field.meets_condition(&condition, target, user);
        let (was_hurt, was_in_danger) = (
            !was(Condition::Unhurt),
            was(Condition::Hurt(RESCUE_PERCENT)),
        );
        self.heal(target, amount)?;
        if hit.is_reaction || !was_hurt {
            return Some(());
        }
        if was_in_danger && target != user {
            self.witness(user, Milestone::Rescue, Some(target))?;
        }
        self.fire(user, Trigger::Heal, Some(target))
    }

    fn heal(&mut self, id: FighterId, amount: i64) -> Option<()> {
        let field = self.field()?;
        let (health, maximum) = field.pool(id, Pool::Health);
        let (fighter, amount) = (field.fighter(id), amount.min(maximum - health));
        let (rises, next) = (
            fighter.is_out && amount > 0,
            field.battle.now + STAGGER_TICKS,
        );
        self.add_strain(id, Pool::Health, -amount)?;
        self.emit(id, FighterEvent::Healed(amount));
        if rises {
            self.emit(id, FighterEvent::Rose(maximum - amount));
            self.emit(id, FighterEvent::Scheduled(next));
            self.choose_intent(id)?;
        }
        Some(())
    }

    fn interrupt(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let next = field.fighter(id).next.max(field.battle.now + STAGGER_TICKS);
        self.emit(id, FighterEvent::Broken);
        self.emit(id, FighterEvent::Scheduled(next));
        self.choose_intent(id)
    }

    fn add_ailment(&mut self, id: FighterId, risk: &AilmentRisk) -> Option<()> {
        let field = self.field()?;
        let (person, chance) = (
            field.fighter(id).person(),
            save_chance(&field.stats(id), risk, field.battle.danger),
        );
        match person {
            Some(person) if self.rolls.succeeds(chance) => {
                self.context.emit(Event::Withstood(person))
            }
            Some(person) => health::add_ailment(self.context, person, &risk.ailment, AILMENT_HOUR),
            None => {}
        }
        // An injury can lower maximum health so far that none is left.
        if self.field()?.health(id) == 0 {
            self.take_damage(id, 0, None)
        } else {
            Some(())
        }
    }
}
