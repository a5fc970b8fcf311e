//! The rules, through the crate's public interface and with the SRD.
#![cfg(test)]

mod app;
mod building;
mod content;
mod hero;
mod interchange;
mod play;
mod properties;
mod tables;
mod worked;
