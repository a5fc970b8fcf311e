//! The races and callings that mods add or change.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use kernel::content::{ContentSource, parse_value};
use kernel::store::SnapshotReason;
use serde_json::{Value, json};
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::common::tables::{Channel, Skill, Table};
use starmarch_campaign::content::{
    CallingDef, Content, Definition, FaceDef, Origin, Playable, RaceDef,
};
use starmarch_campaign::person::creation::{Draft, Edit, ready_captains, suggest_name};
use starmarch_campaign::save::{Run, Store};
use starmarch_campaign::state::{Campaign, Person, PersonId, Stats};
use starmarch_campaign::view::battle::Look;
use starmarch_campaign::view::chronicle::ChronicleView;
use starmarch_campaign::view::creation::{CreationView, Showcase};
use starmarch_campaign::view::face::Face;
use starmarch_campaign::view::opening::OpeningView;
use starmarch_campaign::view::pages::PersonView;

use crate::game::{Game, content_with};
use crate::mods::{BASE, errors, scenario};
use crate::{deserter, origin_allowing, shipped};

type File = (String, Value);

static SALTED: LazyLock<Content> = LazyLock::new(|| {
    let race = json!({
        "name": "Saltborn",
        "granted_skills": ["endurance"],
        "wants_bonus_skill": true,
        "effects": [{"op": "add", "to": "dodge", "amount": 7}],
        "names": {"given": ["Brine", "Pan", "Rake"]},
    });
    let calling = json!({"name": "Alchemist", "hit_die": 4, "talent": "cleave", "gear": ["pick"]});
    checked([
        copy("races", "elf", "saltborn", race),
        copy("callings", "reaver", "alchemist", calling),
    ])
});

/// One of the game's entries under a new id, as the editor copies it, with some fields changed.
fn copy(kind: &str, model: &str, id: &str, changes: Value) -> File {
    let path = |id| format!("world/{kind}/{id}.json");
    let mut entry = parse_value("", &BASE.files[&path(model)]).unwrap();
    entry["id"] = id.into();
    entry["name"] = id.into();
    for (field, value) in changes.as_object().unwrap() {
        entry[field] = value.clone();
    }
    (path(id), entry)
}

fn file(path: &str, json: Value) -> File {
    (path.into(), json)
}

fn salt(files: impl IntoIterator<Item = File>) -> ContentSource {
    let manifest = file("source.json", json!({"id": "salt", "name": "Salt"}));
    let files = files.into_iter().chain([manifest]);
    let bytes = files.map(|(path, json)| (path, json.to_string().into_bytes().into()));
    ContentSource::from_files("salt".into(), bytes.collect()).unwrap()
}

fn checked(files: impl IntoIterator<Item = File>) -> Content {
    let source = salt(files);
    assert_eq!(errors(&[&BASE, &source]), [""; 0]);
    Content::from_sources(&[&BASE, &source]).0
}

fn start(content: &Content, race: &str, calling: &str) -> Campaign {
    let scenario = scenario(json!({"race": race, "calling": calling}));
    scenario.start(content).unwrap()
}

fn leader(campaign: &Campaign) -> &Person {
    &campaign.company().people[0]
}

#[test]
fn creation_shows_a_mods_race_and_calling_after_the_games_own() {
    let mut draft = Draft::default();
    for edit in [
        Edit::Race("salt:saltborn".into()),
        Edit::Calling("salt:alchemist".into()),
    ] {
        draft.apply(&SALTED, edit).unwrap();
    }
    let view = CreationView::new(&SALTED, &deserter(), &draft);
    assert_eq!((view.races.len(), view.callings.len()), (5, 8));
    assert!(view.races[4].choice.chosen && view.callings[7].choice.chosen);
    assert_eq!(
        view.races[4].traits.to_string(),
        "Endurance · Nightsight · Dodge +7 · +1 skill of choice"
    );
    assert_eq!(
        view.calling_detail.to_string(),
        "d4 · medium armour · cooldowns · saves STR + DEX · picks 2 skills · talent cleave"
    );
    assert!(
        view.callings[7]
            .choice
            .hint
            .to_string()
            .starts_with("Your talent is Cleave. ")
    );
    assert!(view.story.to_string().contains("an alchemist's work"));
    assert!(
        view.face
            .unwrap()
            .parts
            .iter()
            .any(|part| part.0.starts_with("ear_elf"))
    );
}

