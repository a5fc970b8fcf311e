//! Tells the session what happens in the campaign that is being played, so that it emits its
//! signals. A sample, a preview or a simulated copy has no session, and tells no one.

use std::collections::VecDeque;

use campaign::common::tables::Table;
use campaign::view::happenings::{Combatant, Happening};
use godot::prelude::*;

use super::GameState;
use crate::api::GameSession;
use crate::api::character_sheet::CharacterSheet;
use crate::boundary;

/// The happenings that scripts have not yet been told of.
pub struct Announcer {
    session: Gd<GameSession>,
    pub(super) waiting: VecDeque<Happening>,
    /// While a battle's screen is playing moves back, this is how many blows it has shown that are
    /// still waiting. Nothing after them is told.
    blows_shown: Option<usize>,
    /// A handler's own commands are announced after it returns, so that all hear the same order.
    is_announcing: bool,
}

impl Announcer {
    fn next_due(&mut self) -> Option<Happening> {
        if let Some(blows) = &mut self.blows_shown {
            let is_blow = matches!(self.waiting.front()?, Happening::Blow { .. });
            *blows = blows.checked_sub(1)? + usize::from(!is_blow);
        }
        self.waiting.pop_front()
    }
}

impl GameState {
    /// Starts announcing to `session`, first that the campaign has started or been loaded.
    pub fn join_session(&mut self, session: Gd<GameSession>) {
        self.announcer = Some(Announcer {
            session: session.clone(),
            waiting: VecDeque::from_iter(Happening::battle_under_way(self.campaign())),
            blows_shown: None,
            is_announcing: true,
        });
        let (this, is_new) = (
            self.to_gd(),
            !std::mem::replace(&mut self.has_started, true),
        );
        let reentrant = self.base_mut();
        if is_new {
            session.signals().campaign_started().emit(&this);
        } else {
            session.signals().campaign_loaded().emit(&this);
        }
        drop(reentrant);
        self.announce_all_due();
    }

    /// Stops announcing.
    pub fn leave_session(&mut self) {
        self.announcer = None;
    }

    /// Holds announcements back, until the player has seen what they are about.
    pub fn hold_announcements(&mut self) {
        if let Some(announcer) = &mut self.announcer {
            announcer.blows_shown.get_or_insert(0);
        }
    }

    /// Announces the next `count` blows of those that are held back.
    pub fn announce_blows(&mut self, count: usize) {
        let announcer = self.announcer.as_mut();
        if let Some(blows) = announcer.and_then(|announcer| announcer.blows_shown.as_mut()) {
            *blows += count;
        }
        self.announce();
    }

    /// Announces all that was held back, and holds back no more.
    pub fn release_announcements(&mut self) {
        if let Some(announcer) = &mut self.announcer {
            announcer.blows_shown = None;
        }
        self.announce();
    }

    /// Announces whatever is due, unless this is a call from the handler of an announcement.
    pub(super) fn announce(&mut self) {
        let announcer = self.announcer.as_ref();
        if announcer.is_some_and(|announcer| !announcer.is_announcing) {
            self.announce_all_due();
        }
    }

    fn announce_all_due(&mut self) {
        // A handler may end the session's use of this campaign.
        while let Some(announcer) = &mut self.announcer {
            let next = announcer.next_due();
            announcer.is_announcing = next.is_some();
            let session = Some(announcer.session.clone()).filter(Gd::is_instance_valid);
            match session.zip(next) {
                Some((session, happening)) => self.emit_happening(&session, happening),
                None => return,
            }
        }
    }

    fn emit_happening(&mut self, session: &Gd<GameSession>, happening: Happening) {
        let (this, signals) = (self.to_gd(), &mut session.signals());
        let [attacker, target] = match &happening {
            Happening::Blow {
                attacker, target, ..
            } => [attacker.as_ref(), Some(target)].map(|fighter| self.describe(fighter)),
            _ => Default::default(),
        };
        let _reentrant = self.base_mut();
        match happening {
            Happening::BattleStarted(foes) => {
                let foe_ids = boundary::strings(foes.iter().map(|foe| foe.as_str()));
                signals.battle_started().emit(&foe_ids)
            }
            Happening::Blow { damage, .. } => {
                signals.blow_landed().emit(&attacker, &target, damage)
            }
            Happening::BattleEnded(verdict) => signals.battle_ended().emit(verdict.id()),
            Happening::ChoiceMade {
                event,
                choice,
                is_success,
            } => signals
                .choice_made()
                .emit(event.as_str(), choice as i64, is_success),
            Happening::DayBegan(day) => signals.day_began().emit(day as i64),
            Happening::Recruited(person) => {
                let sheet = CharacterSheet::of(this, person);
                signals.person_recruited().emit(&sheet)
            }
            Happening::CampaignEnded(fate) => signals.campaign_ended().emit(fate.id()),
        }
    }

    fn describe(&self, fighter: Option<&Combatant>) -> VarDictionary {
        let Some(Combatant { id, who }) = fighter else {
            return VarDictionary::new();
        };
        let (name, foe) = (who.name(&self.content, self.campaign()), who.foe());
        let foe_id = foe.as_ref().map_or("", |foe| foe.as_str());
        boundary::dictionary([
            ("id", (id.0 as i64).to_variant()),
            ("name", boundary::tr(&name).to_variant()),
            ("is_foe", foe.is_some().to_variant()),
            ("foe_id", foe_id.to_variant()),
        ])
    }
}
