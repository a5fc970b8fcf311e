//! Makes random characters and names from a seed.

use kernel::dice::Dice;

use super::{ATTRIBUTE_POINTS, Draft, Edit};
use crate::common::streams::Stream;
use crate::common::tables::{Attribute, Skill, Table};
use crate::content::{CallingId, Catalogue, Content, Origin, RaceId};

/// Makes a random draft. It is finished and legal, unless `origin` allows no calling.
pub fn random_draft(content: &Content, origin: &Origin, seed: i64) -> Draft {
    random_draft_of(content, origin, seed, None, None)
}

/// Makes a draft as [`random_draft`] does, but with the race or the calling fixed if it is given.
pub fn random_draft_of(
    content: &Content,
    origin: &Origin,
    seed: i64,
    race: Option<&RaceId>,
    calling: Option<&CallingId>,
) -> Draft {
    let mut dice = Stream::RandomCharacter.dice(seed);
    let mut draft = Draft::with_seed(seed);
    apply_one(
        content,
        &mut draft,
        &mut dice,
        content
            .races
            .iter()
            .filter(|option| race.is_none_or(|race| *race == option.id))
            .map(|race| Edit::Race(race.id.clone())),
    );
    apply_one(
        content,
        &mut draft,
        &mut dice,
        origin
            .callings(content)
            .into_iter()
            .filter(|option| calling.is_none_or(|calling| *calling == option.id))
            .map(|calling| Edit::Calling(calling.id.clone())),
    );

    for _ in 0..draft.choices().picks_needed(content) {
        let picked = draft.choices().skills.clone();
        let unpicked = Skill::ALL.iter().filter(|skill| !picked.contains(skill));
        apply_one(
            content,
            &mut draft,
            &mut dice,
            unpicked.copied().map(Edit::ToggleSkill),
        );
    }
    apply_one(
        content,
        &mut draft,
        &mut dice,
        Skill::ALL.iter().copied().map(Edit::ToggleBonus),
    );

    // Points go where a player would put them: mostly on the primary attribute.
    if let Some(primary) = draft
        .choices()
        .calling_in(content)
        .map(|calling| calling.primary)
    {
        for _ in 0..ATTRIBUTE_POINTS {
            apply_one(
                content,
                &mut draft,
                &mut dice,
                [primary, primary, Attribute::Con].map(Edit::Raise),
            );
        }
    }
    draft.set_name(suggest_name(content, draft.choices().race.as_ref(), seed));
    draft
}

/// Picks a random name that suits `race`.
pub fn suggest_name(content: &Content, race: Option<&RaceId>, seed: i64) -> String {
    let mut dice = Stream::Name.dice(seed);
    let names = race
        .and_then(|race| content.races.by_id(race))
        .or(content.races.first())
        .map(|race| &race.names);
    let parts = names.map(|names| [dice.pick(&names.given), dice.pick(&names.family)]);
    let parts: Vec<_> = parts.into_iter().flatten().flatten().cloned().collect();
    if parts.is_empty() {
        "Stranger".into()
    } else {
        parts.join(" ")
    }
}

/// Applies one of the `edits` that the draft accepts, if there is any.
fn apply_one(
    content: &Content,
    draft: &mut Draft,
    dice: &mut Dice,
    edits: impl IntoIterator<Item = Edit>,
) {
    let outcomes: Vec<_> = edits
        .into_iter()
        .filter_map(|edit| draft.after(content, edit).ok())
        .collect();
    if let Some(outcome) = dice.pick(&outcomes) {
        draft.clone_from(outcome);
    }
}
