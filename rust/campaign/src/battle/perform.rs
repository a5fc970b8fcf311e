//! A move being made, by either side.

use kernel::dice::Dice;
use kernel::effects::GrantKind;

use super::{Field, FighterId, Incident, Intent, Verdict, aftermath};
use crate::content::{Aim, Blow, Catalogue, Harm, Impact, Moment, Move, StatusDef};
use crate::people::{Pool, body, save_chance};
use crate::pipeline::{Event, Turn};
use crate::streams::Stream;

/// How long someone whose move was broken takes to gather themselves.
const STAGGER: u32 = 40;

/// One command's worth of fighting. Its methods give `None` when there is nothing left to do.
pub(super) struct Bout<'turn, 'a> {
    pub turn: &'turn mut Turn<'a>,
    pub dice: Dice,
}

/// A move on its way to one target.
#[derive(Clone, Copy)]
struct Stroke<'a> {
    user: FighterId,
    action: &'a Move,
    target: FighterId,
    /// A reaction draws no riposte, so two can't answer each other for ever.
    is_reaction: bool,
}

impl<'turn, 'a> Bout<'turn, 'a> {
    pub fn new(turn: &'turn mut Turn<'a>) -> Self {
        let campaign = turn.campaign();
        let turns = campaign.battle().map_or(0, |it| it.turns);
        let dice = Stream::Battle.dice_at(
            campaign.world_seed(),
            &[campaign.battles().into(), turns.into()],
        );
        Self { turn, dice }
    }

    /// Nothing once the battle has ended.
    pub fn field(&self) -> Option<Field<'a, '_>> {
        Field::of(self.turn.content, self.turn.campaign()).filter(|it| it.battle.ending.is_none())
    }

    pub fn emit(&mut self, id: FighterId, incident: Incident) {
        self.turn.emit(Event::Battle(id, incident));
    }

    /// Makes the move, and sets the user's next turn.
    pub fn perform(&mut self, user: FighterId, intent: Intent) -> Option<()> {
        let field = self.field()?;
        let action = field.action(user, &intent.action)?;
        let next = field.battle.now + field.recovery(user, &intent.action, action);
        let is_stifled = field.is_stifled(user, action);
        let backfire = (
            field.backfire_chance(user, action),
            field.backfire_harm(user, action),
        );
        let targets = field.targets(user, action.target, intent.target);
        self.emit(user, Incident::Scheduled(next));
        if is_stifled {
            self.emit(user, Incident::Broken);
            return Some(());
        }
        let target = targets
            .first()
            .copied()
            .filter(|_| action.target.is_chosen());
        self.emit(user, Incident::Performed(Intent { target, ..intent }));
        self.land(user, action, &targets, false)?;
        if action.target.is_hostile() {
            self.end_statuses(user, |it| it.until == Some(Moment::Striking));
        }
        self.apply_all(
            Stroke {
                user,
                action,
                target: user,
                is_reaction: true,
            },
            &action.then,
        )?;
        if self.dice.chance(backfire.0) && !self.field()?.fighter(user).is_out {
            self.emit(user, Incident::Backfired);
            self.wound(user, backfire.1, None)?;
        }
        Some(())
    }

    /// Has each of `bearer`'s statuses do its `impacts` to `target`.
    pub fn react(
        &mut self,
        bearer: FighterId,
        target: FighterId,
        impacts: fn(&StatusDef) -> &[Impact],
    ) -> Option<()> {
        let action = &Move::default();
        let statuses: Vec<_> = self.field()?.statuses(bearer).collect();
        for status in statuses.into_iter().filter(|it| !impacts(it).is_empty()) {
            if !self.field()?.fighter(target).is_out {
                self.emit(bearer, Incident::Reacted(status.id.clone()));
                self.apply_all(
                    Stroke {
                        user: bearer,
                        action,
                        target,
                        is_reaction: true,
                    },
                    impacts(status),
                )?;
            }
        }
        Some(())
    }

    pub fn end_statuses(&mut self, id: FighterId, ends: impl Fn(&StatusDef) -> bool) -> Option<()> {
        let ended: Vec<_> = self.field()?.statuses(id).filter(|it| ends(it)).collect();
        ended
            .into_iter()
            .for_each(|it| self.emit(id, Incident::StatusLost(it.id.clone())));
        Some(())
    }

    pub fn bestow(&mut self, id: FighterId, status: &str) -> Option<()> {
        let field = self.field()?;
        let is_immune = field.stats(id).resolved.has(GrantKind::Defence, status);
        if let Some(status) = field
            .content
            .battle
            .statuses
            .by_id(status)
            .filter(|_| !is_immune)
        {
            let until = status
                .ticks
                .map(|ticks| field.battle.now + u32::from(ticks));
            self.emit(id, Incident::StatusGained(status.id.clone(), until));
        }
        Some(())
    }

    /// Every target's odds are fixed before the first is touched.
    fn land(
        &mut self,
        user: FighterId,
        action: &Move,
        targets: &[FighterId],
        is_reaction: bool,
    ) -> Option<()> {
        let field = self.field()?;
        let odds: Vec<_> = targets
            .iter()
            .map(|&it| (it, field.fighter(it).is_out, field.odds(user, action, it)))
            .collect();
        for (target, was_out, odds) in odds {
            if self.field()?.fighter(target).is_out != was_out {
                continue;
            }
            if !self.dice.chance(odds.chance) {
                self.emit(target, Incident::Dodged);
                continue;
            }
            let stroke = Stroke {
                user,
                action,
                target,
                is_reaction,
            };
            let replaced = self.field()?.battle.replaced.len();
            for impact in &action.does {
                self.apply(stroke, impact, odds.harm)?;
                // Its death may have called another into its place.
                if action.target.is_hostile() && self.field()?.battle.replaced.len() > replaced {
                    break;
                }
            }
        }
        Some(())
    }

    fn apply_all(&mut self, stroke: Stroke, impacts: &[Impact]) -> Option<()> {
        impacts
            .iter()
            .try_for_each(|impact| self.apply(stroke, impact, None))
    }

    fn apply(&mut self, stroke: Stroke, impact: &Impact, range: Option<(i64, i64)>) -> Option<()> {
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
            body::strain(self.turn, person, pool, amount);
        }
        Some(())
    }

    fn wound(&mut self, id: FighterId, amount: i64, by: Option<FighterId>) -> Option<()> {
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
            self.emit(id, Incident::Reacted(status.id.clone()));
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
            Some(person) => body::afflict(self.turn, person, &harm.ailment, body::HOUR),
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
