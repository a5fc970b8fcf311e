//! The main scene. `routes` says which screen follows which, `overlays` holds what is laid over
//! them, and `autoplay` has the bot play through them.

mod autoplay;
mod overlays;
mod routes;
mod save_on_exit;
mod scenario;
mod soundtrack;

use campaign::view::chronicle::Notice;
use godot::classes::node::ProcessMode;
use godot::classes::{
    Control, DisplayServer, IControl, InputEvent, InputEventMouseButton, InputEventScreenTouch,
    Window,
};
use godot::prelude::*;
use kernel::platform::IS_BROWSER;
use kernel::text;
use kernel::text::Text;

use self::autoplay::Autoplay;
use self::overlays::{OverlayParts, Overlays, warning};
use super::battle::BattleScreen;
use crate::api::{ContentDB, GameSession};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, instantiate};
use crate::boundary::{argument, editor, scene_pool};
use crate::sound::{self, Ambience};
use crate::ui::{bind, motion, window_scale};

/// Starts the game in Tabletop.
const TABLETOP_FLAG: &str = "--tabletop";
/// How long a screen is left in view before anything is laid over it.
const OVERLAY_DELAY_SECONDS: f32 = 0.5;
/// How long the moment that ends a campaign is left in view.
const ENDING_DELAY_SECONDS: f32 = 2.5;

/// The kind of screen that is showing, which decides what may interrupt it.
#[derive(Clone, Copy, Default, PartialEq)]
enum ScreenKind {
    #[default]
    Menu,
    /// The sky, or camp.
    Aboard,
    Ground,
    Battle,
}

/// The main scene. It shows one screen at a time and decides which comes next, so that no
/// screen knows another.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct Game {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .enter_tree(Self::enter_tree)
        .ready_after_script(Self::ready)
        .exit_tree(Self::exit_tree)
        .process(Self::process)
        .input(Self::input))]
    callbacks: Callbacks<Self>,
    screen: Option<Gd<Control>>,
    screen_kind: ScreenKind,
    seconds_shown: f32,
    seconds_since_ending: f32,
    overlays: Option<Overlays>,
    autoplay: Option<Autoplay>,
    /// A designer who is trying something out gets no hints in front of it.
    is_in_a_scenario: bool,
    /// The content that the campaign being created will use.
    world: Option<Gd<ContentDB>>,
    /// The save failure that the player was last warned of when they tried to leave.
    last_warning: Option<Text>,
    /// What had the focus before the last press, if that was a click or a tap.
    focus_before_click: Option<Gd<Control>>,
}

#[godot_api]
impl IControl for Game {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        OverlayParts::warnings(&self.to_gd())
    }
}

impl Game {
    fn enter_tree(&mut self) {
        if !editor::is_running() {
            scene_pool::enable();
            self.base().get_tree().set_auto_accept_quit(false);
        }
    }

    fn exit_tree(&mut self) {
        if !editor::is_running() {
            scene_pool::disable();
            self.base().get_tree().set_auto_accept_quit(true);
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if let Ok(touch) = event.clone().try_cast::<InputEventScreenTouch>() {
            scene_pool::track_touch(&touch);
        }
        // A tap also comes as a click.
        if event.is_pressed() && !event.is_class("InputEventScreenTouch") {
            let viewport = self
                .base()
                .get_viewport()
                .filter(|_| event.try_cast::<InputEventMouseButton>().is_ok());
            self.focus_before_click = viewport.and_then(|viewport| viewport.gui_get_focus_owner());
        }
    }

    fn ready(&mut self) {
        if editor::is_authored(&self.base()) {
            return;
        }
        let (this, viewport) = (self.to_gd(), self.base().get_viewport());
        if let Some(mut window) = viewport.and_then(|viewport| viewport.try_cast::<Window>().ok()) {
            let resized = window.signals().size_changed();
            resized
                .builder()
                .connect_self_gd(|mut window: Gd<Window>| fit_to(&mut window));
            fit_to(&mut window);
            // The window's own title gains a "(DEBUG)" in exports made from a debug template.
            DisplayServer::singleton().window_set_title(&window.get_title());
        }
        if let Some(parts) = OverlayParts::of(&this) {
            routes::connect_pause(&parts.pause, &this);
            for sheet in [&parts.pause.sheet, &parts.notice.sheet] {
                bind::connect_deferred(sheet, "closed", &this, "unpause");
            }
            self.overlays = Some(Overlays::new(parts));
        }
        if let Some(session) = GameSession::autoload() {
            bind::connect_deferred(&session, "autosave_failed", &this, "show_save_failure");
            bind::connect_deferred(&session, "save_noted", &this, "show_save_news");
            if let Some(window) = self.base().get_tree().get_root() {
                window
                    .signals()
                    .close_requested()
                    .connect_other(&this, Self::quit);
            }
        }
        self.show_title();
        if let Err(refusal) = self.apply_command_line() {
            godot_error!("{refusal}");
            self.base().get_tree().quit_ex().exit_code(2).done();
        }
    }

    fn process(&mut self, delta: f32) {
        self.seconds_shown += delta;
        let is_needed = self.poll_campaign(delta) || self.autoplay.is_some();
        self.callbacks.set_process(is_needed);
        if let Some((mut autoplay, screen)) = self.autoplay.take().zip(self.screen.clone()) {
            let is_covered = self.overlays.as_mut().is_some_and(Overlays::dismiss);
            if !is_covered && screen.can_process() {
                let _reentrant = self.base_mut();
                autoplay.step(&screen);
            }
            self.autoplay = Some(autoplay);
        }
    }
}

#[godot_api]
impl Game {
    /// Lets the screen run again once no overlay covers it.
    #[func]
    fn unpause(&mut self) {
        let is_covered = self.overlays.as_ref().is_some_and(Overlays::is_open);
        if let Some(screen) = self.screen.as_mut().filter(|_| !is_covered) {
            screen.set_process_mode(ProcessMode::INHERIT);
        }
        self.callbacks.set_process(true);
    }

