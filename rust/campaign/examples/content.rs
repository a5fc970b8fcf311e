//! `cargo xtask content`, for the campaign.

use std::path::Path;
use std::process::ExitCode;

use starmarch_campaign::ruleset::RULESET;

fn main() -> ExitCode {
    RULESET.run_command(
        Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")),
        std::env::args_os().skip(1),
    )
}
