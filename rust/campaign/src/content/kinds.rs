//! Every kind of content that the campaign reads.

use kernel::content::Kind;
use kernel::content::Layout::{Folder, List, Single};
use kernel::style::StyleFile;

use super::calling::{CALLINGS, CallingDef};
use super::captains::{CAPTAINS, CaptainDef};
use super::deeds::{DEEDS, DeedDef};
use super::faces::{FACES, FaceTable};
use super::music::{MUSIC, MusicDef};
use super::race::{MOVED_RACE_FIELDS, RACES, RaceDef};
use super::ship::{SHIPS, ShipDef};
use super::world::{WORLDS, WorldDef};
use super::{
    AILMENTS, ARENAS, AilmentDef, ArenaDef, BACKDROPS, BASICS, BackdropDef, Basics, CAST, CHANNELS,
    ChannelDef, DIFFICULTIES, DifficultyDef, ENDINGS, EPILOGUES, EVENTS, EffectBundle, EndingDef,
    EpilogueDef, EventDef, FEATURES, FIGURES, FLAGS, FOES, FOUNDATIONS, FeatureDef, FigureDef,
    FoeDef, GLOSSARY, GOODS, Glossary, GoodDef, HINTS, HUNTERS, HunterDef, ITEMS, IllustratedText,
    ItemDef, MERGED_STATUSES, MODULES, ModuleDef, OBJECTIVES, ORIGINS, ObjectiveDef, Origin, PERKS,
    PLANET_KINDS, PLANET_NAMES, POSTS, PerkDef, PlanetKind, PlanetNames, PostDef, REWARDS, RITES,
    RewardDef, RiteDef, SITES, SKILLS, STATUSES, STRONGHOLDS, STRUCTURES, SiteDef, SkillDef,
    SpeakerDef, StatusDef, StrongholdDef, Structure, TECHNIQUES, TIES, TRAITS, TechniqueDef,
    TieDef, TraitDef, WANTS, WantDef,
};

pub(crate) static KINDS: [Kind; 47] = [
    Kind::of::<FoeDef>("foes", FOES, List),
    Kind::of::<ItemDef>("items", ITEMS, List),
    Kind::of::<EventDef>("events", EVENTS, List),
    Kind::of::<Structure>("structures", STRUCTURES, Folder),
    StyleFile::kind(),
    Kind::of::<TechniqueDef>("techniques", TECHNIQUES, List).with_alias("action"),
    Kind::of::<StatusDef>("statuses", STATUSES, List)
        .with_alias("defence")
        .with_merged_ids(&MERGED_STATUSES),
    Kind::of::<GoodDef>("goods", GOODS, List),
    Kind::of::<FeatureDef>("features", FEATURES, List),
    Kind::of::<ArenaDef>("arenas", ARENAS, List),
    Kind::of::<ObjectiveDef>("objectives", OBJECTIVES, List),
    Kind::of::<FigureDef>("figures", FIGURES, Folder),
    Kind::of::<BackdropDef>("backdrops", BACKDROPS, Folder),
    Kind::of::<TraitDef>("traits", TRAITS, List),
    Kind::of::<PerkDef>("perks", PERKS, List),
    Kind::of::<TieDef>("ties", TIES, List),
    Kind::of::<WantDef>("wants", WANTS, List),
    Kind::of::<RewardDef>("rewards", REWARDS, List),
    Kind::of::<SpeakerDef>("cast", CAST, List),
    Kind::of::<EpilogueDef>("epilogues", EPILOGUES, List),
    Kind::of::<AilmentDef>("ailments", AILMENTS, List),
    Kind::of::<RiteDef>("rites", RITES, List),
    Kind::of::<PlanetKind>("planets", PLANET_KINDS, Folder),
    Kind::of::<WorldDef>("worlds", WORLDS, List),
    Kind::of::<SiteDef>("sites", SITES, List),
    Kind::of::<ModuleDef>("modules", MODULES, List),
    Kind::of::<ShipDef>("ships", SHIPS, List),
    Kind::of::<DeedDef>("deeds", DEEDS, List),
    Kind::of::<HunterDef>("hunters", HUNTERS, List),
    Kind::of::<Origin>("origins", ORIGINS, Folder),
    Kind::of::<CaptainDef>("captains", CAPTAINS, List),
    Kind::of::<DifficultyDef>("difficulties", DIFFICULTIES, List),
    Kind::of::<StrongholdDef>("strongholds", STRONGHOLDS, List),
    Kind::of::<MusicDef>("soundtrack", MUSIC, List),
    Kind::of::<EffectBundle>("foundations", FOUNDATIONS, List),
    Kind::of::<ChannelDef>("channels", CHANNELS, List).with_shared_ids(),
    Kind::of::<SkillDef>("skills", SKILLS, List).with_shared_ids(),
    Kind::of::<EffectBundle>("flags", FLAGS, List).with_shared_ids(),
    Kind::of::<PostDef>("posts", POSTS, List).with_shared_ids(),
    Kind::of::<RaceDef>("races", RACES, Folder).with_moved_fields(&MOVED_RACE_FIELDS),
    Kind::of::<CallingDef>("callings", CALLINGS, Folder),
    Kind::of::<EndingDef>("endings", ENDINGS, List).with_shared_ids(),
    Kind::of::<IllustratedText>("hints", HINTS, List).with_shared_ids(),
    Kind::of::<Basics>("basics", BASICS, Single),
    Kind::of::<FaceTable>("faces", FACES, Single),
    Kind::of::<Glossary>("glossary", GLOSSARY, Single),
    Kind::of::<PlanetNames>("planet_names", PLANET_NAMES, Single),
];
