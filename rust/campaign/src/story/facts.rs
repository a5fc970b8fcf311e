//! Says whether the facts that a story asks about are true.

use crate::content::{Catalogue, Content, Exploit, Fact, Milestone, PersonFact};
use crate::state::{Absence, Campaign, Cast, ChronicleEntry, Occasion, PersonId};
use crate::worldgen::Chunk;

/// A campaign at one moment, to ask facts of.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub content: &'a Content,
    pub campaign: &'a Campaign,
    /// What has just happened, or `None` if nothing has.
    pub occasion: Option<&'a Occasion>,
}

impl Facts<'_> {
    /// Whether all of `when` are true, and none of `unless`.
    pub fn allow(self, when: &[Fact], unless: &[Fact]) -> bool {
        when.iter().all(|fact| self.holds(fact)) && !unless.iter().any(|fact| self.holds(fact))
    }

    fn holds(self, fact: &Fact) -> bool {
        let (campaign, saga) = (self.campaign, self.campaign.saga());
        let found_at = |id| {
            let mut found = saga.strongholds.iter();
            found.find_map(|(found, chunk)| (found == id).then_some(*chunk))
        };
        let below = || campaign.planet_under_fleet(self.content);
        match fact {
            Fact::Flag(flag) => saga.flags.contains(flag),
            Fact::Origin(id) => campaign.origin_id() == id,
            Fact::Difficulty(id) => saga.difficulty == *id,
            Fact::Day(day) => campaign.clock().day() >= u64::from(*day),
            Fact::Worlds(worlds) => campaign.worlds_held() >= usize::from(*worlds),
            Fact::Pursuit(pursuit) => saga.pursuit >= u32::from(*pursuit),
            Fact::Ore(ore) => campaign.ore() >= u64::from(*ore),
            Fact::People(people) => campaign.company().size() >= usize::from(*people),
            Fact::Strongholds(fallen) => campaign.strongholds_fallen() >= u32::from(*fallen),
            Fact::Found(id) => found_at(id).is_some(),
            Fact::Fallen(id) => {
                found_at(id).is_some_and(|chunk: Chunk| campaign.is_conquered(&chunk.planet_id()))
            }
            Fact::AtStronghold(id) => {
                below().is_some_and(|planet| Some(planet.chunk) == found_at(id))
            }
            Fact::Site(id) => self
                .occasion
                .is_some_and(|occasion| occasion.site.as_ref() == Some(id)),
            Fact::Planet(id) => below().is_some_and(|planet| planet.kind.id == *id),
            Fact::Battle(result) => self
                .occasion
                .is_some_and(|occasion| occasion.battle == Some(*result)),
            Fact::Done(exploit, times) => {
                let entries = saga.annals.iter();
                let done = entries.filter(|(_, entry)| exploit_in(entry) == Some(*exploit));
                done.count() >= usize::from(*times)
            }
            Fact::Ending(ending) => saga.fate == Some(*ending),
        }
    }

    /// Whether all of `is` are true of a person, and none of `is_not`. `cast` has the earlier roles.
    pub(super) fn describe(
        self,
        id: PersonId,
        (is, is_not): (&[PersonFact], &[PersonFact]),
        cast: &Cast,
    ) -> bool {
        let holds = |fact| self.holds_of(id, fact, cast);
        is.iter().all(holds) && !is_not.iter().any(holds)
    }

    fn holds_of(self, id: PersonId, fact: &PersonFact, cast: &Cast) -> bool {
        let company = self.campaign.company();
        let Some(person) = company.person(id) else {
            return false;
        };
        let tie_with = |role| company.tie_between(id, *cast.get(role)?);
        let is_a_grudge = |role| Some(self.content.people.ties.by_id(tie_with(role)?)?.is_grudge);
        match fact {
            PersonFact::Trait(id) => person.traits.contains(id),
            PersonFact::Ailment(id) => person.ailments.contains_key(id),
            PersonFact::Want(id) => person.want.as_ref() == Some(id),
            PersonFact::Race(race) => person.character.race() == race,
            PersonFact::Calling(calling) => person.character.calling() == calling,
            PersonFact::Caster => person.character.calling_in(self.content).is_caster(),
            PersonFact::InParty => company.is_in_party(id),
            PersonFact::Fell => self
                .occasion
                .is_some_and(|occasion| occasion.fallen.contains(&id)),
            PersonFact::Falls(times) => {
                person.times_reached(Milestone::Collapse) >= u32::from(*times)
            }
            PersonFact::Bond(role) => is_a_grudge(role) == Some(false),
            PersonFact::Grudge(role) => is_a_grudge(role) == Some(true),
            PersonFact::Tie(kind, role) => tie_with(role) == Some(kind),
        }
    }
}

fn exploit_in(entry: &ChronicleEntry) -> Option<Exploit> {
    Some(match entry {
        ChronicleEntry::Plundered(_) => Exploit::Plundered,
        ChronicleEntry::Repelled(_) => Exploit::Repelled,
        ChronicleEntry::GaveUp(_) => Exploit::GaveUp,
        ChronicleEntry::Beaten => Exploit::Beaten,
        ChronicleEntry::Unpaid { .. } => Exploit::Unpaid,
        ChronicleEntry::Earned(_) => Exploit::Earned,
        ChronicleEntry::Forfeited(_) => Exploit::Forfeited,
        ChronicleEntry::Wrecked { .. } | ChronicleEntry::RaidBeaten | ChronicleEntry::Robbed(_) => {
            Exploit::Raided
        }
        ChronicleEntry::Went(_, Absence::Dead) => Exploit::Buried,
        ChronicleEntry::Freed(_) => Exploit::Rescued,
        _ => return None,
    })
}
