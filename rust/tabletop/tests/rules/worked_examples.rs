//! Characters worked out by hand from the rules.

use kernel::effects::{Edge, GrantKind};
use starmarch_tabletop::character::{AttackSource, Grip};
use starmarch_tabletop::command::{ActionCommand, GearCommand, HealthCommand, RestKind};

use crate::test_character::TestCharacter;

#[test]
fn a_barbarian_with_a_shield() {
    // 10 + 2 (Dexterity 14) + 3 (Constitution 16), and a shield's 2.
    let mut hero = TestCharacter::new("", [16, 14, 16, 8, 10, 8], &[("barbarian", 1)]);
    hero.wear("shield");
    assert_eq!(hero.value("armor_class"), 17);
    // In leather, 11 + 2 + 2: Unarmored Defense is gone, though it was better.
    hero.wear("leather_armor");
    assert_eq!(hero.value("armor_class"), 15);
}

#[test]
fn a_monk_with_a_shield() {
    // 10 + 3 (Dexterity 16) + 3 (Wisdom 16). A fist is 1d4 + 3 at +5, and speed is 30 + 10.
    let mut hero = TestCharacter::new("human", [9, 15, 11, 9, 15, 9], &[("monk", 2)]);
    assert_eq!(
        (
            hero.value("armor_class"),
            hero.value("speed"),
            hero.attack(AttackSource::Unarmed)
        ),
        (16, 40, (5, "1d4 + 3[bludgeoning]".into()))
    );
    // A shield ends all three: 10 + 3 + 2, and a fist is 1 + 0 at +2. A monk is not trained with it.
    hero.wear("shield");
    assert_eq!(
        (
            hero.value("armor_class"),
            hero.value("speed"),
            hero.attack(AttackSource::Unarmed)
        ),
        (15, 30, (2, "1[bludgeoning]".into()))
    );
    assert_eq!(
        hero.table.sheet().resolved.edge("acrobatics"),
        Some(Edge::Disadvantage)
    );
}

#[test]
fn a_barbarian_and_monk_together() {
    // Only the first gained counts: 10 + 2 + 1 (Constitution 12), or 10 + 2 + 4 (Wisdom 18).
    let class = |first, second| {
        TestCharacter::new("", [13, 14, 12, 8, 18, 8], &[(first, 1), (second, 1)])
            .value("armor_class")
    };
    assert_eq!(
        (class("barbarian", "monk"), class("monk", "barbarian")),
        (13, 16)
    );
}

#[test]
fn a_draconic_sorcerer_under_mage_armor() {
    // Both are 13 + 2, and they don't stack. Hit points are 6 + 4 + 4, + 1 a level twice over.
    let mut hero = TestCharacter::new("", [8, 14, 12, 10, 10, 16], &[("sorcerer", 3)]);
    hero.pick("sorcerous_origin/subclass", "draconic");
    assert_eq!((hero.value("armor_class"), hero.value("max_hp")), (15, 20));
    hero.send(ActionCommand::Switch("spell/mage_armor".into(), true));
    assert_eq!(hero.value("armor_class"), 15);
    hero.send(ActionCommand::Switch("spell/shield".into(), true));
    assert_eq!(hero.value("armor_class"), 20);
}

#[test]
fn a_hill_dwarf_in_plate_below_its_strength() {
    // Plate is 18 whatever the Dexterity, and needs Strength 15. A human's 30 feet become 20; a dwarf keeps 25.
    let [mut dwarf, mut human] = ["dwarf", "human"]
        .map(|race| TestCharacter::new(race, [12, 8, 12, 10, 10, 10], &[("fighter", 2)]));
    dwarf.pick("dwarf/subrace", "hill_dwarf");
    for wearer in [&mut dwarf, &mut human] {
        wearer.wear("plate_armor");
    }
    assert_eq!(
        [
            dwarf.value("armor_class"),
            dwarf.value("speed"),
            human.value("speed")
        ],
        [18, 25, 20]
    );
    assert_eq!(
        dwarf.table.sheet().resolved.edge("stealth"),
        Some(Edge::Disadvantage)
    );
    // 10 + 6, + 2 a level for Constitution 14, + 1 a level for toughness.
    assert_eq!(dwarf.value("max_hp"), 22);
}

#[test]
fn a_ring_of_protection_attuned_and_not() {
    // 10 + 2, and saves of +2, or +4 with proficiency. The ring adds 1 to each, and to death saves.
    let mut hero = TestCharacter::of(&[("wizard", 1)]);
    let numbers = |hero: &TestCharacter| {
        ["armor_class", "str_save", "int_save", "death_save"].map(|channel| hero.value(channel))
    };
    let ring = hero.wear("ring_of_protection");
    assert_eq!(numbers(&hero), [12, 2, 4, 0]);
    hero.send(GearCommand::Attune(ring, true));
    assert_eq!(numbers(&hero), [13, 3, 5, 1]);
    assert_eq!(
        hero.table
            .sheet()
            .resolved
            .steps("armor_class")
            .last()
            .unwrap()
            .source
            .to_string(),
        "Ring of Protection"
    );
}

