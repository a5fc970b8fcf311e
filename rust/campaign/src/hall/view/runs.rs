//! A finished run, in the list and opened.

use kernel::text;
use kernel::text::Text;

use super::{Entry, Outset, Page, Picture, Tile};
use crate::content::{Catalogue, Content, Definition, Unlock};
use crate::hall::{Date, FinishedRun, Hall, Remembered};
use crate::view::chronicle::Biography;
use crate::view::text::DOT;

pub(super) fn entry(content: &Content, hall: &Hall, run: &FinishedRun) -> Entry {
    let (leader, tally) = (run.people.first(), run.tally);
    let emblem = Picture::Emblem(run.emblem.clone());
    let seed = match Date::of_seed(run.seed, run.ended_at) {
        Some(date) => text!("the daily seed of {date}", date = date.text()),
        None => text!("seed {seed}", seed = run.seed),
    };
    let start = [
        Date::at(run.ended_at).text(),
        Unlock::Origin(run.origin.clone()).name(content),
        content.ships.name_of(&run.ship),
        content.saga.difficulties.name_of(&run.difficulty),
        seed,
    ];
    let totals = [
        text!("days: {days}", days = tally.days),
        text!("worlds: {worlds}", worlds = tally.worlds),
        text!(
            "strongholds: {strongholds}",
            strongholds = tally.strongholds
        ),
        text!(
            "battles: {battles}, {defeats} lost",
            battles = tally.battles,
            defeats = tally.defeats
        ),
    ];
    let facts = Text::join("\n", [Text::join(DOT, start), Text::join(DOT, totals)]);
    let deeds = content
        .deeds
        .iter()
        .filter(|deed| hall.deeds.get(&deed.id) == Some(&run.id));
    let deeds = Some(Text::join(", ", deeds.map(Definition::name)))
        .filter(|deeds| !deeds.is_empty())
        .map(|deeds| text!("Deeds: {deeds}", deeds = deeds));
    let name = leader.map(|leader| Text::verbatim(&leader.name));
    Entry {
        tile: Tile {
            picture: leader.map_or(emblem.clone(), |leader| Picture::Face(leader.face.clone())),
            title: Text::join(DOT, [name.unwrap_or_default(), Text::verbatim(&run.title)]),
            note: facts.clone(),
            is_faint: false,
        },
        page: Some(Page {
            picture: emblem,
            title: Text::verbatim(&run.title),
            facts: Text::join("\n", [facts, deeds.unwrap_or_default()]),
            prose: Text::verbatim(&run.prose),
            people: run.people.iter().map(biography).collect(),
            outset: Some(Outset {
                seed: run.seed,
                origin: run.origin.clone(),
                ship: run.ship.clone(),
                difficulty: run.difficulty.clone(),
            }),
        }),
    }
}

fn biography(person: &Remembered) -> Biography {
    Biography {
        face: person.face.clone(),
        name: Text::verbatim(&person.name),
        summary: Text::verbatim(&person.summary),
        fate: Text::verbatim(&person.last_line),
        is_gone: person.is_gone,
    }
}
