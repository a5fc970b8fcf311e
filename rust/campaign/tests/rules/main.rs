//! The rules, through the crate's public interface and with the shipped content.
#![cfg(test)]

mod absence;
mod balance;
mod battle;
mod battle_board;
mod battle_channels;
mod battle_endings;
mod battle_foresight;
mod battle_goals;
mod battle_menu;
mod battle_support;
mod battle_views;
mod build;
mod captains;
mod casting;
mod channels;
mod character_views;
mod chronicle;
mod company;
mod conquest;
mod content;
mod creation;
mod creation_text;
mod dead_ends;
mod draft;
mod endings;
mod faces;
mod figure_drafts;
mod full_campaigns;
mod game;
mod guards;
mod habits;
mod hall;
mod happenings;
mod hunters;
mod laid_boards;
mod laid_support;
mod laid_world_check;
mod laid_worlds;
mod leads;
mod loadout;
mod marks;
mod media;
mod mod_check;
mod mod_safety;
mod mods;
mod modules;
mod mood;
mod old_saves;
mod passages;
mod patch_editing;
mod people;
mod perks;
mod pipeline;
mod ports;
mod races;
#[path = "../../examples/simulate/random_bot.rs"]
mod random_bot;
mod reaction_support;
mod reactions;
mod rehearsal;
mod rests;
mod rewards;
mod saga;
mod saves;
mod sequels;
mod shapes;
mod shipped_stories;
mod ships;
mod sites;
mod sky;
mod stories;
mod story_check;
mod story_graph;
mod story_layout;
mod story_migration;
mod story_support;
mod surface;
mod ties;

use std::sync::LazyLock;

use kernel::content::DiskFiles;
use proptest::test_runner::{Config, RngSeed};
use starmarch_campaign::content::{Content, DEFAULT_ORIGIN, Origin};

fn shipped_files() -> DiskFiles {
    DiskFiles("../../content".into())
}

fn shipped() -> &'static Content {
    static SHIPPED: LazyLock<Content> = LazyLock::new(|| Content::load(&shipped_files()).0);
    &SHIPPED
}

fn deserter() -> Origin {
    shipped().origin(DEFAULT_ORIGIN).unwrap().clone()
}

/// The ids of the game's own callings, in order.
fn callings() -> Vec<&'static str> {
    let callings = shipped().callings.iter();
    callings.map(|calling| calling.id.as_str()).collect()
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
