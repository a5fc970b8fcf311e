//! Gathers a person's reactions, from their perks, worn gear, traits and ties.

use crate::content::{Catalogue, Content, Reaction};
use crate::state::{Company, Person, PersonId, ReactionSource};

/// One reaction that a person has, and where it comes from.
pub(crate) struct HeldReaction<'a> {
    pub source: ReactionSource,
    /// Its place among those of its source.
    pub index: usize,
    pub reaction: &'a Reaction,
    /// The partner, if it is the weakness of a tie.
    pub partner: Option<PersonId>,
}

/// Lists all of someone's reactions.
pub(crate) fn of<'a>(
    content: &'a Content,
    company: &Company,
    id: PersonId,
) -> impl Iterator<Item = HeldReaction<'a>> {
    let weaknesses = company.ties_of(id).filter_map(|(kind, partner)| {
        Some(HeldReaction {
            source: ReactionSource::Tie(kind.clone()),
            index: 0,
            reaction: &content.people.ties.by_id(kind)?.weakness,
            partner: Some(partner),
        })
    });
    let person = company.person(id).into_iter();
    person
        .flat_map(|person| own(content, person))
        .chain(weaknesses)
}

/// Lists the reactions that someone has whoever else is there.
pub(crate) fn own<'a>(
    content: &'a Content,
    person: &Person,
) -> impl Iterator<Item = HeldReaction<'a>> {
    let people = &content.people;
    let perks = person.perks.iter().filter_map(|id| {
        Some((
            ReactionSource::Perk(id.clone()),
            &people.perks.by_id(id)?.reactions,
        ))
    });
    let worn = person.gear.iter().filter(|item| item.is_equipped());
    let items = worn.filter_map(|item| {
        Some((
            ReactionSource::Item(item.kind.clone()),
            &people.items.by_id(&item.kind)?.reactions,
        ))
    });
    let traits = person.traits.iter().filter_map(|id| {
        Some((
            ReactionSource::Trait(id.clone()),
            &people.traits.by_id(id)?.reactions,
        ))
    });
    perks
        .chain(items)
        .chain(traits)
        .flat_map(|(source, reactions)| {
            let numbered = reactions.iter().enumerate();
            numbered.map(move |(index, reaction)| HeldReaction {
                source: source.clone(),
                index,
                reaction,
                partner: None,
            })
        })
}
