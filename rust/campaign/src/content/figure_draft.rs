//! A figure that is open in an editor. The designer changes the whole figure as it is drawn, and
//! this works out the entry that gives that figure.

use std::collections::{BTreeMap, BTreeSet};

use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

use super::FigureId;
use super::art::{Figure, FigureDef, FigurePart, Joint, MAX_SHAPES, Pose};

/// The figure that a piece, such as a weapon, is shown on.
const MANNEQUIN: FigureId = FigureId::new("person");

/// An entry as it was when it was opened, and what lies under it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FigureDraft {
    /// What it is laid over: its `with`, and for a piece the person who wears it.
    pub base: Figure,
    pub entry: FigureDef,
}

impl FigureDraft {
    /// Opens the figure `id`, or returns `None` if there is none.
    pub fn open(figures: &[FigureDef], id: &FigureId) -> Option<Self> {
        let entry = figures.iter().find(|figure| figure.id == *id)?;
        let over = |ids: &[FigureId]| Self {
            base: Figure::stack(figures, ids),
            entry: entry.clone(),
        };
        let mut draft = over(&entry.with);
        let lacking = draft.lacking_joints();
        if !lacking.is_empty() {
            let worn = over(&[&[MANNEQUIN], &entry.with[..]].concat());
            if worn.lacking_joints().is_disjoint(&lacking) {
                draft = worn;
            }
        }
        // The game puts what hangs from an unknown joint on the ground, and so does this.
        let on_the_ground = Joint {
            parent: None,
            at: (0, 0),
            turn: 0,
        };
        for name in draft.lacking_joints() {
            draft.base.joints.insert(name, on_the_ground.clone());
        }
        Some(draft)
    }

    /// Returns the whole figure, with its parts in the order in which they are written. Its joints
    /// are a tree: any loop of them is cut.
    pub fn whole(&self) -> Figure {
        let mut whole = self.with_entry(&self.entry);
        for name in Vec::from_iter(whole.joints.keys().cloned()) {
            let is_in_a_loop = (whole.chain_of(&name).skip(1)).any(|(above, _)| *above == name);
            if let Some(joint) = whole.joints.get_mut(&name).filter(|_| is_in_a_loop) {
                joint.parent = None;
            }
        }
        whole
    }

    /// Returns the figure that `entry` gives when it takes the place of the opened one.
    pub fn with_entry(&self, entry: &FigureDef) -> Figure {
        let mut whole = self.base.clone();
        whole.add(entry);
        whole
    }

    /// Returns an entry that looks the same, and depends on no other.
    pub fn copy(&self, id: FigureId) -> FigureDef {
        let whole = self.whole();
        FigureDef {
            id,
            with: Vec::new(),
            hides: Vec::new(),
            size: (whole.size != 100).then_some(whole.size.max(10) as u16),
            tone: self.entry.tone.clone(),
            joints: whole.joints,
            parts: whole.parts,
            poses: whole.poses,
        }
    }

    /// Returns the entry that gives `edited`, whose `size` is the entry's own. It keeps what the
    /// opened entry said, and adds whatever now differs from the base.
    ///
    /// # Errors
    ///
    /// Fails if that entry would be over a limit.
    pub fn entry_for(&self, edited: &Figure) -> Result<FigureDef, Text> {
        let (base, entry) = (&self.base, &self.entry);
        let mut joints = edited.joints.clone();
        joints.retain(|name, joint| {
            entry.joints.contains_key(name) || base.joints.get(name) != Some(joint)
        });
        let has_slot = |parts: &[FigurePart], slot: &str| in_slot(parts, slot).next().is_some();
        let mut parts = edited.parts.clone();
        parts.retain(|FigurePart { slot, .. }| {
            has_slot(&entry.parts, slot)
                || entry.hides.contains(slot)
                || !in_slot(&base.parts, slot).eq(in_slot(&edited.parts, slot))
        });
        if parts.len().max(joints.len()) > MAX_SHAPES {
            return Err(text!(
                "A figure has at most {most} parts and {most} joints, and this has {parts} and {joints}.",
                most = MAX_SHAPES,
                parts = parts.len(),
                joints = joints.len()
            ));
        }
        let mut hides = entry.hides.clone();
        for FigurePart { slot, .. } in &base.parts {
            if !has_slot(&edited.parts, slot) && !hides.contains(slot) {
                hides.push(slot.clone());
            }
        }
        let size = edited.size.clamp(10, 300) as u16;
        let poses = edited.poses.iter().filter_map(|(name, pose)| {
            let own = self.own_pose(name, pose);
            (own != Pose::default() || entry.poses.contains_key(name)).then(|| (name.clone(), own))
        });
        Ok(FigureDef {
            hides,
            size: (size != 100 || entry.size == Some(100)).then_some(size),
            joints,
            parts,
            poses: poses.collect(),
            ..entry.clone()
        })
    }

    fn own_pose(&self, name: &str, edited: &Pose) -> Pose {
        let of = |poses: &BTreeMap<String, Pose>| poses.get(name).cloned().unwrap_or_default();
        let (base, written) = (of(&self.base.poses), of(&self.entry.poses));
        let shift = edited.shift.unwrap_or_default();
        let mut turns = edited.turns.clone();
        turns.retain(|joint, turn| {
            written.turns.contains_key(joint) || base.turns.get(joint).unwrap_or(&0) != turn
        });
        Pose {
            shift: (written.shift.is_some() || base.shift.unwrap_or_default() != shift)
                .then_some(shift),
            turns,
        }
    }

    /// Lists the joints that are named and not defined.
    fn lacking_joints(&self) -> BTreeSet<String> {
        let whole = self.with_entry(&self.entry);
        let parents = whole.joints.values().flat_map(|joint| &joint.parent);
        let named = parents.chain(whole.parts.iter().flat_map(|part| &part.joint));
        named
            .filter(|name| !whole.joints.contains_key(*name))
            .cloned()
            .collect()
    }
}

fn in_slot<'a>(parts: &'a [FigurePart], slot: &'a str) -> impl Iterator<Item = &'a FigurePart> {
    parts.iter().filter(move |part| part.slot == slot)
}
