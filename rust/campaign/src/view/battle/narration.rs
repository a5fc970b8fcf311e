//! The events of one command, retold a move at a time, each with the stage as it then stood.

use kernel::text;
use kernel::text::Text;

use super::Stage;
use crate::battle::Field;
use crate::content::{Catalogue, Content};
use crate::state::{
    Campaign, Cause, Change, Deed, Event, FighterId, Incident, Intent, MoveId, PersonId,
};

pub struct Beat {
    pub actor: FighterId,
    pub message: Text,
    pub marks: Vec<(FighterId, Mark)>,
    pub stage: Stage,
}

/// What flashes over a fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Harm(i64),
    Heal(i64),
    Word(Text),
}

struct Telling {
    actor: FighterId,
    sentences: Vec<Text>,
    marks: Vec<(FighterId, Mark)>,
}

/// `before` is the campaign as it was before the command that gave `events`.
pub fn beats(content: &Content, mut before: Campaign, events: &[Event]) -> Vec<Beat> {
    let (mut beats, mut telling) = (Vec::new(), None::<Telling>);
    for event in events {
        let Some(field) = Field::of(content, &before) else {
            break;
        };
        let opening = opening(field, event);
        let is_over = matches!(event, Event::BattleEnded(_));
        if opening.is_some() || is_over || matches!(event, Event::Battle(_, Incident::TurnCame)) {
            beats.extend(telling.take().map(|it| it.into_beat(field)));
        }
        if is_over {
            return beats;
        }
        if let Some((actor, sentence)) = opening {
            telling = Some(Telling {
                actor,
                sentences: vec![sentence],
                marks: Vec::new(),
            });
        } else if let Some(telling) = &mut telling {
            telling.add(field, event);
        }
        before.apply(event);
    }
    beats.extend(
        telling
            .zip(Field::of(content, &before))
            .map(|(it, field)| it.into_beat(field)),
    );
    beats
}

impl Field<'_, '_> {
    /// What the message box says while the player chooses.
    pub fn prompt(self) -> Text {
        let names = Text::join(", ", self.standing(true).map(|id| self.name(id)));
        let meeting = match self.battle.cause {
            _ if self.battle.turns > 1 => Text::default(),
            Cause::Guards { .. } => text!("The point is guarded: {foes}.", foes = names),
            Cause::Ambush => text!("Grapples over the rail: {foes}.", foes = names),
            Cause::Skirmish => text!("You are met: {foes}.", foes = names),
        };
        let warning = self
            .turn_order()
            .into_iter()
            .find(|&id| self.fighter(id).is_foe() && self.is_winding_up(id));
        let warning = warning.map(|id| text!("{foe} is winding up.", foe = self.name(id)));
        let call = text!(
            "Your move, {name}.",
            name = self.short_name(self.battle.actor)
        );
        Text::join(" ", [meeting].into_iter().chain(warning).chain([call]))
    }

    fn fighter_of(self, person: PersonId) -> Option<FighterId> {
        self.side(false)
            .find(|&id| self.fighter(id).person() == Some(person))
    }
}

/// The sentence that an event opens a new beat with, if it does.
fn opening(field: Field, event: &Event) -> Option<(FighterId, Text)> {
    let Event::Battle(id, incident) = event else {
        return None;
    };
    let named = |intent: &Intent| field.action_name(*id, &intent.action);
    let sentence = match incident {
        Incident::Performed(intent) => {
            match (&intent.action, intent.target.filter(|it| it != id)) {
                (MoveId::Tackle, Some(target)) => text!(
                    "{name} tackles {target}.",
                    target = field.short_name(target)
                ),
                (MoveId::Defend, _) => text!("{name} braces."),
                (_, Some(target)) => text!(
                    "{name} uses {action} on {target}.",
                    action = named(intent),
                    target = field.short_name(target)
                ),
                (_, None) => text!("{name} uses {action}.", action = named(intent)),
            }
        }
        Incident::Intended(Some(intent)) if !field.fighter(*id).is_foe() => {
            text!("{name} begins {action}.", action = named(intent))
        }
        Incident::Reacted(status) => text!(
            "{name}: {status}.",
            status = field.content.battle.statuses.name_of(status)
        ),
        Incident::Broken if *id == field.battle.actor => text!("{name}'s spell comes to nothing."),
        Incident::EscapeFailed => text!("{name} looks for a way out, and finds none."),
        Incident::BribeSpurned => text!("They look at what {name} offers, and spit."),
        _ => return None,
    };
    Some((*id, sentence.with("name", field.short_name(*id))))
}

impl Telling {
    fn add(&mut self, field: Field, event: &Event) {
        let people = &field.content.people;
        let told = match event {
            Event::Battle(id, incident) => consequence(field, *id, incident).map(|it| (*id, it)),
            Event::Person(person, change) => field.fighter_of(*person).zip(match change {
                Change::Afflicted(id, _) => {
                    let ailment = people.ailments.name_of(id);
                    Some((
                        text!("{name}: {ailment}.", ailment = ailment.clone()),
                        Some(Mark::Word(ailment)),
                    ))
                }
                Change::Recorded(
                    _,
                    deed @ (Deed::Proved(_) | Deed::Found(_) | Deed::Ranked(..)),
                ) => Some((deed.text(people), None)),
                _ => None,
            }),
            _ => None,
        };
        if let Some((id, (sentence, mark))) = told {
            let name = if id.0 < field.battle.fighters.len() {
                field.short_name(id)
            } else {
                Text::default()
            };
            self.sentences.push(sentence.with("name", name));
            self.marks.extend(mark.map(|mark| (id, mark)));
        }
    }

    fn into_beat(self, field: Field) -> Beat {
        Beat {
            actor: self.actor,
            message: Text::join(" ", self.sentences),
            marks: self.marks,
            stage: Stage::new(field),
        }
    }
}

/// A move with several targets would make a long message, so a status is only marked.
fn consequence(field: Field, id: FighterId, incident: &Incident) -> Option<(Text, Option<Mark>)> {
    let word = |sentence, word| (sentence, Some(Mark::Word(word)));
    Some(match incident {
        Incident::Harmed { amount, .. } => (
            text!("{name} takes {amount}.", amount = *amount),
            Some(Mark::Harm(*amount)),
        ),
        Incident::Healed(amount @ 1..) => (
            text!("{name} regains {amount}.", amount = *amount),
            Some(Mark::Heal(*amount)),
        ),
        Incident::Dodged => word(text!("It misses {name}."), text!("Miss")),
        Incident::Backfired => word(text!("It backfires."), text!("Backfire")),
        Incident::Broken => word(text!("{name}'s windup is broken."), text!("Broken")),
        Incident::Delayed(1..) => word(Text::default(), text!("Delayed")),
        Incident::Delayed(_) => word(Text::default(), text!("Hastened")),
        Incident::StatusGained(status, _) => word(
            Text::default(),
            field.content.battle.statuses.name_of(status),
        ),
        Incident::Stole(ore @ 1..) => (text!("{name} makes off with {ore} ore.", ore = *ore), None),
        Incident::Fell if field.fighter(id).is_foe() => (text!("{name} is beaten."), None),
        Incident::Fell => (text!("{name} goes down."), None),
        Incident::Rose(_) => (text!("{name} gets up."), None),
        Incident::Fled => (text!("{name} is gone."), None),
        Incident::Joined(_) => (text!("Another joins them."), None),
        _ => return None,
    })
}