#[test]
fn an_item_that_sets_a_score() {
    // The gauntlets make Strength 19, so +4, and do nothing for 20. An amulet's 19 counts at every level.
    for (own, with) in [(8, 19), (20, 20)] {
        let mut hero = TestCharacter::new("", [own, 10, 10, 10, 10, 10], &[("fighter", 3)]);
        for item in ["gauntlets_of_ogre_power", "amulet_of_health"] {
            let serial = hero.wear(item);
            hero.send(GearCommand::Attune(serial, true));
        }
        assert_eq!(
            [
                hero.value("str"),
                hero.value("athletics"),
                hero.value("capacity"),
                hero.value("max_hp")
            ],
            [with, (with - 10) / 2, 15 * with, 22 + 3 * 4]
        );
    }
}

#[test]
fn a_long_rest_at_exhaustion_four() {
    // 10 + 3 * 6 + 4 * 2 is 36, halved to 18. The rest brings level 3 first, so it heals to 36.
    let mut hero = TestCharacter::new("human", [13; 6], &[("fighter", 4)]);
    hero.send(HealthCommand::Condition("exhaustion".into(), 4));
    hero.send(HealthCommand::Damage(5));
    assert_eq!(
        [hero.value("max_hp"), hero.hp(), hero.value("speed")],
        [18, 13, 15]
    );
    hero.send(HealthCommand::Rest(RestKind::Long));
    assert_eq!(
        (hero.table.character.conditions["exhaustion"], hero.hp()),
        (3, 36)
    );
    // Disadvantage on checks takes 5 from 10 + 2.
    assert_eq!(
        (
            hero.value("passive_perception"),
            hero.table.sheet().resolved.edge("wis_save")
        ),
        (7, Some(Edge::Disadvantage))
    );
}

#[test]
fn weapons_in_each_hand_and_with_each_style() {
    // Strength +3, Dexterity +1, proficiency +2.
    let mut hero = TestCharacter::new("", [16, 12, 10, 10, 10, 10], &[("fighter", 1)]);
    let (sword, bow) = (hero.wear("weapon_1 as longsword"), hero.wear("longbow"));
    assert_eq!(
        hero.attack(AttackSource::Weapon(sword)),
        (6, "1d8 + 4[slashing]".into())
    );
    hero.pick(
        "fighter_fighting_style/options",
        "fighter_fighting_style_archery",
    );
    assert_eq!(
        (
            hero.attack(AttackSource::Weapon(bow)),
            hero.attack(AttackSource::Weapon(sword)).0
        ),
        ((5, "1d8 + 1[piercing]".into()), 6)
    );
    hero.pick(
        "fighter_fighting_style/options",
        "fighter_fighting_style_dueling",
    );
    assert_eq!(
        hero.attack(AttackSource::Weapon(sword)).1,
        "1d8 + 6[slashing]"
    );
    hero.send(GearCommand::Hold(sword, Grip::BothHands));
    assert_eq!(
        hero.attack(AttackSource::Weapon(sword)).1,
        "1d10 + 4[slashing]"
    );
    let dagger = hero.wear("dagger");
    hero.send(GearCommand::Hold(dagger, Grip::OffHand));
    assert_eq!(
        hero.attack(AttackSource::Weapon(dagger)),
        (5, "1d4[piercing]".into())
    );
    hero.pick(
        "fighter_fighting_style/options",
        "fighter_fighting_style_two_weapon_fighting",
    );
    assert_eq!(
        hero.attack(AttackSource::Weapon(dagger)).1,
        "1d4 + 3[piercing]"
    );
}

#[test]
fn a_bard_adds_half_proficiency_only_where_untrained_and_expertise_doubles() {
    let mut hero = TestCharacter::of(&[("bard", 5)]);
    ["skill_stealth", "skill_arcana"]
        .into_iter()
        .for_each(|skill| hero.pick("bard/proficiencies_0", skill));
    hero.pick("bard_expertise_1/expertise", "skill_stealth");
    assert_eq!(
        ["history", "initiative", "arcana", "stealth", "str_save"]
            .map(|channel| hero.value(channel)),
        [3, 3, 5, 8, 2]
    );
}

#[test]
fn advantage_and_disadvantage_cancel_and_a_sense_has_its_widest_range() {
    let mut hero = TestCharacter::new("elf", [14; 6], &[("barbarian", 1)]);
    hero.send(ActionCommand::Use {
        owner: "rage".into(),
        action: 0,
        slot: None,
    });
    assert_eq!(
        hero.table.sheet().resolved.edge("athletics"),
        Some(Edge::Advantage)
    );
    hero.send(HealthCommand::Condition("poisoned".into(), 1));
    assert_eq!(
        ["athletics", "arcana"].map(|channel| hero.table.sheet().resolved.edge(channel)),
        [None, Some(Edge::Disadvantage)]
    );
    let robe = hero.wear("robe_of_eyes");
    hero.send(GearCommand::Attune(robe, true));
    let sheet = hero.table.sheet();
    let (_, sight) = sheet
        .resolved
        .granted(GrantKind::Sense)
        .find(|(sense, _)| *sense == "darkvision")
        .unwrap();
    assert_eq!((sight.amount, sight.sources.len()), (120, 2));
}
