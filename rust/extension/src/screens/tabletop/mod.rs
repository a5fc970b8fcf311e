//! Tabletop: the manager and the sheet. `tabletop::app` decides everything; this shows it, and hands
//! each press back as an intent.

mod arrangement;
mod courier;
mod dialog;
mod dice_table;
mod entry;
mod page;
mod picker;
mod portrait;
mod press;
mod scene;
mod tray;
mod wires;

use std::time::Instant;

use godot::classes::os::SystemDir;
use godot::classes::{Control, DisplayServer, IControl, InputEvent};
use godot::classes::{FileDialog, Os};
use godot::prelude::*;
use kernel::dice::Face;
use kernel::effects::Edge;
use kernel::style::Shade;
use tabletop::app::{App, Errand};
use tabletop::character::Roll;
use tabletop::command::{Command, Write};
use tabletop::view::{Intent, Tab, Viewer};
use tabletop::webhook::Reply;

use self::scene::{Parts, Scene};
use crate::boundary::{read_file, show_folder, translate};
use crate::state::{GameSession, native_path};
use crate::tabletop_api::{GameShelf, TabletopSheet};
use crate::ui::parts::Part;
use crate::ui::{bind, editor, motion};

/// The manager of fifth-edition characters, and the sheet of the one that is open.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct TabletopScreen {
    base: Base<Control>,
    /// Where characters are stored. Exports and options are kept beside it. Set it before the screen enters the tree.
    #[var]
    #[init(val = "user://characters".into())]
    folder: GString,
    /// The character that is open. Null until the screen enters the tree. One that is set before
    /// then is stored as a new character, and opened.
    #[var]
    sheet: Option<Gd<TabletopSheet>>,
    open: Option<(Scene, App, Gd<TabletopSheet>)>,
    /// The player has been told that leaving would lose changes.
    was_warned: bool,
}

#[godot_api]
impl IControl for TabletopScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        bind::on_press(&parts.back, &this, Self::back);
        parts.tray.wire(&this);
        parts.courier.wire(&this);
        bind::later(&parts.dice, "landed", &this, "refresh");
        bind::later(&this, "resized", &this, "refresh");
        for sheet in [&parts.dialog.sheet, &parts.picker.sheet] {
            bind::later(sheet, "closed", &this, "close_what_was_dismissed");
        }
        parts
            .search
            .signals()
            .text_changed()
            .connect_other(&this, |screen: &mut Self, typed: GString| {
                screen.change(|app| app.search = typed.to_string())
            });
        parts
            .picker
            .filter
            .signals()
            .text_changed()
            .connect_other(&this, Self::narrow);
        parts
            .picker
            .filter
            .signals()
            .text_submitted()
            .connect_other(&this, |screen: &mut Self, _| screen.submit());
        // Binding scrolls the list too, and can't be called back into.
        parts
            .picker
            .scroll
            .get_v_scroll_bar()
            .into_iter()
            .for_each(|bar| bind::later(&bar, "value_changed", &this, "follow_the_list"));
        parts
            .pictures
            .signals()
            .file_selected()
            .connect_other(&this, Self::take_portrait);
        parts
            .files
            .signals()
            .file_selected()
            .connect_other(&this, Self::import);
        if let Some(window) = self.base().get_window().filter(|_| !editor::is_running()) {
            window.signals().files_dropped().connect_other(
                &this,
                |screen: &mut Self, paths: PackedStringArray| {
                    paths.to_vec().into_iter().for_each(|it| screen.import(it))
                },
            );
        }
        parts
            .save_timer
            .signals()
            .timeout()
            .connect_other(&this, Self::save);

        let mut app = App::new(
            &native_path(&self.folder),
            Box::new(GameShelf::default()),
            translate,
        );
        if let Some(sheet) = &mut self.sheet {
            let table = &mut sheet.bind_mut().table;
            app.follow(
                table,
                Intent::Errand(Errand::Add(table.character.clone().into())),
                &[],
            );
        }
        let sheet = self.sheet.get_or_insert_with(TabletopSheet::new_gd).clone();
        shade_paper(app.preferences().shade);
        self.open = Some((Scene::new(parts, this), app, sheet));
        self.change(|_| {});
    }

    fn exit_tree(&mut self) {
        shade_paper(None);
        if let Some(Err(why)) = self
            .open
            .as_mut()
            .map(|(_, app, sheet)| app.save(&sheet.bind().table))
        {
            godot_error!("{why}");
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let turn = |by: usize| {
            self.open
                .as_ref()
                .map(|(_, app, _)| Intent::Turn(Tab::ALL[(app.tab as usize + by) % Tab::ALL.len()]))
        };
        if bind::take_cancel(&self.base(), &event) {
            self.back();
        } else if let Some(by) = [("next_page", 1), ("previous_page", Tab::ALL.len() - 1)]
            .into_iter()
            .find(|(it, _)| event.is_action_pressed(*it))
        {
            turn(by.1).into_iter().for_each(|it| self.follow(it));
        }
    }
}

