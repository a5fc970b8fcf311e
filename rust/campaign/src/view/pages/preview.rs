//! Previews an order by carrying it out on a copy of the campaign and comparing the two, so that a
//! preview can't differ from what then happens.

use kernel::text;
use kernel::text::Text;

use super::{Entry, PersonView};
use crate::common::refusal::Refusal;
use crate::common::tables::{Pool, Skill, Table};
use crate::company::Order;
use crate::content::{Catalogue, Content, Definition};
use crate::pipeline;
use crate::pipeline::Command;
use crate::state::{
    Assignment, Campaign, ChronicleEntry, Company, CompanyStats, Event, HistoryEntry, Item, Person,
    PersonEvent, PersonId, Stats,
};
use crate::strategy::{StructureEffects, pursuit, total_per_day};
use crate::view::text::{Line, channel_changes, content_words, multiplier};

/// Lists what `order` would cost and change. Changes to channels are listed only for the person
/// `about`.
///
/// # Errors
///
/// Fails with the reason why the order would be refused.
pub fn preview(
    content: &Content,
    before: &Campaign,
    about: PersonId,
    order: &Order,
) -> Result<Vec<Line>, Refusal> {
    let mut after = before.clone();
    let events = pipeline::run(content, &mut after, &Command::Order(order.clone()))?;
    let hours = after.clock().hours() - before.clock().hours();

    let mut lines = Vec::from_iter(
        (hours > 0).then(|| Line::new(text!("Time"), text!("{hours} h", hours = hours))),
    );
    lines.extend(changed(text!("Ore"), before.ore(), after.ore()));
    lines.extend(changed(
        text!("Supplies"),
        before.company().supplies,
        after.company().supplies,
    ));
    lines.extend(changed(
        text!("Pursuit"),
        before.saga().pursuit,
        after.saga().pursuit,
    ));
    lines.extend(changed(
        text!("Unrest, toward mutiny"),
        before.saga().unrest,
        after.saga().unrest,
    ));
    let boarded = after
        .battle()
        .map(|_| text!("A hunter boards the ship before it is done."));
    let news = after
        .saga()
        .annals
        .iter()
        .skip(before.saga().annals.len())
        .filter(|(_, entry)| !matches!(entry, ChronicleEntry::Joined(_)))
        .map(|(_, entry)| entry.text(content, &after));
    let end = after.saga().fate.map(|ending| {
        text!(
            "The campaign ends: {ending}.",
            ending = content.saga.endings.name_of(ending.id())
        )
    });
    lines.extend(news.chain(boarded).chain(end).map(Line::sentence));
    lines.extend(company_stat_lines(
        content,
        (before, before.company()),
        (&after, after.company()),
    ));
    for (id, old) in before.company().roster() {
        let Some(new) = after.company().person(id) else {
            continue;
        };
        let mut own = person_lines(content, old, new);
        if id == about {
            own.extend(
                channel_changes(content, old, new)
                    .into_iter()
                    .map(|(name, old, new)| Line::new(name, arrow(old, new))),
            );
        } else {
            own.iter_mut().for_each(|line| {
                line.label = text!(
                    "{name}: {what}",
                    name = old.name(),
                    what = line.label.clone()
                )
            });
        }
        lines.extend(own);
    }
    lines.extend(events.iter().filter_map(|event| match event {
        Event::Person(id, PersonEvent::Recorded(_, entry))
            if !matches!(entry, HistoryEntry::Made(_)) =>
        {
            Some(Line::new(
                entry.text(&content.people),
                before.company().person(*id)?.name(),
            ))
        }
        _ => None,
    }));
    Ok(lines)
}

/// Previews one of an entry's orders for its detail, without repeating the entry's comparison.
///
/// # Errors
///
/// Fails with the reason why the order would be refused.
pub fn action_preview(
    content: &Content,
    campaign: &Campaign,
    about: PersonId,
    entry: &Entry,
    order: &Order,
) -> Result<Vec<Line>, Refusal> {
    let mut lines = preview(content, campaign, about, order)?;
    match (&entry.comparison, order) {
        (Some(comparison), Order::Equip { .. } | Order::Wear { .. }) => {
            lines.retain(|line| comparison.rows.iter().all(|row| row.label != line.label));
        }
        _ if lines.is_empty() => lines.push(Line::sentence(text!("It costs nothing."))),
        _ => {}
    }
    Ok(lines)
}

