//! A campaign for scripts and screens.

mod session;
mod sheet;

use std::rc::Rc;

use campaign::content::Content;
use campaign::state::Campaign;
use godot::prelude::*;

pub use self::session::GameSession;
use self::sheet::CharacterSheet;
use crate::content_db::shipped_content;

/// One campaign. [method NewGame.construct] makes one with a leader; `GameState.new()` is a
/// valid empty one.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct GameState {
    base: Base<RefCounted>,
    campaign: Campaign,
    #[init(val = shipped_content())]
    content: Rc<Content>,
    /// The leader's sheet, or null in an empty campaign.
    #[var(get, no_set)]
    sheet: PhantomVar<Option<Gd<CharacterSheet>>>,
}

#[godot_api]
impl GameState {
    #[func]
    fn get_sheet(&self) -> Option<Gd<CharacterSheet>> {
        self.campaign
            .leader()
            .map(|_| CharacterSheet::of_leader(self.to_gd()))
    }
}

impl GameState {
    pub fn wrap(campaign: Campaign, content: Rc<Content>) -> Gd<Self> {
        let mut state = Self::new_gd();
        state.bind_mut().campaign = campaign;
        state.bind_mut().content = content;
        state
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn content(&self) -> &Content {
        &self.content
    }
}
