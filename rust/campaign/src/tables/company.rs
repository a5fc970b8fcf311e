//! The posts that people hold, and the rests that they take.

table!(
    /// An assignment, without its particulars.
    Post { Core, Camp, Site, Mission, Settlement, Party, Training, Teaching, Governance }
);

table!(RestKind { Short, Long });

impl RestKind {
    pub fn hours(self) -> u32 {
        match self {
            Self::Short => 2,
            Self::Long => 10,
        }
    }
}
