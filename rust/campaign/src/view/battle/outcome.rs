//! What one command would do to each fighter and feature. It reads the events of a rehearsal, so it
//! has no rules of its own.

use kernel::text;
use kernel::text::Text;

use super::move_text::{self, range};
use crate::battle::foresight::{Assumption, Rehearsal};
use crate::battle::{BattleCommand, Battlefield};
use crate::common::board::{Place, PlaceSet, Side};
use crate::content::{Catalogue, Definition};
use crate::state::{BoardEvent, Event, FighterEvent, FighterId, ObjectiveState};
use crate::view::text::DOT;

/// The odds and the harm, to be written over one fighter or feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub place: Place,
    pub label: Text,
    /// Whether even the weakest hit fells them.
    pub is_fatal: bool,
}

/// All that a command does if it hits.
pub(super) struct Effects {
    pub aim: Aim,
    /// The rehearsal in which it does the least harm. A slow move lands at once in it.
    pub weakest: Rehearsal,
    pub sentences: Vec<Text>,
    pub outcomes: Vec<Outcome>,
}

/// Where and when a command lands.
#[derive(Default)]
pub(super) struct Aim {
    /// The chance to hit each target.
    chances: Vec<(FighterId, u32)>,
    pub places: PlaceSet,
    /// The ticks until it lands.
    pub windup: u32,
}

/// A fighter, the feature at a place, or the command itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Fighter(FighterId),
    Feature(Place),
    Command,
}

/// All that happens to one subject in a rehearsal.
#[derive(Clone, Default)]
struct Tally {
    damage: i64,
    is_felled: bool,
    notes: Vec<Text>,
}

impl Outcome {
    /// Returns all the harm that `command` would do at `place`, with collisions and bursts.
    pub(super) fn at(field: Battlefield, command: &BattleCommand, place: Place) -> Option<Self> {
        let mut outcomes = Effects::of(field, command).outcomes.into_iter();
        outcomes.find(|outcome| outcome.place == place && !outcome.label.is_empty())
    }
}

impl Effects {
    pub(super) fn of(field: Battlefield, command: &BattleCommand) -> Self {
        let [weakest, strongest] = [Assumption::LowestDamage, Assumption::HighestDamage]
            .map(|assumption| field.rehearse(command, assumption, true));
        let (lowest, highest) = (
            tally(field, &weakest.events),
            tally(field, &strongest.events),
        );
        let mut effects = Self {
            aim: Aim::of(field, command),
            weakest,
            sentences: Vec::new(),
            outcomes: Vec::new(),
        };
        for (subject, least) in &lowest {
            let most = highest.iter().find(|(other, _)| other == subject);
            effects.add(field, *subject, least, most.map_or(least, |(_, most)| most));
        }
        effects
    }

    fn add(&mut self, field: Battlefield, subject: Subject, least: &Tally, most: &Tally) {
        let Some((name, place)) = subject.name_and_place(field) else {
            let facts = Text::join(", ", least.notes.iter().cloned());
            return self.sentences.push(text!("It {facts}.", facts = facts));
        };
        let chance = self
            .aim
            .chances
            .iter()
            .find(|(id, _)| Subject::Fighter(*id) == subject)
            .map(|&(_, chance)| move_text::chance(chance));
        let bounds = (least.damage.min(most.damage), least.damage.max(most.damage));
        let damage = (bounds.1 > 0).then(|| range(bounds));
        let fate = match (least.is_felled, most.is_felled, subject) {
            (true, _, Subject::Feature(_)) => text!("breaks"),
            (true, _, _) => text!("falls"),
            (_, true, _) => text!("may fall"),
            _ => Text::default(),
        };
        let label = Text::join(DOT, chance.clone().into_iter().chain(damage.clone()));
        let harm = damage.map(|damage| text!("{damage} harm", damage = damage));
        let facts = chance
            .into_iter()
            .chain(harm)
            .chain(least.notes.iter().cloned())
            .chain([fate]);
        self.sentences.push(text!(
            "{name}: {facts}.",
            name = name,
            facts = Text::join(", ", facts)
        ));
        if !label.is_empty() || least.is_felled {
            self.outcomes.push(Outcome {
                place,
                label,
                is_fatal: least.is_felled,
            });
        }
    }
}

