//! The camp screen's pages. The person chosen is the one who would do the work.

mod crew;
mod loadout;
mod market;
mod port;
mod ship;
mod stores;
mod work;

use kernel::text;
use kernel::text::Text;

use super::pages::{Entry, Page, PersonView, Section};
use crate::company;
use crate::content::{ItemDef, Recipe};

impl PersonView<'_> {
    /// Builds the pages of the camp screen, with this person as the one who would do the work.
    pub fn camp_pages(&self) -> Vec<Page> {
        let people = &self.content.people;
        let page = |title, sections| Page { title, sections };
        let ore_note = text!("{ore} ore in hand", ore = self.campaign.ore());
        let makeable = people
            .items
            .iter()
            .filter_map(|kind| Some((kind, kind.recipe.as_ref()?)));
        let (plain, hard): (Vec<_>, Vec<_>) =
            makeable.partition(|(_, recipe)| recipe.needs.is_none());
        let recipes = |id, title, kinds: Vec<(&ItemDef, &Recipe)>| {
            Section::new(
                id,
                title,
                kinds
                    .into_iter()
                    .map(|(kind, recipe)| self.recipe(kind, recipe)),
            )
            .with_note(ore_note.clone())
        };
        let rites = Section::new(
            "rites",
            text!("Rites"),
            people.rites.iter().map(|rite| self.rite(rite)),
        );
        let mut pages = vec![
            page(text!("Crew"), vec![rites, self.crew(), self.stores()]),
            page(
                text!("Craft"),
                vec![
                    recipes("bench", text!("At the bench"), plain),
                    recipes("anvil", text!("At the anvil"), hard),
                ],
            ),
            page(
                text!("Mend"),
                vec![
                    self.improvements().with_note(ore_note.clone()),
                    self.repairs(),
                ],
            ),
            page(
                text!("Port"),
                vec![
                    self.contracts(),
                    self.offers(),
                    self.salvage().with_note(ore_note.clone()),
                ],
            ),
            page(
                text!("Ship"),
                vec![
                    self.modules(),
                    self.modules_on_sale().with_note(ore_note.clone()),
                ],
            ),
            page(
                text!("Recruit"),
                vec![self.recruits(), self.market().with_note(ore_note.clone())],
            ),
            page(
                text!("Goods"),
                self.goods()
                    .map(|section| section.with_note(ore_note.clone()))
                    .into(),
            ),
            page(text!("Battle"), vec![self.loadout(), self.formation()]),
        ];
        for entry in pages
            .iter_mut()
            .flat_map(|page| &mut page.sections)
            .flat_map(|section| &mut section.entries)
        {
            entry.obstacle = self.obstacle(entry).unwrap_or_default();
        }
        pages
    }

    fn obstacle(&self, entry: &Entry) -> Option<Text> {
        let refusals = entry
            .actions
            .iter()
            .map(|action| company::plan(self.content, self.campaign, &action.order).err());
        Some(refusals.collect::<Option<Vec<_>>>()?.first()?.text())
    }
}
