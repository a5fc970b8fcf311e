//! Everything that the creation screen shows, worked out without an engine.

mod captains;
mod preview;
mod showcase;

use kernel::text;
use kernel::text::Text;

pub use self::captains::CaptainCard;
use self::preview::{person, preview};
pub use self::showcase::{Sample, Showcase};
use super::face::{self, Face};
use super::text::{ScoreView, character};
use crate::common::tables::{Attribute, Skill, Table};
use crate::content::{CallingDef, Content, Definition, Origin, RaceDef};
use crate::person::creation::{CreationRefusal, Draft, Edit, refusals};

/// What the character creation screen shows.
pub struct CreationView {
    pub captains: Vec<CaptainCard>,
    /// The face that the leader would start with, once they have a race and a calling.
    pub face: Option<Face>,
    /// The buttons for the previous face and the next, or none while there is no face.
    pub face_steps: Vec<EditButton>,
    /// The picture of the chosen calling.
    pub emblem: Option<String>,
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
    pub choice: EditButton,
    pub blurb: Text,
    pub traits: Text,
}

/// The card for choosing one calling.
pub struct CallingCard {
    /// Its picture, below `assets/emblems`.
    pub emblem: String,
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
            .filter(|_| choices.wants_bonus_skill(content));
        let leader = person(content, &choices);
        let (calling, offered) = (choices.calling_in(content), origin.callings(content));
        Self {
            captains: captains::cards(content, origin, draft),
            face: leader.as_ref().map(|leader| Face::of(content, leader)),
            face_steps: leader
                .iter()
                .flat_map(|leader| cards.face_steps(face::seed_of(content, &leader.character)))
                .collect(),
            emblem: calling.map(CallingDef::picture),
            nameplate: match choices.name.as_str() {
                "" => text!("Nameless"),
                name => Text::verbatim(name),
            },
            lineage: character::race_and_calling(
                content,
                choices.race.as_ref(),
                choices.calling.as_ref(),
            ),
            origin_name: origin.name(),
            story: character::story(content, choices.race.as_ref(), choices.calling.as_ref()),
            races: content.races.iter().map(|race| cards.race(race)).collect(),
            callings: offered
                .iter()
                .map(|calling| cards.calling(calling))
                .collect(),
            calling_blurb: match calling {
                Some(calling) => calling.blurb(),
                None if offered.is_empty() => CreationRefusal::NoCallingAllowed.text(),
                None => CreationRefusal::NoCalling.text(),
            },
            calling_plays: calling.map(CallingDef::plays).unwrap_or_default(),
            calling_detail: calling
                .map(|calling| character::calling_detail(content, calling))
                .unwrap_or_default(),
            count: text!(
                "{picked} of {needed} chosen",
                picked = choices.skills.len(),
                needed = choices.picks_needed(content)
            ),
            pool: choices
                .skill_pool(content)
                .iter()
                .map(|&skill| cards.pick(skill))
                .collect(),
            bonus: bonus_skills.map(|&skill| cards.bonus(skill)).collect(),
            points: text!("points left: {left}", left = choices.points_left()),
            reroll_hint: preview(content, draft, &Edit::Reroll(0)),
            abilities: Attribute::ALL
                .iter()
                .map(|&attribute| cards.ability(attribute))
                .collect(),
            refusal: refusals(content, origin, &choices).into_iter().next(),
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

    fn race(&self, race: &RaceDef) -> RaceCard {
        let chosen = self.draft.choices().race.as_ref() == Some(&race.id);
        RaceCard {
            choice: self.choice(Edit::Race(race.id.clone()), race.name(), chosen),
            blurb: race.blurb(),
            traits: character::race_traits_line(self.content, race),
        }
    }

    fn calling(&self, calling: &CallingDef) -> CallingCard {
        let chosen = self.draft.choices().calling.as_ref() == Some(&calling.id);
        CallingCard {
            emblem: calling.picture(),
            choice: self.choice(Edit::Calling(calling.id.clone()), calling.name(), chosen),
            primary: calling.primary.abbreviation(),
        }
    }

    fn pick(&self, skill: Skill) -> EditButton {
        let choices = self.draft.choices();
        let label = if choices.is_granted(self.content, skill) {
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
            choices.calling_in(self.content),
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
            label,
            chosen,
            enabled: self.draft.after(self.content, edit.clone()).is_ok(),
            hint: preview(self.content, self.draft, &edit),
            edit,
        }
    }
}
