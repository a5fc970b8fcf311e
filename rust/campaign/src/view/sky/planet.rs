//! A planet as the sky map shows it, and its card.

use kernel::text;
use kernel::text::Text;

use super::course::leagues_text;
use super::hunt::power_text;
use crate::common::clock::duration_text;
use crate::company::Port;
use crate::content::{Capability, Catalogue, Content, Definition, SiteDef, StrongholdDef};
use crate::state::{Campaign, Deed, Job};
use crate::story::sequels;
use crate::strategy::StructureEffects;
use crate::surface::site_kinds;
use crate::view::surface::hazard_text;
use crate::view::text::DOT;
use crate::worldgen::{Chunk, Planet};

/// A planet on the sky map, with the company's progress on it.
#[derive(Debug)]
pub struct PlanetView<'a> {
    pub planet: Planet<'a>,
    pub captured: usize,
    pub points: usize,
    pub is_conquered: bool,
    /// Whether it is held, and has not been given up.
    pub is_port: bool,
    /// The danger of its guards.
    pub danger: u32,
    /// Why the company would go there, in a few words. It is empty for most worlds.
    pub errand: Text,
    /// The kind of each site that he still holds.
    sites: Vec<&'a SiteDef>,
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
            is_port: campaign.is_conquered(&id)
                && !campaign.voyage().has_done(planet.chunk, Deed::GivenUp),
            danger: campaign.danger_in(planet.chunk),
            errand: errand(content, campaign, &planet),
            sites: site_kinds(content, campaign, &planet)
                .into_iter()
                .enumerate()
                .filter(|&(point, _)| {
                    progress.is_none_or(|progress| progress.point(point as i64) == Some(false))
                })
                .map(|(_, site)| site)
                .collect(),
            stronghold: campaign
                .saga()
                .stronghold_at(content, planet.chunk)
                .filter(|_| !campaign.is_conquered(&id)),
            capabilities: StructureEffects::of(content, campaign)
                .capabilities_at(Some(planet.chunk)),
            planet,
        }
    }

    /// Gives its threat and its reward in a few words, for the chart.
    pub fn summary(&self) -> Text {
        match (self.is_conquered, self.is_port) {
            (true, true) => text!("your port"),
            (true, false) => text!("given up"),
            (false, _) => text!(
                "danger {danger} · ore {percent}%",
                danger = self.danger,
                percent = self.planet.yield_percent()
            ),
        }
    }

    /// Tells what is known of it: any lead or lieutenant, its sites, and what its port sells.
    pub(super) fn story(&self, content: &Content, campaign: &Campaign) -> Text {
        let lead = campaign
            .saga()
            .leads
            .iter()
            .find(|lead| lead.planet == self.planet.chunk);
        let lead =
            lead.and_then(|lead| Some((lead, content.saga.strongholds.by_id(&lead.stronghold)?)));
        let told = lead.map(|(lead, stronghold)| {
            text!(
                "{word} Land within {time}, and take the world, to find {holder}.",
                word = Text::phrase(stronghold.lead.clone().unwrap_or_default())
                    .with("planet", self.planet.title()),
                time = duration_text(campaign.clock().until(lead.cold_at)),
                holder = stronghold.name()
            )
        });
        let holder = self.stronghold.or(lead.map(|(_, stronghold)| stronghold));
        let power =
            holder.and_then(|holder| Some(power_text(holder.power?).with("holder", holder.name())));
        let list = |words: Text, names: Vec<Text>| {
            (!names.is_empty()).then(|| words.with("list", Text::join(", ", names)))
        };
        let sites = list(
            text!("On the ground: {list}."),
            self.sites.iter().map(|site| site.name()).collect(),
        );
        let on_sale = Port::on(content, campaign, self.planet.chunk)
            .map(Port::modules)
            .unwrap_or_default();
        let modules = list(
            text!("Its port sells: {list}."),
            on_sale.iter().map(|(module, _)| module.name()).collect(),
        );
        let own = self.planet.layout.map(Definition::blurb);
        let waiting = list(
            text!("Waiting for the ship to come: {list}."),
            waiting_on(content, campaign, self.planet.chunk).collect(),
        );
        Text::join(
            " ",
            [own, waiting, told, power, sites, modules]
                .into_iter()
                .flatten(),
        )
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
        let danger = text!("danger {danger}", danger = self.danger);
        let facts = [
            PlanetFact {
                label: text!("Sites"),
                value: text!(
                    "{captured} of {points}",
                    captured = self.captured,
                    points = self.points
                ),
                hint: text!(
                    "Each is a capture point. Take the keep, and the rest yield and the world is yours to build on."
                ),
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
                hint: hazard_text(content, &kind.hazard),
            },
            PlanetFact {
                label: phrase(&kind.garrison.name),
                value: if self.is_conquered {
                    text!("gone")
                } else {
                    text!(
                        "bring a party of {party}",
                        party = planet.party_needed(self.danger)
                    )
                },
                hint: text!(
                    "The strength of the guard on a site: {size} on such a world, and {more} more for its danger. One levy counts for 2. Each step of danger makes every foe much tougher too.",
                    size = u32::from(kind.garrison.size),
                    more = planet.garrison_at(self.danger) - u32::from(kind.garrison.size)
                ),
            },
        ];
        PlanetCard {
            name: planet.title(),
            subtitle: Text::join(DOT, [phrase(&kind.name), danger, standing]),
            blurb: planet.blurb(),
            facts,
        }
    }

    /// Returns the planet's name and its distance from the fleet, for a marker that points to it.
    pub fn bearing(&self, campaign: &Campaign) -> Text {
        let distance = leagues_text(self.planet.position.distance(campaign.fleet().position));
        text!(
            "{name} {distance}",
            name = self.planet.title(),
            distance = distance
        )
    }
}

