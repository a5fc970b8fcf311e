mod dictionaries;

use campaign::state::{Character, PersonId};
use campaign::view::pages::PersonView;
use godot::prelude::*;

use super::GameState;
use crate::boundary;

/// A read-only view of one character in a [GameState]. It follows the campaign as that changes.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct CharacterSheet {
    state: Gd<GameState>,
    id: PersonId,
    /// The number that commands know this person by. It never changes, whoever leaves the company.
    #[var(get, no_set)]
    person_id: PhantomVar<i64>,
    /// The character's name.
    #[var(get, no_set)]
    name: PhantomVar<GString>,
    /// The id of the character's race.
    #[var(get, no_set)]
    race_id: PhantomVar<GString>,
    /// The id of the character's calling.
    #[var(get, no_set)]
    calling_id: PhantomVar<GString>,
    /// The seed that the character's scores were rolled from.
    #[var(get, no_set)]
    character_seed: PhantomVar<i64>,
    /// A copy of the five scores, in order. Each is the roll plus the points spent on it.
    #[var(get, no_set)]
    attributes: PhantomVar<VarDictionary>,
    /// A copy of the character's skills, whether picked, granted by the race or taken as the bonus.
    #[var(get, no_set)]
    skills: PhantomVar<VarArray>,
}

#[godot_api]
impl CharacterSheet {
    /// Returns everything that the character screen shows, under the keys `traits`, `conditions`,
    /// `injuries`, `pools`, `recovery`, `channels`, `skills`, `affinities`, `techniques`,
    /// `exercises`, `breakthroughs`, `perks`, `ties`, `gear`, `assignment` and `history`.
    #[func]
    fn view(&self) -> VarDictionary {
        self.describe(dictionaries::view)
    }

    /// Returns how a number is worked out, as `{value, unit, steps}`, or `{}` for an unknown
    /// channel. Each step is `{source, op, amount, total}`, and the last total is the value.
    #[func]
    fn explain(&self, channel_id: GString) -> VarDictionary {
        self.describe(|subject| dictionaries::explain(subject, &channel_id.to_string()))
    }

    #[func]
    fn get_person_id(&self) -> i64 {
        self.id.0 as i64
    }

    #[func]
    fn get_name(&self) -> GString {
        self.read(|character| character.name().into())
    }

    #[func]
    fn get_race_id(&self) -> GString {
        self.read(|character| character.race().as_str().into())
    }

    #[func]
    fn get_calling_id(&self) -> GString {
        self.read(|character| character.calling().as_str().into())
    }

    #[func]
    fn get_character_seed(&self) -> i64 {
        self.read(Character::seed)
    }

    #[func]
    fn get_attributes(&self) -> VarDictionary {
        self.read(|character| boundary::scores(&character.attributes()))
    }

    #[func]
    fn get_skills(&self) -> VarArray {
        self.read(|character| boundary::ids(&character.skills(self.state.bind().content())))
    }
}

impl CharacterSheet {
    /// Makes the sheet of the person `id` in `state`.
    pub fn of(state: Gd<GameState>, id: PersonId) -> Gd<Self> {
        Gd::from_object(Self {
            state,
            id,
            person_id: PhantomVar::default(),
            name: PhantomVar::default(),
            race_id: PhantomVar::default(),
            calling_id: PhantomVar::default(),
            character_seed: PhantomVar::default(),
            attributes: PhantomVar::default(),
            skills: PhantomVar::default(),
        })
    }

    fn read<T: Default>(&self, read: impl FnOnce(&Character) -> T) -> T {
        let state = self.state.bind();
        state
            .campaign()
            .company()
            .person(self.id)
            .map(|person| read(&person.character))
            .unwrap_or_default()
    }

    fn describe(&self, describe: impl FnOnce(&PersonView) -> VarDictionary) -> VarDictionary {
        let state = self.state.bind();
        PersonView::new(state.content(), state.campaign(), self.id)
            .as_ref()
            .map(describe)
            .unwrap_or_default()
    }
}
