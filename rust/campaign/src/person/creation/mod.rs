//! Making a character.
//!
//! A [`Draft`] is edited on the creation screen and yields [`Choices`], which never carry scores.
//! [`construct`] checks the choices and rolls from their seed itself. The draft, the screen's
//! greyed controls and `construct` all ask the same rules, in `check`.

mod captains;
mod check;
mod choices;

mod draft;

mod parse;

mod random;
mod refusal;

pub(crate) use self::captains::captain_draft;
pub use self::captains::ready_captains;
pub use self::check::refusals;
pub(crate) use self::check::{ATTRIBUTE_POINTS, name as check_name};
pub use self::choices::{Choices, CreationKey, FACE_KEY};
pub use self::draft::{Draft, Edit};
pub use self::parse::{read, read_seed};
pub use self::random::{random_draft, random_draft_of, suggest_name};
pub use self::refusal::CreationRefusal;
use crate::common::unbounded::Unbounded;
use crate::content::{Content, Origin};
use crate::state::Character;

/// Makes the character that `choices` describe.
///
/// # Errors
///
/// Fails with every rule that the choices break.
pub fn construct(
    content: &Content,
    origin: &Origin,
    choices: &Choices,
) -> Result<Character, Vec<CreationRefusal>> {
    let refusals = refusals(content, origin, choices);
    character(choices)
        .filter(|_| refusals.is_empty())
        .ok_or(refusals)
}

pub(crate) fn character(choices: &Choices) -> Option<Character> {
    Some(Character {
        name: choices.name.trim().to_owned(),
        race: choices.race.clone()?,
        calling: choices.calling.clone()?,
        seed: Unbounded(choices.seed),
        spend: choices.spend,
        face: choices.face.map(Unbounded),
        learned: choices
            .skills
            .iter()
            .copied()
            .chain(choices.bonus_skill)
            .collect(),
    })
}
