//! Notices the deeds that earn marks and form ties, and hands those out when the battle ends.

use super::Battlefield;
use super::context::BattleContext;
use crate::common::board::Side;
use crate::common::streams::Stream;
use crate::common::tables::Pool;
use crate::content::{Condition, Milestone, Trigger};
use crate::person::{milestones, ties};
use crate::state::{
    BattleResult, ChronicleEntry, CommandContext, FighterEvent, FighterId, PersonId,
};

const KILLS_FOR_A_SLAUGHTER: u32 = 3;
const PARTY_FOR_A_LAST_STAND: usize = 3;
/// A win with this percentage of health or less is a close call.
const CLOSE_CALL_PERCENT: u8 = 20;
/// Healing someone with this percentage of health or less is a rescue.
pub(super) const RESCUE_PERCENT: u8 = 34;
/// Felling a foe with this percentage of health or less steals another's kill.
const NEARLY_DEAD_PERCENT: i64 = 20;

/// One person's deed, with the friend whom it concerned.
pub(super) type Act = (PersonId, Milestone, Option<PersonId>);

/// How a fighter stood just before a blow.
#[derive(Clone, Copy)]
pub(super) struct BeforeTheBlow {
    last_struck_by: Option<FighterId>,
    was_nearly_dead: bool,
}

impl Battlefield<'_, '_> {
    pub(super) fn before_the_blow(self, id: FighterId) -> BeforeTheBlow {
        let (health, maximum) = self.pool(id, Pool::Health);
        BeforeTheBlow {
            last_struck_by: self.fighter(id).last_struck_by,
            was_nearly_dead: 100 * health <= NEARLY_DEAD_PERCENT * maximum,
        }
    }

    /// Lists the deeds of the whole battle, with those that only its end can show.
    pub(super) fn acts(self, result: BattleResult) -> Vec<Act> {
        let (party, is_won) = (
            Vec::from_iter(self.side(Side::Party)),
            result == BattleResult::Victory,
        );
        let had_a_boss = self.side(Side::Foes).any(|id| self.is_boss(id));
        let mut acts = Vec::new();
        for &id in &party {
            let fighter = self.fighter(id);
            let Some(person) = fighter.person() else {
                continue;
            };
            let is = |condition| self.meets_condition(&condition, id, id);
            let (has_won, has_run) = (
                is_won && !fighter.is_out,
                result == BattleResult::Escaped && id == self.battle.actor,
            );
            let is_last = party.len() >= PARTY_FOR_A_LAST_STAND && is(Condition::Alone);
            let at_the_end = [
                (Milestone::Flight, has_run),
                (Milestone::LastStand, has_won && is_last),
                (
                    Milestone::Unscathed,
                    has_won && had_a_boss && fighter.blows_taken == 0,
                ),
                (
                    Milestone::CloseCall,
                    has_won && is(Condition::Hurt(CLOSE_CALL_PERCENT)),
                ),
                (Milestone::Slaughter, fighter.kills >= KILLS_FOR_A_SLAUGHTER),
            ];
            let done = at_the_end.into_iter().filter(|&(_, is_done)| is_done);
            acts.extend(done.map(|(milestone, _)| (person, milestone, None)));
            acts.extend(
                fighter
                    .acts
                    .iter()
                    .map(|&(milestone, friend)| (person, milestone, friend)),
            );
            let left_behind = party
                .iter()
                .map(|&friend| self.fighter(friend))
                .filter(|friend| has_run && friend.is_out);
            acts.extend(
                left_behind.map(|friend| (person, Milestone::Abandonment, friend.person())),
            );
        }
        acts
    }
}

impl BattleContext<'_, '_> {
    /// Records a deed of one of the party, unless they have done the same already.
    pub(super) fn witness(
        &mut self,
        id: FighterId,
        milestone: Milestone,
        friend: Option<FighterId>,
    ) -> Option<()> {
        let field = self.field()?;
        let fighter = field.fighter(id);
        let friend = friend.and_then(|friend| field.fighter(friend).person());
        if !fighter.is_foe() && !fighter.acts.contains(&(milestone, friend)) {
            self.emit(id, FighterEvent::Witnessed(milestone, friend));
        }
        Some(())
    }

    /// Draws the consequences of a fighter's fall for everyone else.
    pub(super) fn after_fall(&mut self, fallen: FighterId, before: BeforeTheBlow) -> Option<()> {
        let field = self.field()?;
        if field.fighter(fallen).is_foe() {
            return self.credit_kill(fallen, before);
        }
        let is_unhurt = |&id: &FighterId| field.meets_condition(&Condition::Unhurt, id, id);
        for bystander in Vec::from_iter(field.beside(fallen).filter(is_unhurt)) {
            self.witness(bystander, Milestone::Abandonment, Some(fallen))?;
        }
        self.fire_for_party(Trigger::FriendFalls, Some(fallen))
    }

    /// A foe's fall goes to whoever of the party is moving, however it came about.
    fn credit_kill(&mut self, foe: FighterId, before: BeforeTheBlow) -> Option<()> {
        let field = self.field()?;
        let killer = self.mover.unwrap_or(field.battle.actor);
        if field.fighter(killer).is_foe() {
            return Some(());
        }
        let is_felled_by_it = |&id: &FighterId| {
            let friend = field.fighter(id);
            id != killer && friend.is_out && friend.last_struck_by == Some(foe)
        };
        let avenged = field.side(Side::Party).filter(is_felled_by_it);
        let mut deeds = Vec::from_iter(avenged.map(|id| (Milestone::Vengeance, Some(id))));
        deeds.extend(
            field
                .is_boss(foe)
                .then_some((Milestone::Giantkilling, None)),
        );
        let is_a_friend = |&id: &FighterId| id != killer && !field.fighter(id).is_foe();
        if let Some(friend) = before.last_struck_by.filter(is_a_friend) {
            if field.beside(killer).any(|id| id == friend) {
                deeds.push((Milestone::SharedKill, Some(friend)));
            } else if before.was_nearly_dead {
                deeds.push((Milestone::StolenKill, Some(friend)));
            }
        }
        self.emit(killer, FighterEvent::Killed);
        for (milestone, friend) in deeds {
            self.witness(killer, milestone, friend)?;
        }
        self.fire(killer, Trigger::Kill, Some(foe))
    }
}

/// Gives the marks that `acts` have earned, and forms at most one tie.
pub(super) fn remember(context: &mut CommandContext, acts: &[Act]) {
    for &(person, milestone, _) in acts {
        milestones::reach(context, person, milestone);
    }
    let (campaign, kinds) = (context.campaign(), &context.content.people.ties);
    let mut dice = Stream::Ties.dice_at(campaign.world_seed(), &[campaign.battles().into()]);
    let formed = kinds.iter().find_map(|kind| {
        let cause = kind.forms.as_ref()?;
        let causes = acts
            .iter()
            .filter(|(_, milestone, _)| *milestone == cause.on);
        let pair = causes
            .filter_map(|&(person, _, friend)| Some([person, friend?]))
            .find(|&pair| {
                ties::can_form(campaign.company(), pair) && dice.chance(cause.chance.into())
            })?;
        Some((pair, kind.id.clone()))
    });
    if let Some((pair, kind)) = formed {
        ties::set(context, pair, Some(&kind));
        context.add_to_chronicle(ChronicleEntry::Tied(pair, kind));
    }
}
