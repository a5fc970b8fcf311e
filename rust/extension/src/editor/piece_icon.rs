use campaign::content::{Catalogue, Content};
use campaign::view::battle::Look;
use godot::prelude::*;
use kernel::style::Tone;

use super::content_editing::ContentWorkshop;
use super::layout_entry;
use crate::boundary::callbacks::Callbacks;
use crate::ui::figure::{FigureCache, Sprite};
use crate::ui::neon::NeonDraw;

/// Figures are built this much larger than they are drawn, which makes their lines finer.
const FINENESS: f32 = 2.5;

/// A small picture for a palette, which stands on the node's origin. It needs a themed [Control]
/// above it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct PieceIcon {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    sprite: Option<Sprite>,
}

impl PieceIcon {
    fn exit_tree(&mut self) {
        self.sprite = None;
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        if let Some((sprite, mut neon)) = self.sprite.as_ref().zip(NeonDraw::on(&mut canvas)) {
            sprite.draw(&mut neon, Vector2::ZERO, Vector2::ONE / FINENESS, None);
        }
    }
}

#[godot_api]
impl PieceIcon {
    /// Shows the `site`, `foe`, `feature` or `figure` with this id.
    #[func]
    fn show_piece(&mut self, workshop: Option<Gd<ContentWorkshop>>, what: GString, id: GString) {
        self.sprite = workshop.and_then(|workshop| {
            let (workshop, what) = (workshop.bind(), what.to_string());
            let content = workshop.content();
            let id =
                layout_entry::full_id(&content, workshop.source().mod_id(), &what, &id.to_string());
            let (look, scale) = look_of(&content, &what, &id)?;
            Some(FigureCache::default().sprite(&content, &look, scale * FINENESS))
        });
        self.base_mut().queue_redraw();
    }
}

fn look_of(content: &Content, what: &str, id: &str) -> Option<(Look, f32)> {
    let battle = &content.battle;
    Some(match what {
        "site" => {
            let figure = content.sites.by_id(&id.into())?.figure.clone();
            (Look::of_figure(figure, Tone::Danger), 0.11)
        }
        "foe" => (
            Look::of_foe(content, battle.foes.by_id(&id.into()), None),
            0.2,
        ),
        "feature" => (Look::of_feature(battle.features.by_id(&id.into())?), 0.3),
        _ => (Look::of_figure(id.into(), Tone::Loot), 0.2),
    })
}
