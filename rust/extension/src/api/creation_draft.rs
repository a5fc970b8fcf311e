use campaign::creation::{Choices, Draft, Edit};
use campaign::tables::Table;
use godot::builtin::AnyDictionary;
use godot::prelude::*;
use kernel::dice;

use super::{ContentDB, NewGame};
use crate::boundary::{self, row};

/// A character in the making. It holds only choices, and ignores unknown ids and any change
/// that would make it illegal.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct CreationDraft {
    base: Base<RefCounted>,
    draft: Draft,
    #[var(get, set)]
    name: PhantomVar<GString>,
    #[var(get, set)]
    character_seed: PhantomVar<i64>,
    /// `""` until chosen.
    #[var(get, no_set)]
    race_id: PhantomVar<GString>,
    /// `""` until chosen.
    #[var(get, no_set)]
    calling_id: PhantomVar<GString>,
    /// A copy: points by attribute, for the attributes that have any.
    #[var(get, no_set)]
    spend: PhantomVar<VarDictionary>,
    /// A copy: the picks, in the order they were made.
    #[var(get, no_set)]
    skills: PhantomVar<VarArray>,
    /// `""` for none.
    #[var(get, no_set)]
    bonus_skill: PhantomVar<GString>,
}

#[godot_api]
impl CreationDraft {
    /// Emitted after any choice changes.
    #[signal]
    pub fn changed();

    /// A draft with a new seed and nothing chosen.
    #[func]
    pub fn fresh() -> Gd<Self> {
        let mut draft = Self::new_gd();
        draft.bind_mut().draft = Draft::with_seed(dice::new_seed());
        draft
    }

    /// A random seed, above zero and below 2^32.
    #[func]
    fn new_seed() -> i64 {
        dice::new_seed()
    }

    /// The five scores that the seed rolls.
    #[func]
    fn rolled(&self) -> VarDictionary {
        boundary::scores(&self.draft.rolled())
    }

    /// The five scores with the spend added.
    #[func(rename = final)]
    fn final_scores(&self) -> VarDictionary {
        boundary::scores(&self.draft.scores())
    }

    #[func]
    fn spent_total(&self) -> u32 {
        self.choices().spend.total()
    }

    #[func]
    fn points_left(&self) -> u32 {
        self.choices().points_left()
    }

    #[func]
    fn can_increment(&self, attribute: GString) -> bool {
        self.allows(&attribute, Edit::Raise)
    }

    #[func]
    fn increment(&mut self, attribute: GString) {
        self.edit_row(&attribute, Edit::Raise);
    }

    #[func]
    fn can_decrement(&self, attribute: GString) -> bool {
        self.allows(&attribute, Edit::Lower)
    }

    /// Takes back a point that was spent on `attribute`.
    #[func]
    fn decrement(&mut self, attribute: GString) {
        self.edit_row(&attribute, Edit::Lower);
    }

    /// Draws a different seed and clears the spend.
    #[func]
    pub fn reroll(&mut self) {
        self.edit(Edit::Reroll(dice::new_seed_unlike(self.choices().seed)));
    }

    /// Also drops picks that the race grants, and the bonus skill if it has none.
    #[func]
    fn set_race(&mut self, id: GString) {
        self.edit_row(&id, Edit::Race);
    }

    /// A different calling clears the picks.
    #[func]
    fn set_calling(&mut self, id: GString) {
        self.edit_row(&id, Edit::Calling);
    }

    #[func]
    fn skill_pool(&self) -> VarArray {
        boundary::ids(self.choices().skill_pool())
    }

    #[func]
    fn picks_needed(&self) -> i64 {
        self.choices().picks_needed() as i64
    }

    #[func]
    fn picks_left(&self) -> i64 {
        self.choices().picks_left() as i64
    }

    /// Whether the race gives `skill` without a pick.
    #[func]
    fn is_granted(&self, skill: GString) -> bool {
        row(&skill).is_some_and(|skill| self.choices().is_granted(skill))
    }

    #[func]
    fn is_picked(&self, skill: GString) -> bool {
        row(&skill).is_some_and(|skill| self.choices().skills.contains(&skill))
    }

    /// Whether [method toggle_skill] would act. It always would on a skill that is picked.
    #[func]
    fn can_pick(&self, skill: GString) -> bool {
        self.allows(&skill, Edit::ToggleSkill)
    }

    #[func]
    fn toggle_skill(&mut self, skill: GString) {
        self.edit_row(&skill, Edit::ToggleSkill);
    }

    #[func]
    fn wants_bonus_skill(&self) -> bool {
        self.choices().race_rules().wants_bonus_skill
    }

    #[func]
    fn can_take_bonus(&self, skill: GString) -> bool {
        self.allows(&skill, Edit::ToggleBonus)
    }

    /// The same skill again clears it.
    #[func]
    fn set_bonus_skill(&mut self, skill: GString) {
        self.edit_row(&skill, Edit::ToggleBonus);
    }

    /// A new dictionary for [NewGame], with the name trimmed.
    #[func]
    pub fn to_creation(&self) -> VarDictionary {
        boundary::to_dictionary(&self.choices().to_json())
    }

    /// What [method NewGame.validate] says of this draft.
    #[func]
    fn errors(&self, origin: AnyDictionary, world: Option<Gd<ContentDB>>) -> VarArray {
        NewGame::validate(origin, world, self.to_creation().to_variant())
    }

    #[func]
    fn is_complete(&self, origin: AnyDictionary, world: Option<Gd<ContentDB>>) -> bool {
        self.errors(origin, world).is_empty()
    }

    #[func]
    fn get_name(&self) -> GString {
        GString::from(&self.choices().name)
    }

    #[func]
    pub fn set_name(&mut self, name: GString) {
        self.update(|draft| draft.set_name(name.to_string()));
    }

    #[func]
    fn get_character_seed(&self) -> i64 {
        self.choices().seed
    }

    #[func]
    fn set_character_seed(&mut self, seed: i64) {
        self.update(|draft| draft.set_seed(seed));
    }

    #[func]
    fn get_race_id(&self) -> GString {
        boundary::id(self.choices().race)
    }

    #[func]
    fn get_calling_id(&self) -> GString {
        boundary::id(self.choices().calling)
    }

    #[func]
    fn get_spend(&self) -> VarDictionary {
        let spent = self.choices().spent();
        boundary::dictionary(spent.map(|(attribute, points)| (attribute.id(), points.to_variant())))
    }

    #[func]
    fn get_skills(&self) -> VarArray {
        boundary::ids(&self.choices().skills)
    }

    #[func]
    fn get_bonus_skill(&self) -> GString {
        boundary::id(self.choices().bonus_skill)
    }
}

impl CreationDraft {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn edit(&mut self, edit: Edit) {
        if let Ok(edited) = self.draft.after(edit) {
            self.update(|draft| *draft = edited);
        }
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.clone();
        change(&mut self.draft);
        if self.draft != before {
            self.signals().changed().emit();
        }
    }

    fn choices(&self) -> &Choices {
        self.draft.choices()
    }

    fn allows<T: Table>(&self, id: &GString, edit: fn(T) -> Edit) -> bool {
        row(id).is_some_and(|row| self.draft.after(edit(row)).is_ok())
    }

    fn edit_row<T: Table>(&mut self, id: &GString, edit: fn(T) -> Edit) {
        if let Some(row) = row(id) {
            self.edit(edit(row));
        }
    }
}
