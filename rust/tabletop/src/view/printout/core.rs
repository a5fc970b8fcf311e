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

/// The first chapter. It gives only the names of features, so that everything needed each turn fits
/// on one page.
pub(crate) fn core_chapter(context: &ViewContext) -> Chapter {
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
    let speeds = OTHER_SPEEDS
        .into_iter()
        .filter(|channel| sheet.value(channel) > 0);
    let numbers = PASSIVES
        .map(|skill| format!("passive_{skill}"))
        .into_iter()
        .chain(speeds.map(String::from));
    let coins = coin_names()
        .into_iter()
        .zip(sheet.character.coins)
        .map(|(name, count)| Entry::new(name).value(count));
    let saves = Ability::ALL.map(|ability| Line {
        label: ability.name(),
        ..trained(&ability.channel("save"))
    });
    let senses = numbers
        .map(|channel| number_entry(context, &channel, false))
        .chain(sense_and_defence_entries(context));
    vec![
        print_group(text!("Saving throws"), saves),
        print_group(
            text!("Skills"),
            sheet
                .compendium
                .skills
                .iter()
                .map(|skill| trained(&skill.id)),
        ),
        print_group(
            text!("Senses and defences"),
            senses.map(|entry| print_line(entry.note(Text::default()))),
        ),
        print_group(text!("Coins"), coins.map(print_line)),
    ]
}

fn actions_column(context: &ViewContext) -> Vec<Group> {
    let (sheet, pools) = (context.sheet, context.sheet.pools());
    let attacks = sheet
        .attack_sources()
        .into_iter()
        .filter_map(|source| attack_entry(context, source))
        .chain([number_entry(context, "attacks", false)]);
    let uses = pools
        .iter()
        .filter(|pool| !matches!(pool.kind, PoolKind::Slots(_)));
    let inspiration = Line {
        mark: Some(CircleRow::single(sheet.character.is_inspired)),
        label: text!("Inspiration"),
        ..Line::default()
    };
    let conditions = sheet
        .owned_entries
        .iter()
        .filter(|entry| {
            matches!(
                entry.origin,
                EntryOrigin::Condition | EntryOrigin::ActiveEffect
            )
        })
        .map(|entry| {
            let level = sheet
                .character
                .conditions
                .get(entry.id)
                .filter(|&&level| level > 1);
            print_line(
                Entry::new(entry.title())
                    .value(level.map_or(Text::default(), |&level| u32::from(level).into())),
            )
        });
    let features = feature_lines(context).into_iter().map(|line| line.label);
    let mut groups = vec![
        print_group(text!("Attacks"), attacks.map(print_line)),
        print_group(text!("Limited uses"), uses.map(print_pool)),
    ];
    groups
        .extend(action_sections(context).map(|section| {
            print_group(section.title, section.entries.into_iter().map(print_line))
        }));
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
        .filter(|entry| !entry.note.is_empty());

    let load = Entry::new(text!("Carried")).value(weight_text(sheet.weight_carried()));
    let inventory_items = sheet
        .items()
        .filter(|item| !is_only_packed(*item))
        .map(|item| item_line(context, item));
    vec![
        print_group(
            text!("Proficiencies"),
            known.map(|entry| print_card(entry.main.label, entry.note)),
        ),
        print_group(
            text!("Equipment"),
            inventory_items.chain([print_line(load)]),
        ),
    ]
}

fn ability_tiles(context: &ViewContext) -> Vec<Tile> {
    let numbers = &context.sheet.resolved;
    let tile = |ability: Ability| Tile {
        label: ability.name(),
        value: number_text(numbers, &ability.channel("mod"), true),
        below: number_text(numbers, ability.id(), false),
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
    let saves = [health.successes, health.failures].map(|count| CircleRow {
        filled: count.into(),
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
                .filter(|&points| points > 0)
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

fn item_line(context: &ViewContext, inventory_item: ResolvedItem) -> Line {
    let carried = inventory_item.carried;
    let scroll = carried
        .spell
        .as_ref()
        .and_then(|id| context.sheet.compendium.spells.get(id));
    let packed = context
        .sheet
        .items()
        .filter(|item| item.carried.inside == Some(carried.serial) && is_only_packed(*item));
    let notes = [
        carried.is_attuned.then(|| text!("attuned")),
        carried
            .inside
            .and_then(|serial| context.sheet.item(serial))
            .map(|container| text!("in {container}", container = container.title())),
        scroll.map(|spell| content_text(&spell.name)),
        heirloom_note(context, inventory_item),
        Some(verbatim(&carried.notes)),
        Some(join_with_dots(packed.map(|item| {
            Text::join(" ", [item.title(), quantity_text(item)])
        }))),
    ];
    Line {
        mark: Some(CircleRow::single(carried.is_equipped)),
        label: inventory_item.title(),
        value: quantity_text(inventory_item),
        note: join_with_dots(notes.into_iter().flatten()),
        ..Line::default()
    }
}

/// Whether an item is in a container and has nothing to show but its name. It is then listed with
/// the container, to save a line.
fn is_only_packed(inventory_item: ResolvedItem) -> bool {
    let carried = inventory_item.carried;
    let is_in_use = carried.is_equipped || carried.is_attuned || carried.heirloom.is_some();
    carried.inside.is_some()
        && !is_in_use
        && carried.notes.is_empty()
        && carried.spell.is_none()
        && inventory_item.holds().is_none()
}

fn quantity_text(inventory_item: ResolvedItem) -> Text {
    match inventory_item.carried.quantity {
        1 => Text::default(),
        count => text!("× {count}", count = count),
    }
}
