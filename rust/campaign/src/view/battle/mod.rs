//! What the battle screen shows: the fighters, the menu and its submenus, the narration of each
//! command, and the card at the end.

mod choice;
mod clock;
mod ending;
mod menu;
pub mod menu_status;
mod move_text;
mod narration;
mod objective;
mod stage;
mod submenu;

pub use self::choice::{MenuChoice, MenuPage, SubmenuKind};
pub use self::clock::{AttackClock, Urgency};
pub use self::ending::EndingCard;
pub(crate) use self::move_text::describe;
pub use self::narration::{Beat, FloatingText, beats};
pub use self::stage::{FighterCard, StageView};
pub use self::submenu::{Submenu, SubmenuCard};
