//! The words and numbers on the board: health, statuses, the harm to come, and the odds.
//!
//! Harm to someone is on a plate that sits on their own health bar. Harm to an empty cell is only a
//! number on the ground, so that it is never taken for that of a figure who stands in front of it.

use campaign::common::board::{Place, Side};
use campaign::view::battle::{FighterCard, Outcome, StageView, Threat};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::marks::Marks;
use super::symbols::{crosshair, plate, plate_size, skull};
use crate::boundary::tr;
use crate::ui::neon::NeonDraw;

const TEXT: f32 = 1.05;
/// The most statuses that are named on a figure.
const STATUSES_NAMED: usize = 2;
/// The height of the row of plates on a health bar, and the width of a skull in it.
const PLATE_ROW: f32 = 28.0;
const PLATE_GAP: f32 = 5.0;

impl Marks {
    pub(super) fn draw_vitals(&self, neon: &mut NeonDraw, card: &FighterCard) {
        let tone = if card.place.side == Side::Foes || card.is_failing {
            Tone::Danger
        } else {
            Tone::Good
        };
        self.draw_health(neon, card.place, card.health, tone);
        let bar = self.health_bar(card.place);
        if let Some((mana, most)) = card.mana.filter(|&(_, most)| most > 0) {
            let size = Vector2::new(bar.size.x * mana as f32 / most as f32, 2.0);
            neon.tone(Tone::HueFrost, 1.0).block(Rect2::new(
                bar.position + Vector2::DOWN * (bar.size.y + 1.0),
                size,
            ));
        }
        let more = (card.statuses.len() > STATUSES_NAMED)
            .then(|| text!("+{count}", count = card.statuses.len() - STATUSES_NAMED));
        let names = card.statuses.iter().take(STATUSES_NAMED).cloned();
        let has_plates = self.threats_at(card.place).next().is_some();
        let mut centre = bar.center() + Vector2::UP * if has_plates { PLATE_ROW } else { 0.0 };
        for name in names.chain(more).map(|name| tr(&name)) {
            centre.y -= neon.caption_size(&name, TEXT).y + 2.0;
            neon.tone(Tone::Text, 1.0).caption(&name, centre, TEXT);
        }
    }

    /// Writes a foe's next move over its head, if it is a boss or is pointed at.
    pub(super) fn draw_intent(&self, neon: &mut NeonDraw, card: &FighterCard) {
        if !card.intent.is_empty() && (card.is_boss || self.pointed == Some(card.place)) {
            let height = if card.is_boss { 1.85 } else { 1.3 };
            let (intent, mut centre) = (tr(&card.intent), self.layout.above(card.place, height));
            let half = plate_size(neon, &intent, false) / 2.0;
            centre.x = centre.x.min(self.layout.right_edge() - half.x);
            plate(neon, &intent, centre, card.look.tone, false);
        }
    }

    pub(super) fn draw_health(
        &self,
        neon: &mut NeonDraw,
        place: Place,
        (health, most): (i64, i64),
        tone: Tone,
    ) {
        let bar = self.health_bar(place);
        neon.tone(Tone::TextDim, 0.7).block(bar.grow(2.0));
        neon.tone(Tone::PageColor, 1.0).block(bar.grow(1.0));
        let imminent = self.threats_at(place).filter(|threat| threat.is_imminent);
        let left = health - imminent.map(|threat| threat.damage).sum::<i64>();
        // The part that is about to be lost is dimmed.
        for (amount, opacity) in [(health, 0.35), (left, 1.0)] {
            let share = (amount as f32 / most.max(1) as f32).clamp(0.0, 1.0);
            neon.tone(tone, opacity).block(Rect2::new(
                bar.position,
                bar.size * Vector2::new(share, 1.0),
            ));
        }
        let number = tr(&health.into());
        let beside =
            Vector2::RIGHT * (bar.size.x + neon.caption_size(&number, TEXT).x + 10.0) / 2.0;
        neon.tone(Tone::Text, 1.0)
            .caption(&number, bar.center() + beside, TEXT);
    }

    /// Writes the harm that is coming to one cell.
    pub(super) fn draw_harm(&self, neon: &mut NeonDraw, stage: &StageView, place: Place) {
        let has_health = stage
            .feature_at(place)
            .is_some_and(|feature| feature.health.is_some());
        if stage.fighter_at(place).is_some() || has_health {
            self.draw_plates(neon, place);
        } else {
            for threat in self.threats_at(place).filter(|threat| threat.damage > 0) {
                let (down, scale) = if threat.is_imminent {
                    (0.28, 1.45)
                } else {
                    (0.74, 1.15)
                };
                neon.tone(Tone::Danger, 1.0).caption(
                    &harm_label(threat),
                    self.layout.point(place, 0.68, down),
                    scale,
                );
            }
        }
        if self.threats_at(place).any(|threat| threat.follows) {
            crosshair(neon, self.layout.above(place, 0.62));
        }
    }

    fn draw_plates(&self, neon: &mut NeonDraw, place: Place) {
        let width = |neon: &NeonDraw, threat: &Threat| {
            plate_size(neon, &harm_label(threat), threat.is_imminent).x + PLATE_GAP
        };
        let row: f32 = self
            .threats_at(place)
            .map(|threat| width(neon, threat) + if threat.is_fatal { PLATE_ROW } else { 0.0 })
            .sum();
        let bar = self.health_bar(place);
        let mut at = Vector2::new(
            bar.center().x - row / 2.0,
            bar.position.y - PLATE_ROW / 2.0 - 2.0,
        );
        for threat in self.threats_at(place) {
            let width = width(neon, threat);
            let centre = at + Vector2::RIGHT * width / 2.0;
            plate(
                neon,
                &harm_label(threat),
                centre,
                Tone::Danger,
                threat.is_imminent,
            );
            at.x += width;
            if threat.is_fatal {
                skull(neon, at + Vector2::RIGHT * PLATE_ROW / 2.0, Tone::Text);
                at.x += PLATE_ROW;
            }
        }
    }

    fn threats_at(&self, place: Place) -> impl Iterator<Item = &Threat> {
        let here = move |threat: &&Threat| threat.place == place;
        // Once a blow has felled someone, a later one that does no harm needs no sign.
        let is_doomed = self
            .threats()
            .iter()
            .filter(here)
            .any(|threat| threat.is_fatal);
        let threats = self.threats().iter().filter(here);
        threats.filter(move |threat| threat.damage > 0 || threat.is_fatal || !is_doomed)
    }

    fn health_bar(&self, place: Place) -> Rect2 {
        let size = Vector2::new(0.42 * self.layout.cell.x, 7.0);
        Rect2::new(
            self.layout.feet(place) + Vector2::new(-size.x / 2.0, 0.18 * self.layout.cell.y),
            size,
        )
    }

    pub(super) fn draw_outcome(&self, neon: &mut NeonDraw, outcome: &Outcome) {
        let is_fighter = self
            .stage
            .as_ref()
            .is_some_and(|stage| stage.fighter_at(outcome.place).is_some());
        let centre = self
            .layout
            .above(outcome.place, if is_fighter { 0.55 } else { 0.3 });
        if !outcome.label.is_empty() {
            plate(neon, &tr(&outcome.label), centre, Tone::Accent, false);
        }
        if outcome.is_fatal && is_fighter {
            skull(neon, centre + Vector2::UP * 26.0, Tone::Accent);
        }
    }
}

fn harm_label(threat: &Threat) -> GString {
    tr(&if threat.damage > 0 {
        text!("−{amount}", amount = threat.damage)
    } else {
        Text::verbatim("!")
    })
}
