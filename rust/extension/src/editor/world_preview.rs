use campaign::bot::{Scenario, trial};
use campaign::common::motion::Point;
use campaign::content::{Content, Spot, WorldDef};
use campaign::surface::Ground;
use campaign::worldgen::starter_world;
use campaign::worldgen::terrain::flaws;
use godot::prelude::*;
use kernel::style::Tone;

use super::content_editing::ContentWorkshop;
use super::layout_entry;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::{self, dictionary, vector};
use crate::screens::SurfacePicture;
use crate::ui::figure::FigureCache;
use crate::ui::neon::NeonDraw;

/// How far the night sky is drawn around a world.
const NIGHT: f32 = 20_000.0;

/// Draws a hand-laid world as the game would. It needs a themed [Control] above it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WorldPreview {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    picture: Option<SurfacePicture>,
    figures: FigureCache,
    bounds: Rect2,
}

impl WorldPreview {
    fn exit_tree(&mut self) {
        (self.picture, self.figures) = Default::default();
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        if let Some((picture, mut neon)) = self.picture.as_mut().zip(NeonDraw::on(&mut canvas)) {
            let night = Rect2::default().grow(NIGHT);
            neon.tone(Tone::PageColor, 1.0).block(night);
            picture.draw(&mut neon);
        }
    }
}

#[godot_api]
impl WorldPreview {
    /// Draws `entry`, so that its coordinates are those of this node's parent. Returns `{at,
    /// problem}` for each mistake in it that is at one place.
    #[func]
    fn show_entry(&mut self, workshop: Option<Gd<ContentWorkshop>>, entry: Variant) -> VarArray {
        self.picture = None;
        self.base_mut().queue_redraw();
        let shown = workshop.and_then(|workshop| {
            let workshop = workshop.bind();
            let content = workshop.content();
            let world = layout_entry::read(&content, workshop.source().mod_id(), &entry)?;
            self.show_world(Content::clone(&content), world)
        });
        shown.unwrap_or_default()
    }

    /// Returns the rectangle that holds all that was last shown, in the entry's coordinates.
    #[func]
    fn get_bounds(&self) -> Rect2 {
        self.bounds
    }

    /// Returns an entry that copies a generated world of this kind of planet, and can be played as
    /// it is. With no such kind, it is of the first.
    #[func]
    fn generate(
        workshop: Option<Gd<ContentWorkshop>>,
        planet: GString,
        sites: i64,
        seed: i64,
    ) -> VarDictionary {
        let entry = workshop.and_then(|workshop| {
            let workshop = workshop.bind();
            let (content, mod_id) = (workshop.content(), workshop.source().mod_id());
            let planet = layout_entry::full_id(&content, mod_id, "planet", &planet.to_string());
            let sites = usize::try_from(sites).unwrap_or_default();
            starter_world(&content, &planet.into(), sites, seed)
        });
        boundary::to_dictionary(&entry.map(|world| world.to_entry()).unwrap_or_default())
    }
}

impl WorldPreview {
    /// The world is put in a campaign from the seed that Play uses, so its guards are the ones met.
    fn show_world(&mut self, mut content: Content, mut world: WorldDef) -> Option<VarArray> {
        world.put_the_keep_last(&content.sites);
        let place = |Spot(x, y)| Vector2::new(x as f32, y as f32);
        let marks = flaws(&content, &world).into_iter().filter_map(|flaw| {
            let (at, problem) = (place(flaw.at?), boundary::tr(&flaw.problem));
            Some(
                dictionary([("at", at.to_variant()), ("problem", problem.to_variant())])
                    .to_variant(),
            )
        });
        let (marks, origin) = (marks.collect(), place(world.spot_at(Point::ZERO)));
        self.base_mut().set_position(origin);
        content.worlds = vec![world];
        let campaign = trial::start(&content, Scenario::default().seed, None, None)?;
        let (chunk, _) = *campaign.sky(&content).laid_worlds().first()?;
        let ground = Ground::of(&content, &campaign, chunk)?;
        let (low, high) = ground.terrain.grid.bounds();
        self.bounds =
            Rect2::from_position_end(vector(low) + origin, vector(high) + origin).grow(110.0);
        self.picture = Some(SurfacePicture::new(
            &content,
            &campaign,
            &ground,
            &mut self.figures,
        ));
        Some(marks)
    }
}