#[godot_api]
impl TabletopScreen {
    #[signal]
    pub fn closed();

    /// Shows the sheet afresh, as is needed after a script has changed it.
    #[func]
    fn refresh(&mut self) {
        if self.base().is_inside_tree() {
            self.change(|_| {});
        }
    }

    /// A sheet also closes when another takes its place.
    #[func]
    fn close_what_was_dismissed(&mut self) {
        if self
            .open
            .as_ref()
            .is_some_and(|(scene, app, _)| !scene.is_covered() && !app.topics.is_empty())
        {
            self.change(|app| _ = app.close());
        }
    }

    #[func]
    fn follow_the_list(&mut self, _offset: f64) {
        self.open
            .iter_mut()
            .for_each(|(scene, ..)| scene.picker.follow(&mut scene.wires));
    }
}

impl TabletopScreen {
    fn press(&mut self, button: InstanceId) {
        match self
            .open
            .as_ref()
            .and_then(|(scene, ..)| scene.wires.intent(button))
        {
            Some(intent) => self.follow(intent),
            None => self.change(|_| {}),
        }
    }

    fn submit(&mut self) {
        let default = |scene: &Scene| {
            if scene.parts.dialog.sheet.is_visible() {
                scene.dialog.default.clone()
            } else {
                scene.picker.first()
            }
        };
        self.open
            .as_ref()
            .and_then(|(scene, ..)| default(scene))
            .into_iter()
            .for_each(|it| self.follow(it));
    }

    fn follow(&mut self, intent: Intent) {
        let Some((scene, app, sheet)) = &mut self.open else {
            return;
        };
        let intent = match intent {
            Intent::ChoosePortrait => {
                return browse(&mut scene.parts.pictures, SystemDir::PICTURES);
            }
            Intent::ChooseFile => return browse(&mut scene.parts.files, SystemDir::DOWNLOADS),
            Intent::Paste => Intent::Errand(Errand::Import(
                DisplayServer::singleton()
                    .clipboard_get()
                    .to_string()
                    .into(),
            )),
            Intent::ShowExports => return show_folder(&app.exchange()),
            Intent::Print(paper) => {
                app.print(&sheet.bind().table, &press::with(paper));
                return self.change(|_| {});
            }
            other => other,
        };
        let is_a_new_look = matches!(intent, Intent::Do(Command::Write(Write::Dice(_))));
        let mut sheet = sheet.clone();
        let rolls = app.follow(&mut sheet.bind_mut().table, intent, &scene.dialog.typed());
        if app.has_unsaved_changes() {
            scene.parts.save_timer.start();
        }
        scene.parts.courier.send_what_is_due(app);
        shade_paper(app.preferences().shade);
        self.throw(&rolls, is_a_new_look);
        self.change(|_| {});
        let _reentrant = self.base_mut();
        sheet.bind_mut().announce(&rolls);
    }

