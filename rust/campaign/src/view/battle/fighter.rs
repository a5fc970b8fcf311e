//! One fighter, as the battle screen shows them.

use kernel::effects::GrantKind;
use kernel::text;
use kernel::text::Text;

use super::Look;
use super::move_text::{describe, explained};
use crate::battle::Battlefield;
use crate::common::board::{Cell, Place, Side};
use crate::common::tables::{Channel, Pool, Table};
use crate::content::{Catalogue, Condition, Definition, Element, PoseKind, StatusExpiry};
use crate::state::FighterId;
use crate::view::face::Face;

/// One fighter as the battle screen shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FighterCard {
    pub id: FighterId,
    pub place: Place,
    pub name: Text,
    pub look: Look,
    /// The pose that they hold while they wait, or `None` for their stance.
    pub pose: Option<PoseKind>,
    /// The picture in the turn order, below `assets/emblems`.
    pub token: String,
    pub health: (i64, i64),
    /// The current and maximum mana, or `None` for a foe.
    pub mana: Option<(i64, i64)>,
    /// The names of their statuses.
    pub statuses: Vec<Text>,
    /// The move that they will make, and when.
    pub intent: Text,
    /// The name of that move.
    pub move_name: Text,
    /// The cells of the party's board that a foe's move would land on.
    pub threatens: Vec<Cell>,
    /// The place that their hostile move is aimed at.
    pub aim: Option<Place>,
    /// The places whose blows they take.
    pub covers: Vec<Place>,
    /// Whether they are at a third of their health or less.
    pub is_failing: bool,
    pub is_out: bool,
    /// Whether they are out because they ran.
    pub has_run: bool,
    pub is_actor: bool,
    pub is_boss: bool,
    pub hint: Text,
}

impl Battlefield<'_, '_> {
    /// Returns a fighter's face, or `None` for a foe.
    pub fn face(self, id: FighterId) -> Option<Face> {
        Some(Face::of(self.content, self.person(id)?))
    }
}

impl FighterCard {
    pub(super) fn new(field: Battlefield, id: FighterId) -> Self {
        let (fighter, person) = (field.fighter(id), field.person(id));
        let is_over = field.battle.ending.is_some();
        let intended = field.intended_move(id).filter(|_| !is_over);
        let move_name = intended
            .map(|(intent, _)| field.action_name(id, &intent.action))
            .unwrap_or_default();
        let intent = match intended {
            _ if fighter.has_fled() => text!("Gone"),
            _ if fighter.is_out && fighter.is_foe() => text!("Beaten"),
            _ if fighter.is_out => text!("Down"),
            Some(_) => text!(
                "{action}, in {ticks}",
                action = move_name.clone(),
                ticks = field.ticks_until_turn(id)
            ),
            None => Text::default(),
        };
        let ailments = person
            .into_iter()
            .flat_map(|person| person.ailments.keys())
            .filter_map(|ailment| field.content.people.ailments.by_id(ailment));
        let plan = intended.map(|(_, action)| {
            let does = describe(field.content, action, fighter.side(), |formula| {
                field.amount(id, action, formula)
            });
            text!("{action}. {does}", action = intent.clone(), does = does)
        });
        let is_guarding = field
            .statuses(id)
            .any(|status| status.is_boon && status.until == Some(StatusExpiry::Turn));
        let health = field.pool(id, Pool::Health);
        Self {
            id,
            place: fighter.place(),
            name: field.short_name(id),
            look: Look::of_fighter(field, id),
            pose: match intended {
                _ if fighter.is_out => Some(PoseKind::Fall),
                Some((_, action)) if action.windup > 0 && action.is_spell => Some(PoseKind::Cast),
                Some((_, action)) if action.windup > 0 => Some(PoseKind::WindUp),
                _ => is_guarding.then_some(PoseKind::Guard),
            },
            token: match (person, field.foe(id)) {
                (Some(person), _) => person.character.calling_in(field.content).picture(),
                (_, foe) => format!("foes/{}", foe.map_or("", |foe| &foe.emblem)),
            },
            health,
            mana: person.map(|_| field.pool(id, Pool::Mana)),
            statuses: field
                .statuses(id)
                .filter(|_| !fighter.is_out)
                .map(Definition::name)
                .collect(),
            threatens: if fighter.is_foe() {
                field.threatens(id)
            } else {
                Vec::new()
            },
            aim: field
                .intended_impact(&field.board(), id)
                .and_then(|impact| impact.centre)
                .filter(|_| !is_over),
            covers: fighter
                .covers
                .iter()
                .filter(|_| !fighter.is_out)
                .map(|cell| cell.on(fighter.side()))
                .collect(),
            is_failing: field.meets_condition(&Condition::Hurt(33), id, id),
            is_out: fighter.is_out,
            has_run: fighter.is_out
                && health.0 > 0
                && field.board().obstacle_at(fighter.place()).is_none(),
            is_actor: id == field.battle.actor && !is_over,
            is_boss: field.is_boss(id),
            hint: Text::join(
                " ",
                plan.into_iter()
                    .chain(field.statuses(id).map(explained))
                    .chain([numbers(field, id)])
                    .chain(field.foe(id).map(Definition::blurb))
                    .chain(ailments.map(explained)),
            ),
            move_name,
            intent,
        }
    }

    /// Whether they take up their cell. A beaten foe does not.
    pub fn is_on_the_board(&self) -> bool {
        !self.is_out || self.place.side == Side::Party
    }
}

fn numbers(field: Battlefield, id: FighterId) -> Text {
    let stats = field.stats(id);
    let channel = |channel: Channel| {
        text!(
            "{name} {value}",
            name = field.content.people.channels.name_of(channel.id()),
            value = stats.get(channel)
        )
    };
    let mut facts = Vec::from([Channel::Armour, Channel::Dodge, Channel::MoveSpeed].map(channel));
    for &element in Element::ALL {
        if stats.resolved.has(GrantKind::Defence, element.id()) {
            facts.push(text!("resists {element}", element = element.label()));
        } else if stats.has_tag(element.weakness()) {
            facts.push(text!("fears {element}", element = element.label()));
        }
    }
    text!("{facts}.", facts = Text::join(", ", facts))
}
