//! Pickers for the log of rolls and the skin of the dice.

use kernel::text;

use crate::command::Write;
use crate::content::Look;
use crate::text_helpers::words;
use crate::view::widgets::rolls::roll_entry;
use crate::view::{Picker, ViewContext};

pub fn dice_skin_picker(context: &ViewContext) -> Picker {
    let entry = |it: &Look| {
        context
            .button(words(&it.name), Write::Dice(it.id.clone()))
            .on(context.sheet.look() == Some(it))
            .into()
    };
    Picker {
        title: text!("Your dice"),
        entries: context.sheet.compendium.looks.iter().map(entry).collect(),
        ..Picker::default()
    }
}

pub fn roll_log_picker(context: &ViewContext) -> Picker {
    Picker {
        title: text!("Rolls"),
        kicker: text!("Newest first"),
        entries: context
            .sheet
            .character
            .log
            .iter()
            .rev()
            .map(roll_entry)
            .collect(),
    }
}
