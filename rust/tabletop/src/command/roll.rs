//! Checks, saves, attacks and damage.

use kernel::dice::Expression;
use kernel::effects::{Edge, Resolved};
use kernel::text;
use kernel::text::Text;
use serde::Deserialize;

use super::{Checked, Edit, found, require};
use crate::ability::Ability;
use crate::character::{Roll, Striker};
use crate::content::channels::training;
use crate::refusal::Refusal;
use crate::sheet::{Sheet, Strike, plus};

const DEATH_SAVE: &str = "death_save";

/// An edge given here is the table's. It cancels with the sheet's like any other.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Throwing {
    /// A d20 and a channel: a check, a skill, a save, initiative or a death save.
    Check(String, Option<Edge>),
    /// The save to keep concentrating, against the DC of the latest damage. Failing it ends the spell.
    Concentration(Option<Edge>),
    Attack(Striker, Option<Edge>),
    /// It is critical if this says so, or if the attack was.
    Damage(Striker, bool),
    Dice(String),
}

impl Throwing {
    /// One die of the tray. Only a d20 has an edge.
    pub fn plain_die(sides: u8, edge: Option<Edge>) -> String {
        if sides == 20 {
            twenty(edge).into()
        } else {
            format!("1d{sides}")
        }
    }

    pub(super) fn check(&self, sheet: &Sheet) -> Checked {
        let strike = |striker| sheet.strike(striker).ok_or(Refusal::NothingToRoll);
        match self {
            Self::Check(channel, _) => {
                let channels = &sheet.compendium.engine.channels;
                found(
                    (channels.covers("checks", channel) || channels.covers("saves", channel))
                        .then_some(()),
                    channel,
                )?;
                require(channel != DEATH_SAVE || sheet.is_dying(), Refusal::NotDying)
            }
            Self::Concentration(_) => require(
                sheet.character.concentration.is_some(),
                Refusal::NotConcentrating,
            ),
            Self::Attack(striker, _) => strike(striker).and_then(|it| {
                require(it.is_attack, Refusal::NothingToRoll)
                    .and(require(it.ammunition != Some(None), Refusal::NoAmmunition))
            }),
            Self::Damage(striker, is_critical) => strike(striker).and_then(|it| {
                require(
                    it.damage.is_some() && (it.is_attack || !is_critical),
                    Refusal::NothingToRoll,
                )
            }),
            Self::Dice(dice) => Ok(dice.parse::<Expression>().map(drop)?),
        }
    }

    pub(super) fn apply(&self, edit: &mut Edit) -> Checked {
        let sheet = edit.sheet;
        match self {
            Self::Check(channel, edge) => edit.try_against(channel, *edge).map(drop),
            Self::Concentration(edge) => edit
                .try_against(&Ability::Con.channel("save"), *edge)
                .map(|it| edit.settle_concentration(it)),
            Self::Attack(striker, edge) => edit.attack(
                striker,
                &sheet.strike(striker).ok_or(Refusal::NothingToRoll)?,
                *edge,
            ),
            Self::Damage(striker, is_critical) => edit.deal_damage(
                &sheet
                    .strike_as_made(striker)
                    .ok_or(Refusal::NothingToRoll)?,
                *is_critical || edit.next.critical.as_ref() == Some(striker),
            ),
            Self::Dice(dice) => edit.roll(&Text::verbatim(dice.trim()), dice).map(drop),
        }
    }
}

impl Edit<'_, '_> {
    /// The total of a check or a save, or nothing if it fails without a roll.
    fn try_against(&mut self, channel: &str, edge: Option<Edge>) -> Checked<Option<i64>> {
        let sheet = self.sheet;
        if sheet.always_fails(channel) {
            self.tell(text!("In your condition, that save fails without a roll."));
            return Ok(None);
        }
        let is_skilled = sheet.compendium.skills.iter().any(|it| it.id == channel)
            && sheet.value(&training(channel)) > 0;
        let minimum = if is_skilled {
            sheet.value("skilled_minimum")
        } else {
            0
        };
        let dice = d20(
            &sheet.resolved,
            channel,
            edge,
            sheet.value("d20_reroll"),
            minimum,
        ) + &sheet.riders_on(channel);
        let roll = self.throw(&sheet.compendium.name_of(channel), &dice, &dice.parse()?)?;
        let (natural, total) = (natural(roll), roll.throw.total);
        if channel == DEATH_SAVE {
            self.settle_death_save(natural, total);
        }
        Ok(Some(total))
    }

    pub(super) fn attack(
        &mut self,
        striker: &Striker,
        strike: &Strike,
        edge: Option<Edge>,
    ) -> Checked {
        let reroll = if matches!(striker, Striker::Companion(..)) {
            0
        } else {
            self.sheet.value("d20_reroll")
        };
        let dice = d20(&strike.resolved, "attack", edge, reroll, 0) + &strike.attack_riders;
        let roll = self.throw(
            &text!("{name}: attack", name = strike.name.clone()),
            &dice,
            &dice.parse()?,
        )?;
        roll.is_critical = i64::from(natural(roll)) >= strike.resolved.value("critical_on");
        let is_fumble = natural(roll) == 1;
        self.next.critical = roll.is_critical.then(|| striker.clone());
        if is_fumble {
            self.tell(text!("A natural 1: the attack misses."));
        }
        self.next.last_hit_was_critical = self
            .next
            .critical
            .as_ref()
            .is_some_and(|it| !matches!(it, Striker::Companion(..)));
        self.next.emptied = None;
        if let Some(fired) = self
            .next
            .inventory
            .iter_mut()
            .find(|it| strike.ammunition == Some(Some(it.serial)))
        {
            fired.quantity -= 1;
            self.next.emptied = (fired.quantity == 0).then_some(fired.serial);
        }
        Ok(())
    }

    pub(super) fn deal_damage(&mut self, strike: &Strike, is_critical: bool) -> Checked {
        let dice = strike.damage.as_ref().ok_or(Refusal::NothingToRoll)?;
        let mut expression: Expression = dice.parse()?;
        if is_critical {
            expression = expression.doubled();
            if let (Some(die), extra @ 1..) =
                (&strike.extra_die, strike.resolved.value("critical_dice"))
            {
                expression =
                    Expression::Pair('+', [expression, format!("{extra}{die}").parse()?].into());
            }
        }
        let roll = self.throw(&strike.name, dice, &expression)?;
        (roll.is_critical, roll.throw.total) = (is_critical, roll.throw.total.max(0));
        (self.next.critical, self.next.emptied) = (None, None);
        self.next
            .active
            .retain(|it| !strike.spent_switches.contains(it));
        Ok(())
    }
}

fn d20(numbers: &Resolved, channel: &str, edge: Option<Edge>, reroll: i64, minimum: i64) -> String {
    let dice = twenty(Edge::net(
        numbers.edges(channel).map(|(it, _)| it).chain(edge),
    ));
    let rule = |word, face: i64| {
        if face > 0 {
            format!("{word}{}", face.min(20))
        } else {
            String::new()
        }
    };
    format!(
        "{dice}{}{}{}",
        rule("ro", reroll),
        rule("min", minimum),
        plus(numbers.value(channel))
    )
}

fn twenty(edge: Option<Edge>) -> &'static str {
    match edge {
        Some(Edge::Advantage) => "2d20kh1",
        Some(Edge::Disadvantage) => "2d20kl1",
        None => "1d20",
    }
}

/// The face of the d20 that counts.
fn natural(roll: &Roll) -> u32 {
    roll.throw
        .faces
        .iter()
        .find(|it| it.counts)
        .map_or(0, |it| it.value)
}
