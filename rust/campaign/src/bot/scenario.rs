//! Starts a campaign in a given situation, so that a designer can try something out.

use std::borrow::Borrow;

use kernel::content::did_you_mean;
use kernel::text;
use kernel::text::Text;
use serde::Deserialize;

use super::{Bot, trial};
use crate::battle::{BattleSetup, spawn};
use crate::common::tables::{CampaignEnding, MAX_PARTY_SIZE};
use crate::content::{
    ArenaId, CallingId, Catalogue, Consequence, Content, FigureDraft, FigureId, FoeId, GoodId,
    ItemId, ObjectiveId, PlanetKindId, RaceId, ShipId, StoryEventId, TechniqueId, WorldId,
};
use crate::pipeline;
use crate::pipeline::Command;
use crate::state::{BattleResult, Campaign, CommandContext, PersonEvent, PersonId, Rehearsal};
use crate::story::{consequence, rehearsal};
use crate::worldgen::{Chunk, Planet};

/// How far from the start a planet of the wanted kind is looked for.
const FARTHEST_CHUNK: i64 = 60;

/// A situation to start in. Whatever is left out is as in a new campaign from the seed.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    /// The ids of the mods to play with.
    pub sources: Vec<String>,
    pub seed: i64,
    pub race: Option<RaceId>,
    pub calling: Option<CallingId>,
    /// Whether the game opens on the creation screen, with the leader as its draft. Only the keys
    /// above, and `ship`, then apply.
    pub creation: bool,
    pub ship: Option<ShipId>,
    /// The bot plays until this day, or to the end of the campaign, before the rest is set up.
    pub day: u8,
    pub ore: u32,
    /// Items to put in the hold.
    pub items: Vec<ItemId>,
    /// Goods to carry, and techniques for the leader to bring in place of their own.
    pub goods: Vec<GoodId>,
    pub techniques: Vec<TechniqueId>,
    /// The company lands on the nearest planet of this kind.
    pub planet: Option<PlanetKindId>,
    /// The company lands on this hand-laid world.
    pub world: Option<WorldId>,
    /// How many strangers join the leader, up to a full party.
    pub companions: u8,
    /// If there are any, a battle against them begins at `danger`.
    pub foes: Vec<FoeId>,
    pub danger: u32,
    /// The ground of that battle. If left out, the board is bare. With no `foes`, a battle begins on
    /// it all the same, against its own foes or some that are picked for it.
    pub arena: Option<ArenaId>,
    pub objective: Option<ObjectiveId>,
    /// The figure that the foes are drawn as, once [`Self::dress`] has been called.
    pub figure: Option<FigureId>,
    /// A story event to begin in.
    pub event: Option<StoryEventId>,
    /// If given, the rest of that event's story follows it without any sailing or waiting.
    pub rehearsal: Option<Rehearsal>,
    /// Story flags to begin with.
    pub flags: Vec<String>,
    /// How many perks the leader has to choose.
    pub perks: u8,
    /// The style to show the game in. The player's own choice stays stored.
    pub style: Option<String>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            sources: Vec::new(),
            seed: 8_675_309,
            race: None,
            calling: None,
            creation: false,
            ship: None,
            day: 1,
            ore: 0,
            items: Vec::new(),
            goods: Vec::new(),
            techniques: Vec::new(),
            planet: None,
            world: None,
            companions: 0,
            foes: Vec::new(),
            danger: 1,
            arena: None,
            objective: None,
            figure: None,
            event: None,
            rehearsal: None,
            flags: Vec::new(),
            perks: 0,
            style: None,
        }
    }
}

impl Scenario {
    /// Has the scenario's foes drawn as its `figure`, so that any figure can be seen in a battle. A
    /// piece, such as a weapon, is shown on a person.
    pub fn dress(&self, content: &mut Content) {
        let battle = &mut content.battle;
        let draft = (self.figure.as_ref()).and_then(|id| FigureDraft::open(&battle.figures, id));
        let Some(draft) = draft else { return };
        let id = FigureId::new("scenario:figure");
        battle.figures.push(draft.copy(id.clone()));
        for foe in (battle.foes.iter_mut()).filter(|foe| self.foes.contains(&foe.id)) {
            (foe.figure, foe.tone) = (Some(id.clone()), None);
            foe.phases.iter_mut().for_each(|phase| phase.figure = None);
        }
    }

