//! Changing style while the game runs. Every scene names the default theme's file, so the one
//! loaded copy of it is overwritten in memory, and all of them change at once.

use godot::classes::resource_loader::CacheMode;
use godot::classes::{ResourceLoader, Theme};
use godot::prelude::*;
use kernel::style::{DEFAULT_STYLE, Style};

use super::ThemeBuilder;
use crate::boundary::{GodotFiles, load_if_present};

pub struct Wardrobe {
    /// Held here so that it stays loaded between screens.
    worn: Option<Gd<Theme>>,
    style_id: String,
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
        if self.style_id == style_id {
            return true;
        }
        let Some((sample, worn)) = Self::sample(style_id).zip(self.worn.as_mut()) else {
            return false;
        };
        worn.merge_with(&sample);
        style_id.clone_into(&mut self.style_id);
        true
    }

    pub fn style_id(&self) -> &str {
        &self.style_id
    }
}

impl Default for Wardrobe {
    fn default() -> Self {
        let worn = load_if_present(&ThemeBuilder::theme_path(DEFAULT_STYLE.into()).to_string());
        Self {
            worn,
            style_id: DEFAULT_STYLE.into(),
        }
    }
}
