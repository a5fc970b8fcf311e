//! Makes random characters and names from a seed.

use kernel::dice::Dice;

use super::{ATTRIBUTE_POINTS, Draft, Edit};
use crate::common::streams::Stream;
use crate::common::tables::{Attribute, Calling, Race, Skill, Table};
use crate::content::{Content, Origin};

/// Makes a random draft. It is finished and legal, unless `origin` allows no calling.
pub fn random_draft(content: &Content, origin: &Origin, seed: i64) -> Draft {
    random_draft_of(content, origin, seed, None, None)
}

/// Makes a draft as [`random_draft`] does, but with the race or the calling fixed if it is given.
pub fn random_draft_of(
    content: &Content,
    origin: &Origin,
    seed: i64,
    race: Option<Race>,
    calling: Option<Calling>,
) -> Draft {
    let mut dice = Stream::RandomCharacter.dice(seed);
    let mut draft = Draft::with_seed(seed);
    apply_one(
        &mut draft,
        &mut dice,
        Race::ALL
            .iter()
            .copied()
            .filter(|&option| race.is_none_or(|race| race == option))
            .map(Edit::Race),
    );
    apply_one(
        &mut draft,
        &mut dice,
        origin
            .callings()
            .into_iter()
            .filter(|&option| calling.is_none_or(|calling| calling == option))
            .map(Edit::Calling),
    );

    for _ in 0..draft.choices().picks_needed() {
        let picked = draft.choices().skills.clone();
        let unpicked = Skill::ALL.iter().filter(|skill| !picked.contains(skill));
        apply_one(
            &mut draft,
            &mut dice,
            unpicked.copied().map(Edit::ToggleSkill),
        );
    }
    apply_one(
        &mut draft,
        &mut dice,
        Skill::ALL.iter().copied().map(Edit::ToggleBonus),
    );

    // Points go where a player would put them: mostly on the primary attribute.
    if let Some(primary) = draft
        .choices()
        .calling
        .map(|calling| calling.rules().primary)
    {
        for _ in 0..ATTRIBUTE_POINTS {
            apply_one(
                &mut draft,
                &mut dice,
                [primary, primary, Attribute::Con].map(Edit::Raise),
            );
        }
    }
    draft.set_name(suggest_name(content, draft.choices().race, seed));
    draft
}

/// Picks a random name that suits `race`.
pub fn suggest_name(content: &Content, race: Option<Race>, seed: i64) -> String {
    let mut dice = Stream::Name.dice(seed);
    let names = content.names(race.unwrap_or(Race::Human));
    let parts = names.map(|names| [dice.pick(&names.given), dice.pick(&names.family)]);
    let parts: Vec<_> = parts.into_iter().flatten().flatten().cloned().collect();
    if parts.is_empty() {
        "Stranger".into()
    } else {
        parts.join(" ")
    }
}

/// Applies one of the `edits` that the draft accepts, if there is any.
fn apply_one(draft: &mut Draft, dice: &mut Dice, edits: impl IntoIterator<Item = Edit>) {
    let outcomes: Vec<_> = edits
        .into_iter()
        .filter_map(|edit| draft.after(edit).ok())
        .collect();
    if let Some(outcome) = dice.pick(&outcomes) {
        draft.clone_from(outcome);
    }
}
