//! Checks and carries out the party's battle commands.

use serde::{Deserialize, Serialize};

use super::context::BattleContext;
use super::tactics::Attention;
use super::{Battlefield, Bribe, aftermath};
use crate::common::board::{Cell, Side};
use crate::common::refusal::{BattleRefusal, require};
use crate::common::streams::Stream;
use crate::common::tables::{Pool, Skill};
use crate::content::{Catalogue, Content, Move, Targeting, Trigger};
use crate::person::{health, skills, techniques};
use crate::state::{Campaign, CommandContext, Event, FighterEvent, Intent, MoveId, Target};

/// A move gives skill points only this many times in a battle, so that farming a weak foe is
/// pointless.
const USES_THAT_TEACH: u32 = 4;
const SKILL_POINTS_PER_MOVE: u64 = 3;

/// What the party member whose turn it is does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum BattleCommand {
    /// Takes the free step, in place of any that was taken this turn. A step to where the turn
    /// began takes it back.
    Step(Cell),
    /// Makes a move. `target` must be given if the move needs a chosen target, and otherwise must
    /// not.
    Use {
        action: MoveId,
        target: Option<Target>,
    },
    /// Plays the whole turn as the bot would.
    Auto,
    /// Plays out a fight that the party can't lose.
    Resolve,
    /// Tries to escape. A failure costs the turn.
    Run,
    /// Offers the foes ore to leave.
    Bribe(Bribe),
    /// Closes a battle that has ended.
    Leave,
}

pub(crate) fn check(
    content: &Content,
    campaign: &Campaign,
    command: &BattleCommand,
) -> Result<(), BattleRefusal> {
    let field = Battlefield::of(content, campaign).ok_or(BattleRefusal::NoBattle)?;
    match (command, &field.battle.ending) {
        (BattleCommand::Leave, Some(_)) | (BattleCommand::Run | BattleCommand::Auto, None) => {
            Ok(())
        }
        (BattleCommand::Leave, None) => Err(BattleRefusal::NotOver),
        (_, Some(_)) => Err(BattleRefusal::Over),
        (BattleCommand::Step(to), None) => field.check_step(*to),
        (BattleCommand::Resolve, None) => field
            .resolution_cost()
            .map(drop)
            .ok_or(BattleRefusal::NotCertain),
        (BattleCommand::Bribe(bribe), None) => field.check_bribe(*bribe),
        (BattleCommand::Use { action, target }, None) => {
            let usable = field.usable_move(action)?;
            // A move that is aimed at a cell can also name the foe who stands there.
            let names_a_foe = |target: Target| {
                field
                    .standing(Side::Foes)
                    .any(|foe| target == Target::Fighter(foe))
            };
            let is_offered = field.target_options(action, usable).contains(target)
                || usable.target == Targeting::Cell && target.is_some_and(names_a_foe);
            require(is_offered, BattleRefusal::BadTarget)
        }
    }
}

impl<'a> Battlefield<'a, '_> {
    /// Lists every move that the acting fighter has, whether or not it can be used now.
    pub fn known_moves(self) -> Vec<MoveId> {
        let techniques = self
            .techniques(self.battle.actor)
            .into_iter()
            .map(|technique| MoveId::Technique(technique.id.clone()));
        let goods = self
            .content
            .battle
            .goods
            .iter()
            .filter(|good| self.campaign.company().stock(&good.id) > 0);
        [MoveId::Tackle, MoveId::Defend]
            .into_iter()
            .chain(techniques)
            .chain(goods.map(|good| MoveId::Good(good.id.clone())))
            .collect()
    }

    /// Returns a move's definition if the acting fighter can use it now.
    ///
    /// # Errors
    ///
    /// Fails if the move is unknown, out of stock, silenced, on cooldown, too costly or has no
    /// target.
    pub fn usable_move(self, id: &MoveId) -> Result<&'a Move, BattleRefusal> {
        let actor = self.battle.actor;
        let unknown = || BattleRefusal::NotKnown(self.action_name(actor, id).to_string());
        let action = self.action(actor, id).ok_or_else(unknown)?;
        let turns = self.fighter(actor).cooldown_left(id, action.cooldown);
        let (mana, health_cost) = (self.mana_cost(actor, action), i64::from(action.blood));
        Err(match id {
            MoveId::Technique(id)
                if self
                    .techniques(actor)
                    .iter()
                    .all(|technique| technique.id != *id) =>
            {
                let name = self.content.people.techniques.name_of(id);
                if self
                    .person(actor)
                    .is_some_and(|person| person.techniques.contains_key(id))
                {
                    BattleRefusal::NotBrought(name)
                } else {
                    BattleRefusal::NotLearned(name)
                }
            }
            MoveId::Good(id) if self.campaign.company().stock(id) == 0 => BattleRefusal::NoneLeft,
            _ if self.is_silenced(actor, action) => BattleRefusal::Silenced,
            _ if turns > 0 => BattleRefusal::OnCooldown { turns },
            _ if mana > self.pool(actor, Pool::Mana).0 => BattleRefusal::ManaShort { needed: mana },
            _ if health_cost > 0 && health_cost >= self.health(actor) => {
                BattleRefusal::HealthShort {
                    needed: health_cost,
                }
            }
            _ if self.in_reach(actor, id, action).is_empty() => BattleRefusal::NoTarget,
            _ => return self.partner_in(actor, id).map(|_| action),
        })
    }
}

