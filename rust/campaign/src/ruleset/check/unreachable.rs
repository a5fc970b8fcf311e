//! Entries that no campaign could ever meet.

use kernel::content::Library;
use kernel::text;

use crate::content::*;

pub fn report(content: &Content, library: &mut Library) {
    let (people, battle) = (&content.people, &content.battle);
    let mut hidden = Vec::new();
    macro_rules! hidden_if {
        ($($entries:expr => $file:ident, $is_hidden:expr;)*) => {$(
            hidden.extend($entries.iter().filter($is_hidden).map(|it| ($file, it.id())));
        )*};
    }
    hidden_if! {
        battle.foes => FOES, |it| it.found.is_empty();
        battle.goods => GOODS, |it| it.price.is_none() && it.issued == 0;
        battle.statuses => STATUSES, |_| true;
        people.items => ITEMS, |it| it.recipe.is_none() && it.found.is_none() && it.issued_to.is_empty();
        people.ailments => AILMENTS, |it| !BUILT_IN_AILMENTS.contains(&it.id);
        people.traits => TRAITS, |it| it.group == TraitGroup::Acquired && it.earned.is_none();
        people.techniques => TECHNIQUES, |it| matches!(it.learned, TechniqueUnlock::Granted);
    }
    library.report_unreachable(
        hidden,
        text!("can never come up: it is not found, sold, made or earned, and nothing in play brings it"),
    );
}
