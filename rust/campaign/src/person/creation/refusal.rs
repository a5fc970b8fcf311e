//! Why choices make no character, in words fit for a player.

use kernel::text;
use kernel::text::Text;

use super::check::MAX_NAME_LENGTH;
use super::{ATTRIBUTE_POINTS, CreationKey};
use crate::common::tables::{Attribute, Skill, Table};

/// Why a creation dictionary, a set of choices or an edit is not legal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum CreationRefusal {
    MalformedOrigin,
    NotADictionary,
    MissingKey(CreationKey),
    UnknownKey(String),
    WrongType(CreationKey),
    NoName,
    NameTooLong,
    ControlInName,
    NoRace,
    UnknownRace(String),
    NoCalling,
    NoCallingAllowed,
    UnknownCalling(String),
    /// It holds the calling's name.
    CallingBarred(Text),
    SeedNotWhole,
    SeedTooLarge,
    BadFace,
    UnknownAttribute(String),
    SpendNegative(Attribute),
    SpendNotWhole(Attribute),
    Overspent,
    NothingSpent(Attribute),
    UnknownSkill(String),
    TooFewPicks {
        picked: usize,
        needed: usize,
    },
    TooManyPicks {
        needed: usize,
    },
    PickRepeated(Skill),
    PickOutsidePool(Skill),
    PickGranted(Skill),
    NoBonusSkill,
    UnknownBonusSkill(String),
    /// It holds the race's name.
    BonusNotOffered(Text),
    BonusAlreadyHeld(Skill),
}

impl CreationRefusal {
    /// Returns the choice that is still to make, or `None` if this refusal is about a broken rule.
    pub(crate) fn unfinished_field(&self) -> Option<CreationKey> {
        match self {
            Self::NoName => Some(CreationKey::Name),
            Self::NoRace => Some(CreationKey::RaceId),
            Self::NoCalling => Some(CreationKey::CallingId),
            Self::TooFewPicks { .. } => Some(CreationKey::Skills),
            Self::NoBonusSkill => Some(CreationKey::BonusSkill),
            _ => None,
        }
    }

    /// Whether this is a choice that is still to make, and not a broken rule.
    pub fn is_unfinished(&self) -> bool {
        self.unfinished_field().is_some()
    }

    /// Whether this is about a race or a calling that the content lacks.
    pub(crate) fn is_unknown_id(&self) -> bool {
        matches!(self, Self::UnknownRace(_) | Self::UnknownCalling(_))
    }

    /// Returns the message for the player.
    pub fn text(&self) -> Text {
        let key = |field: &CreationKey| Text::quoted(field.id());
        match self {
            Self::MalformedOrigin => text!(
                "The origin's build_constraints.allowed_callings must be a list of calling ids."
            ),
            Self::BadFace => text!("The face must be a whole number from 0 to 4294967295."),
            Self::NotADictionary => text!("The creation must be a dictionary."),
            Self::MissingKey(field) => text!("The key {key} is missing.", key = key(field)),
            Self::UnknownKey(key) => text!("Unknown key {key}.", key = Text::quoted(key)),
            Self::WrongType(field) => text!(
                "{key} has the wrong type: it must be {kind}.",
                key = key(field),
                kind = expected_type(*field)
            ),
            Self::NoName => text!("Give your character a name."),
            Self::NameTooLong => text!(
                "The name is too long: {most} characters at most.",
                most = MAX_NAME_LENGTH
            ),
            Self::ControlInName => text!("A name can't contain control characters."),
            Self::NoRace => text!("Choose a race."),
            Self::UnknownRace(id) => text!("Unknown race {id}.", id = Text::quoted(id)),
            Self::NoCalling => text!("Choose a calling."),
            Self::NoCallingAllowed => {
                text!("This origin allows no calling, so no one can start from it.")
            }
            Self::UnknownCalling(id) => text!("Unknown calling {id}.", id = Text::quoted(id)),
            Self::CallingBarred(calling) => text!(
                "This origin does not allow the {calling} calling.",
                calling = calling.clone().lower()
            ),
            Self::SeedNotWhole => text!("The seed must be a whole number."),
            Self::SeedTooLarge => text!("The seed is too large: keep it to 15 digits."),
            Self::UnknownAttribute(id) => text!(
                "You can't spend points on the unknown attribute {id}.",
                id = Text::quoted(id)
            ),
            Self::SpendNegative(attribute) => text!(
                "The spend on {attribute} can't be negative.",
                attribute = attribute.abbreviation()
            ),
            Self::SpendNotWhole(attribute) => text!(
                "The spend on {attribute} must be a whole number of points.",
                attribute = attribute.abbreviation()
            ),
            Self::Overspent => text!(
                "You can spend only {points} points in all.",
                points = ATTRIBUTE_POINTS
            ),
            Self::NothingSpent(attribute) => text!(
                "You have spent nothing on {attribute} to take back.",
                attribute = attribute.abbreviation()
            ),
            Self::UnknownSkill(id) => {
                text!("Unknown skill {id} among the picks.", id = Text::quoted(id))
            }
            Self::TooFewPicks { picked, needed } => text!(
                "Pick {needed} skills for your calling; you have {picked}.",
                needed = *needed,
                picked = *picked
            ),
            Self::TooManyPicks { needed } => text!(
                "Your calling picks only {needed} skills. Drop one to make room.",
                needed = *needed
            ),
            Self::PickRepeated(skill) => about(text!("The skill {skill} is picked twice."), *skill),
            Self::PickOutsidePool(skill) => about(
                text!("The skill {skill} is outside your calling's pool."),
                *skill,
            ),
            Self::PickGranted(skill) => about(
                text!("The skill {skill} is already granted by your race."),
                *skill,
            ),
            Self::NoBonusSkill => text!("Choose a bonus skill."),
            Self::UnknownBonusSkill(id) => {
                text!("Unknown bonus skill {id}.", id = Text::quoted(id))
            }
            Self::BonusNotOffered(race) => {
                text!(
                    "The {race} race has no bonus skill.",
                    race = race.clone().lower()
                )
            }
            Self::BonusAlreadyHeld(skill) => about(
                text!("You already hold {skill}. It can't be both a pick and the bonus skill."),
                *skill,
            ),
        }
    }
}

fn about(message: Text, skill: Skill) -> Text {
    message.with("skill", skill.label())
}

fn expected_type(field: CreationKey) -> Text {
    match field {
        CreationKey::Name
        | CreationKey::RaceId
        | CreationKey::CallingId
        | CreationKey::BonusSkill => text!("text"),
        CreationKey::Seed => text!("a whole number"),
        CreationKey::Spend => text!("a dictionary of points by attribute"),
        CreationKey::Skills => text!("a list of skill ids"),
    }
}
