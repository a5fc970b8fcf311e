//! The saved games: loading, going back through a history, copying, exporting and importing.

mod listing;

use std::path::{Path, PathBuf};

use campaign::save::Run;
use godot::classes::{Button, Control, IControl, InputEvent, Label, LineEdit};
use godot::prelude::*;
use kernel::store::{StoreError, free_file, now};
use kernel::text;
use kernel::text::Text;

use crate::boundary::parts::{Part, Rows, parts};
use crate::boundary::{native_path, show_folder, tr};
use crate::state::{EXCHANGE, GameSession, GameState, recovery_text};
use crate::ui::{Card, bind};

parts! {
    struct Parts {
        title: Gd<Label> = "Title",
        lead: Gd<Label> = "Lead",
        news: Gd<Label> = "News",
        naming: Gd<Control> = "Naming",
        name: Gd<LineEdit> = "SlotName",
        save: Gd<Button> = "Save",
        actions: Gd<Control> = "Actions",
        load: Gd<Button> = "Load",
        duplicate: Gd<Button> = "Duplicate",
        export: Gd<Button> = "Export",
        heading: Gd<Label> = "Heading",
        cards: Gd<Control> = "Cards",
        import: Gd<Button> = "Import",
        folder: Gd<Button> = "Folder",
        close: Gd<Button> = "Close",
    }
}

#[derive(Clone, Default, PartialEq)]
enum Page {
    #[default]
    Slots,
    Slot(String),
    Import,
}

/// What pressing a card does.
#[derive(Clone)]
enum Offer {
    Open(String),
    Restore(String, u64),
    Import(PathBuf),
}

#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct SavesScreen {
    base: Base<Control>,
    shown: Option<(Parts, Rows<Card>)>,
    page: Page,
    offers: Vec<Offer>,
}

#[godot_api]
impl IControl for SavesScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        bind::on_press(&parts.save, &this, Self::save_as);
        bind::on_press(&parts.load, &this, |screen| screen.with_slot(Self::load));
        bind::on_press(&parts.duplicate, &this, |screen| {
            screen.with_slot(Self::duplicate)
        });
        bind::on_press(&parts.export, &this, |screen| {
            screen.with_slot(Self::export)
        });
        bind::on_press(&parts.import, &this, |screen| {
            screen.turn_to(Page::Import, Ok(Text::default()))
        });
        bind::on_press(&parts.folder, &this, |_| {
            show_folder(&native_path(EXCHANGE))
        });
        bind::on_press(&parts.close, &this, Self::back);
        let rows = Rows::new(Card::SCENE, &parts.cards);
        self.shown = Some((parts, rows));
        self.turn_to(Page::Slots, Ok(Text::default()));
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.back();
        }
    }
}

#[godot_api]
impl SavesScreen {
    /// A save is now the session's campaign. `trouble` is empty unless it had to be recovered.
    #[signal]
    pub fn loaded(trouble: GString);

    #[signal]
    pub fn closed();
}

impl SavesScreen {
    /// Plays the slot, or stays on its page and says why not.
    pub fn load(&mut self, slot: &str) {
        match GameSession::store().load(slot) {
            Ok(loaded) => self.play(
                slot,
                loaded.stored.document,
                loaded.recovered.as_ref().map(recovery_text),
            ),
            Err(error) => self.turn_to(Page::Slot(slot.to_owned()), Err(error)),
        }
    }

    fn play(&mut self, slot: &str, run: Run, trouble: Option<Text>) {
        GameSession::play(Some(GameState::reopen(run)), Some(slot.to_owned()));
        self.signals()
            .loaded()
            .emit(&tr(&trouble.unwrap_or_default()));
    }

    fn with_slot(&mut self, act: fn(&mut Self, &str)) {
        if let Page::Slot(slot) = self.page.clone() {
            act(self, &slot);
        }
    }

    fn back(&mut self) {
        match self.page {
            Page::Slots => self.signals().closed().emit(),
            _ => self.turn_to(Page::Slots, Ok(Text::default())),
        }
    }

    fn save_as(&mut self) {
        let Some(((parts, _), state)) = self.shown.as_ref().zip(GameSession::current()) else {
            return;
        };
        let name = parts.name.get_text().strip_edges().to_string();
        let saved = GameSession::store().create(&name, state.bind().as_run(), now());
        self.turn_to(
            Page::Slots,
            saved.map(|()| text!("Saved as {name}.", name = Text::verbatim(name))),
        );
    }

