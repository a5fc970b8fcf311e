//! The check of races and callings: every pair of them must make a character who can be played.

use std::collections::BTreeSet;

use kernel::content::{Library, entry_path};
use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{Skill, Table};
use crate::content::{CallingDef, Catalogue, Content, Definition, ItemDef, Playable, RaceDef};
use crate::person::creation;

impl Report {
    pub(super) fn races_and_callings(&mut self, content: &Content, library: &Library) {
        let races = self.within_limit(&content.races);
        let callings = self.within_limit(&content.callings);
        for race in races {
            self.race(race);
        }
        for calling in callings {
            self.calling(content, calling);
            if self.picks(calling) {
                races
                    .iter()
                    .for_each(|race| self.pair(race, calling, library));
            }
        }
    }

    /// Reports too many entries or none, and returns those that are within the limit.
    fn within_limit<'a, T: Playable>(&mut self, all: &'a [T]) -> &'a [T] {
        self.require(
            !all.is_empty(),
            T::FOLDER,
            "",
            text!("needs at least one entry"),
        );
        let (within, beyond) = all.split_at(all.len().min(T::MOST));
        if let Some(first) = beyond.first() {
            let problem = text!(
                "is one too many: the game and its mods may have {most} of these together",
                most = T::MOST
            );
            self.require(false, &file_of(first), "id", problem);
        }
        within
    }

    fn prose(&mut self, entry: &impl Playable, starts_well: fn(char) -> bool, start: Text) {
        let (file, fragment) = (file_of(entry), entry.written_fragment());
        self.require_text(&entry.name().to_string(), &file, "name");
        self.require_text(&entry.blurb().to_string(), &file, "blurb");
        self.require(
            fragment.starts_with(starts_well) && fragment.ends_with('.'),
            &file,
            "fragment",
            text!(
                "must start with {start} and end with a period",
                start = start
            ),
        );
    }

    fn race(&mut self, race: &RaceDef) {
        let file = file_of(race);
        self.prose(race, char::is_uppercase, text!("a capital"));
        self.no_repeats(&race.granted_skills, &file, "granted_skills");
        self.no_repeats(&race.flags, &file, "flags");
        self.require(
            !race.faces.is_empty() && race.faces.iter().all(|build| !build.draws.is_empty()),
            &file,
            "faces",
            text!("needs at least one build, and each build needs draws"),
        );
        let names = &race.names;
        self.require(
            !names.given.is_empty(),
            &file,
            "names",
            text!("has no given names"),
        );
        // Any given name may meet any family name, so each must be legal beside the worst.
        let families = names.family.iter().map(String::as_str);
        let longest = families.clone().max_by_key(|name| name.chars().count());
        let shortest = families.clone().min_by_key(|name| name.trim().len());
        let first = names.given.first();
        let with_worst = names.given.iter().flat_map(|given| {
            [longest, shortest].map(|family| [given, family.unwrap_or_default()].join(" "))
        });
        let each_family = families.filter_map(|family| Some([first?, family].join(" ")));
        let refused = with_worst
            .chain(each_family)
            .find_map(|name| Some((creation::check_name(&name).err()?, name)));
        if let Some((refusal, name)) = refused {
            let problem = text!(
                "`{name}`: {refusal}",
                name = Text::clipped(&name, 100),
                refusal = refusal.text()
            );
            self.require(false, &file, "names", problem);
        }
    }

    fn calling(&mut self, content: &Content, calling: &CallingDef) {
        let file = file_of(calling);
        self.prose(calling, char::is_lowercase, text!("a lower-case letter"));
        self.tone(&calling.tone, &file, "tone");
        self.require(
            matches!(calling.saves[..], [first, second] if first != second),
            &file,
            "saves",
            text!("must be two different attributes"),
        );
        // A mod may change the items and techniques of the game's callings as it likes.
        if calling.is_from_a_mod() {
            self.gear(content, calling);
            let talent = content.people.techniques.by_id(&calling.talent);
            self.require(
                calling.is_caster() || talent.is_none_or(|talent| talent.action.mana == 0),
                &file,
                "casting_stat",
                text!("is needed, because the talent costs mana"),
            );
        }
    }

    fn gear(&mut self, content: &Content, calling: &CallingDef) {
        let (file, mut slots) = (file_of(calling), BTreeSet::new());
        let is_listed = |item: &&ItemDef| calling.gear.contains(&item.id);
        for item in content.people.items.iter().filter(is_listed) {
            let too_heavy = text!(
                "has {item}, which is heavier than its `armor` allows",
                item = item.name()
            );
            self.require(calling.can_wear(item), &file, "gear", too_heavy);
            let second = text!(
                "has {item} and another item for the {slot} slot",
                item = item.name(),
                slot = item.slot.label()
            );
            self.require(slots.insert(item.slot), &file, "gear", second);
        }
    }

    /// Checks a calling's picks against its own pool, and returns whether they can be made.
    fn picks(&mut self, calling: &CallingDef) -> bool {
        let file = file_of(calling);
        self.no_repeats(&calling.skill_pool, &file, "skill_pool");
        let pool = BTreeSet::from_iter(&calling.skill_pool).len();
        let is_enough = usize::from(calling.skill_count) <= pool;
        let problem = text!(
            "is {count}, but the pool has only {pool} to pick from",
            count = u32::from(calling.skill_count),
            pool = pool
        );
        self.require(is_enough, &file, "skill_count", problem);
        is_enough
    }

    /// Checks that a race leaves a calling enough skills to pick, and the calling leaves it a bonus.
    fn pair(&mut self, race: &RaceDef, calling: &CallingDef, library: &Library) {
        let count = usize::from(calling.skill_count);
        let open = Skill::ALL
            .iter()
            .filter(|skill| !race.granted_skills.contains(skill));
        let pool = open
            .clone()
            .filter(|skill| calling.skill_pool.contains(skill))
            .count();
        let problem = if pool < count {
            text!(
                "{race} leaves {calling} only {pool} of its pool to pick, and it picks {count}",
                pool = pool,
                count = count
            )
        } else if race.wants_bonus_skill && open.count() == count {
            text!("{race} and {calling} together leave no skill for the bonus")
        } else {
            return;
        };
        let problem = problem
            .with("race", race.name())
            .with("calling", calling.name());
        if library.is_modded(CallingDef::FOLDER, calling.id()) && !race.is_from_a_mod() {
            self.require(false, &file_of(calling), "skill_count", problem);
        } else {
            self.require(false, &file_of(race), "granted_skills", problem);
        }
    }

    fn no_repeats<T: Ord>(&mut self, list: &[T], file: &str, field: &str) {
        let is_distinct = BTreeSet::from_iter(list).len() == list.len();
        self.require(is_distinct, file, field, text!("has the same entry twice"));
    }
}

fn file_of<T: Playable>(entry: &T) -> String {
    entry_path(T::FOLDER, entry.id())
}
