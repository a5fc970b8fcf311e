//! Commands that change the inventory.

use serde::Deserialize;

use super::{
    CommandContext, CommandResult, MAX_TEXT_LENGTH, check_amount, check_length, check_name, found,
    require,
};
use crate::character::{CarriedItem, Grip, Serial};
use crate::content::{ArmorKind, Item, ItemStack};
use crate::refusal::Refusal;
use crate::sheet::{ResolvedItem, Sheet, keys};

/// A command that adds, changes or removes items and coins.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GearCommand {
    /// Adds one item, or its whole bundle. A pack is unpacked. `base` is the weapon or armour that
    /// a magic item is a version of.
    Add {
        item: String,
        base: Option<String>,
    },
    /// Adds the item or bundle with this name, or a custom item if there is none.
    AddNamed(String),
    Edit {
        serial: Serial,
        name: String,
        quantity: u32,
        weight: u32,
        notes: String,
    },
    /// Removes an item. Its contents move to wherever the item was.
    Remove(Serial),
    Equip(Serial, bool),
    Attune(Serial, bool),
    Hold(Serial, Grip),
    Stow(Serial, Option<Serial>),
    /// Swaps an item with the one before it (true) or after it (false).
    Move(Serial, bool),
    Inscribe(Serial, String),
    Coins([u32; 5]),
}

impl GearCommand {
    pub(super) fn check(&self, sheet: &Sheet) -> CommandResult {
        let inventory_item = |serial: &Serial| found(sheet.item(*serial), serial);
        match self {
            Self::Add { item, base } => {
                let fits = &found(
                    sheet
                        .compendium
                        .items
                        .get(item)
                        .filter(|item| !item.is_heading),
                    item,
                )?
                .fits;
                require(
                    base.as_ref()
                        .map_or(fits.len() <= 1, |base| fits.contains(base)),
                    Refusal::WrongBase,
                )
            }
            Self::AddNamed(typed) => check_name(typed),
            Self::Edit {
                serial,
                name: typed,
                quantity,
                weight,
                notes,
            } => inventory_item(serial)
                .and(check_name(typed))
                .and(check_amount(*quantity))
                .and(check_amount(*weight))
                .and(check_length(notes, MAX_TEXT_LENGTH)),
            Self::Remove(serial)
            | Self::Equip(serial, false)
            | Self::Attune(serial, false)
            | Self::Stow(serial, None) => inventory_item(serial).map(drop),
            Self::Equip(serial, true) => conflicting_armor(sheet.items(), inventory_item(serial)?)
                .map_or(Ok(()), |worn| {
                    Err(Refusal::AlreadyWearing { what: worn.title() })
                }),
            Self::Attune(serial, true) => {
                let slots = sheet.value("attunement_slots");
                require(
                    inventory_item(serial)?.needs_attunement(),
                    Refusal::NeedsNoAttunement,
                )?;
                let own = inventory_item(serial)?.carried;
                let is_same_item = |other: ResolvedItem| {
                    other.carried.item == own.item && other.item_needs_attunement()
                };
                require(
                    !own.is_attuned
                        && !sheet
                            .items()
                            .any(|other| other.carried.is_attuned && is_same_item(other)),
                    Refusal::DuplicateAttunement,
                )?;
                require(
                    (sheet.attuned_count() as i64) < slots,
                    Refusal::NoAttunementSlot { slots },
                )
            }
            Self::Hold(serial, grip) => {
                let weapon = inventory_item(serial)?.weapon().ok_or(Refusal::WrongGrip)?;
                let is_possible = match grip {
                    Grip::MainHand => true,
                    Grip::OffHand => !weapon.has("two_handed"),
                    Grip::BothHands => weapon.versatile_die.is_some() && !sheet.has_tag("shielded"),
                };
                require(is_possible, Refusal::WrongGrip)
            }
            Self::Stow(serial, Some(container)) => {
                let is_loop = serial == container
                    || sheet
                        .character
                        .containers_around(*container)
                        .any(|outer| outer.serial == *serial);
                inventory_item(serial).and(require(
                    inventory_item(container)?.holds().is_some() && !is_loop,
                    Refusal::NotAContainer,
                ))
            }
            Self::Move(serial, is_earlier) => neighbours(sheet, *serial, *is_earlier)
                .map(drop)
                .ok_or(Refusal::CannotMove),
            Self::Inscribe(serial, spell) => {
                let level = found(sheet.compendium.spells.get(spell), spell)?.level;
                require(
                    inventory_item(serial)?
                        .item
                        .and_then(|item| item.scroll.as_ref())
                        .is_some_and(|scroll| scroll.level == level),
                    Refusal::WrongScroll,
                )
            }
            Self::Coins(coins) => coins.iter().copied().try_for_each(check_amount),
        }
    }

