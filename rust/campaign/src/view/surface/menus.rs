//! The menus on the ground: where to go, which way to walk, and how to take a site.

use kernel::text;
use kernel::text::Text;

use super::{deposit_text, hazard_text};
use crate::common::clock::duration_text;
use crate::common::motion::Point;
use crate::common::tables::Table;
use crate::content::{Approach, Catalogue, Content, Definition, Way};
use crate::person::health;
use crate::pipeline::Command;
use crate::state::Campaign;
use crate::strategy::hunters;
use crate::surface::garrison::{ALERTED_PERCENT, Garrison};
use crate::surface::paths::{Caution, Path};
use crate::surface::patrols::PURSUIT_PER_ALARM;
use crate::surface::sites::{Attempt, pursuit_for_conquest, pursuit_for_force, site_here};
use crate::surface::{Ground, mining};
use crate::view::menu::{Menu, MenuAction, MenuOption};
use crate::view::text::DOT;

const ROCKS_LISTED: usize = 2;

/// Lists the sites that he holds, and the best of what there is to mine.
pub fn places_menu(content: &Content, campaign: &Campaign, ground: &Ground) -> Menu {
    let (here, progress) = (
        campaign.player_motion().position,
        campaign.planet_progress(&ground.planet.id()),
    );
    let is_open = |&(point, _): &(usize, _)| {
        progress.is_some_and(|progress| progress.point(point as i64) == Some(false))
    };
    let sites = ground
        .sites
        .iter()
        .enumerate()
        .filter(is_open)
        .map(|(point, site)| MenuOption {
            detail: site.blurb(),
            ..MenuOption::new(
                site.name(),
                MenuAction::GoTo(ground.terrain.sites[point].gate),
            )
        });
    let mut deposits = mining::deposits(content, campaign, ground);
    deposits.sort_by_key(|deposit| (!deposit.rock.is_seam, deposit.rock.position.distance(here)));
    let rocks = deposits.iter().take(1 + ROCKS_LISTED).map(|deposit| {
        let title = if deposit.rock.is_seam {
            text!("Rich seam")
        } else {
            text!("A rock nearby")
        };
        MenuOption {
            cost: deposit_text(deposit),
            ..MenuOption::new(title, MenuAction::GoTo(deposit.rock.position))
        }
    });
    Menu {
        title: text!("Where to?"),
        options: sites.chain(rocks).collect(),
        ..Menu::default()
    }
}

/// Offers the ways to walk to `to` that are worth choosing between, with the safest first. There is
/// only one if the quickest runs into nothing.
pub fn walk_menu(content: &Content, campaign: &Campaign, ground: &Ground, to: Point) -> Menu {
    let hazard = &ground.planet.kind.hazard;
    let avoiding = |hazards, patrols| Caution { hazards, patrols };
    let mut paths: Vec<(Caution, Path)> = Vec::new();
    for avoid in [
        avoiding(false, false),
        avoiding(true, false),
        avoiding(false, true),
        avoiding(true, true),
    ] {
        if paths
            .iter()
            .all(|(_, path)| path.exposure > 0 || !path.seen_by.is_empty())
        {
            let path = Path::find(content, campaign, ground, to, avoid);
            let is_as_safe = |(_, other): &(Caution, Path)| {
                other.exposure <= path.exposure + path.exposure / 4
                    && other.seen_by.len() <= path.seen_by.len()
            };
            if !paths.iter().any(is_as_safe) {
                paths.push((avoid, path));
            }
        }
    }
    let is_exposed = paths.iter().any(|(_, path)| path.exposure > 0);
    let is_seen = paths.iter().any(|(_, path)| !path.seen_by.is_empty());
    let option = |(avoid, path): (Caution, Path)| {
        let title = match (avoid.hazards, avoid.patrols) {
            (false, false) => text!("Straight there"),
            (true, false) => text!(
                "Keep out of the {hazard}",
                hazard = Text::phrase(hazard.name.clone()).lower()
            ),
            (false, true) => text!("Keep out of sight"),
            (true, true) => text!("The careful way"),
        };
        let seen = path
            .seen_by
            .iter()
            .map(|&(point, _)| text!("Seen from the {site}.", site = ground.sites[point].name()));
        let exposure = (path.exposure > 0).then(|| {
            text!(
                "Exposure +{points} for each of the party.",
                points = path.exposure
            )
        });
        MenuOption {
            cost: duration_text(path.route.ticks()),
            warning: Text::join(
                " ",
                seen.chain(exposure)
                    .chain(hunter_warning(content, campaign, path.route.ticks())),
            ),
            route: Some(path.route),
            ..MenuOption::sending(content, campaign, title, Command::Walk { to, avoid })
        }
    };
    let alarm = is_seen.then(|| {
        text!(
            "A site that sees you has {percent}% more guards and can't be crept into. Pursuit rises by {pursuit}, and the hunters hear of it.",
            percent = ALERTED_PERCENT - 100,
            pursuit = PURSUIT_PER_ALARM
        )
    });
    let hazard_rule = is_exposed.then(|| {
        text!(
            "{hazard}. {rule} Each time that exposure fills, a failed save costs {harm} health.",
            hazard = Text::phrase(hazard.name.clone()),
            rule = hazard_text(content, hazard),
            harm = health::hazard_damage(campaign.danger())
        )
    });
    let site = ground
        .terrain
        .site_at(to)
        .and_then(|point| ground.sites.get(point));
    Menu {
        title: site.map_or(text!("Which way?"), |site| {
            text!("To the {site}", site = site.name())
        }),
        blurb: Text::join(" ", alarm.into_iter().chain(hazard_rule)),
        options: paths.into_iter().rev().map(option).collect(),
        ..Menu::default()
    }
}

