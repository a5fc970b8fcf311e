//! The kinds of entry that the studio can make.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ability::Ability;
use crate::content::Compendium;

/// A kind of entry that the studio can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Item,
    Spell,
    Feat,
    Race,
    Background,
    Subclass,
    Creature,
    /// A feature of a subclass. It is added from the subclass's form.
    Feature,
}

impl EntryKind {
    pub(super) fn path(self) -> &'static str {
        match self {
            Self::Item => "magic_items.json",
            Self::Spell => "spells.json",
            Self::Feat => "feats.json",
            Self::Race => "races.json",
            Self::Background => "backgrounds.json",
            Self::Subclass => "subclasses.json",
            Self::Creature => "creatures.json",
            Self::Feature => "features.json",
        }
    }

    /// The JSON of a new entry, without its id and name. `owner` is the entry that was open.
    pub(super) fn template(self, owner: &Value, compendium: &Compendium) -> Value {
        match self {
            Self::Item | Self::Feat | Self::Background => json!({}),
            Self::Spell => {
                json!({"level": 1, "school": "evocation", "time": "1 action", "range": "60 feet", "components": "V, S", "duration": "Instantaneous"})
            }
            Self::Race => {
                json!({"rules": {"effects": [{"op": "base", "to": "speed", "amount": 30}]}})
            }
            Self::Subclass => json!({"class": compendium.classes.first().map(|class| &class.id)}),
            Self::Feature => json!({"class": owner["class"], "with": owner["id"], "level": 3}),
            Self::Creature => {
                json!({"armor_class": 10, "hit_points": 5, "speed": "walk 30 ft.", "scores": Value::from_iter(Ability::ALL.map(|ability| (ability.id(), 10)))})
            }
        }
    }
}
