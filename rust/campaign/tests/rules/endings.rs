//! The last event, the ending that is shown, and each companion's line.

use serde_json::{Value, json};
use starmarch_campaign::common::refusal::{Refusal, SagaRefusal};
use starmarch_campaign::common::tables::CampaignEnding;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::PersonId;
use starmarch_campaign::story::ending;
use starmarch_campaign::strategy::strongholds;

use crate::game::Game;
use crate::story_support::{FIRST, SECOND, choice, crew, definition, event, merged, parsed};

impl Game {
    /// Takes worlds until the seat falls.
    pub fn take_the_seat(&mut self) {
        let mut plain = self.planets().into_iter();
        while self.campaign.saga().fate.is_none() {
            let target = strongholds::targets(self.content, &self.campaign).pop();
            let planet = target
                .map(|(_, planet)| planet)
                .or_else(|| plain.find(|planet| !self.campaign.is_conquered(&planet.id())));
            let planet = planet.unwrap();
            self.land_on(&planet);
            for index in 0..planet.capture_points.into() {
                self.run(Command::CapturePoint {
                    planet: planet.id(),
                    index,
                });
            }
        }
    }

    pub fn ended_as(mut self, fate: &str, flags: &[&str]) -> Self {
        self.edit(|campaign| {
            campaign["saga"]["fate"] = json!(fate);
            campaign["saga"]["flags"] = json!(flags);
        });
        self
    }

    pub fn ending_shown(&self) -> Option<String> {
        ending::shown(self.content, &self.campaign).map(|ending| ending.id.to_string())
    }
}

fn with_variants(game: Game) -> Game {
    let variant = |id, facts| definition(id, merged(json!({"emblem": "ui/victory"}), facts));
    let variants: Vec<_> = parsed([
        variant(
            "ashes",
            json!({"when": [{"ending": "victory"}, {"flag": "burned"}], "unless": [{"flag": "rained"}]}),
        ),
        variant(
            "smoke",
            json!({"when": [{"ending": "victory"}, {"flag": "burned"}]}),
        ),
    ]);
    game.changed(|content| content.saga.endings.extend(variants))
}

#[test]
fn the_first_ending_whose_facts_hold_is_shown_in_place_of_the_plain_one() {
    let game = with_variants(crew(0));
    assert_eq!(game.ending_shown(), None);
    let shown = |fate, flags| game.clone().ended_as(fate, flags).ending_shown().unwrap();
    assert_eq!(shown("victory", &[]), "victory");
    assert_eq!(shown("victory", &["burned"]), "ashes");
    assert_eq!(shown("victory", &["burned", "rained"]), "smoke");
    assert_eq!(shown("mutiny", &["burned"]), "mutiny");
}

#[test]
fn the_event_at_the_victory_decides_the_ending_and_nothing_follows_it() {
    let brings = json!([{"flag": "burned"}, {"fight": ["levy"]}]);
    let seat = event(
        "seat",
        json!({"at": ["victory"], "choices": [choice(brings)]}),
    );
    let mut game = with_variants(crew(0).with_events(&[seat]));
    game.take_the_seat();
    assert_eq!(
        (game.campaign.saga().fate, game.story()),
        (Some(CampaignEnding::Victory), Some("seat"))
    );
    assert_eq!(game.settle(0), None);
    assert_eq!(game.ending_shown().unwrap(), "ashes");
    assert_eq!(
        game.attempt(Command::TakeOff),
        Err(Refusal::Saga(SagaRefusal::Ended))
    );
}

#[test]
fn each_companion_gets_the_first_line_that_fits_and_that_nobody_else_has() {
    let line = |id: &str, fields: Value| {
        merged(
            json!({"id": id, "text": format!("{{name}}: {id}, {{leader}}.")}),
            fields,
        )
    };
    let lines = [
        line("lost", json!({"when": [{"ending": "caught"}]})),
        line("buried", json!({"who": "dead"})),
        line("odd", json!({"is": [{"trait": "odd"}]})),
        line("farmed", json!({})),
        line("sailed", json!({})),
    ];
    let mut game = crew(5).changed(|content| content.saga.epilogues = parsed(lines));
    game.befall(FIRST, json!(["dies"]));
    game.set(PersonId(3), "traits", json!(["odd"]));
    let game = game.ended_as("victory", &[]);
    let given = ending::epilogues(game.content, &game.campaign);
    assert_eq!(
        Vec::from_iter(given.iter().map(|(id, line)| (id.0, line.id.as_str()))),
        [
            (1, "buried"),
            (2, "farmed"),
            (3, "odd"),
            (4, "sailed"),
            (5, "farmed")
        ]
    );
    let [name, leader] = [SECOND, PersonId::LEADER].map(|id| game.short_name(id));
    assert_eq!(
        game.chronicle().people[2].fate.to_string(),
        format!("{name}: farmed, {leader}.")
    );
}
