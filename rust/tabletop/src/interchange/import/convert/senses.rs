//! Keeping the senses and defences that a file has and the rules don't give.

use kernel::content::id_for;
use kernel::effects::GrantKind;
use kernel::text;

use super::Landing;
use crate::character::LARGEST;
use crate::interchange::import::imported_character::Transcript;
use crate::interchange::vocabulary::{CONDITIONS, DAMAGE_TYPES};
use crate::text_helpers::chip_name;

impl Landing<'_> {
    pub(super) fn chips(&mut self, transcript: &Transcript) {
        let ours = self.sheet().resolved;
        for &(name, feet) in &transcript.senses {
            let had = ours.granted(GrantKind::Sense).find(|(it, _)| *it == name);
            if feet > had.map_or(0, |(_, it)| it.amount) {
                let own = self.character.senses.entry(name.into()).or_default();
                *own = (*own).max(feet.min(LARGEST) as u32);
            }
        }
        for (kind, against) in &transcript.defences {
            let id = id_for(against);
            let name = format!("{kind}_{id}");
            if against.trim().is_empty() || ours.has(GrantKind::Defence, &name) {
                continue;
            }
            if DAMAGE_TYPES.contains(&id.trim_start_matches("nonmagical_"))
                || CONDITIONS.contains(&&*id)
            {
                self.character.defences.insert(name);
            } else {
                self.keep_feature(&format!("{}: {}", chip_name(kind), against.trim()), "");
            }
        }
        let kept = self.character.senses.keys().chain(&self.character.defences);
        self.warnings.extend(kept.map(|it| {
            text!(
                "{name} is in the file and beyond the rules. It is kept under Senses and defences.",
                name = chip_name(it)
            )
        }));
    }
}
