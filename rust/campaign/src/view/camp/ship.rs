//! The camp page on which the ship's modules are bought, sold and manned.

use kernel::text;
use kernel::text::Text;

use super::market::price_text;
use crate::common::tables::Table;
use crate::company::{Order, Port, WORLDS_BEFORE_MODULES, module_resale_price};
use crate::content::{Ability, Catalogue, Definition, ModuleDef};
use crate::state::FittedModule;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::sky::ability_text;
use crate::view::text::{Line, out_of};

impl PersonView<'_> {
    pub(super) fn modules(&self) -> Section {
        let fitted = &self.campaign.voyage().modules;
        let entry = |fitted: &FittedModule| {
            let module = self.content.modules.by_id(&fitted.id);
            let operator = self.campaign.company().person(fitted.operator)?;
            let described = module.map_or_else(
                || Entry::new(fitted.id.as_str(), Text::verbatim(fitted.id.as_str())),
                |module| self.module(module),
            );
            let entry = Entry {
                value: operator
                    .absence
                    .map_or_else(|| operator.short_name(), |_| text!("nobody runs it")),
                is_troubled: !operator.assignment.is_aboard(),
                ..described
            };
            let run = Order::SetOperator {
                module: fitted.id.clone(),
                person: self.id,
            };
            let sell = text!(
                "Sell for {ore} ore",
                ore = module_resale_price(self.content, &fitted.id)
            );
            Some(
                entry
                    .with_action(
                        text!("Have {name} run it", name = self.person.short_name()),
                        run,
                    )
                    .with_action(sell, Order::Unfit(fitted.id.clone())),
            )
        };
        let slots = self.campaign.voyage().module_slots(self.content);
        Section::new("modules", text!("Fitted"), fitted.iter().filter_map(entry))
            .with_note(out_of(fitted.len() as i64, slots as i64))
            .with_empty_text(text!("She is as you stole her."))
    }

    pub(super) fn modules_on_sale(&self) -> Section {
        let port = Port::here(self.content, self.campaign);
        let entry = |(module, price): (&ModuleDef, u32)| {
            let entry = Entry {
                value: price_text(Some(price), module.price.into()),
                ..self.module(module)
            };
            entry.with_action(text!("Fit it"), Order::Fit(module.id.clone()))
        };
        let none = match port {
            Some(_) => text!(
                "No yard will risk it until you hold {worlds} worlds.",
                worlds = WORLDS_BEFORE_MODULES
            ),
            None => text!("Modules are sold on the worlds that you hold, and by traders."),
        };
        Section::new(
            "modules_on_sale",
            text!("For sale here"),
            port.into_iter().flat_map(Port::modules).map(entry),
        )
        .with_empty_text(none)
    }

    fn module(&self, module: &ModuleDef) -> Entry {
        let mut lines = Vec::new();
        if let Ability::Support(good) = &module.ability {
            let good = self.content.battle.goods.by_id(good);
            lines.extend(good.map(|good| Line::sentence(self.describe(&good.action))));
        }
        if module.cooldown > 0 {
            lines.push(Line::new(
                text!("Ready again after"),
                text!("{hours} h", hours = u32::from(module.cooldown)),
            ));
            lines.push(Line::new(
                text!("A tenth sooner for each rank of"),
                module.skill.label(),
            ));
        }
        Entry {
            summary: ability_text(self.content, &module.ability),
            blurb: module.blurb(),
            lines,
            ..Entry::new(module.id(), module.name())
        }
    }
}
