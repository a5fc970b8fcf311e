//! The overlays that pause a screen: the pause menu, and notices such as news and hints.

use std::collections::VecDeque;

use campaign::common::tables::{HintTrigger, Table};
use campaign::content::Catalogue;
use campaign::view::chronicle::Notice;
use godot::classes::node::ProcessMode;
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::api::{GameSession, GameState};
use crate::boundary::parts::parts;
use crate::sound::{self, SoundEffect};
use crate::ui::{Emblem, Sheet, bind};

parts! {
    /// The overlays' nodes in the main scene.
    pub struct OverlayParts {
        #[required]
        pub pause: PauseParts = "Pause",
        #[required]
        pub notice: NoticeParts = "Notice",
    }
}

parts! {
    /// The nodes of the pause menu.
    pub struct PauseParts {
        pub sheet: Gd<Sheet> = ".",
        pub chronicle: Gd<Button> = "Chronicle",
        pub saves: Gd<Button> = "Saves",
        pub mods: Gd<Button> = "Mods",
        pub settings: Gd<Button> = "Settings",
        pub leave: Gd<Button> = "Leave",
    }
}

parts! {
    /// The nodes of the notice popup.
    pub struct NoticeParts {
        pub sheet: Gd<Sheet> = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        body: Gd<Label> = "Body",
    }
}

/// Shows the pause menu, and queues notices to show one at a time.
pub struct Overlays {
    parts: OverlayParts,
    waiting: VecDeque<Notice>,
    /// How many of the chronicle's entries have been checked for news.
    chronicle_entries_shown: usize,
    /// The state's revision when it was last looked at, on this screen.
    checked_revision: Option<u64>,
}

impl Overlays {
    /// Wraps the overlays' nodes.
    pub fn new(parts: OverlayParts) -> Self {
        Self {
            parts,
            waiting: VecDeque::new(),
            chronicle_entries_shown: 0,
            checked_revision: None,
        }
    }

    /// Drops the queued notices, and treats everything that has happened so far as already seen.
    pub fn skip_past_notices(&mut self, state: &GameState) {
        self.waiting.clear();
        self.chronicle_entries_shown = state.campaign().saga().annals.len();
    }

    /// Returns whether an overlay is showing.
    pub fn is_open(&self) -> bool {
        self.parts.pause.sheet.is_visible() || self.parts.notice.sheet.is_visible()
    }

    /// Closes every overlay, and returns whether any was open.
    pub fn dismiss(&mut self) -> bool {
        let was_open = self.is_open();
        self.parts.pause.sheet.bind_mut().close();
        self.parts.notice.sheet.bind_mut().close();
        was_open
    }

    /// Closes the overlays, and has the state checked again for the new screen's hints.
    pub fn screen_changed(&mut self) {
        self.dismiss();
        self.checked_revision = None;
    }

    /// Opens the pause menu over `screen`.
    pub fn pause(&mut self, screen: &Gd<Control>) {
        open_over(&self.parts.pause.sheet, screen);
    }

    /// Adds a notice to the end of the queue.
    pub fn queue(&mut self, notice: Notice) {
        self.waiting.push_back(notice);
    }

    /// Queues any new notices. News waits until the company is aboard, and each change of state
    /// brings at most one hint.
    pub fn collect_notices(&mut self, state: &GameState, is_aboard: bool, gives_hints: bool) {
        if self.checked_revision.replace(state.revision()) == Some(state.revision()) {
            return;
        }
        let (content, campaign) = (state.content(), state.campaign());
        if is_aboard {
            let news = campaign
                .saga()
                .annals
                .iter()
                .skip(self.chronicle_entries_shown)
                .filter_map(|(_, entry)| entry.notice(content, campaign));
            self.waiting.extend(news);
            self.chronicle_entries_shown = campaign.saga().annals.len();
        }
        let mut settings = GameSession::settings();
        let is_wanted = |occasion: &&HintTrigger| {
            gives_hints
                && settings.bind().is_hint_unseen(occasion.id())
                && occasion.is_due(content, campaign)
        };
        if let Some(occasion) = HintTrigger::ALL.iter().find(is_wanted) {
            settings.bind_mut().mark_hint_seen(occasion.id());
            self.waiting
                .extend(content.saga.hints.by_id(occasion.id()).map(Notice::from));
        }
    }

    /// Shows the next queued notice over `screen`, and returns whether there was one.
    pub fn show_next(&mut self, screen: &Gd<Control>) -> bool {
        let Some(notice) = self.waiting.pop_front() else {
            return false;
        };
        let parts = &mut self.parts.notice;
        parts.emblem.bind_mut().show(&notice.emblem);
        bind::label(&parts.title, &notice.title);
        bind::label(&parts.body, &notice.body);
        open_over(&parts.sheet, screen);
        sound::play(SoundEffect::Notice);
        true
    }
}

/// Makes a notice with the alarm icon.
pub fn warning(title: Text, body: Text) -> Notice {
    Notice {
        emblem: "ui/alarm".into(),
        title,
        body,
    }
}

fn open_over(sheet: &Gd<Sheet>, screen: &Gd<Control>) {
    let mut sheet = sheet.clone();
    let mut sheet = sheet.bind_mut();
    sheet.cover(Some(screen.clone()));
    sheet.open();
    screen.clone().set_process_mode(ProcessMode::DISABLED);
}
