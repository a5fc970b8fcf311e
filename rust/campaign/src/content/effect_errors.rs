//! Finds effects that would give wrong numbers: those that name unknown channels or tags, and those
//! that form loops.

use std::collections::BTreeSet;

use kernel::content::{ContentError, MAX_ERRORS, did_you_mean, entry_path};
use kernel::effects::{Action, Effect, GrantKind};
use kernel::text;
use kernel::text::Text;

use super::{
    AILMENTS, CALLINGS, CHANNELS, Content, DANGER, DIFFICULTIES, Definition, EQUIPPED, FLAGS, FOES,
    FOUNDATIONS, ITEMS, PERKS, POSTS, RACES, SKILLS, STATUSES, TRAITS,
};
use crate::common::tables::Table;

/// A list of effects: its file, its owner's id, and the locals that it may read.
type EffectList<'a> = (&'static str, &'a str, &'a [Effect], &'static [&'static str]);

/// Returns every such error. They are reported on each load, and not only by the content check.
pub(crate) fn all(content: &Content) -> Vec<ContentError> {
    let (people, battle) = (&content.people, &content.battle);
    let mut lists: Vec<EffectList> = Vec::new();
    macro_rules! list {
        ($($entries:expr => $file:ident reads $locals:expr;)*) => {$(
            lists.extend($entries.iter().map(|entry| -> EffectList { ($file, entry.id(), &entry.effects, $locals) }));
        )*};
    }
    list! {
        people.foundations => FOUNDATIONS reads &[];
        people.flags => FLAGS reads &[];
        people.traits => TRAITS reads &[];
        people.perks => PERKS reads &[];
        people.ailments => AILMENTS reads &[];
        people.posts => POSTS reads &[];
        people.items => ITEMS reads &["quality"];
        content.saga.difficulties => DIFFICULTIES reads &[];
        battle.foes => FOES reads &[DANGER];
        battle.statuses => STATUSES reads &[DANGER];
    }
    list! {
        content.races => RACES reads &[];
        content.callings => CALLINGS reads &[];
    }
    lists.extend(
        people
            .skills
            .iter()
            .map(|skill| -> EffectList { (SKILLS, skill.id.id(), &skill.effects, &["rank"]) }),
    );

    let mut errors = Vec::new();
    for &(file, id, effects, locals) in &lists {
        for (index, effect) in effects.iter().enumerate() {
            if errors.len() > MAX_ERRORS {
                return errors;
            }
            let unknown = people.engine.unknown_names_in(effect, locals);
            let field = format!("effects[{index}]");
            errors.extend(
                unknown
                    .iter()
                    .map(|error| error_in(file, id, &field, error.text())),
            );
        }
    }
    let all = || {
        lists.iter().flat_map(|&(file, id, effects, _)| {
            effects.iter().map(move |effect| (file, id, effect))
        })
    };
    let tags = all().filter_map(|(.., effect)| match &effect.action {
        Action::Grant(grant) if grant.kind == GrantKind::Tag => Some(grant.name.as_str()),
        _ => None,
    });
    let tags = BTreeSet::from_iter(tags.chain([EQUIPPED]));
    let conditions = all().flat_map(|(file, id, effect)| {
        effect
            .when
            .iter()
            .chain(&effect.unless)
            .map(move |name| (file, id, name))
    });
    let needs = people
        .items
        .iter()
        .filter_map(|item| Some((ITEMS, item.id(), item.recipe.as_ref()?.needs.as_ref()?)));
    for (file, id, name) in conditions
        .chain(needs)
        .filter(|&(_, _, name)| !tags.contains(name.as_str()))
        .take(MAX_ERRORS)
    {
        errors.push(error_in(
            file,
            id,
            "",
            text!(
                "`{name}` is not `{equipped}`, and nothing grants such a tag{nearest}",
                name = Text::plain(name),
                equipped = Text::plain(EQUIPPED),
                nearest = did_you_mean(name, tags.iter().copied())
            ),
        ));
    }
    let together = people.engine.check(all().map(|(_, _, effect)| effect));
    for error in together.into_iter().take(MAX_ERRORS) {
        // A loop is closed by some effect, which is where to look first.
        let closes = |(.., effect): &(_, _, &Effect)| error.is_cycle_through(effect);
        let (file, id) = all()
            .rfind(closes)
            .map_or((CHANNELS, error.channel()), |(file, id, _)| (file, id));
        errors.push(error_in(file, id, "", error.text()));
    }
    errors
}

/// Makes an error in a field of the entry `id`. `path` is its list, or the folder that has its file.
fn error_in(path: &str, id: &str, field: &str, problem: Text) -> ContentError {
    if path.ends_with(".json") {
        ContentError::new(path, problem).in_field(format!("{id}.{field}").trim_end_matches('.'))
    } else {
        ContentError::new(entry_path(path, id), problem).in_field(field)
    }
}
