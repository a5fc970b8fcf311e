//! The score format.

use starmarch_music::score::{Score, ScoreError};

const HEAD: &str = "tempo 60\nbeats 2\npart tune horn\nchord C C3 G3\nchord F F3 C4\n";

fn read(text: &str) -> Result<Score, ScoreError> {
    Score::read(&[("head", HEAD), ("body", text)])
}

fn notes(text: &str) -> Vec<(i32, f64, f64)> {
    let notes = read(text).unwrap().notes.into_iter();
    Vec::from_iter(notes.map(|note| (note.key, note.time.start, note.time.end)))
}

#[test]
fn notes_keep_their_length_and_can_be_held_or_cut_short() {
    assert_eq!(
        notes("section C | C | C\ntune C4:.5 F#4 Bb3:1 | - r | +12 C4:2' # A comment."),
        [
            (60, 0.0, 0.5),
            (66, 0.5, 1.0),
            (58, 1.0, 3.0),
            (72, 4.0, 5.1)
        ]
    );
}

#[test]
fn a_short_line_repeats_and_follows_the_chords() {
    assert_eq!(
        notes("phrase up 1 2+1\nsection C | F C\ntune @up"),
        [
            (48, 0.0, 1.0),
            (56, 1.0, 2.0),
            (53, 2.0, 3.0),
            (56, 3.0, 4.0)
        ]
    );
}

#[test]
fn a_line_before_the_sections_plays_in_each_at_its_tempo() {
    assert_eq!(
        notes("tune 1:2\nsection C\ntempo 120\nsection F"),
        [(48, 0.0, 2.0), (53, 2.0, 3.0)]
    );
}

#[test]
fn a_crescendo_spans_its_section() {
    let notes = read("section C | C | C\ntune p<f 1:2").unwrap().notes;
    assert!(notes.is_sorted_by(|soft, loud| soft.velocity + 10 < loud.velocity));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, problem) in [
        ("tune C4:2 | C4:3", "in bar 2, there are 3 beats and not 2"),
        ("tune r:2 | r | r", "3 bars can't fill a section of 2"),
        (
            "tune C7:2",
            "in bar 1, `C7` is out of the instrument's range",
        ),
        ("tune é4:2", "in bar 1, `é4` is not a note"),
        ("tune x:2", "in bar 1, `x` is not a note"),
        ("tune 0:2", "in bar 1, the chord has no `0`"),
        ("tune r -", "in bar 1, `-` has no note to hold"),
        ("tune @lost", "there is no phrase `@lost`"),
        ("tuba C4:2", "`tuba` is no statement or part"),
        ("part low tuba", "there is no instrument `tuba`"),
        ("part tune harp", "there is already a part `tune`"),
        (
            "part low horn nearness 50 50",
            "`50` is not a number from 51 to 100",
        ),
        ("section C | G", "there is no chord `G`"),
        ("section", "every bar needs a chord"),
        ("tempo NaN", "`NaN` is not a number from 20 to 400"),
    ] {
        let error = read(&format!("section C | C\n{line}")).unwrap_err();
        assert_eq!(error.to_string(), format!("body, line 2: {problem}"));
    }
    assert_eq!(read("").unwrap_err().problem, "there is no section");
}

#[test]
fn the_example_in_the_docs_reads() {
    let page = std::fs::read_to_string("../../docs/music.md").unwrap();
    let example = page.split("```text").nth(1).unwrap().split("```").next();
    let common = std::fs::read_to_string("scores/common.score").unwrap();
    Score::read(&[("common", &common), ("example", example.unwrap())]).unwrap();
}
