//! What `addons/starmarch_tools` calls. It is left out of exports.

mod balance_run;
mod content_editing;
mod form_data;
