//! Works out which choice the player is pointing at, and previews it.

use campaign::battle::BattleCommand;
use campaign::common::board::Place;
use campaign::common::refusal::BattleRefusal;
use campaign::state::MoveId;
use campaign::view::battle::menu_status::ATTACK;
use campaign::view::battle::{MenuChoice, Preview, SubmenuKind};
use godot::classes::Control;
use godot::prelude::*;

use super::board::BoardCell;
use super::scene::Scene;

/// What the pointer or the focus is on.
#[derive(Clone, Default, PartialEq)]
pub struct Pointing {
    choice: Option<MenuChoice>,
    place: Option<Place>,
    /// Whether it is the Tackle entry. Every turn begins there, so its preview is only told, and leaves
    /// the board as it stands.
    is_at_rest: bool,
}

impl Scene {
    /// Previews the choice of the first of `controls` that is a cell, a card or a menu entry.
    pub fn point_at(&mut self, controls: impl IntoIterator<Item = Gd<Control>>) {
        if self.is_playing() {
            return;
        }
        let pointing = controls
            .into_iter()
            .find_map(|control| self.pointing_of(&control))
            .unwrap_or_default();
        if self.pointing.replace(pointing.clone()).as_ref() == Some(&pointing) {
            return;
        }
        let preview = pointing
            .choice
            .as_ref()
            .and_then(|choice| self.read(|field| Preview::new(field, choice)));
        let preview = preview.unwrap_or_default();
        let is_step = matches!(
            pointing.choice,
            Some(MenuChoice::Send(BattleCommand::Step(_)))
        );
        self.message
            .show_preview(&preview, !pointing.is_at_rest && !is_step);
        let preview = if pointing.is_at_rest {
            Preview::default()
        } else {
            preview
        };
        self.parts
            .board
            .bind_mut()
            .show_preview(preview, pointing.place);
    }

    /// Returns what pressing a cell does, or why it does nothing. It is `None` when the board is
    /// not taking presses, and for the actor's own cell.
    pub fn choice_at(&self, place: Place) -> Option<Result<MenuChoice, BattleRefusal>> {
        let aimed = self.aimed_move();
        self.read(|field| {
            let is_own = aimed.is_none() && field.fighter(field.battle.actor).place() == place;
            let is_open = field.battle.ending.is_none()
                && !self.is_playing()
                && (aimed.is_some() || self.sheets.is_empty());
            (is_open && !is_own).then(|| MenuChoice::at_place(field, aimed, place))
        })?
    }

    /// Returns the move whose target is being chosen.
    pub fn aimed_move(&self) -> Option<&MoveId> {
        match self.sheets.last()? {
            SubmenuKind::Targets(id) => Some(id),
            SubmenuKind::Powers | SubmenuKind::Goods | SubmenuKind::Potions => None,
        }
    }

    fn pointing_of(&self, control: &Gd<Control>) -> Option<Pointing> {
        let is_control =
            |(_, cell): &(Place, &Gd<BoardCell>)| cell.instance_id() == control.instance_id();
        if let Some((place, _)) = self.parts.board.bind().cells().find(is_control) {
            return Some(Pointing {
                choice: self.choice_at(place).and_then(Result::ok),
                place: Some(place),
                is_at_rest: false,
            });
        }
        if let Some(card) = self.choices.place_of(control) {
            let choice = self.card(card);
            let place = match choice {
                Some(MenuChoice::Send(BattleCommand::Use {
                    target: Some(target),
                    ..
                })) => self.read(|field| field.place_of(target)),
                _ => None,
            };
            return Some(Pointing {
                choice,
                place,
                is_at_rest: false,
            });
        }
        let id = self.menu.bind().action_of(control)?;
        Some(Pointing {
            choice: self.entry(&id),
            place: None,
            is_at_rest: id == ATTACK,
        })
    }
}
