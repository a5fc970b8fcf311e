use godot::builtin::Side;
use godot::classes::control::FocusMode;
use godot::classes::{Control, InputEvent, ScrollContainer};
use godot::prelude::*;

use super::phone_keyboard;
use crate::boundary::callbacks::Callbacks;

const DIRECTIONS: [(&str, Side); 4] = [
    ("ui_left", Side::LEFT),
    ("ui_up", Side::TOP),
    ("ui_right", Side::RIGHT),
    ("ui_down", Side::BOTTOM),
];
/// Going up or down, the next row counts for more than staying in the column.
const SIDEWAYS_COST: f32 = 0.1;
const OTHER_PANE_COST: f32 = 400.0;

/// Makes arrows and the d-pad move by rows across the scene that this node is in. The engine's
/// own search skips short rows, and can't see what is scrolled out of view.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct FocusGuide {
    base: Base<Node>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).input(Self::input))]
    _callbacks: Callbacks<Self>,
    /// The layout that the links were made for. Its controls may be gone, or reused at another path.
    linked: Vec<(InstanceId, NodePath, Rect2)>,
}

impl FocusGuide {
    fn exit_tree(&mut self) {
        self.linked.clear();
    }

    /// Runs before the engine moves the focus, so the links always suit the present layout.
    fn input(&mut self, event: Gd<InputEvent>) {
        let is_move = DIRECTIONS
            .iter()
            .any(|(action, _)| event.is_action_pressed(*action));
        let Some(scene) = self
            .base()
            .get_owner()
            .filter(|_| is_move && !phone_keyboard::is_caret_step(&event))
        else {
            return;
        };
        let stops = FocusScan::of(&scene).stops();
        let place_of = |stop: &FocusStop| {
            (
                stop.control.instance_id(),
                stop.control.get_path(),
                stop.rect,
            )
        };
        let layout = Vec::from_iter(stops.iter().map(place_of));
        // A row that was retired and shown again has lost its links.
        let is_unlinked = |stop: &FocusStop| stop.control.get_focus_neighbor(Side::TOP).is_empty();
        if layout != self.linked || stops.iter().any(is_unlinked) {
            link(&stops);
            self.linked = layout;
        }
    }
}

/// Returns the nearest ancestor of `control` that has a [`FocusGuide`] as a child.
pub fn screen_of(control: &Gd<Control>) -> Option<Gd<Control>> {
    let is_guide = |child: Gd<Node>| child.try_cast::<FocusGuide>().is_ok();
    std::iter::successors(control.get_parent_control(), |ancestor| {
        ancestor.get_parent_control()
    })
    .find(|ancestor| ancestor.get_children().iter_shared().any(is_guide))
}

fn link(stops: &[FocusStop]) {
    let paths = Vec::from_iter(stops.iter().map(|stop| stop.control.get_path()));
    for (from, own_path) in stops.iter().zip(&paths) {
        let mut control = from.control.clone();
        for (_, side) in DIRECTIONS {
            let costs = stops
                .iter()
                .zip(&paths)
                .filter_map(|(to, path)| Some((from.cost(to, side)?, path)));
            let nearest = costs.min_by(|a, b| a.0.total_cmp(&b.0));
            control.set_focus_neighbor(side, nearest.map_or(own_path, |(_, path)| path));
        }
    }
}

/// What is in view: the scrolling areas, and each control that takes focus with the area that it is in.
#[derive(Default)]
struct FocusScan {
    panes: Vec<Gd<ScrollContainer>>,
    controls: Vec<(Gd<Control>, Option<usize>)>,
}

impl FocusScan {
    fn of(scene: &Node) -> Self {
        let mut scan = Self::default();
        scan.scan_children(scene, None);
        scan
    }

