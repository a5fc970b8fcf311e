//! The notes beside Tackle, Powers and Goods in the battle menu. They are computed from the
//! submenus' own cards, so the menu never offers what a submenu then refuses.

use kernel::text;
use kernel::text::Text;

/// The id of the Tackle button.
pub const ATTACK: &str = "attack";
/// The id of the Powers button.
pub(crate) const POWERS: &str = "powers";
/// The id of the Goods button.
pub(crate) const ITEM: &str = "item";
/// The id of the Defend button.
pub const DEFEND: &str = "defend";
/// The id of the button that opens the escape page.
pub const RUN_AWAY: &str = "run-away";
/// The id of the button that leaves the escape page.
pub(crate) const KEEP_FIGHTING: &str = "keep-fighting";
/// The id of the button that tries to escape.
pub(crate) const RUN: &str = "run";
/// The id of the button that pays a full bribe.
pub(crate) const BRIBE_FULL: &str = "bribe-full";
/// The id of the button that offers a low bribe.
pub(crate) const BRIBE_LOW: &str = "bribe-low";

/// The facts about a battle that the menu's notes are computed from.
#[derive(Clone, Debug, Default)]
pub struct MenuInput {
    pub foes_left: i64,
    pub powers: Vec<Power>,
    pub goods: Vec<Tile>,
    pub potions: Vec<Potion>,
}

/// One card of the Powers submenu.
#[derive(Clone, Debug)]
pub struct Power {
    pub mp: i64,
    /// Why it can't be used, or `None` if it can.
    pub reason: Option<Text>,
}

/// One card of the Goods submenu.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub role: TileRole,
    /// Whether it can be used now.
    pub is_usable: bool,
}

table!(
    /// What a card in the Goods submenu does: uses a good, opens another submenu, or nothing.
    TileRole { Effect, Potions, Powers, None }
);

/// One card of the Potions submenu.
#[derive(Clone, Copy, Debug)]
pub struct Potion {
    pub quantity: i64,
    pub is_usable: bool,
}

/// The state of the three commands whose notes change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuStatus {
    pub tackle: CommandStatus,
    pub powers: CommandStatus,
    pub goods: CommandStatus,
}

/// Whether a command is enabled, and the note beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandStatus {
    pub enabled: bool,
    pub note: Text,
}

/// One button of the battle menu.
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

/// The colour of a menu button's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonStyle {
    Plain,
    Accent,
    Good,
    Danger,
}

impl MenuAction {
    /// Returns the style that the button is drawn in.
    pub fn button_style(&self) -> ButtonStyle {
        match self.id.as_str() {
            ATTACK | BRIBE_FULL | BRIBE_LOW => ButtonStyle::Accent,
            KEEP_FIGHTING => ButtonStyle::Good,
            RUN | RUN_AWAY => ButtonStyle::Danger,
            _ => ButtonStyle::Plain,
        }
    }
}

/// Computes the state of Tackle, Powers and Goods.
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
    /// Returns, for each button id, its status and whether it becomes full width, or `None` if it
    /// has no status. A list without `attack` is not the command menu, and gets none.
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

    /// Writes the notes and disabled states into the matching buttons.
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
