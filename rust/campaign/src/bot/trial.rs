//! Plays one whole campaign, and sums up how it went.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::battle::BattleCommand;
use crate::common::clock::TICKS_PER_SECOND;
use crate::common::tables::CampaignEnding;
use crate::company::Order;
use crate::content::{CallingId, Content, DEFAULT_ORIGIN, Origin, PerkId, RaceId};
use crate::person::creation::{construct, random_draft_of};
use crate::person::perks;
use crate::pipeline::Command;
use crate::state::{Campaign, Event, MoveId};
use crate::{hall, pipeline};

/// A campaign that takes more commands than this is stuck.
const MAX_COMMANDS: usize = 60_000;

/// The summary of one played campaign.
#[derive(Clone, Debug, Serialize)]
pub struct TrialResult {
    /// How the campaign ended, or `None` if it got stuck or the player stopped early.
    pub fate: Option<CampaignEnding>,
    /// The last command, if it got stuck.
    pub stuck_on: Option<String>,
    pub days: u64,
    pub worlds: usize,
    pub battles: u32,
    pub defeats: usize,
    /// The party's turns in all its battles. A step is not one.
    pub turns: u64,
    /// How many of those turns were spent on a Tackle.
    pub tackles: u64,
    /// An estimate of how long a human would take to play it.
    pub seconds: u64,
    /// How many of those seconds go on battles.
    pub battle_seconds: u64,
    /// All the ore that the company came by, and what was left of it at the end.
    pub ore_gained: u64,
    pub ore_left: u64,
    /// The estimate of a human's time until the first story event, if there was one.
    pub first_event_seconds: Option<u64>,
    /// The perks of each offer that was answered, with the one that was taken.
    #[serde(skip)]
    pub perk_offers: Vec<(Vec<PerkId>, PerkId)>,
    /// All that turned up, as the keys of [`hall::met`].
    #[serde(skip)]
    pub met: BTreeSet<String>,
}

/// Starts a campaign from the default origin. The seed decides a race or calling that is not given.
/// It returns `None` if that origin is missing or does not allow the character.
pub fn start(
    content: &Content,
    seed: i64,
    race: Option<&RaceId>,
    calling: Option<&CallingId>,
) -> Option<Campaign> {
    start_from(
        content,
        content.origin(DEFAULT_ORIGIN)?,
        seed,
        race,
        calling,
    )
}

/// As [`start`], from any origin.
pub fn start_from(
    content: &Content,
    origin: &Origin,
    seed: i64,
    race: Option<&RaceId>,
    calling: Option<&CallingId>,
) -> Option<Campaign> {
    let leader = construct(
        content,
        origin,
        random_draft_of(content, origin, seed, race, calling).choices(),
    )
    .ok()?;
    Some(Campaign::begin(content, origin, leader))
}

