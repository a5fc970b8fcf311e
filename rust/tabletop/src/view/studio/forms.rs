//! The form for each kind of entry.

use kernel::text;
use kernel::text::Text;
use serde_json::{Value, json};

use super::form_field::Input::{Flag, Line, Many, Number, One, Pounds, Prose};
use super::form_field::{Blank, blank};
use super::options::{abilities, or_else, spelled_out};
use super::rule_forms::{Part, all, dice, lasting, part};
use crate::ability::Ability;
use crate::content::Compendium;
use crate::studio::Craft;

pub struct Form {
    pub blanks: Vec<Blank>,
    pub parts: Vec<Part>,
}

impl Craft {
    pub(super) const LISTED: [Self; 7] = [
        Self::Item,
        Self::Spell,
        Self::Feat,
        Self::Race,
        Self::Background,
        Self::Subclass,
        Self::Creature,
    ];

    /// What several are called, and the button that adds one.
    pub(super) fn names(self) -> (Text, Text) {
        match self {
            Self::Item => (text!("Items"), text!("New item…")),
            Self::Spell => (text!("Spells"), text!("New spell…")),
            Self::Feat => (text!("Feats"), text!("New feat…")),
            Self::Race => (text!("Races"), text!("New race…")),
            Self::Background => (text!("Backgrounds"), text!("New background…")),
            Self::Subclass => (text!("Subclasses"), text!("New subclass…")),
            Self::Creature => (text!("Creatures"), text!("New creature…")),
            Self::Feature => (text!("Features"), text!("New feature…")),
        }
    }

    pub(super) fn form(self, known: &Compendium, entry: &Value, fresh_id: &str) -> Form {
        let mut form = match self {
            Self::Spell => spell(known),
            Self::Creature => creature(),
            Self::Item => item(known),
            Self::Feat => feat(),
            Self::Background => background(known),
            Self::Race => Form {
                blanks: Vec::new(),
                parts: Vec::new(),
            },
            Self::Subclass => Form {
                blanks: vec![blank(text!("Class"), "/class", One(known.class_options()))],
                parts: Vec::new(),
            },
            Self::Feature => Form {
                blanks: vec![blank(text!("Gained at level"), "/level", Number)],
                parts: Vec::new(),
            },
        };
        form.blanks.splice(
            ..0,
            [
                blank(text!("Name"), "/name", Line),
                blank(text!("Text"), "/text", Prose),
            ],
        );
        if !matches!(self, Self::Spell | Self::Creature) {
            form.blanks.push(blank(
                text!("Gives proficiency in"),
                "/rules/proficiencies",
                Many(known.proficiency_options()),
            ));
            form.parts.splice(..0, all(known, entry, fresh_id));
        }
        form
    }
}

pub fn manifest() -> Form {
    Form {
        blanks: vec![
            blank(text!("Name"), "/name", Line),
            blank(text!("Description"), "/blurb", Prose),
        ],
        parts: Vec::new(),
    }
}

fn item(known: &Compendium) -> Form {
    let bases = known.item_options(|it| it.weapon.is_some() || it.armor.is_some());
    let properties = spelled_out(
        known
            .items
            .values()
            .filter_map(|it| it.weapon.as_ref())
            .flat_map(|it| &it.properties)
            .map(String::as_str),
    );
    let weapon = [
        blank(text!("How many dice"), "/dice", Number),
        blank(text!("Their sides"), "/die", Number),
        blank(text!("Sides in two hands"), "/versatile_die", Number),
        blank(
            text!("Damage type"),
            "/damage_type",
            One(spelled_out(known.damage_types())),
        ),
        blank(text!("Properties"), "/properties", Many(properties)),
        blank(text!("Range"), "/range", Line),
    ];
    let armor = [
        blank(
            text!("Kind"),
            "/kind",
            One(spelled_out(["light", "medium", "heavy", "shield"])),
        ),
        blank(text!("Armour class"), "/class", Number),
        blank(text!("Most from Dexterity"), "/most_dex", Number)
            .help(text!("Leave it empty for no limit. For a shield, give 0.")),
        blank(text!("Strength needed"), "/strength", Number),
        blank(text!("Hinders Stealth"), "/is_noisy", Flag),
    ];
    Form {
        blanks: vec![
            blank(text!("Kind and rarity"), "/note", Line),
            blank(text!("Pounds"), "/weight", Pounds),
            blank(text!("Needs attunement"), "/needs_attunement", Flag),
            blank(text!("A magic version of"), "/fits", Many(bases))
                .help(text!("The weapons or armour that it can be.")),
            blank(
                text!("Used with proficiency in"),
                "/proficiencies",
                Many(known.proficiency_options()),
            )
            .help(text!("For a new kind of weapon or armour.")),
        ],
        parts: vec![
            part(
                text!("A new kind of weapon"),
                "/weapon",
                json!({"dice": 1, "die": 6, "damage_type": "slashing", "properties": ["melee"]}),
                weapon,
            )
            .single(),
            part(
                text!("A new kind of armour"),
                "/armor",
                json!({"kind": "light", "class": 11}),
                armor,
            )
            .single(),
        ],
    }
}

