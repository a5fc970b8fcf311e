//! Reads a score's statements: its settings, parts, chords, phrases and sections.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Part, Score, ScoreError};

/// A synthesiser has 16 channels, and reserves one.
const MAX_PARTS: usize = 15;

/// The keys of a chord, from the bass up.
pub type Chord = Vec<i32>;

/// A score whose notes are still words.
#[derive(Default)]
pub struct Outline<'a> {
    /// Everything but the notes and their times.
    pub score: Score,
    /// The beats in a bar.
    pub beats: f64,
    pub sections: Vec<Section<'a>>,
    /// The lines that come before the first section, and so play in all of them.
    pub standing_lines: Vec<Line<'a>>,
    tempo: f64,
    chords: HashMap<&'a str, Chord>,
    phrases: HashMap<&'a str, Vec<&'a str>>,
}

/// A run of bars at one tempo.
pub struct Section<'a> {
    /// In beats a minute.
    pub tempo: f64,
    /// The chords of each bar, which share it equally.
    pub bars: Vec<Vec<Chord>>,
    pub lines: Vec<Line<'a>>,
}

/// What one part plays in a section.
pub struct Line<'a> {
    pub place: Place<'a>,
    pub part: usize,
    pub words: Vec<&'a str>,
}

/// A file's name, and the number of a line in it.
#[derive(Clone, Copy, Default)]
pub struct Place<'a>(&'a str, usize);

impl<'a> Outline<'a> {
    /// Reads every statement. It fails at the first that is wrong, or if there is no section.
    pub fn read(files: &[(&'a str, &'a str)]) -> Result<Self, ScoreError> {
        let (mut outline, mut place) = (Self::default(), Place::default());
        for (file, text) in files {
            for (number, line) in (1..).zip(text.lines()) {
                place = Place(file, number);
                let words = line.split_whitespace();
                let words = Vec::from_iter(words.take_while(|word| !word.starts_with('#')));
                outline
                    .add(place, &words)
                    .map_err(|problem| place.error(problem))?;
            }
        }
        if outline.sections.is_empty() {
            return Err(place.error("there is no section".into()));
        }
        Ok(outline)
    }

    fn add(&mut self, place: Place<'a>, words: &[&'a str]) -> Result<(), String> {
        match *words {
            [] => {}
            ["once"] => self.score.plays_once = true,
            ["gain", gain] => self.score.gain = number(gain, -24.0..=24.0)? as f32,
            ["tempo", tempo] => self.tempo = number(tempo, 20.0..=400.0)?,
            ["beats", beats] => self.beats = number(beats, 1.0..=16.0)?,
            ["part", name, instrument, ref fade @ ..] => self.add_part(name, instrument, fade)?,
            ["chord", name, ref notes @ ..] => {
                let keys = notes.iter().map(|note| key_of(note));
                self.chords.insert(name, keys.collect::<Result<_, _>>()?);
            }
            ["phrase", name, ref words @ ..] => {
                self.phrases.insert(name, self.with_phrases(words)?);
            }
            ["section", ref chords @ ..] => self.add_section(chords)?,
            [name, ref words @ ..] => {
                let part = self.score.parts.iter().position(|part| part.name == name);
                let line = Line {
                    place,
                    part: part.ok_or_else(|| format!("`{name}` is no statement or part"))?,
                    words: self.with_phrases(words)?,
                };
                match self.sections.last_mut() {
                    Some(section) => section.lines.push(line),
                    None => self.standing_lines.push(line),
                }
            }
        }
        Ok(())
    }

    fn add_part(&mut self, name: &str, instrument: &str, fade: &[&str]) -> Result<(), String> {
        let parts = &mut self.score.parts;
        if parts.len() == MAX_PARTS {
            return Err(format!("a score has at most {MAX_PARTS} parts"));
        }
        if parts.iter().any(|part| part.name == name) {
            return Err(format!("there is already a part `{name}`"));
        }
        let nearness = match fade {
            [] => None,
            ["nearness", from, to] => {
                let from = number(from, 0.0..=99.0)?;
                Some(from as f32 / 100.0..number(to, from + 1.0..=100.0)? as f32 / 100.0)
            }
            _ => return Err("only `nearness FROM TO` may follow the instrument".into()),
        };
        parts.push(Part {
            name: name.into(),
            instrument: instrument
                .parse()
                .map_err(|_| format!("there is no instrument `{instrument}`"))?,
            nearness,
        });
        Ok(())
    }

    fn add_section(&mut self, words: &[&'a str]) -> Result<(), String> {
        if self.tempo == 0.0 || self.beats == 0.0 {
            return Err("`tempo` and `beats` must come before a section".into());
        }
        let chord = |name: &&str| {
            let chord = self.chords.get(name).cloned();
            chord.ok_or_else(|| format!("there is no chord `{name}`"))
        };
        let bar = |names: &[&str]| match names {
            [] => Err("every bar needs a chord".into()),
            _ => names.iter().map(chord).collect(),
        };
        let words = self.with_phrases(words)?;
        let bars = words.split(|&word| word == "|").map(bar);
        self.sections.push(Section {
            tempo: self.tempo,
            bars: bars.collect::<Result<_, _>>()?,
            lines: Vec::new(),
        });
        Ok(())
    }

    /// Replaces each `@name` with the words of that phrase.
    fn with_phrases(&self, words: &[&'a str]) -> Result<Vec<&'a str>, String> {
        let mut all = Vec::new();
        for &word in words {
            match word.strip_prefix('@').map(|name| self.phrases.get(name)) {
                Some(Some(phrase)) => all.extend(phrase),
                Some(None) => return Err(format!("there is no phrase `{word}`")),
                None => all.push(word),
            }
        }
        Ok(all)
    }
}

impl Place<'_> {
    /// Blames this place for a problem.
    pub fn error(self, problem: String) -> ScoreError {
        ScoreError {
            file: self.0.into(),
            line: self.1,
            problem,
        }
    }
}

/// Reads a number. It fails unless that is in `range`.
pub fn number(word: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    let (least, most) = range.into_inner();
    number.ok_or_else(|| format!("`{word}` is not a number from {least} to {most}"))
}

/// Returns the MIDI key of a name such as `C4`, `F#3` or `Bb2`. It fails on any other word.
pub fn key_of(name: &str) -> Result<i32, String> {
    let parse = || {
        let (letter, rest) = name.split_at_checked(1)?;
        let step = "C D EF G A B".find(letter)? as i32;
        let (accidental, octave) = match rest.split_at_checked(1)? {
            ("#", octave) => (1, octave),
            ("b", octave) => (-1, octave),
            _ => (0, rest),
        };
        Some(12 * (i32::from(octave.parse::<u8>().ok()?) + 1) + step + accidental)
    };
    parse().ok_or_else(|| format!("`{name}` is not a note"))
}
