//! What stops a screen and is laid over it: the pause menu, and news and hints.

use std::collections::VecDeque;

use campaign::content::Catalogue;
use campaign::saga::Notice;
use campaign::tables::{Occasion, Table};
use godot::classes::node::ProcessMode;
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::api::{GameSession, GameState};
use crate::boundary::parts::parts;
use crate::sound::{self, SoundEffect};
use crate::ui::{Emblem, Sheet, bind};

parts! {
    pub struct OverlayParts {
        pub pause: PauseParts = "Pause",
        pub notice: NoticeParts = "Notice",
    }
}

parts! {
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
    pub struct NoticeParts {
        pub sheet: Gd<Sheet> = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        body: Gd<Label> = "Body",
    }
}

pub struct Overlays {
    parts: OverlayParts,
    waiting: VecDeque<Notice>,
    /// How much of the chronicle has been told.
    chronicle_entries_shown: usize,
    /// The state's revision when it was last looked at, on this screen.
    checked_revision: Option<u64>,
}

impl Overlays {
    pub fn new(parts: OverlayParts) -> Self {
        Self {
            parts,
            waiting: VecDeque::new(),
            chronicle_entries_shown: 0,
            checked_revision: None,
        }
    }

    /// What has happened so far in this campaign is not news.
    pub fn skip_past_notices(&mut self, state: &GameState) {
        self.waiting.clear();
        self.chronicle_entries_shown = state.campaign().saga().annals.len();
    }

    pub fn is_open(&self) -> bool {
        self.parts.pause.sheet.is_visible() || self.parts.notice.sheet.is_visible()
    }

    /// True if anything was open.
    pub fn dismiss(&mut self) -> bool {
        let was_open = self.is_open();
        self.parts.pause.sheet.bind_mut().close();
        self.parts.notice.sheet.bind_mut().close();
        was_open
    }

    pub fn screen_changed(&mut self) {
        self.dismiss();
        self.checked_revision = None;
    }

    pub fn pause(&mut self, screen: &Gd<Control>) {
        open_over(&self.parts.pause.sheet, screen);
    }

    pub fn queue(&mut self, notice: Notice) {
        self.waiting.push_back(notice);
    }

    /// News waits until the company is aboard. One hint comes at a time, each on a change of state.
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
                .filter_map(|(_, entry)| entry.notice(content));
            self.waiting.extend(news);
            self.chronicle_entries_shown = campaign.saga().annals.len();
        }
        let mut settings = GameSession::settings();
        let is_wanted = |occasion: &&Occasion| {
            gives_hints
                && settings.bind().is_hint_unseen(occasion.id())
                && occasion.is_due(content, campaign)
        };
        if let Some(occasion) = Occasion::ALL.iter().find(is_wanted) {
            settings.bind_mut().mark_hint_seen(occasion.id());
            self.waiting
                .extend(content.saga.hints.by_id(occasion.id()).map(Notice::from));
        }
    }

    /// True if there was a notice to show.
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
