//! The check of people's definitions.

use kernel::text;
use kernel::text::Text;

use super::Report;
use crate::common::tables::{Channel, Post, Skill, Table};
use crate::content::{
    AILMENTS, BUILT_IN_AILMENTS, CHANNELS, Catalogue, Content, Definition, FLAGS, ITEMS, POSTS,
    RITES, SKILLS, TECHNIQUES, TRAITS,
};

impl Report {
    pub(super) fn people(&mut self, content: &Content) {
        let people = &content.people;
        self.definitions(&people.channels, CHANNELS);
        self.definitions(&people.flags, FLAGS);
        self.definitions(&people.traits, TRAITS);
        self.definitions(&people.ailments, AILMENTS);
        self.definitions(&people.techniques, TECHNIQUES);
        self.definitions(&people.items, ITEMS);
        self.definitions(&people.rites, RITES);
        self.definitions(&people.posts, POSTS);

        for channel in Channel::ALL {
            self.require(
                people.channels.by_id(channel.id()).is_some(),
                CHANNELS,
                channel.id(),
                text!("is missing, and the rules read it"),
            );
        }
        for &post in Post::ALL {
            self.require(
                people.post(post).is_some(),
                POSTS,
                post.id(),
                text!("is missing"),
            );
        }
        for &skill in Skill::ALL {
            self.require(
                people.skill(skill).is_some(),
                SKILLS,
                skill.id(),
                text!("is missing"),
            );
        }
        self.references(content);
    }

    fn references(&mut self, content: &Content) {
        let people = &content.people;
        for definition in &people.traits {
            for affinity in &definition.affinities {
                let is_known = people.skills.iter().any(|skill| affinity.applies_to(skill));
                self.require(
                    is_known,
                    TRAITS,
                    definition.id.as_str(),
                    text!(
                        "no skill has the tag or family `{name}`",
                        name = Text::plain(&affinity.toward)
                    ),
                );
            }
        }
        for id in &BUILT_IN_AILMENTS {
            self.require(
                people.ailments.by_id(id).is_some(),
                AILMENTS,
                id.as_str(),
                text!("is missing, and the rules give it"),
            );
        }
    }

    pub(super) fn definitions<T: Definition>(&mut self, all: &[T], file: &str) {
        for definition in all {
            self.require_text(
                &definition.name().to_string(),
                file,
                &format!("{}.name", definition.id()),
            );
            self.require_text(
                &definition.blurb().to_string(),
                file,
                &format!("{}.blurb", definition.id()),
            );
        }
    }
}
