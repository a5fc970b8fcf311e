//! The character screen's sections on the current assignment and the others on offer.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Post, Skill, Table};
use crate::company::Order;
use crate::content::{Catalogue, Content, Definition};
use crate::state::{Assignment, Campaign, PersonId};
use crate::view::pages::{Entry, PersonView, Section, contributions};
use crate::worldgen::Chunk;

impl PersonView<'_> {
    /// Builds the section on the current assignment, and what it gives the company.
    pub fn assignment(&self) -> Section {
        let entry = Entry {
            lines: contributions(self),
            ..self.post(self.person.assignment)
        };
        Section::new("assignment", text!("Assignment"), [entry]).with_note(text!("now"))
    }

    /// Every assignment on offer. One that needs a world is listed once for each world held, or
    /// once with its refusal when there is none.
    pub(crate) fn assignment_options(&self) -> [Section; 3] {
        let aboard = [
            Assignment::Party,
            Assignment::Core,
            Assignment::Camp,
            Assignment::Teaching,
        ];
        let mut held: Vec<_> = self.campaign.held_chunks().collect();
        if held.is_empty() {
            held.push(Chunk::START);
        }
        let posts = [
            Assignment::Site,
            Assignment::Settlement,
            Assignment::Governance,
        ];
        let away = posts
            .into_iter()
            .flat_map(|post| held.iter().copied().map(post));
        let training = Skill::ALL
            .iter()
            .map(|&skill| self.option(Assignment::Training(skill)));
        let away_note = if self.id == PersonId::LEADER {
            text!("not for the leader")
        } else {
            Text::default()
        };
        [
            Section::new(
                "aboard",
                text!("Work aboard"),
                aboard.map(|assignment| self.option(assignment)),
            ),
            Section::new(
                "away",
                text!("Work away"),
                [Assignment::Mission]
                    .into_iter()
                    .chain(away)
                    .map(|assignment| self.option(assignment)),
            )
            .with_note(away_note),
            Section::new(
                "training",
                text!("Training"),
                training.map(|entry| Entry {
                    blurb: entry.summary.clone(),
                    summary: Text::default(),
                    ..entry
                }),
            ),
        ]
    }

    fn option(&self, to: Assignment) -> Entry {
        let value = if to == self.person.assignment {
            text!("now")
        } else {
            Text::default()
        };
        Entry {
            value,
            ..self.post(to)
        }
        .with_action(
            text!("Assign"),
            Order::Assign {
                person: self.id,
                to,
            },
        )
    }

    fn post(&self, assignment: Assignment) -> Entry {
        let post: Post = assignment.post();
        let id = match (assignment, assignment.planet()) {
            (Assignment::Training(skill), _) => format!("{}:{}", post.id(), skill.id()),
            (_, Some(chunk)) => format!("{}:{}", post.id(), chunk.planet_id()),
            _ => post.id().to_owned(),
        };
        Entry {
            summary: self
                .content
                .people
                .post(post)
                .map(Definition::blurb)
                .unwrap_or_default(),
            ..Entry::new(id, assignment_name(self.content, self.campaign, assignment))
        }
    }
}

/// Names an assignment, such as `Party`, `Site: Harrowfell` or `Training: arcana`.
pub(crate) fn assignment_name(
    content: &Content,
    campaign: &Campaign,
    assignment: Assignment,
) -> Text {
    let particular = match assignment {
        Assignment::Training(skill) => Some(skill.label()),
        _ => assignment
            .planet()
            .and_then(|chunk| campaign.sky(content).planet(chunk))
            .map(|planet| planet.title()),
    };
    Text::join(
        ": ",
        [content.people.posts.name_of(assignment.post().id())]
            .into_iter()
            .chain(particular),
    )
}
