//! Shows the fighters, the turn order and the progress pips, and animates hits on them.

use campaign::common::motion::Point;
use campaign::common::tables::{MAX_FOES, MAX_PARTY_SIZE};
use campaign::state::{FighterId, MAX_FIGHTERS, Side};
use campaign::view::battle::{Beat, FighterCard, FloatingText, StageView};
use godot::classes::{Control, Label, ProgressBar};
use godot::prelude::*;
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use crate::boundary::parts::parts;
use crate::boundary::point;
use crate::sound::{self, SoundEffect};
use crate::ui::neon::{NeonEffects, NeonPiece};
use crate::ui::{Emblem, bind, motion};

const FALLEN_OPACITY: f32 = 0.25;

parts! {
    /// The nodes that show both sides and the turn order.
    pub struct BattlefieldParts {
        title: Gd<Label> = "Title",
        pips: [Gd<Control>; MAX_FOES] = "Pip",
        progress: Gd<ProgressBar> = "Progress",
        turns: [TurnParts; MAX_FIGHTERS] = "Turn",
        pub foes: [FighterParts; MAX_FOES] = "Foe",
        pub party: [FighterParts; MAX_PARTY_SIZE] = "Ally",
        horizon: Gd<NeonPiece> = "Horizon",
        pub effects: Gd<NeonEffects> = "Effects",
    }
}

parts! {
    /// The nodes of one fighter's card.
    pub struct FighterParts {
        pub root: Gd<Control> = ".",
        face: Gd<Emblem> = "Face",
        name: Gd<Label> = "Name",
        health: Gd<Label> = "Health",
        bar: Gd<ProgressBar> = "Bar",
        statuses: Gd<Label> = "Statuses",
        mana: Option<Gd<Label>> = "Mana",
        plan: Option<PlanParts> = ".",
    }
}

parts! {
    struct PlanParts {
        panel: Gd<Control> = "Plan",
        intent: Gd<Label> = "Intent",
        forecast: Gd<Label> = "Forecast",
    }
}

parts! {
    struct TurnParts {
        root: Gd<Control> = ".",
        face: Gd<Emblem> = "Face",
        ticks: Gd<Label> = "Ticks",
    }
}

impl BattlefieldParts {
    /// Shows the fighters and the turn order as they are in `stage`.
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
        bind::slots(&self.foes, &stage.foes, |foe| &foe.root, FighterParts::bind);
        bind::slots(
            &self.party,
            &stage.party,
            |ally| &ally.root,
            FighterParts::bind,
        );
        NeonPiece::restyle(&self.horizon, |horizon| {
            horizon.tone = stage.tone.as_deref().unwrap_or(Tone::TextDim.name()).into()
        });
    }

    /// Animates one move: the actor pulses, and each target shows its damage, healing or status.
    pub fn animate_beat(&self, beat: &Beat) {
        let face_of = |id: FighterId| {
            let mut slots = self
                .party
                .iter()
                .zip(&beat.stage.party)
                .chain(self.foes.iter().zip(&beat.stage.foes));
            slots
                .find(|(_, card)| card.id == id)
                .map(|(parts, _)| &parts.face)
        };
        face_of(beat.actor).into_iter().for_each(motion::pop);
        let sound_for = |(_, mark): &(FighterId, FloatingText)| match mark {
            FloatingText::Damage(_) => SoundEffect::Blow,
            FloatingText::Heal(_) => SoundEffect::Heal,
            FloatingText::Label(_) => SoundEffect::Miss,
        };
        beat.floating_texts
            .iter()
            .take(1)
            .map(sound_for)
            .for_each(sound::play);
        let mut effects = self.effects.clone();
        let mut effects = effects.bind_mut();
        for (index, (id, mark)) in beat.floating_texts.iter().enumerate() {
            let Some(face) = face_of(*id) else { continue };
            let (place, reach) = (
                point(face.get_global_rect().center()),
                face.get_size().y.max(90.0),
            );
            let (words, tone) = match mark {
                FloatingText::Damage(amount) => {
                    motion::shake(face);
                    effects.sparks(place, Tone::Danger, 14, reach);
                    (text!("−{amount}", amount = *amount), Tone::Danger)
                }
                FloatingText::Heal(amount) => {
                    effects.wave(place, Tone::Good, reach * 0.7);
                    (text!("+{amount}", amount = *amount), Tone::Good)
                }
                FloatingText::Label(word) => {
                    effects.wave(place, Tone::Accent, reach * 0.5);
                    (word.clone(), Tone::Text)
                }
            };
            let line = beat.floating_texts[..index]
                .iter()
                .filter(|(other, _)| other == id)
                .count() as i64;
            effects.large_caption(place + Point::units(0, 40 + 36 * line), tone, &words);
        }
    }
}

impl FighterParts {
    fn bind(&self, card: &FighterCard) {
        self.face.clone().bind_mut().show(&card.emblem);
        bind::opacity(&self.face, if card.is_out { FALLEN_OPACITY } else { 1.0 });
        bind::name(&self.root, &card.name);
        bind::hint(&self.root, &card.hint);
        bind::label(&self.name, &card.name);
        bind::label(
            &self.health,
            &text!(
                "{health}/{most}",
                health = card.health.0,
                most = card.health.1
            ),
        );
        motion::fill(&self.bar, card.health);
        if let Some(plan) = &self.plan {
            Emblem::tint(
                &self.face,
                if card.is_winding_up {
                    Tone::Danger
                } else {
                    Tone::Text
                },
            );
            bind::variation(
                &plan.panel,
                if card.is_winding_up {
                    "DarkTileAlarm"
                } else {
                    "DarkTile"
                },
            );
            bind::label(&plan.intent, &card.intent);
            bind::optional(&plan.forecast, &card.forecast);
            bind::label(&self.statuses, &card.statuses);
        } else {
            bind::variation(
                &self.root,
                if card.is_actor {
                    "DarkTilePrimary"
                } else {
                    "DarkTile"
                },
            );
            bind::variation(
                &self.bar,
                if card.is_failing {
                    "DangerMeter"
                } else {
                    "GoodMeter"
                },
            );
            bind::label(
                &self.statuses,
                &Text::join(", ", [card.intent.clone(), card.statuses.clone()]),
            );
        }
        if let Some((label, (mana, most))) = self.mana.as_ref().zip(card.mana) {
            bind::visible(label, most > 0);
            bind::label(label, &text!("{mp} MP", mp = mana));
        }
    }
}

impl TurnParts {
    fn bind(&self, card: &FighterCard, ticks: u32) {
        self.face.clone().bind_mut().show(&card.token);
        let is_foe = card.side == Side::Foes;
        Emblem::tint(&self.face, if is_foe { Tone::Danger } else { Tone::Text });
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
                "{name} acts in {ticks} ticks.",
                name = card.name.clone(),
                ticks = ticks
            ),
        );
    }
}
