use campaign::bot::Scenario;
use campaign::content::Content;
use campaign::hall::Keeper;
use campaign::save::{Run, Store};
use campaign::view::chronicle::Notice;
use godot::classes::Timer;
use godot::prelude::*;
use godot::tools::try_get_autoload_by_name;
use kernel::store::{Loaded, SaveNotice, Saver, SnapshotReason, StoreError};
use kernel::text;
use kernel::text::Text;

use super::character_sheet::CharacterSheet;
use super::{EXCHANGE_FOLDER, GameSettings, GameState, HallStore};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::boundary::{native_path, tr};
use crate::sources::shipped_content;
use crate::ui::SaveClock;

const AUTOLOAD: &str = "Session";
const SAVES: &str = "user://saves";

parts! {
    struct Parts {
        #[required]
        clock: (Gd<SaveClock>, Gd<Timer>) = "SaveClock",
    }
}

/// The `Session` autoload, which holds the campaign being played and the player's settings.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct GameSession {
    base: Base<Node>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .exit_tree(Self::exit_tree)
        .process(Self::process))]
    callbacks: Callbacks<Self>,
    /// The campaign being played. It is null until one begins.
    #[var(set)]
    state: Option<Gd<GameState>>,
    /// The player's settings. They are read and applied when the game starts.
    #[var(no_set)]
    settings: Option<Gd<GameSettings>>,
    /// The saver and the campaign that it saves. A script may replace `state` with a campaign that
    /// doesn't belong in this slot.
    saver: Option<(Saver<Run>, Gd<GameState>)>,
    /// The failure that the player last heard of. A successful save clears it.
    last_failure: Option<Text>,
    /// Keeps the hall up to date with the campaign that is being saved, unless that is a scenario.
    keeper: Option<Keeper>,
    /// The hall's failure that the player last heard of.
    last_hall_failure: Option<StoreError>,
}

impl GameSession {
    fn ready(&mut self) {
        self.settings = Some(GameSettings::load_and_apply());
        let this = self.to_gd();
        if let Some(Parts {
            clock: (clock, timer),
        }) = Parts::of(&this)
        {
            timer
                .signals()
                .timeout()
                .connect_other(&this, |session: &mut Self| {
                    session.save_in_background(Some(SnapshotReason::Automatic));
                    if let Some(keeper) = session.updated_keeper() {
                        keeper.save_in_background();
                    }
                });
            clock
                .signals()
                .interrupted()
                .connect_other(&this, Self::save_and_report);
        }
    }

    fn process(&mut self, _delta: f32) {
        let due = self
            .saver
            .as_mut()
            .and_then(|(_, state)| state.bind_mut().take_autosave());
        self.save_in_background(due);
    }

    fn exit_tree(&mut self) {
        if let Err(why) = self.save_or_export() {
            godot_error!("{why}");
        }
    }
}

#[godot_api]
impl GameSession {
    /// Emitted when a new campaign becomes [member state].
    #[signal]
    pub fn campaign_started(state: Gd<GameState>);

    /// Emitted when a campaign that was started earlier becomes [member state].
    #[signal]
    pub fn campaign_loaded(state: Gd<GameState>);

    /// Emitted when a battle begins, or when a campaign starts or is loaded in the middle of one.
    #[signal]
    pub fn battle_started(foe_ids: VarArray);

    /// Emitted when the player sees a fighter take damage. Each fighter is
    /// `{id, name, is_foe, foe_id}`. `attacker` is `{}` if no one struck, as with poison.
    #[signal]
    pub fn blow_landed(attacker: VarDictionary, target: VarDictionary, damage: i64);

    /// Emitted when a battle is decided. `verdict` is `victory`, `bribed`, `escaped` or `defeat`.
    #[signal]
    pub fn battle_ended(verdict: GString);

    /// Emitted when the player answers a story event. `choice` counts from 0 in the event's
    /// `choices`, and `is_success` is false only if the choice's test was failed.
    #[signal]
    pub fn choice_made(event_id: GString, choice: i64, is_success: bool);

    /// Emitted at each midnight, with the number of the new day.
    #[signal]
    pub fn day_began(day: i64);

    /// Emitted when a named person joins the company.
    #[signal]
    pub fn person_recruited(sheet: Gd<CharacterSheet>);

    /// Emitted when the campaign ends. `fate` is `victory`, `caught`, `taken`, `mutiny` or `slain`.
    #[signal]
    pub fn campaign_ended(fate: GString);

