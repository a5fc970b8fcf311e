//! Picks out, from a command's events, the happenings that scripts are told of.

use std::collections::BTreeMap;

use kernel::text::Text;

use crate::common::clock::Clock;
use crate::common::tables::{BattleResult, CampaignEnding};
use crate::content::{Catalogue, Content, FoeId, StoryEventId};
use crate::state::{
    Campaign, Event, FighterEvent, FighterId, FighterKind, Person, PersonId, SagaEvent,
};

/// Something that happened in plain view of the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A battle began against these foes.
    BattleStarted(Vec<FoeId>),
    /// A fighter took damage. Poison, a fall or a reaction has no attacker.
    Blow {
        attacker: Option<Combatant>,
        target: Combatant,
        damage: i64,
    },
    BattleEnded(BattleResult),
    ChoiceMade {
        event: StoryEventId,
        choice: usize,
        is_success: bool,
    },
    DayBegan(u64),
    Recruited(PersonId),
    CampaignEnded(CampaignEnding),
}

/// A fighter, as they were at a blow. A later foe may take over the same id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combatant {
    pub id: FighterId,
    pub who: Identity,
}

/// Who a fighter is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    Person(PersonId),
    Foe(FoeId),
}

/// The little of a campaign that is needed to make sense of its next command's events.
pub struct Onlooker {
    clock: Clock,
    people: usize,
    has_ended: bool,
    fighters: BTreeMap<FighterId, Identity>,
}

impl Onlooker {
    /// Takes note of a campaign, before a command is run on it.
    pub fn of(campaign: &Campaign) -> Self {
        let fighters = campaign.battle().into_iter();
        let fighters = fighters.flat_map(|battle| (0..).zip(&battle.fighters));
        Self {
            clock: campaign.clock(),
            people: campaign.company().people.len(),
            has_ended: campaign.saga().fate.is_some(),
            fighters: fighters
                .map(|(id, fighter)| (FighterId(id), Identity::of(&fighter.who)))
                .collect(),
        }
    }

    /// Returns the happenings among that command's events, in order.
    pub fn happenings(mut self, events: &[Event]) -> Vec<Happening> {
        let mut happenings = Vec::new();
        for (index, event) in events.iter().enumerate() {
            if let Event::TimePassed { ticks } = event {
                let tomorrow = self.clock.day() + 1;
                self.clock = self.clock.after(*ticks);
                happenings.extend((tomorrow..=self.clock.day()).map(Happening::DayBegan));
            } else {
                happenings.extend(self.see(event, &events[index..]));
            }
        }
        happenings
    }

    fn see(&mut self, event: &Event, from_here_on: &[Event]) -> Option<Happening> {
        match event {
            Event::BattleBegan(_) => Some(Happening::BattleStarted(first_foes(from_here_on))),
            Event::Battle(id, FighterEvent::Joined(fighter)) => {
                self.fighters.insert(*id, Identity::of(&fighter.who));
                None
            }
            Event::Battle(id, FighterEvent::Harmed { amount, by }) => Some(Happening::Blow {
                attacker: by.and_then(|by| self.combatant(by)),
                target: self.combatant(*id)?,
                damage: *amount,
            }),
            Event::BattleEnded(ending) => Some(Happening::BattleEnded(ending.verdict)),
            Event::Saga(SagaEvent::Encounter(Some(encounter))) => {
                encounter.answer.map(|answer| Happening::ChoiceMade {
                    event: encounter.event.clone(),
                    choice: answer.choice,
                    is_success: answer.is_success,
                })
            }
            Event::Recruited(_) => {
                self.people += 1;
                Some(Happening::Recruited(PersonId(self.people - 1)))
            }
            Event::Saga(SagaEvent::Ended(ending)) if !self.has_ended => {
                self.has_ended = true;
                Some(Happening::CampaignEnded(*ending))
            }
            _ => None,
        }
    }

    fn combatant(&self, id: FighterId) -> Option<Combatant> {
        let who = self.fighters.get(&id)?.clone();
        Some(Combatant { id, who })
    }
}

impl Happening {
    /// Returns the start of the undecided battle that a campaign is in, if it is in one.
    pub fn battle_under_way(campaign: &Campaign) -> Option<Self> {
        let battle = campaign.battle().filter(|battle| battle.ending.is_none())?;
        let standing = battle.fighters.iter().filter(|fighter| !fighter.is_out);
        let foes = standing.filter_map(|fighter| Identity::of(&fighter.who).foe());
        Some(Self::BattleStarted(foes.collect()))
    }
}

impl Identity {
    fn of(kind: &FighterKind) -> Self {
        match kind {
            FighterKind::Person { id, .. } => Self::Person(*id),
            FighterKind::Foe { kind, .. } => Self::Foe(kind.clone()),
        }
    }

    /// Returns the kind of foe, or `None` for one of the party.
    pub fn foe(&self) -> Option<FoeId> {
        match self {
            Self::Person(_) => None,
            Self::Foe(kind) => Some(kind.clone()),
        }
    }

    /// Returns the person's name, or that of the foe's kind.
    pub fn name(&self, content: &Content, campaign: &Campaign) -> Text {
        match self {
            Self::Person(id) => campaign
                .company()
                .person(*id)
                .map(Person::name)
                .unwrap_or_default(),
            Self::Foe(kind) => content.battle.foes.name_of(kind),
        }
    }
}

/// Returns the foes that join a battle before its first turn.
fn first_foes(events: &[Event]) -> Vec<FoeId> {
    let joining = |event: &Event| match event {
        Event::Battle(_, FighterEvent::Joined(fighter)) => Identity::of(&fighter.who).foe(),
        _ => None,
    };
    events
        .iter()
        .take_while(|event| !matches!(event, Event::Battle(_, FighterEvent::TurnCame)))
        .filter_map(joining)
        .collect()
}
