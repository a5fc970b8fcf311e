//! The Godot project, made ready to run.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::extension::{self, Profile};
use crate::godot::Godot;
use crate::{process, workspace};

/// The folders at the top of the checkout that are also part of the project.
pub const LINKED_FOLDERS: [&str; 2] = ["content", "addons"];

/// The Godot project, with its extension built and its assets imported.
pub struct Project {
    godot: Godot,
    folder: PathBuf,
}

impl Project {
    /// Finds Godot, builds the extension and imports the assets. Fails if any of those steps does.
    pub fn prepare() -> Result<Self> {
        Self::prepare_for(Godot::find_or_install()?)
    }

    /// Prepares the project for a Godot that is already chosen. It fails as [`Project::prepare`]
    /// does.
    pub fn prepare_for(godot: Godot) -> Result<Self> {
        extension::install_for_editor(Profile::Debug)?;
        for name in LINKED_FOLDERS {
            link_into_project(name).with_context(|| format!("could not link {name}/"))?;
        }
        let project = Self::at(godot, workspace::godot_project());
        // These are not fatal: the editor is where most of them get fixed.
        for error in project.import()? {
            eprintln!("import: {error}");
        }
        Ok(project)
    }

    /// Returns a copy of the project in `folder`, as it is.
    pub fn at(godot: Godot, folder: PathBuf) -> Self {
        Self { godot, folder }
    }

    /// Returns a command that runs Godot on the project.
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.godot.executable());
        command.arg("--path").arg(&self.folder);
        command
    }

    /// Returns a command that runs one script without a window. Arguments added to it go to the
    /// script.
    pub fn script(&self, path: &str) -> Command {
        let mut command = self.command();
        // A fixed step makes game time repeatable, and lets it run ahead of the clock.
        command.args(["--headless", "--fixed-fps", "60", "--script", path, "--"]);
        // With RUST_BACKTRACE set, godot-rust's debug build would trace the stack at every borrow.
        command.env("RUST_LIB_BACKTRACE", "0");
        isolate_user_data(&mut command);
        command
    }

    /// Regenerates the theme files from the styles. Fails if the script does.
    pub fn write_themes(&self) -> Result<()> {
        process::run(&mut self.script("res://tools/write_themes.gd"))
    }

    /// Runs the editor without a window and returns the errors that it logged. Fails if the editor
    /// itself exits with an error.
    pub fn edit_headless(&self, args: &[&std::ffi::OsStr]) -> Result<Vec<String>> {
        let output = process::capture(self.command().arg("--headless").args(args))?;
        let log = String::from_utf8_lossy(&output.stderr);
        let errors = log.lines().filter(|line| line.contains("ERROR:"));
        Ok(errors.map(String::from).collect())
    }

    /// Imports the assets, and returns the errors that the editor logged.
    pub fn import(&self) -> Result<Vec<String>> {
        // Godot aborts at the end of an import during which it first meets an extension.
        let state = self.folder.join(".godot");
        fs::create_dir_all(&state)?;
        let list = state.join("extension_list.cfg");
        fs::write(list, "res://starmarch.gdextension\n")?;
        self.edit_headless(&["--import".as_ref()])
    }
}

/// Gives Godot a scratch folder for user data, so that it never reads or changes the real settings
/// and saves.
pub fn isolate_user_data(command: &mut Command) {
    let variable = match std::env::consts::OS {
        "windows" => "APPDATA",
        "macos" => "HOME",
        _ => "XDG_DATA_HOME",
    };
    for variable in [variable, "GDEXT_TEST_USER_DATA"] {
        command.env(variable, workspace::output("user-data"));
    }
}

fn link_into_project(name: &str) -> Result<()> {
    let link = workspace::godot_project().join(name);
    let target = workspace::root().join(name);
    if link.symlink_metadata().is_ok() {
        ensure!(
            link.canonicalize().ok() == Some(target.canonicalize()?),
            "{} is in the way: it should be a link to {}. Move it aside and run this again",
            link.display(),
            target.display()
        );
        return Ok(());
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(std::path::Path::new("..").join(name), link)?;
    #[cfg(windows)]
    junction::create(target, link)?;
    Ok(())
}
