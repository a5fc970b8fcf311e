//! How a character stands in the middle of a session, in another tool's words.

#[derive(Default)]
pub struct Standing {
    pub supplies: Vec<(Supply, Count)>,
    /// Of death saves.
    pub successes: i64,
    pub failures: i64,
    pub is_inspired: bool,
    /// Each with its level. At 0 it isn't had.
    pub conditions: Vec<(&'static str, i64)>,
}

pub enum Supply {
    Slots(i64),
    PactSlots,
    /// With this many sides, where the file says.
    HitDice(Option<i64>),
    /// Of the feature with this name.
    Uses(String),
}

#[derive(Clone, Copy)]
pub enum Count {
    Spent(i64),
    Left(i64),
}

impl Standing {
    /// Takes a count, if the file has it.
    pub fn note(&mut self, supply: Supply, count: Option<Count>) {
        self.supplies.extend(count.map(|it| (supply, it)));
    }
}
