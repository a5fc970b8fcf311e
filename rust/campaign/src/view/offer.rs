//! A choice among three: the rewards of a victory, or the perks that someone has earned.

use kernel::text;
use kernel::text::Text;

use super::face::NamedFace;
use super::text::{changes_in_brief, channel_changes, effect_lines, reaction_texts, summarise};
use crate::common::tables::Table;
use crate::company::Order;
use crate::content::{Catalogue, Content, Definition, ItemDef, MoveEffect, PerkDef, Reaction};
use crate::person::perks;
use crate::pipeline::Command;
use crate::state::{Campaign, Item, PersonId, Reward, Stats};
use crate::story::rewards;

/// How many of the changes that a piece of gear would make are named for each person.
const CHANGES_SHOWN: usize = 4;

/// What the offer screen shows.
pub struct OfferView {
    pub title: Text,
    pub subtitle: Text,
    /// Whoever is choosing a perk.
    pub person: Option<NamedFace>,
    /// What the choice should be weighed against: the person's techniques and perks, or the stores.
    pub context: Text,
    pub cards: Vec<OfferCard>,
}

/// One of the things on offer.
pub struct OfferCard {
    /// The picture's path below `assets/emblems`.
    pub emblem: String,
    /// What kind of thing it is, in a word or two.
    pub kind: Text,
    pub title: Text,
    /// What it does.
    pub rules: Text,
    /// What the statuses in it mean, and what else bears on the choice.
    pub notes: Text,
    pub blurb: Text,
    pub is_rare: bool,
    pub command: Command,
}

impl OfferView {
    /// Builds the first offer that awaits a choice, or returns `None` if there is none.
    pub fn next(content: &Content, campaign: &Campaign) -> Option<Self> {
        if campaign.is_interrupted() || campaign.saga().fate.is_some() {
            return None;
        }
        Self::of_rewards(content, campaign).or_else(|| {
            Self::of_perks(content, campaign, perks::next_to_choose(content, campaign)?)
        })
    }

    fn of_rewards(content: &Content, campaign: &Campaign) -> Option<Self> {
        let rewards = campaign.company().rewards.iter().enumerate();
        let cards = Vec::from_iter(rewards.filter_map(|(index, reward)| {
            OfferCard::of_reward(content, campaign, reward, Command::TakeReward(index))
        }));
        (!cards.is_empty()).then(|| Self {
            title: text!("The spoils"),
            subtitle: text!("There is time to take one thing."),
            person: None,
            context: text!(
                "{ore} ore · {supplies} supplies · pursuit {pursuit}",
                ore = campaign.ore(),
                supplies = campaign.company().supplies,
                pursuit = campaign.saga().pursuit
            ),
            cards,
        })
    }

    fn of_perks(content: &Content, campaign: &Campaign, id: PersonId) -> Option<Self> {
        let (person, stats) = (campaign.company().person(id)?, campaign.stats(content, id)?);
        let offer = perks::offer(content, campaign, id).into_iter();
        let techniques = person
            .brought_techniques(&content.people, &stats)
            .into_iter();
        let techniques = techniques.map(|technique| technique.name());
        let perks = person
            .perks
            .iter()
            .map(|perk| content.people.perks.name_of(perk));
        let perks = Some(Text::join(", ", perks)).filter(|list| !list.is_empty());
        let context = [text!(
            "Fights with {techniques}.",
            techniques = Text::join(", ", techniques)
        )]
        .into_iter()
        .chain(perks.map(|list| text!("Has {perks}.", perks = list)));
        Some(Self {
            title: text!("{name} has learned something", name = person.short_name()),
            subtitle: match person.perk_choices.first()? {
                Some(skill) => text!("Earned by {skill}. Choose a perk.", skill = skill.label()),
                None => text!("Choose a perk."),
            },
            person: Some(NamedFace::of(content, person)),
            context: Text::join(" ", context),
            cards: offer
                .map(|perk| OfferCard::of_perk(content, campaign, (id, &stats), perk))
                .collect(),
        })
    }
}

impl OfferCard {
    fn of_perk(
        content: &Content,
        campaign: &Campaign,
        (person, stats): (PersonId, &Stats),
        perk: &PerkDef,
    ) -> Self {
        let effects = summarise(&effect_lines(content, stats, &perk.effects, ("", 0)));
        let rules = reaction_texts(&perk.reactions, stats, campaign.danger());
        let notes = [
            scaling(content, stats, &perk.reactions),
            statuses_in(content, &perk.reactions),
        ];
        Self {
            emblem: format!("perks/{}", perk.skill.id()),
            kind: perk.skill.label().capitalised(),
            title: perk.name(),
            rules: Text::join(" ", rules.chain([effects])),
            notes: Text::join("\n", notes),
            blurb: perk.blurb(),
            is_rare: false,
            command: Command::Order(Order::TakePerk {
                person,
                perk: perk.id.clone(),
            }),
        }
    }

