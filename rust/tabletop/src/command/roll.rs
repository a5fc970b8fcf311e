//! Checks, saves, attacks and damage.

use kernel::dice::DiceExpression;
use kernel::effects::{Edge, Resolved};
use kernel::text;
use kernel::text::Text;
use serde::Deserialize;

use super::{CommandContext, CommandResult, found, require};
use crate::ability::Ability;
use crate::character::{AttackSource, Roll};
use crate::content::channels::training_channel;
use crate::refusal::Refusal;
use crate::sheet::{Attack, Sheet, modifier_suffix};

const DEATH_SAVE: &str = "death_save";

/// A command that rolls dice. An edge given here is extra advantage or disadvantage, and cancels
/// with the sheet's own.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RollCommand {
    /// Rolls a d20 and adds a channel: an ability check, a skill, a save, initiative or a death
    /// save.
    Check(String, Option<Edge>),
    /// The save to keep concentrating, against the DC of the latest damage. Failing it ends the spell.
    Concentration(Option<Edge>),
    Attack(AttackSource, Option<Edge>),
    /// Rolls damage. It is critical if the flag is true, or if the attack was critical.
    Damage(AttackSource, bool),
    Dice(String),
}

impl RollCommand {
    /// The notation for one die of the tray. The edge applies only to a d20.
    pub fn plain_die(sides: u8, edge: Option<Edge>) -> String {
        if sides == 20 {
            d20_notation(edge).into()
        } else {
            format!("1d{sides}")
        }
    }

    pub(super) fn check(&self, sheet: &Sheet) -> CommandResult {
        let attack = |attack_source| sheet.attack(attack_source).ok_or(Refusal::NothingToRoll);
        match self {
            Self::Check(channel, _) => {
                let channels = &sheet.compendium.sheet_channels.channels;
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
            Self::Attack(attack_source, _) => attack(attack_source).and_then(|attack| {
                require(attack.is_attack, Refusal::NothingToRoll).and(require(
                    attack.ammunition != Some(None),
                    Refusal::NoAmmunition,
                ))
            }),
            Self::Damage(attack_source, is_critical) => attack(attack_source).and_then(|attack| {
                require(
                    attack.damage.is_some() && (attack.is_attack || !is_critical),
                    Refusal::NothingToRoll,
                )
            }),
            Self::Dice(dice) => Ok(dice.parse::<DiceExpression>().map(drop)?),
        }
    }

    pub(super) fn apply(&self, context: &mut CommandContext) -> CommandResult {
        let sheet = context.sheet;
        match self {
            Self::Check(channel, edge) => context.roll_check(channel, *edge).map(drop),
            Self::Concentration(edge) => context
                .roll_check(&Ability::Con.channel("save"), *edge)
                .map(|total| context.resolve_concentration(total)),
            Self::Attack(attack_source, edge) => context.roll_attack(
                attack_source,
                &sheet.attack(attack_source).ok_or(Refusal::NothingToRoll)?,
                *edge,
            ),
            Self::Damage(attack_source, is_critical) => context.deal_damage(
                &sheet
                    .attack_as_rolled(attack_source)
                    .ok_or(Refusal::NothingToRoll)?,
                *is_critical || context.next.critical.as_ref() == Some(attack_source),
            ),
            Self::Dice(dice) => context.roll(&Text::verbatim(dice.trim()), dice).map(drop),
        }
    }
}

impl CommandContext<'_, '_> {
    /// Rolls a check or a save. Returns the total, or `None` if it fails automatically.
    fn roll_check(&mut self, channel: &str, edge: Option<Edge>) -> CommandResult<Option<i64>> {
        let sheet = self.sheet;
        if sheet.always_fails(channel) {
            self.report(text!("In your condition, that save fails without a roll."));
            return Ok(None);
        }
        let is_skilled = sheet
            .compendium
            .skills
            .iter()
            .any(|skill| skill.id == channel)
            && sheet.value(&training_channel(channel)) > 0;
        let minimum = if is_skilled {
            sheet.value("skilled_minimum")
        } else {
            0
        };
        let dice = d20_expression(
            &sheet.resolved,
            channel,
            edge,
            sheet.value("d20_reroll"),
            minimum,
        ) + &sheet.bonus_dice_for(channel);
        let roll =
            self.roll_expression(&sheet.compendium.name_of(channel), &dice, &dice.parse()?)?;
        let (natural, total) = (natural_roll(roll), roll.throw.total);
        if channel == DEATH_SAVE {
            self.resolve_death_save(natural, total);
        }
        Ok(Some(total))
    }

    pub(super) fn roll_attack(
        &mut self,
        attack_source: &AttackSource,
        attack: &Attack,
        edge: Option<Edge>,
    ) -> CommandResult {
        let reroll = if matches!(attack_source, AttackSource::Companion(..)) {
            0
        } else {
            self.sheet.value("d20_reroll")
        };
        let dice =
            d20_expression(&attack.resolved, "attack", edge, reroll, 0) + &attack.attack_bonus_dice;
        let roll = self.roll_expression(
            &text!("{name}: attack", name = attack.name.clone()),
            &dice,
            &dice.parse()?,
        )?;
        roll.is_critical = i64::from(natural_roll(roll)) >= attack.resolved.value("critical_on");
        let is_fumble = natural_roll(roll) == 1;
        self.next.critical = roll.is_critical.then(|| attack_source.clone());
        if is_fumble {
            self.report(text!("A natural 1: the attack misses."));
        }
        self.next.last_hit_was_critical = self
            .next
            .critical
            .as_ref()
            .is_some_and(|source| !matches!(source, AttackSource::Companion(..)));
        self.next.emptied = None;
        if let Some(fired) = self
            .next
            .inventory
            .iter_mut()
            .find(|carried| attack.ammunition == Some(Some(carried.serial)))
        {
            fired.quantity -= 1;
            self.next.emptied = (fired.quantity == 0).then_some(fired.serial);
        }
        Ok(())
    }

    pub(super) fn deal_damage(&mut self, attack: &Attack, is_critical: bool) -> CommandResult {
        let dice = attack.damage.as_ref().ok_or(Refusal::NothingToRoll)?;
        let mut expression: DiceExpression = dice.parse()?;
        if is_critical {
            expression = expression.doubled();
            if let (Some(die), extra @ 1..) =
                (&attack.extra_die, attack.resolved.value("critical_dice"))
            {
                expression = DiceExpression::Pair(
                    '+',
                    [expression, format!("{extra}{die}").parse()?].into(),
                );
            }
        }
        let roll = self.roll_expression(&attack.name, dice, &expression)?;
        (roll.is_critical, roll.throw.total) = (is_critical, roll.throw.total.max(0));
        (self.next.critical, self.next.emptied) = (None, None);
        self.next
            .active
            .retain(|key| !attack.spent_switches.contains(key));
        Ok(())
    }
}

fn d20_expression(
    numbers: &Resolved,
    channel: &str,
    edge: Option<Edge>,
    reroll: i64,
    minimum: i64,
) -> String {
    let dice = d20_notation(Edge::net(
        numbers.edges(channel).map(|(edge, _)| edge).chain(edge),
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
        modifier_suffix(numbers.value(channel))
    )
}

fn d20_notation(edge: Option<Edge>) -> &'static str {
    match edge {
        Some(Edge::Advantage) => "2d20kh1",
        Some(Edge::Disadvantage) => "2d20kl1",
        None => "1d20",
    }
}

/// The face of the d20 that counts.
fn natural_roll(roll: &Roll) -> u32 {
    roll.throw
        .faces
        .iter()
        .find(|face| face.counts)
        .map_or(0, |face| face.value)
}
