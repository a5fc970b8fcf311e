//! The one shape that every reader produces: a character in another tool's words.

use kernel::text;
use kernel::text::Text;

use super::name_matching::tokens;
use super::session_state::SessionState;
use crate::ability::Ability;
use crate::character::Detail;

#[derive(Default)]
pub(super) struct ImportedCharacter {
    pub name: String,
    pub race: String,
    pub background: String,
    /// What these two give, to keep if the rules lack them.
    pub race_text: String,
    pub background_text: String,
    /// The first class first.
    pub classes: Vec<ImportedClass>,
    /// With racial and other increases.
    pub scores: [Option<i64>; 6],
    /// Without what items and effects do to them, where the file tells.
    pub natural_scores: [Option<i64>; 6],
    pub max_hp: Option<i64>,
    /// What the hit dice gave in all, for a format that stores no maximum.
    pub hit_dice_total: Option<i64>,
    pub hit_points: Option<i64>,
    pub damage: Option<i64>,
    pub temporary_hp: i64,
    pub session_state: SessionState,
    /// By channel, before class features and armour.
    pub race_speeds: Vec<(&'static str, i64)>,
    /// Each with its feet.
    pub senses: Vec<(&'static str, i64)>,
    /// One of `DEFENCES`, and what it is against.
    pub defences: Vec<(&'static str, String)>,
    /// To spell attacks and save DCs, beyond the ability and proficiency.
    pub spell_bonuses: [i64; 2],
    /// Each skill's or save's id, with 1 for proficiency or 2 for expertise.
    pub trainings: Vec<(String, i64)>,
    /// Other numbers that the file states, by channel.
    pub stated_numbers: Vec<(String, i64)>,
    /// What the file adds to whatever the rules give, by channel.
    pub bonuses: Vec<(String, i64)>,
    /// How many pieces of armour are worn, and the armour class, to keep if the rules lack one.
    pub armored: Option<(usize, i64)>,
    /// Languages, tools, weapons and armour.
    pub proficiencies: Vec<String>,
    /// Feats, features and picked options, each with its text.
    pub features: Vec<(String, String)>,
    pub items: Vec<ImportedItem>,
    pub attacks: Vec<ImportedAttack>,
    pub casting: Vec<ImportedCasting>,
    pub spells: Vec<ImportedSpell>,
    pub coins: [i64; 5],
    pub details: Vec<(Detail, String)>,
    /// Each with its heading.
    pub notes: Vec<(String, String)>,
    /// What the reader has no place for, each with its text.
    pub unmatched: Vec<(String, String)>,
    /// What is wrong in the file, for the report.
    pub problems: Vec<Text>,
}

#[derive(Default)]
pub(super) struct ImportedClass {
    pub class: String,
    pub subclass: String,
    /// What these two give, to keep if the rules lack them.
    pub class_text: String,
    pub subclass_text: String,
    pub level: i64,
}

#[derive(Default)]
pub(super) struct ImportedItem {
    pub name: String,
    pub text: String,
    pub quantity: i64,
    pub pounds: f64,
    /// Nothing where the format doesn't say.
    pub is_equipped: Option<bool>,
    pub is_attuned: Option<bool>,
    /// The ordinary weapon that it is, where the format says.
    pub base: String,
    /// To a weapon's attack and damage, beyond the ability and proficiency.
    pub bonuses: [i64; 2],
    /// A weapon's own, such as `2d6`, where the format says.
    pub dice: Option<String>,
}

/// A row in a form's table of attacks, as it is written: a weapon or a spell, with its totals.
pub(super) struct ImportedAttack {
    pub name: String,
    /// A bonus, or a spell's save DC.
    pub to_hit: String,
    pub damage: String,
}

/// The totals at the head of a form's page of spells.
pub(super) struct ImportedCasting {
    pub class: String,
    /// The class is in the player's own words, so one that names no caster means the first.
    pub is_freely_named: bool,
    pub attack: Option<i64>,
    pub dc: Option<i64>,
}

#[derive(Default)]
pub(super) struct ImportedSpell {
    pub name: String,
    pub text: String,
    pub level: i64,
    pub is_prepared: bool,
}

impl ImportedClass {
    /// `Fighter (Champion) 3 / ClassLevel 2 Wizard`
    pub(crate) fn parse_list(written: &str, level_if_none: i64) -> Vec<Self> {
        let one = |part: &str| {
            let level = part
                .split(|letter: char| !letter.is_ascii_digit())
                .find_map(|digits| digits.parse().ok());
            let part = part.replace(|letter: char| letter.is_ascii_digit(), " ");
            let (class, subclass) = part.split_once('(').unwrap_or((&part, ""));
            Self {
                class: class.trim().into(),
                subclass: subclass.replace(')', "").trim().into(),
                level: level.unwrap_or(level_if_none),
                ..Self::default()
            }
        };
        let mut classes: Vec<Self> = Vec::new();
        for imported_class in written
            .split(['/', ',', ';', '&', '+', '|'])
            .filter(|part| !part.trim().is_empty())
            .map(one)
        {
            // In `Wizard, level 5` the second part is only the first's level.
            match classes
                .last_mut()
                .filter(|_| tokens(&imported_class.class).is_empty())
            {
                Some(last) => last.level = imported_class.level,
                None => classes.push(imported_class),
            }
        }
        classes
    }
}

impl ImportedCharacter {
    /// The sheet has no number for it.
    pub(crate) fn note_burrowing_speed(&mut self, feet: Option<i64>) {
        let kept = feet
            .filter(|&feet| feet > 0)
            .map(|feet| ("Burrowing speed".into(), format!("{feet} ft.")));
        self.unmatched.extend(kept);
    }
}

pub(crate) fn missing_score_warning(ability: Ability) -> Text {
    text!(
        "{ability} has no score in the file, so it counts as 10.",
        ability = ability.name()
    )
}

/// Age, height and the like, a line each, above a description.
pub(crate) fn appearance_text<'a>(
    facts: impl IntoIterator<Item = (&'a str, String)>,
    description: String,
) -> String {
    let facts = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    let lines = facts
        .map(|(name, fact)| format!("{name}: {fact}"))
        .chain([description]);
    Vec::from_iter(lines).join("\n").trim().into()
}
