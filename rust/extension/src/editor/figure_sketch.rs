use campaign::common::tables::Table;
use campaign::content::{Figure, PoseKind};
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::callbacks::Callbacks;
use crate::boundary::{self, to_json};
use crate::ui::figure::{FigureArt, POSES};
use crate::ui::neon::NeonDraw;

/// Below this scale its lines grow thinner too, or they would drown a small picture.
const SMALLEST_SCALE: f32 = 0.6;

/// Draws a figure in the editor as the game does, with its feet at this node.
///
/// It takes its colours from the nearest [Control] above it, which needs one of the game's themes.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct FigureSketch {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    figure: Option<(Figure, Tone)>,
    /// The meshes, with the scale that they were built for.
    art: Option<(FigureArt, f32)>,
    weights: [f32; POSES],
    sway: f32,
}

impl FigureSketch {
    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let scale = canvas.get_scale().y.abs().max(SMALLEST_SCALE);
        let Some(((figure, tone), mut neon)) = self.figure.as_ref().zip(NeonDraw::on(&mut canvas))
        else {
            return;
        };
        self.art.take_if(|(_, built_for)| *built_for != scale);
        let (art, _) =
            (self.art).get_or_insert_with(|| (FigureArt::new(figure, *tone, scale, &neon), scale));
        let pose = (&self.weights, self.sway);
        art.draw(&mut neon, Transform2D::IDENTITY, pose, 1.0, 1.0);
    }
}

#[godot_api]
impl FigureSketch {
    /// Shows a whole figure from [FigureTool] in a colour token. Anything else shows nothing.
    #[func]
    fn show_figure(&mut self, whole: Variant, tone: GString) {
        let figure = serde_json::from_value::<Figure>(to_json(&whole)).ok();
        let tone = tone.to_string().parse().unwrap_or(Tone::Danger);
        let figure = figure.map(|figure| (figure.sorted(), tone));
        if figure != self.figure {
            // The engine does not keep alive a mesh that it has been told to draw.
            let canvas_item = self.base().get_canvas_item();
            godot::classes::RenderingServer::singleton().canvas_item_clear(canvas_item);
            (self.figure, self.art) = (figure, None);
        }
        self.base_mut().queue_redraw();
    }

    /// Puts it `share` of the way between two poses. Any other name than a pose's is the stance.
    #[func]
    fn blend(&mut self, share: f32, from: GString, to: GString) {
        let [from, to] = [from, to].map(|pose| boundary::row::<PoseKind>(&pose));
        for (weight, &pose) in self.weights.iter_mut().zip(PoseKind::ALL) {
            let [from, to] = [from, to].map(|end| f32::from(end == Some(pose)));
            *weight = from + (to - from) * share;
        }
        self.base_mut().queue_redraw();
    }

    /// Sets how far it sways as it idles, from -1 to 1.
    #[func]
    fn sway(&mut self, amount: f32) {
        self.sway = amount;
        self.base_mut().queue_redraw();
    }
}
