//! What the company can be ordered to do: take posts, hire and buy, change gear, and make camp.

mod camp;
pub(crate) mod day;
mod gear;
mod objection;
mod order;
mod roster;

pub use self::camp::craft_quality;
pub use self::objection::Objection;
pub use self::order::Order;
pub(crate) use self::order::{carry_out, plan};
pub use self::roster::{HAND_PRICE, SUPPLY_LOT, SUPPLY_PRICE, candidates, recruit_price};
pub(crate) use self::roster::{MOST_HANDS, stranger};
