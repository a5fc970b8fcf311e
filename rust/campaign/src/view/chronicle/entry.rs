//! Puts chronicle entries into words, and makes popups of the important ones.

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;

use crate::common::unbounded::Unbounded;
use crate::content::{
    Catalogue, Content, Definition, IllustratedText, LEADER_ROLE, VOLUNTEER_ROLE,
};
use crate::state::{Absence, Campaign, ChronicleEntry, Person, PersonId};
use crate::strategy::upkeep::MUTINY_UNREST;
use crate::view::encounter::with_cast;

/// A popup that pauses the game to tell the player something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The picture's path below `assets/emblems`.
    pub emblem: String,
    pub title: Text,
    pub body: Text,
}

impl ChronicleEntry {
    /// Returns the entry as a sentence.
    pub fn text(&self, content: &Content, campaign: &Campaign) -> Text {
        let person = |id| campaign.company().person(id);
        let name_of = |id| person(id).map(Person::short_name).unwrap_or_default();
        let stronghold_name = |id| content.saga.strongholds.name_of(id);
        let named = |name: &String| Text::verbatim(name);
        match self {
            Self::Conquered(planet) => text!("You took {planet}.", planet = named(planet)),
            Self::Found { stronghold, planet } => text!(
                "You learned that {holder} was on {planet}.",
                holder = stronghold_name(stronghold),
                planet = named(planet)
            ),
            Self::Stormed { stronghold, planet } => text!(
                "You brought down {holder}, on {planet}.",
                holder = stronghold_name(stronghold),
                planet = named(planet)
            ),
            Self::Wrecked { structure, planet } => text!(
                "His raiders burned your {structure} on {planet}. The world stayed yours.",
                structure = content
                    .structure(structure)
                    .map_or(Text::verbatim(structure.as_str()), |structure| structure
                        .name()
                        .lower()),
                planet = named(planet)
            ),
            Self::RaidBeaten => text!("His raiders came, found everything guarded, and went home."),
            Self::Robbed(Unbounded(0)) => {
                text!("His raiders found nothing to burn, and nothing to take.")
            }
            Self::Robbed(Unbounded(ore)) => text!(
                "His raiders found nothing to burn, and took {ore} ore instead.",
                ore = *ore
            ),
            Self::Unpaid { .. } => text!("There was not the ore for wages."),
            Self::Unfed { .. } => text!("There was nothing in the pot."),
            Self::Hunted(hunter) => text!(
                "He sent {hunter} after you.",
                hunter = content.saga.hunters.name_of(hunter)
            ),
            Self::Repelled(hunter) => text!(
                "You threw back the boarders of {hunter}.",
                hunter = content.saga.hunters.name_of(hunter)
            ),
            Self::GaveUp(planet) => {
                text!("You left {planet} to the hunters.", planet = named(planet))
            }
            Self::Plundered(ore) => text!("You took a tithe convoy, and {ore} ore.", ore = *ore),
            Self::Earned(ore) => text!("A contract paid you {ore} ore.", ore = *ore),
            Self::Forfeited(ore) => text!(
                "A contract ran out, and its bond of {ore} ore was lost.",
                ore = *ore
            ),
            Self::WentCold(planet) => {
                text!("The lead on {planet} went cold.", planet = named(planet))
            }
            Self::Beaten => text!("You were beaten, and carried aboard."),
            Self::Met {
                event,
                choice,
                is_success,
                by,
                cast,
                planet,
            } => {
                let Some(event) = content.saga.events.by_id(event) else {
                    return Text::default();
                };
                let outcome = event
                    .choices
                    .get(*choice)
                    .map(|choice| choice.outcome_for(*is_success));
                let words = outcome.map(|outcome| outcome.record.as_ref().unwrap_or(&outcome.text));
                let told = Text::phrase(words.cloned().unwrap_or_default());
                let told = with_cast(told, campaign, event, cast, planet);
                // A save of format 4 or earlier has no cast, and knows who acted only by name.
                if cast.is_empty() {
                    told.with("name", Text::verbatim(by))
                } else {
                    told
                }
            }
            Self::Missed { planet, .. } => text!(
                "Something waited for you on {planet}, and you never came.",
                planet = named(planet)
            ),
            Self::Joined(id) => {
                let want = person(*id)
                    .and_then(|person| content.people.wants.by_id(person.want.as_ref()?));
                want.map_or(text!("{name} came aboard."), |want| {
                    text!(
                        "{name} came aboard, and wanted to {want}.",
                        want = want.name()
                    )
                })
                .with("name", person(*id).map(Person::name).unwrap_or_default())
            }
            Self::Marked(id, mark) => {
                let deed = content
                    .people
                    .traits
                    .by_id(mark)
                    .and_then(|mark| mark.earned.as_ref()?.text.clone());
                deed.map_or_else(
                    || {
                        text!(
                            "{name} earned a mark: {mark}.",
                            mark = content.people.traits.name_of(mark)
                        )
                    },
                    Text::phrase,
                )
                .with("name", name_of(*id))
            }
            Self::Tied([first, second], kind) => {
                let cause = content
                    .people
                    .ties
                    .by_id(kind)
                    .and_then(|kind| kind.forms.as_ref());
                Text::phrase(cause.map(|cause| cause.text.clone()).unwrap_or_default())
                    .with("name", name_of(*first))
                    .with("other", name_of(*second))
            }
            Self::Went(id, absence) => match absence {
                Absence::Captive => text!("{name} was taken prisoner."),
                Absence::Departed => text!("{name} left the company."),
                Absence::Dead => text!("{name} died."),
            }
            .with("name", name_of(*id)),
            Self::Freed(id) => text!("{name} was brought out of prison.", name = name_of(*id)),
            Self::Won(item) => text!(
                "You came away with {item}.",
                item = content.people.items.name_of(item)
            ),
        }
    }

