//! Puts a foe in a situation that a designer describes, to see which habit it would use.

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;
use serde::Deserialize;

use super::Scenario;
use crate::battle::{BattleSetup, StagedFighter, staging};
use crate::common::tables::{MAX_FOES, MAX_PARTY_SIZE};
use crate::content::{Consequence, Content};
use crate::pipeline::{self, Command};
use crate::state::{Campaign, CommandContext, FighterId, PersonId};
use crate::story::consequence::apply_consequence;

const MAX_TURNS: usize = 100;

/// The moment at which a foe chooses its next move.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HabitTrial {
    pub danger: u32,
    pub party: Vec<StagedFighter>,
    /// The foe that chooses, and then its allies.
    pub foes: Vec<StagedFighter>,
    /// The habit that it used on each of its earlier turns, if any.
    #[serde(default)]
    pub history: Vec<Option<usize>>,
}

impl HabitTrial {
    /// Builds a campaign whose battle is at that moment, and says which fighter chooses.
    ///
    /// # Errors
    ///
    /// Fails with a message if no real battle could look like this.
    pub fn stage(&self, content: &Content) -> Result<(Campaign, FighterId), Text> {
        self.check()?;
        let mut campaign = Scenario::default().start(content)?;
        let mut context = CommandContext::new(content, &mut campaign);
        for _ in 1..self.party.len() {
            apply_consequence(&mut context, PersonId::LEADER, &Consequence::Recruit);
        }
        let kinds = self.foes.iter().filter_map(|foe| foe.kind.clone());
        let fight = Command::Fight(BattleSetup::plain(kinds.collect(), self.danger));
        pipeline::run(content, &mut campaign, &fight).map_err(|refusal| refusal.text())?;
        let fighters = Vec::from_iter(self.party.iter().chain(&self.foes));
        let mut context = CommandContext::new(content, &mut campaign);
        let subject = staging::stage(&mut context, &fighters, &self.history)
            .ok_or_else(|| text!("That battle can't begin."))?;
        Ok((campaign, subject))
    }

    fn check(&self) -> Result<(), Text> {
        let is_sound = |side: &[StagedFighter], most, are_foes| {
            let cells = BTreeSet::from_iter(side.iter().map(|fighter| fighter.cell));
            (1..=most).contains(&side.len())
                && cells.len() == side.len()
                && (side.iter()).all(|fighter| fighter.kind.is_some() == are_foes)
        };
        if !is_sound(&self.party, MAX_PARTY_SIZE, false) || !is_sound(&self.foes, MAX_FOES, true) {
            Err(text!(
                "A battle has 1 to {party} of the party and 1 to {foes} foes, each in a cell of their own.",
                party = MAX_PARTY_SIZE,
                foes = MAX_FOES
            ))
        } else if self.party.iter().all(|member| member.health == 0) {
            Err(text!("The whole party has fallen, so the battle is over."))
        } else if self.foes.first().is_some_and(|foe| foe.health == 0) {
            Err(text!("A foe that has fallen chooses nothing."))
        } else if self.history.len() >= MAX_TURNS {
            Err(text!(
                "The last turn that can be tried is {most}.",
                most = MAX_TURNS
            ))
        } else {
            Ok(())
        }
    }
}
