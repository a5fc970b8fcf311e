//! The ids of skills, speeds, senses and conditions, and what other programs call them.

/// The ids of the conditions, in the order of D&D Beyond's ids.
pub(crate) const CONDITIONS: [&str; 15] = [
    "blinded",
    "charmed",
    "deafened",
    EXHAUSTION,
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];

/// The one condition with levels. Every format stores its level separately.
pub(crate) const EXHAUSTION: &str = "exhaustion";

/// Each skill's id, with its key in Foundry and its name on an MPMB sheet.
pub(crate) const SKILLS: [(&str, &str, &str); 18] = [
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

/// Facts about appearance. D&D Beyond and Foundry store each under its name in lower case.
pub(crate) const APPEARANCE_FIELDS: [&str; 8] = [
    "Gender", "Age", "Height", "Weight", "Eyes", "Skin", "Hair", "Faith",
];

/// Each speed's channel, with its key in Foundry and D&D Beyond.
pub(crate) const SPEEDS: [(&str, &str); 4] = [
    ("speed", "walk"),
    ("fly_speed", "fly"),
    ("swim_speed", "swim"),
    ("climb_speed", "climb"),
];

/// The senses, in the order of D&D Beyond's ids.
pub(crate) const SENSES: [&str; 4] = ["blindsight", "darkvision", "tremorsense", "truesight"];

/// The kinds of defence against damage and conditions.
pub(crate) const DEFENCES: [&str; 3] = ["resistance", "immunity", "vulnerability"];

/// The types of damage. The first three are the physical ones.
pub(crate) const DAMAGE_TYPES: [&str; 13] = [
    "bludgeoning",
    "piercing",
    "slashing",
    "acid",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "poison",
    "psychic",
    "radiant",
    "thunder",
];

/// The keys of the coins, from copper to platinum.
pub(crate) const COINS: [&str; 5] = ["cp", "sp", "ep", "gp", "pp"];