/// Offers the ways to take the site that the leader stands at, or is `None` if there is none.
pub fn site_menu(content: &Content, campaign: &Campaign, ground: &Ground) -> Option<Menu> {
    let point = site_here(campaign, ground)?;
    let (site, garrison) = (
        ground.sites.get(point)?,
        Garrison::of(content, campaign, ground, point),
    );
    let option = |way: &Way| {
        let pursuit = match way.approach {
            _ if point == ground.keep() => pursuit_for_conquest(content, campaign, ground),
            Approach::Force => pursuit_for_force(ground, point),
            Approach::Stealth | Approach::Talk | Approach::Payment | Approach::Favour => 0,
        };
        let attempt = Attempt::new(content, campaign, ground, point, way);
        let costs = [
            (attempt.ticks > 0).then(|| duration_text(attempt.ticks.into())),
            (attempt.ore > 0).then(|| text!("{ore} ore", ore = attempt.ore)),
            (way.supplies > 0)
                .then(|| text!("supplies: {supplies}", supplies = u32::from(way.supplies))),
            (way.blood > 0).then(|| text!("{percent}% health", percent = u32::from(way.blood))),
            (pursuit > 0).then(|| text!("pursuit +{pursuit}", pursuit = pursuit)),
        ];
        let detail = match (
            way.approach,
            way.test.zip(campaign.company().person(attempt.by)),
        ) {
            (Approach::Force, _) => garrison
                .as_ref()
                .map(|garrison| garrison_text(content, garrison))
                .unwrap_or_default(),
            (_, Some((test, person))) => text!(
                "{chance}%, on {name}'s {skill}. Failure raises the alarm.",
                chance = attempt.chance,
                name = person.short_name(),
                skill = test.skill.label()
            ),
            (_, None) => text!("It is sure to work."),
        };
        let command = Command::TakeSite(way.approach);
        MenuOption {
            cost: Text::join(DOT, costs.into_iter().flatten()),
            detail: text!(
                "{approach}. {detail}",
                approach = way.approach.label().capitalised(),
                detail = detail
            ),
            warning: hunter_warning(content, campaign, attempt.ticks.into()).unwrap_or_default(),
            ..MenuOption::sending(content, campaign, Text::phrase(way.label.clone()), command)
        }
    };
    let is_left = |&(other, _): &(usize, _)| {
        let progress = campaign.planet_progress(&ground.planet.id());
        site.is_keep
            && other != point
            && progress.is_some_and(|progress| progress.point(other as i64) == Some(false))
    };
    let left = ground
        .sites
        .iter()
        .enumerate()
        .filter(is_left)
        .map(|(_, other)| {
            text!(
                "{site} ({note})",
                site = other.name(),
                note = Text::phrase(other.note.clone())
            )
        });
    let left = Some(Text::join(", ", left))
        .filter(|left| !left.is_empty())
        .map(|left| text!("He still holds: {sites}.", sites = left));
    Some(Menu {
        title: site.name(),
        subtitle: Text::phrase(site.note.clone()),
        blurb: Text::join(" ", [site.blurb()].into_iter().chain(left)),
        options: site.ways.iter().map(option).collect(),
    })
}

/// Tells how a way of taking a site came out.
pub fn way_result(ground: &Ground, point: usize, approach: Approach, is_success: bool) -> Text {
    let mut ways = ground
        .sites
        .get(point)
        .into_iter()
        .flat_map(|site| &site.ways);
    match ways.find(|way| way.approach == approach) {
        Some(way) if is_success => Text::phrase(way.text.clone()),
        _ => text!(
            "It goes wrong, and somebody runs for the bell. You will have to find another way."
        ),
    }
}

fn garrison_text(content: &Content, garrison: &Garrison) -> Text {
    let foes = Text::join(
        ", ",
        garrison.foes(content).into_iter().map(Definition::name),
    );
    let later = garrison.edges.reinforcements().map(|later| {
        let names = later.foes.iter().map(|id| content.battle.foes.name_of(id));
        text!("Later: {foes}.", foes = Text::join(", ", names))
    });
    let unwary = garrison
        .is_unwary
        .then(|| text!("They have not seen you, and start late and out of place."));
    Text::join(
        " ",
        [text!("A battle against: {foes}.", foes = foes)]
            .into_iter()
            .chain(later)
            .chain(unwary),
    )
}

fn hunter_warning(content: &Content, campaign: &Campaign, ticks: u64) -> Option<Text> {
    let (_, arrival) = hunters::first_to_arrive(content, campaign)?;
    (arrival <= ticks).then(|| text!("A hunter arrives before that is done."))
}
