//! Adds the cards that the scene has no node for, when mods offer more choices than the game does.

use campaign::content::Content;
use godot::classes::{Button, Node};
use godot::prelude::*;

use crate::boundary::editor;
use crate::boundary::parts::{Part, Place, Search, instantiate};

const RACE_CARD: &str = "res://scenes/creation/RaceCard.tscn";
const CALLING_CARD: &str = "res://scenes/creation/CallingCard.tscn";
const SKILL_CHIP: &str = "res://scenes/creation/SkillChip.tscn";

/// Gives the screen a `%Race<n>`, a `%Calling<n>` and a `%Pool<n>` for every choice in `content`.
pub fn add(screen: &Gd<Node>, content: &Content) {
    if editor::is_authored(screen) {
        return;
    }
    let pools = content
        .callings
        .iter()
        .map(|calling| calling.skill_pool.len());
    add_up_to(screen, "Race", RACE_CARD, content.races.len());
    add_up_to(screen, "Calling", CALLING_CARD, content.callings.len());
    add_up_to(screen, "Pool", SKILL_CHIP, pools.max().unwrap_or_default());
}

/// Each new card goes after the one before it, wherever a designer has put that.
fn add_up_to(screen: &Gd<Node>, name: &str, scene: &str, count: usize) -> Option<()> {
    let existing = |index: usize| screen.try_get_node_as::<Button>(&format!("%{name}{index}"));
    for index in (1..count).filter(|&index| existing(index).is_none()) {
        let (mut previous, mut card) = (existing(index - 1)?, instantiate::<Button>(scene)?);
        card.set_name(&format!("{name}{index}"));
        previous.add_sibling(&card);
        card.set_owner(screen);
        card.set_unique_name_in_owner(true);
    }
    Some(())
}

/// The nodes `%Name0`, `%Name1` and so on, as many as there are. Only the first can be required.
impl<Card: Part> Part for Vec<Card> {
    fn find(place: Place, search: &mut Search) -> Option<Self> {
        let names = (0..).map(|index| (index, format!("{}{index}", place.name)));
        let present = names
            .take_while(|(index, name)| *index == 0 || place.scene.has_node(&format!("%{name}")));
        present
            .map(|(_, ref name)| Card::find(Place { name, ..place }, search))
            .collect()
    }
}
