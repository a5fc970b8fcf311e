use campaign::view::battle::menu_status::{ButtonStyle, MenuAction};
use godot::builtin::Side;
use godot::classes::{
    Button, Control, IButton, InputEvent, InputEventMouseMotion, Label, TextureRect, Timer,
};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::boundary::{editor, tr};
use crate::theme::{colour_of, cursor_of, cursor_size_of};
use crate::ui::{Emblem, bind};

/// The opacity of a disabled pill's fill, ring and icon.
const FADED: f32 = 0.45;

parts! {
    struct Parts {
        label: Gd<Label> = "Label",
        note: Gd<Label> = "Note",
        plate: Option<Gd<Control>> = "Plate",
        icon: Option<Gd<Emblem>> = "Icon",
        cursor: Option<Gd<TextureRect>> = "Cursor",
        cursor_timer: Option<Gd<Timer>> = "Linger",
    }
}

/// A row of the retro list, or a pill of the radial menu. Its scene decides which, by the nodes it has.
#[derive(GodotClass)]
#[class(init, tool, base = Button)]
pub struct MenuEntry {
    base: Base<Button>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .gui_input(Self::gui_input)
        .draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    parts: Option<Parts>,
}

#[godot_api]
impl IButton for MenuEntry {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl MenuEntry {
    fn ready(&mut self) {
        self.parts = Parts::of(&self.to_gd());
        self.grow_to_fit_text();
        // The timer is a child, so it goes with the row and can't outlive it.
        if let Some(mut cursor_timer) = self
            .parts
            .as_ref()
            .and_then(|parts| parts.cursor_timer.clone())
        {
            cursor_timer.connect("timeout", &self.base().callable("queue_redraw"));
            self.base_mut()
                .connect("pressed", &cursor_timer.callable("start"));
        }
    }

    /// The focus follows the mouse, so that there is one cursor.
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if event.try_cast::<InputEventMouseMotion>().is_ok() {
            bind::focus(&self.to_gd());
        }
    }

    /// A button is drawn again whenever it is hovered, focused or pressed.
    fn draw(&mut self) {
        let Some(Parts {
            cursor: Some(mut cursor),
            cursor_timer,
            ..
        }) = self.parts.clone()
        else {
            return;
        };
        let base = self.base();
        let is_timer_running = cursor_timer.is_some_and(|timer| !timer.is_stopped());
        cursor.set_visible(base.has_focus() || base.is_pressed() || is_timer_running);
        cursor.set_texture(cursor_of(&base).as_ref());
        cursor.set_custom_minimum_size(cursor_size_of(&base));
        cursor.set_self_modulate(colour_of(&base, Tone::Accent));
    }

    /// Large text or a long translation may need more than the authored size.
    fn grow_to_fit_text(&self) {
        let this = self.to_gd();
        let label = self
            .parts
            .as_ref()
            .map(|parts| parts.label.clone().upcast::<Control>());
        let content = std::iter::successors(label, |ancestor| ancestor.get_parent_control())
            .find(|ancestor| ancestor.get_parent() == Some(this.clone().upcast()));
        let Some(content) = content.filter(|_| !editor::is_running()) else {
            return;
        };
        let authored = this.get_custom_minimum_size();
        let padding = Vector2::new(
            content.get_offset(Side::LEFT) - content.get_offset(Side::RIGHT),
            0.0,
        );
        content
            .clone()
            .signals()
            .minimum_size_changed()
            .connect_other(&this, move |entry: &mut Self| {
                let needed = content.get_combined_minimum_size() + padding;
                entry
                    .base_mut()
                    .set_custom_minimum_size(authored.coord_max(needed));
            });
    }

    /// Shows `action` on the button.
    pub fn present(entry: &Gd<Self>, action: &MenuAction) {
        let mut button = entry.clone().upcast::<Button>();
        button.set_disabled(action.disabled);
        bind::name(&button, &action.label);
        bind::hint(
            &button,
            &Text::join(
                " ",
                [action.hint.clone()]
                    .into_iter()
                    .chain(action.hint.is_empty().then(|| action.note.clone())),
            ),
        );
        let state = action.disabled.then(|| text!("Unavailable"));
        button.set_accessibility_description(&tr(&Text::join(
            ": ",
            state.into_iter().chain([action.note.clone()]),
        )));

        let Some(parts) = entry.bind().parts.clone() else {
            return;
        };
        bind::label(&parts.label, &action.label);
        bind::variation(
            &parts.label,
            if action.disabled {
                "CommandDim"
            } else {
                "Command"
            },
        );
        bind::optional(&parts.note, &action.note);
        let alpha = if action.disabled { FADED } else { 1.0 };
        if let Some(plate) = &parts.plate {
            bind::variation(
                plate,
                match action.button_style() {
                    ButtonStyle::Plain => "Pill",
                    ButtonStyle::Accent => "PillAccent",
                    ButtonStyle::Good => "PillGood",
                    ButtonStyle::Danger => "PillDanger",
                },
            );
            bind::opacity(plate, alpha);
        }
        if let Some(mut icon) = parts.icon {
            icon.bind_mut().show(&format!("commands/{}", action.icon));
            bind::opacity(&icon, alpha);
        }
    }
}
