//! Starts a battle, and adds fighters to it.

use kernel::effects::GrantKind;
use serde::{Deserialize, Serialize};

use super::context::BattleContext;
use super::posts::Posts;
use super::{Battlefield, Edges, edges};
use crate::common::board::{BOARD_SIZE, Cell, PlaceSet, Side};
use crate::common::motion::MotionState;
use crate::common::refusal::BattleRefusal;
use crate::common::streams::Stream;
use crate::common::tables::{Channel, MAX_DANGER, MAX_FOES};
use crate::common::unbounded::Unbounded;
use crate::content::{
    ArenaDef, ArenaId, Catalogue, Content, FoeDef, FoeId, Goal, ObjectiveId, Role, StatusId,
    Trigger,
};
use crate::state::{
    Battle, BattleCause, Campaign, CommandContext, Event, Fighter, FighterEvent, FighterId,
    FighterKind, Objective, ObjectiveState, PersonId,
};

/// First turns fall at random within this many ticks. The surprised side also waits
/// `SURPRISE_DELAY`.
const OPENING_SPAN: i64 = 40;
const SURPRISE_DELAY: u32 = 45;
/// The limit on summons into the slots of beaten foes, so that a battle can't go on for ever.
const MAX_REPLACEMENTS: usize = 100;
/// A party with this sense is never surprised.
const SCENT: &str = "scent";

/// Whom a battle is against, where, and for what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleSetup {
    pub foes: Vec<FoeId>,
    pub danger: u32,
    /// Without an arena, the board is bare.
    #[serde(default)]
    pub arena: Option<ArenaId>,
    #[serde(default)]
    pub objective: Option<ObjectiveId>,
}

impl BattleSetup {
    /// A battle on a bare board, which is won by beating the foes.
    pub fn plain(foes: Vec<FoeId>, danger: u32) -> Self {
        Self {
            foes,
            danger,
            arena: None,
            objective: None,
        }
    }

    /// Moves the battle to an arena, whose own foes and objective replace these if it has any.
    pub fn on(mut self, content: &Content, arena: &ArenaDef) -> Self {
        self.arena = Some(arena.id.clone());
        if arena.is_a_set_piece() {
            self.objective.clone_from(&arena.objective);
        }
        if !arena.foes.is_empty() {
            self.foes = Vec::from_iter(arena.foes.iter().map(|post| post.foe.clone()));
            // The objective brings its officer, who takes the cell that was drawn for him.
            let officer = self.officer(content);
            let drawn = self.foes.iter().position(|foe| Some(foe) == officer);
            if let Some(index) = drawn.filter(|_| self.foes.len() > 1) {
                self.foes.remove(index);
            }
        }
        self
    }

    fn officer<'a>(&self, content: &'a Content) -> Option<&'a FoeId> {
        match &content
            .battle
            .objectives
            .by_id(self.objective.as_ref()?)?
            .goal
        {
            Goal::Beat(kind) => Some(kind),
            _ => None,
        }
    }

    /// Lists the foes who take the field, with any whom the objective adds first.
    pub fn roster<'a>(&self, content: &'a Content) -> Vec<&'a FoeDef> {
        let foes = self.officer(content).into_iter().chain(&self.foes);
        foes.filter_map(|id| content.battle.foes.by_id(id))
            .take(MAX_FOES)
            .collect()
    }
}

pub(crate) fn check(
    content: &Content,
    campaign: &Campaign,
    setup: &BattleSetup,
) -> Result<(), BattleRefusal> {
    campaign.leader().ok_or(BattleRefusal::NoParty)?;
    if !(1..=MAX_FOES).contains(&setup.foes.len())
        || !(1..=MAX_DANGER as u32).contains(&setup.danger)
    {
        return Err(BattleRefusal::BadSetup);
    }
    let known = &content.battle;
    if let Some(id) = setup.foes.iter().find(|id| known.foes.by_id(id).is_none()) {
        return Err(BattleRefusal::UnknownFoe(id.to_string()));
    }
    let arena = setup
        .arena
        .as_ref()
        .filter(|id| known.arenas.iter().all(|arena| arena.id != **id));
    let objective = setup
        .objective
        .as_ref()
        .filter(|id| known.objectives.by_id(id).is_none());
    let unknown = arena
        .map(ToString::to_string)
        .or(objective.map(ToString::to_string));
    unknown.map_or(Ok(()), |id| Err(BattleRefusal::UnknownSetting(id)))
}

pub(crate) fn begin(
    context: &mut CommandContext,
    cause: BattleCause,
    setup: &BattleSetup,
    edges: &Edges,
) {
    edges::set_support(context, true);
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
        danger: setup.danger,
        stepped_from: None,
        features: Vec::new(),
        arena: setup.arena.clone(),
        objective: setup.objective.clone().map(|id| Objective {
            id,
            state: ObjectiveState::Open,
            turns_worked: 0,
        }),
        reinforcements: edges.reinforcements(),
        now: 0,
        fighters: Vec::new(),
        actor: FighterId(0),
        turns: 0,
        failed_escapes: 0,
        is_bribe_spurned: false,
        ore_before: Unbounded(context.campaign().ore()),
        annals_before: context.campaign().saga().annals.len(),
        replaced: Vec::new(),
        ending: None,
    };
    context.emit(Event::BattleBegan(battle.into()));
    BattleContext::new(context, Stream::Battle).take_the_field(setup, edges, is_surprised);
}

