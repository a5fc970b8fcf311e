use campaign::content::Content;
use campaign::pipeline::Command;
use campaign::state::Campaign;
use campaign::view::sky::{self, BuildInfo, BuildOption};
use campaign::worldgen::{Chunk, PlanetId};
use godot::prelude::*;
use kernel::text::Text;

use super::GameState;
use super::world_gen::planet_data;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::{self, tr};

/// Runs the steps of building a structure: the menu, the status line, the popup and the
/// confirmation. Every step uses the same rule check, so they always agree.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct BuildController {
    base: Base<Node>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree))]
    _callbacks: Callbacks<Self>,
    /// The campaign to build in. Nothing can be built until it is set.
    #[var(pub)]
    state: Option<Gd<GameState>>,
    /// The structure and the planet that the open popup is about.
    popup: Option<(String, PlanetId)>,
    /// The result of the last confirmation. It is shown until the fleet leaves or the ore changes.
    last_result: Option<(Text, StatusContext)>,
}

#[derive(Default, PartialEq)]
struct StatusContext {
    over: Option<Chunk>,
    ore: u64,
}

impl BuildController {
    fn exit_tree(&mut self) {
        (self.popup, self.last_result) = (None, None);
    }
}

#[godot_api]
impl BuildController {
    /// Returns the planet under the fleet, as [method WorldGen.planet_data_at_chunk] does, or `{}`
    /// if there is none.
    #[func]
    fn planet_under_fleet(&self) -> VarDictionary {
        self.read(|content, campaign| planet_data(campaign.planet_under_fleet(content)))
    }

    /// Returns whether the menu offers this structure. One that stands on a planet is offered only
    /// over a conquered planet.
    #[func]
    fn is_option_enabled(&self, id: GString) -> bool {
        self.read(|content, campaign| {
            let structure = content.structure(&id.to_string().into());
            structure
                .is_some_and(|structure| BuildOption::new(content, campaign, structure).enabled)
        })
    }

    /// Returns a line that says where the fleet is, or how the last confirmation went.
    #[func]
    fn status_text(&self) -> GString {
        tr(&self.status())
    }

    /// Opens the popup: returns its `{text, can_build, cost}` and remembers the planet it names.
    #[func]
    fn build_info(&mut self, id: GString) -> VarDictionary {
        let info = self.open_popup(&id.to_string());
        boundary::dictionary([
            ("text", tr(&info.text).to_variant()),
            ("can_build", info.can_build.to_variant()),
            ("cost", info.cost.to_variant()),
        ])
    }

    /// Forgets the planet that the popup named.
    #[func]
    pub fn close_popup(&mut self) {
        self.popup = None;
    }

    /// Builds the structure. It checks everything again, because the fleet flies on while the popup
    /// is open. If it returns false, nothing was placed or spent, and [method status_text] says
    /// why.
    #[func]
    pub fn confirm_build(&mut self, id: GString) -> bool {
        let (Some(mut state), id) = (self.state.clone(), id.to_string()) else {
            return false;
        };
        let named = self
            .popup
            .clone()
            .filter(|(structure_id, _)| *structure_id == id)
            .map(|(_, planet)| planet);
        let command = Command::Build {
            structure: id.clone().into(),
            named,
        };
        let outcome = {
            // A handler of the state's signals may call back into this controller.
            let _reentrant = self.base_mut();
            state.bind_mut().run(&command)
        };
        let last_result = match &outcome {
            Ok(_) => self.read(|content, _| {
                content
                    .structure(&id.as_str().into())
                    .map(sky::built_news)
                    .unwrap_or_default()
            }),
            Err(refusal) => refusal.text(),
        };
        self.last_result = Some((last_result, self.status_context()));
        if outcome.is_ok() {
            self.close_popup();
        }
        outcome.is_ok()
    }
}

impl BuildController {
    /// Returns the text of [`Self::status_text`] before it is translated.
    pub fn status(&self) -> Text {
        let last_result = self
            .last_result
            .as_ref()
            .filter(|(_, context_then)| *context_then == self.status_context());
        self.read(|content, campaign| {
            sky::status(content, campaign, last_result.map(|(text, _)| text.clone()))
        })
    }

    /// Returns what the popup shows for a structure, and remembers the planet that it names.
    pub fn open_popup(&mut self, id: &str) -> BuildInfo {
        let info = self.read(|content, campaign| BuildInfo::new(content, campaign, &id.into()));
        self.popup = info.named.clone().map(|planet| (id.to_owned(), planet));
        self.last_result = None;
        info
    }

    fn status_context(&self) -> StatusContext {
        self.read(|content, campaign| StatusContext {
            over: campaign
                .planet_under_fleet(content)
                .map(|planet| planet.chunk),
            ore: campaign.ore(),
        })
    }

    fn read<T: Default>(&self, read: impl FnOnce(&Content, &Campaign) -> T) -> T {
        let state = self.state.as_ref().map(Gd::bind);
        state
            .map(|state| read(state.content(), state.campaign()))
            .unwrap_or_default()
    }
}
