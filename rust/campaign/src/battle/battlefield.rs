//! Read-only questions about a battle: who is in it, and what their stats and moves are.

use std::sync::Arc;

use kernel::effects::EffectSource;
use kernel::text;
use kernel::text::Text;

use super::spawn;
use crate::common::board::{BOARD_SIZE, Side};
use crate::common::tables::Pool;
use crate::content::{
    ArenaDef, Catalogue, Condition, Content, DANGER, Definition, FoeDef, Move, StatusDef,
    TechniqueDef,
};
use crate::state::{
    Battle, Campaign, EffectLayer, Fighter, FighterId, FighterKind, Intent, MoveId, Person,
    PersonId, Stats,
};

/// A fighter with this tag can't be interrupted or delayed by an enemy.
const STEADY: &str = "steady";

/// A read-only handle on the battle in progress. Its methods panic if they are given a
/// [`FighterId`] that is not from this battle.
#[derive(Clone, Copy)]
pub struct Battlefield<'a, 'state> {
    pub content: &'a Content,
    pub campaign: &'state Campaign,
    pub battle: &'state Battle,
}

impl<'a, 'state> Battlefield<'a, 'state> {
    /// Returns the campaign's battle, or `None` if there is none.
    pub fn of(content: &'a Content, campaign: &'state Campaign) -> Option<Self> {
        Some(Self {
            content,
            campaign,
            battle: campaign.battle()?,
        })
    }

