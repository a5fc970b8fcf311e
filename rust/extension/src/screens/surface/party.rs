//! The people on the ground, and the words that rise over their heads.

use campaign::common::motion::{Point, UNIT};
use campaign::content::{Catalogue, PoseKind};
use campaign::state::{Event, HistoryEntry, Person, PersonEvent, PersonId, Strike};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::props::Prop;
use crate::api::GameState;
use crate::boundary::vector;
use crate::ui::figure::Sprite;
use crate::ui::neon::NeonEffects;

/// The leader leaves a footprint this often, and each follower keeps so many behind the one before.
const FOOTPRINT: i64 = 6 * UNIT;
const FOOTPRINTS_APART: usize = 8;
const FOOTPRINTS_KEPT: usize = 4 * FOOTPRINTS_APART;

/// Has the party walk in file, in the leader's footprints, so that nobody steps off a bridge.
pub struct Party {
    /// The latest first.
    footprints: Vec<Point>,
    walked: f32,
    facing: f32,
}

impl Party {
    /// Lines the followers up beside the leader.
    pub fn new(leader: Point) -> Self {
        let footprint = |count: usize| {
            leader
                - Point {
                    x: FOOTPRINT * count as i64,
                    y: -FOOTPRINT * count as i64 / 6,
                }
        };
        Self {
            footprints: (0..FOOTPRINTS_KEPT).map(footprint).collect(),
            walked: 0.0,
            facing: 1.0,
        }
    }

    /// Moves the leader to `leader`, and returns everyone as they should be drawn.
    pub fn follow(
        &mut self,
        sprites: &[Sprite],
        leader: Point,
        is_walking: bool,
        strike: Option<Strike>,
    ) -> Vec<Prop> {
        let step = leader - self.footprints[0];
        if step.length() >= FOOTPRINT {
            self.walked += vector(step).length();
            if step.x.abs() > UNIT {
                self.facing = step.x.signum() as f32;
            }
            // A long step, as when time is hurried, leaves all the footprints along it.
            let (last, count) = (self.footprints[0], step.length() / FOOTPRINT);
            let along = (1..=count).rev().take(FOOTPRINTS_KEPT);
            self.footprints
                .splice(..0, along.map(|index| last + step.scaled(index, count)));
            self.footprints.truncate(FOOTPRINTS_KEPT);
        }
        let places = [leader].into_iter().chain(
            self.footprints
                .iter()
                .copied()
                .step_by(FOOTPRINTS_APART)
                .skip(1),
        );
        let mut props = Vec::from_iter((0_u8..).zip(sprites.iter().zip(places)).map(
            |(index, (sprite, place))| {
                let walked = is_walking.then_some(self.walked + 17.0 * f32::from(index));
                Prop::new(sprite.clone(), vector(place), 18.0).walking(self.facing, walked)
            },
        ));
        if let Some((leader, strike)) = props.first_mut().zip(strike) {
            // The pick is raised slowly and brought down fast.
            let done = strike.ticks as f32 / strike.needed as f32;
            leader.stretch = Vector2::ONE;
            leader.pose = Some(if done < 0.75 {
                (PoseKind::WindUp, done / 0.75)
            } else {
                (PoseKind::Strike, 1.0)
            });
        }
        props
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
        state.campaign().player_motion().position - Point::units(0, 80 + 24 * line),
        tone,
        &words,
    );
}
