//! Chooses the cells that a foe aims at. Foes aim together: each tries to leave the party the least
//! room that the others' blows allow.

use kernel::dice::Dice;

use super::{Battlefield, Board};
use crate::common::board::{Cell, Place, PlaceSet, Side};
use crate::content::{Aim, Habit, Move, TargetPreference, Targeting};
use crate::state::{FighterId, Intent, MoveId, Target};

/// How much a foe wants its blow on a cell, by what is there and by whether it is the first blow.
const ON_A_FIGHTER: [i64; 2] = [100, 25];
const ON_A_CASTER: [i64; 2] = [160, 40];
const ON_THE_GUARDED: [i64; 2] = [170, 45];
const ON_THE_FALLEN: [i64; 2] = [30, 0];
/// For each fighter who is threatened, and could otherwise step to the cell and be safe.
const ON_A_WAY_OUT: i64 = 40;

impl Battlefield<'_, '_> {
    /// Aims a habit at one of `targets`, or at cells. It is `None` if the blow can't reach a
    /// target that the habit asks for.
    pub(super) fn aim_habit(
        self,
        id: FighterId,
        action: MoveId,
        habit: &Habit,
        targets: &[FighterId],
        dice: &mut Dice,
    ) -> Option<Intent> {
        let (board, shape) = (self.board(), habit.action.shape);
        let centres = match (habit.action.target, habit.action.aim) {
            (Targeting::Foes, _) => {
                return Some(self.intent_at(
                    id,
                    action,
                    Cell::CENTRE.on(Side::Party),
                    PlaceSet::board(Side::Party),
                ));
            }
            (Targeting::Foe | Targeting::Cell, Aim::Ahead) => vec![self.ahead_of(id)],
            (Targeting::Foe | Targeting::Cell, Aim::Cell) => {
                Vec::from_iter(PlaceSet::board(Side::Party).iter())
            }
            _ => {
                let target = dice.pick(targets).copied().map(Target::Fighter);
                return Some(Intent {
                    action,
                    target,
                    aim: Vec::new(),
                });
            }
        };
        // A foe that may strike anyone may also strike where they would go.
        let is_particular = habit.on.is_some()
            || !matches!(habit.picks, TargetPreference::Any)
            || targets.len() < self.standing(Side::Party).count();
        let finds_a_target = |places: PlaceSet| {
            targets
                .iter()
                .any(|&target| places.contains(board.place_of(target)))
        };
        let threatened = self.threatened_places(&board);
        let mut appeals = Vec::from_iter(centres.into_iter().filter_map(|centre| {
            let places = shape.around(centre);
            let appeal = self.appeal(&board, places, threatened);
            (if is_particular {
                finds_a_target(places)
            } else {
                // A blow down an empty lane still shuts that lane.
                appeal > 0 || habit.action.aim == Aim::Ahead
            })
            .then_some((appeal, centre))
        }));
        let most = appeals.iter().map(|&(appeal, _)| appeal).max()?;
        appeals.retain(|&(appeal, _)| appeal == most);
        let &(_, centre) = dice.pick(&appeals)?;
        Some(self.intent_at(id, action, centre, shape.around(centre)))
    }

    /// Aims the move that a fighter makes on falling: straight ahead, or else at whoever felled
    /// them.
    pub(super) fn dying_intent(
        self,
        id: FighterId,
        action: &Move,
        killer: Option<FighterId>,
    ) -> Intent {
        if action.aim == Aim::Ahead && action.target.is_hostile() {
            let centre = self.ahead_of(id);
            return self.intent_at(id, MoveId::Tackle, centre, action.shape.around(centre));
        }
        let intent = Intent {
            action: MoveId::Tackle,
            target: killer.map(Target::Fighter),
            aim: Vec::new(),
        };
        Intent {
            target: self.current_target(id, action, &intent),
            ..intent
        }
    }

    fn ahead_of(self, id: FighterId) -> Place {
        let fighter = self.fighter(id);
        fighter.cell.front().on(fighter.side().opposite())
    }

    /// Fixes `places` to the foe, with the centre first.
    fn intent_at(self, id: FighterId, action: MoveId, centre: Place, places: PlaceSet) -> Intent {
        let from = self.fighter(id).place();
        let places = [centre]
            .into_iter()
            .chain(places.iter().filter(|&place| place != centre));
        Intent {
            action,
            target: None,
            aim: places.map(|place| from.offset_to(place)).collect(),
        }
    }

    fn appeal(self, board: &Board, places: PlaceSet, threatened: PlaceSet) -> i64 {
        let guarded = self.guarded_place();
        let appeal_of = |place: Place| {
            let is_second = threatened.contains(place);
            let occupant = match (board.standing_at(place), board.body_at(place)) {
                (Some(id), _) if self.is_winding_up(id) => ON_A_CASTER,
                (Some(_), _) => ON_A_FIGHTER,
                (None, Some(_)) => ON_THE_FALLEN,
                (None, None) if guarded == Some(place) => ON_THE_GUARDED,
                (None, None) => [0, 0],
            };
            let would_flee = |&from: &Place| {
                board.standing_at(from).is_some()
                    && (threatened.contains(from) || places.contains(from))
            };
            let is_way_out = !is_second && board.is_open(place);
            let fleeing = place
                .neighbours()
                .filter(would_flee)
                .filter(|_| is_way_out)
                .count();
            occupant[usize::from(is_second)] + ON_A_WAY_OUT * fleeing as i64
        };
        places.iter().map(appeal_of).sum()
    }
}
