//! A person as sources for the effects engine, and the numbers that come out.

use kernel::effects::{Edge, Effect, GrantKind, Resolved, Source, resolve};
use kernel::text;

use super::Person;
use crate::character::roll::Roll;
use crate::content::{Catalogue, Content, Definition, EQUIPPED};
use crate::tables::{Attribute, Channel, Pool, Scores, Table};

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
        let mut sources = born_sources(content, person);
        sources.extend(lived_sources(content, person));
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
    pub fn with_edge(&self, channel: Channel, plain: u32) -> u32 {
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
fn born_sources<'a>(content: &'a Content, person: &Person) -> Vec<Source<'a>> {
    let character = &person.character;
    let (race, calling) = (character.race().rules(), character.calling().rules());
    let add = |channel: Channel, amount: i64| Effect::add(channel.id(), amount);
    let scores = |scores: Scores| {
        Vec::from_iter(
            scores
                .iter()
                .map(|(it, &score)| Effect::add(it.id(), score.into())),
        )
    };

    let mut blood = vec![add(Channel::PoisonResist, race.poison_save_bonus.into())];
    blood.extend(
        Attribute::ALL
            .iter()
            .map(|&it| add(Channel::save(it), race.save_bonus.into())),
    );
    let mut trade = vec![add(
        Channel::MaxHealth,
        HEALTH_PER_HIT_DIE_SIDE * i64::from(calling.hit_die),
    )];
    trade.extend(calling.saves.map(|it| add(Channel::save(it), TRAINED_SAVE)));
    let casting = calling
        .casting_stat
        .map(|it| i64::from(character.attributes()[it]));
    trade.extend(casting.map(|score| add(Channel::MaxMana, MANA_PER_CASTING_POINT * score)));

    let mut sources = vec![
        Source::new(
            "0 rolled",
            text!("Rolled"),
            scores(Roll::new(character.seed()).scores()),
        ),
        Source::new("0 spent", text!("Points spent"), scores(character.spend)),
        Source::new("2 race", content.races.name(character.race()), blood),
        Source::new(
            "3 calling",
            content.callings.name(character.calling()),
            trade,
        ),
    ];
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
    sources
}

fn lived_sources<'a>(content: &'a Content, person: &Person) -> Vec<Source<'a>> {
    let people = &content.people;
    let traits = person
        .traits
        .iter()
        .filter_map(|id| people.traits.by_id(id));
    let mut sources: Vec<_> = traits.map(|it| source("4", it, &it.effects)).collect();
    for skill in &people.skills {
        let rank = person.track(skill.id).rank();
        let label = text!(
            "{skill}, rank {rank}",
            skill = skill.id.label().capitalised(),
            rank = rank
        );
        let source = Source::new(format!("5 {}", skill.id.id()), label, &skill.effects);
        sources.extend((rank > 0).then(|| Source {
            locals: vec![("rank", rank.into())],
            ..source
        }));
    }
    for (place, item) in person.gear.iter().enumerate() {
        let Some(kind) = people.items.by_id(&item.kind) else {
            continue;
        };
        let key = format!("6 {} {place}", kind.id);
        sources.push(Source::new(
            format!("{key} weight"),
            kind.name(),
            vec![Effect::add(Channel::Load.id(), kind.weight.into())],
        ));
        sources.push(Source {
            states: Vec::from_iter(item.is_equipped().then_some(EQUIPPED)),
            locals: vec![("quality", item.worn_quality())],
            ..Source::new(key, kind.name(), &kind.effects)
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
    sources
}

pub(crate) fn source<'a>(
    rank: &str,
    definition: &impl Definition,
    effects: &'a [Effect],
) -> Source<'a> {
    Source::new(
        format!("{rank} {}", definition.id()),
        definition.name(),
        effects,
    )
}
