//! Preloaded into the engine by `cargo xtask soak`, and no part of the game.
//!
//! glibc keeps what a program frees, so resident memory follows the busiest moment so far and a leak
//! can hide under it. Whenever the file named by `HEAP_PROBE_FILE` is missing, this writes the
//! number of bytes kept in that way to it.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, thread};

// SAFETY: the loader calls each function in this section once, and `start` reads no argument.
#[unsafe(link_section = ".init_array")]
#[used]
static ON_LOAD: extern "C" fn() = start;

extern "C" fn start() {
    if let Some(file) = env::var_os("HEAP_PROBE_FILE").map(PathBuf::from) {
        thread::spawn(move || {
            if let Err(error) = keep_answering(&file) {
                eprintln!("can't write {}: {error}", file.display());
            }
        });
    }
}

fn keep_answering(file: &Path) -> io::Result<()> {
    let staged = file.with_extension("new");
    loop {
        if !file.exists() {
            // SAFETY: it takes nothing, and locks each arena while it counts.
            let free = unsafe { libc::mallinfo() }.fordblks;
            fs::write(&staged, free.to_string())?;
            fs::rename(&staged, file)?;
        }
        thread::sleep(Duration::from_millis(20));
    }
}
