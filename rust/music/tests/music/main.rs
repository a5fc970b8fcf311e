//! Nothing here can listen, so these tests analyse the scores and measure what they render.
#![cfg(test)]

mod composition;
mod mixing;
mod reading;
mod recording;
mod sound;
