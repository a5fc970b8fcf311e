//! `cargo xtask content`, for the campaign.

use std::path::Path;
use std::process::ExitCode;

use starmarch_campaign::content::Content;
use starmarch_campaign::ruleset::RULESET;
use starmarch_campaign::story_graph::dead_ends;

fn main() -> ExitCode {
    content_tools::run_command(
        &RULESET,
        Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")),
        std::env::args_os().skip(1),
        |sources| {
            let found = dead_ends::find(&Content::from_sources(sources).0);
            found.iter().map(ToString::to_string).collect()
        },
    )
}
