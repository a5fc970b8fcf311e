//! A still picture of a whole world, for the editor.

use std::sync::Arc;

use campaign::content::{Content, Definition, HazardQuirk};
use campaign::state::Campaign;
use campaign::surface::Ground;
use campaign::surface::garrison::Garrison;
use campaign::surface::patrols::Patrol;
use campaign::view::surface::SurfaceView;
use campaign::worldgen::terrain::Terrain;
use godot::classes::ArrayMesh;
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text::Text;

use super::palette::Palette;
use super::props::{self, Prop};
use super::{backdrop, hazards, islands, marks};
use crate::boundary::{tr, vector};
use crate::ui::figure::FigureCache;
use crate::ui::neon::{NeonDraw, NeonMesh};

/// A world as the party would find it at the start of a campaign.
pub struct SurfacePicture {
    terrain: Arc<Terrain>,
    palette: Palette,
    quirk: Option<HazardQuirk>,
    props: Vec<Prop>,
    patrols: Vec<Patrol>,
    /// Who would be fought at each site.
    guards: Vec<GString>,
    /// It is built when it is first drawn, since that needs the theme.
    mesh: Option<Gd<ArrayMesh>>,
}

impl SurfacePicture {
    pub fn new(
        content: &Content,
        campaign: &Campaign,
        ground: &Ground,
        figures: &mut FigureCache,
    ) -> Self {
        let view = &SurfaceView::new(content, campaign, ground);
        let mut props = props::standing(content, figures, ground, view);
        let mut patrols = Vec::new();
        for (beat, sprites) in props::patrol_sprites(content, figures, view) {
            props.extend(props::patrol(ground, beat, &sprites, 0));
            patrols.push(Patrol::of(ground, beat, 0));
        }
        let guards = |point| {
            let garrison = Garrison::of(content, campaign, ground, point);
            let foes = garrison
                .iter()
                .flat_map(|garrison| garrison.setup.roster(content));
            tr(&Text::join(", ", foes.map(Definition::name)))
        };
        Self {
            guards: (0..ground.sites.len()).map(guards).collect(),
            terrain: ground.terrain.clone(),
            palette: Palette::of(ground.planet.kind),
            quirk: ground.planet.kind.hazard.quirk,
            props,
            patrols,
            mesh: None,
        }
    }

    pub fn draw(&mut self, neon: &mut NeonDraw) {
        let terrain = &self.terrain;
        self.mesh = self.mesh.take().or_else(|| {
            let mut mesh = NeonMesh::default();
            backdrop::paint(&mut mesh, neon, terrain, self.palette);
            islands::paint(&mut mesh, neon, terrain, self.palette);
            hazards::paint(&mut mesh, neon, terrain, self.quirk, self.palette.hazard);
            mesh.build()
        });
        if let Some(mesh) = &self.mesh {
            neon.mesh(mesh, Transform2D::IDENTITY, 1.0, 1.0);
        }
        for site in &terrain.sites {
            marks::draw_ring(neon, site, false);
        }
        for &patrol in &self.patrols {
            marks::draw_sight(neon, terrain, patrol);
            // The game has no need to show which site a patrol answers to, but a designer has.
            let site = &terrain.sites[terrain.beats[patrol.beat].site];
            let tie = [patrol.position, site.gate].map(vector);
            neon.tone(Tone::Text, 0.5).dashes(&tie, 3.0);
        }
        props::draw(neon, &mut self.props);
        for (site, guards) in terrain.sites.iter().zip(&self.guards) {
            let below = vector(site.gate) + Vector2::DOWN * 70.0;
            neon.tone(Tone::Text, 1.0).caption(guards, below, 2.2);
        }
    }
}
