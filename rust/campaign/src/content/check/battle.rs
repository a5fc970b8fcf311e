//! The check of foes, goods, statuses and every move.

use kernel::effects::Effect;
use kernel::effects::{Formula, Op};

use super::Report;
use crate::content::battle::{BASICS, FOES, GOODS, STATUSES};
use crate::content::people::{ITEMS, TECHNIQUES};
use crate::content::{
    Catalogue, Condition, Content, DANGER, FoeDef, Impact, Learned, Move, SKY, WOUNDS,
};
use crate::people::Channel;
use crate::tables::Table;

/// The content, and the file and entry being checked.
#[derive(Clone, Copy)]
struct Place<'a>(&'a Content, &'a str, &'a str);

impl Report {
    pub(super) fn battle(&mut self, content: &Content) {
        let battle = &content.battle;
        self.definitions(&battle.foes, FOES);
        self.definitions(&battle.goods, GOODS);
        self.definitions(&battle.statuses, STATUSES);
        self.action(Place(content, BASICS, "tackle"), &battle.basics.tackle);
        self.action(Place(content, BASICS, "defend"), &battle.basics.defend);
        for good in &battle.goods {
            self.action(Place(content, GOODS, &good.id), &good.action);
        }
        for status in &battle.statuses {
            let place = Place(content, STATUSES, &status.id);
            self.impacts(place, status.each_turn.iter().chain(&status.when_struck));
            status
                .when_slain
                .iter()
                .for_each(|it| self.action(place, it));
        }
        for technique in &content.people.techniques {
            self.action(Place(content, TECHNIQUES, &technique.id), &technique.action);
            if let Learned::After(id) = &technique.learned {
                self.refers(&content.people.techniques, id, TECHNIQUES, &technique.id);
            }
        }
        for item in &content.people.items {
            item.bestows
                .iter()
                .for_each(|id| self.refers(&battle.statuses, id, ITEMS, &item.id));
        }
        battle.foes.iter().for_each(|foe| self.foe(content, foe));
    }

    fn foe(&mut self, content: &Content, foe: &FoeDef) {
        let place = Place(content, FOES, &foe.id);
        let mut require = |holds, problem: &str| self.require(holds, FOES, &foe.id, problem);
        require(foe.threat > 0, "has no threat");
        let always_has_a_move = foe.habits.last().is_some_and(|it| {
            it.when.is_empty()
                && it.on.is_none()
                && it.chance.is_none()
                && it.uses.is_none()
                && it.action.cooldown == 0
        });
        require(
            always_has_a_move,
            "needs a last habit with no `when`, `on`, `chance`, `uses` or `cooldown`",
        );
        for kind in &foe.found {
            let is_known = kind == SKY || content.planet_kinds.iter().any(|it| it.id == *kind);
            require(
                is_known,
                &format!("is found on `{kind}`, which is not `{SKY}` or a kind of planet"),
            );
        }
        for dropped in foe
            .drops
            .iter()
            .filter(|it| content.battle.goods.by_id(&it.id).is_none())
        {
            self.refers(&content.people.items, &dropped.id, FOES, &foe.id);
        }
        for id in &foe.statuses {
            self.refers(&content.battle.statuses, id, FOES, &foe.id);
        }
        for habit in &foe.habits {
            self.written(
                &habit.name().to_string(),
                FOES,
                &format!("{}.habits.name", foe.id),
            );
            self.action(place, &habit.action);
            habit
                .when
                .iter()
                .chain(&habit.on)
                .for_each(|it| self.condition(place, it));
        }
    }

    fn action(&mut self, place: Place, action: &Move) {
        let Place(_, file, id) = place;
        let blows = action
            .does
            .iter()
            .filter(|it| matches!(it, Impact::Harm(_)));
        self.require(blows.count() <= 1, file, id, "has two harms in one move");
        self.require(
            !action.does.is_empty(),
            file,
            id,
            "has a move that does nothing",
        );
        self.impacts(place, action.does.iter().chain(&action.then));
    }

    fn impacts<'a>(&mut self, place: Place, impacts: impl Iterator<Item = &'a Impact>) {
        let Place(content, file, owner) = place;
        for impact in impacts {
            match impact {
                Impact::Harm(blow) => {
                    self.formula(place, &blow.amount);
                    blow.doubled.iter().for_each(|it| self.condition(place, it));
                }
                Impact::Heal(amount)
                | Impact::Mana(amount)
                | Impact::Drain(amount)
                | Impact::Steal(amount) => self.formula(place, amount),
                Impact::Status(id) => self.refers(&content.battle.statuses, id, file, owner),
                Impact::Afflict(harm) => {
                    self.refers(&content.people.ailments, &harm.ailment, file, owner)
                }
                Impact::Summon(id) => self.refers(&content.battle.foes, id, file, owner),
                Impact::Cleanse
                | Impact::Dispel
                | Impact::Delay(_)
                | Impact::Interrupt
                | Impact::Flee => {}
            }
        }
    }

    fn condition(&mut self, Place(content, file, owner): Place, condition: &Condition) {
        if let Condition::Has(id) | Condition::Lacks(id) = condition {
            self.refers(&content.battle.statuses, id, file, owner);
        }
    }

    fn formula(&mut self, Place(content, file, owner): Place, formula: &Formula) {
        let effect = Effect::change(Op::Add, Channel::Damage.id(), formula.clone());
        for error in content.people.engine.unknown_in(&effect, &[DANGER, WOUNDS]) {
            self.require(false, file, owner, &error.to_string());
        }
    }
}
