//! The submenus of the battle menu: targets, powers, goods and potions.

use kernel::text;
use kernel::text::Text;

use super::choice::{MenuChoice, SubmenuKind};
use super::menu_status::TileRole;
use super::move_text;
use super::move_text::{describe, lane_name, rank_name};
use super::outcome::Outcome;
use crate::battle::{BattleCommand, Battlefield};
use crate::common::board::Side;
use crate::common::refusal::BattleRefusal;
use crate::common::tables::Pool;
use crate::content::{Catalogue, Definition, GoodKind, Move, MoveEffect, Targeting};
use crate::state::{MoveId, Target};
use crate::view::text::DOT;

/// A titled list of cards to choose from.
pub struct Submenu {
    pub title: Text,
    pub cards: Vec<SubmenuCard>,
    /// Whether its cards only name something, and have no description.
    pub has_short_cards: bool,
}

/// One move, good or target in a submenu.
pub struct SubmenuCard {
    pub title: Text,
    pub cost: Text,
    pub summary: Text,
    /// The chance to hit and the harm.
    pub odds: Text,
    /// Why it can't be used, or `None` if it can.
    pub reason: Option<Text>,
    pub hint: Text,
    pub choice: MenuChoice,
    /// A power's mana, or a good's stock.
    pub(super) amount: i64,
}

impl Submenu {
    /// Builds a submenu for the fighter whose turn it is.
    pub fn new(field: Battlefield, kind: &SubmenuKind) -> Self {
        let actor = field.battle.actor;
        let moves = |wanted: &dyn Fn(&MoveId) -> bool| {
            Vec::from_iter(
                field
                    .known_moves()
                    .into_iter()
                    .filter(wanted)
                    .map(|id| SubmenuCard::of_move(field, id)),
            )
        };
        let goods = |kind| {
            moves(
                &|id| matches!(id, MoveId::Good(id) if field.content.battle.goods.by_id(id).is_some_and(|good| good.kind == kind)),
            )
        };
        let (title, cards) = match kind {
            SubmenuKind::Powers => {
                let (mana, most) = field.pool(actor, Pool::Mana);
                let title = text!(
                    "{name}'s powers · {mana} / {most} MP",
                    name = field.short_name(actor),
                    mana = mana,
                    most = most
                );
                (title, moves(&|id| matches!(id, MoveId::Technique(_))))
            }
            SubmenuKind::Potions => (text!("Potions"), goods(GoodKind::Potion)),
            SubmenuKind::Goods => {
                let cards = [SubmenuCard::potions_card(&goods(GoodKind::Potion))]
                    .into_iter()
                    .chain(goods(GoodKind::Effect));
                (text!("Goods"), cards.collect())
            }
            SubmenuKind::Targets(id) => {
                let cards = field.action(actor, id).into_iter().flat_map(|action| {
                    let targets = field.useful_targets(id, action).into_iter().flatten();
                    targets.map(move |target| SubmenuCard::of_target(field, id, action, target))
                });
                (
                    text!("{action}: where?", action = field.action_name(actor, id)),
                    cards.collect(),
                )
            }
        };
        Self {
            title,
            cards,
            has_short_cards: matches!(kind, SubmenuKind::Targets(_)),
        }
    }
}

impl SubmenuCard {
    /// Builds a move's card. If the move has only one possible target, choosing the card makes the
    /// move.
    pub(super) fn of_move(field: Battlefield, id: MoveId) -> Self {
        let actor = field.battle.actor;
        let action = &field.action(actor, &id).cloned().unwrap_or_default();
        let reached = field.in_reach(actor, &id, action);
        let odds = Vec::from_iter(
            reached
                .iter()
                .map(|&target| field.odds(actor, action, target))
                .filter(|_| action.target.is_hostile()),
        );
        let breakdown = match reached[..] {
            [only] if action.target.is_hostile() => {
                move_text::odds_breakdown(field, actor, action, only)
            }
            _ => Text::default(),
        };
        let (amount, cost) = cost(field, &id, action);
        Self {
            title: field.action_name(actor, &id),
            summary: describe(field.content, action, Side::Party, |formula| {
                field.amount(actor, action, formula)
            }),
            odds: move_text::odds_summary(&odds),
            reason: field.usable_move(&id).err().map(|refusal| refusal.text()),
            hint: Text::join(
                " ",
                [
                    move_text::statuses_explained(field.content, action),
                    timing(field, &id, action),
                    breakdown,
                    proving(field, &id),
                ],
            ),
            choice: match field.target_options(&id, action)[..] {
                [target] => MenuChoice::Send(BattleCommand::Use { action: id, target }),
                _ => MenuChoice::Open(SubmenuKind::Targets(id)),
            },
            amount,
            cost,
        }
    }

