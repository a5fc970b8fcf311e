//! Time passing, and what each hour and each dawn do to the company.

use super::structures::StructureEffects;
use super::{contracts, hunters, leads, pursuit, strongholds, traffic, upkeep, weather};
use crate::common::clock::{Clock, HOURS_PER_DAY, TICKS_PER_HOUR};
use crate::common::tables::RestKind;
use crate::content::HUNGRY;
use crate::person::{health, skills};
use crate::state::{AILMENT_HOUR, Assignment, CommandContext, DailyTotals, Event};

/// The hour at which wages are paid, and the pursuit comes nearer.
pub(crate) const DAWN: u64 = 6;
const TRAINING_POINTS_PER_HOUR: u64 = 2;
/// Other work teaches a point every this many hours.
const HOURS_PER_WORK_POINT: u64 = 2;

/// The ships look about them, and storms and deadlines are checked, this often.
const TICKS_PER_WATCH: u32 = 15;

/// Lets ticks pass. Time stops early if the campaign ends or a hunter comes alongside.
pub(crate) fn pass_ticks(context: &mut CommandContext, ticks: u32) {
    pass_in_watches(context, ticks, None);
}

/// As [`pass_ticks`], for whole hours. `rest` is given if those aboard are resting.
pub(crate) fn pass_hours(context: &mut CommandContext, hours: u32, rest: Option<RestKind>) {
    pass_in_watches(context, hours * TICKS_PER_HOUR, rest);
}

fn pass_in_watches(context: &mut CommandContext, mut ticks: u32, rest: Option<RestKind>) {
    while ticks > 0 && !context.campaign().is_time_stopped() {
        let (before, step) = (context.campaign().clock(), ticks.min(TICKS_PER_WATCH));
        ticks -= step;
        context.emit(Event::TimePassed { ticks: step });
        let now = context.campaign().clock();
        if now.hours() != before.hours() {
            settle_hour(context, before, rest);
        }
        if now.has_crossed(TICKS_PER_WATCH, before) && !context.campaign().is_time_stopped() {
            weather::batter(context, before);
            contracts::review(context);
            leads::let_cool(context);
            traffic::look_out(context);
            hunters::keep_watch(context);
        }
    }
}

/// Applies the production, recovery and training of the hour that started at `began`.
fn settle_hour(context: &mut CommandContext, began: Clock, rest: Option<RestKind>) {
    let company_stats = context.company_stats();
    let production_list =
        StructureEffects::of(context.content, context.campaign()).production_with(&company_stats);
    let shares = production_list.iter().map(|production| {
        (
            production.planet.as_ref().map(|planet| planet.chunk),
            production.in_hour(began.hour_of_day()),
        )
    });
    for (site, ore) in Vec::from_iter(shares.filter(|&(_, ore)| ore > 0)) {
        context.emit(Event::OreProduced { site, ore });
    }

    let roster = context.campaign().company().roster();
    for (id, assignment) in Vec::from_iter(roster.map(|(id, person)| (id, person.assignment))) {
        let rest = rest.filter(|_| assignment.is_aboard());
        let is_resting = rest.is_some();
        health::pass_hour(context, id, rest, company_stats.care);
        match assignment {
            Assignment::Training(skill) => {
                skills::train_at(
                    context,
                    id,
                    skill,
                    TRAINING_POINTS_PER_HOUR,
                    100 + company_stats.teaching as u64,
                );
                skills::practise(context, id, skill, 1);
            }
            _ if is_resting || !began.hours().is_multiple_of(HOURS_PER_WORK_POINT) => {}
            _ => {
                let skills = context
                    .content
                    .people
                    .post(assignment.post())
                    .into_iter()
                    .flat_map(|post| &post.trains);
                skills.for_each(|&skill| skills::train(context, id, skill, 1));
            }
        }
    }
    let so_far = context.campaign().company().takings;
    let totals = DailyTotals {
        dues: so_far.dues + company_stats.dues,
        clues: so_far.clues + company_stats.clue_work,
        supplies: so_far.supplies + company_stats.supplies_raised - company_stats.supplies_eaten,
    };
    let is_dawn = context.campaign().clock().hour_of_day() == DAWN;
    context.emit(Event::TakingsSet(if is_dawn {
        DailyTotals::default()
    } else {
        totals
    }));
    if is_dawn {
        dawn(context, totals);
    }
}

/// Pays out the day's dues, clues and supplies, feeds and pays the company, and advances the
/// pursuit.
fn dawn(context: &mut CommandContext, totals: DailyTotals) {
    let hours = i64::from(HOURS_PER_DAY);
    let mean = |sum: i64| (sum + hours / 2).div_euclid(hours);
    if let Ok(ore @ 1..) = u64::try_from(mean(totals.dues)) {
        context.emit(Event::OreProduced { site: None, ore });
    }
    if let Ok(clues @ 1..) = u64::try_from(mean(totals.clues)) {
        strongholds::add_clues(context, clues);
    } else {
        strongholds::advance(context);
    }
    if context.campaign().saga().fate.is_some() {
        return;
    }
    let left = context
        .campaign()
        .company()
        .supplies
        .checked_add_signed(mean(totals.supplies));
    context.emit(Event::SuppliesSet(left.unwrap_or_default()));
    if left.is_none() {
        for id in context
            .campaign()
            .company()
            .people_where(Assignment::is_aboard)
        {
            health::add_ailment(context, id, &HUNGRY, AILMENT_HOUR);
        }
    }
    if context.campaign().leader().is_some() {
        upkeep::pay_wages(context, left.is_none());
        if context.campaign().saga().fate.is_none() {
            pursuit::advance_day(context, mean(totals.clues));
        }
    }
}
