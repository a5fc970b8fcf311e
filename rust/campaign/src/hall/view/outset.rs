//! The choices before a campaign: its seed, origin, ship and terms, some of them locked.

use kernel::text;
use kernel::text::Text;

use super::{Picture, Tile};
use crate::content::{
    Catalogue, Content, DEFAULT_DIFFICULTY, DEFAULT_ORIGIN, DEFAULT_SHIP, Definition, DifficultyId,
    Origin, ShipDef, ShipId, Unlock,
};
use crate::hall::{Date, Hall};
use crate::view::battle::Look;
use crate::view::text::DOT;

/// How a campaign is to begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outset {
    pub seed: i64,
    pub origin: String,
    pub ship: ShipId,
    pub difficulty: DifficultyId,
}

/// What the outset screen shows.
pub struct OutsetView {
    /// The origins, the ships and the terms.
    pub groups: [Vec<OutsetOption>; 3],
    /// The layers of the chosen ship's picture.
    pub ship: Vec<Look>,
    pub ship_name: Text,
    pub seed_note: Text,
}

/// An origin, a ship or a set of terms.
pub struct OutsetOption {
    pub choice: Unlock,
    pub tile: Tile,
    pub description: Text,
    pub is_chosen: bool,
    /// Why it can't be chosen yet, if it can't.
    pub refusal: Option<Text>,
}

impl Outset {
    /// Returns the outset of a first run.
    pub fn with_seed(seed: i64) -> Self {
        Self {
            seed,
            origin: DEFAULT_ORIGIN.into(),
            ship: DEFAULT_SHIP,
            difficulty: DEFAULT_DIFFICULTY,
        }
    }

    /// Takes a choice in place of the one of its kind.
    pub fn choose(&mut self, choice: Unlock) {
        match choice {
            Unlock::Origin(id) => self.origin = id,
            Unlock::Ship(id) => self.ship = id,
            Unlock::Difficulty(id) => self.difficulty = id,
        }
    }

    /// Returns it with the default in place of each choice that is locked, or whose mod is off.
    pub fn allowed(&self, content: &Content, hall: &Hall) -> Self {
        let mut allowed = Self::with_seed(self.seed);
        for option in self.options(content, hall).into_iter().flatten() {
            if option.is_chosen && option.refusal.is_none() {
                allowed.choose(option.choice);
            }
        }
        allowed
    }

    fn options(&self, content: &Content, hall: &Hall) -> [Vec<OutsetOption>; 3] {
        let option = |choice: Unlock, is_chosen, emblem: String, rules: Text| {
            let lock = hall.lock_on(content, &choice);
            OutsetOption {
                tile: Tile {
                    picture: lock.map_or(Picture::Emblem(emblem), |_| Picture::lock()),
                    title: choice.name(content),
                    note: lock.map_or_else(Text::default, |deed| {
                        text!("{deed}: {task}", deed = deed.name(), task = deed.blurb())
                    }),
                    is_faint: lock.is_some(),
                },
                description: Text::join("\n", [choice.blurb(content), rules]),
                is_chosen,
                refusal: lock.map(|deed| {
                    text!(
                        "Opened by the deed {deed}: {task}",
                        deed = deed.name(),
                        task = deed.blurb()
                    )
                }),
                choice,
            }
        };
        let origins = content.origins().iter().map(|origin| {
            let emblem = origin.opening.first().map_or("order", |page| &page.emblem);
            let choice = Unlock::Origin(origin.id.clone());
            option(
                choice,
                origin.id == self.origin,
                format!("story/{emblem}"),
                barred(content, origin),
            )
        });
        let ships = content.ships.iter().map(|ship| {
            let choice = Unlock::Ship(ship.id.clone());
            option(
                choice,
                ship.id == self.ship,
                "story/ship".into(),
                particulars(content, ship),
            )
        });
        let terms = content.saga.difficulties.iter().map(|terms| {
            let choice = Unlock::Difficulty(terms.id.clone());
            option(
                choice,
                terms.id == self.difficulty,
                "story/scales".into(),
                Text::default(),
            )
        });
        let mut groups: [Vec<_>; 3] = [origins.collect(), ships.collect(), terms.collect()];
        for group in &mut groups {
            group.sort_by_key(|option| option.refusal.is_some());
        }
        groups
    }
}

impl OutsetView {
    /// Builds the view. `now` is in seconds since 1970.
    pub fn new(content: &Content, hall: &Hall, outset: &Outset, now: u64) -> Self {
        let ship = content.ships.by_id(&outset.ship);
        Self {
            groups: outset.options(content, hall),
            ship: ship.into_iter().flat_map(ShipDef::looks).collect(),
            ship_name: content.ships.name_of(&outset.ship),
            seed_note: match Date::of_seed(outset.seed, now) {
                Some(date) => text!(
                    "The daily seed of {date}, the same for everyone.",
                    date = date.text()
                ),
                None => text!("The same seed gives the same sky."),
            },
        }
    }
}

fn barred(content: &Content, origin: &Origin) -> Text {
    let barred = content
        .callings
        .iter()
        .filter(|calling| !origin.allows(content, calling));
    let names = Text::join(", ", barred.map(Definition::name));
    if names.is_empty() {
        return names;
    }
    text!("Bars: {callings}.", callings = names)
}

fn particulars(content: &Content, ship: &ShipDef) -> Text {
    let speed = text!("Speed {percent}%", percent = 100 + i64::from(ship.sailing));
    let slots = text!(
        "Module slots: {slots}",
        slots = u32::from(ship.module_slots)
    );
    let modules = ship.modules.iter().map(|id| content.modules.name_of(id));
    let leader = text!("The leader");
    let gifts = ship
        .begins_with
        .iter()
        .map(|gift| gift.text(content, &leader));
    Text::join(DOT, [speed, slots].into_iter().chain(modules).chain(gifts))
}
