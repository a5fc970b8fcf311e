//! What the surface screen shows: the sites and who stands about them, and the menus for walking
//! and for taking a site.

mod menus;

use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

pub use self::menus::{places_menu, site_menu, walk_menu, way_result};
use crate::common::clock::duration_text;
use crate::common::motion::Point;
use crate::content::{Catalogue, Content, Definition, Hazard, HazardQuirk};
use crate::state::Campaign;
use crate::surface::garrison::Garrison;
use crate::surface::mining::{self, Deposit};
use crate::surface::{Ground, patrols};
use crate::view::battle::Look;
use crate::view::sky::ship_looks;
use crate::view::text::DOT;
use crate::worldgen::terrain::Footing;

/// The figure of a structure that has none.
const PLAIN_STRUCTURE: &str = "structure_depot";

/// What a planet's surface shows, apart from its terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceView {
    pub name: Text,
    pub points: Text,
    pub rocks: Text,
    /// What is happening, or else what to do.
    pub prompt: Text,
    pub sites: Vec<SiteView>,
    /// Each beat that has a patrol out, with those who walk it.
    pub patrols: Vec<(usize, Vec<Look>)>,
    pub deposits: Vec<Deposit>,
    pub party: Vec<Look>,
    pub ship: [Look; 3],
    /// What the company has built here, each with its place.
    pub structures: Vec<(Point, Look)>,
    pub is_conquered: bool,
}

/// One site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteView {
    pub name: Text,
    /// What it does, or how it stands, in a few words.
    pub note: Text,
    pub look: Look,
    pub is_taken: bool,
    pub is_alerted: bool,
    /// Whoever walks those of its rounds that name nobody.
    rover: Look,
    /// Whoever stands at its gate.
    pub sentry: Option<Look>,
}

impl SurfaceView {
    /// Builds the view of the party's progress on `ground`.
    pub fn new(content: &Content, campaign: &Campaign, ground: &Ground) -> Self {
        let (planet, company) = (&ground.planet, campaign.company());
        let captured = campaign
            .planet_progress(&planet.id())
            .map_or(0, |progress| progress.captured_count());
        let deposits = mining::deposits(content, campaign, ground);
        let built = campaign
            .structures()
            .iter()
            .filter(|built| built.site == Some(planet.chunk));
        let figures = built
            .filter_map(|built| content.structure(&built.structure))
            .map(|structure| {
                Look::of_figure(
                    structure.figure.clone().unwrap_or(PLAIN_STRUCTURE.into()),
                    Tone::Loot,
                )
            });
        let points = 0..ground.sites.len();
        let sites =
            Vec::from_iter(points.map(|point| SiteView::new(content, campaign, ground, point)));
        let patrol = |beat: usize| {
            let look = |id| Look::of_foe(content, content.battle.foes.by_id(id), None);
            let walkers = match ground.walkers(beat) {
                [] => vec![sites[ground.terrain.beats[beat].site].rover.clone()],
                named => named.iter().map(look).collect(),
            };
            (beat, walkers)
        };
        Self {
            name: planet.title(),
            points: text!(
                "{captured} of {points}",
                captured = captured,
                points = ground.terrain.sites.len()
            ),
            rocks: text!(
                "ore left: {ore}",
                ore = deposits.iter().map(|deposit| deposit.ore).sum::<u64>()
            ),
            prompt: prompt(content, campaign, ground, !deposits.is_empty()),
            patrols: Vec::from_iter(
                patrols::walked_beats(campaign, ground)
                    .into_iter()
                    .map(patrol),
            ),
            sites,
            deposits,
            party: Look::of_party(
                content,
                company
                    .party()
                    .into_iter()
                    .filter_map(|id| company.person(id)),
            ),
            ship: ship_looks(content, campaign),
            structures: ground.terrain.plots.iter().copied().zip(figures).collect(),
            is_conquered: campaign.is_conquered(&planet.id()),
        }
    }
}

