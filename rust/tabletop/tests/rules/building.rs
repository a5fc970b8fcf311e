//! Making and levelling a character.

use starmarch_tabletop::ability::Ability::{Cha, Con, Dex, Int, Str};
use starmarch_tabletop::character::{AttackSource, ScoreMethod};
use starmarch_tabletop::command::Build;

use crate::test_character::{SRD, TestCharacter, level_up, pick};

const INCREASE: &str = "fighter_ability_score_improvement_1/feat";
const SECOND_INCREASE: &str = "fighter_ability_score_improvement_2/feat";

#[test]
fn each_way_of_getting_scores_keeps_its_own_rule() {
    let mut hero = TestCharacter::of(&[]);
    hero.send(Build::UseScores(ScoreMethod::StandardArray));
    hero.send(Build::SetScore(Cha, 15));
    assert_eq!(hero.table.character.scores.values, [8, 14, 13, 12, 10, 15]);
    assert!(
        hero.refusal(Build::SetScore(Cha, 16))
            .contains("six scores")
    );
    hero.send(Build::UseScores(ScoreMethod::PointBuy));
    for ability in [Str, Dex, Con] {
        hero.send(Build::SetScore(ability, 15));
    }
    assert!(hero.refusal(Build::SetScore(Int, 9)).contains("27 points"));
    assert!(hero.refusal(Build::SetScore(Str, 16)).contains("8 to 15"));
    let rolls = hero.send(Build::UseScores(ScoreMethod::Rolled)).rolls;
    assert_eq!(
        Vec::from_iter(rolls.iter().map(|roll| roll.throw.total as u8)),
        hero.table.character.scores.values
    );
    hero.send(Build::UseScores(ScoreMethod::Typed));
    assert!(hero.refusal(Build::SetScore(Str, 31)).contains("1 to 30"));
}

#[test]
fn multiclassing_needs_the_scores_of_both_classes_and_gives_less() {
    let mut weak = TestCharacter::new("", [8, 8, 8, 13, 8, 8], &[("fighter", 1)]);
    assert_eq!(
        weak.refusal(level_up("wizard")),
        "To multiclass, Fighter: Needs Strength 13. / Needs Dexterity 13."
    );
    let mut nimble = TestCharacter::new("", [8, 13, 8, 13, 8, 8], &[("wizard", 1), ("fighter", 1)]);
    assert!(nimble.refusal(level_up("monk")).contains("Wisdom 13"));
    let sheet = nimble.table.sheet();
    assert!(
        sheet.proficiencies.contains("medium_armor")
            && !sheet.proficiencies.contains("all_armor")
            && sheet.value("con_save") == -1
    );
    assert!(
        TestCharacter::of(&[("monk", 20)])
            .refusal(level_up("monk"))
            .contains("highest")
    );
}

#[test]
fn every_race_and_class_can_be_built_to_twenty_with_nothing_left_open() {
    let compendium = SRD.with(Clone::clone);
    for (turn, (class, race)) in compendium
        .classes
        .iter()
        .zip(compendium.list("races").cycle())
        .enumerate()
    {
        let mut hero = TestCharacter::new(&race.id, [12; 6], &[(&class.id, 20)]);
        hero.make_open_decisions(turn);
        let open = Vec::from_iter(
            hero.table
                .sheet()
                .decisions()
                .iter()
                .filter(|decision| decision.is_open())
                .map(|decision| decision.key.clone()),
        );
        assert_eq!(open, [""; 0], "{}", class.id);
    }
}

#[test]
fn a_picker_blocks_going_over_and_still_lets_go() {
    let (mut hero, list) = (
        TestCharacter::of(&[("warlock", 2)]),
        "eldritch_invocations/options",
    );
    assert!(
        hero.refusal(pick(list, "eldritch_invocation_agonizing_blast"))
            .contains("Eldritch Blast")
    );
    assert!(
        hero.refusal(pick(list, "eldritch_invocation_mire_the_mind"))
            .contains("level 5")
    );
    hero.pick("pact_magic/cantrips", "eldritch_blast");
    for option in [
        "eldritch_invocation_agonizing_blast",
        "eldritch_invocation_devils_sight",
    ] {
        hero.send(pick(list, option));
    }
    assert_eq!(
        hero.attack(AttackSource::Spell(hero.spell("eldritch_blast"), 0)),
        (4, "1d10 + 2[force]".into())
    );
    assert!(
        hero.refusal(pick(list, "eldritch_invocation_beast_speech"))
            .contains("all 2")
    );
    hero.send(Build::Drop {
        decision: list.into(),
        option: "eldritch_invocation_devils_sight".into(),
    });
    hero.pick(list, "eldritch_invocation_beast_speech");
}

