//! What is carried, and what can be added.

use kernel::text;

use super::*;
use crate::character::Grip;
use crate::command::Gear;
use crate::content::Item;
use crate::sheet::{POUND, Thing, keys};

pub(super) fn preview(item: &Item) -> Dialog {
    let mut lines =
        Vec::from_iter((item.weight > 0).then(|| (text!("Weight"), pounds(item.weight.into()))));
    if let Some(weapon) = &item.weapon {
        lines.push((
            text!("Damage"),
            Text::join(
                " ",
                [
                    typed(&format!("{}d{}", weapon.dice, weapon.die)),
                    words(&weapon.damage_type),
                ],
            ),
        ));
        lines.push((
            text!("Properties"),
            dotted(
                weapon
                    .properties
                    .iter()
                    .map(|it| spelled(it))
                    .chain([words(&weapon.range)]),
            ),
        ));
    }
    if let Some(armor) = &item.armor {
        lines.push((text!("Armour class"), u32::from(armor.class).into()));
        lines.extend(
            (armor.strength > 0).then(|| (text!("Strength"), u32::from(armor.strength).into())),
        );
        lines.extend(
            armor
                .is_noisy
                .then(|| (text!("Stealth"), text!("disadvantage"))),
        );
    }
    Dialog {
        title: words(&item.name),
        kicker: words(&item.note),
        lines,
        text: features::with_manual(words(&item.text), &item.rules),
        ..Dialog::default()
    }
}

pub(super) fn pounds(weight: i64) -> Text {
    text!("{pounds} lb", pounds = typed(&decimal(weight)))
}

