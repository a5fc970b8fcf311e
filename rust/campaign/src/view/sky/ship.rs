//! The company's own ship: how it looks, and the menu of what it can do.

use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::HuntView;
use super::course::{convoy_text, leagues_text};
use super::hunt::hunter_name;
use crate::common::clock::duration_text;
use crate::common::refusal::VoyageRefusal;
use crate::content::{Ability, Catalogue, Content, Definition, ShipDef};
use crate::pipeline::Command;
use crate::sky::boarding;
use crate::sky::modules::{GUN_RANGE, SURVEY_REACH, cooldown_ticks};
use crate::state::{Campaign, Deed, FittedModule};
use crate::strategy::hunters;
use crate::strategy::ruses::{
    DECOY_HOURS, PURSUIT_PER_WORLD_GIVEN_UP, Ruse, decoy_price, looting_hours,
};
use crate::view::battle::Look;
use crate::view::menu::{Menu, MenuOption};
use crate::worldgen::Planet;

const WORLDS_OFFERED: usize = 3;

impl ShipDef {
    /// Returns the looks of its sails and its hull.
    pub fn looks(&self) -> [Look; 2] {
        let tone = self.tone.parse().unwrap_or(Tone::HueDusk);
        [
            Look::of_figure(self.sails.clone(), tone),
            Look::of_figure(self.hull.clone(), Tone::Loot),
        ]
    }
}

/// Returns the layers that the ship is drawn from: its sails, its hull, and all that is fitted to it.
pub fn ship_looks(content: &Content, campaign: &Campaign) -> [Look; 3] {
    let modules = campaign
        .voyage()
        .modules
        .iter()
        .filter_map(|fitted| content.modules.by_id(&fitted.id));
    let aboard = campaign
        .structures()
        .iter()
        .filter(|built| built.site.is_none());
    let structures = aboard.filter_map(|built| content.structure(&built.structure)?.figure.clone());
    let is_disguised = campaign.clock().ticks() < campaign.voyage().disguised_until;
    let ship = campaign.voyage().ship(content);
    let [mut sails, hull] = ship.map_or_else(
        || {
            [Tone::HueDusk, Tone::Loot].map(|tone| Look {
                figures: Vec::new(),
                tone,
            })
        },
        ShipDef::looks,
    );
    if is_disguised {
        sails.tone = Tone::HueTide;
    }
    [
        sails,
        hull,
        Look {
            figures: modules
                .map(|module| module.figure.clone())
                .chain(structures)
                .collect(),
            tone: Tone::HueFrost,
        },
    ]
}

/// Offers boarding, the modules, and the ruses against the hunters.
pub fn ship_menu(content: &Content, campaign: &Campaign) -> Menu {
    let board = boarding::convoy(content, campaign)
        .is_ok()
        .then(|| boarding_option(content, campaign));
    let modules = campaign
        .voyage()
        .modules
        .iter()
        .filter_map(|fitted| module_option(content, campaign, fitted));
    let decoy = MenuOption {
        cost: text!("{ore} ore", ore = decoy_price(campaign)),
        detail: text!(
            "Every hunter follows it, and heeds nothing else for {hours} hours. Each costs more than the last.",
            hours = DECOY_HOURS
        ),
        ..MenuOption::sending(
            content,
            campaign,
            text!("Send a decoy"),
            Command::Ruse(Ruse::Decoy),
        )
    };
    Menu {
        title: text!("The ship"),
        blurb: HuntView::new(content, campaign).hint,
        options: board
            .into_iter()
            .chain(modules)
            .chain([decoy])
            .chain(surrenders(content, campaign))
            .collect(),
        ..Menu::default()
    }
}

