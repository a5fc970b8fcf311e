//! Describes what an edit to a draft would change, before it is made.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Skill, Table};
use crate::content::{Content, RaceDef};
use crate::person::creation::{Choices, Draft, Edit, character};
use crate::state::{Assignment, Person};
use crate::view::text::{changes_in_brief, channel_changes, character};

/// How many changed channels fit under the name field.
const MAX_CHANGES: usize = 3;

/// The effect of `edit` on `draft`, or the reason why it would be refused.
pub(crate) fn preview(content: &Content, draft: &Draft, edit: &Edit) -> Text {
    let next = match draft.after(content, edit.clone()) {
        Ok(next) => next,
        Err(refusal) => return refusal.text(),
    };
    let (before, after) = (draft.choices(), next.choices());
    let change = match *edit {
        Edit::Race(ref id) => race_change(
            content,
            before.race_in(content),
            content.races.or_stand_in(id),
        ),
        Edit::Calling(ref id) => character::talent(content, content.callings.or_stand_in(id)),
        Edit::Raise(attribute) | Edit::Lower(attribute) => text!(
            "{attribute} goes from {old} to {new}.",
            attribute = content.glossary.attributes.name(attribute),
            old = draft.scores()[attribute],
            new = next.scores()[attribute],
        ),
        Edit::ToggleSkill(skill) | Edit::ToggleBonus(skill) => {
            let gained = held(after).any(|held| held == skill);
            let learn = text!("Learn {skill}.", skill = skill.label());
            let blurb = content.glossary.skills.blurb(skill);
            Text::join(" ", gained.then_some(learn).into_iter().chain([blurb]))
        }
        Edit::Face(_) => text!("Shows another face. Your roll stays as it is."),
        Edit::Reroll(_) => text!("Rolls all five scores again and returns the points you spent."),
    };
    let kept =
        |skill: &Skill| held(after).any(|held| held == *skill) || after.is_granted(content, *skill);
    let dropped = held(before).filter(|skill| !kept(skill)).map(Skill::label);
    let numbers = match (edit, person(content, before), person(content, after)) {
        (Edit::Reroll(_) | Edit::Face(_), ..) | (_, None, _) | (.., None) => Text::default(),
        (_, Some(old), Some(new)) => {
            changes_in_brief(channel_changes(content, &old, &new), MAX_CHANGES)
        }
    };
    Text::join(
        " ",
        [
            change,
            listed(text!("{list}."), [numbers]),
            listed(text!("Drops {list}."), dropped),
        ],
    )
}

/// The person that these choices would make as they stand, for the effects engine to measure.
pub(super) fn person(content: &Content, choices: &Choices) -> Option<Person> {
    Some(Person::new(
        content,
        character(choices)?,
        Assignment::Party,
        0,
    ))
}

fn race_change(content: &Content, old: Option<&RaceDef>, new: &RaceDef) -> Text {
    let (had, has) = (
        old.map(|old| character::race_traits(content, old))
            .unwrap_or_default(),
        character::race_traits(content, new),
    );
    let advice = Text::phrase(new.plays.clone());
    if old.is_some_and(|old| old.id == new.id) {
        return Text::join(" ", [advice, listed(text!("You have {list}."), has)]);
    }
    let only_in = |these: &[Text], those: &[Text]| -> Vec<Text> {
        these
            .iter()
            .filter(|line| !those.contains(line))
            .cloned()
            .collect()
    };
    let gained = listed(text!("Gain {list}."), only_in(&has, &had));
    Text::join(
        " ",
        [
            advice,
            gained,
            listed(text!("Lose {list}."), only_in(&had, &has)),
        ],
    )
}

fn held(choices: &Choices) -> impl Iterator<Item = Skill> {
    choices.skills.iter().copied().chain(choices.bonus_skill)
}

/// `sentence` with its `{list}` filled, or nothing when there is nothing to list.
fn listed(sentence: Text, items: impl IntoIterator<Item = Text>) -> Text {
    match Text::join(", ", items) {
        list if list.is_empty() => list,
        list => sentence.with("list", list),
    }
}
