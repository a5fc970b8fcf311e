//! Turns the ready captains in content into drafts.

use super::{Choices, CreationRefusal, Draft};
use crate::common::tables::Scores;
use crate::content::{CaptainDef, Content, Origin};

const OFFERED: usize = 3;

/// Lists the captains on offer: the first three that are legal for `origin`.
pub fn ready_captains<'a>(content: &'a Content, origin: &Origin) -> Vec<(&'a CaptainDef, Draft)> {
    let captains = content.captains.iter();
    captains
        .filter_map(|captain| Some((captain, captain_draft(content, origin, captain).ok()?)))
        .take(OFFERED)
        .collect()
}

/// Makes a captain's finished draft, or fails with the first rule that it would break.
pub(crate) fn captain_draft(
    content: &Content,
    origin: &Origin,
    captain: &CaptainDef,
) -> Result<Draft, CreationRefusal> {
    let points = |attribute| captain.spend.get(&attribute).copied().unwrap_or_default();
    let choices = Choices {
        name: captain.name.clone(),
        race: Some(captain.race.clone()),
        calling: Some(captain.calling.clone()),
        seed: captain.seed.into(),
        spend: Scores::from_fn(|attribute| points(attribute).into()),
        skills: captain.skills.clone(),
        bonus_skill: captain.bonus_skill,
        face: Some(captain.face),
    };
    Draft::of_finished(content, origin, choices)
}