pub(crate) fn execute(context: &mut CommandContext, command: &BattleCommand) {
    let stream = match command {
        BattleCommand::Leave => return aftermath::leave(context),
        BattleCommand::Resolve => Stream::Resolution,
        _ => Stream::Battle,
    };
    let mut battle_context = BattleContext::new(context, stream);
    battle_context.carry_out_command(command);
    if !matches!(command, BattleCommand::Step(_) | BattleCommand::Resolve) {
        battle_context.run_until_choice();
    }
}

impl BattleContext<'_, '_> {
    /// Does what the command says, and stops before anyone else's turn.
    pub(super) fn carry_out_command(&mut self, command: &BattleCommand) -> Option<()> {
        let actor = self.field()?.battle.actor;
        match command {
            BattleCommand::Step(to) => {
                self.emit(actor, FighterEvent::Stepped(*to));
                Some(())
            }
            BattleCommand::Auto => self.play_turn(Attention::FULL),
            BattleCommand::Resolve => self.play_out(Attention::FULL),
            BattleCommand::Leave => None,
            BattleCommand::Use { action, target } => self.after_step(|rules| {
                rules.use_move(Intent {
                    action: action.clone(),
                    target: *target,
                    aim: Vec::new(),
                })?;
                rules.work_on_goal(actor, action)
            }),
            BattleCommand::Run => self.after_step(Self::try_escape),
            BattleCommand::Bribe(bribe) => self.after_step(|rules| rules.bribe(*bribe)),
        }
    }

    /// Makes the actor's step final, and then has them `act` unless it felled them.
    fn after_step(&mut self, act: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.finish_step()?;
        let field = self.field()?;
        let actor = field.battle.actor;
        if field.fighter(actor).is_out {
            return Some(());
        }
        let has_stepped = field.battle.stepped_from.is_some();
        act(self)?;
        // These come after the move, so that it is made with the odds that were shown.
        self.fire(
            actor,
            if has_stepped {
                Trigger::Step
            } else {
                Trigger::Stand
            },
            None,
        )
    }

    fn use_move(&mut self, intent: Intent) -> Option<()> {
        let field = self.field()?;
        let actor = field.battle.actor;
        let action = field.action(actor, &intent.action)?;
        let (person, now) = (field.fighter(actor).person()?, field.battle.now);
        let (mana, windup) = (field.mana_cost(actor, action), field.windup(actor, action));
        let teaches = field.fighter(actor).times_used(&intent.action) < USES_THAT_TEACH;
        self.emit(actor, FighterEvent::Committed(intent.action.clone()));
        health::strain(self.context, person, Pool::Mana, mana);
        health::strain(self.context, person, Pool::Health, action.blood.into());
        if let MoveId::Good(id) = &intent.action {
            let left = self
                .context
                .campaign()
                .company()
                .stock(id)
                .saturating_sub(1);
            self.context.emit(Event::GoodsSet(id.clone(), left));
        }
        let id = intent.action.clone();
        if action.windup > 0 {
            self.emit(actor, FighterEvent::Intended(Some(intent)));
            self.emit(actor, FighterEvent::Scheduled(now + windup));
        } else {
            self.perform(actor, intent);
        }

        // Skills are trained last, so that the move is made with the odds that were shown.
        let skill = match &id {
            _ if !teaches => return Some(()),
            MoveId::Technique(id) => {
                let technique = self.context.content.people.techniques.by_id(id)?;
                techniques::practise(self.context, person, technique);
                technique.trains
            }
            MoveId::Tackle => Skill::Athletics,
            MoveId::Defend => Skill::Endurance,
            MoveId::Good(_) | MoveId::Habit(_) => Skill::SleightOfHand,
        };
        skills::train(self.context, person, skill, SKILL_POINTS_PER_MOVE);
        Some(())
    }
}