/// Names what waits on a world: the next step of a story, or a captive.
fn waiting_on<'a>(
    content: &'a Content,
    campaign: &'a Campaign,
    chunk: Chunk,
) -> impl Iterator<Item = Text> {
    let here = sequels::waiting(content, campaign).filter(move |(_, place)| place.planet == chunk);
    here.map(|(event, place)| {
        let captive = place.captive.and_then(|id| campaign.company().person(id));
        let what = captive.map_or_else(
            || event.name(),
            |person| text!("{name} in prison", name = person.short_name()),
        );
        text!(
            "{what}, {time}",
            what = what,
            time = duration_text(campaign.clock().until(place.until))
        )
    })
}

fn errand(content: &Content, campaign: &Campaign, planet: &Planet) -> Text {
    let stories = waiting_on(content, campaign, planet.chunk);
    if campaign.is_conquered(&planet.id()) {
        return Text::join(DOT, stories);
    }
    let (saga, left) = (campaign.saga(), |tick| {
        duration_text(campaign.clock().until(tick))
    });
    let first =
        (planet.chunk == Chunk::START && campaign.worlds_held() == 0).then(|| text!("begin here"));
    let fame = planet.layout.map(|_| text!("much talked of"));
    let holder = saga
        .stronghold_at(content, planet.chunk)
        .map(Definition::name);
    let leads = saga
        .leads
        .iter()
        .filter(|lead| lead.planet == planet.chunk)
        .map(|lead| {
            text!(
                "lead to {holder}, {time}",
                holder = content.saga.strongholds.name_of(&lead.stronghold),
                time = left(lead.cold_at)
            )
        });
    let jobs = [Job::Deliver(planet.chunk), Job::Liberate(planet.chunk)];
    let contracts = campaign
        .voyage()
        .contracts
        .iter()
        .filter(|contract| jobs.contains(&contract.job));
    let contracts = contracts.map(|contract| text!("contract, {time}", time = left(contract.due)));
    Text::join(
        DOT,
        first
            .into_iter()
            .chain(fame)
            .chain(holder)
            .chain(stories)
            .chain(leads)
            .chain(contracts),
    )
}
