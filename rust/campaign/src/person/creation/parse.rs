//! Reads a creation dictionary, which anything may have produced.

use super::{Choices, Field, Loose, Refusal, check};
use crate::common::tables::{Attribute, Scores, Skill, Table};
use crate::content::{BuildConstraints, Origin};

/// The legal choices in `creation`, or everything that is wrong with it.
pub fn read(origin: &Origin, creation: impl Loose) -> Result<Choices, Vec<Refusal>> {
    let keys: [_; Field::ALL.len()] = std::array::from_fn(|place| Field::ALL[place].id());
    let (values, has_others) = creation.fields(keys).ok_or([Refusal::NotADictionary])?;
    let mut refusals = Vec::new();
    if has_others {
        let keys = creation.entries().into_iter().flatten().map(|(key, _)| key);
        let unknown = keys.filter(|key| Field::from_id(key).is_none());
        refusals.extend(unknown.map(|key| Refusal::UnknownKey(key.into())));
    }

    let mut choices = Choices::default();
    let mut unread = Vec::new();
    for (&field, value) in Field::ALL.iter().zip(&values) {
        let value = value.as_ref().ok_or(Refusal::MissingKey(field));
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
    /// The parts of a script's origin dictionary that bear on a campaign. Other keys are its own.
    pub fn from_dictionary(origin: impl Loose) -> Result<Self, Refusal> {
        let ([id, name], _) = origin.fields(["id", "name"]).unwrap_or_default();
        Ok(Self {
            id: id.and_then(string).unwrap_or_default(),
            name: name.and_then(string).unwrap_or_default(),
            ..Self::constraints_of(origin)?
        })
    }

    /// Only the part that decides whether a creation is legal.
    pub fn constraints_of(origin: impl Loose) -> Result<Self, Refusal> {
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

fn read_field(choices: &mut Choices, field: Field, value: &impl Loose) -> Result<(), Refusal> {
    let text = || value.text().ok_or(Refusal::WrongType(field));
    match field {
        Field::Name => choices.name = text()?.into(),
        Field::RaceId => choices.race = optional_row(&text()?, Refusal::UnknownRace)?,
        Field::CallingId => choices.calling = optional_row(&text()?, Refusal::UnknownCalling)?,
        Field::BonusSkill => {
            choices.bonus_skill = optional_row(&text()?, Refusal::UnknownBonusSkill)?
        }
        Field::Seed => choices.seed = whole_number(value, field)?.ok_or(Refusal::SeedNotWhole)?,
        Field::Spend => choices.spend = spend(value)?,
        Field::Skills => choices.skills = skills(value)?,
    }
    Ok(())
}

fn spend(value: &impl Loose) -> Result<Scores, Refusal> {
    let mut spend = Scores::default();
    for (id, points) in value.entries().ok_or(Refusal::WrongType(Field::Spend))? {
        let attribute: Attribute = row(&id, Refusal::UnknownAttribute)?;
        match whole_number(&points, Field::Spend)? {
            None => return Err(Refusal::SpendNotWhole(attribute)),
            Some(..0) => return Err(Refusal::SpendNegative(attribute)),
            Some(points) => spend.set(attribute, points.try_into().unwrap_or(u32::MAX)),
        }
    }
    Ok(spend)
}

fn skills<L: Loose>(value: &L) -> Result<Vec<Skill>, Refusal> {
    let wrong_type = || Refusal::WrongType(Field::Skills);
    let skill = |id: L| row(&id.text().ok_or_else(wrong_type)?, Refusal::UnknownSkill);
    value.items().ok_or_else(wrong_type)?.map(skill).collect()
}

/// A part of an origin, which may be absent or null but not of another type.
fn optional<L: Loose, T>(part: Option<L>, read: fn(&L) -> Option<T>) -> Result<Option<T>, Refusal> {
    match part.as_ref().and_then(read) {
        None if part.is_some_and(|it| !it.is_null()) => Err(Refusal::MalformedOrigin),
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
fn whole_number(value: &impl Loose, field: Field) -> Result<Option<i64>, Refusal> {
    let number = value.number().ok_or(Refusal::WrongType(field))?;
    let float = number.as_f64().ok_or(Refusal::WrongType(field))?;
    Ok(number
        .as_i64()
        .or((float.fract() == 0.0).then_some(float as i64)))
}

fn row<T: Table>(id: &str, unknown: fn(String) -> Refusal) -> Result<T, Refusal> {
    T::from_id(id).ok_or_else(|| unknown(id.to_owned()))
}

fn optional_row<T: Table>(id: &str, unknown: fn(String) -> Refusal) -> Result<Option<T>, Refusal> {
    (!id.is_empty()).then(|| row(id, unknown)).transpose()
}
