//! A player's settings, which a [`SharedFile`](crate::store::SharedFile) remembers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::content;
use crate::store::{Preferences, StoreError};
use crate::style::DEFAULT_STYLE;

const FORMAT_VERSION: u32 = 3;
/// The ids of the battle menus that a player can choose from. The first is the default.
pub const BATTLE_MENUS: [&str; 2] = ["radial", "retro"];
/// The speeds at which battles can be played back, as percentages. The first is the default.
pub const BATTLE_SPEEDS: [u32; 3] = [100, 175, 300];

/// Everything that a player can set. A key that is missing from the file takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format_version: u32,
    pub style: String,
    pub reduced_motion: bool,
    pub battle_menu: String,
    /// This, the text size and the volumes are percentages.
    pub battle_speed: u32,
    pub text_size: u32,
    pub music_volume: u32,
    pub effects_volume: u32,
    pub ambience_volume: u32,
    pub fullscreen: bool,
    pub hints: bool,
    pub hints_seen: BTreeSet<String>,
    /// The key's name, for each action whose key has been changed.
    pub keys: BTreeMap<String, String>,
    /// The ids of the mods that are switched on for new campaigns, and whose styles are on offer.
    pub sources: BTreeSet<String>,
    /// Keys that a later version of the game wrote. They are kept so that returning to it loses
    /// nothing.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format_version: FORMAT_VERSION,
            style: DEFAULT_STYLE.into(),
            reduced_motion: false,
            battle_menu: BATTLE_MENUS[0].into(),
            battle_speed: BATTLE_SPEEDS[0],
            text_size: 100,
            music_volume: 75,
            effects_volume: 75,
            ambience_volume: 50,
            fullscreen: false,
            hints: true,
            hints_seen: BTreeSet::new(),
            keys: BTreeMap::new(),
            sources: BTreeSet::new(),
            unknown: Map::new(),
        }
    }
}

impl Preferences for Settings {
    fn decode(file: &str, bytes: &[u8]) -> Result<Self, StoreError> {
        let settings: Self = content::parse(file, bytes).map_err(StoreError::unparsed(file))?;
        // Format 2 only adds `battle_speed`, which takes its default. Format 3 adds `music_volume`.
        // A player who had turned all sound off is not surprised with music.
        let was_silent = settings.format_version < 3
            && settings.effects_volume == 0
            && settings.ambience_volume == 0;
        Ok(Self {
            format_version: settings.format_version.max(FORMAT_VERSION),
            music_volume: if was_silent { 0 } else { settings.music_volume },
            ..settings
        })
    }

