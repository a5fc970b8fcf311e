//! What makes choices legal. Every such rule is here, once.

use super::{Choices, Refusal};
use crate::common::tables::{Skill, Table};
use crate::content::Origin;

/// The points that a player may add to the roll.
pub const POINTS: u32 = 3;
pub const LONGEST_NAME: usize = 40;
/// Larger integers don't survive a trip through JSON.
const SEED_LIMIT: u64 = 1 << 53;

/// Everything wrong with `choices`, in the order that the screen asks for them.
pub fn refusals(origin: &Origin, choices: &Choices) -> Vec<Refusal> {
    let mut refusals = Vec::new();
    refusals.extend(choices.race.is_none().then_some(Refusal::NoRace));
    refusals.extend(calling(origin, choices).err());
    refusals.extend(build(choices));
    refusals.extend(seed(choices.seed).err());
    refusals.extend(name(&choices.name).err());
    refusals
}

/// The rules on skills and points: the ones that a draft never lets an edit break.
pub fn build(choices: &Choices) -> Vec<Refusal> {
    let mut refusals = picks(choices);
    refusals.extend(bonus_skill(choices).err());
    refusals.extend(pick_count(choices).err());
    refusals.extend((choices.spend.total() > POINTS).then_some(Refusal::Overspent));
    // A broken rule says more than a choice that is still to make, and picks come before the bonus.
    refusals.sort_by_key(|refusal| (refusal.is_unfinished(), *refusal == Refusal::NoBonusSkill));
    refusals
}

pub fn seed(seed: i64) -> Result<(), Refusal> {
    if seed.unsigned_abs() >= SEED_LIMIT {
        return Err(Refusal::SeedTooLarge);
    }
    Ok(())
}

pub fn name(name: &str) -> Result<(), Refusal> {
    if name
        .chars()
        .all(|letter| letter.is_whitespace() || is_invisible(letter))
    {
        Err(Refusal::NoName)
    } else if name.chars().any(is_control) {
        Err(Refusal::ControlInName)
    } else if name.trim().chars().count() > LONGEST_NAME {
        Err(Refusal::NameTooLong)
    } else {
        Ok(())
    }
}

fn calling(origin: &Origin, choices: &Choices) -> Result<(), Refusal> {
    match choices.calling {
        Some(calling) if origin.allows(calling) => Ok(()),
        _ if origin.callings().is_empty() => Err(Refusal::NoCallingAllowed),
        Some(calling) => Err(Refusal::CallingBarred(calling)),
        None => Err(Refusal::NoCalling),
    }
}

fn picks(choices: &Choices) -> Vec<Refusal> {
    let mut refusals = Vec::new();
    let mut seen = [false; Skill::ALL.len()];
    for &skill in &choices.skills {
        let refusal = if std::mem::replace(&mut seen[skill as usize], true) {
            Some(Refusal::PickRepeated(skill))
        } else if choices.is_granted(skill) {
            Some(Refusal::PickGranted(skill))
        } else if choices.calling.is_some() && !choices.skill_pool().contains(&skill) {
            Some(Refusal::PickOutsidePool(skill))
        } else {
            None
        };
        refusals.extend(refusal.filter(|refusal| !refusals.contains(refusal)));
    }
    refusals
}

fn pick_count(choices: &Choices) -> Result<(), Refusal> {
    let (picked, needed) = (choices.skills.len(), choices.picks_needed());
    if picked < needed {
        Err(Refusal::TooFewPicks { picked, needed })
    } else if picked > needed && choices.calling.is_some() {
        Err(Refusal::TooManyPicks { needed })
    } else {
        Ok(())
    }
}

fn bonus_skill(choices: &Choices) -> Result<(), Refusal> {
    let Some(race) = choices.race else {
        return Ok(());
    };
    match (race.rules().wants_bonus_skill, choices.bonus_skill) {
        (true, None) => Err(Refusal::NoBonusSkill),
        (false, Some(_)) => Err(Refusal::BonusNotOffered(race)),
        (true, Some(skill)) if choices.skills.contains(&skill) || choices.is_granted(skill) => {
            Err(Refusal::BonusAlreadyHeld(skill))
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
