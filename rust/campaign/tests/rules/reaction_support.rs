//! Helpers for tests of perks, ties and marks in battle: a party that has only what the test gives.

use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::tables::Pool;
use starmarch_campaign::state::{Event, FighterEvent, FighterId, PersonId, ReactionSource};

use crate::battle_support::{DEFEND, add_dummy, fighter_events, idle, sure_hit};
use crate::game::Game;
use crate::story_support::{crew, definition, merged, parsed};

/// A party with no reactions, marks or ties to come by. Its leader knows the `trick`, and the foe
/// `dummy` makes `foes_move`. The status `tagged` does nothing.
pub fn party(companions: usize, trick: Value, foes_move: Value) -> Game {
    let mut game = crew(companions).changed(|content| {
        add_dummy(content, foes_move, &[]);
        content.battle.basics.tackle.never_misses = true;
        content
            .battle
            .statuses
            .push(parsed(definition("tagged", json!({}))));
        let people = &mut content.people;
        people.techniques.push(parsed(technique_def(
            "trick",
            json!({"skill": ["athletics", 0]}),
            trick,
        )));
        people.perks.clear();
        people.ties.clear();
        people
            .items
            .iter_mut()
            .for_each(|item| item.reactions.clear());
        for definition in &mut people.traits {
            definition.reactions.clear();
            definition.earned = None;
        }
    });
    game.set(PersonId::LEADER, "techniques", json!({"trick": 0}));
    game
}

/// As [`party`], where the trick fells every foe and the dummy does nothing.
pub fn unbeatable(companions: usize) -> Game {
    party(
        companions,
        merged(sure_hit(30_000), json!({"target": "foes"})),
        idle(),
    )
}

pub fn technique_def(id: &str, learned: Value, action: Value) -> Value {
    definition(
        id,
        json!({"learned": learned, "proof": 0, "trains": "athletics", "move": action}),
    )
}

/// A reaction that tags its bearer, unless `fields` say otherwise.
pub fn reaction(on: &str, fields: Value) -> Value {
    merged(
        json!({"text": "So.", "on": on, "whom": "bearer", "does": [{"status": "tagged"}]}),
        fields,
    )
}

impl Game {
    /// Gives someone a perk for each reaction, whose id is that of its trigger.
    pub fn reacting(self, id: PersonId, reactions: &[Value]) -> Self {
        let ids = Vec::from_iter(
            reactions
                .iter()
                .map(|reaction| reaction["on"].as_str().unwrap()),
        );
        let perks = ids.iter().zip(reactions).map(|(id, reaction)| {
            parsed(definition(
                id,
                json!({"skill": "stealth", "reactions": [reaction]}),
            ))
        });
        let mut game = self.changed(|content| content.people.perks.extend(perks));
        game.set(id, "perks", json!(ids));
        game
    }

    /// Begins a battle against dummies, and plays on to the leader's turn.
    pub fn against_dummies(self, count: usize) -> Self {
        let mut game = self.against(&vec!["dummy"; count]);
        game.wait_for_the_leader();
        game
    }

    /// Has the leader act, and the others Defend until the leader's next turn.
    pub fn round(&mut self, command: BattleCommand) -> Vec<Event> {
        let mut events = self.battle_command(command);
        events.extend(self.wait_for_the_leader());
        events
    }

    fn wait_for_the_leader(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while self.result().is_none() && self.field().battle.actor != self.fighter(PersonId::LEADER)
        {
            events.extend(self.battle_command(DEFEND));
        }
        events
    }

    pub fn fighter(&self, id: PersonId) -> FighterId {
        self.field().fighter_of(id).unwrap()
    }

    /// Puts each of these fighters in a lane and a rank.
    pub fn placed(self, cells: &[(FighterId, u8, u8)]) -> Self {
        cells
            .iter()
            .fold(self, |game, &(id, lane, rank)| game.put(id, lane, rank))
    }

    pub fn leave_health(&mut self, id: PersonId, health: i64) {
        let (_, maximum) = self.field().pool(self.fighter(id), Pool::Health);
        self.set(id, "strain", json!({"health": maximum - health}));
    }

    pub fn tagged(&self) -> Vec<FighterId> {
        let field = self.field();
        field
            .everyone()
            .filter(|&id| field.fighter(id).statuses.contains_key("tagged"))
            .collect()
    }
}

/// Lists the ids of what has set off a fighter's reactions.
pub fn fired(events: &[Event], id: FighterId) -> Vec<&str> {
    let sources = fighter_events(events, id)
        .into_iter()
        .filter_map(|event| match event {
            FighterEvent::ReactionFired(source, _) => Some(match source {
                ReactionSource::Perk(id) => id.as_str(),
                ReactionSource::Item(id) => id.as_str(),
                ReactionSource::Trait(id) => id.as_str(),
                ReactionSource::Tie(id) => id.as_str(),
            }),
            _ => None,
        });
    sources.collect()
}
