use godot::classes::{Engine, Texture2D};
use godot::prelude::*;
use kernel::style::Tone;

use super::Shape;
use super::draw::NeonDraw;
use crate::boundary::callbacks::Callbacks;
use crate::theme::themed_control_of;
use crate::ui::{bind, motion};

/// One piece of glowing line art, coloured from the theme of the nearest [Control] above it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct NeonPiece {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base)
        .enter_tree(Self::enter_tree)
        .ready(Self::ready)
        .process(Self::process)
        .draw(Self::draw))]
    callbacks: Callbacks<Self>,
    /// The built-in shape to draw.
    #[export]
    pub shape: Shape,
    /// Lines of your own, within a circle of radius 1.
    #[export]
    strokes: Array<PackedVector2Array>,
    /// The size of the shape and the strokes, as a radius.
    #[export]
    #[init(val = 20.0)]
    pub radius: f32,
    /// A colour token of the style.
    #[export]
    #[init(val = Tone::Text.name().into())]
    pub tone: GString,
    /// The opacity of the lines.
    #[export(range = (0.0, 1.0))]
    #[init(val = 1.0)]
    pub brightness: f32,
    /// Scales the width of the lines.
    #[export]
    #[init(val = 1.0)]
    weight: f32,
    /// Above zero, the first stroke hides what is behind it and is tinted this much.
    #[export(range = (0.0, 1.0))]
    fill: f32,
    /// How much of a ring is drawn, or how whole a rock is.
    #[export(range = (0.0, 1.0))]
    #[init(val = 1.0)]
    pub amount: f32,
    /// How many dashes there are.
    #[export]
    #[init(val = 12)]
    pub count: u8,
    /// Picks among the shapes of one kind.
    #[export]
    pub variant: i64,
    /// How fast it turns in the running game, in radians a second.
    #[export]
    spin: f32,
    /// A picture to draw at the centre.
    #[export]
    pub emblem: Option<Gd<Texture2D>>,
    /// A line of text to draw at the centre.
    #[export]
    pub caption: GString,
}

#[godot_api]
impl INode2D for NeonPiece {
    /// Redraws whenever the inspector or a script sets a property.
    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        self.base_mut().queue_redraw();
        false
    }
}

impl NeonPiece {
    fn ready(&mut self) {
        self.spin_if_wanted();
    }

    fn enter_tree(&mut self) {
        self.spin_if_wanted();
        // Only controls are told when the theme changes.
        if let Some(themed_control) = themed_control_of(self.to_gd().upcast()) {
            bind::connect_deferred(
                &themed_control,
                "theme_changed",
                &self.to_gd(),
                "queue_redraw",
            );
        }
    }

    fn process(&mut self, delta: f32) {
        let turn = self.spin * delta;
        self.base_mut().rotate(turn);
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let Some(mut neon) = NeonDraw::on(&mut canvas) else {
            return;
        };
        neon.tone(
            self.tone.to_string().parse().unwrap_or(Tone::Text),
            self.brightness,
        );

        let mut strokes = self
            .shape
            .strokes(self.amount.clamp(0.0, 1.0), self.count, self.variant);
        strokes.extend(self.strokes.iter_shared().map(|stroke| stroke.to_vec()));
        strokes
            .iter_mut()
            .flatten()
            .for_each(|point| *point *= self.radius);
        if let Some(outline) = strokes.first().filter(|_| self.fill > 0.0) {
            neon.body(outline, self.fill);
        }
        for stroke in &strokes {
            neon.stroke(stroke, self.weight);
        }
        if let Some(emblem) = &self.emblem {
            neon.emblem(emblem, Vector2::ZERO, self.radius * 0.72);
        }
        if !self.caption.is_empty() {
            neon.caption(&self.caption, Vector2::ZERO, 1.0);
        }
    }

    fn spin_if_wanted(&mut self) {
        let spins =
            self.spin != 0.0 && !Engine::singleton().is_editor_hint() && !motion::is_reduced();
        self.callbacks.set_process(spins);
    }

    /// Changes how a piece looks, and has it drawn again.
    pub fn restyle(piece: &Gd<Self>, change: impl FnOnce(&mut Self)) {
        let mut piece = piece.clone();
        change(&mut piece.bind_mut());
        piece.queue_redraw();
    }
}
