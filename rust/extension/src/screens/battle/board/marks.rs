//! The two layers of marks: the cells under the figures, and the signs and numbers over them.
//!
//! No mark depends on its colour. A blow that lands soon is filled and hatched, with its harm on a
//! solid plate. A later one has a broken outline, and its harm on a hollow plate.

use std::f32::consts::TAU;

use campaign::common::board::{Place, PlaceSet, Side};
use campaign::view::battle::{FighterCard, Preview, StageView, Threat};
use godot::classes::Texture2D;
use godot::prelude::*;
use kernel::style::Tone;

use super::layout::BoardLayout;
use super::symbols::{arrow, emblem};
use crate::boundary::callbacks::Callbacks;
use crate::ui::Emblem;
use crate::ui::neon::{NeonDraw, arc};

const FLAG: &str = "ui/flag";
const SHIELD: &str = "commands/defend";
const HATCHES: u8 = 7;

/// Everything that the marks show.
#[derive(Clone, Default)]
pub struct Marks {
    pub layout: BoardLayout,
    pub stage: Option<StageView>,
    pub preview: Preview,
    /// Whether the player is choosing, and so is shown the blows to come.
    pub is_choosing: bool,
    /// The cells that the move being aimed can go to, if one is.
    pub targets: Option<PlaceSet>,
    /// The cell that has the focus or the pointer.
    pub pointed: Option<Place>,
    /// The cells that a blow is landing on.
    pub struck: PlaceSet,
}

/// Draws the marks on the battle's board.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct BoardMarks {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    /// Whether this is the layer under the figures, which draws the cells themselves.
    #[export]
    is_ground: bool,
    pub(super) marks: Marks,
    /// The engine draws a picture later, and only if something still holds it.
    pictures: Vec<Gd<Texture2D>>,
}

impl BoardMarks {
    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let Some(mut neon) = NeonDraw::on(&mut canvas).filter(|_| self.marks.layout.cell.x > 0.0)
        else {
            return;
        };
        if self.is_ground {
            self.marks.draw_ground(&mut neon);
        } else if let Some(stage) = &self.marks.stage {
            self.pictures = [FLAG, SHIELD]
                .into_iter()
                .filter_map(Emblem::picture)
                .collect();
            self.marks.draw_signs(&mut neon, stage);
        }
    }
}

impl Marks {
    /// The blows to come: after the previewed choice, or else as things stand.
    pub(super) fn threats(&self) -> &[Threat] {
        let present = self.stage.as_ref().map(|stage| &stage.threats);
        self.preview
            .threats
            .as_ref()
            .or(present)
            .filter(|_| self.is_choosing)
            .map_or(&[], Vec::as_slice)
    }

    fn draw_ground(&self, neon: &mut NeonDraw) {
        let layout = self.layout;
        for place in Place::all() {
            let outline = layout.outline(place, 3.0);
            neon.tone(Tone::Text, 0.045).wash(&outline[..4]);
            neon.tone(Tone::Text, 0.2).line(&outline, 1.0);
            if self
                .threats()
                .iter()
                .any(|threat| threat.place == place && threat.is_imminent)
            {
                neon.tone(Tone::Danger, 0.27).wash(&outline[..4]);
                for hatch in 0..HATCHES {
                    let across = 0.04 + 0.92 * f32::from(hatch) / f32::from(HATCHES);
                    neon.tone(Tone::Danger, 0.3).line(
                        &[
                            layout.point(place, across, 0.07),
                            layout.point(place, across + 0.12, 0.93),
                        ],
                        1.5,
                    );
                }
            }
            if self.struck.contains(place) {
                let tone = if place.side == Side::Party {
                    Tone::Danger
                } else {
                    Tone::Accent
                };
                neon.tone(tone, 0.4).wash(&outline[..4]);
                neon.tone(tone, 1.0).stroke(&outline, 1.0);
            }
            if self.preview.aimed.contains(place) {
                neon.tone(Tone::Accent, 0.22).wash(&outline[..4]);
            }
        }
        for card in self
            .stage
            .iter()
            .flat_map(StageView::fighters)
            .filter(|card| card.is_actor && self.is_choosing)
        {
            let size = Vector2::new(68.0, 15.0) * layout.figure_scale;
            let ring = arc(Vector2::ZERO, 1.0, 0.0, TAU)
                .into_iter()
                .map(|point| layout.feet(card.place) + point * size);
            neon.tone(Tone::Text, 1.0)
                .stroke(&Vec::from_iter(ring), 1.1);
        }
    }

