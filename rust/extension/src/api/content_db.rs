use std::rc::Rc;

use campaign::content::{Catalogue, Content, Playable};
use godot::builtin::AnyArray;
use godot::prelude::*;
use kernel::content::read;
use serde_json::{Map, Value, json};

use super::lookup;
use crate::boundary::{self, CONTENT_ROOT, GodotFiles};
use crate::sources::{self, shipped_content};

/// Holds the game's text and definitions. It is empty until [method load_from] is called.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct ContentDB {
    pub content: Rc<Content>,
}

#[godot_api]
impl ContentDB {
    /// Replaces what this holds with the content under `root`. Returns a message for each file
    /// that could not be read; the other files still load.
    #[func]
    fn load_from(&mut self, root: GString) -> VarArray {
        let (content, errors) = Content::load(&GodotFiles::at(root));
        self.content = sources::share(content);
        boundary::strings(errors)
    }

    /// Replaces what this holds with the game's own content and these mods from `user://sources`.
    /// Returns a message for each mod that is missing or was set aside; the others still load.
    #[func]
    fn load_with_sources(&mut self, source_ids: AnyArray) -> VarArray {
        let (content, warnings) = sources::content_with_mods(&Vec::from_iter(
            source_ids.iter_shared().map(|id| id.to_string()),
        ));
        self.content = content;
        boundary::messages(warnings)
    }

    /// Returns a race's `{id, name, blurb, fragment}`, or `{}` for an unknown id.
    #[func]
    fn race(&self, id: GString) -> VarDictionary {
        match self.content.races.by_id(&id.to_string().into()) {
            Some(race) => prose(race, &race.plays),
            None if is_a_mods(&id) => lookup::race(&id, |_, race| prose(race, &race.plays)),
            None => VarDictionary::new(),
        }
    }

    /// Returns a calling's `{id, name, blurb, fragment}`, or `{}` for an unknown id.
    #[func]
    fn calling(&self, id: GString) -> VarDictionary {
        match self.content.callings.by_id(&id.to_string().into()) {
            Some(calling) => prose(calling, &calling.plays),
            None if is_a_mods(&id) => {
                lookup::calling(&id, |_, calling| prose(calling, &calling.plays))
            }
            None => VarDictionary::new(),
        }
    }

    /// Returns the folder of the game's own content.
    #[func]
    fn default_content_root() -> GString {
        CONTENT_ROOT.into()
    }

    /// Returns the path of the file that defines one of the game's own origins.
    #[func]
    fn origin_path(id: GString) -> GString {
        Self::default_content_root().path_join(&Content::origin_path(&id.to_string()))
    }

    /// Reads a JSON file that holds an object. Whole numbers become `int`s. Any other file gives
    /// `{}` and a warning that names the cause.
    #[func]
    fn load_json(path: GString) -> VarDictionary {
        match read::<Map<String, Value>>(&GodotFiles::at(""), &path.to_string()) {
            Ok(object) => boundary::to_dictionary(&object.into()),
            Err(error) => {
                godot_warn!("{error}");
                VarDictionary::new()
            }
        }
    }
}

impl ContentDB {
    /// Wraps content that is already loaded.
    pub fn holding(content: Rc<Content>) -> Gd<Self> {
        Gd::from_object(Self { content })
    }

    /// Returns the content behind a script's `world` argument. Null, or a world with no race
    /// or no calling to play, means the game's own content.
    pub fn content_of(world: Option<&Gd<Self>>) -> Rc<Content> {
        let content = world.map(|world| Rc::clone(&world.bind().content));
        content
            .filter(|content| !content.races.is_empty() && !content.callings.is_empty())
            .unwrap_or_else(shipped_content)
    }
}

/// `Races.ids` and `Callings.ids` list those of the mods in play, and a script may ask any world
/// about them.
fn is_a_mods(id: &GString) -> bool {
    id.contains(":")
}

fn prose(entry: &impl Playable, plays: &str) -> VarDictionary {
    let mut prose = json!({
        "id": entry.id(),
        "name": entry.name().to_string(),
        "blurb": entry.blurb().to_string(),
        "fragment": entry.written_fragment(),
    });
    if !plays.is_empty() {
        prose["plays"] = plays.into();
    }
    boundary::to_dictionary(&prose)
}
