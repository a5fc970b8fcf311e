use campaign::view::opening::OpeningView;
use campaign::view::text::ScoreView;
use godot::classes::tween::TransitionType;
use godot::classes::{Button, Control, IControl, InputEvent, Label, ScrollContainer, Tween};
use godot::prelude::*;
use kernel::text;

use crate::api::{GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::ui::{Emblem, Portrait, bind, motion};

const LETTERS_PER_SECOND: f64 = 160.0;

parts! {
    struct Parts {
        portrait: Portrait = "Portrait",
        nameplate: Gd<Label> = "Nameplate",
        lineage: Gd<Label> = "Lineage",
        scores: [ScoreTile; 5] = "Score",
        skills: Gd<Label> = "SkillList",
        traits: Gd<Label> = "TraitList",
        page_count: Gd<Label> = "PageCount",
        emblem: Gd<Emblem> = "PageEmblem",
        heading: Gd<Label> = "PageHeading",
        scroll: Gd<ScrollContainer> = "Scroll",
        narration: Gd<Label> = "Narration",
        previous: Gd<Button> = "Previous",
        skip: Gd<Button> = "Skip",
        #[required]
        next: Gd<Button> = "Next",
    }
}

parts! {
    struct ScoreTile {
        root: Gd<Control> = ".",
        stat: Gd<Label> = "Stat",
        value: Gd<Label> = "Value",
    }
}

/// Shows the narration that starts a campaign, beside a summary of the leader.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct OpeningScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    shown: Option<(Parts, OpeningView)>,
    page: usize,
    typing_tween: Option<Gd<Tween>>,
}

#[godot_api]
impl IControl for OpeningScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl OpeningScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        bind::on_press(&parts.next, &this, |opening| {
            opening.show_page(opening.page + 1)
        });
        bind::on_press(&parts.previous, &this, Self::show_previous_page);
        bind::on_press(&parts.skip, &this, |opening| {
            opening.signals().finished().emit()
        });
        bind::focus(&parts.next);

        let state = self
            .state
            .get_or_insert_with(GameSession::current_or_sample)
            .clone();
        let state = state.bind();
        let view = OpeningView::new(state.content(), state.campaign());
        parts.bind_leader(&view);
        self.shown = Some((parts, view));
        self.show_page(0);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.show_previous_page();
        }
    }
}

#[godot_api]
impl OpeningScreen {
    /// Emitted when the player turns the last page or skips the narration.
    #[signal]
    pub fn finished();
}

impl OpeningScreen {
    fn show_previous_page(&mut self) {
        if let Some(page) = self.page.checked_sub(1) {
            self.show_page(page);
        }
    }

    fn show_page(&mut self, index: usize) {
        let Some((parts, view)) = &self.shown else {
            return;
        };
        if index >= view.pages.len() {
            return self.signals().finished().emit();
        }
        self.page = index;
        parts.bind_page(view, index);

        if let Some(mut unfinished) = self.typing_tween.take() {
            unfinished.kill();
        }
        let seconds = parts.narration.get_text().len() as f64 / LETTERS_PER_SECOND;
        self.typing_tween = motion::animate(
            &parts.narration,
            "visible_ratio",
            (0.0, 1.0),
            seconds,
            TransitionType::LINEAR,
        );
    }
}

impl Parts {
    fn bind_leader(&self, view: &OpeningView) {
        self.portrait
            .bind(view.face.as_ref(), view.emblem.as_deref());
        bind::label(&self.nameplate, &view.name);
        bind::label(&self.lineage, &view.lineage);
        bind::label(&self.skills, &view.skills);
        bind::label(&self.traits, &view.traits);
        bind::slots(
            &self.scores,
            &view.scores,
            |tile| &tile.root,
            ScoreTile::bind,
        );
    }

    fn bind_page(&self, view: &OpeningView, index: usize) {
        let (page, is_last) = (&view.pages[index], index + 1 == view.pages.len());
        let count = text!(
            "{origin} · {page} of {pages}",
            origin = view.origin_name.clone(),
            page = index + 1,
            pages = view.pages.len()
        );
        bind::label(&self.page_count, &count);
        bind::label(&self.heading, &page.heading);
        bind::label(&self.narration, &page.body);
        self.emblem
            .clone()
            .bind_mut()
            .show(&format!("story/{}", page.emblem));
        motion::fade_in(&self.emblem);
        self.scroll.clone().set_v_scroll(0);

        bind::caption(
            &self.next,
            &if is_last {
                text!("Cast off")
            } else {
                text!("Go on")
            },
        );
        bind::visible(&self.previous, index > 0);
        bind::visible(&self.skip, !is_last);
        bind::focus_if_lost(&self.next);
    }
}

impl ScoreTile {
    fn bind(&self, score: &ScoreView) {
        bind::label(&self.stat, &score.abbreviation);
        bind::label(&self.value, &score.value.into());
        bind::name(&self.root, &score.name);
        bind::hint(&self.root, &score.explanation);
        bind::variation(
            &self.root,
            if score.is_primary {
                "DarkTilePrimary"
            } else {
                "DarkTile"
            },
        );
    }
}
