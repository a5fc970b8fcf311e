//! What the command menu says beside Tackle, Powers and Goods. It is worked out from the same
//! cards that the sheets show, so the menu never promises what a sheet then refuses.

use kernel::text;
use kernel::text::Text;

pub const ATTACK: &str = "attack";
pub(crate) const POWERS: &str = "powers";
pub(crate) const ITEM: &str = "item";
pub const DEFEND: &str = "defend";
pub const RUN_AWAY: &str = "run-away";
pub(crate) const KEEP_FIGHTING: &str = "keep-fighting";
pub(crate) const RUN: &str = "run";
pub(crate) const BRIBE_FULL: &str = "bribe-full";
pub(crate) const BRIBE_LOW: &str = "bribe-low";

/// Throughout, a `reason` is why a card can't be used.
#[derive(Clone, Debug, Default)]
pub struct MenuInput {
    pub foes_left: i64,
    pub powers: Vec<Power>,
    pub goods: Vec<Tile>,
    pub potions: Vec<Potion>,
}

#[derive(Clone, Debug)]
pub struct Power {
    pub mp: i64,
    pub reason: Option<Text>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub role: TileRole,
    /// It has a card, and the card has no reason against it.
    pub is_usable: bool,
}

table!(TileRole {
    Effect,
    Potions,
    Powers,
    None
});

#[derive(Clone, Copy, Debug)]
pub struct Potion {
    pub quantity: i64,
    pub is_usable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuStatus {
    pub tackle: CommandStatus,
    pub powers: CommandStatus,
    pub goods: CommandStatus,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandStatus {
    pub enabled: bool,
    pub note: Text,
}

/// One row or pill.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MenuAction {
    pub id: String,
    pub label: Text,
    /// A picture in `assets/emblems/commands`.
    pub icon: String,
    pub note: Text,
    pub hint: Text,
    pub disabled: bool,
    pub full_width: bool,
}

/// What a pill's ring says of its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonStyle {
    Plain,
    Accent,
    Good,
    Danger,
}

impl MenuAction {
    pub fn button_style(&self) -> ButtonStyle {
        match self.id.as_str() {
            ATTACK | BRIBE_FULL | BRIBE_LOW => ButtonStyle::Accent,
            KEEP_FIGHTING => ButtonStyle::Good,
            RUN | RUN_AWAY => ButtonStyle::Danger,
            _ => ButtonStyle::Plain,
        }
    }
}

pub fn status(input: &MenuInput) -> MenuStatus {
    let status = |enabled, note| CommandStatus { enabled, note };
    let foes = match input.foes_left {
        ..=0 => text!("all done"),
        1 => text!("1 foe"),
        many => text!("{many} foes", many = many),
    };
    let cheapest = input
        .powers
        .iter()
        .filter(|power| power.reason.is_none())
        .map(|power| power.mp)
        .min();
    let first_reason = input.powers.first().and_then(|power| power.reason.clone());
    let tiles = input
        .goods
        .iter()
        .filter(|tile| tile.role == TileRole::Effect && tile.is_usable);
    let potions = input
        .potions
        .iter()
        .filter(|potion| potion.is_usable)
        .map(|potion| potion.quantity.max(0));
    MenuStatus {
        tackle: status(true, foes),
        powers: match cheapest {
            Some(mp) => status(true, text!("{mp} MP", mp = mp)),
            None => status(false, first_reason.unwrap_or(text!("none"))),
        },
        goods: match potions.fold(tiles.count() as i64, i64::saturating_add) {
            0 => status(false, text!("empty")),
            count => status(true, text!("x{count}", count = count)),
        },
    }
}

impl MenuStatus {
    /// For each of `ids`, the slot that it takes its note from and whether it is made full width.
    /// A list without `attack` is not the command menu, and takes nothing.
    pub fn statuses_for(&self, ids: &[String]) -> Vec<Option<(&CommandStatus, bool)>> {
        let is_command_menu = ids.iter().any(|id| id == ATTACK);
        let status_for = |id: &String| match id.as_str() {
            ATTACK => Some((&self.tackle, true)),
            POWERS if is_command_menu => Some((&self.powers, false)),
            ITEM if is_command_menu => Some((&self.goods, false)),
            _ => None,
        };
        ids.iter().map(status_for).collect()
    }

    pub fn apply_to(&self, actions: &mut [MenuAction]) {
        let ids: Vec<_> = actions.iter().map(|action| action.id.clone()).collect();
        for (action, status) in actions.iter_mut().zip(self.statuses_for(&ids)) {
            if let Some((status, is_widened)) = status {
                action.note = status.note.clone();
                action.disabled = !status.enabled;
                action.full_width |= is_widened;
            }
        }
    }
}
