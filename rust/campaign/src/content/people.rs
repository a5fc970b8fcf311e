//! The definitions that people and their company are made from.

use kernel::content::Library;
use kernel::effects::{Channels, Effect, Formula};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{AilmentId, Catalogue, ItemId, Move, RiteId, StatusId, TechniqueId, TraitId};
use crate::common::tables::{Armor, Calling, MAX_DANGER, Pool, Post, RestKind, Skill, Talent};

pub(crate) const CHANNELS: &str = "people/channels.json";
pub(crate) const FOUNDATIONS: &str = "people/foundations.json";
pub(crate) const FLAGS: &str = "people/flags.json";
pub(crate) const SKILLS: &str = "people/skills.json";
pub(crate) const TRAITS: &str = "people/traits.json";
pub(crate) const AILMENTS: &str = "people/ailments.json";
pub(crate) const TECHNIQUES: &str = "people/techniques.json";
pub(crate) const ITEMS: &str = "people/items.json";
pub(crate) const RITES: &str = "company/rites.json";
pub(crate) const POSTS: &str = "company/posts.json";

/// The state of an item that is worn and not broken.
pub(crate) const EQUIPPED: &str = "equipped";

pub(crate) const HUNGRY: AilmentId = AilmentId::new("hungry");
pub(crate) const EXHAUSTED: AilmentId = AilmentId::new("exhausted");
pub(crate) const WOUNDED: AilmentId = AilmentId::new("wounded");
/// What someone exhausted gets for working at the forge.
pub(crate) const BURNED: AilmentId = AilmentId::new("burned_hands");
/// The ailments that rules give, rather than content.
pub const BUILT_IN_AILMENTS: [AilmentId; 4] = [HUNGRY, EXHAUSTED, WOUNDED, BURNED];

/// Each list keeps the order of its file, which is the order that screens show.
#[derive(Clone, Debug, Default)]
pub struct PeopleContent {
    pub channels: Vec<ChannelDef>,
    pub engine: Channels,
    /// The sources that everyone has: what each attribute gives, burden, and the lower limits.
    pub foundations: Vec<EffectBundle>,
    pub flags: Vec<EffectBundle>,
    pub skills: Vec<SkillDef>,
    pub traits: Vec<TraitDef>,
    pub ailments: Vec<AilmentDef>,
    pub techniques: Vec<TechniqueDef>,
    pub items: Vec<ItemDef>,
    pub rites: Vec<RiteDef>,
    pub posts: Vec<PostDef>,
}

impl PeopleContent {
    pub(super) fn read(library: &mut Library) -> Self {
        let channels: Vec<ChannelDef> = library.all(CHANNELS);
        Self {
            engine: Channels::new(
                channels
                    .iter()
                    .map(|channel| (channel.id.clone(), channel.base.clone())),
            ),
            channels,
            foundations: library.all(FOUNDATIONS),
            flags: library.all(FLAGS),
            skills: library.all(SKILLS),
            traits: library.all(TRAITS),
            ailments: library.all(AILMENTS),
            techniques: library.all(TECHNIQUES),
            items: library.all(ITEMS),
            rites: library.all(RITES),
            posts: library.all(POSTS),
        }
    }

    pub fn post(&self, post: Post) -> Option<&PostDef> {
        self.posts.by_id(post.into())
    }

    pub fn skill(&self, skill: Skill) -> Option<&SkillDef> {
        self.skills.iter().find(|definition| definition.id == skill)
    }
}

definition!(ChannelDef {
    group: ChannelGroup,
    unit: String,
    base: Formula
});
table!(ChannelGroup {
    Attribute,
    Pool,
    Recovery,
    Field,
    Work,
    Battle,
    Magic
});

definition!(
    /// A source with nothing but effects.
    EffectBundle { effects: Vec<Effect> }
);

/// Its effects may read `rank`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillDef {
    pub id: Skill,
    #[schemars(extend("x-id" = true))]
    pub family: String,
    #[schemars(extend("x-id" = true))]
    pub tags: Vec<String>,
    pub exercise: Exercise,
    pub effects: Vec<Effect>,
}

/// The practice that lifts a skill past a plateau.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub name: String,
    pub blurb: String,
    pub hours: u16,
}