/// How a foe comes onto the board.
#[derive(Clone, Copy, Default)]
struct Entry {
    is_flanked: bool,
    /// The cell that the arena gives it.
    post: Option<Cell>,
    /// The cells that the arena keeps for others.
    reserved: PlaceSet,
}

impl Battlefield<'_, '_> {
    /// Returns the free cell that best suits a new foe. `slot`'s old foe does not count. A side
    /// that is flanked faces the wrong way, so its back rank is in front.
    fn entry_cell(self, foe: &FoeDef, slot: FighterId, entry: Entry) -> Option<Cell> {
        let board = self.board();
        let others = || self.side(Side::Foes).filter(move |&id| id != slot);
        let is_free = |cell: &Cell| {
            board.obstacle_at(cell.on(Side::Foes)).is_none()
                && others().all(|id| self.fighter(id).cell != *cell)
        };
        let is_behind_a_guard = |cell: &Cell| {
            let is_guard = |id| self.foe(id).is_some_and(|other| other.role == Role::Guard);
            others().any(|id| is_guard(id) && self.fighter(id).cell.lane() == cell.lane())
        };
        let rank = if entry.is_flanked {
            BOARD_SIZE - 1 - foe.role.rank()
        } else {
            foe.role.rank()
        };
        Cell::all().filter(is_free).min_by_key(|cell| {
            let in_lane = others()
                .filter(|&id| self.fighter(id).cell.lane() == cell.lane())
                .count();
            (
                entry.post != Some(*cell),
                entry.reserved.contains(cell.on(Side::Foes)),
                board.feature_at(cell.on(Side::Foes)).is_some(),
                cell.rank().abs_diff(rank),
                !is_behind_a_guard(cell),
                in_lane,
            )
        })
    }
}

impl BattleContext<'_, '_> {
    fn take_the_field(
        &mut self,
        setup: &BattleSetup,
        edges: &Edges,
        is_surprised: bool,
    ) -> Option<()> {
        let field = self.field()?;
        let (content, campaign) = (field.content, field.campaign);
        let mut dice = Stream::Arena.dice_at(campaign.world_seed(), &[campaign.battles().into()]);
        let (objective, arena) = (
            field.objective(),
            field.arena().filter(|_| setup.arena.is_some()),
        );
        let mut posts = arena.map_or_else(Posts::default, |arena| Posts::of(content, arena));
        let mut formation = campaign.company().formation_with(content, edges.ally);
        posts.make_room(&mut formation);
        for (id, cell) in formation {
            self.add_person(id, cell, if is_surprised { SURPRISE_DELAY } else { 0 });
        }
        if let Some((objective, _)) = objective {
            self.scatter_around(posts.reserved(), &objective.features, Some(&mut dice))?;
        }
        let flank = edges.flank_delay();
        let wait = flank + if is_surprised { 0 } else { SURPRISE_DELAY };
        let roster = setup.roster(content).into_iter().map(|foe| &foe.id);
        for kind in roster.chain(edges.extra_foes()).take(MAX_FOES) {
            let entry = Entry {
                is_flanked: flank > 0,
                post: posts.claim(kind),
                reserved: posts.reserved(),
            };
            self.add_foe(kind, wait, entry);
        }
        for (feature, place) in arena.iter().flat_map(|arena| arena.fixed_features()) {
            // The objective's own feature is never covered over.
            if self.field()?.board().feature_at(place).is_none() {
                self.leave_feature(feature, PlaceSet::from_iter([place]))?;
            }
        }
        let foes = Vec::from_iter(self.field()?.standing(Side::Foes));
        self.begin_phases()?;
        if let Some(arena) = arena {
            self.scatter(&arena.features, Some(&mut dice))?;
        }
        self.apply_edges(edges, &mut dice)?;
        foes.into_iter().try_for_each(|id| self.choose_intent(id))?;
        self.fire_for_party(Trigger::Start, None)?;
        self.run_until_choice()
    }

    pub(super) fn summon(&mut self, kind: &FoeId) -> Option<()> {
        match self.add_foe(kind, SURPRISE_DELAY, Entry::default()) {
            Some(id) => self.choose_intent(id),
            None => Some(()),
        }
    }

    fn add_person(&mut self, id: PersonId, cell: Cell, wait: u32) -> Option<()> {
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
            cell,
            wait,
            &statuses,
        )
    }

    /// Adds a foe, and returns `None` if there is no free slot or cell.
    fn add_foe(&mut self, kind: &FoeId, wait: u32, entry: Entry) -> Option<FighterId> {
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
            field.entry_cell(foe, id, entry)?,
            wait,
            &foe.statuses,
        )?;
        Some(id)
    }

    fn add_fighter(
        &mut self,
        id: FighterId,
        kind: FighterKind,
        cell: Cell,
        wait: u32,
        statuses: &[StatusId],
    ) -> Option<()> {
        let now = self.field()?.battle.now;
        self.emit(
            id,
            FighterEvent::Joined(Fighter::new(kind, cell, now).into()),
        );
        statuses
            .iter()
            .try_for_each(|status| self.add_status(id, status))?;
        let rolled = self.rolls.between(1, OPENING_SPAN);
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
