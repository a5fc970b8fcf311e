//! The definitions that people and their company are made from.

use kernel::content::Library;
use kernel::effects::{Channels, Effect, Formula};
use schemars::JsonSchema;
use serde::Deserialize;

use super::faces::FacePart;
use super::{
    AilmentId, CallingId, Catalogue, FigureId, ItemId, Move, PERKS, PerkDef, Reaction, RiteId,
    StatusId, TIES, TechniqueId, TieDef, TraitId, WANTS, WantDef,
};
use crate::common::tables::{Armor, MAX_DANGER, Pool, Post, RestKind, Skill};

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

/// The state that an item's effects can depend on: it is worn and not broken.
pub(crate) const EQUIPPED: &str = "equipped";

/// The ailment of those aboard when the supplies run out.
pub(crate) const HUNGRY: AilmentId = AilmentId::new("hungry");
/// The ailment of someone whose fatigue is full.
pub(crate) const EXHAUSTED: AilmentId = AilmentId::new("exhausted");
/// The ailment of someone who lost all their health.
pub(crate) const WOUNDED: AilmentId = AilmentId::new("wounded");
/// The ailment of someone who crafts while they have the `clumsy` tag.
pub(crate) const BURNED: AilmentId = AilmentId::new("burned_hands");
/// The ailments that rules give, rather than content.
pub const BUILT_IN_AILMENTS: [AilmentId; 4] = [HUNGRY, EXHAUSTED, WOUNDED, BURNED];

/// The definitions that describe people. Each list keeps the order of its file, which is the order
/// that screens show.
#[derive(Clone, Debug, Default)]
pub struct PeopleContent {
    pub channels: Vec<ChannelDef>,
    /// The channels, prepared for the effects engine.
    pub engine: Channels,
    /// The effects that everyone has, such as what each attribute gives and the penalty for a heavy
    /// load.
    pub foundations: Vec<EffectBundle>,
    pub flags: Vec<EffectBundle>,
    pub skills: Vec<SkillDef>,
    pub traits: Vec<TraitDef>,
    pub ailments: Vec<AilmentDef>,
    pub techniques: Vec<TechniqueDef>,
    pub items: Vec<ItemDef>,
    pub perks: Vec<PerkDef>,
    pub ties: Vec<TieDef>,
    pub wants: Vec<WantDef>,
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
            perks: library.all(PERKS),
            ties: library.all(TIES),
            wants: library.all(WANTS),
            rites: library.all(RITES),
            posts: library.all(POSTS),
        }
    }

    /// Returns a post's definition, or `None` if the content lacks it.
    pub fn post(&self, post: Post) -> Option<&PostDef> {
        self.posts.by_id(post.into())
    }

    /// Returns a skill's definition, or `None` if the content lacks it.
    pub fn skill(&self, skill: Skill) -> Option<&SkillDef> {
        self.skills.iter().find(|definition| definition.id == skill)
    }
}

definition!(
    /// A stat that effects can change and formulas can read.
    ChannelDef {
        /// The section of the character screen that lists it.
        group: ChannelGroup,
        /// The word that is shown after its value.
        unit: String,
        /// Its value before any effect.
        base: Formula,
    }
);

table!(
    /// The section of the character screen that lists a channel.
    ChannelGroup { Attribute, Pool, Recovery, Field, Work, Battle, Magic }
);

definition!(
    /// A named list of effects.
    EffectBundle { effects: Vec<Effect> }
);

/// What a skill gives, and how it is learned. Its effects may read `rank`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillDef {
    pub id: Skill,
    /// The group of skills that it belongs to. A trait's affinity can name it.
    #[schemars(extend("x-id" = true))]
    pub family: String,
    /// Further words that a trait's affinity can name.
    #[schemars(extend("x-id" = true))]
    pub tags: Vec<String>,
    pub exercise: Exercise,
    pub effects: Vec<Effect>,
}

/// The practice that lets a skill grow past a plateau, which comes every three ranks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub name: String,
    pub blurb: String,
    /// The hours of practice that it takes.
    pub hours: u16,
}