    /// Builds the campaign that the scenario describes.
    ///
    /// # Errors
    ///
    /// Fails with a message if an id is unknown, the character is not allowed, no such planet is
    /// near, or a setup command is refused.
    pub fn start(&self, content: &Content) -> Result<Campaign, Text> {
        require_known(
            &self.sources,
            content.sources.iter().map(|source| &source.id),
        )?;
        require_known(
            &self.items,
            content.people.items.iter().map(|item| &item.id),
        )?;
        require_known(
            &self.planet,
            content.planet_kinds.iter().map(|kind| &kind.id),
        )?;
        require_known(&self.world, content.worlds.iter().map(|world| &world.id))?;
        require_known(
            &self.arena,
            content.battle.arenas.iter().map(|arena| &arena.id),
        )?;
        require_known(&self.foes, content.battle.foes.iter().map(|foe| &foe.id))?;
        require_known(
            &self.figure,
            content.battle.figures.iter().map(|figure| &figure.id),
        )?;
        require_known(
            &self.event,
            content.saga.events.iter().map(|event| &event.id),
        )?;
        require_known(&self.style, content.styles.iter().map(|style| &style.id))?;
        require_known(&self.race, content.races.iter().map(|race| &race.id))?;
        require_known(
            &self.calling,
            content.callings.iter().map(|calling| &calling.id),
        )?;
        let mut campaign = trial::start(
            content,
            self.seed,
            self.race.as_ref(),
            self.calling.as_ref(),
        )
        .ok_or_else(|| text!("The default origin does not allow that character."))?;
        require_known(&self.ship, content.ships.iter().map(|ship| &ship.id))?;
        if let Some(ship) = self.ship.clone() {
            pipeline::run(content, &mut campaign, &Command::SetShip(ship))
                .map_err(|refusal| refusal.text())?;
        }
        let mut bot = Bot::default();
        trial::play(content, &mut campaign, |campaign| {
            let is_there = campaign.clock().day() >= self.day.into()
                && !campaign.is_interrupted()
                && campaign.landing().is_none();
            (!is_there).then(|| bot.next(content, campaign))?
        });
        let mut context = CommandContext::new(content, &mut campaign);
        for _ in 0..usize::from(self.companions).min(MAX_PARTY_SIZE - 1) {
            consequence::apply_consequence(&mut context, PersonId::LEADER, &Consequence::Recruit);
        }
        self.equip(&mut context)?;
        let mut commands = vec![Command::SetOre(campaign.ore() as i64 + i64::from(self.ore))];
        if let Some(planet) = self.planet(content, &campaign)? {
            commands.extend([Command::PlaceFleet(planet.position), Command::Land]);
        }
        commands.extend(
            self.is_a_battle()
                .then(|| Command::Fight(self.battle(content))),
        );
        for command in &commands {
            pipeline::run(content, &mut campaign, command).map_err(|refusal| refusal.text())?;
        }
        let mut context = CommandContext::new(content, &mut campaign);
        self.items.iter().for_each(|item| {
            consequence::apply_consequence(
                &mut context,
                PersonId::LEADER,
                &Consequence::Item(item.clone()),
            )
        });
        for _ in 0..self.perks {
            consequence::apply_consequence(&mut context, PersonId::LEADER, &Consequence::Perk);
        }
        for flag in &self.flags {
            let flag = Consequence::Flag(flag.to_lowercase());
            consequence::apply_consequence(&mut context, PersonId::LEADER, &flag);
        }
        if let Some(event) = self
            .event
            .as_ref()
            .and_then(|id| content.saga.events.by_id(id))
        {
            rehearsal::start(&mut context, event, self.rehearsal);
        }
        Ok(campaign)
    }

