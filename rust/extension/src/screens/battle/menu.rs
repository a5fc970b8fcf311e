use campaign::view::battle::menu_status;
use campaign::view::battle::menu_status::{ATTACK, MenuAction};
use campaign::view::face::Face;
use godot::classes::{Button, Control, IMarginContainer, MarginContainer};
use godot::prelude::*;

use super::menu_data;
use super::menu_entry::MenuEntry;
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::ui::{FaceView, bind};

parts! {
    struct Parts {
        #[required]
        wide: Gd<MenuEntry> = "Wide",
        entries: [Gd<MenuEntry>; 4] = "Entry",
        actor: Option<Gd<Button>> = "Actor",
        face: Option<Gd<FaceView>> = "Face",
        badge: Option<Gd<Control>> = "Badge",
    }
}

/// The menu of battle commands. It is the root of `RetroList.tscn` and of `RadialMenu.tscn`.
#[derive(GodotClass)]
#[class(init, tool, base = MarginContainer)]
pub struct BattleMenu {
    base: Base<MarginContainer>,
    #[init(val = Callbacks::of(&base).ready(Self::ready))]
    _callbacks: Callbacks<Self>,
    parts: Option<Parts>,
    /// The action in each slot. The first slot is the wide one.
    slot_actions: [Option<MenuAction>; 5],
}

#[godot_api]
impl IMarginContainer for BattleMenu {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl BattleMenu {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        for (place, entry) in parts.all().enumerate() {
            bind::on_press(entry, &this, move |menu| menu.choose(|at, _| at == place));
        }
        if let Some(actor) = &parts.actor {
            bind::on_press(actor, &this, |menu| {
                menu.choose(|_, action| action.id == ATTACK)
            });
        }
        self.parts = Some(parts);
        if self.slot_actions.iter().any(Option::is_some) {
            self.bind();
        }
    }
}

#[godot_api]
impl BattleMenu {
    /// Emitted when the player picks an action. It is never emitted for a disabled one.
    #[signal]
    pub fn chosen(id: GString);

    /// Works out which menu entries are usable. It takes `{foes_left, powers: [{mp, reason}],
    /// goods: [{role, card}], potions: [{qty, reason}]}` and returns `{tackle, powers, goods}`,
    /// each of which is `{enabled, note}`.
    #[func]
    fn status(input: Variant) -> VarDictionary {
        menu_data::status_dictionary(&menu_status::status(&menu_data::input(&input)))
    }

    /// Returns a copy of `actions` with the notes and disabled states of `status`, and with
    /// `attack` made full width. A list without `attack` comes back unchanged.
    #[func]
    fn apply_status(actions: Variant, status: Variant) -> VarArray {
        menu_data::with_status(&actions, &status)
    }

    /// Shows up to five actions, each `{id, label, icon}` and optionally `note`, `disabled` and
    /// `full_width`.
    #[func]
    fn set_actions(&mut self, actions: Variant) {
        self.present(menu_data::actions(&actions));
    }
}

impl BattleMenu {
    /// Lays `actions` out in the menu's slots and shows them.
    pub fn present(&mut self, mut actions: Vec<MenuAction>) {
        let is_crowded = actions.len() >= self.slot_actions.len();
        let wide = actions
            .iter()
            .position(|action| action.full_width)
            .or(is_crowded.then_some(0));
        let wide = wide.map(|place| actions.remove(place));
        let mut places = [wide].into_iter().chain(actions.into_iter().map(Some));
        self.slot_actions = std::array::from_fn(|_| places.next().flatten());
        self.bind();
    }

    /// Shows the face of the fighter whose turn it is, if this menu has a place for it.
    pub fn show_actor(&self, face: Option<&Face>) {
        if let Some(view) = self.parts.as_ref().and_then(|parts| parts.face.as_ref()) {
            FaceView::show(view, face);
        }
    }

    /// Returns the button of the action `id`, or else the first button.
    pub fn entry(&self, id: &str) -> Option<Gd<MenuEntry>> {
        let shown = || {
            Some(
                self.parts
                    .as_ref()?
                    .all()
                    .zip(&self.slot_actions)
                    .filter_map(|(entry, action)| Some((entry, action.as_ref()?))),
            )
        };
        let (entry, _) = shown()?
            .find(|(_, action)| action.id == id)
            .or(shown()?.next())?;
        Some(entry.clone())
    }

    /// Returns the id of the usable action that `control` stands for.
    pub fn action_of(&self, control: &Gd<Control>) -> Option<String> {
        let parts = self.parts.as_ref()?;
        let is_portrait = parts
            .actor
            .as_ref()
            .is_some_and(|actor| actor.instance_id() == control.instance_id());
        let mut actions = parts
            .all()
            .zip(&self.slot_actions)
            .filter_map(|(entry, action)| Some((entry, action.as_ref()?)));
        let (_, action) = actions.find(|(entry, action)| {
            entry.instance_id() == control.instance_id() || is_portrait && action.id == ATTACK
        })?;
        (!action.disabled).then(|| action.id.clone())
    }

    fn bind(&self) {
        let Some(parts) = &self.parts else { return };
        for (entry, action) in parts.all().zip(&self.slot_actions) {
            bind::visible(entry, action.is_some());
            action
                .iter()
                .for_each(|action| MenuEntry::present(entry, action));
        }
        let tackle = self
            .slot_actions
            .iter()
            .flatten()
            .find(|action| action.id == ATTACK && !action.disabled);
        parts
            .badge
            .iter()
            .for_each(|badge| bind::visible(badge, tackle.is_some()));
        if let Some(mut actor) = parts.actor.clone() {
            actor.set_disabled(tackle.is_none());
            bind::hint(
                &actor,
                &tackle.map(|action| action.hint.clone()).unwrap_or_default(),
            );
        }
    }

    fn choose(&mut self, is_wanted: impl Fn(usize, &MenuAction) -> bool) {
        let mut slot_actions = self
            .slot_actions
            .iter()
            .enumerate()
            .filter_map(|(place, action)| Some((place, action.as_ref()?)));
        if let Some((_, action)) =
            slot_actions.find(|&(place, action)| is_wanted(place, action) && !action.disabled)
        {
            let id = GString::from(&action.id);
            self.signals().chosen().emit(&id);
        }
    }
}

impl Parts {
    fn all(&self) -> impl Iterator<Item = &Gd<MenuEntry>> {
        [&self.wide].into_iter().chain(&self.entries)
    }
}
