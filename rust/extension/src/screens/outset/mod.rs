//! The screen before character creation: the seed, the origin, the ship and the terms.

mod seed;
mod ship_picture;

use campaign::hall::Hall;
use campaign::hall::view::{Outset, OutsetView};
use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;
use kernel::text::Text;
use kernel::{dice, store, text};

use self::seed::SeedParts;
use self::ship_picture::ShipPicture;
use crate::api::{ContentDB, HallStore};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, Rows, parts};
use crate::ui::{TileButton, bind};

parts! {
    struct Parts {
        origins: Gd<Control> = "Origins",
        ships: Gd<Control> = "Ships",
        difficulties: Gd<Control> = "Difficulties",
        descriptions: [Gd<Label>; 3] = "Description",
        ship: ShipPicture = ".",
        ship_name: Gd<Label> = "ShipName",
        seed: SeedParts = ".",
        mods: Gd<Label> = "Mods",
        problem: Gd<Label> = "Problem",
        back: Gd<Button> = "Back",
        #[required]
        onward: Gd<Button> = "Onward",
    }
}

/// The screen where the player chooses a new campaign's seed, origin, ship and difficulty.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct OutsetScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    /// The content whose origins, ships and difficulties are offered. Null means the game's own.
    #[var]
    pub world: Option<Gd<ContentDB>>,
    /// The hall whose deeds decide what is open. Null means the player's.
    #[var]
    hall: Option<Gd<HallStore>>,
    /// The seed that is shown.
    #[var(get, no_set)]
    world_seed: PhantomVar<i64>,
    /// The id of the chosen ship.
    #[var(get, no_set)]
    ship_id: PhantomVar<GString>,
    /// The choices so far. Set it before the screen enters the tree.
    #[init(val = Outset::with_seed(dice::new_seed()))]
    pub outset: Outset,
    /// Why what is in the seed's field is not a seed, if it isn't.
    seed_refusal: Option<Text>,
    deeds: Hall,
    parts: Option<Parts>,
    groups: Vec<Rows<TileButton>>,
}

#[godot_api]
impl IControl for OutsetScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl OutsetScreen {
    fn ready(&mut self) {
        let (this, content) = (self.to_gd(), ContentDB::content_of(self.world.as_ref()));
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let (hall, problem) = HallStore::hall_of(self.hall.as_ref());
        self.outset = self.outset.allowed(&content, &hall);
        self.deeds = hall;
        bind::optional(&parts.problem, &problem);
        let mods = content
            .sources
            .iter()
            .map(|source| Text::clipped(&source.name, 60));
        let mods = Some(Text::join(", ", mods))
            .filter(|names| !names.is_empty())
            .map(|names| text!("With mods: {mods}", mods = names));
        bind::optional(&parts.mods, &mods.unwrap_or_default());
        self.groups = [&parts.origins, &parts.ships, &parts.difficulties]
            .map(|parent| Rows::new(TileButton::SCENE, parent))
            .into();
        parts.seed.connect(&this);
        bind::on_press(&parts.back, &this, |screen| {
            screen.signals().back_requested().emit()
        });
        bind::on_press(&parts.onward, &this, |screen| {
            let Outset {
                origin, difficulty, ..
            } = screen.outset.clone();
            screen.signals().chosen().emit(&origin, difficulty.as_str());
        });
        self.parts = Some(parts.clone());
        self.set_seed(self.outset.seed);
        bind::focus(&parts.onward);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().back_requested().emit();
        }
    }
}

#[godot_api]
impl OutsetScreen {
    /// Emitted when the player confirms the choices. The others are in [member ship_id] and
    /// [member world_seed].
    #[signal]
    pub fn chosen(origin_id: GString, difficulty_id: GString);

    /// Emitted when the player wants to go back.
    #[signal]
    pub fn back_requested();

    #[func]
    fn get_world_seed(&self) -> i64 {
        self.outset.seed
    }

    #[func]
    fn get_ship_id(&self) -> GString {
        self.outset.ship.as_str().into()
    }
}

impl OutsetScreen {
    fn refresh(&mut self) {
        let (this, content) = (self.to_gd(), ContentDB::content_of(self.world.as_ref()));
        let Some(parts) = &self.parts else { return };
        let view = OutsetView::new(&content, &self.deeds, &self.outset, store::now());
        let groups = self.groups.iter_mut().zip(&parts.descriptions);
        for ((rows, description), options) in groups.zip(&view.groups) {
            let tiles = rows.show_wired(options.len(), |index, tile| {
                let choice = options[index].choice.clone();
                tile.root.clone().set_toggle_mode(true);
                bind::on_press(&tile.root, &this, move |screen| {
                    screen.outset.choose(choice.clone());
                    screen.refresh();
                });
            });
            for (tile, option) in tiles.into_iter().zip(options) {
                tile.bind(&option.tile);
                tile.root.clone().set_pressed_no_signal(option.is_chosen);
                bind::disable_if_refused(&tile.root, option.refusal.clone(), Text::default());
                if option.is_chosen {
                    bind::label(description, &option.description);
                }
            }
        }
        parts.ship.show(&content, &view.ship);
        bind::label(&parts.ship_name, &view.ship_name);
        parts.seed.show_note(
            self.seed_refusal.as_ref().unwrap_or(&view.seed_note),
            self.seed_refusal.is_some(),
        );
        bind::disable_if_refused(&parts.onward, self.seed_refusal.clone(), Text::default());
    }
}
