//! Turns the words of one part's line into notes.

use super::Note;
use super::outline::{Line, Outline, Section, key_of, number};
use crate::instrument::Instrument;

const DYNAMICS: [(&str, f64); 6] = [
    ("pp", 48.0),
    ("p", 60.0),
    ("mp", 72.0),
    ("mf", 86.0),
    ("f", 100.0),
    ("ff", 114.0),
];
/// Players lean on a bar's first beat and go lightly between beats. This is by how much velocity.
const ACCENT: f64 = 5.0;
/// The share of its length for which a staccato note is held.
const STACCATO: f64 = 0.55;
/// Lengths that differ by less than this many beats are the same.
const TOLERANCE: f64 = 1e-6;

struct Reader<'a> {
    section: &'a Section<'a>,
    part: usize,
    instrument: Instrument,
    beats_in_bar: f64,
    /// When the section starts, in seconds.
    start: f64,
    bar: usize,
    beat: f64,
    /// The length of the last note in beats, which the next takes unless it has its own.
    length: f64,
    /// The velocity at the section's start and at its end.
    dynamic: (f64, f64),
    transposition: i32,
    notes: Vec<Note>,
    /// How many of the last notes a `-` would hold on.
    sounding: usize,
}

/// Returns the notes of `line`, repeated until it fills a section that starts at `start` seconds.
/// It fails if a word is wrong, a note is out of range, or the bars don't add up.
pub fn notes(
    outline: &Outline,
    section: &Section,
    line: &Line,
    start: f64,
) -> Result<Vec<Note>, String> {
    let bars = Vec::from_iter(line.words.split(|&word| word == "|"));
    let (written, wanted) = (bars.len(), section.bars.len());
    if wanted % written != 0 {
        return Err(format!("{written} bars can't fill a section of {wanted}"));
    }
    let mut reader = Reader {
        section,
        part: line.part,
        instrument: outline.score.parts[line.part].instrument,
        beats_in_bar: outline.beats,
        start,
        bar: 0,
        beat: 0.0,
        length: 1.0,
        dynamic: dynamic("mf").unwrap_or_default(),
        transposition: 0,
        notes: Vec::new(),
        sounding: 0,
    };
    for (index, words) in bars.iter().enumerate().cycle().take(wanted) {
        reader
            .read_bar(words)
            .map_err(|problem| format!("in bar {}, {problem}", index + 1))?;
    }
    Ok(reader.notes)
}

impl Reader<'_> {
    fn read_bar(&mut self, words: &[&str]) -> Result<(), String> {
        for word in words {
            if let Some(dynamic) = dynamic(word) {
                self.dynamic = dynamic;
            } else if let Ok(semitones) = word.parse::<i8>()
                && word.starts_with(['+', '-'])
            {
                self.transposition = semitones.into();
            } else {
                self.read_note(word)?;
            }
        }
        let (written, wanted) = (self.beat, self.beats_in_bar);
        if (written - wanted).abs() > TOLERANCE {
            return Err(format!("there are {written} beats and not {wanted}"));
        }
        (self.bar, self.beat) = (self.bar + 1, 0.0);
        Ok(())
    }

    fn read_note(&mut self, word: &str) -> Result<(), String> {
        let (word, held) = word
            .strip_suffix('\'')
            .map_or((word, 1.0), |word| (word, STACCATO));
        let (pitch, length) = word.split_once(':').unwrap_or((word, ""));
        if !length.is_empty() {
            self.length = number(length, 0.125..=16.0)?;
        }
        let time = self.seconds_at(self.beat)..self.seconds_at(self.beat + self.length * held);
        if pitch == "-" {
            if self.sounding == 0 {
                return Err("`-` has no note to hold".into());
            }
            let held_notes = self.notes.iter_mut().rev().take(self.sounding);
            held_notes.for_each(|note| note.time.end = time.end);
        } else {
            let (keys, velocity) = (self.keys(pitch)?, self.velocity());
            if !keys.iter().all(|key| self.instrument.range().contains(key)) {
                return Err(format!("`{pitch}` is out of the instrument's range"));
            }
            self.sounding = keys.len();
            self.notes.extend(keys.into_iter().map(|key| Note {
                part: self.part,
                key,
                velocity,
                time: time.clone(),
            }));
        }
        self.beat += self.length;
        Ok(())
    }

    fn keys(&self, pitch: &str) -> Result<Vec<i32>, String> {
        let keys = match pitch {
            "r" => Vec::new(),
            "x" if !self.instrument.is_pitched() => vec![*self.instrument.range().start()],
            _ if pitch.starts_with(|first: char| first.is_ascii_digit()) => {
                let keys = self.chord_keys(pitch);
                keys.ok_or_else(|| format!("the chord has no `{pitch}`"))?
            }
            _ => vec![key_of(pitch)?],
        };
        Ok(Vec::from_iter(
            keys.into_iter().map(|key| key + self.transposition),
        ))
    }

    /// Reads the likes of `345` and `1+12`: notes of the present chord, moved by semitones.
    fn chord_keys(&self, pitch: &str) -> Option<Vec<i32>> {
        let chords = self.section.bars.get(self.bar)?;
        let index = (self.beat / self.beats_in_bar * chords.len() as f64 + TOLERANCE) as usize;
        let chord = chords.get(index).or(chords.last())?;
        let (digits, semitones) = match pitch.find(['+', '-']) {
            Some(sign) => (&pitch[..sign], pitch[sign..].parse::<i8>().ok()?),
            None => (pitch, 0),
        };
        let key = |digit: char| chord.get((digit.to_digit(10)? as usize).checked_sub(1)?);
        digits
            .chars()
            .map(|digit| Some(key(digit)? + i32::from(semitones)))
            .collect()
    }

    fn velocity(&self) -> i32 {
        let bars = self.bar as f64 + self.beat / self.beats_in_bar;
        let (from, to) = self.dynamic;
        let accent = match self.beat {
            0.0 => ACCENT,
            beat if beat.fract() > TOLERANCE => -ACCENT,
            _ => 0.0,
        };
        (from + (to - from) * bars / self.section.bars.len() as f64 + accent).round() as i32
    }

    fn seconds_at(&self, beat: f64) -> f64 {
        self.start + (self.bar as f64 * self.beats_in_bar + beat) * 60.0 / self.section.tempo
    }
}

/// Reads a level such as `mf`, or a change such as `p<f`, as the velocities that it goes between.
fn dynamic(word: &str) -> Option<(f64, f64)> {
    let velocity = |mark| Some(DYNAMICS.iter().find(|(name, _)| *name == mark)?.1);
    let (from, to) = word.split_once(['<', '>']).unwrap_or((word, word));
    Some((velocity(from)?, velocity(to)?))
}
