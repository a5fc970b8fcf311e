use godot::classes::Theme;
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary;
use crate::theme::{self, overrides};

/// Builds a [Theme] from a style in `content/styles`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct ThemeBuilder;

#[godot_api]
impl ThemeBuilder {
    /// Returns the id of every built-in style, with the default first.
    #[func]
    fn style_ids() -> VarArray {
        boundary::strings(theme::shipped_styles().iter().map(|style| &style.id))
    }

    /// Builds a new theme. If the style has errors, it logs what [method errors] returns and gives
    /// null.
    #[func]
    fn build(style_id: GString) -> Option<Gd<Theme>> {
        theme::build(&style_id.to_string())
            .inspect_err(|errors| errors.iter().for_each(|error| godot_error!("{error}")))
            .ok()
    }

    /// Returns why a style can't be built. Each message names the style and the token.
    #[func]
    fn errors(style_id: GString) -> VarArray {
        boundary::strings(
            theme::build(&style_id.to_string())
                .err()
                .unwrap_or_default(),
        )
    }

    /// Returns the file that `cargo xtask theme` writes a style's theme to.
    #[func]
    fn theme_path(style_id: GString) -> GString {
        GString::from(&theme::theme_path(&style_id.to_string()))
    }

    /// Returns the file of a designer's overrides for one style, or with `""` for all styles.
    #[func]
    fn overrides_path(style_id: GString) -> GString {
        let style_id = Some(style_id.to_string()).filter(|id| !id.is_empty());
        GString::from(&overrides::overrides_path(style_id.as_deref()))
    }

    /// Like [method build], but the theme is marked as generated, ready to be written to its file.
    #[func]
    fn build_for_file(style_id: GString) -> Option<Gd<Theme>> {
        let mut theme = Self::build(style_id.clone())?;
        overrides::mark_as_generated(&mut theme, &style_id.to_string());
        Some(theme)
    }

    /// Moves what was changed by hand in the generated themes to the overrides. Returns
    /// `{ok, errors, notes}`. Unless `ok` is true, writing the themes again would lose something.
    #[func]
    fn rescue_hand_edits() -> VarDictionary {
        let styles = theme::shipped_styles();
        let mut notes = Vec::new();
        let rescued = styles.iter().try_for_each(|style| {
            overrides::rescue_hand_edits(&style.id).map(|more| notes.extend(more))
        });
        boundary::outcome_with(
            rescued.err().map(Text::verbatim),
            [("notes", boundary::strings(notes).to_variant())],
        )
    }
}
