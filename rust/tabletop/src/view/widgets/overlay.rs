//! The dialogs and pickers that are shown over a page.

use kernel::text::Text;

use super::button::Button;
use super::entry::Entry;

#[derive(Default)]
pub struct Dialog {
    pub title: Text,
    pub subtitle: Text,
    pub lines: Vec<(Text, Text)>,
    pub text: Text,
    pub fields: Vec<Field>,
    pub buttons: Vec<Button>,
}

pub struct Field {
    pub label: Text,
    pub value: String,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    Line,
    Number,
    Prose,
    /// What is typed is not shown.
    Secret,
}

#[derive(Default)]
pub struct Picker {
    pub title: Text,
    pub subtitle: Text,
    pub entries: Vec<Entry>,
}

pub enum Overlay {
    Dialog(Dialog),
    Picker(Picker),
}

impl Field {
    pub(crate) fn new(label: Text, value: &(impl ToString + ?Sized), kind: FieldKind) -> Self {
        Self {
            label,
            value: value.to_string(),
            kind,
        }
    }
}
