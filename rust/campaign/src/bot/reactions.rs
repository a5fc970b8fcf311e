//! Estimates what a person's reactions are worth, from how that person fights.

use kernel::effects::{Action, Op};

use crate::common::board::Shape;
use crate::common::tables::{Channel, Table};
use crate::content::{
    Catalogue, Condition, Content, Move, MoveEffect, Reaction, Recipient, StatusDef, StatusId,
    Trigger,
};
use crate::person::reactions;
use crate::state::{Person, Stats};

/// Every estimate is for a battle at this danger, so that gear and perks compare alike all game.
const DANGER: u32 = 2;
/// The turns that one person has in a battle.
const TURNS: i64 = 4;

/// How one person fights.
struct Habits<'a> {
    content: &'a Content,
    stats: &'a Stats,
    is_caster: bool,
    moves: Vec<&'a Move>,
    reactions: Vec<&'a Reaction>,
}

/// Returns how much stronger a person's reactions make them, as a percentage.
pub(super) fn percent_added(content: &Content, person: &Person, stats: &Stats) -> i64 {
    let reactions = Vec::from_iter(reactions::own(content, person).map(|held| held.reaction));
    if reactions.is_empty() {
        return 0;
    }
    let techniques = person
        .brought_techniques(&content.people, stats)
        .into_iter();
    let habits = Habits {
        content,
        stats,
        is_caster: person.character.calling_in(content).is_caster(),
        moves: techniques.map(|technique| &technique.action).collect(),
        reactions,
    };
    let worth: i64 = habits
        .reactions
        .iter()
        .map(|reaction| habits.worth(reaction))
        .sum();
    (worth / (habits.harm_per_turn() * TURNS)).clamp(-50, 1000)
}

