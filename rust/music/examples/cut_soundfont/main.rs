//! Cuts a General MIDI SoundFont down to what the scores play: `cut_soundfont FROM TO`.
//! `cargo xtask soundfont` runs it.

mod cut;
mod sf2;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, bail};
use starmarch_music::Piece;
use starmarch_music::instrument::Preset;
use strum::IntoEnumIterator;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [from, to] = &arguments[..] else {
        bail!("usage: cut_soundfont FROM TO");
    };
    let whole = sf2::Font::read(&fs::read(from).context("could not read the whole font")?)?;
    let font = cut::cut(&whole, &keys_played()?)?;
    let bytes = font.write()?;
    fs::write(to, &bytes)?;
    let (presets, samples) = (font.presets.len(), font.samples.len());
    println!(
        "{presets} presets, {samples} samples, {} bytes",
        bytes.len()
    );
    Ok(())
}

fn keys_played() -> Result<BTreeMap<Preset, BTreeSet<u8>>> {
    let mut keys = BTreeMap::<_, BTreeSet<_>>::new();
    for piece in Piece::iter() {
        let score = piece.score()?;
        for note in &score.notes {
            let preset = score.parts[note.part].instrument.preset();
            keys.entry(preset).or_default().insert(note.key.try_into()?);
        }
    }
    Ok(keys)
}
