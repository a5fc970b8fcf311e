use std::rc::Rc;

use campaign::common::tables::Table;
use campaign::content::{CallingId, Content, RaceId};
use campaign::person::creation::{Choices, Draft, Edit};
use godot::builtin::AnyDictionary;
use godot::prelude::*;
use kernel::dice;

use super::{ContentDB, NewGame, lookup};
use crate::boundary::{self, row};

/// A character that is being created. It holds only the player's choices, and ignores unknown ids
/// and any change that would make it illegal.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct CreationDraft {
    base: Base<RefCounted>,
    draft: Draft,
    /// The content of the screen that shows this draft, if one does.
    pub content: Option<Rc<Content>>,
    /// The character's name, as it was typed.
    #[var(get, set)]
    name: PhantomVar<GString>,
    /// The seed that the scores are rolled from.
    #[var(get, set)]
    character_seed: PhantomVar<i64>,
    /// The chosen race, or `""` until one is chosen.
    #[var(get, no_set)]
    race_id: PhantomVar<GString>,
    /// The chosen calling, or `""` until one is chosen.
    #[var(get, no_set)]
    calling_id: PhantomVar<GString>,
    /// A copy of the points spent, by attribute. Attributes with no points are left out.
    #[var(get, no_set)]
    spend: PhantomVar<VarDictionary>,
    /// A copy of the picked skills, in the order that they were picked.
    #[var(get, no_set)]
    skills: PhantomVar<VarArray>,
    /// The bonus skill, or `""` if there is none.
    #[var(get, no_set)]
    bonus_skill: PhantomVar<GString>,
}

#[godot_api]
impl CreationDraft {
    /// Emitted after any choice changes.
    #[signal]
    pub fn changed();

    /// Returns a draft with a new seed and nothing chosen.
    #[func]
    pub fn fresh() -> Gd<Self> {
        let mut draft = Self::new_gd();
        draft.bind_mut().draft = Draft::with_seed(dice::new_seed());
        draft
    }

    /// Returns a random seed, above zero and below 2^32.
    #[func]
    fn new_seed() -> i64 {
        dice::new_seed()
    }

    /// Returns the five scores that the seed rolls.
    #[func]
    fn rolled(&self) -> VarDictionary {
        boundary::scores(&self.draft.rolled())
    }

    /// Returns the five scores with the spent points added.
    #[func(rename = final)]
    fn final_scores(&self) -> VarDictionary {
        boundary::scores(&self.draft.scores())
    }

    /// Returns how many points have been spent.
    #[func]
    fn spent_total(&self) -> u32 {
        self.choices().spend.total()
    }

    /// Returns how many points are left to spend.
    #[func]
    fn points_left(&self) -> u32 {
        self.choices().points_left()
    }

    /// Returns whether a point can be spent on `attribute`.
    #[func]
    fn can_increment(&self, attribute: GString) -> bool {
        self.allows(&attribute, Edit::Raise)
    }

    /// Spends a point on `attribute`.
    #[func]
    fn increment(&mut self, attribute: GString) {
        self.edit_row(&attribute, Edit::Raise);
    }

