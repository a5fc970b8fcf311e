use godot::classes::Theme;
use godot::prelude::*;

use crate::{boundary, theme};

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
}
