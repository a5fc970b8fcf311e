//! The posts that people hold, the jobs of the crew, and the rests that they take.

table!(
    /// An assignment, without its particulars.
    Post { Core, Camp, Site, Mission, Settlement, Party, Training, Teaching, Governance }
);

table!(
    /// What ordinary hands do.
    CrewJob { Deckhands, Diggers, Foragers }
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
