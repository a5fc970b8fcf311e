//! The check of features, arenas, objectives, figures and backdrops.

use std::collections::BTreeSet;

use kernel::content::{did_you_mean, entry_path};
use kernel::style::Tone;
use kernel::text;
use kernel::text::Text;

use super::Report;
use super::battle::EntryPath;
use crate::battle::board_flaws;
use crate::common::tables::Table;
use crate::content::{
    ARENAS, BACKDROPS, Content, FEATURES, FIGURES, FOES, Figure, FigureDef, Goal, MAX_SHAPES,
    OBJECTIVES, ObjectiveDef, PoseKind,
};

impl Report {
    /// `places` are the values that a `found` list may hold.
    pub(super) fn board(&mut self, content: &Content, places: &BTreeSet<&str>) {
        let battle = &content.battle;
        self.definitions(&battle.features, FEATURES);
        self.definitions(&battle.objectives, OBJECTIVES);
        for feature in &battle.features {
            let path = EntryPath(content, FEATURES, feature.id.as_str());
            self.tone(&feature.tone, FEATURES, &format!("{}.tone", feature.id));
            self.move_effects(
                path,
                feature
                    .on_enter
                    .iter()
                    .chain(&feature.each_turn)
                    .chain(&feature.when_broken),
            );
            feature
                .health
                .iter()
                .for_each(|health| self.formula(path, health));
        }
        for foe in &battle.foes {
            if let Some(tone) = &foe.tone {
                self.tone(tone, FOES, &format!("{}.tone", foe.id));
            }
        }
        for arena in &battle.arenas {
            self.habitats(
                EntryPath(content, ARENAS, arena.id.as_str()),
                &arena.found,
                places,
            );
            for flaw in board_flaws(content, arena) {
                let field = format!("{}.{}", arena.id, flaw.field);
                self.require(false, ARENAS, &field, flaw.problem);
            }
        }
        battle
            .objectives
            .iter()
            .for_each(|objective| self.objective(content, objective));
        battle
            .figures
            .iter()
            .for_each(|figure| self.figure(content, figure));
        for backdrop in &battle.backdrops {
            let file = entry_path(BACKDROPS, backdrop.id.as_str());
            self.tone(&backdrop.sky, &file, "sky");
            self.tone(&backdrop.horizon, &file, "horizon");
            self.few_enough(backdrop.shapes.len(), &file, "shapes");
        }
    }

    fn objective(&mut self, content: &Content, objective: &ObjectiveDef) {
        let id = objective.id.as_str();
        self.formula(EntryPath(content, OBJECTIVES, id), &objective.reward);
        let (feature, needs_time) = match &objective.goal {
            Goal::Destroy(feature) | Goal::Free { feature, .. } => (Some(feature), false),
            Goal::Protect(feature) => (Some(feature), true),
            Goal::HoldOut => (None, true),
            Goal::Beat(_) | Goal::Cross => (None, false),
        };
        let is_placed = feature.is_none_or(|feature| {
            objective
                .features
                .iter()
                .any(|placed| placed.feature == *feature)
        });
        self.require(
            is_placed,
            OBJECTIVES,
            id,
            text!("must put its goal's feature on the board, under `features`"),
        );
        self.require(
            !needs_time || objective.ticks.is_some(),
            OBJECTIVES,
            id,
            text!("needs `ticks`, or it could never be met"),
        );
    }

    fn figure(&mut self, content: &Content, figure: &FigureDef) {
        let file = entry_path(FIGURES, figure.id.as_str());
        self.few_enough(figure.parts.len(), &file, "parts");
        self.few_enough(figure.joints.len(), &file, "joints");
        if let Some(tone) = &figure.tone {
            self.tone(tone, &file, "tone");
        }
        for pose in figure
            .poses
            .keys()
            .filter(|pose| PoseKind::from_id(pose).is_none())
        {
            let nearest = did_you_mean(pose, PoseKind::ALL.iter().map(|kind| kind.id()));
            self.require(
                false,
                &file,
                "poses",
                text!(
                    "`{pose}` is not a pose{nearest}",
                    pose = Text::plain(pose),
                    nearest = nearest
                ),
            );
        }
        if figure.joints.len() <= MAX_SHAPES && !self.is_full() {
            let whole = Figure::compose(&content.battle.figures, std::slice::from_ref(&figure.id));
            let has_loop = whole
                .joints
                .keys()
                .any(|joint| whole.chain_of(joint).count() > whole.joints.len());
            self.require(
                !has_loop,
                &file,
                "joints",
                text!("has a joint that hangs from itself"),
            );
        }
    }

    fn few_enough(&mut self, count: usize, file: &str, field: &str) {
        self.require(
            count <= MAX_SHAPES,
            file,
            field,
            text!("has more than {most} entries", most = MAX_SHAPES),
        );
    }

    pub(super) fn tone(&mut self, tone: &str, file: &str, field: &str) {
        self.require(
            tone.parse::<Tone>().is_ok(),
            file,
            field,
            text!("is not a colour token"),
        );
    }
}
