//! What a story event or a reward brings, in words.

use kernel::text;
use kernel::text::Text;

use crate::common::board::Side;
use crate::common::tables::Table;
use crate::content::{Catalogue, Consequence, Content};
use crate::state::{Campaign, Cast, Person, PersonId};
use crate::story::sequels;
use crate::view::battle::describe;
use crate::view::text::{effect_lines, reaction_texts, signed, summarise};

impl Consequence {
    /// Describes the consequence for the player. `name` is the person whom it befalls. It is empty
    /// for a flag, which the player is not shown.
    pub fn text(&self, content: &Content, name: &Text) -> Text {
        let people = &content.people;
        let sentence = match self {
            Self::Ore(ore) => text!("Ore {amount}", amount = signed((*ore).into())),
            Self::Supplies(more) => text!("Supplies {amount}", amount = signed((*more).into())),
            Self::Clues(clues) => text!("Clues {amount}", amount = signed((*clues).into())),
            Self::Pursuit(more) => text!("Pursuit {amount}", amount = signed((*more).into())),
            Self::Hands(more) => text!("Hands {amount}", amount = signed((*more).into())),
            Self::Unrest(more) => text!("Unrest {amount}", amount = signed((*more).into())),
            Self::Hours(1) => text!("An hour passes"),
            Self::Hours(hours) => text!("{hours} hours pass", hours = u32::from(*hours)),
            Self::Sighted => text!("The hunters learn where you are"),
            Self::Good(id) => text!("{good} +1", good = content.battle.goods.name_of(id)),
            Self::Item(id) if people.items.by_id(id).is_some_and(|item| item.is_rare) => {
                text!("Rare gear: {item}", item = people.items.name_of(id))
            }
            Self::Item(id) => text!("Gear: {item}", item = people.items.name_of(id)),
            Self::Trait(id) => text!(
                "{name} gains the trait {mark}",
                mark = people.traits.name_of(id)
            ),
            Self::Loses(id) => text!(
                "{name} loses the trait {mark}",
                mark = people.traits.name_of(id)
            ),
            Self::Ailment(id) => text!("{name}: {ailment}", ailment = people.ailments.name_of(id)),
            Self::Harm(harm) => text!("{name}: health −{harm}", harm = *harm),
            Self::Heal(_) => text!("{name} is healed and tended"),
            Self::Rest(percent) => text!(
                "All regain {percent}% of health and mana",
                percent = u32::from(*percent)
            ),
            Self::Train(skill, points) => text!(
                "{name}: {skill} +{points}",
                skill = skill.label(),
                points = *points
            ),
            Self::Perk => text!("{name} gets a perk"),
            Self::Tie(kind, _) => people
                .ties
                .by_id(kind)
                .map(|tie| tie.title())
                .unwrap_or_default(),
            Self::Untie(_) => text!("Their bond or grudge ends"),
            Self::Fight(foes) => text!(
                "A fight: {foes}",
                foes = Text::join(", ", foes.iter().map(|id| content.battle.foes.name_of(id)))
            ),
            Self::Recruit => text!("Someone joins"),
            Self::Sequel(_) => text!("More will come of it"),
            Self::Waits(placed) => text!(
                "A world is marked on the chart for {hours} hours",
                hours = placed.within
            ),
            Self::Captured(prison) => text!(
                "{name} is taken to a prison, with {hours} hours to live",
                hours = prison.within
            ),
            Self::Freed => text!("{name} is freed"),
            Self::Leaves => text!("{name} leaves for good"),
            Self::Dies => text!("{name} dies"),
            Self::Flag(_) | Self::Unflag(_) => Text::default(),
        };
        sentence.with("name", name.clone())
    }

    /// As [`Self::text`], for someone in `cast`, and naming the other party to a tie.
    pub(super) fn text_for(
        &self,
        content: &Content,
        campaign: &Campaign,
        id: PersonId,
        cast: &Cast,
    ) -> Text {
        let name_of = |id| {
            campaign
                .company()
                .person(id)
                .map(Person::short_name)
                .unwrap_or_default()
        };
        let text = self.text(content, &name_of(id));
        match self {
            Self::Tie(_, role) | Self::Untie(role) => match cast.get(role) {
                Some(&other) if other != id => {
                    text!(
                        "{what} ({name} and {other})",
                        what = text,
                        name = name_of(id),
                        other = name_of(other)
                    )
                }
                _ => Text::default(),
            },
            _ => text,
        }
    }

    /// Says what the trait, ailment, good, item or tie that it brings does, or where its sequel waits. It is empty for the rest.
    pub(crate) fn details(&self, content: &Content, campaign: &Campaign, id: PersonId) -> Text {
        let (people, danger) = (&content.people, campaign.danger());
        let Some(stats) = campaign.stats(content, id) else {
            return Text::default();
        };
        let effects = |effects| summarise(&effect_lines(content, &stats, effects, ("", 0)));
        let details = match self {
            Self::Trait(id) => people.traits.by_id(id).map(|definition| {
                let rules = reaction_texts(&definition.reactions, &stats, danger);
                Text::join(" ", rules.chain([effects(&definition.effects)]))
            }),
            Self::Ailment(id) => people
                .ailments
                .by_id(id)
                .map(|ailment| effects(&ailment.effects)),
            Self::Good(id) => content.battle.goods.by_id(id).map(|good| {
                describe(content, &good.action, Side::Party, |formula| {
                    stats.amount(&good.action, formula, danger, 0)
                })
            }),
            Self::Item(id) => (people.items.by_id(id))
                .map(|item| Text::join(" ", reaction_texts(&item.reactions, &stats, danger))),
            Self::Tie(id, _) => people
                .ties
                .by_id(id)
                .map(|tie| tie.rules(content, &stats, danger)),
            Self::Waits(placed) | Self::Captured(placed) => {
                let mut waiting = sequels::waiting(content, campaign);
                let place = waiting.find(|(event, _)| event.id == placed.event);
                let planet =
                    place.and_then(|(_, place)| campaign.sky(content).planet(place.planet));
                planet.map(|planet| text!("Sail to {planet}.", planet = planet.title()))
            }
            _ => None,
        };
        details.unwrap_or_default()
    }
}
