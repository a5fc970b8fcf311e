//! Days of the calendar in UTC, and the seed that each one has.

use kernel::text::Text;

const SECONDS_PER_DAY: u64 = 86_400;
const FIRST_YEAR: u64 = 1970;
/// The last second of the year 9999. A file or a clock may claim anything.
const LATEST: u64 = 253_402_300_799;

/// A day in UTC, so that it is the same day for everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    year: u64,
    month: u64,
    day: u64,
}

impl Date {
    /// Returns the day of a time in seconds since 1970.
    pub fn at(seconds: u64) -> Self {
        let mut days = seconds.min(LATEST) / SECONDS_PER_DAY;
        let (mut year, mut month) = (FIRST_YEAR, 1);
        while days >= days_in(year, month) {
            days -= days_in(year, month);
            (year, month) = (year + month / 12, month % 12 + 1);
        }
        Self {
            year,
            month,
            day: days + 1,
        }
    }

    /// Returns the day's seed, which is its digits: 20270102 for the second of January 2027.
    pub fn seed(self) -> i64 {
        (self.year * 10_000 + self.month * 100 + self.day) as i64
    }

    /// Returns the day whose seed this is, if that day had come by `now`.
    pub fn of_seed(seed: i64, now: u64) -> Option<Self> {
        let digits = u64::try_from(seed).ok()?;
        let (year, month, day) = (digits / 10_000, digits / 100 % 100, digits % 100);
        let is_a_day = year >= FIRST_YEAR
            && (1..=12).contains(&month)
            && (1..=days_in(year, month)).contains(&day);
        Some(Self { year, month, day }).filter(|date| is_a_day && *date <= Self::at(now))
    }

    /// Returns it as `2027-01-02`.
    pub fn text(self) -> Text {
        Text::verbatim(format!("{}-{:02}-{:02}", self.year, self.month, self.day))
    }
}

fn days_in(year: u64, month: u64) -> u64 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
