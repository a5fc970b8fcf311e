//! Chooses what to keep: the presets that are played, in mono, with as few samples as will cover
//! their keys. The samples that are kept are not altered.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use starmarch_music::instrument::Preset;

use crate::sf2::{
    ATTENUATION, COARSE_TUNE, Font, Group, INSTRUMENT, KEY_RANGE, PAN, ROOT_KEY, SAMPLE, Zone,
};

/// How many semitones a sample may be played from its own pitch, to stand in for another.
const MAX_STRETCH: u16 = 5;
/// What a step of attenuation does in rustysynth, as on the sound cards that the font was made for.
const DECIBELS_PER_STEP: f64 = 0.04;
const DRUM_BANK: u16 = 128;

type Keys = BTreeSet<u8>;

/// Returns the part of `whole` that plays these keys. It fails if a preset is missing.
pub fn cut(whole: &Font, played: &BTreeMap<Preset, Keys>) -> Result<Font> {
    let mut font = Font {
        info: whole.info.clone(),
        ..Font::default()
    };
    let mut kept_samples = Vec::new();
    for (address, keys) in played {
        let mut presets = whole.presets.iter();
        let preset = presets.find(|preset| preset.address() == (address.bank, address.patch));
        let preset = preset.with_context(|| format!("the font lacks {address:?}"))?;
        let mut kept_instruments = Vec::new();
        let mut zones = preset.zones.clone();
        zones.retain(|zone| is_needed(whole, zone, keys));
        renumber(
            &mut zones,
            INSTRUMENT,
            &mut kept_instruments,
            font.instruments.len(),
        );
        for index in kept_instruments {
            let instrument = &whole.instruments[usize::from(index)];
            let (mut zones, settings): (Vec<_>, Vec<_>) = in_mono(&instrument.zones)
                .into_iter()
                .filter(|zone| keys.iter().any(|&key| plays(zone, key)))
                .partition(|zone| zone.contains_key(&SAMPLE));
            if address.bank != DRUM_BANK {
                thin_out(whole, &mut zones, keys);
                even_out(whole, &mut zones);
            }
            renumber(&mut zones, SAMPLE, &mut kept_samples, 0);
            font.instruments.push(Group {
                header: instrument.header.clone(),
                zones: [settings, zones].concat(),
            });
        }
        font.presets.push(Group {
            header: preset.header.clone(),
            zones,
        });
    }
    let sample = |index: u16| whole.samples[usize::from(index)].clone();
    font.samples = kept_samples.into_iter().map(sample).collect();
    Ok(font)
}

/// Whether a preset's zone holds the settings of the others, or leads to a sample for one of `keys`.
fn is_needed(whole: &Font, zone: &Zone, keys: &Keys) -> bool {
    zone.get(&INSTRUMENT).is_none_or(|&index| {
        let inner = whole.instruments[usize::from(index)].zones.iter();
        let mut sampled = inner.filter(|inner| inner.contains_key(&SAMPLE));
        sampled.any(|inner| {
            keys.iter()
                .any(|&key| plays(zone, key) && plays(inner, key))
        })
    })
}

/// Adds what the zones refer to by `generator` to `kept`, and has them refer to its place there.
fn renumber(zones: &mut [Zone], generator: u16, kept: &mut Vec<u16>, first: usize) {
    for index in zones.iter_mut().filter_map(|zone| zone.get_mut(&generator)) {
        let place = kept.iter().position(|old| old == index).unwrap_or_else(|| {
            kept.push(*index);
            kept.len() - 1
        });
        *index = (first + place) as u16;
    }
}

/// Keeps the left of each stereo pair, and centres it.
fn in_mono(zones: &[Zone]) -> Vec<Zone> {
    let pan = |zone: &Zone| zone.get(&PAN).map_or(0, |pan| pan.cast_signed());
    let has_twin_to_the_left = |zone: &Zone| {
        let mut others = zones.iter();
        pan(zone) > 0 && others.any(|other| pan(other) < 0 && range(other) == range(zone))
    };
    let mut kept = zones.to_vec();
    kept.retain(|zone| !has_twin_to_the_left(zone));
    kept.iter_mut().for_each(|zone| _ = zone.remove(&PAN));
    kept
}

/// Drops each sample whose neighbours can stand in for it, largest first, and then gives each key
/// to the nearest sample that is left.
fn thin_out(whole: &Font, zones: &mut Vec<Zone>, keys: &Keys) {
    let sample = |zone: &Zone| &whole.samples[usize::from(zone[&SAMPLE])];
    let stretch = |zone: &Zone, key: u8| {
        let root = zone.get(&ROOT_KEY).map(|&root| root as u8);
        let tune = zone.get(&COARSE_TUNE).map_or(0, |tune| tune.cast_signed());
        (i16::from(key) + tune).abs_diff(root.unwrap_or(sample(zone).root_key).into())
    };
    let can_play = |zone: &Zone, key| plays(zone, key) || stretch(zone, key) <= MAX_STRETCH;
    zones.sort_by_key(|zone| Reverse(sample(zone).data.len()));
    for spare in zones.clone() {
        let others = || zones.iter().filter(|&zone| *zone != spare);
        if keys
            .iter()
            .all(|&key| others().any(|zone| can_play(zone, key)))
        {
            zones.retain(|zone| *zone != spare);
        }
    }
    let mut ranges = BTreeMap::new();
    for &key in keys {
        if let Some(nearest) = (0..zones.len()).min_by_key(|&index| stretch(&zones[index], key)) {
            ranges.entry(nearest).or_insert([key, key])[1] = key;
        }
    }
    *zones = Vec::from_iter(ranges.into_iter().map(|(index, range)| {
        let mut zone = zones[index].clone();
        zone.insert(KEY_RANGE, u16::from_le_bytes(range));
        zone
    }));
}

/// Turns each sample down to the level of the quietest, so that a tune doesn't jump in loudness
/// from one to the next.
fn even_out(whole: &Font, zones: &mut [Zone]) {
    let level = |zone: &Zone| whole.samples[usize::from(zone[&SAMPLE])].opening_decibels();
    let quietest = zones.iter().map(level).fold(f64::INFINITY, f64::min);
    for zone in zones {
        let steps = (level(zone) - quietest) / DECIBELS_PER_STEP;
        zone.insert(ATTENUATION, steps.round() as u16);
    }
}

fn plays(zone: &Zone, key: u8) -> bool {
    let [lowest, highest] = range(zone);
    (lowest..=highest).contains(&key)
}

fn range(zone: &Zone) -> [u8; 2] {
    let range = zone.get(&KEY_RANGE);
    range.map_or([0, 127], |range| range.to_le_bytes())
}
