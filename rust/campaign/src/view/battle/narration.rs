//! Splits the events of one command into beats, which the screen plays one after another.

use kernel::text;
use kernel::text::Text;

use super::StageView;
use crate::battle::Battlefield;
use crate::common::board::{Place, PlaceSet, Side};
use crate::content::{Catalogue, Content, Definition, PoseKind};
use crate::state::{
    BoardEvent, Campaign, Event, FighterEvent, FighterId, HistoryEntry, Intent, MoveId,
    ObjectiveState, PersonEvent,
};

/// One step of the narration, usually a single move, with the stage as it stood afterwards.
pub struct Beat {
    pub action: BeatAction,
    pub message: Text,
    pub stage: StageView,
}

/// What is acted out in a beat.
pub struct BeatAction {
    pub actor: FighterId,
    /// The pose that the actor strikes, if they move at all.
    pub pose: Option<PoseKind>,
    /// A heading to show across the board.
    pub banner: Option<Text>,
    /// The cells that a blow or a burst lands on.
    pub struck: PlaceSet,
    pub floating_texts: Vec<FloatingText>,
}

impl BeatAction {
    /// Returns how many times a fighter takes damage in the beat.
    pub fn blows(&self) -> usize {
        let is_blow = |floating: &&FloatingText| {
            floating.fighter.is_some() && matches!(floating.kind, FloatingKind::Damage(_))
        };
        self.floating_texts.iter().filter(is_blow).count()
    }
}

/// A number or a word that floats over a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FloatingText {
    pub place: Place,
    /// The fighter that it is about, unless it is about a feature.
    pub fighter: Option<FighterId>,
    pub kind: FloatingKind,
}

/// What a [`FloatingText`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FloatingKind {
    Damage(i64),
    Heal(i64),
    Label(Text),
}

struct BeatBuilder {
    action: BeatAction,
    sentences: Vec<Text>,
}

