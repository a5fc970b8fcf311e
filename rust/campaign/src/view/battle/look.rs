//! Which figures a fighter or a feature is drawn from, and in what colour.

use kernel::style::Tone;

use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::tables::{Calling, Table};
use crate::content::{Catalogue, Content, FeatureDef, FigureId, Slot};
use crate::state::{FighterId, Person};

/// For one of the party whose calling's colour someone before them has.
const SPARE_TONES: [Tone; 4] = [Tone::HueFrost, Tone::HueTide, Tone::HueMoss, Tone::HueDusk];
/// The figure of a foe that has none.
const PLAIN_FOE: &str = "levy";
/// The figure of a weapon that has none.
const PLAIN_WEAPON: &str = "weapon_sword";

/// How something on the board is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// The figures to lay over each other, in order.
    pub figures: Vec<FigureId>,
    pub tone: Tone,
}

impl Look {
    pub(super) fn of_fighter(field: Battlefield, id: FighterId) -> Self {
        if let Some(person) = field.person(id) {
            return Self {
                figures: person_figures(field.content, person),
                tone: party_tone(field, id),
            };
        }
        let exists = |figure: &FigureId| {
            field
                .content
                .battle
                .figures
                .iter()
                .any(|known| known.id == *figure)
        };
        let of_phase = field
            .phases_begun(id)
            .rev()
            .find_map(|phase| phase.figure.clone());
        let own = field.foe(id).map(|foe| {
            foe.figure
                .clone()
                .unwrap_or_else(|| foe.emblem.as_str().into())
        });
        Self {
            figures: vec![
                of_phase
                    .or(own)
                    .filter(exists)
                    .unwrap_or_else(|| PLAIN_FOE.into()),
            ],
            tone: field
                .foe(id)
                .and_then(|foe| foe.tone.as_ref()?.parse().ok())
                .unwrap_or(Tone::Danger),
        }
    }

    pub(super) fn of_feature(feature: &FeatureDef) -> Self {
        Self {
            figures: vec![feature.figure.clone()],
            tone: feature.tone.parse().unwrap_or(Tone::TextDim),
        }
    }
}

/// Returns the colour of a member's calling, unless that would make two of the party alike.
fn party_tone(field: Battlefield, id: FighterId) -> Tone {
    let mut taken = Vec::new();
    for member in field.side(Side::Party).filter(|member| member.0 <= id.0) {
        let own = field
            .person(member)
            .map(|person| calling_tone(person.character.calling()));
        let mut choices = own.into_iter().chain(SPARE_TONES);
        taken.extend(choices.find(|tone| !taken.contains(tone)));
    }
    taken.pop().unwrap_or(Tone::Loot)
}

fn calling_tone(calling: Calling) -> Tone {
    match calling {
        Calling::Sellsword => Tone::Loot,
        Calling::Reaver => Tone::HueFrost,
        Calling::Cutpurse => Tone::HueTide,
        Calling::Trapper => Tone::HueMoss,
        Calling::HedgeMage | Calling::Bloodsworn => Tone::HueDusk,
        Calling::Bonesetter => Tone::Good,
    }
}

/// A person is their race, then their calling, then their armour and their weapon.
fn person_figures(content: &Content, person: &Person) -> Vec<FigureId> {
    let worn = |slot| {
        let equipped = person.gear.iter().filter(|item| item.is_equipped());
        equipped
            .filter_map(|item| content.people.items.by_id(&item.kind))
            .find(|kind| kind.slot == slot)
    };
    let named = |kind: &str, id: &str| FigureId::from(format!("{kind}_{id}").as_str());
    let armour = worn(Slot::Body).and_then(|kind| {
        kind.figure
            .clone()
            .or(kind.armor.map(|armour| named("armour", armour.id())))
    });
    let weapon =
        worn(Slot::Weapon).map(|kind| kind.figure.clone().unwrap_or_else(|| PLAIN_WEAPON.into()));
    let own = [
        named("race", person.character.race().id()),
        named("calling", person.character.calling().id()),
    ];
    own.into_iter().chain(armour).chain(weapon).collect()
}
