//! Describes races and callings. Every number comes from the rules tables.

use kernel::text;
use kernel::text::Text;

use super::format::DOT;
use crate::common::tables::{Attribute, Calling, Race, Table};
use crate::content::Content;

/// Summarises a calling's mechanics in one line.
pub fn calling_detail(calling: Calling) -> Text {
    let rules = calling.rules();
    let saves = Text::join(" + ", rules.saves.map(Attribute::abbreviation));
    let facts = [
        text!("d{sides}", sides = rules.hit_die),
        text!("{weight} armour", weight = rules.armor.label()),
        resource_label(calling),
        text!("saves {saves}", saves = saves),
        text!("picks {count} skills", count = rules.skill_count),
        text!("talent {talent}", talent = rules.talent.label()),
    ];
    Text::join(DOT, facts)
}

/// Names what a calling's powers are limited by: mana or cooldowns.
pub fn resource_label(calling: Calling) -> Text {
    match calling.rules().casting_stat {
        Some(attribute) => text!("MP ({stat})", stat = attribute.abbreviation()),
        None => text!("cooldowns"),
    }
}

/// Summarises a race's bonuses in one line.
pub fn race_traits_line(race: Race) -> Text {
    Text::join(DOT, race_traits(race))
}

/// Lists a race's bonuses, including a bonus skill that is still to choose.
pub(crate) fn race_traits(race: Race) -> Vec<Text> {
    let mut traits = innate_traits(race);
    traits.extend(
        race.rules()
            .wants_bonus_skill
            .then(|| text!("+1 skill of choice")),
    );
    traits
}

/// The traits that are still worth listing once the character is made.
pub(crate) fn innate_traits(race: Race) -> Vec<Text> {
    let rules = race.rules();
    let mut traits = Vec::new();
    if rules.save_bonus > 0 {
        traits.push(text!("+{bonus} to every save", bonus = rules.save_bonus));
    }
    traits.extend(
        rules
            .granted_skills
            .iter()
            .map(|skill| skill.label().capitalised()),
    );
    if rules.poison_save_bonus > 0 {
        traits.push(text!("Poison resist"));
    }
    traits.extend(rules.flags.iter().map(|flag| flag.label().capitalised()));

    traits
}

/// Names a race and a calling together, such as `Human · Sellsword`.
pub(crate) fn race_and_calling(
    content: &Content,
    race: Option<Race>,
    calling: Option<Calling>,
) -> Text {
    let race = race.map(|race| content.races.name(race));
    let calling = calling.map(|calling| content.callings.name(calling));
    Text::join(DOT, race.into_iter().chain(calling))
}

/// Tells where a character comes from and what they do, in two sentences.
pub fn story(content: &Content, race: Option<Race>, calling: Option<Calling>) -> Text {
    let work = calling.map(|calling| {
        let fragment = content.callings.fragment(calling);
        let sentence = if fragment.is_empty() {
            text!("Now you carry a {calling}'s work.")
        } else {
            text!(
                "Now you carry a {calling}'s work — {fragment}",
                fragment = fragment
            )
        };
        sentence.with("calling", content.callings.name(calling).lower())
    });
    let race_story = race.map(|race| content.races.fragment(race));
    Text::join(" ", race_story.into_iter().chain(work))
}
