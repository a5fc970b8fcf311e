//! The other ships that the player can see.

use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::hunt::{hunter_name, task_text};
use crate::common::motion::Point;
use crate::common::tables::Table;
use crate::content::Content;
use crate::state::{Campaign, HunterTask};
use crate::strategy::hunters::{self, HUNTER_SIGHT};
use crate::strategy::traffic::{self, PATROL_SIGHT};
use crate::view::battle::Look;
use crate::worldgen::{Lane, ShipKind};

/// One ship on the sky map.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipView {
    /// It is the same for as long as the ship exists.
    pub id: String,
    pub kind: ShipKind,
    pub name: Text,
    /// What a hunter is doing, and when it will arrive.
    pub note: Text,
    pub position: Point,
    pub bound_for: Point,
    /// How far it sees, or 0 if it is not looking.
    pub sight: i64,
    pub look: Look,
    /// Its run, unless it is a hunter.
    pub lane: Option<Lane>,
}

/// Lists every hunter that is out, however far off, and the other ships that are in sight.
pub fn ships(content: &Content, campaign: &Campaign) -> Vec<ShipView> {
    let now = campaign.clock().ticks();
    let out = campaign
        .hunt()
        .hunters
        .iter()
        .filter(|hunter| hunter.task != HunterTask::Refitting);
    let hunters = out.map(|hunter| ShipView {
        id: format!("hunter:{}", hunter.id),
        kind: ShipKind::Hunter,
        name: hunter_name(content, hunter),
        note: task_text(content, campaign, hunter),
        position: hunters::position(campaign, hunter),
        bound_for: hunter.route.end().position,
        sight: HUNTER_SIGHT * i64::from(hunter.task.is_hunting()),
        look: look(ShipKind::Hunter),
        lane: None,
    });
    let others = traffic::in_sight(content, campaign)
        .into_iter()
        .map(|lane| ShipView {
            id: format!("{}:{}:{}", lane.kind.id(), lane.home.x, lane.home.y),
            kind: lane.kind,
            name: match lane.kind {
                ShipKind::Convoy => text!("Tithe convoy"),
                kind => kind.label().capitalised(),
            },
            note: Text::default(),
            position: lane.position_at(now),
            bound_for: lane.bound_for(now),
            sight: PATROL_SIGHT * i64::from(lane.kind == ShipKind::Patrol),
            look: look(lane.kind),
            lane: Some(lane),
        });
    hunters.chain(others).collect()
}

fn look(kind: ShipKind) -> Look {
    let tone = match kind {
        ShipKind::Hunter => Tone::Danger,
        ShipKind::Patrol => Tone::HueEmber,
        ShipKind::Convoy => Tone::HueSand,
        ShipKind::Trader => Tone::HueTide,
    };
    Look::of_figure(format!("ship_{}", kind.id()).into(), tone)
}
