//! The one menu for letting time pass. Each option is tried on a copy of the campaign, so what it
//! says can't differ from what then happens.

use kernel::text;
use kernel::text::Text;

use super::hunt::hunter_name;
use crate::common::clock::{HOURS_PER_DAY, duration_text};
use crate::common::tables::{Pool, RestKind, Table};
use crate::company::Order;
use crate::content::{Catalogue, Content};
use crate::person::health::SHORT_REST_PERCENT;
use crate::pipeline::{self, Command};
use crate::state::{BattleCause, Campaign};
use crate::strategy::day::DAWN;
use crate::strategy::hunters;
use crate::view::menu::{Menu, MenuOption};
use crate::view::text::{DOT, signed};

/// Offers the two rests and the two waits, each with what would come of it.
pub fn rest_menu(content: &Content, campaign: &Campaign) -> Menu {
    let day = u64::from(HOURS_PER_DAY);
    let until_dawn = ((DAWN + day - 1 - campaign.clock().hour_of_day()) % day + 1) as u32;
    let rest = |kind: RestKind| (Command::Order(Order::Rest(kind)), kind.hours());
    let wait = |hours| (Command::Wait { hours }, hours);
    let options = [
        (text!("Sleep"), rest(RestKind::Long)),
        (text!("Catch your breath"), rest(RestKind::Short)),
        (text!("Wait an hour"), wait(1)),
        (text!("Wait for dawn"), wait(until_dawn)),
    ];
    let option = |(title, (command, hours)): (Text, (Command, u32))| {
        let mut after = campaign.clone();
        _ = pipeline::run(content, &mut after, &command);
        MenuOption {
            cost: text!("{hours} h", hours = hours),
            detail: changes(content, campaign, &after),
            warning: troubles(content, campaign, &after),
            ..MenuOption::sending(content, campaign, title, command)
        }
    };
    Menu {
        title: text!("Heave to"),
        subtitle: Text::join(
            DOT,
            [campaign.clock().day_text(), campaign.clock().hour_text()],
        ),
        blurb: text!(
            "Catching your breath restores mana, and health up to {percent}%. Only sleep does more.",
            percent = SHORT_REST_PERCENT
        ),
        options: options.map(option).into(),
    }
}

fn changes(content: &Content, before: &Campaign, after: &Campaign) -> Text {
    let party_total = |campaign: &Campaign, pool| {
        let level = |id| {
            Some(
                campaign
                    .stats(content, id)?
                    .current(campaign.company().person(id)?, pool),
            )
        };
        campaign
            .company()
            .party()
            .into_iter()
            .filter_map(level)
            .sum::<i64>()
    };
    let gained = |read: &dyn Fn(&Campaign) -> i64| read(after).saturating_sub(read(before));
    let changes = [
        (
            text!("health {change}"),
            gained(&|campaign| party_total(campaign, Pool::Health)),
        ),
        (
            text!("mana {change}"),
            gained(&|campaign| party_total(campaign, Pool::Mana)),
        ),
        (
            text!("ore {change}"),
            gained(&|campaign| campaign.ore() as i64),
        ),
        (
            text!("supplies {change}"),
            gained(&|campaign| campaign.company().supplies as i64),
        ),
        (
            text!("pursuit {change}"),
            gained(&|campaign| campaign.saga().pursuit.into()),
        ),
    ];
    let changed = changes.into_iter().filter(|&(_, change)| change != 0);
    Text::join(
        DOT,
        changed.map(|(words, change)| words.with("change", signed(change))),
    )
    .capitalised()
}

fn troubles(content: &Content, before: &Campaign, after: &Campaign) -> Text {
    let boarder = after.battle().and_then(|battle| match battle.cause {
        BattleCause::Hunter(index) => after.hunt().hunters.get(index),
        BattleCause::Guards { .. } | BattleCause::Convoy(_) | BattleCause::Skirmish => None,
    });
    let boarded = boarder.map(|hunter| {
        text!(
            "{name} boards you after {time}.",
            name = hunter_name(content, hunter),
            time = duration_text(before.clock().until(after.clock().ticks()))
        )
    });
    let arriving = hunters::first_to_arrive(content, after).filter(|_| boarder.is_none());
    let arriving = arriving.map(|(hunter, ticks)| {
        text!(
            "{name} will then be {time} away.",
            name = hunter_name(content, hunter),
            time = duration_text(ticks)
        )
    });
    let news = after.saga().annals.iter().skip(before.saga().annals.len());
    let news = Text::join(" ", news.map(|(_, entry)| entry.text(content, after)));
    let news = (!news.is_empty()).then(|| text!("By then: {news}", news = news));
    let end = after.saga().fate.map(|ending| {
        text!(
            "The campaign ends: {ending}.",
            ending = content.saga.endings.name_of(ending.id())
        )
    });
    Text::join(" ", [boarded, arriving, news, end].into_iter().flatten())
}
