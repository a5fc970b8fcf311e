//! Decides whether a story event happens at a moment, and which one.

use std::collections::BTreeSet;

use kernel::content::bare_id;
use kernel::dice::Dice;

use super::facts::Facts;
use super::{casting, sequels};
use crate::common::clock::TICKS_PER_HOUR;
use crate::common::streams::Stream;
use crate::content::{EventDef, Moment, Occurrence};
use crate::state::{Cast, ChronicleEntry, CommandContext, Encounter, Occasion, SagaEvent, Sequel};
use crate::worldgen::Chunk;

/// The hours after one event before a sequel or an `at_once` event, and before one by chance.
const HOURS_BEFORE_A_SEQUEL: u64 = 3;
const HOURS_BEFORE_A_DRAW: u64 = 4;
/// A draw has blank tickets up to this many, so that an event with few rivals is not in every run.
const LEAST_TICKETS: usize = 7;
const TICKETS_FOR_A_MOD: usize = 7;
const TROUBLE_CHANCE: i64 = 30;
const TROUBLE_PER_RISK: i64 = 2;

impl Moment {
    /// The percent chance that an event is drawn, when none is due.
    fn chance(self) -> u32 {
        match self {
            Self::Sky => 55,
            Self::Site | Self::Landing | Self::Battle => 45,
            Self::Port => 55,
            Self::Camp => 80,
            Self::Victory => 100,
        }
    }

    /// Whether it won't come again, so that what belongs to it can't wait.
    fn is_fleeting(self) -> bool {
        matches!(self, Self::Landing | Self::Battle | Self::Victory)
    }
}

/// Begins the event that belongs to `occasion`, if there is one. Returns whether there was.
pub(crate) fn consider(context: &mut CommandContext, occasion: &Occasion) -> bool {
    let (campaign, moment) = (context.campaign(), occasion.moment);
    let is_over = campaign.is_time_stopped() && moment != Moment::Victory;
    if is_over || campaign.is_interrupted() || campaign.leader().is_none() {
        return false;
    }
    let (now, last) = (campaign.clock().ticks(), campaign.saga().last_encounter_at);
    let has_waited =
        |hours| last.is_none_or(|last| now >= last + hours * u64::from(TICKS_PER_HOUR));
    let (may_follow, may_draw) = (
        has_waited(HOURS_BEFORE_A_SEQUEL),
        has_waited(HOURS_BEFORE_A_DRAW) && campaign.worlds_held() > 0,
    );
    let mut dice = Stream::Encounter.dice_at(campaign.world_seed(), &[now as i64, moment as i64]);
    let is_aboard = campaign.landing().is_none() && !moment.is_fleeting();
    let is_due = |sequel: &Sequel, event: &EventDef| {
        sequel.rendezvous.is_none()
            && sequel.due.is_none_or(|due| due <= now)
            && event.at.contains(&moment)
    };
    is_aboard && sequels::let_one_lapse(context, occasion)
        || may_follow && sequels::begin_one(context, occasion, is_due)
        || (may_follow || moment.is_fleeting()) && begin_at_once(context, occasion, &mut dice)
        || may_draw && dice.chance(moment.chance()) && draw(context, occasion, &mut dice)
}

/// Begins what waits where the ship has come to rest: a sequel, or else the talk of a port.
pub(crate) fn arrive(context: &mut CommandContext) {
    let (campaign, occasion) = (context.campaign(), Occasion::at(Moment::Port));
    let Some(planet) = campaign.planet_under_fleet(context.content) else {
        return;
    };
    if campaign.is_time_stopped() || campaign.is_interrupted() {
        return;
    }
    let (now, is_held) = (
        campaign.clock().ticks(),
        campaign.is_conquered(&planet.id()),
    );
    let waits_here = |sequel: &Sequel, _: &EventDef| {
        let rendezvous = sequel.rendezvous.as_ref();
        rendezvous.is_some_and(|place| place.planet == planet.chunk && now < place.until)
    };
    if !sequels::begin_one(context, &occasion, waits_here) && is_held {
        consider(context, &occasion);
    }
}

