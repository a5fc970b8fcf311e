//! Making a weapon an heirloom, and spending its points.

use serde::Deserialize;

use super::{CommandContext, CommandResult, found, require};
use crate::character::Serial;
use crate::refusal::Refusal;
use crate::sheet::{HeirloomStats, Sheet};

/// A command for an heirloom weapon, which earns points and spends them on upgrades.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeirloomCommand {
    Begin(Serial),
    /// Makes it an ordinary weapon again. Its upgrades must be given up first.
    End(Serial),
    Buy(Serial, String),
    /// Removes an upgrade, and refunds its points.
    GiveUp(Serial, String),
    /// Sets the points that were given at the table.
    Award(Serial, u8),
}

impl HeirloomCommand {
    pub(super) fn check(&self, sheet: &Sheet) -> CommandResult {
        let inventory_item = found(sheet.item(self.serial()), &self.serial())?;
        let Some(heirloom) = &inventory_item.carried.heirloom else {
            return require(
                matches!(self, Self::Begin(_)) && inventory_item.weapon().is_some(),
                Refusal::NotAnHeirloom,
            );
        };
        match self {
            Self::Begin(_) => Err(Refusal::AlreadyOwned),
            Self::End(_) => require(heirloom.upgrades.is_empty(), Refusal::StillUpgraded),
            Self::Buy(_, id) => {
                require(!heirloom.upgrades.contains(id), Refusal::AlreadyOwned)?;
                HeirloomStats::of(sheet.compendium, sheet.character, heirloom)
                    .can_take(found(sheet.compendium.upgrade(id), id)?)
            }
            Self::GiveUp(_, id) => {
                found(heirloom.upgrades.contains(id).then_some(()), id)?;
                let mut bought = heirloom
                    .upgrades
                    .iter()
                    .filter_map(|upgrade_id| sheet.compendium.upgrade(upgrade_id));
                require(
                    bought.all(|upgrade| upgrade.after.as_ref() != Some(id)),
                    Refusal::UpgradeIsPrerequisite,
                )
            }
            Self::Award(..) => Ok(()),
        }
    }

    pub(super) fn apply(&self, context: &mut CommandContext) -> CommandResult {
        let stays_attuned = context
            .sheet
            .item(self.serial())
            .is_some_and(|weapon| weapon.item_needs_attunement());
        let carried = context.carried_item(self.serial())?;
        let heirloom = carried.heirloom.get_or_insert_default();
        match self {
            Self::Begin(_) => carried.issued_by = None,
            Self::End(_) => {
                (carried.heirloom, carried.is_attuned) = (None, carried.is_attuned && stays_attuned)
            }
            Self::Buy(_, id) => heirloom.upgrades.push(id.clone()),
            Self::GiveUp(_, id) => heirloom.upgrades.retain(|upgrade_id| upgrade_id != id),
            Self::Award(_, points) => heirloom.awarded = *points,
        }
        Ok(())
    }

    fn serial(&self) -> Serial {
        let (Self::Begin(serial)
        | Self::End(serial)
        | Self::Buy(serial, _)
        | Self::GiveUp(serial, _)
        | Self::Award(serial, _)) = self;
        *serial
    }
}