pub(super) fn decimal(weight: i64) -> String {
    format!("{}.{:03}", weight / POUND, weight % POUND)
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

pub(super) fn coin_names() -> [Text; 5] {
    [
        text!("Copper"),
        text!("Silver"),
        text!("Electrum"),
        text!("Gold"),
        text!("Platinum"),
    ]
}

impl Viewer<'_, '_> {
    pub(super) fn inventory(&self) -> Page {
        let sheet = self.sheet;
        let rows = |keep: &dyn Fn(&Thing) -> bool| {
            Vec::from_iter(sheet.things().filter(keep).map(|it| self.carried_entry(it)))
        };
        let is_over = sheet.weight_carried() > sheet.value("capacity") * POUND;
        let load = Entry::opens(text!("Carried"), Topic::Load)
            .value(pounds(sheet.weight_carried()))
            .note(if is_over {
                text!("More than you can carry.")
            } else {
                Text::default()
            });
        let attuned = self.figure("attunement_slots", false);
        let attuned = Entry {
            value: text!(
                "{used} of {slots}",
                used = sheet.attuned(),
                slots = attuned.value
            ),
            ..attuned
        };
        let coins = coin_names()
            .into_iter()
            .zip(sheet.character.coins)
            .map(|(name, count)| Entry::opens(name, Topic::Coins).value(count));
        let container = |it: Thing| {
            Section::of(
                it.title(),
                rows(&|inner| inner.carried.inside == Some(it.carried.serial)),
            )
        };
        [
            vec![
                Section::of(
                    text!("Load"),
                    [
                        Entry::opens(text!("Add an item…"), Topic::Catalogue),
                        load,
                        self.figure("capacity", false),
                        attuned,
                    ],
                ),
                Section::of(text!("Coins"), coins).tiled(),
            ],
            vec![Section::of(
                text!("On you"),
                rows(&|it| it.carried.inside.is_none()),
            )],
            sheet
                .things()
                .filter(|it| {
                    sheet
                        .character
                        .inventory
                        .iter()
                        .any(|inner| inner.inside == Some(it.carried.serial))
                })
                .map(container)
                .collect(),
        ]
    }

    fn carried_entry(&self, thing: Thing) -> Entry {
        let (carried, name) = (thing.carried, thing.title());
        let equip = (thing.is_equipment() || carried.is_equipped).then(|| {
            self.button(
                if carried.is_equipped {
                    text!("Equipped")
                } else {
                    text!("Equip")
                },
                Gear::Equip(carried.serial, !carried.is_equipped),
            )
            .on(carried.is_equipped)
        });
        let attune = thing.needs_attunement().then(|| {
            self.button(
                if carried.is_attuned {
                    text!("Attuned")
                } else {
                    text!("Attune")
                },
                Gear::Attune(carried.serial, !carried.is_attuned),
            )
            .on(carried.is_attuned)
        });
        let spell = carried
            .spell
            .as_ref()
            .and_then(|it| self.sheet.compendium.spells.get(it))
            .map(|it| words(&it.name));
        let weight = Some(self.sheet.weight_of(thing))
            .filter(|&it| it > 0)
            .map(pounds);
        let idle = (carried.is_attuned && !carried.is_equipped)
            .then(|| text!("idle until it is equipped"));
        let entry = Entry::opens(name.clone(), Topic::Carried(carried.serial))
            .described(words(thing.item.map_or("", |it| &it.text)));
        let count = (carried.quantity != 1).then(|| text!("× {count}", count = carried.quantity));
        entry
            .value(count.unwrap_or_default())
            .note(dotted(
                spell
                    .into_iter()
                    .chain(weight)
                    .chain(self.heirloom_note(thing))
                    .chain(idle)
                    .chain([brief(&carried.notes, 80)]),
            ))
            .with(
                equip
                    .into_iter()
                    .chain(attune)
                    .map(|it| it.acting_on(&name)),
            )
    }

    pub(super) fn load(&self) -> Dialog {
        let mut lines = Vec::from_iter(
            self.sheet
                .things()
                .map(|it| (it.title(), self.sheet.weight_of(it)))
                .chain([(text!("Coins"), self.sheet.weight_of_coins())]),
        );
        lines.sort_by_key(|&(_, weight)| -weight);
        let lines = lines
            .into_iter()
            .filter(|&(_, it)| it > 0)
            .map(|(name, it)| (name, pounds(it)))
            .collect();
        Dialog {
            title: text!("Carried"),
            kicker: pounds(self.sheet.weight_carried()),
            lines,
            text: text!("Edit an item to change its weight."),
            ..Dialog::default()
        }
    }

    pub(super) fn carried(&self, serial: Serial) -> Option<Dialog> {
        let thing = self.sheet.thing(serial)?;
        let mut dialog = thing.item.map(preview).unwrap_or_default();
        dialog.lines.extend(
            thing
                .base
                .filter(|_| thing.carried.base.is_some())
                .into_iter()
                .flat_map(|it| preview(it).lines),
        );
        dialog.text = Text::join("\n", [typed(&thing.carried.notes), dialog.text]);
        let grips = [
            (Grip::MainHand, text!("Main hand")),
            (Grip::OffHand, text!("Off hand")),
            (Grip::BothHands, text!("Both hands")),
        ];
        let grips = grips.map(|(grip, label)| {
            self.button(label, Gear::Hold(serial, grip))
                .on(thing.carried.grip == grip)
        });
        dialog
            .buttons
            .extend(grips.into_iter().filter(|_| thing.weapon().is_some()));
        dialog.buttons.extend(
            thing
                .item
                .is_some_and(|it| it.scroll.is_some())
                .then(|| Button::opens(text!("Choose its spell"), Topic::Scroll(serial))),
        );
        dialog.buttons.extend(self.heirloom_button(thing));
        let decisions = self
            .sheet
            .decisions()
            .into_iter()
            .filter(|it| it.owner.is_some_and(|it| it.key == keys::carried(serial)));
        dialog.buttons.extend(
            decisions.map(|it| Button::opens(words(&it.choice.label), Topic::Decision(it.key))),
        );
        dialog.buttons.extend([
            Button::opens(text!("Edit"), Topic::EditCarried(serial)),
            Button::opens(text!("Put in…"), Topic::Containers(serial)),
            self.button(text!("Move up"), Gear::Move(serial, true)),
            self.button(text!("Move down"), Gear::Move(serial, false)),
            self.button(text!("Remove"), Gear::Remove(serial))
                .finishing(),
        ]);
        Some(Dialog {
            title: thing.title(),
            ..dialog
        })
    }

    pub(super) fn edit_carried(&self, serial: Serial) -> Option<Dialog> {
        let thing = self.sheet.thing(serial)?;
        let fields = vec![
            Field::new(text!("Name"), thing.name(), FieldKind::Line),
            Field::new(
                text!("How many"),
                &thing.carried.quantity,
                FieldKind::Number,
            ),
            Field::new(
                text!("Pounds each"),
                &decimal(thing.weight_of_one()),
                FieldKind::Line,
            ),
            Field::new(text!("Notes"), &thing.carried.notes, FieldKind::Prose),
        ];
        let save = Button::submits(text!("Save"), move |fields| {
            Ok(Gear::Edit {
                serial,
                name: text_in(fields, 0),
                quantity: number_in(fields, 1)?,
                weight: weight_in(fields, 2)?,
                notes: text_in(fields, 3),
            }
            .into())
        });
        Some(Dialog {
            title: thing.title(),
            fields,
            buttons: vec![save.primary()],
            ..Dialog::default()
        })
    }

    pub(super) fn containers(&self, serial: Serial) -> Picker {
        let containers = self
            .sheet
            .things()
            .filter(|it| it.holds().is_some())
            .map(|it| (it.title(), Some(it.carried.serial)));
        let entry = |(name, container)| {
            self.button(name, Gear::Stow(serial, container))
                .finishing()
                .into()
        };
        Picker {
            title: text!("Put it where?"),
            entries: [(text!("On you"), None)]
                .into_iter()
                .chain(containers)
                .map(entry)
                .collect(),
            ..Picker::default()
        }
    }

    pub(super) fn scroll(&self, serial: Serial) -> Option<Picker> {
        let level = self.sheet.thing(serial)?.item?.scroll.as_ref()?.level;
        let entry = |spell| {
            let plain = spells::entry(spell);
            Entry {
                main: Button {
                    intent: Some(Intent::Finish(
                        Gear::Inscribe(serial, spell.id.clone()).into(),
                    )),
                    ..plain.main
                },
                ..plain
            }
        };
        let entries = self
            .sheet
            .compendium
            .spells
            .values()
            .filter(|it| it.level == level)
            .map(entry)
            .collect();
        Some(Picker {
            title: text!("The scroll's spell"),
            kicker: text!("It is then cast from the Spells page"),
            entries,
        })
    }

    pub(super) fn coins(&self) -> Dialog {
        let fields = coin_names()
            .into_iter()
            .zip(self.sheet.character.coins)
            .map(|(name, count)| Field::new(name, &count, FieldKind::Number))
            .collect();
        let save = Button::submits(text!("Save"), |fields| {
            let mut coins = [0; 5];
            for (place, count) in coins.iter_mut().enumerate() {
                *count = number_in(fields, place)?;
            }
            Ok(Gear::Coins(coins).into())
        });
        Dialog {
            title: text!("Coins"),
            fields,
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }
}