    pub(super) fn apply(&self, context: &mut CommandContext) -> CommandResult {
        let sheet = context.sheet;
        let whole = |item: &Item| {
            ItemStack(
                item.id.clone(),
                item.bundle.as_ref().map_or(1, |&(_, count)| count),
            )
        };
        match self.clone() {
            Self::Add { item, base } => context.add(
                &whole(found(sheet.compendium.items.get(&item), &item)?),
                CarriedItem {
                    base,
                    ..CarriedItem::default()
                },
                true,
            ),
            Self::AddNamed(typed) => {
                let is = |name: &String| name.to_lowercase() == typed.trim().to_lowercase();
                let stack = |item: &Item| {
                    is(&item.name)
                        .then(|| ItemStack(item.id.clone(), 1))
                        .or(item
                            .bundle
                            .as_ref()
                            .filter(|(name, _)| is(name))
                            .map(|_| whole(item)))
                };
                match sheet
                    .compendium
                    .items
                    .values()
                    .filter(|item| !item.is_heading)
                    .find_map(stack)
                {
                    Some(stack) => context.add(&stack, CarriedItem::default(), true),
                    None => context.push(CarriedItem {
                        name: Some(typed.trim().into()),
                        quantity: 1,
                        ..CarriedItem::default()
                    }),
                }
            }
            Self::Edit {
                serial,
                name,
                quantity,
                weight,
                notes,
            } => {
                let own = found(sheet.item(serial), &serial)?;
                let plain = CarriedItem {
                    name: None,
                    weight: None,
                    ..own.carried.clone()
                };
                let plain = ResolvedItem {
                    carried: &plain,
                    ..own
                };
                let (name, weight) = (
                    Some(name).filter(|name| name != plain.name()),
                    Some(weight).filter(|&weight| i64::from(weight) != plain.unit_weight()),
                );
                *context.carried_item(serial)? = CarriedItem {
                    name,
                    quantity,
                    weight,
                    notes,
                    issued_by: None,
                    ..own.carried.clone()
                };
            }
            Self::Remove(serial) => context.remove_item(serial),
            Self::Equip(serial, is_on) => context.carried_item(serial)?.is_equipped = is_on,
            Self::Attune(serial, is_on) => context.carried_item(serial)?.is_attuned = is_on,
            Self::Hold(serial, grip) => context.carried_item(serial)?.grip = grip,
            Self::Stow(serial, container) => context.carried_item(serial)?.inside = container,
            Self::Move(serial, is_earlier) => neighbours(sheet, serial, is_earlier)
                .into_iter()
                .for_each(|(own, other)| context.next.inventory.swap(own, other)),
            Self::Inscribe(serial, spell) => context.carried_item(serial)?.spell = Some(spell),
            Self::Coins(coins) => context.next.coins = coins,
        }
        Ok(())
    }
}