/// Stops the company, and puts an event before the player.
pub(super) fn begin(
    context: &mut CommandContext,
    occasion: &Occasion,
    event: &EventDef,
    cast: Cast,
) {
    let campaign = context.campaign();
    let (now, here) = (campaign.clock().ticks(), campaign.fleet().position);
    let near = Chunk::containing(here).around(2);
    let nearest = near
        .filter_map(|chunk| campaign.sky(context.content).planet(chunk))
        .min_by_key(|planet| planet.position.distance(here));
    let encounter = Encounter {
        event: event.id.clone(),
        occasion: occasion.clone(),
        cast,
        planet: nearest.map(|planet| planet.name).unwrap_or_default(),
        answer: None,
    };
    // A plotted route goes on afterwards.
    if campaign.route().is_none() {
        context.halt();
    }
    context.emit_saga(SagaEvent::EncounterTimed(now));
    context.emit_saga(SagaEvent::Encounter(Some(encounter.into())));
}

fn begin_at_once(context: &mut CommandContext, occasion: &Occasion, dice: &mut Dice) -> bool {
    let first = possible(context, occasion, Occurrence::AtOnce, dice)
        .into_iter()
        .next();
    first.is_some_and(|(event, cast)| {
        begin(context, occasion, event, cast);
        true
    })
}

/// Draws an event by chance. Event risk and the leader's luck decide whether it is trouble.
fn draw(context: &mut CommandContext, occasion: &Occasion, dice: &mut Dice) -> bool {
    let chance = TROUBLE_CHANCE + TROUBLE_PER_RISK * context.company_stats().event_risk;
    let leader = context.campaign().leader();
    let is_trouble =
        leader.is_some_and(|leader| leader.luck().roll_unlucky(dice, chance.clamp(5, 80) as u32));
    let mut events = possible(context, occasion, Occurrence::ByChance, dice);
    if events
        .iter()
        .any(|(event, _)| event.is_trouble == is_trouble)
    {
        events.retain(|(event, _)| event.is_trouble == is_trouble);
    }
    let tickets = events
        .iter()
        .flat_map(|drawn @ (event, _)| std::iter::repeat_n(drawn, tickets_for(event)));
    let tickets = Vec::from_iter(tickets);
    let drawn = dice.roll(tickets.len().max(LEAST_TICKETS) as u32) as usize - 1;
    let Some((event, cast)) = tickets.get(drawn).copied().cloned() else {
        return false;
    };
    begin(context, occasion, event, cast);
    true
}

/// An event that asks something of the campaign is open for less of it, and a mod's would be lost
/// among the game's own, so those get more tickets in a draw.
fn tickets_for(event: &EventDef) -> usize {
    let is_particular =
        !event.when.is_empty() || event.roles.iter().any(|role| !role.is.is_empty());
    let is_a_mods = bare_id(event.id.as_str()) != event.id.as_str();
    1 + usize::from(is_particular) + TICKETS_FOR_A_MOD * usize::from(is_a_mods)
}

/// Lists the events of one kind that could happen now, each with its cast.
fn possible<'a>(
    context: &CommandContext<'a>,
    occasion: &Occasion,
    occurs: Occurrence,
    dice: &mut Dice,
) -> Vec<(&'a EventDef, Cast)> {
    let (content, campaign) = (context.content, context.campaign());
    let facts = Facts {
        content,
        campaign,
        occasion: Some(occasion),
    };
    let met = campaign
        .saga()
        .annals
        .iter()
        .filter_map(|(_, entry)| match entry {
            ChronicleEntry::Met { event, .. } => Some(event),
            _ => None,
        });
    let (met, rotation) = (
        BTreeSet::from_iter(met),
        dice.roll(u16::MAX.into()) as usize,
    );
    let fits = |event: &&EventDef| {
        event.occurs == occurs
            && event.at.contains(&occasion.moment)
            && u32::from(event.least_danger) <= campaign.danger()
            && (event.repeats && !event.roles.is_empty() || !met.contains(&event.id))
            && facts.allow(&event.when, &event.unless)
    };
    let events = content.saga.events.iter().filter(fits);
    events
        .filter_map(|event| {
            Some((
                event,
                casting::fill(facts, occasion, event, &Cast::new(), rotation)?,
            ))
        })
        .collect()
}
