use campaign::battle::board_flaws;
use campaign::common::board::{Cell, Place, Side};
use campaign::content::{ArenaDef, Catalogue, Content, Definition, FeaturePlacement, Footing};
use campaign::view::battle::Look;
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;

use super::content_editing::ContentWorkshop;
use super::layout_entry;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::{self, dictionary, tr};
use crate::screens::BoardLayout;
use crate::ui::BattleBackdrop;
use crate::ui::figure::{FigureCache, Sprite};
use crate::ui::neon::NeonDraw;

const SIZE: Vector2 = Vector2::new(1500.0, 620.0);
/// A feature whose cell is left to chance is dimmed to this.
const SCATTERED_BRIGHTNESS: f32 = 0.6;

/// Draws an arena as a battle would. It needs a themed [Control] above it.
///
/// A cell is given as `Vector3i(side, lane, rank)`, where the party's side is 0 and the foes' is 1.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct BoardPreview {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    pieces: Vec<Piece>,
}

struct Piece {
    place: Place,
    sprite: Sprite,
    is_upright: bool,
    /// What is written under it.
    note: GString,
}

impl BoardPreview {
    fn exit_tree(&mut self) {
        self.pieces.clear();
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let (Some(mut neon), layout) = (NeonDraw::on(&mut canvas), layout()) else {
            return;
        };
        for place in Place::all() {
            let outline = layout.outline(place, 3.0);
            neon.tone(side_tone(place.side), 0.07).wash(&outline[..4]);
            neon.tone(side_tone(place.side), 0.4).line(&outline, 1.5);
        }
        for (side, name) in [
            (Side::Party, text!("The party")),
            (Side::Foes, text!("The foes")),
        ] {
            let below = layout.point(Cell::CENTRE.on(side), 0.5, 2.3);
            neon.tone(side_tone(side), 0.9)
                .caption(&tr(&name), below, 1.4);
        }
        for piece in &self.pieces {
            let facing = if piece.place.side == Side::Party {
                1.0
            } else {
                -1.0
            };
            let stretch = if piece.is_upright {
                Vector2::ONE
            } else {
                layout.flat_scale() / layout.figure_scale
            };
            let feet = layout.feet(piece.place);
            piece
                .sprite
                .draw(&mut neon, feet, stretch * Vector2::new(facing, 1.0), None);
        }
        for piece in &self.pieces {
            let below = layout.point(piece.place, 0.5, 0.8);
            neon.tone(Tone::Text, 0.9).caption(&piece.note, below, 1.0);
        }
    }
}

#[godot_api]
impl BoardPreview {
    /// Draws `entry`, with each of its `features` on the matching one of `cells`. Returns `{at,
    /// problem}` for each mistake in it that is on one cell.
    #[func]
    fn show_entry(
        &mut self,
        workshop: Option<Gd<ContentWorkshop>>,
        entry: Variant,
        cells: Array<Vector3i>,
    ) -> VarArray {
        self.pieces.clear();
        self.base_mut().queue_redraw();
        let Some(workshop) = workshop else {
            return VarArray::new();
        };
        let workshop = workshop.bind();
        let content = workshop.content();
        let Some(arena) =
            layout_entry::read::<ArenaDef>(&content, workshop.source().mod_id(), &entry)
        else {
            return VarArray::new();
        };
        self.show_scenery(&content, &arena);
        self.pieces = pieces(&content, &arena, cells.iter_shared().map(place_of));
        let marks = board_flaws(&content, &arena)
            .into_iter()
            .filter_map(|flaw| {
                let (at, problem) = (layout().feet(flaw.at?), tr(&flaw.problem));
                Some(
                    dictionary([("at", at.to_variant()), ("problem", problem.to_variant())])
                        .to_variant(),
                )
            });
        marks.collect()
    }

    /// Returns the rectangle that holds the board and those on it.
    #[func]
    fn get_bounds(&self) -> Rect2 {
        Rect2::new(Vector2::new(0.0, 80.0), SIZE).grow(20.0)
    }

    /// Returns a cell to show each of an arena's `features` on. One that is left to chance gets a
    /// cell that it may have, and an empty one if it can.
    #[func]
    fn arrange(entry: Variant) -> Array<Vector3i> {
        let entry = boundary::to_json(&entry);
        let list = |field: &str| {
            entry[field]
                .as_array()
                .cloned()
                .unwrap_or_default()
                .into_iter()
        };
        let placements = Vec::from_iter(
            list("features")
                .map(|written| serde_json::from_value::<FeaturePlacement>(written).ok()),
        );
        let posts = list("foes").filter_map(|post| {
            let [lane, rank] =
                ["lane", "rank"].map(|field| u8::try_from(post[field].as_u64()?).ok());
            Some(Cell::new(lane?, rank?)?.on(Side::Foes))
        });
        let fixed = placements
            .iter()
            .flatten()
            .filter_map(FeaturePlacement::fixed_place);
        let mut taken = Vec::from_iter(posts.chain(fixed));
        let shown = placements.iter().map(|placement| {
            let places = placement.iter().flat_map(FeaturePlacement::places);
            let place = places.min_by_key(|place| taken.contains(place));
            taken.extend(place);
            place.map(cell_of).unwrap_or_default()
        });
        shown.collect()
    }

