//! The only way that a character changes. Each file here checks and applies one family of commands.

mod action;
mod build;
mod gear;
mod health;
mod heirloom;
mod roll;
mod write;

use kernel::dice::{Dice, DiceExpression};
use kernel::text::Text;
use serde::Deserialize;

pub use self::action::{ActionCommand, CastPayment};
pub use self::build::Build;
pub use self::gear::GearCommand;
pub use self::health::{HealthCommand, RestKind};
pub use self::heirloom::HeirloomCommand;
pub use self::roll::RollCommand;
pub use self::write::WriteCommand;
use crate::character::{Character, MAX_NAME_LENGTH, MAX_NUMBER, MAX_TEXT_LENGTH, Roll};
use crate::refusal::Refusal;
use crate::sheet::{Pool, Sheet, UNLIMITED};

const MAX_LOGGED_ROLLS: usize = 200;

/// Any change to a character. Scripts write one as JSON, such as `{"care": {"damage": 7}}`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Build(Build),
    Care(HealthCommand),
    Act(ActionCommand),
    Gear(GearCommand),
    Heirloom(HeirloomCommand),
    Roll(RollCommand),
    Write(WriteCommand),
}

/// The rolls and the messages that a command produced.
#[derive(Debug, Default)]
pub struct CommandOutcome {
    pub rolls: Vec<Roll>,
    pub messages: Vec<Text>,
}

/// A function that translates a template into the player's language.
pub type Translate = fn(&str) -> String;

type CommandResult<T = ()> = Result<T, Refusal>;

/// A command in progress: the sheet as it was, and the character as it will be.
struct CommandContext<'s, 'a> {
    sheet: &'s Sheet<'a>,
    next: Character,
    outcome: CommandOutcome,
    translate: Translate,
}

macro_rules! families {
    ($($family:ident: $kind:ident),+) => {
        $(impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                Self::$family(command)
            }
        })+

        impl Command {
            /// Checks whether the command is allowed, without changing anything.
            ///
            /// # Errors
            /// Returns the [`Refusal`] that running the command would give.
            pub fn check(&self, sheet: &Sheet) -> CommandResult {
                match self {
                    $(Self::$family(command) => command.check(sheet)),+
                }
            }

            fn apply(&self, context: &mut CommandContext) -> CommandResult {
                match self {
                    $(Self::$family(command) => command.apply(context)),+
                }
            }
        }
    };
}

families!(Build: Build, Care: HealthCommand, Act: ActionCommand, Gear: GearCommand, Heirloom: HeirloomCommand, Roll: RollCommand, Write: WriteCommand);

impl Command {
    /// Runs the command on a copy of the character, and returns that copy. The labels of rolls are
    /// stored, so they are translated here.
    ///
    /// # Errors
    /// Fails if the check refuses the command, or if its dice can't be rolled, for example because
    /// they divide by zero.
    pub fn run(
        &self,
        sheet: &Sheet,
        translate: Translate,
    ) -> CommandResult<(Character, CommandOutcome)> {
        self.check(sheet)?;
        let mut context = CommandContext {
            sheet,
            next: sheet.character.clone(),
            outcome: CommandOutcome::default(),
            translate,
        };
        self.apply(&mut context)?;
        let breaks_concentration =
            |next: Sheet| next.has_tag("incapacitated") || next.has_tag("cannot_cast");
        if context.next.concentration.is_some()
            && breaks_concentration(Sheet::of(sheet.compendium, &context.next))
        {
            context.end_concentration();
        }
        Ok((context.next, context.outcome))
    }
}

impl CommandContext<'_, '_> {
    fn roll(&mut self, label: &Text, dice: &str) -> CommandResult<i64> {
        Ok(self
            .roll_expression(label, dice, &dice.parse()?)?
            .throw
            .total)
    }

    /// Every roll is made here.
    fn roll_expression(
        &mut self,
        label: &Text,
        written: &str,
        expression: &DiceExpression,
    ) -> CommandResult<&mut Roll> {
        let throw = expression.roll(&mut Dice::new(self.next.seed, self.next.rolls))?;
        self.next.rolls = self.next.rolls.wrapping_add(1);
        self.outcome.rolls.push(Roll {
            label: label.render(&self.translate),
            expression: written.to_owned(),
            throw,
            is_critical: false,
        });
        self.outcome.rolls.last_mut().ok_or(Refusal::NothingToRoll)
    }

    /// Spends from a pool. A negative amount gives some back.
    fn spend(&mut self, pool: &Pool, amount: i64) {
        match (pool.maximum - pool.left + amount).clamp(0, pool.maximum) {
            spent if spent == 0 || pool.maximum >= UNLIMITED => {
                _ = self.next.spent.remove(&pool.key)
            }
            spent => _ = self.next.spent.insert(pool.key.clone(), spent as u32),
        }
    }

    fn report(&mut self, messages: Text) {
        self.outcome.messages.push(messages);
    }
}

impl CommandOutcome {
    /// Adds the rolls to the character's log, which keeps their working but not each die.
    pub(crate) fn append_to_log(&self, character: &mut Character) {
        for mut roll in self.rolls.iter().cloned() {
            roll.throw.faces.clear();
            roll.throw.working = Text::clipped(&roll.throw.working, 300).to_string();
            character.log.push(roll);
        }
        character
            .log
            .drain(..character.log.len().saturating_sub(MAX_LOGGED_ROLLS));
    }
}

fn require(holds: bool, refusal: Refusal) -> CommandResult {
    if holds { Ok(()) } else { Err(refusal) }
}

fn found<T>(inventory_item: Option<T>, name: &(impl ToString + ?Sized)) -> CommandResult<T> {
    inventory_item.ok_or_else(|| Refusal::NotFound {
        what: Text::quoted(&name.to_string()),
    })
}

fn check_range(value: impl Into<i64>, least: i64, most: i64) -> CommandResult {
    require(
        (least..=most).contains(&value.into()),
        Refusal::OutOfRange { least, most },
    )
}

fn check_amount(value: u32) -> CommandResult {
    check_range(value, 0, MAX_NUMBER)
}

fn check_length(text: &str, most: usize) -> CommandResult {
    require(text.chars().count() <= most, Refusal::TooLong { most })
}

fn check_name(text: &str) -> CommandResult {
    require(!text.trim().is_empty(), Refusal::Unnamed).and(check_length(text, MAX_NAME_LENGTH))
}

fn pool_with<'s>(sheet: &'s Sheet, pool: &str, cost: i64) -> CommandResult<&'s Pool> {
    let pool = found(sheet.pool(pool), pool)?;
    require(
        pool.left >= cost,
        Refusal::NoneLeft {
            what: pool.name.clone(),
        },
    )
    .map(|()| pool)
}
