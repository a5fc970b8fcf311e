//! How a structure's daily yield adds up, in words.

use kernel::text;
use kernel::text::Text;

use crate::strategy::Production;
use crate::worldgen::Planet;

impl Production<'_> {
    /// Shows how the daily ore is calculated.
    pub fn explain(&self) -> Text {
        let mut steps = vec![Text::from(self.base)];
        steps.extend(
            self.planet
                .as_ref()
                .map(|planet| text!("{percent}% yield", percent = planet.yield_percent())),
        );
        if self.hauled_percent > 0 {
            steps.push(text!(
                "{percent}% hauled",
                percent = 100 + self.hauled_percent
            ));
        }
        if self.worked_percent > 0 {
            steps.push(text!(
                "{percent}% worked",
                percent = 100 + self.worked_percent
            ));
        }
        text!(
            "{place}: {steps} = {ore} a day",
            place = self
                .planet
                .as_ref()
                .map_or(text!("The ship"), Planet::title),
            steps = Text::join(" × ", steps),
            ore = self.per_day
        )
    }
}
