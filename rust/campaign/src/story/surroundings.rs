//! The content other than events that starts stories, sets their flags or asks about them.

use kernel::text::Text;

use crate::content::{Consequence, Content, Definition, Fact, StoryEventId};

/// An entry that can start a story or set a flag.
pub(crate) struct Giver<'a> {
    /// The id of its kind of content.
    pub kind: &'static str,
    pub id: &'a str,
    pub name: Text,
    pub brings: &'a [Consequence],
    /// The first event of a want.
    pub begins: Option<&'a StoryEventId>,
}

impl<'a> Giver<'a> {
    fn new(kind: &'static str, entry: &'a impl Definition, brings: &'a [Consequence]) -> Self {
        Self {
            kind,
            id: entry.id(),
            name: entry.name(),
            brings,
            begins: None,
        }
    }

    /// Lists the events that it schedules.
    pub fn events(&self) -> impl Iterator<Item = &'a StoryEventId> + use<'a> {
        let sequels = self.brings.iter().flat_map(Consequence::sequels);
        self.begins.into_iter().chain(sequels)
    }
}

pub(crate) fn givers(content: &Content) -> impl Iterator<Item = Giver<'_>> {
    let wants = content.people.wants.iter().map(|want| Giver {
        begins: Some(&want.begins),
        ..Giver::new("wants", want, &[])
    });
    let origins = content.origins().iter().map(|origin| Giver {
        kind: "origins",
        id: &origin.id,
        name: Text::phrase(origin.name.clone()),
        brings: &origin.begins_with,
        begins: None,
    });
    let sites = content
        .sites
        .iter()
        .map(|site| Giver::new("sites", site, &site.brings));
    let (ships, rewards) = (content.ships.iter(), content.battle.rewards.iter());
    (wants.chain(origins).chain(sites))
        .chain(ships.map(|ship| Giver::new("ships", ship, &ship.begins_with)))
        .chain(rewards.map(|reward| Giver::new("rewards", reward, &reward.brings)))
}

/// Lists each flag that an ending, an epilogue or a deed asks about, after which of those it is.
pub(crate) fn flags_read(content: &Content) -> impl Iterator<Item = (&'static str, &str)> {
    let (endings, epilogues) = (content.saga.endings.iter(), content.saga.epilogues.iter());
    let deeds = content.deeds.iter();
    let readers = (endings.map(|ending| ("ending", [&ending.when, &ending.unless])))
        .chain(epilogues.map(|line| ("epilogue", [&line.when, &line.unless])))
        .chain(deeds.map(|deed| ("deed", [&deed.when, &deed.unless])));
    readers.flat_map(|(reader, facts)| {
        let flags = facts.into_iter().flatten().filter_map(Fact::flag);
        flags.map(move |flag| (reader, flag))
    })
}