/// Sends `player`'s commands until it returns `None`, one is refused, or too many have been sent.
pub fn play(
    content: &Content,
    campaign: &mut Campaign,
    mut player: impl FnMut(&Campaign) -> Option<Command>,
) -> TrialResult {
    let (mut met, mut ticks, mut seconds, mut stuck_on) = (BTreeSet::new(), 0, 0, None);
    let (mut turns, mut tackles, mut battle_seconds) = (0, 0, 0);
    let (mut first_event_seconds, mut perk_offers) = (None, Vec::new());
    let mut ore_gained = campaign.ore();
    met.extend(hall::met::in_campaign(content, campaign));
    for count in 0..=MAX_COMMANDS {
        let Some(command) = player(campaign) else {
            break;
        };
        if let Command::Order(Order::TakePerk { person, perk }) = &command {
            let offer = perks::offer(content, campaign, *person).into_iter();
            perk_offers.push((
                offer.map(|offered| offered.id.clone()).collect(),
                perk.clone(),
            ));
        }
        let events = match pipeline::run(content, campaign, &command) {
            Ok(events) if count < MAX_COMMANDS => events,
            outcome => {
                stuck_on = Some(format!("{command:?}: {:?}", outcome.err()));
                break;
            }
        };
        seconds += seconds_for(&command);
        battle_seconds += seconds_for(&command) * u64::from(matches!(command, Command::Battle(_)));
        ore_gained += events.iter().map(ore_from).sum::<u64>();
        turns += u64::from(is_a_turn(&command));
        tackles += u64::from(matches!(
            command,
            Command::Battle(BattleCommand::Use {
                action: MoveId::Tackle,
                ..
            })
        ));
        let steps = events
            .iter()
            .filter(|event| matches!(event, Event::TimePassed { .. }));
        ticks += steps.count() as u64 * u64::from(matches!(command, Command::Advance { .. }));
        met.extend(
            events
                .iter()
                .flat_map(|event| hall::met::in_event(content, event)),
        );
        if campaign.saga().encounter.is_some() {
            first_event_seconds.get_or_insert(seconds + ticks / u64::from(TICKS_PER_SECOND));
        }
    }
    met.extend(hall::met::in_campaign(content, campaign));
    TrialResult {
        fate: campaign.saga().fate.filter(|_| stuck_on.is_none()),
        days: campaign.clock().day(),
        worlds: campaign.worlds_held(),
        battles: campaign.battles(),
        defeats: campaign.saga().defeats(),
        turns,
        tackles,
        seconds: seconds + ticks / u64::from(TICKS_PER_SECOND),
        battle_seconds,
        ore_gained,
        ore_left: campaign.ore(),
        first_event_seconds,
        perk_offers,
        stuck_on,
        met,
    }
}

fn ore_from(event: &Event) -> u64 {
    match *event {
        Event::OreGained(ore)
        | Event::RockStruck { ore, .. }
        | Event::SeamFound { ore, .. }
        | Event::OreProduced { ore, .. } => ore,
        _ => 0,
    }
}

fn is_a_turn(command: &Command) -> bool {
    matches!(command, Command::Battle(command) if !matches!(command, BattleCommand::Step(_) | BattleCommand::Leave))
}

/// Estimates a human's time to read, decide and watch. Sailing and walking are counted by their
/// ticks instead.
fn seconds_for(command: &Command) -> u64 {
    match command {
        Command::Battle(BattleCommand::Leave) | Command::MoveOn | Command::Land => 12,
        _ if is_a_turn(command) => 12,
        Command::Answer(_) | Command::AnswerBy { .. } => 30,
        Command::TakeReward(_) | Command::Order(Order::TakePerk { .. }) => 15,
        Command::Sail { .. } | Command::TakeSite(_) | Command::Ruse(_) => 20,
        Command::Order(_)
        | Command::Build { .. }
        | Command::Walk { .. }
        | Command::Operate(_)
        | Command::Board => 8,
        Command::Steer(_) => 1,
        _ => 0,
    }
}

/// Returns the key of each foe, good, technique, item, trait, event and ending.
pub fn all_content_keys(content: &Content) -> BTreeSet<String> {
    let (people, battle) = (&content.people, &content.battle);
    let named = |kind, id: &str| format!("{kind}:{id}");
    let mut all = BTreeSet::from_iter(battle.foes.iter().map(|foe| named("foe", foe.id.as_str())));
    all.extend(
        battle
            .goods
            .iter()
            .map(|good| named("good", good.id.as_str())),
    );
    all.extend(
        people
            .techniques
            .iter()
            .map(|technique| named("technique", technique.id.as_str())),
    );
    all.extend(
        people
            .items
            .iter()
            .map(|item| named("item", item.id.as_str())),
    );
    all.extend(
        people
            .traits
            .iter()
            .map(|definition| named("trait", definition.id.as_str())),
    );
    all.extend(
        content
            .saga
            .events
            .iter()
            .map(|event| named("event", event.id.as_str())),
    );
    let endings = content.saga.endings.iter();
    all.extend(endings.map(|ending| named("ending", &ending.id)));
    all
}
