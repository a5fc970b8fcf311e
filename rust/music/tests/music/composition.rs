//! What the scores say, and that the SoundFont can play it.

use rustysynth::SoundFont;
use starmarch_music::Piece;
use starmarch_music::instrument::{Preset, SOUND_FONT};
use starmarch_music::score::{Note, Score};
use strum::IntoEnumIterator;

/// The theme's first five notes, in semitones above the first, in the minor and in the major.
const THEME: [[i32; 5]; 2] = [[0, 7, 5, 3, 5], [0, 7, 5, 4, 5]];
const HUNTER: [i32; 6] = [0, 0, 0, 1, 0, -5];
/// A semitone that lasts no longer than a slow eighth note is a passing note, and not a clash.
const PASSING_SECONDS: f64 = 0.6;

fn plays(score: &Score, part: usize, tune: &[i32]) -> bool {
    let notes = score.notes.iter().filter(|note| note.part == part);
    let keys = Vec::from_iter(notes.map(|note| note.key));
    let is_tune = |run: &[i32]| {
        run.iter()
            .zip(tune)
            .all(|(key, step)| key - run[0] == *step)
    };
    keys.windows(tune.len()).any(is_tune)
}

#[test]
fn the_theme_is_in_every_piece() {
    for piece in Piece::iter() {
        let score = piece.score().unwrap();
        let has_theme = |part| THEME.iter().any(|theme| plays(&score, part, theme));
        assert!((0..score.parts.len()).any(has_theme), "{piece}");
    }
}

#[test]
fn more_players_take_up_the_hunters_motif_as_it_nears() {
    for piece in [Piece::Sky, Piece::Ground] {
        let score = piece.score().unwrap();
        let players = [0.0, 0.25, 0.5, 0.75, 1.0].map(|nearness| {
            let parts = score.parts.iter().enumerate();
            let heard = parts.filter(|(_, part)| part.level(nearness) > 0.0);
            heard
                .filter(|&(index, _)| plays(&score, index, &HUNTER))
                .count()
        });
        assert_eq!(players, [0, 1, 2, 3, 4], "{piece}");
    }
}

#[test]
fn loops_are_long_and_only_the_endings_end() {
    for piece in Piece::iter() {
        let score = piece.score().unwrap();
        let is_ending = matches!(piece, Piece::Victory | Piece::Defeat);
        let is_short = is_ending || matches!(piece, Piece::Battle | Piece::Boss);
        assert!(
            score.seconds >= if is_short { 40.0 } else { 60.0 },
            "{piece}"
        );
        assert_eq!(score.plays_once, is_ending, "{piece}");
    }
}

#[test]
fn no_two_held_notes_are_a_semitone_or_a_minor_ninth_apart() {
    for piece in Piece::iter() {
        let Score { parts, notes, .. } = piece.score().unwrap();
        let is_held = |note: &&Note| {
            parts[note.part].instrument.is_pitched()
                && note.time.end - note.time.start > PASSING_SECONDS
        };
        let held = Vec::from_iter(notes.iter().filter(is_held));
        for low in &held {
            for high in held.iter().filter(|high| (high.key - low.key) % 12 == 1) {
                let together =
                    low.time.end.min(high.time.end) - low.time.start.max(high.time.start);
                assert!(together <= PASSING_SECONDS, "{piece}: {low:?} {high:?}");
            }
        }
    }
}

#[test]
fn the_font_is_small_and_has_a_sample_for_every_note() {
    assert!(SOUND_FONT.len() <= 3_000_000);
    let font = SoundFont::new(&mut { SOUND_FONT }).unwrap();
    let has_sample = |Preset { bank, patch }, Note { key, velocity, .. }| {
        let presets = font.get_presets().iter().filter(|preset| {
            (preset.get_bank_number(), preset.get_patch_number()) == (bank.into(), patch.into())
        });
        presets
            .flat_map(|preset| preset.get_regions())
            .filter(|region| region.contains(key, velocity))
            .flat_map(|region| font.get_instruments()[region.get_instrument_id()].get_regions())
            .any(|region| region.contains(key, velocity))
    };
    for piece in Piece::iter() {
        let score = piece.score().unwrap();
        for note in score.notes {
            let (instrument, key) = (score.parts[note.part].instrument, note.key);
            assert!(
                has_sample(instrument.preset(), note),
                "{piece}: {instrument:?} lacks key {key}; run `cargo xtask soundfont`"
            );
        }
    }
}
