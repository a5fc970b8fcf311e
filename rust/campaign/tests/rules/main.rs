//! The rules, through the crate's public interface and with the shipped content.
#![cfg(test)]

mod content;
mod copy;
mod creation;
mod draft;

use kernel::content::DiskFiles;
use proptest::test_runner::{Config, RngSeed};
use starmarch_campaign::content::{Content, DEFAULT_ORIGIN, Origin};

fn shipped_files() -> DiskFiles {
    DiskFiles("../../content".into())
}

fn shipped() -> Content {
    Content::load(&shipped_files()).0
}

fn deserter() -> Origin {
    shipped().origin(DEFAULT_ORIGIN).unwrap().clone()
}

fn origin_allowing(callings: &[&str]) -> Origin {
    let mut origin = Origin::default();
    origin.build_constraints.allowed_callings =
        Some(callings.iter().map(|&id| id.into()).collect());
    origin
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
