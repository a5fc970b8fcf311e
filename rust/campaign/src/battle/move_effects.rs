//! What each impact of a move does to one target.

use super::aftermath;
use super::context::Bout;
use crate::common::tables::Pool;
use crate::content::{Aim, Blow, Harm, Impact, Moment, Move, StatusDef};
use crate::person::{health, save_chance};
use crate::state::{Event, FighterId, HOUR, Incident, Verdict};

/// How long someone whose move was broken takes to gather themselves.
const STAGGER: u32 = 40;

/// A move on its way to one target.
#[derive(Clone, Copy)]
pub(super) struct Stroke<'a> {
    pub user: FighterId,
    pub action: &'a Move,
    pub target: FighterId,
    /// A reaction draws no riposte, so two can't answer each other for ever.
    pub is_reaction: bool,
}

impl Bout<'_, '_> {
    pub fn apply_all(&mut self, stroke: Stroke, impacts: &[Impact]) -> Option<()> {
        impacts
            .iter()
            .try_for_each(|impact| self.apply(stroke, impact, None))
    }

    pub fn apply(
        &mut self,
        stroke: Stroke,
        impact: &Impact,
        range: Option<(i64, i64)>,
    ) -> Option<()> {
        let Stroke {
            user,
            action,
            target,
            ..
        } = stroke;
        let field = self.field()?;
        let (fighter, now) = (field.fighter(target), field.battle.now);
        let amount = |formula| field.amount(user, action, formula);
        let is_steady = field.is_steady(target) && action.target.is_hostile() && target != user;
        match impact {
            Impact::Heal(formula) if !fighter.is_out || action.target == Aim::Fallen => {
                self.heal(target, amount(formula))
            }
            Impact::Summon(kind) => self.summon(kind),
            Impact::Steal(formula) => self.steal(user, amount(formula).unsigned_abs()),
            _ if fighter.is_out => Some(()),
            Impact::Harm(blow) => self.strike(
                stroke,
                blow,
                range.unwrap_or_else(|| field.harm(user, action, blow, target)),
            ),
            Impact::Mana(formula) => self.strain(target, Pool::Mana, -amount(formula)),
            Impact::Drain(formula) => self.strain(target, Pool::Mana, amount(formula)),
            Impact::Status(id) => self.bestow(target, id),
            Impact::Cleanse => self.end_statuses(target, |it| !it.is_boon && it.runs_out()),
            Impact::Dispel => self.end_statuses(target, |it| it.is_boon && it.runs_out()),
            Impact::Delay(ticks) if !is_steady => {
                let next = fighter
                    .next
                    .saturating_add_signed((*ticks).into())
                    .max(now + 1);
                self.emit(target, Incident::Scheduled(next));
                self.emit(target, Incident::Delayed(*ticks));
                Some(())
            }
            Impact::Interrupt if field.can_be_broken(target) => self.interrupt(target),
            Impact::Afflict(harm) => self.afflict(target, harm),
            Impact::Flee if fighter.is_foe() => {
                self.emit(target, Incident::Fled);
                Some(())
            }
            Impact::Flee => aftermath::end(self.turn, Verdict::Escaped, 0),
            Impact::Heal(_) | Impact::Delay(_) | Impact::Interrupt => Some(()),
        }
    }

    fn strike(&mut self, stroke: Stroke, blow: &Blow, (least, most): (i64, i64)) -> Option<()> {
        let Stroke { user, target, .. } = stroke;
        let amount = self.dice.between(least as i32, most as i32);
        let drained = amount.min(self.field()?.health(target)) * i64::from(blow.drains) / 100;
        self.wound(target, amount, Some(user).filter(|_| !stroke.is_reaction))?;
        if drained > 0 && !self.field()?.fighter(user).is_out {
            self.heal(user, drained)?;
        }
        if stroke.is_reaction || self.field()?.fighter(target).is_out {
            return Some(());
        }
        if !stroke.action.is_spell {
            self.react(target, user, |it| &it.when_struck)?;
        }
        // A trap that a spell did not spring is still set.
        self.end_statuses(target, |it| {
            it.until == Some(Moment::Struck)
                && (!stroke.action.is_spell || it.when_struck.is_empty())
        })?;
        let field = self.field()?;
        let is_casting = field
            .intended(target)
            .is_some_and(|(_, it)| it.is_spell && it.windup > 0);
        let (chance, is_steady) = (field.break_chance(target), field.is_steady(target));
        if is_casting && !is_steady && self.dice.chance(chance) {
            self.interrupt(target)?;
        }
        Some(())
    }

