//! The check of perks, ties, wants, rewards and the reactions in them.

use kernel::text;

use super::Report;
use super::battle::EntryPath;
use crate::content::{
    Consequence, Content, Definition, ITEMS, PERKS, REWARDS, Reaction, Recipient, TIES, TRAITS,
    Trigger, WANTS,
};

impl Report {
    pub(super) fn growth(&mut self, content: &Content) {
        let people = &content.people;
        self.definitions(&people.perks, PERKS);
        self.definitions(&people.ties, TIES);
        self.definitions(&people.wants, WANTS);
        self.definitions(&content.battle.rewards, REWARDS);
        for perk in &people.perks {
            let does_something = !perk.effects.is_empty() || !perk.reactions.is_empty();
            self.require(
                does_something,
                PERKS,
                perk.id(),
                text!("has no effects or reactions, so it would do nothing"),
            );
            self.reactions(EntryPath(content, PERKS, perk.id()), &perk.reactions);
        }
        for item in &people.items {
            self.reactions(EntryPath(content, ITEMS, item.id()), &item.reactions);
        }
        for definition in &people.traits {
            self.reactions(
                EntryPath(content, TRAITS, definition.id()),
                &definition.reactions,
            );
        }
        for tie in &people.ties {
            self.move_effects(EntryPath(content, TIES, tie.id()), tie.weakness.does.iter());
            self.markers(&tie.weakness.text, &["amount"], TIES, tie.id());
            if let Some(cause) = &tie.forms {
                self.markers(&cause.text, &["name", "other"], TIES, tie.id());
            }
        }
        for reward in &content.battle.rewards {
            self.outside_an_event(&reward.brings, REWARDS, reward.id());
        }
    }

    /// Checks what a site, a reward or an origin brings, where there is no cast and no choice.
    pub(super) fn outside_an_event(&mut self, all: &[Consequence], file: &str, field: &str) {
        let needs_an_event = |consequence: &Consequence| {
            consequence.takes_the_person()
                || matches!(
                    consequence,
                    Consequence::Tie(..) | Consequence::Untie(_) | Consequence::Freed
                )
        };
        self.require(
            !all.iter().any(needs_an_event),
            file,
            field,
            text!("brings a tie, a loss or a rescue, which only a story event can"),
        );
    }

    fn reactions(&mut self, path: EntryPath, reactions: &[Reaction]) {
        let EntryPath(_, file, id) = path;
        for reaction in reactions {
            let needs_other = !reaction.against.is_empty()
                || matches!(reaction.whom, Recipient::Other | Recipient::BesideOther);
            self.require(
                reaction.on.has_other() || !needs_other,
                file,
                id,
                text!("has a reaction that speaks of the other party, but its trigger has none"),
            );
            self.require(
                reaction.whom != Recipient::Other || !matches!(reaction.on, Trigger::Kill | Trigger::FriendFalls),
                file,
                id,
                text!("has a reaction that happens to someone who has just fallen, so it would do nothing"),
            );
            self.require(
                !reaction.does.is_empty(),
                file,
                id,
                text!("has a reaction that does nothing"),
            );
            self.markers(&reaction.text, &["amount"], file, id);
            self.move_effects(path, reaction.does.iter());
        }
    }
}
