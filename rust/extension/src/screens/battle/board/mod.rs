//! The battle's board. `layout` says where the cells are, `marks` and `figures` draw what is on
//! them, `backdrop` draws what is behind, and each `cell` is a button.

mod cell;
mod figures;
mod labels;
mod layout;
mod marks;
mod puppet;
mod symbols;

use campaign::common::board::{PLACES, Place, PlaceSet, Side};
use campaign::content::Content;
use campaign::view::battle::{BeatAction, FloatingKind, Preview, StageView};
use godot::classes::notify::ControlNotification;
use godot::classes::tween::TransitionType;
use godot::classes::{Control, IControl};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

pub use self::cell::BoardCell;
use self::figures::BoardFigures;
pub use self::layout::BoardLayout;
use self::marks::{BoardMarks, Marks};
pub use self::puppet::IMPACT_SECONDS;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::boundary::{point, unless_freed};
use crate::sound::{self, SoundEffect};
use crate::ui::BattleBackdrop;
use crate::ui::neon::NeonEffects;
use crate::ui::{bind, motion};

/// A blow that does this much harm in all is a heavy one.
const HEAVY_DAMAGE: i64 = 14;

parts! {
    struct Parts {
        #[required]
        cells: [Gd<BoardCell>; PLACES] = "Cell",
        scenery: Gd<Node2D> = "Scenery",
        ground: Gd<BoardMarks> = "Ground",
        figures: Gd<BoardFigures> = "Figures",
        signs: Gd<BoardMarks> = "Signs",
        effects: Gd<NeonEffects> = "Effects",
    }
}

/// The two sides' boards, with everyone and everything on them. It is the root of `Board.tscn`.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct BattleBoard {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).ready(Self::ready))]
    _callbacks: Callbacks<Self>,
    /// The scenery, whose horizon is kept just behind the board.
    #[export]
    #[var(get)]
    backdrop: Option<Gd<BattleBackdrop>>,
    parts: Option<Parts>,
    marks: Marks,
}

#[godot_api]
impl IControl for BattleBoard {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::RESIZED
            | ControlNotification::THEME_CHANGED
            | ControlNotification::TRANSFORM_CHANGED => self.lay_out(),
            ControlNotification::EXIT_TREE => self.marks = Marks::default(),
            _ => {}
        }
    }
}

impl BattleBoard {
    fn ready(&mut self) {
        self.parts = Parts::of(&self.to_gd());
        self.base_mut().set_notify_transform(true);
        self.lay_out();
    }
}

#[godot_api]
impl BattleBoard {
    #[func]
    fn get_backdrop(&self) -> Option<Gd<BattleBackdrop>> {
        unless_freed(&self.backdrop)
    }
}

impl BattleBoard {
    /// Lists each place with its button.
    pub fn cells(&self) -> impl Iterator<Item = (Place, &Gd<BoardCell>)> {
        Place::all().zip(self.parts.iter().flat_map(|parts| &parts.cells))
    }

    /// Sets how many times faster than normal the figures move.
    pub fn set_speed(&mut self, speed: f32) {
        self.parts
            .iter_mut()
            .for_each(|parts| parts.figures.bind_mut().speed = speed);
    }

    /// Shows `stage`. With `is_choosing`, it also shows the blows to come and the steps on offer.
    pub fn show_stage(&mut self, content: &Content, stage: &StageView, is_choosing: bool) {
        if let Some(mut backdrop) = self.get_backdrop() {
            let scenery = content
                .battle
                .backdrops
                .iter()
                .find(|scenery| Some(&scenery.id) == stage.backdrop.as_ref());
            backdrop.bind_mut().show_scenery(scenery);
        }
        self.parts
            .iter_mut()
            .for_each(|parts| parts.figures.bind_mut().show_stage(content, stage));
        for (place, cell) in self.cells() {
            if is_choosing {
                bind::name(cell, &stage.cell_name(place));
            }
            let hint = is_choosing.then(|| stage.cell_hint(place));
            bind::hint(cell, &hint.unwrap_or_default());
        }
        let struck = if is_choosing {
            PlaceSet::default()
        } else {
            self.marks.struck
        };
        self.marks = Marks {
            layout: self.marks.layout,
            stage: Some(stage.clone()),
            is_choosing,
            struck,
            ..Marks::default()
        };
        self.redraw();
    }

    /// Marks the cells that a move can be aimed at, or for `None` goes back to offering steps.
    pub fn show_targets(&mut self, targets: Option<PlaceSet>) {
        self.marks.targets = targets;
        self.redraw();
    }

    /// Shows what a choice would do, and which cell is pointed at.
    pub fn show_preview(&mut self, preview: Preview, pointed: Option<Place>) {
        (self.marks.preview, self.marks.pointed) = (preview, pointed);
        self.redraw();
    }

