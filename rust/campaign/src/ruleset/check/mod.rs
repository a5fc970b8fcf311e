//! The content check. It finds mistakes that the game would survive at run time, but must not ship
//! with.

mod battle;
mod board;
mod captains;
mod growth;
mod outset;
mod people;
mod playable;
mod saga;
mod sites;
mod stories;
mod unreachable;
mod worlds;

use kernel::content::{ContentError, Library, MAX_ERRORS, entry_path};
use kernel::style::Style;
use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::content::{
    Content, DEFAULT_ORIGIN, GLOSSARY, Origin, PLANET_KINDS, PLANET_NAMES, ProseTable, STRUCTURES,
    Structure,
};

/// Checks the rules that a schema can't express. The kernel checks shapes and references.
pub(super) fn rules(library: &mut Library) {
    let content = Content::read(library);
    let mut report = Report(Vec::new());
    report.races_and_callings(&content, library);
    report.glossary(&content.glossary.attributes, "attributes");
    report.glossary(&content.glossary.skills, "skills");
    let default_path = Content::origin_path(DEFAULT_ORIGIN);
    report.require(
        content.origin(DEFAULT_ORIGIN).is_some(),
        &default_path,
        "id",
        text!("the default origin is missing"),
    );
    for origin in content.origins() {
        report.origin(&content, origin);
    }
    report.captains(&content, library);
    report.people(&content);
    report.growth(&content);
    report.battle(&content);
    report.saga(&content);
    report.planets(&content);
    report.sites_and_ships(&content);
    report.worlds(&content);
    for structure in &content.structures {
        report.structure(structure);
    }
    for file in &content.styles {
        let style_errors = |style: Style| {
            [
                style.contrast_errors(),
                style.asset_errors(|folder| library.assets(folder)),
            ]
            .concat()
        };
        report
            .0
            .extend(Style::new(file.clone()).map_or_else(|errors| errors, style_errors));
    }
    report.0.into_iter().for_each(|error| library.report(error));
    // An entry that couldn't be read may be the one that brings another in.
    if library.errors().is_empty() {
        unreachable::report(&content, library);
    }
}

struct Report(Vec<ContentError>);

impl Report {
    fn glossary<T: Table>(&mut self, table: &ProseTable<T>, section: &str) {
        for &row in T::ALL {
            let field = format!("{section}.{}.blurb", row.id());
            self.require_text(&table.blurb(row).to_string(), GLOSSARY, &field);
        }
    }

    fn origin(&mut self, content: &Content, origin: &Origin) {
        let file = Content::origin_path(&origin.id);
        self.require_text(&origin.name, &file, "name");
        self.require_text(&origin.blurb, &file, "blurb");

        self.require(
            !origin.callings(content).is_empty(),
            &file,
            "build_constraints.allowed_callings",
            text!("allows no calling"),
        );

        self.require(
            !origin.opening.is_empty(),
            &file,
            "opening",
            text!("has no pages"),
        );
        for (index, passage) in origin.opening.iter().enumerate() {
            self.require_text(
                &passage.heading,
                &file,
                &format!("opening[{index}].heading"),
            );
            let field = format!("opening[{index}].text");
            self.require_text(&passage.text, &file, &field);
            let filled = passage.body(&Text::default(), &Text::default()).to_string();
            let problem = text!("has a marker other than {name} and {story}");
            self.require(!filled.contains('{'), &file, &field, problem);
        }
    }

    fn planets(&mut self, content: &Content) {
        let names = &content.planet_names;
        self.require(
            !names.heads.is_empty() && !names.tails.is_empty(),
            PLANET_NAMES,
            "heads",
            text!("needs heads and tails"),
        );
        let has_home = content
            .planet_kinds
            .iter()
            .any(|kind| kind.least_danger <= 1);
        self.require(
            has_home,
            PLANET_KINDS,
            "least_danger",
            text!("no kind can be the first planet"),
        );
        for kind in &content.planet_kinds {
            let file = entry_path(PLANET_KINDS, kind.id.as_str());
            self.require_text(&kind.name, &file, "name");
            self.require_text(&kind.blurb, &file, "blurb");
            self.tone(&kind.tone, &file, "tone");
        }
    }

    fn structure(&mut self, structure: &Structure) {
        let file = entry_path(STRUCTURES, structure.id.as_str());
        self.require_text(&structure.name, &file, "name");
        self.require_text(&structure.blurb, &file, "blurb");
        self.require(
            !structure.capabilities.is_empty(),
            &file,
            "capabilities",
            text!("has none, so it would do nothing"),
        );
    }

    fn require_text(&mut self, words: &str, file: &str, field: &str) {
        self.require(
            !words.trim().is_empty(),
            file,
            field,
            text!("is missing or empty"),
        );
    }

    /// Whether the error limit is reached. Callers then skip errors that are slow to word.
    fn is_full(&self) -> bool {
        self.0.len() > MAX_ERRORS
    }

    fn require(&mut self, is_valid: bool, file: &str, field: &str, problem: Text) {
        if !is_valid && !self.is_full() {
            self.0
                .push(ContentError::new(file, problem).in_field(field));
        }
    }
}
