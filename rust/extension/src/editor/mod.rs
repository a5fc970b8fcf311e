//! The classes that `addons/starmarch_tools` calls. They are left out of exports.

mod balance_run;
mod board_preview;
mod content_editing;
mod figure_sketch;
mod figure_tool;
mod form_data;
mod layout_entry;
mod mod_files;
mod move_tool;
mod open_source;
mod people_preview;
mod piece_icon;
mod story_workshop;
mod style_review;
mod world_preview;
