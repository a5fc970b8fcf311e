//! Builds the pages of the battle menu.

use kernel::text;
use kernel::text::Text;

use super::choice::{MenuChoice, MenuPage, SubmenuKind};
use super::menu_status::{
    ATTACK, BRIBE_FULL, BRIBE_LOW, DEFEND, ITEM, KEEP_FIGHTING, MenuAction, MenuInput, POWERS,
    Potion, Power, RUN, RUN_AWAY, Tile,
};
use super::submenu::{Submenu, SubmenuCard};
use super::{menu_status, move_text};
use crate::battle::{BattleCommand, Battlefield, Bribe};
use crate::common::board::Side;
use crate::state::MoveId;
use crate::view::text::DOT;

impl MenuPage {
    /// Lists the page's buttons, each with what pressing it does.
    pub fn entries(self, field: Battlefield) -> Vec<(MenuAction, MenuChoice)> {
        match self {
            Self::Commands => commands(field),
            Self::Confirm => confirm(field),
        }
    }
}

fn entry(id: &str, label: Text, hint: Text, choice: MenuChoice) -> (MenuAction, MenuChoice) {
    (
        MenuAction {
            id: id.into(),
            label,
            icon: id.into(),
            hint,
            ..MenuAction::default()
        },
        choice,
    )
}

fn commands(field: Battlefield) -> Vec<(MenuAction, MenuChoice)> {
    let [tackle, defend] =
        [MoveId::Tackle, MoveId::Defend].map(|id| SubmenuCard::of_move(field, id));
    let reasons = [tackle.reason, defend.reason];
    let (mut actions, choices): (Vec<_>, Vec<_>) = [
        entry(ATTACK, tackle.title, text!("Strike any foe. It is weaker from far off, and cover makes it miss more."), tackle.choice),
        entry(
            DEFEND,
            defend.title,
            defend.hint,
            defend.choice,
        ),
        entry(
            POWERS,
            text!("Powers"),
            text!("Techniques and spells, with the cost of the cheapest. Use them often, and you learn more."),
            MenuChoice::Open(SubmenuKind::Powers),
        ),
        entry(
            ITEM,
            text!("Goods"),
            text!("Potions, and things to throw. Camp sells more on any world that you hold."),
            MenuChoice::Open(SubmenuKind::Goods),
        ),
        entry(
            RUN_AWAY,
            text!("Run"),
            text!("See your chances of getting out of this."),
            MenuChoice::GoToPage(MenuPage::Confirm),
        ),
    ]
    .into_iter()
    .unzip();
    menu_status::status(&input(field)).apply_to(&mut actions);
    // A mod can give Tackle or Defend a cost.
    for (action, reason) in actions.iter_mut().zip(reasons) {
        if let Some(reason) = reason {
            (action.disabled, action.note) = (true, reason);
        }
    }
    for action in &mut actions {
        if action.disabled {
            action.hint = text!(
                "{label}: {reason}.",
                label = action.label.clone(),
                reason = action.note.clone()
            );
        }
    }
    actions.into_iter().zip(choices).collect()
}

fn input(field: Battlefield) -> MenuInput {
    let cards = |kind| Submenu::new(field, &kind).cards.into_iter();
    MenuInput {
        foes_left: field.standing(Side::Foes).count() as i64,
        powers: cards(SubmenuKind::Powers)
            .map(|card| Power {
                mp: card.amount,
                reason: card.reason,
            })
            .collect(),
        goods: cards(SubmenuKind::Goods)
            .map(|card| Tile {
                role: card.role(),
                is_usable: card.reason.is_none(),
            })
            .collect(),
        potions: cards(SubmenuKind::Potions)
            .map(|card| Potion {
                quantity: card.amount,
                is_usable: card.reason.is_none(),
            })
            .collect(),
    }
}

fn confirm(field: Battlefield) -> Vec<(MenuAction, MenuChoice)> {
    let noted = |(action, choice), note| (MenuAction { note, ..action }, choice);
    let run_hint = text!(
        "It goes by your speed against their fastest. Failing costs this turn, and makes the next try easier."
    );
    let mut entries = vec![
        entry(
            KEEP_FIGHTING,
            text!("Fight on"),
            text!("Back to the commands."),
            MenuChoice::GoToPage(MenuPage::Commands),
        ),
        noted(
            entry(
                RUN,
                text!("Run"),
                run_hint,
                MenuChoice::Send(BattleCommand::Run),
            ),
            move_text::chance(field.run_chance()),
        ),
    ];
    let bribes = [
        (
            Bribe::Full,
            BRIBE_FULL,
            text!("Bribe"),
            text!("They take it and go. There is no loot, and nothing is learned."),
        ),
        (
            Bribe::Low,
            BRIBE_LOW,
            text!("Haggle"),
            text!(
                "It goes by your presence. If they refuse you keep the ore, but lose this turn and any further offer."
            ),
        ),
    ];
    for (bribe, id, label, hint) in bribes {
        let Some(price) = field.bribe_price(bribe) else {
            continue;
        };
        let terms = Text::join(
            DOT,
            [text!("{ore} ore", ore = price)]
                .into_iter()
                .chain((bribe == Bribe::Low).then(|| move_text::chance(field.bribe_chance(bribe)))),
        );
        let refusal = field.check_bribe(bribe).err();
        let (mut action, choice) = entry(
            id,
            label,
            hint,
            MenuChoice::Send(BattleCommand::Bribe(bribe)),
        );
        action.disabled = refusal.is_some();
        action.note = refusal.map_or(terms, |refusal| refusal.text());
        entries.push((action, choice));
    }
    entries
}
