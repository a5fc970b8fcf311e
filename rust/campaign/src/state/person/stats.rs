//! Computes a person's stats, by handing their race, calling, traits, gear and ailments to the
//! effects engine.

use compact_str::ToCompactString;
use kernel::effects::{Edge, Effect, EffectSource, GrantKind, Resolved, resolve};
use kernel::text;

use super::roll::Roll;
use super::{EffectLayer, Person};
use crate::common::tables::{Attribute, Channel, Pool, Scores, Table};
use crate::content::{Catalogue, Content, Definition, EQUIPPED};

/// Enough capacity for a veteran's effect sources, so that the list is not reallocated.
const USUAL_SOURCES: usize = 48;
const TRAINED_SAVE: i64 = 2;
const HEALTH_PER_HIT_DIE_SIDE: i64 = 2;
const MANA_PER_CASTING_POINT: i64 = 2;

/// The computed channels and grants of a person or a fighter.
#[derive(Debug)]
pub struct Stats {
    pub resolved: Resolved,
}

impl Stats {
    /// No content can push a value that the rules use past this, so their sums can't overflow.
    const LARGEST: i64 = 100_000;

    /// Computes a person's stats, without the cache.
    pub fn of(content: &Content, person: &Person) -> Self {
        Self::from_sources(content, Self::sources(content, person))
    }

    pub(crate) fn sources<'a>(content: &'a Content, person: &Person) -> Vec<EffectSource<'a>> {
        let mut sources = Vec::with_capacity(USUAL_SOURCES);
        add_innate_sources(&mut sources, content, person);
        add_acquired_sources(&mut sources, content, person);
        sources
    }

    pub(crate) fn from_sources(content: &Content, sources: Vec<EffectSource>) -> Self {
        Self {
            resolved: resolve(&content.people.engine, sources),
        }
    }

    /// Returns a channel's value, clamped to a range that is safe for arithmetic.
    pub fn get(&self, channel: Channel) -> i64 {
        self.resolved
            .value(channel.id())
            .clamp(-Self::LARGEST, Self::LARGEST)
    }

    /// Adjusts the percent chance `plain` for any advantage or disadvantage on `channel`.
    pub(crate) fn with_advantage(&self, channel: Channel, plain: u32) -> u32 {
        match self.resolved.edge(channel.id()) {
            Some(Edge::Advantage) => 100 - (100 - plain).pow(2).div_ceil(100),
            Some(Edge::Disadvantage) => plain.pow(2).div_ceil(100),
            None => plain,
        }
    }

    /// Returns a mana cost after mana efficiency.
    pub(crate) fn mana_cost(&self, mana: u16) -> i64 {
        let efficiency = self.get(Channel::ManaEfficiency).max(1);
        (i64::from(mana) * 100 + efficiency / 2) / efficiency
    }

    /// Whether some effect grants this tag.
    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.resolved.has(GrantKind::Tag, tag)
    }

    /// Returns a pool's maximum.
    pub fn maximum(&self, pool: Pool) -> i64 {
        self.get(pool.maximum()).max(0)
    }

    /// Returns how far a pool is from its best value.
    pub fn strain(&self, person: &Person, pool: Pool) -> i64 {
        person
            .strain
            .get(&pool)
            .copied()
            .unwrap_or_default()
            .min(self.maximum(pool))
    }

    /// Returns a pool's current value, as the player sees it.
    pub fn current(&self, person: &Person, pool: Pool) -> i64 {
        let strain = self.strain(person, pool);
        if pool.fills() {
            strain
        } else {
            self.maximum(pool) - strain
        }
    }

    /// Whether a pool is at its worst: empty, or for fatigue and exposure full.
    pub(crate) fn is_spent(&self, person: &Person, pool: Pool) -> bool {
        self.strain(person, pool) >= self.maximum(pool)
    }
}

