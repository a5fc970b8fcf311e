//! Wording that several screens share.

pub mod character;
mod effects;
mod format;
mod history;
mod score;

pub(crate) use self::effects::{
    changes_in_brief, channel_changes, edge_text, effect_lines, step_line,
};
pub(crate) use self::format::{DOT, content_words, multiplier, out_of, signed};
pub use self::format::{Line, summarise};
pub use self::score::ScoreView;
