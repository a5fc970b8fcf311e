//! What the character screen and the camp screen say.

use serde_json::json;
use starmarch_campaign::common::board::Cell;
use starmarch_campaign::common::tables::{Channel, Pool};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{Catalogue, Definition, ItemId};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Item, PersonId, Stats};
use starmarch_campaign::view::character::roster;
use starmarch_campaign::view::pages::{
    Comparison, Entry, Page, PersonView, Section, Verdict, search,
};

use crate::game::{Game, content_with, peaceful, remove_threats};

const LEADER: PersonId = PersonId::LEADER;
const RECRUIT: PersonId = PersonId(1);

fn company_of(recruits: usize) -> Game {
    let mut game = Game::with(peaceful(), 1);
    game.recruit(recruits);
    game
}

fn view(game: &Game, id: PersonId) -> PersonView<'_> {
    PersonView::new(game.content, &game.campaign, id).unwrap()
}

fn first_page(game: &Game, id: PersonId) -> Page {
    view(game, id).sheet_pages().remove(0)
}

fn camp_page(game: &Game, title: &str) -> Page {
    let mut pages = view(game, LEADER).camp_pages().into_iter();
    pages.find(|page| page.title.to_string() == title).unwrap()
}

fn under(page: &Page, title: &str) -> Vec<Entry> {
    let sections = page
        .all_sections()
        .filter(|section| section.title.to_string().starts_with(title));
    sections
        .flat_map(|section| section.entries.clone())
        .collect()
}

fn titled(entries: &[Entry], title: &str) -> Entry {
    let found = entries
        .iter()
        .find(|entry| entry.title.to_string() == title);
    found
        .unwrap_or_else(|| panic!("no {title} in {entries:#?}"))
        .clone()
}

fn row(comparison: &Comparison, label: &str) -> Vec<(String, Option<Verdict>)> {
    let row = comparison
        .rows
        .iter()
        .find(|row| row.label.to_string() == label);
    let cells = row.unwrap_or_else(|| panic!("no {label}")).cells.iter();
    cells
        .map(|cell| (cell.text.to_string(), cell.verdict))
        .collect()
}

fn stow(game: &mut Game, kind: &str, quality: u32) {
    let item = json!(Item::new(&ItemId::from(kind), quality));
    game.edit(|campaign| {
        campaign["company"]["hold"]
            .as_array_mut()
            .unwrap()
            .push(item)
    });
}

fn weapon_of(game: &Game) -> usize {
    let items = &game.content.people.items;
    let is_weapon = |item: &Item| {
        items.by_id(&item.kind).unwrap().slot == starmarch_campaign::content::Slot::Weapon
    };
    game.leader().gear.iter().position(is_weapon).unwrap()
}

fn tie(game: &mut Game, is_grudge: bool) -> String {
    let mut ties = game.content.people.ties.iter();
    let kind = ties.find(|tie| tie.is_grudge == is_grudge).unwrap();
    game.edit(|campaign| {
        campaign["company"]["ties"] = json!([{"kind": kind.id, "people": [0, 1]}])
    });
    game.content
        .people
        .techniques
        .name_of(&kind.joint_move)
        .to_string()
}

/// Every text of a section, with those of each detail.
fn words_of(section: &Section) -> Vec<String> {
    let mut texts = vec![&section.title, &section.note, &section.if_empty];
    for entry in &section.entries {
        texts.extend([&entry.title, &entry.value, &entry.summary, &entry.blurb]);
        texts.extend(
            entry
                .lines
                .iter()
                .flat_map(|line| [&line.label, &line.value]),
        );
        texts.extend(entry.actions.iter().map(|action| &action.label));
        for row in entry.comparison.iter().flat_map(|table| &table.rows) {
            texts.extend(row.cells.iter().map(|cell| &cell.text).chain([&row.label]));
        }
    }
    texts.into_iter().map(ToString::to_string).collect()
}

#[test]
fn the_first_page_introduces_the_person_and_lists_no_channel() {
    let game = company_of(1);
    let page = first_page(&game, RECRUIT);
    let introduction = page.introduction.clone().unwrap();
    let name = game.person(RECRUIT).short_name().to_string();
    assert!(introduction.who.to_string().starts_with(&name));
    let harm = Stats::of(game.content, game.person(RECRUIT)).get(Channel::Damage);
    assert!(
        introduction
            .fighting
            .to_string()
            .contains(&format!("does {harm} harm"))
    );
    for entry in page.sections.iter().flat_map(|section| &section.entries) {
        for channel in &game.content.people.channels {
            let shown = format!("{} {}", entry.title, entry.summary);
            assert!(!shown.contains(&channel.name().to_string()), "{shown}");
        }
    }
}