impl CommandContext<'_, '_> {
    /// Adds starting gear, and equips it if it is a weapon or armour.
    pub(super) fn add_starting_gear(&mut self, stack: &ItemStack, by: &str) {
        self.add(
            stack,
            CarriedItem {
                issued_by: Some(by.into()),
                ..CarriedItem::default()
            },
            true,
        );
        let inventory_items = self
            .next
            .inventory
            .iter()
            .map(|carried| ResolvedItem::of(self.sheet.compendium, carried));
        let is_worn = inventory_items.clone().next_back().is_some_and(|added| {
            (added.weapon().is_some() || added.armor().is_some())
                && conflicting_armor(inventory_items, added).is_none()
        });
        self.next
            .inventory
            .last_mut()
            .into_iter()
            .for_each(|carried| carried.is_equipped |= is_worn);
    }

    pub(super) fn remove_item(&mut self, serial: Serial) {
        let (outer, key) = (
            self.next
                .carried_item(serial)
                .and_then(|carried| carried.inside),
            keys::carried(serial),
        );
        self.next
            .inventory
            .retain(|carried| carried.serial != serial);
        self.next
            .inventory
            .iter_mut()
            .filter(|carried| carried.inside == Some(serial))
            .for_each(|carried| carried.inside = outer);
        let is_other = |stored_key: &String| stored_key.split('/').all(|part| part != key);
        self.next.active.retain(is_other);
        self.next.spent.retain(|stored_key, _| is_other(stored_key));
        self.next.picks.retain(|stored_key, _| is_other(stored_key));
        self.next
            .overrides
            .retain(|stored_key, _| is_other(stored_key));
    }

    pub(super) fn consume_one(&mut self, serial: Serial) {
        match self.carried_item(serial) {
            Ok(carried) if carried.quantity > 1 => carried.quantity -= 1,
            _ => self.remove_item(serial),
        }
    }

    /// A pack's contents go into its first container.
    fn add(
        &mut self,
        ItemStack(id, count): &ItemStack,
        mut template: CarriedItem,
        may_unpack: bool,
    ) {
        let Some(item) = self.sheet.compendium.items.get(id) else {
            return;
        };
        if item.contents.is_empty() || !may_unpack {
            let base = template.base.take().or(item.fits.first().cloned());
            self.push(CarriedItem {
                item: Some(id.clone()),
                base,
                quantity: (*count).into(),
                ..template
            });
            return;
        }
        for stack in &item.contents {
            self.add(stack, template.clone(), false);
            let is_container = self
                .sheet
                .compendium
                .items
                .get(&stack.0)
                .is_some_and(|item| item.holds.is_some());
            template.inside = template
                .inside
                .or(is_container.then_some(self.next.last_serial));
        }
    }

    fn push(&mut self, carried: CarriedItem) {
        let serial = self.next.next_serial();
        self.next.inventory.push(CarriedItem { serial, ..carried });
    }

    pub(super) fn carried_item(&mut self, serial: Serial) -> CommandResult<&mut CarriedItem> {
        found(
            self.next
                .inventory
                .iter_mut()
                .find(|carried| carried.serial == serial),
            &serial,
        )
    }
}

/// The equipped item that stops this one from being worn. Only one suit of armour and one shield
/// can be worn at a time.
fn conflicting_armor<'a>(
    mut inventory_items: impl Iterator<Item = ResolvedItem<'a>>,
    inventory_item: ResolvedItem,
) -> Option<ResolvedItem<'a>> {
    let is_shield = |item: ResolvedItem| item.armor().map(|armor| armor.kind == ArmorKind::Shield);
    inventory_items.find(|&other| {
        other.carried.is_equipped
            && other.carried.serial != inventory_item.carried.serial
            && is_shield(other).is_some()
            && is_shield(other) == is_shield(inventory_item)
    })
}

/// The inventory indices of an item and of its neighbour in the same container.
fn neighbours(sheet: &Sheet, serial: Serial, is_earlier: bool) -> Option<(usize, usize)> {
    let all = &sheet.character.inventory;
    let own = all.iter().position(|carried| carried.serial == serial)?;
    let is_beside = |&index: &usize| all[index].inside == all[own].inside;
    Some((
        own,
        if is_earlier {
            (0..own).rfind(is_beside)
        } else {
            (own + 1..all.len()).find(is_beside)
        }?,
    ))
}
