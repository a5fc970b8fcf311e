//! What the battle screen shows: the stage, the menu and its sheets, the story of each command, and
//! the card at the end.

mod ending;
mod menu;
mod sheets;
mod stage;
mod story;
mod words;

pub use self::ending::EndingCard;
pub use self::menu::{Choice, Layout};
pub use self::sheets::{Card, Sheet, SheetKind};
pub use self::stage::{AttackClock, FighterCard, Stage, Urgency};
pub use self::story::{Beat, Mark, beats};
pub use self::words::describe;
