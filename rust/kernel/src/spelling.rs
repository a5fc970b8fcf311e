//! What a misspelt name may have been meant to be.

/// Longer names are not compared, since that takes the square of their length.
const LONGEST_COMPARED: usize = 80;

pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = String::from_iter(name.chars().take(LONGEST_COMPARED)).to_lowercase();
    known
        .into_iter()
        .min_by_key(|it| (strsim::osa_distance(it, &name), *it))
}