    fn scan_children(&mut self, parent: &Node, pane: Option<usize>) {
        let children = (0..parent.get_child_count()).filter_map(|index| parent.get_child(index));
        let controls = children.filter_map(|child| child.try_cast::<Control>().ok());
        for control in controls.filter(|control| control.is_visible()) {
            if control.get_focus_mode_with_override() == FocusMode::ALL {
                self.controls.push((control.clone(), pane));
            }
            let mut within = pane;
            if pane.is_none()
                && let Ok(scroll) = control.clone().try_cast()
            {
                within = Some(self.panes.len());
                self.panes.push(scroll);
            }
            self.scan_children(&control, within);
            // An area with nothing to focus, as under a sheet, has no bearing on the links.
            if within != pane
                && self
                    .controls
                    .last()
                    .is_none_or(|(_, last_pane)| *last_pane != within)
            {
                self.panes.pop();
            }
        }
    }

    fn stops(self) -> Vec<FocusStop> {
        let stop = |(control, pane)| FocusStop::new(control, pane, &self.panes);
        self.controls.into_iter().map(stop).collect()
    }
}

/// A control that takes focus, placed as if every scrolling area were unrolled.
struct FocusStop {
    control: Gd<Control>,
    rect: Rect2,
    pane: Option<usize>,
}

impl FocusStop {
    fn new(control: Gd<Control>, pane: Option<usize>, panes: &[Gd<ScrollContainer>]) -> Self {
        let mut rect = control.get_global_rect();
        let is_under =
            |pane: &Gd<ScrollContainer>| pane.get_global_rect().intersects_exclude_borders(rect);
        rect.position.y += match pane.map(|index| &panes[index]) {
            Some(pane) => pane.get_v_scroll() as f32 + hidden_above(pane.get_global_rect(), panes),
            // What floats over a scrolling area comes after the whole screen.
            None if panes.iter().any(is_under) => {
                let screen = control.get_viewport_rect();
                screen.size.y
                    + hidden_above(Rect2::new(screen.size * Vector2::DOWN, screen.size), panes)
            }
            None => hidden_above(rect, panes),
        };
        Self {
            control,
            rect,
            pane,
        }
    }

    /// Returns the cost of moving the focus to `to`, or `None` if `to` doesn't lie toward `side`.
    fn cost(&self, to: &Self, side: Side) -> Option<f32> {
        let gap = gap(self.rect, to.rect);
        let offset = to.rect.center() - self.rect.center();
        let changes_pane = self.pane != to.pane;
        let is_ahead = match side {
            Side::LEFT => offset.x < 0.0,
            Side::RIGHT => offset.x > 0.0,
            Side::TOP => offset.y < 0.0,
            _ => offset.y > 0.0,
        };
        let cost = if side == Side::LEFT || side == Side::RIGHT {
            let is_beside = gap.y < 0.0 || self.pane.is_some() && to.pane.is_some() && changes_pane;
            (gap.x >= 0.0 && is_beside).then(|| gap.x + gap.y.max(0.0) * 4.0)?
        } else {
            let detour = if changes_pane && gap.x > 0.0 {
                OTHER_PANE_COST
            } else {
                0.0
            };
            (gap.y >= 0.0).then(|| gap.y + offset.x.abs() * SIDEWAYS_COST + detour)?
        };
        is_ahead.then_some(cost)
    }
}

/// How far down `rect` would move if the scrolling areas above it were unrolled.
fn hidden_above(rect: Rect2, panes: &[Gd<ScrollContainer>]) -> f32 {
    let hidden = |pane: &Gd<ScrollContainer>| {
        let (window, bar) = (pane.get_global_rect(), pane.get_v_scroll_bar()?);
        let is_below =
            window.size.y > 0.0 && rect.position.y >= window.end().y && gap(rect, window).x < 0.0;
        is_below.then(|| (bar.get_max() - bar.get_page()) as f32 + hidden_above(window, panes))
    };
    panes.iter().filter_map(hidden).fold(0.0, f32::max)
}

/// The space between two rectangles on each axis; negative where they overlap.
fn gap(first: Rect2, second: Rect2) -> Vector2 {
    (first.center() - second.center()).abs() - (first.size + second.size) / 2.0
}