fn spell(known: &Compendium) -> Form {
    let scaling = |title, at| {
        let level = blank(text!("From level"), "/0", Number).help(text!(
            "Of the slot, or for a cantrip, of the character. Add another for each step up."
        ));
        part(
            title,
            at,
            json!([1, "1d8"]),
            [
                level,
                dice(text!("Dice"), "/1").help(text!("Such as 3d6, or 1d8 + {casting_mod}.")),
            ],
        )
    };
    Form {
        blanks: vec![
            blank(text!("Level"), "/level", Number).help(text!("0 is a cantrip.")),
            blank(
                text!("On the lists of"),
                "/classes",
                Many(known.class_options()),
            ),
            blank(
                text!("School"),
                "/school",
                One(spelled_out(
                    known.spells.values().map(|it| it.school.as_str()),
                )),
            ),
            blank(text!("Casting time"), "/time", Line),
            blank(text!("Range"), "/range", Line),
            blank(text!("Components"), "/components", Line),
            blank(text!("Duration"), "/duration", Line),
            blank(text!("Concentration"), "/needs_concentration", Flag),
            blank(text!("Ritual"), "/is_ritual", Flag),
            blank(text!("Rolls to hit"), "/is_attack", Flag),
            blank(
                text!("Target saves with"),
                "/save",
                One(or_else(text!("Nothing"), abilities())),
            ),
            blank(
                text!("Damage type"),
                "/damage_type",
                One(or_else(text!("None"), spelled_out(known.damage_types()))),
            ),
        ],
        parts: [
            scaling(text!("Damage"), "/damage"),
            scaling(text!("Healing"), "/healing"),
        ]
        .into_iter()
        .chain(lasting(known))
        .collect(),
    }
}

fn feat() -> Form {
    let minimums = Ability::ALL.map(|it| blank(it.name(), &format!("/{}", it.id()), Number));
    Form {
        blanks: vec![
            blank(text!("From level"), "/level", Number),
            blank(text!("Can be taken again"), "/is_repeatable", Flag),
        ],
        parts: vec![
            part(
                text!("Scores needed"),
                "/needs/abilities",
                json!({}),
                minimums,
            )
            .single(),
        ],
    }
}

fn background(known: &Compendium) -> Form {
    let items = known.item_options(|it| it.fits.is_empty());
    let model = json!([items.first().map(|(_, it)| it), 1]);
    Form {
        blanks: vec![blank(text!("Starting gold"), "/rules/gold", Number)],
        parts: vec![part(
            text!("Starting item"),
            "/rules/gear",
            model,
            [
                blank(text!("Which"), "/0", One(items)),
                blank(text!("How many"), "/1", Number),
            ],
        )],
    }
}

fn creature() -> Form {
    let mut blanks = vec![
        blank(text!("Size, type and challenge"), "/note", Line),
        blank(text!("Armour class"), "/armor_class", Number),
        blank(text!("Hit points"), "/hit_points", Number),
        blank(text!("Speed"), "/speed", Line),
    ];
    blanks.extend(Ability::ALL.map(|it| blank(it.name(), &format!("/scores/{}", it.id()), Number)));
    let deed = [
        blank(text!("Called"), "/name", Line),
        blank(text!("What it does"), "/text", Prose),
        blank(text!("Attack bonus"), "/attack", Number),
        blank(text!("Damage"), "/damage", Line).help(text!("Dice, such as 2d4 + 2.")),
    ];
    Form {
        blanks,
        parts: vec![part(
            text!("Trait or attack"),
            "/traits",
            json!({"name": "Bite"}),
            deed,
        )],
    }
}
