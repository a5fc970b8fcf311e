//! Keeps the faces that were painted most recently, and spreads new ones over frames.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use godot::classes::{Engine, ImageTexture};
use godot::prelude::*;

use super::picture::Picture;

const MAX_TEXTURES: usize = 48;
/// Four bytes each, so this is 4 MB.
const MAX_PIXELS: usize = 1 << 20;
/// Once a frame has spent this long on painting, further faces wait for the next.
const TIME_PER_FRAME: Duration = Duration::from_millis(1);

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
struct Cache {
    /// The most recently used is last.
    textures: VecDeque<(Picture, Option<Gd<ImageTexture>>)>,
    frame: u64,
    time_spent: Duration,
}

/// This frame has no time left to paint a face.
pub struct Busy;

/// Returns the texture of a picture, or `None` if it can't be painted.
pub fn texture(picture: &Picture) -> Result<Option<Gd<ImageTexture>>, Busy> {
    CACHE.with_borrow_mut(|cache| {
        let place = cache.textures.iter().position(|(old, _)| old == picture);
        let entry = match place.and_then(|place| cache.textures.remove(place)) {
            Some(known) => known,
            None => (picture.clone(), cache.paint(picture)?),
        };
        let texture = entry.1.clone();
        cache.textures.push_back(entry);
        while cache.textures.len() > MAX_TEXTURES || cache.pixels() > MAX_PIXELS {
            cache.textures.pop_front();
        }
        Ok(texture)
    })
}

/// Lets go of every texture, which must happen before the engine shuts down.
pub fn release() {
    CACHE.take();
}

impl Cache {
    fn paint(&mut self, picture: &Picture) -> Result<Option<Gd<ImageTexture>>, Busy> {
        let frame = Engine::singleton().get_process_frames();
        if frame != self.frame {
            (self.frame, self.time_spent) = (frame, Duration::ZERO);
        }
        if self.time_spent > TIME_PER_FRAME {
            return Err(Busy);
        }
        let start = Instant::now();
        let texture = picture.paint();
        self.time_spent += start.elapsed();
        Ok(texture)
    }

    fn pixels(&self) -> usize {
        let sides = self.textures.iter().map(|(picture, _)| picture.side);
        sides.map(|side| usize::from(side).pow(2)).sum()
    }
}
