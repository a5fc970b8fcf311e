//! Assembles the site that plays the game in a browser.
//!
//! Its top has the page, the service worker and the app's manifest. Everything else is in a folder
//! that is named after its contents, so no cache can mix the files of two builds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::archive::{self, Format};
use super::{dist, licences, write_pack};
use crate::godot::ExportKit;
use crate::project::Project;
use crate::{cross, extension, folders, process, workspace};

pub const ARCHIVE: &str = "starmarch-web";
pub const PRESET: &str = "Web";
const TEMPLATE: &str = "web_dlink_nothreads_release.zip";
/// Other exports have this inside the library. The page fetches it once the game has started.
const INSTRUMENTS: &str = "instruments.sf2";
const ENGINE_FILES: [&str; 5] = [
    "godot.js",
    "godot.wasm",
    "godot.side.wasm",
    "godot.audio.worklet.js",
    "godot.audio.position.worklet.js",
];
/// The files of `web/` that go at the top of the site, with their `$MARKERS` filled in.
const TOP_FILES: [&str; 3] = ["index.html", "service_worker.js", "manifest.webmanifest"];

/// Writes the archive and returns its path. Fails if a tool or the template can't be had, or any
/// step of the build fails.
pub fn export() -> Result<PathBuf> {
    let kit = kit()?;
    let project = Project::prepare_for(kit.godot)?;
    let library = extension::install_for_export(&cross::build_for_web()?)?;

    let staging = tempfile::tempdir()?;
    let (site, build) = (staging.path(), staging.path().join("build"));
    let page = workspace::root().join("web");
    folders::copy_tree(&page.join("page"), &build, &[])?;
    unpack_engine(&kit.template, &build)?;
    fs::copy(
        &library,
        build.join(library.file_name().unwrap_or_default()),
    )?;
    fs::copy(
        workspace::root().join("rust/music").join(INSTRUMENTS),
        build.join(INSTRUMENTS),
    )?;
    write_pack(&project, PRESET, &build.join("starmarch.pck"))?;
    process::capture(project.script("res://tools/write_icons.gd").arg(&build))?;
    finish_site(&page, site)?;
    licences::write(&project, cross::WEB, &site.join("licenses"))?;
    archive::write(Format::FlatZip, site, ARCHIVE, &dist())
}

/// Returns Godot with its template for the browser. Fails if they can't be had.
pub fn kit() -> Result<ExportKit> {
    ExportKit::find_or_install(TEMPLATE)
}

fn unpack_engine(template: &Path, folder: &Path) -> Result<()> {
    let not_a_template = || {
        format!(
            "{} is not a web template with extensions on, such as {TEMPLATE}",
            template.display()
        )
    };
    let mut zip = zip::ZipArchive::new(File::open(template)?).with_context(not_a_template)?;
    for name in ENGINE_FILES {
        let mut file = zip.by_name(name).with_context(not_a_template)?;
        io::copy(&mut file, &mut File::create(folder.join(name))?)?;
    }
    Ok(())
}

/// Names the site's `build` folder after its contents, and writes the files that point to it.
fn finish_site(page: &Path, site: &Path) -> Result<()> {
    let news = fs::read_to_string(page.join("news.txt"))?;
    let news = Vec::from_iter(news.lines().map(str::trim).filter(|line| !line.is_empty()));
    let (mut hash, mut sizes) = (Sha256::new(), BTreeMap::new());
    hash.update(news.concat());
    for name in TOP_FILES {
        hash.update(fs::read(page.join(name))?);
    }
    for entry in walkdir::WalkDir::new(site.join("build"))
        .min_depth(1)
        .sort_by_file_name()
    {
        let entry = entry?;
        let bytes = fs::read(entry.path())?;
        hash.update(&bytes);
        sizes.insert(
            entry.file_name().to_string_lossy().into_owned(),
            bytes.len(),
        );
    }
    let folder = format!("build-{}", hex::encode(&hash.finalize()[..6]));
    fs::rename(site.join("build"), site.join(&folder))?;
    let build = json!({"folder": folder, "sizes": sizes, "news": news});
    // A `<` in the news could otherwise end the script that this is written into.
    let build = build.to_string().replace('<', "\\u003c");
    for name in TOP_FILES {
        let text = fs::read_to_string(page.join(name))?;
        fs::write(
            site.join(name),
            text.replace("$FOLDER", &folder).replace("$BUILD", &build),
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name of the build's folder, and the page.
    fn site_with(pack: &str) -> (String, String) {
        let site = tempfile::tempdir().unwrap();
        fs::create_dir(site.path().join("build")).unwrap();
        fs::write(site.path().join("build/starmarch.pck"), pack).unwrap();
        finish_site(&workspace::root().join("web"), site.path()).unwrap();
        let mut names = fs::read_dir(site.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name());
        let folder = names.find(|name| name.to_string_lossy().starts_with("build-"));
        let page = fs::read_to_string(site.path().join("index.html")).unwrap();
        (folder.unwrap().into_string().unwrap(), page)
    }

    #[test]
    fn a_build_has_a_folder_of_its_own_that_the_page_names() {
        let (folder, page) = site_with("rules");
        assert!(page.contains(&format!("<base href=\"{folder}/\"")) && !page.contains('$'));
        assert!(page.contains(r#""starmarch.pck":5"#));
        assert_eq!(site_with("rules").0, folder);
        assert_ne!(site_with("other").0, folder);
    }

    #[test]
    fn a_template_for_another_system_is_refused_by_name() {
        let scratch = tempfile::tempdir().unwrap();
        let template = scratch.path().join("linux_release.x86_64");
        fs::write(&template, "engine").unwrap();
        let error = unpack_engine(&template, scratch.path()).unwrap_err();
        assert!(error.to_string().contains("is not a web template"));
    }
}
