//! The definitions and prose that are read from the JSON in `content/` and in mods.
//!
//! Doc comments on the types that derive `JsonSchema` become the help that modders see.

#[macro_use]
mod definition;

mod art;
mod battle;
mod board;
mod calling;
mod captains;
mod deeds;
mod effect_errors;
mod event;
mod faces;
mod facts;
mod figure_draft;
mod growth;
mod ids;
mod kinds;
mod moves;
mod music;
mod origin;
mod people;
mod planet_kind;
mod playable;
mod prose;
mod race;
mod reaction;
mod saga;
mod ship;
mod sites;
mod structure;
mod world;

use std::collections::BTreeMap;

use kernel::content::media::Media;
use kernel::content::{self, ContentError, ContentSource, Library, SourceName};
use kernel::style::StyleFile;
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::art::{BACKDROPS, FIGURES, MAX_SHAPES};
pub use self::art::{
    BackdropDef, BackdropPaint, BackdropShape, Figure, FigureDef, FigurePart, Paint, Points,
    PoseKind,
};
pub(crate) use self::battle::{BASICS, DANGER, FOES, GOODS, MERGED_STATUSES, STATUSES, WOUNDS};
pub use self::battle::{
    Basics, BattleContent, FoeDef, GoodDef, GoodKind, Habit, LootDrop, Phase, Role, SKY, StatusDef,
    StatusExpiry, TargetPreference,
};
pub(crate) use self::board::{ARENAS, FEATURES, OBJECTIVES};
pub use self::board::{
    ArenaDef, FeatureDef, FeaturePlacement, FoePost, Footing, Goal, ObjectiveDef,
};
pub(crate) use self::calling::CALLINGS;
pub use self::calling::CallingDef;
pub(crate) use self::captains::CAPTAINS;
pub use self::captains::CaptainDef;
pub(crate) use self::deeds::DEEDS;
pub use self::deeds::{DeedDef, Unlock};
pub use self::definition::{Catalogue, Definition};
pub use self::event::{
    ChoiceDef, ChoiceOutcome, ChoiceRequirement, Consequence, Delayed, EventDef, Moment,
    Occurrence, Placed, RoleConsequences, SkillTest,
};
pub(crate) use self::event::{LEADER_ROLE, SUBJECT_ROLE, VOLUNTEER_ROLE, markers_in};
pub(crate) use self::faces::FACES;
pub use self::faces::{FaceBuild, FaceDef, FaceDraw, FacePart, FaceTable};
pub use self::facts::{Casting, Exploit, Fact, PersonFact, RoleDef};
pub use self::figure_draft::FigureDraft;
pub(crate) use self::growth::{PERKS, REWARDS, TIES, WANTS};
pub use self::growth::{PerkDef, RewardDef, TieCause, TieDef, WantDef};
pub use self::ids::{
    AilmentId, ArenaId, BackdropId, DeedId, DifficultyId, FeatureId, FigureId, FoeId, GoodId,
    HunterId, ItemId, LootId, ModuleId, ObjectiveId, PerkId, PlanetKindId, RewardId, RiteId,
    ShipId, SiteId, SpeakerId, StatusId, StoryEventId, StrongholdId, StructureId, TechniqueId,
    TieId, TraitId, WantId, WorldId,
};
pub use self::ids::{CallingId, RaceId};
pub(crate) use self::kinds::KINDS;
pub use self::moves::{
    Aim, Condition, DamageEffect, Direction, Element, Move, MoveEffect, Targeting,
};
pub(crate) use self::music::MUSIC;
pub use self::music::{Mood, MusicDef};
pub use self::origin::{BuildConstraints, DEFAULT_ORIGIN, OpeningPassage, Origin};
pub(crate) use self::people::{
    AILMENTS, BURNED, CHANNELS, EQUIPPED, EXHAUSTED, FLAGS, FOUNDATIONS, HUNGRY, ITEMS, POSTS,
    RITES, SKILLS, TECHNIQUES, TRAITS, WOUNDED,
};
pub use self::people::{
    Affinity, AilmentDef, AilmentKind, BUILT_IN_AILMENTS, ChannelDef, ChannelGroup, EffectBundle,
    Exercise, ItemDef, Milestone, PeopleContent, PostDef, Recipe, Remedy, RiteDef, RiteEffect,
    SkillDef, Slot, TechniqueDef, TechniqueUnlock, TraitChange, TraitDef, TraitGroup, TraitUnlock,
};
pub use self::planet_kind::{
    AilmentRisk, Hazard, HazardQuirk, PlanetKind, PlanetLook, PlanetNames,
};
pub use self::playable::{Playable, Playables};
pub use self::prose::{Prose, ProseTable};
pub(crate) use self::race::RACES;
pub use self::race::{Names, RaceDef};
pub use self::reaction::{Reaction, Recipient, Trigger};
pub(crate) use self::saga::{
    CAST, DIFFICULTIES, ENDINGS, EPILOGUES, EVENTS, HINTS, HUNTERS, STRONGHOLDS,
};
pub use self::saga::{
    DEFAULT_DIFFICULTY, DifficultyDef, EndingDef, EpilogueDef, HuntPower, HunterDef,
    IllustratedText, SagaContent, SpeakerDef, StrongholdDef,
};
pub use self::ship::{Ability, DEFAULT_SHIP, ModuleDef, ShipDef};
pub(crate) use self::ship::{MODULES, SHIPS};
pub(crate) use self::sites::SITES;
pub use self::sites::{Approach, BattleEdge, SiteDef, Way};
pub use self::structure::{Capability, Placement, Structure};
pub(crate) use self::world::WORLDS;
pub use self::world::{
    Crossing, LaidOre, LaidPatrol, LaidSite, LinkKind, MAX_WORLD_DANGER, Patch, PatchKind, Spot,
    WorldDef,
};
use crate::common::tables::{Attribute, Skill};

