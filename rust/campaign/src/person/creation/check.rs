//! The rules that make a new character legal. Each is written only here.

use super::{Choices, CreationRefusal};
use crate::common::tables::{Skill, Table};
use crate::content::Origin;

/// The points that a player may add to the roll.
pub(crate) const ATTRIBUTE_POINTS: u32 = 3;
/// The most characters in a name.
pub(crate) const MAX_NAME_LENGTH: usize = 40;
/// Larger integers don't survive a trip through JSON.
const SEED_LIMIT: u64 = 1 << 53;

/// Lists everything wrong with `choices`, in the order that the screen asks for them.
pub fn refusals(origin: &Origin, choices: &Choices) -> Vec<CreationRefusal> {
    let mut refusals = Vec::new();
    refusals.extend(choices.race.is_none().then_some(CreationRefusal::NoRace));
    refusals.extend(calling(origin, choices).err());
    refusals.extend(build(choices));
    refusals.extend(seed(choices.seed).err());
    refusals.extend(name(&choices.name).err());
    refusals
}

/// Checks the rules on skills and points, which a draft never lets an edit break.
pub(crate) fn build(choices: &Choices) -> Vec<CreationRefusal> {
    let mut refusals = picks(choices);
    refusals.extend(bonus_skill(choices).err());
    refusals.extend(pick_count(choices).err());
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

fn calling(origin: &Origin, choices: &Choices) -> Result<(), CreationRefusal> {
    match choices.calling {
        Some(calling) if origin.allows(calling) => Ok(()),
        _ if origin.callings().is_empty() => Err(CreationRefusal::NoCallingAllowed),
        Some(calling) => Err(CreationRefusal::CallingBarred(calling)),
        None => Err(CreationRefusal::NoCalling),
    }
}

fn picks(choices: &Choices) -> Vec<CreationRefusal> {
    let mut refusals = Vec::new();
    let mut seen = [false; Skill::ALL.len()];
    for &skill in &choices.skills {
        let refusal = if std::mem::replace(&mut seen[skill as usize], true) {
            Some(CreationRefusal::PickRepeated(skill))
        } else if choices.is_granted(skill) {
            Some(CreationRefusal::PickGranted(skill))
        } else if choices.calling.is_some() && !choices.skill_pool().contains(&skill) {
            Some(CreationRefusal::PickOutsidePool(skill))
        } else {
            None
        };
        refusals.extend(refusal.filter(|refusal| !refusals.contains(refusal)));
    }
    refusals
}

fn pick_count(choices: &Choices) -> Result<(), CreationRefusal> {
    let (picked, needed) = (choices.skills.len(), choices.picks_needed());
    if picked < needed {
        Err(CreationRefusal::TooFewPicks { picked, needed })
    } else if picked > needed && choices.calling.is_some() {
        Err(CreationRefusal::TooManyPicks { needed })
    } else {
        Ok(())
    }
}

fn bonus_skill(choices: &Choices) -> Result<(), CreationRefusal> {
    let Some(race) = choices.race else {
        return Ok(());
    };
    match (race.rules().wants_bonus_skill, choices.bonus_skill) {
        (true, None) => Err(CreationRefusal::NoBonusSkill),
        (false, Some(_)) => Err(CreationRefusal::BonusNotOffered(race)),
        (true, Some(skill)) if choices.skills.contains(&skill) || choices.is_granted(skill) => {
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
