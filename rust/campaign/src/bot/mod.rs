//! A player made of rules. It sends the commands that a player could, knowing only what the
//! screens show.

pub mod tactics;