#[test]
fn the_figure_wears_what_is_equipped() {
    let mut game = company_of(0);
    let figures = |game: &Game| {
        first_page(game, LEADER)
            .introduction
            .unwrap()
            .figure
            .figures
    };
    let armed = figures(&game);
    game.order(Order::Unequip {
        person: LEADER,
        item: weapon_of(&game),
    });
    assert_eq!(figures(&game), armed[..armed.len() - 1]);
}

#[test]
fn each_trouble_says_what_mends_it_and_its_order_does() {
    let mut game = company_of(0);
    let wrong = |game: &Game| under(&first_page(game, LEADER), "What is wrong");
    assert_eq!(wrong(&game), []);
    let weapon = weapon_of(&game);
    game.edit(|campaign| {
        let leader = &mut campaign["company"]["people"][0];
        leader["strain"] = json!({"health": 2});
        leader["gear"][weapon]["wear"] = json!(100);
        let ailment = json!({"left": 2000, "is_tended": false});
        leader["ailments"] = json!({"hungry": ailment, "burned_hands": ailment, "warded": ailment});
    });
    let troubles = wrong(&game);
    assert_eq!(troubles.len(), 4, "a boon is no trouble");
    assert!(
        titled(&troubles, "Hungry")
            .summary
            .to_string()
            .contains("supplies")
    );
    assert!(
        titled(&troubles, "Burned Hands")
            .summary
            .to_string()
            .contains("Scarred Hands")
    );

    game.order(troubles[3].actions[0].order.clone());
    assert!(!game.leader().gear[weapon].is_broken());
    game.order(titled(&troubles, "A little hurt").actions[0].order.clone());
    assert_eq!(game.stats().strain(game.leader(), Pool::Health), 0);
}

#[test]
fn a_waiting_offer_shows_three_perks_and_one_is_taken_from_it() {
    let mut game = company_of(0);
    game.edit(|campaign| campaign["company"]["people"][0]["perk_choices"] = json!([null]));
    let offer = under(&first_page(&game, LEADER), "Choose one perk");
    assert_eq!(offer.len(), 3);
    game.order(offer[1].actions[0].order.clone());
    let page = first_page(&game, LEADER);
    assert_eq!(under(&page, "Choose one perk"), []);
    assert_eq!(under(&page, "Known for")[0].title, offer[1].title);
    assert_eq!(view(&game, LEADER).perks().entries[0].lines, offer[1].lines);
}

#[test]
fn an_open_breakthrough_and_the_nearest_rank_are_offered() {
    let mut game = company_of(0);
    game.edit(|campaign| {
        let skill = |progress| json!({"progress": progress, "lifts": 0, "practised": 0});
        campaign["company"]["people"][0]["skills"] =
            json!({"arcana": skill(36_000), "stealth": skill(17_000), "survival": skill(7_000)});
    });
    let next = under(&first_page(&game, LEADER), "What to choose next");
    let titles = Vec::from_iter(next.iter().map(|entry| entry.title.to_string()));
    assert_eq!(
        titles,
        ["Break through in arcana", "Reach rank 2 in stealth"]
    );
}

#[test]
fn only_better_gear_is_suggested_and_its_comparison_comes_true() {
    let mut game = company_of(0);
    let own = game.leader().gear[weapon_of(&game)].kind.clone();
    let suggested = |game: &Game| {
        let next = under(&first_page(game, LEADER), "What to choose next");
        next.into_iter().find(|entry| entry.comparison.is_some())
    };
    stow(&mut game, own.as_str(), 1);
    assert_eq!(suggested(&game), None);
    let worse = view(&game, LEADER)
        .hold()
        .entries
        .remove(0)
        .comparison
        .unwrap();
    assert_eq!(row(&worse, "Damage")[1].1, Some(Verdict::Worse));

    stow(&mut game, own.as_str(), 900);
    let entry = suggested(&game).unwrap();
    let before = game.stats().get(Channel::Damage).to_string();
    game.order(entry.actions[0].order.clone());
    let after = game.stats().get(Channel::Damage).to_string();
    assert_eq!(
        row(&entry.comparison.unwrap(), "Damage"),
        [(before, None), (after, Some(Verdict::Better))]
    );
    assert_eq!(suggested(&game), None);
}

