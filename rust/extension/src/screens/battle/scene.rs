//! Holds the battle's nodes, and tracks whether the menu, a sheet, the playback or the ending is
//! active.

use campaign::battle::Battlefield;
use campaign::common::board::PlaceSet;
use campaign::view::battle::menu_status::RUN_AWAY;
use campaign::view::battle::{
    Beat, EndingCard, MenuChoice, MenuPage, Preview, StageView, Submenu, SubmenuKind,
};
use godot::classes::tween::TransitionType;
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use super::BattleScreen;
use super::attack_clock::{AttackClockPanel, AttackClockParts};
use super::board::BattleBoard;
use super::choice_sheet::{ChoiceSheet, ChoiceSheetParts};
use super::ending::EndingSheet;
use super::header::Header;
use super::menu::BattleMenu;
use super::message_box::{MessageBox, MessageParts};
use super::playback::Playback;
use super::pointing::Pointing;
use crate::api::{GameSession, GameState};
use crate::boundary::parts::parts;
use crate::ui::{HintLine, bind, motion};

const SKIP_GRACE_SECONDS: f32 = 0.25;
const RESTING_MENU_OPACITY: f32 = 0.4;
const BANNER_SECONDS: f32 = 2.4;

parts! {
    /// The nodes of `Battle.tscn`.
    pub struct Parts {
        header: Header = ".",
        #[required]
        pub board: Gd<BattleBoard> = "Board",
        banner: Gd<Label> = "Banner",
        clock: AttackClockParts = "Clock",
        message: MessageParts = ".",
        pub hint: Gd<HintLine> = "Hint",
        #[required]
        pub retro: Gd<BattleMenu> = "RetroList",
        #[required]
        pub radial: Gd<BattleMenu> = "RadialMenu",
        #[required]
        pub choices: ChoiceSheetParts = "Choices",
        #[required]
        pub ending: EndingSheet = "Ending",
        pub pause: Gd<Button> = "Menu",
        pub auto: Gd<Button> = "Auto",
        pub resolve: Gd<Button> = "Resolve",
    }
}

/// The state of the battle screen once its nodes are ready.
pub struct Scene {
    pub state: Gd<GameState>,
    pub layout: MenuPage,
    /// The stack of sheets. The last is the open one.
    pub sheets: Vec<SubmenuKind>,
    pub parts: Parts,
    pub menu: Gd<BattleMenu>,
    pub message: MessageBox,
    pub choices: ChoiceSheet,
    /// What is being previewed, or `None` if that must be worked out again.
    pub pointing: Option<Pointing>,
    /// How many blows have been played back since scripts were last told.
    pub blows_shown: usize,
    /// Whether Auto is playing the party's turns.
    is_auto: bool,
    clock: AttackClockPanel,
    playback: Option<Playback>,
    /// The state's revision that is shown.
    revision: u64,
    /// For this long after playback, keys still count as skipping, so that they don't choose a
    /// command by accident.
    skip_grace_seconds: f32,
    banner_seconds: f32,
}

impl Scene {
    /// Sets the nodes up, and shows the menu that the player's settings choose.
    pub fn new(parts: Parts, state: Gd<GameState>) -> Self {
        let is_retro = GameSession::settings().bind().get_battle_menu() == "retro";
        bind::visible(&parts.retro, is_retro);
        bind::visible(&parts.radial, !is_retro);
        let mut scene = Self {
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
            pointing: None,
            blows_shown: 0,
            is_auto: false,
            playback: None,
            revision: 0,
            skip_grace_seconds: 0.0,
            banner_seconds: 0.0,
            parts,
            state,
        };
        if let Some(Some(entrance)) = scene.read(|field| field.entrance()) {
            scene.show_banner(&entrance);
        }
        scene
    }