    /// The party can lift no more than the foes carry, and keeps it only by winning.
    fn steal(&mut self, user: FighterId, wanted: u64) -> Option<()> {
        let field = self.field()?;
        let (thief, held) = (field.fighter(user), field.campaign.ore());
        let carried: u64 = field
            .side(true)
            .filter_map(|it| Some(aftermath::purse(field.foe(it)?, field.battle.danger)))
            .sum();
        let ore = wanted.min(if thief.is_foe() {
            held
        } else {
            carried.saturating_sub(thief.stolen)
        });
        if thief.is_foe() {
            self.turn.emit(Event::OreSet(held - ore));
        }
        self.emit(user, Incident::Stole(ore));
        Some(())
    }

    /// A foe has no pools but health, which its incidents move.
    fn strain(&mut self, id: FighterId, pool: Pool, amount: i64) -> Option<()> {
        if let Some(person) = self.field()?.fighter(id).person() {
            health::strain(self.turn, person, pool, amount);
        }
        Some(())
    }

    pub fn wound(&mut self, id: FighterId, amount: i64, by: Option<FighterId>) -> Option<()> {
        self.strain(id, Pool::Health, amount)?;
        self.emit(id, Incident::Harmed { amount, by });
        if self.field()?.health(id) > 0 {
            return Some(());
        }
        self.emit(id, Incident::Fell);
        let statuses: Vec<_> = self.field()?.statuses(id).collect();
        for (status, last_act) in statuses
            .into_iter()
            .filter_map(|it| Some((it, it.when_slain.as_ref()?)))
        {
            if !self.trigger(id, &status.id) {
                break;
            }
            self.emit(id, Incident::StatusLost(status.id.clone()));
            let targets = self.field()?.targets(id, last_act.target, by);
            self.land(id, last_act, &targets, true)?;
        }
        self.end_statuses(id, StatusDef::runs_out)
    }

    fn heal(&mut self, id: FighterId, amount: i64) -> Option<()> {
        let field = self.field()?;
        let (health, maximum) = field.pool(id, Pool::Health);
        let (fighter, amount) = (field.fighter(id), amount.min(maximum - health));
        let (rises, next) = (fighter.is_out && amount > 0, field.battle.now + STAGGER);
        self.strain(id, Pool::Health, -amount)?;
        self.emit(id, Incident::Healed(amount));
        if rises {
            self.emit(id, Incident::Rose(maximum - amount));
            self.emit(id, Incident::Scheduled(next));
            self.intend(id)?;
        }
        Some(())
    }

    fn interrupt(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let next = field.fighter(id).next.max(field.battle.now + STAGGER);
        self.emit(id, Incident::Broken);
        self.emit(id, Incident::Scheduled(next));
        self.intend(id)
    }

    fn afflict(&mut self, id: FighterId, harm: &Harm) -> Option<()> {
        let field = self.field()?;
        let (person, chance) = (
            field.fighter(id).person(),
            save_chance(&field.stats(id), harm, field.battle.danger),
        );
        match person {
            Some(person) if self.dice.chance(chance) => self.turn.emit(Event::Withstood(person)),
            Some(person) => health::afflict(self.turn, person, &harm.ailment, HOUR),
            None => {}
        }
        // An injury can lower their greatest health to what they have already lost.
        if self.field()?.health(id) == 0 {
            self.wound(id, 0, None)
        } else {
            Some(())
        }
    }
}
