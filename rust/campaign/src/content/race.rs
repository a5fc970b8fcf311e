//! Races: what each gives, and how its people look and are named.

use kernel::content::MovedField;
use kernel::effects::Effect;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{FACES, FaceBuild, FigureId, Playable, RaceId};
use crate::common::tables::Skill;

pub(crate) const RACES: &str = "world/races";

/// Where the mods of the first release have the names and the faces of races.
pub(super) const MOVED_RACE_FIELDS: [MovedField; 2] = [
    MovedField {
        field: "names",
        file: "world/names.json",
        section: None,
    },
    MovedField {
        field: "faces",
        file: FACES,
        section: Some("races"),
    },
];

definition!(
    /// A people that a leader or a recruit can be of.
    RaceDef(RaceId) {
        /// Its part of a new character's story: a whole sentence.
        #[serde(default)]
        fragment: String,
        /// Advice that creation shows while the player points at it.
        #[serde(default)]
        plays: String,
        /// Its place in creation, where a lower number is earlier. The game's own races come first.
        #[serde(default)]
        order: i16,
        /// What it adds to every saving throw.
        #[serde(default)]
        #[schemars(range(min = 0, max = 10))]
        save_bonus: u8,
        /// What it adds to saving throws against poison.
        #[serde(default)]
        #[schemars(range(min = 0, max = 10))]
        poison_save_bonus: u8,
        /// The skills that it has without picking them.
        #[serde(default)]
        granted_skills: Vec<Skill>,
        /// Whether it picks one more skill, of any kind.
        #[serde(default)]
        wants_bonus_skill: bool,
        /// Its named features, such as nightsight.
        #[serde(default)]
        #[schemars(extend("x-gives" = "flags"))]
        flags: Vec<String>,
        /// Any further effects on its people.
        #[serde(default)]
        effects: Vec<Effect>,
        /// The body that a calling, armour and a weapon are drawn on.
        #[schemars(extend("x-gives" = "figures"))]
        figure: FigureId,
        /// The names of its recruits, and those that creation suggests.
        names: Names,
        /// Mixed into the seed of each face, so that two races with the same builds differ.
        #[serde(default)]
        face_seed: u16,
        /// The builds of its faces. Consecutive seeds take them in turn.
        faces: Vec<FaceBuild>,
    }
);

/// A full name is a given name and a family name.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub given: Vec<String>,
    /// If there are none, a name is one word.
    #[serde(default)]
    pub family: Vec<String>,
}

impl Playable for RaceDef {
    const FOLDER: &str = RACES;
    const MOST: usize = 24;

    fn stand_in() -> Self {
        Self {
            id: RaceId::new(""),
            name: String::new(),
            blurb: String::new(),
            fragment: String::new(),
            plays: String::new(),
            order: 0,
            save_bonus: 0,
            poison_save_bonus: 0,
            granted_skills: Vec::new(),
            wants_bonus_skill: false,
            flags: Vec::new(),
            effects: Vec::new(),
            figure: FigureId::new("person"),
            names: Names::default(),
            face_seed: 0,
            faces: Vec::new(),
        }
    }

    fn order(&self) -> i16 {
        self.order
    }

    fn written_fragment(&self) -> &str {
        &self.fragment
    }
}
