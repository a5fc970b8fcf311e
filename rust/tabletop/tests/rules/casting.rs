//! Casting spells, and holding on to them.

use starmarch_tabletop::character::Striker;
use starmarch_tabletop::command::*;
use starmarch_tabletop::sheet::Access;

use crate::test_app::Sitting;
use crate::test_character::Hero;

fn wizard() -> Hero {
    let mut hero = Hero::of(&[("wizard", 5)]);
    for spell in [
        "fireball",
        "magic_missile",
        "blur",
        "haste",
        "identify",
        "sleep",
    ] {
        hero.pick("spellcasting_wizard/known", spell);
    }
    ["fireball", "magic_missile", "blur", "haste"]
        .into_iter()
        .for_each(|it| hero.pick("spellcasting_wizard/prepared", it));
    hero
}

pub fn cast(hero: &Hero, spell: &str, pool: &str) -> Act {
    Act::Cast(hero.spell(spell), Payment::Slot(pool.into()), None)
}

#[test]
fn a_spell_is_upcast_with_the_slot_that_it_spends() {
    let mut hero = wizard();
    assert_eq!(
        hero.send(cast(&hero, "magic_missile", "slots_3")).rolls[0].expression,
        "5d4 + 5[force]"
    );
    assert_eq!(
        (hero.left("slots_3"), hero.left("slots_1")),
        (Some(1), Some(4))
    );
    assert!(
        hero.refusal(cast(&hero, "fireball", "slots_2"))
            .contains("that way")
    );
    hero.send(cast(&hero, "fireball", "slots_3"));
    assert!(
        hero.refusal(cast(&hero, "fireball", "slots_3"))
            .contains("Not enough")
    );
    assert!(
        hero.refusal(Throwing::Damage(
            Striker::Spell(hero.spell("fireball"), 3),
            true
        ))
        .contains("no such roll")
    );
    hero.wear("plate_armor");
    assert!(
        hero.refusal(cast(&hero, "blur", "slots_2"))
            .contains("Plate Armor")
    );
}

#[test]
fn a_wizards_rituals_stay_in_view_unprepared() {
    let mut hero = wizard();
    let shelved = Vec::from_iter(
        hero.0
            .sheet()
            .castables()
            .iter()
            .filter(|it| it.access == Access::RitualOnly)
            .map(|it| it.spell.id.clone()),
    );
    assert_eq!(shelved, ["identify"]);
    assert!(
        hero.refusal(cast(&hero, "identify", "slots_1"))
            .contains("that way")
    );
    hero.send(Act::Cast(hero.spell("identify"), Payment::Ritual, None));
    assert_eq!(hero.left("slots_1"), Some(4));
}

#[test]
fn concentration_holds_one_spell_and_is_tested_by_damage() {
    let mut hero = wizard();
    hero.send(cast(&hero, "haste", "slots_3"));
    hero.send(Act::Switch("spell/haste".into(), true));
    assert_eq!(hero.value("armor_class"), 14);
    hero.send(cast(&hero, "blur", "slots_2"));
    assert_eq!(hero.value("armor_class"), 12);
    assert!(
        hero.send(Care::Damage(25)).news[0]
            .to_string()
            .contains("DC 12")
    );
    hero.send(Care::Damage(10));
    assert_eq!(
        (
            &hero.0.character.concentration,
            hero.0.character.active.len()
        ),
        (&None, 0)
    );
}

#[test]
fn the_concentration_save_is_rolled_against_the_latest_damage() {
    let mut hero = wizard();
    assert!(
        hero.refusal(Throwing::Concentration(None))
            .contains("not concentrating")
    );
    hero.send(cast(&hero, "blur", "slots_2"));
    hero.send(Care::Damage(26));
    let mut sitting = Sitting::with(hero.0.character.clone());
    sitting.press(&["Roll"]);
    assert_eq!(
        sitting.1.character.log.last().unwrap().label,
        "Constitution save"
    );
    // The save is at +2, against DC 13.
    for (face, holds) in [(10, false), (11, true)] {
        let mut hero = hero.clone();
        hero.roll(face, Throwing::Concentration(None));
        let character = &hero.0.character;
        assert_eq!(
            (
                character.concentration.is_some(),
                character.active.contains("spell/blur"),
                character.concentration_dc
            ),
            (holds, holds, None)
        );
    }
}
