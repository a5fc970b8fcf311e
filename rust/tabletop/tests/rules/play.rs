//! A session at the table.

use kernel::effects::Edge;
use starmarch_tabletop::character::{Striker, Writing, Written};
use starmarch_tabletop::command::*;
use starmarch_tabletop::content::Compendium;

use crate::casting::cast;
use crate::test_character::{BASE, FIXTURE, Hero};

fn death_save() -> Throwing {
    Throwing::Check("death_save".into(), None)
}

/// Of 12 hit points.
fn dying() -> Hero {
    let mut hero = Hero::of(&[("fighter", 1)]);
    hero.send(Care::Damage(23));
    hero
}

#[test]
fn damage_takes_temporary_points_first_and_healing_stops_at_the_maximum() {
    let mut hero = Hero::of(&[("fighter", 1)]);
    hero.send(Care::TemporaryHp(5));
    hero.send(Care::Damage(7));
    assert_eq!((hero.hp(), hero.0.character.health.temporary), (10, 0));
    hero.send(Care::Heal(99));
    assert_eq!((hero.hp(), hero.0.character.health.temporary), (12, 0));
    hero.send(Care::Damage(4));
    hero.send(Care::MaximumModifier(-4));
    assert_eq!((hero.hp(), hero.value("max_hp")), (8, 8));
    assert!(hero.refusal(death_save()).contains("only for the dying"));
}

#[test]
fn death_saves_honour_natural_rolls_damage_and_massive_damage() {
    let tally = |hero: &Hero| {
        (
            hero.0.character.health.successes,
            hero.0.character.health.failures,
            hero.hp(),
        )
    };
    for (face, expected) in [
        (1, (0, 2, 0)),
        (9, (0, 1, 0)),
        (10, (1, 0, 0)),
        (20, (0, 0, 1)),
    ] {
        let mut hero = dying();
        hero.roll(face, death_save());
        assert_eq!(tally(&hero), expected);
    }
    let mut hero = dying();
    assert_eq!(hero.value("speed"), 0);
    assert!(hero.refusal(Care::Rest(Rest::Long)).contains("dying"));
    (0..3).for_each(|_| _ = hero.roll(15, death_save()));
    assert!(!hero.0.sheet().is_dying());
    hero.send(Care::Damage(1));
    assert_eq!(tally(&hero), (0, 1, 0));
    hero.send(Care::CriticalDamage(1));
    assert!(hero.refusal(Care::Heal(5)).contains("dead"));
    let mut crushed = Hero::of(&[("fighter", 1)]);
    crushed.send(Care::Damage(24));
    assert!(crushed.0.sheet().is_dead());
}

#[test]
fn each_rest_refills_its_own() {
    let mut hero = Hero::of(&[("fighter", 2), ("wizard", 3)]);
    let wand = hero.wear("wand_of_magic_missiles");
    let pools = [
        "second_wind",
        "slots_1",
        &format!("item{wand}/charges"),
        "hit_dice/10",
        "hit_dice/6",
    ];
    let left = |hero: &Hero| pools.map(|it| hero.left(it).unwrap());
    pools
        .iter()
        .zip([1, 4, 7, 1, 3])
        .for_each(|(pool, amount)| _ = hero.send(Act::Spend(pool.to_string(), amount)));
    hero.send(Care::Damage(20));
    let (before, rolled) = (hero.hp(), hero.send(Care::HitDie(10)).rolls[0].throw.total);
    assert_eq!(hero.hp(), before + rolled);
    hero.send(Care::Rest(Rest::Short));
    assert_eq!(left(&hero), [1, 0, 0, 0, 0]);
    hero.send(Care::MaximumModifier(-5));
    hero.send(Care::Rest(Rest::Long));
    assert_eq!((left(&hero), hero.hp()), ([1, 4, 0, 2, 0], 33));
    let regained = hero.send(Care::Rest(Rest::Dawn)).rolls[0].throw.total;
    hero.send(Care::Rest(Rest::LongWithReset));
    assert_eq!((left(&hero)[2], hero.hp()), (regained, 38));
    hero.send(Gear::Equip(wand, false));
    assert_eq!(
        (hero.left(pools[2]), hero.0.sheet().castables().len()),
        (None, 0)
    );
}

