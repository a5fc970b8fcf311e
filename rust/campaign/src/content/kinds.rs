//! Every kind of content that the campaign reads.

use std::collections::BTreeMap;

use kernel::content::Kind;
use kernel::content::Layout::{Folder, List, Single};
use kernel::style::StyleFile;

use super::captains::{CAPTAINS, CaptainDef};
use super::faces::{FACES, FaceTable};
use super::{
    AILMENTS, ARENAS, AilmentDef, ArenaDef, BACKDROPS, BASICS, BackdropDef, Basics, CALLINGS,
    CHANNELS, ChannelDef, DIFFICULTIES, DifficultyDef, ENDINGS, EVENTS, EffectBundle, EventDef,
    FEATURES, FIGURES, FLAGS, FOES, FOUNDATIONS, FeatureDef, FigureDef, FoeDef, GLOSSARY, GOODS,
    Glossary, GoodDef, HINTS, HUNTERS, HunterDef, ITEMS, IllustratedText, ItemDef, MERGED_STATUSES,
    MODULES, ModuleDef, NAMES, Names, OBJECTIVES, ORIGINS, ObjectiveDef, Origin, PLANET_KINDS,
    PLANET_NAMES, POSTS, PlanetKind, PlanetNames, PostDef, Prose, RACES, RITES, RiteDef, SITES,
    SKILLS, STATUSES, STRONGHOLDS, STRUCTURES, SiteDef, SkillDef, StatusDef, StrongholdDef,
    Structure, TECHNIQUES, TRAITS, TechniqueDef, TraitDef,
};
use crate::common::tables::Race;

pub(crate) static KINDS: [Kind; 38] = [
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
    Kind::of::<AilmentDef>("ailments", AILMENTS, List),
    Kind::of::<RiteDef>("rites", RITES, List),
    Kind::of::<PlanetKind>("planets", PLANET_KINDS, Folder),
    Kind::of::<SiteDef>("sites", SITES, List),
    Kind::of::<ModuleDef>("modules", MODULES, List),
    Kind::of::<HunterDef>("hunters", HUNTERS, List),
    Kind::of::<Origin>("origins", ORIGINS, Folder),
    Kind::of::<CaptainDef>("captains", CAPTAINS, List),
    Kind::of::<DifficultyDef>("difficulties", DIFFICULTIES, List),
    Kind::of::<StrongholdDef>("strongholds", STRONGHOLDS, List),
    Kind::of::<EffectBundle>("foundations", FOUNDATIONS, List),
    Kind::of::<ChannelDef>("channels", CHANNELS, List).with_shared_ids(),
    Kind::of::<SkillDef>("skills", SKILLS, List).with_shared_ids(),
    Kind::of::<EffectBundle>("flags", FLAGS, List).with_shared_ids(),
    Kind::of::<PostDef>("posts", POSTS, List).with_shared_ids(),
    Kind::of::<Prose>("races", RACES, Folder).with_shared_ids(),
    Kind::of::<Prose>("callings", CALLINGS, Folder).with_shared_ids(),
    Kind::of::<IllustratedText>("endings", ENDINGS, List).with_shared_ids(),
    Kind::of::<IllustratedText>("hints", HINTS, List).with_shared_ids(),
    Kind::of::<Basics>("basics", BASICS, Single),
    Kind::of::<FaceTable>("faces", FACES, Single),
    Kind::of::<Glossary>("glossary", GLOSSARY, Single),
    Kind::of::<BTreeMap<Race, Names>>("names", NAMES, Single),
    Kind::of::<PlanetNames>("planet_names", PLANET_NAMES, Single),
];