    fn draw_signs(&self, neon: &mut NeonDraw, stage: &StageView) {
        let layout = self.layout;
        // A blow that the previewed choice would move or stop leaves a ghost.
        let is_gone = |old: &&Threat| {
            self.is_choosing
                && self
                    .threats()
                    .iter()
                    .all(|threat| threat.place != old.place)
        };
        for threat in stage.threats.iter().filter(is_gone) {
            neon.tone(Tone::Danger, 0.3)
                .line(&layout.outline(threat.place, 3.0), 1.0);
        }
        for threat in self.threats() {
            match threat.is_imminent {
                true => neon
                    .tone(Tone::Danger, 0.85)
                    .line(&layout.outline(threat.place, 3.0), 2.0),
                false => neon
                    .tone(Tone::Danger, 0.85)
                    .dashes(&layout.outline(threat.place, 6.0), 2.0),
            }
        }
        for place in self.preview.aimed.iter() {
            neon.tone(Tone::Accent, 0.9)
                .line(&layout.outline(place, 3.0), 2.0);
        }
        if self.is_choosing {
            self.draw_options(neon, stage);
            stage.fighters().for_each(|card| self.draw_aim(neon, card));
        }
        for card in &stage.features {
            card.health
                .filter(|&(_, most)| most > 1)
                .into_iter()
                .for_each(|health| self.draw_health(neon, card.place, health, Tone::TextDim));
        }
        for card in stage.fighters().filter(|card| card.is_on_the_board()) {
            self.draw_vitals(neon, card);
            card.covers.iter().for_each(|&place| {
                emblem(neon, SHIELD, layout.above(place, 0.5), 15.0, Tone::Text)
            });
        }
        stage.goal_place.iter().for_each(|&place| {
            emblem(
                neon,
                FLAG,
                layout.point(place, 0.84, 0.2),
                14.0,
                Tone::Accent,
            )
        });
        Place::all().for_each(|place| self.draw_harm(neon, stage, place));
        for foe in stage
            .foes
            .iter()
            .filter(|foe| self.is_choosing && !foe.is_out)
        {
            self.draw_intent(neon, foe);
        }
        for &(from, to) in &self.preview.moves {
            arrow(
                neon.tone(Tone::Accent, 1.0),
                [layout.feet(from), layout.feet(to)],
                1.6,
            );
        }
        self.preview
            .outcomes
            .iter()
            .for_each(|outcome| self.draw_outcome(neon, outcome));
    }

    /// Marks the cells that can be pressed, and the one that is pointed at.
    fn draw_options(&self, neon: &mut NeonDraw, stage: &StageView) {
        let layout = self.layout;
        for place in self.targets.unwrap_or_default().iter() {
            let outline = layout.outline(place, 8.0);
            for (index, &corner) in outline[..4].iter().enumerate() {
                let toward =
                    |other: usize| corner + (outline[other % 4] - corner).limit_length(Some(14.0));
                neon.tone(Tone::Accent, 1.0)
                    .line(&[toward(index + 1), corner, toward(index + 3)], 2.5);
            }
        }
        let actor = stage
            .party
            .iter()
            .find(|card| card.is_actor)
            .filter(|_| self.targets.is_none());
        for (actor, place) in actor
            .into_iter()
            .flat_map(|actor| stage.steps.iter().map(move |place| (actor, place)))
        {
            let [from, to] = [actor.place, place].map(|place| layout.point(place, 0.5, 0.5));
            let way = (to - from).normalized_or_zero();
            let tip = if stage.fighter_at(place).is_some() {
                from.lerp(to, 0.56)
            } else {
                to + way * 5.0
            };
            let wing = |side: f32| tip - way * 9.0 + way.orthogonal() * side * 10.0;
            neon.tone(Tone::Good, 0.95)
                .stroke(&[wing(-1.0), tip, wing(1.0)], 1.3);
        }
        if let Some(place) = self.pointed {
            neon.tone(Tone::Text, 1.0)
                .stroke(&layout.outline(place, 1.0), 1.2);
        }
    }

    /// Joins a fighter to the cell that they aim at.
    fn draw_aim(&self, neon: &mut NeonDraw, card: &FighterCard) {
        let is_moved = self
            .preview
            .moves
            .iter()
            .any(|&(from, _)| from == card.place);
        let Some(aim) = card.aim.filter(|_| !is_moved) else {
            return;
        };
        let is_pointed = self.pointed.is_some_and(|place| {
            place == card.place || place.side == Side::Party && card.threatens.contains(&place.cell)
        });
        let (from, to) = (
            self.layout.above(card.place, 0.75),
            self.layout.point(aim, 0.5, 0.3),
        );
        let crest = from.lerp(to, 0.5)
            + Vector2::UP * (0.2 * from.distance_to(to)).min(1.6 * self.layout.cell.y);
        let curve = (2..=24_u8)
            .map(|step| f32::from(step) / 24.0)
            .map(|along| from.lerp(crest, along).lerp(crest.lerp(to, along), along));
        let tone = if card.place.side == Side::Foes {
            Tone::Danger
        } else {
            Tone::Accent
        };
        neon.tone(tone, if is_pointed { 0.95 } else { 0.3 })
            .line(&Vec::from_iter(curve), if is_pointed { 2.0 } else { 1.0 });
    }
}
