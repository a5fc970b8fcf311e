//! What the editor does with a mod's files as a whole: adding media, and packing it for players.

use std::path::Path;

use godot::classes::{AudioStream, Texture2D};
use godot::prelude::*;
use kernel::content::{ContentError, MANIFEST, MANIFEST_KIND, SourceEditor, media, pack_source};
use kernel::text;
use serde_json::json;

use super::content_editing::ContentWorkshop;
use super::form_data::{revision_to_dictionary, to_dictionary_array};
use crate::boundary::{self, native_path};
use crate::sources;

/// Describes the mod that a [ContentWorkshop] has open, adds pictures and music to it, and zips it.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct ModFiles;

#[godot_api]
impl ModFiles {
    /// Returns `{name, folder, problem}` for each of the mod's pictures and tracks.
    #[func]
    fn list(workshop: Gd<ContentWorkshop>) -> VarArray {
        let workshop = workshop.bind();
        let Some(files) = workshop.source().usable_mod().map(|source| &source.media) else {
            return VarArray::new();
        };
        let pictures = files
            .pictures
            .iter()
            .map(|(name, file)| (name, media::PICTURES, file.as_ref().err()));
        let tracks = files
            .tracks
            .iter()
            .map(|(name, file)| (name, media::MUSIC, file.as_ref().err()));
        to_dictionary_array(pictures.chain(tracks).map(|(name, folder, problem)| {
            let problem = problem.map(ToString::to_string).unwrap_or_default();
            json!({"name": name, "folder": folder, "problem": problem})
        }))
    }

    /// Returns a revision that copies the picture or track at `path` into the mod, or `{error}`.
    #[func]
    fn add(workshop: Gd<ContentWorkshop>, path: GString) -> VarDictionary {
        let workshop = workshop.bind();
        revision_to_dictionary(
            workshop
                .source()
                .mod_editor()
                .and_then(|editor| editor.add_media(&native_path(&path))),
        )
    }

    /// Returns the line that players read about the mod, or `""`.
    #[func]
    fn blurb(workshop: Gd<ContentWorkshop>) -> GString {
        let workshop = workshop.bind();
        workshop
            .source()
            .usable_mod()
            .map_or("", |source| &source.manifest.blurb)
            .into()
    }

    /// Returns a revision that changes that line, or `{error}`.
    #[func]
    fn describe(workshop: Gd<ContentWorkshop>, blurb: GString) -> VarDictionary {
        let workshop = workshop.bind();
        revision_to_dictionary(workshop.source().mod_editor().and_then(|editor| {
            let manifest = SourceEditor::entries(editor.source, &MANIFEST_KIND).pop();
            let manifest =
                manifest.ok_or_else(|| ContentError::new(MANIFEST, text!("has no such field")))?;
            editor.put(&manifest, "/blurb", Some(blurb.to_string().into()))
        }))
    }

    /// Returns one of the mod's pictures as the game decodes it, or null.
    #[func]
    fn picture(workshop: Gd<ContentWorkshop>, name: GString) -> Option<Gd<Texture2D>> {
        sources::media::texture(&full_name(&workshop.bind(), &name))
    }

    /// Returns one of the mod's tracks as the game decodes it, or null.
    #[func]
    fn track(workshop: Gd<ContentWorkshop>, name: GString) -> Option<Gd<AudioStream>> {
        sources::media::stream(&full_name(&workshop.bind(), &name))
    }

    /// Writes the mod to `path` as the archive that players install. Returns `{left_out}`, the
    /// files that a mod may not bring, or `{error}`. A mod with errors is refused.
    #[func]
    fn zip(workshop: Gd<ContentWorkshop>, path: GString) -> VarDictionary {
        boundary::to_dictionary(&match zip(&workshop.bind(), &native_path(&path)) {
            Ok(left_out) => json!({"left_out": left_out}),
            Err(error) => json!({"error": error.to_string()}),
        })
    }
}

fn full_name(workshop: &ContentWorkshop, name: &GString) -> String {
    // Reading the content is what makes its media known.
    workshop.content();
    format!("{}:{name}", workshop.source().mod_id())
}

fn zip(workshop: &ContentWorkshop, path: &Path) -> Result<Vec<String>, ContentError> {
    let (source, name) = (workshop.source(), path.display().to_string());
    let editor = source.mod_editor()?;
    source.errors().first().cloned().map_or(Ok(()), Err)?;
    if path
        .parent()
        .is_some_and(|folder| folder == sources::folder() || folder.starts_with(editor.folder))
    {
        let problem =
            text!("would be a second copy of the mod in the mods folder; save it somewhere else");
        return Err(ContentError::new(name, problem));
    }
    pack_source(editor.folder, source.mod_id(), path)
}