    /// Begins to act out a beat. [`Self::land_action`] must follow after [`IMPACT_SECONDS`].
    pub fn begin_action(&mut self, action: &BeatAction) {
        self.parts
            .iter_mut()
            .for_each(|parts| parts.figures.bind_mut().begin_action(action));
        self.marks = Marks {
            layout: self.marks.layout,
            stage: self.marks.stage.take(),
            struck: action.struck,
            ..Marks::default()
        };
        self.redraw();
    }

    /// Gives a beat's blow its weight: a stop, a flash, a shake, its numbers and its sound.
    pub fn land_action(&mut self, action: &BeatAction) {
        let (layout, Some(parts)) = (self.marks.layout, &mut self.parts) else {
            return;
        };
        parts.figures.bind_mut().land_action(action);
        let (mut effects, mut damage, mut sound) = (parts.effects.bind_mut(), 0, None);
        for (index, floating) in action.floating_texts.iter().enumerate() {
            let (centre, reach) = (
                point(layout.above(floating.place, 0.5)),
                0.7 * layout.cell.x,
            );
            let earlier = action.floating_texts[..index]
                .iter()
                .filter(|other| other.place == floating.place)
                .count();
            let line =
                point(layout.above(floating.place, 0.6) + Vector2::DOWN * 32.0 * earlier as f32);
            match &floating.kind {
                &FloatingKind::Damage(amount) => {
                    damage += amount;
                    effects.sparks(centre, Tone::Text, 12, reach);
                    let tone = if floating.place.side == Side::Party {
                        Tone::Danger
                    } else {
                        Tone::Text
                    };
                    effects.large_caption(line, tone, &text!("−{amount}", amount = amount));
                }
                &FloatingKind::Heal(amount) => {
                    sound = Some(SoundEffect::Heal);
                    effects.wave(centre, Tone::Good, 0.6 * reach);
                    effects.large_caption(line, Tone::Good, &text!("+{amount}", amount = amount));
                }
                FloatingKind::Label(word) => effects.caption(line, Tone::Accent, word),
            }
        }
        let is_heavy = damage >= HEAVY_DAMAGE || action.banner.is_some();
        let blow = is_heavy
            .then_some(SoundEffect::HeavyBlow)
            .or((damage > 0).then_some(SoundEffect::Blow));
        blow.or(sound)
            .or(action.pose.map(|_| SoundEffect::Miss))
            .into_iter()
            .for_each(sound::play);
        if blow.is_some() {
            let jolt = Vector2::new(1.0, 0.4) * if is_heavy { 22.0 } else { 9.0 };
            motion::animate(
                &parts.scenery,
                "position",
                (jolt, Vector2::ZERO),
                0.45,
                TransitionType::ELASTIC,
            );
        }
    }

    /// Ages the sparks and numbers, and returns whether any still show.
    pub fn advance_effects(&mut self, delta: f32) -> bool {
        self.parts.as_mut().is_some_and(|parts| {
            let mut effects = parts.effects.bind_mut();
            effects.advance(delta, Default::default());
            effects.is_alive()
        })
    }

    fn lay_out(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let (layout, rect) = (
            BoardLayout::new(self.base().get_size()),
            self.base().get_global_rect(),
        );
        self.marks.layout = layout;
        for (place, cell) in self.cells() {
            let mut cell = cell.clone().upcast::<Control>();
            cell.set_position(layout.rect(place).position);
            cell.set_size(layout.rect(place).size);
        }
        if let Some(parts) = &mut self.parts {
            parts.scenery.set_position(Vector2::ZERO);
            parts.figures.bind_mut().restyle(layout);
        }
        if let Some(mut backdrop) = self.get_backdrop().filter(|_| self.parts.is_some()) {
            backdrop.bind_mut().restyle(Vector2::new(
                rect.center().x,
                rect.position.y + layout.horizon(),
            ));
        }
        self.redraw();
    }

    fn redraw(&mut self) {
        let Some(parts) = &mut self.parts else { return };
        // While a step is on offer, the party's figures must not hide the cells behind them.
        let standing = self
            .marks
            .stage
            .iter()
            .flat_map(|stage| &stage.foes)
            .filter(|card| card.is_on_the_board());
        let figures = self
            .marks
            .targets
            .unwrap_or_else(|| standing.map(|card| card.place).collect());
        for (place, cell) in Place::all().zip(&mut parts.cells) {
            let mut cell = cell.bind_mut();
            (cell.place, cell.layout, cell.figures) = (Some(place), self.marks.layout, figures);
        }
        for layer in [&mut parts.ground, &mut parts.signs] {
            layer.bind_mut().marks = self.marks.clone();
            layer.queue_redraw();
        }
    }
}
