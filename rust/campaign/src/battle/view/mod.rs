//! What the battle screen shows: the stage, the menu and its sheets, the story of each command, and
//! the card at the end.

mod clock;
mod ending;
mod menu;
mod sheets;
mod stage;
mod story;
mod words;

pub use self::clock::{AttackClock, Urgency};
pub use self::ending::EndingCard;
pub use self::menu::{Choice, Layout};
pub use self::sheets::{Card, Sheet, SheetKind};
pub use self::stage::{FighterCard, Stage};
pub use self::story::{Beat, Mark, beats};
pub use self::words::describe;
