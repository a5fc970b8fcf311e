//! Everything that the creation screen shows, worked out without an engine.

mod captains;
mod preview;

use kernel::text;
use kernel::text::Text;

pub use self::captains::CaptainCard;
use self::preview::{person, preview};
use super::face::{self, Face};
use super::text::{ScoreView, character};
use crate::common::tables::{Attribute, Calling, Race, Skill, Table};
use crate::content::{Content, Origin};
use crate::person::creation::{CreationRefusal, Draft, Edit, refusals};

/// What the character creation screen shows.
pub struct CreationView {
    pub captains: Vec<CaptainCard>,
    /// The face that the leader would start with, once they have a race and a calling.
    pub face: Option<Face>,
    /// The buttons for the previous face and the next, or none while there is no face.
    pub face_steps: Vec<EditButton>,
    pub nameplate: Text,
    /// The chosen race and calling, in words.
    pub lineage: Text,
    pub origin_name: Text,
    pub story: Text,
    pub races: Vec<RaceCard>,
    pub callings: Vec<CallingCard>,
    pub calling_blurb: Text,
    /// How the chosen calling plays in a battle.
    pub calling_plays: Text,
    pub calling_detail: Text,
    /// How many skills are picked, out of those needed.
    pub count: Text,
    /// The skills that the calling may pick.
    pub pool: Vec<EditButton>,
    /// The choices of bonus skill. It is empty for a race that has none.
    pub bonus: Vec<EditButton>,
    pub points: Text,
    pub reroll_hint: Text,
    pub abilities: Vec<AbilityCard>,
    /// The first reason why the campaign can't start yet, or `None` if it can.
    pub refusal: Option<CreationRefusal>,
    /// What to say when there is no refusal.
    pub ready_text: Text,
}

/// A control that makes one edit.
pub struct EditButton {
    pub edit: Edit,
    pub label: Text,
    pub chosen: bool,
    pub enabled: bool,
    /// What the edit would change, or why it is refused.
    pub hint: Text,
}

/// The card for choosing one race.
pub struct RaceCard {
    pub race: Race,
    pub choice: EditButton,
    pub blurb: Text,
    pub traits: Text,
}

/// The card for choosing one calling.
pub struct CallingCard {
    pub calling: Calling,
    pub choice: EditButton,
    pub primary: Text,
}

/// One attribute, with the buttons that spend points on it.
pub struct AbilityCard {
    pub score: ScoreView,
    /// The roll and the points spent, such as `rolled 10 +2`.
    pub rolled: Text,
    pub minus: EditButton,
    pub plus: EditButton,
}

impl CreationView {
    /// Builds the view of a draft.
    pub fn new(content: &Content, origin: &Origin, draft: &Draft) -> Self {
        let choices = draft.finished();
        let cards = CardBuilder { content, draft };
        let bonus_skills = Skill::ALL
            .iter()
            .filter(|_| choices.race_rules().wants_bonus_skill);
        let leader = person(content, &choices);
        Self {
            captains: captains::cards(content, origin, draft),
            face: leader.as_ref().map(|leader| Face::of(content, leader)),
            face_steps: leader
                .iter()
                .flat_map(|leader| cards.face_steps(face::seed_of(content, &leader.character)))
                .collect(),
            nameplate: match choices.name.as_str() {
                "" => text!("Nameless"),
                name => Text::verbatim(name),
            },
            lineage: character::race_and_calling(content, choices.race, choices.calling),
            origin_name: origin.name(),
            story: character::story(content, choices.race, choices.calling),
            races: Race::ALL.iter().map(|&race| cards.race(race)).collect(),
            callings: origin
                .callings()
                .into_iter()
                .map(|calling| cards.calling(calling))
                .collect(),
            calling_blurb: match choices.calling {
                Some(calling) => content.callings.blurb(calling),
                None if origin.callings().is_empty() => CreationRefusal::NoCallingAllowed.text(),
                None => CreationRefusal::NoCalling.text(),
            },
            calling_plays: choices
                .calling
                .map(|calling| content.callings.plays(calling))
                .unwrap_or_default(),
            calling_detail: choices
                .calling
                .map(character::calling_detail)
                .unwrap_or_default(),
            count: text!(
                "{picked} of {needed} chosen",
                picked = choices.skills.len(),
                needed = choices.picks_needed()
            ),
            pool: choices
                .skill_pool()
                .iter()
                .map(|&skill| cards.pick(skill))
                .collect(),
            bonus: bonus_skills.map(|&skill| cards.bonus(skill)).collect(),
            points: text!("points left: {left}", left = choices.points_left()),
            reroll_hint: preview(content, draft, Edit::Reroll(0)),
            abilities: Attribute::ALL
                .iter()
                .map(|&attribute| cards.ability(attribute))
                .collect(),
            refusal: refusals(origin, &choices).into_iter().next(),
            ready_text: match choices.points_left() {
                0 => text!("The ship is waiting."),
                left => text!(
                    "You can go now, with attribute points unspent: {left}.",
                    left = left
                ),
            },
        }
    }
}

