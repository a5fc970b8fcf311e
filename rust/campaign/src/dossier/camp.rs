//! The camp screen's pages. The person chosen is the one who would do the work.

use kernel::text;
use kernel::text::Text;

use super::numbers::in_brief;
use super::{Entry, Line, Page, Section, Subject, out_of, signed, times, word};
use crate::company::outlook::{
    HANDS_PER_RATION, Outlook, SAILING_PER_DECKHAND, SUPPLIES_PER_FORAGER, WAGE, YIELD_PER_DIGGER,
};
use crate::company::{
    self, HAND_PRICE, Job, MOST_PEOPLE, Order, RestKind, SUPPLY_LOT, SUPPLY_PRICE,
};
use crate::content::{Definition, GoodDef, GoodKind, ItemDef, Recipe, RiteDef};
use crate::creation::copy::{self, DOT};
use crate::people::{Channel, Item, Person, Stats};
use crate::saga::pressure::MUTINY;
use crate::tables::{Attribute, Table};

impl Subject<'_> {
    pub fn camp_pages(&self) -> Vec<Page> {
        let people = &self.content.people;
        let page = |title, sections| Page { title, sections };
        let purse = text!("{ore} ore in hand", ore = self.campaign.ore());
        let makeable = people
            .items
            .iter()
            .filter_map(|it| Some((it, it.recipe.as_ref()?)));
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
            .noted(purse.clone())
        };
        let rites = Section::new(
            "rites",
            text!("Rites"),
            people.rites.iter().map(|it| self.rite(it)),
        );
        let mut pages = vec![
            page(text!("Rest"), vec![self.rests(), self.stores()]),
            page(
                text!("Craft"),
                vec![
                    recipes("bench", text!("At the bench"), plain),
                    recipes("anvil", text!("At the anvil"), hard),
                ],
            ),
            page(text!("Repair"), vec![self.repairs().noted(purse.clone())]),
            page(text!("Rites"), vec![rites]),
            page(text!("Crew"), vec![self.crew()]),
            page(
                text!("Recruit"),
                vec![self.recruits(), self.market().noted(purse.clone())],
            ),
            page(
                text!("Goods"),
                self.goods().map(|it| it.noted(purse.clone())).into(),
            ),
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

    fn rests(&self) -> Section {
        let rest = |kind: RestKind, title, summary| {
            let entry = Entry {
                value: text!("{hours} h", hours = kind.hours()),
                summary,
                ..Entry::new(kind.id(), title)
            };
            entry.with_action(text!("Rest"), Order::Rest(kind))
        };
        let rests = [
            rest(
                RestKind::Short,
                text!("Short rest"),
                text!("A fire and a sit. It costs only the time."),
            ),
            rest(
                RestKind::Long,
                text!("Long rest"),
                text!("A hot meal and a night's sleep, for a supply each."),
            ),
        ];
        Section::new("rests", text!("Rest"), rests).noted(text!("everyone aboard"))
    }

    fn stores(&self) -> Section {
        let company = self.campaign.company();
        let outlook = Outlook::of(self.content, company);
        let count = |id, title, value: Text, summary| Entry {
            value,
            summary,
            ..Entry::new(id, title)
        };
        let supplies = Entry {
            lines: vec![
                Line::new(
                    text!("Foragers and settlements"),
                    signed(outlook.supplies_raised),
                ),
                Line::new(
                    text!(
                        "One for each person aboard and each {hands} hands",
                        hands = HANDS_PER_RATION
                    ),
                    signed(-outlook.supplies_eaten),
                ),
            ],
            is_troubled: (company.supplies as i64)
                < outlook.supplies_eaten - outlook.supplies_raised,
            ..count(
                "supplies",
                text!("Supplies"),
                company.supplies.into(),
                text!(
                    "{net} each dawn, after meals. When they run out, people go hungry.",
                    net = signed(outlook.supplies_raised - outlook.supplies_eaten)
                ),
            )
        };
        let risks = company.people.iter().map(|it| {
            Line::new(
                it.name(),
                signed(Stats::of(self.content, it).get(Channel::EventRisk)),
            )
        });
        let entries = [
            count(
                "ore",
                text!("Ore"),
                self.campaign.ore().into(),
                Text::default(),
            ),
            supplies,
            count(
                "wages",
                text!("Wages"),
                outlook.wages.into(),
                text!(
                    "Ore each dawn: {wage} for each named person but you, and 1 for each hired hand.",
                    wage = WAGE
                ),
            ),
            count(
                "unrest",
                text!("Unrest"),
                out_of(self.campaign.saga().unrest.into(), MUTINY.into()),
                text!(
                    "It rises each dawn unpaid or unfed, and falls otherwise. Full, it is mutiny."
                ),
            ),
            count(
                "clues",
                text!("Clue work"),
                company.clues.into(),
                text!(
                    "{more} each dawn, from those on a Mission",
                    more = signed(outlook.clue_work)
                ),
            ),
            Entry {
                lines: risks.collect(),
                ..count(
                    "risk",
                    text!("Event risk"),
                    outlook.event_risk.into(),
                    text!("How much trouble the company draws"),
                )
            },
        ];
        Section::new("stores", text!("The company"), entries).noted(Text::join(
            DOT,
            [
                self.campaign.clock().day_text().lower(),
                self.campaign.clock().hour_text(),
            ],
        ))
    }

    fn recipe(&self, kind: &ItemDef, recipe: &Recipe) -> Entry {
        let (own, workshop) = company::craft_quality(self.content, self.campaign, &self.stats);
        let made = self
            .item(0, &Item::new(&kind.id, own as u32 + workshop))
            .unwrap_or_default();
        let mut lines = vec![Line::new(text!("The maker's craft quality"), own)];
        lines
            .extend((workshop > 0).then(|| Line::new(text!("The forge"), signed(workshop.into()))));
        lines.extend(self.effect_lines(&kind.effects, ("quality", own + i64::from(workshop))));
        lines.extend([
            Line::new(text!("Slot"), kind.slot.label()),
            Line::new(text!("Weight"), kind.weight),
        ]);
        let value = text!(
            "{ore} ore · {hours} h",
            ore = recipe.ore,
            hours = u32::from(recipe.hours)
        );
        Entry {
            id: kind.id.clone(),
            value,
            lines,
            ..made
        }
        .with_action(
            text!("Craft"),
            Order::Craft {
                person: self.id,
                recipe: kind.id.clone(),
            },
        )
    }

    fn repairs(&self) -> Section {
        let entry = |(item, it): (usize, &Item)| {
            let entry = Entry {
                meter: Some(((Item::BROKEN - it.wear).into(), Item::BROKEN.into())),
                ..self.item(item, it)?
            };
            Some(entry.with_action(
                text!("Repair"),
                Order::Repair {
                    person: self.id,
                    item,
                },
            ))
        };
        Section::new(
            "repairs",
            text!("Repair"),
            self.person.gear.iter().enumerate().filter_map(entry),
        )
        .or_else(text!("They carry nothing."))
    }

    fn rite(&self, rite: &RiteDef) -> Entry {
        let used = self
            .person
            .rites_used
            .get(&rite.id)
            .copied()
            .unwrap_or_default();
        let uses = text!(
            "{uses} uses, refilled by a {rest} rest",
            uses = out_of(rite.uses.saturating_sub(used).into(), rite.uses.into()),
            rest = rite.refill.label()
        );
        let entry = Entry {
            value: text!("{mana} mana", mana = self.stats.mana_cost(rite.mana)),
            summary: Text::join("\n", [rite.blurb(), uses]),
            lines: vec![Line::new(
                text!("Strength, by ritual power"),
                times(self.stats.get(Channel::RitualPower)),
            )],
            ..Entry::new(&rite.id, rite.name())
        };
        entry.with_action(
            text!("Perform"),
            Order::Rite {
                person: self.id,
                rite: rite.id.clone(),
            },
        )
    }

    fn crew(&self) -> Section {
        let company = self.campaign.company();
        let entry = |&to: &Job| {
            let summary = match to {
                Job::Deckhands => text!(
                    "Each adds {share} in a hundred to the fleet's speed.",
                    share = SAILING_PER_DECKHAND
                ),
                Job::Diggers => text!(
                    "Each adds {share} in a hundred to every extractor.",
                    share = YIELD_PER_DIGGER
                ),
                Job::Foragers => text!(
                    "Each brings in {supplies} supply a day.",
                    supplies = SUPPLIES_PER_FORAGER
                ),
            };
            let entry = Entry {
                value: company.hands(to).into(),
                summary,
                ..Entry::new(to.id(), to.label().capitalised())
            };
            let others = Job::ALL.iter().filter(|&&from| from != to);
            others.fold(entry, |entry, &from| {
                entry.with_action(
                    text!("One from the {job}", job = from.label()),
                    Order::MoveHand { from, to },
                )
            })
        };
        Section::new("crew", text!("Crew"), Job::ALL.iter().map(entry))
            .noted(text!("{hands} hands", hands = company.all_hands()))
    }

    fn recruits(&self) -> Section {
        let planet = self.campaign.planet_under_fleet(self.content);
        let waiting = planet
            .iter()
            .flat_map(|planet| company::candidates(self.content, self.campaign, planet));
        let berths = out_of(
            self.campaign.company().people.len() as i64,
            MOST_PEOPLE as i64,
        );
        let nobody = if planet.is_some() {
            text!("No one else here will come.")
        } else {
            text!("People are found on worlds. Make camp over one that you hold.")
        };
        Section::new(
            "recruits",
            text!("People who would come"),
            waiting.map(|(number, person)| self.candidate(number, &person)),
        )
        .noted(text!("berths {berths}", berths = berths))
        .or_else(nobody)
    }

    fn candidate(&self, candidate: usize, person: &Person) -> Entry {
        let (character, traits) = (&person.character, &self.content.people.traits);
        let lineage = copy::lineage(
            self.content,
            Some(character.race()),
            Some(character.calling()),
        );
        let held = || traits.iter().filter(|it| person.traits.contains(&it.id));
        let scores = Attribute::ALL
            .iter()
            .map(|&it| Line::new(it.abbreviation(), character.attributes()[it]));
        let mut lines = vec![
            Line::new(text!("Scores"), in_brief(&Vec::from_iter(scores))),
            Line::new(
                text!("Skills"),
                Text::join(", ", person.skills.keys().map(|skill| word(skill.id()))),
            ),
        ];
        lines.extend(held().map(|it| {
            Line::new(
                it.name(),
                in_brief(&self.effect_lines(&it.effects, ("", 0))),
            )
        }));
        let entry = Entry {
            value: text!("{ore} ore", ore = company::recruit_price(self.campaign)),
            summary: Text::join(
                DOT,
                [lineage].into_iter().chain(held().map(Definition::name)),
            ),
            lines,
            ..Entry::new(candidate.to_string(), person.name())
        };
        entry.with_action(text!("Take them on"), Order::Recruit { candidate })
    }

    /// What is in stock or can be bought: potions, and the rest.
    fn goods(&self) -> [Section; 2] {
        let stock = |good: &GoodDef| self.campaign.company().stock(&good.id);
        let entry = |good: &GoodDef| {
            Entry {
                value: Text::join(
                    DOT,
                    [text!("x{count}", count = stock(good))]
                        .into_iter()
                        .chain(good.price.map(|ore| text!("{ore} ore", ore = ore))),
                ),
                summary: self.describe(&good.action),
                blurb: good.blurb(),
                ..Entry::new(&good.id, good.name())
            }
            .with_action(text!("Buy one"), Order::Buy(good.id.clone()))
        };
        [
            (GoodKind::Potion, text!("Potions")),
            (GoodKind::Effect, text!("Thrown and set")),
        ]
        .map(|(kind, title)| {
            let goods = self
                .content
                .battle
                .goods
                .iter()
                .filter(|it| it.kind == kind && (it.price.is_some() || stock(it) > 0));
            Section::new(kind.id(), title, goods.map(entry))
        })
    }

    fn market(&self) -> Section {
        let offer = |id: &str, title, ore: u32, label, order| {
            Entry {
                value: text!("{ore} ore", ore = ore),
                ..Entry::new(id, title)
            }
            .with_action(label, order)
        };
        let hand = |&job: &Job| {
            offer(
                job.id(),
                text!("A hand for the {job}", job = job.label()),
                HAND_PRICE,
                text!("Hire"),
                Order::HireHand(job),
            )
        };
        let supplies = offer(
            "supplies",
            text!("{count} supplies", count = SUPPLY_LOT),
            SUPPLY_PRICE,
            text!("Buy"),
            Order::BuySupplies,
        );
        Section::new(
            "market",
            text!("Market"),
            [supplies].into_iter().chain(Job::ALL.iter().map(hand)),
        )
    }
}
