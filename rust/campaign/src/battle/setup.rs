//! How a battle begins, and how each fighter takes a place in it.

use kernel::effects::GrantKind;

use super::context::Bout;
use crate::common::motion::Mover;
use crate::common::refusal::Hindrance;
use crate::common::tables::{Channel, HIGHEST_DANGER, MOST_FOES};
use crate::content::{Catalogue, Content};
use crate::state::{
    Battle, Campaign, Cause, Event, Fighter, FighterId, Incident, PersonId, Turn, Who,
};

/// How late the first turns come: everyone's within this span, and the unready after a further wait.
const OPENING_SPAN: i32 = 40;
const UNREADY_WAIT: u32 = 45;
/// Foes that call more foes run out of them in the end.
const MOST_REPLACEMENTS: usize = 100;
/// With this sense, an ambush is smelled coming.
const SCENT: &str = "scent";

pub(crate) fn check(
    content: &Content,
    campaign: &Campaign,
    foes: &[String],
    danger: u32,
) -> Result<(), Hindrance> {
    campaign.leader().ok_or(Hindrance::NoParty)?;
    if !(1..=MOST_FOES).contains(&foes.len()) || !(1..=HIGHEST_DANGER as u32).contains(&danger) {
        return Err(Hindrance::BadMuster);
    }
    let unknown = foes
        .iter()
        .find(|id| content.battle.foes.by_id(id).is_none());
    unknown.map_or(Ok(()), |id| Err(Hindrance::UnknownFoe(id.clone())))
}

pub(crate) fn begin(turn: &mut Turn, cause: Cause, foes: &[String], danger: u32) {
    turn.emit(Event::Moved(Mover::at(turn.campaign().steered().position)));
    let party = turn.campaign().company().party();
    let has_scent = |&id: &PersonId| {
        turn.person(id)
            .is_some_and(|(_, stats)| stats.resolved.has(GrantKind::Sense, SCENT))
    };
    let is_surprised = cause == Cause::Ambush && !party.iter().any(has_scent);
    let battle = Battle {
        cause,
        danger,
        now: 0,
        fighters: Vec::new(),
        actor: FighterId(0),
        turns: 0,
        failed_escapes: 0,
        is_bribe_spurned: false,
        ore_before: turn.campaign().ore(),
        replaced: Vec::new(),
        ending: None,
    };
    turn.emit(Event::BattleBegan(battle.into()));
    let mut bout = Bout::new(turn);
    for id in party {
        bout.enlist(id, if is_surprised { UNREADY_WAIT } else { 0 });
    }
    for kind in foes {
        bout.join(kind, if is_surprised { 0 } else { UNREADY_WAIT });
    }
    for id in Vec::from_iter(
        bout.field()
            .into_iter()
            .flat_map(|field| field.standing(true)),
    ) {
        bout.intend(id);
    }
    bout.run_the_clock();
}

impl Bout<'_, '_> {
    pub(super) fn summon(&mut self, kind: &str) -> Option<()> {
        match self.join(kind, UNREADY_WAIT) {
            Some(id) => self.intend(id),
            None => Some(()),
        }
    }

    fn enlist(&mut self, id: PersonId, wait: u32) -> Option<()> {
        let field = self.field()?;
        let person = field.campaign.company().person(id)?;
        let worn = person.gear.iter().filter(|it| it.is_equipped());
        let statuses: Vec<_> = worn
            .filter_map(|it| field.content.people.items.by_id(&it.kind)?.bestows.clone())
            .collect();
        let progress = person
            .skills
            .iter()
            .map(|(&skill, track)| (skill, track.progress))
            .collect();
        let who = Who::Person {
            id,
            deeds: person.history.len(),
            progress,
        };
        self.place(FighterId(field.battle.fighters.len()), who, wait, &statuses)
    }

    /// Nothing if there is no room on the stage.
    fn join(&mut self, kind: &str, wait: u32) -> Option<FighterId> {
        let field = self.field()?;
        let foe = field.content.battle.foes.by_id(kind)?;
        let id = if field.side(true).count() < MOST_FOES {
            FighterId(field.battle.fighters.len())
        } else {
            let is_vacant =
                |&place: &FighterId| field.fighter(place).is_out && place != field.battle.actor;
            field
                .side(true)
                .find(is_vacant)
                .filter(|_| field.battle.replaced.len() < MOST_REPLACEMENTS)?
        };
        self.place(
            id,
            Who::Foe {
                kind: foe.id.clone(),
                wounds: 0,
                has_fled: false,
            },
            wait,
            &foe.statuses,
        )?;
        Some(id)
    }

    fn place(&mut self, id: FighterId, who: Who, wait: u32, statuses: &[String]) -> Option<()> {
        let now = self.field()?.battle.now;
        self.emit(id, Incident::Joined(Fighter::new(who, now).into()));
        statuses
            .iter()
            .try_for_each(|status| self.bestow(id, status))?;
        let rolled = self.dice.between(1, OPENING_SPAN);
        let field = self.field()?;
        // The leader opens every battle, so that no blow falls before the player has seen the stage.
        let is_leader = field.fighter(id).person() == Some(PersonId::LEADER);
        let next = if is_leader {
            now
        } else {
            now + wait + field.at_speed(id, Channel::MoveSpeed, rolled)
        };
        self.emit(id, Incident::Scheduled(next));
        Some(())
    }
}
