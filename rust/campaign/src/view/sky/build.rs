//! The build menu, its popup and the status line. Each asks [`check`].

use kernel::text;
use kernel::text::Text;

use crate::common::refusal::Refusal;
use crate::content::{Content, Placement, Structure, StructureId};
use crate::pipeline::{Command, check, run};
use crate::state::Campaign;
use crate::strategy::build::plan;
use crate::strategy::{StructureEffects, total_per_day};
use crate::worldgen::PlanetId;

/// One structure in the build menu.
pub struct BuildOption<'a> {
    pub structure: &'a Structure,
    pub cost: Text,
    /// False only if there is no conquered planet here to build it on. For other refusals, the
    /// popup opens and explains.
    pub enabled: bool,
    pub refusal: Option<Refusal>,
}

/// What the popup that confirms a build shows.
#[derive(Default)]
pub struct BuildInfo {
    /// What would be built where, or why it can't be.
    pub text: Text,
    pub can_build: bool,
    pub cost: u32,
    /// The planet that the text is about.
    pub named: Option<PlanetId>,
}

impl<'a> BuildOption<'a> {
    /// Builds the menu entry for a structure.
    pub fn new(content: &Content, campaign: &Campaign, structure: &'a Structure) -> Self {
        let refusal = check(content, campaign, &build(&structure.id)).err();
        Self {
            structure,
            cost: text!("{cost} ore", cost = structure.cost),
            enabled: !matches!(
                plan(content, campaign, &structure.id, None).err(),
                Some(Refusal::NoPlanet | Refusal::NotCaptured { .. })
            ),
            refusal,
        }
    }
}

impl BuildInfo {
    /// Builds the popup for the structure `id`, where the fleet is now.
    pub fn new(content: &Content, campaign: &Campaign, id: &StructureId) -> Self {
        let structure = content.structure(id);
        let on_planet =
            structure.is_some_and(|structure| structure.placement_mode == Placement::Planet);
        let planet = campaign.planet_under_fleet(content).filter(|_| on_planet);
        let refusal = check(content, campaign, &build(id)).err();
        let offer = |structure: &Structure| {
            let sentence = match &planet {
                Some(planet) => text!(
                    "Build on {planet} for {cost} of your {ore} ore?",
                    planet = planet.title()
                ),
                None => text!("Build on the ship for {cost} of your {ore} ore?"),
            };
            let question = sentence
                .with("cost", structure.cost)
                .with("ore", campaign.ore());
            Text::join(
                " ",
                [question]
                    .into_iter()
                    .chain(new_income(content, campaign, id)),
            )
        };
        Self {
            can_build: refusal.is_none(),
            text: refusal.map_or_else(
                || structure.map(offer).unwrap_or_default(),
                |refusal| refusal.text(),
            ),
            cost: structure.map_or(0, |structure| structure.cost),
            named: planet.map(|planet| planet.id()),
        }
    }
}

fn build(id: &StructureId) -> Command {
    Command::Build {
        structure: id.clone(),
        named: None,
    }
}

/// What building would do to the day's ore, if anything.
fn new_income(content: &Content, campaign: &Campaign, id: &StructureId) -> Option<Text> {
    let mut after = campaign.clone();
    run(content, &mut after, &build(id)).ok()?;
    let [old, new] = [campaign, &after]
        .map(|campaign| total_per_day(&StructureEffects::of(content, campaign).production()));
    (new > old).then(|| text!("It adds {ore} ore a day.", ore = new - old))
}

/// Returns the status line, which says where the fleet is. `news` of a build replaces it, except
/// over an unconquered planet.
pub fn status(content: &Content, campaign: &Campaign, news: Option<Text>) -> Text {
    match (campaign.planet_under_fleet(content), news) {
        (Some(planet), _) if !campaign.is_conquered(&planet.id()) => text!(
            "Over {planet} - capture it before building an extractor",
            planet = planet.title()
        ),
        (_, Some(news)) => news,
        (Some(planet), None) => text!("Over {planet} - yours to build on", planet = planet.title()),
        (None, None) => text!("Open sky - sail to a world to land on it"),
    }
}

/// Returns the message for a structure that has just been built.
pub fn built_news(structure: &Structure) -> Text {
    text!(
        "{structure} built. {effects}",
        structure = structure.name(),
        effects = structure.effects()
    )
}