    fn of_reward(
        content: &Content,
        campaign: &Campaign,
        reward: &Reward,
        command: Command,
    ) -> Option<Self> {
        let recipient = rewards::recipient(campaign);
        Some(match reward {
            Reward::Prize(id) => {
                let prize = content.battle.rewards.by_id(id)?;
                let name = campaign.company().person(recipient)?.short_name();
                let brought = prize.brings.iter();
                let mut notes = Vec::from_iter(
                    brought
                        .clone()
                        .map(|brought| brought.details(content, campaign, recipient)),
                );
                notes.dedup();
                Self {
                    emblem: format!("rewards/{}", prize.emblem),
                    kind: text!("Spoils"),
                    title: prize.name(),
                    rules: Text::join("\n", brought.map(|brought| brought.text(content, &name))),
                    notes: Text::join("\n", notes),
                    blurb: prize.blurb(),
                    is_rare: false,
                    command,
                }
            }
            Reward::Gear(item) => {
                let kind = content.people.items.by_id(&item.kind)?;
                let stats = campaign.stats(content, PersonId::LEADER)?;
                let effects = effect_lines(
                    content,
                    &stats,
                    &kind.effects,
                    ("quality", item.worn_quality()),
                );
                let rules = reaction_texts(&kind.reactions, &stats, campaign.danger());
                let start = kind.bestows.as_ref().map(|status| {
                    text!(
                        "Begins each battle with {status}.",
                        status = content.battle.statuses.name_of(status)
                    )
                });
                Self {
                    emblem: format!("rewards/{}", kind.slot.id()),
                    kind: if kind.is_rare {
                        text!("Rare {slot}", slot = kind.slot.label())
                    } else {
                        kind.slot.label().capitalised()
                    },
                    title: kind.name(),
                    rules: Text::join("\n", rules.chain(start).chain([summarise(&effects)])),
                    notes: Text::join(
                        "\n",
                        [
                            statuses_in(content, &kind.reactions),
                            changes_for_party(content, campaign, item, kind),
                        ],
                    ),
                    blurb: kind.blurb(),
                    is_rare: kind.is_rare,
                    command,
                }
            }
        })
    }
}

/// Says what each status that these reactions give does.
fn statuses_in(content: &Content, reactions: &[Reaction]) -> Text {
    let effects = reactions.iter().flat_map(|reaction| &reaction.does);
    let statuses = effects.filter_map(|effect| match effect {
        MoveEffect::Status(id) => content.battle.statuses.by_id(id),
        _ => None,
    });
    Text::join(
        "\n",
        statuses.map(|status| Text::join(": ", [status.name(), status.blurb()])),
    )
}

/// Names the channels that the amounts of these reactions grow with, each with its value.
fn scaling(content: &Content, stats: &Stats, reactions: &[Reaction]) -> Text {
    let mut read = Vec::new();
    let effects = reactions.iter().flat_map(|reaction| &reaction.does);
    for formula in effects.filter_map(MoveEffect::formula) {
        formula.evaluate(&mut |name| {
            read.extend(content.people.channels.by_id(name));
            0
        });
    }
    read.dedup_by_key(|channel| &channel.id);
    let named = read.iter().map(|channel| {
        let value = stats.resolved.value(&channel.id);
        text!("{name} ({value})", name = channel.name(), value = value)
    });
    let named = Some(Text::join(", ", named)).filter(|list| !list.is_empty());
    named.map_or_else(Text::default, |list| {
        text!("Grows with {channels}.", channels = list)
    })
}

/// Says what would change for each of the party who could wear an item, in place of what they have.
fn changes_for_party(content: &Content, campaign: &Campaign, item: &Item, kind: &ItemDef) -> Text {
    let (company, items) = (campaign.company(), &content.people.items);
    let party = company
        .party()
        .into_iter()
        .filter_map(|id| company.person(id));
    let able = party.filter(|person| person.character.calling_in(content).can_wear(kind));
    let changes = able.map(|person| {
        let mut dressed = person.clone();
        dressed.gear.retain(|worn| {
            !worn.is_worn
                || items
                    .by_id(&worn.kind)
                    .is_none_or(|other| other.slot != kind.slot)
        });
        dressed.gear.push(Item {
            is_worn: true,
            ..item.clone()
        });
        let changes = changes_in_brief(channel_changes(content, person, &dressed), CHANGES_SHOWN);
        let changes = Some(changes)
            .filter(|list| !list.is_empty())
            .unwrap_or(text!("no change"));
        text!(
            "On {name}: {changes}",
            name = person.short_name(),
            changes = changes
        )
    });
    let list = Some(Text::join("\n", changes)).filter(|list| !list.is_empty());
    list.unwrap_or(text!("Nobody in the party can wear it."))
}
