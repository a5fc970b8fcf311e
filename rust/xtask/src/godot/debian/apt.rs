//! Downloads packages of another Debian suite with a private apt state, so that the system's
//! own sources are never touched and root is not needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::godot::cache::step;
use crate::process;

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// Downloads `packages` and all that they depend on into `scratch`, and returns the `.deb` files.
/// Fails if no mirror is configured, or `apt-get` fails.
pub fn download(suite: &str, packages: &[&str], scratch: &Path) -> Result<Vec<PathBuf>> {
    for folder in ["parts", "lists/partial", "cache/archives/partial"] {
        fs::create_dir_all(scratch.join(folder))?;
    }
    let source = format!("deb [signed-by={KEYRING}] {} {suite} main\n", mirror()?);
    fs::write(scratch.join("sources.list"), source)?;
    fs::write(scratch.join("status"), "")?;

    step(&format!("reading Debian's {suite} package list"), || {
        process::capture(apt_get(scratch).args(["update", "--error-on=any"]))
    })?;
    step(&format!("downloading {}", packages.join(", ")), || {
        let install = ["install", "-d", "-y", "--no-install-recommends"];
        process::capture(apt_get(scratch).args(install).args(packages))
    })?;

    let mut debs = files_in(&scratch.join("cache/archives"));
    debs.retain(|file| file.extension().is_some_and(|end| end == "deb"));
    Ok(debs)
}

fn apt_get(scratch: &Path) -> Command {
    let mut command = Command::new("apt-get");
    for (option, path) in [
        ("Dir::Etc::sourcelist", "sources.list"),
        ("Dir::Etc::sourceparts", "parts"),
        ("Dir::Etc::preferencesparts", "parts"),
        ("Dir::State::lists", "lists"),
        ("Dir::State::status", "status"),
        ("Dir::Cache", "cache"),
    ] {
        command.arg(format!("-o{option}={}", scratch.join(path).display()));
    }
    command.args(["-oDebug::NoLocking=1", "-oAcquire::Retries=3"]);
    command
}

/// The mirror that this machine already uses.
fn mirror() -> Result<String> {
    let indexed = process::stdout(Command::new("apt-get").args([
        "indextargets",
        "--format",
        "$(REPO_URI)",
        "Origin: Debian",
        "Label: Debian",
    ]))?;
    if let Some(uri) = indexed.lines().next() {
        return Ok(uri.to_owned());
    }
    // apt knows no origins until its lists have been fetched once.
    let mut files = vec![PathBuf::from("/etc/apt/sources.list")];
    files.extend(files_in(Path::new("/etc/apt/sources.list.d")));
    files
        .iter()
        .filter_map(|file| fs::read_to_string(file).ok())
        .find_map(|sources| mirror_in(&sources))
        .context("apt's source files name no Debian mirror; run `apt-get update` and try again")
}

fn mirror_in(sources: &str) -> Option<String> {
    let is_main_archive = |uri: &&str| {
        let name = uri.trim_end_matches('/').rsplit('/').next();
        uri.contains(":/") && matches!(name, Some("debian" | "debian.list"))
    };
    sources
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("deb ") || line.starts_with("URIs:"))
        .flat_map(str::split_whitespace)
        .find(is_main_archive)
        .map(String::from)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_mirror_in_both_source_formats() {
        let one_line = "# deb http://old.example/debian bookworm main\n\
            deb http://mirror.example/debian-security bookworm-security main\n\
            deb [arch=amd64] http://mirror.example/debian/ bookworm main";
        assert_eq!(
            mirror_in(one_line).unwrap(),
            "http://mirror.example/debian/"
        );
        let stanza = "Types: deb\nURIs: https://mirror.example/debian\nSuites: bookworm";
        assert_eq!(mirror_in(stanza).unwrap(), "https://mirror.example/debian");
    }

    #[test]
    fn other_repositories_are_not_the_mirror() {
        assert_eq!(mirror_in("deb https://tools.example/apt stable main"), None);
    }
}
