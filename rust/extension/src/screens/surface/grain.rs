//! Draws the markings on the soil, which differ with the look of the planet from the sky.

use std::f32::consts::TAU;

use campaign::content::PlanetLook;
use godot::prelude::*;

use super::rock::Rock;
use crate::boundary::point;
use crate::screens::map_common::scatter;
use crate::ui::figure::deepened;
use crate::ui::neon::NeonMesh;

/// Draws one marking at `spot`. It reaches no more than 40 units from there.
pub fn mark(mesh: &mut NeonMesh, rock: Rock, look: PlanetLook, spot: Vector2) {
    let vary = |count: usize| scatter(point(spot), count);
    let size = 14.0 + 16.0 * vary(0);
    let oval = |share: f32, lift: f32| {
        let corner = |step: u8| Vector2::from_angle(TAU * f32::from(step) / 16.0);
        let oval = (0..=16).map(|step| corner(step) * Vector2::new(1.0, 0.45) * size * share);
        Vec::from_iter(oval.map(|corner| spot + corner + Vector2::UP * lift))
    };
    let across = |height: &dyn Fn(u8) -> f32| {
        let at = |step: u8| Vector2::new((f32::from(step) / 4.0 - 1.0) * 1.3 * size, height(step));
        Vec::from_iter((0..=8).map(|step| spot + at(step)))
    };
    let (thin, ink) = ((0.4, 1.2), rock.land.with_alpha(0.3));
    match look {
        PlanetLook::Craters => {
            mesh.fill(&oval(1.0, 0.0)[1..], rock.night.with_alpha(0.35));
            mesh.fill(&oval(0.8, -2.0)[1..], rock.land.with_alpha(0.07));
            mesh.line(&oval(1.0, 0.0), false, thin, ink);
        }
        PlanetLook::Flows => {
            let (crack, heat) = (
                across(&|step| 13.0 * vary(step.into())),
                deepened(rock.land, 1.8),
            );
            mesh.line(&crack, false, (0.0, 7.0), heat.with_alpha(0.1));
            mesh.line(&crack, false, thin, heat.with_alpha(0.35));
        }
        PlanetLook::Cracks => {
            let drift = across(&|step| -0.35 * size * (TAU * f32::from(step) / 16.0).sin());
            mesh.shade(&drift, |corner| {
                rock.land
                    .with_alpha(0.8 * (spot.y - corner.y).max(0.0) / size)
            });
            mesh.line(&drift, false, thin, ink);
        }
        PlanetLook::Blooms => {
            mesh.fill(&oval(1.1, 0.0)[1..], rock.night.with_alpha(0.4));
            mesh.line(&oval(0.6, 0.0)[1..8], false, thin, ink);
        }
        PlanetLook::Bands => {
            for row in [0.0, 7.0] {
                mesh.line(
                    &across(&|step| row + 2.5 * (1.6 * f32::from(step)).sin()),
                    false,
                    thin,
                    ink,
                );
            }
        }
        PlanetLook::Rings => {
            for share in [1.0, 0.5] {
                mesh.line(&oval(share, 0.0)[2..15], false, thin, ink);
            }
        }
    }
}
