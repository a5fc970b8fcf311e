use campaign::content::DEFAULT_ORIGIN;
use godot::classes::{Control, DisplayServer, IControl, Window};
use godot::prelude::*;
use serde_json::json;

use super::battle::BattleScreen;
use super::creation::CharacterCreation;
use super::folio::Folio;
use super::opening::OpeningScreen;
use super::settings::SettingsScreen;
use super::sky::SkyMap;
use super::surface::SurfaceScreen;
use super::title::TitleScreen;
use crate::boundary;
use crate::content_db::shipped_content;
use crate::creation::NewGame;
use crate::state::GameSession;
use crate::ui::parts::instantiate;
use crate::ui::{motion, window_scale};

const TITLE: &str = "res://scenes/title/Title.tscn";
const CREATION: &str = "res://scenes/creation/CharacterCreation.tscn";
const OPENING: &str = "res://scenes/opening/Opening.tscn";
const SKY: &str = "res://scenes/sky/SkyMap.tscn";
const SURFACE: &str = "res://scenes/surface/Surface.tscn";
const BATTLE: &str = "res://scenes/battle/Battle.tscn";
const COMPANY: &str = "res://scenes/folio/CharacterScreen.tscn";
const CAMP: &str = "res://scenes/folio/Camp.tscn";
const SETTINGS: &str = "res://scenes/settings/Settings.tscn";

/// The main scene. It shows one screen at a time and decides which comes next, so that no
/// screen knows another.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct Game {
    base: Base<Control>,
    screen: Option<Gd<Control>>,
}

#[godot_api]
impl IControl for Game {
    fn ready(&mut self) {
        let viewport = self.base().get_viewport();
        if let Some(mut window) = viewport.and_then(|viewport| viewport.try_cast::<Window>().ok()) {
            let resized = window.signals().size_changed();
            resized
                .builder()
                .connect_self_gd(|mut window: Gd<Window>| window_scale::fit(&mut window));
            window_scale::fit(&mut window);
            // The window's own title gains a "(DEBUG)" in exports made from a debug template.
            DisplayServer::singleton().window_set_title(&window.get_title());
        }
        self.show_title();
    }
}

impl Game {
    fn show_title(&mut self) {
        self.show(TITLE, |title: &mut Gd<TitleScreen>, game| {
            title
                .signals()
                .new_game_requested()
                .connect_other(game, Self::show_creation);
            title
                .signals()
                .settings_requested()
                .connect_other(game, |game: &mut Self| game.show_settings(Self::show_title));
            title
                .signals()
                .quit_requested()
                .connect_other(game, Self::quit);
        });
    }

    fn show_creation(&mut self) {
        self.show(CREATION, |creation: &mut Gd<CharacterCreation>, game| {
            creation
                .signals()
                .creation_confirmed()
                .connect_other(game, Self::begin_campaign);
            creation
                .signals()
                .back_requested()
                .connect_other(game, Self::show_title);
        });
    }

    fn begin_campaign(&mut self, creation: VarDictionary) {
        let origin = boundary::to_dictionary(&json!(shipped_content().origin(DEFAULT_ORIGIN)));
        match NewGame::begin(&origin, None, &creation.to_variant()) {
            Ok(state) => {
                GameSession::play(state);
                self.show_opening();
            }
            Err(refusals) => refusals
                .iter()
                .for_each(|refusal| godot_error!("{refusal}")),
        }
    }

    fn show_opening(&mut self) {
        self.show(OPENING, |opening: &mut Gd<OpeningScreen>, game| {
            opening
                .signals()
                .finished()
                .connect_other(game, Self::show_sky);
        });
    }

    fn show_sky(&mut self) {
        self.show(SKY, |sky: &mut Gd<SkyMap>, game| {
            sky.signals()
                .landing_requested()
                .connect_other(game, Self::show_surface);
            sky.signals()
                .company_requested()
                .connect_other(game, Self::show_company);
            sky.signals()
                .camp_requested()
                .connect_other(game, |game: &mut Self| game.show_folio(CAMP));
            sky.signals()
                .settings_requested()
                .connect_other(game, |game: &mut Self| game.show_settings(Self::resume));
            sky.signals()
                .battle_began()
                .connect_other(game, Self::resume);
            sky.signals()
                .abandoned()
                .connect_other(game, Self::show_title);
        });
    }

    fn show_surface(&mut self) {
        self.show(SURFACE, |surface: &mut Gd<SurfaceScreen>, game| {
            surface
                .signals()
                .company_requested()
                .connect_other(game, Self::show_company);
            surface
                .signals()
                .battle_began()
                .connect_other(game, Self::resume);
            surface
                .signals()
                .take_off_requested()
                .connect_other(game, Self::show_sky);
        });
    }

    fn show_battle(&mut self) {
        self.show(BATTLE, |battle: &mut Gd<BattleScreen>, game| {
            battle
                .signals()
                .finished()
                .connect_other(game, Self::resume);
        });
    }

    fn show_company(&mut self) {
        self.show_folio(COMPANY);
    }

    fn show_folio(&mut self, path: &str) {
        self.show(path, |folio: &mut Gd<Folio>, game| {
            folio.signals().closed().connect_other(game, Self::resume);
        });
    }

    fn show_settings(&mut self, afterwards: fn(&mut Self)) {
        self.show(SETTINGS, |settings: &mut Gd<SettingsScreen>, game| {
            settings.signals().closed().connect_other(game, afterwards);
        });
    }

    /// Back to wherever the company is.
    fn resume(&mut self) {
        let show = match GameSession::current_or_sample().bind().campaign() {
            it if it.battle().is_some() => Self::show_battle,
            it if it.landing().is_some() => Self::show_surface,
            _ => Self::show_sky,
        };
        show(self);
    }

    fn quit(&mut self) {
        self.base().get_tree().quit();
    }

    /// Replaces the current screen with the scene at `path`, after `wire` has connected it.
    fn show<Screen>(&mut self, path: &str, wire: impl FnOnce(&mut Gd<Screen>, &Gd<Self>))
    where
        Screen: Inherits<Control> + Inherits<Node>,
    {
        let Some(mut screen) = instantiate::<Screen>(path) else {
            return;
        };
        wire(&mut screen, &self.to_gd());
        let screen = screen.upcast::<Control>();
        if let Some(mut old) = self
            .screen
            .replace(screen.clone())
            .filter(Gd::is_instance_valid)
        {
            // It is still in the middle of the signal that led here, so it can't be freed yet.
            old.hide();
            old.set_process_mode(godot::classes::node::ProcessMode::DISABLED);
            old.queue_free();
        }
        self.base_mut().add_child(&screen);
        motion::fade_in(&screen);
    }
}
