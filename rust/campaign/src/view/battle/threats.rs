//! The marks on the cells where the foes' blows will land.

use kernel::text;
use kernel::text::Text;

use crate::battle::Battlefield;
use crate::battle::foresight::{Blow, BlowResult};
use crate::common::board::{Place, Side};
use crate::content::Definition;

/// All the blows that will land on one cell, either before the actor's next turn or after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub place: Place,
    /// Whether they land before the actor's next turn.
    pub is_imminent: bool,
    /// The harm to whatever is there. On an empty cell of the party's, it is what the actor would take.
    pub damage: i64,
    /// Whether they would fell whoever is there.
    pub is_fatal: bool,
    /// Whether one of them follows its target, so that a step does not escape it.
    pub follows: bool,
}

/// Sums `blows` up by cell.
pub(super) fn threats(field: Battlefield, blows: &[Blow]) -> Vec<Threat> {
    let board = field.board();
    let mut threats: Vec<Threat> = Vec::new();
    for blow in blows {
        let follows = field
            .fighter(blow.foe)
            .intent
            .as_ref()
            .is_some_and(|intent| intent.aim.is_empty());
        for place in Place::all() {
            let result = blow.results.iter().find(|result| result.place == place);
            if result.is_none() && !blow.places.contains(place) {
                continue;
            }
            let is_free = place.side == Side::Party
                && board.body_at(place).is_none()
                && board.obstacle_at(place).is_none();
            let threat = Threat {
                place,
                is_imminent: blow.is_imminent,
                damage: result.map_or(if is_free { blow.damage_to_actor } else { 0 }, |result| {
                    result.damage
                }),
                is_fatal: result.is_some_and(|result| result.is_fatal && result.victim.is_some()),
                follows,
            };
            match threats
                .iter_mut()
                .find(|other| (other.place, other.is_imminent) == (place, blow.is_imminent))
            {
                Some(other) => {
                    other.damage += threat.damage;
                    other.is_fatal |= threat.is_fatal;
                    other.follows |= follows;
                }
                None => threats.push(threat),
            }
        }
    }
    threats
}

/// Says whom a blow hits, such as `Levy hits Maren for 7`. It is `None` if it hits nothing.
pub(super) fn blow_text(field: Battlefield, blow: &Blow) -> Option<Text> {
    let result_text = |result: &BlowResult| {
        let feature = || {
            field
                .board()
                .feature_at(result.place)
                .map(Definition::name)
                .unwrap_or_default()
        };
        match (result.is_fatal, result.victim) {
            (true, Some(_)) => text!("fells {name}"),
            (true, None) => text!("breaks {name}"),
            _ if result.damage == 0 => text!("tramples {name}"),
            _ => text!("hits {name} for {damage}", damage = result.damage),
        }
        .with(
            "name",
            result
                .victim
                .map_or_else(feature, |id| field.short_name(id)),
        )
    };
    let board = field.board();
    let unharmed = blow
        .places
        .iter()
        .filter_map(|place| board.standing_at(place))
        .filter(|_| blow.damage_to_actor == 0);
    let caught = unharmed.map(|id| text!("catches {name}", name = field.short_name(id)));
    let results = Text::join(", ", blow.results.iter().map(result_text).chain(caught));
    (!results.is_empty()).then(|| {
        text!(
            "{foe} {results}",
            foe = field.name(blow.foe),
            results = results
        )
    })
}
