//! The pages that a session is run from.

use kernel::text;
use kernel::text::Text;

use super::background::feature_lines;
use super::{print_card, print_group, print_line, print_pool};
use crate::ability::Ability;
use crate::character::DEATH_SAVES;
use crate::content::channels::{OTHER_SPEEDS, PASSIVES, training_channel};
use crate::print::{Chapter, CircleRow, Group, Line, Tile};
use crate::sheet::{EntryOrigin, PoolKind, ResolvedItem};
use crate::text_helpers::{content_text, join_with_dots, verbatim};
use crate::view::widgets::attacks::{action_sections, attack_entry};
use crate::view::widgets::character::{proficiency_entries, sense_and_defence_entries};
use crate::view::widgets::items::{coin_names, heirloom_note, weight_text};
use crate::view::widgets::numbers::{number_entry, number_text};
use crate::view::{Entry, ViewContext};

/// It only names features, so that what is needed each turn is on one page.
pub fn core_chapter(context: &ViewContext) -> Chapter {
    Chapter {
        title: text!("Core"),
        tiles: vec![ability_tiles(context), number_tiles(context)],
        picture: None,
        columns: [
            checks_column(context),
            actions_column(context),
            equipment_column(context),
        ],
    }
}

fn checks_column(context: &ViewContext) -> Vec<Group> {
    let sheet = context.sheet;
    let trained = |channel: &str| {
        let degree = sheet.value(&training_channel(channel)).clamp(0, 2) as usize;
        Line {
            mark: Some(CircleRow {
                filled: degree,
                of: degree.max(1),
            }),
            ..print_line(number_entry(context, channel, true))
        }
    };
    let speeds = OTHER_SPEEDS.into_iter().filter(|it| sheet.value(it) > 0);
    let numbers = PASSIVES
        .map(|it| format!("passive_{it}"))
        .into_iter()
        .chain(speeds.map(String::from));
    let coins = coin_names()
        .into_iter()
        .zip(sheet.character.coins)
        .map(|(name, count)| Entry::new(name).value(count));
    let saves = Ability::ALL.map(|it| Line {
        label: it.name(),
        ..trained(&it.channel("save"))
    });
    let senses = numbers
        .map(|it| number_entry(context, &it, false))
        .chain(sense_and_defence_entries(context));
    vec![
        print_group(text!("Saving throws"), saves),
        print_group(
            text!("Skills"),
            sheet.compendium.skills.iter().map(|it| trained(&it.id)),
        ),
        print_group(
            text!("Senses and defences"),
            senses.map(|it| print_line(it.note(Text::default()))),
        ),
        print_group(text!("Coins"), coins.map(print_line)),
    ]
}

fn actions_column(context: &ViewContext) -> Vec<Group> {
    let (sheet, pools) = (context.sheet, context.sheet.pools());
    let attacks = sheet
        .attack_sources()
        .into_iter()
        .filter_map(|it| attack_entry(context, it))
        .chain([number_entry(context, "attacks", false)]);
    let uses = pools
        .iter()
        .filter(|it| !matches!(it.kind, PoolKind::Slots(_)));
    let inspiration = Line {
        mark: Some(CircleRow::single(sheet.character.is_inspired)),
        label: text!("Inspiration"),
        ..Line::default()
    };
    let conditions = sheet
        .owned_entries
        .iter()
        .filter(|it| {
            matches!(
                it.origin,
                EntryOrigin::Condition | EntryOrigin::ActiveEffect
            )
        })
        .map(|it| {
            let level = sheet.character.conditions.get(it.id).filter(|&&it| it > 1);
            print_line(
                Entry::new(it.title())
                    .value(level.map_or(Text::default(), |&it| u32::from(it).into())),
            )
        });
    let features = feature_lines(context).into_iter().map(|it| it.label);
    let mut groups = vec![
        print_group(text!("Attacks"), attacks.map(print_line)),
        print_group(text!("Limited uses"), uses.map(print_pool)),
    ];
    groups.extend(
        action_sections(context)
            .map(|it| print_group(it.title, it.entries.into_iter().map(print_line))),
    );
    groups.extend([
        print_group(
            text!("In effect"),
            [inspiration].into_iter().chain(conditions),
        ),
        print_group(
            text!("Features"),
            [print_card(Text::default(), join_with_dots(features))],
        ),
    ]);
    groups
}

