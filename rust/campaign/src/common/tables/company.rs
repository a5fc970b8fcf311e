//! The posts that people hold, the jobs of the crew, and the rests that they take.

table!(
    /// A kind of assignment, without the planet or skill that it applies to.
    Post { Core, Camp, Site, Mission, Settlement, Party, Training, Teaching, Governance }
);

table!(
    /// A job for the unnamed crew, who are called hands.
    CrewJob { Deckhands, Diggers, Foragers }
);

table!(
    /// The length of a rest.
    RestKind { Short, Long }
);

impl RestKind {
    /// Returns how many hours the rest takes.
    pub fn hours(self) -> u32 {
        match self {
            Self::Short => 2,
            Self::Long => 8,
        }
    }
}