    /// Lists the members of the company whom it is about.
    pub(super) fn people(&self) -> Vec<PersonId> {
        match self {
            Self::Met { cast, .. } => {
                let in_it = cast
                    .iter()
                    .filter(|(role, _)| ![LEADER_ROLE, VOLUNTEER_ROLE].contains(&role.as_str()));
                Vec::from_iter(
                    BTreeSet::from_iter(in_it.map(|(_, &id)| id))
                        .into_iter()
                        .rev(),
                )
            }
            Self::Joined(id) | Self::Marked(id, _) | Self::Went(id, _) | Self::Freed(id) => {
                vec![*id]
            }
            Self::Tied(pair, _) => pair.to_vec(),
            _ => Vec::new(),
        }
    }

    /// Returns the popup for this entry, or `None` if it is not worth one.
    pub fn notice(&self, content: &Content, campaign: &Campaign) -> Option<Notice> {
        let notice = |emblem: &str, title, more| {
            Some(Notice {
                emblem: emblem.into(),
                title,
                body: Text::join(" ", [self.text(content, campaign), more]),
            })
        };
        let warning = |unrest: &u32| {
            text!(
                "Unrest is {unrest} of {most}. At {most}, they take the ship.",
                unrest = *unrest,
                most = MUTINY_UNREST
            )
        };
        match self {
            Self::Found { stronghold, planet } | Self::Stormed { stronghold, planet } => {
                let stronghold = content.saga.strongholds.by_id(stronghold)?;
                let body = if matches!(self, Self::Found { .. }) {
                    stronghold.blurb()
                } else {
                    Text::phrase(stronghold.fall.clone())
                };
                Some(Notice {
                    emblem: format!("foes/{}", stronghold.emblem),
                    title: stronghold.name().capitalised(),
                    body: body.with("planet", Text::verbatim(planet)),
                })
            }
            Self::Wrecked { .. } => notice(
                "story/flame",
                text!("A raid"),
                text!("A governor, or a bastion nearby, would have beaten them off."),
            ),
            Self::RaidBeaten | Self::Robbed(_) => {
                notice("story/flame", text!("A raid"), Text::default())
            }
            Self::Unpaid { unrest } => notice("ui/ore", text!("Unpaid"), warning(unrest)),
            Self::Unfed { unrest } => notice("ui/company", text!("Unfed"), warning(unrest)),
            Self::Hunted(hunter) => notice(
                "story/pirate",
                text!("A hunter sets out"),
                content.saga.hunters.by_id(hunter)?.blurb(),
            ),
            Self::Earned(_) | Self::Forfeited(_) => {
                notice("story/scales", text!("A contract"), Text::default())
            }
            Self::Conquered(_)
            | Self::Repelled(_)
            | Self::GaveUp(_)
            | Self::Plundered(_)
            | Self::WentCold(_)
            | Self::Beaten
            | Self::Met { .. }
            | Self::Missed { .. }
            | Self::Joined(_)
            | Self::Marked(..)
            | Self::Tied(..)
            | Self::Went(..)
            | Self::Freed(_)
            | Self::Won(_) => None,
        }
    }
}

impl From<&IllustratedText> for Notice {
    fn from(illustrated: &IllustratedText) -> Self {
        Self {
            emblem: illustrated.emblem.clone(),
            title: illustrated.name(),
            body: illustrated.blurb(),
        }
    }
}
