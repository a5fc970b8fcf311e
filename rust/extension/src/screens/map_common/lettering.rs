//! Writes the names on a map, where they cover neither each other nor the HUD.

use godot::classes::Control;
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::parts::parts;
use crate::theme::text_scale_of;
use crate::ui::neon::NeonDraw;

/// The size of a label's first line, and of the rest.
const SCALES: [f32; 2] = [1.05, 0.9];
const PADDING: Vector2 = Vector2::new(6.0, 2.0);
/// What an edge marker and its caption cover, around its position.
const MARKER: Rect2 = Rect2::new(Vector2::new(-80.0, -16.0), Vector2::new(160.0, 54.0));
/// Something this near a panel or the edge is half hidden.
const HALF_HIDDEN: f32 = 24.0;

parts! {
    /// The nodes that lie over a map.
    pub struct Overlay {
        hud: Gd<Control> = "Hud",
        buttons: Gd<Control> = "Buttons",
        sheet: SheetPanel = "MenuSheet",
        markers: [Gd<Node2D>; 5] = "Marker",
    }
}

parts! {
    struct SheetPanel {
        panel: Gd<Control> = "Panel",
    }
}

/// The screen, and the parts of it that are already taken.
#[derive(Clone, PartialEq)]
pub struct Lettering {
    screen: Rect2,
    taken: Vec<Rect2>,
}

impl Overlay {
    /// Returns the room that the panels leave.
    pub fn room(&self) -> Lettering {
        let mut taken = Vec::new();
        collect_panels(&self.hud, &mut taken);
        if self.sheet.panel.is_visible_in_tree() {
            taken.push(self.sheet.panel.get_global_rect());
        }
        Lettering {
            screen: self.hud.get_global_rect(),
            taken,
        }
    }

    /// Takes the edge markers out of `room`.
    pub fn reserve_markers(&self, room: &mut Lettering) {
        let scale = Vector2::new(text_scale_of(&self.hud), 1.0);
        for marker in self.markers.iter().filter(|marker| marker.is_visible()) {
            let corner = marker.get_global_position() + MARKER.position * scale;
            room.reserve(Rect2::new(corner, MARKER.size * scale));
        }
    }

    /// Blanks the bar's buttons while a menu is open, since it would cover only some of them.
    pub fn clear_under_menu(&mut self) {
        let opacity = f32::from(!self.sheet.panel.is_visible_in_tree());
        let modulate = self.buttons.get_modulate().with_alpha(opacity);
        self.buttons.set_modulate(modulate);
    }
}

fn collect_panels(control: &Gd<Control>, panels: &mut Vec<Rect2>) {
    if !control.is_visible() {
        return;
    }
    if control.is_class("PanelContainer") || control.is_class("Button") {
        return panels.push(control.get_global_rect());
    }
    for child in control.get_children().iter_shared() {
        if let Ok(child) = child.try_cast() {
            collect_panels(&child, panels);
        }
    }
}

impl Lettering {
    /// Keeps labels off a part of the screen.
    pub fn reserve(&mut self, area: Rect2) {
        self.taken.push(area);
    }

    /// Returns whether something at `spot` is off the screen, or under a panel.
    pub fn hides(&self, spot: Vector2) -> bool {
        !self.is_free(Rect2::new(spot, Vector2::ZERO).grow(HALF_HIDDEN))
    }

    /// Writes lines on a plate below `thing`, or else above or beside it, and returns whether there
    /// was room.
    pub fn write(&mut self, neon: &mut NeonDraw, thing: Rect2, lines: &[(&GString, Tone)]) -> bool {
        self.write_at(neon, thing, 0.0, lines)
    }

    /// As [`Self::write`], but if there is no room it goes farther off, with a line back to `thing`.
    pub fn insist(
        &mut self,
        neon: &mut NeonDraw,
        thing: Rect2,
        lines: &[(&GString, Tone)],
    ) -> bool {
        (0..8_u8).any(|step| self.write_at(neon, thing, 20.0 * f32::from(step), lines))
    }

    fn write_at(
        &mut self,
        neon: &mut NeonDraw,
        thing: Rect2,
        gap: f32,
        lines: &[(&GString, Tone)],
    ) -> bool {
        if !self.screen.contains_point(thing.center()) {
            return false;
        }
        let lines = lines
            .iter()
            .filter(|(text, _)| !text.is_empty())
            .enumerate();
        let lines = Vec::from_iter(lines.map(|(index, &(text, tone))| {
            let scale = SCALES[index.min(1)];
            (
                text,
                tone,
                scale,
                neon.caption_size(text, scale) + Vector2::DOWN * 3.0,
            )
        }));
        let size = lines.iter().fold(Vector2::ZERO, |size, &(.., line)| {
            Vector2::new(size.x.max(line.x), size.y + line.y)
        }) + 2.0 * PADDING;
        let reach = (thing.size + size) / 2.0 + Vector2::splat(1.0 + gap);
        let sides = [
            (0.0, 1.0),
            (0.6, 1.0),
            (-0.6, 1.0),
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.0, -1.0),
            (0.6, -1.0),
            (-0.6, -1.0),
        ];
        let mut plates = sides.into_iter().map(|(x, y)| {
            let centre = thing.center() + reach * Vector2::new(x, y);
            Rect2::new(centre - size / 2.0, size)
        });
        let Some(plate) = plates.find(|&plate| self.is_free(plate)) else {
            return false;
        };
        self.reserve(plate);
        if gap > 0.0 {
            let end = thing.center().clamp(plate.position, plate.end());
            neon.tone(Tone::Accent, 0.8)
                .line(&[thing.center().move_toward(end, 12.0), end], 1.0);
        }
        neon.tone(Tone::PageColor, 0.72).wash(&bevelled(plate));
        let mut top = plate.position + Vector2::new(size.x / 2.0, PADDING.y);
        for (text, tone, scale, line) in lines {
            neon.tone(tone, 1.0)
                .caption(text, top + Vector2::DOWN * line.y / 2.0, scale);
            top.y += line.y;
        }
        true
    }

    fn is_free(&self, area: Rect2) -> bool {
        self.screen.encloses(area) && !self.taken.iter().any(|other| other.intersects(area))
    }
}

fn bevelled(plate: Rect2) -> [Vector2; 8] {
    let (near, far, cut) = (plate.position, plate.end(), 4.0);
    [
        (near.x + cut, near.y),
        (far.x - cut, near.y),
        (far.x, near.y + cut),
        (far.x, far.y - cut),
        (far.x - cut, far.y),
        (near.x + cut, far.y),
        (near.x, far.y - cut),
        (near.x, near.y + cut),
    ]
    .map(|(x, y)| Vector2::new(x, y))
}
