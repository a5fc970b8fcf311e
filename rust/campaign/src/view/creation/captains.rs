//! The cards of the ready captains.

use kernel::text::Text;

use super::preview::person;
use crate::content::{Content, Origin};
use crate::person::creation::{Draft, ready_captains};
use crate::view::face::Face;
use crate::view::text::character;

/// The card that fills the whole draft with one ready captain.
pub struct CaptainCard {
    pub draft: Draft,
    pub name: Text,
    /// Their race and calling, in words.
    pub lineage: Text,
    pub blurb: Text,
    /// How their calling plays.
    pub hint: Text,
    pub face: Option<Face>,
    /// Whether the present draft is this captain, unchanged.
    pub chosen: bool,
}

pub(super) fn cards(content: &Content, origin: &Origin, present: &Draft) -> Vec<CaptainCard> {
    let captains = ready_captains(content, origin).into_iter();
    captains
        .map(|(captain, draft)| CaptainCard {
            name: Text::verbatim(&captain.name),
            lineage: character::race_and_calling(
                content,
                Some(&captain.race),
                Some(&captain.calling),
            ),
            blurb: Text::phrase(captain.blurb.clone()),
            hint: content.callings.or_stand_in(&captain.calling).plays(),
            face: person(content, draft.choices()).map(|person| Face::of(content, &person)),
            chosen: draft == *present,
            draft,
        })
        .collect()
}
