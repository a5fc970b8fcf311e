//! The controls that a sheet is made of.

use serde::Serialize;
use serde_json::Value;

use super::Edit;

/// One control, which edits the field at `pointer`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Control {
    pub pointer: String,
    /// Its caption, or the hint in an empty text.
    pub label: String,
    pub about: String,
    #[serde(flatten)]
    pub input: Input,
}

/// What sort of control it is, and what it holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "input", rename_all = "snake_case")]
pub enum Input {
    /// Prose of one line or more. `when_empty` is what to put if the writer clears it.
    Line {
        value: String,
        when_empty: Value,
    },
    Prose {
        value: String,
        when_empty: Value,
    },
    /// The name of a flag, with those that exist.
    Flag {
        value: String,
        offers: Vec<Offer>,
    },
    Role {
        value: String,
    },
    Number {
        value: i64,
        least: i64,
        most: i64,
    },
    Toggle {
        value: bool,
    },
    Picker {
        value: String,
        offers: Vec<Offer>,
    },
    Menu {
        offers: Vec<Offer>,
    },
    /// `icon` is one of the editor's. With no edit, it is greyed.
    Button {
        icon: &'static str,
        edit: Option<Edit>,
    },
}

/// An item of a picker or a menu. One with `offers` opens a further menu.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub label: String,
    pub about: String,
    pub edit: Option<Edit>,
    pub is_checked: Option<bool>,
    pub offers: Vec<Offer>,
}

impl Offer {
    pub(super) fn new(label: &str, edit: Edit) -> Self {
        Self {
            edit: Some(edit),
            ..Self::group(label, Vec::new())
        }
    }

    pub(super) fn group(label: &str, offers: Vec<Self>) -> Self {
        Self {
            label: label.replace('_', " "),
            about: String::new(),
            edit: None,
            is_checked: None,
            offers,
        }
    }
}

impl Control {
    pub(super) fn new(pointer: &str, label: &str, input: Input) -> Self {
        Self {
            pointer: pointer.into(),
            label: label.into(),
            about: String::new(),
            input,
        }
    }

    pub(super) fn button(
        pointer: &str,
        icon: &'static str,
        about: &str,
        edit: Option<Edit>,
    ) -> Self {
        Self {
            about: about.into(),
            ..Self::new(pointer, "", Input::Button { icon, edit })
        }
    }
}
