use campaign::common::tables::{Pool, Table};
use campaign::state::PersonId;
use campaign::view::pages::PersonView;
use godot::classes::{Control, Label};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::{Meter, bind};

parts! {
    /// The nodes of `Vitals.tscn`, which shows the leader's meters and the party's injuries.
    pub struct VitalsPanel {
        root: Gd<Control> = ".",
        meters: [Meter; 4] = "Meter",
        ailments: Gd<Label> = "Ailments",
    }
}

impl VitalsPanel {
    /// Shows the party's condition, or hides the panel if there is no leader.
    pub fn bind(&self, state: &GameState) {
        let leader = PersonView::new(state.content(), state.campaign(), PersonId::LEADER);
        bind::visible(&self.root, leader.is_some());
        let Some(leader) = leader else { return };

        let mut pools = leader.pools().entries;
        pools.retain(|pool| pool.id != Pool::Mana.id());
        bind::slots(&self.meters, &pools, |meter| &meter.root, Meter::bind);
        let ailments = [leader.injuries(), leader.conditions()]
            .into_iter()
            .flat_map(|section| section.entries);
        let ailments = Text::join(
            ", ",
            ailments
                .filter(|ailment| ailment.is_troubled)
                .map(|ailment| ailment.title),
        );
        let companions = state
            .campaign()
            .company()
            .party()
            .into_iter()
            .skip(1)
            .filter_map(|id| PersonView::new(state.content(), state.campaign(), id));
        let hurt = companions
            .filter(|companion| companion.stats.strain(companion.person, Pool::Health) > 0)
            .map(|companion| {
                text!(
                    "{name} {health}/{most}",
                    name = companion.person.short_name(),
                    health = companion.stats.current(companion.person, Pool::Health),
                    most = companion.stats.maximum(Pool::Health)
                )
            });
        bind::optional(
            &self.ailments,
            &Text::join(" · ", [ailments].into_iter().chain(hurt)),
        );
    }
}
