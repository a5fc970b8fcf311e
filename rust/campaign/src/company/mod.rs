//! What the company can be ordered to do: take posts, hire and buy, change gear, and make camp.

mod camp;
mod gear;
mod loadout;
mod order;
mod plan;
mod roster;

pub(crate) use self::camp::craft_quality;
pub use self::order::Order;
pub(crate) use self::order::plan;
pub(crate) use self::plan::execute;
pub(crate) use self::roster::{
    HAND_PRICE, SUPPLY_LOT, SUPPLY_PRICE, candidates, generate_recruit, recruit_price,
};
