//! What someone wants, and how far that story has come.

use kernel::text;
use kernel::text::Text;

use crate::common::clock::duration_text;
use crate::content::{Catalogue, Consequence, Content, Definition, StoryEventId, WantDef};
use crate::state::{Cast, ChronicleEntry, Rendezvous};
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::Line;

impl PersonView<'_> {
    /// Builds the section on their want, which is empty if they have none.
    pub(super) fn want(&self) -> Section {
        let want = self.person.want.as_ref();
        let want = want.and_then(|id| self.content.people.wants.by_id(id));
        let title = text!("What {name} wants", name = self.person.short_name());
        Section::new("want", title, want.map(|want| self.want_entry(want)))
    }

    /// Says where a story waits, and for how long.
    pub(super) fn place_and_time(&self, words: Text, place: &Rendezvous) -> Text {
        let planet = self.campaign.sky(self.content).planet(place.planet);
        words
            .with(
                "planet",
                planet.map(|planet| planet.title()).unwrap_or_default(),
            )
            .with(
                "time",
                duration_text(self.campaign.clock().until(place.until)),
            )
    }

    fn want_entry(&self, want: &WantDef) -> Entry {
        let (saga, chain) = (self.campaign.saga(), events_of(self.content, want));
        let is_theirs =
            |event, cast: &Cast| chain.contains(&event) && cast.values().any(|&id| id == self.id);
        let told = Vec::from_iter(saga.annals.iter().filter(|(_, entry)| {
            matches!(entry, ChronicleEntry::Met { event, cast, .. } if is_theirs(event, cast))
        }));
        let next = saga
            .sequels
            .iter()
            .find(|sequel| is_theirs(&sequel.event, &sequel.cast));
        let (value, prospect) = match next.map(|sequel| &sequel.rendezvous) {
            Some(Some(place)) => (
                text!("waiting"),
                self.place_and_time(
                    text!("The next step waits on {planet}, for {time} more."),
                    place,
                ),
            ),
            _ if told.is_empty() => (text!("not begun"), text!("It has not come up yet.")),
            Some(None) => (text!("under way"), text!("There is more to come.")),
            None => (text!("over"), text!("That is the end of it.")),
        };
        let blurb = want.blurb().with("name", self.person.short_name());
        let latest = told.last().map(|told| self.dated(told)).unwrap_or_default();
        let steps = told.iter().map(|told| self.dated(told));
        Entry {
            value,
            summary: Text::join(
                "\n",
                [blurb.clone(), Text::join(" ", [latest, prospect.clone()])],
            ),
            blurb,
            lines: steps.chain([prospect]).map(Line::sentence).collect(),
            ..Entry::new(want.id(), text!("To {want}", want = want.name()))
        }
    }
}

/// Lists every event that a want's first can lead to, and that one too.
fn events_of<'a>(content: &'a Content, want: &'a WantDef) -> Vec<&'a StoryEventId> {
    let (mut found, mut unread) = (Vec::new(), vec![&want.begins]);
    while let Some(id) = unread.pop() {
        if found.contains(&id) {
            continue;
        }
        found.push(id);
        let choices = content
            .saga
            .events
            .by_id(id)
            .into_iter()
            .flat_map(|event| &event.choices);
        for outcome in choices.flat_map(|choice| choice.failure.iter().chain([&choice.outcome])) {
            let personal = outcome.befalls.iter().flat_map(|role| &role.brings);
            for consequence in outcome.brings.iter().chain(personal) {
                match consequence {
                    Consequence::Sequel(delayed) => unread.push(&delayed.event),
                    Consequence::Waits(placed) | Consequence::Captured(placed) => {
                        unread.extend(placed.lapse.iter().chain([&placed.event]));
                    }
                    _ => {}
                }
            }
        }
    }
    found
}