#[test]
fn a_copied_race_and_calling_make_a_whole_person() {
    let campaign = start(&SALTED, "salt:saltborn", "salt:alchemist");
    let person = leader(&campaign);
    assert!(["Brine", "Pan", "Rake"].contains(&person.character.name()));
    assert!(person.character.skills(&SALTED).contains(&Skill::Endurance));
    assert!(person.techniques.contains_key("cleave"));
    assert!(!person.techniques.contains_key("frenzy"));
    assert_eq!(
        Vec::from_iter(person.gear.iter().map(|item| item.kind.as_str())),
        ["pick"]
    );
    let look = Look::of_party(&SALTED, [person].into_iter()).remove(0);
    assert_eq!(look.figures, ["race_elf", "calling_reaver"]);

    let mut plain = SALTED.clone();
    plain.races[4].effects.clear();
    plain.callings[7].hit_die = 5;
    let gain =
        |channel| Stats::of(&SALTED, person).get(channel) - Stats::of(&plain, person).get(channel);
    assert_eq!((gain(Channel::Dodge), gain(Channel::MaxHealth)), (7, -2));
}

#[test]
fn the_showcase_lists_what_a_calling_grows_into() {
    let showcase = Showcase::new(&SALTED, None, Some(&"salt:alchemist".into()), 0).unwrap();
    let facts = showcase.facts.to_string();
    assert!(
        facts.contains("Begins with: Pick.\nLearns: Cleave, Blood for Blood, "),
        "{facts}"
    );
    assert!(
        !facts.contains("Frenzy,") && !facts.contains("Heretic"),
        "{facts}"
    );
    let summaries = showcase
        .people
        .iter()
        .map(|sample| sample.summary.to_string());
    assert_eq!(
        summaries.filter(|line| line.contains("Alchemist")).count(),
        4
    );
    assert!(Showcase::new(&SALTED, Some(&"orc".into()), None, 0).is_none());
}

#[test]
fn a_race_drops_a_bonus_skill_that_it_grants() {
    let mut draft = Draft::default();
    for edit in [
        Edit::Race("human".into()),
        Edit::ToggleBonus(Skill::Endurance),
        Edit::Race("salt:saltborn".into()),
    ] {
        draft.apply(&SALTED, edit).unwrap();
    }
    assert_eq!(draft.choices().bonus_skill, None);
}

#[test]
fn an_origin_that_bars_none_of_the_games_callings_offers_a_mods() {
    let offers = |origin: &Origin| origin.allows(&SALTED, &SALTED.callings[7]);
    let barring = SALTED.origins().iter().filter(|origin| !offers(origin));
    assert_eq!(
        Vec::from_iter(barring.map(|origin| origin.id.as_str())),
        ["heretic"]
    );
    assert!(offers(&origin_allowing(&["salt:alchemist"])));
    assert!(!offers(&origin_allowing(&[])));
}

#[test]
fn recruits_are_of_a_mods_race_and_calling_too() {
    let (mut races, mut callings) = (BTreeSet::new(), BTreeSet::new());
    let content = content_with(|content| {
        (content.races, content.callings) = (SALTED.races.clone(), SALTED.callings.clone());
    });
    for seed in 0..12 {
        let game = Game::with(content, seed).with_party(4);
        for recruit in &game.campaign.company().people[1..] {
            races.insert(recruit.character.race().to_string());
            callings.insert(recruit.character.calling().to_string());
        }
    }
    assert!(races.contains("salt:saltborn") && callings.contains("salt:alchemist"));
}

#[test]
fn a_story_and_a_captain_can_name_a_mods_race() {
    let captain = json!([{
        "patch": "maren_pike", "race": "saltborn", "bonus_skill": null,
    }]);
    let speaker = json!([{"patch": shipped().saga.speakers[0].id, "face": {"race": "saltborn"}}]);
    let event = json!([{
        "id": "kin", "name": "Kin", "blurb": "{kin} knows the sail.", "emblem": "boat",
        "is_trouble": false,
        "roles": [{"id": "kin", "is": [{"race": "saltborn"}]}],
        "choices": [
            {"label": "Wave", "outcome": {"text": "They wave back."}},
            {"label": "Trade", "outcome": {"text": "They trade.", "brings": [{"ore": 5}]}},
        ],
    }]);
    let files = [
        file("people/captains.json", captain),
        file("saga/cast.json", speaker),
        file("saga/events.json", event),
    ];
    let unknown = errors(&[&BASE, &salt(files.clone())]);
    assert_eq!(unknown.len(), 3, "{unknown:?}");
    assert!(
        unknown
            .iter()
            .all(|error| error.contains("not among the races"))
    );

    let content = checked(
        files
            .into_iter()
            .chain([copy("races", "dwarf", "saltborn", json!({}))]),
    );
    assert_eq!(
        ready_captains(&content, &deserter())[0].0.race,
        "salt:saltborn"
    );
}

