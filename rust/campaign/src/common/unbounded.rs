//! Which numbers in a save may be large.
//!
//! A checksum can be forged, so every number in a loaded save is checked against one limit, and the
//! rules can then add and multiply counts without overflow. A new field is checked without any work.
//! A number that may rightly be larger says so by its type, [`Unbounded`].

use std::io;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::Formatter;

/// No count that play can reach comes near this, and small multiples of it still fit 32 bits.
const MAX_COUNT: u128 = 1 << 26;

/// A saved number that may have any value, such as a seed, a coordinate or an amount of ore. The
/// rules that read it must guard against overflow themselves. In JSON it is a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Unbounded<T>(pub T);

impl<T: Copy + Into<i128>> Serialize for Unbounded<T> {
    // The text is the same at any width, and the width is how `LimitCheck` tells these apart.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i128(self.0.into())
    }
}

/// How a point or a chunk is saved.
#[derive(Serialize)]
pub(crate) struct Coordinates {
    pub x: Unbounded<i64>,
    pub y: Unbounded<i64>,
}

/// Whether every number in `value` is within the limit, apart from those that are [`Unbounded`].
pub(crate) fn is_within_limits(value: &impl Serialize) -> bool {
    value
        .serialize(&mut serde_json::Serializer::with_formatter(
            io::sink(),
            LimitCheck,
        ))
        .is_ok()
}

/// Fails on a 32-bit or 64-bit number that is over the limit. Narrower ones can't be.
struct LimitCheck;

impl LimitCheck {
    fn check(number: impl Into<i128>) -> io::Result<()> {
        if number.into().unsigned_abs() <= MAX_COUNT {
            Ok(())
        } else {
            Err(io::ErrorKind::InvalidData.into())
        }
    }
}

impl Formatter for LimitCheck {
    fn write_i32<W: io::Write + ?Sized>(&mut self, _: &mut W, number: i32) -> io::Result<()> {
        Self::check(number)
    }

    fn write_u32<W: io::Write + ?Sized>(&mut self, _: &mut W, number: u32) -> io::Result<()> {
        Self::check(number)
    }

    fn write_i64<W: io::Write + ?Sized>(&mut self, _: &mut W, number: i64) -> io::Result<()> {
        Self::check(number)
    }

    fn write_u64<W: io::Write + ?Sized>(&mut self, _: &mut W, number: u64) -> io::Result<()> {
        Self::check(number)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn the_type_exempts_a_number_and_the_name_does_not() {
        let large = 1_u64 << 40;
        assert!(is_within_limits(&BTreeMap::from([(
            "wages",
            Unbounded(large)
        )])));
        assert!(!is_within_limits(&BTreeMap::from([("ore", large)])));
    }

    #[test]
    fn every_width_has_the_same_limit() {
        let limit = 1 << 26;
        assert!(is_within_limits(&(
            limit,
            -limit,
            limit as u32,
            limit as usize
        )));
        assert!(!is_within_limits(&(limit + 1)) && !is_within_limits(&(limit as u32 + 1)));
        assert!(!is_within_limits(&i64::MIN) && !is_within_limits(&usize::MAX));
    }

    #[test]
    fn an_unbounded_number_is_saved_as_a_plain_one() {
        let text = serde_json::to_string(&Unbounded(i64::MIN)).unwrap();
        assert_eq!(text, i64::MIN.to_string());
        assert_eq!(serde_json::from_str(&text).ok(), Some(Unbounded(i64::MIN)));
    }
}
