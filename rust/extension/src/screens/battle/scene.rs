//! Holds the battle's nodes, and tracks whether the menu, a sheet, the playback or the ending is
//! active.

use std::collections::VecDeque;

use campaign::battle::{BattleCommand, Battlefield};
use campaign::common::motion::Point;
use campaign::common::tables::MAX_PARTY_SIZE;
use campaign::state::{FighterId, Side};
use campaign::view::battle::menu_status::RUN_AWAY;
use campaign::view::battle::{
    Beat, EndingCard, MenuChoice, MenuPage, StageView, Submenu, SubmenuKind,
};
use godot::classes::Button;
use godot::prelude::*;

use super::BattleScreen;
use super::attack_clock::{AttackClockPanel, AttackClockParts};
use super::choice_sheet::{ChoiceSheet, ChoiceSheetParts};
use super::ending::EndingSheet;
use super::fighters::BattlefieldParts;
use super::menu::BattleMenu;
use super::message_box::{MessageBox, MessageParts};
use crate::api::{GameSession, GameState};
use crate::boundary::parts::parts;
use crate::ui::{HintLine, bind};

const SKIP_GRACE_SECONDS: f32 = 0.25;
const RESTING_MENU_OPACITY: f32 = 0.4;

parts! {
    /// The nodes of `Battle.tscn`.
    pub struct Parts {
        pub stage: BattlefieldParts = ".",
        clock: AttackClockParts = "Clock",
        message: MessageParts = ".",
        pub hint: Gd<HintLine> = "Hint",
        pub retro: Gd<BattleMenu> = "RetroList",
        pub radial: Gd<BattleMenu> = "RadialMenu",
        pub choices: ChoiceSheetParts = "Choices",
        pub ending: EndingSheet = "Ending",
        pub pause: Gd<Button> = "Menu",
    }
}

/// The state of the battle screen once its nodes are ready.
pub struct Scene {
    pub state: Gd<GameState>,
    pub layout: MenuPage,
    /// The stack of sheets. The last is the open one.
    pub sheets: Vec<SubmenuKind>,
    pub parts: Parts,
    menu: Gd<BattleMenu>,
    clock: AttackClockPanel,
    message: MessageBox,
    choices: ChoiceSheet,
    /// The moves still to be played back, or `None` outside playback.
    beats: Option<VecDeque<Beat>>,
    /// The state's revision that is shown.
    revision: u64,
    /// For this long after playback, keys still count as skipping, so that they don't choose a
    /// command by accident.
    skip_grace_seconds: f32,
}

impl Scene {
    /// Sets the nodes up, and shows the menu that the player's settings choose.
    pub fn new(parts: Parts, state: Gd<GameState>) -> Self {
        let is_retro = GameSession::settings().bind().get_battle_menu() == "retro";
        bind::visible(&parts.retro, is_retro);
        bind::visible(&parts.radial, !is_retro);
        Self {
            menu: if is_retro {
                &parts.retro
            } else {
                &parts.radial
            }
            .clone(),
            clock: AttackClockPanel::new(parts.clock.clone()),
            message: MessageBox::new(parts.message.clone()),
            choices: ChoiceSheet::new(parts.choices.clone()),
            layout: MenuPage::Commands,
            sheets: Vec::new(),
            beats: None,
            revision: 0,
            skip_grace_seconds: 0.0,
            parts,
            state,
        }
    }

    /// Shows the battle as it stands, and gives the player the menu or the ending.
    pub fn resume(&mut self) {
        self.beats = None;
        self.close_sheets();
        self.revision = self.state.bind().revision();
        let Some((stage, prompt, ending)) = self.read(|field| {
            (
                StageView::new(field),
                field.prompt(),
                EndingCard::new(field),
            )
        }) else {
            // A script has taken the battle away.
            return self.parts.ending.sheet.signals().closed().emit();
        };
        self.show(&stage);
        self.layout = MenuPage::Commands;
        self.show_layout(MenuPage::Commands);
        match ending {
            Some(card) => {
                self.menu.bind_mut().present(Vec::new());
                self.message.show_message(&card.title, false);
                self.parts.ending.open(&card);
            }
            None => self.message.show_message(&prompt, false),
        }
    }

