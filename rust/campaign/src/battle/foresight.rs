//! Looks ahead by running the real rules on a copy of the campaign, so that what the screen
//! promises and what happens can't differ. It never rolls the real dice.

use super::context::{BattleContext, Rolls};
use super::{BattleCommand, Battlefield};
use crate::common::board::{Place, PlaceSet, Side};
use crate::state::{BoardEvent, Campaign, CommandContext, Event, FighterEvent, FighterId, MoveId};

/// How a rehearsal takes the dice to fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// Everything hits, for the least that it can.
    LowestDamage,
    /// Everything hits, for the most that it can.
    HighestDamage,
    /// Whatever can miss does.
    Miss,
}

/// What would come of a command.
pub struct Rehearsal {
    /// The campaign just after it, before anyone else's turn.
    pub after: Campaign,
    pub events: Vec<Event>,
}

/// One foe's next move, as it will land if the party does nothing more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blow {
    pub foe: FighterId,
    pub ticks: u32,
    /// Whether it lands before the actor's next turn.
    pub is_imminent: bool,
    /// The cells that it lands on, with any burst that it sets off.
    pub places: PlaceSet,
    /// What it would do to the actor on one of those cells.
    pub damage_to_actor: i64,
    pub results: Vec<BlowResult>,
}

/// What a blow does to one fighter or feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlowResult {
    /// The fighter, or `None` for a feature.
    pub victim: Option<FighterId>,
    /// Where the victim is now.
    pub place: Place,
    pub damage: i64,
    pub is_fatal: bool,
}

impl Battlefield<'_, '_> {
    /// Tries a command that has passed its check. With `lands_at_once`, a slow move does not wait.
    pub fn rehearse(
        self,
        command: &BattleCommand,
        assumption: Assumption,
        lands_at_once: bool,
    ) -> Rehearsal {
        let mut after = self.campaign.clone();
        let mut context = CommandContext::new(self.content, &mut after);
        let rolls = match assumption {
            Assumption::LowestDamage => Rolls::Lowest,
            Assumption::HighestDamage => Rolls::Highest,
            Assumption::Miss => Rolls::Missing,
        };
        let (mut rules, actor) = (
            BattleContext::with_rolls(&mut context, rolls),
            self.battle.actor,
        );
        rules.carry_out_command(command);
        if lands_at_once
            && rules
                .field()
                .is_some_and(|field| field.is_winding_up(actor))
        {
            rules.act_on_intent(actor);
        }
        if !matches!(command, BattleCommand::Step(_)) {
            rules.settle();
        }
        let events = context.into_events();
        Rehearsal { after, events }
    }

    /// Lists the foes' next hostile moves, in the order in which they land.
    pub fn forecast(self) -> Vec<Blow> {
        let mut copy = self.campaign.clone();
        let mut context = CommandContext::new(self.content, &mut copy);
        let mut rules = BattleContext::with_rolls(&mut context, Rolls::Lowest);
        let actor = self.battle.actor;
        let actor_next = self.next_turn_after_this(actor);
        if self.fighter(actor).intent.is_none() {
            rules.emit(actor, FighterEvent::Scheduled(actor_next));
        }
        let order = rules
            .field()
            .map(Battlefield::turn_order)
            .unwrap_or_default();
        order
            .into_iter()
            .filter_map(|id| rules.foresee(self, id, actor_next))
            .collect()
    }

    /// Returns the tick of a fighter's next turn. One who is choosing now is taken to Tackle.
    fn next_turn_after_this(self, id: FighterId) -> u32 {
        let fighter = self.fighter(id);
        let is_choosing =
            fighter.next == self.battle.now && !fighter.is_foe() && fighter.intent.is_none();
        let tackle = &self.content.battle.basics.tackle;
        self.next_choice_of(id)
            + if is_choosing {
                self.recovery(id, &MoveId::Tackle, tackle)
            } else {
                0
            }
    }
}

impl BattleContext<'_, '_> {
    /// Takes one fighter's turn, in which a party member does nothing, and returns a foe's blow.
    fn foresee(&mut self, present: Battlefield, id: FighterId, actor_next: u32) -> Option<Blow> {
        let fighter = self.field()?.fighter(id);
        let (tick, side) = (fighter.next, fighter.side());
        if fighter.is_out || side == Side::Party && fighter.intent.is_some() {
            return None;
        }
        self.begin_turn(id);
        self.expire_statuses()?;
        let can_act = self.start_turn(id)?;
        if side == Side::Party || self.field()?.fighter(id).is_out {
            return None;
        }
        let field = self.field()?;
        let intended = field.intended_move(id);
        let odds = intended.map(|(_, action)| field.odds(id, action, present.battle.actor));
        let mut blow = Blow {
            foe: id,
            ticks: tick.saturating_sub(present.battle.now),
            is_imminent: tick < actor_next,
            places: PlaceSet::default(),
            damage_to_actor: odds.and_then(|odds| odds.damage).unwrap_or_default().0,
            results: Vec::new(),
        };
        if !can_act {
            // Earlier blows have felled the party. This one still lands if the player escapes those.
            blow.places = present.intended_impact(&present.board(), id)?.places;
            return Some(blow).filter(|blow| !blow.places.is_empty());
        }
        let first_event = self.context.events().len();
        self.act_on_intent(id);
        for event in &self.context.events()[first_event..] {
            blow.record(present, event);
        }
        // Where it steps to matters to the blows that come after.
        self.step_and_choose(id);
        (!blow.places.is_empty()).then_some(blow)
    }
}

impl Blow {
    fn record(&mut self, present: Battlefield, event: &Event) {
        let fighter = |id: FighterId| Some((Some(id), present.battle.fighters.get(id.0)?.place()));
        let (whom, damage, is_fatal) = match *event {
            Event::Board(BoardEvent::Struck(places)) => {
                return self.places = self.places.iter().chain(places.iter()).collect();
            }
            Event::Battle(id, FighterEvent::Harmed { amount, .. }) => (fighter(id), amount, false),
            Event::Battle(id, FighterEvent::Fell | FighterEvent::Plunged) => (fighter(id), 0, true),
            Event::Battle(id, FighterEvent::Trampled) => (fighter(id), 0, false),
            Event::Board(BoardEvent::FeatureHarmed(place, amount)) => {
                (Some((None, place)), amount, false)
            }
            Event::Board(BoardEvent::FeatureBroke(place)) => (Some((None, place)), 0, true),
            _ => return,
        };
        let Some((victim, place)) = whom else { return };
        match self
            .results
            .iter_mut()
            .find(|result| (result.victim, result.place) == (victim, place))
        {
            Some(result) => {
                result.damage += damage;
                result.is_fatal |= is_fatal;
            }
            None => self.results.push(BlowResult {
                victim,
                place,
                damage,
                is_fatal,
            }),
        }
    }
}
