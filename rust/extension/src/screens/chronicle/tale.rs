//! The pages of the chronicle, which the screen and its picture both show.

use campaign::view::chronicle::{Biography, ChronicleView, Passage};
use godot::classes::{Control, Label};
use godot::prelude::*;

use crate::boundary::parts::{Rows, parts};
use crate::ui::{FaceView, bind};

/// The scene of a [`BiographyRow`].
pub const BIOGRAPHY_SCENE: &str = "res://scenes/saga/Biography.tscn";
const CHAPTER_SCENE: &str = "res://scenes/saga/Chapter.tscn";
const PASSAGE_SCENE: &str = "res://scenes/saga/Passage.tscn";
/// How solid the face is of someone who has gone.
const GONE_OPACITY: f32 = 0.55;

parts! {
    /// The nodes of `Tale.tscn`, which `Poster.tscn` has too.
    pub struct Tale {
        title: Gd<Label> = "Title",
        prose: Gd<Label> = "Prose",
        people: Gd<Control> = "People",
        chapters: Gd<Control> = "Chapters",
    }
}

parts! {
    /// The nodes of `Biography.tscn`.
    pub struct BiographyRow {
        face: Gd<FaceView> = "Face",
        name: Gd<Label> = "Name",
        summary: Gd<Label> = "Summary",
        fate: Gd<Label> = "Fate",
    }
}

parts! {
    struct ChapterRow {
        days: Gd<Label> = "Days",
        title: Gd<Label> = "Title",
        passages: Gd<Control> = "Passages",
    }
}

parts! {
    struct PassageRow {
        faces: [Gd<FaceView>; 2] = "Face",
        title: Gd<Label> = "Title",
        text: Gd<Label> = "Text",
    }
}

impl Tale {
    /// Fills the pages. It adds their rows, so call it only once.
    pub fn fill(&self, view: &ChronicleView) {
        bind::label(&self.title, &view.title);
        bind::label(&self.prose, &view.prose);
        let mut people = Rows::<BiographyRow>::new(BIOGRAPHY_SCENE, &self.people);
        for (row, person) in people.show(view.people.len()).into_iter().zip(&view.people) {
            row.bind(person);
        }
        let mut chapters = Rows::<ChapterRow>::new(CHAPTER_SCENE, &self.chapters);
        for (row, chapter) in chapters
            .show(view.chapters.len())
            .into_iter()
            .zip(&view.chapters)
        {
            bind::label(&row.days, &chapter.days);
            bind::label(&row.title, &chapter.title);
            let mut passages = Rows::<PassageRow>::new(PASSAGE_SCENE, &row.passages);
            let rows = passages.show(chapter.passages.len()).into_iter();
            rows.zip(&chapter.passages)
                .for_each(|(row, passage)| row.bind(passage));
        }
    }
}

impl BiographyRow {
    /// Shows one person.
    pub fn bind(&self, person: &Biography) {
        FaceView::show(&self.face, Some(&person.face));
        bind::opacity(&self.face, if person.is_gone { GONE_OPACITY } else { 1.0 });
        bind::label(&self.name, &person.name);
        bind::label(&self.summary, &person.summary);
        bind::optional(&self.fate, &person.fate);
    }
}

impl PassageRow {
    fn bind(&self, passage: &Passage) {
        bind::slots(
            &self.faces,
            &passage.faces,
            |view| view,
            |view, face| FaceView::show(view, Some(face)),
        );
        bind::optional(&self.title, &passage.title);
        bind::label(&self.text, &passage.text);
    }
}
