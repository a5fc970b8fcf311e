//! Keeps each figure that a map screen draws, so that its meshes are built once.

use std::cell::OnceCell;
use std::rc::Rc;

use campaign::content::{Content, Figure, PoseKind};
use campaign::view::battle::Look;
use godot::prelude::*;

use super::{FigureArt, POSES};
use crate::ui::neon::NeonDraw;

/// The figures that have been asked for so far.
#[derive(Default)]
pub struct FigureCache(Vec<Sprite>);

/// One figure in one colour and at one size. Copies share their meshes.
#[derive(Clone)]
pub struct Sprite(Rc<Drawing>, f32);

struct Drawing {
    look: Look,
    scale: f32,
    figure: Figure,
    /// It is built when it is first drawn, since that needs the theme.
    art: OnceCell<FigureArt>,
}

impl FigureCache {
    /// Returns the sprite for `look`, at about the scale that it will be drawn at.
    pub fn sprite(&mut self, content: &Content, look: &Look, scale: f32) -> Sprite {
        let known = self
            .0
            .iter()
            .find(|sprite| sprite.0.look == *look && sprite.0.scale == scale);
        known.cloned().unwrap_or_else(|| {
            let sprite = Sprite(
                Rc::new(Drawing {
                    look: look.clone(),
                    scale,
                    figure: Figure::compose(&content.battle.figures, &look.figures),
                    art: OnceCell::new(),
                }),
                1.0,
            );
            self.0.push(sprite.clone());
            sprite
        })
    }
}

impl Sprite {
    /// Returns it at a share of its brightness.
    pub fn dimmed(self, brightness: f32) -> Self {
        Self(self.0, brightness)
    }

    /// Draws it standing at `feet`. `stretch` multiplies its scale, and a negative x has it face left.
    pub fn draw(
        &self,
        neon: &mut NeonDraw,
        feet: Vector2,
        stretch: Vector2,
        pose: Option<(PoseKind, f32)>,
    ) {
        let Drawing {
            look,
            scale,
            figure,
            art,
        } = &*self.0;
        let art = art.get_or_init(|| FigureArt::new(figure, look.tone, *scale, neon));
        let mut weights = [0.0; POSES];
        if let Some((pose, weight)) = pose {
            weights[pose as usize] = weight;
        }
        let ground = Transform2D::from_angle_scale_skew_origin(0.0, stretch * *scale, 0.0, feet);
        art.draw(neon, ground, (&weights, 0.0), self.1, 1.0);
    }
}