    fn of_target(field: Battlefield, id: &MoveId, action: &Move, target: Target) -> Self {
        let (actor, board, place) = (field.battle.actor, field.board(), field.place_of(target));
        let fighter = board.body_at(place);
        let position = || {
            text!(
                "{rank}, {lane}",
                rank = rank_name(place.cell),
                lane = lane_name(place.cell)
            )
            .capitalised()
        };
        let feature = board.feature_at(place).map(Definition::name);
        let health = fighter
            .map(|id| field.pool(id, Pool::Health))
            .or_else(|| field.feature_health(place));
        let places = board
            .impact(actor, action, Some(target), &[])
            .places
            .iter()
            .filter(|_| action.target.is_hostile());
        let odds = Vec::from_iter(places.filter_map(|place| {
            Some(field.odds_at(actor, action, place, board.victim(actor, place)?))
        }));
        let breakdown = fighter
            .filter(|_| action.target.is_hostile())
            .map(|target| move_text::odds_breakdown(field, actor, action, target));
        let command = BattleCommand::Use {
            action: id.clone(),
            target: Some(target),
        };
        Self {
            title: fighter
                .map(|id| field.short_name(id))
                .or(feature)
                .unwrap_or_else(position),
            summary: health
                .map(|(health, most)| text!("{health} / {most}", health = health, most = most))
                .unwrap_or_default(),
            cost: Text::default(),
            odds: Outcome::at(field, &command, place)
                .map_or_else(|| move_text::odds_summary(&odds), |outcome| outcome.label),
            reason: None,
            hint: breakdown.unwrap_or_default(),
            choice: MenuChoice::Send(command),
            amount: 0,
        }
    }

    /// The tile that opens the potions.
    fn potions_card(potions: &[Self]) -> Self {
        Self {
            title: text!("Potions"),
            cost: text!(
                "x{count}",
                count = potions.iter().map(|card| card.amount).sum::<i64>()
            ),
            summary: Text::join(", ", potions.iter().map(|card| card.title.clone())),
            odds: Text::default(),
            reason: potions.is_empty().then(|| BattleRefusal::NoneLeft.text()),
            hint: text!("Open the satchel."),
            choice: MenuChoice::Open(SubmenuKind::Potions),
            amount: 0,
        }
    }

    pub(super) fn role(&self) -> TileRole {
        if self.choice == MenuChoice::Open(SubmenuKind::Potions) {
            TileRole::Potions
        } else {
            TileRole::Effect
        }
    }
}

fn cost(field: Battlefield, id: &MoveId, action: &Move) -> (i64, Text) {
    if let MoveId::Good(id) = id {
        let stock = field.campaign.company().stock(id);
        return (stock.into(), text!("x{count}", count = stock));
    }
    let mana = field.mana_cost(field.battle.actor, action);
    let windup = field.windup(field.battle.actor, action);
    let partner = field.partner_in(field.battle.actor, id).ok().flatten();
    let costs = [
        partner.map(|partner| text!("with {name}", name = field.short_name(partner))),
        (mana > 0).then(|| text!("{mp} MP", mp = mana)),
        (action.blood > 0).then(|| text!("{health} health", health = action.blood)),
        (action.cooldown > 0).then(|| text!("cools {turns}", turns = u32::from(action.cooldown))),
        (windup > 0).then(|| text!("in {ticks}", ticks = windup)),
    ];
    (mana, Text::join(DOT, costs.into_iter().flatten()))
}

fn timing(field: Battlefield, id: &MoveId, action: &Move) -> Text {
    let actor = field.battle.actor;
    let (windup, backfire) = (
        field.windup(actor, action),
        field.backfire_chance(actor, action),
    );
    let reaching_self = action
        .does
        .iter()
        .filter(|_| matches!(action.target, Targeting::Itself | Targeting::Allies))
        .chain(&action.then);
    let delay = |ticks: u32, effect: &MoveEffect| match effect {
        MoveEffect::Delay(by) => ticks.saturating_add_signed((*by).into()).max(1),
        _ => ticks,
    };
    let recovery = reaching_self.fold(field.recovery(actor, id, action), delay);
    let sentences = [
        (windup > 0).then(|| text!("It lands in {ticks} ticks.", ticks = windup)),
        (windup > 0 && action.is_spell).then(|| {
            text!(
                "Each blow taken until then breaks it {chance}% of the time.",
                chance = field.interrupt_chance(actor)
            )
        }),
        Some(text!("Next turn in {ticks}.", ticks = windup + recovery)),
        (backfire > 0).then(|| {
            text!(
                "It backfires {chance}% of the time, for {harm}.",
                chance = backfire,
                harm = field.backfire_damage(actor, action)
            )
        }),
    ];
    Text::join(" ", sentences.into_iter().flatten())
}

fn proving(field: Battlefield, id: &MoveId) -> Text {
    let MoveId::Technique(id) = id else {
        return Text::default();
    };
    match field
        .content
        .people
        .techniques
        .by_id(id)
        .zip(field.person(field.battle.actor))
    {
        Some((technique, person)) if !person.has_proved(technique) => {
            text!(
                "Proving: {uses} of {proof} uses.",
                uses = person.techniques.get(id).copied().unwrap_or_default(),
                proof = technique.proof
            )
        }
        Some((technique, _)) => technique.blurb(),
        None => Text::default(),
    }
}
