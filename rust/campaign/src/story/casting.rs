//! Finds members of the company for an event's roles.

use super::facts::Facts;
use crate::content::{Casting, EventDef, LEADER_ROLE, Moment, RoleDef};
use crate::state::{Absence, Campaign, Cast, ChronicleEntry, Occasion, Person, PersonId};

impl Casting {
    /// Whether a role of this kind could go to someone, wherever in the company they are.
    pub(super) fn admits(self, id: PersonId, person: &Person) -> bool {
        match self {
            Self::Companion => person.absence.is_none() && id != PersonId::LEADER,
            Self::Anyone => person.absence.is_none(),
            Self::Leader => id == PersonId::LEADER,
            Self::Captive => person.absence == Some(Absence::Captive),
            Self::Departed => person.absence == Some(Absence::Departed),
            Self::Dead => person.absence == Some(Absence::Dead),
        }
    }
}

/// Lists those who are there when something happens: the party on the ground and after a battle,
/// and otherwise everyone aboard.
pub(super) fn present(campaign: &Campaign, occasion: &Occasion) -> Vec<PersonId> {
    let company = campaign.company();
    if campaign.landing().is_some() || occasion.moment == Moment::Battle {
        company.party()
    } else {
        company.people_where(|assignment| assignment.is_aboard())
    }
}

/// Fills an event's roles, or returns `None` if one can't be filled. A role that is in `inherited`
/// stays with its person. `rotation` says where in the roster the search begins.
pub(super) fn fill(
    facts: Facts,
    occasion: &Occasion,
    event: &EventDef,
    inherited: &Cast,
    rotation: usize,
) -> Option<Cast> {
    let mut people = Vec::from_iter(facts.campaign.company().everyone());
    let turn = rotation % people.len().max(1);
    people.rotate_left(turn);
    let search = Search {
        facts,
        event,
        inherited,
        people,
        present: present(facts.campaign, occasion),
    };
    let mut cast = inherited.clone();
    cast.insert(LEADER_ROLE.into(), PersonId::LEADER);
    search.fill_from(0, cast)
}

struct Search<'a> {
    facts: Facts<'a>,
    event: &'a EventDef,
    inherited: &'a Cast,
    people: Vec<(PersonId, &'a Person)>,
    present: Vec<PersonId>,
}

impl Search<'_> {
    /// Tries each person in the role at `index`, until the later roles can be filled too.
    fn fill_from(&self, index: usize, cast: Cast) -> Option<Cast> {
        let Some(role) = self.event.roles.get(index) else {
            return Some(cast);
        };
        let mut candidates = self.people.iter().filter(|&&(id, person)| {
            role.who.admits(id, person)
                && match self.inherited.get(&role.id) {
                    Some(&kept) => id == kept,
                    None => self.suits(role, (id, person), &cast) && (index > 0 || self.is_new(id)),
                }
        });
        candidates.find_map(|&(id, _)| {
            let mut cast = cast.clone();
            cast.insert(role.id.clone(), id);
            self.fill_from(index + 1, cast)
        })
    }

    fn suits(&self, role: &RoleDef, (id, person): (PersonId, &Person), cast: &Cast) -> bool {
        let mut roles = self.event.roles.iter();
        (person.absence.is_some() || self.present.contains(&id))
            && roles.all(|other| cast.get(&other.id) != Some(&id))
            && self.facts.describe(id, (&role.is, &role.is_not), cast)
    }

    /// Whether someone has not had this event's first role before.
    fn is_new(&self, id: PersonId) -> bool {
        let first = self.event.roles.first().map(|role| &role.id);
        let mut annals = self.facts.campaign.saga().annals.iter();
        !annals.any(|(_, entry)| {
            matches!(entry, ChronicleEntry::Met { event, cast, .. }
                if *event == self.event.id && first.and_then(|role| cast.get(role)) == Some(&id))
        })
    }
}
