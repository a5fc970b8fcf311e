//! The people on the ground, and the words that rise over their heads.

use campaign::common::motion::{Point, UNIT};
use campaign::common::tables::Table;
use campaign::content::Catalogue;
use campaign::state::{Event, HistoryEntry, Person, PersonEvent, PersonId};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::screens::map_common::MapCamera;
use crate::ui::Emblem;
use crate::ui::neon::{NeonEffects, NeonPiece};

/// Each follower is drawn along behind the one before, as if on a rope this long.
const FOLLOW_DISTANCE: i64 = 46 * UNIT;

parts! {
    /// The nodes of the leader and the followers.
    pub struct PartyParts {
        leader: Gd<NeonPiece> = "Leader",
        followers: [Gd<NeonPiece>; 3] = "Follower",
    }
}

/// Draws the party, with the followers trailing the leader.
pub struct Party {
    parts: PartyParts,
    followers: [Point; 3],
}

impl Party {
    /// Lines the followers up beside the leader.
    pub fn new(parts: PartyParts, leader: Point) -> Self {
        let followers = [1, 2, 3].map(|place| {
            leader
                + Point {
                    x: place * FOLLOW_DISTANCE,
                    y: 0,
                }
        });
        Self { parts, followers }
    }

    /// Shows the face of each member, and hides the unused nodes.
    pub fn bind(&self, state: &GameState) {
        let company = state.campaign().company();
        let mut party = company
            .party()
            .into_iter()
            .filter_map(|id| company.person(id));
        for piece in [&self.parts.leader]
            .into_iter()
            .chain(&self.parts.followers)
        {
            let face = party.next().and_then(|person| {
                Emblem::picture(&format!("races/{}", person.character.race().id()))
            });
            piece
                .clone()
                .set_visible(face.is_some() || *piece == self.parts.leader);
            NeonPiece::restyle(piece, |piece| piece.emblem = face);
        }
    }

    /// Moves the leader to `leader`, and pulls the followers along.
    pub fn place(&mut self, camera: &MapCamera, leader: Point) {
        camera.place(&self.parts.leader, leader);
        let mut ahead = leader;
        for (piece, place) in self.parts.followers.iter().zip(&mut self.followers) {
            *place =
                ahead + (*place - ahead).with_length(place.distance(ahead).min(FOLLOW_DISTANCE));
            camera.place(piece, *place);
            ahead = *place;
        }
    }
}

/// Shows a rising caption if the event did something notable to a person.
pub fn show_event_caption(state: &GameState, event: &Event, effects: &mut NeonEffects) {
    let (people, company) = (&state.content().people, state.campaign().company());
    let (id, words, tone) = match event {
        Event::Withstood(id) => (*id, text!("Withstood"), Tone::TextDim),
        Event::Person(id, PersonEvent::Afflicted(ailment, _)) => {
            (*id, people.ailments.name_of(ailment), Tone::Danger)
        }
        Event::Person(id, PersonEvent::Recorded(_, deed)) => match deed {
            HistoryEntry::Collapsed => (*id, deed.text(people), Tone::Danger),
            HistoryEntry::Ranked(..)
            | HistoryEntry::Became(_)
            | HistoryEntry::Turned { .. }
            | HistoryEntry::Scarred { .. } => (*id, deed.text(people), Tone::Good),
            _ => return,
        },
        _ => return,
    };
    let other = company.person(id).filter(|_| id != PersonId::LEADER);
    let words = Text::join(": ", other.map(Person::name).into_iter().chain([words]));
    // A line higher for each person, so that two at once don't collide.
    let party = company.party();
    let line = party
        .iter()
        .position(|&each| each == id)
        .unwrap_or(party.len()) as i64;
    effects.caption(
        state.campaign().player_motion().position - Point::units(0, 30 + 24 * line),
        tone,
        &words,
    );
}