#[test]
fn an_attack_spends_ammunition_and_a_critical_doubles_its_dice() {
    let mut hero = Hero::of(&[("rogue", 3)]);
    let bow = Striker::Weapon(hero.wear("shortbow"));
    assert!(
        hero.refusal(Throwing::Attack(bow.clone(), None))
            .contains("ammunition")
    );
    let arrows = hero.add("arrow");
    for (face, dice) in [(20, 6), (19, 3)] {
        hero.send(Act::Switch("sneak_attack".into(), true));
        hero.roll(face, Throwing::Attack(bow.clone(), None));
        let throw = hero
            .send(Throwing::Damage(bow.clone(), false))
            .rolls
            .remove(0)
            .throw;
        assert_eq!(
            (throw.faces.len(), throw.total),
            (
                dice,
                2 + throw
                    .faces
                    .iter()
                    .map(|it| i64::from(it.value))
                    .sum::<i64>()
            )
        );
    }
    hero.roll(20, Throwing::Attack(Striker::Unarmed, None));
    let is_critical =
        [(); 2].map(|()| hero.send(Throwing::Damage(Striker::Unarmed, false)).rolls[0].is_critical);
    assert_eq!(
        (is_critical, hero.0.character.active.len()),
        ([true, false], 0)
    );
    assert_eq!(hero.0.character.carried(arrows).unwrap().quantity, 18);
    assert!(!hero.roll(20, Throwing::Check("stealth".into(), None)).rolls[0].is_critical);
}

#[test]
fn a_roll_has_its_edge_its_riders_and_its_rerolls() {
    let mut hero = Hero::new("halfling", [10; 6], &[("fighter", 1)]);
    hero.send(Act::Switch("spell/bless".into(), true));
    hero.send(Care::Condition("restrained".into(), 1));
    let mut dice = |edge| {
        hero.send(Throwing::Check("dex_save".into(), edge))
            .rolls
            .remove(0)
            .expression
    };
    assert_eq!(
        [dice(None), dice(Some(Edge::Advantage))],
        ["2d20kl1ro1 + 1 + 1d4", "1d20ro1 + 1 + 1d4"]
    );
    assert_eq!(hero.0.character.log.len(), 2);
}

#[test]
fn three_items_can_be_attuned_and_one_suit_worn() {
    let mut hero = Hero::of(&[("fighter", 1)]);
    let rings = ["protection", "warmth", "evasion", "jumping", "warmth"]
        .map(|it| hero.add(&format!("ring_of_{it}")));
    rings[..3]
        .iter()
        .for_each(|&it| _ = hero.send(Gear::Attune(it, true)));
    assert!(
        hero.refusal(Gear::Attune(rings[3], true))
            .contains("3 items")
    );
    assert!(
        hero.refusal(Gear::Attune(rings[4], true))
            .contains("one of these")
    );
    let (_, spare) = (hero.wear("chain_mail"), hero.add("leather_armor"));
    assert!(
        hero.refusal(Gear::Equip(spare, true))
            .contains("Chain Mail")
    );
    // Without attunement it is a plain longsword.
    let sword = hero.wear("defender as longsword");
    assert_eq!(
        hero.strike(Striker::Weapon(sword)),
        (4, "1d8 + 2[slashing]".into())
    );
}

#[test]
fn a_bundle_splits_a_typed_name_does_not_and_containers_hold() {
    let mut hero = Hero::of(&[]);
    ["arrows (20)", "Torch (3)", "Bag of Holding"]
        .into_iter()
        .for_each(|it| _ = hero.send(Gear::AddNamed(it.into())));
    let listed = |hero: &Hero| {
        Vec::from_iter(
            hero.0
                .sheet()
                .things()
                .map(|it| format!("{} x{}", it.name(), it.carried.quantity)),
        )
    };
    assert_eq!(
        listed(&hero),
        ["Arrow x20", "Torch (3) x1", "Bag of Holding x1"]
    );
    hero.send(Gear::Move(2, true));
    assert_eq!(listed(&hero)[0], "Torch (3) x1");
    hero.send(Gear::Coins([0, 0, 0, 100, 0]));
    assert_eq!(hero.0.sheet().weight_carried(), 18_000);
    let sack = hero.add("sack");
    [(1, sack), (sack, 3)]
        .into_iter()
        .for_each(|(inner, outer)| _ = hero.send(Gear::Stow(inner, Some(outer))));
    assert_eq!(hero.0.sheet().weight_carried(), 17_000);
    assert!(hero.refusal(Gear::Stow(3, Some(sack))).contains("in there"));
    hero.send(Gear::Remove(sack));
    assert_eq!(hero.0.character.carried(1).unwrap().inside, Some(3));
}

#[test]
fn a_scroll_and_a_potion_are_used_up() {
    let mut hero = Hero::of(&[("fighter", 1)]);
    let scroll = hero.add("spell_scroll_3rd");
    assert!(
        hero.refusal(Gear::Inscribe(scroll, "sleep".into()))
            .contains("level")
    );
    hero.send(Gear::Inscribe(scroll, "fireball".into()));
    assert_eq!(
        hero.0
            .sheet()
            .strike(&Striker::Spell(hero.spell("fireball"), 3))
            .unwrap()
            .resolved
            .value("spell_dc"),
        15
    );
    hero.send(Act::Cast(hero.spell("fireball"), Payment::Free, None));
    let potion = hero.add("potion_of_giant_strength_hill");
    assert_eq!(hero.value("str"), 14);
    hero.send(Act::Use {
        owner: format!("item{potion}"),
        action: 0,
        slot: None,
    });
    assert_eq!(
        (hero.value("str"), hero.0.character.inventory.len()),
        (21, 0)
    );
    hero.refusal(Act::Use {
        owner: "item/potion_of_giant_strength_hill".into(),
        action: 0,
        slot: None,
    });
}

