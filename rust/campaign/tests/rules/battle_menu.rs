//! The battle menu's notes, and that every enabled entry leads to an allowed command.

use kernel::dice::Dice;
use kernel::text::Text;
use starmarch_campaign::battle::{BattleCommand, Battlefield};
use starmarch_campaign::pipeline::{Command, check};
use starmarch_campaign::view::battle::menu_status::{
    CommandStatus, MenuInput, Potion, Power, Tile, TileRole, status,
};
use starmarch_campaign::view::battle::{MenuChoice, MenuPage, Submenu, SubmenuCard, SubmenuKind};

use crate::battle_support::{all_techniques_known, random_command};
use crate::game::{Game, uneventful};

fn shown(slot: CommandStatus) -> (bool, String) {
    (slot.enabled, slot.note.to_string())
}

#[test]
fn tackle_counts_the_foes_and_is_always_enabled() {
    for (foes_left, note) in [(3, "3 foes"), (1, "1 foe"), (0, "all done")] {
        assert_eq!(
            shown(
                status(&MenuInput {
                    foes_left,
                    ..Default::default()
                })
                .tackle
            ),
            (true, note.into())
        );
    }
}

#[test]
fn powers_give_the_cheapest_usable_cost_or_the_first_reason() {
    let powers = |all: &[(i64, Option<&str>)]| {
        let powers = all
            .iter()
            .map(|&(mp, reason)| Power {
                mp,
                reason: reason.map(Text::verbatim),
            })
            .collect();
        shown(
            status(&MenuInput {
                powers,
                ..Default::default()
            })
            .powers,
        )
    };
    assert_eq!(
        powers(&[(40, None), (5, Some("cooling")), (25, None)]),
        (true, "25 MP".into())
    );
    assert_eq!(powers(&[(25, None), (0, None)]), (true, "0 MP".into()));
    assert_eq!(
        powers(&[(9, Some("first")), (1, Some("second"))]),
        (false, "first".into())
    );
    assert_eq!(powers(&[]), (false, "none".into()));
}

#[test]
fn goods_count_usable_effects_and_potions_and_never_containers() {
    let goods = |tiles: &[(TileRole, bool)], potions: &[(i64, bool)]| {
        let goods = tiles
            .iter()
            .map(|&(role, is_usable)| Tile { role, is_usable })
            .collect();
        let potions = potions
            .iter()
            .map(|&(quantity, is_usable)| Potion {
                quantity,
                is_usable,
            })
            .collect();
        shown(
            status(&MenuInput {
                goods,
                potions,
                ..Default::default()
            })
            .goods,
        )
    };
    let never = [
        (TileRole::Potions, true),
        (TileRole::Powers, true),
        (TileRole::None, true),
        (TileRole::Effect, false),
    ];
    assert_eq!(
        goods(
            &[&never[..], &[(TileRole::Effect, true)]].concat(),
            &[(2, true), (7, false)]
        ),
        (true, "x3".into())
    );
    assert_eq!(
        goods(&never, &[(7, false), (0, true)]),
        (false, "empty".into())
    );
}

#[test]
fn the_commands_and_the_confirm_layout_come_in_order() {
    let ids = |game: &Game, layout: MenuPage| {
        Vec::from_iter(
            layout
                .entries(game.field())
                .into_iter()
                .map(|(action, _)| action.id),
        )
    };
    let (venal, dumb) = (
        Game::new(1).against(&["levy"]),
        Game::new(1).against(&["levy", "camp_hound"]),
    );
    assert_eq!(
        ids(&venal, MenuPage::Commands),
        ["attack", "defend", "powers", "item", "run-away"]
    );
    assert_eq!(
        ids(&venal, MenuPage::Confirm),
        ["keep-fighting", "run", "bribe-full", "bribe-low"]
    );
    assert_eq!(ids(&dumb, MenuPage::Confirm), ["keep-fighting", "run"]);
}

/// Whether some command can be reached by way of `choice`. Each is checked against the rules.
fn leads_somewhere(field: Battlefield, choice: &MenuChoice, is_enabled: bool) -> bool {
    let is_allowed = |command: &BattleCommand| {
        check(
            field.content,
            field.campaign,
            &Command::Battle(command.clone()),
        )
        .is_ok()
    };
    let leads = match choice {
        MenuChoice::Send(command) => is_allowed(command),
        MenuChoice::GoToPage(_) => true,
        MenuChoice::Open(kind) => {
            let cards = Submenu::new(field, kind).cards;
            let is_targets = matches!(kind, SubmenuKind::Targets(_));
            let is_open = |card: &SubmenuCard| {
                leads_somewhere(
                    field,
                    &card.choice,
                    card.reason.is_none() && (is_enabled || !is_targets),
                )
            };
            cards.iter().map(is_open).filter(|&is_open| is_open).count() > 0
        }
    };
    // The satchel opens on potions that can't be used, to say why.
    assert!(
        leads == is_enabled || *choice == MenuChoice::Open(SubmenuKind::Potions),
        "{choice:?}"
    );
    leads
}

#[test]
fn slow_an_entry_is_enabled_exactly_when_it_leads_to_a_command_that_the_rules_allow() {
    let (mut dice, mut disabled) = (Dice::new(1, 0), 0);
    for seed in 0..80 {
        let content = if seed % 2 == 0 {
            uneventful()
        } else {
            all_techniques_known()
        };
        let mut game = Game::with(content, seed)
            .with_party(1 + seed as usize % 3)
            .against(&["levy", "warden"]);
        game.fight_to_end(|field| {
            for (action, choice) in [MenuPage::Commands, MenuPage::Confirm]
                .into_iter()
                .flat_map(|page| page.entries(field))
            {
                leads_somewhere(field, &choice, !action.disabled);
                assert!(!action.disabled || !action.note.is_empty());
                disabled += usize::from(action.disabled);
            }
            random_command(field, &mut dice, false)
        });
    }
    assert!(disabled > 50);
}
