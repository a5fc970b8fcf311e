//! Dice that tumble over the page.

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::{ISubViewportContainer, SubViewportContainer};
use godot::prelude::*;
use kernel::dice::{self, Face};
use tabletop::content::Look;
use tabletop::dice::{Die, SECONDS, Shape, Tumble, to_watch};

use super::die::{Finish, Mould, Piece};
use crate::boundary;
use crate::boundary::parts::free_children;
use crate::theme::title_font_of;
use crate::ui::bind;

/// After they land, in seconds.
const STAY: f32 = 1.7;
const FADE: f32 = 0.3;

/// Shows rolls as 3D dice.
#[derive(GodotClass)]
#[class(init, tool, base = SubViewportContainer)]
pub struct DiceTable {
    base: Base<SubViewportContainer>,
    /// The dice are its children. Those of earlier throws are hidden.
    #[export]
    #[var(get)]
    felt: Option<Gd<Node3D>>,
    pub look: Look,
    moulds: HashMap<Shape, Rc<Mould>>,
    dice: Vec<(Die, Tumble, Piece)>,
    /// Lettering a die takes milliseconds, so each is kept until the `finish` changes.
    spare: Vec<(Shape, Piece)>,
    finish: Finish,
    seconds: f32,
}

#[godot_api]
impl ISubViewportContainer for DiceTable {
    fn ready(&mut self) {
        self.base_mut().set_process(false);
    }

    fn exit_tree(&mut self) {
        if !self.dice.is_empty() {
            self.clear();
        }
    }

    fn process(&mut self, delta: f32) {
        let was_rolling = self.is_rolling();
        self.seconds += delta;
        self.pose();
        if self.seconds >= SECONDS + STAY + FADE {
            self.clear();
        }
        if was_rolling && !self.is_rolling() {
            self.signals().landed().emit();
        }
    }
}

#[godot_api]
impl DiceTable {
    #[signal]
    pub fn landed();

    #[func]
    fn get_felt(&self) -> Option<Gd<Node3D>> {
        boundary::unless_freed(&self.felt)
    }

    /// Throws the `faces` of [signal TabletopSheet.rolled]. False, with nothing shown, for more than ten or an odd die.
    #[func]
    fn throw(&mut self, faces: Variant) -> bool {
        self.watch(
            &serde_json::from_value::<Vec<Face>>(boundary::to_json(&faces)).unwrap_or_default(),
        )
    }

    #[func]
    pub fn is_rolling(&self) -> bool {
        !self.dice.is_empty() && self.seconds < SECONDS
    }

    #[func]
    pub fn clear(&mut self) {
        self.forget_freed_dice();
        for (die, _, mut piece) in self.dice.drain(..) {
            piece.hide();
            self.spare.push((die.shape, piece));
        }
        self.base_mut().hide();
        self.base_mut().set_process(false);
    }
}

impl DiceTable {
    pub fn watch(&mut self, faces: &[Face]) -> bool {
        self.clear();
        self.drop_dice_of_another_finish();
        let (wanted, mut flourish) = (to_watch(faces), dice::Dice::new(dice::new_seed(), 0));
        for (place, &die) in wanted.iter().enumerate() {
            if let Some(piece) = self.take(die.shape) {
                let seat = (place, wanted.len());
                let tumble = Tumble::new(&piece.mould.solid, die.value, seat, &mut flourish);
                piece.seat(self.dice.len());
                self.dice.push((die, tumble, piece));
            }
        }
        let is_shown = !self.dice.is_empty();
        self.seconds = 0.0;
        self.pose();
        self.base_mut().set_visible(is_shown);
        self.base_mut().set_process(is_shown);
        is_shown
    }

    fn drop_dice_of_another_finish(&mut self) {
        let finish = Finish {
            look: self.look.clone(),
            font: title_font_of(&self.base()),
        };
        if finish != self.finish {
            self.finish = finish;
            self.spare.clear();
            self.get_felt().iter().for_each(|felt| free_children(felt));
        }
    }

    fn take(&mut self, shape: Shape) -> Option<Piece> {
        if let Some(place) = self.spare.iter().position(|it| it.0 == shape) {
            return Some(self.spare.remove(place).1);
        }
        let felt = self.get_felt()?;
        let mould = self.moulds.entry(shape);
        let mould = mould.or_insert_with(|| Mould::of(shape).into());
        Piece::cast(mould.clone(), &self.finish, &felt)
    }

    /// A script may free the felt, and the dice with it.
    fn forget_freed_dice(&mut self) {
        self.dice.retain(|(.., piece)| piece.exists());
        self.spare.retain(|(_, piece)| piece.exists());
    }

    fn pose(&mut self) {
        self.forget_freed_dice();
        for (die, tumble, piece) in &mut self.dice {
            piece.pose(tumble, self.seconds, !die.counts && self.seconds >= SECONDS);
        }
        bind::opacity(
            &self.to_gd(),
            ((SECONDS + STAY + FADE - self.seconds) / FADE).min(1.0),
        );
    }
}
