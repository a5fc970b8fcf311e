//! The hunter's layers, and changes of piece.

use starmarch_music::{Mixer, Piece};

use crate::recording::{frames, level, loudness, playing, record, sharpest_bend};

#[test]
fn slow_the_motif_grows_with_every_step_that_the_hunter_takes() {
    for piece in [Piece::Sky, Piece::Ground] {
        let heard = [0, 25, 50, 75, 100]
            .map(|nearness| loudness(&record(&mut playing(piece, nearness), 16.0)[frames(3.0)..]));
        println!("{piece}: {heard:.1?} LUFS");
        assert!(heard.is_sorted_by(|far, near| far + 0.3 < *near));
        assert!(heard[4] - heard[0] > 5.0);
    }
}

#[test]
fn the_motif_goes_when_the_hunter_does() {
    let [hunted, alone] = [100, 0].map(|nearness| {
        let mut mixer = playing(Piece::Sky, nearness);
        record(&mut mixer, 3.0);
        mixer.set_nearness(0);
        level(&record(&mut mixer, 8.0)[frames(6.0)..])
    });
    assert!((hunted - alone).abs() < 0.2, "{hunted} {alone}");
}

#[test]
fn one_piece_fades_into_the_next() {
    let [mut changing, mut staying] = [(); 2].map(|()| playing(Piece::Boss, 0));
    record(&mut changing, 2.0);
    record(&mut staying, 2.0);
    changing.play(Piece::Camp).unwrap();
    let (change, old) = (record(&mut changing, 3.0), record(&mut staying, 3.0));
    let new = record(&mut playing(Piece::Camp, 0), 3.0);
    let start = ..frames(0.1);
    assert!((level(&change[start]) - level(&old[start])).abs() < 1.0);
    assert!(sharpest_bend(&change) <= sharpest_bend(&old) + sharpest_bend(&new));
    assert!(change[frames(2.0)..] == new[frames(2.0)..]);
}

#[test]
fn asking_for_the_same_piece_changes_nothing() {
    let [mut asked, mut left] = [(); 2].map(|()| playing(Piece::Title, 0));
    record(&mut asked, 1.0);
    record(&mut left, 1.0);
    asked.play(Piece::Title).unwrap();
    assert!(record(&mut asked, 1.0) == record(&mut left, 1.0));
}

#[test]
fn the_sky_carries_on_from_the_section_where_it_was_left() {
    let second_section = Piece::Sky.score().unwrap().section_starts[1];
    let mut mixer = playing(Piece::Sky, 0);
    let first_time = record(&mut mixer, second_section + 5.0);
    mixer.play(Piece::Camp).unwrap();
    record(&mut mixer, 2.0);
    mixer.play(Piece::Sky).unwrap();
    let resumed = level(&record(&mut mixer, 5.0)[frames(3.0)..]);
    let from = |seconds| level(&first_time[frames(seconds + 3.0)..][..frames(1.99)]);
    assert!((resumed - from(second_section)).abs() < 0.3);
    assert!((resumed - from(0.0)).abs() > 1.0);
}

#[test]
fn there_is_silence_until_a_piece_is_asked_for() {
    let sound = record(&mut Mixer::new().unwrap(), 0.1);
    assert!(sound.iter().all(|&frame| frame == [0.0; 2]));
}