    fn encode(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::*;
    use crate::store::SharedFile;

    fn file_holding(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn open(path: &Path) -> (SharedFile<Settings>, Settings, Option<StoreError>) {
        SharedFile::open(path.to_owned())
    }

    fn load(path: &Path) -> Result<Settings, StoreError> {
        let (_, settings, error) = open(path);
        error.map_or(Ok(settings), Err)
    }

    #[test]
    fn what_a_later_version_wrote_survives_a_save() {
        let (_folder, path) =
            file_holding(r#"{"format_version": 7, "volume": [1], "reduced_motion": true}"#);
        let (mut file, mut settings, _) = open(&path);
        settings.style = "plum".into();
        file.save(&settings).unwrap();
        let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let kept = ["format_version", "style", "reduced_motion", "volume"].map(|key| &saved[key]);
        assert_eq!(
            serde_json::json!(kept),
            serde_json::json!([7, "plum", true, [1]])
        );
    }

    #[test]
    fn the_first_format_still_opens_whole() {
        let (_folder, path) = file_holding(
            r#"{"format_version": 1, "style": "plum", "reduced_motion": true, "battle_menu": "retro",
            "text_size": 120, "effects_volume": 25, "ambience_volume": 0, "fullscreen": true,
            "hints": false, "hints_seen": ["sail"], "keys": {"land": "F"}, "sources": ["salt_road"]}"#,
        );
        let expected = Settings {
            style: "plum".into(),
            reduced_motion: true,
            battle_menu: "retro".into(),
            text_size: 120,
            effects_volume: 25,
            ambience_volume: 0,
            fullscreen: true,
            hints: false,
            hints_seen: ["sail".into()].into(),
            keys: [("land".into(), "F".into())].into(),
            sources: ["salt_road".into()].into(),
            ..Settings::default()
        };
        assert_eq!(load(&path), Ok(expected));
    }

    #[test]
    fn the_second_format_still_opens_whole() {
        let (_folder, path) = file_holding(r#"{"format_version": 2, "battle_speed": 300}"#);
        assert_eq!(
            load(&path),
            Ok(Settings {
                battle_speed: 300,
                ..Settings::default()
            })
        );
    }

    #[test]
    fn the_third_format_still_opens_whole() {
        let (_folder, path) = file_holding(
            r#"{"format_version": 3, "music_volume": 25, "effects_volume": 0, "ambience_volume": 0}"#,
        );
        let expected = Settings {
            music_volume: 25,
            effects_volume: 0,
            ambience_volume: 0,
            ..Settings::default()
        };
        assert_eq!(load(&path), Ok(expected));
    }

    #[test]
    fn a_game_that_was_silenced_before_it_had_music_stays_silent_until_asked() {
        let (_folder, path) =
            file_holding(r#"{"format_version": 2, "effects_volume": 0, "ambience_volume": 0}"#);
        let (mut file, mut settings, _) = open(&path);
        assert_eq!(settings.music_volume, 0);
        settings.hints = false;
        file.save(&settings).unwrap();
        assert_eq!(load(&path).as_ref(), Ok(&settings));
        settings.music_volume = 50;
        file.save(&settings).unwrap();
        assert_eq!(load(&path), Ok(settings));
    }

    #[test]
    fn two_windows_each_keep_the_keys_that_they_changed() {
        let (_folder, path) = file_holding(r#"{"hints_seen": ["sail"], "keys": {"land": "F"}}"#);
        let [
            (mut first_file, mut first, _),
            (mut second_file, mut second, _),
        ] = [open(&path), open(&path)];
        first.style = "plum".into();
        first.hints_seen.insert("mine".into());
        first.keys.insert("camp".into(), "K".into());
        first_file.save(&first).unwrap();
        second.text_size = 120;
        second.hints_seen.insert("build".into());
        second.keys.remove("land");
        second_file.save(&second).unwrap();
        let expected = Settings {
            text_size: 120,
            hints_seen: ["sail", "mine", "build"].map(String::from).into(),
            keys: [("camp".into(), "K".into())].into(),
            ..first
        };
        assert_eq!(load(&path), Ok(expected));
    }

    #[test]
    fn what_has_not_changed_is_not_written() {
        let (_folder, path) = file_holding("{}");
        let (mut file, settings, _) = open(&path);
        file.save(&settings).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "{}");
    }

    #[test]
    fn each_damaged_file_is_named_and_kept() {
        let (folder, path) = file_holding("");
        for (number, ruin) in [(1, "{\"style\": "), (2, "[")] {
            fs::write(&path, ruin).unwrap();
            let (mut file, mut settings, error) = open(&path);
            assert!(
                error
                    .unwrap()
                    .to_string()
                    .contains("settings.json is damaged: line 1")
            );
            settings.hints = false;
            file.save(&settings).unwrap();
            assert_eq!(load(&path), Ok(settings));
            let kept = folder
                .path()
                .join(format!("settings-damaged-{number}.json"));
            assert_eq!(fs::read_to_string(kept).unwrap(), ruin);
        }
    }

    #[test]
    fn no_file_is_the_defaults_and_nowhere_to_write_is_named() {
        let (folder, path) = file_holding("");
        assert_eq!(
            load(&folder.path().join("absent.json")),
            Ok(Settings::default())
        );
        let nowhere = path.join("settings.json");
        let (mut file, mut settings, _) = open(&nowhere);
        settings.hints = false;
        let error = file.save(&settings).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("{} could not be written", nowhere.display())),
            "{error}"
        );
    }
}
