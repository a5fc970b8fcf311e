//! Converts a battle to the dictionary that scripts see.

use campaign::battle::Battlefield;
use campaign::common::board::{Cell, Side};
use campaign::content::Content;
use campaign::state::Campaign;
use campaign::view::battle::{FighterCard, StageView};
use godot::prelude::*;

use crate::boundary::{self, dictionary, tr};

/// Builds the value of `GameState.battle`. It is empty outside a battle.
pub fn summary(content: &Content, campaign: &Campaign) -> VarDictionary {
    let Some(field) = Battlefield::of(content, campaign) else {
        return VarDictionary::new();
    };
    let stage = StageView::new(field);
    let side = |cards: &[FighterCard]| VarArray::from_iter(cards.iter().map(fighter)).to_variant();
    let verdict = field.battle.ending.as_ref().map(|ending| ending.verdict);
    dictionary([
        ("actor", (field.battle.actor.0 as i64).to_variant()),
        ("verdict", boundary::id(verdict).to_variant()),
        ("party", side(&stage.party)),
        ("foes", side(&stage.foes)),
    ])
}

fn fighter(card: &FighterCard) -> Variant {
    let threatens = VarArray::from_iter(card.threatens.iter().copied().map(cell));
    let fields = [
        ("id", (card.id.0 as i64).to_variant()),
        ("name", tr(&card.name).to_variant()),
        ("health", card.health.0.to_variant()),
        ("max_health", card.health.1.to_variant()),
        ("intent", tr(&card.intent).to_variant()),
        ("is_out", card.is_out.to_variant()),
        ("cell", cell(card.place.cell)),
    ];
    let of_a_foe = (card.place.side == Side::Foes).then(|| ("threatens", threatens.to_variant()));
    dictionary(fields.into_iter().chain(of_a_foe)).to_variant()
}

fn cell(cell: Cell) -> Variant {
    dictionary([
        ("lane", cell.lane().to_variant()),
        ("rank", cell.rank().to_variant()),
    ])
    .to_variant()
}
