//! Matching what is carried.

use super::Landing;
use crate::character::{Carried, LARGEST, Serial};
use crate::command::{Command, Gear};
use crate::content::{Item, Offer};
use crate::interchange::import::imported_character::Belonging;
use crate::interchange::import::name_matching::Finder;
use crate::interchange::import::sanitize::as_name;
use crate::sheet::{POUND, Thing};

/// Stands in each choice of starting equipment, which the file's inventory has settled.
const AS_IMPORTED: &str = "as_imported";

impl Landing<'_> {
    /// Returns each with the serial that it was given.
    pub(super) fn items<'t>(&mut self, items: &'t [Belonging]) -> Vec<(Serial, &'t Belonging)> {
        let mut landed = Vec::new();
        let compendium = self.compendium;
        let finder = Finder::new(
            compendium.items.values().filter(|it| !it.is_heading),
            |it| &it.name,
        );
        for belonging in items.iter().filter(|it| !it.name.is_empty()) {
            let (serial, quantity) = (
                self.character.next_serial(),
                belonging.quantity.clamp(0, LARGEST) as u32,
            );
            let mut carried = Carried {
                serial,
                quantity,
                ..Carried::default()
            };
            match self.item_named(&finder, &belonging.name) {
                Some((item, base)) => {
                    (carried.item, carried.base) = (Some(item.id.clone()), base);
                    carried.quantity *= item
                        .bundle
                        .as_ref()
                        .filter(|(name, _)| {
                            quantity == 1 && name.eq_ignore_ascii_case(&belonging.name)
                        })
                        .map_or(1, |&(_, it)| it.into());
                    self.matched += 1;
                }
                None => {
                    let name = Some(as_name(&belonging.name));
                    carried = Carried {
                        name,
                        base: finder
                            .find(&belonging.base)
                            .filter(|it| it.weapon.is_some())
                            .map(|it| it.id.clone()),
                        notes: belonging.text.clone(),
                        weight: Some((belonging.pounds * POUND as f64) as u32),
                        ..carried
                    };
                    self.report_custom(&belonging.name);
                }
            }
            let is_equipment = Thing::of(compendium, &carried).is_equipment();
            let uses = [
                (belonging.is_equipped, Gear::Equip(serial, true)),
                (belonging.is_attuned, Gear::Attune(serial, true)),
            ];
            self.character.inventory.push(carried);
            landed.push((serial, belonging));
            for (_, gear) in uses
                .into_iter()
                .filter(|(is_so, _)| is_so.unwrap_or(is_equipment))
            {
                Command::from(gear)
                    .run(&self.sheet(), str::to_owned)
                    .into_iter()
                    .for_each(|(next, _)| self.character = next);
            }
        }
        let kits = Vec::from_iter(
            self.sheet()
                .decisions()
                .into_iter()
                .filter(|it| matches!(it.choice.of, Offer::Kits(_)))
                .map(|it| it.key),
        );
        self.character
            .picks
            .extend(kits.into_iter().map(|key| (key, vec![AS_IMPORTED.into()])));
        landed
    }

    /// With the weapon or armour that it is: `Longsword, +1` and `Flame Tongue (Rapier)` each name two things.
    fn item_named<'a>(
        &self,
        finder: &Finder<'a, Item>,
        name: &str,
    ) -> Option<(&'a Item, Option<String>)> {
        let fitting = |item: &Item| {
            Finder::new(
                item.fits
                    .iter()
                    .filter_map(|it| self.compendium.items.get(it)),
                |it| &it.name,
            )
            .within(name)
            .map(|(it, _)| it.id.clone())
        };
        let plus = || {
            let (before, after) = name.split_once('+')?;
            let (bonus, rest) = after.split_at_checked(1)?;
            let base = finder.find(&format!("{before} {rest}"))?;
            ["Weapon", "Armor", "Ammunition"]
                .into_iter()
                .filter_map(|kind| finder.find(&format!("{kind}, +{bonus}")))
                .find(|it| it.fits.contains(&base.id))
        };
        let magic = || {
            let all = Finder::new(
                self.compendium
                    .items
                    .values()
                    .filter(|it| it.fits.len() > 1 && !it.is_heading),
                |it| &it.name,
            );
            all.within(name)
                .and_then(|(it, _)| finder.find(&it.name))
                .filter(|it| fitting(it).is_some())
        };
        let item = finder.find(name).or_else(plus).or_else(magic)?;
        Some((item, fitting(item).or(item.fits.first().cloned())))
    }
}
