use campaign::content::{CallingId, Content, RaceId};
use campaign::view::creation::{Sample, Showcase};
use godot::classes::{Control, Label, PanelContainer};
use godot::prelude::*;

use super::content_editing::ContentWorkshop;
use crate::boundary::parts::{Part, Place, Search, parts};
use crate::screens::creation::{CallingParts, RaceParts};
use crate::ui::figure::FigureView;
use crate::ui::{FaceView, bind};

parts! {
    struct Parts {
        race: RaceParts = "RaceCard",
        calling: CallingParts = "CallingCard",
        story: Gd<Label> = "Story",
        facts: Gd<Label> = "Facts",
        people: Vec<SampleParts> = "Sample",
    }
}

parts! {
    struct SampleParts {
        root: Gd<Control> = ".",
        face: Gd<FaceView> = "Face",
        figure: Gd<FigureView> = "Figure",
        title: Gd<Label> = "Title",
        summary: Gd<Label> = "Summary",
    }
}

/// Shows a race or a calling of the open mod with the game's own cards, faces and figures.
#[derive(GodotClass)]
#[class(init, tool, base = PanelContainer)]
pub struct PeoplePreview {
    base: Base<PanelContainer>,
}

#[godot_api]
impl PeoplePreview {
    /// Shows the race or the calling with this full id. The other id is `""`, and each `batch` has other
    /// people. Returns false, and changes nothing, if the entry can't be read.
    #[func]
    fn show_entry(
        &self,
        workshop: Gd<ContentWorkshop>,
        race: GString,
        calling: GString,
        batch: i64,
    ) -> bool {
        let content = workshop.bind().content();
        let race = (!race.is_empty()).then(|| RaceId::from(race.to_string()));
        let calling = (!calling.is_empty()).then(|| CallingId::from(calling.to_string()));
        let view = Showcase::new(&content, race.as_ref(), calling.as_ref(), batch as u16);
        let parts = Parts::find(
            Place::root_of(&self.to_gd().upcast()),
            &mut Search::default(),
        );
        let shown = parts.zip(view);
        shown
            .map(|(parts, view)| parts.bind(&content, &view))
            .is_some()
    }
}

impl Parts {
    fn bind(&self, content: &Content, view: &Showcase) {
        bind::visible(&self.race.root, view.race.is_some());
        bind::visible(&self.calling.root, view.calling.is_some());
        view.race.iter().for_each(|card| self.race.bind(card));
        view.calling.iter().for_each(|card| self.calling.bind(card));
        bind::label(&self.story, &view.story);
        bind::optional(&self.facts, &view.facts);
        bind::slots(
            &self.people,
            &view.people,
            |slot| &slot.root,
            |slot, sample| slot.bind(content, sample),
        );
    }
}

impl SampleParts {
    fn bind(&self, content: &Content, sample: &Sample) {
        FaceView::show(&self.face, Some(&sample.face));
        FigureView::show(&self.figure, content, Some(&sample.look));
        bind::label(&self.title, &sample.name);
        bind::label(&self.summary, &sample.summary);
    }
}
