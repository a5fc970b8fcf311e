use godot::classes::{Control, IControl, Texture2D};
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::callbacks::Callbacks;
use crate::boundary::load_if_present;
use crate::sources::media;
use crate::theme::colour_of;
use crate::ui::neon::draw_picture;

/// A white picture, tinted with one of the theme's colour tokens and centred in its rectangle.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct Emblem {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    /// The picture. It should be white, so that it takes the tint.
    #[export]
    #[var(set)]
    texture: Option<Gd<Texture2D>>,
    /// A colour token of the style, such as `accent` or `ink`.
    #[export]
    #[var(set)]
    #[init(val = Tone::Text.name().into())]
    tone: GString,
}

#[godot_api]
impl IControl for Emblem {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unknown = self.tone.to_string().parse::<Tone>().err();
        let warning = unknown.map(|_| format!("\"{}\" is not a colour token.", self.tone));
        warning.iter().map(GString::from).collect()
    }
}

impl Emblem {
    fn draw(&mut self) {
        let Some(texture) = self.texture.clone() else {
            return;
        };
        let tone = self.tone.to_string().parse().unwrap_or(Tone::Text);
        let mut base = self.base_mut();
        let area = Rect2::new(Vector2::ZERO, base.get_size());
        let colour = colour_of(&base, tone);
        draw_picture(&mut base, &texture, area, colour);
    }
}

#[godot_api]
impl Emblem {
    #[func]
    pub fn set_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.texture = texture;
        self.base_mut().queue_redraw();
    }

    #[func]
    pub fn set_tone(&mut self, tone: GString) {
        self.tone = tone;
        self.base_mut().queue_redraw();
        self.base_mut().update_configuration_warnings();
    }
}

impl Emblem {
    /// Sets the colour token that the picture is tinted with.
    pub fn tint(emblem: &Gd<Self>, tone: Tone) {
        emblem.clone().bind_mut().set_tone(tone.name().into());
    }

    /// Loads `assets/emblems/<name>.svg` if it exists, or a mod's picture if the name ends in
    /// `mod:picture`.
    pub fn picture(name: &str) -> Option<Gd<Texture2D>> {
        if let Some(own) = name.rsplit('/').next().filter(|last| last.contains(':')) {
            return media::texture(own);
        }
        load_if_present(&format!("res://assets/emblems/{name}.svg"))
    }

    /// Shows the named picture, or nothing if it doesn't exist. Returns whether the picture
    /// changed.
    pub fn show(&mut self, name: &str) -> bool {
        let texture = Self::picture(name);
        let changed = texture != self.texture;
        self.set_texture(texture);
        changed
    }
}
