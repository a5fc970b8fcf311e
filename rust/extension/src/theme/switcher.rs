//! Changes the style while the game runs. Every scene refers to the default theme's file, so
//! overwriting the loaded copy of that theme restyles them all at once.

use std::cell::{LazyCell, RefCell};
use std::collections::{HashMap, HashSet};

use godot::classes::{Font, ResourceLoader, TextServerManager, Theme};
use godot::prelude::*;
use kernel::style::{DEFAULT_STYLE, Shade, Style, StyleFile};

use super::items::ThemeItem;
use super::{TEXT_SIZE, TOKENS_TYPE, overrides, theme_path};
use crate::boundary::load_if_present;

/// Text up to this size grows by the whole percentage. Larger text grows only to keep up with it.
const LARGEST_READING_SIZE: i32 = 20;

/// Applies the chosen style, text size and paper shade to the theme that every scene uses.
pub struct ThemeSwitcher {
    /// Held here so that it stays loaded between screens.
    active_theme: Option<Gd<Theme>>,
    /// The engine's hidden controls go on using the previous style's fonts, so no font is ever
    /// freed.
    fonts_kept: HashSet<Gd<Font>>,
    /// What a designer has changed in the default theme's file since it was generated. It is found
    /// before the first change of style, and laid over every style.
    hand_edits: Option<Vec<ThemeItem>>,
    /// Each generated theme that has been read from its file.
    loaded_themes: RefCell<HashMap<String, Gd<Theme>>>,
    /// Read on first use, since a start in the default style needs none.
    shipped: LazyCell<Vec<StyleFile>>,
    /// The styles that mods add or patch.
    modded: Vec<StyleFile>,
    style_id: String,
    /// The text size, as a percentage.
    text_size: u32,
    /// The size that text has whatever the player has chosen, since the window is so small.
    least_text_size: u32,
    /// The paper's shade, if it isn't the style's own.
    shade: Option<Shade>,
}

impl ThemeSwitcher {
    /// Returns the id of every available style, with the built-in ones first.
    pub fn style_ids(&self) -> Vec<String> {
        let added = self
            .modded
            .iter()
            .filter(|style| self.shipped.iter().all(|own| own.id != style.id));
        self.shipped
            .iter()
            .chain(added)
            .map(|style| style.id.clone())
            .collect()
    }

    /// Takes the styles of the game and its mods. If the current style is no longer among them, it
    /// switches to the default.
    pub fn set_mod_styles(&mut self, styles: &[StyleFile]) {
        let modded = Vec::from_iter(
            styles
                .iter()
                .filter(|style| !self.shipped.contains(style))
                .cloned(),
        );
        if std::mem::replace(&mut self.modded, modded) != self.modded
            && !self.apply_style(&self.style_id.clone())
        {
            self.apply_style(DEFAULT_STYLE);
        }
    }

    /// Returns a style's theme. A built-in style's is read from its generated file, and a mod's is
    /// built.
    pub fn theme_for(&self, style_id: &str) -> Option<Gd<Theme>> {
        if let Some(style) = self.modded.iter().find(|style| style.id == style_id) {
            return super::build_from(style.clone()).ok();
        }
        if let Some(theme) = self.loaded_themes.borrow().get(style_id) {
            return Some(theme.clone());
        }
        let style = self.shipped.iter().find(|style| style.id == style_id)?;
        let path = theme_path(style_id);
        let exists = ResourceLoader::singleton().exists(&path);
        let mut theme = exists.then(|| overrides::load_from_disk(&path))??;
        theme.set_name(&style.name);
        self.loaded_themes
            .borrow_mut()
            .insert(style_id.into(), theme.clone());
        Some(theme)
    }

    /// Switches to a style. It returns false and changes nothing if the style has no theme.
    pub fn switch_style(&mut self, style_id: &str) -> bool {
        self.style_id == style_id || self.apply_style(style_id)
    }

    /// Scales the theme's text to this percentage.
    pub fn set_text_size(&mut self, percent: u32) {
        if std::mem::replace(&mut self.text_size, percent) != percent {
            self.apply_style(&self.style_id.clone());
        }
    }