definition!(
    /// A lasting feature of a person.
    TraitDef(TraitId) {
        group: TraitGroup,
        /// The parts that it puts on the face.
        #[serde(default)]
        face: Vec<FacePart>,
        effects: Vec<Effect>,
        /// The skills that it makes faster or slower to learn.
        #[serde(default)]
        affinities: Vec<Affinity>,
        #[serde(default)]
        reactions: Vec<Reaction>,
        /// The deed that gives it, which makes it a mark: only one person in a campaign earns it.
        /// Leave this out for a trait that comes at birth, as a scar or from a story event.
        earned: Option<TraitUnlock>,
        /// The milestones that remove it or turn it into another trait.
        #[serde(default)]
        changes: Vec<TraitChange>,
    }
);

table!(
    /// A kind of trait. Everyone starts with one origin, one background and one personality trait,
    /// and gains acquired traits in play.
    TraitGroup { Origin, Background, Personality, Acquired }
);

table!(
    /// A deed or a major event in a person's life. It can add, remove or transform their traits, and
    /// one that was done to or for a friend can form a tie.
    Milestone {
        /// They were in the party that took a world.
        Conquest,
        /// They lost all their health.
        Collapse,
        /// They raised a skill's plateau.
        Breakthrough,
        /// A rite cleansed them.
        Cleansing,
        /// They were in a battle that was won.
        Victory,
        /// They were in a battle that was lost.
        Defeat,
        /// They led the party in running from a battle.
        Flight,
        /// They felled a boss.
        Giantkilling,
        /// They felled three foes in one battle.
        Slaughter,
        /// They put a foe into a pit.
        Plunge,
        /// They won as the only one of three or more who still stood.
        LastStand,
        /// They beat a boss without being hit.
        Unscathed,
        /// They won with a fifth of their health or less.
        CloseCall,
        /// They took a blow for a friend.
        Shielding,
        /// They healed a friend who was down, or had a third of their health or less.
        Rescue,
        /// They felled the foe who had felled a friend.
        Vengeance,
        /// They felled a foe whom the friend beside them had just hit.
        SharedKill,
        /// They felled a foe whom a friend elsewhere had all but finished.
        StolenKill,
        /// They stood unhurt beside a friend who fell, or ran while a friend was down.
        Abandonment,
    }
);

/// A change to how fast some skills are learned.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Affinity {
    /// The tag or family of the skills that it applies to.
    #[schemars(extend("x-id" = true))]
    pub toward: String,
    /// A number that is added to the normal learning rate of 100.
    pub bias: i16,
}

impl Affinity {
    /// Whether it changes how fast `skill` is learned.
    pub(crate) fn applies_to(&self, skill: &SkillDef) -> bool {
        skill.family == self.toward || skill.tags.contains(&self.toward)
    }
}

/// A mark goes to the first person who reaches the milestone `on`, for the given number of `times`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraitUnlock {
    pub on: Milestone,
    #[serde(default = "once")]
    pub times: u32,
    /// What they did, for the chronicle. It may use `{name}`.
    pub text: Option<String>,
}

fn once() -> u32 {
    1
}

/// At the milestone `on`, the trait turns `into` another. Without `into`, it is just removed.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraitChange {
    pub on: Milestone,
    #[schemars(extend("x-gives" = "traits"))]
    pub into: Option<TraitId>,
}

definition!(
    /// A condition or an injury, which lasts for some hours of campaign time.
    AilmentDef(AilmentId) {
        kind: AilmentKind,
        /// The parts that it puts on the face.
        #[serde(default)]
        face: Vec<FacePart>,
        /// How long it lasts. An injury's time also depends on rest and healing.
        hours: u16,
        effects: Vec<Effect>,
        /// Whether it helps. A helpful one is not shown as a warning.
        #[serde(default)]
        is_boon: bool,
        /// The health that it takes each hour.
        #[serde(default)]
        drain: u16,
        /// What ends it early.
        #[serde(default)]
        ended_by: Vec<Remedy>,
        /// The trait that an injury leaves if it heals without being tended.
        #[schemars(extend("x-gives" = "traits"))]
        scar: Option<TraitId>,
    }
);

