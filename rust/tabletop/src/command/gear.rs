//! The inventory.

use serde::Deserialize;

use super::{Checked, Edit, LONGEST_TEXT, amount, found, name, require, short};
use crate::character::{Carried, Grip, Serial};
use crate::content::{ArmorKind, Item, Lot};
use crate::refusal::Refusal;
use crate::sheet::{Sheet, Thing, keys};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gear {
    /// One, or a whole bundle. A pack is unpacked. `base` is the weapon or armour that a magic item is.
    Add {
        item: String,
        base: Option<String>,
    },
    /// The item or bundle of this name, or else one thing called exactly that.
    AddNamed(String),
    Edit {
        serial: Serial,
        name: String,
        quantity: u32,
        weight: u32,
        notes: String,
    },
    /// What it held stays where it was.
    Remove(Serial),
    Equip(Serial, bool),
    Attune(Serial, bool),
    Hold(Serial, Grip),
    Stow(Serial, Option<Serial>),
    /// Changes places with its neighbour: the earlier one, if true.
    Move(Serial, bool),
    Inscribe(Serial, String),
    Coins([u32; 5]),
}

impl Gear {
    pub(super) fn check(&self, sheet: &Sheet) -> Checked {
        let thing = |serial: &Serial| found(sheet.thing(*serial), serial);
        match self {
            Self::Add { item, base } => {
                let fits = &found(
                    sheet.compendium.items.get(item).filter(|it| !it.is_heading),
                    item,
                )?
                .fits;
                require(
                    base.as_ref()
                        .map_or(fits.len() <= 1, |it| fits.contains(it)),
                    Refusal::WrongBase,
                )
            }
            Self::AddNamed(typed) => name(typed),
            Self::Edit {
                serial,
                name: typed,
                quantity,
                weight,
                notes,
            } => thing(serial)
                .and(name(typed))
                .and(amount(*quantity))
                .and(amount(*weight))
                .and(short(notes, LONGEST_TEXT)),
            Self::Remove(serial)
            | Self::Equip(serial, false)
            | Self::Attune(serial, false)
            | Self::Stow(serial, None) => thing(serial).map(drop),
            Self::Equip(serial, true) => clash(sheet.things(), thing(serial)?)
                .map_or(Ok(()), |it| {
                    Err(Refusal::AlreadyWearing { what: it.title() })
                }),
            Self::Attune(serial, true) => {
                let slots = sheet.value("attunement_slots");
                require(
                    thing(serial)?.needs_attunement(),
                    Refusal::NeedsNoAttunement,
                )?;
                let own = thing(serial)?.carried;
                let is_its_like =
                    |it: Thing| it.carried.item == own.item && it.is_dormant_unattuned();
                require(
                    !own.is_attuned
                        && !sheet
                            .things()
                            .any(|it| it.carried.is_attuned && is_its_like(it)),
                    Refusal::AttunedToItsLike,
                )?;
                require(
                    (sheet.attuned() as i64) < slots,
                    Refusal::NoAttunementSlot { slots },
                )
            }
            Self::Hold(serial, grip) => {
                let weapon = thing(serial)?.weapon().ok_or(Refusal::WrongGrip)?;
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
                        .around(*container)
                        .any(|it| it.serial == *serial);
                thing(serial).and(require(
                    thing(container)?.holds().is_some() && !is_loop,
                    Refusal::NotAContainer,
                ))
            }
            Self::Move(serial, is_earlier) => neighbours(sheet, *serial, *is_earlier)
                .map(drop)
                .ok_or(Refusal::AtTheEnd),
            Self::Inscribe(serial, spell) => {
                let level = found(sheet.compendium.spells.get(spell), spell)?.level;
                require(
                    thing(serial)?
                        .item
                        .and_then(|it| it.scroll.as_ref())
                        .is_some_and(|it| it.level == level),
                    Refusal::WrongScroll,
                )
            }
            Self::Coins(coins) => coins.iter().copied().try_for_each(amount),
        }
    }

