//! The colours of each kind of world.

use campaign::content::{PlanetKind, PlanetLook};
use kernel::style::Tone;

/// The tones of the ground, and of the woods and hazard that must stand out from it.
#[derive(Clone, Copy)]
pub struct Palette {
    pub land: Tone,
    pub growth: Tone,
    pub hazard: Tone,
    pub look: PlanetLook,
    /// How much of the land's colour its soil has.
    pub soil: f32,
}

impl Palette {
    /// Picks the tones that go with the kind's own.
    pub fn of(kind: &PlanetKind) -> Self {
        let land = kind.tone.parse().unwrap_or(Tone::Text);
        let (growth, hazard) = match land {
            Tone::HueSand => (Tone::HueSand, Tone::HueEmber),
            Tone::HueEmber => (Tone::TextDim, Tone::HueEmber),
            Tone::HueDusk => (Tone::HueFrost, Tone::HueTide),
            Tone::HueMoss => (Tone::Good, Tone::HueDusk),
            Tone::HueFrost => (Tone::HueFrost, Tone::HueTide),
            Tone::HueTide => (Tone::Good, Tone::HueFrost),
            _ => (land, Tone::Danger),
        };
        Self {
            land,
            growth,
            hazard,
            look: kind.look,
            // His red would be lost on bright ember.
            soil: if land == Tone::HueEmber { 0.06 } else { 0.16 },
        }
    }
}
