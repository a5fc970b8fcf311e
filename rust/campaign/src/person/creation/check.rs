//! The rules that make a new character legal. Each is written only here.

use super::{Choices, CreationRefusal};
use crate::common::tables::{Skill, Table};
use crate::content::{CallingDef, Catalogue, Content, Definition, Origin, RaceDef};

/// The points that a player may add to the roll.
pub(crate) const ATTRIBUTE_POINTS: u32 = 3;
/// The most characters in a name.
pub(crate) const MAX_NAME_LENGTH: usize = 40;
/// Larger integers don't survive a trip through JSON.
const SEED_LIMIT: u64 = 1 << 53;

/// Lists everything wrong with `choices`, in the order that the screen asks for them.
pub fn refusals(content: &Content, origin: &Origin, choices: &Choices) -> Vec<CreationRefusal> {
    let mut refusals = Vec::new();
    refusals.extend(race(content, choices).err());
    refusals.extend(calling(content, origin, choices).err());
    refusals.extend(build(content, choices));
    refusals.extend(seed(choices.seed).err());
    refusals.extend(name(&choices.name).err());
    refusals
}

/// Checks the rules on skills and points, which a draft never lets an edit break.
pub(crate) fn build(content: &Content, choices: &Choices) -> Vec<CreationRefusal> {
    let mut refusals = picks(content, choices);
    refusals.extend(bonus_skill(content, choices).err());
    refusals.extend(pick_count(content, choices).err());
    refusals
        .extend((choices.spend.total() > ATTRIBUTE_POINTS).then_some(CreationRefusal::Overspent));
    // A broken rule says more than a choice that is still to make, and picks come before the bonus.
    refusals.sort_by_key(|refusal| {
        (
            refusal.is_unfinished(),
            *refusal == CreationRefusal::NoBonusSkill,
        )
    });
    refusals
}

pub(crate) fn seed(seed: i64) -> Result<(), CreationRefusal> {
    if seed.unsigned_abs() >= SEED_LIMIT {
        return Err(CreationRefusal::SeedTooLarge);
    }
    Ok(())
}

pub(crate) fn name(name: &str) -> Result<(), CreationRefusal> {
    if name
        .chars()
        .all(|letter| letter.is_whitespace() || is_invisible(letter))
    {
        Err(CreationRefusal::NoName)
    } else if name.chars().any(is_control) {
        Err(CreationRefusal::ControlInName)
    } else if name.trim().chars().count() > MAX_NAME_LENGTH {
        Err(CreationRefusal::NameTooLong)
    } else {
        Ok(())
    }
}

fn race(content: &Content, choices: &Choices) -> Result<(), CreationRefusal> {
    let id = choices.race.as_ref().ok_or(CreationRefusal::NoRace)?;
    known_race(content, id.as_str()).map(|_| ())
}

fn calling(content: &Content, origin: &Origin, choices: &Choices) -> Result<(), CreationRefusal> {
    let chosen = choices.calling.as_ref();
    match chosen
        .map(|id| known_calling(content, id.as_str()))
        .transpose()?
    {
        Some(calling) if origin.allows(content, calling) => Ok(()),
        _ if origin.callings(content).is_empty() => Err(CreationRefusal::NoCallingAllowed),
        Some(calling) => Err(CreationRefusal::CallingBarred(calling.name())),
        None => Err(CreationRefusal::NoCalling),
    }
}

pub(super) fn known_race<'a>(
    content: &'a Content,
    id: &str,
) -> Result<&'a RaceDef, CreationRefusal> {
    let race = content.races.by_id(&id.into());
    race.ok_or_else(|| CreationRefusal::UnknownRace(id.into()))
}

pub(super) fn known_calling<'a>(
    content: &'a Content,
    id: &str,
) -> Result<&'a CallingDef, CreationRefusal> {
    let calling = content.callings.by_id(&id.into());
    calling.ok_or_else(|| CreationRefusal::UnknownCalling(id.into()))
}

fn picks(content: &Content, choices: &Choices) -> Vec<CreationRefusal> {
    let mut refusals = Vec::new();
    let mut seen = [false; Skill::ALL.len()];
    for &skill in &choices.skills {
        let refusal = if std::mem::replace(&mut seen[skill as usize], true) {
            Some(CreationRefusal::PickRepeated(skill))
        } else if choices.is_granted(content, skill) {
            Some(CreationRefusal::PickGranted(skill))
        } else if choices.calling.is_some() && !choices.skill_pool(content).contains(&skill) {
            Some(CreationRefusal::PickOutsidePool(skill))
        } else {
            None
        };
        refusals.extend(refusal.filter(|refusal| !refusals.contains(refusal)));
    }
    refusals
}

fn pick_count(content: &Content, choices: &Choices) -> Result<(), CreationRefusal> {
    let (picked, needed) = (choices.skills.len(), choices.picks_needed(content));
    if picked < needed {
        Err(CreationRefusal::TooFewPicks { picked, needed })
    } else if picked > needed && choices.calling.is_some() {
        Err(CreationRefusal::TooManyPicks { needed })
    } else {
        Ok(())
    }
}

fn bonus_skill(content: &Content, choices: &Choices) -> Result<(), CreationRefusal> {
    let Some(race) = choices.race_in(content) else {
        return Ok(());
    };
    match (race.wants_bonus_skill, choices.bonus_skill) {
        (true, None) => Err(CreationRefusal::NoBonusSkill),
        (false, Some(_)) => Err(CreationRefusal::BonusNotOffered(race.name())),
        (true, Some(skill))
            if choices.skills.contains(&skill) || choices.is_granted(content, skill) =>
        {
            Err(CreationRefusal::BonusAlreadyHeld(skill))
        }
        _ => Ok(()),
    }
}

/// Includes the line separators, and the overrides that would reverse the text after a name.
fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}
