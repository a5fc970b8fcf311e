//! Wraps a campaign for scripts and screens.

mod announcing;
mod battle;
mod commands;
mod conquest;

use std::collections::BTreeSet;
use std::rc::Rc;

use campaign::common::tables::Table;
use campaign::content::Content;
use campaign::pipeline::Command;
use campaign::save::Run;
use campaign::state::{Campaign, PersonId};
use campaign::view::sky::{ObjectiveView, ShipView, ships};
use godot::prelude::*;
use kernel::content::SourceName;
use kernel::store::SnapshotReason;
use kernel::text::Text;

use self::announcing::Announcer;
pub use self::commands::{send, send_if_allowed};
use super::character_sheet::CharacterSheet;
use crate::boundary;
use crate::sources::{self, shipped_content};

/// One campaign. [method NewGame.construct] makes one with a leader; `GameState.new()` is a
/// valid empty one. A signal's handler may call straight back into it.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct GameState {
    base: Base<RefCounted>,
    run: Run,
    #[init(val = shipped_content())]
    content: Rc<Content>,
    revision: u64,
    autosave: Option<SnapshotReason>,
    /// The keys of what commands have shown the player since the hall last took them.
    met: BTreeSet<String>,
    /// It is set while this is the session's campaign.
    announcer: Option<Announcer>,
    /// Whether it has been the session's campaign before, or was loaded.
    has_started: bool,
    /// Commands queued by autoplay. While this is `Some`, the sky and the surface run these instead
    /// of reading input and the clock.
    pub autopilot: Option<Vec<Command>>,
    /// The leader's sheet, or null in an empty campaign.
    #[var(get, no_set)]
    sheet: PhantomVar<Option<Gd<CharacterSheet>>>,
    /// The sheet of each named person, the leader first.
    #[var(get, no_set)]
    company: PhantomVar<VarArray>,
    /// How many supplies the company has.
    #[var(get, no_set)]
    supplies: PhantomVar<i64>,
    /// The seed that the world is generated from.
    #[var(get, no_set)]
    world_seed: PhantomVar<i64>,
    /// The ids of the mods that this campaign uses.
    #[var(get, no_set)]
    sources: PhantomVar<VarArray>,
    /// The current day. The first is 1.
    #[var(get, no_set)]
    day: PhantomVar<i64>,
    /// How much ore the company has. Setting a negative amount is refused with a warning.
    #[var(get, set)]
    ore: PhantomVar<i64>,
    /// Where the fleet is. Setting it leaves the fleet at rest there, in the sky.
    #[var(get, set)]
    fleet_position: PhantomVar<Vector2>,
    /// A copy of each visited planet's `{captured, conquered}`, by planet id.
    #[var(get = planet_capture_copy, no_set)]
    planet_capture: PhantomVar<VarDictionary>,
    /// A copy of `{planet_id, structure_id, ore_per_day}` for each structure that produces ore.
    #[var(get = extractors_copy, no_set)]
    extractors: PhantomVar<VarArray>,
    /// A copy of `{id, kind, position}` for each ship that the player can see. `kind` is `hunter`,
    /// `patrol`, `convoy` or `trader`.
    #[var(get = actors_copy, no_set)]
    actors: PhantomVar<VarArray>,
    /// A copy of the battle being fought, or `{}`: `{actor, verdict, party, foes}`, each fighter
    /// `{id, name, health, max_health, intent, is_out}`.
    #[var(get = battle_copy, no_set)]
    battle: PhantomVar<VarDictionary>,
    /// A copy of the story's progress: `{difficulty, objective, clues, pursuit, unrest, event,
    /// fate}`.
    #[var(get = saga_copy, no_set)]
    saga: PhantomVar<VarDictionary>,
}

#[godot_api]
impl GameState {
    /// Emitted after any change other than movement and the ticking of the clock.
    #[signal]
    pub fn changed();

    /// Emitted once for each planet, when its last point is captured.
    #[signal]
    pub fn planet_conquered(planet_id: GString);

    /// Emitted when a structure is built. `planet_id` is `""` for a structure on the ship.
    #[signal]
    pub fn structure_built(structure_id: GString, planet_id: GString);

    #[func]
    fn get_sheet(&self) -> Option<Gd<CharacterSheet>> {
        self.campaign()
            .leader()
            .map(|_| CharacterSheet::of(self.to_gd(), PersonId::LEADER))
    }

    /// Carries out any command, written as its JSON. Returns `{ok, errors}`.
    #[func]
    fn send(&mut self, command: Variant) -> VarDictionary {
        let run = |command| self.run(&command).map_err(|refusal| refusal.text());
        boundary::outcome(boundary::command(&command).and_then(run).err())
    }

    /// Returns a stable hash of the whole state.
    #[func]
    fn digest(&self) -> GString {
        GString::from(&self.campaign().digest())
    }

