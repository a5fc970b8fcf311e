//! Who is met, and how a battle begins.

use kernel::dice::Dice;
use kernel::effects::GrantKind;

use super::perform::Bout;
use super::{Battle, Cause, Fighter, FighterId, Hindrance, Incident, MOST_FOES, Who};
use crate::content::{Catalogue, Content, FoeDef, SKY};
use crate::motion::Mover;
use crate::people::{Channel, PersonId};
use crate::pipeline::{Event, Turn};
use crate::sky::{Chunk, HIGHEST_DANGER, Planet};
use crate::state::Campaign;
use crate::streams::Stream;

/// Of this many points in a row, the last is left unguarded.
const POINTS_PER_GAP: usize = 3;
const FIRST_THREAT: u32 = 2;
const AMBUSH_CHANCE: i64 = 6;
const AMBUSH_THREAT_PER_DANGER: u32 = 3;
/// How late the first turns come: everyone's within this span, and the unready after a further wait.
const OPENING_SPAN: i32 = 40;
const UNREADY_WAIT: u32 = 45;
/// With this sense, an ambush is smelled coming.
const SCENT: &str = "scent";

/// Who stands at a point now. They are the same at every visit until they are beaten or bought.
pub fn guards<'a>(
    content: &'a Content,
    campaign: &Campaign,
    planet: &Planet,
    point: usize,
) -> Vec<&'a FoeDef> {
    let is_open = campaign
        .holding(&planet.id())
        .is_some_and(|it| it.is_open(point));
    let last = campaign
        .holding(&planet.id())
        .map_or(planet.capture_points as usize, |it| it.captured.len())
        - 1;
    if let Some(stronghold) = campaign
        .saga()
        .stronghold_at(content, planet.chunk)
        .filter(|_| point == last && !is_open)
    {
        return stronghold
            .foes
            .iter()
            .filter_map(|id| content.battle.foes.by_id(id))
            .take(MOST_FOES)
            .collect();
    }
    if is_open || point % POINTS_PER_GAP == POINTS_PER_GAP - 1 {
        return Vec::new();
    }
    let mut dice = Stream::Guards.dice_at(
        campaign.world_seed(),
        &[planet.chunk.x, planet.chunk.y, point as i64],
    );
    // The first fight of all is one to learn on.
    let threat = if (planet.chunk, point) == (Chunk::START, 0) {
        FIRST_THREAT
    } else {
        planet.garrison()
    };
    band(content, &mut dice, &planet.kind.id, planet.danger, threat)
}

/// True if the point had guards, and a battle has begun.
pub(crate) fn meet_guards(turn: &mut Turn, planet: &Planet, point: usize) -> bool {
    let guards = guards(turn.content, turn.campaign(), planet, point);
    let is_met = !guards.is_empty() && turn.campaign().leader().is_some();
    if is_met {
        begin(
            turn,
            Cause::Guards {
                planet: planet.chunk,
                point,
            },
            &ids(&guards),
            planet.danger,
        );
    }
    is_met
}

/// True if the fleet has been ambushed.
pub(crate) fn risk_ambush(turn: &mut Turn) -> bool {
    let campaign = turn.campaign();
    let mut dice =
        Stream::Ambush.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    let chance = (AMBUSH_CHANCE + turn.outlook().event_risk / 4).clamp(1, 30) as u32;
    if !campaign
        .leader()
        .is_some_and(|it| it.luck().betrays(&mut dice, chance))
    {
        return false;
    }
    let danger = Chunk::holding(campaign.fleet().position).danger();
    let foes = band(
        turn.content,
        &mut dice,
        SKY,
        danger,
        AMBUSH_THREAT_PER_DANGER * danger - 1,
    );
    if !foes.is_empty() {
        begin(turn, Cause::Ambush, &ids(&foes), danger);
    }
    !foes.is_empty()
}

/// Foes found in `place`, whose threats add up to `threat` or as near as can be.
pub fn band<'a>(
    content: &'a Content,
    dice: &mut Dice,
    place: &str,
    danger: u32,
    threat: u32,
) -> Vec<&'a FoeDef> {
    let is_local = |foe: &&FoeDef| {
        foe.found.iter().any(|it| it == place) && u32::from(foe.least_danger) <= danger
    };
    let locals: Vec<_> = content.battle.foes.iter().filter(is_local).collect();
    let (mut band, mut left): (Vec<&FoeDef>, _) = (Vec::new(), threat);
    while band.len() < MOST_FOES {
        let mut fitting: Vec<_> = locals
            .iter()
            .copied()
            .filter(|it| u32::from(it.threat) <= left)
            .collect();
        // Small fry would leave a large guard under strength, and three alike make a dull fight.
        let share = left / (MOST_FOES - band.len()) as u32;
        let suits = |foe: &&FoeDef| {
            u32::from(foe.threat) >= share && band.iter().filter(|it| it.id == foe.id).count() < 2
        };
        if fitting.iter().any(suits) {
            fitting.retain(suits);
        }
        let Some(&foe) = dice.pick(&fitting) else {
            break;
        };
        left -= u32::from(foe.threat);
        band.push(foe);
    }
    band
}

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

fn ids(foes: &[&FoeDef]) -> Vec<String> {
    foes.iter().map(|it| it.id.clone()).collect()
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
        let worn = person
            .gear
            .iter()
            .filter(|it| it.is_worn && !it.is_broken());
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
            field
                .side(true)
                .find(|&it| field.fighter(it).is_out && it != field.battle.actor)?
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
