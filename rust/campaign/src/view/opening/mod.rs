//! The narration that starts a campaign, beside the character it is about.

use kernel::text;
use kernel::text::Text;

use super::face::Face;
use super::text::{DOT, ScoreView, character};
use crate::common::tables::{Attribute, Table};
use crate::content::{Catalogue, Content, OpeningPassage};
use crate::state::{Campaign, Character};

/// What the opening screen shows: the new leader, and the origin's narration.
pub struct OpeningView {
    pub name: Text,
    pub face: Option<Face>,
    /// The picture of the leader's calling.
    pub emblem: Option<String>,
    pub lineage: Text,
    pub scores: Vec<ScoreView>,
    pub skills: Text,
    pub traits: Text,
    pub origin_name: Text,
    /// The narration. It is never empty: if the origin has none, the leader's own story is used.
    pub pages: Vec<OpeningPage>,
}

/// One page of the opening narration.
pub struct OpeningPage {
    pub heading: Text,
    pub emblem: String,
    pub body: Text,
}

impl OpeningView {
    /// Builds the opening of a campaign.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let leader = campaign.leader();
        let (race, calling) = (leader.map(Character::race), leader.map(Character::calling));
        let name = leader.map_or(text!("Nameless"), |leader| Text::verbatim(leader.name()));
        let story = character::story(content, race, calling);

        let mut origin = content
            .origin(campaign.origin_id())
            .cloned()
            .unwrap_or_default();
        if origin.opening.is_empty() {
            origin
                .opening
                .push(OpeningPassage::story_alone(&origin.name));
        }
        let page = |passage: &OpeningPassage| OpeningPage {
            heading: Text::phrase(passage.heading.clone()),
            emblem: passage.emblem.clone(),
            body: passage.body(&name, &story),
        };
        let skills = leader.into_iter().flat_map(|leader| leader.skills(content));
        let trait_names = campaign
            .company()
            .people
            .iter()
            .take(1)
            .flat_map(|person| &person.traits)
            .map(|id| content.people.traits.name_of(id));
        let score = |&attribute| Some(leader?.score_view(content, attribute));
        Self {
            pages: origin.opening.iter().map(page).collect(),
            lineage: character::race_and_calling(content, race, calling),
            scores: Attribute::ALL.iter().filter_map(score).collect(),
            skills: Text::join(DOT, skills.map(|skill| skill.label().capitalised())),
            traits: Text::join(
                DOT,
                trait_names.chain(
                    leader.into_iter().flat_map(|leader| {
                        character::innate_traits(content, leader.race_in(content))
                    }),
                ),
            ),
            origin_name: origin.name(),
            face: campaign
                .company()
                .people
                .first()
                .map(|leader| Face::of(content, leader)),
            name,
            emblem: leader.map(|leader| leader.calling_in(content).picture()),
        }
    }
}
