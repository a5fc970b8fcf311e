//! What the music is told.

use serde_json::json;
use starmarch_campaign::common::motion::LEAGUE;
use starmarch_campaign::content::Mood;
use starmarch_campaign::strategy::hunters::{BOARDING_RANGE, HUNTER_SIGHT};
use starmarch_campaign::view::mood::hunter_nearness;

use crate::game::Game;

#[test]
fn a_hunter_is_heard_more_as_it_nears_and_only_while_it_hunts() {
    let mut game = Game::new(1);
    assert_eq!(hunter_nearness(&game.campaign), 0);
    let distances = [9 * LEAGUE, 2 * LEAGUE, HUNTER_SIGHT, BOARDING_RANGE, 0];
    let heard = distances.map(|distance| {
        game.put_hunter(distance);
        hunter_nearness(&game.campaign)
    });
    assert_eq!(heard, [0, 34, 80, 100, 100]);
    for task in ["refitting", "crippled"] {
        game.edit(|campaign| campaign["hunt"]["hunters"][0]["task"] = json!(task));
        assert_eq!(hunter_nearness(&game.campaign), 0, "{task}");
    }
}

#[test]
fn bosses_and_endings_have_moods_of_their_own() {
    let mood_after = |change: &dyn Fn(&mut Game)| {
        let mut game = Game::new(1);
        change(&mut game);
        Mood::of(game.content, &game.campaign)
    };
    assert_eq!(mood_after(&|_| {}), Mood::Sky);
    for (foe, mood) in [("levy", Mood::Battle), ("margrave", Mood::Boss)] {
        assert_eq!(mood_after(&|game| game.fight(&["levy", foe], 1)), mood);
    }
    for (fate, mood) in [("victory", Mood::Victory), ("mutiny", Mood::Defeat)] {
        let end = |game: &mut Game| game.edit(|campaign| campaign["saga"]["fate"] = json!(fate));
        assert_eq!(mood_after(&end), mood);
    }
}
