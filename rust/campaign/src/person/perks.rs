//! The perks that a person is offered.

use crate::common::streams::Stream;
use crate::common::tables::OFFER_SIZE;
use crate::content::{Content, PerkDef};
use crate::state::{Campaign, PersonId};

/// The lowest rank that earns a perk. The first is only an acquaintance with the skill.
pub(crate) const FIRST_PERK_RANK: u32 = 2;

/// Lists the perks that someone can choose from now, which is none unless they have earned one. The
/// first is of the skill that earned it. The offer stays the same until they choose.
pub fn offer<'a>(content: &'a Content, campaign: &Campaign, id: PersonId) -> Vec<&'a PerkDef> {
    let person = campaign.company().person(id);
    let Some((person, skill)) = person
        .filter(|person| person.absence.is_none())
        .and_then(|person| Some((person, *person.perk_choices.first()?)))
    else {
        return Vec::new();
    };
    let key = [person.character.seed(), person.perks.len() as i64];
    let mut dice = Stream::Perks.dice_at(campaign.world_seed(), &key);
    let is_caster = person.character.calling_in(content).is_caster();
    let open = content
        .people
        .perks
        .iter()
        .filter(|perk| !person.perks.contains(&perk.id) && (is_caster || !perk.is_for_casters));
    let (own, others): (Vec<_>, Vec<_>) = open.partition(|perk| Some(perk.skill) == skill);
    let mut offer = dice.deal(own, 1);
    offer.extend(dice.deal(others, OFFER_SIZE - offer.len()));
    offer
}

/// Returns the first person who has a perk to choose.
pub fn next_to_choose(content: &Content, campaign: &Campaign) -> Option<PersonId> {
    let mut people = campaign.company().roster().map(|(id, _)| id);
    people.find(|&id| !offer(content, campaign, id).is_empty())
}
