//! The fighters' cards and the turn order, as the battle screen shows them.

use kernel::effects::GrantKind;
use kernel::text;
use kernel::text::Text;

use super::move_text::{describe, explained};
use super::{AttackClock, move_text, objective};
use crate::battle::Battlefield;
use crate::common::tables::{Channel, Pool, Table};
use crate::content::{Catalogue, Condition, Definition, Element, Move, Targeting};
use crate::state::{FighterId, Side};
use crate::view::text::DOT;

/// Everything that the battle screen draws, apart from the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageView {
    pub title: Text,
    /// The colour token of the ground, or `None` when the battle is not on a planet.
    pub tone: Option<String>,
    pub foes: Vec<FighterCard>,
    pub party: Vec<FighterCard>,
    /// The standing fighters in turn order, each with the ticks until their turn.
    pub order: Vec<(FighterId, u32)>,
    pub clock: AttackClock,
    /// The health that the foes have lost, and their total health.
    pub progress: (i64, i64),
}

/// One fighter as the battle screen shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FighterCard {
    pub id: FighterId,
    pub side: Side,
    pub name: Text,
    /// The portrait's path below `assets/emblems`.
    pub emblem: String,
    /// The picture in the turn order. A party member's shows their calling, to tell apart two of
    /// one race.
    pub token: String,
    pub health: (i64, i64),
    /// The current and maximum mana, or `None` for a foe.
    pub mana: Option<(i64, i64)>,
    pub statuses: Text,
    /// The move that they will make, and when.
    pub intent: Text,
    /// The target and the odds of that move.
    pub forecast: Text,
    pub is_winding_up: bool,
    /// Whether they are at a third of their health or less.
    pub is_failing: bool,
    pub is_out: bool,
    pub is_actor: bool,
    pub hint: Text,
}

impl StageView {
    /// Builds the view of the battle as it stands.
    pub fn new(field: Battlefield) -> Self {
        let (place, planet) = objective::place(field);
        let cards = |side| Vec::from_iter(field.side(side).map(|id| FighterCard::new(field, id)));
        let foes = cards(Side::Foes);
        let left: i64 = foes
            .iter()
            .filter(|card| !card.is_out)
            .map(|card| card.health.0)
            .sum();
        let whole: i64 = foes.iter().map(|card| card.health.1).sum();
        Self {
            title: Text::join(
                DOT,
                [
                    place,
                    text!("danger {danger}", danger = field.battle.danger),
                ],
            ),
            tone: planet.map(|planet| planet.kind.tone.clone()),
            party: cards(Side::Party),
            order: field
                .turn_order()
                .into_iter()
                .map(|id| (id, field.ticks_until_turn(id)))
                .collect(),
            clock: AttackClock::new(field),
            progress: (whole - left, whole),
            foes,
        }
    }

    /// Returns a fighter's card, or `None` if there is no such fighter.
    pub fn card(&self, id: FighterId) -> Option<&FighterCard> {
        self.party
            .iter()
            .chain(&self.foes)
            .find(|card| card.id == id)
    }
}

impl FighterCard {
    fn new(field: Battlefield, id: FighterId) -> Self {
        let (fighter, person) = (field.fighter(id), field.person(id));
        let intended = field
            .intended_move(id)
            .filter(|_| field.battle.ending.is_none());

        let intent = match intended {
            _ if fighter.has_fled() => text!("Gone"),
            _ if fighter.is_out && fighter.is_foe() => text!("Beaten"),
            _ if fighter.is_out => text!("Down"),
            Some((intent, _)) => text!(
                "{action}, in {ticks}",
                action = field.action_name(id, &intent.action),
                ticks = field.ticks_until_turn(id)
            ),
            None => Text::default(),
        };
        let ailments = person
            .into_iter()
            .flat_map(|person| person.ailments.keys())
            .filter_map(|ailment| field.content.people.ailments.by_id(ailment));
        let is_winding_up = intended.is_some_and(|(_, action)| action.windup > 0);
        let statuses = is_winding_up
            .then(|| text!("Winding up"))
            .into_iter()
            .chain(field.statuses(id).map(Definition::name))
            .chain(ailments.clone().map(Definition::name));
        let statuses = Text::join(", ", statuses.filter(|_| !fighter.is_out));
        let plan = intended.map(|(intent, action)| {
            let does = describe(field.content, action, |formula| {
                field.amount(id, action, formula)
            });
            text!(
                "{action}. {does}",
                action = field.action_name(id, &intent.action),
                does = does
            )
        });
        let emblem = match (person, field.foe(id)) {
            (Some(person), _) => format!("races/{}", person.character.race().id()),
            (_, foe) => format!("foes/{}", foe.map_or("", |foe| &foe.emblem)),
        };
        Self {
            id,
            side: fighter.side(),
            name: field.short_name(id),
            token: person.map_or_else(
                || emblem.clone(),
                |person| format!("callings/{}", person.character.calling().id()),
            ),
            emblem,
            health: field.pool(id, Pool::Health),
            mana: person.map(|_| field.pool(id, Pool::Mana)),

            forecast: intended
                .map(|(intent, action)| {
                    field.at_next_turn_of(id, |then| forecast(then, id, action, intent.target))
                })
                .unwrap_or_default(),
            is_winding_up,
            is_failing: field.meets_condition(&Condition::Hurt(33), id, id),
            is_out: fighter.is_out,
            is_actor: id == field.battle.actor && field.battle.ending.is_none(),
            hint: Text::join(
                " ",
                plan.into_iter()
                    .chain([numbers(field, id)])
                    .chain(field.statuses(id).map(explained))
                    .chain(field.foe(id).map(Definition::blurb))
                    .chain(ailments.map(explained)),
            ),
            intent,
            statuses,
        }
    }
}

fn forecast(field: Battlefield, id: FighterId, action: &Move, chosen: Option<FighterId>) -> Text {
    if field.is_silenced(id, action) {
        return text!("silenced: it will fail");
    }
    let targets = &field.targets(id, action.target, chosen)[..];
    let whom = match (action.target, targets) {
        (Targeting::Foes, [_, _, ..]) => text!("all of you"),
        (Targeting::Allies, [_, _, ..]) => text!("all of them"),
        (_, [only]) if *only == id => text!("itself"),
        (_, [only]) => field.short_name(*only),
        _ => text!("no one"),
    };
    let odds = Vec::from_iter(targets.iter().map(|&target| field.odds(id, action, target)));
    let odds = action
        .target
        .is_hostile()
        .then(|| move_text::odds_summary(&odds));
    Text::join(
        DOT,
        [text!("› {whom}", whom = whom)].into_iter().chain(odds),
    )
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
