//! The check of foes, goods, statuses and every move.

use std::collections::BTreeSet;

use kernel::content::did_you_mean;
use kernel::effects::{Effect, Formula, Op};
use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{Channel, Table};
use crate::content::{
    BASICS, Content, DANGER, FOES, FoeDef, GOODS, Move, MoveEffect, SKY, STATUSES, TECHNIQUES,
    Targeting, WOUNDS,
};

/// The content, and the file and entry being checked.
#[derive(Clone, Copy)]
pub(super) struct EntryPath<'a>(pub &'a Content, pub &'a str, pub &'a str);

impl Report {
    pub(super) fn battle(&mut self, content: &Content) {
        let battle = &content.battle;
        self.definitions(&battle.foes, FOES);
        self.definitions(&battle.goods, GOODS);
        self.definitions(&battle.statuses, STATUSES);
        self.action(EntryPath(content, BASICS, "tackle"), &battle.basics.tackle);
        self.action(EntryPath(content, BASICS, "defend"), &battle.basics.defend);
        self.move_effects(
            EntryPath(content, BASICS, "collision"),
            battle.basics.collision.iter(),
        );
        let is_free = |action: &Move| {
            (action.mana, action.blood, action.cooldown) == (0, 0, 0)
                && !action.is_spell
                && !matches!(action.target, Targeting::Ally | Targeting::Fallen)
        };

        self.require(is_free(&battle.basics.tackle) || is_free(&battle.basics.defend), BASICS, "tackle",
  text!("must always be usable unless `defend` is: no `mana`, `blood`, `cooldown` or `is_spell`, and no target that may be missing"));
        for good in &battle.goods {
            self.action(EntryPath(content, GOODS, good.id.as_str()), &good.action);
        }
        for status in &battle.statuses {
            let path = EntryPath(content, STATUSES, status.id.as_str());
            self.move_effects(
                path,
                status
                    .each_turn
                    .iter()
                    .chain(&status.when_struck)
                    .chain(&status.when_moved),
            );
            status
                .when_slain
                .iter()
                .for_each(|action| self.action(path, action));
        }
        for technique in &content.people.techniques {
            self.action(
                EntryPath(content, TECHNIQUES, technique.id.as_str()),
                &technique.action,
            );
        }
        let kinds = content.planet_kinds.iter().map(|kind| kind.id.as_str());
        let places = BTreeSet::from_iter(kinds.chain([SKY]));
        battle
            .foes
            .iter()
            .for_each(|foe| self.foe(content, foe, &places));
        self.board(content, &places);
    }

    fn foe(&mut self, content: &Content, foe: &FoeDef, places: &BTreeSet<&str>) {
        let path = EntryPath(content, FOES, foe.id.as_str());

        let always_has_a_move = foe.habits.last().is_some_and(|habit| {
            habit.when.is_empty()
                && habit.on.is_none()
                && habit.chance.is_none()
                && habit.uses.is_none()
                && habit.least_danger <= 1
                && habit.action.cooldown == 0
        });
        self.require(
            always_has_a_move,
            FOES,
            foe.id.as_str(),
            text!("needs a last habit with no `when`, `on`, `chance`, `uses`, `least_danger` or `cooldown`"),
        );
        self.habitats(path, &foe.found, places);
        for (index, phase) in foe.phases.iter().enumerate() {
            self.require_text(
                &phase.name().to_string(),
                FOES,
                &format!("{}.phases[{index}].name", foe.id),
            );
            self.move_effects(path, phase.does.iter());
        }
        let is_in_order = foe
            .phases
            .is_sorted_by(|earlier, later| earlier.health > later.health);
        self.require(
            is_in_order,
            FOES,
            foe.id.as_str(),
            text!("must list its phases from the highest `health` to the lowest"),
        );
        for (index, habit) in foe.habits.iter().enumerate() {
            self.require_text(
                &habit.name().to_string(),
                FOES,
                &format!("{}.habits[{index}].name", foe.id),
            );
            self.action(path, &habit.action);
        }
    }

    pub(super) fn habitats(
        &mut self,
        EntryPath(_, file, id): EntryPath,
        found: &[String],
        places: &BTreeSet<&str>,
    ) {
        for kind in found {
            if !places.contains(kind.as_str()) && !self.is_full() {
                self.require(
                    false,
                    file,
                    id,
                    text!(
                        "is found on `{kind}`, which is not `{sky}` or a kind of planet{nearest}",
                        kind = Text::plain(kind),
                        sky = Text::plain(SKY),
                        nearest = did_you_mean(kind, places.iter().copied())
                    ),
                );
            }
        }
    }

    fn action(&mut self, path: EntryPath, action: &Move) {
        let EntryPath(_, file, id) = path;
        let damage_effects = action
            .does
            .iter()
            .filter(|effect| matches!(effect, MoveEffect::Harm(_)));
        self.require(
            damage_effects.count() <= 1,
            file,
            id,
            text!("has two harms in one move"),
        );
        self.require(
            !action.does.is_empty(),
            file,
            id,
            text!("has a move that does nothing"),
        );
        self.move_effects(path, action.does.iter().chain(&action.then));
    }

    pub(super) fn move_effects<'a>(
        &mut self,
        path: EntryPath,
        effects: impl Iterator<Item = &'a MoveEffect>,
    ) {
        for formula in effects.filter_map(MoveEffect::formula) {
            self.formula(path, formula);
        }
    }

    pub(super) fn formula(
        &mut self,
        EntryPath(content, file, owner): EntryPath,
        formula: &Formula,
    ) {
        if self.is_full() {
            return;
        }
        let effect = Effect::change(Op::Add, Channel::Damage.id(), formula.clone());
        for error in content
            .people
            .engine
            .unknown_names_in(&effect, &[DANGER, WOUNDS])
        {
            self.require(false, file, owner, error.text());
        }
    }
}
