//! Reads the creation and origin dictionaries that scripts pass in. Nothing in them is trusted.

use serde_json::Value;

use super::{Choices, CreationKey, CreationRefusal, FACE_KEY, check};
use crate::common::tables::{Attribute, Scores, Skill, Table};
use crate::content::{BuildConstraints, Content, Origin};

/// Reads legal choices from a creation dictionary.
///
/// # Errors
///
/// Fails with every missing, unknown or mistyped key, and every rule that the choices break.
pub fn read(
    content: &Content,
    origin: &Origin,
    creation: &Value,
) -> Result<Choices, Vec<CreationRefusal>> {
    let creation = creation
        .as_object()
        .ok_or([CreationRefusal::NotADictionary])?;
    // One pass over the keys costs far less than hashing each of them.
    let (mut values, mut face, mut refusals) = ([None; CreationKey::ALL.len()], None, Vec::new());
    for (key, value) in creation {
        match CreationKey::from_id(key) {
            Some(field) => values[field as usize] = Some(value),
            None if key == FACE_KEY => face = Some(value),
            None => refusals.push(CreationRefusal::UnknownKey(key.clone())),
        }
    }
    let mut choices = Choices::default();
    let mut unread = Vec::new();
    for &field in CreationKey::ALL {
        let value = values[field as usize].ok_or(CreationRefusal::MissingKey(field));
        if let Err(refusal) =
            value.and_then(|value| read_field(content, &mut choices, field, value))
        {
            refusals.push(refusal);
            unread.push(field);
        }
    }
    if let Some(value) = face {
        let number = whole_number(value, CreationKey::Seed).ok().flatten();
        choices.face = number.and_then(|number| number.try_into().ok());
        refusals.extend(choices.face.is_none().then_some(CreationRefusal::BadFace));
    }

    // A field that couldn't be read has its error already; it isn't also left to choose.
    let is_news = |refusal: &CreationRefusal| {
        !refusal
            .unfinished_field()
            .is_some_and(|field| unread.contains(&field))
    };
    refusals.extend(
        check::refusals(content, origin, &choices)
            .into_iter()
            .filter(is_news),
    );
    if refusals.is_empty() {
        Ok(choices)
    } else {
        Err(refusals)
    }
}

impl Origin {
    /// Reads the id, name and constraints from a script's origin dictionary, and ignores other
    /// keys.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::constraints_of`] does.
    pub fn from_dictionary(origin: &Value) -> Result<Self, CreationRefusal> {
        Ok(Self {
            id: string(&origin["id"]).unwrap_or_default(),
            name: string(&origin["name"]).unwrap_or_default(),
            ..Self::constraints_of(origin)?
        })
    }

    /// Reads only the build constraints from a script's origin dictionary.
    ///
    /// # Errors
    ///
    /// [`CreationRefusal::MalformedOrigin`] if they are present but of the wrong type.
    pub fn constraints_of(origin: &Value) -> Result<Self, CreationRefusal> {
        let constraints = &origin["build_constraints"];
        optional(constraints, Value::as_object)?;
        let allowed_callings = optional(&constraints["allowed_callings"], strings)?;
        Ok(Self {
            build_constraints: BuildConstraints { allowed_callings },
            ..Self::default()
        })
    }
}

/// Parses a seed that a player typed or pasted.
///
/// # Errors
///
/// Fails if it is not a whole number, or is too large to survive JSON.
pub fn read_seed(typed: &str) -> Result<i64, CreationRefusal> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match typed.trim().parse::<i64>() {
        Ok(seed) => check::seed(seed).map(|()| seed),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
            Err(CreationRefusal::SeedTooLarge)
        }
        Err(_) => Err(CreationRefusal::SeedNotWhole),
    }
}

fn read_field(
    content: &Content,
    choices: &mut Choices,
    field: CreationKey,
    value: &Value,
) -> Result<(), CreationRefusal> {
    let text = || value.as_str().ok_or(CreationRefusal::WrongType(field));
    match field {
        CreationKey::Name => choices.name = text()?.into(),
        CreationKey::RaceId | CreationKey::CallingId if text()?.is_empty() => {}
        CreationKey::RaceId => choices.race = Some(check::known_race(content, text()?)?.id.clone()),
        CreationKey::CallingId => {
            choices.calling = Some(check::known_calling(content, text()?)?.id.clone())
        }
        CreationKey::BonusSkill => {
            choices.bonus_skill = optional_row(text()?, CreationRefusal::UnknownBonusSkill)?
        }
        CreationKey::Seed => {
            choices.seed = whole_number(value, field)?.ok_or(CreationRefusal::SeedNotWhole)?
        }
        CreationKey::Spend => choices.spend = spend(value)?,
        CreationKey::Skills => choices.skills = skills(value)?,
    }
    Ok(())
}

fn spend(value: &Value) -> Result<Scores, CreationRefusal> {
    let mut spend = Scores::default();
    for (id, points) in value
        .as_object()
        .ok_or(CreationRefusal::WrongType(CreationKey::Spend))?
    {
        let attribute: Attribute = row(id, CreationRefusal::UnknownAttribute)?;
        match whole_number(points, CreationKey::Spend)? {
            None => return Err(CreationRefusal::SpendNotWhole(attribute)),
            Some(..0) => return Err(CreationRefusal::SpendNegative(attribute)),
            Some(points) => spend.set(attribute, points.try_into().unwrap_or(u32::MAX)),
        }
    }
    Ok(spend)
}

fn skills(value: &Value) -> Result<Vec<Skill>, CreationRefusal> {
    let wrong_type = || CreationRefusal::WrongType(CreationKey::Skills);
    let skill = |id: &Value| {
        row(
            id.as_str().ok_or_else(wrong_type)?,
            CreationRefusal::UnknownSkill,
        )
    };
    value
        .as_array()
        .ok_or_else(wrong_type)?
        .iter()
        .map(skill)
        .collect()
}

/// Reads a part of an origin, which may be absent or null but not of another type.
fn optional<'a, T>(
    part: &'a Value,
    read: fn(&'a Value) -> Option<T>,
) -> Result<Option<T>, CreationRefusal> {
    (!part.is_null())
        .then(|| read(part).ok_or(CreationRefusal::MalformedOrigin))
        .transpose()
}

fn string(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn strings(value: &Value) -> Option<Vec<String>> {
    value.as_array()?.iter().map(string).collect()
}

/// Reads an integer, or `None` for a fraction. Godot's JSON turns every number into a float, so
/// whole floats count.
fn whole_number(value: &Value, field: CreationKey) -> Result<Option<i64>, CreationRefusal> {
    let number = value.as_number().ok_or(CreationRefusal::WrongType(field))?;
    let float = number.as_f64().ok_or(CreationRefusal::WrongType(field))?;
    Ok(number
        .as_i64()
        .or((float.fract() == 0.0).then_some(float as i64)))
}

fn row<T: Table>(id: &str, unknown: fn(String) -> CreationRefusal) -> Result<T, CreationRefusal> {
    T::from_id(id).ok_or_else(|| unknown(id.to_owned()))
}

fn optional_row<T: Table>(
    id: &str,
    unknown: fn(String) -> CreationRefusal,
) -> Result<Option<T>, CreationRefusal> {
    (!id.is_empty()).then(|| row(id, unknown)).transpose()
}
