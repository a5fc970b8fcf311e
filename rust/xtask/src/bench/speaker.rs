//! A stand-in for a sound card, since the game makes no music unless something plays it.

use std::fs;
use std::io::{self, Read};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::workspace;

/// Has ALSA write its sound to the one pipe that a child inherits and the game doesn't use.
const ALSA_SETTINGS: &str =
    "pcm.default { type file; slave.pcm { type null }; file 0; format raw }";
/// A hundredth of a second of 16-bit stereo at 44,100 Hz.
const BYTES_IN_A_PERIOD: usize = 441 * 4;
const PERIOD: Duration = Duration::from_millis(10);

/// Takes the sound of an engine that runs with `--audio-driver ALSA`, as fast as a speaker would.
pub fn attach(engine: &mut Command) -> Result<()> {
    let settings = workspace::output("bench").join("alsa.conf");
    fs::write(&settings, ALSA_SETTINGS)?;
    let (mut reader, writer) = io::pipe()?;
    engine.env("ALSA_CONFIG_PATH", settings).stdin(writer);
    thread::spawn(move || {
        let mut due = Instant::now();
        while reader.read_exact(&mut [0; BYTES_IN_A_PERIOD]).is_ok() {
            due = Instant::now().max(due + PERIOD);
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    });
    Ok(())
}
