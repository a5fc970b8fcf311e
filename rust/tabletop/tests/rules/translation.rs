//! The content's words are translated, and a player's never are.

use kernel::text::Text;
use starmarch_tabletop::character::{Striker, Writing, Written};
use starmarch_tabletop::command::{Gear, Throwing, Write};
use starmarch_tabletop::view::{self, Tab, Topic, ViewContext};

use crate::test_app::Sitting;
use crate::test_character::Hero;

fn is_vowel(letter: char) -> bool {
    "aeiouAEIOU".contains(letter)
}

/// A language without vowels, which leaves a template's markers alone.
fn clipped(template: &str) -> String {
    let piece = |(index, it): (usize, &str)| {
        if index % 2 == 0 {
            it.replace(is_vowel, "")
        } else {
            format!("{{{it}}}")
        }
    };
    template.split(['{', '}']).enumerate().map(piece).collect()
}

/// All that the pages of play say.
fn said(hero: &Hero) -> String {
    let context = ViewContext {
        sheet: &hero.0.sheet(),
        edge: None,
    };
    let sections = Tab::ALL
        .into_iter()
        .flat_map(|it| view::tab_page(&context, it))
        .flatten();
    let texts = sections.flat_map(|it| it.entries).flat_map(|it| {
        let buttons = [it.main].into_iter().chain(it.buttons);
        buttons
            .flat_map(|it| [it.label, it.purpose])
            .chain([it.value, it.note])
    });
    Text::join("\n", texts).render(&clipped)
}

#[test]
fn no_name_from_the_content_is_left_untranslated() {
    let mut hero = Hero::new("elf", [14; 6], &[("paladin", 5), ("wizard", 3)]);
    hero.settle(0);
    for item in [
        "weapon_1 as longbow",
        "plate_armor",
        "wand_of_magic_missiles",
    ] {
        hero.wear(item);
    }
    let said = said(&hero);

    let left = Vec::from_iter(said.lines().filter(|it| it.contains(is_vowel)));
    assert_eq!(left, [""; 0]);
    assert!(said.contains("Wpn, +1 (Lngbw)") && said.contains("Stlth"));
}

#[test]
fn what_a_player_wrote_is_never_translated() {
    let mut hero = Hero::of(&[("wizard", 1)]);
    let wand = hero.wear("wand_of_magic_missiles");
    let carried = hero
        .0
        .character
        .inventory
        .iter_mut()
        .find(|it| it.serial == wand);
    carried.unwrap().name = Some("Mine wand".into());
    hero.send(Gear::AddNamed("Mine pebble".into()));
    for kind in [
        Writing::Note,
        Writing::Feature,
        Writing::Attack,
        Writing::Spell,
    ] {
        hero.send(Write::Entry(Written {
            kind,
            name: "Mine name".into(),
            text: "Mine text".into(),
            number: 1,
            ..Written::default()
        }));
    }
    let said = said(&hero);
    assert!(said.contains("Mine wand") && said.contains("Mine name"));
    for own in ["wnd", "pbbl", "nm", "txt"] {
        assert!(!said.contains(&format!("Mn {own}")), "{own}");
    }
}

#[test]
fn a_roll_is_logged_in_the_players_language() {
    let mut hero = Hero::of(&[("monk", 1)]);
    let dagger = Striker::Weapon(hero.wear("dagger"));
    let mut sitting = Sitting::in_language(hero.0.character, clipped);
    sitting.send(Throwing::Attack(dagger, None));
    assert_eq!(sitting.1.character.log.last().unwrap().label, "Dggr: ttck");
}

#[test]
fn search_and_filters_find_the_players_language_and_english() {
    let mut hero = Hero::of(&[("monk", 1)]);
    hero.wear("dagger");
    let mut sitting = Sitting::in_language(hero.0.character, clipped);
    for (typed, is_found) in [("dggr", true), ("DAGGER", true), ("dggrr", false)] {
        sitting.0.search = typed.into();
        let titles = sitting.titles();
        assert_eq!(titles[0].starts_with("Dagger"), is_found, "{titles:?}");
    }

    sitting.0.topics.push(Topic::Catalogue);
    sitting.0.filter = "shld".into();
    // It comes before `Animated Shield`, since its translation begins with what is typed.
    assert_eq!(sitting.buttons()[0].label.to_string(), "Shield");
}