pub(crate) const GLOSSARY: &str = "world/glossary.json";
pub(crate) const PLANET_KINDS: &str = "world/planets";
pub(crate) const PLANET_NAMES: &str = "world/planet_names.json";
pub(crate) const STRUCTURES: &str = "structures";
pub(crate) const ORIGINS: &str = "origins";

/// All the loaded content. The rules tolerate gaps: missing prose is left out, and a missing
/// definition never occurs in play.
#[derive(Clone, Debug, Default)]
pub struct Content {
    pub races: Playables<RaceDef>,
    pub callings: Playables<CallingDef>,
    pub glossary: Glossary,
    origins: Vec<Origin>,
    pub captains: Vec<CaptainDef>,
    pub faces: FaceTable,
    pub people: PeopleContent,
    pub battle: BattleContent,
    pub saga: SagaContent,
    pub planet_kinds: Vec<PlanetKind>,
    pub planet_names: PlanetNames,
    pub sites: Vec<SiteDef>,
    /// The hand-laid worlds, each with its keep last.
    pub worlds: Vec<WorldDef>,
    pub modules: Vec<ModuleDef>,
    pub ships: Vec<ShipDef>,
    pub deeds: Vec<DeedDef>,
    /// The structures, cheapest first.
    pub structures: Vec<Structure>,
    /// The visual styles, with the default first.
    pub styles: Vec<StyleFile>,
    pub music: Vec<MusicDef>,
    /// The mods that this content was read with.
    pub sources: Vec<SourceName>,
    /// Each mod's pictures and tracks, by its id.
    pub media: BTreeMap<String, Media>,
}

/// The names and descriptions of the attributes, skills and talents.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Glossary {
    pub attributes: ProseTable<Attribute>,
    pub skills: ProseTable<Skill>,
    /// How creation introduces a talent, by its technique's id. One that is not here is introduced by
    /// the technique's own blurb.
    pub talents: BTreeMap<TechniqueId, Prose>,
}

impl Content {
    /// Reads the base content and any mods, in order. It returns all that could be read, and an
    /// error for each entry that could not. Check mods with the ruleset first, because the rules
    /// rely on that check.
    pub fn from_sources(sources: &[&ContentSource]) -> (Self, Vec<ContentError>) {
        let mut library = Library::read(&KINDS, sources);
        let mods = sources.iter().filter(|source| !source.is_base());
        let media = mods
            .clone()
            .map(|source| (source.manifest.id.clone(), source.media.clone()));
        (
            Self {
                sources: mods.map(|source| source.name()).collect(),
                media: media.collect(),
                ..Self::read(&mut library)
            },
            library.errors(),
        )
    }

    pub(crate) fn read(library: &mut Library) -> Self {
        let mut content = Self {
            races: Playables::read(library),
            callings: Playables::read(library),
            glossary: library.one(GLOSSARY),
            origins: library.all(ORIGINS),
            captains: library.all(CAPTAINS),
            faces: library.one(FACES),
            people: PeopleContent::read(library),
            battle: BattleContent::read(library),
            saga: SagaContent::read(library),
            planet_kinds: library.all(PLANET_KINDS),
            planet_names: library.one(PLANET_NAMES),
            sites: library.all(SITES),
            worlds: library.all(WORLDS),
            modules: library.all(MODULES),
            ships: library.all(SHIPS),
            deeds: library.all(DEEDS),
            structures: library.all(STRUCTURES),
            styles: StyleFile::all(library),
            music: library.all(MUSIC),
            sources: Vec::new(),
            media: BTreeMap::new(),
        };
        content
            .origins
            .sort_by_key(|origin| origin.id != DEFAULT_ORIGIN);
        content.structures.sort_by_key(|structure| structure.cost);
        for world in &mut content.worlds {
            world.put_the_keep_last(&content.sites);
        }
        effect_errors::all(&content)
            .into_iter()
            .for_each(|error| library.report(error));
        content
    }

    /// Returns the path of the origin `id`, relative to the content root.
    pub fn origin_path(id: &str) -> String {
        content::entry_path(ORIGINS, id)
    }

    /// Returns the origin with this id, or `None` if there is none.
    pub fn origin(&self, id: &str) -> Option<&Origin> {
        self.origins.iter().find(|origin| origin.id == id)
    }

    /// Lists the origins, with the default first.
    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }

    /// Returns the structure with this id, or `None` if there is none.
    pub fn structure(&self, id: &StructureId) -> Option<&Structure> {
        self.structures.iter().find(|structure| structure.id == *id)
    }
}
