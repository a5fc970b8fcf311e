//! Reports content entries that no campaign could ever come across.

use kernel::content::Library;
use kernel::text;

use crate::content::{
    AILMENTS, BUILT_IN_AILMENTS, CAST, Content, Definition, EVENTS, FEATURES, FOES, GOODS, ITEMS,
    Occurrence, STATUSES, TECHNIQUES, TIES, TRAITS, TechniqueUnlock, TraitGroup,
};

pub(crate) fn report(content: &Content, library: &mut Library) {
    let (people, battle) = (&content.people, &content.battle);
    let mut hidden = Vec::new();
    macro_rules! hidden_if {
        ($($entries:expr => $file:ident, $is_hidden:expr;)*) => {$(
            hidden.extend($entries.iter().filter($is_hidden).map(|entry| ($file, entry.id())));
        )*};
    }
    hidden_if! {
        battle.foes => FOES, |foe| foe.found.is_empty();
        battle.goods => GOODS, |good| good.price.is_none() && good.issued == 0;
        battle.statuses => STATUSES, |_| true;
        battle.features => FEATURES, |_| true;
        people.items => ITEMS, |item| item.recipe.is_none() && item.found.is_none() && !content.callings.iter().any(|calling| calling.is_issued(item));
        people.ties => TIES, |tie| tie.forms.is_none();
        content.saga.events => EVENTS, |event| event.occurs == Occurrence::WhenScheduled;
        content.saga.speakers => CAST, |_| true;
        people.ailments => AILMENTS, |ailment| !BUILT_IN_AILMENTS.contains(&ailment.id);
        people.traits => TRAITS, |definition| definition.group == TraitGroup::Acquired && definition.earned.is_none();
        people.techniques => TECHNIQUES, |technique| matches!(technique.learned, TechniqueUnlock::Granted);
    }
    library.report_unreachable(
        hidden,
        text!("can never come up: it is not found, sold, made or earned, and nothing in play brings it"),
    );
}
