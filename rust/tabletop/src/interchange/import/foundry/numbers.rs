//! The numbers that Foundry would show. One is stated only where the actor sets it or has a bonus
//! to it, since our rules know much that Foundry leaves to the player.

use serde_json::Value;

use super::actor_stats::ActorStats;
use super::document::{hit_die, items_of_type, system};
use crate::ability::Ability;
use crate::content::channels;
use crate::content::channels::SPELL_LEVELS;
use crate::interchange::import::imported_character::ImportedCharacter;
use crate::interchange::lenient::{children, is_true, number, string_of};
use crate::interchange::vocabulary::{SKILLS, SPEEDS};

/// Adds the actor's scores, hit points and other numbers to `imported`.
pub(crate) fn read_into(stats: &ActorStats, imported: &mut ImportedCharacter) {
    let stored = system(stats.actor);
    imported.scores =
        Ability::ALL.map(|ability| stats.number(&format!("abilities.{}.value", ability.id())));
    imported.natural_scores =
        Ability::ALL.map(|ability| number(&stored["abilities"][ability.id()]["value"]));
    imported.hit_dice_total = items_of_type(stats.actor, "class").map(hit_dice).sum();
    imported.max_hp = stats
        .number("attributes.hp.max")
        .or_else(|| with_bonuses(stats, imported.hit_dice_total?));
    imported.bonuses.extend(
        stats
            .number("attributes.hp.tempmax")
            .map(|points| ("max_hp".into(), points)),
    );

    let skills = SKILLS.map(|(id, key, _)| (id.to_owned(), format!("skills.{key}.value")));
    let saves = Ability::ALL.map(|ability| {
        (
            ability.channel("save"),
            format!("abilities.{}.proficient", ability.id()),
        )
    });
    imported.trainings = skills
        .into_iter()
        .chain(saves)
        .map(|(id, path)| (id, stats.number(&path).unwrap_or(0)))
        .collect();

    let (calc, class) = (
        stats.text("attributes.ac.calc").to_owned(),
        armor_class(stats),
    );
    let is_plain = calc == "default"
        && !stats.is_changed("attributes.ac.bonus")
        && !stats.is_changed("attributes.ac.value");
    imported.armored = class.map(|class| (worn_armor(stats.actor).count(), class));
    if class.is_none() && !calc.is_empty() {
        let text = format!(
            "{calc} {} {:+}",
            stats.text("attributes.ac.formula"),
            bonus(stats, &["attributes.ac.bonus"]).unwrap_or(0)
        );
        imported
            .unmatched
            .push(("Armour class formula".into(), text));
    }
    let slots = SPELL_LEVELS.map(|level| {
        (
            channels::slots_channel(level),
            number(&stored["spells"][format!("spell{level}")]["override"]),
        )
    });
    imported.stated_numbers = [
        ("armor_class".to_owned(), class.filter(|_| !is_plain)),
        ("initiative".into(), initiative(stats)),
        (
            "pact_slots".into(),
            number(&stored["spells"]["pact"]["override"]),
        ),
    ]
    .into_iter()
    .chain(SPEEDS.map(|(id, kind)| (id.into(), speed(stats, kind))))
    .chain(Ability::ALL.map(|ability| (ability.channel("save"), save(stats, ability.id()))))
    .chain(Ability::ALL.map(|ability| (ability.channel("check"), check(stats, ability.id()))))
    .chain(SKILLS.map(|(id, key, _)| (id.into(), skill(stats, key))))
    .chain(slots)
    .filter_map(|(id, number)| Some((id, number?)))
    .collect();
    let race_value = |kind| stats.race_value(&format!("attributes.movement.{kind}"));
    imported.race_speeds = Vec::from_iter(
        SPEEDS
            .into_iter()
            .filter_map(|(id, kind)| Some((id, stats.feet("movement", race_value(kind)?)))),
    );
    imported.note_burrowing_speed(
        speed(stats, "burrow")
            .or(race_value("burrow").map(|distance| stats.feet("movement", distance))),
    );
    let [melee, ranged, dc] = ["msak.attack", "rsak.attack", "spell.dc"]
        .map(|key| stats.number(&format!("bonuses.{key}")).unwrap_or(0));
    imported.spell_bonuses = [melee.max(ranged), dc];
}

/// The sum of the bonuses at these paths, or `None` if it is zero.
fn bonus(stats: &ActorStats, paths: &[&str]) -> Option<i64> {
    Some(paths.iter().filter_map(|path| stats.number(path)).sum()).filter(|&total| total != 0)
}

/// The hit points from a class's hit dice. Each level took the maximum, the average or a roll.
fn hit_dice(class: &Value) -> Option<i64> {
    let data = system(class);
    let die = hit_die(class)?;
    let levels = &children(&data["advancement"])
        .find(|advancement| advancement["type"] == "HitPoints")?["value"];
    let points_at = |level: i64| match &levels[level.to_string()] {
        taken if taken == "max" => die,
        taken => number(taken).unwrap_or(die / 2 + 1),
    };
    Some((1..=number(&data["levels"])?.min(20)).map(points_at).sum())
}

