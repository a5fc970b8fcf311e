//! How one figure moves: where it is, which pose it is in, and how it takes a blow.

use campaign::common::board::{Place, Side};
use campaign::common::tables::Table;
use campaign::content::PoseKind;
use godot::prelude::*;

use super::layout::BoardLayout;
use crate::ui::figure::POSES;

/// When, after a move begins, its blow lands.
pub const IMPACT_SECONDS: f32 = 0.3;
const WIND_UP_SECONDS: f32 = 0.2;
const ACTION_SECONDS: f32 = 0.62;
const FLINCH_SECONDS: f32 = 0.32;
/// How long a beaten foe lies there before it fades.
const LINGER_SECONDS: f32 = 0.7;
/// How far off those who come and go are, in cells.
const OFFSTAGE: f32 = 2.5;

/// Whether a figure is on the board, and if not how it left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Here,
    Fallen,
    Fled,
}

/// The animation of one fighter or feature.
pub struct Puppet {
    pub place: Place,
    pub presence: Presence,
    /// The pose that it holds between actions.
    pub resting_pose: Option<PoseKind>,
    pub weights: [f32; POSES],
    pub opacity: f32,
    /// How far it still is from its cell, in cells.
    offset: Vector2,
    /// The pose that it is striking, how far it lunges, and the time since it began.
    action: Option<(PoseKind, Vector2, f32)>,
    flinch_left: f32,
    seconds_gone: f32,
}

impl Puppet {
    /// Puts a figure in its cell, not yet visible.
    pub fn new(place: Place) -> Self {
        Self {
            place,
            presence: Presence::Here,
            resting_pose: None,
            weights: [0.0; POSES],
            opacity: 0.0,
            offset: Vector2::ZERO,
            action: None,
            flinch_left: 0.0,
            seconds_gone: 0.0,
        }
    }

    /// Has it come in from its own side's edge.
    pub fn walk_on(&mut self) {
        self.offset = Vector2::LEFT * self.facing() * OFFSTAGE;
    }

    pub fn walk_to(&mut self, place: Place, layout: BoardLayout) {
        if place != self.place && layout.cell.x > 0.0 {
            self.offset += (layout.feet(self.place) - layout.feet(place)) / layout.cell;
        }
        self.place = place;
    }

    /// Begins a move. A strike lunges part of the way to `toward`, which is in cells.
    pub fn act(&mut self, pose: PoseKind, toward: Vector2) {
        let lunge = if pose == PoseKind::Strike {
            (toward * 0.45).limit_length(Some(0.8))
        } else {
            Vector2::ZERO
        };
        self.action = Some((pose, lunge, 0.0));
    }

    pub fn flinch(&mut self) {
        self.flinch_left = FLINCH_SECONDS;
    }

    /// Moves it on by `delta` seconds. An infinite `delta` ends every animation.
    pub fn advance(&mut self, delta: f32) {
        self.action = self
            .action
            .map(|(pose, lunge, age)| (pose, lunge, age + delta))
            .filter(|&(.., age)| age < ACTION_SECONDS);
        self.flinch_left = (self.flinch_left - delta).max(0.0);
        self.seconds_gone = if self.presence == Presence::Here {
            0.0
        } else {
            self.seconds_gone + delta
        };
        let (pose, offset) = match (self.presence, self.action) {
            (Presence::Fled, _) => (
                Some(PoseKind::Step),
                Vector2::LEFT * self.facing() * OFFSTAGE,
            ),
            _ if self.flinch_left > 0.0 => (Some(PoseKind::Flinch), Vector2::ZERO),
            (_, Some((PoseKind::Strike, _, ..WIND_UP_SECONDS))) => {
                (Some(PoseKind::WindUp), Vector2::ZERO)
            }
            (_, Some((pose, lunge, _))) => (Some(pose), lunge),
            _ if self.offset.length() > 0.15 && self.resting_pose != Some(PoseKind::Fall) => {
                (Some(PoseKind::Step), Vector2::ZERO)
            }
            _ => (self.resting_pose, Vector2::ZERO),
        };
        let share = |rate: f32| 1.0 - (-rate * delta).exp();
        let is_quick = self.action.is_some() || self.flinch_left > 0.0;
        let is_far = (self.offset - offset).length() > 1.2 || self.presence == Presence::Fled;
        self.offset = self.offset.lerp(
            offset,
            share(if is_far {
                3.0
            } else if is_quick {
                22.0
            } else {
                11.0
            }),
        );
        for (weight, &kind) in self.weights.iter_mut().zip(PoseKind::ALL) {
            *weight += (f32::from(pose == Some(kind)) - *weight)
                * share(if is_quick { 26.0 } else { 9.0 });
        }
        let is_shown = self.presence == Presence::Here
            || self.presence == Presence::Fallen && self.seconds_gone < LINGER_SECONDS;
        self.opacity += (f32::from(is_shown) - self.opacity) * share(6.0);
    }

    /// Returns where its feet are now.
    pub fn feet(&self, layout: BoardLayout) -> Vector2 {
        layout.feet(self.place) + self.offset * layout.cell
    }

    /// Returns 1 if its side faces right, and -1 if left.
    pub fn facing(&self) -> f32 {
        if self.place.side == Side::Party {
            1.0
        } else {
            -1.0
        }
    }

    /// It is above 1 just after a blow.
    pub fn brightness(&self) -> f32 {
        1.0 + 6.0 * (self.flinch_left / FLINCH_SECONDS).powi(3)
    }
}