/// Adds the roll, the race and the calling.
fn add_innate_sources<'a>(
    sources: &mut Vec<EffectSource<'a>>,
    content: &'a Content,
    person: &Person,
) {
    let character = &person.character;
    let roll = Roll::new(character.seed());
    let (race, calling) = (character.race_in(content), character.calling_in(content));
    let add = |channel: Channel, amount: i64| Effect::add(channel.id(), amount);
    let scores = |scores: Scores| {
        Vec::from_iter(
            scores
                .iter()
                .map(|(attribute, &score)| Effect::add(attribute.id(), score.into())),
        )
    };

    let poison = add(Channel::PoisonResist, race.poison_save_bonus.into());
    let saves = Attribute::ALL
        .iter()
        .map(|&attribute| add(Channel::save(attribute), race.save_bonus.into()));
    let race_effects = Vec::from_iter(saves.chain([poison]).chain(race.effects.iter().cloned()));

    let health = HEALTH_PER_HIT_DIE_SIDE * i64::from(calling.hit_die);
    let mana = calling.casting_stat.map(|attribute| {
        let score = i64::from(roll.scores_with(&character.spend)[attribute]);
        add(Channel::MaxMana, MANA_PER_CASTING_POINT * score)
    });
    let saves = calling
        .saves
        .iter()
        .map(|&attribute| add(Channel::save(attribute), TRAINED_SAVE));
    let calling_effects = [add(Channel::MaxHealth, health)].into_iter();
    let calling_effects = Vec::from_iter(
        calling_effects
            .chain(saves)
            .chain(mana)
            .chain(calling.effects.iter().cloned()),
    );

    sources.extend([
        EffectSource::new(
            EffectLayer::Roll.key("rolled"),
            text!("Rolled"),
            scores(roll.scores()),
        ),
        EffectSource::new(
            EffectLayer::Roll.key("spent"),
            text!("Points spent"),
            scores(character.spend),
        ),
        EffectSource::new(
            EffectLayer::Race.key("race"),
            content.races.name(character.race()),
            race_effects,
        ),
        EffectSource::new(
            EffectLayer::Calling.key("calling"),
            content.callings.name(character.calling()),
            calling_effects,
        ),
    ]);
    let flags = race
        .flags
        .iter()
        .filter_map(|flag| content.people.flags.by_id(flag));
    sources.extend(flags.map(|flag| EffectLayer::Race.source(flag, &flag.effects)));
    sources.extend(
        content
            .people
            .foundations
            .iter()
            .map(|foundation| EffectLayer::Foundation.source(foundation, &foundation.effects)),
    );
}

fn add_acquired_sources<'a>(
    sources: &mut Vec<EffectSource<'a>>,
    content: &'a Content,
    person: &Person,
) {
    let people = &content.people;
    let traits = person
        .traits
        .iter()
        .filter_map(|id| people.traits.by_id(id));
    sources.extend(
        traits.map(|definition| EffectLayer::Trait.source(definition, &definition.effects)),
    );
    let perks = person.perks.iter().filter_map(|id| people.perks.by_id(id));
    sources.extend(perks.map(|perk| EffectLayer::Perk.source(perk, &perk.effects)));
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
        sources.push(EffectSource {
            locals: vec![("rank", rank.into())],
            ..EffectSource::new(EffectLayer::Skill.key(skill.id.id()), label, &skill.effects)
        });
    }
    for (index, item) in person.gear.iter().enumerate() {
        let Some(kind) = people.items.by_id(&item.kind) else {
            continue;
        };
        let own = EffectLayer::Gear.key(kind.id()) + " " + &index.to_compact_string();
        sources.push(EffectSource::new(
            own.clone() + " weight",
            kind.name(),
            vec![Effect::add(Channel::Load.id(), kind.weight.into())],
        ));
        sources.push(EffectSource {
            states: Vec::from_iter(item.is_equipped().then_some(EQUIPPED)),
            locals: vec![("quality", item.worn_quality())],
            ..EffectSource::new(own, kind.name(), &kind.effects)
        });
    }
    sources.extend(
        people
            .post(person.assignment.post())
            .map(|post| EffectLayer::Post.source(post, &post.effects)),
    );
    let ailments = person
        .ailments
        .keys()
        .filter_map(|id| people.ailments.by_id(id));
    sources.extend(ailments.map(|ailment| EffectLayer::Ailment.source(ailment, &ailment.effects)));
}
