//! A planet as the sky map shows it, and its card.

use kernel::text;
use kernel::text::Text;

use crate::common::motion::LEAGUE;
use crate::content::{Capability, Catalogue, Content, Definition, StrongholdDef};
use crate::state::Campaign;
use crate::strategy::StructureEffects;
use crate::view::text::DOT;
use crate::worldgen::{Chunk, Planet};

/// A planet on the sky map, with the company's progress on it.
#[derive(Debug)]
pub struct PlanetView<'a> {
    pub planet: Planet<'a>,
    pub captured: usize,
    pub points: usize,
    pub is_conquered: bool,
    /// The stronghold on it, until it is conquered.
    pub stronghold: Option<&'a StrongholdDef>,
    /// The capabilities of every structure on it.
    pub capabilities: Vec<Capability>,
}

/// The panel on the planet that the fleet is over.
pub struct PlanetCard {
    pub name: Text,
    pub subtitle: Text,
    pub blurb: Text,
    pub facts: [PlanetFact; 4],
}

/// One labelled value on a planet's card.
pub struct PlanetFact {
    pub label: Text,
    pub value: Text,
    pub hint: Text,
}

impl<'a> PlanetView<'a> {
    /// Returns the planet in `chunk`, or `None` if there is none.
    pub fn at(content: &'a Content, campaign: &Campaign, chunk: Chunk) -> Option<Self> {
        Some(Self::new(
            content,
            campaign,
            campaign.sky(content).planet(chunk)?,
        ))
    }

    /// Returns the nearest conquered planet, however far away, or `None` if there is none.
    pub fn nearest_held(content: &'a Content, campaign: &Campaign) -> Option<Self> {
        let planets = campaign
            .held_chunks()
            .filter_map(|chunk| campaign.sky(content).planet(chunk));
        let nearest =
            planets.min_by_key(|planet| planet.position.distance(campaign.fleet().position))?;
        Some(Self::new(content, campaign, nearest))
    }

    /// Adds the company's progress to a planet.
    pub fn new(content: &'a Content, campaign: &Campaign, planet: Planet<'a>) -> Self {
        let id = planet.id();
        let progress = campaign.planet_progress(&id);
        Self {
            captured: progress.map_or(0, |progress| progress.captured_count()),
            points: campaign.points_on(&planet),
            is_conquered: campaign.is_conquered(&id),
            stronghold: campaign
                .saga()
                .stronghold_at(content, planet.chunk)
                .filter(|_| !campaign.is_conquered(&id)),
            capabilities: StructureEffects::of(content, campaign)
                .capabilities_at(Some(planet.chunk)),
            planet,
        }
    }

    /// Builds the panel that describes the planet.
    pub fn card(&self, content: &Content) -> PlanetCard {
        let (planet, kind) = (&self.planet, self.planet.kind);
        let phrase = |words: &String| Text::phrase(words.clone());
        let standing = if self.is_conquered {
            text!("yours")
        } else {
            self.stronghold
                .map_or(text!("the Margrave's"), |stronghold| {
                    text!("held by {holder}", holder = stronghold.name())
                })
        };
        let danger = text!("danger {danger}", danger = planet.danger);
        let facts = [
            PlanetFact {
                label: text!("Points"),
                value: text!(
                    "{captured} of {points}",
                    captured = self.captured,
                    points = self.points
                ),
                hint: text!("Hold every capture point, and the world is yours to build on."),
            },
            PlanetFact {
                label: phrase(&kind.ore.name),
                value: text!("{percent}% yield", percent = planet.yield_percent()),
                hint: text!(
                    "{ore} yields {percent}%, and {more}% more at danger {danger}. Danger rises as you sail out.",
                    ore = phrase(&kind.ore.name),
                    percent = kind.ore.percent,
                    more = planet.danger_percent(),
                    danger = planet.danger
                ),
            },
            PlanetFact {
                label: text!("Hazard"),
                value: phrase(&kind.hazard.name),
                hint: text!(
                    "You walk at {pace}% of your pace in it. Stay, and it may leave you: {harms}.",
                    pace = u32::from(kind.hazard.pace_percent),
                    harms = Text::join(
                        ", ",
                        kind.hazard
                            .harms
                            .iter()
                            .map(|harm| content.people.ailments.name_of(&harm.ailment))
                    )
                ),
            },
            PlanetFact {
                label: phrase(&kind.garrison.name),
                value: if self.is_conquered {
                    text!("gone")
                } else {
                    text!("need a party of {party}", party = planet.party_needed())
                },
                hint: text!(
                    "The strength of the guard on a point: {size} on such a world, and {more} more for its danger. One levy counts for 2. Each step of danger makes every foe much tougher too.",
                    size = u32::from(kind.garrison.size),
                    more = planet.garrison() - u32::from(kind.garrison.size)
                ),
            },
        ];
        PlanetCard {
            name: planet.title(),
            subtitle: Text::join(DOT, [phrase(&kind.name), danger, standing]),
            blurb: phrase(&kind.blurb),
            facts,
        }
    }

    /// Returns the planet's name and its distance from the fleet, for a marker that points to it.
    pub fn bearing(&self, campaign: &Campaign) -> Text {
        let tenths = self.planet.position.distance(campaign.fleet().position) * 10 / LEAGUE;
        text!(
            "{name} {whole}.{tenth} lg",
            name = self.planet.title(),
            whole = tenths / 10,
            tenth = tenths % 10
        )
    }
}
