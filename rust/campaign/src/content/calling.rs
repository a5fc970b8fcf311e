//! Callings, which are the character classes.

use kernel::effects::Effect;
use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    CallingId, FigureId, ItemDef, ItemId, Playable, TechniqueDef, TechniqueId, TechniqueUnlock,
};
use crate::common::tables::{Armor, Attribute, Skill};

pub(crate) const CALLINGS: &str = "world/callings";

definition!(
    /// A character class.
    CallingDef(CallingId) {
        /// How it plays in a battle, in a plain sentence or two.
        #[serde(default)]
        plays: String,
        /// Its part of a new character's story. It starts in lower case and ends with a period.
        #[serde(default)]
        fragment: String,
        /// What one of them does in a battle, to follow a name, as in `keeps the others standing`.
        #[serde(default)]
        in_a_fight: String,
        /// Its place in creation, where a lower number is earlier. The game's own callings come first.
        #[serde(default)]
        order: i16,
        /// The sides of its hit die. Each gives 2 health.
        #[schemars(range(min = 2, max = 20))]
        hit_die: u8,
        /// The heaviest armour that it can wear.
        armor: Armor,
        /// The attribute that matters most to it.
        primary: Attribute,
        /// The two attributes whose saves it is trained in.
        saves: Vec<Attribute>,
        /// How many skills it picks.
        #[schemars(range(min = 0, max = 9))]
        skill_count: u8,
        /// The skills that it picks from.
        skill_pool: Vec<Skill>,
        /// The technique that it begins with. Proving that finds the ones that are learned `after` it.
        #[schemars(extend("x-gives" = "techniques"))]
        talent: TechniqueId,
        /// The attribute that its mana comes from. If left out, it is no caster.
        casting_stat: Option<Attribute>,
        /// The items that it begins with, and wears.
        #[serde(default)]
        #[schemars(extend("x-gives" = "items"))]
        gear: Vec<ItemId>,
        /// Any further effects on those who follow it.
        #[serde(default)]
        effects: Vec<Effect>,
        #[schemars(extend("x-asset" = "emblems/callings"))]
        emblem: String,
        /// What it adds to the figure of a race.
        #[schemars(extend("x-gives" = "figures"))]
        figure: Option<FigureId>,
        /// The colour token that its figure is drawn in.
        #[schemars(extend("x-id" = true))]
        tone: String,
    }
);

impl CallingDef {
    /// Whether it casts spells with mana.
    pub fn is_caster(&self) -> bool {
        self.casting_stat.is_some()
    }

    /// Whether it may wear this item. Only armour is restricted.
    pub fn can_wear(&self, item: &ItemDef) -> bool {
        item.armor.is_none_or(|armor| armor <= self.armor)
    }

    /// Whether it knows this technique from the start.
    pub fn begins_with(&self, technique: &TechniqueDef) -> bool {
        technique.id == self.talent
            || matches!(&technique.learned, TechniqueUnlock::Talent(id) if *id == self.talent)
    }

    /// Whether it begins with this item.
    pub fn is_issued(&self, item: &ItemDef) -> bool {
        match &item.issued_to {
            Some(callings) => callings.contains(&self.id),
            None => self.gear.contains(&item.id),
        }
    }

    /// Returns the path of its emblem, below `assets/emblems`.
    pub fn picture(&self) -> String {
        format!("callings/{}", self.emblem)
    }

    /// Returns how it plays in a battle, which may be empty.
    pub fn plays(&self) -> Text {
        Text::phrase(self.plays.clone())
    }

    /// Returns what one of them does in a battle, to follow a name.
    pub fn role(&self) -> Text {
        match self.in_a_fight.trim() {
            "" => text!("does what is needed"),
            words => Text::phrase(words.to_owned()),
        }
    }
}

impl Playable for CallingDef {
    const FOLDER: &str = CALLINGS;
    const MOST: usize = 32;

    fn stand_in() -> Self {
        Self {
            id: CallingId::new(""),
            name: String::new(),
            blurb: String::new(),
            plays: String::new(),
            fragment: String::new(),
            in_a_fight: String::new(),
            order: 0,
            hit_die: 8,
            // So that they can put back on whatever they were wearing.
            armor: Armor::Heavy,
            primary: Attribute::Str,
            saves: Vec::new(),
            skill_count: 0,
            skill_pool: Vec::new(),
            talent: TechniqueId::new(""),
            casting_stat: None,
            gear: Vec::new(),
            effects: Vec::new(),
            emblem: "sellsword".into(),
            figure: None,
            tone: "text_dim".into(),
        }
    }

    fn order(&self) -> i16 {
        self.order
    }

    fn written_fragment(&self) -> &str {
        &self.fragment
    }
}