/// Narrates `events`. `before` must be the campaign as it was before the command that caused them.
pub fn beats(content: &Content, mut before: Campaign, events: &[Event]) -> Vec<Beat> {
    let (mut beats, mut builder) = (Vec::new(), None::<BeatBuilder>);
    for event in events {
        let Some(field) = Battlefield::of(content, &before) else {
            break;
        };
        let opened = BeatBuilder::opened_by(field, event, builder.as_ref());
        let is_over = matches!(event, Event::BattleEnded(_));
        if opened.is_some() || is_over || matches!(event, Event::Battle(_, FighterEvent::TurnCame))
        {
            beats.extend(builder.take().map(|builder| builder.into_beat(field)));
        }
        if is_over {
            return beats;
        }
        match (opened, &mut builder) {
            (Some(opened), _) => builder = Some(opened),
            (None, Some(builder)) => builder.add(field, event),
            (None, None) => {}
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

impl BeatBuilder {
    fn new(actor: FighterId, pose: Option<PoseKind>, sentence: Text) -> Self {
        let action = BeatAction {
            actor,
            pose,
            banner: None,
            struck: PlaceSet::default(),
            floating_texts: Vec::new(),
        };
        Self {
            action,
            sentences: vec![sentence],
        }
    }

    fn with_banner(mut self, banner: Text) -> Self {
        self.action.banner = Some(banner);
        self
    }

    /// Returns the beat that an event opens, if it is not part of the `current` one.
    fn opened_by(field: Battlefield, event: &Event, current: Option<&Self>) -> Option<Self> {
        let actor = field.battle.actor;
        let (id, event) = match event {
            Event::Battle(id, event) => (*id, event),
            Event::Board(BoardEvent::FeatureTriggered(place)) if current.is_none() => {
                let feature = field.board().feature_at(*place)?.name();
                return Some(Self::new(
                    actor,
                    None,
                    text!("{feature}.", feature = feature),
                ));
            }
            Event::Board(BoardEvent::ObjectiveDecided(ObjectiveState::Failed)) => {
                return Some(
                    Self::new(actor, None, field.objective()?.0.failure())
                        .with_banner(text!("Too late")),
                );
            }
            _ => return None,
        };
        let (pose, sentence) = match event {
            FighterEvent::Performed(intent) => performance(field, id, intent)?,
            FighterEvent::Intended(Some(intent)) if !field.fighter(id).is_foe() => (
                None,
                text!(
                    "{name} begins {action}.",
                    action = field.action_name(id, &intent.action)
                ),
            ),
            FighterEvent::Stepped(_) => (None, text!("{name} steps.")),
            FighterEvent::Reacted(status) => (
                None,
                text!(
                    "{name}: {status}.",
                    status = field.content.battle.statuses.name_of(status)
                ),
            ),
            FighterEvent::JoinedIn => (Some(PoseKind::Strike), text!("{name} joins in.")),
            // Within a move, a reaction is told as part of that move.
            FighterEvent::ReactionFired(source, _) if current.is_none() => (
                None,
                text!("{name}: {rule}.", rule = source.name(field.content)),
            ),
            FighterEvent::Broken if id == actor => {
                (None, text!("{name}'s spell comes to nothing."))
            }
            FighterEvent::EscapeFailed => {
                (None, text!("{name} looks for a way out, and finds none."))
            }
            FighterEvent::BribeSpurned => {
                (None, text!("They look at what {name} offers, and spit."))
            }
            FighterEvent::PhaseBegan => {
                let phase = field
                    .foe(id)?
                    .phases
                    .get(usize::from(field.fighter(id).phases))?;
                return Some(
                    Self::new(id, Some(PoseKind::Cast), phase.text()).with_banner(phase.name()),
                );
            }
            FighterEvent::Routed
                if current.is_none_or(|beat| beat.action.banner != Some(text!("They break"))) =>
            {
                return Some(
                    Self::new(id, None, text!("The rest drop what they carry, and run."))
                        .with_banner(text!("They break")),
                );
            }
            _ => return None,
        };
        Some(Self::new(
            id,
            pose,
            sentence.with("name", field.short_name(id)),
        ))
    }

    fn add(&mut self, field: Battlefield, event: &Event) {
        let people = &field.content.people;
        let (id, (sentence, floating)) = match event {
            Event::Board(event) => return self.add_board_event(field, event),
            Event::Battle(id, event) => (Some(*id), consequence(field, *id, event)),
            Event::Person(person, change) => {
                let id = field
                    .side(Side::Party)
                    .find(|&id| field.fighter(id).person() == Some(*person));
                (
                    id,
                    match change {
                        PersonEvent::Afflicted(id, _) => {
                            let ailment = people.ailments.name_of(id);
                            (
                                text!("{name}: {ailment}.", ailment = ailment.clone()),
                                Some(FloatingKind::Label(ailment)),
                            )
                        }
                        PersonEvent::Recorded(
                            _,
                            entry @ (HistoryEntry::Proved(_)
                            | HistoryEntry::Found(_)
                            | HistoryEntry::Ranked(..)),
                        ) => (entry.text(people), None),
                        _ => return,
                    },
                )
            }
            _ => return,
        };
        let Some(id) = id else { return };
        // A foe that is only now joining has no name or place yet.
        let place = field
            .battle
            .fighters
            .get(id.0)
            .map(|fighter| fighter.place());
        if !sentence.is_empty() {
            self.sentences.push(sentence.with(
                "name",
                place.map(|_| field.short_name(id)).unwrap_or_default(),
            ));
        }
        let floating = floating.zip(place).map(|(kind, place)| FloatingText {
            place,
            fighter: Some(id),
            kind,
        });
        self.action.floating_texts.extend(floating);
    }

    fn add_board_event(&mut self, field: Battlefield, event: &BoardEvent) {
        let board = field.board();
        let name = |place| {
            board
                .feature_at(place)
                .map(Definition::name)
                .unwrap_or_default()
        };
        match *event {
            BoardEvent::Struck(places) => {
                self.action.struck = self.action.struck.iter().chain(places.iter()).collect();
                let is_first = self.sentences.len() == 1 && self.action.floating_texts.is_empty();
                let finds_nothing = places
                    .iter()
                    .all(|place| board.victim(self.action.actor, place).is_none());
                if is_first && finds_nothing && field.fighter(self.action.actor).is_foe() {
                    self.sentences.push(text!("No one is there."));
                }
            }
            BoardEvent::FeatureHarmed(place, amount) => {
                self.action.floating_texts.push(FloatingText {
                    place,
                    fighter: None,
                    kind: FloatingKind::Damage(amount),
                });
            }
            BoardEvent::FeatureBroke(place) => self
                .sentences
                .push(text!("{feature} breaks.", feature = name(place))),
            BoardEvent::FeatureTriggered(place) => {
                self.action.floating_texts.push(FloatingText {
                    place,
                    fighter: None,
                    kind: FloatingKind::Label(name(place)),
                });
            }
            BoardEvent::Reinforced => self.sentences.push(text!("Help reaches them.")),
            BoardEvent::FeatureAdded(..)
            | BoardEvent::FeatureSpent(_)
            | BoardEvent::ObjectiveAdvanced
            | BoardEvent::ObjectiveDecided(_) => {}
        }
    }

    fn into_beat(self, field: Battlefield) -> Beat {
        Beat {
            action: self.action,
            message: Text::join(" ", self.sentences),
            stage: StageView::new(field),
        }
    }
}

/// Returns the pose and the sentence for making a move.
fn performance(
    field: Battlefield,
    id: FighterId,
    intent: &Intent,
) -> Option<(Option<PoseKind>, Text)> {
    let action = field.action(id, &intent.action)?;
    let target = intent
        .target
        .and_then(|target| target.fighter())
        .filter(|&target| target != id);
    let sentence = match (&intent.action, target) {
        (MoveId::Tackle, Some(_)) => text!("{name} tackles {target}."),
        (MoveId::Defend, _) => text!("{name} braces."),
        (_, Some(_)) => text!("{name} uses {action} on {target}."),
        (_, None) => text!("{name} uses {action}."),
    };
    let pose = match intent.action {
        MoveId::Defend => PoseKind::Guard,
        _ if action.target.is_hostile() && !action.is_spell => PoseKind::Strike,
        _ => PoseKind::Cast,
    };
    let sentence = sentence.with("action", field.action_name(id, &intent.action));
    Some((
        Some(pose),
        sentence.with(
            "target",
            target
                .map(|target| field.short_name(target))
                .unwrap_or_default(),
        ),
    ))
}

/// Returns the sentence and the floating text for an event within a beat. A status gets no
/// sentence, which keeps the message short when a move has several targets.
fn consequence(
    field: Battlefield,
    id: FighterId,
    event: &FighterEvent,
) -> (Text, Option<FloatingKind>) {
    let labelled = |sentence, label| (sentence, Some(FloatingKind::Label(label)));
    match event {
        FighterEvent::Harmed { amount, .. } => (
            text!("{name} takes {amount}.", amount = *amount),
            Some(FloatingKind::Damage(*amount)),
        ),
        FighterEvent::Healed(amount @ 1..) => (
            text!("{name} regains {amount}.", amount = *amount),
            Some(FloatingKind::Heal(*amount)),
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
        FighterEvent::ReactionFired(source, _) => labelled(
            text!("{rule}.", rule = source.name(field.content)),
            source.name(field.content),
        ),
        FighterEvent::Collided => (text!("{name} is slammed to a stop."), None),
        FighterEvent::Intercepted(_) => {
            labelled(text!("{name} takes the blow instead."), text!("Covered"))
        }
        FighterEvent::Trampled => (text!("It lands on {name}, who is down."), None),
        FighterEvent::Stole(ore @ 1..) => {
            (text!("{name} makes off with {ore} ore.", ore = *ore), None)
        }
        FighterEvent::Fell if field.fighter(id).is_foe() => (text!("{name} is beaten."), None),
        FighterEvent::Fell => (text!("{name} goes down."), None),
        FighterEvent::Plunged => (text!("{name} goes over the edge."), None),
        FighterEvent::Rose(_) => (text!("{name} gets up."), None),
        FighterEvent::Fled => (text!("{name} is gone."), None),
        FighterEvent::Joined(_) => (text!("Another joins them."), None),
        _ => (Text::default(), None),
    }
}
