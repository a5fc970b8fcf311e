//! Wording that several screens share.

pub mod character;
mod effects;
mod format;
mod grants;
mod history;
mod reactions;
mod score;

pub(crate) use self::effects::{
    changes_in_brief, channel_changes, edge_text, effect_lines, full_name, step_line,
};
pub(crate) use self::format::{DOT, content_words, listed, multiplier, out_of, signed};
pub use self::format::{Line, summarise};
pub(crate) use self::grants::{grant_name, grant_text, is_a_drawback};
pub(crate) use self::reactions::reaction_texts;
pub use self::score::ScoreView;
