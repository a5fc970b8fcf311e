//! Shows all that would follow from a choice, before it is made: what it does, and which blows then
//! land on whom.

use kernel::text;
use kernel::text::Text;

use super::outcome::{Effects, Outcome};
use super::threats::{blow_text, threats};
use super::{MenuChoice, SubmenuKind, Threat};
use crate::battle::foresight::{Assumption, Blow};
use crate::battle::{BattleCommand, Battlefield};
use crate::common::board::{Place, PlaceSet, Side};
use crate::state::{MoveId, Target};

/// What a choice would do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    /// What it does, to each fighter and feature.
    pub effects: Text,
    /// Which blows then land on whom.
    pub aftermath: Text,
    /// Whether any of the party, or anything on their board, is then harmed.
    pub is_dangerous: bool,
    /// The cells that it lands on.
    pub aimed: PlaceSet,
    pub outcomes: Vec<Outcome>,
    /// Who moves from where to where.
    pub moves: Vec<(Place, Place)>,
    /// The foes' blows afterwards, or `None` if the choice only opens a submenu.
    pub threats: Option<Vec<Threat>>,
}

impl Preview {
    /// Previews a choice that the menu or the board offers. It is empty if there is nothing to show.
    pub fn new(field: Battlefield, choice: &MenuChoice) -> Self {
        match choice {
            MenuChoice::Send(command @ (BattleCommand::Step(_) | BattleCommand::Use { .. })) => {
                Self::of_command(field, command).unwrap_or_default()
            }
            MenuChoice::Open(SubmenuKind::Targets(id)) => Self::of_reach(field, id),
            MenuChoice::Send(_) | MenuChoice::Open(_) | MenuChoice::GoToPage(_) => Self::default(),
        }
    }

    /// Shows the odds against each foe that a move could be aimed at.
    fn of_reach(field: Battlefield, id: &MoveId) -> Self {
        let actor = field.battle.actor;
        let targets = field
            .action(actor, id)
            .filter(|action| action.damage_effect().is_some())
            .map(|action| field.in_reach(actor, id, action));
        let outcome = |target| {
            let command = BattleCommand::Use {
                action: id.clone(),
                target: Some(Target::Fighter(target)),
            };
            Outcome::at(field, &command, field.fighter(target).place())
        };
        Self {
            outcomes: targets.into_iter().flatten().filter_map(outcome).collect(),
            ..Self::default()
        }
    }

    fn of_command(field: Battlefield, command: &BattleCommand) -> Option<Self> {
        let effects = Effects::of(field, command);
        let after = Battlefield::of(field.content, &effects.weakest.after)?;
        let journeys = field
            .everyone()
            .filter(|&id| !field.fighter(id).is_out)
            .map(|id| (field.fighter(id).place(), after.fighter(id).place()));
        let delay = (effects.aim.windup > 0)
            .then(|| text!("It lands in {ticks} ticks.", ticks = effects.aim.windup));
        let mut preview = Self {
            effects: Text::join(" ", delay.into_iter().chain(effects.sentences)),
            aimed: effects.aim.places,
            outcomes: effects.outcomes,
            moves: journeys.filter(|(from, to)| from != to).collect(),
            ..Self::default()
        };
        if effects.aim.windup > 0 {
            let waiting = field.rehearse(command, Assumption::LowestDamage, false);
            let waiting = Battlefield::of(field.content, &waiting.after)?;
            preview.follow_slow_move(waiting, after, effects.aim.windup);
        } else if effects.aim.can_miss() {
            let missed = field.rehearse(command, Assumption::Miss, false);
            preview.follow(after, Battlefield::of(field.content, &missed.after));
        } else {
            preview.follow(after, None);
        }
        Some(preview)
    }

    /// Tells what follows a move that lands now, and what follows a miss if that is different.
    fn follow(&mut self, after: Battlefield, after_miss: Option<Battlefield>) {
        let blows = after.forecast();
        let then = self.next_blows(after, &blows);
        let otherwise = after_miss
            .map(|missed| self.next_blows(missed, &missed.forecast()))
            .filter(|otherwise| *otherwise != then);
        let then = match otherwise {
            Some(otherwise) => text!(
                "If it hits, {then}. If it misses, {otherwise}.",
                then = then,
                otherwise = otherwise
            ),
            None => text!("Then {then}.", then = then),
        };
        let later = self
            .tell(after, blows.iter().filter(|blow| !blow.is_imminent))
            .map(|blows| text!("Later, {blows}.", blows = blows));
        self.aftermath = Text::join(" ", [then].into_iter().chain(later));
        self.threats = Some(threats(after, &blows));
    }

    /// Tells what lands while a slow move is on its way, and what lands after it from the foes that
    /// it leaves standing.
    fn follow_slow_move(&mut self, waiting: Battlefield, landed: Battlefield, windup: u32) {
        let blows = waiting.forecast();
        let first = match self.tell(waiting, blows.iter().filter(|blow| blow.ticks <= windup)) {
            Some(blows) => text!("Before it lands, {blows}.", blows = blows),
            None => text!("No blow lands before it does."),
        };
        let survives = |blow: &&Blow| blow.ticks > windup && !landed.fighter(blow.foe).is_out;
        let later = match self.tell(waiting, blows.iter().filter(survives)) {
            _ if is_won(landed) => Some(text!("If it hits, the fight is won.")),
            blows => blows.map(|blows| text!("After it, {blows}.", blows = blows)),
        };
        self.aftermath = Text::join(" ", [first].into_iter().chain(later));
        self.threats = Some(threats(waiting, &blows));
    }

    fn next_blows(&mut self, after: Battlefield, blows: &[Blow]) -> Text {
        if is_won(after) {
            return text!("the fight is won");
        }
        self.tell(after, blows.iter().filter(|blow| blow.is_imminent))
            .unwrap_or_else(|| text!("no blow lands before your next turn"))
    }

    /// Says whom `blows` hit, and notes any danger in that. It is `None` if they hit nothing.
    fn tell<'a>(
        &mut self,
        field: Battlefield,
        blows: impl Iterator<Item = &'a Blow> + Clone,
    ) -> Option<Text> {
        let mut results = blows.clone().flat_map(|blow| &blow.results);
        self.is_dangerous |= results.any(|result| result.place.side == Side::Party);
        let told = Text::join("; ", blows.filter_map(|blow| blow_text(field, blow)));
        (!told.is_empty()).then_some(told)
    }
}

fn is_won(field: Battlefield) -> bool {
    field.standing(Side::Foes).next().is_none()
}
