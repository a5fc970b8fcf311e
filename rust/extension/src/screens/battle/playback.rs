//! Plays a command's beats one after another.

use std::collections::VecDeque;

use campaign::view::battle::Beat;

use super::board::IMPACT_SECONDS;

/// The beats that are still to be played. Each begins, lands a moment later, and then waits for its
/// message to be read.
pub struct Playback {
    waiting: VecDeque<Beat>,
    /// The beat that has begun and not landed, with the seconds until it does.
    in_flight: Option<(Beat, f32)>,
}

impl Playback {
    pub fn new(beats: Vec<Beat>) -> Self {
        Self {
            waiting: beats.into(),
            in_flight: None,
        }
    }

    /// Begins the next beat, or returns `None` if there are no more.
    pub fn begin_next(&mut self) -> Option<&Beat> {
        let beat = self.waiting.pop_front()?;
        let delay = if beat.action.pose.is_some() {
            IMPACT_SECONDS
        } else {
            0.0
        };
        Some(&self.in_flight.insert((beat, delay)).0)
    }

    /// Lets `seconds` pass, and returns the beat if it lands in that time.
    pub fn advance(&mut self, seconds: f32) -> Option<Beat> {
        let lands = |(_, left): &mut (Beat, f32)| {
            *left -= seconds;
            *left <= 0.0
        };
        self.in_flight.take_if(lands).map(|(beat, _)| beat)
    }
}