#[test]
fn the_check_names_what_would_be_unplayable() {
    let race = |changes| copy("races", "human", "new", changes);
    let calling = |changes| copy("callings", "sellsword", "new", changes);
    let all_skills = json!(Skill::ALL);
    for (entry, expected) in [
        (
            calling(json!({"skill_count": 5})),
            "skill_count: is 5, but the pool has only 4",
        ),
        (
            calling(json!({"skill_count": 4})),
            "skill_count: Elf leaves new only 3",
        ),
        (
            calling(json!({"skill_count": 9, "skill_pool": all_skills})),
            "no skill for the bonus",
        ),
        (
            calling(json!({"skill_pool": ["arcana", "stealth", "arcana"]})),
            "skill_pool: has the same entry twice",
        ),
        (
            calling(json!({"saves": ["str", "str"]})),
            "saves: must be two different",
        ),
        (
            calling(json!({"hit_die": 0})),
            "hit_die: is 0, and must be from 2 to 20",
        ),
        (calling(json!({"talent": "raly"})), "the nearest is `rally`"),
        (calling(json!({"talent": "hex"})), "casting_stat: is needed"),
        (
            calling(json!({"armor": "light"})),
            "heavier than its `armor` allows",
        ),
        (
            calling(json!({"gear": ["sword", "sword_"]})),
            "not among the items",
        ),
        (
            calling(
                json!({"gear": shipped().people.items.iter().map(|item| &item.id).collect::<Vec<_>>()}),
            ),
            "another item for the weapon slot",
        ),
        (
            calling(json!({"emblem": "bard"})),
            "is not in assets/emblems/callings",
        ),
        (
            calling(json!({"tone": "puce"})),
            "tone: is not a colour token",
        ),
        (
            race(json!({"granted_skills": ["athletics", "endurance", "intimidation"]})),
            "granted_skills: new leaves Sellsword only 1",
        ),
        (race(json!({"flags": ["wings"]})), "not among the flags"),
        (race(json!({"figure": "race_orc"})), "not among the figures"),
        (
            race(json!({"names": {"given": []}})),
            "names: has no given names",
        ),
        (
            race(json!({"names": {"given": ["Al", "B\no", "Cedric"]}})),
            "control characters",
        ),
        (race(json!({"names": {"given": ["Al", " "]}})), "a name"),
        (
            race(json!({"faces": []})),
            "faces: needs at least one build",
        ),
        (
            race(json!({"effects": [{"op": "add", "to": "dodg", "amount": 1}]})),
            "effects[0]: unknown channel `dodg`",
        ),
    ] {
        let path = format!("salt/{}", entry.0);
        let errors = errors(&[&BASE, &salt([entry])]);
        assert!(
            errors.iter().all(|error| error.starts_with(&path)),
            "{errors:?}"
        );
        assert!(errors.concat().contains(expected), "{expected}: {errors:?}");
    }
}

#[test]
fn one_past_the_limit_is_refused() {
    for (kind, model, room) in [
        ("races", "elf", RaceDef::MOST - shipped().races.len()),
        (
            "callings",
            "reaver",
            CallingDef::MOST - shipped().callings.len(),
        ),
    ] {
        let copies = |count| {
            salt((0..count).map(|number| copy(kind, model, &format!("n{number}"), json!({}))))
        };
        assert_eq!(errors(&[&BASE, &copies(room)]), [""; 0]);
        assert!(errors(&[&BASE, &copies(room + 1)])[0].contains("is one too many"));
    }
}

#[test]
fn a_patch_may_change_a_race_under_the_games_captains() {
    let patch = json!({"patch": "human", "wants_bonus_skill": false});
    let content = checked([file("world/races/human_patch.json", patch)]);
    let captains = ready_captains(&content, &deserter());
    assert!(!captains.is_empty() && captains.iter().all(|(captain, _)| captain.race != "human"));
}