impl SiteView {
    fn new(content: &Content, campaign: &Campaign, ground: &Ground, point: usize) -> Self {
        let (site, progress) = (
            ground.sites[point],
            campaign.planet_progress(&ground.planet.id()),
        );
        let is_taken = progress.is_some_and(|progress| progress.point(point as i64) == Some(true));
        let is_alerted =
            !is_taken && progress.is_some_and(|progress| progress.alerted.contains(&point));
        let guards = Garrison::of(content, campaign, ground, point)
            .map(|garrison| garrison.foes(content))
            .unwrap_or_default();
        let holder = campaign
            .saga()
            .stronghold_at(content, ground.planet.chunk)
            .filter(|_| site.is_keep);
        let look_of = |foe: &&_| Look::of_foe(content, Some(foe), None);
        Self {
            name: site.name(),
            note: match (is_taken, is_alerted, holder) {
                (true, ..) => text!("yours"),
                (_, true, _) => text!("on the alert"),
                (_, _, Some(holder)) => holder.name(),
                _ => Text::phrase(site.note.clone()),
            },
            look: Look::of_figure(
                site.figure.clone(),
                if is_taken { Tone::Loot } else { Tone::Danger },
            ),
            is_taken,
            is_alerted,
            rover: Look::of_foe(content, guards.last().copied(), None),
            sentry: guards.first().map(look_of),
        }
    }
}

/// Says what mining a rock would bring, and how long it would take.
pub fn deposit_text(deposit: &Deposit) -> Text {
    Text::join(
        DOT,
        [
            text!("{ore} ore", ore = deposit.ore),
            duration_text(deposit.ticks),
        ],
    )
}

/// Says what a hazard does.
pub(super) fn hazard_text(content: &Content, hazard: &Hazard) -> Text {
    let quirk = hazard.quirk.map(|quirk| match quirk {
        HazardQuirk::Noisy => text!("Patrols hear you cross it."),
        HazardQuirk::Hiding => text!("Patrols can't see into it."),
        HazardQuirk::Cycle(hours) => text!(
            "It comes and goes every {hours} h.",
            hours = u32::from(hours)
        ),
        HazardQuirk::Portal => text!("The patch by the ship leads to the one by the keep."),
    });
    let harms = hazard
        .harms
        .iter()
        .map(|harm| content.people.ailments.name_of(&harm.ailment));
    let rule = text!(
        "You walk at {pace}% of your pace in it, and it may leave you: {harms}.",
        pace = u32::from(hazard.pace_percent),
        harms = Text::join(", ", harms)
    );
    Text::join(" ", quirk.into_iter().chain([rule]))
}

fn prompt(content: &Content, campaign: &Campaign, ground: &Ground, has_ore: bool) -> Text {
    let (planet, kind) = (&ground.planet, ground.planet.kind);
    let footing = ground.footing(campaign.player_motion().position, campaign.clock().ticks());
    let is_conquered = campaign.is_conquered(&planet.id());
    let is_mining = campaign
        .landing()
        .is_some_and(|landing| landing.effort.is_some());
    match campaign.saga().stronghold_at(content, planet.chunk) {
        _ if is_mining => text!(
            "Mining {ore}.",
            ore = Text::phrase(kind.ore.name.clone()).lower()
        ),
        _ if footing == Footing::Hazard => text!(
            "{hazard}. {rule}",
            hazard = Text::phrase(kind.hazard.name.clone()),
            rule = hazard_text(content, &kind.hazard)
        ),
        _ if is_conquered && has_ore => {
            text!("This world is yours. Mine what is left, or take off to build on it.")
        }
        _ if is_conquered => {
            text!("This world is yours, and picked clean. Take off to build on it.")
        }
        _ if footing == Footing::Wood => text!("No patrol can see you among the trees."),
        Some(stronghold) => text!(
            "{holder} waits in the keep. Take the other sites first, and come rested.",
            holder = stronghold.name().capitalised()
        ),
        None => text!("Tap a site to go there. Take the keep, and the rest yield."),
    }
}
