//! The menus that choose where to sail, and by which route.

use kernel::text;
use kernel::text::Text;

use super::{PlanetView, ShipView, ships};
use crate::common::clock::{HOURS_PER_DAY, TICKS_PER_HOUR, duration_text};
use crate::common::motion::{LEAGUE, Point, UNIT};
use crate::content::Content;
use crate::pipeline::Command;
use crate::sky::boarding::escort_threat;
use crate::sky::flight::CURRENT_PERCENT;
use crate::sky::passage::{Passage, Pilotage, meeting_point};
use crate::state::{Campaign, Job};
use crate::strategy::traffic::{self, PURSUIT_PER_REPORT};
use crate::strategy::weather::{Forecast, Weather, storm_damage};
use crate::strategy::{chart, convoys};
use crate::view::menu::{Menu, MenuAction, MenuOption};
use crate::view::text::{DOT, multiplier};
use crate::worldgen::{BankKind, Chunk, ShipKind};

/// A place this near a ship means that ship.
const SHIP_REACH: i64 = 90 * UNIT;
const OTHER_WORLDS_LISTED: usize = 5;

/// Lists the places worth sailing to: what the story points at, then what is near.
pub fn destinations_menu(content: &Content, campaign: &Campaign) -> Menu {
    let fleet = campaign.fleet().position;
    let known = chart::known_worlds(content, campaign).into_iter();
    let mut worlds =
        Vec::from_iter(known.filter_map(|chunk| PlanetView::at(content, campaign, chunk)));
    worlds.retain(|view| !view.planet.position.is_within(view.planet.orbit(), fleet));
    worlds.sort_by_cached_key(|view| view.planet.position.distance(fleet));
    let (marked, plain): (Vec<_>, Vec<_>) = worlds.iter().partition(|view| !view.errand.is_empty());
    let port = plain.iter().copied().find(|view| view.is_port);
    let others = plain
        .iter()
        .copied()
        .filter(|view| !view.is_conquered)
        .take(OTHER_WORLDS_LISTED);
    let option = |title, detail, place: Point| MenuOption {
        cost: leagues_text(place.distance(fleet)),
        detail,
        ..MenuOption::new(title, MenuAction::GoTo(place))
    };
    let world = |view: &PlanetView| {
        option(
            view.planet.title(),
            Text::join(DOT, [view.errand.clone(), view.summary()]),
            view.planet.position,
        )
    };
    let dealt_with = ships(content, campaign)
        .into_iter()
        .filter(|ship| matches!(ship.kind, ShipKind::Convoy | ShipKind::Trader));
    let ships = dealt_with.map(|ship| {
        option(
            ship.name.clone(),
            ship_blurb(content, campaign, &ship),
            ship.position,
        )
    });
    let forecast = Forecast::of(content, campaign);
    let near = Chunk::containing(fleet)
        .around(chart::LOOKOUT_REACH)
        .filter(|&chunk| chart::is_known(campaign, chunk));
    let clouds = near
        .filter_map(|chunk| forecast.bank(chunk))
        .filter(|bank| bank.kind == BankKind::Cloud);
    let cloud = clouds
        .map(|bank| bank.area.centre)
        .min_by_key(|centre| centre.distance(fleet));
    let cloud = cloud.map(|centre| {
        option(
            text!("The nearest cloud"),
            weather_text(Weather::Cloud).1,
            centre,
        )
    });
    Menu {
        title: text!("Where to?"),
        options: marked
            .into_iter()
            .chain(port)
            .map(world)
            .chain(cloud)
            .chain(ships)
            .chain(others.map(world))
            .collect(),
        ..Menu::default()
    }
}

/// Describes whatever is at `place`, and offers the routes there.
pub fn passage_menu(content: &Content, campaign: &Campaign, place: Point) -> Menu {
    let near = ships(content, campaign)
        .into_iter()
        .filter(|ship| ship.position.is_within(SHIP_REACH, place));
    let chunk = Chunk::containing(place);
    let is_known = chart::is_known(campaign, chunk);
    let world = campaign
        .sky(content)
        .planet_under(place)
        .filter(|_| chart::known_worlds(content, campaign).contains(&chunk));
    let is_at_centre = world
        .as_ref()
        .is_some_and(|planet| planet.position == place);
    if let Some(ship) = near
        .min_by_key(|ship| ship.position.distance(place))
        .filter(|_| !is_at_centre)
    {
        return ship_menu(content, campaign, &ship);
    }
    match world {
        Some(planet) => {
            let (to, view) = (planet.position, PlanetView::new(content, campaign, planet));
            let card = view.card(content);
            let facts = card.facts.iter().map(|fact| {
                text!(
                    "{label}: {value}",
                    label = fact.label.clone(),
                    value = fact.value.clone()
                )
            });
            Menu {
                blurb: Text::join(
                    "\n",
                    [view.story(content, campaign), Text::join(DOT, facts)],
                ),
                title: card.name,
                subtitle: card.subtitle,
                options: routes(content, campaign, to),
            }
        }
        None => {
            let (title, blurb) = match is_known {
                true => weather_text(Forecast::of(content, campaign).at(place)),
                false => (
                    text!("Uncharted sky"),
                    text!("Nobody aboard has been there."),
                ),
            };
            Menu {
                title,
                blurb,
                options: routes(content, campaign, place),
                ..Menu::default()
            }
        }
    }
}

/// Writes a distance to a tenth of a league.
pub(crate) fn leagues_text(distance: i64) -> Text {
    let tenths = distance * 10 / LEAGUE;
    text!(
        "{whole}.{tenth} lg",
        whole = tenths / 10,
        tenth = tenths % 10
    )
}

