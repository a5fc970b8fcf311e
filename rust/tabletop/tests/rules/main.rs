//! The rules, through the crate's public interface and with the SRD.
#![cfg(test)]

mod app;
mod building;
mod casting;
mod content;
mod dice;
mod formats;
mod heirlooms;
mod hero;
mod interchange;
mod play;
mod print;
mod properties;
mod saving;
mod sitting;
mod studio;
mod tables;
mod translation;
mod webhook;
mod worked;
