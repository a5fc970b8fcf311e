//! Suggests what a misspelt name was meant to be.

use std::cmp::Reverse;
use std::iter::zip;

/// Longer names are not compared, since that takes the square of their length.
const MAX_COMPARED_CHARS: usize = 80;

/// How many pairs of letters one search may compare: some thousands of ordinary names.
const MAX_COMPARISONS: usize = 400_000;

/// Returns the known name that is closest to `name`. Among very many names, only those that begin
/// and end most like it are compared in full.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = String::from_iter(name.chars().take(MAX_COMPARED_CHARS)).to_lowercase();
    let likeness = |other: &str| {
        let starts = zip(name.bytes(), other.bytes()).take_while(|(one, two)| one == two);
        let ends = zip(name.bytes().rev(), other.bytes().rev()).take_while(|(one, two)| one == two);
        starts.count() + ends.count()
    };
    let mut ranked = Vec::from_iter(
        known
            .into_iter()
            .map(|other| (Reverse(likeness(other)), other)),
    );
    ranked.sort_unstable();
    let mut compared = 0;
    let affordable = ranked.into_iter().take_while(|(_, other)| {
        compared += other.len() * name.len().max(1);
        compared <= MAX_COMPARISONS
    });
    affordable
        .map(|(_, other)| (strsim::osa_distance(other, &name), other))
        .min()
        .map(|(_, other)| other)
}