struct CardBuilder<'a> {
    content: &'a Content,
    draft: &'a Draft,
}

impl CardBuilder<'_> {
    fn face_steps(&self, shown: u32) -> [EditButton; 2] {
        [
            (shown.wrapping_sub(1), text!("Previous face")),
            (shown.wrapping_add(1), text!("Next face")),
        ]
        .map(|(seed, label)| self.choice(Edit::Face(seed), label, false))
    }

    fn race(&self, race: Race) -> RaceCard {
        let chosen = self.draft.choices().race == Some(race);
        RaceCard {
            race,
            choice: self.choice(Edit::Race(race), self.content.races.name(race), chosen),
            blurb: self.content.races.blurb(race),
            traits: character::race_traits_line(race),
        }
    }

    fn calling(&self, calling: Calling) -> CallingCard {
        let chosen = self.draft.choices().calling == Some(calling);
        let name = self.content.callings.name(calling);
        CallingCard {
            calling,
            choice: self.choice(Edit::Calling(calling), name, chosen),
            primary: calling.rules().primary.abbreviation(),
        }
    }

    fn pick(&self, skill: Skill) -> EditButton {
        let choices = self.draft.choices();
        let label = if choices.is_granted(skill) {
            text!("{skill} · granted", skill = skill.label())
        } else {
            skill.label()
        };
        self.choice(
            Edit::ToggleSkill(skill),
            label,
            choices.skills.contains(&skill),
        )
    }

    fn bonus(&self, skill: Skill) -> EditButton {
        let chosen = self.draft.choices().bonus_skill == Some(skill);
        self.choice(Edit::ToggleBonus(skill), skill.label(), chosen)
    }

    fn ability(&self, attribute: Attribute) -> AbilityCard {
        let choices = self.draft.choices();
        let score = ScoreView::new(
            self.content,
            attribute,
            choices.seed,
            &choices.spend,
            choices.calling,
        );
        let rolled = match choices.spend[attribute] {
            0 => text!("rolled {rolled}"),
            spent => text!("rolled {rolled} +{spent}", spent = spent),
        };
        let step =
            |edit, label: Text| self.choice(edit, label.with("name", score.name.clone()), false);
        AbilityCard {
            rolled: rolled.with("rolled", self.draft.rolled()[attribute]),
            minus: step(Edit::Lower(attribute), text!("Lower {name}")),
            plus: step(Edit::Raise(attribute), text!("Raise {name}")),
            score,
        }
    }

    fn choice(&self, edit: Edit, label: Text, chosen: bool) -> EditButton {
        EditButton {
            edit,
            label,
            chosen,
            enabled: self.draft.after(edit).is_ok(),
            hint: preview(self.content, self.draft, edit),
        }
    }
}