#[test]
fn a_drawback_is_marked_worse_and_a_rare_rule_better() {
    let content = content_with(|content| {
        remove_threats(content);
        let item = json!({
            "id": "cursed", "name": "Cursed", "blurb": "It is.", "slot": "charm", "weight": 1, "is_rare": true,
            "effects": [
                {"op": "add", "to": "event_risk", "amount": 3, "when": ["equipped"]},
                {"op": "tag", "to": "fears_fire", "when": ["equipped"]},
                {"op": "action", "to": "snare", "when": ["equipped"]},
            ],
            "reactions": [{"text": "It rings.", "on": "start", "whom": "foes", "does": []}],
        });
        content
            .people
            .items
            .push(serde_json::from_value(item).unwrap());
    });
    let mut game = Game::with(content, 1);
    stow(&mut game, "cursed", 100);
    let entry = view(&game, LEADER).hold().entries.remove(0);
    assert!(entry.summary.to_string().starts_with("Rare. It rings."));
    let table = entry.comparison.unwrap();
    let labels = [
        "Event risk",
        "Takes extra harm from fire",
        "Can use Snare",
        "In battle",
    ];
    let [better, worse] = [Verdict::Better, Verdict::Worse].map(Some);
    assert_eq!(
        labels.map(|label| row(&table, label)[1].1),
        [worse, worse, better, better]
    );
}

#[test]
fn a_recipe_is_compared_at_the_quality_that_it_is_made_at() {
    let mut game = company_of(0);
    let recipe = titled(&under(&camp_page(&game, "Craft"), "At the"), "Nailed Boots");
    game.order(recipe.actions[0].order.clone());
    let item = game.leader().gear.len() - 1;
    game.order(Order::Equip {
        person: LEADER,
        item,
    });
    let table = recipe.comparison.unwrap();
    assert_eq!(table.heads[0].title.to_string(), "Nothing");
    assert_eq!(
        row(&table, "Quality")[1].0,
        game.leader().gear[item].quality.to_string()
    );
    assert_eq!(
        row(&table, "Move speed")[1].0,
        game.stats().get(Channel::MoveSpeed).to_string()
    );
}

#[test]
fn candidates_stand_beside_the_chosen_person_as_they_will_be() {
    let mut game = company_of(0);
    game.conquer(&game.planets()[0]);
    let lineup = camp_page(&game, "Recruit").lineup.unwrap();
    assert_eq!(lineup.comparison.heads.len(), 3);
    let name = lineup.section.entries[1].title.to_string();
    let found = search(&view(&game, LEADER).camp_pages(), &name, &str::to_owned);
    assert_eq!(found.sections[0].id, "recruits");

    let ore = game.campaign.ore();
    game.order(lineup.section.entries[1].actions[0].order.clone());
    let cell = |label| row(&lineup.comparison, label).remove(2);
    assert_eq!(
        cell("Price").0,
        format!("{} ore", ore - game.campaign.ore())
    );
    let [own, theirs] = [LEADER, RECRUIT].map(|id| view(&game, id).stats.maximum(Pool::Health));
    let verdict = (own != theirs).then_some(if theirs > own {
        Verdict::Better
    } else {
        Verdict::Worse
    });
    assert_eq!(cell("Health"), (theirs.to_string(), verdict));
    assert_eq!(
        cell("Wants").0,
        under(&first_page(&game, RECRUIT), "What ")
            .iter()
            .find(|entry| entry.value.to_string() == "not begun")
            .unwrap()
            .title
            .to_string()
    );
}

#[test]
fn supplies_are_sold_under_port() {
    let game = company_of(1);
    let sells = |title| {
        let page = camp_page(&game, title);
        let mut actions = page
            .all_sections()
            .flat_map(|section| &section.entries)
            .flat_map(|entry| &entry.actions);
        actions.any(|action| action.order == Order::BuySupplies)
    };
    assert_eq!([sells("Port"), sells("Recruit")], [true, false]);
}

#[test]
fn a_want_tells_how_far_its_story_has_come() {
    let mut game = Game::new(1);
    game.edit(|campaign| {
        let mut recruit = campaign["company"]["people"][0].clone();
        recruit["want"] = json!(crate::shipped().people.wants[0].id);
        campaign["company"]["people"]
            .as_array_mut()
            .unwrap()
            .push(recruit);
    });
    let want = |game: &Game| {
        let mut sections = first_page(game, RECRUIT).sections.into_iter();
        sections
            .find(|section| section.id == "want")
            .unwrap()
            .entries
            .remove(0)
    };
    assert_eq!(want(&game).value.to_string(), "not begun");
    let event = &game.content.people.wants[0].begins;
    let cast = json!({"subject": 1, "name": 0});
    game.edit(|campaign| {
        let met = json!({"event": event, "choice": 0, "is_success": true, "by": "", "cast": cast, "planet": ""});
        campaign["saga"]["annals"] = json!([[2, {"met": met}]]);
        campaign["saga"]["sequels"] = json!([{"event": event, "cast": cast, "due": 9999}]);
    });
    assert_eq!(want(&game).value.to_string(), "under way");
    assert!(want(&game).summary.to_string().contains("Day 2: "));
    game.edit(|campaign| campaign["saga"]["sequels"] = json!([]));
    assert_eq!(want(&game).value.to_string(), "over");
}

