//! What the hall keeps of one finished run.

use kernel::store;
use serde::{Deserialize, Serialize};

use crate::content::{Content, DifficultyId, ShipId};
use crate::state::Campaign;
use crate::story::ending;
use crate::view::chronicle::ChronicleView;
use crate::view::face::Face;

/// A finished run. Its prose is kept as it was read, so that it outlives any mod or rewriting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedRun {
    /// What tells it from every other run.
    pub id: String,
    /// In seconds since 1970.
    pub ended_at: u64,
    pub seed: i64,
    pub origin: String,
    pub ship: ShipId,
    pub difficulty: DifficultyId,
    /// The id of the ending that was shown. Its picture, title and prose follow.
    pub ending: String,
    pub emblem: String,
    pub title: String,
    pub prose: String,
    pub tally: Tally,
    /// Everyone who ever joined, with the leader first.
    pub people: Vec<Remembered>,
}

/// A run's totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub days: u64,
    pub worlds: usize,
    pub strongholds: u32,
    pub battles: u32,
    pub defeats: usize,
}

/// One person of a finished run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remembered {
    pub face: Face,
    pub name: String,
    pub summary: String,
    /// Their line of the ending. The leader has none, since the ending's prose is theirs.
    pub last_line: String,
    pub is_gone: bool,
}

/// Returns the id of a campaign that is over, or `None` while anything of it is left to play.
///
/// It is not the digest of the whole state, which a newer format of save would change.
pub(super) fn id_of(campaign: &Campaign) -> Option<String> {
    let (saga, leader) = (campaign.saga(), campaign.leader()?);
    let fate = saga.fate.filter(|_| campaign.is_over())?;
    let start = (
        campaign.world_seed(),
        campaign.origin_id(),
        campaign.voyage().ship_id(),
        &saga.difficulty,
    );
    let end = (
        fate,
        campaign.clock().ticks(),
        campaign.battles(),
        saga.annals.len(),
        &saga.flags,
    );
    Some(store::digest(&(leader.name(), leader.seed(), start, end)))
}

impl FinishedRun {
    pub(super) fn new(
        content: &Content,
        campaign: &Campaign,
        id: String,
        ended_at: u64,
        translate: &dyn Fn(&str) -> String,
    ) -> Self {
        let chronicle = ChronicleView::new(content, campaign);
        let people = chronicle.people.into_iter().map(|person| Remembered {
            face: person.face,
            name: person.name.render(translate),
            summary: person.summary.render(translate),
            last_line: person.fate.render(translate),
            is_gone: person.is_gone,
        });
        let ending = ending::shown(content, campaign).map(|ending| ending.id.clone());
        Self {
            id,
            ended_at,
            seed: campaign.world_seed(),
            origin: campaign.origin_id().into(),
            ship: campaign.voyage().ship_id(),
            difficulty: campaign.saga().difficulty.clone(),
            ending: ending.unwrap_or_default(),
            emblem: chronicle.emblem,
            title: chronicle.title.render(translate),
            prose: chronicle.prose.render(translate),
            tally: Tally {
                days: campaign.clock().day(),
                worlds: campaign.worlds_held(),
                strongholds: campaign.strongholds_fallen(),
                battles: campaign.battles(),
                defeats: campaign.saga().defeats(),
            },
            people: people.collect(),
        }
    }
}
