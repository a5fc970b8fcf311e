//! The numbers that Foundry would show. One is stated only where the actor sets it or has a bonus
//! to it, since our rules know much that Foundry leaves to the player.

use serde_json::Value;

use super::actor_stats::Affected;
use super::document::{hit_die, of_type, system};
use crate::ability::Ability;
use crate::content::channels;
use crate::content::channels::SPELL_LEVELS;
use crate::interchange::import::imported_character::Transcript;
use crate::interchange::lenient::{each, flag, number, words};
use crate::interchange::vocabulary::{SKILLS, SPEEDS};

pub fn fill(own: &Affected, transcript: &mut Transcript) {
    let stored = system(own.actor);
    transcript.scores = Ability::ALL.map(|it| own.number(&format!("abilities.{}.value", it.id())));
    transcript.own_scores = Ability::ALL.map(|it| number(&stored["abilities"][it.id()]["value"]));
    transcript.hit_dice_total = of_type(own.actor, "class").map(hit_dice).sum();
    transcript.max_hp = own
        .number("attributes.hp.max")
        .or_else(|| with_bonuses(own, transcript.hit_dice_total?));
    transcript.bonuses.extend(
        own.number("attributes.hp.tempmax")
            .map(|it| ("max_hp".into(), it)),
    );

    let skills = SKILLS.map(|(id, key, _)| (id.to_owned(), format!("skills.{key}.value")));
    let saves = Ability::ALL.map(|it| {
        (
            it.channel("save"),
            format!("abilities.{}.proficient", it.id()),
        )
    });
    transcript.trainings = skills
        .into_iter()
        .chain(saves)
        .map(|(id, path)| (id, own.number(&path).unwrap_or(0)))
        .collect();

    let (calc, class) = (
        own.wording("attributes.ac.calc").to_owned(),
        armor_class(own),
    );
    let is_plain = calc == "default"
        && !own.is_changed("attributes.ac.bonus")
        && !own.is_changed("attributes.ac.value");
    transcript.armored = class.map(|it| (worn(own.actor).count(), it));
    if class.is_none() && !calc.is_empty() {
        let text = format!(
            "{calc} {} {:+}",
            own.wording("attributes.ac.formula"),
            bonus(own, &["attributes.ac.bonus"]).unwrap_or(0)
        );
        transcript
            .unmatched
            .push(("Armour class formula".into(), text));
    }
    let slots = SPELL_LEVELS.map(|it| {
        (
            channels::slots(it),
            number(&stored["spells"][format!("spell{it}")]["override"]),
        )
    });
    transcript.stated = [
        ("armor_class".to_owned(), class.filter(|_| !is_plain)),
        ("initiative".into(), initiative(own)),
        (
            "pact_slots".into(),
            number(&stored["spells"]["pact"]["override"]),
        ),
    ]
    .into_iter()
    .chain(SPEEDS.map(|(id, kind)| (id.into(), speed(own, kind))))
    .chain(Ability::ALL.map(|it| (it.channel("save"), save(own, it.id()))))
    .chain(Ability::ALL.map(|it| (it.channel("check"), check(own, it.id()))))
    .chain(SKILLS.map(|(id, key, _)| (id.into(), skill(own, key))))
    .chain(slots)
    .filter_map(|(id, it)| Some((id, it?)))
    .collect();
    let of_the_race = |kind| own.of_the_race(&format!("attributes.movement.{kind}"));
    transcript.race_speeds = Vec::from_iter(
        SPEEDS
            .into_iter()
            .filter_map(|(id, kind)| Some((id, own.feet("movement", of_the_race(kind)?)))),
    );
    transcript.keep_burrowing(
        speed(own, "burrow").or(of_the_race("burrow").map(|it| own.feet("movement", it))),
    );
    let [melee, ranged, dc] = ["msak.attack", "rsak.attack", "spell.dc"]
        .map(|it| own.number(&format!("bonuses.{it}")).unwrap_or(0));
    transcript.spell_bonuses = [melee.max(ranged), dc];
}

/// Nothing if they come to nothing.
fn bonus(own: &Affected, paths: &[&str]) -> Option<i64> {
    Some(paths.iter().filter_map(|it| own.number(it)).sum()).filter(|&it| it != 0)
}

/// What a class's levels gave, each the whole die, the average or a roll.
fn hit_dice(class: &Value) -> Option<i64> {
    let own = system(class);
    let die = hit_die(class)?;
    let levels = &each(&own["advancement"]).find(|it| it["type"] == "HitPoints")?["value"];
    let gave = |level: i64| match &levels[level.to_string()] {
        taken if taken == "max" => die,
        taken => number(taken).unwrap_or(die / 2 + 1),
    };
    Some((1..=number(&own["levels"])?.min(20)).map(gave).sum())
}

