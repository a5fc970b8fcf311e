//! The hunters. Each makes for where the company was last seen, searches there, and then raids or
//! tries somewhere else. They roll no dice that a preview could not foresee.

use super::weather::{Forecast, Weather};
use super::{raids, strongholds};
use crate::common::motion::{LEAGUE, Point, UNIT};
use crate::common::route::{Route, Stop};
use crate::common::streams::Stream;
use crate::common::tables::MAX_HUNTERS;
use crate::content::{Content, HuntPower, HunterId};
use crate::state::{Campaign, ChronicleEntry, CommandContext, HuntEvent, Hunter, HunterTask};

/// How far a hunter sees, except into cloud.
pub const HUNTER_SIGHT: i64 = 600 * UNIT;
/// A hunter that comes this near boards the ship, even in cloud.
pub const BOARDING_RANGE: i64 = 75 * UNIT;
/// How far a hunter sails in a tick. The company's ship makes 2 units before any bonus.
const SPEED: i64 = 150 * UNIT / 100;
const QUICKENED_SPEED: i64 = 190 * UNIT / 100;
const SEARCH_HOURS: u32 = 3;
/// A hunter that has lost the trail guesses this far wide of the company.
const GUESS_ERROR: i64 = 2 * LEAGUE;
/// No hunter sets out from nearer than this, so that each can be seen coming.
const LEAST_START: i64 = 2 * LEAGUE;
/// The sky has no edge, so the fleet can be any distance off. No route is longer than this.
const LONGEST_LEG: i64 = 50 * LEAGUE;

/// Returns how far a hunter sails in a tick.
pub fn speed(content: &Content, campaign: &Campaign) -> i64 {
    if strongholds::has_power(content, campaign, HuntPower::Speed) {
        QUICKENED_SPEED
    } else {
        SPEED
    }
}

/// Returns where a hunter is now.
pub fn position(campaign: &Campaign, hunter: &Hunter) -> Point {
    hunter.route.position_at(campaign.clock().ticks())
}

/// Returns the ticks until a hunter boards the ship if that stays where it is, or `None` if the
/// hunter's present course would not find it.
pub fn arrival(content: &Content, campaign: &Campaign, hunter: &Hunter) -> Option<u64> {
    let (from, fleet) = (position(campaign, hunter), campaign.fleet().position);
    let nearest = fleet.nearest_on(from, hunter.route.end().position);
    let finds = hunter.task.is_hunting() && nearest.is_within(sight(content, campaign), fleet);
    finds
        .then(|| ((from.distance(fleet) - BOARDING_RANGE).max(0) / speed(content, campaign)) as u64)
}

/// Returns the hunter that would arrive soonest, with the ticks until then.
pub fn first_to_arrive<'a>(content: &Content, campaign: &'a Campaign) -> Option<(&'a Hunter, u64)> {
    let hunters = campaign.hunt().hunters.iter();
    hunters
        .filter_map(|hunter| Some((hunter, arrival(content, campaign, hunter)?)))
        .min_by_key(|&(_, ticks)| ticks)
}

/// Returns the nearest hunter that is looking for the company.
pub fn nearest(campaign: &Campaign) -> Option<&Hunter> {
    let fleet = campaign.fleet().position;
    let hunters = campaign.hunt().hunting();
    hunters.min_by_key(|hunter| position(campaign, hunter).distance(fleet))
}

/// Tells the hunters where the fleet is, unless they are following a decoy.
pub(crate) fn report_sighting(context: &mut CommandContext) {
    let campaign = context.campaign();
    if campaign.clock().ticks() >= campaign.hunt().fooled_until {
        send_all_to(context, campaign.fleet().position);
    }
}

/// Has every hunter that is looking for the company make for `position`.
pub(super) fn send_all_to(context: &mut CommandContext, position: Point) {
    let tick = context.campaign().clock().ticks();
    context.emit_hunt(HuntEvent::Seen(Stop { position, tick }));
    for hunter in Vec::from_iter(context.campaign().hunt().hunting().cloned()) {
        if hunter.task != HunterTask::Chasing || hunter.route.end().position != position {
            give_task(context, &hunter, HunterTask::Chasing, Some(position), 0);
        }
    }
}

/// Has a hunter sail to `goal`, or stay where it is, and then wait for `hours`.
pub(crate) fn give_task(
    context: &mut CommandContext,
    hunter: &Hunter,
    task: HunterTask,
    goal: Option<Point>,
    hours: u32,
) {
    let from = position(context.campaign(), hunter);
    set_out(
        context,
        &hunter.id,
        task,
        [from, goal.unwrap_or(from)],
        hours,
    );
}

/// Sends out any hunter that is due, and has each look about and carry on with its task.
pub(super) fn keep_watch(context: &mut CommandContext) {
    launch(context);
    for index in 0..context.campaign().hunt().hunters.len() {
        let (content, campaign) = (context.content, context.campaign());
        let (hunter, fleet) = (&campaign.hunt().hunters[index], campaign.fleet().position);
        let is_near =
            |range| hunter.task.is_hunting() && position(campaign, hunter).is_within(range, fleet);
        if is_near(BOARDING_RANGE) {
            return context.emit_hunt(HuntEvent::Caught(Some(hunter.id.clone())));
        }
        let is_on_the_way =
            hunter.task == HunterTask::Chasing && hunter.route.end().position == fleet;
        if is_near(HUNTER_SIGHT) && is_near(sight(content, campaign)) && !is_on_the_way {
            // The player is asked what to do when the chase begins, and not at every turn of it.
            let is_news = campaign
                .hunt()
                .last_seen
                .is_none_or(|seen| !seen.position.is_within(HUNTER_SIGHT / 3, fleet));
            report_sighting(context);
            if is_news && context.campaign().landing().is_none() {
                context.halt();
            }
        } else if campaign.clock().ticks() >= hunter.route.end().tick {
            let hunter = hunter.clone();
            finish_task(context, &hunter);
        }
    }
}

