//! The one shape that every reader produces: a character in another tool's words.

use serde_json::Value;

use crate::character::Detail;

/// Each skill's id, with its key in Foundry and its name on an MPMB sheet.
pub const SKILLS: [(&str, &str, &str); 18] = [
    ("acrobatics", "acr", "Acr"),
    ("animal_handling", "ani", "Ani"),
    ("arcana", "arc", "Arc"),
    ("athletics", "ath", "Ath"),
    ("deception", "dec", "Dec"),
    ("history", "his", "His"),
    ("insight", "ins", "Ins"),
    ("intimidation", "itm", "Inti"),
    ("investigation", "inv", "Inv"),
    ("medicine", "med", "Med"),
    ("nature", "nat", "Nat"),
    ("perception", "prc", "Perc"),
    ("performance", "prf", "Perf"),
    ("persuasion", "per", "Pers"),
    ("religion", "rel", "Rel"),
    ("sleight_of_hand", "slt", "Sle"),
    ("stealth", "ste", "Ste"),
    ("survival", "sur", "Sur"),
];
/// D&D Beyond and Foundry keep each under its name in lower case.
pub const LOOKS: [&str; 8] = [
    "Gender", "Age", "Height", "Weight", "Eyes", "Skin", "Hair", "Faith",
];
/// Copper first.
pub const COINS: [&str; 5] = ["cp", "sp", "ep", "gp", "pp"];

#[derive(Default)]
pub struct Transcript {
    pub name: String,
    pub race: String,
    pub background: String,
    /// What these two give, to keep if the rules lack them.
    pub race_text: String,
    pub background_text: String,
    /// The first class first.
    pub careers: Vec<Career>,
    /// With racial and other increases.
    pub scores: [Option<i64>; 6],
    /// Without what items and effects do to them, where the file tells.
    pub own_scores: [Option<i64>; 6],
    pub max_hp: Option<i64>,
    /// What the hit dice gave in all, for a format that stores no maximum.
    pub hit_dice_total: Option<i64>,
    pub hit_points: Option<i64>,
    pub damage: Option<i64>,
    pub temporary_hp: i64,
    /// Each skill's or save's id, with 1 for proficiency or 2 for expertise.
    pub trainings: Vec<(String, i64)>,
    /// Other numbers that the file states, by channel.
    pub stated: Vec<(String, i64)>,
    /// What the file adds to whatever the rules give, by channel.
    pub bonuses: Vec<(String, i64)>,
    /// How many pieces of armour are worn, and the armour class, to keep if the rules lack one.
    pub armored: Option<(usize, i64)>,
    /// Languages, tools, weapons and armour.
    pub proficiencies: Vec<String>,
    /// Feats, features and picked options, each with its text.
    pub features: Vec<(String, String)>,
    pub items: Vec<Belonging>,
    /// The names in a list of attacks, each a weapon or a spell.
    pub attacks: Vec<String>,
    pub spells: Vec<Lore>,
    pub coins: [i64; 5],
    pub details: Vec<(Detail, String)>,
    /// Each with its heading.
    pub notes: Vec<(String, String)>,
    /// What the reader has no place for, each with its text.
    pub unmatched: Vec<(String, String)>,
}

#[derive(Default)]
pub struct Career {
    pub class: String,
    pub subclass: String,
    /// What these two give, to keep if the rules lack them.
    pub class_text: String,
    pub subclass_text: String,
    pub level: i64,
}

#[derive(Default)]
pub struct Belonging {
    pub name: String,
    pub text: String,
    pub quantity: i64,
    pub pounds: f64,
    /// Nothing where the format doesn't say.
    pub is_equipped: Option<bool>,
    pub is_attuned: Option<bool>,
}

#[derive(Default)]
pub struct Lore {
    pub name: String,
    pub text: String,
    pub level: i64,
    pub is_prepared: bool,
}

impl Career {
    /// `Fighter (Champion) 3 / Level 2 Wizard`
    pub fn all_in(written: &str, level_if_none: i64) -> Vec<Self> {
        let one = |part: &str| {
            let level = part
                .split(|it: char| !it.is_ascii_digit())
                .find_map(|it| it.parse().ok());
            let part = part.replace(|it: char| it.is_ascii_digit(), " ");
            let (class, subclass) = part.split_once('(').unwrap_or((&part, ""));
            Self {
                class: class.trim().into(),
                subclass: subclass.replace(')', "").trim().into(),
                level: level.unwrap_or(level_if_none),
                ..Self::default()
            }
        };
        let mut careers: Vec<Self> = Vec::new();
        for career in written
            .split(['/', ',', ';', '&', '+', '|'])
            .filter(|it| !it.trim().is_empty())
            .map(one)
        {
            // In `Wizard, level 5` the second part is only the first's level.
            match careers
                .last_mut()
                .filter(|_| super::names::tokens(&career.class).is_empty())
            {
                Some(last) => last.level = career.level,
                None => careers.push(career),
            }
        }
        careers
    }
}

/// Age, height and the like, a line each, above a description.
pub fn looks<'a>(
    facts: impl IntoIterator<Item = (&'a str, String)>,
    description: String,
) -> String {
    let facts = facts.into_iter().filter(|(_, it)| !it.is_empty());
    let lines = facts
        .map(|(name, it)| format!("{name}: {it}"))
        .chain([description]);
    Vec::from_iter(lines).join("\n").trim().into()
}

/// A whole number, also as `"+3"`, `"3.0"`, `"6,500"` or `"30 ft."`.
pub fn number_in(written: &str) -> Option<i64> {
    let written = written
        .trim()
        .replace('−', "-")
        .replace([',', '+', ' '], "");
    let end = written
        .char_indices()
        .find(|&(place, it)| !(it.is_ascii_digit() || place == 0 && it == '-'))
        .map_or(written.len(), |(place, _)| place);
    written[..end].parse::<i32>().ok().map(i64::from)
}

pub fn number(value: &Value) -> Option<i64> {
    value
        .as_f64()
        .map(|it| i64::from(it as i32))
        .or_else(|| number_in(value.as_str()?))
}

pub fn weight(value: &Value) -> f64 {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .unwrap_or_default()
}

pub fn flag(value: &Value) -> bool {
    value == true
        || value
            .as_str()
            .is_some_and(|it| it.trim().eq_ignore_ascii_case("true"))
}

/// The items of a list, or the values of an object.
pub fn each(value: &Value) -> impl Iterator<Item = &Value> + Clone {
    value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|it| it.values()))
}

pub fn words(value: &Value) -> String {
    value.as_str().map_or_else(
        || number(value).map(|it| it.to_string()).unwrap_or_default(),
        |it| it.trim().to_owned(),
    )
}

/// Text without its HTML.
pub fn prose(value: &Value) -> String {
    let html = ["</p>", "<br>", "<br />", "</li>"]
        .into_iter()
        .fold(words(value), |text, it| text.replace(it, "\n"));
    let mut pieces = html.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    let is_tag = |it: &str| it.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/');
    let text = pieces.fold(first, |text, it| {
        text + &it
            .split_once('>')
            .filter(|_| is_tag(it))
            .map_or(format!("<{it}"), |(_, rest)| rest.into())
    });
    let entities = [
        ("&nbsp;", " "),
        ("&rsquo;", "’"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    entities
        .into_iter()
        .fold(text, |text, (entity, letter)| text.replace(entity, letter))
        .trim()
        .to_owned()
}
