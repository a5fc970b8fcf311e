//! Campaign time, which passes only while someone travels, works or rests.

use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

/// How fast a screen should send ticks for play to feel right.
pub const TICKS_PER_SECOND: u32 = 30;
/// The ticks in one hour of campaign time.
pub const TICKS_PER_HOUR: u32 = 150;
/// The hours in one day of campaign time.
pub const HOURS_PER_DAY: u32 = 24;
const FIRST_HOUR: u64 = 6;

/// The time since the campaign began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    ticks: u64,
}

impl Clock {
    /// Returns the time `ticks` later.
    pub fn after(self, ticks: u32) -> Self {
        let ticks = self.ticks + u64::from(ticks);
        Self { ticks }
    }

    /// Returns the tick at which so many hours from now are over.
    pub fn tick_in(self, hours: u32) -> u64 {
        self.ticks + u64::from(hours) * u64::from(TICKS_PER_HOUR)
    }

    /// Returns the ticks from now until `tick`, or 0 if that has passed.
    pub fn until(self, tick: u64) -> u64 {
        tick.saturating_sub(self.ticks)
    }

    /// Whether a multiple of `ticks` has come since `earlier`.
    pub(crate) fn has_crossed(self, ticks: u32, earlier: Self) -> bool {
        self.ticks / u64::from(ticks) != earlier.ticks / u64::from(ticks)
    }

    /// Returns the ticks since the campaign began.
    pub fn ticks(self) -> u64 {
        self.ticks
    }

    /// Returns the whole hours since the midnight before the campaign began.
    pub fn hours(self) -> u64 {
        FIRST_HOUR + self.ticks / u64::from(TICKS_PER_HOUR)
    }

    /// Returns the number of the day. The first is 1.
    pub fn day(self) -> u64 {
        1 + self.hours() / u64::from(HOURS_PER_DAY)
    }

    /// Returns the hour, from 0 to 23.
    pub(crate) fn hour_of_day(self) -> u64 {
        self.hours() % u64::from(HOURS_PER_DAY)
    }

    /// Returns the day as the player sees it, such as `Day 3`.
    pub(crate) fn day_text(self) -> Text {
        text!("Day {day}", day = self.day())
    }

    /// Returns the hour as the player sees it, such as `06:00`.
    pub fn hour_text(self) -> Text {
        Text::verbatim(format!("{:02}:00", self.hour_of_day()))
    }
}

/// Writes a length of time to the nearest half hour, such as `2½ h`, or in minutes if it is short.
pub fn duration_text(ticks: u64) -> Text {
    let hour = u64::from(TICKS_PER_HOUR);
    let halves = (2 * ticks + hour / 2) / hour;
    match (halves / 2, halves % 2) {
        (0, _) => text!("{minutes} min", minutes = (ticks * 12).div_ceil(hour) * 5),
        (hours @ 1..10, 1) => text!("{hours}½ h", hours = hours),
        (hours, _) => text!("{hours} h", hours = hours),
    }
}
