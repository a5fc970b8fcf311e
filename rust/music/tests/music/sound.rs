//! The loudness, peak and seam of each piece. `--nocapture` prints the figures in docs/music.md.

use ebur128::Mode;
use starmarch_music::Piece;

use crate::recording::{Frame, frames, level, loudness, meter, playing, record, sharpest_bend};

const LOUDNESS_TOLERANCE: f64 = 1.0;
const HIGHEST_PEAK: f64 = -2.0;
/// The most that the level may change from the last seconds of a loop to its first, in LU.
const LARGEST_STEP: f64 = 5.0;
/// The most that the level may dip at a seam, below that of the whole piece, in decibels.
const DEEPEST_DIP: f64 = 12.0;

macro_rules! measure {
    ($($name:ident: $piece:ident, $nearness:literal, $lufs:literal;)+) => {$(
        #[test]
        fn $name() {
            measure(Piece::$piece, $nearness, $lufs);
        }
    )+};
}

measure! {
    slow_title: Title, 0, -20.0;
    slow_sky: Sky, 0, -23.0;
    slow_sky_with_a_hunter_alongside: Sky, 100, -18.0;
    slow_ground: Ground, 0, -23.0;
    slow_ground_with_a_hunter_alongside: Ground, 100, -18.0;
    slow_camp: Camp, 0, -23.0;
    slow_battle: Battle, 0, -19.0;
    slow_boss: Boss, 0, -18.0;
    slow_victory: Victory, 0, -19.0;
    slow_defeat: Defeat, 0, -23.0;
}

fn measure(piece: Piece, nearness: u32, target: f64) {
    let score = piece.score().unwrap();
    let sound = record(&mut playing(piece, nearness), score.seconds + 8.0);
    let meter = meter(&sound, Mode::I | Mode::LRA | Mode::TRUE_PEAK);
    let (lufs, range) = (meter.loudness_global(), meter.loudness_range());
    let (lufs, range) = (lufs.unwrap(), range.unwrap());
    let peak = 20.0 * f64::max(meter.true_peak(0).unwrap(), meter.true_peak(1).unwrap()).log10();
    let figures = format!(
        "{piece} at {nearness}: {:.0} s, {lufs:.1} LUFS, range {range:.1} LU, peak {peak:.1} dBTP",
        score.seconds
    );
    if score.plays_once {
        let last = level(&sound[sound.len() - frames(0.5)..]);
        println!("{figures}, dies away to {last:.0} dB");
        assert!(last < -70.0);
    } else {
        check_seam(&figures, &sound, frames(score.seconds));
    }
    assert!((lufs - target).abs() <= LOUDNESS_TOLERANCE);
    assert!(peak <= HIGHEST_PEAK);
}

fn check_seam(figures: &str, sound: &[Frame], seam: usize) {
    let around = |seconds| &sound[seam - frames(seconds)..seam + frames(seconds)];
    let (before, after) = around(3.0).split_at(frames(3.0));
    let step = loudness(after) - loudness(before);
    let quietest = around(0.5).chunks_exact(frames(0.05)).map(level);
    let dip = level(&sound[..seam]) - quietest.fold(0.0, f64::min);
    // The first notes have attacks of their own, which are no fault of the seam.
    let own_bend = sharpest_bend(&sound[..frames(0.003)])
        + sharpest_bend(&sound[seam - frames(0.25)..seam - frames(0.003)]);
    let bend = sharpest_bend(around(0.003)) / own_bend;
    let again = |start: usize| level(&sound[start + frames(4.0)..start + frames(7.0)]);
    println!("{figures}, step {step:+.1} LU, dip {dip:.1} dB, bend {bend:.2}");
    assert!(step.abs() <= LARGEST_STEP, "the loudness jumps");
    assert!(dip <= DEEPEST_DIP, "there is a gap");
    assert!(bend <= 1.25, "there is a click");
    assert!((again(seam) - again(0)).abs() < 0.5, "it doesn't repeat");
}
