//! Describes moves and their odds in words.

use kernel::effects::Formula;
use kernel::text;
use kernel::text::Text;

use crate::battle::{Battlefield, Odds};
use crate::common::board::{Cell, Shape, Side};
use crate::common::tables::Table;
use crate::content::{
    Aim, Catalogue, Condition, Content, DamageEffect, Definition, Direction, Move, MoveEffect,
    Targeting,
};
use crate::state::FighterId;
use crate::view::text::{DOT, multiplier, signed};

/// Everything that a move does, for a user on `side`. `amount` works out a formula for that user.
pub(crate) fn describe(
    content: &Content,
    action: &Move,
    side: Side,
    amount: impl Fn(&Formula) -> i64,
) -> Text {
    let list = |effects| list_effects(content, action, effects, &amount);
    let then = (!action.then.is_empty()).then(|| text!("Self: {does}.", does = list(&action.then)));
    Text::join(
        " ",
        [whom(action, side).with("does", list(&action.does))]
            .into_iter()
            .chain(then),
    )
}

/// Says what a move covers, and leaves `{does}` to be filled in.
pub(super) fn whom(action: &Move, side: Side) -> Text {
    let follows = side == Side::Foes && action.aim == Aim::Follow;
    match (action.target, action.shape) {
        (Targeting::Foes, _) if side == Side::Foes => text!("All of you: {does}."),
        (Targeting::Foes, _) => text!("Every foe: {does}."),
        (Targeting::Allies, _) => text!("Every ally: {does}."),
        (Targeting::Fallen, _) => text!("A fallen ally: {does}."),
        (Targeting::Foe, Shape::Painted(_)) if follows => text!(
            "Follows its target, and hits up to {count} cells around whoever is in front: {does}.",
            count = action.shape.most_cells()
        ),
        (Targeting::Foe, _) if follows => {
            text!("Follows its target, and hits whoever is in front: {does}.")
        }
        (_, Shape::Pair) => text!("A cell and the one behind: {does}."),
        (_, Shape::Lane) => text!("A lane: {does}."),
        (_, Shape::Rank) => text!("A rank: {does}."),
        (_, Shape::Cross) => text!("A cross: {does}."),
        (_, Shape::Saltire) => text!("A cell and its diagonals: {does}."),
        (_, Shape::Painted(_)) => text!(
            "A pattern of up to {count} cells: {does}.",
            count = action.shape.most_cells()
        ),
        (Targeting::Foe, Shape::Single) if side == Side::Party => text!("One foe: {does}."),
        (Targeting::Foe | Targeting::Cell, Shape::Single) => text!("One cell: {does}."),
        (Targeting::Itself, Shape::Single) => text!("Self: {does}."),
        (Targeting::Ally, Shape::Single) => text!("One ally: {does}."),
    }
}

pub(super) fn list_effects(
    content: &Content,
    action: &Move,
    effects: &[MoveEffect],
    amount: &impl Fn(&Formula) -> i64,
) -> Text {
    Text::join(
        ", ",
        effects
            .iter()
            .map(|effect| effect_text(content, action, effect, amount)),
    )
}

pub(crate) fn lane_name(cell: Cell) -> Text {
    match cell.lane() {
        0 => text!("far lane"),
        1 => text!("middle lane"),
        _ => text!("near lane"),
    }
}

pub(crate) fn rank_name(cell: Cell) -> Text {
    match cell.rank() {
        0 => text!("front"),
        1 => text!("centre"),
        _ => text!("back"),
    }
}

/// What each status that a move gives does.
pub(crate) fn statuses_explained(content: &Content, action: &Move) -> Text {
    let statuses = action
        .does
        .iter()
        .chain(&action.then)
        .filter_map(|effect| match effect {
            MoveEffect::Status(id) => content.battle.statuses.by_id(id),
            _ => None,
        });
    Text::join(" ", statuses.map(explained))
}

pub(crate) fn explained(definition: &impl Definition) -> Text {
    text!(
        "{name}: {blurb}",
        name = definition.name(),
        blurb = definition.blurb()
    )
}

pub(crate) fn chance(chance: u32) -> Text {
    text!("{chance}%", chance = chance)
}

/// `80% · 4–6`, or against several targets `70–80% · 3–6`.
pub(crate) fn odds_summary(all: &[Odds]) -> Text {
    let chances = || all.iter().map(|odds| i64::from(odds.chance));
    let chance = chances()
        .min()
        .zip(chances().max())
        .map(|bounds| text!("{chance}%", chance = range(bounds)));
    let harms = || all.iter().filter_map(|odds| odds.damage);
    let harm = harms()
        .map(|bounds| bounds.0)
        .min()
        .zip(harms().map(|bounds| bounds.1).max());
    Text::join(DOT, chance.into_iter().chain(harm.map(range)))
}

