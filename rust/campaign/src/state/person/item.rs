//! One piece of gear, with its quality and wear.

use kernel::dice::Dice;
use serde::{Deserialize, Serialize};

use crate::content::{ItemDef, ItemId};

/// One piece of gear.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: ItemId,
    pub quality: u32,
    /// How damaged it is, from 0 to 100, at which it breaks.
    pub wear: u32,
    /// Whether its owner is wearing it, and not just carrying it.
    pub is_worn: bool,
}

impl Item {
    /// The wear at which an item breaks, and stops giving its effects.
    pub(crate) const BROKEN: u32 = 100;
    pub(super) const ISSUE_QUALITY: u32 = 80;

    /// Makes an undamaged item that no one is wearing.
    pub fn new(kind: &ItemId, quality: u32) -> Self {
        Self {
            kind: kind.clone(),
            quality,
            wear: 0,
            is_worn: false,
        }
    }

    /// Makes an item as loot. Its quality rises with the danger, and faster if it is rare.
    pub fn found(kind: &ItemDef, danger: u32, dice: &mut Dice) -> Self {
        let per_danger = if kind.is_rare { 50 } else { 30 };
        Self::new(&kind.id, 40 + per_danger * danger + dice.roll(20))
    }

    /// Returns the quality after wear, which takes away up to half.
    pub(crate) fn worn_quality(&self) -> i64 {
        i64::from(self.quality) * i64::from(2 * Self::BROKEN - self.wear)
            / i64::from(2 * Self::BROKEN)
    }

    /// Whether it is being worn and is not broken, so that its effects count.
    pub(crate) fn is_equipped(&self) -> bool {
        self.is_worn && !self.is_broken()
    }

    /// Whether it has worn out.
    pub fn is_broken(&self) -> bool {
        self.wear >= Self::BROKEN
    }
}
