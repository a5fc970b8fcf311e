//! The message box. It types each message, and holds it long enough to be read.

use campaign::view::battle::Preview;
use campaign::view::face::Face;
use godot::classes::{Control, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::parts::parts;
use crate::ui::{FaceView, bind, motion};

const LETTERS_PER_SECOND: f32 = 110.0;
const SECONDS_HELD: f32 = 0.45;
const SECONDS_HELD_PER_LETTER: f32 = 0.006;

parts! {
    /// The nodes of the message box.
    pub struct MessageParts {
        words: Gd<Label> = "Message",
        mover: Gd<FaceView> = "Mover",
        earlier: Gd<Label> = "Earlier",
        more: Gd<Control> = "More",
        effects: Gd<Label> = "Preview",
        aftermath: Gd<Label> = "Aftermath",
    }
}

/// Types out one battle message at a time, with the previous one above it.
pub struct MessageBox {
    parts: MessageParts,
    letters: f32,
    /// The time since the message began.
    seconds: f32,
    has_more: bool,
    /// The latest message. It moves up and stays in view while the next one is typed.
    last: Text,
}

impl MessageBox {
    /// Wraps the box's nodes.
    pub fn new(parts: MessageParts) -> Self {
        Self {
            parts,
            letters: 0.0,
            seconds: 0.0,
            has_more: false,
            last: Text::default(),
        }
    }

    /// Starts typing `message`. With `has_more`, a "more" mark appears when it is typed.
    pub fn show_message(&mut self, message: &Text, has_more: bool) {
        if *message != self.last {
            let earlier = std::mem::replace(&mut self.last, message.clone());
            bind::label(&self.parts.earlier, &earlier);
            bind::hint(&self.parts.earlier, &earlier);
        }
        bind::label(&self.parts.words, message);
        (self.letters, self.seconds, self.has_more) =
            (self.parts.words.get_text().len() as f32, 0.0, has_more);
        self.advance(0.0);
    }

    /// Shows the face of the person whose move is being told, or gives its room to the words.
    pub fn show_mover(&self, face: Option<&Face>) {
        FaceView::show(&self.parts.mover, face);
        bind::visible(&self.parts.mover, face.is_some());
    }

    /// Says what a choice would do. The earlier message makes way for it, and with `alone` so does
    /// the present one.
    pub fn show_preview(&mut self, preview: &Preview, alone: bool) {
        let has_preview = !preview.aftermath.is_empty();
        // Only bad news is set in the label that warns.
        let mut lines = [preview.effects.clone(), preview.aftermath.clone()];
        if !preview.is_dangerous {
            lines = [Text::join(" ", lines), Text::default()];
        }
        bind::optional(&self.parts.effects, &lines[0]);
        bind::optional(&self.parts.aftermath, &lines[1]);
        bind::visible(&self.parts.words, !(has_preview && alone));
        bind::visible(
            &self.parts.earlier,
            !has_preview && !self.parts.earlier.get_text().is_empty(),
        );
    }

    /// Advances the typing. Returns true once the message has been shown for long enough.
    pub fn advance(&mut self, delta: f32) -> bool {
        self.seconds += delta;
        let typed = if self.is_typing() {
            self.seconds / self.typing_seconds()
        } else {
            1.0
        };
        self.parts.words.set_visible_ratio(typed);
        bind::visible(&self.parts.more, self.has_more && !self.is_typing());
        self.seconds >= self.whole_seconds()
    }

    /// Finishes the typing at once. If that is already done, it ends the wait after it.
    pub fn skip(&mut self) {
        self.seconds = if self.is_typing() {
            self.typing_seconds()
        } else {
            self.whole_seconds()
        };
        self.advance(0.0);
    }

    /// Returns whether the message is still being typed.
    pub fn is_typing(&self) -> bool {
        self.seconds < self.typing_seconds() && !motion::is_reduced()
    }

    fn typing_seconds(&self) -> f32 {
        self.letters / LETTERS_PER_SECOND
    }

    fn whole_seconds(&self) -> f32 {
        self.typing_seconds() + SECONDS_HELD + self.letters * SECONDS_HELD_PER_LETTER
    }
}