impl Habits<'_> {
    fn harm_per_turn(&self) -> i64 {
        let spells = self.stats.get(Channel::SpellPower) / 11;
        self.stats.get(Channel::Damage).max(spells).max(1)
    }

    /// Returns the health that a reaction takes from foes or saves for friends in one battle, in
    /// hundredths.
    fn worth(&self, reaction: &Reaction) -> i64 {
        let conditions = reaction.when.iter().chain(&reaction.against);
        let times = conditions.fold(self.times(reaction.on), |times, condition| {
            times * self.likelihood(condition) / 100
        });
        let times = reaction
            .uses
            .map_or(times, |uses| times.min(90 * i64::from(uses)));
        let recipients = match reaction.whom {
            Recipient::Bearer
            | Recipient::Other
            | Recipient::WeakestAlly
            | Recipient::WeakestFoe => 100,
            Recipient::BesideOther => 80,
            Recipient::Lane => 110,
            Recipient::Neighbours => 100,
            Recipient::Allies | Recipient::Foes => 300,
        };
        let each: i64 = reaction
            .does
            .iter()
            .map(|effect| self.effect_worth(effect))
            .sum();
        times * recipients / 100 * each / 10
    }

    /// Returns how often a trigger comes in a battle, in hundredths. The figures are rounded from
    /// counts over simulated campaigns.
    fn times(&self, trigger: Trigger) -> i64 {
        let count = |is_such: &dyn Fn(&Move) -> bool| {
            self.moves.iter().filter(|action| is_such(action)).count() as i64
        };
        let having =
            |is_such: fn(&MoveEffect) -> bool| count(&|action| action.does.iter().any(is_such));
        let attacks = having(|effect| matches!(effect, MoveEffect::Harm(_)));
        let wide =
            count(&|action| action.damage_effect().is_some() && action.shape != Shape::Single);
        let shoves = || {
            let moved_by = |reaction: &&&Reaction| reaction.does.iter().any(MoveEffect::displaces);
            70 * count(&|action| {
                action.target.is_hostile() && action.does.iter().any(MoveEffect::displaces)
            }) + 60 * self.reactions.iter().filter(moved_by).count() as i64
        };
        match trigger {
            Trigger::Start => 100,
            Trigger::Turn => 310,
            Trigger::Step => 130,
            Trigger::Stand => 170,
            Trigger::Defend => 30,
            Trigger::Good => 70,
            Trigger::Hit => 150 + 25 * attacks + 50 * wide,
            Trigger::Tackle if self.is_caster => 50,
            Trigger::Tackle => (170 - 30 * attacks).max(60),
            Trigger::Spell => (130
                * count(&|action| action.is_spell && action.damage_effect().is_some()))
            .min(260),
            Trigger::Miss => (170 - 3 * self.stats.get(Channel::Accuracy)).clamp(20, 120) / 2,
            Trigger::Kill => 60,
            Trigger::Shove => shoves(),
            Trigger::Slam => shoves() / 2,
            Trigger::Interrupt => 35 * having(|effect| matches!(effect, MoveEffect::Interrupt)),
            Trigger::Heal => 45 * having(|effect| matches!(effect, MoveEffect::Heal(_))),
            Trigger::Struck => 33,
            Trigger::Cover => {
                let covers =
                    |reaction: &&&Reaction| matches!(reaction.does[..], [MoveEffect::Cover]);
                8 + 15 * having(|effect| matches!(effect, MoveEffect::Cover))
                    + 40 * self.reactions.iter().filter(covers).count() as i64
            }
            Trigger::Evade => 50,
            Trigger::FriendFalls => 35,
            Trigger::Fall => 15,
        }
    }

    /// Returns the percent chance that a condition holds when it is asked.
    fn likelihood(&self, condition: &Condition) -> i64 {
        match condition {
            Condition::Hurt(percent) => i64::from(*percent) * 2 / 3,
            Condition::Has(status) if self.gives(status) => 55,
            Condition::Has(_) | Condition::WindingUp | Condition::Alone => 10,
            Condition::Lacks(_) | Condition::Accompanied => 90,
            Condition::InFront if self.is_caster => 20,
            Condition::AtBack if self.is_caster => 20,
            Condition::AtBack => 8,
            Condition::InFront | Condition::Flanked | Condition::Beside => 55,
            Condition::Distracted => 70,
            Condition::Unhurt => 60,
            Condition::Isolated | Condition::InLane => 30,
        }
    }

    fn gives(&self, status: &StatusId) -> bool {
        let effects = self.moves.iter().map(|action| &action.does);
        let effects = effects.chain(self.reactions.iter().map(|reaction| &reaction.does));
        effects
            .flatten()
            .any(|effect| matches!(effect, MoveEffect::Status(given) if given == status))
    }

    /// Returns what one effect is worth, in tenths of a point of health.
    fn effect_worth(&self, effect: &MoveEffect) -> i64 {
        let amount = |formula| self.stats.amount(&Move::default(), formula, DANGER, 0);
        match effect {
            // Harm past what a foe has left is wasted, and so is most healing.
            MoveEffect::Harm(damage) => 10 * amount(&damage.amount).min(3 * self.harm_per_turn()),
            MoveEffect::Heal(formula) => {
                7 * amount(formula).min(self.stats.get(Channel::MaxHealth) / 2)
            }
            MoveEffect::Mana(formula) | MoveEffect::Steal(formula) => 3 * amount(formula),
            MoveEffect::Status(id) => {
                let status = self.content.battle.statuses.by_id(id);
                status.map_or(0, |status| self.status_worth(status))
            }
            MoveEffect::Delay(ticks) => i64::from(ticks.unsigned_abs()) * self.harm_per_turn() / 10,
            MoveEffect::Interrupt => 60,
            MoveEffect::Shove(_) | MoveEffect::Swap | MoveEffect::Leave(_) | MoveEffect::Cover => {
                25
            }
            MoveEffect::Cleanse | MoveEffect::Dispel | MoveEffect::Drain(_) => 10,
            MoveEffect::Afflict(_) | MoveEffect::Summon(_) | MoveEffect::Flee => 0,
        }
    }

    fn status_worth(&self, status: &StatusDef) -> i64 {
        let turns = status
            .ticks
            .map_or(1, |ticks| i64::from(ticks / 150).max(1));
        let each_turn = status.effects.iter().map(|effect| match &effect.action {
            Action::Change {
                op: Op::Multiply,
                channel,
                amount,
            } => {
                let change = (amount.evaluate(&mut |_| 0) - 100).abs() * self.harm_per_turn() / 10;
                match Channel::from_id(channel) {
                    Some(Channel::SpellPower | Channel::CastSpeed) => 0,
                    // Most blows on the party are stepped away from.
                    Some(Channel::Vulnerability) if status.is_boon => change / 3,
                    Some(Channel::Damage) if !status.is_boon => change / 3,
                    _ => change * 2 / 3,
                }
            }
            _ => 5,
        });
        let harms = |effects: &[MoveEffect]| -> i64 {
            let harms = effects
                .iter()
                .filter(|effect| matches!(effect, MoveEffect::Harm(_) | MoveEffect::Heal(_)));
            harms.map(|effect| self.effect_worth(effect)).sum()
        };
        turns * (each_turn.sum::<i64>() + harms(&status.each_turn) + harms(&status.when_moved) / 3)
    }
}
