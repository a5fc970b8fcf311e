//! The sounds, sparks and banners for what happens on the ground.

use campaign::common::motion::Point;
use campaign::state::{Event, HistoryEntry, PersonEvent, PersonId};
use campaign::surface::Ground;
use campaign::view::surface::way_result;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::party;
use super::scene::Scene;
use crate::sound::{self, SoundEffect};
use crate::ui::bind;

impl Scene {
    /// Plays the sound and visual effect of an event, if it has any.
    pub fn handle_event(&mut self, event: &Event) {
        let state = self.driver.state.clone();
        let state = state.bind();
        match *event {
            Event::Person(PersonId::LEADER, PersonEvent::Recorded(_, HistoryEntry::Collapsed)) => {
                self.show_banner(
                    &text!("THE SKY GOES BY"),
                    &text!("You are carried aboard"),
                    &Text::default(),
                );
            }
            Event::Person(..) | Event::Withstood(_) => {
                party::show_event_caption(&state, event, &mut self.parts.map.effects.bind_mut());
            }
            Event::WayTried {
                point,
                approach,
                is_success,
                ..
            } => {
                if let Some(ground) = Ground::current(state.content(), state.campaign()) {
                    let site = self
                        .view
                        .sites
                        .get(point)
                        .map(|site| site.name.clone().upper());
                    self.show_banner(
                        &site.unwrap_or_default(),
                        &Text::default(),
                        &way_result(&ground, point, approach, is_success),
                    );
                    self.offered_at = None;
                }
            }
            _ => self.handle_ground_event(event),
        }
    }

    fn handle_ground_event(&mut self, event: &Event) {
        let mut effects = self.parts.map.effects.bind_mut();
        let top_of = |id| {
            let rock = self.terrain.rocks.iter().find(|rock| rock.id == id);
            rock.map(|rock| rock.position + Point::units(18, -30))
                .unwrap_or_default()
        };
        let gate_of = |point: usize| {
            self.terrain
                .sites
                .get(point)
                .map(|site| site.gate)
                .unwrap_or_default()
        };
        match *event {
            Event::RockStruck {
                rock, ore, broke, ..
            } => {
                sound::play(SoundEffect::Pick);
                effects.sparks(top_of(rock), Tone::Loot, if broke { 22 } else { 7 }, 90.0);
                effects.caption(top_of(rock), Tone::Loot, &text!("+{ore}", ore = ore));
            }
            Event::SeamFound { rock, ore } => {
                effects.wave(top_of(rock), Tone::Loot, 180.0);
                effects.caption(
                    top_of(rock) - Point::units(0, 30),
                    Tone::Loot,
                    &text!("A lucky find: +{ore}", ore = ore),
                );
            }
            Event::SiteAlerted { point, .. } => {
                sound::play(SoundEffect::HeavyBlow);
                effects.wave(gate_of(point), Tone::Danger, 420.0);
                effects.large_caption(
                    gate_of(point) - Point::units(0, 60),
                    Tone::Danger,
                    &text!("Alarm!"),
                );
            }
            Event::PointCaptured { index, .. } => {
                sound::play(SoundEffect::Capture);
                effects.wave(gate_of(index), Tone::Good, 240.0);
                effects.sparks(gate_of(index), Tone::Good, 20, 190.0);
            }
            _ => {}
        }
    }

    /// Plays the effects and shows the banner for a conquered planet.
    pub fn celebrate_conquest(&mut self) {
        let place = self.driver.state.bind().campaign().player_motion().position;
        let mut effects = self.parts.map.effects.bind_mut();
        for (reach, tone) in [
            (1400.0, Tone::Good),
            (1000.0, Tone::Accent),
            (600.0, Tone::Good),
        ] {
            effects.wave(place, tone, reach);
        }
        effects.sparks(place, Tone::Accent, 60, 620.0);
        drop(effects);
        sound::play(SoundEffect::Victory);
        bind::focus(&self.parts.take_off);
        let title = text!("{planet} is yours", planet = self.view.name.clone());
        self.show_banner(&text!("HIS FLAG COMES DOWN"), &title, &Text::default());
    }
}
