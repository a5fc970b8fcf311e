//! What the screen says while the player chooses. In the first battle, it teaches the board.

use kernel::text;
use kernel::text::Text;

use super::objective;
use crate::battle::{Battlefield, ResolutionCost};
use crate::common::board::Side;
use crate::content::{Definition, MoveEffect};

impl Battlefield<'_, '_> {
    /// Returns what the message box says while the player chooses.
    pub fn prompt(self) -> Text {
        let call = self
            .lesson()
            .unwrap_or_else(|| match self.battle.stepped_from {
                Some(_) => text!("Now act, {name}, or step back."),
                None => text!("Your move, {name}."),
            });
        Text::join(
            " ",
            self.introduction()
                .into_iter()
                .chain([call.with("name", self.short_name(self.battle.actor))]),
        )
    }

    /// Returns the heading that opens a boss's battle, or one with an objective.
    pub fn entrance(self) -> Option<Text> {
        let is_special =
            self.objective().is_some() || self.side(Side::Foes).any(|id| self.is_boss(id));
        (is_special && self.has_just_begun()).then(|| objective::goal_text(self).0)
    }

    fn has_just_begun(self) -> bool {
        self.battle.turns <= 1 && self.battle.stepped_from.is_none()
    }

    fn introduction(self) -> Option<Text> {
        let entrance = self
            .side(Side::Foes)
            .find_map(|id| Some(self.phases_begun(id).next()?.text()));
        let task = || self.objective().map(|(objective, _)| objective.blurb());
        let names = Text::join(", ", self.standing(Side::Foes).map(|id| self.name(id)));
        let introduction = entrance
            .or_else(task)
            .unwrap_or_else(|| objective::opening_line(self.battle.cause, names));
        self.has_just_begun().then_some(introduction)
    }

    /// One sentence about whatever a new player is looking at.
    fn lesson(self) -> Option<Text> {
        if self.campaign.battles() > 1 {
            return None;
        }
        let here = self.fighter(self.battle.actor).place();
        let blows = self.forecast();
        let Some(blow) = blows.iter().find(|blow| blow.places.contains(here)) else {
            return Some(text!(
                "No blow will land here. Strike, {name}: Tackle, or a Power."
            ));
        };
        let follows = self
            .fighter(blow.foe)
            .intent
            .as_ref()
            .is_some_and(|intent| intent.aim.is_empty());
        let is_safe = |place| blows.iter().all(|blow| !blow.places.contains(place));
        let mut steps = self
            .step_origin()
            .on(Side::Party)
            .neighbours()
            .filter(|place| self.check_step(place.cell).is_ok());
        let lesson = match blow.is_imminent {
            _ if follows => text!("{foe} follows you wherever you step. Fell it, or Defend."),
            false => text!(
                "An outlined blow lands after your next turn, so you have time to strike first."
            ),
            true if steps.any(is_safe) => text!(
                "{foe} will strike the lit cells. Pick a dark cell beside you: a step is free."
            ),
            true if self.can_shove() => {
                text!("No step is safe. Shove {foe} with a Power to move its blow, or Defend.")
            }
            true => text!("No step is safe. Defend, and take a third of the harm."),
        };
        Some(lesson.with("foe", self.name(blow.foe)))
    }

    fn can_shove(self) -> bool {
        let moves = self.known_moves();
        let mut usable = moves.iter().filter_map(|id| self.usable_move(id).ok());
        usable.any(|action| {
            action.target.is_hostile() && action.does.iter().any(MoveEffect::displaces)
        })
    }
}

impl ResolutionCost {
    /// Lists what the party would lose, such as `4 health, 6 MP`.
    pub fn text(self) -> Text {
        let costs = [
            (self.health > 0).then(|| text!("{health} health", health = self.health)),
            (self.mana > 0).then(|| text!("{mp} MP", mp = self.mana)),
            (self.goods > 0).then(|| text!("goods x{count}", count = self.goods)),
            (self.ailments > 0).then(|| text!("ailments x{count}", count = self.ailments)),
        ];
        Some(Text::join(", ", costs.into_iter().flatten()))
            .filter(|costs| !costs.is_empty())
            .unwrap_or(text!("no loss"))
    }
}
