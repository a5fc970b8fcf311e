//! Helpers for battle tests: a party made to order, foes that are written in the test, and ways to
//! play.

use kernel::dice::Dice;
use serde_json::{Value, json};
use starmarch_campaign::battle::{BattleCommand, Battlefield, Bribe};
use starmarch_campaign::common::tables::{Calling, Table};
use starmarch_campaign::content::{Content, TechniqueUnlock};
use starmarch_campaign::person::creation::{construct, random_draft};
use starmarch_campaign::pipeline::{Command, check};
use starmarch_campaign::state::{BattleResult, Campaign, Event, FighterEvent, FighterId, MoveId};

use crate::game::{Game, content_with};
use crate::origin_allowing;

pub const LEADER: FighterId = FighterId(0);
/// The first foe of a leader who fights alone.
pub const FOE: FighterId = FighterId(1);
pub const DEFEND: BattleCommand = BattleCommand::Use {
    action: MoveId::Defend,
    target: None,
};

impl Game {
    pub fn with_leader(content: &'static Content, calling: Calling, seed: i64) -> Self {
        let origin = origin_allowing(&[calling.id()]);
        let leader = construct(&origin, random_draft(content, &origin, seed).choices()).unwrap();
        Self {
            content,
            campaign: Campaign::begin(content, &origin, leader),
        }
    }

    pub fn with_party(mut self, size: usize) -> Self {
        if size > 1 {
            self.recruit(size - 1);
        }

        self
    }

    pub fn against(mut self, foes: &[&str]) -> Self {
        self.fight(foes, 1);
        self
    }

    pub fn fight(&mut self, foes: &[&str], danger: u32) {
        self.run(Command::Fight {
            foes: foes.iter().map(|&id| id.into()).collect(),
            danger,
        });
    }

    pub fn field(&self) -> Battlefield<'static, '_> {
        Battlefield::of(self.content, &self.campaign).unwrap()
    }

    pub fn battle_command(&mut self, command: BattleCommand) -> Vec<Event> {
        self.run(Command::Battle(command))
    }

    pub fn result(&self) -> Option<BattleResult> {
        self.field()
            .battle
            .ending
            .as_ref()
            .map(|ending| ending.verdict)
    }

    /// Plays to the ending, and stays on it.
    pub fn fight_to_end(
        &mut self,
        mut policy: impl FnMut(Battlefield) -> BattleCommand,
    ) -> BattleResult {
        for _ in 0..3000 {
            if let Some(result) = self.result() {
                return result;
            }
            let command = policy(self.field());
            self.battle_command(command);
        }
        panic!("the battle never ended: {:?}", self.campaign.battle());
    }
}

pub fn tackle(target: FighterId) -> BattleCommand {
    BattleCommand::Use {
        action: MoveId::Tackle,
        target: Some(target),
    }
}

pub fn technique(id: &str, target: Option<FighterId>) -> BattleCommand {
    BattleCommand::Use {
        action: MoveId::Technique(id.into()),
        target,
    }
}

/// The best that tackling alone can do: always whoever is nearest to falling.
pub fn tackle_weakest(field: Battlefield) -> BattleCommand {
    let targets = field
        .target_options(&field.content.battle.basics.tackle)
        .into_iter()
        .flatten();
    tackle(targets.min_by_key(|&id| field.health(id)).unwrap())
}

/// Any command that the check allows.
pub fn random_command(field: Battlefield, dice: &mut Dice, may_leave: bool) -> BattleCommand {
    let uses = field.known_moves().into_iter().flat_map(|action| {
        let aims = field.target_options(field.action(field.battle.actor, &action).unwrap());
        aims.into_iter().map(move |target| BattleCommand::Use {
            action: action.clone(),
            target,
        })
    });
    let ways_out = [
        BattleCommand::Run,
        BattleCommand::Bribe(Bribe::Full),
        BattleCommand::Bribe(Bribe::Low),
    ]
    .into_iter()
    .filter(|_| may_leave);
    let is_legal = |command: &BattleCommand| {
        check(
            field.content,
            field.campaign,
            &Command::Battle(command.clone()),
        )
        .is_ok()
    };
    dice.pick(&Vec::from_iter(uses.chain(ways_out).filter(is_legal)))
        .unwrap()
        .clone()
}

/// Everyone knows all of their calling's techniques, and those of every skill.
pub fn all_techniques_known() -> &'static Content {
    content_with(|content| {
        for technique in &mut content.people.techniques {
            technique.proof = 0;
            if let TechniqueUnlock::Skill(_, rank) = &mut technique.learned {
                *rank = 0;
            }
        }
    })
}

/// Adds `dummy`, a foe that takes a great deal of beating and has this one move.
pub fn add_dummy(content: &mut Content, action: Value, effects: &[Value]) {
    let health = json!({"op": "add", "to": "max_health", "amount": 5000});
    let dummy = json!({
        "id": "dummy", "name": "Dummy", "blurb": "Straw.", "emblem": "levy", "threat": 1,
        "effects": Vec::from_iter([&health].into_iter().chain(effects)),
        "habits": [{"name": "Flail", "move": action}],
    });
    content
        .battle
        .foes
        .push(serde_json::from_value(dummy).unwrap());
}

pub fn with_dummy(action: Value, effects: &[Value]) -> &'static Content {
    content_with(|content| add_dummy(content, action, effects))
}

pub fn sure_hit(amount: i64) -> Value {
    json!({"never_misses": true, "does": [{"harm": {"amount": amount}}]})
}

pub fn idle() -> Value {
    json!({"target": "itself", "does": ["cleanse"]})
}

pub fn fighter_events(events: &[Event], of: FighterId) -> Vec<&FighterEvent> {
    let own = events.iter().filter_map(|event| match event {
        Event::Battle(id, event) if *id == of => Some(event),
        _ => None,
    });
    own.collect()
}

pub fn damage_to(events: &[Event], id: FighterId) -> i64 {
    let harm = |event: &FighterEvent| match event {
        FighterEvent::Harmed { amount, .. } => *amount,
        _ => 0,
    };
    fighter_events(events, id).into_iter().map(harm).sum()
}

pub fn sellsword(content: &'static Content) -> Game {
    Game::with_leader(content, Calling::Sellsword, 1)
}

pub fn slow_attack() -> Value {
    json!({"windup": 200, "never_misses": true, "does": [{"harm": {"amount": 9}}]})
}