    fn duplicate(&mut self, slot: &str) {
        let (store, copy) = (GameSession::store(), GameSession::store().free_name(slot));
        let copied = store.duplicate(slot, &copy, now());
        self.turn_to(
            Page::Slots,
            copied.map(|()| text!("Copied as {name}.", name = Text::verbatim(copy))),
        );
    }

    fn export(&mut self, slot: &str) {
        let file = free_file(&native_path(EXCHANGE), slot, "json");
        let written = GameSession::store().export(slot, &file);
        self.turn_to(
            self.page.clone(),
            written.map(|()| {
                text!(
                    "Written to {file}",
                    file = Text::verbatim(file.display().to_string())
                )
            }),
        );
    }

    fn import(&mut self, file: &Path) {
        let store = GameSession::store();
        let slot = store.free_name(&file.file_stem().unwrap_or_default().to_string_lossy());
        let imported = store.import(file, &slot, now());
        self.turn_to(
            if imported.is_ok() {
                Page::Slots
            } else {
                Page::Import
            },
            imported.map(|()| text!("Imported as {name}.", name = Text::verbatim(slot))),
        );
    }

    fn take(&mut self, place: usize) {
        match self.offers.get(place).cloned() {
            Some(Offer::Open(slot)) => self.turn_to(Page::Slot(slot), Ok(Text::default())),
            Some(Offer::Import(file)) => self.import(&file),
            Some(Offer::Restore(slot, number)) => {
                match GameSession::store().restore(&slot, number, now()) {
                    Ok(run) => self.play(&slot, run, None),
                    Err(error) => self.turn_to(Page::Slot(slot), Err(error)),
                }
            }
            None => {}
        }
    }

    fn turn_to(&mut self, page: Page, news: Result<Text, StoreError>) {
        let (this, store) = (self.to_gd(), GameSession::store());
        let Some((parts, rows)) = &mut self.shown else {
            return;
        };
        let (title, lead, heading, cards): (_, _, _, Vec<_>) = match &page {
            Page::Slots => {
                let cards = Vec::from_iter(store.slots().into_iter().map(|it| {
                    (
                        (Text::verbatim(&it), listing::slot(&store, &it)),
                        Offer::Open(it),
                    )
                }));
                let lead = if cards.is_empty() {
                    text!("There are none yet.")
                } else {
                    text!("A campaign saves itself as you play.")
                };
                (text!("Saved games"), lead, Text::default(), cards)
            }
            Page::Slot(slot) => {
                let cards = store.history(slot).into_iter().map(|it| {
                    (
                        listing::snapshot(&store, slot, &it),
                        Offer::Restore(slot.clone(), it.number),
                    )
                });
                (
                    Text::verbatim(slot),
                    listing::slot(&store, slot),
                    text!("Or go back to an earlier point. The present is kept too."),
                    cards.collect(),
                )
            }
            Page::Import => {
                let folder = native_path(EXCHANGE);
                let name = |file: &Path| {
                    Text::verbatim(file.file_name().unwrap_or_default().to_string_lossy())
                };
                let cards = listing::files_in(&folder)
                    .into_iter()
                    .map(|it| ((name(&it), Text::default()), Offer::Import(it)));
                (
                    text!("Import"),
                    text!(
                        "Put an exported save in {folder}, and it is listed here.",
                        folder = Text::verbatim(folder.display().to_string())
                    ),
                    Text::default(),
                    cards.collect(),
                )
            }
        };
        bind::label(&parts.title, &title);
        bind::label(&parts.lead, &lead);
        bind::optional(&parts.heading, &heading);
        bind::variation(&parts.news, if news.is_ok() { "Body" } else { "Refusal" });
        bind::optional(&parts.news, &news.unwrap_or_else(|it| it.text()));
        bind::visible(
            &parts.naming,
            page == Page::Slots && GameSession::current().is_some(),
        );
        bind::visible(&parts.actions, matches!(page, Page::Slot(_)));
        bind::visible(&parts.import, page == Page::Slots);
        bind::visible(&parts.folder, page != Page::Slots);
        parts
            .name
            .set_text(&store.free_name(&GameSession::slot().unwrap_or_default()));
        let shown = rows.show_wired(cards.len(), |place, card| {
            bind::on_press(&card.root, &this, move |screen| screen.take(place))
        });
        shown
            .iter()
            .zip(&cards)
            .for_each(|(card, ((title, blurb), _))| card.bind(title, blurb));
        bind::focus(match page {
            Page::Slot(_) => &parts.load,
            _ => shown.first().map_or(&parts.close, |it| &it.root),
        });
        self.offers = cards.into_iter().map(|(_, offer)| offer).collect();
        self.page = page;
    }
}
