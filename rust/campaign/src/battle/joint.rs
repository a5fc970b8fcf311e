//! Joint moves, which two people who have a bond or a grudge make together.

use super::Battlefield;
use super::context::BattleContext;
use crate::common::refusal::BattleRefusal;
use crate::content::{Catalogue, Move, TechniqueDef, TieDef};
use crate::state::{FighterEvent, FighterId, Intent, MoveId};

impl<'a> Battlefield<'a, '_> {
    /// Lists a fighter's ties to others who are in this battle, each with the partner.
    pub fn ties(self, id: FighterId) -> impl Iterator<Item = (&'a TieDef, FighterId)> {
        let own = self.fighter(id).person().into_iter();
        own.flat_map(move |person| self.campaign.company().ties_of(person))
            .filter_map(move |(kind, partner)| {
                Some((
                    self.content.people.ties.by_id(kind)?,
                    self.fighter_of(partner)?,
                ))
            })
    }

    /// Lists a fighter's joint moves, whether or not a partner is in place.
    pub(super) fn joint_moves(self, id: FighterId) -> Vec<&'a TechniqueDef> {
        let techniques = &self.content.people.techniques;
        let mut moves = Vec::from_iter(
            self.ties(id)
                .filter_map(|(tie, _)| techniques.by_id(&tie.joint_move)),
        );
        moves.sort_by_key(|technique| &technique.id);
        moves.dedup_by_key(|technique| &technique.id);
        moves
    }

    /// Returns who would join in a move, or `None` if it is not a joint one.
    ///
    /// # Errors
    ///
    /// Fails if no partner in it stands where they must.
    pub fn partner_in(
        self,
        user: FighterId,
        action: &MoveId,
    ) -> Result<Option<FighterId>, BattleRefusal> {
        let MoveId::Technique(technique) = action else {
            return Ok(None);
        };
        let mut refusal = None;
        for (tie, partner) in self
            .ties(user)
            .filter(|(tie, _)| tie.joint_move == *technique)
        {
            let name = || self.short_name(partner);
            let is_beside = self.beside(user).any(|friend| friend == partner);
            refusal = Some(match (tie.is_grudge, is_beside) {
                _ if self.fighter(partner).is_out => BattleRefusal::PartnerDown(name()),
                (false, false) => BattleRefusal::PartnerTooFar(name()),
                (true, true) => BattleRefusal::PartnerTooNear(name()),
                (false, true) | (true, false) => return Ok(Some(partner)),
            });
        }
        refusal.map_or(Ok(None), Err)
    }
}

impl BattleContext<'_, '_> {
    /// Has `partner` make the same move on the same target. It costs them no time, but starts their
    /// cooldown too.
    pub(super) fn join_in(
        &mut self,
        partner: FighterId,
        action: &Move,
        intent: &Intent,
    ) -> Option<()> {
        let field = self.field()?;
        if field.fighter(partner).is_out
            || field.in_reach(partner, &intent.action, action).is_empty()
        {
            return Some(());
        }
        let intent = Intent {
            target: field.current_target(partner, action, intent),
            ..intent.clone()
        };
        self.emit(partner, FighterEvent::Committed(intent.action.clone()));
        self.emit(partner, FighterEvent::JoinedIn);
        self.mover = Some(partner);
        let outcome = self.strike(partner, action, &intent);
        self.mover = None;
        outcome?;
        self.apply_to_user(partner, action)
    }
}
