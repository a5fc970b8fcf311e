//! Plays one score on a synthesiser.

use std::sync::Arc;

use rustysynth::{SoundFont, Synthesizer, SynthesizerError, SynthesizerSettings};

use crate::score::{Part, Score};

/// In hertz.
pub const SAMPLE_RATE: u32 = 44_100;
/// The frames that are rendered at a time. Notes start between blocks.
pub const BLOCK_FRAMES: usize = 64;
pub const BLOCK_SECONDS: f64 = BLOCK_FRAMES as f64 / SAMPLE_RATE as f64;
/// How long the last notes of a piece that ends are left to die away.
const TAIL_SECONDS: f64 = 8.0;
const REVERB_SEND: i32 = 48;

// MIDI's numbers for its messages and controllers.
const CONTROL_CHANGE: i32 = 0xB0;
const PROGRAM_CHANGE: i32 = 0xC0;
const BANK: i32 = 0;
const VOLUME: i32 = 7;
const PAN: i32 = 10;
const EXPRESSION: i32 = 11;
const REVERB: i32 = 91;

/// Frames of stereo sound, each a left and a right sample.
pub type Block = [[f32; 2]; BLOCK_FRAMES];

/// A note's start or, with no velocity, its end. In order, ends come before the same block's starts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    block: usize,
    velocity: i32,
    part: usize,
    key: i32,
}

/// A score that is being played. A loop has no seam, because the synthesiser runs on through it.
pub struct Sequencer {
    synthesizer: Synthesizer,
    score: Score,
    events: Vec<Event>,
    next_event: usize,
    block: usize,
}

impl Sequencer {
    /// Gets ready to play from the start of a section. It fails if the synthesiser can't be made.
    pub fn new(
        font: &Arc<SoundFont>,
        score: Score,
        section: usize,
    ) -> Result<Self, SynthesizerError> {
        let mut settings = SynthesizerSettings::new(SAMPLE_RATE as i32);
        settings.block_size = BLOCK_FRAMES;
        let mut synthesizer = Synthesizer::new(font, &settings)?;
        synthesizer.set_master_volume(10_f32.powf(score.gain / 20.0));
        for (index, part) in score.parts.iter().enumerate() {
            set_up(&mut synthesizer, channel(index), part);
        }
        let events = events(&score);
        let start = score.section_starts.get(section);
        let block = start.map_or(0, |&seconds| block_at(seconds));
        Ok(Self {
            synthesizer,
            next_event: events.partition_point(|event| event.block < block),
            events,
            score,
            block,
        })
    }

    /// Returns the index of the section that is playing.
    pub fn section(&self) -> usize {
        let starts = &self.score.section_starts;
        let begun = starts.partition_point(|&start| block_at(start) <= self.block);
        begun.saturating_sub(1)
    }

    /// Renders the next block, with a hunter this near, from 0 to 1.
    pub fn next_block(&mut self, nearness: f32) -> Block {
        if self.block > block_at(self.score.seconds + TAIL_SECONDS) {
            return [[0.0; 2]; BLOCK_FRAMES];
        }
        self.send_due_events(nearness);
        if !self.score.plays_once && self.block >= block_at(self.score.seconds) {
            (self.block, self.next_event) = (0, 0);
            self.send_due_events(nearness);
        }
        for (index, part) in self.score.parts.iter().enumerate() {
            // The synthesiser squares the expression.
            let expression = (127.0 * part.level(nearness).sqrt()) as i32;
            let synthesizer = &mut self.synthesizer;
            synthesizer.process_midi_message(
                channel(index),
                CONTROL_CHANGE,
                EXPRESSION,
                expression,
            );
        }
        self.block += 1;
        let (mut left, mut right) = ([0.0; BLOCK_FRAMES], [0.0; BLOCK_FRAMES]);
        self.synthesizer.render(&mut left, &mut right);
        std::array::from_fn(|frame| [left[frame], right[frame]])
    }

    fn send_due_events(&mut self, nearness: f32) {
        while let Some(event) = self.events.get(self.next_event)
            && event.block <= self.block
        {
            // A layer that can't be heard takes up no voices.
            if event.velocity == 0 || self.score.parts[event.part].level(nearness) > 0.0 {
                self.synthesizer
                    .note_on(channel(event.part), event.key, event.velocity);
            }
            self.next_event += 1;
        }
    }
}

fn set_up(synthesizer: &mut Synthesizer, channel: i32, part: &Part) {
    let (preset, (volume, pan)) = (part.instrument.preset(), part.instrument.volume_and_pan());
    for (controller, value) in [
        (BANK, preset.bank.into()),
        (VOLUME, volume),
        (PAN, pan),
        (REVERB, REVERB_SEND),
    ] {
        synthesizer.process_midi_message(channel, CONTROL_CHANGE, controller, value);
    }
    synthesizer.process_midi_message(channel, PROGRAM_CHANGE, preset.patch.into(), 0);
}

fn events(score: &Score) -> Vec<Event> {
    let mut events = Vec::from_iter(score.notes.iter().flat_map(|note| {
        // Rounding could otherwise end a note just after the next on its key has started.
        let end = note.time.end - BLOCK_SECONDS;
        [(note.time.start, note.velocity), (end, 0)].map(|(seconds, velocity)| Event {
            block: block_at(seconds),
            velocity,
            part: note.part,
            key: note.key,
        })
    }));
    events.sort_unstable();
    events
}

/// Skips the percussion channel, which numbers its banks differently.
fn channel(part: usize) -> i32 {
    (part + usize::from(part >= Synthesizer::PERCUSSION_CHANNEL)) as i32
}

fn block_at(seconds: f64) -> usize {
    (seconds / BLOCK_SECONDS).round() as usize
}
