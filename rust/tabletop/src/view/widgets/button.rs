//! A button, and what pressing it asks for.

use std::rc::Rc;

use kernel::text;
use kernel::text::Text;

use crate::refusal::Refusal;
use crate::view::{Intent, Topic};

#[derive(Clone, Default)]
pub struct Button {
    pub label: Text,
    /// What it does, for a hint and a screen reader.
    pub purpose: Text,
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

    pub fn opens(label: Text, topic: Topic) -> Self {
        Self::new(label, Intent::Open(topic))
    }

    pub(crate) fn submits(
        label: Text,
        read: impl Fn(&[String]) -> Result<Intent, Refusal> + 'static,
    ) -> Self {
        Self::new(label, Intent::Submit(Rc::new(read)))
    }

    /// The small button beside a name or a number.
    pub(crate) fn about(name: &Text, topic: Topic) -> Self {
        Self::opens(Text::verbatim("?"), topic).to(text!("About {name}", name = name.clone()))
    }

    /// Equal but for the intent, which can't be compared.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.label == other.label
            && self.purpose == other.purpose
            && self.refusal == other.refusal
            && (self.is_on, self.is_primary) == (other.is_on, other.is_primary)
    }

    /// What a screen reader calls it: its label, and then its purpose unless that begins with the label.
    pub fn spoken_name(&self, translate: &dyn Fn(&str) -> String) -> Text {
        let [label, purpose] = [&self.label, &self.purpose].map(|text| text.render(translate));
        let label =
            Some(label).filter(|label| !purpose.to_lowercase().starts_with(&label.to_lowercase()));
        Text::join(": ", label.into_iter().chain([purpose]).map(Text::verbatim))
    }

    pub fn to(self, purpose: Text) -> Self {
        Self { purpose, ..self }
    }

    /// For one of many with the same label: its hint says what it acts on.
    pub(crate) fn acting_on(self, name: &Text) -> Self {
        let purpose = text!(
            "{verb}: {name}",
            verb = self.label.clone(),
            name = name.clone()
        );
        self.to(purpose)
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn primary(self) -> Self {
        Self {
            is_primary: true,
            ..self
        }
    }

    pub(crate) fn finishing(self) -> Self {
        let intent = self.intent.map(|it| {
            if let Intent::Do(command) = it {
                Intent::Finish(command)
            } else {
                it
            }
        });
        Self { intent, ..self }
    }
}
