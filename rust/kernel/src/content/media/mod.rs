//! The pictures and music that a mod brings.
//!
//! They are only ever bytes for a decoder, never a resource for the engine to load, since one of
//! those could hold a script. A file that can't be used is an error only where an entry names it,
//! so a stray file stops no mod.

mod picture;
mod track;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::picture::{Picture, PictureFormat};
pub use self::track::{Track, TrackFormat};
use super::normalise::normalise_name;
use crate::text;
use crate::text::Text;

/// The folder of a mod's pictures, and the asset folder that only they can be named in.
pub const PICTURES: &str = "pictures";
/// Likewise for its music.
pub const MUSIC: &str = "music";
/// The asset folder of the parts of faces, which are stacked as SVG.
const FACES: &str = "faces";
/// What all of a mod's pictures may come to, which is 256 MB once they are decoded.
const MAX_MEGAPIXELS: usize = 64;

/// One source's pictures and tracks by name, each with the reason if it can't be used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Media {
    pub pictures: BTreeMap<String, Result<Picture, Text>>,
    pub tracks: BTreeMap<String, Result<Track, Text>>,
}

/// Returns the folder that a file of this name belongs in, if it is a picture or a track.
pub fn folder_for(file: &str) -> Option<&'static str> {
    match file.rsplit_once('.')?.1.to_lowercase().as_str() {
        "png" | "jpg" | "jpeg" | "webp" | "svg" => Some(PICTURES),
        "ogg" | "mp3" | "wav" => Some(MUSIC),
        _ => None,
    }
}

/// Returns the name that entries know a file by: its own, without the extension.
pub fn name_of(file: &str) -> String {
    let stem = file.rsplit_once('.').filter(|_| folder_for(file).is_some());
    normalise_name(stem.map_or(file, |(stem, _)| stem))
}

/// Whether `path` ends in a visible picture or track in its right folder.
pub(super) fn is_media_file(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let wanted = parts.next().and_then(folder_for);
    let folder = parts.next().unwrap_or_default();
    wanted.is_some_and(|wanted| folder.eq_ignore_ascii_case(wanted))
        && super::source::is_visible(path)
}

impl Media {
    /// Reads files whose paths are in lower case and start at the top of their source.
    pub(super) fn read(files: BTreeMap<String, Arc<[u8]>>) -> Self {
        let (mut media, mut pixels) = (Self::default(), 0);
        for (path, bytes) in files {
            match path.split_once('/').filter(|(_, file)| !file.contains('/')) {
                Some((PICTURES, file)) => {
                    let picture = Picture::read(&path, bytes).and_then(|picture| {
                        pixels += picture.pixels;
                        (pixels <= MAX_MEGAPIXELS << 20)
                            .then_some(picture)
                            .ok_or_else(|| {
                                text!(
                                    "brings the mod's pictures to more than {limit} megapixels",
                                    limit = MAX_MEGAPIXELS
                                )
                            })
                    });
                    insert(&mut media.pictures, &path, file, picture);
                }
                Some((MUSIC, file)) => insert(&mut media.tracks, &path, file, Track::read(bytes)),
                _ => {}
            }
        }
        media
    }

    /// Says whether `name` can stand for an asset of `folder`. Returns `None` if there is no such
    /// file, or a mod can't add to that folder.
    pub fn check(&self, folder: &str, name: &str) -> Option<Result<(), Text>> {
        if folder == MUSIC {
            return self.tracks.get(name).map(|track| track.clone().map(drop));
        }
        let picture = self.pictures.get(name).filter(|_| takes_pictures(folder))?;
        Some(picture.clone().and_then(|picture| {
            let fits = folder != FACES || picture.format == PictureFormat::Svg;
            fits.then_some(())
                .ok_or_else(|| text!("a part of a face must be an SVG file"))
        }))
    }

    /// Lists the names that can stand for an asset of `folder`.
    pub fn names(&self, folder: &str) -> impl Iterator<Item = &str> {
        let names = self.pictures.keys().chain(self.tracks.keys());
        names
            .map(String::as_str)
            .filter(move |name| self.check(folder, name) == Some(Ok(())))
    }
}

/// Says where a mod would put its own asset of `folder`, to end a message with.
pub(super) fn advice(folder: &str) -> Text {
    if folder == MUSIC {
        text!(". A mod's music goes in its folder `music`, as OGG, MP3 or WAV")
    } else if takes_pictures(folder) {
        text!(". A mod's own pictures go in its folder `pictures`, as PNG, JPEG, WebP or SVG")
    } else {
        Text::default()
    }
}

fn takes_pictures(folder: &str) -> bool {
    folder == PICTURES || folder == FACES || folder.starts_with("emblems")
}

fn insert<T>(
    all: &mut BTreeMap<String, Result<T, Text>>,
    path: &str,
    file: &str,
    read: Result<T, Text>,
) {
    let name = name_of(file);
    let read = match all.contains_key(&name) {
        true => Err(text!("has the same name as another file there")),
        false => read,
    };
    all.insert(
        name,
        read.map_err(|problem| Text::join(" ", [Text::plain(path), problem])),
    );
}
