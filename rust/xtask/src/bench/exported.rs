//! The game and an empty project, each exported beside a release build of the engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::export::Platform;
use crate::godot::ExportKit;
use crate::project::Project;
use crate::{export, extension, folders, process, workspace};

const ENGINE: &str = "game.x86_64";
const PACK: &str = "game.pck";
/// What the benchmarks need of the project, besides what is exported.
const LOOSE_FOLDERS: [&str; 5] = [
    "addons/gdext_test",
    "content/examples",
    "tests/soak",
    "tests/support",
    "tools",
];

/// The game's renderer and window, so that the two differ only in what the game adds.
const EMPTY_PROJECT: &str = r#"config_version=5
[application]
config/name="Empty"
run/main_scene="res://Empty.tscn"
boot_splash/show_image=false
[display]
window/size/viewport_width=1280
window/size/viewport_height=720
[rendering]
renderer/rendering_method="gl_compatibility"
"#;
const EMPTY_SCENE: &str = "[gd_scene format=3]\n[node name=\"Empty\" type=\"Node\"]\n";

/// The two exports that the benchmarks compare.
pub struct Exports {
    pub game: Exported,
    pub empty: Exported,
}

/// A folder that holds a release engine and one project's pack.
pub struct Exported {
    folder: PathBuf,
}

impl Exports {
    /// Exports both projects. Fails on anything but x86-64 Linux, or if a build or an export fails.
    pub fn make() -> Result<Self> {
        ensure!(
            cfg!(all(target_os = "linux", target_arch = "x86_64")),
            "this runs an export, which can only be made on x86-64 Linux"
        );
        let kit = ExportKit::find_or_install(Platform::Linux.template())?;
        let engine = kit.release_engine()?;
        let (game, empty) = (
            Exported::new("game", &engine)?,
            Exported::new("empty", &engine)?,
        );
        write_empty_pack(kit.godot.executable(), &empty.pack())?;

        let project = Project::prepare_for(kit.godot)?;
        let library = extension::install_for_export(&extension::build_for_export()?)?;
        export::write_pack(&project, Platform::Linux.preset(), &game.pack())?;
        let name = library.file_name().unwrap_or_default();
        fs::copy(&library, game.folder.join(name))?;
        for name in LOOSE_FOLDERS {
            let folder = workspace::godot_project().join(name);
            folders::copy_tree(&folder, &game.folder.join(name), &[])?;
        }
        Ok(Self { game, empty })
    }
}

impl Exported {
    /// Sets the export to run `bench/SCRIPT.gd` as an autoload, since an export ignores `--script`,
    /// and returns its executable. Fails if the setting can't be written.
    pub fn engine_with(&self, script: &str) -> Result<PathBuf> {
        let script = workspace::godot_project().join(format!("bench/{script}.gd"));
        let settings = format!("[autoload]\nBench={}\n", serde_json::to_string(&script)?);
        fs::write(self.folder.join("override.cfg"), settings)?;
        Ok(self.folder.join(ENGINE))
    }

    /// Returns the folder to run it in, where it finds the scripts that its pack leaves out.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns the path of its pack, which any system's engine can run.
    pub fn pack(&self) -> PathBuf {
        self.folder.join(PACK)
    }

    fn new(name: &str, engine: &Path) -> Result<Self> {
        let folder = workspace::output("bench").join(name);
        fs::create_dir_all(&folder)?;
        fs::copy(engine, folder.join(ENGINE))?;
        export::make_runnable(&folder.join(ENGINE))?;
        Ok(Self { folder })
    }
}

/// Runs an export and prints its table. Fails if there is none, or with `miss` if the export does.
pub fn print_table(export: &mut Command, miss: &str) -> Result<()> {
    let output = export.output()?;
    let table = String::from_utf8_lossy(&output.stdout);
    print!("{table}");
    // The log is shown only on failure, since Debian's release template fills it with false errors.
    ensure!(
        table.contains('|'),
        "it printed no table:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    ensure!(output.status.success(), "{miss}");
    Ok(())
}

fn write_empty_pack(editor: &Path, pack: &Path) -> Result<()> {
    let project = tempfile::tempdir()?;
    let (folder, presets) = (project.path(), "export_presets.cfg");
    fs::write(folder.join("project.godot"), EMPTY_PROJECT)?;
    fs::write(folder.join("Empty.tscn"), EMPTY_SCENE)?;
    fs::copy(
        workspace::godot_project().join(presets),
        folder.join(presets),
    )?;
    let mut command = Command::new(editor);
    command.arg("--path").arg(folder);
    process::capture(
        command
            .args(["--headless", "--export-pack", "Linux"])
            .arg(pack),
    )
    .map(drop)
}
