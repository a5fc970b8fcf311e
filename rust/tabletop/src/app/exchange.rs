//! Files that come in and go out.

use std::path::PathBuf;

use kernel::content::{Source, lay_out};
use kernel::store::{free_file, write};
use kernel::text;
use kernel::text::Text;

use super::App;
use crate::app_command::{AppCommand, ExportFormat};
use crate::character::Character;
use crate::content::RULESET;
use crate::interchange;
use crate::print::Printer;
use crate::studio::Studio;
use crate::table::Table;
use crate::text_helpers::verbatim;
use crate::view::{self, OverlayId, ViewContext};

impl App {
    /// Where exports are written.
    pub fn export_folder(&self) -> PathBuf {
        self.home.join("exchange")
    }

    pub fn print(&mut self, table: &Table, printer: &Printer) {
        self.news = printer
            .print(&view::printout(&ViewContext {
                sheet: &table.sheet(),
                edge: None,
            }))
            .and_then(|printed| {
                let written = self.write(file_name(&table.character), "pdf", &printed.pdf)?;
                let missing = Some(printed.missing_letters).filter(|it| !it.is_empty());
                let missing = missing.map(|it| {
                    text!(
                        "These letters are in none of its fonts, and print as ?: {letters}",
                        letters = Text::clipped(&it, 40)
                    )
                });
                Ok(Text::join(
                    " · ",
                    [text!("Pages: {count}", count = printed.pages), written]
                        .into_iter()
                        .chain(missing),
                ))
            });
    }

    pub(super) fn import(&mut self, table: &mut Table, bytes: &[u8]) -> Result<Text, Text> {
        if let Some(source) = interchange::import_bundle(bytes) {
            return self.import_source(table, source?);
        }
        let imported = interchange::import(bytes, &*self.source_store).map_err(|it| it.text())?;
        let news = self.run(table, AppCommand::Add(imported.character.into()))?;
        self.report = (imported.matched, imported.warnings);
        self.overlays.push(OverlayId::ImportReport);
        Ok(news)
    }

    pub(super) fn export(&self, table: &Table, format: ExportFormat) -> Result<Text, Text> {
        let name = file_name(&table.character);
        match (format, self.studio.as_ref().and_then(Studio::source)) {
            (ExportFormat::Native, _) => self.write(
                name,
                "json",
                interchange::export_native(&table.character, &*self.source_store).as_bytes(),
            ),
            (ExportFormat::Foundry, _) => self.write(
                &format!("{name}-foundry"),
                "json",
                lay_out(&interchange::export_foundry_actor(&table.sheet())).as_bytes(),
            ),
            (ExportFormat::Source, Some(source)) => self.export_source(source),
            (ExportFormat::Source, None) => Err(text!("No source is open.")),
        }
    }

    /// One that is installed already is exported first, and then replaced.
    fn import_source(&mut self, table: &mut Table, source: Source) -> Result<Text, Text> {
        let (same, others): (Vec<_>, Vec<_>) = self
            .source_store
            .installed()
            .into_iter()
            .partition(|it| it.manifest.id == source.manifest.id);
        let (srd, name) = (self.source_store.srd(), verbatim(&source.manifest.name));
        let set_aside = RULESET
            .sift(&srd, &Vec::from_iter(others.iter().chain([&source])))
            .set_aside;
        if let Some(fault) = set_aside
            .iter()
            .filter(|it| it.source.id == source.manifest.id)
            .flat_map(|it| &it.errors)
            .next()
        {
            return Err(text!(
                "{name} was not imported. {fault}",
                name = name,
                fault = fault.text().brief(220)
            ));
        }
        let news = match same.first() {
            None => self.source_store.install(&source).map(|()| {
                text!(
                    "{name} was added. Switch it on under Sources, on a character's Build page.",
                    name = name
                )
            })?,
            Some(old) if old.files == source.files => {
                text!("You have {name} already.", name = name)
            }
            Some(old) => {
                let kept = self.export_source(old)?;
                self.source_store.revise(old, &source)?;
                text!(
                    "{name} was replaced, and the old one kept. {kept}",
                    name = name,
                    kept = kept
                )
            }
        };
        table.compendium = self.source_store.read(&table.character.sources).0;
        self.studio = self.studio.as_ref().map(|_| self.new_studio());
        Ok(news)
    }

    fn export_source(&self, source: &Source) -> Result<Text, Text> {
        self.write(
            &source.manifest.name,
            "json",
            interchange::export_bundle(source).as_bytes(),
        )
    }

    fn write(&self, name: &str, extension: &str, bytes: &[u8]) -> Result<Text, Text> {
        let file = free_file(&self.export_folder(), name, extension);
        write(&file, bytes).map_err(|it| it.text())?;
        Ok(text!(
            "Written to {file}",
            file = verbatim(&file.display().to_string())
        ))
    }
}

/// A file's name keeps only letters and digits, so a character with none takes a stand-in.
fn file_name(character: &Character) -> &str {
    if character.name.contains(char::is_alphanumeric) {
        &character.name
    } else {
        "character"
    }
}
