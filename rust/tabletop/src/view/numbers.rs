//! A number with its steps, and its override.

use kernel::effects::{Edge, Op, Resolved};
use kernel::text;
use kernel::text::Text;

use super::*;
use crate::command::{Act, Build};
use crate::content::Refill;
use crate::sheet::{Pool, PoolKind, UNLIMITED};

/// Each step of a channel, and then whatever gives it advantage or disadvantage.
pub(super) fn steps(numbers: &Resolved, channel: &str) -> Vec<(Text, Text)> {
    let all = numbers.steps(channel);
    let is_idle = |it: &kernel::effects::Step| all.len() > 1 && it.op == Op::Base && it.amount == 0;
    let step = |it: &kernel::effects::Step| match it.op {
        Op::Base | Op::Set => it.amount.into(),
        Op::Add => signed(it.amount),
        Op::Multiply => text!("{percent}% of that", percent = it.amount),
        Op::Floor => text!("at least {amount}", amount = it.amount),
        Op::Cap => text!("at most {amount}", amount = it.amount),
        Op::Override => text!("{amount} instead", amount = it.amount),
    };
    let edges = numbers.edges(channel).map(|(edge, source)| {
        (
            source.clone(),
            if edge == Edge::Advantage {
                text!("advantage")
            } else {
                text!("disadvantage")
            },
        )
    });
    all.iter()
        .filter(|it| !is_idle(it))
        .map(|it| (it.source.clone(), step(it)))
        .chain(edges)
        .collect()
}

pub(super) fn in_brief(lines: Vec<(Text, Text)>) -> Text {
    dotted(
        lines
            .into_iter()
            .take(8)
            .map(|(label, value)| Text::join(" ", [label, value])),
    )
}

/// An overridden number is starred.
pub(super) fn shown(numbers: &Resolved, channel: &str, is_signed: bool) -> Text {
    let (value, is_overridden) = (
        numbers.value(channel),
        numbers
            .steps(channel)
            .iter()
            .any(|it| it.op == Op::Override),
    );
    Text::join(
        "",
        [
            if is_signed {
                signed(value)
            } else {
                value.into()
            },
            typed(if is_overridden { "*" } else { "" }),
        ],
    )
}

pub(super) fn edge_mark(edge: Edge) -> Text {
    match edge {
        Edge::Advantage => text!("adv"),
        Edge::Disadvantage => text!("dis"),
    }
}

pub(super) fn left_of(pool: &Pool) -> Text {
    if pool.most >= UNLIMITED {
        text!("no limit")
    } else {
        text!("{left} / {most}", left = pool.left, most = pool.most)
    }
}

pub(super) fn refill_name(refill: Refill) -> Text {
    match refill {
        Refill::ShortRest => text!("short rest"),
        Refill::LongRest => text!("long rest"),
        Refill::Dawn => text!("dawn"),
        Refill::Never => text!("by hand"),
    }
}

impl Viewer<'_, '_> {
    /// A number of the sheet, which opens its explanation.
    pub(super) fn figure(&self, channel: &str, is_signed: bool) -> Entry {
        self.figure_in(&Scope::Sheet, &self.sheet.resolved, channel, is_signed)
    }

    pub(super) fn figure_in(
        &self,
        scope: &Scope,
        numbers: &Resolved,
        channel: &str,
        is_signed: bool,
    ) -> Entry {
        let main = Button::opens(
            self.sheet.compendium.name_of(channel),
            Topic::Number(scope.clone(), channel.into()),
        )
        .to(in_brief(steps(numbers, channel)));
        Entry {
            badge: numbers.edge(channel),
            ..Entry::from(main).value(shown(numbers, channel, is_signed))
        }
    }

    pub(super) fn number(&self, scope: &Scope, channel: &str) -> Option<Dialog> {
        let (numbers, prefix) = self.sheet.numbers(scope)?;
        let mut dialog = self.overridable(format!("{prefix}{channel}"), numbers.value(channel));
        dialog.lines = steps(&numbers, channel);
        // An ability's dialog leads on to its other numbers.
        let others = ["mod", "check", "save"]
            .map(|it| format!("{channel}_{it}"))
            .into_iter()
            .filter(|it| !numbers.steps(it).is_empty());
        dialog.buttons.extend(others.map(|it| {
            Button::opens(
                self.sheet.compendium.name_of(&it),
                Topic::Number(Scope::Sheet, it),
            )
        }));
        Some(Dialog {
            title: self.sheet.compendium.name_of(channel),
            kicker: shown(&numbers, channel, false),
            ..dialog
        })
    }

    pub(super) fn pool_entry(&self, pool: &Pool) -> Entry {
        let step = |label: &str, amount, purpose: Text| {
            self.button(typed(label), Act::Spend(pool.key.clone(), amount))
                .to(purpose.with("name", pool.name.clone()))
        };
        let star = typed(
            if self
                .sheet
                .character
                .overrides
                .contains_key(&pool.override_key())
            {
                "*"
            } else {
                ""
            },
        );
        let note = if pool.kind == PoolKind::Uses {
            refill_name(pool.refill)
        } else {
            Text::default()
        };
        let entry = Entry::opens(pool.name.clone(), Topic::Pool(pool.key.clone()))
            .value(Text::join("", [left_of(pool), star]))
            .note(note);
        entry.with([
            step("-", 1, text!("Spend one: {name}")),
            step("+", -1, text!("Regain one: {name}")),
        ])
    }

    pub(super) fn pool_dialog(&self, key: &str) -> Option<Dialog> {
        let pool = self.sheet.pool(key)?;
        let mut dialog = self.overridable(pool.override_key(), pool.most);
        dialog.lines = match pool.kind {
            PoolKind::Slots(_) => steps(&self.sheet.resolved, key),
            _ => pool
                .sources
                .iter()
                .map(|(source, uses)| (source.clone(), (*uses).into()))
                .collect(),
        };
        dialog.lines.extend(
            pool.regains
                .as_ref()
                .map(|it| (text!("Regains"), typed(it))),
        );
        dialog
            .fields
            .push(Field::new(text!("Spend this many"), &1, FieldKind::Number));
        let key = key.to_owned();
        dialog
            .buttons
            .push(Button::submits(text!("Spend"), move |fields| {
                Ok(Act::Spend(key.clone(), number_in(fields, 1)?).into())
            }));
        Some(Dialog {
            kicker: left_of(pool),
            title: pool.name.clone(),
            ..dialog
        })
    }

    fn overridable(&self, key: String, value: i64) -> Dialog {
        let undo = self.sheet.character.overrides.contains_key(&key).then(|| {
            self.button(
                text!("Work it out again"),
                Build::Override(key.clone(), None),
            )
            .finishing()
        });
        let set = Button::submits(text!("Override"), move |fields| {
            Ok(Build::Override(key.clone(), Some(number_in(fields, 0)?)).into())
        });
        let set = set.to(text!(
            "For this character alone. The number is then marked with a star."
        ));
        Dialog {
            fields: vec![Field::new(
                text!("Override with"),
                &value,
                FieldKind::Number,
            )],
            buttons: [set].into_iter().chain(undo).collect(),
            ..Dialog::default()
        }
    }
}
