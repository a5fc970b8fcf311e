//! Campaign time, which passes only while someone travels, works or rests.

use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

/// How fast a screen should send ticks for play to feel right.
pub const TICKS_PER_SECOND: u32 = 30;
pub(crate) const TICKS_PER_HOUR: u32 = 150;
pub const HOURS_PER_DAY: u32 = 24;
const FIRST_HOUR: u64 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    ticks: u64,
}

impl Clock {
    pub fn after(self, ticks: u32) -> Self {
        let ticks = self.ticks + u64::from(ticks);
        Self { ticks }
    }

    pub fn ticks(self) -> u64 {
        self.ticks
    }

    /// Whole hours since the midnight before the campaign began.
    pub fn hours(self) -> u64 {
        FIRST_HOUR + self.ticks / u64::from(TICKS_PER_HOUR)
    }

    /// The first day is 1.
    pub fn day(self) -> u64 {
        1 + self.hours() / u64::from(HOURS_PER_DAY)
    }

    pub(crate) fn hour_of_day(self) -> u64 {
        self.hours() % u64::from(HOURS_PER_DAY)
    }

    pub(crate) fn day_text(self) -> Text {
        text!("Day {day}", day = self.day())
    }

    pub fn hour_text(self) -> Text {
        Text::verbatim(format!("{:02}:00", self.hour_of_day()))
    }
}