/// Returns how far off a hunter would notice the fleet where it is.
fn sight(content: &Content, campaign: &Campaign) -> i64 {
    let blind_until = campaign
        .hunt()
        .fooled_until
        .max(campaign.voyage().disguised_until);
    let is_hidden = campaign.clock().ticks() < blind_until
        || Forecast::of(content, campaign).at(campaign.fleet().position) == Weather::Cloud;
    if is_hidden {
        BOARDING_RANGE
    } else {
        HUNTER_SIGHT
    }
}

fn launch(context: &mut CommandContext) {
    let campaign = context.campaign();
    let out = &campaign.hunt().hunters;
    let difficulty = campaign.saga().difficulty(context.content);
    let sooner = difficulty.map_or(0, |difficulty| u32::from(difficulty.hunters_sooner));
    let due = context.content.saga.hunters.iter().find(|hunter| {
        campaign.saga().pursuit + sooner >= hunter.pursuit.into()
            && out.len() < MAX_HUNTERS
            && out.iter().all(|other| other.id != hunter.id)
    });
    if let Some(hunter) = due.filter(|_| campaign.leader().is_some()) {
        leave_port(context, &hunter.id);
        context.add_to_chronicle(ChronicleEntry::Hunted(hunter.id.clone()));
        context.halt();
    }
}

/// Has a hunter set out from a stronghold, for where the company was last seen.
fn leave_port(context: &mut CommandContext, id: &HunterId) {
    let (content, campaign) = (context.content, context.campaign());
    let fleet = campaign.fleet().position;
    let mut ports = strongholds::standing_positions(content, campaign);
    ports.retain(|port| !port.is_within(LEAST_START, fleet));
    let turn = campaign
        .hunt()
        .hunters
        .iter()
        .take_while(|other| other.id != *id)
        .count();
    let port = ports.iter().copied().cycle().nth(turn);
    let port = port.unwrap_or(fleet + Point::at_angle(7 * turn as i64, 2 * LEAST_START));
    let goal = campaign
        .hunt()
        .last_seen
        .map_or(Point::ZERO, |seen| seen.position);
    set_out(
        context,
        id,
        HunterTask::Chasing,
        [port.in_bounds(), goal],
        0,
    );
}

fn finish_task(context: &mut CommandContext, hunter: &Hunter) {
    let campaign = context.campaign();
    let missed = campaign
        .hunt()
        .last_seen
        .filter(|seen| seen.tick > hunter.since);
    match hunter.task {
        HunterTask::Refitting => leave_port(context, &hunter.id),
        HunterTask::Looting(_) | HunterTask::Crippled if missed.is_some() => {
            let goal = missed.map(|seen| seen.position);
            give_task(context, hunter, HunterTask::Chasing, goal, 0);
        }
        HunterTask::Raiding(world) => {
            raids::strike(context, world);
            give_task(context, hunter, HunterTask::Searching, None, SEARCH_HOURS);
        }
        HunterTask::Chasing | HunterTask::Prowling => {
            give_task(context, hunter, HunterTask::Searching, None, SEARCH_HOURS)
        }
        HunterTask::Searching | HunterTask::Looting(_) | HunterTask::Crippled => {
            let (task, goal) =
                match raids::target(context.content, campaign, position(campaign, hunter)) {
                    Some(planet) => (HunterTask::Raiding(planet.chunk), planet.position),
                    None => (HunterTask::Prowling, guess(campaign, hunter)),
                };
            give_task(context, hunter, task, Some(goal), 0);
        }
    }
}

fn guess(campaign: &Campaign, hunter: &Hunter) -> Point {
    let key = [hunter.since as i64, hunter.route.end().position.x];
    let angle = Stream::Hunt.number_at(campaign.world_seed(), key) % 24;
    (campaign.fleet().position + Point::at_angle(angle as i64, GUESS_ERROR)).in_bounds()
}

fn set_out(
    context: &mut CommandContext,
    id: &HunterId,
    task: HunterTask,
    [from, goal]: [Point; 2],
    hours: u32,
) {
    let clock = context.campaign().clock();
    let distance = from.distance(goal);
    let goal = if distance > LONGEST_LEG {
        from + (goal - from).with_length(LONGEST_LEG)
    } else {
        goal
    };
    let mut route = Route::starting_at(from, clock.ticks());
    let ticks = distance.min(LONGEST_LEG) / speed(context.content, context.campaign());
    route.push(goal, ticks as u64);
    route.push(goal, clock.tick_in(hours) - clock.ticks());
    context.emit_hunt(HuntEvent::Tasked(Hunter {
        id: id.clone(),
        route,
        task,
        since: clock.ticks(),
    }));
}
