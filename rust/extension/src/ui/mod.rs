//! What every screen is made with: binding views into authored nodes, motion, and a few reusable nodes.

pub mod bind;
mod card;
mod card_button;
mod counter;
mod emblem;
pub mod figure;
mod focus_guide;
mod hint_line;
mod keypad;
mod layout_variant;
mod lines;
mod long_list;
mod medallion;
mod meter;
pub mod motion;
pub mod neon;
mod portrait;
mod readout;
mod save_clock;
mod sheet;
mod text_field;
mod tooltip_guard;
mod touch_scroll;
pub mod window_scale;

pub use self::card::Card;
pub use self::counter::Counter;
pub use self::emblem::Emblem;
pub use self::hint_line::HintLine;
pub use self::keypad::Keypad;
pub use self::lines::Lines;
pub use self::long_list::LongList;
pub use self::meter::Meter;
pub use self::portrait::Portrait;
pub use self::save_clock::SaveClock;
pub use self::sheet::Sheet;
