//! The only way that a character changes. Each file here checks and applies one family of commands.

mod action;
mod build;
mod gear;
mod health;
mod heirloom;
mod roll;
mod write;

use kernel::dice::{Dice, Expression};
use kernel::text::Text;
use serde::Deserialize;

pub use self::action::{Act, Payment};
pub use self::build::Build;
pub use self::gear::Gear;
pub use self::health::{Care, Rest};
pub use self::heirloom::Bequest;
pub use self::roll::Throwing;
pub use self::write::Write;
use crate::character::{Character, LARGEST, LONGEST_NAME, LONGEST_TEXT, Roll};
use crate::refusal::Refusal;
use crate::sheet::{Pool, Sheet, UNLIMITED};

const ROLLS_LOGGED: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Build(Build),
    Care(Care),
    Act(Act),
    Gear(Gear),
    Heirloom(Bequest),
    Roll(Throwing),
    Write(Write),
}

/// What a command came to, besides the changed character.
#[derive(Debug, Default)]
pub struct Outcome {
    pub rolls: Vec<Roll>,
    pub news: Vec<Text>,
}

/// Gives a template in the player's language.
pub type Translate = fn(&str) -> String;

type Checked<T = ()> = Result<T, Refusal>;

/// A command being carried out: the sheet as it was, and the character as it will be.
struct Edit<'s, 'a> {
    sheet: &'s Sheet<'a>,
    next: Character,
    outcome: Outcome,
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
            pub fn check(&self, sheet: &Sheet) -> Checked {
                match self {
                    $(Self::$family(it) => it.check(sheet)),+
                }
            }

            fn apply(&self, edit: &mut Edit) -> Checked {
                match self {
                    $(Self::$family(it) => it.apply(edit)),+
                }
            }
        }
    };
}

families!(Build: Build, Care: Care, Act: Act, Gear: Gear, Heirloom: Bequest, Roll: Throwing, Write: Write);

impl Command {
    /// The character that follows. Only dice can still refuse after the check, as by dividing by zero.
    /// A roll's label is stored, so it is translated as it is made.
    pub fn run(&self, sheet: &Sheet, translate: Translate) -> Checked<(Character, Outcome)> {
        self.check(sheet)?;
        let mut edit = Edit {
            sheet,
            next: sheet.character.clone(),
            outcome: Outcome::default(),
            translate,
        };
        self.apply(&mut edit)?;
        let breaks_concentration =
            |next: Sheet| next.has_tag("incapacitated") || next.has_tag("cannot_cast");
        if edit.next.concentration.is_some()
            && breaks_concentration(Sheet::of(sheet.compendium, &edit.next))
        {
            edit.end_concentration();
        }
        Ok((edit.next, edit.outcome))
    }
}

impl Edit<'_, '_> {
    fn roll(&mut self, label: &Text, dice: &str) -> Checked<i64> {
        Ok(self.throw(label, dice, &dice.parse()?)?.throw.total)
    }

    /// Every roll is made here.
    fn throw(
        &mut self,
        label: &Text,
        written: &str,
        expression: &Expression,
    ) -> Checked<&mut Roll> {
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

    /// A negative amount gives some back.
    fn spend(&mut self, pool: &Pool, amount: i64) {
        match (pool.most - pool.left + amount).clamp(0, pool.most) {
            spent if spent == 0 || pool.most >= UNLIMITED => _ = self.next.spent.remove(&pool.key),
            spent => _ = self.next.spent.insert(pool.key.clone(), spent as u32),
        }
    }

    fn tell(&mut self, news: Text) {
        self.outcome.news.push(news);
    }
}

impl Outcome {
    /// The log keeps the working of each roll, but not its dice.
    pub fn log_in(&self, character: &mut Character) {
        for mut roll in self.rolls.iter().cloned() {
            roll.throw.faces.clear();
            roll.throw.working = Text::clipped(&roll.throw.working, 300).to_string();
            character.log.push(roll);
        }
        character
            .log
            .drain(..character.log.len().saturating_sub(ROLLS_LOGGED));
    }
}

fn require(holds: bool, refusal: Refusal) -> Checked {
    if holds { Ok(()) } else { Err(refusal) }
}

fn found<T>(thing: Option<T>, name: &(impl ToString + ?Sized)) -> Checked<T> {
    thing.ok_or_else(|| Refusal::NoSuch {
        what: Text::quoted(&name.to_string()),
    })
}

fn within(value: impl Into<i64>, least: i64, most: i64) -> Checked {
    require(
        (least..=most).contains(&value.into()),
        Refusal::OutOfRange { least, most },
    )
}

fn amount(value: u32) -> Checked {
    within(value, 0, LARGEST)
}

fn short(text: &str, most: usize) -> Checked {
    require(text.chars().count() <= most, Refusal::TooLong { most })
}

fn name(text: &str) -> Checked {
    require(!text.trim().is_empty(), Refusal::Unnamed).and(short(text, LONGEST_NAME))
}

fn affords<'s>(sheet: &'s Sheet, pool: &str, cost: i64) -> Checked<&'s Pool> {
    let pool = found(sheet.pool(pool), pool)?;
    require(
        pool.left >= cost,
        Refusal::NoneLeft {
            what: pool.name.clone(),
        },
    )
    .map(|()| pool)
}
