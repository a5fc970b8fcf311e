//! The party's commands: whether one may be given, and what follows from it.

use serde::{Deserialize, Serialize};

use super::context::Bout;
use super::{Bribe, Field, aftermath};
use crate::common::refusal::{Hindrance, require};
use crate::common::tables::{Pool, Skill};
use crate::content::{Catalogue, Content, Move};
use crate::person::{health, skills, techniques};
use crate::state::{Campaign, Event, FighterId, Incident, Intent, MoveId, Turn};

/// Further uses in the same battle teach nothing, so that a last weak foe is not worth keeping.
const USES_THAT_TEACH: u32 = 4;
const SKILL_POINTS_PER_MOVE: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    /// `target` is given exactly when the move has one to choose.
    Use {
        action: MoveId,
        target: Option<FighterId>,
    },
    Run,
    Bribe(Bribe),
    /// Once it is over.
    Leave,
}

pub(crate) fn check(content: &Content, campaign: &Campaign, act: &Act) -> Result<(), Hindrance> {
    let field = Field::of(content, campaign).ok_or(Hindrance::NoBattle)?;
    match (act, &field.battle.ending) {
        (Act::Leave, Some(_)) | (Act::Run, None) => Ok(()),
        (Act::Leave, None) => Err(Hindrance::NotOver),
        (_, Some(_)) => Err(Hindrance::Over),
        (Act::Bribe(bribe), None) => field.check_bribe(*bribe),
        (Act::Use { action, target }, None) => {
            let is_offered = field.aims(field.usable(action)?).contains(target);
            require(is_offered, Hindrance::BadTarget)
        }
    }
}

impl<'a> Field<'a, '_> {
    /// Every move of the actor's, whether or not it can be used now.
    pub fn repertoire(self) -> Vec<MoveId> {
        let techniques = self
            .techniques(self.battle.actor)
            .into_iter()
            .map(|it| MoveId::Technique(it.id.clone()));
        let goods = self
            .content
            .battle
            .goods
            .iter()
            .filter(|it| self.campaign.company().stock(&it.id) > 0);
        [MoveId::Tackle, MoveId::Defend]
            .into_iter()
            .chain(techniques)
            .chain(goods.map(|it| MoveId::Good(it.id.clone())))
            .collect()
    }

    /// The move, if the actor can use it now.
    pub fn usable(self, id: &MoveId) -> Result<&'a Move, Hindrance> {
        let actor = self.battle.actor;
        let unknown = || Hindrance::NotKnown(self.action_name(actor, id).to_string());
        let action = self.action(actor, id).ok_or_else(unknown)?;
        let turns = self.fighter(actor).cooling(id, action.cooldown);
        let (mana, blood) = (self.mana_cost(actor, action), i64::from(action.blood));
        Err(match id {
            MoveId::Technique(id) if self.techniques(actor).iter().all(|it| it.id != *id) => {
                Hindrance::NotLearned(self.content.people.techniques.name_of(id))
            }
            MoveId::Good(id) if self.campaign.company().stock(id) == 0 => Hindrance::NoneLeft,
            _ if self.is_stifled(actor, action) => Hindrance::Silenced,
            _ if turns > 0 => Hindrance::Cooling { turns },
            _ if mana > self.pool(actor, Pool::Mana).0 => Hindrance::ManaShort { needed: mana },
            _ if blood > 0 && blood >= self.health(actor) => {
                Hindrance::BloodShort { needed: blood }
            }
            _ if self.in_reach(actor, action.target).is_empty() => Hindrance::NoTarget,
            _ => return Ok(action),
        })
    }

    /// Each `target` that the actor may give with a move.
    pub fn aims(self, action: &Move) -> Vec<Option<FighterId>> {
        if action.target.is_chosen() {
            self.in_reach(self.battle.actor, action.target)
                .into_iter()
                .map(Some)
                .collect()
        } else {
            vec![None]
        }
    }
}

pub(crate) fn execute(turn: &mut Turn, act: &Act) {
    if *act == Act::Leave {
        return aftermath::leave(turn);
    }
    let mut bout = Bout::new(turn);
    match act {
        Act::Use { action, target } => bout.choose(Intent {
            action: action.clone(),
            target: *target,
        }),
        Act::Run => bout.run(),
        Act::Bribe(bribe) => bout.bribe(*bribe),
        Act::Leave => None,
    };
    bout.run_the_clock();
}

impl Bout<'_, '_> {
    fn choose(&mut self, intent: Intent) -> Option<()> {
        let field = self.field()?;
        let actor = field.battle.actor;
        let action = field.action(actor, &intent.action)?;
        let (person, now) = (field.fighter(actor).person()?, field.battle.now);
        let (mana, windup) = (field.mana_cost(actor, action), field.windup(actor, action));
        let teaches = field.fighter(actor).times_used(&intent.action) < USES_THAT_TEACH;
        self.emit(actor, Incident::Committed(intent.action.clone()));
        health::strain(self.turn, person, Pool::Mana, mana);
        health::strain(self.turn, person, Pool::Health, action.blood.into());
        if let MoveId::Good(id) = &intent.action {
            let left = self.turn.campaign().company().stock(id).saturating_sub(1);
            self.turn.emit(Event::GoodsSet(id.clone(), left));
        }
        let id = intent.action.clone();
        if action.windup > 0 {
            self.emit(actor, Incident::Intended(Some(intent)));
            self.emit(actor, Incident::Scheduled(now + windup));
        } else {
            self.perform(actor, intent);
        }

        // Growth comes last, so that the move is made with the odds that were shown.
        let skill = match &id {
            _ if !teaches => return Some(()),
            MoveId::Technique(id) => {
                let technique = self.turn.content.people.techniques.by_id(id)?;
                techniques::practise(self.turn, person, technique);
                technique.trains
            }
            MoveId::Tackle => Skill::Athletics,
            MoveId::Defend => Skill::Endurance,
            MoveId::Good(_) | MoveId::Habit(_) => Skill::SleightOfHand,
        };
        skills::train(self.turn, person, skill, SKILL_POINTS_PER_MOVE);
        Some(())
    }
}
