//! What is ticked off on the sheet.

use crate::content::channels::SPELL_LEVELS;
use crate::interchange::import::form_fields::{Fields, is_tick};
use crate::interchange::import::session_state::{Count, Standing, Supply};
use crate::interchange::lenient::number_in;
use crate::interchange::vocabulary::{CONDITIONS, EXHAUSTION};

pub fn read(fields: &Fields) -> Standing {
    let plain = CONDITIONS
        .into_iter()
        .filter(|it| *it != EXHAUSTION)
        .zip(1..);
    let ticked = plain.map(|(id, row)| (id, fields.ticks("Extra.Condition", row..=row)));
    let mut standing = Standing {
        successes: fields.ticks("Death Save Success", 1..=3),
        failures: fields.ticks("Death Save Fail", 1..=3),
        is_inspired: fields.is_checked("Inspiration"),
        conditions: ticked
            .chain([(EXHAUSTION, fields.ticks("Extra.Exhaustion Level", 1..=6))])
            .collect(),
        supplies: Vec::new(),
    };
    for row in 1..=3 {
        let [sides, spent] = ["Die", "Used"].map(|it| {
            number_in(
                fields
                    .text(&format!("HD{row} {it}"))
                    .trim_start_matches('d'),
            )
        });
        standing.note(Supply::HitDice(sides), spent.map(Count::Spent));
    }
    for level in SPELL_LEVELS {
        // The spell pages repeat the boxes of the first.
        let boxes = fields.around(&format!("SpellSlots.Checkboxes.lvl{level}."));
        let pages = boxes.chunk_by(|a, b| a.0 == b.0);
        let spent = pages
            .map(|it| it.iter().filter(|(.., it)| is_tick(it)).count())
            .max();
        standing.note(
            Supply::Slots(level.into()),
            spent.map(|it| Count::Spent(it as i64)),
        );
    }
    standing
}
