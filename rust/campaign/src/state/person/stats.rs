//! A person as sources for the effects engine, and the numbers that come out.

use compact_str::{CompactString, CompactStringExt, ToCompactString};
use kernel::effects::{Edge, Effect, GrantKind, Resolved, Source, resolve};
use kernel::text;

use super::Person;
use super::roll::Roll;
use crate::common::tables::{Attribute, Channel, Pool, Scores, Table};
use crate::content::{Catalogue, Content, Definition, EQUIPPED};

/// Room for a veteran's, so that the list is not moved as it grows.
const USUAL_SOURCES: usize = 48;
const TRAINED_SAVE: i64 = 2;
const HEALTH_PER_HIT_DIE_SIDE: i64 = 2;
const MANA_PER_CASTING_POINT: i64 = 2;

#[derive(Debug)]
pub struct Stats {
    pub resolved: Resolved,
}

impl Stats {
    /// No content can push a value that the rules use past this, so their sums can't overflow.
    const LARGEST: i64 = 100_000;

    pub fn of(content: &Content, person: &Person) -> Self {
        Self::from_sources(content, Self::sources(content, person))
    }

    pub(crate) fn sources<'a>(content: &'a Content, person: &Person) -> Vec<Source<'a>> {
        let mut sources = Vec::with_capacity(USUAL_SOURCES);
        add_innate_sources(&mut sources, content, person);
        add_acquired_sources(&mut sources, content, person);
        sources
    }

    pub(crate) fn from_sources(content: &Content, sources: Vec<Source>) -> Self {
        Self {
            resolved: resolve(&content.people.engine, sources),
        }
    }

    pub fn get(&self, channel: Channel) -> i64 {
        self.resolved
            .value(channel.id())
            .clamp(-Self::LARGEST, Self::LARGEST)
    }

    /// The chance in a hundred of a roll on `channel`, once advantage or disadvantage is counted.
    pub fn with_advantage(&self, channel: Channel, plain: u32) -> u32 {
        match self.resolved.edge(channel.id()) {
            Some(Edge::Advantage) => 100 - (100 - plain).pow(2).div_ceil(100),
            Some(Edge::Disadvantage) => plain.pow(2).div_ceil(100),
            None => plain,
        }
    }

    pub fn mana_cost(&self, mana: u16) -> i64 {
        let efficiency = self.get(Channel::ManaEfficiency).max(1);
        (i64::from(mana) * 100 + efficiency / 2) / efficiency
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.resolved.has(GrantKind::Tag, tag)
    }

    pub fn maximum(&self, pool: Pool) -> i64 {
        self.get(pool.maximum()).max(0)
    }

    pub fn strain(&self, person: &Person, pool: Pool) -> i64 {
        person
            .strain
            .get(&pool)
            .copied()
            .unwrap_or_default()
            .min(self.maximum(pool))
    }

    /// The number shown beside the maximum.
    pub fn current(&self, person: &Person, pool: Pool) -> i64 {
        let strain = self.strain(person, pool);
        if pool.fills() {
            strain
        } else {
            self.maximum(pool) - strain
        }
    }

    /// Empty, or for fatigue and exposure full.
    pub fn is_spent(&self, person: &Person, pool: Pool) -> bool {
        self.strain(person, pool) >= self.maximum(pool)
    }
}

/// The roll, the race and the calling, whose mechanics are in the tables. A key's leading digit
/// puts the steps of a breakdown in the order of a life.
fn add_innate_sources<'a>(sources: &mut Vec<Source<'a>>, content: &'a Content, person: &Person) {
    let character = &person.character;
    let roll = Roll::new(character.seed());
    let (race, calling) = (character.race().rules(), character.calling().rules());
    let add = |channel: Channel, amount: i64| Effect::add(channel.id(), amount);
    let scores = |scores: Scores| {
        Vec::from_iter(
            scores
                .iter()
                .map(|(it, &score)| Effect::add(it.id(), score.into())),
        )
    };

    let poison = add(Channel::PoisonResist, race.poison_save_bonus.into());
    let saves = Attribute::ALL
        .iter()
        .map(|&it| add(Channel::save(it), race.save_bonus.into()));
    let blood = Vec::from_iter(saves.chain([poison]));

    let health = HEALTH_PER_HIT_DIE_SIDE * i64::from(calling.hit_die);
    let mana = calling.casting_stat.map(|it| {
        let score = i64::from(roll.scores_with(&character.spend)[it]);
        add(Channel::MaxMana, MANA_PER_CASTING_POINT * score)
    });
    let saves = calling.saves.map(|it| add(Channel::save(it), TRAINED_SAVE));
    let trade = [add(Channel::MaxHealth, health)].into_iter();
    let trade = Vec::from_iter(trade.chain(saves).chain(mana));

    sources.extend([
        Source::new("0 rolled", text!("Rolled"), scores(roll.scores())),
        Source::new("0 spent", text!("Points spent"), scores(character.spend)),
        Source::new("2 race", content.races.name(character.race()), blood),
        Source::new(
            "3 calling",
            content.callings.name(character.calling()),
            trade,
        ),
    ]);
    let flags = race
        .flags
        .iter()
        .filter_map(|flag| content.people.flags.by_id(flag.id()));
    sources.extend(flags.map(|it| source("2", it, &it.effects)));
    sources.extend(
        content
            .people
            .foundations
            .iter()
            .map(|it| source("1", it, &it.effects)),
    );
}

fn add_acquired_sources<'a>(sources: &mut Vec<Source<'a>>, content: &'a Content, person: &Person) {
    let people = &content.people;
    let traits = person
        .traits
        .iter()
        .filter_map(|id| people.traits.by_id(id));
    sources.extend(traits.map(|it| source("4", it, &it.effects)));
    for skill in &people.skills {
        let rank = person.skill_progress(skill.id).rank();
        if rank == 0 {
            continue;
        }
        let label = text!(
            "{skill}, rank {rank}",
            skill = skill.id.label().capitalised(),
            rank = rank
        );
        sources.push(Source {
            locals: vec![("rank", rank.into())],
            ..Source::new(key(["5", skill.id.id()]), label, &skill.effects)
        });
    }
    for (place, item) in person.gear.iter().enumerate() {
        let Some(kind) = people.items.by_id(&item.kind) else {
            continue;
        };
        let own = key(["6", kind.id(), &place.to_compact_string()]);
        sources.push(Source::new(
            key([&own, "weight"]),
            kind.name(),
            vec![Effect::add(Channel::Load.id(), kind.weight.into())],
        ));
        sources.push(Source {
            states: Vec::from_iter(item.is_equipped().then_some(EQUIPPED)),
            locals: vec![("quality", item.worn_quality())],
            ..Source::new(own, kind.name(), &kind.effects)
        });
    }
    sources.extend(
        people
            .post(person.assignment.post())
            .map(|it| source("7", it, &it.effects)),
    );
    let ailments = person
        .ailments
        .keys()
        .filter_map(|id| people.ailments.by_id(id));
    sources.extend(ailments.map(|it| source("8", it, &it.effects)));
}

/// The words with spaces between. `format!` would cost more than resolving the source does.
fn key<const N: usize>(words: [&str; N]) -> CompactString {
    words.join_compact(" ")
}

pub(crate) fn source<'a>(
    rank: &str,
    definition: &impl Definition,
    effects: &'a [Effect],
) -> Source<'a> {
    Source::new(key([rank, definition.id()]), definition.name(), effects)
}