/// Lists what a person's assignment gives, by comparing the company with and without it.
pub(crate) fn contributions(view: &PersonView) -> Vec<Line> {
    let mut without = view.campaign.company().clone();
    if let Some(person) = without.people.get_mut(view.id.0) {
        // Training is the one assignment that gives the company nothing.
        person.assignment = Assignment::Training(Skill::Athletics);
    }
    let trains = view
        .content
        .people
        .post(view.person.assignment.post())
        .into_iter()
        .flat_map(|post| &post.trains);
    let trains =
        Some(Text::join(", ", trains.map(|skill| skill.label()))).filter(|list| !list.is_empty());
    let mut lines = company_stat_lines(
        view.content,
        (view.campaign, &without),
        (view.campaign, view.campaign.company()),
    );
    lines.extend(trains.map(|skills| Line::new(text!("The work trains"), skills)));
    lines
}

fn company_stat_lines(
    content: &Content,
    before: (&Campaign, &Company),
    after: (&Campaign, &Company),
) -> Vec<Line> {
    let [(old, old_yield), (new, new_yield)] = [before, after].map(|(campaign, company)| {
        let company_stats = CompanyStats::of(content, company);
        let yields = StructureEffects::of(content, campaign).production_with(&company_stats);
        (company_stats, total_per_day(&yields))
    });
    let rate = |label, old: i64, new: i64| {
        (old != new).then(|| Line::new(label, arrow(multiplier(100 + old), multiplier(100 + new))))
    };
    let net =
        |company_stats: &CompanyStats| company_stats.supplies_raised - company_stats.supplies_eaten;
    let mut lines: Vec<_> = [
        changed(text!("Quality · ore extracted a day"), old_yield, new_yield),
        changed(text!("Quality · dues a day"), old.dues, new.dues),
        changed(text!("Quality · supplies a day"), net(&old), net(&new)),
        rate(text!("Quality · sailing speed"), old.sailing, new.sailing),
        rate(text!("Quality · taking of sites"), old.capture, new.capture),
        rate(text!("Quality · recovery at rest"), old.care, new.care),
        rate(
            text!("Teaching · learning in Training"),
            old.teaching,
            new.teaching,
        ),
        changed(text!("Clue work · a day"), old.clue_work, new.clue_work),
        changed(
            text!("Clue work · pursuit a day"),
            pursuit::daily_rise(content, before.0, old.clue_work),
            pursuit::daily_rise(content, after.0, new.clue_work),
        ),
        changed(text!("Wages · a day"), old.wages, new.wages),
        changed(text!("Event risk"), old.event_risk, new.event_risk),
    ]
    .into_iter()
    .flatten()
    .collect();
    for tag in old.unlocks.symmetric_difference(&new.unlocks) {
        let change_text = if new.unlocks.contains(tag) {
            text!("open to all")
        } else {
            text!("no longer open to all")
        };
        lines.push(Line::new(
            text!("Unlock · {tag}", tag = content_words(tag)),
            change_text,
        ));
    }
    lines
}

fn person_lines(content: &Content, old: &Person, new: &Person) -> Vec<Line> {
    let (people, before, after) = (
        &content.people,
        Stats::of(content, old),
        Stats::of(content, new),
    );
    let pools = Pool::ALL
        .iter()
        .filter(|&&pool| before.strain(old, pool) != after.strain(new, pool));
    let mut lines: Vec<_> = pools
        .filter_map(|&pool| {
            changed(
                pool.title(),
                before.current(old, pool),
                after.current(new, pool),
            )
        })
        .collect();

    let hours = |person: &Person, id| {
        person.ailments.get(id).map_or(text!("none"), |ailment| {
            text!("{hours} h", hours = ailment.hours_left())
        })
    };
    for definition in people
        .ailments
        .iter()
        .filter(|ailment| old.ailments.get(&ailment.id) != new.ailments.get(&ailment.id))
    {
        lines.push(Line::new(
            definition.name(),
            arrow(hours(old, &definition.id), hours(new, &definition.id)),
        ));
    }
    for rite in &people.rites {
        let left =
            |person: &Person| u32::from(rite.uses.saturating_sub(person.uses_spent(&rite.id)));
        lines.extend(changed(
            text!("Uses of {rite}", rite = rite.name()),
            left(old),
            left(new),
        ));
    }
    if old.gear.len() == new.gear.len() {
        let wear = |(old, new): (&Item, &Item)| {
            changed(
                text!("Wear on {item}", item = people.items.name_of(&old.kind)),
                old.wear,
                new.wear,
            )
        };
        lines.extend(old.gear.iter().zip(&new.gear).filter_map(wear));
    }
    lines
}

fn changed<T: PartialEq + Into<Text>>(label: Text, old: T, new: T) -> Option<Line> {
    (old != new).then(|| Line::new(label, arrow(old, new)))
}

fn arrow(old: impl Into<Text>, new: impl Into<Text>) -> Text {
    text!("{old} › {new}", old = old, new = new)
}