#[test]
fn a_mod_of_the_first_release_keeps_its_names_faces_gear_and_talents() {
    let knife = json!({
        "id": "knife", "name": "Knife", "blurb": "Sharp.", "slot": "charm", "weight": 1,
        "issued_to": ["Sellsword"], "effects": [],
    });
    let faces = json!({"slots": {"crowns": ["crown"]}, "races": {"elf": [{"draws": [{"one_of": ["crown"]}]}]}});
    let content = checked([
        file(
            "world/races/elf_patch.json",
            json!({"patch": "elf", "blurb": "Tall."}),
        ),
        file(
            "world/names.json",
            json!({"$schema": "", "Elf": {"given": ["Ivy"]}}),
        ),
        file(
            "world/glossary.json",
            json!({"talents": {"rally": {"blurb": "Shout."}}}),
        ),
        file("people/faces.json", faces),
        file(
            "people/items.json",
            json!([knife, {"patch": "sword", "issued_to": ["reaver"]}]),
        ),
        file(
            "people/techniques.json",
            json!([{"patch": "cleave", "learned": {"talent": "rally"}}]),
        ),
    ]);
    let elf = "elf".into();
    assert_eq!(content.races.or_stand_in(&elf).blurb().to_string(), "Tall.");
    let name = suggest_name(&content, Some(&elf), 1);
    assert!(
        name.starts_with("Ivy ") && content.faces.slots.contains_key("crowns"),
        "{name}"
    );
    let face = FaceDef {
        race: elf,
        seed: 0,
        parts: Vec::new(),
    };
    assert_eq!(
        json!(Face::written(&content, &face).parts),
        json!(["crown"])
    );

    let campaign = start(&content, "elf", "sellsword");
    let has = |id: &str| leader(&campaign).gear.iter().any(|item| item.kind == id);
    assert!(has("salt:knife") && has("pick") && !has("sword"));
    assert!(leader(&campaign).techniques.contains_key("cleave"));
    let view = CreationView::new(&content, &deserter(), &Draft::default());
    assert_eq!(view.callings[0].choice.hint.to_string(), "Shout.");
}

#[test]
fn a_bad_names_file_of_the_first_release_is_named() {
    for (names, expected) in [
        (json!([]), "must be an object"),
        (json!({"elv": {"given": ["Ivy"]}}), "the nearest is `elf`"),
        (json!({"elf": {"given": []}}), "has no given names"),
    ] {
        let errors = errors(&[&BASE, &salt([file("world/names.json", names)])]).concat();
        assert!(
            errors.starts_with("salt/world/names.json") && errors.contains(expected),
            "{errors}"
        );
    }
}

#[test]
fn slow_the_bot_plays_them_and_a_save_outlives_their_mod() {
    let play = |content: &Content, campaign: &mut Campaign, last_day: u64| {
        let mut bot = Bot::default();
        trial::play(content, campaign, |campaign| {
            (campaign.clock().day() <= last_day).then(|| bot.next(content, campaign))?
        })
    };
    let mut campaign = start(&SALTED, "salt:saltborn", "salt:alchemist");
    let trial = play(&SALTED, &mut campaign, 2);
    assert!(trial.stuck_on.is_none() && trial.battles > 0, "{trial:?}");

    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path());
    store
        .save("salted", &Run::new(campaign), SnapshotReason::Automatic, 0)
        .unwrap();
    let run: Run = store.load("salted").unwrap().stored.document;
    assert!(
        run.summary(shipped())
            .to_string()
            .starts_with("Saltborn · Alchemist")
    );
    let mut campaign = run.campaign().clone();
    assert!(!Face::of(shipped(), leader(&campaign)).parts.is_empty());
    assert!(!OpeningView::new(shipped(), &campaign).pages.is_empty());
    assert!(
        !PersonView::new(shipped(), &campaign, PersonId::LEADER)
            .unwrap()
            .sheet_pages()
            .is_empty()
    );

    let trial = play(shipped(), &mut campaign, u64::MAX);
    assert!(
        trial.stuck_on.is_none() && trial.fate.is_some(),
        "{trial:?}"
    );
    assert_eq!(*leader(&campaign).character.race(), "salt:saltborn");
    let summary = &ChronicleView::new(&SALTED, &campaign).people[0].summary;
    assert!(summary.to_string().starts_with("Saltborn · Alchemist"));
}
