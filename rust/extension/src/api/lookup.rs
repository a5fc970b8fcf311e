//! Finds the content for the script classes that are given an id and no [`super::ContentDB`].

use std::rc::Rc;

use campaign::content::{CallingDef, CallingId, Catalogue, Content, RaceDef, RaceId};
use godot::prelude::*;

use super::GameSession;
use crate::sources;

/// Returns the content of the campaign being played, or else that of the mods that are switched on.
pub fn content_in_play() -> Rc<Content> {
    GameSession::current().map_or_else(sources::switched_on, |state| {
        Rc::clone(state.bind().content())
    })
}

/// Returns the content in play if it has this race and this calling, or else any content that is
/// still loaded and has them.
pub fn content_with(race: Option<&RaceId>, calling: Option<&CallingId>) -> Rc<Content> {
    let has_both = |content: &Rc<Content>| {
        race.is_none_or(|id| content.races.by_id(id).is_some())
            && calling.is_none_or(|id| content.callings.by_id(id).is_some())
    };
    let in_play = content_in_play();
    if has_both(&in_play) {
        return in_play;
    }
    sources::still_loaded()
        .into_iter()
        .rfind(has_both)
        .unwrap_or(in_play)
}

/// Reads something of the race with this id, or returns the default if there is none.
pub fn race<T: Default>(id: &GString, read: impl FnOnce(&Content, &RaceDef) -> T) -> T {
    let id = RaceId::from(id.to_string());
    let content = content_with(Some(&id), None);
    let race = content.races.by_id(&id);
    race.map(|race| read(&content, race)).unwrap_or_default()
}

/// Reads something of the calling with this id, or returns the default if there is none.
pub fn calling<T: Default>(id: &GString, read: impl FnOnce(&Content, &CallingDef) -> T) -> T {
    let id = CallingId::from(id.to_string());
    let content = content_with(None, Some(&id));
    let calling = content.callings.by_id(&id);
    calling
        .map(|calling| read(&content, calling))
        .unwrap_or_default()
}
