//! MorePurpleMoreBetter's sheet, as a PDF or as its XFDF export.

use super::fields::Fields;
use super::transcript::{Belonging, Career, Lore, SKILLS, Transcript};
use crate::ability::Ability;
use crate::character::Detail;

/// A row of a spell sheet that remembers one of these is part of its layout.
const LAYOUT: [&str; 6] = [
    "setcaptions",
    "setheader",
    "setdivider",
    "setglossary",
    "hidethisline",
    "_",
];

pub fn read(fields: &Fields) -> Option<Transcript> {
    fields.has("Class and Levels").then_some(())?;
    let degree = |name| {
        i64::from(fields.is_checked(&format!("{name} Prof")))
            .max(2 * i64::from(fields.is_checked(&format!("{name} Exp"))))
    };
    let listed = |stem: &str| {
        fields
            .around(stem)
            .into_iter()
            .filter(|(_, number, _)| number.parse::<u8>().is_ok())
            .map(|(.., it)| it.to_owned())
    };
    let details = [
        (Detail::Player, "Player Name"),
        (Detail::Alignment, "Alignment"),
        (Detail::Experience, "Total Experience"),
        (Detail::Personality, "Personality Trait"),
        (Detail::Ideals, "Ideal"),
        (Detail::Bonds, "Bond"),
        (Detail::Flaws, "Flaw"),
        (Detail::Story, "Background_History"),
        (Detail::Appearance, "Background_Appearance"),
    ];
    Some(Transcript {
        name: fields.text("PC Name"),
        race: fields.text("Race"),
        background: fields.text("Background"),
        careers: Career::all_in(
            &fields.text("Class and Levels"),
            fields.number("Character Level").unwrap_or(1),
        ),
        scores: Ability::ALL.map(|it| fields.number(it.id())),
        max_hp: fields.number("HP Max"),
        hit_points: fields.number("HP Current"),
        temporary_hp: fields.number("HP Temp").unwrap_or(0),
        trainings: SKILLS.map(|(id, _, name)| (id.into(), degree(name))).into(),
        stated: [
            ("armor_class", "AC"),
            ("speed", "Speed"),
            ("proficiency", "Proficiency Bonus"),
        ]
        .into_iter()
        .filter_map(|(id, name)| Some((id.into(), fields.number(name)?)))
        .collect(),
        proficiencies: listed("Language").chain(listed("Tool")).collect(),
        features: listed("Feat Name").map(|it| (it, String::new())).collect(),
        items: items(fields),
        spells: spells(fields),
        coins: ["Copper", "Silver", "Electrum", "Gold", "Platinum"]
            .map(|it| fields.number(&format!("{it} Pieces")).unwrap_or(0)),
        details: details
            .map(|(detail, name)| (detail, fields.text(name)))
            .into(),
        notes: ["Class Features", "Racial Traits", "Extra.Notes"]
            .map(|it| (it.replace("Extra.", ""), fields.text(it)))
            .into(),
        ..Transcript::default()
    })
}

fn items(fields: &Fields) -> Vec<Belonging> {
    let item = |name: &str, is_equipped| Belonging {
        name: name.into(),
        quantity: 1,
        is_equipped,
        ..Belonging::default()
    };
    let weapons = fields
        .around("Weapon Selection")
        .into_iter()
        .filter(|(before, ..)| before.starts_with("attack."))
        .map(|(.., it)| it.to_owned());
    let worn = ["AC Armor Description", "AC Shield Bonus Description"]
        .map(|it| fields.text(it))
        .into_iter()
        .chain(weapons);
    let mut items = Vec::from_iter(
        worn.filter(|it| !it.is_empty())
            .map(|it| item(&it, Some(true))),
    );
    for (list, number, name) in fields
        .around("Gear Row")
        .into_iter()
        .filter(|(list, ..)| ["adventuring", "extra."].contains(list))
    {
        let field = |column: &str| fields.text(&format!("{list}Gear {column} {number}"));
        let (quantity, pounds) = (
            super::transcript::number_in(&field("Amount")).unwrap_or(1),
            field("Weight").parse().unwrap_or_default(),
        );
        items.push(Belonging {
            quantity,
            pounds,
            ..item(name.trim_start_matches(['-', ' ']), Some(false))
        });
    }
    for (_, number, name) in fields
        .around("Extra.Magic Item")
        .into_iter()
        .filter(|(_, number, _)| number.parse::<u8>().is_ok())
    {
        items.push(Belonging {
            is_attuned: Some(fields.is_checked(&format!("Extra.Magic Item Attuned {number}"))),
            ..item(name, None)
        });
    }
    items
}

fn spells(fields: &Fields) -> Vec<Lore> {
    let spell = |(page, row, name): (&str, &str, &str)| {
        let field = |column: &str| fields.text(&format!("{page}spells.{column}.{row}"));
        let is_layout = LAYOUT.iter().any(|it| field("remember").starts_with(it));
        let is_prepared = ["checkedbox", "markedbox"].contains(&field("check").as_str());
        (!is_layout).then(|| Lore {
            name: name.replace(" (R)", ""),
            level: (field("check") != "atwill").into(),
            is_prepared,
            ..Lore::default()
        })
    };
    fields
        .around("spells.name.")
        .into_iter()
        .filter_map(spell)
        .collect()
}