    /// Returns the saved state of a fighter.
    pub fn fighter(self, id: FighterId) -> &'state Fighter {
        &self.battle.fighters[id.0]
    }

    /// Lists the fighters of both sides, including those who are out.
    pub fn everyone(self) -> impl Iterator<Item = FighterId> + use<> {
        (0..self.battle.fighters.len()).map(FighterId)
    }

    /// Lists the fighters of one side, including those who are out.
    pub fn side(self, side: Side) -> impl Iterator<Item = FighterId> {
        self.everyone()
            .filter(move |&id| self.fighter(id).side() == side)
    }

    /// Lists the fighters of one side who are still fighting.
    pub fn standing(self, side: Side) -> impl Iterator<Item = FighterId> {
        self.side(side).filter(move |&id| !self.fighter(id).is_out)
    }

    /// Lists those who are still fighting, in the order of their next turns. The party wins ties.
    pub(crate) fn turn_order(self) -> Vec<FighterId> {
        let mut order = Vec::from_iter(self.standing(Side::Party).chain(self.standing(Side::Foes)));
        order.sort_by_key(|&id| self.fighter(id).next);
        order
    }

    /// Returns the person behind a fighter, or `None` for a foe.
    pub fn person(self, id: FighterId) -> Option<&'state Person> {
        self.campaign.company().person(self.fighter(id).person()?)
    }

    /// Returns the fighter that a person is, or `None` if they are not in the battle.
    pub fn fighter_of(self, person: PersonId) -> Option<FighterId> {
        self.everyone()
            .find(|&id| self.fighter(id).person() == Some(person))
    }

    /// Lists those of a fighter's own side who stand beside them.
    pub fn beside(self, id: FighterId) -> impl Iterator<Item = FighterId> {
        let fighter = self.fighter(id);
        self.standing(fighter.side())
            .filter(move |&other| self.fighter(other).cell.is_beside(fighter.cell))
    }

    /// Returns a foe's definition, or `None` for a party member or a foe whose mod is off.
    pub fn foe(self, id: FighterId) -> Option<&'a FoeDef> {
        match &self.fighter(id).who {
            FighterKind::Foe { kind, .. } => self.content.battle.foes.by_id(kind),
            FighterKind::Person { .. } => None,
        }
    }

    /// Returns the battle's arena. Without one, it is the first for the place where the company is.
    pub fn arena(self) -> Option<&'a ArenaDef> {
        let arenas = &self.content.battle.arenas;
        let own = arenas
            .iter()
            .find(|arena| Some(&arena.id) == self.battle.arena.as_ref());
        own.or_else(|| {
            spawn::arenas_for(
                self.content,
                spawn::habitat_here(self.content, self.campaign),
            )
            .first()
            .copied()
        })
    }

    /// Returns a fighter's full name. Foes of the same kind get a letter to tell them apart.
    pub fn name(self, id: FighterId) -> Text {
        let FighterKind::Foe { kind, .. } = &self.fighter(id).who else {
            return self.person(id).map(Person::name).unwrap_or_default();
        };
        let is_same_kind = |&other: &FighterId| matches!(&self.fighter(other).who, FighterKind::Foe { kind: other_kind, .. } if other_kind == kind);
        let same_kind: Vec<_> = self.everyone().filter(is_same_kind).collect();
        let letter = same_kind
            .iter()
            .zip('A'..)
            .find(|&(&other, _)| other == id && same_kind.len() > 1);
        let letter = letter.map(|(_, letter)| Text::verbatim(letter));
        Text::join(
            " ",
            [self.content.battle.foes.name_of(kind)]
                .into_iter()
                .chain(letter),
        )
    }

    /// Returns a party member's first name, or a foe's full name.
    pub fn short_name(self, id: FighterId) -> Text {
        self.person(id)
            .map_or_else(|| self.name(id), Person::short_name)
    }

    /// Returns the ticks until a fighter's next turn.
    pub fn ticks_until_turn(self, id: FighterId) -> u32 {
        self.fighter(id).next.saturating_sub(self.battle.now)
    }

    /// Returns the tick at which a fighter next steps and chooses. For one of the party, that is
    /// after any slow move has landed and they have recovered from it.
    pub(super) fn next_choice_of(self, id: FighterId) -> u32 {
        let slow_move = self
            .intended_move(id)
            .filter(|_| !self.fighter(id).is_foe());
        self.fighter(id).next
            + slow_move.map_or(0, |(intent, action)| {
                self.recovery(id, &intent.action, action)
            })
    }

    /// Returns a fighter's stats, with their statuses and the difficulty applied.
    pub fn stats(self, id: FighterId) -> Arc<Stats> {
        self.campaign.fighter_stats(id, || {
            let scaled = |source| EffectSource {
                locals: vec![(DANGER, self.battle.danger.into())],
                ..source
            };
            let mut sources = self
                .person(id)
                .map(|person| Stats::sources(self.content, person))
                .unwrap_or_default();
            sources.extend(
                self.foe(id)
                    .map(|foe| scaled(EffectLayer::FoeKind.source(foe, &foe.effects))),
            );
            let difficulty = self
                .campaign
                .saga()
                .difficulty(self.content)
                .filter(|_| self.fighter(id).is_foe());
            sources.extend(
                difficulty.map(|difficulty| {
                    EffectLayer::Difficulty.source(difficulty, &difficulty.effects)
                }),
            );
            sources.extend(
                self.statuses(id)
                    .map(|status| scaled(EffectLayer::Status.source(status, &status.effects))),
            );
            Stats::from_sources(self.content, sources)
        })
    }

    /// Lists the statuses that a fighter has.
    pub fn statuses(self, id: FighterId) -> impl Iterator<Item = &'a StatusDef> {
        self.fighter(id)
            .statuses
            .keys()
            .filter_map(move |status| self.content.battle.statuses.by_id(status))
    }

    /// Returns the current value and the maximum of one of a fighter's pools.
    pub fn pool(self, id: FighterId, pool: Pool) -> (i64, i64) {
        let stats = self.stats(id);
        let maximum = stats.maximum(pool);
        match (&self.fighter(id).who, self.person(id)) {
            (_, Some(person)) => (stats.current(person, pool), maximum),
            (FighterKind::Foe { wounds, .. }, _) if pool == Pool::Health => {
                ((maximum - wounds).max(0), maximum)
            }
            _ => (maximum, maximum),
        }
    }

    /// Returns a fighter's current health.
    pub fn health(self, id: FighterId) -> i64 {
        self.pool(id, Pool::Health).0
    }

    /// Lists the techniques that a fighter has brought, and then their joint moves.
    pub fn techniques(self, id: FighterId) -> Vec<&'a TechniqueDef> {
        let brought =
            |person: &Person| person.brought_techniques(&self.content.people, &self.stats(id));
        let mut techniques = self.person(id).map(brought).unwrap_or_default();
        techniques.extend(self.joint_moves(id));
        techniques
    }

    /// Whether the move is a technique that `user` has still to prove.
    pub(crate) fn is_unproved(self, user: FighterId, id: &MoveId) -> bool {
        let MoveId::Technique(id) = id else {
            return false;
        };
        let technique = self.content.people.techniques.by_id(id);
        technique
            .zip(self.person(user))
            .is_some_and(|(technique, person)| !person.has_proved(technique))
    }

    /// Looks up a move's definition. It is `None` if the content has no such move.
    pub fn action(self, user: FighterId, id: &MoveId) -> Option<&'a Move> {
        let battle = &self.content.battle;
        Some(match id {
            MoveId::Tackle => &battle.basics.tackle,
            MoveId::Defend => &battle.basics.defend,
            MoveId::Technique(id) => &self.content.people.techniques.by_id(id)?.action,
            MoveId::Good(id) => &battle.goods.by_id(id)?.action,
            MoveId::Habit(index) => &self.foe(user)?.habits.get(*index)?.action,
        })
    }

    /// Returns the name that the player sees for a move.
    pub(crate) fn action_name(self, user: FighterId, id: &MoveId) -> Text {
        match id {
            MoveId::Tackle => text!("Tackle"),
            MoveId::Defend => text!("Defend"),
            MoveId::Technique(id) => self.content.people.techniques.name_of(id),
            MoveId::Good(id) => self.content.battle.goods.name_of(id),
            MoveId::Habit(index) => self
                .foe(user)
                .map(|foe| {
                    foe.habits
                        .get(*index)
                        .map_or(foe.name(), |habit| habit.name())
                })
                .unwrap_or_default(),
        }
    }

    /// Returns the move that a foe plans or a party member is winding up, or `None` if there is
    /// none.
    pub fn intended_move(self, id: FighterId) -> Option<(&'state Intent, &'a Move)> {
        let intent = self.fighter(id).intent.as_ref()?;
        Some((intent, self.action(id, &intent.action)?))
    }

    /// Whether a fighter has begun a slow move that has not landed yet.
    pub fn is_winding_up(self, id: FighterId) -> bool {
        self.intended_move(id)
            .is_some_and(|(_, action)| action.windup > 0)
    }

    pub(crate) fn is_steady(self, id: FighterId) -> bool {
        self.stats(id).has_tag(STEADY)
    }

    /// Whether a fighter is winding up and is not immune to interruption.
    pub(crate) fn can_be_interrupted(self, id: FighterId) -> bool {
        self.is_winding_up(id) && !self.is_steady(id)
    }

    /// Whether `condition` is true of the fighter `target_id`, from the point of view of `user`.
    pub(crate) fn meets_condition(
        self,
        condition: &Condition,
        target_id: FighterId,
        user: FighterId,
    ) -> bool {
        let fighter = self.fighter(target_id);
        let (health, maximum) = self.pool(target_id, Pool::Health);
        let is_alone = || self.standing(fighter.side()).count() == 1;
        match condition {
            Condition::Hurt(percent) => 100 * health <= i64::from(*percent) * maximum,
            Condition::Unhurt => health == maximum,
            Condition::Has(id) => fighter.statuses.contains_key(id),
            Condition::Lacks(id) => !fighter.statuses.contains_key(id),
            Condition::WindingUp => self.is_winding_up(target_id),
            Condition::Alone => is_alone(),
            Condition::Accompanied => !is_alone(),
            Condition::InFront => fighter.cell.rank() == 0,
            Condition::AtBack => fighter.cell.rank() == BOARD_SIZE - 1,
            Condition::Flanked => self.beside(target_id).next().is_some(),
            Condition::Isolated => self.beside(target_id).next().is_none(),
            Condition::Beside => self.beside(user).any(|id| id == target_id),
            Condition::InLane => fighter.cell.lane() == self.fighter(user).cell.lane(),
            Condition::Distracted => {
                let impact = self.intended_impact(&self.board(), target_id);
                self.is_winding_up(target_id)
                    || !impact
                        .is_some_and(|impact| impact.places.contains(self.fighter(user).place()))
            }
        }
    }
}
