//! A person's face: the parts that it is drawn from, and its colouring.

use kernel::text::Text;
use serde::{Deserialize, Serialize};

use crate::common::streams::Stream;
use crate::content::{Catalogue, Content, FaceDef, FacePart, RaceDef, RaceId};
use crate::state::{Character, Person};

/// The number of skin tones, which run from the palest to the darkest.
pub const COMPLEXIONS: usize = 5;
/// The number of hair colours, which run from black to white.
pub const HAIR_COLOURS: usize = 6;
/// The number of tints for the ground and the clothes.
pub const WASHES: usize = 6;

/// Dark hair is the commonest.
const HAIR_DRAW: [u8; 9] = [0, 0, 1, 1, 1, 2, 3, 4, 5];

/// All that is needed to draw a face.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    /// Where two parts draw on the same layer, the later one is on top.
    pub parts: Vec<FacePart>,
    /// Below [`COMPLEXIONS`].
    pub complexion: u8,
    /// Below [`HAIR_COLOURS`].
    pub hair: u8,
    /// Below [`WASHES`].
    pub wash: u8,
}

/// A face with the name that goes under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFace {
    pub face: Face,
    pub name: Text,
}

impl NamedFace {
    /// Returns a person's face, with their first name.
    pub fn of(content: &Content, person: &Person) -> Self {
        Self {
            face: Face::of(content, person),
            name: person.short_name(),
        }
    }
}

impl Face {
    /// Returns a person's face as it is now, with what their traits, gear and ailments show.
    pub fn of(content: &Content, person: &Person) -> Self {
        let people = &content.people;
        let traits = person.traits.iter();
        let traits = traits.filter_map(|id| Some(&people.traits.by_id(id)?.face));
        let gear = person.gear.iter().filter(|item| item.is_equipped());
        let gear = gear.filter_map(|item| Some(&people.items.by_id(&item.kind)?.face));
        let ailments = person.ailments.keys();
        let ailments = ailments.filter_map(|id| Some(&people.ailments.by_id(id)?.face));

        let character = &person.character;
        // Ailments come last, so that a bandage shows in place of a helm.
        Self::born(content, character.race(), seed_of(content, character))
            .with(content, traits.chain(gear).chain(ailments).flatten())
    }

    /// Returns the face of someone who is written in content.
    pub fn written(content: &Content, definition: &FaceDef) -> Self {
        Self::born(content, &definition.race, definition.seed).with(content, &definition.parts)
    }

    fn born(content: &Content, race: &RaceId, seed: u32) -> Self {
        let race = looks_of(content, race);
        let mut dice = Stream::Face.dice_at(seed.into(), &[race.face_seed.into()]);
        let mut face = Self {
            parts: Vec::new(),
            complexion: (dice.roll(COMPLEXIONS as u32) - 1) as u8,
            hair: dice.pick(&HAIR_DRAW).copied().unwrap_or_default(),
            wash: (dice.roll(WASHES as u32) - 1) as u8,
        };
        let builds = &race.faces;
        let build = builds.get(seed as usize % builds.len().max(1));
        for draw in build.iter().flat_map(|build| &build.draws) {
            if draw.chance.is_none_or(|chance| dice.chance(chance.into())) {
                face.parts.extend(dice.pick(&draw.one_of).cloned());
            }
        }
        face
    }

    fn with<'a>(
        mut self,
        content: &Content,
        parts: impl IntoIterator<Item = &'a FacePart>,
    ) -> Self {
        for part in parts {
            let slot = content.faces.slot_of(part);
            self.parts.retain(|old| old != part && !slot.contains(old));
            self.parts.push(part.clone());
        }
        self
    }
}

/// Returns the race whose faces someone has. If theirs is missing, it is the first race.
fn looks_of<'a>(content: &'a Content, id: &RaceId) -> &'a RaceDef {
    let races = &content.races;
    races
        .by_id(id)
        .or(races.first())
        .unwrap_or_else(|| races.or_stand_in(id))
}

/// Returns the seed of a character's face: the one that was chosen, or else one that comes from
/// their own seed and suits their given name.
pub(crate) fn seed_of(content: &Content, character: &Character) -> u32 {
    if let Some(chosen) = character.face {
        return chosen.0;
    }
    let rolled = Stream::Face.dice(character.seed()).roll(1 << 30);
    let given = character.name().split_whitespace().next();
    let given = given.unwrap_or_default().to_lowercase();
    let own = looks_of(content, character.race());
    let count = own.faces.len().max(1) as u32;
    // A player may give an elf a human's name, so every race's names count.
    let mut races = [own].into_iter().chain(content.races.iter());
    let suited = races.find_map(|race| {
        race.faces
            .iter()
            .position(|build| build.suits.contains(&given))
    });
    suited.map_or(rolled, |build| {
        rolled - rolled % count + build as u32 % count
    })
}
