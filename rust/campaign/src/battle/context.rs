//! The state that the battle rules share while they carry out one command.

use kernel::dice::Dice;

use super::Battlefield;
use crate::common::streams::Stream;
use crate::content::StatusId;
use crate::state::{BoardEvent, CommandContext, Event, FighterEvent, FighterId};

/// Statuses and features can trigger each other in a loop, so only this many may in one turn.
const MAX_TRIGGERS_PER_TURN: u32 = 64;

/// A `CommandContext` together with the battle's dice. The rules are methods on it. They return
/// `Option` so that `?` stops them: `None` means that the battle has ended.
pub(super) struct BattleContext<'context, 'a> {
    pub context: &'context mut CommandContext<'a>,
    pub rolls: Rolls,
    /// The partner who is joining in a move, and who has the credit for it instead of the actor.
    pub mover: Option<FighterId>,
    triggers_this_turn: u32,
}

/// Where rolls come from. A preview must not show the real ones, so it assumes that everything
/// hits, that nothing goes wrong, and that damage is at one end of its range.
pub(super) enum Rolls {
    Real(Box<Dice>),
    Lowest,
    Highest,
    /// As `Lowest`, but whatever can miss does.
    Missing,
}

impl Rolls {
    /// Rolls for something that the roller hopes for.
    pub(super) fn succeeds(&mut self, chance: u32) -> bool {
        match self {
            Self::Real(dice) => dice.chance(chance),
            Self::Lowest | Self::Highest => chance > 0,
            Self::Missing => chance >= 100,
        }
    }

    /// Rolls for a mishap.
    pub(super) fn goes_wrong(&mut self, chance: u32) -> bool {
        match self {
            Self::Real(dice) => dice.chance(chance),
            Self::Lowest | Self::Highest | Self::Missing => chance >= 100,
        }
    }

    pub(super) fn between(&mut self, least: i64, most: i64) -> i64 {
        match self {
            Self::Real(dice) => dice.between(least as i32, most as i32),
            Self::Lowest | Self::Missing => least,
            Self::Highest => most,
        }
    }
}

impl<'context, 'a> BattleContext<'context, 'a> {
    /// Rolls real dice from `stream`, which differ for each turn.
    pub(super) fn new(context: &'context mut CommandContext<'a>, stream: Stream) -> Self {
        let campaign = context.campaign();
        let turns = campaign.battle().map_or(0, |battle| battle.turns);
        let dice = stream.dice_at(
            campaign.world_seed(),
            &[campaign.battles().into(), turns.into()],
        );
        Self::with_rolls(context, Rolls::Real(dice.into()))
    }

    pub(super) fn with_rolls(context: &'context mut CommandContext<'a>, rolls: Rolls) -> Self {
        Self {
            context,
            rolls,
            mover: None,
            triggers_this_turn: 0,
        }
    }

    pub(crate) fn begin_turn(&mut self, id: FighterId) {
        self.triggers_this_turn = 0;
        self.emit(id, FighterEvent::TurnCame);
    }

    /// Counts a trigger. It returns false if the turn's limit is reached, and whatever was
    /// triggered must then do nothing.
    pub(super) fn may_trigger(&mut self) -> bool {
        self.triggers_this_turn += 1;
        self.triggers_this_turn <= MAX_TRIGGERS_PER_TURN
    }

    /// As [`Self::may_trigger`], and records that it is one of `bearer`'s statuses.
    pub(crate) fn trigger(&mut self, bearer: FighterId, status: &StatusId) -> bool {
        let may_act = self.may_trigger();
        if may_act {
            self.emit(bearer, FighterEvent::Reacted(status.clone()));
        }
        may_act
    }

    /// Returns the battle, or `None` once it has ended.
    pub(crate) fn field(&self) -> Option<Battlefield<'a, '_>> {
        Battlefield::of(self.context.content, self.context.campaign())
            .filter(|field| field.battle.ending.is_none())
    }

    pub(crate) fn emit(&mut self, id: FighterId, event: FighterEvent) {
        self.context.emit(Event::Battle(id, event));
    }

    pub(super) fn emit_board(&mut self, event: BoardEvent) {
        self.context.emit(Event::Board(event));
    }
}
