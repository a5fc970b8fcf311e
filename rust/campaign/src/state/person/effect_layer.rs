//! The kinds of effect source that a person or a fighter can have.

use compact_str::CompactString;
use kernel::effects::{Effect, EffectSource};

use crate::content::Definition;

/// What kind of thing an effect source is. A breakdown lists its steps in this order.
#[derive(Clone, Copy)]
pub(crate) enum EffectLayer {
    Roll,
    /// What everyone has, such as what each attribute gives.
    Foundation,
    Race,
    Calling,
    FoeKind,
    Difficulty,
    Trait,
    Perk,
    Skill,
    Gear,
    Post,
    Ailment,
    Status,
}

impl EffectLayer {
    /// The key of the source `name`. The effects engine orders sources by key, so the layer comes first.
    pub(crate) fn key(self, name: &str) -> CompactString {
        let mut key = CompactString::default();
        key.push(char::from(b'a' + self as u8));
        key + name
    }

    /// The source that a definition makes in this layer.
    pub(crate) fn source<'a>(
        self,
        definition: &impl Definition,
        effects: &'a [Effect],
    ) -> EffectSource<'a> {
        EffectSource::new(self.key(definition.id()), definition.name(), effects)
    }
}
