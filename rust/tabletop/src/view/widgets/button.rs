//! A button, and what pressing it asks for.

use std::rc::Rc;

use kernel::text;
use kernel::text::Text;

use crate::refusal::Refusal;
use crate::view::{Intent, OverlayId};

#[derive(Clone, Default)]
pub struct Button {
    pub label: Text,
    /// What it does, for a hint and a screen reader.
    pub hint: Text,
    pub intent: Option<Intent>,
    pub refusal: Option<Text>,
    pub is_on: bool,
    pub is_primary: bool,
}

impl Button {
    pub fn new(label: Text, intent: Intent) -> Self {
        Self {
            label,
            intent: Some(intent),
            ..Self::default()
        }
    }

    pub fn open_overlay(label: Text, overlay_id: OverlayId) -> Self {
        Self::new(label, Intent::Open(overlay_id))
    }

    pub(crate) fn submit(
        label: Text,
        read: impl Fn(&[String]) -> Result<Intent, Refusal> + 'static,
    ) -> Self {
        Self::new(label, Intent::Submit(Rc::new(read)))
    }

    /// The small button beside a name or a number.
    pub(crate) fn info(name: &Text, overlay_id: OverlayId) -> Self {
        Self::open_overlay(Text::verbatim("?"), overlay_id)
            .with_hint(text!("About {name}", name = name.clone()))
    }

    /// Equal but for the intent, which can't be compared.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.label == other.label
            && self.hint == other.hint
            && self.refusal == other.refusal
            && (self.is_on, self.is_primary) == (other.is_on, other.is_primary)
    }

    /// What a screen reader calls it: its label, and then its purpose unless that begins with the label.
    pub fn accessible_name(&self, translate: &dyn Fn(&str) -> String) -> Text {
        let [label, hint] = [&self.label, &self.hint].map(|text| text.render(translate));
        let label =
            Some(label).filter(|label| !hint.to_lowercase().starts_with(&label.to_lowercase()));
        Text::join(": ", label.into_iter().chain([hint]).map(Text::verbatim))
    }

    pub(crate) fn with_hint(self, hint: Text) -> Self {
        Self { hint, ..self }
    }

    /// For one of many with the same label: its hint says what it acts on.
    pub(crate) fn with_target_hint(self, name: &Text) -> Self {
        let hint = text!(
            "{verb}: {name}",
            verb = self.label.clone(),
            name = name.clone()
        );
        self.with_hint(hint)
    }

    pub(crate) fn toggled(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self {
            is_primary: true,
            ..self
        }
    }

    pub(crate) fn closing_overlay(self) -> Self {
        let intent = self.intent.map(|intent| {
            if let Intent::Send(command) = intent {
                Intent::SendAndClose(command)
            } else {
                intent
            }
        });
        Self { intent, ..self }
    }
}
