//! Splits the events of one command into beats, which the screen plays one after another.

use kernel::text;
use kernel::text::Text;

use super::{StageView, objective};
use crate::battle::Battlefield;
use crate::content::{Catalogue, Content};
use crate::state::{
    Campaign, Event, FighterEvent, FighterId, HistoryEntry, Intent, MoveId, PersonEvent, PersonId,
    Side,
};

/// One step of the narration, usually a single move, with the stage as it stood afterwards.
pub struct Beat {
    pub actor: FighterId,
    pub message: Text,
    pub floating_texts: Vec<(FighterId, FloatingText)>,
    pub stage: StageView,
}

/// A number or a word that floats over a fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FloatingText {
    Damage(i64),
    Heal(i64),
    Label(Text),
}

struct BeatBuilder {
    actor: FighterId,
    sentences: Vec<Text>,
    floating_texts: Vec<(FighterId, FloatingText)>,
}

/// Narrates `events`. `before` must be the campaign as it was before the command that caused them.
pub fn beats(content: &Content, mut before: Campaign, events: &[Event]) -> Vec<Beat> {
    let (mut beats, mut builder) = (Vec::new(), None::<BeatBuilder>);
    for event in events {
        let Some(field) = Battlefield::of(content, &before) else {
            break;
        };
        let opening = opening(field, event);
        let is_over = matches!(event, Event::BattleEnded(_));
        if opening.is_some() || is_over || matches!(event, Event::Battle(_, FighterEvent::TurnCame))
        {
            beats.extend(builder.take().map(|builder| builder.into_beat(field)));
        }
        if is_over {
            return beats;
        }
        if let Some((actor, sentence)) = opening {
            builder = Some(BeatBuilder {
                actor,
                sentences: vec![sentence],
                floating_texts: Vec::new(),
            });
        } else if let Some(builder) = &mut builder {
            builder.add(field, event);
        }
        before.apply(event);
    }
    beats.extend(
        builder
            .zip(Battlefield::of(content, &before))
            .map(|(builder, field)| builder.into_beat(field)),
    );
    beats
}

impl Battlefield<'_, '_> {
    /// Returns what the message box says while the player chooses.
    pub fn prompt(self) -> Text {
        let names = Text::join(", ", self.standing(Side::Foes).map(|id| self.name(id)));
        let meeting = if self.battle.turns > 1 {
            Text::default()
        } else {
            objective::opening_line(self.battle.cause, names)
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

    fn fighter_for(self, person: PersonId) -> Option<FighterId> {
        self.side(Side::Party)
            .find(|&id| self.fighter(id).person() == Some(person))
    }
}

/// The sentence that an event opens a new beat with, if it does.
fn opening(field: Battlefield, event: &Event) -> Option<(FighterId, Text)> {
    let Event::Battle(id, event) = event else {
        return None;
    };
    let named = |intent: &Intent| field.action_name(*id, &intent.action);
    let sentence = match event {
        FighterEvent::Performed(intent) => {
            match (&intent.action, intent.target.filter(|target| target != id)) {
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
        FighterEvent::Intended(Some(intent)) if !field.fighter(*id).is_foe() => {
            text!("{name} begins {action}.", action = named(intent))
        }
        FighterEvent::Reacted(status) => text!(
            "{name}: {status}.",
            status = field.content.battle.statuses.name_of(status)
        ),
        FighterEvent::Broken if *id == field.battle.actor => {
            text!("{name}'s spell comes to nothing.")
        }
        FighterEvent::EscapeFailed => text!("{name} looks for a way out, and finds none."),
        FighterEvent::BribeSpurned => text!("They look at what {name} offers, and spit."),
        _ => return None,
    };
    Some((*id, sentence.with("name", field.short_name(*id))))
}

impl BeatBuilder {
    fn add(&mut self, field: Battlefield, event: &Event) {
        let people = &field.content.people;
        let narrated = match event {
            Event::Battle(id, event) => consequence(field, *id, event).map(|line| (*id, line)),
            Event::Person(person, change) => field.fighter_for(*person).zip(match change {
                PersonEvent::Afflicted(id, _) => {
                    let ailment = people.ailments.name_of(id);
                    Some((
                        text!("{name}: {ailment}.", ailment = ailment.clone()),
                        Some(FloatingText::Label(ailment)),
                    ))
                }
                PersonEvent::Recorded(
                    _,
                    entry @ (HistoryEntry::Proved(_)
                    | HistoryEntry::Found(_)
                    | HistoryEntry::Ranked(..)),
                ) => Some((entry.text(people), None)),
                _ => None,
            }),
            _ => None,
        };
        if let Some((id, (sentence, floating))) = narrated {
            let name = if id.0 < field.battle.fighters.len() {
                field.short_name(id)
            } else {
                Text::default()
            };
            self.sentences.push(sentence.with("name", name));
            self.floating_texts
                .extend(floating.map(|floating| (id, floating)));
        }
    }

    fn into_beat(self, field: Battlefield) -> Beat {
        Beat {
            actor: self.actor,
            message: Text::join(" ", self.sentences),
            floating_texts: self.floating_texts,
            stage: StageView::new(field),
        }
    }
}

/// Returns the sentence and the floating text for an event within a beat. A status gets no
/// sentence, which keeps the message short when a move has several targets.
fn consequence(
    field: Battlefield,
    id: FighterId,
    event: &FighterEvent,
) -> Option<(Text, Option<FloatingText>)> {
    let labelled = |sentence, labelled| (sentence, Some(FloatingText::Label(labelled)));
    Some(match event {
        FighterEvent::Harmed { amount, .. } => (
            text!("{name} takes {amount}.", amount = *amount),
            Some(FloatingText::Damage(*amount)),
        ),
        FighterEvent::Healed(amount @ 1..) => (
            text!("{name} regains {amount}.", amount = *amount),
            Some(FloatingText::Heal(*amount)),
        ),
        FighterEvent::Dodged => labelled(text!("It misses {name}."), text!("Miss")),
        FighterEvent::Backfired => labelled(text!("It backfires."), text!("Backfire")),
        FighterEvent::Broken => labelled(text!("{name}'s windup is broken."), text!("Broken")),
        FighterEvent::Delayed(1..) => labelled(Text::default(), text!("Delayed")),
        FighterEvent::Delayed(_) => labelled(Text::default(), text!("Hastened")),
        FighterEvent::StatusGained(status, _) => labelled(
            Text::default(),
            field.content.battle.statuses.name_of(status),
        ),
        FighterEvent::Stole(ore @ 1..) => {
            (text!("{name} makes off with {ore} ore.", ore = *ore), None)
        }
        FighterEvent::Fell if field.fighter(id).is_foe() => (text!("{name} is beaten."), None),
        FighterEvent::Fell => (text!("{name} goes down."), None),
        FighterEvent::Rose(_) => (text!("{name} gets up."), None),
        FighterEvent::Fled => (text!("{name} is gone."), None),
        FighterEvent::Joined(_) => (text!("Another joins them."), None),
        _ => return None,
    })
}