    pub(super) fn apply(&self, edit: &mut Edit) -> Checked {
        let sheet = edit.sheet;
        let whole = |item: &Item| {
            Lot(
                item.id.clone(),
                item.bundle.as_ref().map_or(1, |&(_, count)| count),
            )
        };
        match self.clone() {
            Self::Add { item, base } => edit.add(
                &whole(found(sheet.compendium.items.get(&item), &item)?),
                Carried {
                    base,
                    ..Carried::default()
                },
                true,
            ),
            Self::AddNamed(typed) => {
                let is = |name: &String| name.to_lowercase() == typed.trim().to_lowercase();
                let lot = |it: &Item| {
                    is(&it.name).then(|| Lot(it.id.clone(), 1)).or(it
                        .bundle
                        .as_ref()
                        .filter(|(name, _)| is(name))
                        .map(|_| whole(it)))
                };
                match sheet
                    .compendium
                    .items
                    .values()
                    .filter(|it| !it.is_heading)
                    .find_map(lot)
                {
                    Some(lot) => edit.add(&lot, Carried::default(), true),
                    None => edit.push(Carried {
                        name: Some(typed.trim().into()),
                        quantity: 1,
                        ..Carried::default()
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
                let own = found(sheet.thing(serial), &serial)?;
                let plain = Carried {
                    name: None,
                    weight: None,
                    ..own.carried.clone()
                };
                let plain = Thing {
                    carried: &plain,
                    ..own
                };
                let (name, weight) = (
                    Some(name).filter(|it| it != plain.name()),
                    Some(weight).filter(|&it| i64::from(it) != plain.weight_of_one()),
                );
                *edit.carried(serial)? = Carried {
                    name,
                    quantity,
                    weight,
                    notes,
                    issued_by: None,
                    ..own.carried.clone()
                };
            }
            Self::Remove(serial) => edit.remove_item(serial),
            Self::Equip(serial, is_on) => edit.carried(serial)?.is_equipped = is_on,
            Self::Attune(serial, is_on) => edit.carried(serial)?.is_attuned = is_on,
            Self::Hold(serial, grip) => edit.carried(serial)?.grip = grip,
            Self::Stow(serial, container) => edit.carried(serial)?.inside = container,
            Self::Move(serial, is_earlier) => neighbours(sheet, serial, is_earlier)
                .into_iter()
                .for_each(|(own, other)| edit.next.inventory.swap(own, other)),
            Self::Inscribe(serial, spell) => edit.carried(serial)?.spell = Some(spell),
            Self::Coins(coins) => edit.next.coins = coins,
        }
        Ok(())
    }
}

impl Edit<'_, '_> {
    /// Starting weapons and armour are put on.
    pub(super) fn issue(&mut self, lot: &Lot, by: &str) {
        self.add(
            lot,
            Carried {
                issued_by: Some(by.into()),
                ..Carried::default()
            },
            true,
        );
        let things = self
            .next
            .inventory
            .iter()
            .map(|it| Thing::of(self.sheet.compendium, it));
        let is_worn = things.clone().next_back().is_some_and(|it| {
            (it.weapon().is_some() || it.armor().is_some()) && clash(things, it).is_none()
        });
        self.next
            .inventory
            .last_mut()
            .into_iter()
            .for_each(|it| it.is_equipped |= is_worn);
    }

    pub(super) fn remove_item(&mut self, serial: Serial) {
        let (outer, key) = (
            self.next.carried(serial).and_then(|it| it.inside),
            keys::carried(serial),
        );
        self.next.inventory.retain(|it| it.serial != serial);
        self.next
            .inventory
            .iter_mut()
            .filter(|it| it.inside == Some(serial))
            .for_each(|it| it.inside = outer);
        let is_other = |it: &String| it.split('/').all(|it| it != key);
        self.next.active.retain(is_other);
        self.next.spent.retain(|it, _| is_other(it));
        self.next.picks.retain(|it, _| is_other(it));
        self.next.overrides.retain(|it, _| is_other(it));
    }

    pub(super) fn use_up(&mut self, serial: Serial) {
        match self.carried(serial) {
            Ok(carried) if carried.quantity > 1 => carried.quantity -= 1,
            _ => self.remove_item(serial),
        }
    }

    /// A pack's contents go into its first container.
    fn add(&mut self, Lot(id, count): &Lot, mut like: Carried, may_unpack: bool) {
        let Some(item) = self.sheet.compendium.items.get(id) else {
            return;
        };
        if item.contents.is_empty() || !may_unpack {
            let base = like.base.take().or(item.fits.first().cloned());
            self.push(Carried {
                item: Some(id.clone()),
                base,
                quantity: (*count).into(),
                ..like
            });
            return;
        }
        for lot in &item.contents {
            self.add(lot, like.clone(), false);
            let is_container = self
                .sheet
                .compendium
                .items
                .get(&lot.0)
                .is_some_and(|it| it.holds.is_some());
            like.inside = like
                .inside
                .or(is_container.then_some(self.next.last_serial));
        }
    }

    fn push(&mut self, carried: Carried) {
        let serial = self.next.next_serial();
        self.next.inventory.push(Carried { serial, ..carried });
    }

    pub(super) fn carried(&mut self, serial: Serial) -> Checked<&mut Carried> {
        found(
            self.next
                .inventory
                .iter_mut()
                .find(|it| it.serial == serial),
            &serial,
        )
    }
}

/// One suit of armour and one shield can be worn at a time.
fn clash<'a>(mut things: impl Iterator<Item = Thing<'a>>, thing: Thing) -> Option<Thing<'a>> {
    let is_shield = |it: Thing| it.armor().map(|it| it.kind == ArmorKind::Shield);
    things.find(|&it| {
        it.carried.is_equipped
            && it.carried.serial != thing.carried.serial
            && is_shield(it).is_some()
            && is_shield(it) == is_shield(thing)
    })
}

/// The places of an item and of its neighbour in the same container.
fn neighbours(sheet: &Sheet, serial: Serial, is_earlier: bool) -> Option<(usize, usize)> {
    let all = &sheet.character.inventory;
    let own = all.iter().position(|it| it.serial == serial)?;
    let is_beside = |&place: &usize| all[place].inside == all[own].inside;
    Some((
        own,
        if is_earlier {
            (0..own).rfind(is_beside)
        } else {
            (own + 1..all.len()).find(is_beside)
        }?,
    ))
}