fn equipment_column(context: &ViewContext) -> Vec<Group> {
    let sheet = context.sheet;
    let known = proficiency_entries(context)
        .into_iter()
        .filter(|it| !it.note.is_empty());

    let load = Entry::new(text!("Carried")).value(weight_text(sheet.weight_carried()));
    let things = sheet
        .items()
        .filter(|it| !is_only_packed(*it))
        .map(|it| item_line(context, it));
    vec![
        print_group(
            text!("Proficiencies"),
            known.map(|it| print_card(it.main.label, it.note)),
        ),
        print_group(text!("Equipment"), things.chain([print_line(load)])),
    ]
}

fn ability_tiles(context: &ViewContext) -> Vec<Tile> {
    let numbers = &context.sheet.resolved;
    let tile = |it: Ability| Tile {
        label: it.name(),
        value: number_text(numbers, &it.channel("mod"), true),
        below: number_text(numbers, it.id(), false),
        circle_rows: Vec::new(),
    };
    Ability::ALL.map(tile).into()
}

/// Hit points are left blank for a pencil.
fn number_tiles(context: &ViewContext) -> Vec<Tile> {
    let health = &context.sheet.character.health;
    let numbers = [
        ("armor_class", false),
        ("initiative", true),
        ("speed", false),
        ("proficiency", true),
    ];
    let number = |(channel, is_signed)| Tile {
        label: context.sheet.compendium.name_of(channel),
        value: number_text(&context.sheet.resolved, channel, is_signed),
        ..Tile::default()
    };
    let saves = [health.successes, health.failures].map(|it| CircleRow {
        filled: it.into(),
        of: DEATH_SAVES.into(),
    });
    let blanks = [
        Tile {
            label: text!("Maximum HP"),
            ..number(("max_hp", false))
        },
        Tile {
            label: text!("Hit points"),
            below: text!("printed at {points}", points = context.sheet.hit_points()),
            ..Tile::default()
        },
        Tile {
            label: text!("Temporary"),
            below: Some(health.temporary)
                .filter(|&it| it > 0)
                .map(Text::from)
                .unwrap_or_default(),
            ..Tile::default()
        },
        Tile {
            label: text!("Death saves"),
            below: text!("made / failed"),
            circle_rows: saves.into(),
            ..Tile::default()
        },
    ];
    numbers.map(number).into_iter().chain(blanks).collect()
}

fn item_line(context: &ViewContext, thing: ResolvedItem) -> Line {
    let carried = thing.carried;
    let scroll = carried
        .spell
        .as_ref()
        .and_then(|it| context.sheet.compendium.spells.get(it));
    let packed = context
        .sheet
        .items()
        .filter(|it| it.carried.inside == Some(carried.serial) && is_only_packed(*it));
    let notes = [
        carried.is_attuned.then(|| text!("attuned")),
        carried
            .inside
            .and_then(|it| context.sheet.item(it))
            .map(|it| text!("in {container}", container = it.title())),
        scroll.map(|it| content_text(&it.name)),
        heirloom_note(context, thing),
        Some(verbatim(&carried.notes)),
        Some(join_with_dots(
            packed.map(|it| Text::join(" ", [it.title(), quantity_text(it)])),
        )),
    ];
    Line {
        mark: Some(CircleRow::single(carried.is_equipped)),
        label: thing.title(),
        value: quantity_text(thing),
        note: join_with_dots(notes.into_iter().flatten()),
        ..Line::default()
    }
}

/// With nothing to say of it but its name, it is listed under its container, to save a line.
fn is_only_packed(thing: ResolvedItem) -> bool {
    let it = thing.carried;
    let is_in_use = it.is_equipped || it.is_attuned || it.heirloom.is_some();
    it.inside.is_some()
        && !is_in_use
        && it.notes.is_empty()
        && it.spell.is_none()
        && thing.holds().is_none()
}

fn quantity_text(thing: ResolvedItem) -> Text {
    match thing.carried.quantity {
        1 => Text::default(),
        count => text!("× {count}", count = count),
    }
}
