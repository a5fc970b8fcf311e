//! The layer of the board on which fighters and features stand.

use std::f32::consts::TAU;

use campaign::common::board::{Place, PlaceSet};
use campaign::content::{Content, Figure, PoseKind};
use campaign::state::FighterId;
use campaign::view::battle::{BeatAction, FloatingKind, Look, StageView};
use godot::prelude::*;
use kernel::style::Tone;

use super::layout::BoardLayout;
use super::puppet::{Presence, Puppet};
use crate::boundary::callbacks::Callbacks;
use crate::ui::figure::FigureArt;
use crate::ui::motion;
use crate::ui::neon::{NeonDraw, arc};

/// How long everything stands still when a blow lands.
const HIT_STOP_SECONDS: f32 = 0.09;
const STREAK_SECONDS: f32 = 0.22;
const BREATH_SECONDS: f32 = 2.8;

/// Draws and animates everyone and everything on the battle's board. Under reduced motion they
/// change place and pose at once, and don't idle.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct BoardFigures {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .exit_tree(Self::exit_tree)
        .process(Self::process)
        .draw(Self::draw))]
    callbacks: Callbacks<Self>,
    layout: BoardLayout,
    actors: Vec<Actor>,
    /// How many times faster than normal it all moves.
    #[init(val = 1.0)]
    pub(super) speed: f32,
    seconds: f32,
    hit_stop_left: f32,
    /// The paths of the latest blow, and the time for which they still show.
    streaks: Vec<[Vector2; 2]>,
    streak_left: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Identity {
    Fighter(FighterId),
    Feature { place: Place, is_upright: bool },
}

struct Actor {
    identity: Identity,
    look: Look,
    figure: Figure,
    /// It is built when it is first drawn.
    art: Option<FigureArt>,
    puppet: Puppet,
}

impl BoardFigures {
    fn ready(&mut self) {
        self.callbacks.set_process(false);
    }

    fn exit_tree(&mut self) {
        (self.actors, self.streak_left) = (Vec::new(), 0.0);
    }

    fn process(&mut self, delta: f32) {
        let delta = delta * self.speed;
        self.hit_stop_left -= delta;
        if self.hit_stop_left <= 0.0 {
            self.advance(delta);
        }
    }

    fn draw(&mut self) {
        let (layout, mut canvas) = (self.layout, self.to_gd().upcast::<Node2D>());
        let Some(mut neon) = NeonDraw::on(&mut canvas) else {
            return;
        };
        let depth = |actor: &Actor| (actor.is_upright(), actor.puppet.feet(layout).y);
        self.actors.sort_by(|a, b| {
            depth(a)
                .0
                .cmp(&depth(b).0)
                .then(depth(a).1.total_cmp(&depth(b).1))
        });
        for actor in self
            .actors
            .iter_mut()
            .filter(|actor| actor.puppet.opacity > 0.01)
        {
            actor.draw(&mut neon, layout, self.seconds);
        }
        for streak in self.streaks.iter().filter(|_| self.streak_left > 0.0) {
            let left = self.streak_left / STREAK_SECONDS;
            neon.tone(Tone::Text, left).stroke(
                &[streak[0].lerp(streak[1], 1.0 - left), streak[1]],
                2.2 * left,
            );
        }
    }

    /// Fits the figures to `layout`, and paints them again in the present theme.
    pub(super) fn restyle(&mut self, layout: BoardLayout) {
        self.layout = layout;
        self.actors.iter_mut().for_each(|actor| actor.art = None);
        self.base_mut().queue_redraw();
    }

    /// Has everyone go to where `stage` has them. Newcomers walk on.
    pub(super) fn show_stage(&mut self, content: &Content, stage: &StageView) {
        let layout = self.layout;
        for actor in self
            .actors
            .iter_mut()
            .filter(|actor| !matches!(actor.identity, Identity::Fighter(_)))
        {
            actor.puppet.presence = Presence::Fallen;
        }
        for card in &stage.features {
            let identity = Identity::Feature {
                place: card.place,
                is_upright: card.is_upright,
            };
            self.actor(content, identity, &card.look, card.place)
                .presence = Presence::Here;
        }
        for card in stage.fighters() {
            let puppet = self.actor(content, Identity::Fighter(card.id), &card.look, card.place);
            let presence = match (card.is_on_the_board(), card.has_run) {
                (true, _) => Presence::Here,
                (false, true) => Presence::Fled,
                (false, false) => Presence::Fallen,
            };
            if puppet.opacity < 0.01 && presence == Presence::Here {
                puppet.walk_on();
            }
            puppet.walk_to(card.place, layout);
            (puppet.presence, puppet.resting_pose) = (presence, card.pose);
        }
        let is_still = motion::is_reduced();
        self.advance(if is_still { f32::INFINITY } else { 0.0 });
        self.callbacks.set_process(!is_still);
    }

    /// Has the actor of a beat wind up and strike.
    pub(super) fn begin_action(&mut self, action: &BeatAction) {
        let layout = self.layout;
        if let Some((puppet, pose)) = self.puppet(action.actor).zip(action.pose) {
            let target = nearest(action.struck, puppet.place, layout);
            let toward = target
                .map(|target| (layout.feet(target) - layout.feet(puppet.place)) / layout.cell);
            puppet.act(pose, toward.unwrap_or_default());
        }
    }

