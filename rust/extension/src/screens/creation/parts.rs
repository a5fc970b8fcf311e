//! The nodes of `CharacterCreation.tscn`, and how a view goes into them.

use campaign::person::creation::{Choices, CreationRefusal};
use campaign::view::creation::{
    AbilityCard, CallingCard, CaptainCard, CreationView, EditButton, RaceCard,
};
use godot::classes::text_server::AutowrapMode;
use godot::classes::{Button, Control, Label, LineEdit};
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::parts::parts;
use crate::boundary::tr;
use crate::ui::{Emblem, FaceView, Portrait, bind, motion};

/// The most characters in a card's title that is kept on one line, if it has several words.
const LONGEST_PHRASE: usize = 14;
/// The same for a title of one word.
const LONGEST_WORD: usize = 20;

parts! {
    /// The nodes of the creation screen.
    pub struct Parts {
        portrait: Portrait = "Portrait",
        pub face_steps: [Gd<Button>; 2] = "FaceStep",
        nameplate: Gd<Label> = "Nameplate",
        lineage: Gd<Label> = "Lineage",
        origin_name: Gd<Label> = "OriginName",
        story: Gd<Label> = "Story",
        captain_section: Gd<Control> = "CaptainSection",
        pub captains: [CaptainParts; 3] = "Captain",
        #[required]
        pub races: Vec<RaceParts> = "Race",
        #[required]
        pub callings: Vec<CallingParts> = "Calling",
        calling_blurb: Gd<Label> = "CallingBlurb",
        calling_plays: Gd<Label> = "CallingPlays",
        calling_detail: Gd<Label> = "CallingDetail",
        count: Gd<Label> = "Count",
        #[required]
        pub pool: Vec<Gd<Button>> = "Pool",
        bonus_section: Gd<Control> = "BonusSection",
        pub bonus: [Gd<Button>; 9] = "Bonus",
        points: Gd<Label> = "Points",
        pub reroll: Gd<Button> = "Reroll",
        pub seed_edit: Gd<LineEdit> = "SeedEdit",
        pub copy_seed: Gd<Button> = "CopySeed",
        pub paste_seed: Gd<Button> = "PasteSeed",
        pub abilities: [AbilityParts; 5] = "Ab",
        pub name_edit: Gd<LineEdit> = "NameEdit",
        pub suggest_name: Gd<Button> = "SuggestName",
        pub spell_name: Gd<Button> = "SpellName",
        pub random: Gd<Button> = "Random",
        pub back: Gd<Button> = "Back",
        #[required]
        pub enter: Gd<Button> = "Enter",
        error: Gd<Label> = "Error",
    }
}

parts! {
    /// The nodes of a ready captain's card.
    pub struct CaptainParts {
        pub root: Gd<Button> = ".",
        face: Gd<FaceView> = "Face",
        title: Gd<Label> = "Title",
        lineage: Gd<Label> = "Lineage",
        blurb: Gd<Label> = "Blurb",
    }
}

parts! {
    /// The nodes of a race's card.
    pub struct RaceParts {
        pub root: Gd<Button> = ".",
        title: Gd<Label> = "Title",
        blurb: Gd<Label> = "Blurb",
        traits: Gd<Label> = "Trait",
        tag: Gd<Label> = "Tag",
    }
}

parts! {
    /// The nodes of a calling's card.
    pub struct CallingParts {
        pub root: Gd<Button> = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        stat: Gd<Label> = "Stat",
    }
}

parts! {
    /// The nodes of an attribute's card.
    pub struct AbilityParts {
        root: Gd<Control> = ".",
        reading: Gd<Control> = "Reading",
        stat: Gd<Label> = "Stat",
        tag: Gd<Label> = "Tag",
        value: Gd<Label> = "Value",
        rolled: Gd<Label> = "Rolled",
        pub minus: Gd<Button> = "Minus",
        pub plus: Gd<Button> = "Plus",
    }
}

