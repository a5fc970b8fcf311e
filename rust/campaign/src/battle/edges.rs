//! What tilts a battle before it begins: surprise, the sites that have been taken, and the ship's
//! modules.

use kernel::dice::Dice;

use super::Battlefield;
use super::context::BattleContext;
use crate::common::board::Side;
use crate::content::{Ability, BattleEdge, Content, FoeId, GoodId};
use crate::state::{BoardEvent, Campaign, CommandContext, Event, PersonId, Reinforcements};

/// The tick at which reinforcements join.
const REINFORCEMENT_TICK: u32 = 170;
/// How long each flank holds the foes' first turns back.
const FLANK_DELAY: u32 = 55;

/// All that tilts one battle.
#[derive(Clone, Debug, Default)]
pub struct Edges {
    pub list: Vec<BattleEdge>,
    /// Someone who fights beside the party.
    pub ally: Option<PersonId>,
}

impl Edges {
    /// Lists the foes who are added at the start.
    pub fn extra_foes(&self) -> impl Iterator<Item = &FoeId> {
        self.list.iter().filter_map(|edge| match edge {
            BattleEdge::Foe(foe) => Some(foe),
            _ => None,
        })
    }

    /// Returns the foes who join later, if any do.
    pub fn reinforcements(&self) -> Option<Reinforcements> {
        let foes = Vec::from_iter(self.list.iter().flat_map(|edge| match edge {
            BattleEdge::Reinforcements(foes) => foes.clone(),
            _ => Vec::new(),
        }));
        (!foes.is_empty()).then_some(Reinforcements {
            tick: REINFORCEMENT_TICK,
            foes,
        })
    }

    /// Returns how much later than usual the foes first act. If they do, they are also out of place.
    pub(super) fn flank_delay(&self) -> u32 {
        let flanks = self
            .list
            .iter()
            .filter(|edge| matches!(edge, BattleEdge::Flank));
        FLANK_DELAY * flanks.count().min(2) as u32
    }
}

/// Lists the goods that the ship's modules give for each battle.
pub(crate) fn support<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> impl Iterator<Item = &'a GoodId> {
    campaign
        .working_modules(content)
        .filter_map(|module| match &module.ability {
            Ability::Support(good) => Some(good),
            _ => None,
        })
}

/// Gives the party one of each good that the ship supports it with, or takes what is left away.
pub(super) fn set_support(context: &mut CommandContext, is_given: bool) {
    for good in Vec::from_iter(support(context.content, context.campaign())) {
        context.emit(Event::GoodsSet(good.clone(), is_given.into()));
    }
}

impl Battlefield<'_, '_> {
    /// Whether a good comes from the ship, and so costs nothing to use.
    pub(crate) fn is_support(self, good: &GoodId) -> bool {
        support(self.content, self.campaign).any(|given| given == good)
    }
}

impl BattleContext<'_, '_> {
    /// Gives the statuses and places the features, once everyone is on the board.
    pub(super) fn apply_edges(&mut self, edges: &Edges, dice: &mut Dice) -> Option<()> {
        for edge in &edges.list {
            let (side, status) = match edge {
                BattleEdge::FoeStatus(status) => (Side::Foes, status),
                BattleEdge::PartyStatus(status) => (Side::Party, status),
                BattleEdge::Features(placement) => {
                    self.scatter(std::slice::from_ref(placement), Some(dice))?;
                    continue;
                }
                BattleEdge::Reinforcements(_)
                | BattleEdge::Foe(_)
                | BattleEdge::Ally
                | BattleEdge::Flank => continue,
            };
            for id in Vec::from_iter(self.field()?.standing(side)) {
                self.add_status(id, status)?;
            }
        }
        Some(())
    }

    /// Brings the reinforcements on, if their time has come and the fight is not decided.
    pub(super) fn reinforce(&mut self) -> Option<()> {
        let field = self.field()?;
        let due = field.battle.reinforcements.clone();
        if let Some(due) =
            due.filter(|due| due.tick <= field.battle.now && field.result().is_none())
        {
            self.emit_board(BoardEvent::Reinforced);
            due.foes.iter().try_for_each(|kind| self.summon(kind))?;
        }
        Some(())
    }
}
