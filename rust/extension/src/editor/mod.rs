//! The classes that `addons/starmarch_tools` calls. They are left out of exports.

mod balance_run;
mod content_editing;
mod figure_sketch;
mod figure_tool;
mod form_data;
mod move_tool;
mod open_source;
mod people_preview;
mod story_workshop;
mod style_review;