    /// Returns where something on a cell stands.
    #[func]
    fn feet(cell: Vector3i) -> Vector2 {
        layout().feet(place_of(cell))
    }

    /// Returns the corners of a cell.
    #[func]
    fn outline(cell: Vector3i) -> PackedVector2Array {
        layout().outline(place_of(cell), 8.0)[..4].into()
    }

    /// Returns the cell that is nearest to `point`, on the foes' side or on either.
    #[func]
    fn cell_near(point: Vector2, is_for_a_foe: bool) -> Vector3i {
        let layout = layout();
        let distance = |place: &Place| ((layout.feet(*place) - point) / layout.cell).length();
        let places = Place::all().filter(|place| !is_for_a_foe || place.side == Side::Foes);
        let nearest = places.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        nearest.map(cell_of).unwrap_or_default()
    }
}

impl BoardPreview {
    fn show_scenery(&mut self, content: &Content, arena: &ArenaDef) {
        let children = self.base().get_children();
        let made = children
            .iter_shared()
            .find_map(|child| child.try_cast().ok());
        let mut backdrop: Gd<BattleBackdrop> = made.unwrap_or_else(|| {
            let mut backdrop = BattleBackdrop::new_alloc();
            backdrop.set_draw_behind_parent(true);
            self.base_mut().add_child(&backdrop);
            backdrop
        });
        let mut backdrops = content.battle.backdrops.iter();
        let mut backdrop = backdrop.bind_mut();
        backdrop.show_scenery(backdrops.find(|scenery| scenery.id == arena.backdrop));
        backdrop.fill(Vector2::new(SIZE.x, layout().horizon() / 0.75));
    }
}

/// Lists what stands on the board, from the back to the front.
fn pieces(content: &Content, arena: &ArenaDef, places: impl Iterator<Item = Place>) -> Vec<Piece> {
    let (mut figures, mut pieces) = (FigureCache::default(), Vec::new());
    let mut sprite = |look| figures.sprite(content, &look, layout().figure_scale);
    for (placement, place) in arena.features.iter().zip(places) {
        let Some(feature) = content.battle.features.by_id(&placement.feature) else {
            continue;
        };
        let cells = placement.places().count();
        let (brightness, note) = match placement.fixed_place() {
            Some(_) => (1.0, GString::new()),
            None => {
                let count = placement.count.map_or(cells, usize::from).min(cells);
                let note = text!("{count} in {cells} cells", count = count, cells = cells);
                (SCATTERED_BRIGHTNESS, tr(&note))
            }
        };
        pieces.push(Piece {
            place,
            sprite: sprite(Look::of_feature(feature)).dimmed(brightness),
            is_upright: feature.footing == Footing::Solid,
            note,
        });
    }
    for post in &arena.foes {
        let foe = content.battle.foes.by_id(&post.foe);
        pieces.extend(post.cell().map(|cell| Piece {
            place: cell.on(Side::Foes),
            sprite: sprite(Look::of_foe(content, foe, None)),
            is_upright: true,
            note: tr(&foe.map(Definition::name).unwrap_or_default()),
        }));
    }
    pieces.sort_by_key(|piece| (piece.is_upright, piece.place.cell.lane()));
    pieces
}

fn layout() -> BoardLayout {
    BoardLayout::new(SIZE)
}

fn side_tone(side: Side) -> Tone {
    match side {
        Side::Party => Tone::Accent,
        Side::Foes => Tone::Danger,
    }
}

/// A cell that is off the board stands for the middle of that side.
fn place_of(Vector3i { x, y, z }: Vector3i) -> Place {
    let [lane, rank] = [y, z].map(|number| u8::try_from(number).unwrap_or(u8::MAX));
    let side = if x == 0 { Side::Party } else { Side::Foes };
    Cell::new(lane, rank).unwrap_or(Cell::CENTRE).on(side)
}

fn cell_of(Place { side, cell }: Place) -> Vector3i {
    Vector3i::new(
        (side == Side::Foes).into(),
        cell.lane().into(),
        cell.rank().into(),
    )
}
