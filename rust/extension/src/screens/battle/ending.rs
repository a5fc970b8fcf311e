//! The sheet that reports how a battle ended.

use campaign::common::tables::MAX_PARTY_SIZE;
use campaign::state::BattleResult;
use campaign::view::battle::EndingCard;
use godot::classes::{Control, Label};
use godot::prelude::*;
use kernel::text;

use crate::boundary::parts::{Rows, parts};
use crate::sound::{self, SoundEffect};
use crate::ui::{Counter, Emblem, FaceView, Sheet, bind};

const DEED_SCENE: &str = "res://scenes/battle/Deed.tscn";

parts! {
    /// The nodes of the sheet that reports a victory, a defeat, a bribe or an escape.
    pub struct EndingSheet {
        pub sheet: Gd<Sheet> = ".",
        emblem: Gd<Emblem> = "Emblem",
        title: Gd<Label> = "Title",
        story: Gd<Label> = "Story",
        ore_panel: Gd<Control> = "Purse",
        ore: Gd<Counter> = "Ore",
        ore_caption: Gd<Label> = "Way",
        spoils: Gd<Label> = "Spoils",
        deeds: Gd<Control> = "Deeds",
        growth: [Gd<Label>; MAX_PARTY_SIZE + 1] = "Growth",
    }
}

parts! {
    struct Deed {
        faces: [Gd<FaceView>; 2] = "Face",
        title: Gd<Label> = "Title",
        text: Gd<Label> = "Text",
    }
}

impl EndingSheet {
    /// Fills the sheet from `card`, plays its sound and opens it.
    pub fn open(&mut self, card: &EndingCard) {
        self.emblem.bind_mut().show(match card.verdict {
            BattleResult::Victory => "ui/victory",
            BattleResult::Bribed => "commands/bribe-full",
            BattleResult::Escaped => "commands/run",
            BattleResult::Defeat => "ui/defeat",
        });
        sound::play(if card.verdict == BattleResult::Victory {
            SoundEffect::Victory
        } else {
            SoundEffect::Defeat
        });
        bind::label(&self.title, &card.title);
        bind::label(&self.story, &card.story);
        bind::visible(&self.ore_panel, card.ore != 0);
        self.ore.bind_mut().count(0, card.ore.unsigned_abs());
        bind::label(
            &self.ore_caption,
            &if card.ore < 0 {
                text!("ore lost")
            } else {
                text!("ore won")
            },
        );
        bind::optional(&self.spoils, &card.spoils);
        bind::slots(
            &self.growth,
            &card.growth,
            |label| label,
            |label, line| {
                bind::label(
                    label,
                    &text!(
                        "{name}: {growth}",
                        name = line.label.clone(),
                        growth = line.value.clone()
                    ),
                )
            },
        );
        let mut rows = Rows::<Deed>::new(DEED_SCENE, &self.deeds);
        for (row, deed) in rows.show(card.deeds.len()).into_iter().zip(&card.deeds) {
            bind::slots(
                &row.faces,
                &deed.faces,
                |view| view,
                |view, face| FaceView::show(view, Some(face)),
            );
            bind::label(&row.title, &deed.title);
            bind::label(&row.text, &deed.text);
        }
        self.sheet.bind_mut().open();
    }
}