    /// Keeps the theme's text at this percentage or more.
    pub fn set_least_text_size(&mut self, percent: u32) {
        if std::mem::replace(&mut self.least_text_size, percent) != percent {
            self.apply_style(&self.style_id.clone());
        }
    }

    /// Recolours the paper, or restores the style's own with `None`.
    pub fn set_shade(&mut self, shade: Option<Shade>) {
        if std::mem::replace(&mut self.shade, shade) != shade {
            self.apply_style(&self.style_id.clone());
        }
    }

    fn shaded(&self, style_id: &str) -> Option<Gd<Theme>> {
        let shade = self.shade?;
        let style = |id| {
            Style::new(
                self.modded
                    .iter()
                    .chain(self.shipped.iter())
                    .find(|style| style.id == id)?
                    .clone(),
            )
            .ok()
        };
        super::theme_from_style(style(style_id)?.shaded(shade, &style(DEFAULT_STYLE)?)).ok()
    }

    fn apply_style(&mut self, style_id: &str) -> bool {
        let source_theme = self.shaded(style_id).or_else(|| self.theme_for(style_id));
        let Some((source_theme, active_theme)) = source_theme.zip(self.active_theme.as_mut())
        else {
            return false;
        };
        let mut scaled_theme = Theme::new_gd();
        scaled_theme.merge_with(&source_theme);
        let hand_edits = self
            .hand_edits
            .get_or_insert_with(|| overrides::hand_edits(active_theme, DEFAULT_STYLE));
        overrides::copy_all(hand_edits, &mut scaled_theme);
        scale_font_sizes(
            &mut scaled_theme,
            self.text_size.max(self.least_text_size) as i32,
        );
        self.fonts_kept.extend(fonts_of(active_theme));
        clear_glyph_caches(&self.fonts_kept);
        // Merging only adds, and the last style may have had overrides that this one lacks.
        let own_items = overrides::of_one_style(&self.style_id);
        active_theme.set_block_signals(true);
        own_items
            .iter()
            .for_each(|item| item.clear_in(active_theme));
        active_theme.set_block_signals(false);
        active_theme.merge_with(&scaled_theme);
        style_id.clone_into(&mut self.style_id);
        true
    }

    /// Returns the id of the current style.
    pub fn style_id(&self) -> &str {
        &self.style_id
    }
}

fn fonts_of(theme: &Theme) -> HashSet<Gd<Font>> {
    let kinds = theme.get_font_type_list();
    let font = |kind: &GString| theme.get_font("font", &StringName::from(kind));
    kinds.as_slice().iter().filter_map(font).collect()
}

/// The engine keeps every size of a font that it has ever drawn, and of the system's fonts that
/// stood in for missing letters. A new theme has everything drawn again.
fn clear_glyph_caches(fonts: &HashSet<Gd<Font>>) {
    let Some(mut server) = TextServerManager::singleton().get_primary_interface() else {
        return;
    };
    server.font_clear_system_fallback_cache();
    for font in fonts {
        font.get_rids()
            .iter_shared()
            .for_each(|file| server.font_clear_size_cache(file));
        // This drops the lines that the font has shaped, which may name the system's fonts.
        font.clone().set_fallbacks(&font.get_fallbacks());
    }
}

fn scale_font_sizes(theme: &mut Gd<Theme>, percent: i32) {
    let enlarged = |size: i32| (size.min(LARGEST_READING_SIZE) * percent / 100).max(size);
    let default = enlarged(theme.get_default_font_size());
    theme.set_default_font_size(default);
    theme.set_constant(TEXT_SIZE, TOKENS_TYPE, percent);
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

impl Default for ThemeSwitcher {
    fn default() -> Self {
        Self {
            active_theme: load_if_present(&theme_path(DEFAULT_STYLE)),
            fonts_kept: HashSet::new(),
            hand_edits: None,
            loaded_themes: RefCell::default(),
            shipped: LazyCell::new(super::shipped_styles),
            modded: Vec::new(),
            style_id: DEFAULT_STYLE.into(),
            text_size: 100,
            least_text_size: 0,
            shade: None,
        }
    }
}