/// Says what a module lets the company do.
pub(crate) fn ability_text(content: &Content, ability: &Ability) -> Text {
    let lasting = |words: Text, hours: u8| words.with("hours", u32::from(hours));
    match *ability {
        Ability::Support(ref good) => text!(
            "Once in each battle, under Goods: {what}",
            what = content
                .battle
                .goods
                .by_id(good)
                .map(Definition::blurb)
                .unwrap_or_default()
        ),
        Ability::Disguise(hours) => lasting(
            text!(
                "For {hours} hours, neither patrols nor hunters know you by sight. A hunter still boards a ship that waits where it was last seen."
            ),
            hours,
        ),
        Ability::SecondLanding => text!("Lands the party in cover, beside the keep."),
        Ability::Smoke(hours) => lasting(
            text!(
                "Makes a cloud around the ship for {hours} hours. A hunter that sails right into you still boards."
            ),
            hours,
        ),
        Ability::Dash(hours) => lasting(text!("You sail twice as fast for {hours} hours."), hours),
        Ability::Survey(clues) => text!(
            "Charts {range} leagues around, and finds {clues} clues.",
            range = SURVEY_REACH,
            clues = u32::from(clues)
        ),
        Ability::RideStorms => text!("Storms do no harm, and carry you as a current does."),
        Ability::Dredge => {
            text!("Mines the rich seam of the world below in an hour, without landing.")
        }
        Ability::Heal(percent) => text!(
            "Gives everyone aboard {percent}% of their health back at once, and tends their injuries.",
            percent = u32::from(percent)
        ),
        Ability::Cripple(hours) => lasting(
            text!(
                "Stops a hunter within {range} for {hours} hours.",
                range = leagues_text(GUN_RANGE)
            ),
            hours,
        ),
        Ability::Grapple => text!("Takes the cargo of a convoy alongside, with no fight."),
    }
}

pub(super) fn boarding_option(content: &Content, campaign: &Campaign) -> MenuOption {
    MenuOption {
        cost: text!("a battle"),
        detail: convoy_text(campaign),
        ..MenuOption::sending(content, campaign, text!("Board the convoy"), Command::Board)
    }
}

fn module_option(
    content: &Content,
    campaign: &Campaign,
    fitted: &FittedModule,
) -> Option<MenuOption> {
    let (module, operator) = (
        content.modules.by_id(&fitted.id)?,
        campaign.company().person(fitted.operator)?,
    );
    let cooldown = (module.cooldown > 0).then(|| {
        text!(
            "Then it needs {time}.",
            time = duration_text(cooldown_ticks(campaign, module, fitted))
        )
    });
    let command = Command::Operate(module.id.clone());
    let option = MenuOption::sending(content, campaign, module.name(), command);
    // That a module works by itself is no fault to be warned of.
    let by_itself = VoyageRefusal::WorksByItself.text();
    let warning = |refusal: Text| {
        if refusal == by_itself {
            Text::default()
        } else {
            refusal
        }
    };
    Some(MenuOption {
        cost: operator.short_name(),
        detail: Text::join(
            " ",
            [ability_text(content, &module.ability)]
                .into_iter()
                .chain(cooldown),
        ),
        refusal: option.refusal.clone().map(warning),
        ..option
    })
}

/// Offers to give up the worlds that lie farthest from the fleet.
fn surrenders(content: &Content, campaign: &Campaign) -> Vec<MenuOption> {
    let Some(hunter) = hunters::nearest(campaign) else {
        return Vec::new();
    };
    let held = campaign
        .held_chunks()
        .filter(|&world| !campaign.voyage().has_done(world, Deed::GivenUp));
    let mut worlds = Vec::from_iter(held.filter_map(|world| campaign.sky(content).planet(world)));
    worlds.sort_by_cached_key(|planet| -planet.position.distance(campaign.fleet().position));
    let option = |planet: &Planet| {
        let here = campaign
            .structures()
            .iter()
            .filter(|built| built.site == Some(planet.chunk));
        let lost =
            here.filter_map(|built| Some(content.structure(&built.structure)?.name().lower()));
        let title = text!("Give up {planet}", planet = planet.title());
        MenuOption {
            cost: text!("pursuit +{pursuit}", pursuit = PURSUIT_PER_WORLD_GIVEN_UP),
            detail: text!(
                "{name} sails there, and loots it for {hours} hours.",
                name = hunter_name(content, hunter),
                hours = looting_hours(campaign, planet.chunk)
            ),
            warning: text!(
                "You lose: {things}.",
                things = Text::join(", ", [text!("its port")].into_iter().chain(lost))
            ),
            ..MenuOption::sending(
                content,
                campaign,
                title,
                Command::Ruse(Ruse::GiveUp(planet.chunk)),
            )
        }
    };
    worlds.iter().take(WORLDS_OFFERED).map(option).collect()
}
