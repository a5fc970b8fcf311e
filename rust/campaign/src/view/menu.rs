//! A menu of things to do on the sky map or the surface, each with its price.

use kernel::text::Text;

use crate::common::motion::Point;
use crate::common::route::Route;
use crate::content::Content;
use crate::pipeline::{Command, check};
use crate::state::Campaign;

/// A titled list of options.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Menu {
    pub title: Text,
    pub subtitle: Text,
    pub blurb: Text,
    pub options: Vec<MenuOption>,
}

/// One thing that can be chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct MenuOption {
    pub title: Text,
    /// Its price, in a few words.
    pub cost: Text,
    /// What it does.
    pub detail: Text,
    /// What may go wrong.
    pub warning: Text,
    /// Why it can't be chosen, or `None` if it can.
    pub refusal: Option<Text>,
    pub action: MenuAction,
    /// The way that it would go, to be drawn on the map.
    pub route: Option<Route>,
}

/// What choosing an option does.
#[derive(Clone, Debug, PartialEq)]
pub enum MenuAction {
    Send(Command),
    /// Opens the menu of the ways to this place.
    GoTo(Point),
}

impl MenuOption {
    /// Makes an option that sends `command`, and says why if that would be refused.
    pub(super) fn sending(
        content: &Content,
        campaign: &Campaign,
        title: Text,
        command: Command,
    ) -> Self {
        Self {
            refusal: check(content, campaign, &command)
                .err()
                .map(|refusal| refusal.text()),
            ..Self::new(title, MenuAction::Send(command))
        }
    }

    pub(super) fn new(title: Text, action: MenuAction) -> Self {
        Self {
            title,
            cost: Text::default(),
            detail: Text::default(),
            warning: Text::default(),
            refusal: None,
            action,
            route: None,
        }
    }
}
