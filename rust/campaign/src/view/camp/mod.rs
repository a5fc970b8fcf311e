//! The camp screen's pages. The person chosen is the one who would do the work.

mod crew;
mod loadout;
mod market;
mod port;
mod recruits;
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
        let page = Page::new;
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
            Page::with_columns(
                text!("Crew"),
                vec![rites, self.crew()],
                [self.stores()]
                    .into_iter()
                    .chain(self.all_absent().unless_empty())
                    .collect(),
            ),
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
            Page::with_columns(
                text!("Port"),
                vec![
                    self.market().with_note(ore_note.clone()),
                    self.contracts(),
                    self.salvage(),
                ],
                vec![self.offers()],
            ),
            page(
                text!("Ship"),
                vec![
                    self.modules(),
                    self.modules_on_sale().with_note(ore_note.clone()),
                ],
            ),
            self.recruit_page(),
            page(
                text!("Goods"),
                self.goods()
                    .map(|section| section.with_note(ore_note.clone()))
                    .into(),
            ),
            Page::with_columns(
                text!("Battle"),
                vec![self.loadout()],
                [self.formation()]
                    .into_iter()
                    .chain(self.pairings().unless_empty())
                    .collect(),
            ),
        ];
        for entry in pages
            .iter_mut()
            .flat_map(|page| {
                let lineup = page.lineup.iter_mut().map(|lineup| &mut lineup.section);
                lineup.chain(&mut page.sections)
            })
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
