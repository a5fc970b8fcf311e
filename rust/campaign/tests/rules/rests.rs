//! Resting and waiting, and the menu that previews them.

use serde_json::json;
use starmarch_campaign::common::clock::duration_text;
use starmarch_campaign::common::tables::{Pool, RestKind};
use starmarch_campaign::company::Order;
use starmarch_campaign::strategy::hunters::HUNTER_SIGHT;
use starmarch_campaign::view::menu::MenuAction;
use starmarch_campaign::view::sky::rest_menu;

use crate::game::{Game, peaceful};
use crate::hunters::HOUR;

impl Game {
    pub fn wound(&mut self, lost: i64) {
        self.edit(|campaign| campaign["company"]["people"][0]["strain"]["health"] = json!(lost));
    }
}

/// Reads the number that follows `word`, which is 0 if the word is not there.
fn number_after(text: &str, word: &str) -> i64 {
    let text = text.to_lowercase().replace('−', "-");
    let mut words = text.split(' ').skip_while(|other| *other != word);
    words.nth(1).map_or(0, |number| {
        number.trim_end_matches(['%', '.']).parse().unwrap()
    })
}

#[test]
fn each_rest_and_wait_does_exactly_what_the_menu_said() {
    let mut boardings = 0;
    for seed in 0..8 {
        let mut start = Game::new(seed);
        start.conquer(&start.planets()[0]);
        start.build("extractor");
        start.wound(start.pool(Pool::Health) - 1);
        if seed % 2 == 0 {
            start.put_hunter(HUNTER_SIGHT);
        }
        let levels = |game: &Game| {
            [
                ("health", game.pool(Pool::Health)),
                ("ore", game.campaign.ore() as i64),
                ("supplies", game.campaign.company().supplies as i64),
                ("pursuit", game.campaign.saga().pursuit.into()),
            ]
        };
        let options = rest_menu(start.content, &start.campaign).options;
        assert_eq!(options.len(), 4);
        for option in options {
            let (mut game, MenuAction::Send(command)) = (start.clone(), option.action) else {
                panic!("it sends nothing")
            };
            game.run(command);
            let (detail, warning) = (option.detail.to_string(), option.warning.to_string());
            for ((word, before), (_, after)) in levels(&start).into_iter().zip(levels(&game)) {
                assert_eq!(
                    number_after(&detail, word),
                    after - before,
                    "{word} in {detail}"
                );
            }
            if game.campaign.battle().is_some() {
                assert!(
                    warning.contains(&format!("boards you after {}", duration_text(game.now()))),
                    "{warning}"
                );
                boardings += 1;
            } else {
                assert!(!warning.contains("boards you"));
                assert_eq!(option.cost.to_string(), format!("{} h", game.now() / HOUR));
            }
        }
    }
    assert!(boardings >= 4);
}

#[test]
fn no_number_of_short_rests_heals_past_the_stated_share_and_sleep_does() {
    let mut game = Game::with(peaceful(), 1);
    let full = game.pool(Pool::Health);
    let percent = number_after(
        &rest_menu(game.content, &game.campaign).blurb.to_string(),
        "to",
    );
    assert!((1..100).contains(&percent));
    game.wound(full - 1);
    (0..20).for_each(|_| _ = game.order(Order::Rest(RestKind::Short)));
    let (rested, full) = (game.pool(Pool::Health), game.stats().maximum(Pool::Health));
    assert_eq!(rested, full - full * (100 - percent) / 100);
    game.order(Order::Rest(RestKind::Long));
    assert!(game.pool(Pool::Health) > rested);
}
