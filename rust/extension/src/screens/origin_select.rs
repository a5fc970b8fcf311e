use campaign::common::tables::{Calling, Table};
use campaign::content::{DEFAULT_DIFFICULTY, Definition};
use godot::classes::{Button, Control, IControl, InputEvent, Label};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use crate::api::ContentDB;
use crate::boundary::parts::{Part, Rows, parts};
use crate::ui::{Card, Emblem, bind};

parts! {
    struct Parts {
        origins: Gd<Control> = "Origins",
        difficulties: Gd<Control> = "Difficulties",
        emblem: Gd<Emblem> = "Emblem",
        mods: Gd<Label> = "Mods",
        back: Gd<Button> = "Back",
        onward: Gd<Button> = "Onward",
    }
}

/// The screen where the player chooses a new campaign's origin and difficulty.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct OutsetScreen {
    base: Base<Control>,
    /// The content whose origins and difficulties are offered. Null means the game's own.
    #[var]
    pub world: Option<Gd<ContentDB>>,
    /// The origins' cards and the difficulties', each with its id.
    cards: [Vec<(String, Gd<Button>)>; 2],
    chosen: [String; 2],
    emblem: Option<Gd<Emblem>>,
}

#[godot_api]
impl IControl for OutsetScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

    fn ready(&mut self) {
        let (this, content) = (self.to_gd(), ContentDB::content_of(self.world.as_ref()));
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let origins = content.origins().iter().map(|origin| {
            let barred = Calling::ALL
                .iter()
                .filter(|calling| !origin.callings().contains(calling))
                .map(|&calling| content.callings.name(calling));
            let barred = Some(Text::join(", ", barred))
                .filter(|names| !names.is_empty())
                .map(|names| text!("Bars: {callings}.", callings = names));
            (
                origin.id.clone(),
                origin.name(),
                Text::join(
                    " ",
                    [Text::phrase(origin.blurb.clone())]
                        .into_iter()
                        .chain(barred),
                ),
            )
        });
        let difficulties = content.saga.difficulties.iter().map(|difficulty| {
            (
                difficulty.id.to_string(),
                difficulty.name(),
                difficulty.blurb(),
            )
        });
        for (group, (parent, offers)) in [
            (&parts.origins, Vec::from_iter(origins)),
            (&parts.difficulties, difficulties.collect()),
        ]
        .into_iter()
        .enumerate()
        {
            let mut rows = Rows::<Card>::new(Card::SCENE, parent);
            for (card, (id, name, blurb)) in rows.show(offers.len()).into_iter().zip(offers) {
                card.bind(&name, &blurb);
                card.root.clone().set_toggle_mode(true);
                self.cards[group].push((id.clone(), card.root.clone()));
                bind::on_press(&card.root, &this, move |screen| screen.choose(group, &id));
            }
        }
        bind::on_press(&parts.back, &this, |screen| {
            screen.signals().back_requested().emit()
        });
        bind::on_press(&parts.onward, &this, |screen| {
            let [origin, difficulty] = screen.chosen.clone();
            screen.signals().chosen().emit(&origin, &difficulty);
        });
        let mods = Some(Text::join(
            ", ",
            content
                .sources
                .iter()
                .map(|source| Text::clipped(&source.name, 60)),
        ))
        .filter(|names| !names.is_empty());
        bind::optional(
            &parts.mods,
            &mods
                .map(|names| text!("With mods: {mods}", mods = names))
                .unwrap_or_default(),
        );
        self.emblem = Some(parts.emblem);
        self.choose(0, content.origins().first().map_or("", |origin| &origin.id));
        self.choose(1, DEFAULT_DIFFICULTY.as_str());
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
    /// Emitted when the player confirms an origin and a difficulty.
    #[signal]
    pub fn chosen(origin_id: GString, difficulty_id: GString);

    /// Emitted when the player wants to go back.
    #[signal]
    pub fn back_requested();
}

impl OutsetScreen {
    fn choose(&mut self, group: usize, id: &str) {
        id.clone_into(&mut self.chosen[group]);
        self.cards[group]
            .iter_mut()
            .for_each(|(own, card)| card.set_pressed_no_signal(own == id));
        let content = ContentDB::content_of(self.world.as_ref());
        if let Some((emblem, page)) = self.emblem.as_mut().zip(
            content
                .origin(&self.chosen[0])
                .and_then(|origin| origin.opening.first()),
        ) {
            emblem.bind_mut().show(&format!("story/{}", page.emblem));
        }
    }
}
