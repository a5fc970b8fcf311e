//! The stage of a story event: its backdrop, and the faces of those who are in it.

use campaign::common::tables::{MAX_ROLES, MAX_SPEAKERS};
use campaign::content::Content;
use campaign::view::encounter::EncounterView;
use campaign::view::face::NamedFace;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, Label};
use godot::prelude::*;

use crate::boundary::parts::parts;
use crate::ui::{BattleBackdrop, FaceView, bind};

parts! {
    /// The nodes of `Actor.tscn`.
    pub struct Actor {
        root: Gd<Control> = ".",
        face: Gd<FaceView> = "Face",
        name: Gd<Label> = "Name",
    }
}

parts! {
    /// The stage's nodes in the event screen.
    pub struct StageParts {
        backdrop: Gd<BattleBackdrop> = "Backdrop",
        members: [Actor; MAX_ROLES + 1] = "Member",
        outsiders: [Actor; MAX_SPEAKERS] = "Outsider",
    }
}

/// Keeps the backdrop that is its child fitted to its own rectangle.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct StoryStage {
    base: Base<Control>,
}

#[godot_api]
impl IControl for StoryStage {
    fn on_notification(&mut self, what: ControlNotification) {
        if matches!(
            what,
            ControlNotification::RESIZED | ControlNotification::THEME_CHANGED
        ) {
            let size = self.base().get_size();
            for child in self.base().get_children().iter_shared() {
                if let Ok(mut backdrop) = child.try_cast::<BattleBackdrop>() {
                    backdrop.bind_mut().fill(size);
                }
            }
        }
    }
}

impl StageParts {
    pub fn bind(&self, content: &Content, view: &EncounterView) {
        let mut backdrops = content.battle.backdrops.iter();
        let scenery = backdrops.find(|backdrop| Some(&backdrop.id) == view.backdrop.as_ref());
        self.backdrop.clone().bind_mut().show_scenery(scenery);
        let show = |actor: &Actor, person: &NamedFace| {
            FaceView::show(&actor.face, Some(&person.face));
            bind::label(&actor.name, &person.name);
        };
        bind::slots(&self.members, &view.company, |actor| &actor.root, show);
        bind::slots(&self.outsiders, &view.outsiders, |actor| &actor.root, show);
    }
}