/// Explains the hit chance and the damage of one move against one target, term by term.
pub(crate) fn odds_breakdown(
    field: Battlefield,
    user: FighterId,
    action: &Move,
    target: FighterId,
) -> Text {
    let odds = field.odds(user, action, target);
    let labels = [
        text!("even"),
        text!("accuracy"),
        text!("the move"),
        text!("control"),
        text!("dodge"),
        text!("shroud"),
        text!("cover"),
    ];
    let terms = labels
        .into_iter()
        .zip(field.hit_terms(user, action, target))
        .filter(|&(_, term)| term != 0);
    let terms =
        terms.map(|(label, term)| text!("{label} {term}", label = label, term = signed(term)));
    let hit = match odds.chance {
        100 => text!("It can't miss."),
        chance => text!(
            "Hits {chance}%: {terms}.",
            chance = chance,
            terms = Text::join(", ", terms)
        ),
    };
    let harm = action
        .damage_effect()
        .zip(odds.damage)
        .map(|(damage, harm)| {
            let (armour, percent) = field.protection(action, damage, target);
            let force = text!(
                "about {force}",
                force = field.base_damage(user, action, damage, target)
            );
            let reach = field.reach_percent(user, action, field.fighter(target).place());
            let reach =
                (reach != 100).then(|| text!("{times} for distance", times = multiplier(reach)));
            let armour = (armour > 0).then(|| text!("less {armour} armour", armour = armour));
            let percent = (percent != 100).then(|| {
                text!(
                    "{times} for its weaknesses and guards",
                    times = multiplier(percent)
                )
            });
            text!(
                "Harm {range}: {steps}.",
                range = range(harm),
                steps = Text::join(
                    ", ",
                    [force]
                        .into_iter()
                        .chain(reach)
                        .chain(armour)
                        .chain(percent)
                )
            )
        });
    Text::join(" ", [hit].into_iter().chain(harm))
}

pub(super) fn range((least, most): (i64, i64)) -> Text {
    if least == most {
        least.into()
    } else {
        text!("{least}–{most}", least = least, most = most)
    }
}

fn effect_text(
    content: &Content,
    action: &Move,
    effect: &MoveEffect,
    amount: &impl Fn(&Formula) -> i64,
) -> Text {
    match effect {
        MoveEffect::Harm(damage) => damage_text(content, action, damage, amount(&damage.amount)),
        MoveEffect::Heal(formula) => text!("heals {amount}", amount = amount(formula)),
        MoveEffect::Mana(formula) => text!("restores {amount} MP", amount = amount(formula)),
        MoveEffect::Drain(formula) => text!("saps {amount} MP", amount = amount(formula)),
        MoveEffect::Status(id) => content.battle.statuses.name_of(id),
        MoveEffect::Cleanse => text!("ends harmful statuses"),
        MoveEffect::Dispel => text!("strips helpful statuses"),
        MoveEffect::Delay(ticks @ 0..) => text!("delays {ticks} ticks", ticks = i32::from(*ticks)),
        MoveEffect::Delay(ticks) => {
            text!("acts {ticks} ticks sooner", ticks = ticks.unsigned_abs())
        }
        MoveEffect::Interrupt => text!("breaks a windup"),
        MoveEffect::Afflict(harm) => text!(
            "may leave them {ailment}",
            ailment = content.people.ailments.name_of(&harm.ailment)
        ),
        MoveEffect::Summon(id) => text!("calls in: {foe}", foe = content.battle.foes.name_of(id)),
        MoveEffect::Steal(formula) => text!("steals {amount} ore", amount = amount(formula)),
        MoveEffect::Flee => text!("gets away"),
        MoveEffect::Shove(Direction::Back) => text!("shoves back"),
        MoveEffect::Shove(Direction::Forward) => text!("pulls forward"),
        MoveEffect::Shove(Direction::Aside) => text!("shoves away from the user's lane"),
        MoveEffect::Shove(Direction::Inward) => text!("drags toward the user's lane"),
        MoveEffect::Shove(Direction::Outward) => text!("throws outward"),
        MoveEffect::Swap if action.target.is_hostile() => {
            text!("swaps it with the front of the user's lane")
        }
        MoveEffect::Swap => text!("swaps places with the user"),
        MoveEffect::Cover if action.target == Targeting::Itself => text!("covers a neighbour"),
        MoveEffect::Cover => text!("the user takes their blows"),
        MoveEffect::Leave(id) => text!(
            "leaves {feature}",
            feature = content.battle.features.name_of(id)
        ),
    }
}

fn damage_text(content: &Content, action: &Move, damage: &DamageEffect, amount: i64) -> Text {
    let plain = text!(
        "{amount} {kind}",
        amount = amount,
        kind = action.element.map_or(text!("harm"), Table::label)
    );
    let pierces = (damage.pierces && !action.is_spell).then(|| text!("through armour"));
    let doubled = damage.doubled.as_ref().map(|required| {
        text!(
            "(twice if {condition})",
            condition = condition(content, required)
        )
    });
    let drains = (damage.drains > 0).then(|| {
        text!(
            "that heals the user {share} as much",
            share = multiplier(damage.drains.into())
        )
    });
    Text::join(
        " ",
        [plain]
            .into_iter()
            .chain(pierces)
            .chain(drains)
            .chain(doubled),
    )
}

pub(super) fn condition(content: &Content, condition: &Condition) -> Text {
    let status = |id| content.battle.statuses.name_of(id);
    match condition {
        Condition::Hurt(percent) => text!(
            "at {percent}% health or less",
            percent = u32::from(*percent)
        ),
        Condition::Unhurt => text!("unhurt"),
        Condition::Has(id) => status(id),
        Condition::Lacks(id) => text!("not {status}", status = status(id)),
        Condition::WindingUp => text!("winding up"),
        Condition::Alone => text!("alone"),
        Condition::Accompanied => text!("not alone"),
        Condition::InFront => text!("in the front rank"),
        Condition::AtBack => text!("in the back rank"),
        Condition::Flanked => text!("beside a friend"),
        Condition::Isolated => text!("with no friend beside it"),
        Condition::Beside => text!("beside the user"),
        Condition::InLane => text!("in the user's lane"),
        Condition::Distracted => text!("winding up or not aiming at the user"),
    }
}
