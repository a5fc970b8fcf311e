//! What the battle screen shows: the board and those on it, the menu and its submenus, the preview
//! of a choice, the narration of each command, and the card at the end.

mod choice;
mod clock;
mod ending;
mod fighter;
mod habits;
mod look;
mod menu;
pub mod menu_status;
mod move_text;
mod narration;
mod objective;
mod outcome;
mod preview;
mod prompt;
mod shapes;
mod stage;
mod submenu;
mod threats;

pub use self::choice::{MenuChoice, MenuPage, SubmenuKind};
pub use self::clock::{AttackClock, Urgency};
pub use self::ending::{DeedView, EndingCard};
pub use self::fighter::FighterCard;
pub use self::habits::{HabitRow, HabitsView};
pub use self::look::Look;
pub(crate) use self::move_text::{describe, lane_name, rank_name};
pub use self::narration::{Beat, BeatAction, FloatingKind, FloatingText, beats};
pub use self::outcome::Outcome;
pub use self::preview::Preview;
pub use self::shapes::ShapeView;
pub use self::stage::{FeatureCard, StageView};
pub use self::submenu::{Submenu, SubmenuCard};
pub use self::threats::Threat;