    /// Any press puts away the dice that are still out. A new look is shown off with one of each.
    fn throw(&mut self, rolls: &[Roll], is_a_new_look: bool) {
        let Some((scene, app, sheet)) = &mut self.open else {
            return;
        };
        let samples = [4, 6, 8, 10, 12, 20].map(|sides| Face {
            sides,
            value: sides,
            counts: true,
        });
        let mut faces = Vec::from_iter(
            rolls
                .iter()
                .flat_map(|it| it.throw.faces.clone())
                .chain(samples.into_iter().filter(|_| is_a_new_look)),
        );
        if motion::is_reduced() || app.preferences().are_dice_still {
            faces.clear();
        }
        let mut table = scene.parts.dice.bind_mut();
        if !faces.is_empty() {
            table.look = sheet
                .bind()
                .table
                .sheet()
                .look()
                .cloned()
                .unwrap_or_default();
        }
        if !table.watch(&faces) && !rolls.is_empty() {
            motion::fade_in(&scene.parts.tray.last.main);
        }
    }

    /// Goes on with the webhook's queue, after a pause or with the answer to the last post.
    fn post(&mut self, reply: Option<&Reply>) {
        if let Some((scene, app, _)) = &mut self.open {
            reply
                .into_iter()
                .for_each(|it| app.settle_post(it, Instant::now()));
            scene.parts.courier.send_what_is_due(app);
            scene.bind_news(app);
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut App)) {
        let this = self.to_gd();
        if let Some((scene, app, sheet)) = &mut self.open {
            change(app);
            scene.bind(app, &sheet.bind().table, &this);
        }
    }

    fn narrow(&mut self, typed: GString) {
        let this = self.to_gd();
        if let Some((scene, app, sheet)) = &mut self.open {
            app.filter = typed.to_string();
            scene.bind_overlay(
                app,
                &Viewer {
                    sheet: &sheet.bind().table.sheet(),
                    edge: app.edge,
                },
                &this,
            );
        }
    }

    fn tilt(&mut self, edge: Edge) {
        self.change(|app| app.edge = Some(edge).filter(|&it| app.edge != Some(it)));
    }

    fn take_portrait(&mut self, path: GString) {
        match portrait::import(&path) {
            Ok(picture) => self.follow(Intent::Do(Write::Portrait(Some(picture)).into())),
            Err(why) => self.change(|app| app.news = Err(why)),
        }
    }

    fn import(&mut self, path: GString) {
        match read_file(&path) {
            Ok(bytes) => self.follow(Intent::Errand(Errand::Import(bytes))),
            Err(why) => self.change(|app| app.news = Err(why)),
        }
    }

    fn save(&mut self) {
        if let Some((scene, app, sheet)) = &mut self.open
            && app.save(&sheet.bind().table).is_err()
        {
            scene.bind_news(app);
        }
    }

    /// If the character can't be saved, the first try at leaving only says so.
    fn back(&mut self) {
        let Some((_, app, sheet)) = &mut self.open else {
            return;
        };
        let is_stuck = app.save(&sheet.bind().table).is_err();
        if app.is_at_the_manager() || is_stuck && self.was_warned {
            return self.signals().closed().emit();
        }
        self.was_warned = is_stuck;
        if app.search.is_empty() {
            self.follow(Intent::Errand(Errand::Leave))
        } else {
            self.change(|app| app.search.clear())
        }
    }
}

fn shade_paper(shade: Option<Shade>) {
    if !editor::is_running() {
        GameSession::settings().bind_mut().shade_paper(shade);
    }
}

/// It starts in the user's own folder, until they have chosen a file elsewhere.
fn browse(dialog: &mut Gd<FileDialog>, start: SystemDir) {
    if dialog.get_current_file().is_empty() {
        dialog.set_current_dir(&Os::singleton().get_system_dir(start));
    }
    dialog.popup_file_dialog();
}
