//! Connects the creation screen's controls to its methods.

use campaign::person::creation::Edit;
use campaign::view::creation::CreationView;
use godot::classes::Button;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::CharacterCreation;
use super::parts::Parts;
use crate::api::CreationDraft;
use crate::ui::{Keypad, bind};

type Screen = CharacterCreation;

/// Connects every control. Call it once, from `ready`.
pub fn connect(parts: &Parts, screen: &Gd<Screen>) {
    connect_choices(parts, screen);
    connect_seed(parts, screen);
    connect_name(parts, screen);
    for (index, card) in parts.captains.iter().enumerate() {
        bind::on_press(&card.root, screen, move |screen| {
            screen.choose_captain(index)
        });
    }
    bind::on_press(&parts.random, screen, Screen::randomise);
    bind::on_press(&parts.enter, screen, Screen::confirm);
    bind::on_press(&parts.back, screen, |screen| {
        screen.signals().back_requested().emit()
    });
}

fn connect_choices(parts: &Parts, screen: &Gd<Screen>) {
    let each = |buttons: Vec<&Gd<Button>>, edit: fn(&CreationView, usize) -> Option<Edit>| {
        for (index, button) in buttons.into_iter().enumerate() {
            bind::on_press(button, screen, move |screen| {
                screen.choose(|view| edit(view, index))
            });
        }
    };
    each(parts.face_steps.iter().collect(), |view, index| {
        Some(view.face_steps.get(index)?.edit.clone())
    });
    let races = parts.races.iter().map(|card| &card.root).collect();
    each(races, |view, index| {
        Some(view.races.get(index)?.choice.edit.clone())
    });
    let callings = parts.callings.iter().map(|card| &card.root).collect();
    each(callings, |view, index| {
        Some(view.callings.get(index)?.choice.edit.clone())
    });
    each(parts.pool.iter().collect(), |view, index| {
        Some(view.pool.get(index)?.edit.clone())
    });
    each(parts.bonus.iter().collect(), |view, index| {
        Some(view.bonus.get(index)?.edit.clone())
    });
    let minuses = parts.abilities.iter().map(|card| &card.minus).collect();
    each(minuses, |view, index| {
        Some(view.abilities.get(index)?.minus.edit.clone())
    });
    let pluses = parts.abilities.iter().map(|card| &card.plus).collect();
    each(pluses, |view, index| {
        Some(view.abilities.get(index)?.plus.edit.clone())
    });
}

fn connect_seed(parts: &Parts, screen: &Gd<Screen>) {
    bind::on_press(&parts.reroll, screen, |screen| {
        screen.change(CreationDraft::reroll)
    });
    bind::on_press(&parts.copy_seed, screen, Screen::copy_seed);
    bind::on_press(&parts.paste_seed, screen, Screen::paste_seed);
    parts
        .seed_edit
        .signals()
        .text_changed()
        .connect_other(screen, Screen::apply_typed_seed);
    // Puts the real seed back over a half-typed one. Focus can move while the screen is busy.
    let left = parts.seed_edit.signals().focus_exited();
    left.builder()
        .flags(ConnectFlags::DEFERRED)
        .connect_other_mut(screen, Screen::refresh);
}

fn connect_name(parts: &Parts, screen: &Gd<Screen>) {
    let rename = |screen: &mut Screen, typed: GString| screen.change(|draft| draft.set_name(typed));
    parts
        .name_edit
        .signals()
        .text_changed()
        .connect_other(screen, rename);
    let enter = parts.enter.clone();
    parts
        .name_edit
        .signals()
        .text_submitted()
        .connect_other(screen, move |_: &mut Screen, _| bind::focus(&enter));
    bind::on_press(&parts.suggest_name, screen, Screen::suggest_name);
    let field = parts.name_edit.clone().upcast();
    bind::on_press(&parts.spell_name, screen, move |screen| {
        // The screen's script hears of its new child, and may call back.
        let _reentrant = screen.base_mut();
        Keypad::open(&field);
    });
}