    /// Lands a beat's blow: a streak to each cell, a flinch, and a moment's stop.
    pub(super) fn land_action(&mut self, action: &BeatAction) {
        let layout = self.layout;
        let strikes = matches!(action.pose, Some(PoseKind::Strike | PoseKind::Cast));
        let from = self
            .puppet(action.actor)
            .filter(|_| strikes)
            .map(|puppet| layout.above(puppet.place, 0.6));
        self.streaks = action
            .struck
            .iter()
            .filter_map(|place| Some([from?, layout.above(place, 0.35)]))
            .collect();
        self.streak_left = STREAK_SECONDS;
        for floating in action
            .floating_texts
            .iter()
            .filter(|floating| matches!(floating.kind, FloatingKind::Damage(_)))
        {
            let is_hit = |actor: &&mut Actor| match actor.identity {
                Identity::Fighter(id) => floating.fighter == Some(id),
                Identity::Feature { place, .. } => {
                    floating.fighter.is_none() && place == floating.place
                }
            };
            self.actors
                .iter_mut()
                .filter(is_hit)
                .for_each(|actor| actor.puppet.flinch());
            self.hit_stop_left = HIT_STOP_SECONDS;
        }
    }

    fn advance(&mut self, delta: f32) {
        self.seconds = if delta.is_finite() {
            (self.seconds + delta) % BREATH_SECONDS
        } else {
            0.0
        };
        self.streak_left -= delta;
        self.actors
            .iter_mut()
            .for_each(|actor| actor.puppet.advance(delta));
        self.actors
            .retain(|actor| actor.puppet.presence == Presence::Here || actor.puppet.opacity > 0.01);
        self.base_mut().queue_redraw();
    }

    fn puppet(&mut self, id: FighterId) -> Option<&mut Puppet> {
        let actor = self
            .actors
            .iter_mut()
            .find(|actor| actor.identity == Identity::Fighter(id));
        actor.map(|actor| &mut actor.puppet)
    }

    /// Finds an actor and gives it `look`, or else makes it.
    fn actor(
        &mut self,
        content: &Content,
        identity: Identity,
        look: &Look,
        place: Place,
    ) -> &mut Puppet {
        let dressed = |puppet| Actor {
            identity,
            look: look.clone(),
            figure: Figure::compose(&content.battle.figures, &look.figures),
            art: None,
            puppet,
        };
        let actor = match self
            .actors
            .iter()
            .position(|actor| actor.identity == identity)
            .map(|index| self.actors.remove(index))
        {
            Some(actor) if actor.look == *look => actor,
            Some(actor) => dressed(actor.puppet),
            None => dressed(Puppet::new(place)),
        };
        let last = self.actors.len();
        self.actors.push(actor);
        &mut self.actors[last].puppet
    }
}

impl Actor {
    fn is_upright(&self) -> bool {
        !matches!(
            self.identity,
            Identity::Feature {
                is_upright: false,
                ..
            }
        )
    }

    fn draw(&mut self, neon: &mut NeonDraw, layout: BoardLayout, seconds: f32) {
        let (is_upright, puppet) = (self.is_upright(), &self.puppet);
        let scale = layout.figure_scale * (0.94 + 0.04 * f32::from(puppet.place.cell.lane()));
        let art = self
            .art
            .get_or_insert_with(|| FigureArt::new(&self.figure, self.look.tone, scale, neon));
        let feet = puppet.feet(layout);
        if is_upright {
            let shadow = arc(Vector2::ZERO, 1.0, 0.0, TAU * 0.97)
                .into_iter()
                .map(|point| feet + point * Vector2::new(56.0, 12.0) * scale * art.size);
            neon.tone(Tone::PageColor, 0.6 * puppet.opacity)
                .wash(&Vec::from_iter(shadow));
        }
        let facing = if puppet.presence == Presence::Fled {
            -puppet.facing()
        } else {
            puppet.facing()
        };
        let stretch = if is_upright {
            Vector2::splat(scale)
        } else {
            layout.flat_scale()
        };
        let ground = Transform2D::from_angle_scale_skew_origin(
            0.0,
            stretch * Vector2::new(facing, 1.0),
            0.0,
            feet,
        );
        let is_alive = matches!(self.identity, Identity::Fighter(_))
            && puppet.resting_pose != Some(PoseKind::Fall);
        let sway = if is_alive {
            (TAU * seconds / BREATH_SECONDS + 1.7 * puppet.place.index() as f32).sin()
        } else {
            0.0
        };
        // What lies on the ground is dimmed, so that the fighters and the marks come first.
        let opacity = puppet.opacity * if is_upright { 1.0 } else { 0.62 };
        art.draw(
            neon,
            ground,
            (&puppet.weights, sway),
            puppet.brightness(),
            opacity,
        );
    }
}

fn nearest(places: PlaceSet, to: Place, layout: BoardLayout) -> Option<Place> {
    let distance = |place: &Place| layout.feet(*place).distance_to(layout.feet(to));
    places
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
