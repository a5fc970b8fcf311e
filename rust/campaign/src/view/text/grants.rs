//! Says what a granted technique, defence, sense or tag does.

use kernel::content::bare_id;
use kernel::effects::GrantKind;
use kernel::text;
use kernel::text::Text;

use super::format::content_words;
use crate::common::tables::Table;
use crate::content::{Content, Definition, Element};

/// Names a grant in a word or two.
pub(crate) fn grant_name(content: &Content, kind: GrantKind, name: &str) -> Text {
    let known = match kind {
        GrantKind::Action => content
            .people
            .techniques
            .iter()
            .find(|technique| technique.id() == name)
            .map(Definition::name),
        GrantKind::Defence => content
            .battle
            .statuses
            .iter()
            .find(|status| status.id() == name)
            .map(Definition::name),
        _ => None,
    };
    known.unwrap_or_else(|| content_words(bare_id(name)).capitalised())
}

/// Says what a grant does. A mod's own tag or sense is only named.
pub(crate) fn grant_text(content: &Content, kind: GrantKind, name: &str) -> Text {
    let words = grant_name(content, kind, name);
    match (kind, name) {
        (GrantKind::Action, _) => text!("Can use {technique}", technique = words),
        (GrantKind::Defence, _) if Element::from_id(name).is_some() => {
            text!("Takes half harm from {element}", element = words.lower())
        }
        (GrantKind::Defence, _) => text!("Is never {status}", status = words),
        (GrantKind::Sense, "nightsight") => text!("Sees shrouded foes clearly"),
        (GrantKind::Sense, "scent") => text!("Is never surprised by boarders"),
        (GrantKind::Tag, "smithing") => text!("Can craft at the anvil"),
        (GrantKind::Tag, "tending") => text!("Tends injuries when assigned to Camp"),
        (GrantKind::Tag, "clumsy") => text!("Gets burned when crafting"),
        (GrantKind::Tag, "steady") => text!("Can't be interrupted or delayed"),
        (GrantKind::Tag, "taunting") => text!("Draws the foes' aim"),
        (GrantKind::Tag, "silenced") => text!("Can't cast spells"),
        _ => feared(name).map_or(words, |element| {
            text!("Takes extra harm from {element}", element = element.label())
        }),
    }
}

/// Whether someone is worse off for having a grant.
pub(crate) fn is_a_drawback(kind: GrantKind, name: &str) -> bool {
    kind == GrantKind::Tag && (matches!(name, "clumsy" | "silenced") || feared(name).is_some())
}

fn feared(tag: &str) -> Option<Element> {
    Element::from_id(tag.strip_prefix("fears_")?)
}
