//! The board, those on it and the turn order, as the battle screen shows them.

use kernel::text;
use kernel::text::Text;

use super::move_text::{explained, lane_name, list_effects, rank_name};
use super::threats::threats;
use super::{AttackClock, FighterCard, Look, Threat, objective};
use crate::battle::Battlefield;
use crate::common::board::{Cell, Place, PlaceSet, Side};
use crate::content::{BackdropId, Catalogue, Definition, FeatureDef, Footing, Move, MoveEffect};
use crate::state::FighterId;
use crate::view::text::DOT;

/// Everything that the battle screen draws, apart from the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageView {
    pub title: Text,
    pub backdrop: Option<BackdropId>,
    /// What the party must do.
    pub goal: Text,
    /// How far along that is.
    pub goal_progress: Text,
    /// What the objective is about.
    pub goal_place: Option<Place>,
    pub foes: Vec<FighterCard>,
    pub party: Vec<FighterCard>,
    pub features: Vec<FeatureCard>,
    pub threats: Vec<Threat>,
    /// The cells that the actor can step to.
    pub steps: PlaceSet,
    /// The standing fighters in turn order, each with the ticks until their turn.
    pub order: Vec<(FighterId, u32)>,
    pub clock: AttackClock,
    /// The health that the foes have lost, and their total health.
    pub progress: (i64, i64),
}

/// One feature as the battle screen shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureCard {
    pub place: Place,
    pub name: Text,
    pub look: Look,
    /// Whether it stands up from the ground, and can hide what is behind it.
    pub is_upright: bool,
    pub health: Option<(i64, i64)>,
    pub hint: Text,
}

impl StageView {
    /// Builds the view of the battle as it stands.
    pub fn new(field: Battlefield) -> Self {
        let cards = |side| Vec::from_iter(field.side(side).map(|id| FighterCard::new(field, id)));
        let foes = cards(Side::Foes);
        let left: i64 = foes
            .iter()
            .filter(|card| !card.is_out)
            .map(|card| card.health.0)
            .sum();
        let whole: i64 = foes.iter().map(|card| card.health.1).sum();
        let (blows, actor) = (field.forecast(), field.fighter(field.battle.actor));
        let can_step = |&cell: &Cell| {
            field.battle.ending.is_none() && cell != actor.cell && field.check_step(cell).is_ok()
        };
        let features = field.battle.features.iter().filter_map(|feature| {
            Some(FeatureCard::new(
                field,
                feature.place,
                field.content.battle.features.by_id(&feature.kind)?,
            ))
        });
        let (goal, goal_progress) = objective::goal_text(field);
        Self {
            title: Text::join(
                DOT,
                [
                    objective::place_name(field),
                    text!("danger {danger}", danger = field.battle.danger),
                ],
            ),
            backdrop: field.arena().map(|arena| arena.backdrop.clone()),
            goal,
            goal_progress,
            goal_place: field.goal_place(),
            party: cards(Side::Party),
            features: features.collect(),
            threats: threats(field, &blows),
            steps: Cell::all()
                .filter(can_step)
                .map(|cell| cell.on(Side::Party))
                .collect(),
            order: field
                .turn_order()
                .into_iter()
                .map(|id| (id, field.ticks_until_turn(id)))
                .collect(),
            clock: AttackClock::new(field, &blows),
            progress: (whole - left, whole),
            foes,
        }
    }

    /// Lists the party, and then the foes.
    pub fn fighters(&self) -> impl Iterator<Item = &FighterCard> {
        self.party.iter().chain(&self.foes)
    }

    /// Returns a fighter's card, or `None` if there is no such fighter.
    pub fn card(&self, id: FighterId) -> Option<&FighterCard> {
        self.fighters().find(|card| card.id == id)
    }

    /// Returns the card of whoever is at `place`.
    pub fn fighter_at(&self, place: Place) -> Option<&FighterCard> {
        self.fighters()
            .find(|card| card.place == place && card.is_on_the_board())
    }

    /// Returns the card of the feature at `place`.
    pub fn feature_at(&self, place: Place) -> Option<&FeatureCard> {
        self.features.iter().find(|card| card.place == place)
    }

    /// Names a cell and what is in it, with all that its marks show.
    pub fn cell_name(&self, place: Place) -> Text {
        let fighter = self.fighter_at(place).map(|card| {
            text!(
                "{name} {health}/{most}",
                name = card.name.clone(),
                health = card.health.0,
                most = card.health.1
            )
        });
        let position = match place.side {
            Side::Party => text!("your {rank}, {lane}"),
            Side::Foes => text!("their {rank}, {lane}"),
        };
        let position = position
            .with("rank", rank_name(place.cell))
            .with("lane", lane_name(place.cell));
        let threats = self
            .threats
            .iter()
            .filter(|threat| threat.place == place)
            .map(|threat| {
                match threat.is_imminent {
                    true => text!("{damage} harm lands before your next turn"),
                    false => text!("{damage} harm lands after your next turn"),
                }
                .with("damage", threat.damage)
            });
        let feature = self.feature_at(place).map(|card| card.name.clone());
        Text::join(
            DOT,
            fighter
                .into_iter()
                .chain(feature)
                .chain([position])
                .chain(threats),
        )
        .capitalised()
    }

    /// Explains what is in a cell.
    pub fn cell_hint(&self, place: Place) -> Text {
        let fighter = self.fighter_at(place).map(|card| card.hint.clone());
        let feature = self.feature_at(place).map(|card| card.hint.clone());
        let name = text!("{cell}.", cell = self.cell_name(place));
        Text::join(" ", [name].into_iter().chain(fighter).chain(feature))
    }
}

impl FeatureCard {
    fn new(field: Battlefield, place: Place, feature: &FeatureDef) -> Self {
        let rule = |(sentence, effects): (Text, &[MoveEffect])| {
            let does = || {
                list_effects(field.content, &Move::default(), effects, &|formula| {
                    field.at_danger(formula)
                })
            };
            (!effects.is_empty()).then(|| sentence.with("does", does()))
        };
        let rules = [
            (text!("On entering: {does}."), &feature.on_enter[..]),
            (
                text!("At each turn begun in it: {does}."),
                &feature.each_turn,
            ),
            (
                text!("When it breaks, to all beside it: {does}."),
                &feature.when_broken,
            ),
        ];
        Self {
            place,
            name: feature.name(),
            look: Look::of_feature(feature),
            is_upright: feature.footing == Footing::Solid,
            health: field.feature_health(place),
            hint: Text::join(
                " ",
                [explained(feature)]
                    .into_iter()
                    .chain(rules.into_iter().filter_map(rule)),
            ),
        }
    }
}
