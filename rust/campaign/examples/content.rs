//! `cargo xtask content`, for the campaign.

use std::path::Path;
use std::process::ExitCode;

use starmarch_campaign::ruleset::RULESET;

fn main() -> ExitCode {
    content_tools::run_command(
        &RULESET,
        Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")),
        std::env::args_os().skip(1),
    )
}
