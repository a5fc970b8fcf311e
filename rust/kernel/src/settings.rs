//! A player's settings, and the file that remembers them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::content::{self, ContentError};
use crate::style::DEFAULT_STYLE;

const FORMAT_VERSION: u32 = 1;
/// The default is first.
pub const BATTLE_MENUS: [&str; 2] = ["radial", "retro"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format_version: u32,
    pub style: String,
    pub reduced_motion: bool,
    pub battle_menu: String,
    /// These three are percentages.
    pub text_size: u32,
    pub effects_volume: u32,
    pub ambience_volume: u32,
    pub fullscreen: bool,
    pub hints: bool,
    pub hints_seen: BTreeSet<String>,
    /// The key's name, for each action whose key has been changed.
    pub keys: BTreeMap<String, String>,
    /// The ids of the mods that are switched on for new campaigns, and whose styles are on offer.
    pub sources: BTreeSet<String>,
    /// What a later version wrote, kept so that going back to it loses nothing.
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
            text_size: 100,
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

impl Settings {
    /// With no file yet, the defaults.
    pub fn load(path: &Path) -> Result<Self, ContentError> {
        let name = path.display().to_string();
        match fs::read(path) {
            Ok(bytes) => content::parse(&name, &bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(ContentError::unreadable(&name)(error)),
        }
    }

    /// The file is replaced whole or not at all. One that couldn't be read is first kept beside it.
    pub fn save(&self, path: &Path) -> Result<(), ContentError> {
        self.write(path)
            .map_err(ContentError::unwritable(&path.display().to_string()))
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        match path.is_file().then(|| Self::load(path)) {
            // Writing waits for the disk.
            Some(Ok(stored)) if stored == *self => return Ok(()),
            Some(Err(_)) => _ = fs::copy(path, Self::damaged_copy(path))?,
            _ => {}
        }
        let mut file = AtomicWriteFile::open(path)?;
        writeln!(file, "{}", serde_json::to_string_pretty(self)?)?;
        file.commit()
    }

    fn damaged_copy(path: &Path) -> PathBuf {
        path.with_extension("damaged.json")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_holding(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn what_a_later_version_wrote_survives_a_save() {
        let (_folder, path) =
            file_holding(r#"{"format_version": 7, "volume": [1], "reduced_motion": true}"#);
        let mut settings = Settings::load(&path).unwrap();
        settings.style = "plum".into();
        settings.save(&path).unwrap();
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
        assert_eq!(Settings::load(&path), Ok(expected));
    }

    #[test]
    fn a_damaged_file_is_named_and_kept() {
        let (_folder, path) = file_holding("{\"style\": ");
        assert!(
            Settings::load(&path)
                .unwrap_err()
                .to_string()
                .contains("settings.json:1")
        );
        Settings::default().save(&path).unwrap();
        assert_eq!(Settings::load(&path), Ok(Settings::default()));
        assert_eq!(
            fs::read_to_string(Settings::damaged_copy(&path)).unwrap(),
            "{\"style\": "
        );
    }

    #[test]
    fn no_file_is_the_defaults_and_nowhere_to_write_is_named() {
        let (folder, _) = file_holding("");
        let nowhere = folder.path().join("absent/settings.json");
        assert_eq!(Settings::load(&nowhere), Ok(Settings::default()));
        assert!(
            Settings::default()
                .save(&nowhere)
                .unwrap_err()
                .to_string()
                .starts_with(&format!("{}: cannot be written", nowhere.display()))
        );
    }
}
