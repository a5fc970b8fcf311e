//! The top of the battle screen: the place, the foes' pips, the objective and the turn order.

use campaign::common::board::Side;
use campaign::common::tables::MAX_FOES;
use campaign::state::MAX_FIGHTERS;
use campaign::view::battle::{FighterCard, StageView};
use godot::classes::{Control, Label, ProgressBar};
use godot::prelude::*;
use kernel::text;

use crate::boundary::parts::parts;
use crate::ui::{Emblem, bind, motion};

parts! {
    /// The nodes above the board.
    pub struct Header {
        title: Gd<Label> = "Title",
        pips: [Gd<Control>; MAX_FOES] = "Pip",
        progress: Gd<ProgressBar> = "Progress",
        turns: [TurnParts; MAX_FIGHTERS] = "Turn",
        goal: Gd<Label> = "Goal",
        goal_progress: Gd<Label> = "GoalProgress",
    }
}

parts! {
    struct TurnParts {
        root: Gd<Control> = ".",
        face: Gd<Emblem> = "Face",
        ticks: Gd<Label> = "Ticks",
    }
}

impl Header {
    /// Shows the battle as it is in `stage`.
    pub fn bind(&self, stage: &StageView) {
        bind::label(&self.title, &stage.title);
        bind::slots(
            &self.pips,
            &stage.foes,
            |pip| pip,
            |pip, foe| {
                bind::variation(
                    pip,
                    if foe.is_out {
                        "PipBeaten"
                    } else {
                        "PipStanding"
                    },
                )
            },
        );
        motion::fill(&self.progress, stage.progress);
        bind::slots(
            &self.turns,
            &stage.order,
            |turn| &turn.root,
            |turn, &(id, ticks)| {
                stage
                    .card(id)
                    .into_iter()
                    .for_each(|card| turn.bind(card, ticks))
            },
        );
        for (label, text) in [
            (&self.goal, &stage.goal),
            (&self.goal_progress, &stage.goal_progress),
        ] {
            bind::optional(label, text);
            bind::hint(label, text);
        }
    }
}

impl TurnParts {
    fn bind(&self, card: &FighterCard, ticks: u32) {
        self.face.clone().bind_mut().show(&card.token);
        let is_foe = card.place.side == Side::Foes;
        Emblem::tint(&self.face, card.look.tone);
        bind::variation(
            &self.root,
            match (card.is_actor, is_foe) {
                (true, _) => "DarkTilePrimary",
                (_, true) => "Bare",
                _ => "DarkTile",
            },
        );
        bind::label(&self.ticks, &ticks.into());
        bind::hint(
            &self.root,
            &text!(
                "{name} acts in {ticks} ticks. A plain move takes 100, and none pass while you think.",
                name = card.name.clone(),
                ticks = ticks
            ),
        );
    }
}