impl Parts {
    /// Shows the whole view.
    pub fn bind(&self, view: &CreationView, choices: &Choices) {
        self.portrait
            .bind(view.face.as_ref(), view.emblem.as_deref());
        bind::slots(&self.face_steps, &view.face_steps, |step| step, bind_choice);
        for (label, text) in [
            (&self.nameplate, &view.nameplate),
            (&self.lineage, &view.lineage),
            (&self.origin_name, &view.origin_name),
            (&self.story, &view.story),
            (&self.calling_blurb, &view.calling_blurb),
            (&self.calling_detail, &view.calling_detail),
            (&self.count, &view.count),
            (&self.points, &view.points),
        ] {
            bind::label(label, text);
        }
        bind::optional(&self.calling_plays, &view.calling_plays);
        bind::visible(&self.captain_section, !view.captains.is_empty());
        bind::slots(
            &self.captains,
            &view.captains,
            |card| &card.root,
            CaptainParts::bind,
        );
        bind::slots(&self.races, &view.races, |card| &card.root, RaceParts::bind);
        bind::slots(
            &self.callings,
            &view.callings,
            |card| &card.root,
            CallingParts::bind,
        );
        bind::slots(&self.pool, &view.pool, |chip| chip, bind_chip);
        bind::slots(&self.bonus, &view.bonus, |chip| chip, bind_chip);
        bind::visible(&self.bonus_section, !view.bonus.is_empty());
        bind::slots(
            &self.abilities,
            &view.abilities,
            |card| &card.root,
            AbilityParts::bind,
        );
        bind::hint(&self.reroll, &view.reroll_hint);

        bind::field(&self.name_edit, &choices.name);
        bind::field(&self.seed_edit, &choices.seed.to_string());
        self.bind_enter(view);
    }

    /// Focuses the first ready captain, or the first race if the origin allows no captain.
    pub fn focus_first(&self) {
        if self.captain_section.is_visible() {
            bind::focus(&self.captains[0].root);
        } else if let Some(race) = self.races.first() {
            bind::focus(&race.root);
        }
    }

    /// Shows a message under the Enter button until the next change.
    pub fn show_message(&self, message: &Text, is_refusal: bool) {
        bind::label(&self.error, message);
        bind::variation(&self.error, if is_refusal { "Refusal" } else { "Accent" });
    }

    fn bind_enter(&self, view: &CreationView) {
        let refusal = view.refusal.as_ref();
        let line = refusal.map_or_else(|| view.ready_text.clone(), CreationRefusal::text);
        self.show_message(&line, refusal.is_some());
        bind::disable_if_refused(
            &self.enter,
            refusal.map(CreationRefusal::text),
            Text::default(),
        );
    }
}

impl CaptainParts {
    fn bind(&self, card: &CaptainCard) {
        FaceView::show(&self.face, card.face.as_ref());
        bind::label(&self.title, &card.name);
        bind::label(&self.lineage, &card.lineage);
        bind::label(&self.blurb, &card.blurb);
        bind::name(&self.root, &card.name);
        bind::hint(&self.root, &card.hint);
        self.root.clone().set_pressed_no_signal(card.chosen);
    }
}

impl RaceParts {
    /// Shows a race.
    pub fn bind(&self, card: &RaceCard) {
        bind_choice(&self.root, &card.choice);
        bind_title(&self.title, &card.choice.label);
        bind::label(&self.blurb, &card.blurb);
        bind::label(&self.traits, &card.traits);
        bind::visible(&self.tag, card.choice.chosen);
    }
}

impl CallingParts {
    /// Shows a calling.
    pub fn bind(&self, card: &CallingCard) {
        bind_choice(&self.root, &card.choice);
        bind_title(&self.title, &card.choice.label);
        bind::label(&self.stat, &card.primary);
        self.emblem.clone().bind_mut().show(&card.emblem);
    }
}

impl AbilityParts {
    fn bind(&self, card: &AbilityCard) {
        let score = &card.score;
        let value = score.value.into();
        if self.value.get_text() != tr(&value) {
            motion::pop(&self.value);
        }
        bind::label(&self.value, &value);
        bind::label(&self.stat, &score.abbreviation);
        bind::label(&self.rolled, &card.rolled);
        bind::name(&self.reading, &score.name);
        bind::hint(&self.reading, &score.explanation);
        bind::visible(&self.tag, score.is_primary);
        bind::variation(
            &self.root,
            if score.is_primary {
                "PrimaryCard"
            } else {
                "ParchmentCard"
            },
        );
        bind_choice(&self.minus, &card.minus);
        bind_choice(&self.plus, &card.plus);
    }
}

/// A short name widens its card, so that no word is broken. A long one would crowd out the others.
fn bind_title(title: &Gd<Label>, name: &Text) {
    bind::label(title, name);
    let shown = title.get_text();
    let is_long = shown.len() > LONGEST_WORD || shown.len() > LONGEST_PHRASE && shown.contains(" ");
    title.clone().set_autowrap_mode(if is_long {
        AutowrapMode::WORD_SMART
    } else {
        AutowrapMode::OFF
    });
}

fn bind_chip(chip: &Gd<Button>, choice: &EditButton) {
    bind::caption(chip, &choice.label);
    bind_choice(chip, choice);
}

fn bind_choice(button: &Gd<Button>, choice: &EditButton) {
    bind::name(button, &choice.label);
    bind::hint(button, &choice.hint);
    let mut button = button.clone();
    button.set_disabled(!choice.enabled);
    button.set_pressed_no_signal(choice.chosen);
}
