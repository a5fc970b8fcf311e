//! What `addons/starmarch_tools` calls. It is left out of exports.

mod records;
mod simulation;
mod workshop;