    /// Emitted when an autosave could not be written. The same failure is not reported twice in a
    /// row.
    #[signal]
    pub fn autosave_failed(why: GString);

    /// Emitted when the campaign was saved but the player should know something, such as that it
    /// moved to a new slot or that its history could not be written.
    #[signal]
    pub fn save_noted(news: GString);

    #[func]
    fn set_state(&mut self, state: Option<Gd<GameState>>) {
        self.save_and_report();
        self.replace_state(state);
    }
}

impl GameSession {
    /// Returns the session's settings. With no session, as in the editor, it reads them from disk.
    pub fn settings() -> Gd<GameSettings> {
        Self::with_session(|session| session.settings.clone())
            .flatten()
            .unwrap_or_else(GameSettings::load_and_apply)
    }

    /// Opens the game's own folder of saves.
    pub fn store() -> Store {
        Store::open(native_path(SAVES))
    }

    /// Makes `state` the campaign being played, and never saves it.
    pub fn play_unsaved(state: Option<Gd<GameState>>) {
        Self::with_session(|session| session.play(state, None));
    }

    /// Makes `state` the campaign being played, in a new slot that is named after its leader.
    pub fn play_new(state: Gd<GameState>) {
        let leader = state
            .bind()
            .campaign()
            .leader()
            .map(|leader| leader.name().to_owned());
        let saver = Saver::for_new(Self::store(), &leader.unwrap_or_default());
        Self::with_session(|session| {
            session.play(Some(state), Some(saver));
            session.save_and_report();
        });
    }

    /// Makes what was loaded from `slot` the campaign being played. A checkpoint stays as it is, and play
    /// goes on in a new slot. Returns what was wrong with the save, if it had to be recovered.
    pub fn play_loaded(slot: &str, mut loaded: Loaded<Run>) -> Text {
        let (store, state) = (
            Self::store(),
            GameState::from_saved_run(loaded.stored.document),
        );
        // Reopening may bring an old save up to date, which is no reason to write it.
        loaded.stored.document = state.bind().as_run().clone();
        if store.is_checkpoint(slot) {
            Self::play_new(state);
            let news = text!(
                "{checkpoint} stays as it was saved. You play on as {slot}.",
                checkpoint = Text::quoted(slot),
                slot = Text::quoted(&Self::slot().unwrap_or_default())
            );
            Self::with_session(|session| session.signals().save_noted().emit(&tr(&news)));
        } else {
            let saver = Saver::for_loaded(store, slot, &loaded);
            Self::with_session(|session| session.play(Some(state), Some(saver)));
        }
        let recovered = loaded.recovered.map(SaveNotice::OlderCopyUsed);
        recovered.map(|news| news.text()).unwrap_or_default()
    }

    /// Returns the campaign being played, if there is one.
    pub fn current() -> Option<Gd<GameState>> {
        Self::with_session(|session| session.state.clone())?
    }

    /// Returns the slot that the current campaign saves to, if it is being saved.
    pub fn slot() -> Option<String> {
        Self::with_session(|session| Some(session.saver.as_ref()?.0.slot().to_owned()))?
    }

    /// Renames a slot. If the current campaign saves there, it carries on under the new name. It
    /// fails if the name is taken or the slot can't be moved.
    pub fn rename_slot(slot: &str, name: &str) -> Result<(), StoreError> {
        let renamed_in_play = Self::with_session(|session| {
            let (saver, _) = session
                .saver
                .as_mut()
                .filter(|(saver, _)| saver.slot() == slot)?;
            Some(saver.rename(name))
        });
        renamed_in_play
            .flatten()
            .unwrap_or_else(|| Self::store().rename(slot, name))
    }

    /// Saves the campaign being played, and waits until that is done. If that fails, the campaign is
    /// exported instead, and the error says where to. The caller tells the player.
    pub fn save() -> Result<(), Text> {
        Self::with_session(Self::save_or_export).unwrap_or(Ok(()))
    }

    /// Returns what the hall has to tell of the finished campaign, such as the deeds that it did.
    pub fn take_hall_notices() -> Vec<Notice> {
        let notices = Self::with_session(|session| {
            let state = session.saver.as_ref()?.1.clone();
            let keeper = session.updated_keeper()?;
            Some(keeper.take_notices(state.bind().content()))
        });
        notices.flatten().unwrap_or_default()
    }

    /// Returns the `Session` autoload, if it is in the tree.
    pub fn autoload() -> Option<Gd<Self>> {
        try_get_autoload_by_name(AUTOLOAD).ok()
    }

