//! Asking before anything is taken away.

use kernel::text;
use kernel::text::Text;

use super::App;
use crate::loss;
use crate::sheet::Sheet;
use crate::studio::StudioCommand;
use crate::table::Table;
use crate::text_helpers::verbatim;
use crate::view::{Button, Dialog, Intent};

/// A press that waits for the player's word.
pub(super) struct Confirmation {
    intent: Intent,
    title: Text,
    lines: Vec<Text>,
    way_back: Text,
}

impl App {
    /// Nothing for a press that takes nothing away.
    pub(super) fn confirmation_for(
        &self,
        table: &Table,
        intent: &Intent,
    ) -> Result<Option<Confirmation>, Text> {
        let (title, lines, way_back) = match intent {
            Intent::Send(command) | Intent::SendAndClose(command) => (
                text!("You would lose"),
                table.losses(command, &*self.source_store),
                text!("The character as it is now is kept under Versions."),
            ),
            Intent::Studio(StudioCommand::Remove) => {
                let Some(editor) = self
                    .studio
                    .as_ref()
                    .and_then(|studio| studio.editor.as_ref())
                else {
                    return Ok(None);
                };
                let (before, after) = (&editor.compendium, editor.compendium_without_entry()?);
                let mut lines = Vec::new();
                for slot in self.characters.slots().map_err(|error| error.text())? {
                    // The manager already says that it can't be opened.
                    let Ok(loaded) = self.characters.load(&slot) else {
                        continue;
                    };
                    let character = &loaded.stored.document;
                    let lost =
                        loss::between(&Sheet::of(before, character), &Sheet::of(&after, character));
                    lines.extend((!lost.is_empty()).then(|| {
                        text!(
                            "{name} loses {what}.",
                            name = character.title(),
                            what = Text::join(". ", lost)
                        )
                    }));
                }
                lines.extend(lines.is_empty().then(|| text!("No character here has it.")));
                (
                    text!(
                        "Delete {name}?",
                        name = verbatim(editor.edited_json()["name"].as_str().unwrap_or_default())
                    ),
                    lines,
                    text!("It can be restored from Deleted, on its source's page."),
                )
            }
            _ => return Ok(None),
        };
        Ok((!lines.is_empty()).then(|| Confirmation {
            intent: intent.clone(),
            title,
            lines,
            way_back,
        }))
    }
}

impl Confirmation {
    pub fn dialog(&self) -> Dialog {
        let lines = self.lines.iter().map(|line| line.clone().brief(400));
        Dialog {
            title: self.title.clone(),
            text: Text::join("\n\n", [Text::join("\n", lines), self.way_back.clone()]),
            // The first has the focus, so a second press of Enter does no harm.
            buttons: vec![
                Button::new(text!("Leave it as it is"), Intent::Close),
                Button::new(
                    text!("Go ahead"),
                    Intent::Confirmed(self.intent.clone().into()),
                ),
            ],
            ..Dialog::default()
        }
    }
}
