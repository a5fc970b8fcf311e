//! The classes that `addons/starmarch_tools` calls. They are left out of exports.

mod balance_run;
mod content_editing;
mod form_data;
mod open_source;
mod people_preview;