definition!(TraitDef(TraitId) {
    group: TraitGroup,
    effects: Vec<Effect>,
    #[serde(default)]
    affinities: Vec<Affinity>,
    /// How it is come by, if not at birth or as a scar.
    earned: Option<TraitUnlock>,
    #[serde(default)]
    changes: Vec<TraitChange>,
});
table!(TraitGroup {
    Origin,
    Background,
    Personality,
    Acquired
});
table!(
    /// The major events, which add, remove and transform traits.
    Milestone { Conquest, Collapse, Breakthrough, Cleansing,
 Victory, Defeat, Flight
    }
);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Affinity {
    /// A skill's tag or family.
    #[schemars(extend("x-id" = true))]
    pub toward: String,
    /// Added to a learning rate of 100.
    pub bias: i16,
}

impl Affinity {
    pub(crate) fn applies_to(&self, skill: &SkillDef) -> bool {
        skill.family == self.toward || skill.tags.contains(&self.toward)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraitUnlock {
    pub on: Milestone,
    pub times: u32,
}

/// Without `into`, the trait just goes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraitChange {
    pub on: Milestone,
    #[schemars(extend("x-gives" = "traits"))]
    pub into: Option<TraitId>,
}

definition!(AilmentDef(AilmentId) {
    kind: AilmentKind,
    hours: u16,
    effects: Vec<Effect>,
    /// A good thing to have.
    #[serde(default)]
    is_boon: bool,
    /// Health lost each hour.
    #[serde(default)]
    drain: u16,
    #[serde(default)]
    ended_by: Vec<Remedy>,
    /// The trait that it leaves if it heals untended.
    #[schemars(extend("x-gives" = "traits"))]
    scar: Option<TraitId>,
});
table!(AilmentKind { Condition, Injury });
table!(Remedy {
    ShortRest,
    LongRest,
    Tending,
    Cleansing
});

definition!(TechniqueDef(TechniqueId) {
    learned: TechniqueUnlock,
    /// The uses in battle that prove it.
    proof: u16,
    trains: Skill,
    #[serde(rename = "move")]
    action: Move,
});

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TechniqueUnlock {
    Talent(Talent),
    /// At this rank.
    Skill(Skill, u32),
    /// By proving this technique.
    After(#[schemars(extend("x-reads" = "techniques"))] TechniqueId),
    /// Never: it is had only while some source grants the action of its id.
    Granted,
}

definition!(
    /// Its effects may read `quality`, and depend on `equipped`.
    ItemDef(ItemId) {
        slot: Slot,
        weight: u16,
        armor: Option<Armor>,
        /// Without one, it can only be found.
recipe: Option<Recipe>,
/// The least danger at which it turns up as loot, if it does.
#[schemars(range(min = 0, max = MAX_DANGER))]
found: Option<u16>,
/// A status that its wearer begins each battle with.
#[schemars(extend("x-gives" = "statuses"))]
bestows: Option<StatusId>,
        /// The callings that start with one.
        #[serde(default)]
        issued_to: Vec<Calling>,
        effects: Vec<Effect>,
    }
);
impl ItemDef {
    /// No calling wears armour above its weight.
    pub(crate) fn is_wearable_by(&self, calling: Calling) -> bool {
        self.armor
            .is_none_or(|armor| armor <= calling.rules().armor)
    }
}

table!(Slot {
    Weapon,
    Body,
    Tool,
    Charm
});

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub ore: u16,
    pub hours: u8,
    /// A tag that the maker, someone in Camp or a workshop must supply.
    #[schemars(extend("x-id" = true))]
    pub needs: Option<String>,
}

definition!(RiteDef(RiteId) {
    mana: u16,
    uses: u8,
    refill: RestKind,
    trains: Skill,
    outcome: RiteEffect
});

/// What a rite does to everyone aboard. Amounts and hours scale with ritual power.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RiteEffect {
    Restore { pool: Pool, amount: u16 },
    Tend { hours: u16 },
    Cleanse,
    Bestow(#[schemars(extend("x-gives" = "ailments"))] AilmentId),
}

definition!(PostDef { trains: Vec<Skill>, effects: Vec<Effect> });
