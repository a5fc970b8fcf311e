//! Which figures a fighter or a feature is drawn from, and in what colour.

use kernel::style::Tone;

use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::tables::Table;
use crate::content::{Catalogue, Content, FeatureDef, FigureId, FoeDef, Slot};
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
    /// Returns the look of one figure.
    pub fn of_figure(figure: FigureId, tone: Tone) -> Self {
        Self {
            figures: vec![figure],
            tone,
        }
    }

    /// Returns the look of each of a party. Each has their calling's colour, unless someone before
    /// them has it.
    pub fn of_party<'a>(content: &Content, party: impl Iterator<Item = &'a Person>) -> Vec<Self> {
        let mut looks: Vec<Self> = Vec::new();
        for person in party {
            let mut tones = person
                .character
                .calling_in(content)
                .tone
                .parse()
                .ok()
                .into_iter()
                .chain(SPARE_TONES);
            let tone = tones.find(|&tone| looks.iter().all(|look| look.tone != tone));
            looks.push(Self {
                figures: person_figures(content, person),
                tone: tone.unwrap_or(Tone::Loot),
            });
        }
        looks
    }

    /// Returns the look of a kind of foe. `figure` is the one that a boss's phase has given it.
    pub fn of_foe(content: &Content, foe: Option<&FoeDef>, figure: Option<FigureId>) -> Self {
        let own = foe.map(|foe| {
            foe.figure
                .clone()
                .unwrap_or_else(|| foe.emblem.as_str().into())
        });
        let wanted = figure.or(own);
        let mut figures = content.battle.figures.iter();
        let figure = figures.find(|known| Some(&known.id) == wanted.as_ref());
        let tone = foe
            .and_then(|foe| foe.tone.as_ref())
            .or(figure.and_then(|figure| figure.tone.as_ref()));
        Self::of_figure(
            figure.map_or_else(|| PLAIN_FOE.into(), |figure| figure.id.clone()),
            tone.and_then(|tone| tone.parse().ok())
                .unwrap_or(Tone::Danger),
        )
    }

    /// Returns the look of a fighter as they are now.
    pub fn of_fighter(field: Battlefield, id: FighterId) -> Self {
        let up_to_them = field
            .side(Side::Party)
            .filter(|member| member.0 <= id.0 && field.person(id).is_some());
        let of_phase = field
            .phases_begun(id)
            .rev()
            .find_map(|phase| phase.figure.clone());
        Self::of_party(
            field.content,
            up_to_them.filter_map(|member| field.person(member)),
        )
        .pop()
        .unwrap_or_else(|| Self::of_foe(field.content, field.foe(id), of_phase))
    }

    /// Returns the look of a feature.
    pub fn of_feature(feature: &FeatureDef) -> Self {
        Self {
            figures: vec![feature.figure.clone()],
            tone: feature.tone.parse().unwrap_or(Tone::TextDim),
        }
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
    let armour = worn(Slot::Body).and_then(|kind| {
        kind.figure.clone().or(kind
            .armor
            .map(|armour| format!("armour_{}", armour.id()).into()))
    });
    let weapon =
        worn(Slot::Weapon).map(|kind| kind.figure.clone().unwrap_or_else(|| PLAIN_WEAPON.into()));
    let body = person.character.race_in(content).figure.clone();
    let dress = person.character.calling_in(content).figure.clone();
    [body]
        .into_iter()
        .chain(dress)
        .chain(armour)
        .chain(weapon)
        .collect()
}
