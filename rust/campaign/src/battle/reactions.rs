//! Sets off the reactions that perks, rare gear, marks and ties give the party.

use super::Battlefield;
use super::context::BattleContext;
use super::move_effects::MoveHit;
use crate::common::board::Side;
use crate::common::tables::Pool;
use crate::content::{Condition, Move, Reaction, Recipient, Trigger};
use crate::person::reactions::{self, HeldReaction};
use crate::state::{Event, FighterEvent, FighterId, MoveId};

impl<'a> Battlefield<'a, '_> {
    /// Lists a fighter's reactions to `trigger`, each with the other party to it. A tie's is the
    /// partner, and it reacts only to what the partner is party to.
    pub(super) fn reactions_to(
        self,
        bearer: FighterId,
        trigger: Trigger,
        other: Option<FighterId>,
    ) -> Vec<(HeldReaction<'a>, Option<FighterId>)> {
        let Some(id) = self.fighter(bearer).person() else {
            return Vec::new();
        };
        let with_other = |held: HeldReaction<'a>| match held.partner {
            None => Some((held, other)),
            Some(partner) => {
                let partner = self.fighter_of(partner)?;
                let concerns_them = match other {
                    Some(friend) if !self.fighter(friend).is_foe() => friend == partner,
                    _ => !self.fighter(partner).is_out,
                };
                concerns_them.then_some((held, Some(partner)))
            }
        };
        reactions::of(self.content, self.campaign.company(), id)
            .filter(|held| held.reaction.on == trigger)
            .filter_map(with_other)
            .collect()
    }

    /// Whether a reaction has uses left, and its conditions hold.
    pub(super) fn is_ready(
        self,
        bearer: FighterId,
        held: &HeldReaction,
        other: Option<FighterId>,
    ) -> bool {
        let (reaction, fighter) = (held.reaction, self.fighter(bearer));
        let used = fighter.times_reacted(&held.source, held.index);
        let is_true_of = |id, condition: &Condition| self.meets_condition(condition, id, bearer);
        !fighter.is_out
            && reaction.uses.is_none_or(|uses| used < uses.into())
            && reaction.when.iter().all(|own| is_true_of(bearer, own))
            && (reaction.against.iter())
                .all(|theirs| other.is_some_and(|other| is_true_of(other, theirs)))
    }

    pub(super) fn recipients(
        self,
        bearer: FighterId,
        reaction: &Reaction,
        other: Option<FighterId>,
    ) -> Vec<FighterId> {
        let lane = self.fighter(bearer).cell.lane();
        let share_of_health = |&id: &FighterId| {
            let (health, maximum) = self.pool(id, Pool::Health);
            100 * health / maximum.max(1)
        };
        let (friends, foes) = (self.standing(Side::Party), self.standing(Side::Foes));
        match reaction.whom {
            Recipient::Bearer => vec![bearer],
            Recipient::Other => Vec::from_iter(other.filter(|&id| !self.fighter(id).is_out)),
            Recipient::BesideOther => other.into_iter().flat_map(|id| self.beside(id)).collect(),
            Recipient::Neighbours => self.beside(bearer).collect(),
            Recipient::Allies => friends.collect(),
            Recipient::WeakestAlly => Vec::from_iter(friends.min_by_key(share_of_health)),
            Recipient::Foes => foes.collect(),
            Recipient::Lane => foes
                .filter(|&foe| self.fighter(foe).cell.lane() == lane)
                .collect(),
            Recipient::WeakestFoe => Vec::from_iter(foes.min_by_key(|&foe| self.health(foe))),
        }
    }
}

impl BattleContext<'_, '_> {
    /// Sets off each of `bearer`'s reactions to `trigger`. `other` is whoever else is party to it.
    pub(super) fn fire(
        &mut self,
        bearer: FighterId,
        trigger: Trigger,
        other: Option<FighterId>,
    ) -> Option<()> {
        let action = &Move::default();
        for (held, other) in self.field()?.reactions_to(bearer, trigger, other) {
            let field = self.field()?;
            let recipients = field.recipients(bearer, held.reaction, other);
            if recipients.is_empty() || !field.is_ready(bearer, &held, other) || !self.may_trigger()
            {
                continue;
            }
            self.emit(bearer, FighterEvent::ReactionFired(held.source, held.index));
            for target in recipients {
                let hit = MoveHit {
                    user: bearer,
                    action,
                    target,
                    is_reaction: true,
                };
                self.apply_effects(hit, &held.reaction.does)?;
            }
        }
        Some(())
    }

    /// Sets off what follows from a whole move, whose events begin at `first_event`. It waits for
    /// the end of the move, whose odds were fixed before it began.
    pub(super) fn react_to_move(
        &mut self,
        user: FighterId,
        id: &MoveId,
        action: &Move,
        first_event: usize,
    ) -> Option<()> {
        let (mut triggers, mut mover) = (Vec::new(), user);
        for event in &self.context.events()[first_event..] {
            match *event {
                Event::Battle(target, FighterEvent::Harmed { by: Some(by), .. }) => {
                    triggers.push((by, Trigger::Hit, target));
                    triggers.extend((*id == MoveId::Tackle).then_some((
                        by,
                        Trigger::Tackle,
                        target,
                    )));
                    triggers.extend(action.is_spell.then_some((by, Trigger::Spell, target)));
                    triggers.push((target, Trigger::Struck, by));
                }
                Event::Battle(partner, FighterEvent::JoinedIn) => mover = partner,
                Event::Battle(target, FighterEvent::Dodged) => {
                    triggers.push((mover, Trigger::Miss, target))
                }
                Event::Battle(guard, FighterEvent::Intercepted(_)) => {
                    triggers.push((guard, Trigger::Cover, user))
                }
                _ => {}
            }
        }
        let field = self.field()?;
        let is_evaded =
            field.fighter(user).is_foe() && action.damage_effect().is_some() && triggers.is_empty();
        triggers.retain(|&(bearer, _, other)| {
            field.fighter(bearer).side() != field.fighter(other).side()
        });
        for (bearer, trigger, other) in triggers {
            self.fire(bearer, trigger, Some(other))?;
        }
        match id {
            MoveId::Defend => self.fire(user, Trigger::Defend, None),
            MoveId::Good(_) => self.fire(user, Trigger::Good, None),
            _ if is_evaded => self.fire_for_party(Trigger::Evade, Some(user)),
            _ => Some(()),
        }
    }

    /// As [`Self::fire`], for each of the party who stands.
    pub(super) fn fire_for_party(
        &mut self,
        trigger: Trigger,
        other: Option<FighterId>,
    ) -> Option<()> {
        let party = Vec::from_iter(self.field()?.standing(Side::Party));
        party
            .into_iter()
            .try_for_each(|bearer| self.fire(bearer, trigger, other))
    }
}
