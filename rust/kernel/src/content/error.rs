use std::{fmt, io};

/// Longer names are not compared, since that takes the square of their length.
const LONGEST_COMPARED: usize = 80;

/// What is wrong with a content file, and where: `world/races/elf.json:4: blurb: is empty`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ContentError {
    pub file: String,
    pub line: Option<usize>,
    pub field: Option<String>,
    pub problem: String,
}

impl ContentError {
    pub fn new(file: impl Into<String>, problem: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            line: None,
            field: None,
            problem: problem.into(),
        }
    }

    pub(super) fn unreadable(file: &str) -> impl Fn(io::Error) -> Self {
        move |cause| Self::new(file, format!("cannot be read: {cause}"))
    }

    pub fn in_field(mut self, field: impl Into<String>) -> Self {
        self.field = Some(field.into());
        self
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.file)?;
        if let Some(line) = self.line {
            write!(formatter, ":{line}")?;
        }
        if let Some(field) = &self.field {
            write!(formatter, ": {field}")?;
        }
        write!(formatter, ": {}", self.problem)
    }
}

/// The end of a message about an unknown name: ``; the nearest is `elf` ``.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known)
        .map(|it| format!("; the nearest is `{it}`"))
        .unwrap_or_default()
}

pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = String::from_iter(name.chars().take(LONGEST_COMPARED)).to_lowercase();
    known
        .into_iter()
        .min_by_key(|it| (strsim::osa_distance(it, &name), *it))
}
