//! Marks: the traits that deeds earn, each for one person.

use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::state::{ChronicleEntry, PersonId};

use crate::battle_support::{DEFEND, technique};
use crate::game::Game;
use crate::reaction_support::unbeatable;
use crate::story_support::{definition, parsed};

impl Game {
    /// Has the leader of an [`unbeatable`] party fell these foes, and closes the battle.
    pub fn fell_all(&mut self, foes: &[&str]) {
        self.fight(foes, 1);
        while self.result().is_none() {
            let is_leader = self.field().battle.actor == self.fighter(PersonId::LEADER);
            self.battle_command(if is_leader {
                technique("trick", None)
            } else {
                DEFEND
            });
        }
        self.battle_command(BattleCommand::Leave);
    }
}

fn with_marks(companions: usize, ids: &[&str], earned: Value) -> Game {
    let mark = |id: &&str| {
        parsed(definition(
            id,
            json!({"group": "acquired", "effects": [], "earned": earned}),
        ))
    };
    unbeatable(companions).changed(|content| content.people.traits.extend(ids.iter().map(mark)))
}

fn marks(game: &Game) -> Vec<(PersonId, &str)> {
    let annals = game.campaign.saga().annals.iter();
    let marks = annals.filter_map(|(_, entry)| match entry {
        ChronicleEntry::Marked(id, mark) if ["bold", "grim", "loud"].contains(&mark.as_str()) => {
            Some((*id, mark.as_str()))
        }
        _ => None,
    });
    marks.collect()
}

fn holders(game: &Game, mark: &str) -> usize {
    let people = game.campaign.company().people.iter();
    people.filter(|person| person.traits.contains(mark)).count()
}

#[test]
fn a_deed_that_all_share_gives_each_mark_to_one_person_and_never_again() {
    let mut game = with_marks(2, &["bold", "grim"], json!({"on": "victory"}));
    game.wait_days(1);
    game.fell_all(&["dummy"]);
    let [(bold, _), (grim, _)] = marks(&game)[..] else {
        panic!("{:?}", marks(&game))
    };
    assert_ne!(bold, grim);
    assert_eq!([holders(&game, "bold"), holders(&game, "grim")], [1, 1]);
    game.befall(bold, json!([{"loses": "bold"}]));
    game.wait_days(1);
    game.fell_all(&["dummy"]);
    assert_eq!(holders(&game, "bold"), 0);
}

#[test]
fn a_mark_that_a_story_has_given_is_not_earned_by_another() {
    let mut game = with_marks(1, &["bold"], json!({"on": "slaughter"}));
    game.befall(PersonId(1), json!([{"trait": "bold"}]));
    game.wait_days(1);
    game.fell_all(&["dummy"; 3]);
    assert_eq!(holders(&game, "bold"), 1);
}

#[test]
fn a_mark_goes_to_the_doer_once_they_have_done_it_often_enough() {
    let earned = json!({"on": "slaughter", "times": 2, "text": "{name} did it twice."});
    let mut game = with_marks(2, &["bold"], earned);
    game.wait_days(1);
    game.fell_all(&["dummy"; 3]);
    game.fell_all(&["dummy"; 2]);
    assert_eq!(marks(&game), []);
    game.fell_all(&["dummy"; 3]);
    assert_eq!(marks(&game), [(PersonId::LEADER, "bold")]);
    assert!(game.chronicle_text().contains(&format!(
        "{} did it twice.",
        game.short_name(PersonId::LEADER)
    )));
}

#[test]
fn a_person_earns_one_mark_a_day_and_two_in_all() {
    let mut game = with_marks(0, &["bold", "grim", "loud"], json!({"on": "victory"}));
    game.edit(|campaign| campaign["saga"]["annals"] = json!([]));
    let counts = [0, 0, 1, 1].map(|days| {
        game.wait_days(days);
        game.fell_all(&["dummy"]);
        marks(&game).len()
    });
    assert_eq!(counts, [1, 1, 2, 2]);
}
