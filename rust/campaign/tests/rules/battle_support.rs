//! Helpers for battle tests: a party made to order, foes that are written in the test, and ways to
//! play.

use kernel::dice::Dice;
use serde_json::{Value, json};
use starmarch_campaign::battle::BattleSetup;
use starmarch_campaign::battle::{BattleCommand, Battlefield, Bribe};
use starmarch_campaign::common::board::{Cell, Place, Side};
use starmarch_campaign::common::refusal::{BattleRefusal, Refusal};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{Content, TechniqueUnlock};
use starmarch_campaign::person::creation::{construct, random_draft};
use starmarch_campaign::pipeline::{Command, check};
use starmarch_campaign::state::{
    BattleResult, Campaign, Event, FighterEvent, FighterId, MoveId, PersonId, Target,
};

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
    pub fn with_leader(content: &'static Content, calling: &str, seed: i64) -> Self {
        let origin = origin_allowing(&[calling]);
        let leader = construct(
            content,
            &origin,
            random_draft(content, &origin, seed).choices(),
        )
        .unwrap();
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
        self.run(Command::Fight(BattleSetup::plain(
            foes.iter().map(|&id| id.into()).collect(),
            danger,
        )));
    }

    /// Rearranges the battle, as if it had begun that way.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut Value)) {
        self.edit(|campaign| change(&mut campaign["battle"]));
    }

    /// Moves a fighter. A foe's aim moves with it.
    pub fn put(mut self, id: FighterId, lane: u8, rank: u8) -> Self {
        self.rearrange(|battle| battle["fighters"][id.0]["cell"] = json!(cell(lane, rank)));
        self
    }

    pub fn with_feature(mut self, kind: &str, place: Place) -> Self {
        let feature = json!({"kind": kind, "place": place, "wounds": 0});
        self.rearrange(|battle| battle["features"].as_array_mut().unwrap().push(feature));
        self
    }

    /// Has the leader bring only these techniques.
    pub fn bringing(mut self, techniques: &[&str]) -> Self {
        let techniques = techniques.iter().map(|&id| id.into()).collect();
        self.order(Order::SetTechniques {
            person: PersonId::LEADER,
            techniques,
        });
        self
    }

    pub fn place_of(&self, id: FighterId) -> Place {
        self.field().fighter(id).place()
    }

    pub fn battle_refusal(&mut self, command: BattleCommand) -> BattleRefusal {
        match self.attempt(Command::Battle(command)) {
            Err(Refusal::Battle(refusal)) => refusal,
            other => panic!("no battle refusal: {other:?}"),
        }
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

    /// Wins a battle that a test is not about, by leaving one foe with one point of health.
    pub fn win(&mut self) {
        let foe = self.field().standing(Side::Foes).next().unwrap();
        let wounds = self.field().health(foe) - 1;
        self.rearrange(|battle| {
            battle["fighters"]
                .as_array_mut()
                .unwrap()
                .truncate(foe.0 + 1);
            battle["fighters"][foe.0]["who"]["foe"]["wounds"] = json!(wounds);
            battle["fighters"][foe.0]["intent"] = Value::Null;
        });
        assert_eq!(self.fight_to_end(auto), BattleResult::Victory);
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
        target: Some(Target::Fighter(target)),
    }
}

pub fn technique(id: &str, target: Option<FighterId>) -> BattleCommand {
    BattleCommand::Use {
        action: MoveId::Technique(id.into()),
        target: target.map(Target::Fighter),
    }
}

/// The best that tackling alone can do: always whoever is nearest to falling.
pub fn tackle_weakest(field: Battlefield) -> BattleCommand {
    tackle(
        field
            .standing(Side::Foes)
            .min_by_key(|&id| field.health(id))
            .unwrap(),
    )
}

pub fn auto(_: Battlefield) -> BattleCommand {
    BattleCommand::Auto
}

pub fn cell(lane: u8, rank: u8) -> Cell {
    Cell::new(lane, rank).unwrap()
}

pub fn ours(lane: u8, rank: u8) -> Place {
    cell(lane, rank).on(Side::Party)
}

pub fn theirs(lane: u8, rank: u8) -> Place {
    cell(lane, rank).on(Side::Foes)
}

pub fn step(lane: u8, rank: u8) -> BattleCommand {
    BattleCommand::Step(cell(lane, rank))
}

/// Any command that the check allows.
pub fn random_command(field: Battlefield, dice: &mut Dice, may_leave: bool) -> BattleCommand {
    let uses = field.known_moves().into_iter().flat_map(|action| {
        let aims =
            field.target_options(&action, field.action(field.battle.actor, &action).unwrap());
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
    dice.pick(&Vec::from_iter(
        uses.chain(Cell::all().map(BattleCommand::Step))
            .chain(ways_out)
            .filter(is_legal),
    ))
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
    Game::with_leader(content, "sellsword", 1)
}

pub fn slow_attack() -> Value {
    json!({"windup": 200, "never_misses": true, "does": [{"harm": {"amount": 9}}]})
}
