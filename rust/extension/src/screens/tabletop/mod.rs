//! The Tabletop screen. `tabletop::app` makes every decision. This module shows the result, and
//! sends each press back as an intent.

mod button_intents;
mod dialog;
mod dice_animation;
mod dice_table;
mod die;
mod dragging;
mod entry;
mod files;
mod frame;
mod health_panel;
mod layout;
mod leave_warning;
mod page;
mod picker;
mod portrait;
mod printing;
mod result_card;
mod saving;
mod scene;
mod signals;
mod tray;
mod webhook_sender;

use godot::classes::{Button, Control, IControl, InputEvent};
use godot::prelude::*;
use kernel::effects::Edge;
use kernel::style::Shade;
use kernel::text::Text;
use tabletop::app::App;
use tabletop::app_command::AppCommand;
use tabletop::beyond20;
use tabletop::command::{Command, WriteCommand};
use tabletop::view::{Intent, PictureOf, Tab, ViewContext};

use self::dragging::Pointer;
use self::files::Chooser;
use self::leave_warning::LeaveWarning;
use self::scene::{Parts, Scene};
use self::webhook_sender::WebhookSender;
use crate::api::{GameSession, TabletopSheet};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, rows_of};
use crate::boundary::{self, clipboard, editor, native_path, show_folder, translate};
use crate::sources::TabletopContent;
use crate::ui::bind;
use crate::ui::is_typing;

/// The list of fifth-edition characters, and the sheet of the one that is open.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct TabletopScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .exit_tree(Self::exit_tree)
        .input(Self::input)
        .unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    /// Where characters are stored. Exports and options are kept beside it. Set it before the screen enters the tree.
    #[var]
    #[init(val = "user://characters".into())]
    folder: GString,
    /// The character that is open. Null until the screen enters the tree. One that is set before
    /// then is stored as a new character, and opened.
    #[var]
    sheet: Option<Gd<TabletopSheet>>,
    open: Option<(Scene, App, Gd<TabletopSheet>)>,
    pointer: Pointer,
    /// What the picture that is being chosen is for.
    picture_of: PictureOf,
    failed_save_warning: LeaveWarning<Text>,
    unsaved_writing_warning: LeaveWarning<String>,
}

#[godot_api]
impl IControl for TabletopScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl TabletopScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        signals::connect(&parts, &this);

        let mut app = App::new(
            &native_path(&self.folder),
            Box::new(TabletopContent::default()),
            translate,
        );
        if let Some(sheet) = &mut self.sheet {
            let table = &mut sheet.bind_mut().table;
            app.handle(
                table,
                Intent::App(AppCommand::Add(table.character.clone().into())),
                &[],
            );
        }
        let mut sheet = self.sheet.get_or_insert_with(TabletopSheet::new_gd).clone();
        sheet.bind_mut().versions_to_keep = Some(Vec::new());
        shade_paper(app.preferences().shade);
        self.open = Some((Scene::new(parts, this), app, sheet));
        self.change(|_| {});
    }

    fn exit_tree(&mut self) {
        shade_paper(None);
        let file_dialogs = rows_of(&self.base());
        file_dialogs
            .into_iter()
            .for_each(|mut dialog| dialog.queue_free());
        self.save_script_versions();
        if let Some(Err(why)) = self
            .open
            .as_mut()
            .map(|(_, app, sheet)| app.save_or_rescue(&sheet.bind().table))
        {
            godot_error!("{why}");
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let turn = |by: usize| {
            self.open.as_ref().map(|(_, app, _)| {
                Intent::ShowTab(Tab::ALL[(app.navigation.tab as usize + by) % Tab::ALL.len()])
            })
        };
        if bind::take_cancel(&self.base(), &event) {
            self.back();
        } else if let Some((_, intent)) = [("ui_undo", Intent::Undo), ("ui_redo", Intent::Redo)]
            .into_iter()
            .find(|(action, _)| event.is_action_pressed_ex(*action).exact_match(true).done())
        {
            self.handle(intent);
        } else if let Some(by) = [("next_page", 1), ("previous_page", Tab::ALL.len() - 1)]
            .into_iter()
            .find(|(action, _)| event.is_action_pressed(*action))
        {
            turn(by.1)
                .into_iter()
                .for_each(|intent| self.handle(intent));
        }
    }
}

#[godot_api]
impl TabletopScreen {
    /// Emitted when the player leaves Tabletop.
    #[signal]
    pub fn closed();

    /// Shows the sheet afresh, as is needed after a script has changed it.
    #[func]
    fn refresh(&mut self) {
        self.open
            .iter_mut()
            .for_each(|(scene, ..)| scene.invalidate_page());
        self.bind_what_changed();
    }

    #[func]
    fn bind_what_changed(&mut self) {
        if self.base().is_inside_tree() {
            self.change(|_| {});
        }
    }

    #[func]
    fn show_what_was_rolled(&mut self) {
        if let Some((scene, app, sheet)) = &mut self.open {
            scene.bind_rolls(
                app,
                &ViewContext {
                    sheet: &sheet.bind().table.sheet(),
                    edge: app.edge,
                },
            );
            scene.bind_message(app);
        }
    }

    /// An overlay also closes when another takes its place, so this checks that none is left.
    #[func]
    fn close_what_was_dismissed(&mut self) {
        if self.open.as_ref().is_some_and(|(scene, app, _)| {
            !scene.has_overlay() && !app.navigation.overlays.is_empty()
        }) {
            self.close_or_warn();
        }
    }

