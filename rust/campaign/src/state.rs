//! Everything that a campaign remembers.

use crate::character::Character;
use crate::content::Origin;

/// The default is a valid campaign with no one in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Campaign {
    origin_id: String,
    leader: Option<Character>,
}

impl Campaign {
    pub fn begin(origin: &Origin, leader: Character) -> Self {
        Self {
            origin_id: origin.id.clone(),
            leader: Some(leader),
        }
    }

    pub fn origin_id(&self) -> &str {
        &self.origin_id
    }

    pub fn leader(&self) -> Option<&Character> {
        self.leader.as_ref()
    }
}