impl Aim {
    fn of(field: Battlefield, command: &BattleCommand) -> Self {
        let actor = field.battle.actor;
        let BattleCommand::Use { action, target } = command else {
            return Self::default();
        };
        let Some(action) = field.action(actor, action) else {
            return Self::default();
        };
        let board = field.board();
        let places = board.impact(actor, action, *target, &[]).places;
        let victims = places
            .iter()
            .filter(|_| action.target.is_hostile())
            .filter_map(|place| board.victim(actor, place)?.fighter());
        Self {
            chances: victims
                .map(|id| (id, field.odds(actor, action, id).chance))
                .collect(),
            places,
            windup: field.windup(actor, action),
        }
    }

    pub(super) fn can_miss(&self) -> bool {
        self.chances.iter().any(|&(_, chance)| chance < 100)
    }
}

impl Subject {
    fn name_and_place(self, field: Battlefield) -> Option<(Text, Place)> {
        match self {
            Self::Fighter(id) => Some((field.short_name(id), field.fighter(id).place())),
            Self::Feature(place) => {
                let name = field.board().feature_at(place).map(Definition::name);
                Some((name.unwrap_or_default(), place))
            }
            Self::Command => None,
        }
    }
}

/// Sums `events` up for each subject, in the order in which they first come up.
fn tally(field: Battlefield, events: &[Event]) -> Vec<(Subject, Tally)> {
    let mut tallies: Vec<(Subject, Tally)> = Vec::new();
    for (subject, change) in events.iter().filter_map(|event| change_of(field, event)) {
        let Some((_, tally)) = tallies.iter_mut().find(|(other, _)| *other == subject) else {
            tallies.push((subject, change));
            continue;
        };
        tally.damage += change.damage;
        tally.is_felled |= change.is_felled;
        for note in change.notes {
            if !tally.notes.contains(&note) {
                tally.notes.push(note);
            }
        }
    }
    tallies
}

fn change_of(field: Battlefield, event: &Event) -> Option<(Subject, Tally)> {
    let content = &field.content.battle;
    let note = |note| Tally {
        notes: vec![note],
        ..Tally::default()
    };
    let damage = |damage| Tally {
        damage,
        ..Tally::default()
    };
    let felled = Tally {
        is_felled: true,
        ..Tally::default()
    };
    let (id, event) = match event {
        Event::Battle(id, event) if id.0 < field.battle.fighters.len() => (*id, event),
        Event::Battle(_, FighterEvent::Joined(_)) => {
            return Some((Subject::Command, note(text!("brings another foe"))));
        }
        Event::Board(event) => {
            return Some(match *event {
                BoardEvent::FeatureHarmed(place, amount) => {
                    (Subject::Feature(place), damage(amount))
                }
                BoardEvent::FeatureBroke(place) => (Subject::Feature(place), felled),
                BoardEvent::FeatureAdded(ref kind, _) => (
                    Subject::Command,
                    note(text!(
                        "leaves {feature}",
                        feature = content.features.name_of(kind)
                    )),
                ),
                BoardEvent::ObjectiveAdvanced => {
                    (Subject::Command, note(text!("works on the objective")))
                }
                BoardEvent::ObjectiveDecided(ObjectiveState::Met) => {
                    (Subject::Command, note(text!("meets the objective")))
                }
                _ => return None,
            });
        }
        _ => return None,
    };
    let change = match *event {
        FighterEvent::Harmed { amount, .. } => damage(amount),
        FighterEvent::Fell | FighterEvent::Plunged => felled,
        FighterEvent::Healed(amount @ 1..) => note(text!("regains {amount}", amount = amount)),
        FighterEvent::Displaced(_) => note(text!("is moved")),
        FighterEvent::Collided => note(text!("collides")),
        FighterEvent::Broken => note(text!("loses its windup")),
        FighterEvent::Delayed(1..) => note(text!("is delayed")),
        FighterEvent::Delayed(_) => note(text!("acts sooner")),
        FighterEvent::StatusGained(ref status, _) => note(content.statuses.name_of(status)),
        FighterEvent::Reacted(ref status) => note(text!(
            "sets off {status}",
            status = content.statuses.name_of(status)
        )),
        FighterEvent::Intercepted(_) => note(text!("takes it for another")),
        FighterEvent::Covered(cell) => {
            let (place, board) = (cell.on(Side::Party), field.board());
            let subject = board
                .body_at(place)
                .map_or(Subject::Feature(place), Subject::Fighter);
            note(text!(
                "covers {name}",
                name = subject.name_and_place(field)?.0
            ))
        }
        FighterEvent::PhaseBegan => note(text!("begins a new phase")),
        _ => return None,
    };
    Some((Subject::Fighter(id), change))
}
