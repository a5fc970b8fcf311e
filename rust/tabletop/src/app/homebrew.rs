//! The installed homebrew sources, and the studio that edits them.

use std::path::{Path, PathBuf};

use kernel::content::{ContentSource, SourceName};
use kernel::store::Store;
use kernel::text;
use kernel::text::Text;

use super::exporter::Exporter;
use crate::character::Character;
use crate::command::WriteCommand;
use crate::content::{RULESET, SourceStore};
use crate::studio::{Studio, StudioCommand};
use crate::text_helpers::verbatim;
use crate::view::{Button, Entry, Intent, Picker};

const TRASH_FOLDER: &str = "deleted-homebrew";

pub(super) struct Homebrew {
    source_store: Box<dyn SourceStore>,
    trash_folder: PathBuf,
    /// Present while the studio is open.
    studio: Option<Studio>,
}

impl Homebrew {
    pub(super) fn new(source_store: Box<dyn SourceStore>, home: &Path) -> Self {
        Self {
            source_store,
            trash_folder: home.join(TRASH_FOLDER),
            studio: None,
        }
    }

    pub(super) fn store(&self) -> &dyn SourceStore {
        &*self.source_store
    }

    pub(super) fn studio(&self) -> Option<&Studio> {
        self.studio.as_ref()
    }

    /// Opens the studio on its list of sources.
    pub(crate) fn open_studio(&mut self) {
        self.studio = Some(Studio::new(
            self.store(),
            Store::open(self.trash_folder.clone()),
        ));
    }

    /// Closes the studio from whichever page it is on.
    pub(crate) fn close_studio(&mut self) {
        self.studio = None;
    }

    /// Goes back one page in the studio, and closes it from its first page.
    pub(crate) fn go_back_in_studio(&mut self) {
        self.studio
            .take_if(|studio| !studio.back(&*self.source_store));
    }

    /// Returns `None` if the studio is not open.
    pub(crate) fn run_in_studio(&mut self, command: StudioCommand) -> Option<Result<Text, Text>> {
        Some(self.studio.as_mut()?.run(command, &*self.source_store))
    }

    /// Installs a source. An installed one with the same id is exported first, and then replaced.
    /// Fails if the source has an error or can't be written.
    pub(super) fn import(
        &mut self,
        source: ContentSource,
        exporter: &Exporter,
    ) -> Result<Text, Text> {
        let (same, others): (Vec<_>, Vec<_>) = self
            .source_store
            .installed()
            .into_iter()
            .partition(|installed| installed.manifest.id == source.manifest.id);
        let (srd, name) = (self.source_store.srd(), verbatim(&source.manifest.name));
        let set_aside = RULESET
            .select_sources(&srd, &Vec::from_iter(others.iter().chain([&source])))
            .set_aside;
        if let Some(fault) = set_aside
            .iter()
            .filter(|rejected| rejected.source.id == source.manifest.id)
            .flat_map(|rejected| &rejected.errors)
            .next()
        {
            return Err(text!(
                "{name} was not imported. {fault}",
                name = name,
                fault = fault.text().truncated(220)
            ));
        }
        let message = match same.first() {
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
                let kept = exporter.source(old)?;
                self.source_store.revise(old, &source)?;
                text!(
                    "{name} was replaced, and the old one kept. {kept}",
                    name = name,
                    kept = kept
                )
            }
        };

        if self.studio.is_some() {
            self.open_studio();
        }
        Ok(message)
    }

    /// The picker that switches a character's sources on and off.
    pub(crate) fn sources_picker(&self, character: &Character) -> Picker {
        let mut all = Vec::from_iter(
            self.source_store
                .installed()
                .iter()
                .map(|installed| installed.name()),
        );
        let absent = Vec::from_iter(
            character
                .sources
                .iter()
                .filter(|own| all.iter().all(|installed| installed.id != own.id))
                .cloned(),
        );
        all.extend(absent);
        let entry = |source: SourceName| {
            let mut chosen = Vec::from_iter(
                character
                    .sources
                    .iter()
                    .filter(|enabled| enabled.id != source.id)
                    .cloned(),
            );
            let (name, is_on) = (
                Text::verbatim(&source.name),
                chosen.len() < character.sources.len(),
            );
            chosen.extend((!is_on).then_some(source));
            Entry::from(
                Button::new(name, Intent::Send(WriteCommand::Sources(chosen).into()))
                    .toggled(is_on),
            )
            .value(if is_on { text!("on") } else { text!("off") })
        };
        Picker {
            title: text!("Sources"),
            subtitle: text!("Tabletop sources in the mods folder"),
            entries: all.into_iter().map(entry).collect(),
        }
    }
}
