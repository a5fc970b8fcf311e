//! Starts a battle, and adds fighters to it.

use kernel::effects::GrantKind;

use super::context::BattleContext;
use crate::common::motion::MotionState;
use crate::common::refusal::BattleRefusal;
use crate::common::tables::{Channel, MAX_DANGER, MAX_FOES};
use crate::common::unbounded::Unbounded;
use crate::content::{Catalogue, Content, FoeId, StatusId};
use crate::state::{
    Battle, BattleCause, Campaign, CommandContext, Event, Fighter, FighterEvent, FighterId,
    FighterKind, PersonId, Side,
};

/// First turns fall at random within this many ticks. The surprised side also waits
/// `SURPRISE_DELAY`.
const OPENING_SPAN: i32 = 40;
const SURPRISE_DELAY: u32 = 45;
/// The limit on summons into the slots of beaten foes, so that a battle can't go on for ever.
const MAX_REPLACEMENTS: usize = 100;
/// A party with this sense is not surprised by an ambush.
const SCENT: &str = "scent";

pub(crate) fn check(
    content: &Content,
    campaign: &Campaign,
    foes: &[FoeId],
    danger: u32,
) -> Result<(), BattleRefusal> {
    campaign.leader().ok_or(BattleRefusal::NoParty)?;
    if !(1..=MAX_FOES).contains(&foes.len()) || !(1..=MAX_DANGER as u32).contains(&danger) {
        return Err(BattleRefusal::BadSetup);
    }
    let unknown = foes
        .iter()
        .find(|id| content.battle.foes.by_id(id).is_none());
    unknown.map_or(Ok(()), |id| Err(BattleRefusal::UnknownFoe(id.to_string())))
}

pub(crate) fn begin(context: &mut CommandContext, cause: BattleCause, foes: &[FoeId], danger: u32) {
    context.emit(Event::Moved(MotionState::at(
        context.campaign().player_motion().position,
    )));
    let party = context.campaign().company().party();
    let has_scent = |&id: &PersonId| {
        context
            .person(id)
            .is_some_and(|(_, stats)| stats.resolved.has(GrantKind::Sense, SCENT))
    };
    let is_surprised = cause.surprises_party() && !party.iter().any(has_scent);
    let battle = Battle {
        cause,
        danger,
        now: 0,
        fighters: Vec::new(),
        actor: FighterId(0),
        turns: 0,
        failed_escapes: 0,
        is_bribe_spurned: false,
        ore_before: Unbounded(context.campaign().ore()),
        replaced: Vec::new(),
        ending: None,
    };
    context.emit(Event::BattleBegan(battle.into()));
    let mut battle_context = BattleContext::new(context);
    for id in party {
        battle_context.add_person(id, if is_surprised { SURPRISE_DELAY } else { 0 });
    }
    for kind in foes {
        battle_context.add_foe(kind, if is_surprised { 0 } else { SURPRISE_DELAY });
    }
    for id in Vec::from_iter(
        battle_context
            .field()
            .into_iter()
            .flat_map(|field| field.standing(Side::Foes)),
    ) {
        battle_context.choose_intent(id);
    }
    battle_context.run_until_choice();
}

impl BattleContext<'_, '_> {
    pub(super) fn summon(&mut self, kind: &FoeId) -> Option<()> {
        match self.add_foe(kind, SURPRISE_DELAY) {
            Some(id) => self.choose_intent(id),
            None => Some(()),
        }
    }

    fn add_person(&mut self, id: PersonId, wait: u32) -> Option<()> {
        let field = self.field()?;
        let person = field.campaign.company().person(id)?;
        let worn = person.gear.iter().filter(|item| item.is_equipped());
        let statuses: Vec<_> = worn
            .filter_map(|item| {
                field
                    .content
                    .people
                    .items
                    .by_id(&item.kind)?
                    .bestows
                    .clone()
            })
            .collect();
        let progress = person
            .skills
            .iter()
            .map(|(&skill, progress)| (skill, progress.progress))
            .collect();
        let kind = FighterKind::Person {
            id,
            deeds: person.history.len(),
            progress,
        };
        self.add_fighter(
            FighterId(field.battle.fighters.len()),
            kind,
            wait,
            &statuses,
        )
    }

    /// Adds a foe, and returns `None` if there is no free slot.
    fn add_foe(&mut self, kind: &FoeId, wait: u32) -> Option<FighterId> {
        let field = self.field()?;
        let foe = field.content.battle.foes.by_id(kind)?;
        let id = if field.side(Side::Foes).count() < MAX_FOES {
            FighterId(field.battle.fighters.len())
        } else {
            let is_vacant =
                |&slot: &FighterId| field.fighter(slot).is_out && slot != field.battle.actor;
            field
                .side(Side::Foes)
                .find(is_vacant)
                .filter(|_| field.battle.replaced.len() < MAX_REPLACEMENTS)?
        };
        self.add_fighter(
            id,
            FighterKind::Foe {
                kind: foe.id.clone(),
                wounds: 0,
                has_fled: false,
            },
            wait,
            &foe.statuses,
        )?;
        Some(id)
    }

    fn add_fighter(
        &mut self,
        id: FighterId,
        kind: FighterKind,
        wait: u32,
        statuses: &[StatusId],
    ) -> Option<()> {
        let now = self.field()?.battle.now;
        self.emit(id, FighterEvent::Joined(Fighter::new(kind, now).into()));
        statuses
            .iter()
            .try_for_each(|status| self.add_status(id, status))?;
        let rolled = self.dice.between(1, OPENING_SPAN);
        let field = self.field()?;
        // The leader opens every battle, so that no blow falls before the player has seen the stage.
        let is_leader = field.fighter(id).person() == Some(PersonId::LEADER);
        let next = if is_leader {
            now
        } else {
            now + wait + field.at_speed(id, Channel::MoveSpeed, rolled)
        };
        self.emit(id, FighterEvent::Scheduled(next));
        Some(())
    }
}
