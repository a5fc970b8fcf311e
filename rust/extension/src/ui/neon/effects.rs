use std::collections::VecDeque;
use std::f32::consts::TAU;

use campaign::common::motion::Point;
use godot::prelude::*;
use kernel::dice::Dice;
use kernel::style::Tone;
use kernel::text::Text;

use super::draw::NeonDraw;
use super::shapes::arc;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::{tr, vector};
use crate::ui::motion;

const TRAIL_SECONDS: f32 = 0.9;
const TRAIL_STEP: i64 = 8 * campaign::common::motion::UNIT;
/// A step longer than this is a jump, which leaves no trail.
const TRAIL_JUMP: i64 = 40 * TRAIL_STEP;
const TRAIL_SECTIONS: usize = 6;

/// Short-lived marks on the map: a trail, sparks, shock waves and rising numbers. Under reduced
/// motion only the numbers show, and they stay still.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct NeonEffects {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    /// The place in the world that this node's origin stands for.
    centre: Point,
    effects: Vec<Effect>,
    /// Places passed, with their ages.
    trail: VecDeque<(Point, f32)>,
    #[init(val = Dice::new(0, 0))]
    dice: Dice,
}

struct Effect {
    kind: EffectKind,
    place: Point,
    tone: Tone,
    age: f32,
    lifetime: f32,
}

enum EffectKind {
    Spark { flight: Vector2 },
    Wave { radius: f32 },
    Caption { text: GString, rise: f32, size: f32 },
}

impl NeonEffects {
    fn exit_tree(&mut self) {
        self.effects.clear();
        self.trail.clear();
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let text_scale = (1.4 / canvas.get_global_scale().x).clamp(1.0, 4.0);
        let Some(mut neon) = NeonDraw::on(&mut canvas) else {
            return;
        };
        let trail: Vec<_> = self
            .trail
            .iter()
            .map(|&(place, _)| vector(place - self.centre))
            .collect();
        for section in 0..TRAIL_SECTIONS {
            let end = |section: usize| trail.len().saturating_sub(1) * section / TRAIL_SECTIONS;
            let strength = (section + 1) as f32 / TRAIL_SECTIONS as f32;
            let points = trail
                .get(end(section)..=end(section + 1))
                .unwrap_or_default();
            neon.tone(Tone::Accent, 0.55 * strength)
                .stroke(points, 0.5 + strength);
        }
        for effect in &self.effects {
            let (place, progress) = (
                vector(effect.place - self.centre),
                effect.age / effect.lifetime,
            );
            let eased = 1.0 - (1.0 - progress).powi(3);
            neon.tone(effect.tone, 1.0 - progress * progress);
            match &effect.kind {
                EffectKind::Spark { flight } => {
                    neon.stroke(
                        &[
                            place + *flight * eased * (0.6 + 0.4 * progress),
                            place + *flight * eased,
                        ],
                        0.9,
                    );
                }
                EffectKind::Wave { radius } => {
                    neon.stroke(&arc(place, radius * eased, 0.0, TAU), 2.0 - progress)
                }
                EffectKind::Caption { text, rise, size } => neon.caption(
                    text,
                    place + Vector2::UP * (34.0 + rise * eased),
                    text_scale * size,
                ),
            }
        }
    }

    /// Ages everything, and follows the camera to `centre`.
    pub fn advance(&mut self, delta: f32, centre: Point) {
        if self.is_alive() {
            self.base_mut().queue_redraw();
        }
        self.centre = centre;
        self.effects
            .iter_mut()
            .for_each(|effect| effect.age += delta);
        self.effects.retain(|effect| effect.age < effect.lifetime);
        self.trail.iter_mut().for_each(|(_, age)| *age += delta);
        self.trail.retain(|&(_, age)| age < TRAIL_SECONDS);
    }

    /// Returns whether any effect is still showing.
    pub fn is_alive(&self) -> bool {
        !self.effects.is_empty() || !self.trail.is_empty()
    }

    /// Extends the trail to `place`.
    pub fn trail_to(&mut self, place: Point) {
        match self.trail.back().map(|&(last, _)| last.distance(place)) {
            Some(..TRAIL_STEP) => return,
            Some(TRAIL_JUMP..) => self.trail.clear(),
            _ => {}
        }
        if !motion::is_reduced() {
            self.trail.push_back((place, 0.0));
        }
    }

    /// Throws `count` sparks outward from `place`, up to `reach` away.
    pub fn sparks(&mut self, place: Point, tone: Tone, count: u8, reach: f32) {
        for _ in 0..count {
            let [turn, force] = [self.dice.roll(360), self.dice.roll(100)].map(|face| face as f32);
            let flight = Vector2::from_angle(turn.to_radians()) * reach * (0.4 + force * 0.006);
            self.add_moving(
                EffectKind::Spark { flight },
                place,
                tone,
                0.3 + reach / 400.0 + force * 0.002,
            );
        }
    }

    /// Sends a ring outward from `place` until it reaches `radius`.
    pub fn wave(&mut self, place: Point, tone: Tone, radius: f32) {
        self.add_moving(
            EffectKind::Wave { radius },
            place,
            tone,
            0.4 + radius / 600.0,
        );
    }

    /// Shows text that rises from `place` and fades.
    pub fn caption(&mut self, place: Point, tone: Tone, text: &Text) {
        self.add_caption(place, tone, text, 1.0);
    }

    /// Like [`Self::caption`], but large enough to be read over a picture.
    pub fn large_caption(&mut self, place: Point, tone: Tone, text: &Text) {
        self.add_caption(place, tone, text, 2.0);
    }

    fn add_caption(&mut self, place: Point, tone: Tone, text: &Text, size: f32) {
        let rise = if motion::is_reduced() { 0.0 } else { 46.0 };
        let text = tr(text);
        // Long enough to read.
        let lifetime = 0.9 + 0.05 * text.len() as f32;
        let kind = EffectKind::Caption { text, rise, size };
        self.effects.push(Effect {
            kind,
            place,
            tone,
            age: 0.0,
            lifetime,
        });
    }

    fn add_moving(&mut self, kind: EffectKind, place: Point, tone: Tone, lifetime: f32) {
        if !motion::is_reduced() {
            self.effects.push(Effect {
                kind,
                place,
                tone,
                age: 0.0,
                lifetime,
            });
        }
    }
}
