//! Deeds, in the hall and in the notices after a run.

use kernel::text;
use kernel::text::Text;

use super::{Entry, Page, Picture, Tile, codex, count};
use crate::content::{Catalogue, Content, DeedDef, Definition, Origin, Unlock};
use crate::hall::{Date, Hall};
use crate::view::chronicle::Notice;

/// A victory can do many deeds at once, and a notice has room for this many.
const DEEDS_PER_NOTICE: usize = 4;

impl Unlock {
    pub(super) fn name(&self, content: &Content) -> Text {
        match self {
            Self::Origin(id) => content
                .origin(id)
                .map_or_else(|| Text::verbatim(id), Origin::name),
            Self::Ship(id) => content.ships.name_of(id),
            Self::Difficulty(id) => content.saga.difficulties.name_of(id),
        }
    }

    pub(super) fn blurb(&self, content: &Content) -> Text {
        let blurb = match self {
            Self::Origin(id) => content
                .origin(id)
                .map(|origin| Text::phrase(origin.blurb.clone())),
            Self::Ship(id) => content.ships.by_id(id).map(Definition::blurb),
            Self::Difficulty(id) => content.saga.difficulties.by_id(id).map(Definition::blurb),
        };
        blurb.unwrap_or_default()
    }

    fn opening(&self, content: &Content) -> Text {
        match self {
            Self::Origin(_) => text!("Opens an origin: {name}."),
            Self::Ship(_) => text!("Opens a ship: {name}."),
            Self::Difficulty(_) => text!("Opens harder terms: {name}."),
        }
        .with("name", self.name(content))
    }
}

pub(super) fn entry(content: &Content, hall: &Hall, deed: &DeedDef) -> Entry {
    let run = hall.deeds.get(&deed.id);
    let done = run.and_then(|id| hall.run(id)).and_then(|run| {
        Some(text!(
            "Done by {name} on {date}.",
            name = Text::verbatim(&run.people.first()?.name),
            date = Date::at(run.ended_at).text()
        ))
    });
    let picture = run.map_or_else(Picture::lock, |_| Picture::Emblem(deed.emblem.clone()));
    let note = [in_brief(content, deed), done.clone().unwrap_or_default()];
    Entry {
        tile: Tile {
            picture: picture.clone(),
            title: deed.name(),
            note: Text::join("\n", note),
            is_faint: run.is_none(),
        },
        page: Some(Page {
            picture,
            title: deed.name(),
            facts: done.unwrap_or(text!("A deed is judged when a run ends, however it ends.")),
            prose: in_full(content, deed),
            people: Vec::new(),
            outset: None,
        }),
    }
}

pub(super) fn total(content: &Content, hall: &Hall) -> Text {
    let done = content
        .deeds
        .iter()
        .filter(|deed| hall.deeds.contains_key(&deed.id));
    text!(
        "Deeds done: {count}",
        count = count(done.count(), content.deeds.len())
    )
}

/// Announces each deed that is new, and after a new run says what there is to try for next.
pub(in crate::hall) fn notices(
    content: &Content,
    hall: &Hall,
    is_after_a_new_run: bool,
) -> Vec<Notice> {
    let (done, to_do): (Vec<_>, Vec<_>) = content
        .deeds
        .iter()
        .partition(|deed| hall.deeds.contains_key(&deed.id));
    let new = Vec::from_iter(
        done.into_iter()
            .filter(|deed| !hall.announced.contains(&deed.id)),
    );
    let new = new
        .chunks(DEEDS_PER_NOTICE)
        .map(|deeds| announcement(content, deeds));
    let kept = is_after_a_new_run.then(|| {
        let totals = [
            total(content, hall),
            codex::total(&codex::shelves(content, hall)),
        ];
        let next = to_do
            .first()
            .map(|deed| text!("For next time: {task}", task = in_brief(content, deed)));
        Notice {
            emblem: "ui/hall".into(),
            title: text!("The hall keeps this run"),
            body: Text::join("\n\n", [Text::join("\n", totals), next.unwrap_or_default()]),
        }
    });
    new.chain(kept).collect()
}

fn announcement(content: &Content, deeds: &[&DeedDef]) -> Notice {
    if let [deed] = deeds {
        return Notice {
            emblem: deed.emblem.clone(),
            title: text!("A deed is done: {deed}", deed = deed.name()),
            body: in_full(content, deed),
        };
    }
    let lines = deeds.iter().map(|deed| {
        let opened = deed.opens.iter().map(|opened| opened.opening(content));
        Text::join(". ", [deed.name(), Text::join(" ", opened)])
    });
    Notice {
        emblem: "ui/victory".into(),
        title: text!("Deeds are done"),
        body: Text::join("\n", lines),
    }
}

fn in_brief(content: &Content, deed: &DeedDef) -> Text {
    let opened = deed.opens.iter().map(|opened| opened.opening(content));
    Text::join(" ", [deed.blurb()].into_iter().chain(opened))
}

fn in_full(content: &Content, deed: &DeedDef) -> Text {
    let opened = deed.opens.iter();
    let opened =
        opened.map(|opened| Text::join(" ", [opened.opening(content), opened.blurb(content)]));
    Text::join("\n\n", [deed.blurb()].into_iter().chain(opened))
}
