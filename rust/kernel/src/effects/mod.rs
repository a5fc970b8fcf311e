//! The effects engine: every derived number, with the steps that led to it.
//!
//! A [`EffectSource`] carries [`Effect`]s on named channels. [`resolve`] works every channel out in a
//! fixed order, whatever the order of the sources: the best base, then additions, multipliers, the
//! highest set, the highest floor and the lowest cap, unless it is overridden. Nothing is stored,
//! so removing a source restores exactly what was there before.

mod channels;
mod effect;
mod formula;
mod json;
mod modifiers;
mod resolve;
mod resolved;

pub use self::channels::{Channels, EffectError};
pub use self::effect::{Action, Edge, Effect, EffectSource, Grant, GrantKind, Op};
pub use self::formula::{Formula, Operator};
pub use self::resolve::resolve;
pub use self::resolved::{Granted, Resolved, Step};
