//! The words on the ground. They keep their size at any zoom.

use campaign::common::motion::{Circle, Point, UNIT};
use campaign::view::surface::{SurfaceView, deposit_text};
use campaign::worldgen::terrain::Terrain;
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

use crate::boundary::tr;
use crate::screens::map_common::{Lettering, MapCamera};
use crate::ui::neon::NeonDraw;

/// Below this zoom the notes would cover the islands.
const NOTES_ZOOM: f32 = 0.3;

/// A name and a note, for something that covers `thing` on the screen.
pub struct Label {
    thing: Rect2,
    name: GString,
    note: GString,
    tone: Tone,
}

/// Names each site, the rich seam, and the patch of hazard that is nearest the middle of the view.
pub fn list(
    terrain: &Terrain,
    view: &SurfaceView,
    camera: &MapCamera,
    (hazard, tone): &(GString, Tone),
) -> Vec<Label> {
    let around = |foot: Point, width: f32, height: f32| {
        let size = Vector2::new(width, height) * camera.zoom();
        Rect2::new(camera.to_screen(foot) - size * Vector2::new(0.5, 1.0), size)
    };
    let sites = view
        .sites
        .iter()
        .zip(&terrain.sites)
        .map(|(site, place)| Label {
            thing: around(place.gate + Point::units(0, 42), 170.0, 250.0),
            name: tr(&site.name.clone().upper()),
            note: tr(&site.note),
            tone: site.look.tone,
        });
    let seams = view.deposits.iter().filter(|deposit| deposit.rock.is_seam);
    let seams = seams.map(|seam| Label {
        thing: around(seam.rock.position + Point::units(18, 12), 90.0, 110.0),
        name: tr(&text!("Rich seam").upper()),
        note: tr(&deposit_text(seam)),
        tone: Tone::Loot,
    });
    let patches = terrain.hazards.iter();
    let nearest = patches.min_by_key(|patch| patch.centre.distance(camera.centre()));
    let patch = nearest.map(|&Circle { centre, radius }| {
        let width = 1.5 * (radius / UNIT) as f32;
        Label {
            thing: around(
                centre
                    + Point {
                        x: 0,
                        y: radius * 3 / 4,
                    },
                width,
                width,
            ),
            name: GString::new(),
            note: hazard.clone(),
            tone: *tone,
        }
    });
    let mut labels = Vec::from_iter(sites.chain(seams));
    if camera.zoom() < NOTES_ZOOM {
        labels
            .iter_mut()
            .for_each(|label| label.note = GString::new());
    } else {
        labels.extend(patch);
    }
    labels
}

/// Writes as many of the labels as there is room for.
pub fn draw(neon: &mut NeonDraw, mut room: Lettering, labels: &[Label]) {
    labels.iter().for_each(|label| room.reserve(label.thing));
    for Label {
        thing,
        name,
        note,
        tone,
    } in labels
    {
        let note_tone = if name.is_empty() { *tone } else { Tone::Text };
        let lines = [(name, *tone), (note, note_tone)];
        _ = room.write(neon, *thing, &lines)
            || (!name.is_empty() && room.write(neon, *thing, &lines[..1]));
    }
}