    /// Returns whether a point can be taken back from `attribute`.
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
        self.edit(Edit::Reroll(dice::new_seed_other_than(self.choices().seed)));
    }

    /// Chooses a race. It drops any pick that the race grants, and drops the bonus skill if the
    /// race doesn't get one.
    #[func]
    fn set_race(&mut self, id: GString) {
        self.edit(Edit::Race(id.to_string().into()));
    }

    /// Chooses a calling. Changing the calling clears the picked skills.
    #[func]
    fn set_calling(&mut self, id: GString) {
        self.edit(Edit::Calling(id.to_string().into()));
    }

    /// Returns the skills that the chosen calling may pick from.
    #[func]
    fn skill_pool(&self) -> VarArray {
        boundary::ids(self.choices().skill_pool(&self.content()))
    }

    /// Returns how many skills the chosen calling picks in all.
    #[func]
    fn picks_needed(&self) -> i64 {
        self.choices().picks_needed(&self.content()) as i64
    }

    /// Returns how many more skills must be picked.
    #[func]
    fn picks_left(&self) -> i64 {
        self.choices().picks_left(&self.content()) as i64
    }

    /// Returns whether the race grants `skill`, so that it needs no pick.
    #[func]
    fn is_granted(&self, skill: GString) -> bool {
        row(&skill).is_some_and(|skill| self.choices().is_granted(&self.content(), skill))
    }

    /// Returns whether `skill` has been picked.
    #[func]
    fn is_picked(&self, skill: GString) -> bool {
        row(&skill).is_some_and(|skill| self.choices().skills.contains(&skill))
    }

    /// Returns whether [method toggle_skill] would do anything. It is always true for a picked
    /// skill.
    #[func]
    fn can_pick(&self, skill: GString) -> bool {
        self.allows(&skill, Edit::ToggleSkill)
    }

    /// Picks `skill`, or drops it if it is already picked.
    #[func]
    fn toggle_skill(&mut self, skill: GString) {
        self.edit_row(&skill, Edit::ToggleSkill);
    }

    /// Returns whether the chosen race gets a bonus skill.
    #[func]
    fn wants_bonus_skill(&self) -> bool {
        self.choices().wants_bonus_skill(&self.content())
    }

    /// Returns whether [method set_bonus_skill] would accept `skill`.
    #[func]
    fn can_take_bonus(&self, skill: GString) -> bool {
        self.allows(&skill, Edit::ToggleBonus)
    }

    /// Chooses the bonus skill. Choosing the same skill again clears it.
    #[func]
    fn set_bonus_skill(&mut self, skill: GString) {
        self.edit_row(&skill, Edit::ToggleBonus);
    }

    /// Returns a new creation dictionary for [NewGame], with the name trimmed.
    #[func]
    pub fn to_creation(&self) -> VarDictionary {
        boundary::to_dictionary(&self.choices().to_json())
    }

    /// Returns the messages that [method NewGame.validate] gives for this draft.
    #[func]
    fn errors(&self, origin: AnyDictionary, world: Option<Gd<ContentDB>>) -> VarArray {
        NewGame::validate(origin, world, self.to_creation().to_variant())
    }

    /// Returns whether [method errors] is empty.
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
        self.choices()
            .race
            .as_ref()
            .map_or("", RaceId::as_str)
            .into()
    }

    #[func]
    fn get_calling_id(&self) -> GString {
        self.choices()
            .calling
            .as_ref()
            .map_or("", CallingId::as_str)
            .into()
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
    /// Returns the rules' own draft.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Applies an edit, unless the rules refuse it.
    pub fn edit(&mut self, edit: Edit) {
        let Choices { race, calling, .. } = self.choices();
        let content = match &edit {
            Edit::Race(race) => self.content_with(Some(race), calling.as_ref()),
            Edit::Calling(calling) => self.content_with(race.as_ref(), Some(calling)),
            _ => self.content(),
        };
        if let Ok(edited) = self.draft.after(&content, edit) {
            self.update(|draft| *draft = edited);
        }
    }

    /// Runs `change` on the draft, and emits `changed` if that made a difference.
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

    fn content(&self) -> Rc<Content> {
        let Choices { race, calling, .. } = self.choices();
        self.content_with(race.as_ref(), calling.as_ref())
    }

    fn content_with(&self, race: Option<&RaceId>, calling: Option<&CallingId>) -> Rc<Content> {
        let own = self.content.clone();
        own.unwrap_or_else(|| lookup::content_with(race, calling))
    }

    fn allows<T: Table>(&self, id: &GString, edit: fn(T) -> Edit) -> bool {
        row(id).is_some_and(|row| self.draft.after(&self.content(), edit(row)).is_ok())
    }

    fn edit_row<T: Table>(&mut self, id: &GString, edit: fn(T) -> Edit) {
        if let Some(row) = row(id) {
            self.edit(edit(row));
        }
    }
}