    /// Returns the campaign being played, or else a sample one, so that a screen can also run
    /// alone.
    pub fn current_or_sample() -> Gd<GameState> {
        Self::current_or(|_| Scenario::default())
    }

    /// Like [`Self::current_or_sample`], but `sample` chooses the sample's scenario.
    pub fn current_or(sample: fn(&Content) -> Scenario) -> Gd<GameState> {
        Self::current().unwrap_or_else(|| {
            let content = shipped_content();
            GameState::staged(
                sample(&content).start(&content).unwrap_or_default(),
                content,
            )
        })
    }

    fn with_session<T>(act: impl FnOnce(&mut Self) -> T) -> Option<T> {
        Some(act(&mut Self::autoload()?.bind_mut()))
    }

    fn play(&mut self, state: Option<Gd<GameState>>, saver: Option<Saver<Run>>) {
        self.save_and_report();
        if let Some(state) = &state {
            self.callbacks.wake_on(state, "changed");
        }
        (self.saver, self.last_failure) = (saver.zip(state.clone()), None);
        let kept = self
            .saver
            .as_ref()
            .filter(|(_, state)| !state.bind().as_run().is_staged);
        self.keeper = kept.map(|_| Keeper::open(HallStore::players_folder()));
        self.last_hall_failure = None;
        self.replace_state(state);
    }

    fn replace_state(&mut self, state: Option<Gd<GameState>>) {
        if state == self.state {
            return;
        }
        if let Some(mut old) = std::mem::replace(&mut self.state, state.clone()) {
            old.bind_mut().leave_session();
        }
        if let Some(mut state) = state {
            let (this, _reentrant) = (self.to_gd(), self.base_mut());
            state.bind_mut().join_session(this);
        }
    }

    fn updated_keeper(&mut self) -> Option<&mut Keeper> {
        let ((_, state), keeper) = self.saver.as_mut().zip(self.keeper.as_mut())?;
        state.bind_mut().report_to(keeper);
        Some(keeper)
    }

    /// A failure doesn't stop the player from leaving, since the campaign's save has the run too.
    fn save_hall(&mut self) {
        let failure = self
            .updated_keeper()
            .and_then(|keeper| keeper.save_now().err());
        let last = std::mem::replace(&mut self.last_hall_failure, failure.clone());
        if let Some(failure) = failure.filter(|failure| Some(failure) != last.as_ref()) {
            let news = text!(
                "The hall was not saved. {why} Load this campaign again later, and the hall will take it in.",
                why = failure.text()
            );
            self.signals().save_noted().emit(&tr(&news));
        }
    }

    /// Starts a save if there is a `reason`. Otherwise it only continues a save that was already
    /// requested.
    fn save_in_background(&mut self, reason: Option<SnapshotReason>) {
        if let Some((saver, state)) = &mut self.saver {
            match reason {
                Some(reason) => saver.save_in_background(state.bind().as_run(), reason),
                None => saver.poll(state.bind().as_run()),
            }
        }
        self.emit_save_news();
        let is_saving = self
            .saver
            .as_ref()
            .is_some_and(|(saver, _)| saver.is_saving());
        self.callbacks.set_process(is_saving);
    }

    fn save_and_report(&mut self) {
        let already_reported = self.last_failure.clone();
        if let Some(why) = self
            .save_or_export()
            .err()
            .filter(|why| Some(why) != already_reported.as_ref())
        {
            self.signals().autosave_failed().emit(&tr(&why));
        }
    }

    fn save_or_export(&mut self) -> Result<(), Text> {
        self.save_hall();
        let Some((saver, state)) = &mut self.saver else {
            return Ok(());
        };
        let reason = state
            .bind_mut()
            .take_autosave()
            .unwrap_or(SnapshotReason::Automatic);
        let state = state.bind();
        let saved = saver.save_now(state.as_run(), reason).map_err(|error| {
            Text::join(
                " ",
                [
                    error.text(),
                    saver.rescue(state.as_run(), &native_path(EXCHANGE_FOLDER)),
                ],
            )
        });
        drop(state);
        self.last_failure = saved.clone().err();
        self.emit_save_news();
        saved
    }

    fn emit_save_news(&mut self) {
        for news in self
            .saver
            .as_mut()
            .map(|(saver, _)| saver.take_notices())
            .unwrap_or_default()
        {
            match news {
                SaveNotice::Failed(_) => self.signals().autosave_failed().emit(&tr(&news.text())),
                _ => self.signals().save_noted().emit(&tr(&news.text())),
            }
        }
    }
}