    /// Handles the session's `save_noted` signal.
    #[func]
    fn show_save_news(&mut self, news: GString) {
        self.queue_notice(Notice {
            emblem: "ui/quill".into(),
            title: text!("About your save"),
            body: Text::plain(news),
        });
    }

    /// Tells the player that a save failed, and why.
    #[func]
    fn show_save_failure(&mut self, why: GString) {
        self.queue_notice(warning(
            text!("The game was not saved"),
            Text::verbatim(why.to_string()),
        ));
    }
}

impl Game {
    fn apply_command_line(&mut self) -> Result<(), Text> {
        self.autoplay = Autoplay::from_command_line()?;
        match scenario::from_command_line()? {
            Some(scenario::Start::Campaign(state)) => {
                GameSession::play_unsaved(Some(state));
                self.is_in_a_scenario = true;
                self.skip_past_notices();
                self.resume();
            }
            Some(scenario::Start::Creation {
                world,
                outset,
                draft,
            }) => {
                self.world = Some(world);
                self.show_creation(outset, Some(*draft));
            }
            None if argument(TABLETOP_FLAG).is_some() => self.show_tabletop(),
            None => {}
        }
        Ok(())
    }

    /// Shows notices and hints, and goes to the ending when there is one. Returns false when there
    /// is nothing more to do until the state changes or an overlay closes.
    fn poll_campaign(&mut self, delta: f32) -> bool {
        let overlays = self
            .overlays
            .as_mut()
            .filter(|overlays| !overlays.is_open());
        let Some((overlays, screen)) = overlays.zip(self.screen.as_ref()) else {
            return false;
        };
        let is_busy = screen
            .clone()
            .try_cast::<BattleScreen>()
            .is_ok_and(|battle| battle.bind().is_playing());
        if is_busy || self.seconds_shown < OVERLAY_DELAY_SECONDS {
            return true;
        }
        let state = GameSession::current().filter(|_| self.screen_kind != ScreenKind::Menu);
        if let Some(state) = &state {
            overlays.collect_notices(
                &state.bind(),
                self.screen_kind == ScreenKind::Aboard,
                // A battle's hints wait for its screen.
                self.autoplay.is_none()
                    && !self.is_in_a_scenario
                    && (self.screen_kind == ScreenKind::Battle
                        || !state.bind().campaign().is_interrupted()),
            );
        }
        let has_ended = state.is_some_and(|state| state.bind().campaign().saga().fate.is_some())
            && self.screen_kind != ScreenKind::Battle;
        if !overlays.show_next(screen) && has_ended {
            self.seconds_since_ending += delta;
            if self.seconds_since_ending >= ENDING_DELAY_SECONDS {
                self.resume();
            }
        }
        has_ended
    }

    fn pause(&mut self) {
        // A click on Menu takes the focus, and Enter would then pause again as soon as play resumed.
        self.focus_before_click
            .take()
            .filter(Gd::is_instance_valid)
            .iter()
            .for_each(bind::focus);
        if let Some((overlays, screen)) = self.overlays.as_mut().zip(self.screen.as_ref()) {
            overlays.pause(screen);
        }
    }

    fn queue_notice(&mut self, notice: Notice) {
        self.overlays
            .iter_mut()
            .for_each(|overlays| overlays.queue(notice.clone()));
        self.callbacks.set_process(true);
    }

    /// Replaces the current screen with the scene at `path`, after `wire` has connected it.
    fn show<Screen>(
        &mut self,
        path: &str,
        screen_kind: ScreenKind,
        wire: impl FnOnce(&mut Gd<Screen>, &Gd<Self>),
    ) -> Option<Gd<Screen>>
    where
        Screen: Inherits<Control> + Inherits<Node>,
    {
        let mut screen = instantiate::<Screen>(path)?;
        wire(&mut screen, &self.to_gd());
        self.overlays.iter_mut().for_each(Overlays::screen_changed);
        let control = screen.clone().upcast::<Control>();
        if let Some(mut old) = self
            .screen
            .replace(control.clone())
            .filter(Gd::is_instance_valid)
        {
            // It is still in the middle of the signal that led here, so it can't be freed yet.
            old.hide();
            old.set_process_mode(ProcessMode::DISABLED);
            scene_pool::retire(&old);
        }
        (
            self.screen_kind,
            self.seconds_shown,
            self.seconds_since_ending,
        ) = (screen_kind, 0.0, 0.0);
        sound::play_ambience(match screen_kind {
            ScreenKind::Menu | ScreenKind::Aboard => Ambience::Sky,
            ScreenKind::Ground => Ambience::Ground,
            ScreenKind::Battle => Ambience::Battle,
        });
        GameSession::current()
            .iter()
            .for_each(|state| self.callbacks.wake_on(state, "changed"));
        self.callbacks.set_process(true);
        self.base_mut().add_child(&control);
        if let Some(mut window) = control
            .get_viewport()
            .and_then(|viewport| viewport.try_cast::<Window>().ok())
        {
            let _reentrant = self.base_mut();
            fit_to(&mut window);
        }
        // Not sooner, since a screen lands the party or takes off as it opens.
        soundtrack::follow_screen(&control, screen_kind);
        motion::fade_in(&control);
        Some(screen)
    }
}

fn fit_to(window: &mut Window) {
    let least_text_size = window_scale::fit(window);
    if IS_BROWSER {
        GameSession::settings()
            .bind_mut()
            .set_least_text_size(least_text_size);
    }
}