table!(
    /// A condition passes at a fixed rate. An injury heals faster with rest and tending, and may
    /// leave a scar.
    AilmentKind { Condition, Injury }
);

table!(
    /// Something that ends an ailment early.
    Remedy { ShortRest, LongRest, Tending, Cleansing }
);

definition!(
    /// A battle move that a person can learn.
    TechniqueDef(TechniqueId) {
        /// How a person comes to know it.
        learned: TechniqueUnlock,
        /// How many uses in battle prove it. Until then it takes a quarter longer.
        proof: u16,
        /// The skill that using it trains.
        trains: Skill,
        /// What it does.
        #[serde(rename = "move")]
        action: Move,
    }
);

/// How a technique is learned.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TechniqueUnlock {
    /// Those whose calling has this technique as its talent know it from the start.
    Talent(#[schemars(extend("x-reads" = "techniques"))] TechniqueId),
    /// It is learned on reaching this rank in this skill.
    Skill(Skill, u32),
    /// It is learned on proving this other technique.
    After(#[schemars(extend("x-reads" = "techniques"))] TechniqueId),
    /// It is never learned. A person has it only while an effect grants the action with its id.
    Granted,
}

definition!(
    /// A kind of gear. Its effects may read `quality`, and can be limited to when it is `equipped`.
    ItemDef(ItemId) {
        slot: Slot,
        /// What it adds to its carrier's load.
        weight: u16,
        /// Its weight class, if it is armour. Some callings can't wear the heavier classes.
        armor: Option<Armor>,
        /// How it is crafted. If left out, it can't be.
        recipe: Option<Recipe>,
        /// The lowest danger level at which a victory can offer it. If left out, it never does.
        #[schemars(range(min = 0, max = MAX_DANGER))]
        found: Option<u16>,
        /// A status that its wearer begins each battle with.
        #[schemars(extend("x-gives" = "statuses"))]
        bestows: Option<StatusId>,
        /// What a weapon or armour adds to its wearer's figure. If left out, a plain one is used.
        #[schemars(extend("x-gives" = "figures"))]
        figure: Option<FigureId>,
        /// Whether it is rare. It is then of higher quality, and a victory offers it only by chance or over a boss.
        #[serde(default)]
        is_rare: bool,
        /// The rules that it adds to a battle while it is worn.
        #[serde(default)]
        reactions: Vec<Reaction>,
        /// The parts that it puts on its wearer's face, such as a helm.
        #[serde(default)]
        face: Vec<FacePart>,
        /// The callings that begin with one. If given, it overrules the `gear` of every calling.
        #[schemars(extend("x-reads" = "callings"))]
        issued_to: Option<Vec<CallingId>>,
        effects: Vec<Effect>,
    }
);

table!(
    /// Where an item is worn. A person wears one item in each slot.
    Slot { Weapon, Body, Tool, Charm }
);

/// The ore and the hours that it takes to craft an item.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub ore: u16,
    pub hours: u8,
    /// A tag that the maker or someone assigned to Camp must have. A workshop removes the need.
    #[schemars(extend("x-id" = true))]
    pub needs: Option<String>,
}

definition!(
    /// A ritual that one person performs at camp, for everyone aboard.
    RiteDef(RiteId) {
        /// The mana that it costs.
        mana: u16,
        /// How often one person can perform it between rests.
        uses: u8,
        /// The shortest rest that restores its uses.
        refill: RestKind,
        /// The skill that performing it trains.
        trains: Skill,
        outcome: RiteEffect,
    }
);

/// What a rite does to everyone aboard. Amounts and hours scale with ritual power.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RiteEffect {
    /// Restores this much of a pool.
    Restore {
        pool: Pool,
        amount: u16,
    },
    /// Tends every injury, and takes this many hours off it.
    Tend {
        hours: u16,
    },
    Cleanse,
    /// Gives this condition.
    Bestow(#[schemars(extend("x-gives" = "ailments"))] AilmentId),
}

definition!(
    /// What an assignment does to the person who has it.
    PostDef {
        /// The skills that the work trains.
        trains: Vec<Skill>,
        effects: Vec<Effect>,
    }
);