    #[func]
    fn saga_copy(&self) -> VarDictionary {
        let (saga, objective) = (
            self.campaign().saga(),
            ObjectiveView::new(&self.content, self.campaign()),
        );
        boundary::dictionary([
            ("difficulty", saga.difficulty.as_str().to_variant()),
            ("objective", boundary::tr(&objective.text).to_variant()),
            (
                "clues",
                (self.campaign().company().clues as i64).to_variant(),
            ),
            ("pursuit", saga.pursuit.to_variant()),
            ("unrest", saga.unrest.to_variant()),
            (
                "event",
                saga.encounter
                    .as_ref()
                    .map_or("", |encounter| encounter.event.as_str())
                    .to_variant(),
            ),
            ("fate", boundary::id(saga.fate).to_variant()),
        ])
    }

    #[func]
    fn get_company(&self) -> VarArray {
        let roster = self.campaign().company().roster();
        roster
            .map(|(id, _)| CharacterSheet::of(self.to_gd(), id).to_variant())
            .collect()
    }

    #[func]
    fn get_sources(&self) -> VarArray {
        boundary::strings(self.run.sources().iter().map(|source| &source.id))
    }

    #[func]
    fn get_supplies(&self) -> i64 {
        self.campaign().company().supplies as i64
    }

    #[func]
    fn get_world_seed(&self) -> i64 {
        self.campaign().world_seed()
    }

    #[func]
    fn get_day(&self) -> i64 {
        self.campaign().clock().day() as i64
    }

    #[func]
    fn get_ore(&self) -> i64 {
        self.campaign().ore() as i64
    }

    #[func]
    fn set_ore(&mut self, ore: i64) {
        self.run_or_warn(&Command::SetOre(ore));
    }

    #[func]
    fn get_fleet_position(&self) -> Vector2 {
        boundary::vector(self.campaign().fleet().position)
    }

    #[func]
    fn set_fleet_position(&mut self, position: Vector2) {
        self.run_or_warn(&Command::PlaceFleet(boundary::point(position)));
    }

    #[func]
    fn planet_capture_copy(&self) -> VarDictionary {
        conquest::all_entries(self.campaign())
    }

    #[func]
    fn actors_copy(&self) -> VarArray {
        let describe = |ship: ShipView| {
            boundary::dictionary([
                ("id", ship.id.to_variant()),
                ("kind", ship.kind.id().to_variant()),
                ("position", boundary::vector(ship.position).to_variant()),
            ])
            .to_variant()
        };
        let in_sight = ships(&self.content, self.campaign());
        in_sight.into_iter().map(describe).collect()
    }

    #[func]
    fn battle_copy(&self) -> VarDictionary {
        battle::summary(&self.content, self.campaign())
    }

    #[func]
    fn extractors_copy(&self) -> VarArray {
        conquest::extractors(&self.content, self.campaign())
    }
}

impl GameState {
    /// Wraps a new campaign. No command may have been run on `campaign` yet.
    pub fn begin(campaign: Campaign, content: Rc<Content>) -> Gd<Self> {
        let mut state = Self::new_gd();
        state.bind_mut().run = Run::new(campaign);
        state.bind_mut().run.set_sources(content.sources.clone());
        state.bind_mut().content = content;
        state
    }

    /// Wraps a scenario's campaign, which the hall will ignore.
    pub fn staged(campaign: Campaign, content: Rc<Content>) -> Gd<Self> {
        let mut state = Self::begin(campaign, content);
        state.bind_mut().run.is_staged = true;
        state
    }

    /// Wraps a loaded campaign, and loads those of its mods that are installed.
    pub fn from_saved_run(run: Run) -> Gd<Self> {
        let (mut state, sources) = (Self::new_gd(), run.sources().to_vec());
        state.bind_mut().run = run;
        state.bind_mut().has_started = true;
        state.bind_mut().set_active_sources(sources);
        state
    }

    /// Changes the mods that this campaign uses, and reloads its content.
    pub fn set_active_sources(&mut self, sources: Vec<SourceName>) {
        self.content = sources::content_with_mods(&Vec::from_iter(
            sources.iter().map(|source| source.id.clone()),
        ))
        .0;
        self.run.set_sources(sources);
        self.run.chart_known_worlds(&self.content);
        self.run.adapt_to(&self.content);
        self.emit_changed();
    }

    /// Returns a message that names the campaign's mods that could not be loaded, if there are any.
    pub fn missing_sources(&self) -> Option<Text> {
        self.run.missing_sources(&self.content)
    }

    /// Returns the campaign's current state.
    pub fn campaign(&self) -> &Campaign {
        self.run.campaign()
    }

    /// Returns the campaign in the form that is saved.
    pub fn as_run(&self) -> &Run {
        &self.run
    }

    /// Returns the content that the campaign is played with, mods included.
    pub fn content(&self) -> &Rc<Content> {
        &self.content
    }
}
