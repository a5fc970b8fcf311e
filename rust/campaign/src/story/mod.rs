//! Story events. `director` decides which one happens and when, `casting` finds its people, and
//! `facts` answers its conditions. [`encounter`] resolves the player's choice, and `consequence`
//! carries out what it brings, with `sequels` and `absence`. [`ending`] picks the last page.
//! `rehearsal` hurries a story along for its writer, and `surroundings` lists the other content that
//! stories touch.

mod absence;
mod casting;
pub(crate) mod consequence;
pub(crate) mod director;
pub mod encounter;
pub mod ending;
pub mod facts;
pub(crate) mod rehearsal;
pub(crate) mod rewards;
pub mod sequels;
pub(crate) mod surroundings;
