//! The sheet that shows targets, Powers, Goods or potions.

use campaign::view::battle::{MenuChoice, Submenu as SheetView, SubmenuCard};
use godot::classes::{Button, Control, GridContainer, Label, ScrollContainer};
use godot::prelude::*;
use kernel::text::Text;

use super::BattleScreen;
use crate::boundary::parts::{Rows, parts};
use crate::theme::text_scale_of;
use crate::ui::{Sheet, bind};

const CARD_SCENE: &str = "res://scenes/battle/ChoiceCard.tscn";
/// Above this, text needs wider cards.
const LARGE_TEXT_SCALE: f32 = 1.15;

parts! {
    /// The nodes of the choice sheet.
    pub struct ChoiceSheetParts {
        pub sheet: Gd<Sheet> = ".",
        title: Gd<Label> = "Title",
        #[required]
        cards: Gd<GridContainer> = "Cards",
        back: Gd<Button> = "Back",
        scroll: Gd<ScrollContainer> = "Scroll",
    }
}

parts! {
    struct CardParts {
        root: Gd<Button> = ".",
        title: Gd<Label> = "Title",
        cost: Gd<Label> = "Cost",
        summary: Gd<Label> = "Summary",
        odds: Gd<Label> = "Odds",
        reason: Gd<Label> = "Reason",
    }
}

/// A list of cards that takes the place of the menu, from which the player picks a target, a power or an item.
pub struct ChoiceSheet {
    parts: ChoiceSheetParts,
    cards: Rows<CardParts>,
    /// The choice that each card makes, or `None` for a disabled card.
    card_choices: Vec<Option<MenuChoice>>,
    buttons: Vec<InstanceId>,
}

impl ChoiceSheet {
    /// Wraps the sheet's nodes.
    pub fn new(parts: ChoiceSheetParts) -> Self {
        Self {
            cards: Rows::new(CARD_SCENE, &parts.cards),
            card_choices: Vec::new(),
            buttons: Vec::new(),
            parts,
        }
    }

    /// Fills the sheet from `view`, opens it and focuses the first usable card.
    pub fn open(&mut self, view: &SheetView, screen: &Gd<BattleScreen>) {
        bind::label(&self.parts.title, &view.title);
        let is_text_large = text_scale_of(&self.parts.cards) > LARGE_TEXT_SCALE;
        self.parts
            .cards
            .set_columns(2 + i32::from(view.has_short_cards) - i32::from(is_text_large));
        self.card_choices = view
            .cards
            .iter()
            .map(|card| card.reason.is_none().then(|| card.choice.clone()))
            .collect();
        let wire = |place, card: &CardParts| {
            bind::on_press(&card.root, screen, move |screen| {
                screen.on_card_pressed(place)
            })
        };
        let shown = self.cards.show_wired(view.cards.len(), wire);
        shown
            .iter()
            .zip(&view.cards)
            .for_each(|(parts, card)| parts.bind(card));
        self.buttons = shown.iter().map(|card| card.root.instance_id()).collect();
        self.parts.sheet.bind_mut().open();
        bind::focus(
            shown
                .iter()
                .map(|card| &card.root)
                .find(|button| !button.is_disabled())
                .unwrap_or(&self.parts.back),
        );
        // The list scrolled to the focus before the cards were laid out, so scroll it back.
        self.parts.scroll.set_v_scroll(0);
    }

    /// Returns the place of the card that is `control`.
    pub fn place_of(&self, control: &Gd<Control>) -> Option<usize> {
        self.buttons
            .iter()
            .position(|&button| button == control.instance_id())
    }

    /// Returns the choice of the card at `place`, if that card is usable.
    pub fn choice(&self, place: usize) -> Option<MenuChoice> {
        self.card_choices.get(place)?.clone()
    }
}

impl CardParts {
    fn bind(&self, card: &SubmenuCard) {
        let reason = card.reason.clone().map(Text::capitalised);
        bind::name(&self.root, &card.title);
        bind::disable_if_refused(&self.root, reason.clone(), card.hint.clone());
        bind::label(&self.title, &card.title);
        bind::variation(
            &self.title,
            if reason.is_some() {
                "CommandDim"
            } else {
                "Command"
            },
        );
        bind::optional(&self.cost, &card.cost);
        bind::optional(&self.summary, &card.summary);
        bind::optional(
            &self.odds,
            &if reason.is_some() {
                Text::default()
            } else {
                card.odds.clone()
            },
        );
        bind::optional(&self.reason, &reason.unwrap_or_default());
    }
}
