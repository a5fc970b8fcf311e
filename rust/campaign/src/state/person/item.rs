//! One piece of gear, with its quality and wear.

use kernel::dice::Dice;
use serde::{Deserialize, Serialize};

use crate::content::ItemId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: ItemId,
    pub quality: u32,
    /// From 0 to [`Item::BROKEN`].
    pub wear: u32,
    pub is_worn: bool,
}

impl Item {
    pub(crate) const BROKEN: u32 = 100;
    pub(super) const ISSUE_QUALITY: u32 = 80;

    pub fn new(kind: &ItemId, quality: u32) -> Self {
        Self {
            kind: kind.clone(),
            quality,
            wear: 0,
            is_worn: false,
        }
    }

    /// What is found farther out is better made.
    pub fn found(kind: &ItemId, danger: u32, dice: &mut Dice) -> Self {
        Self::new(kind, 70 + 10 * danger + dice.roll(20))
    }

    /// Wear takes up to half of the quality, and then the item breaks and gives nothing.
    pub(crate) fn worn_quality(&self) -> i64 {
        i64::from(self.quality) * i64::from(2 * Self::BROKEN - self.wear)
            / i64::from(2 * Self::BROKEN)
    }

    /// Worn and unbroken, so that its effects count.
    pub(crate) fn is_equipped(&self) -> bool {
        self.is_worn && !self.is_broken()
    }

    pub fn is_broken(&self) -> bool {
        self.wear >= Self::BROKEN
    }
}
