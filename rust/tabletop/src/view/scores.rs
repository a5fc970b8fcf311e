//! Getting and arranging the six scores.

use kernel::text;

use super::*;
use crate::character::Method;
use crate::command::Build;

impl Viewer<'_, '_> {
    pub(super) fn methods(&self) -> [Button; 4] {
        let methods = [
            (Method::StandardArray, text!("Standard array")),
            (Method::PointBuy, text!("Point buy")),
            (Method::Rolled, text!("Roll them")),
            (Method::Typed, text!("Type them")),
        ];
        methods.map(|(method, label)| {
            self.button(label, Build::UseScores(method))
                .on(self.sheet.character.scores.method == Some(method))
        })
    }

    pub(super) fn points_left(&self) -> Text {
        let (scores, rules) = (&self.sheet.character.scores, &self.sheet.compendium.rules);
        let spent = scores
            .points_spent(rules)
            .filter(|_| scores.method == Some(Method::PointBuy));
        spent
            .map(|it| {
                text!(
                    "{left} of {points} points left",
                    left = i64::from(rules.points) - it,
                    points = u32::from(rules.points)
                )
            })
            .unwrap_or_default()
    }

    /// With an array or rolled scores, a step trades places with the next value up or down.
    pub(super) fn score_entry(&self, ability: Ability) -> Entry {
        let scores = &self.sheet.character.scores;
        let (own, values) = (scores.values[ability as usize], scores.values.into_iter());
        let (lower, higher) = match scores.method {
            Some(Method::StandardArray | Method::Rolled) => (
                values.clone().filter(|&it| it < own).max(),
                values.filter(|&it| it > own).min(),
            ),
            _ => (None, None),
        };
        let step = |label, value, purpose: Text| {
            self.button(typed(label), Build::SetScore(ability, value))
                .to(purpose.with("ability", ability.name()))
        };
        let now = self.sheet.value(ability.id());
        let note = if now == i64::from(own) {
            Text::default()
        } else {
            text!("{score} with all that you have", score = now)
        };
        let buttons = [
            step(
                "-",
                lower.unwrap_or(own.saturating_sub(1)),
                text!("Lower {ability}"),
            ),
            step(
                "+",
                higher.unwrap_or(own.saturating_add(1)),
                text!("Raise {ability}"),
            ),
        ];
        Entry::opens(ability.name(), Topic::Score(ability))
            .value(u32::from(own))
            .note(note)
            .with(buttons)
    }

    pub(super) fn score(&self, ability: Ability) -> Dialog {
        let scores = &self.sheet.character.scores;
        if scores.method.is_none() {
            let text =
                text!("Choose how to get your six scores. Then arrange them on the Build page.");
            return Dialog {
                title: text!("Ability scores"),
                text,
                buttons: self.methods().map(Button::finishing).into(),
                ..Dialog::default()
            };
        }
        let save = Button::submits(text!("Save"), move |fields| {
            Ok(Build::SetScore(ability, number_in(fields, 0)?).into())
        });
        let fields = vec![Field::new(
            text!("Starting score"),
            &scores.values[ability as usize],
            FieldKind::Number,
        )];
        Dialog {
            title: ability.name(),
            kicker: self.points_left(),
            lines: numbers::steps(&self.sheet.resolved, ability.id()),
            fields,
            buttons: vec![save.primary()],
            ..Dialog::default()
        }
    }
}