    /// Shows the battle as it stands, and gives the player the menu or the ending.
    pub fn resume(&mut self) {
        (self.playback, self.pointing) = (None, None);
        self.close_sheets();
        self.message.show_mover(None);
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
        self.show(&stage, ending.is_none());
        self.set_auto(self.is_auto && ending.is_none());
        self.offer_to_resolve(ending.is_none() && !self.is_auto);
        self.layout = MenuPage::Commands;
        self.show_layout(MenuPage::Commands);
        match ending {
            Some(card) => {
                self.menu.bind_mut().present(Vec::new());
                self.message.show_message(&card.title, false);
                self.banner_seconds = 0.0;
                self.parts.ending.open(&card);
            }
            None => self.message.show_message(&prompt, false),
        }
        self.point_at(
            self.menu
                .clone()
                .bind()
                .entry("")
                .map(Gd::upcast::<Control>),
        );
    }

    /// Fills the menu with the entries of `layout`.
    pub fn show_layout(&mut self, layout: MenuPage) {
        let left = std::mem::replace(&mut self.layout, layout);
        let mut menu = self.menu.clone();
        bind::opacity(&menu, 1.0);
        let face = self.read(|field| field.face(field.battle.actor));
        let entries = self.read(|field| layout.entries(field)).unwrap_or_default();
        let mut menu = menu.bind_mut();
        menu.show_actor(face.flatten().as_ref());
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

    /// Opens a sheet of choices in the menu's place.
    pub fn open(&mut self, kind: SubmenuKind, screen: &Gd<BattleScreen>) {
        if let Some(sheet) = self.read(|field| Submenu::new(field, &kind)) {
            self.choices.open(&sheet, screen);
            self.sheets.push(kind);
            self.on_sheets_changed();
        }
    }

    /// Hides the menu while a sheet is open, and marks the targets of a move that is being aimed.
    pub fn on_sheets_changed(&mut self) {
        if self.is_playing() {
            return;
        }
        bind::opacity(&self.menu, if self.sheets.is_empty() { 1.0 } else { 0.0 });
        let targets = self.aimed_move().and_then(|id| {
            self.read(|field| {
                let options = field
                    .usable_move(id)
                    .map(|action| field.target_options(id, action))
                    .unwrap_or_default();
                PlaceSet::from_iter(
                    options
                        .into_iter()
                        .flatten()
                        .map(|target| field.place_of(target)),
                )
            })
        });
        self.parts.board.bind_mut().show_targets(targets);
        self.parts.hint.call_deferred("refresh", &[]);
        self.pointing = None;
    }

    /// Returns the choice behind a menu entry, or `None` if the menu is not active.
    pub fn entry(&self, id: &str) -> Option<MenuChoice> {
        let entries = self
            .read(|field| self.layout.entries(field))
            .filter(|_| self.is_at_menu())?;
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

    /// Starts playing back a command's moves.
    pub fn play(&mut self, beats: Vec<Beat>) {
        self.close_sheets();
        bind::opacity(&self.menu, RESTING_MENU_OPACITY);
        bind::visible(&self.parts.resolve, false);
        self.message.show_preview(&Preview::default(), false);
        self.playback = Some(Playback::new(beats));
        self.next_beat();
    }

    /// Returns whether moves are being played back.
    pub fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    /// Returns whether the player is choosing, with no sheet open.
    pub fn is_at_menu(&self) -> bool {
        !self.is_playing()
            && self.sheets.is_empty()
            && self.read(|field| field.battle.ending.is_none()) == Some(true)
    }

    /// Returns whether playback ended only a moment ago.
    pub fn has_just_played(&self) -> bool {
        self.skip_grace_seconds > 0.0
    }

    /// Returns whether Auto is playing the party's turns.
    pub fn is_auto(&self) -> bool {
        self.is_auto
    }

    /// Starts or stops Auto.
    pub fn set_auto(&mut self, is_auto: bool) {
        self.is_auto = is_auto;
        bind::caption(
            &self.parts.auto,
            &if is_auto {
                text!("Stop")
            } else {
                text!("Auto")
            },
        );
    }

    /// Skips ahead in the current message.
    pub fn skip(&mut self) {
        self.land_beat(f32::INFINITY);
        self.message.skip();
    }

    /// Advances the playback and effects by one frame, and refreshes if something else changed the
    /// state. It returns false once the screen only waits for the player.
    pub fn advance(&mut self, delta: f32) -> bool {
        let speed = GameSession::settings().bind().get_battle_speed() as f32 / 100.0;
        self.skip_grace_seconds -= delta;
        self.banner_seconds -= delta;
        bind::visible(&self.parts.banner, self.banner_seconds > 0.0);
        self.parts.board.bind_mut().set_speed(speed);
        let has_effects = self
            .parts
            .board
            .bind_mut()
            .advance_effects(delta * speed.sqrt());
        self.land_beat(delta * speed);
        if !self.is_playing() && self.revision != self.state.bind().revision() {
            self.resume();
        } else if (self.is_playing() || self.message.is_typing())
            && self.message.advance(delta * speed)
            && self.is_playing()
        {
            self.land_beat(f32::INFINITY);
            self.next_beat();
        }
        has_effects
            || self.is_playing()
            || self.is_auto
            || self.has_just_played()
            || self.message.is_typing()
            || self.banner_seconds > 0.0
    }

    /// Reads the battle, or returns `None` if there is none.
    pub fn read<T>(&self, read: impl FnOnce(Battlefield) -> T) -> Option<T> {
        let state = self.state.bind();
        Battlefield::of(state.content(), state.campaign()).map(read)
    }

    fn next_beat(&mut self) {
        let Some(beat) = self.playback.as_mut().and_then(Playback::begin_next) else {
            self.skip_grace_seconds = SKIP_GRACE_SECONDS;
            return self.resume();
        };
        self.parts.board.bind_mut().begin_action(&beat.action);
        self.message.show_message(&beat.message, true);
        let mover = beat.action.actor;
        let face = self.read(|field| field.face(mover)).flatten();
        self.message.show_mover(face.as_ref());
        self.land_beat(0.0);
    }

    fn land_beat(&mut self, seconds: f32) {
        if let Some(beat) = self
            .playback
            .as_mut()
            .and_then(|playback| playback.advance(seconds))
        {
            self.parts.board.bind_mut().land_action(&beat.action);
            self.blows_shown += beat.action.blows();
            self.show(&beat.stage, false);
            beat.action
                .banner
                .iter()
                .for_each(|banner| self.show_banner(banner));
        }
    }

    fn show(&mut self, stage: &StageView, is_choosing: bool) {
        self.parts.header.bind(stage);
        self.parts
            .board
            .bind_mut()
            .show_stage(self.state.bind().content(), stage, is_choosing);
        self.clock.bind(&stage.clock);
    }

    fn show_banner(&mut self, banner: &Text) {
        bind::label(&self.parts.banner, banner);
        bind::visible(&self.parts.banner, true);
        motion::animate(
            &self.parts.banner,
            "visible_ratio",
            (0.0, 1.0),
            0.5,
            TransitionType::SINE,
        );
        self.banner_seconds = BANNER_SECONDS;
    }

    fn offer_to_resolve(&self, may_offer: bool) {
        let cost = self
            .read(|field| may_offer.then(|| field.resolution_cost()).flatten())
            .flatten();
        bind::visible(&self.parts.resolve, cost.is_some());
        if let Some(cost) = cost {
            bind::caption(
                &self.parts.resolve,
                &text!("Resolve: {cost}", cost = cost.text()),
            );
            bind::hint(
                &self.parts.resolve,
                &text!(
                    "You can't lose this fight. Win it at once, for {cost}.",
                    cost = cost.text()
                ),
            );
        }
    }

    fn close_sheets(&mut self) {
        self.sheets.clear();
        self.parts.choices.sheet.bind_mut().close();
    }
}