#[test]
fn what_is_written_in_can_be_rolled_and_spent() {
    let mut hero = Hero::of(&[("wizard", 1)]);
    let written = |kind, number, dice: &str| {
        Write::Entry(Written {
            kind,
            name: "Mine".into(),
            number,
            dice: dice.into(),
            ..Written::default()
        })
    };
    assert!(
        hero.refusal(written(Writing::Attack, 7, "2d"))
            .contains("character 3")
    );
    for it in [
        written(Writing::Attack, 7, "2d6"),
        written(Writing::Feature, 3, ""),
        written(Writing::Spell, 1, "1d4"),
    ] {
        hero.send(it);
    }
    let [attack, feature, spell] = [0, 1, 2].map(|it| hero.0.character.written[it].serial);
    assert_eq!(
        (
            hero.strike(Striker::Written(attack)),
            hero.left(&format!("written{feature}"))
        ),
        ((7, "2d6".into()), Some(3))
    );
    hero.send(cast(&hero, &format!("written{spell}"), "slots_1"));
    assert_eq!(hero.left("slots_1"), Some(1));
}

#[test]
fn a_short_rest_ends_only_the_spells_of_an_hour_or_less() {
    let mut hero = Hero::of(&[("fighter", 1)]);
    for spell in ["bless", "longstrider", "mage_armor"] {
        hero.send(Act::Switch(format!("spell/{spell}"), true));
    }
    hero.send(Care::Rest(Rest::Short));
    let active = Vec::from_iter(hero.0.sheet().character.active.clone());
    assert_eq!(active, ["spell/mage_armor"]);
}

#[test]
fn the_fallen_fail_to_dodge_and_wake_prone() {
    let mut hero = Hero::of(&[("fighter", 1)]);
    let save = |channel: &str| Throwing::Check(channel.into(), None);
    let news = hero.send(Care::Damage(hero.hp() as u32)).news;
    assert!(news[0].to_string().starts_with("You are dying"));
    assert_eq!(hero.send(save("dex_save")).rolls.len(), 0);
    assert_eq!(hero.send(save("wis_save")).rolls.len(), 1);
    hero.send(Care::Heal(1));
    assert_eq!(hero.send(save("dex_save")).rolls.len(), 1);
    assert!(hero.0.sheet().character.conditions.contains_key("prone"));
}

#[test]
fn a_maximum_that_comes_back_heals_nothing() {
    let mut hero = Hero::new("human", [13; 6], &[("fighter", 4)]);
    hero.send(Care::Damage(2));
    for level in [4, 3] {
        hero.send(Care::Condition("exhaustion".into(), level));
    }
    assert_eq!((hero.hp(), hero.value("max_hp")), (18, 36));
    hero.send(Care::Heal(99));
    for modifier in [-6, 0] {
        hero.send(Care::MaximumModifier(modifier));
    }
    assert_eq!((hero.hp(), hero.value("max_hp")), (30, 36));
}

#[test]
fn the_last_magic_arrow_adds_to_its_own_damage_and_to_no_other() {
    let mut hero = Hero::of(&[("fighter", 1)]);
    let bow = Striker::Weapon(hero.wear("shortbow"));
    hero.add("arrow");
    let magic = hero.wear("ammunition_2 as arrow");
    assert_eq!(hero.0.character.carried(magic).unwrap().quantity, 1);
    let mut shoot = || {
        [
            Throwing::Attack(bow.clone(), None),
            Throwing::Damage(bow.clone(), false),
        ]
        .map(|it| hero.send(it).rolls.remove(0).expression)
    };
    assert_eq!(
        [shoot(), shoot()],
        [
            ["1d20 + 6", "1d6 + 4[piercing]"],
            ["1d20 + 4", "1d6 + 2[piercing]"]
        ]
    );
}

#[test]
fn the_rules_say_which_conditions_a_fall_brings() {
    let mut source = FIXTURE.clone();
    let patch = r#"[{"patch": "rules", "when_down": ["stunned"], "on_waking": ["exhaustion"]}]"#;
    source
        .files
        .insert("rules.json".into(), patch.as_bytes().to_vec().into());
    let mut hero = dying();
    hero.0.compendium = Compendium::from_sources(&[&BASE, &source]).0.into();
    assert_eq!(
        ["stunned", "unconscious"].map(|it| hero.0.sheet().gain(it).is_some()),
        [true, false]
    );
    hero.send(Care::Heal(1));
    assert_eq!(
        Vec::from_iter(hero.0.character.conditions.keys()),
        ["exhaustion"]
    );
}
