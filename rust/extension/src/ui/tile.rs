//! A button with a picture, a title and a note, which the hall and the outset screen list.

use campaign::hall::view::{Picture, Tile};
use godot::classes::{Button, Label};
use godot::prelude::*;

use super::{Emblem, FaceView, bind};
use crate::boundary::parts::parts;

/// How solid the picture is of something that is still to come.
const FAINT_OPACITY: f32 = 0.45;

parts! {
    /// The nodes of `Tile.tscn`.
    pub struct TileButton {
        pub root: Gd<Button> = ".",
        picture: PictureFrame = ".",
        title: Gd<Label> = "Title",
        note: Gd<Label> = "Note",
    }
}

parts! {
    /// An emblem and a face, of which one shows at a time.
    pub struct PictureFrame {
        emblem: Gd<Emblem> = "Emblem",
        face: Gd<FaceView> = "Face",
    }
}

impl TileButton {
    /// The path of the tile's scene.
    pub const SCENE: &str = "res://scenes/hall/Tile.tscn";

    /// Shows a tile.
    pub fn bind(&self, tile: &Tile) {
        bind::name(&self.root, &tile.title);
        bind::label(&self.title, &tile.title);
        bind::variation(
            &self.title,
            if tile.is_faint {
                "BodyDim"
            } else {
                "CardTitle"
            },
        );
        bind::optional(&self.note, &tile.note);
        self.picture.show(&tile.picture);
        bind::opacity(
            &self.picture.emblem,
            if tile.is_faint { FAINT_OPACITY } else { 1.0 },
        );
    }
}

impl PictureFrame {
    /// Shows a picture of either kind.
    pub fn show(&self, picture: &Picture) {
        match picture {
            Picture::Emblem(name) => _ = self.emblem.clone().bind_mut().show(name),
            Picture::Face(face) => FaceView::show(&self.face, Some(face)),
        }
        let is_a_face = matches!(picture, Picture::Face(_));
        bind::visible(&self.face, is_a_face);
        bind::visible(&self.emblem, !is_a_face);
    }
}
