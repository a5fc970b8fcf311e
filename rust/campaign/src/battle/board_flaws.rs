//! What keeps a hand-laid board from being fought on as it was drawn.

use kernel::text;
use kernel::text::Text;

use crate::common::board::{Place, Side};
use crate::common::tables::MAX_FOES;
use crate::content::{ArenaDef, Catalogue, Content, Definition, Goal};

/// One thing that is wrong with a board.
#[derive(Clone, Debug)]
pub struct BoardFlaw {
    /// The field of the arena that it is in.
    pub field: &'static str,
    /// Its cell, if it is on one.
    pub at: Option<Place>,
    pub problem: Text,
}

/// Lists what is wrong with an arena's foes and objective.
pub fn board_flaws(content: &Content, arena: &ArenaDef) -> Vec<BoardFlaw> {
    let (known, mut flaws) = (&content.battle, Vec::new());
    let mut add = |field, at, problem| flaws.push(BoardFlaw { field, at, problem });
    let objective = arena
        .objective
        .as_ref()
        .and_then(|id| known.objectives.by_id(id));
    let adds_an_officer = objective.is_some_and(|objective| {
        matches!(&objective.goal, Goal::Beat(officer) if arena.foes.iter().all(|post| post.foe != *officer))
    });
    let count = arena.foes.len() + usize::from(adds_an_officer);
    if count > MAX_FOES {
        let problem = text!(
            "The board has {count} foes, with any whom its objective adds, and a battle holds {most}.",
            count = count,
            most = MAX_FOES
        );
        add("foes", None, problem);
        return flaws;
    }
    let posts = arena.foes.iter();
    let posts = Vec::from_iter(posts.filter_map(|post| Some((post, post.cell()?.on(Side::Foes)))));
    for (index, &(post, place)) in posts.iter().enumerate() {
        let earlier = posts[..index].iter().find(|&&(_, taken)| taken == place);
        let obstacle = arena
            .fixed_features()
            .filter(|&(_, taken)| taken == place)
            .filter_map(|(id, _)| known.features.by_id(id))
            .find(|feature| !feature.can_be_entered());
        let other = earlier.map(|(other, _)| known.foes.name_of(&other.foe));
        if let Some(other) = other.or(obstacle.map(Definition::name)) {
            let problem = text!(
                "{foe} shares lane {lane}, rank {rank} with {other}. Move one of them.",
                foe = known.foes.name_of(&post.foe),
                lane = u32::from(post.lane),
                rank = u32::from(post.rank),
                other = other
            );
            add("foes", Some(place), problem);
        }
    }
    let is_taken = |place: Place| {
        posts.iter().any(|&(_, taken)| taken == place)
            || arena.fixed_features().any(|(_, taken)| taken == place)
    };
    for placement in objective.iter().flat_map(|objective| &objective.features) {
        let free = placement.places().filter(|&place| !is_taken(place)).count();
        if free
            < placement
                .count
                .map_or(placement.places().count(), usize::from)
        {
            let problem = text!(
                "The objective has no room for its {feature}. Clear one of the cells that it uses.",
                feature = known.features.name_of(&placement.feature)
            );
            add(
                "objective",
                placement.places().find(|&place| is_taken(place)),
                problem,
            );
        }
    }
    flaws
}