#[test]
fn a_mark_tells_its_deed() {
    let mut game = company_of(0);
    let mut traits = game.content.people.traits.iter();
    let mark = traits.find(|mark| mark.earned.is_some()).unwrap();
    game.edit(|campaign| {
        campaign["company"]["people"][0]["traits"] = json!([mark.id]);
        campaign["saga"]["annals"] = json!([[3, {"marked": [0, mark.id]}]]);
    });
    let deed = game.campaign.saga().annals[0]
        .1
        .text(game.content, &game.campaign);
    let known = under(&first_page(&game, LEADER), "Known for");
    assert_eq!(known[0].summary.to_string(), format!("Day 3: {deed}"));
}

#[test]
fn a_tie_names_its_partner_move_and_price_and_the_formation_says_where_to_stand() {
    for is_grudge in [false, true] {
        let mut game = company_of(1);
        let joint_move = tie(&mut game, is_grudge);
        let entry = view(&game, LEADER).ties().entries.remove(0);
        assert!(
            entry
                .title
                .to_string()
                .ends_with(&game.person(RECRUIT).short_name().to_string())
        );
        assert!(entry.lines[0].label.to_string().contains("The price: "));
        assert!(
            entry.lines[1]
                .label
                .to_string()
                .starts_with(&format!("{joint_move}: "))
        );
        for (lane, is_beside) in [(1, true), (2, false)] {
            for (person, lane) in [(LEADER, 0), (RECRUIT, lane)] {
                let cell = Cell::new(lane, 2).unwrap();
                if !game
                    .campaign
                    .company()
                    .formation(game.content)
                    .contains(&(person, cell))
                {
                    game.order(Order::SetFormation { person, cell });
                }
            }
            let pairing = under(&camp_page(&game, "Battle"), "Who stands").remove(0);
            assert_eq!(pairing.is_troubled, is_beside == is_grudge);
        }
    }
}

#[test]
fn the_absent_leave_the_roster_and_are_listed_apart() {
    let mut game = company_of(4);
    game.edit(|campaign| {
        for (index, absence) in [(1, "dead"), (2, "captive"), (3, "departed")] {
            campaign["company"]["people"][index]["absence"] = json!(absence);
            campaign["company"]["people"][index]["assignment"] = json!("mission");
        }
    });
    let cards = roster(game.content, &game.campaign);
    assert_eq!(Vec::from_iter(cards.iter().map(|card| card.id.0)), [0, 4]);
    let absent = under(&camp_page(&game, "Crew"), "Captive, gone or dead");
    assert_eq!(
        Vec::from_iter(absent.iter().map(|entry| entry.value.to_string())),
        ["dead", "captive", "gone"]
    );
    assert_eq!(
        under(&first_page(&game, LEADER), "Waiting for rescue"),
        absent[1..2]
    );
}

#[test]
fn no_template_leaves_a_marker_or_an_id_in_its_words() {
    let mut game = company_of(1);
    let people = &game.content.people;
    tie(&mut game, true);
    game.edit(|campaign| {
        let ailment = json!({"left": 100, "is_tended": false});
        let hold = people.items.iter().map(|kind| Item::new(&kind.id, 100));
        campaign["company"]["hold"] = json!(Vec::from_iter(hold));
        let person = &mut campaign["company"]["people"][1];
        person["traits"] = people.traits.iter().map(|each| each.id()).collect();
        person["perks"] = people.perks.iter().map(|each| each.id()).collect();
        person["ailments"] = people
            .ailments
            .iter()
            .map(|each| (each.id(), ailment.clone()))
            .collect();
    });
    game.run(Command::SetOre(1));
    let view = view(&game, RECRUIT);
    let pages = [view.sheet_pages(), view.camp_pages()].concat();
    let texts = Vec::from_iter(pages.iter().flat_map(Page::all_sections).flat_map(words_of));
    assert!(texts.len() > 1000);
    for text in texts {
        let is_misnumbered = format!(" {text}").contains(" 1 points");
        assert!(
            !text.contains(['{', '_']) && !text.contains("..") && !is_misnumbered,
            "{text}"
        );
    }
}
