//! Turns the mods' pictures and tracks into textures and streams, each when it is first wanted.
//!
//! The bytes go straight to a decoder. Nothing here goes through `ResourceLoader`, which would run
//! any script that it found.

use std::cell::RefCell;
use std::collections::BTreeMap;

use campaign::content::Content;
use godot::classes::audio_stream_wav::LoopMode;
use godot::classes::image::{Format, Interpolation};
use godot::classes::{
    AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav, Image, ImageTexture,
    Texture2D,
};
use godot::prelude::*;
use kernel::content::media::{Media, Picture, PictureFormat, Track, TrackFormat};

/// A texture with this metadata is shown in its own colours.
const IN_COLOUR: &str = "is_in_colour";
/// Pixels whose channels differ by less than this are taken for one colour.
const SAME_COLOUR: u8 = 24;

thread_local! {
    /// By the id of each mod.
    static MODS: RefCell<BTreeMap<String, ModMedia>> = RefCell::default();
}

#[derive(Default)]
struct ModMedia {
    files: Media,
    textures: BTreeMap<String, Option<Gd<Texture2D>>>,
    streams: BTreeMap<String, Option<Gd<AudioStream>>>,
}

/// Makes the media of these mods available under their full names, `mod:name`.
pub fn register(content: &Content) {
    MODS.with_borrow_mut(|mods| {
        for (id, files) in &content.media {
            let known = mods.entry(id.clone()).or_default();
            if known.files != *files {
                *known = ModMedia {
                    files: files.clone(),
                    ..ModMedia::default()
                };
            }
        }
    });
}

/// Frees what was decoded, which must not outlive the engine.
pub fn release() {
    MODS.take();
}

/// Returns a mod's picture. One in a single colour is made white, so that it takes a tint.
pub fn texture(full_name: &str) -> Option<Gd<Texture2D>> {
    with_mod(full_name, |media, name| {
        let picture = media.files.pictures.get(name)?.as_ref().ok()?;
        let decode = || reported(full_name, decode_picture(picture));
        media
            .textures
            .entry(name.into())
            .or_insert_with(decode)
            .clone()
    })
}

/// Returns whether a texture is a mod's picture in several colours, which a tint would spoil.
pub fn is_in_colour(texture: &Gd<Texture2D>) -> bool {
    texture.has_meta(IN_COLOUR)
}

/// Returns the text of a mod's SVG picture.
pub fn svg(full_name: &str) -> Option<String> {
    with_mod(full_name, |media, name| {
        String::from_utf8(
            media
                .files
                .pictures
                .get(name)?
                .as_ref()
                .ok()?
                .bytes
                .to_vec(),
        )
        .ok()
    })
}

/// Returns a mod's track, set to loop.
pub fn stream(full_name: &str) -> Option<Gd<AudioStream>> {
    with_mod(full_name, |media, name| {
        let track = media.files.tracks.get(name)?.as_ref().ok()?;
        let decode = || {
            let mut stream = reported(full_name, decode_track(track))?;
            stream.set_name(full_name);
            Some(stream)
        };
        media
            .streams
            .entry(name.into())
            .or_insert_with(decode)
            .clone()
    })
}

fn with_mod<T>(full_name: &str, read: impl FnOnce(&mut ModMedia, &str) -> Option<T>) -> Option<T> {
    let (id, name) = full_name.split_once(':')?;
    MODS.with_borrow_mut(|mods| read(mods.get_mut(id)?, name))
}

fn reported<T>(full_name: &str, decoded: Option<T>) -> Option<T> {
    if decoded.is_none() {
        godot_error!("The file of `{full_name}` is damaged, so the game goes on without it.");
    }
    decoded
}

fn decode_picture(picture: &Picture) -> Option<Gd<Texture2D>> {
    let (mut image, bytes) = (Image::new_gd(), PackedByteArray::from(&picture.bytes[..]));
    match picture.format {
        PictureFormat::Png => image.load_png_from_buffer(&bytes),
        PictureFormat::Jpeg => image.load_jpg_from_buffer(&bytes),
        PictureFormat::Webp => image.load_webp_from_buffer(&bytes),
        PictureFormat::Svg => image.load_svg_from_buffer(&bytes),
    };
    if image.is_empty() {
        return None;
    }
    image.convert(Format::RGBA8);
    let is_emblem = is_one_colour(&image);
    if is_emblem {
        let mut pixels = image.get_data();
        pixels
            .as_mut_slice()
            .chunks_exact_mut(4)
            .for_each(|pixel| pixel[..3].fill(u8::MAX));
        let size = image.get_size();
        image.set_data(size.x, size.y, false, Format::RGBA8, &pixels);
    }
    image.fix_alpha_edges();
    image.generate_mipmaps();
    let mut texture = ImageTexture::create_from_image(&image)?;
    if !is_emblem {
        texture.set_meta(IN_COLOUR, &true.to_variant());
    }
    Some(texture.upcast())
}

fn is_one_colour(image: &Gd<Image>) -> bool {
    let mut sample = image.duplicate_resource();
    sample
        .resize_ex(64, 64)
        .interpolation(Interpolation::NEAREST)
        .done();
    let pixels = sample.get_data();
    let mut solid = pixels
        .as_slice()
        .chunks_exact(4)
        .filter(|pixel| pixel[3] > u8::MAX / 2);
    let first = solid.next().unwrap_or_default();
    solid.all(|pixel| {
        pixel
            .iter()
            .zip(first)
            .take(3)
            .all(|(one, other)| one.abs_diff(*other) < SAME_COLOUR)
    })
}

fn decode_track(track: &Track) -> Option<Gd<AudioStream>> {
    let bytes = PackedByteArray::from(&track.bytes[..]);
    let stream: Gd<AudioStream> = match track.format {
        TrackFormat::Vorbis => {
            let mut stream = AudioStreamOggVorbis::load_from_buffer(&bytes)?;
            stream.set_loop(true);
            stream.upcast()
        }
        TrackFormat::Mp3 => {
            let mut stream = AudioStreamMp3::load_from_buffer(&bytes)?;
            stream.set_loop(true);
            stream.upcast()
        }
        TrackFormat::Wav => {
            let mut stream = AudioStreamWav::load_from_buffer(&bytes)?;
            let frames = stream.get_length() * f64::from(stream.get_mix_rate());
            stream.set_loop_mode(LoopMode::FORWARD);
            stream.set_loop_end(frames as i32);
            stream.upcast()
        }
    };
    (stream.get_length() > 0.0).then_some(stream)
}