    fn is_a_battle(&self) -> bool {
        !self.foes.is_empty() || self.arena.is_some()
    }

    fn battle(&self, content: &Content) -> BattleSetup {
        let setup = match content.battle.arena(self.arena.as_ref()) {
            Some(arena) if self.foes.is_empty() => {
                spawn::roll_battle_on(content, self.seed, arena, self.danger)
            }
            _ => BattleSetup {
                arena: self.arena.clone(),
                ..BattleSetup::plain(self.foes.clone(), self.danger)
            },
        };
        BattleSetup {
            objective: self.objective.clone().or(setup.objective),
            ..setup
        }
    }

    /// Returns the planet to land on, if the scenario has one.
    fn planet<'a>(
        &self,
        content: &'a Content,
        campaign: &Campaign,
    ) -> Result<Option<Planet<'a>>, Text> {
        let sky = campaign.sky(content);
        let mut laid = sky.laid_worlds().into_iter();
        if let Some((chunk, _)) = laid.find(|(_, world)| Some(&world.id) == self.world.as_ref()) {
            return Ok(sky.planet(chunk));
        }
        let nearest = |kind: &PlanetKindId| {
            let chunks = (0..FARTHEST_CHUNK).flat_map(|reach| Chunk::START.around(reach));
            let mut planets = chunks.filter_map(|chunk| sky.planet(chunk));
            let planet = planets.find(|planet| planet.kind.id == *kind);
            planet.ok_or_else(|| text!("No planet of that kind is near."))
        };
        self.planet.as_ref().map(nearest).transpose()
    }

    /// Has the bot play the scenario, and returns whether it won: the battle if there are foes, and
    /// otherwise the whole campaign.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::start`] does.
    pub fn is_won_by_the_bot(
        &self,
        content: &Content,
        should_stop: impl Fn() -> bool,
    ) -> Result<bool, Text> {
        let (mut campaign, mut bot) = (self.start(content)?, Bot::default());
        let battle_result = |campaign: &Campaign| {
            Some(campaign.battle()?.ending.as_ref()?.verdict).filter(|_| self.is_a_battle())
        };
        let trial = trial::play(content, &mut campaign, |campaign| {
            (battle_result(campaign).is_none() && !should_stop())
                .then(|| bot.next(content, campaign))?
        });
        Ok(battle_result(&campaign) == Some(BattleResult::Victory)
            || trial.fate == Some(CampaignEnding::Victory))
    }

    fn equip(&self, context: &mut CommandContext) -> Result<(), Text> {
        let (goods, people) = (&context.content.battle.goods, &context.content.people);
        require_known(&self.goods, goods.iter().map(|good| &good.id))?;
        let techniques = people.techniques.iter().map(|technique| &technique.id);
        require_known(&self.techniques, techniques)?;
        for good in self.goods.iter().cloned().map(Consequence::Good) {
            consequence::apply_consequence(context, PersonId::LEADER, &good);
        }
        for id in &self.techniques {
            context.emit_person(PersonId::LEADER, PersonEvent::TechniqueFound(id.clone()));
        }
        if !self.techniques.is_empty() {
            let loadout = PersonEvent::LoadoutSet(self.techniques.clone());
            context.emit_person(PersonId::LEADER, loadout);
        }
        Ok(())
    }
}

fn require_known<'a, Id: Borrow<str> + PartialEq + 'a>(
    wanted: impl IntoIterator<Item = &'a Id>,
    ids: impl Iterator<Item = &'a Id> + Clone,
) -> Result<(), Text> {
    match wanted
        .into_iter()
        .find(|id| !ids.clone().any(|known| known == *id))
    {
        Some(id) => Err(text!(
            "There is no {id}{nearest}.",
            id = Text::quoted(id.borrow()),
            nearest = did_you_mean(id.borrow(), ids.map(Id::borrow))
        )),
        None => Ok(()),
    }
}
