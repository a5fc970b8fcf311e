//! Orders to the company: assignments, crew, gear, trade, the ship's modules, and what is done in
//! camp.

mod camp;
mod gear;
mod loadout;
mod order;
mod plan;
mod port;
mod refit;
mod roster;
mod trade;

pub(crate) use self::camp::{IMPROVEMENT, craft_quality, improvement_price};
pub use self::order::Order;
pub(crate) use self::order::plan;
pub(crate) use self::plan::execute;
pub use self::port::Port;
pub(crate) use self::port::{
    RUMOUR_CLUES, SUPPLY_LOT, SUPPLY_PRICE, WORLDS_BEFORE_CONTRACTS, WORLDS_BEFORE_MODULES,
};
pub(crate) use self::refit::module_resale_price;
pub(crate) use self::roster::{
    HAND_PRICE, candidates, generate_recruit, post_for_a_newcomer, recruit_price, welcome,
};