    /// Fills the menu with the entries of `layout`.
    pub fn show_layout(&mut self, layout: MenuPage) {
        let left = std::mem::replace(&mut self.layout, layout);
        let mut menu = self.menu.clone();
        bind::opacity(&menu, 1.0);
        let race = self.read(|field| Some(field.person(field.battle.actor)?.character.race()));
        let entries = self.read(|field| layout.entries(field)).unwrap_or_default();
        let mut menu = menu.bind_mut();
        menu.show_actor(race.flatten());
        menu.present(entries.into_iter().map(|(action, _)| action).collect());
        menu.entry(if left == MenuPage::Confirm {
            RUN_AWAY
        } else {
            ""
        })
        .iter()
        .for_each(bind::focus);
        self.parts.hint.call_deferred("refresh", &[]);
    }

    /// Opens a sheet of choices.
    pub fn open(&mut self, kind: SubmenuKind, screen: &Gd<BattleScreen>) {
        if let Some(sheet) = self.read(|field| Submenu::new(field, &kind)) {
            self.choices.open(&sheet, screen);
            self.sheets.push(kind);
        }
    }

    /// Returns the choice behind a menu entry, or `None` if the menu is not active.
    pub fn entry(&self, id: &str) -> Option<MenuChoice> {
        let entries = self
            .read(|field| self.layout.entries(field))
            .filter(|_| !self.is_playing() && self.sheets.is_empty())?;
        entries
            .into_iter()
            .find(|(action, _)| action.id == id)
            .map(|(_, choice)| choice)
    }

    /// Returns the choice behind a card of the open sheet.
    pub fn card(&self, place: usize) -> Option<MenuChoice> {
        self.choices
            .choice(place)
            .filter(|_| !self.sheets.is_empty())
    }

    /// Returns the open sheet's choice that targets the fighter at `place`, counting the party and
    /// then the foes.
    pub fn choice_targeting(&self, place: usize) -> Option<MenuChoice> {
        let of_side = |field: Battlefield| match place.checked_sub(MAX_PARTY_SIZE) {
            Some(place) => field.side(Side::Foes).nth(place),
            None => field.side(Side::Party).nth(place),
        };
        let id: FighterId = self.read(of_side)??;
        let Some(SubmenuKind::Targets(action)) = self.sheets.last().cloned() else {
            return None;
        };
        let wanted = MenuChoice::Send(BattleCommand::Use {
            action,
            target: Some(id),
        });
        (0..)
            .map_while(|place| self.card(place))
            .find(|choice| *choice == wanted)
    }

    /// Starts playing back a command's moves.
    pub fn play(&mut self, beats: Vec<Beat>) {
        self.close_sheets();
        bind::opacity(&self.menu, RESTING_MENU_OPACITY);
        self.beats = Some(beats.into());
        self.next_beat();
    }

    /// Returns whether moves are being played back.
    pub fn is_playing(&self) -> bool {
        self.beats.is_some()
    }

    /// Returns whether playback ended only a moment ago.
    pub fn has_just_played(&self) -> bool {
        self.skip_grace_seconds > 0.0
    }

    /// Returns whether anything needs another frame. It is false while the screen only waits for
    /// the player.
    pub fn is_animating(&self) -> bool {
        self.is_playing()
            || self.has_just_played()
            || self.message.is_typing()
            || self.parts.stage.effects.bind().is_alive()
    }

    /// Skips ahead in the current message.
    pub fn skip(&mut self) {
        self.message.skip();
    }

    /// Advances the playback and effects by one frame, and refreshes if something else changed the
    /// state.
    pub fn advance(&mut self, delta: f32) {
        self.skip_grace_seconds -= delta;
        self.parts
            .stage
            .effects
            .bind_mut()
            .advance(delta, Point::ZERO);
        if !self.is_playing() && self.revision != self.state.bind().revision() {
            self.resume();
        } else if (self.is_playing() || self.message.is_typing())
            && self.message.advance(delta)
            && self.is_playing()
        {
            self.next_beat();
        }
    }

    fn next_beat(&mut self) {
        let Some(beat) = self.beats.as_mut().and_then(VecDeque::pop_front) else {
            self.skip_grace_seconds = SKIP_GRACE_SECONDS;
            return self.resume();
        };

        self.show(&beat.stage);
        self.parts.stage.animate_beat(&beat);
        self.message.show_message(&beat.message, true);
    }

    fn show(&mut self, stage: &StageView) {
        self.parts.stage.bind(stage);
        self.clock.bind(&stage.clock);
    }

    fn close_sheets(&mut self) {
        self.sheets.clear();
        self.parts.choices.sheet.bind_mut().close();
    }

    fn read<T>(&self, read: impl FnOnce(Battlefield) -> T) -> Option<T> {
        let state = self.state.bind();
        Battlefield::of(state.content(), state.campaign()).map(read)
    }
}
