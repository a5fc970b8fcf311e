//! Describes races and callings. Every number comes from their entries.

use kernel::text;
use kernel::text::Text;

use super::effects::effect_in_brief;
use super::format::DOT;
use crate::common::tables::Table;
use crate::content::{
    CallingDef, CallingId, Catalogue, Content, Definition, Playable, RaceDef, RaceId,
};

/// Summarises a calling's mechanics in one line.
pub fn calling_detail(content: &Content, calling: &CallingDef) -> Text {
    let saves = Text::join(" + ", calling.saves.iter().map(|save| save.abbreviation()));
    let talent = content.people.techniques.name_of(&calling.talent);
    let facts = [
        text!("d{sides}", sides = u32::from(calling.hit_die)),
        text!("{weight} armour", weight = calling.armor.label()),
        resource_label(calling),
        text!("saves {saves}", saves = saves),
        match calling.skill_count {
            1 => text!("picks 1 skill"),
            count => text!("picks {count} skills", count = u32::from(count)),
        },
        text!("talent {talent}", talent = talent.lower()),
    ];
    let effects = calling
        .effects
        .iter()
        .map(|effect| effect_in_brief(content, effect));
    Text::join(DOT, facts.into_iter().chain(effects))
}

/// Names what a calling's powers are limited by: mana or cooldowns.
pub fn resource_label(calling: &CallingDef) -> Text {
    match calling.casting_stat {
        Some(attribute) => text!("MP ({stat})", stat = attribute.abbreviation()),
        None => text!("cooldowns"),
    }
}

/// Introduces a calling's talent.
pub(crate) fn talent(content: &Content, calling: &CallingDef) -> Text {
    if let Some(prose) = content.glossary.talents.get(&calling.talent) {
        return Text::phrase(prose.blurb.clone());
    }
    let technique = content.people.techniques.by_id(&calling.talent);
    technique.map_or_else(Text::default, |technique| {
        text!(
            "Your talent is {talent}. {blurb}",
            talent = technique.name(),
            blurb = technique.blurb()
        )
    })
}

/// Summarises a race's bonuses in one line.
pub fn race_traits_line(content: &Content, race: &RaceDef) -> Text {
    Text::join(DOT, race_traits(content, race))
}

/// Lists a race's bonuses, including a bonus skill that is still to choose.
pub(crate) fn race_traits(content: &Content, race: &RaceDef) -> Vec<Text> {
    let mut traits = innate_traits(content, race);
    traits.extend(race.wants_bonus_skill.then(|| text!("+1 skill of choice")));
    traits
}

/// The traits that are still worth listing once the character is made.
pub(crate) fn innate_traits(content: &Content, race: &RaceDef) -> Vec<Text> {
    let mut traits = Vec::new();
    if race.save_bonus > 0 {
        traits.push(text!(
            "+{bonus} to every save",
            bonus = u32::from(race.save_bonus)
        ));
    }
    traits.extend(
        race.granted_skills
            .iter()
            .map(|skill| skill.label().capitalised()),
    );
    if race.poison_save_bonus > 0 {
        traits.push(text!("Poison resist"));
    }
    traits.extend(
        race.flags
            .iter()
            .map(|flag| content.people.flags.name_of(flag)),
    );
    traits.extend(
        race.effects
            .iter()
            .map(|effect| effect_in_brief(content, effect)),
    );
    traits
}

/// Names a race and a calling together, such as `Human · Sellsword`.
pub(crate) fn race_and_calling(
    content: &Content,
    race: Option<&RaceId>,
    calling: Option<&CallingId>,
) -> Text {
    let race = race.map(|race| content.races.name(race));
    let calling = calling.map(|calling| content.callings.name(calling));
    Text::join(DOT, race.into_iter().chain(calling))
}

/// Tells where a character comes from and what they do, in two sentences.
pub fn story(content: &Content, race: Option<&RaceId>, calling: Option<&CallingId>) -> Text {
    let work = calling.map(|calling| {
        let name = content.callings.name(calling).lower();
        let fragment = content.callings.or_stand_in(calling).fragment();
        let takes_an = name.to_string().starts_with(['a', 'e', 'i', 'o', 'u']);
        let sentence = match (fragment.is_empty(), takes_an) {
            (true, false) => text!("Now you carry a {calling}'s work."),
            (true, true) => text!("Now you carry an {calling}'s work."),
            (false, false) => text!("Now you carry a {calling}'s work — {fragment}"),
            (false, true) => text!("Now you carry an {calling}'s work — {fragment}"),
        };
        sentence.with("calling", name).with("fragment", fragment)
    });
    let race_story = race.map(|race| content.races.or_stand_in(race).fragment());
    Text::join(" ", race_story.into_iter().chain(work))
}