fn with_bonuses(own: &Affected, dice: i64) -> Option<i64> {
    let [each, once] =
        ["level", "overall"].map(|it| bonus(own, &[&format!("attributes.hp.bonuses.{it}")]));
    each.or(once)?;
    Some(dice + own.level * (own.modifier("con") + each.unwrap_or(0)) + once.unwrap_or(0))
}

/// Armour and shields that are equipped, each with whether it is a shield.
fn worn(actor: &Value) -> impl Iterator<Item = (&Value, bool)> {
    of_type(actor, "equipment").map(system).filter_map(|it| {
        let kind = words(it["armor"].get("type").unwrap_or(&it["type"]["value"]));
        (flag(&it["equipped"])
            && ["light", "medium", "heavy", "natural", "shield"].contains(&kind.as_str()))
        .then_some((it, kind == "shield"))
    })
}

fn armor_class(own: &Affected) -> Option<i64> {
    let piece = |is_shield| worn(own.actor).find(|it| it.1 == is_shield).map(|it| it.0);
    let worth = |it: &Value| {
        number(&it["armor"]["value"]).unwrap_or(0)
            + number(&it["armor"]["magicalBonus"]).unwrap_or(0)
    };
    let dex = own.modifier("dex");
    let armored = |it: &Value| {
        let is_heavy = it["armor"]["type"] == "heavy" || it["type"]["value"] == "heavy";
        worth(it)
            + if is_heavy {
                0
            } else {
                number(&it["armor"]["dex"]).map_or(dex, |most| most.min(dex))
            }
    };
    let base = match own.wording("attributes.ac.calc") {
        _ if own.is_changed("attributes.ac.value") => return own.number("attributes.ac.value"),
        // Before there was a choice, the number was typed in.
        "" => {
            return Some(
                own.number("attributes.ac.value")?
                    + bonus(own, &["attributes.ac.bonus"]).unwrap_or(0),
            );
        }
        "flat" => return own.number("attributes.ac.flat"),
        "natural" => own.number("attributes.ac.flat")?,
        "default" => piece(false).map_or(10 + dex, armored),
        "mage" | "draconic" => 13 + dex,
        "unarmoredMonk" => 10 + dex + own.modifier("wis"),
        "unarmoredBarb" => 10 + dex + own.modifier("con"),
        "custom" => own.sum(own.wording("attributes.ac.formula"))? as i64,
        _ => return None,
    };
    Some(base + piece(true).map_or(0, worth) + bonus(own, &["attributes.ac.bonus"]).unwrap_or(0))
}

fn speed(own: &Affected, kind: &str) -> Option<i64> {
    let path = format!("attributes.movement.{kind}");
    let more = bonus(own, &["attributes.movement.bonus"]);
    let speed = own
        .exact(&path)
        .or_else(|| more.and(own.of_the_race(&path)))
        .filter(|&it| it > 0.0 || own.is_changed(&path))?;
    Some(own.feet("movement", speed + more.unwrap_or(0) as f64))
}

fn has_flag(own: &Affected, name: &str) -> bool {
    flag(&own.actor["flags"]["dnd5e"][name])
}

/// What proficiency adds to a check with no training.
fn untrained(own: &Affected) -> i64 {
    i64::from(has_flag(own, "jackOfAllTrades")) * own.proficiency() / 2
}

fn check_bonus(own: &Affected, ability: &str, more: &[&str]) -> Option<i64> {
    let path = format!("abilities.{ability}.bonuses.check");
    bonus(own, &[&["bonuses.abilities.check", &path], more].concat())
}

fn check(own: &Affected, ability: &str) -> Option<i64> {
    Some(check_bonus(own, ability, &[])? + own.modifier(ability) + untrained(own))
}

fn initiative(own: &Affected) -> Option<i64> {
    // Old exports keep the player's own bonus in `value`.
    let typed = number(&system(own.actor)["attributes"]["init"]["value"]).unwrap_or(0);
    let more = check_bonus(own, "dex", &["attributes.init.bonus"]).unwrap_or(0)
        + typed
        + 5 * i64::from(has_flag(own, "initiativeAlert"));
    (more != 0).then(|| more + own.modifier("dex") + untrained(own))
}

fn save(own: &Affected, ability: &str) -> Option<i64> {
    let more = bonus(
        own,
        &[
            "bonuses.abilities.save",
            &format!("abilities.{ability}.bonuses.save"),
        ],
    )?;
    let degree = own
        .number(&format!("abilities.{ability}.proficient"))
        .unwrap_or(0);
    Some(more + own.modifier(ability) + degree * own.proficiency())
}

fn skill(own: &Affected, key: &str) -> Option<i64> {
    let ability = words(&system(own.actor)["skills"][key]["ability"]);
    let more = check_bonus(
        own,
        &ability,
        &[
            "bonuses.abilities.skill",
            &format!("skills.{key}.bonuses.check"),
        ],
    )?;
    let trained =
        own.exact(&format!("skills.{key}.value")).unwrap_or(0.0) * own.proficiency() as f64;
    Some(more + own.modifier(&ability) + (trained as i64).max(untrained(own)))
}
