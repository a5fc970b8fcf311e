//! Imports the files that the player chooses or drops.

use godot::classes::file_dialog::FileMode;
use godot::classes::os::SystemDir;
use godot::classes::{FileDialog, LineEdit, Os};
use godot::prelude::*;
use kernel::platform::IS_BROWSER;
use kernel::text::Text;
use tabletop::app_command::{AppCommand, ChosenFile};
use tabletop::view::Intent;

use super::{TabletopScreen, portrait};
use crate::boundary::chosen_file;
use crate::boundary::page::{self, Choice};
use crate::boundary::parts::Part;

/// A file dialog, and what is done with the choice.
pub struct Chooser {
    /// The name of its scene in `scenes/tabletop/choosers`, which is also its unique name.
    name: &'static str,
    /// Where it starts, until the player has chosen a file elsewhere.
    start: SystemDir,
    import: fn(&mut TabletopScreen, PackedStringArray),
}

impl Chooser {
    pub const PICTURES: Self = Self {
        name: "Pictures",
        start: SystemDir::PICTURES,
        import: TabletopScreen::import_portrait,
    };
    pub const FILES: Self = Self {
        name: "Files",
        start: SystemDir::DOWNLOADS,
        import: TabletopScreen::import,
    };
    pub const BOOKS: Self = Self {
        name: "Books",
        start: SystemDir::DOWNLOADS,
        import: TabletopScreen::import_books,
    };
    pub const BOOK_FOLDER: Self = Self {
        name: "BookFolder",
        ..Self::BOOKS
    };

    /// A file dialog has hundreds of nodes, so it is made only when it is first wanted.
    fn make_dialog(&self, screen: &Gd<TabletopScreen>) -> Option<Gd<FileDialog>> {
        let scene = format!("res://scenes/tabletop/choosers/{}.tscn", self.name);
        let mut dialog = Gd::<FileDialog>::spawn(&scene, screen)?;
        dialog.set_owner(screen);
        dialog.set_unique_name_in_owner(true);
        connect_choice(&dialog, screen, self.import);
        Some(dialog)
    }
}

impl TabletopScreen {
    /// Opens a file dialog.
    pub(super) fn browse(&mut self, chooser: Chooser) {
        let this = self.to_gd();
        let _reentrant = self.base_mut();
        let made = this.try_get_node_as(&format!("%{}", chooser.name));
        let Some(mut dialog) = made.or_else(|| chooser.make_dialog(&this)) else {
            return;
        };
        if IS_BROWSER {
            return browse_in_page(dialog);
        }
        if dialog.get_current_file().is_empty() {
            dialog.set_current_dir(&Os::singleton().get_system_dir(chooser.start));
        }
        dialog.popup_file_dialog();
    }

    fn import_portrait(&mut self, paths: PackedStringArray) {
        let Some(((_, _, sheet), path)) = self.open.as_ref().zip(paths.get(0)) else {
            return;
        };
        let command = portrait::import(&path).map(|picture| {
            self.picture_of
                .command(&sheet.bind().table.character, Some(picture))
        });
        match command {
            Ok(command) => command
                .into_iter()
                .for_each(|command| self.handle(Intent::Send(command))),
            Err(why) => self.change(|app| app.message = Err(why)),
        }
    }

    /// Imports characters and books, whichever each path holds.
    pub(super) fn import(&mut self, paths: PackedStringArray) {
        self.handle(Intent::App(AppCommand::ImportFiles(chosen_files(&paths))));
    }

    pub(super) fn import_pasted(&mut self, pasted: Result<GString, Text>) {
        match pasted {
            Ok(pasted) => self.handle(Intent::App(AppCommand::Import(pasted.to_string().into()))),
            Err(why) => self.change(|app| app.message = Err(why)),
        }
    }

    fn import_books(&mut self, paths: PackedStringArray) {
        self.handle(Intent::App(AppCommand::ImportBooks(chosen_files(&paths))));
    }
}

/// Calls `import` with whatever is chosen in `dialog`: one file, several, or a folder.
fn connect_choice(
    dialog: &Gd<FileDialog>,
    screen: &Gd<TabletopScreen>,
    import: fn(&mut TabletopScreen, PackedStringArray),
) {
    let import_one =
        move |screen: &mut TabletopScreen, path: GString| import(screen, [path].into());
    let field = dialog.get_line_edit();
    let import_several = move |screen: &mut TabletopScreen, highlighted| {
        import(
            screen,
            field
                .clone()
                .and_then(take_typed_path)
                .unwrap_or(highlighted),
        );
    };
    dialog
        .signals()
        .files_selected()
        .connect_other(screen, import_several);
    dialog
        .signals()
        .file_selected()
        .connect_other(screen, import_one);
    dialog
        .signals()
        .dir_selected()
        .connect_other(screen, import_one);
}

/// The engine's own dialog for several files reports the highlighted ones, whatever was typed.
fn take_typed_path(mut field: Gd<LineEdit>) -> Option<PackedStringArray> {
    let typed = field.get_text();
    typed.is_absolute_path().then(|| {
        field.clear();
        [typed].into()
    })
}

fn chosen_files(paths: &PackedStringArray) -> Vec<ChosenFile> {
    paths.as_slice().iter().map(chosen_file).collect()
}

/// Has the browser's picker stand in for the dialog, which then reports the choice as its own.
fn browse_in_page(dialog: Gd<FileDialog>) {
    let choice = match dialog.get_file_mode() {
        FileMode::OPEN_DIR => Choice::Folder,
        FileMode::OPEN_FILES => Choice::Files,
        _ => Choice::File,
    };
    let filters = Vec::from_iter(
        dialog
            .get_filters()
            .as_slice()
            .iter()
            .map(GString::to_string),
    );
    let extensions = filters.join(",").replace(['*', ' '], "");
    page::choose(choice, &extensions, move |paths| {
        match (choice, paths.first()) {
            _ if !dialog.is_instance_valid() => {}
            (Choice::File, Some(path)) => dialog.signals().file_selected().emit(path.clone()),
            _ => dialog
                .signals()
                .files_selected()
                .emit(PackedStringArray::from(paths)),
        }
    });
}
