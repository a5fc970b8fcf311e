use godot::classes::Theme;
use godot::prelude::*;

use crate::{boundary, theme};

/// Builds a [Theme] from a style in `content/styles`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct ThemeBuilder;

#[godot_api]
impl ThemeBuilder {
    /// Every style, the default first.
    #[func]
    fn style_ids() -> VarArray {
        boundary::strings(theme::shipped_styles().iter().map(|style| &style.id))
    }

    /// A new theme. A style with any fault gives null, and logs what [method errors] returns.
    #[func]
    fn build(style_id: GString) -> Option<Gd<Theme>> {
        theme::build(&style_id.to_string())
            .inspect_err(|errors| errors.iter().for_each(|error| godot_error!("{error}")))
            .ok()
    }

    /// Why a style can't be built, each message naming the style and the token.
    #[func]
    fn errors(style_id: GString) -> VarArray {
        boundary::strings(
            theme::build(&style_id.to_string())
                .err()
                .unwrap_or_default(),
        )
    }

    /// Where `cargo xtask theme` writes a style's theme.
    #[func]
    fn theme_path(style_id: GString) -> GString {
        GString::from(&theme::theme_path(&style_id.to_string()))
    }
}