fn ship_menu(content: &Content, campaign: &Campaign, ship: &ShipView) -> Menu {
    let is_alongside = ship
        .position
        .is_within(traffic::ALONGSIDE, campaign.fleet().position);
    let options = match (ship.kind, &ship.lane) {
        (ShipKind::Convoy, _) if is_alongside => {
            vec![super::ship::boarding_option(content, campaign)]
        }
        (ShipKind::Convoy | ShipKind::Trader, Some(lane)) => {
            let to = meeting_point(content, campaign, lane);
            vec![route_option(
                content,
                campaign,
                to,
                Pilotage::Direct,
                text!("Come alongside"),
            )]
        }
        _ => Vec::new(),
    };
    Menu {
        title: ship.name.clone(),
        subtitle: ship.note.clone(),
        blurb: ship_blurb(content, campaign, ship),
        options,
    }
}

pub(super) fn convoy_text(campaign: &Campaign) -> Text {
    let prize = campaign
        .voyage()
        .contracts
        .iter()
        .find(|contract| contract.job == Job::Prize);
    text!(
        "It carries {ore} ore, under an escort of strength {threat}. Taking it raises pursuit by {pursuit}, and tells the hunters where you are.",
        ore = convoys::cargo(campaign.danger()) + prize.map_or(0, |contract| contract.reward),
        threat = escort_threat(campaign.danger()),
        pursuit = convoys::PURSUIT_PER_CONVOY
    )
}

fn ship_blurb(content: &Content, campaign: &Campaign, ship: &ShipView) -> Text {
    match ship.kind {
        ShipKind::Hunter => Text::join(
            " ",
            [
                text!(
                    "It sees as far as its ring, but not into cloud. If it comes alongside, you fight on your own deck."
                ),
                super::HuntView::new(content, campaign).hint,
            ],
        ),
        ShipKind::Patrol => text!(
            "If you enter its ring in open sky, it tells the hunters where you are, and pursuit rises by {pursuit}.",
            pursuit = PURSUIT_PER_REPORT
        ),
        ShipKind::Convoy => convoy_text(campaign),
        ShipKind::Trader => text!(
            "A port under sail, with prices and modules of its own. Make camp alongside to trade."
        ),
    }
}

fn weather_text(weather: Weather) -> (Text, Text) {
    match weather {
        Weather::Clear => (text!("Open sky"), Text::default()),
        Weather::Cloud => (
            text!("Cloud"),
            text!("Neither patrols nor hunters can see into it."),
        ),
        Weather::Storm => (
            text!("A storm"),
            text!("It hurts everyone aboard, and spoils supplies."),
        ),
        Weather::Current => (
            text!("A current"),
            text!(
                "It carries you either way, at {speed} your speed.",
                speed = multiplier(CURRENT_PERCENT)
            ),
        ),
    }
}

/// Offers the quiet route, and the quick one if that is quicker.
fn routes(content: &Content, campaign: &Campaign, to: Point) -> Vec<MenuOption> {
    let [quiet, quick] = [
        (Pilotage::Quiet, text!("The quiet way")),
        (Pilotage::Quick, text!("The quick way")),
    ]
    .map(|(by, title)| route_option(content, campaign, to, by, title));
    let ticks = |option: &MenuOption| option.route.as_ref().map(|route| route.ticks());
    let only = |option| {
        vec![MenuOption {
            title: text!("Set sail"),
            ..option
        }]
    };
    if quick.warning.is_empty() || quick.warning == quiet.warning {
        only(quick)
    } else if ticks(&quiet) <= ticks(&quick) {
        only(quiet)
    } else {
        vec![quiet, quick]
    }
}

fn route_option(
    content: &Content,
    campaign: &Campaign,
    to: Point,
    by: Pilotage,
    title: Text,
) -> MenuOption {
    let option = MenuOption::sending(content, campaign, title, Command::Sail { to, by });
    let Ok(passage) = Passage::plot(content, campaign, to, by) else {
        return option;
    };
    let (ticks, hour) = (passage.route.ticks(), u64::from(TICKS_PER_HOUR));
    let stats = campaign.company_stats(content);
    let eaten = ((stats.supplies_eaten - stats.supplies_raised).max(0) as u64 * ticks)
        .div_ceil(hour * u64::from(HOURS_PER_DAY));
    let supplies = eaten + passage.storm_ticks / hour;
    let risks = [
        (passage.storm_ticks > 0).then(|| {
            text!(
                "{time} of storm: about {harm} harm to each aboard.",
                time = duration_text(passage.storm_ticks),
                harm = storm_damage(campaign, passage.storm_ticks).max(1)
            )
        }),
        passage
            .meets_a_patrol
            .then(|| text!("A patrol will see you.")),
        passage
            .meets_a_hunter
            .then(|| text!("A hunter will see you.")),
    ];
    let warning = Text::join(" ", risks.into_iter().flatten());
    let unknown = (passage.unknown_ticks > 0).then(|| {
        text!(
            "{time} of it is uncharted.",
            time = duration_text(passage.unknown_ticks)
        )
    });
    let safe = warning.is_empty().then(|| text!("No risk is known."));
    MenuOption {
        cost: Text::join(
            DOT,
            [
                duration_text(ticks),
                text!("supplies: {supplies}", supplies = supplies),
            ],
        ),
        detail: Text::join(" ", safe.into_iter().chain(unknown)),
        warning,
        route: Some(passage.route),
        ..option
    }
}