#[test]
fn a_feat_raises_its_score_and_is_taken_once_unless_repeatable() {
    let mut hero =
        TestCharacter::new("", [19, 10, 13, 10, 10, 10], &[("fighter", 6)]).with_fixture();
    hero.pick(INCREASE, "table:iron_gut");
    assert_eq!((hero.value("con"), hero.value("max_hp")), (14, 52));
    assert!(
        hero.refusal(pick(SECOND_INCREASE, "table:iron_gut"))
            .contains("already")
    );
    [INCREASE, SECOND_INCREASE]
        .into_iter()
        .for_each(|key| hero.pick(key, "table:polyglot"));
    assert_eq!(
        hero.table
            .sheet()
            .decisions()
            .iter()
            .filter(|decision| decision.choice.label == "Language")
            .count(),
        2
    );
    hero.pick(INCREASE, "ability_score_improvement");
    let scores = format!("{INCREASE}/ability_score_improvement/abilities");
    hero.pick(&scores, "str");
    assert!(hero.refusal(pick(&scores, "str")).contains("20"));
}

#[test]
fn a_source_brings_its_own_list_and_casting_and_is_kept_while_it_is_missing() {
    let mut hero = TestCharacter::of(&[("fighter", 3)]).with_fixture();
    hero.pick("martial_archetype/subclass", "table:hedge_knight");
    ["table:feint", "table:trip"]
        .into_iter()
        .for_each(|trick| hero.pick("table:hedge_knight/tricks", trick));
    assert!(
        hero.refusal(pick("table:hedge_knight/tricks", "table:shove"))
            .contains("all 2")
    );
    assert_eq!(hero.slots(), [2]);
    hero.table.compendium = SRD.with(Clone::clone);
    hero.level("wizard", 1);
    assert_eq!(hero.slots(), [2]);
    let hero = hero.with_fixture();
    assert!(hero.table.sheet().has_feature("table:trip") && hero.slots() == [3]);
}

#[test]
fn a_background_brings_its_gear_and_takes_it_back() {
    let mut hero = TestCharacter::of(&[]).with_fixture();
    let purse = |hero: &TestCharacter| {
        (
            hero.table.character.coins[3],
            Vec::from_iter(
                hero.table
                    .sheet()
                    .items()
                    .map(|item| item.name().to_owned()),
            ),
        )
    };
    hero.pick("background", "table:ferrier");
    assert_eq!(purse(&hero), (10, vec!["Rope, hempen (50 feet)".into()]));
    hero.pick("background", "mechanics:custom");
    hero.pick("mechanics:custom/skills", "skill_stealth");
    assert_eq!(
        (purse(&hero), hero.value("stealth"), hero.value("athletics")),
        ((0, Vec::new()), 4, 2)
    );
}

#[test]
fn an_override_shows_carries_through_and_is_undone() {
    let mut hero = TestCharacter::of(&[("fighter", 1)]);
    let sword = hero.wear("rapier");
    hero.send(Build::Override("dex".into(), Some(20)));
    assert_eq!(
        (
            hero.value("armor_class"),
            hero.table
                .sheet()
                .resolved
                .steps("dex")
                .last()
                .unwrap()
                .source
                .to_string()
        ),
        (15, "Set by you".into())
    );
    hero.send(Build::Override(format!("item{sword}/attack"), Some(-3)));
    assert_eq!(
        (
            hero.attack(AttackSource::Weapon(sword)).0,
            hero.attack(AttackSource::Unarmed).0
        ),
        (-3, 4)
    );
    hero.send(Build::Override("dex".into(), None));
    assert_eq!(hero.value("armor_class"), 12);
    assert!(
        hero.refusal(Build::Override("dexx".into(), Some(1)))
            .contains("dexx")
    );
}
