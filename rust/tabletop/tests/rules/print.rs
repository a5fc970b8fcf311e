//! The PDF. Each is left in `target/tmp`, to be looked at.

use std::path::Path;

use starmarch_tabletop::app_command::{AppCommand, ExportFormat};
use starmarch_tabletop::character::{Companion, Detail};
use starmarch_tabletop::command::{GearCommand, WriteCommand};
use starmarch_tabletop::print::{PaperSize, PrintedPdf, Printer, Typefaces};
use starmarch_tabletop::view::{self, ViewContext};

use crate::test_app::TestApp;
use crate::test_character::{SRD, TestCharacter, level_up, pick};

fn printer(paper: PaperSize) -> Printer {
    let files = |face: &str, cut: &str| {
        let file = |script| {
            std::fs::read(format!(
                "../../godot-project/assets/fonts/{face}-{script}-{cut}.ttf"
            ))
            .unwrap()
        };
        ["latin", "latin-ext"].map(file).into()
    };
    let typefaces = Typefaces {
        body: files("eb-garamond", "500-normal"),
        italic: files("eb-garamond", "500-italic"),
        title: files("cinzel", "700-normal"),
    };
    Printer {
        paper,
        typefaces,
        translate: str::to_owned,
    }
}

/// With each page's text, less its spaces.
fn print(hero: &TestCharacter, paper: PaperSize, name: &str) -> (PrintedPdf, Vec<String>) {
    let printed = printer(paper)
        .print(&view::printout(&ViewContext {
            sheet: &hero.table.sheet(),
            edge: None,
        }))
        .unwrap();
    std::fs::write(
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(name),
        &printed.pdf,
    )
    .unwrap();
    let document = lopdf::Document::load_mem(&printed.pdf).unwrap();
    let pages = document
        .get_pages()
        .into_keys()
        .map(|page| squeezed(&document.extract_text(&[page]).unwrap()))
        .collect();
    (printed, pages)
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn slow_a_new_fighter_has_no_pages_of_spells_or_companions() {
    let mut hero = TestCharacter::new("dwarf", [15, 12, 14, 8, 13, 10], &[]);
    hero.send(level_up("fighter"));
    hero.send(WriteCommand::Name("Þóra Łukaszewska-Núñez 龍".into()));
    hero.make_open_decisions(1);
    for (paper, name) in [
        (PaperSize::A4, "fighter-a4.pdf"),
        (PaperSize::Letter, "fighter-letter.pdf"),
    ] {
        let (printed, pages) = print(&hero, paper, name);
        assert_eq!((pages.len(), &*printed.missing_letters), (2, "龍"));
        assert!(pages[0].contains("ÞóraŁukaszewska-Núñez?") && pages[0].contains("SecondWind"));
        // The back has the features' text, and a place to write each detail that is empty.
        for words in ["limitedwellofstamina", "Personality", "Flaws"] {
            assert!(pages[1].contains(words), "{words}");
        }
    }
}

#[test]
fn slow_a_bards_long_starting_kit_stays_on_the_first_page() {
    let mut hero = TestCharacter::new("dwarf", [15, 14, 13, 12, 10, 8], &[]);
    hero.send(level_up("bard"));
    hero.make_open_decisions(0);
    let (_, pages) = print(&hero, PaperSize::Letter, "bard.pdf");
    for thing in hero.table.sheet().items() {
        assert!(
            pages[0].contains(&squeezed(thing.name())),
            "{}",
            thing.name()
        );
    }
    assert!(pages[0].contains("Carried") && pages[1].contains("Personality"));
}

#[test]
fn slow_an_overloaded_wizard_loses_no_item_no_spell_and_no_word_of_a_long_story() {
    let mut hero = TestCharacter::new("elf", [8, 14, 14, 18, 12, 10], &[("wizard", 20)]);
    hero.send(WriteCommand::Name("Maëlis Duskward".into()));
    let (spells, items) = SRD.with(|srd| {
        let spells = srd
            .spells
            .values()
            .filter(|spell| spell.level > 0 && spell.classes.contains(&"wizard".into()));
        let items = srd
            .items
            .values()
            .filter(|item| !item.is_heading && item.fits.len() < 2 && item.contents.is_empty());
        (
            Vec::from_iter(spells.cloned()),
            Vec::from_iter(items.step_by(2).cloned()),
        )
    });
    spells
        .iter()
        .for_each(|spell| _ = hero.send(pick("spellcasting_wizard/known", &spell.id)));
    items.iter().for_each(|item| _ = hero.add(&item.id));
    hero.make_open_decisions(0);
    let (story, unbroken) = (
        Vec::from_iter((0..1500).map(|number| format!("word{number}."))),
        "W".repeat(80),
    );
    hero.send(WriteCommand::Detail(Detail::Story, story.join(" ")));
    hero.send(GearCommand::AddNamed(unbroken.clone()));
    hero.send(WriteCommand::Companion(Companion {
        creature: "owl".into(),
        name: "Comma".into(),
        ..Companion::default()
    }));
    let (printed, pages) = print(&hero, PaperSize::A4, "wizard.pdf");
    let names = spells
        .iter()
        .map(|spell| &spell.name)
        .chain(items.iter().map(|item| &item.name));
    let (whole, wanted) = (
        pages.concat(),
        Vec::from_iter(names.chain(&story).chain([&unbroken])),
    );
    assert!(
        spells.len() > 150 && items.len() > 200 && printed.missing_letters.is_empty(),
        "{}",
        printed.missing_letters
    );
    assert_eq!(
        Vec::from_iter(
            wanted
                .into_iter()
                .filter(|text| !whole.contains(&squeezed(text)))
        ),
        [""; 0]
    );
    assert!(pages.last().unwrap().contains("Talons"));
    // The masthead and the footer alone come to about 170 letters.
    assert!(pages.iter().all(|page| page.len() > 220));
}

#[test]
fn slow_a_nameless_characters_files_still_have_a_name() {
    let mut screen = TestApp::with(TestCharacter::of(&[("fighter", 1)]).table.character);
    screen.app.print(&screen.table, &printer(PaperSize::A4));
    screen.run(AppCommand::Export(ExportFormat::Native));
    screen.run(AppCommand::Export(ExportFormat::Foundry));
    for name in [
        "character-1.pdf",
        "character-1.json",
        "character-foundry-1.json",
    ] {
        assert!(!screen.exported(name).is_empty());
    }
}
