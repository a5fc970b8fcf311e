//! How a character stands in the middle of a session, in another tool's words.

#[derive(Default)]
pub(super) struct SessionState {
    pub pool_counts: Vec<(ImportedPool, UseCount)>,
    /// Of death saves.
    pub successes: i64,
    pub failures: i64,
    pub is_inspired: bool,
    /// Each with its level. At 0 it isn't had.
    pub conditions: Vec<(&'static str, i64)>,
}

pub(super) enum ImportedPool {
    Slots(i64),
    PactSlots,
    /// With this many sides, where the file says.
    HitDice(Option<i64>),
    /// Of the feature with this name.
    Uses(String),
}

#[derive(Clone, Copy)]
pub(super) enum UseCount {
    Spent(i64),
    Left(i64),
}

impl SessionState {
    /// Takes a count, if the file has it.
    pub(crate) fn add_pool_count(&mut self, imported_pool: ImportedPool, count: Option<UseCount>) {
        self.pool_counts
            .extend(count.map(|count| (imported_pool, count)));
    }
}
