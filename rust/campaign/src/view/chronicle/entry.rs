//! Puts chronicle entries into words, and makes popups of the important ones.

use kernel::text;
use kernel::text::Text;

use crate::common::unbounded::Unbounded;
use crate::content::{Catalogue, Content, Definition, IllustratedText};
use crate::state::ChronicleEntry;
use crate::strategy::upkeep::MUTINY_UNREST;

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
    pub fn text(&self, content: &Content) -> Text {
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
            } => {
                let choice = content
                    .saga
                    .events
                    .by_id(event)
                    .and_then(|event| event.choices.get(*choice));
                let outcome = choice.map(|choice| {
                    Text::phrase(choice.outcome_for(*is_success).text.clone())
                        .with("name", named(by))
                });
                text!(
                    "{event}. {upshot}",
                    event = content.saga.events.name_of(event),
                    upshot = outcome.unwrap_or_default()
                )
            }
        }
    }

    /// Returns the popup for this entry, or `None` if it is not worth one.
    pub fn notice(&self, content: &Content) -> Option<Notice> {
        let notice = |emblem: &str, title, more| {
            Some(Notice {
                emblem: emblem.into(),
                title,
                body: Text::join(" ", [self.text(content), more]),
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
            | Self::Met { .. } => None,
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