    #[func]
    fn report_post_failure(&mut self, why: GString, is_webhook_gone: bool) {
        if let Some((scene, app, _)) = &mut self.open {
            app.report_post_failure(Text::plain(why), is_webhook_gone);
            scene.bind_message(app);
        }
    }

    #[func]
    fn pick_up_row(&self, _at: Vector2, row: Gd<Button>) -> Variant {
        self.pick_up(row)
            .map_or_else(Variant::nil, |row| row.to_variant())
    }

    #[func]
    fn can_drop_row(&self, _at: Vector2, dragged: Variant, row: Gd<Button>) -> bool {
        self.drop_intent(&dragged, &row).is_some()
    }

    #[func]
    fn drop_row(&mut self, _at: Vector2, dragged: Variant, row: Gd<Button>) {
        self.drop_intent(&dragged, &row)
            .into_iter()
            .for_each(|intent| self.handle(intent));
    }

    #[func]
    fn follow_the_list(&mut self, _offset: f64) {
        self.open
            .iter_mut()
            .for_each(|(scene, ..)| scene.picker.bind_visible_rows(&mut scene.intents));
    }
}

impl TabletopScreen {
    fn press(&mut self, button: InstanceId) {
        let scene = self.open.as_ref().map(|(scene, ..)| scene);
        if let Some(intent) = scene.and_then(|scene| scene.intents.intent(button)) {
            self.handle(intent);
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
            .for_each(|intent| self.handle(intent));
    }

    fn handle(&mut self, intent: Intent) {
        self.save_script_versions();
        let Some((scene, app, sheet)) = &mut self.open else {
            return;
        };
        let intent = match intent {
            Intent::ChoosePicture(of) => {
                self.picture_of = of;
                return self.browse(Chooser::PICTURES);
            }
            Intent::ChooseFile => return self.browse(Chooser::FILES),
            Intent::ChooseBooks => return self.browse(Chooser::BOOKS),
            Intent::ChooseBookFolder => return self.browse(Chooser::BOOK_FOLDER),
            Intent::Paste => return clipboard::paste_into(&self.to_gd(), Self::import_pasted),
            Intent::ShowExports => {
                return self.change(|app| {
                    app.message = show_folder(app.export_folder()).map(|()| Text::default())
                });
            }
            Intent::Print(paper) => {
                app.print(&sheet.bind().table, &printing::printer(paper));
                return self.change(|_| {});
            }
            other => other,
        };
        let is_new_skin = matches!(
            intent,
            Intent::Send(Command::Write(
                WriteCommand::Dice(_) | WriteCommand::DiceInk(_) | WriteCommand::DiceFont(_)
            ))
        );
        // A press clears any rolling dice, and the tray must then be redrawn to show their result.
        let leaves_the_page =
            matches!(intent, Intent::Open(_)) && !scene.parts.dice.bind().is_rolling();
        let mut sheet = sheet.clone();
        let spends_amount = matches!(intent, Intent::Submit(_)) && !scene.has_overlay();
        let rolls = app.handle(&mut sheet.bind_mut().table, intent, &scene.field_values());
        if spends_amount && app.message.is_ok() {
            bind::field(&scene.parts.health.amount, "");
        }
        let roller = sheet.bind().table.character.name.clone();
        if let Some(mode) = app.preferences().table_rolls {
            for roll in &rolls {
                boundary::page::call(
                    "sendToTable",
                    vslice![beyond20::request(mode, &roller, roll).to_string()],
                );
            }
        }
        let posted = WebhookSender::of_session()
            .map(|mut sender| sender.bind_mut().post(app.webhook(), &roller, &rolls));
        if let Some(Err(why)) = posted {
            app.message = Err(why);
        }
        shade_paper(app.preferences().shade);
        self.throw(&rolls, is_new_skin);
        if leaves_the_page {
            self.change_overlay(|_| {});
        } else {
            self.change(|_| {});
        }
        let _reentrant = self.base_mut();
        sheet.bind_mut().emit_rolls(&rolls);
    }

    fn change(&mut self, change: impl FnOnce(&mut App)) {
        let this = self.to_gd();
        if let Some((scene, app, sheet)) = &mut self.open {
            change(app);
            scene.bind(app, &sheet.bind().table, self.pointer, &this);
        }
    }

    /// Like `change`, but it does not rebuild the page under the overlay.
    fn change_overlay(&mut self, change: impl FnOnce(&mut App)) {
        let this = self.to_gd();
        if let Some((scene, app, sheet)) = &mut self.open {
            change(app);
            let sheet = sheet.bind();
            let context = ViewContext {
                sheet: &sheet.table.sheet(),
                edge: app.edge,
            };
            scene.bind_overlay_and_message(app, &context, &this);
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if let Some((scene, ..)) = self.open.as_ref().filter(|_| is_typing(&event)) {
            scene.parts.picker.start_new_filter();
        }
        self.note_pointer(event);
    }

    fn filter_picker(&mut self, typed: GString) {
        self.change_overlay(|app| app.navigation.set_filter(typed.to_string()));
    }

    fn toggle_edge(&mut self, edge: Edge) {
        self.change(|app| app.edge = Some(edge).filter(|&edge| app.edge != Some(edge)));
    }
}

fn shade_paper(shade: Option<Shade>) {
    if !editor::is_running() {
        GameSession::settings().bind_mut().shade_paper(shade);
    }
}
