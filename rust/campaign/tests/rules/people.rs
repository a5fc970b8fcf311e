//! A person's stats, ailments, traits and skills.

use std::collections::BTreeMap;

use proptest::prelude::*;
use starmarch_campaign::common::tables::{Channel, Pool, RestKind, Skill, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{AilmentId, Catalogue, Origin, TraitId};
use starmarch_campaign::person::creation::{construct, random_draft};
use starmarch_campaign::person::save_chance;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{
    Ailment, Assignment, Event, HistoryEntry, Item, Person, PersonEvent, PersonId, Roll,
    SkillProgress, Stats,
};
use starmarch_campaign::view::pages::{PersonView, search};

use crate::game::{Game, content_with, peaceful, remove_threats, unhunted};
use crate::{seeded, shipped};

const LEADER: PersonId = PersonId::LEADER;

fn has(ailment: &'static str) -> impl Fn(&Game) -> bool {
    move |game| game.leader().ailments.contains_key(ailment)
}

fn has_history_entry(game: &Game, entry: &HistoryEntry) -> bool {
    game.leader().history.iter().any(|(_, each)| each == entry)
}

fn wait(game: &mut Game, days: u32) {
    for _ in 0..days {
        game.run(Command::Wait { hours: 24 });
    }
}

/// Every step of every channel.
fn breakdowns(person: &Person) -> Vec<String> {
    let stats = Stats::of(shipped(), person);
    shipped()
        .people
        .channels
        .iter()
        .map(|channel| format!("{:?}", stats.resolved.steps(&channel.id)))
        .collect()
}

#[test]
fn every_hazard_does_each_of_its_harms() {
    let sturdy = content_with(|content| {
        content.people.foundations[0]
            .effects
            .push(kernel::effects::Effect::add("max_health", 900))
    });
    for kind in &sturdy.planet_kinds {
        for harm in &kind.hazard.harms {
            let mut game = Game::with(sturdy, 1);
            game.stand_in_hazard(kind.id.as_str(), |game| {
                game.leader().ailments.contains_key(&harm.ailment)
            });
            assert!(game.leader().strain[&Pool::Health] > 0);
        }
    }
}

#[test]
fn the_chance_shown_for_a_save_is_the_chance_rolled() {
    let sturdy = content_with(|content| {
        let effects = &mut content.people.foundations[0].effects;
        effects.extend(
            [
                ("max_health", 90_000),
                ("max_exposure", -99),
                ("max_fatigue", 9000),
            ]
            .map(|(id, by)| kernel::effects::Effect::add(id, by)),
        );
    });
    let mut game = Game::with(sturdy, 1);
    game.stand_in_hazard("cinder", has("burned_hands"));
    game.run(Command::Land);
    let (planet, patch) = (game.ground().planet, game.nearest_hazard());
    let events = [game.go_to(patch), game.linger(6000)].concat();
    let tried = events
        .iter()
        .filter(|event| **event == Event::Person(LEADER, PersonEvent::Strain(Pool::Exposure, 0)))
        .count();
    let saved = events
        .iter()
        .filter(|event| **event == Event::Withstood(LEADER))
        .count();
    let shown = save_chance(&game.stats(), &planet.kind.hazard.harms[0], planet.danger) as usize;
    assert!(
        tried > 200 && (100 * saved / tried).abs_diff(shown) <= 6,
        "{saved} of {tried}, shown as {shown}"
    );
}

#[test]
fn an_untended_injury_scars_and_a_tended_one_does_not() {
    for is_tended in [false, true] {
        let mut game = Game::with(unhunted(), 1);
        game.stand_in_hazard("cinder", has("burned_hands"));
        if is_tended {
            game.order(Order::Rite {
                person: LEADER,
                rite: "binding".into(),
            });
        }
        wait(&mut game, 5);
        let injury = "burned_hands".to_owned();
        let entry = if is_tended {
            HistoryEntry::Healed(injury.into())
        } else {
            HistoryEntry::Scarred {
                injury: injury.into(),
                scar: "scarred_hands".into(),
            }
        };
        assert!(has_history_entry(&game, &entry) && !has("burned_hands")(&game));
        assert_eq!(game.leader().traits.contains("scarred_hands"), !is_tended);
    }
}

#[test]
fn a_collapse_ends_the_landing_and_leaves_a_mark_that_a_conquest_turns() {
    let mut game = Game::new(1);
    game.stand_in_hazard("mire", |game| game.campaign.landing().is_none());
    assert!(
        has("wounded")(&game)
            && game.leader().traits.contains("shaken")
            && game.pool(Pool::Health) > 0
    );
    game.conquer(&game.planets()[0]);
    assert!(has_history_entry(
        &game,
        &HistoryEntry::Turned {
            from: "shaken".into(),
            into: "hard_to_kill".into()
        }
    ));
}

#[test]
fn a_personality_changes_only_through_a_major_event() {
    let mut game = (0..)
        .map(Game::new)
        .find(|game| game.leader().traits.contains("reckless"))
        .unwrap();
    wait(&mut game, 3);
    assert!(game.leader().traits.contains("reckless"));
    game.stand_in_hazard("mire", |game| game.campaign.landing().is_none());
    assert!(game.leader().traits.contains("wary") && !game.leader().traits.contains("reckless"));
}

#[test]
fn staying_up_exhausts_and_a_long_rest_ends_it() {
    let mut game = Game::with(unhunted(), 1);
    let fresh = game.stats().get(Channel::MoveSpeed);
    wait(&mut game, 4);
    assert!(has("exhausted")(&game) && game.stats().get(Channel::MoveSpeed) < fresh);
    game.order(Order::Rest(RestKind::Long));
    assert!(!has("exhausted")(&game));
}

#[test]
fn work_trains_and_wears() {
    let mut game = Game::with(peaceful(), 1);
    let before = game.leader().skill_progress(Skill::Athletics).progress;
    game.mine(3);
    assert!(game.leader().skill_progress(Skill::Athletics).progress > before);
    assert_eq!(game.leader().gear[0].wear, 6);
}

#[test]
fn a_skill_stalls_at_its_plateau_until_its_exercise_is_done() {
    let slow = content_with(|content| {
        remove_threats(content);
        content
            .people
            .skills
            .iter_mut()
            .for_each(|skill| skill.exercise.hours = 400)
    });
    let mut game = Game::with(slow, 1);
    game.assign(0, Assignment::Training(Skill::Arcana));
    wait(&mut game, 12);
    let progress = game.leader().skill_progress(Skill::Arcana);
    assert!(progress.rank() == 3 && progress.has_open_breakthrough() && progress.practised > 0);
    assert_eq!(game.leader().techniques["unpick"], 0);
    wait(&mut game, 16);
    assert!(
        has_history_entry(&game, &HistoryEntry::BrokeThrough(Skill::Arcana))
            && game.leader().skill_progress(Skill::Arcana).rank() > 3
    );
}

#[test]
fn an_affinity_biases_learning() {
    let learned = |is_smith: bool| {
        let is_wanted = |game: &Game| {
            game.leader().traits.contains("village_smith") == is_smith
                && game.leader().traits.contains("wary")
                && !game.leader().traits.contains("poacher")
        };
        let mut game = (0..).map(Game::new).find(is_wanted).unwrap();
        let before = game.leader().skill_progress(Skill::SleightOfHand).progress;
        game.assign(0, Assignment::Training(Skill::SleightOfHand));
        game.run(Command::Wait { hours: 10 });
        game.leader().skill_progress(Skill::SleightOfHand).progress - before
    };
    assert_eq!((learned(false), learned(true)), (2000, 2800));
}

#[test]
fn no_breakdown_depends_on_luck() {
    let luck = |seed| {
        let mut dice = kernel::dice::Dice::new(1, 0);
        (0..300)
            .filter(|_| Roll::new(seed).luck.roll_lucky(&mut dice, 50))
            .count()
    };
    let mut first_with = BTreeMap::new();
    let twins = (0..3000).filter_map(|seed| {
        Some((
            first_with.insert(format!("{:?}", Roll::new(seed).scores()), seed)?,
            seed,
        ))
    });
    let twins: Vec<_> = twins
        .filter(|&(first, second)| luck(first) != luck(second))
        .take(20)
        .collect();
    assert_eq!(twins.len(), 20);
    for (first, second) in twins {
        let mut draft = random_draft(shipped(), &Origin::default(), first);
        let person = Person::new(
            shipped(),
            construct(shipped(), &Origin::default(), draft.choices()).unwrap(),
            Assignment::Party,
            1,
        );
        draft.set_seed(second);
        let twin = Person {
            character: construct(shipped(), &Origin::default(), draft.choices()).unwrap(),
            ..person.clone()
        };
        assert_eq!(breakdowns(&person), breakdowns(&twin));
    }
}

#[test]
fn search_finds_an_entry_once_under_its_own_word() {
    let mut game = Game::new(1);
    game.stand_in_hazard("cinder", has("burned_hands"));
    let pages = PersonView::new(game.content, &game.campaign, LEADER)
        .unwrap()
        .sheet_pages();
    let found = |query| {
        Vec::from_iter(
            search(&pages, query, &str::to_owned)
                .sections
                .iter()
                .map(|section| (section.id, section.entries.len())),
        )
    };
    assert_eq!(found("injuries BURNED"), [("injuries", 1)]);
    assert_eq!(found("zzz"), [("search", 0)]);
    for page in &pages[1..] {
        for entry in page.sections.iter().flat_map(|section| &section.entries) {
            let results = search(&pages, &entry.title.to_string(), &str::to_owned);
            assert!(
                results
                    .sections
                    .iter()
                    .any(|section| section.entries.contains(entry)),
                "{}",
                entry.title
            );
        }
    }
}

#[test]
fn a_percent_appears_only_on_a_chance_that_says_against_what() {
    let mut game = Game::new(1);
    game.stand_in_hazard("cinder", has("burned_hands"));
    let pages = PersonView::new(game.content, &game.campaign, LEADER)
        .unwrap()
        .sheet_pages();
    let mut chances = 0;
    for entry in pages
        .iter()
        .flat_map(|page| &page.sections)
        .flat_map(|section| &section.entries)
    {
        assert!(!format!("{}{}", entry.value, entry.summary).contains('%'));
        for line in entry
            .lines
            .iter()
            .filter(|line| line.value.to_string().contains('%'))
        {
            assert!(line.label.to_string().starts_with("Against "));
            chances += 1;
        }
    }
    assert!(chances > 5);
}

#[derive(Clone, Debug)]
enum EffectSource {
    Trait(TraitId),
    Ailment(AilmentId),
    Item(Item),
    Rank(Skill),
}

impl EffectSource {
    fn take_from(&self, person: &mut Person) {
        match self {
            Self::Trait(id) => _ = person.traits.remove(id),
            Self::Ailment(id) => _ = person.ailments.remove(id),
            Self::Item(item) => person.gear.retain(|other| other != item),
            Self::Rank(skill) => _ = person.skills.remove(skill),
        }
    }

    fn add_to(&self, person: &mut Person) {
        match self.clone() {
            Self::Trait(id) => _ = person.traits.insert(id),
            Self::Ailment(id) => {
                _ = person.ailments.insert(
                    id,
                    Ailment {
                        left: 1,
                        is_tended: false,
                    },
                )
            }
            Self::Item(item) => person.gear.push(item),
            Self::Rank(skill) => {
                _ = person.skills.insert(
                    skill,
                    SkillProgress {
                        progress: 50_000,
                        ..SkillProgress::default()
                    },
                )
            }
        }
    }
}

fn any_effect_source() -> impl Strategy<Value = EffectSource> {
    let people = &shipped().people;
    let item = |kind: &starmarch_campaign::content::ItemDef| {
        EffectSource::Item(Item {
            is_worn: true,
            ..Item::new(&kind.id, 120)
        })
    };
    let mut all = Vec::from_iter(people.items.iter().map(item));
    all.extend(
        people
            .traits
            .iter()
            // A mark may have a reaction in place of effects.
            .filter(|mark| !mark.effects.is_empty() || mark.reactions.is_empty())
            .map(|definition| EffectSource::Trait(definition.id.clone())),
    );
    all.extend(
        people
            .ailments
            .iter()
            .map(|ailment| EffectSource::Ailment(ailment.id.clone())),
    );
    all.extend(Skill::ALL.iter().copied().map(EffectSource::Rank));
    prop::sample::select(all)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn the_last_step_of_every_breakdown_is_the_value_shown(seed in 0..999_i64, sources in prop::collection::vec(any_effect_source(), 0..12)) {
        let game = Game::new(seed);
        let mut person = game.leader().clone();
        sources.iter().for_each(|source| source.add_to(&mut person));
        let view = PersonView { person: &person, stats: Stats::of(game.content, &person), ..PersonView::new(game.content, &game.campaign, LEADER).unwrap() };
        for entry in view.channel_sections().into_iter().chain([view.recovery()]).flat_map(|section| section.entries) {
            let value = entry.number.unwrap().0.to_string();
            let mut steps = entry.lines.iter().map(|line| line.value.to_string()).filter(|shown| !shown.is_empty() && !shown.ends_with('%'));
            let last = steps.next_back().unwrap();
            let shown = entry.value.to_string().replace('−', "-").replace('+', "");
            prop_assert!(shown.split(' ').any(|word| word == value), "{}", entry.id);
            prop_assert_eq!(last.rsplit(' ').next().unwrap(), value);
        }
    }

    #[test]
    fn adding_and_removing_any_source_restores_every_breakdown(held in prop::collection::vec(any_effect_source(), 0..8), extra in any_effect_source()) {
        let mut person = Game::new(1).leader().clone();
        held.iter().for_each(|source| source.add_to(&mut person));
        extra.take_from(&mut person);
        let before = breakdowns(&person);
        extra.add_to(&mut person);
        prop_assert_ne!(&breakdowns(&person), &before);
        extra.take_from(&mut person);
        prop_assert_eq!(breakdowns(&person), before);
    }

    #[test]
    fn putting_on_and_taking_off_any_item_restores_every_breakdown(seed in 0..999_i64, which in 0..12_usize) {
        let mut game = Game::new(seed);
        let kind = &game.content.people.items[which];
        game.build("forge");
        game.run(Command::SetOre(500));
        game.order(Order::Craft { person: LEADER, recipe: kind.id.clone() });
        let (person, item) = (LEADER, game.leader().gear.len() - 1);
        for item in 0..item {
            game.order(Order::Unequip { person, item });
        }
        let before = breakdowns(game.leader());
        prop_assume!(game.attempt(Command::Order(Order::Equip { person, item })).is_ok());
        prop_assert_ne!(&breakdowns(game.leader()), &before, "{}", game.content.people.items.name_of(&kind.id));
        game.order(Order::Stow { person, item });
        game.order(Order::Take { person, item: 0 });
        prop_assert_eq!(breakdowns(game.leader()), before);
    }
}
