//! Reads a creation dictionary, which anything may have produced.

use super::{Choices, CreationKey, CreationRefusal, Loose, check};
use crate::common::tables::{Attribute, Scores, Skill, Table};
use crate::content::{BuildConstraints, Origin};

/// The legal choices in `creation`, or everything that is wrong with it.
pub fn read(origin: &Origin, creation: impl Loose) -> Result<Choices, Vec<CreationRefusal>> {
    let keys: [_; CreationKey::ALL.len()] =
        std::array::from_fn(|place| CreationKey::ALL[place].id());
    let (values, has_others) = creation
        .fields(keys)
        .ok_or([CreationRefusal::NotADictionary])?;
    let mut refusals = Vec::new();
    if has_others {
        let keys = creation.entries().into_iter().flatten().map(|(key, _)| key);
        let unknown = keys.filter(|key| CreationKey::from_id(key).is_none());
        refusals.extend(unknown.map(|key| CreationRefusal::UnknownKey(key.into())));
    }

    let mut choices = Choices::default();
    let mut unread = Vec::new();
    for (&field, value) in CreationKey::ALL.iter().zip(&values) {
        let value = value.as_ref().ok_or(CreationRefusal::MissingKey(field));
        if let Err(refusal) = value.and_then(|value| read_field(&mut choices, field, value)) {
            refusals.push(refusal);
            unread.push(field);
        }
    }

    // A field that couldn't be read has its error already; it isn't also left to choose.
    let is_news = |refusal: &CreationRefusal| {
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
    /// The parts of a script's origin dictionary that bear on a campaign. Other keys are its own.
    pub fn from_dictionary(origin: impl Loose) -> Result<Self, CreationRefusal> {
        let ([id, name], _) = origin.fields(["id", "name"]).unwrap_or_default();
        Ok(Self {
            id: id.and_then(string).unwrap_or_default(),
            name: name.and_then(string).unwrap_or_default(),
            ..Self::constraints_of(origin)?
        })
    }

    /// Only the part that decides whether a creation is legal.
    pub fn constraints_of(origin: impl Loose) -> Result<Self, CreationRefusal> {
        let ([constraints], _) = origin.fields(["build_constraints"]).unwrap_or_default();
        let allowed = optional(constraints, |it| it.fields(["allowed_callings"]))?;
        let allowed_callings = optional(allowed.and_then(|([ids], _)| ids), strings)?;
        Ok(Self {
            build_constraints: BuildConstraints { allowed_callings },
            ..Self::default()
        })
    }
}

/// A seed as a player types or pastes it.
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
    choices: &mut Choices,
    field: CreationKey,
    value: &impl Loose,
) -> Result<(), CreationRefusal> {
    let text = || value.text().ok_or(CreationRefusal::WrongType(field));
    match field {
        CreationKey::Name => choices.name = text()?.into(),
        CreationKey::RaceId => choices.race = optional_row(&text()?, CreationRefusal::UnknownRace)?,
        CreationKey::CallingId => {
            choices.calling = optional_row(&text()?, CreationRefusal::UnknownCalling)?
        }
        CreationKey::BonusSkill => {
            choices.bonus_skill = optional_row(&text()?, CreationRefusal::UnknownBonusSkill)?
        }
        CreationKey::Seed => {
            choices.seed = whole_number(value, field)?.ok_or(CreationRefusal::SeedNotWhole)?
        }
        CreationKey::Spend => choices.spend = spend(value)?,
        CreationKey::Skills => choices.skills = skills(value)?,
    }
    Ok(())
}

fn spend(value: &impl Loose) -> Result<Scores, CreationRefusal> {
    let mut spend = Scores::default();
    for (id, points) in value
        .entries()
        .ok_or(CreationRefusal::WrongType(CreationKey::Spend))?
    {
        let attribute: Attribute = row(&id, CreationRefusal::UnknownAttribute)?;
        match whole_number(&points, CreationKey::Spend)? {
            None => return Err(CreationRefusal::SpendNotWhole(attribute)),
            Some(..0) => return Err(CreationRefusal::SpendNegative(attribute)),
            Some(points) => spend.set(attribute, points.try_into().unwrap_or(u32::MAX)),
        }
    }
    Ok(spend)
}

fn skills<L: Loose>(value: &L) -> Result<Vec<Skill>, CreationRefusal> {
    let wrong_type = || CreationRefusal::WrongType(CreationKey::Skills);
    let skill = |id: L| {
        row(
            &id.text().ok_or_else(wrong_type)?,
            CreationRefusal::UnknownSkill,
        )
    };
    value.items().ok_or_else(wrong_type)?.map(skill).collect()
}

/// A part of an origin, which may be absent or null but not of another type.
fn optional<L: Loose, T>(
    part: Option<L>,
    read: fn(&L) -> Option<T>,
) -> Result<Option<T>, CreationRefusal> {
    match part.as_ref().and_then(read) {
        None if part.is_some_and(|it| !it.is_null()) => Err(CreationRefusal::MalformedOrigin),
        read => Ok(read),
    }
}

fn string(value: impl Loose) -> Option<String> {
    value.text().map(String::from)
}

fn strings(value: &impl Loose) -> Option<Vec<String>> {
    value.items()?.map(string).collect()
}

/// Nothing for a fraction. Godot's JSON turns every number into a float, so whole floats count.
fn whole_number(value: &impl Loose, field: CreationKey) -> Result<Option<i64>, CreationRefusal> {
    let number = value.number().ok_or(CreationRefusal::WrongType(field))?;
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
