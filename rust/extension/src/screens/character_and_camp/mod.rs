//! The character screen and the camp screen, which share the class `Folio`. Each shows the roster
//! beside pages of entries, and an entry opens a detail sheet with its actions.

mod comparison;
mod detail;
mod page_top;
mod pages;
mod roster;

use campaign::common::motion::Course;
use campaign::company::Order;
use campaign::pipeline::Command;
use campaign::state::{Event, PersonEvent, PersonId};
use campaign::view::pages::{Entry, Page, PersonView, search};
use godot::classes::{Button, Control, IControl, InputEvent, Label, LineEdit, ScrollContainer};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use self::detail::{DetailParts, DetailSheet};
use self::page_top::{IntroductionPanel, LineupPanel, LineupParts};
use self::pages::PageColumns;
use self::roster::RosterPanel;
use crate::api::{self, GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{Part, parts};
use crate::boundary::{enum_property, translate};
use crate::ui::bind;

parts! {
    struct Parts {
        roster_panel: RosterPanel = ".",
        tabs: [Gd<Button>; 8] = "Tab",
        scroll: Gd<ScrollContainer> = "Scroll",
        introduction: Option<IntroductionPanel> = "Introduction",
        lineup: Option<LineupParts> = "Lineup",
        #[required]
        columns: [Gd<Control>; 2] = "Column",
        search: Gd<LineEdit> = "Search",
        news: Gd<Label> = "News",
        #[required]
        close: Gd<Button> = "Close",
        #[required]
        detail: DetailParts = "Detail",
    }
}

/// Which of its two screens a [`Folio`] is.
#[derive(Clone, Copy, Default, PartialEq, GodotConvert, Export)]
#[godot(via = i64)]
pub enum FolioKind {
    #[default]
    Character,
    Camp,
}

enum_property!(FolioKind);

/// The character screen or the camp screen, depending on [member kind].
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct Folio {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    /// Which screen this is: 0 for the character screen, and 1 for camp.
    #[export]
    pub kind: FolioKind,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    #[init(val = PersonId::LEADER)]
    person: PersonId,
    tab: usize,
    open: Option<ReadyState>,
}

/// The state of the screen once its nodes are ready.
struct ReadyState {
    parts: Parts,
    state: Gd<GameState>,
    lineup: Option<LineupPanel>,
    pages: PageColumns,
    detail: DetailSheet,
    shown: Page,
    page_views: Vec<Page>,
    /// The revision and the hour that the pages were built for. Choosing a person clears it.
    page_views_key: Option<(u64, u64)>,
    /// The orders behind the detail's buttons.
    detail_orders: Vec<Order>,
}

#[godot_api]
impl IControl for Folio {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl Folio {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let state = self
            .state
            .get_or_insert_with(GameSession::current_or_sample)
            .clone();
        if self.kind == FolioKind::Camp {
            api::send_if_allowed(
                self,
                &state,
                &[Command::TakeOff, Command::Steer(Course::Hold)],
            );
        }

        for (index, tab) in parts.tabs.iter().enumerate() {
            bind::on_press(tab, &this, move |screen| screen.show_tab(index));
        }
        for (index, place) in parts.roster_panel.roster.iter().enumerate() {
            bind::on_press(&place.root, &this, move |screen| screen.select_place(index));
        }
        let heads = parts.lineup.iter().flat_map(|lineup| &lineup.table.heads);
        for (index, head) in heads.skip(1).enumerate() {
            bind::on_press(&head.choose, &this, move |screen| {
                screen.open_candidate(index)
            });
        }
        for (index, action) in parts.detail.buttons.iter().enumerate() {
            bind::on_press(action, &this, move |screen| screen.on_action_pressed(index));
        }
        parts
            .search
            .signals()
            .text_changed()
            .connect_other(&this, |screen: &mut Self, _| screen.refresh());
        bind::on_press(&parts.close, &this, |screen| {
            screen.signals().closed().emit()
        });
        bind::optional(&parts.news, &Text::default());
        bind::focus(&parts.tabs[0]);

        self.open = Some(ReadyState {
            lineup: parts.lineup.as_ref().map(LineupPanel::new),
            pages: PageColumns::new(&parts.columns),
            detail: DetailSheet::new(parts.detail.clone()),
            shown: Page::default(),
            page_views: Vec::new(),
            page_views_key: None,
            detail_orders: Vec::new(),
            parts,
            state,
        });
        self.refresh();
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let count = self
            .open
            .as_ref()
            .map_or(1, |open| open.page_views.len().max(1));
        if bind::take_cancel(&self.base(), &event) {
            self.signals().closed().emit();
        } else if event.is_action_pressed("next_page") {
            self.show_tab((self.tab + 1) % count);
        } else if event.is_action_pressed("previous_page") {
            self.show_tab((self.tab + count - 1) % count);
        }
    }
}

#[godot_api]
impl Folio {
    /// Emitted when the player closes the screen, or a battle begins.
    #[signal]
    pub fn closed();
}

impl Folio {
    fn show_tab(&mut self, tab: usize) {
        self.tab = tab;
        if let Some(open) = &mut self.open {
            open.parts.search.set_text("");
            open.parts.scroll.set_v_scroll(0);
            open.parts.tabs.get(tab).into_iter().for_each(bind::focus);
        }
        self.refresh();
    }

    /// Selects whoever has this place in the roster, which leaves out those who are absent.
    fn select_place(&mut self, place: usize) {
        let person = self.open.as_ref().and_then(|open| {
            let state = open.state.bind();
            let (id, _) = state.campaign().company().roster().nth(place)?;
            Some(id)
        });
        self.select_person(person.unwrap_or(PersonId::LEADER));
    }

    fn select_person(&mut self, person: PersonId) {
        self.person = person;
        // A press on the one already chosen has toggled their button off.
        self.open
            .iter_mut()
            .for_each(|open| open.page_views_key = None);
        self.refresh();
    }

    fn refresh(&mut self) {
        let this = self.to_gd();
        let Some(open) = &mut self.open else { return };
        let state = open.state.bind();
        // Building the pages runs every preview, so they are kept while the player changes tab or
        // searches.
        let page_views_key = Some((state.revision(), state.campaign().clock().hours()));
        if std::mem::replace(&mut open.page_views_key, page_views_key) != page_views_key {
            let subject = PersonView::new(state.content(), state.campaign(), self.person);
            open.page_views = subject
                .as_ref()
                .map_or_else(Vec::new, |subject| match self.kind {
                    FolioKind::Character => subject.sheet_pages(),
                    FolioKind::Camp => subject.camp_pages(),
                });
            open.parts.roster_panel.bind(&state, subject.as_ref());
        }
        let pages = &open.page_views;

        let query = open.parts.search.get_text().to_string();
        let is_searching = !query.trim().is_empty();
        bind::slots(
            &open.parts.tabs,
            pages,
            |tab| tab,
            |tab, page| bind::caption(tab, &page.title),
        );
        for (index, tab) in open.parts.tabs.iter_mut().enumerate() {
            tab.set_pressed_no_signal(index == self.tab && !is_searching);
        }
        open.shown = match pages.get(self.tab) {
            Some(page) if !is_searching => page.clone(),
            _ => search(pages, &query, &translate),
        };
        if let Some(panel) = &open.parts.introduction {
            panel.bind(state.content(), open.shown.introduction.as_ref());
        }
        if let Some(panel) = &mut open.lineup {
            panel.bind(state.content(), open.shown.lineup.as_ref());
        }
        open.pages.bind(&open.shown, &this);
    }

    /// Opens the detail of one row.
    fn open_detail(&mut self, column: usize, section: usize, row: usize) {
        self.open_entry(|page| {
            let section = page.sections.get(section + column * page.column_break())?;
            section.entries.get(row)
        });
    }

    /// Opens the detail of one of those in the lineup.
    fn open_candidate(&mut self, index: usize) {
        self.open_entry(|page| page.lineup.as_ref()?.section.entries.get(index));
    }

    fn open_entry(&mut self, find: impl FnOnce(&Page) -> Option<&Entry>) {
        let Some(open) = &mut self.open else { return };
        let Some(entry) = find(&open.shown) else {
            return;
        };
        open.detail_orders = entry
            .actions
            .iter()
            .map(|action| action.order.clone())
            .collect();
        open.detail.open(&open.state.bind(), self.person, entry);
    }

    fn on_action_pressed(&mut self, action: usize) {
        let order = self
            .open
            .as_ref()
            .and_then(|open| open.detail_orders.get(action).cloned());
        order.into_iter().for_each(|order| self.send_order(order));
    }

    /// Sends an order, shows its result or refusal, and closes the detail sheet.
    pub fn send_order(&mut self, order: Order) {
        let Some(open) = &self.open else { return };
        let mut state = open.state.clone();
        let outcome = {
            let _reentrant = self.base_mut();
            state.bind_mut().run(&Command::Order(order))
        };
        let news = outcome.map_or_else(
            |refusal| refusal.text(),
            |events| describe_events(&state.bind(), &events),
        );
        self.select_person(self.person);
        if let Some(open) = &mut self.open {
            bind::optional(&open.parts.news, &news);
            open.detail.close();
            // The order may have removed the row that had the focus.
            bind::focus_if_lost(&open.parts.close);
        }
        // A hunter has boarded while the order took its time.
        if state.bind().campaign().is_interrupted() {
            self.signals().closed().emit();
        }
    }
}

/// Describes what an order did: the new time, if any passed, and the last few entries that it added
/// to anyone's history.
fn describe_events(state: &GameState, events: &[Event]) -> Text {
    const MOST: usize = 3;
    let deeds = events.iter().rev().filter_map(|event| match event {
        Event::Person(id, PersonEvent::Recorded(_, deed)) => {
            Some((state.campaign().company().person(*id)?, deed.clone()))
        }
        Event::Recruited(person) => Some((&**person, person.history.first()?.1.clone())),
        _ => None,
    });
    let lines = deeds.take(MOST).map(|(person, deed)| {
        text!(
            "{name}: {deed}",
            name = person.name(),
            deed = deed.text(&state.content().people)
        )
    });
    let clock = state.campaign().clock();
    let took_time = events
        .iter()
        .any(|event| matches!(event, Event::TimePassed { .. }));
    let now = took_time.then(|| {
        text!(
            "It is now {hour}, day {day}.",
            hour = clock.hour_text(),
            day = clock.day()
        )
    });
    Text::join(" ", now.into_iter().chain(lines))
}
