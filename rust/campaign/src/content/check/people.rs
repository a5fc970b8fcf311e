//! The check of people's definitions.

use kernel::content::ContentError;
use kernel::effects::{Action, Effect, GrantKind};

use super::Report;
use crate::company::Post;
use crate::content::battle::{DANGER, FOES, STATUSES};
use crate::content::people::{
    AILMENTS, CHANNELS, FLAGS, FOUNDATIONS, ITEMS, POSTS, RITES, SKILLS, TECHNIQUES, TRAITS,
};
use crate::content::saga::DIFFICULTIES;
use crate::content::{Catalogue, Content, Definition, Outcome, PLANET_KINDS};
use crate::people::{AILMENTS_OF_THE_RULES, Channel, EQUIPPED};
use crate::tables::{Skill, Table};

/// A list of effects: its file, its owner's id, and the locals that it may read.
type Listed<'a> = (&'static str, &'a str, &'a [Effect], &'static [&'static str]);

/// Unknown channels and loops. These are reported on loading too, since they give wrong numbers.
pub fn effect_errors(content: &Content) -> Vec<ContentError> {
    let (people, battle) = (&content.people, &content.battle);
    let mut lists: Vec<Listed> = Vec::new();
    macro_rules! list {
        ($($entries:expr => $file:ident reads $locals:expr;)*) => {$(
            lists.extend($entries.iter().map(|it| -> Listed { ($file, it.id(), &it.effects, $locals) }));
        )*};
    }
    list! {
        people.foundations => FOUNDATIONS reads &[];
        people.flags => FLAGS reads &[];
        people.traits => TRAITS reads &[];
        people.ailments => AILMENTS reads &[];
        people.posts => POSTS reads &[];
        people.items => ITEMS reads &["quality"];
        content.saga.difficulties => DIFFICULTIES reads &[];
        battle.foes => FOES reads &[DANGER];
        battle.statuses => STATUSES reads &[DANGER];
    }
    lists.extend(
        people
            .skills
            .iter()
            .map(|it| -> Listed { (SKILLS, it.id.id(), &it.effects, &["rank"]) }),
    );

    let mut errors = Vec::new();
    for &(file, id, effects, locals) in &lists {
        for (index, effect) in effects.iter().enumerate() {
            let unknown = people.engine.unknown_in(effect, locals);
            let field = format!("{id}.effects[{index}]");
            errors.extend(
                unknown
                    .iter()
                    .map(|error| ContentError::new(file, error.to_string()).in_field(&field)),
            );
        }
    }
    let all = || {
        lists.iter().flat_map(|&(file, id, effects, _)| {
            effects.iter().map(move |effect| (file, id, effect))
        })
    };
    let is_granted = |name: &str| {
        all().any(|(_, _, it)| matches!(&it.action, Action::Grant(grant) if grant.kind == GrantKind::Tag && grant.name == name))
    };
    let conditions = all().flat_map(|(file, id, it)| {
        it.when
            .iter()
            .chain(&it.unless)
            .map(move |name| (file, id, name))
    });
    let needs = people
        .items
        .iter()
        .filter_map(|it| Some((ITEMS, it.id(), it.recipe.as_ref()?.needs.as_ref()?)));
    for (file, id, name) in conditions
        .chain(needs)
        .filter(|&(_, _, name)| name != EQUIPPED && !is_granted(name))
    {
        errors.push(
            ContentError::new(
                file,
                format!("`{name}` is not `{EQUIPPED}`, and nothing grants such a tag"),
            )
            .in_field(id),
        );
    }
    let together = people.engine.check(all().map(|(_, _, effect)| effect));
    errors.extend(
        together
            .iter()
            .map(|error| ContentError::new(CHANNELS, error.to_string())),
    );
    errors
}

impl Report {
    pub(super) fn people(&mut self, content: &Content) {
        let people = &content.people;
        self.definitions(&people.channels, CHANNELS);
        self.definitions(&people.flags, FLAGS);
        self.definitions(&people.traits, TRAITS);
        self.definitions(&people.ailments, AILMENTS);
        self.definitions(&people.techniques, TECHNIQUES);
        self.definitions(&people.items, ITEMS);
        self.definitions(&people.rites, RITES);
        self.definitions(&people.posts, POSTS);

        for channel in Channel::ALL {
            self.require(
                people.channels.by_id(channel.id()).is_some(),
                CHANNELS,
                channel.id(),
                "is missing, and the rules read it",
            );
        }
        for &post in Post::ALL {
            self.require(people.post(post).is_some(), POSTS, post.id(), "is missing");
        }
        for &skill in Skill::ALL {
            self.require(
                people.skill(skill).is_some(),
                SKILLS,
                skill.id(),
                "is missing",
            );
        }
        self.references(content);
    }

    fn references(&mut self, content: &Content) {
        let people = &content.people;
        for each in &people.traits {
            for into in each
                .changes
                .iter()
                .filter_map(|turning| turning.into.as_ref())
            {
                self.refers(&people.traits, into, TRAITS, &each.id);
            }
            for affinity in &each.affinities {
                let is_known = people.skills.iter().any(|skill| affinity.touches(skill));
                self.require(
                    is_known,
                    TRAITS,
                    &each.id,
                    &format!("no skill has the tag or family `{}`", affinity.toward),
                );
            }
        }
        for (each, scar) in people
            .ailments
            .iter()
            .filter_map(|it| Some((it, it.scar.as_ref()?)))
        {
            self.refers(&people.traits, scar, AILMENTS, &each.id);
        }
        for rite in &people.rites {
            if let Outcome::Bestow(condition) = &rite.outcome {
                self.refers(&people.ailments, condition, RITES, &rite.id);
            }
        }
        for kind in &content.planet_kinds {
            for harm in &kind.hazard.harms {
                self.refers(
                    &people.ailments,
                    &harm.ailment,
                    &kernel::content::entry_path(PLANET_KINDS, &kind.id),
                    "hazard.harms",
                );
            }
        }
        for id in AILMENTS_OF_THE_RULES {
            self.require(
                people.ailments.by_id(id).is_some(),
                AILMENTS,
                id,
                "is missing, and the rules give it",
            );
        }
    }

    pub(super) fn definitions<T: Definition>(&mut self, all: &[T], file: &str) {
        for (index, each) in all.iter().enumerate() {
            self.written(
                &each.name().to_string(),
                file,
                &format!("{}.name", each.id()),
            );
            self.written(
                &each.blurb().to_string(),
                file,
                &format!("{}.blurb", each.id()),
            );
            self.require(
                all[..index].by_id(each.id()).is_none(),
                file,
                each.id(),
                "is defined twice",
            );
        }
    }

    pub(super) fn refers<T: Definition>(&mut self, all: &[T], id: &str, file: &str, field: &str) {
        self.require(
            all.by_id(id).is_some(),
            file,
            field,
            &format!("refers to `{id}`, which is not defined"),
        );
    }
}
