//! Puts features on the board, triggers them, and breaks them.

use kernel::dice::Dice;
use kernel::effects::Formula;

use super::Battlefield;
use super::context::BattleContext;
use crate::common::board::{Place, PlaceSet};
use crate::content::{Catalogue, DANGER, FeatureDef, FeatureId, FeaturePlacement, MoveEffect};
use crate::state::{BoardEvent, FighterId};

impl Battlefield<'_, '_> {
    /// Returns the current and the full health of the feature at `place`, if it can be broken.
    pub fn feature_health(self, place: Place) -> Option<(i64, i64)> {
        let feature = self.battle.feature_at(place)?;
        let formula = self
            .content
            .battle
            .features
            .by_id(&feature.kind)?
            .health
            .as_ref()?;
        let full = self.at_danger(formula).max(1);
        Some((full - feature.wounds, full))
    }

    /// Evaluates a formula that belongs to no fighter.
    pub(crate) fn at_danger(self, formula: &Formula) -> i64 {
        let mut read = |name: &str| {
            if name == DANGER {
                self.battle.danger.into()
            } else {
                0
            }
        };
        formula
            .evaluate(&mut read)
            .clamp(0, super::odds::MAX_AMOUNT)
    }

    /// Adds up the damage in a hazard's effects, before anyone's protection.
    pub(crate) fn hazard_damage(self, effects: &[MoveEffect]) -> i64 {
        let damage = |effect: &MoveEffect| match effect {
            MoveEffect::Harm(damage) => self.at_danger(&damage.amount),
            _ => 0,
        };
        effects.iter().map(damage).sum()
    }
}

impl BattleContext<'_, '_> {
    /// Puts features on empty cells. With `dice` the cells are random, and otherwise they are the
    /// nearest to the front.
    pub(super) fn scatter(
        &mut self,
        placements: &[FeaturePlacement],
        dice: Option<&mut Dice>,
    ) -> Option<()> {
        self.scatter_around(PlaceSet::default(), placements, dice)
    }

    /// As [`Self::scatter`], but uses a `reserved` place only if a feature has no other.
    pub(super) fn scatter_around(
        &mut self,
        reserved: PlaceSet,
        placements: &[FeaturePlacement],
        mut dice: Option<&mut Dice>,
    ) -> Option<()> {
        for placement in placements {
            let board = self.field()?.board();
            let is_empty = |&place: &Place| {
                board.body_at(place).is_none() && board.feature_at(place).is_none()
            };
            let mut free = Vec::from_iter(placement.places().filter(is_empty));
            if free.iter().any(|&place| !reserved.contains(place)) {
                free.retain(|&place| !reserved.contains(place));
            }
            for _ in 0..placement.count.map_or(free.len(), usize::from) {
                let picked = match &mut dice {
                    Some(dice) => dice.pick(&free),
                    None => free.first(),
                };
                let Some(&place) = picked else { break };
                free.retain(|&other| other != place);
                self.emit_board(BoardEvent::FeatureAdded(placement.feature.clone(), place));
            }
        }
        Some(())
    }

    /// Leaves a feature on each of `places` that has room for it.
    pub(super) fn leave_feature(&mut self, kind: &FeatureId, places: PlaceSet) -> Option<()> {
        let field = self.field()?;
        let (board, feature) = (field.board(), field.content.battle.features.by_id(kind));
        let fits = |&place: &Place| match feature {
            Some(feature) if feature.can_be_entered() => board.obstacle_at(place).is_none(),
            Some(_) => board.is_open(place),
            None => false,
        };
        for place in places.iter().filter(fits) {
            self.emit_board(BoardEvent::FeatureAdded(kind.clone(), place));
        }
        Some(())
    }

    /// Has the feature at `place` act on someone who has just come onto it.
    pub(super) fn enter_feature(&mut self, place: Place, id: FighterId) -> Option<()> {
        self.trigger_feature(place, id, |feature| &feature.on_enter)
    }

    /// Has the feature that a fighter stands on act at the start of their turn.
    pub(super) fn stay_on_feature(&mut self, id: FighterId) -> Option<()> {
        let place = self.field()?.fighter(id).place();
        self.trigger_feature(place, id, |feature| &feature.each_turn)
    }

    /// Damages the feature at `place` by the harm in `effects`.
    pub(super) fn wear_feature(&mut self, place: Place, effects: &[MoveEffect]) -> Option<()> {
        let amount = self.field()?.hazard_damage(effects);
        self.damage_feature(place, amount)
    }

    /// Damages the feature at `place`, if it can be broken.
    pub(super) fn damage_feature(&mut self, place: Place, amount: i64) -> Option<()> {
        let field = self.field()?;
        let feature = field.board().feature_at(place).filter(|_| amount > 0);
        let Some((feature, (health, _))) = feature.zip(field.feature_health(place)) else {
            return Some(());
        };
        self.emit_board(BoardEvent::FeatureHarmed(place, amount));
        if amount < health {
            return Some(());
        }
        self.emit_board(BoardEvent::FeatureBroke(place));
        if feature.when_broken.is_empty() || !self.may_trigger() {
            return Some(());
        }
        self.emit_board(BoardEvent::Struck(place.neighbours().collect()));
        for beside in place.neighbours() {
            match self.field()?.board().standing_at(beside) {
                Some(id) => self.suffer(id, &feature.when_broken)?,
                None => self.wear_feature(beside, &feature.when_broken)?,
            }
        }
        Some(())
    }

    fn trigger_feature(
        &mut self,
        place: Place,
        id: FighterId,
        effects: fn(&FeatureDef) -> &[MoveEffect],
    ) -> Option<()> {
        let field = self.field()?;
        let feature = field
            .board()
            .feature_at(place)
            .filter(|_| !field.fighter(id).is_out);
        let Some(feature) =
            feature.filter(|feature| !effects(feature).is_empty() && self.may_trigger())
        else {
            return Some(());
        };
        self.emit_board(BoardEvent::FeatureTriggered(place));
        if feature.is_used_up {
            self.emit_board(BoardEvent::FeatureSpent(place));
        }
        self.suffer(id, effects(feature))
    }
}
