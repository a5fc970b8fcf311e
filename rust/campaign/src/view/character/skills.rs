//! The character screen's sections on skills and techniques.

use kernel::text;
use kernel::text::Text;

use crate::common::clock::HOURS_PER_DAY;
use crate::common::tables::Table;
use crate::company::Order;
use crate::content::{Catalogue, Definition, SkillDef, TechniqueId};
use crate::person::skills;
use crate::state::{Assignment, MAX_RANK, SKILL_POINT, SkillProgress, progress_for_rank};
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{DOT, Line, content_words, listed, multiplier, out_of, signed, summarise};

const DAYS_A_BREAKTHROUGH_IS_RECENT: u64 = 5;

impl PersonView<'_> {
    /// Builds the section that lists every skill with its rank.
    pub fn skills(&self) -> Section {
        Section::new(
            "skills",
            text!("Skills"),
            self.content
                .people
                .skills
                .iter()
                .map(|skill| self.skill(skill)),
        )
        .with_note(text!("grow by use"))
    }

    /// Builds the section on the traits that change how fast skills are learned.
    pub fn affinities(&self) -> Section {
        let people = &self.content.people;
        let entries =
            skills::affinities(people, self.person)
                .into_iter()
                .map(|(cause, affinity)| {
                    let skills = people
                        .skills
                        .iter()
                        .filter(|skill| affinity.applies_to(skill))
                        .map(|skill| skill.id.label());
                    Entry {
                        value: signed(affinity.bias.into()),
                        number: Some((affinity.bias.into(), "rating".into())),
                        summary: text!(
                            "Learns {skills} {pace}. From {cause}.",
                            cause = cause.name(),
                            skills = listed(skills),
                            pace = if affinity.bias < 0 {
                                text!("more slowly")
                            } else {
                                text!("faster")
                            }
                        ),
                        blurb: text!("Added to a learning rate of 100 in these skills."),
                        ..Entry::new(
                            format!("{}:{}", cause.id, affinity.toward),
                            content_words(&affinity.toward).capitalised(),
                        )
                    }
                });
        Section::new("affinities", text!("Affinities"), entries)
    }

    /// Builds the section on the techniques that are known.
    pub fn techniques(&self) -> Section {
        let entry = |(id, &uses): (&TechniqueId, &u32)| {
            let definition = self.content.people.techniques.by_id(id)?;
            let proving =
                Some((uses.into(), definition.proof.into())).filter(|(uses, proof)| uses < proof);
            Some(Entry {
                value: proving.map_or(text!("known"), |(uses, proof)| {
                    text!("unproved · {uses} uses", uses = out_of(uses, proof))
                }),
                summary: self.describe(&definition.action), blurb: Text::join(" ", [definition.blurb()].into_iter().chain(proving.map(|_| text!("Using it in battle is what proves it. Until then it takes a quarter longer.")))),
                meter: proving,
                ..Entry::new(id.as_str(), definition.name())
            })
        };
        Section::new(
            "techniques",
            text!("Techniques"),
            self.person.techniques.iter().filter_map(entry),
        )
    }

    /// Builds the section on the exercises that are unlocked.
    pub fn exercises(&self) -> Section {
        let entry = |(skill, progress): (&SkillDef, SkillProgress)| {
            let (done, needed) = (progress.practised.into(), skill.exercise.hours.into());
            let entry = Entry {
                value: if done == 0 {
                    text!("newly found")
                } else {
                    text!("{hours} h", hours = out_of(done, needed))
                },
                summary: text!(
                    "An exercise in {skill}, practised in Training and in every long rest.",
                    skill = skill.id.label()
                ),
                blurb: Text::phrase(skill.exercise.blurb.clone()),
                meter: Some((done, needed)),
                ..Entry::new(skill.id.id(), Text::phrase(skill.exercise.name.clone()))
            };
            self.trainable(entry, skill)
        };
        let found = self
            .skills_with_progress()
            .filter(|(_, progress)| progress.has_exercise());
        Section::new("exercises", text!("Exercises"), found.map(entry))
            .with_empty_text(text!("One is found a rank before each plateau."))
    }

    /// Builds the section on open and recent breakthroughs.
    pub fn breakthroughs(&self) -> Section {
        let today = self.campaign.clock().day();
        let entry = |(skill, progress): (&SkillDef, SkillProgress)| {
            let recent = progress
                .last_breakthrough_day
                .filter(|day| today - day <= DAYS_A_BREAKTHROUGH_IS_RECENT);
            let (value, summary) = if progress.has_open_breakthrough() {
                (
                    text!("open"),
                    text!(
                        "Finish the exercise, {exercise}, to pass rank {rank}.",
                        exercise = Text::phrase(skill.exercise.name.clone())
                    ),
                )
            } else {
                (
                    text!("day {day}", day = recent?),
                    text!("The plateau is now rank {rank}."),
                )
            };
            let entry = Entry::new(skill.id.id(), skill.id.label().capitalised());
            Some(Entry {
                value,
                summary: summary.with("rank", progress.plateau()),
                ..entry
            })
        };
        Section::new(
            "breakthroughs",
            text!("Breakthroughs"),
            self.skills_with_progress().filter_map(entry),
        )
        .with_empty_text(text!("One opens when a skill reaches its plateau."))
    }

    pub(super) fn skills_with_progress(&self) -> impl Iterator<Item = (&SkillDef, SkillProgress)> {
        self.content
            .people
            .skills
            .iter()
            .map(|skill| (skill, self.person.skill_progress(skill.id)))
    }

    pub(super) fn skill(&self, skill: &SkillDef) -> Entry {
        let progress = self.person.skill_progress(skill.id);
        let rank = progress.rank();
        let points = |progress: u64| ((progress - progress_for_rank(rank)) / SKILL_POINT) as i64;
        let meter = (
            points(progress.progress),
            points(progress_for_rank(rank + 1)),
        );
        let affecting = self.effect_lines(&skill.effects, ("rank", rank.into()));
        let summary = if rank == 0 {
            text!(
                "At rank 1: {effects}",
                effects = summarise(&self.effect_lines(&skill.effects, ("rank", 1)))
            )
        } else {
            summarise(&affecting)
        };

        let rate = skills::learning_rate(&self.content.people, self.person, skill.id);
        let mut lines = vec![
            Line::new(text!("Toward the next rank"), out_of(meter.0, meter.1)),
            Line::new(
                text!("Plateau"),
                text!("rank {rank}", rank = progress.plateau()),
            ),
            Line::new(text!("Learning, with affinities"), multiplier(rate as i64)),
            Line::new(text!("Family"), content_words(&skill.family)),
            Line::new(
                text!("Tags"),
                Text::join(", ", skill.tags.iter().map(|tag| content_words(tag))),
            ),
        ];
        lines.extend(affecting);
        let entry = Entry {
            value: Text::join(
                DOT,
                [text!("rank {rank}", rank = rank), self.direction(progress)],
            ),
            number: Some((rank.into(), "rank".into())),
            meter: Some(meter),
            blurb: self.content.glossary.skills.blurb(skill.id),
            summary,
            lines,
            ..Entry::new(skill.id.id(), skill.id.label().capitalised())
        };
        self.trainable(entry, skill)
    }

    fn direction(&self, progress: SkillProgress) -> Text {
        let idle_hours = progress
            .last_trained_hour
            .map(|hour| self.campaign.clock().hours() - hour);
        match progress.rank() {
            MAX_RANK => text!("mastered"),
            rank if rank == progress.plateau() => text!("at its plateau"),
            _ if idle_hours.is_some_and(|hours| hours <= HOURS_PER_DAY.into()) => text!("rising"),
            _ => text!("idle"),
        }
    }

    pub(super) fn trainable(&self, entry: Entry, skill: &SkillDef) -> Entry {
        entry.with_action(
            text!("Train it"),
            Order::Assign {
                person: self.id,
                to: Assignment::Training(skill.id),
            },
        )
    }
}