fn with_bonuses(stats: &ActorStats, dice: i64) -> Option<i64> {
    let [each, once] =
        ["level", "overall"].map(|key| bonus(stats, &[&format!("attributes.hp.bonuses.{key}")]));
    each.or(once)?;
    Some(dice + stats.level * (stats.modifier("con") + each.unwrap_or(0)) + once.unwrap_or(0))
}

/// Armour and shields that are equipped, each with whether it is a shield.
fn worn_armor(actor: &Value) -> impl Iterator<Item = (&Value, bool)> {
    items_of_type(actor, "equipment")
        .map(system)
        .filter_map(|data| {
            let kind = string_of(data["armor"].get("type").unwrap_or(&data["type"]["value"]));
            (is_true(&data["equipped"])
                && ["light", "medium", "heavy", "natural", "shield"].contains(&kind.as_str()))
            .then_some((data, kind == "shield"))
        })
}

fn armor_class(stats: &ActorStats) -> Option<i64> {
    let piece = |is_shield| {
        worn_armor(stats.actor)
            .find(|piece| piece.1 == is_shield)
            .map(|piece| piece.0)
    };
    let armor_value = |piece: &Value| {
        number(&piece["armor"]["value"]).unwrap_or(0)
            + number(&piece["armor"]["magicalBonus"]).unwrap_or(0)
    };
    let dex = stats.modifier("dex");
    let armored = |piece: &Value| {
        let is_heavy = piece["armor"]["type"] == "heavy" || piece["type"]["value"] == "heavy";
        armor_value(piece)
            + if is_heavy {
                0
            } else {
                number(&piece["armor"]["dex"]).map_or(dex, |most| most.min(dex))
            }
    };
    let base = match stats.text("attributes.ac.calc") {
        _ if stats.is_changed("attributes.ac.value") => return stats.number("attributes.ac.value"),
        // Old versions had no calculation to choose, and the number was typed in.
        "" => {
            return Some(
                stats.number("attributes.ac.value")?
                    + bonus(stats, &["attributes.ac.bonus"]).unwrap_or(0),
            );
        }
        "flat" => return stats.number("attributes.ac.flat"),
        "natural" => stats.number("attributes.ac.flat")?,
        "default" => piece(false).map_or(10 + dex, armored),
        "mage" | "draconic" => 13 + dex,
        "unarmoredMonk" => 10 + dex + stats.modifier("wis"),
        "unarmoredBarb" => 10 + dex + stats.modifier("con"),
        "custom" => stats.sum(stats.text("attributes.ac.formula"))? as i64,
        _ => return None,
    };
    Some(
        base + piece(true).map_or(0, armor_value)
            + bonus(stats, &["attributes.ac.bonus"]).unwrap_or(0),
    )
}

fn speed(stats: &ActorStats, kind: &str) -> Option<i64> {
    let path = format!("attributes.movement.{kind}");
    let more = bonus(stats, &["attributes.movement.bonus"]);
    let speed = stats
        .exact_number(&path)
        .or_else(|| more.and(stats.race_value(&path)))
        .filter(|&distance| distance > 0.0 || stats.is_changed(&path))?;
    Some(stats.feet("movement", speed + more.unwrap_or(0) as f64))
}

fn has_flag(stats: &ActorStats, name: &str) -> bool {
    is_true(&stats.actor["flags"]["dnd5e"][name])
}

/// What proficiency adds to a check with no training.
fn untrained(stats: &ActorStats) -> i64 {
    i64::from(has_flag(stats, "jackOfAllTrades")) * stats.proficiency() / 2
}

fn check_bonus(stats: &ActorStats, ability: &str, more: &[&str]) -> Option<i64> {
    let path = format!("abilities.{ability}.bonuses.check");
    bonus(stats, &[&["bonuses.abilities.check", &path], more].concat())
}

fn check(stats: &ActorStats, ability: &str) -> Option<i64> {
    Some(check_bonus(stats, ability, &[])? + stats.modifier(ability) + untrained(stats))
}

fn initiative(stats: &ActorStats) -> Option<i64> {
    // Old exports keep the player's own bonus in `value`.
    let typed = number(&system(stats.actor)["attributes"]["init"]["value"]).unwrap_or(0);
    let more = check_bonus(stats, "dex", &["attributes.init.bonus"]).unwrap_or(0)
        + typed
        + 5 * i64::from(has_flag(stats, "initiativeAlert"));
    (more != 0).then(|| more + stats.modifier("dex") + untrained(stats))
}

fn save(stats: &ActorStats, ability: &str) -> Option<i64> {
    let more = bonus(
        stats,
        &[
            "bonuses.abilities.save",
            &format!("abilities.{ability}.bonuses.save"),
        ],
    )?;
    let degree = stats
        .number(&format!("abilities.{ability}.proficient"))
        .unwrap_or(0);
    Some(more + stats.modifier(ability) + degree * stats.proficiency())
}

fn skill(stats: &ActorStats, key: &str) -> Option<i64> {
    let ability = string_of(&system(stats.actor)["skills"][key]["ability"]);
    let more = check_bonus(
        stats,
        &ability,
        &[
            "bonuses.abilities.skill",
            &format!("skills.{key}.bonuses.check"),
        ],
    )?;
    let trained = stats
        .exact_number(&format!("skills.{key}.value"))
        .unwrap_or(0.0)
        * stats.proficiency() as f64;
    Some(more + stats.modifier(&ability) + (trained as i64).max(untrained(stats)))
}
