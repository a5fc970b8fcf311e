//! Reads a creation dictionary, which anything may have produced.

use serde::Deserialize;
use serde_json::Value;

use super::{Choices, Field, Refusal, check};
use crate::content::{BuildConstraints, Origin};
use crate::tables::{Attribute, Scores, Skill, Table};

/// The legal choices in `creation`, or everything that is wrong with it.
pub fn read(origin: &Origin, creation: &Value) -> Result<Choices, Vec<Refusal>> {
    let entries = creation.as_object().ok_or([Refusal::NotADictionary])?;
    let unknown_keys = entries.keys().filter(|key| Field::from_id(key).is_none());
    let mut refusals: Vec<_> = unknown_keys.cloned().map(Refusal::UnknownKey).collect();

    let mut choices = Choices::default();
    let mut unread = Vec::new();
    for &field in Field::ALL {
        let value = entries.get(field.id()).ok_or(Refusal::MissingKey(field));
        if let Err(refusal) = value.and_then(|value| read_field(&mut choices, field, value)) {
            refusals.push(refusal);
            unread.push(field);
        }
    }

    // A field that couldn't be read has its error already; it isn't also left to choose.
    let is_news = |refusal: &Refusal| {
        !refusal
            .unfinished_field()
            .is_some_and(|field| unread.contains(&field))
    };
    refusals.extend(
        check::refusals(origin, &choices)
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
    /// The parts of a script's origin dictionary that bear on creation. Other keys are its own.
    pub fn from_dictionary(origin: &Value) -> Result<Self, Refusal> {
        let text = |key| origin[key].as_str().unwrap_or_default().to_owned();
        let constraints = &origin["build_constraints"];
        let allowed_callings = Option::deserialize(&constraints["allowed_callings"])
            .ok()
            .filter(|_| constraints.is_null() || constraints.is_object())
            .ok_or(Refusal::MalformedOrigin)?;
        Ok(Self {
            id: text("id"),
            name: text("name"),
            build_constraints: BuildConstraints { allowed_callings },
            ..Self::default()
        })
    }
}

/// A seed as a player types or pastes it.
pub fn read_seed(typed: &str) -> Result<i64, Refusal> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match typed.trim().parse::<i64>() {
        Ok(seed) => check::seed(seed).map(|()| seed),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
            Err(Refusal::SeedTooLarge)
        }
        Err(_) => Err(Refusal::SeedNotWhole),
    }
}

fn read_field(choices: &mut Choices, field: Field, value: &Value) -> Result<(), Refusal> {
    let text = || value.as_str().ok_or(Refusal::WrongType(field));
    match field {
        Field::Name => choices.name = text()?.to_owned(),
        Field::RaceId => choices.race = optional_row(text()?, Refusal::UnknownRace)?,
        Field::CallingId => choices.calling = optional_row(text()?, Refusal::UnknownCalling)?,
        Field::BonusSkill => {
            choices.bonus_skill = optional_row(text()?, Refusal::UnknownBonusSkill)?
        }
        Field::Seed => choices.seed = whole_number(value, field)?.ok_or(Refusal::SeedNotWhole)?,
        Field::Spend => choices.spend = spend(value)?,
        Field::Skills => choices.skills = skills(value)?,
    }
    Ok(())
}

fn spend(value: &Value) -> Result<Scores, Refusal> {
    let mut spend = Scores::default();
    for (id, points) in value.as_object().ok_or(Refusal::WrongType(Field::Spend))? {
        let attribute: Attribute = row(id, Refusal::UnknownAttribute)?;
        match whole_number(points, Field::Spend)? {
            None => return Err(Refusal::SpendNotWhole(attribute)),
            Some(..0) => return Err(Refusal::SpendNegative(attribute)),
            Some(points) => spend.set(attribute, points.try_into().unwrap_or(u32::MAX)),
        }
    }
    Ok(spend)
}

fn skills(value: &Value) -> Result<Vec<Skill>, Refusal> {
    let wrong_type = || Refusal::WrongType(Field::Skills);
    let skill = |id: &Value| row(id.as_str().ok_or_else(wrong_type)?, Refusal::UnknownSkill);
    value
        .as_array()
        .ok_or_else(wrong_type)?
        .iter()
        .map(skill)
        .collect()
}

/// Nothing for a fraction. Godot's JSON turns every number into a float, so whole floats count.
fn whole_number(value: &Value, field: Field) -> Result<Option<i64>, Refusal> {
    let float = value.as_f64().ok_or(Refusal::WrongType(field))?;
    Ok(value
        .as_i64()
        .or((float.fract() == 0.0).then_some(float as i64)))
}

fn row<T: Table>(id: &str, unknown: fn(String) -> Refusal) -> Result<T, Refusal> {
    T::from_id(id).ok_or_else(|| unknown(id.to_owned()))
}

fn optional_row<T: Table>(id: &str, unknown: fn(String) -> Refusal) -> Result<Option<T>, Refusal> {
    (!id.is_empty()).then(|| row(id, unknown)).transpose()
}
