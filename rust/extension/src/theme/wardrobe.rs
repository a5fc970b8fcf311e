//! Changing style while the game runs. Every scene names the default theme's file, so the one
//! loaded copy of it is overwritten in memory, and all of them change at once.

use std::collections::HashMap;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{ResourceLoader, Theme};
use godot::prelude::*;
use kernel::style::{DEFAULT_STYLE, Style};

use super::ThemeBuilder;
use crate::boundary::{GodotFiles, load_if_present};

const LARGE_ENOUGH: i32 = 24;

pub struct Wardrobe {
    /// Held here so that it stays loaded between screens.
    worn: Option<Gd<Theme>>,
    /// The engine's hidden controls go on using the fonts of the last style, so none is let go.
    fonts_kept: HashMap<String, Gd<Theme>>,
    style_id: String,
    /// A percentage.
    text_size: u32,
}

impl Wardrobe {
    pub fn style_ids() -> Vec<String> {
        Style::ids(&GodotFiles::shipped()).unwrap_or_default()
    }

    /// A style's generated theme, as its file has it.
    pub fn sample(style_id: &str) -> Option<Gd<Theme>> {
        let path = ThemeBuilder::theme_path(style_id.into());
        let mut loader = ResourceLoader::singleton();
        let exists = Self::style_ids().iter().any(|id| id == style_id) && loader.exists(&path);
        exists.then(|| {
            loader
                .load_ex(&path)
                .cache_mode(CacheMode::IGNORE)
                .done()?
                .try_cast()
                .ok()
        })?
    }

    /// False, with nothing changed, for a style that has no theme.
    pub fn wear(&mut self, style_id: &str) -> bool {
        self.style_id == style_id || self.put_on(style_id)
    }

    pub fn set_text_size(&mut self, percent: u32) {
        if std::mem::replace(&mut self.text_size, percent) != percent {
            self.put_on(&self.style_id.clone());
        }
    }

    fn put_on(&mut self, style_id: &str) -> bool {
        let Some((mut sample, worn)) = Self::sample(style_id).zip(self.worn.as_mut()) else {
            return false;
        };
        enlarge(&mut sample, self.text_size as i32);
        worn.merge_with(&sample);
        self.fonts_kept.insert(style_id.to_owned(), sample);
        style_id.clone_into(&mut self.style_id);
        true
    }

    pub fn style_id(&self) -> &str {
        &self.style_id
    }
}

/// Headings are large enough as they are.
fn enlarge(theme: &mut Gd<Theme>, percent: i32) {
    let enlarged = |size: i32| (size * percent / 100).min(LARGE_ENOUGH).max(size);
    let default = enlarged(theme.get_default_font_size());
    theme.set_default_font_size(default);
    for kind in theme
        .get_font_size_type_list()
        .as_slice()
        .iter()
        .map(StringName::from)
    {
        for name in theme
            .get_font_size_list(&GString::from(&kind))
            .as_slice()
            .iter()
            .map(StringName::from)
        {
            let size = enlarged(theme.get_font_size(&name, &kind));
            theme.set_font_size(&name, &kind, size);
        }
    }
}

impl Default for Wardrobe {
    fn default() -> Self {
        let worn = load_if_present(&ThemeBuilder::theme_path(DEFAULT_STYLE.into()).to_string());
        Self {
            fonts_kept: HashMap::from_iter(
                Self::sample(DEFAULT_STYLE).map(|it| (DEFAULT_STYLE.into(), it)),
            ),
            worn,
            style_id: DEFAULT_STYLE.into(),
            text_size: 100,
        }
    }
}
