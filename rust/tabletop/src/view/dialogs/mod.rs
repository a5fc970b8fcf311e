//! The dialogs and pickers of a sheet, one for each topic.

mod attacks;
mod build;
mod catalogue;
pub(super) mod companions;
mod custom_entries;
mod decisions;
mod details;
mod dice;
mod features;
mod health;
mod heirloom;
mod inventory;
mod numbers;
pub(super) mod spells;

use self::attacks::attack_dialog;
use self::build::{class_picker, level_dialog, score_dialog};
use self::catalogue::{base_item_picker, catalogue_picker};
use self::companions::{bestiary_picker, companion_dialog, creature_preview};
use self::custom_entries::custom_entry_dialog;
use self::decisions::decision_picker;
use self::details::{detail_dialog, name_dialog};
use self::dice::{dice_skin_picker, roll_log_picker};
use self::features::{card_dialog, edit_card_dialog, feature_preview};
use self::health::{conditions_picker, hit_points_dialog, max_hit_points_dialog, rest_dialog};
use self::heirloom::heirloom_picker;
use self::inventory::{
    coins_dialog, containers_picker, edit_item_dialog, item_dialog, item_preview, load_dialog,
    scroll_spell_picker,
};
use self::numbers::{number_dialog, pool_dialog};
use self::spells::{active_spells_picker, cast_dialog, spell_preview};
use super::context::ViewContext;
use super::intent::Topic;
use super::widgets::overlay::Overlay;

/// Nothing if what it was about has gone. `query` is what is typed into a picker.
pub fn sheet_overlay(context: &ViewContext, topic: &Topic, query: &str) -> Option<Overlay> {
    let (dialog, picker) = (Overlay::Dialog, Overlay::Picker);
    Some(match topic {
        Topic::Number(scope, channel) => dialog(number_dialog(context, scope, channel)?),
        Topic::Pool(key) => dialog(pool_dialog(context, key)?),
        Topic::HitPoints => dialog(hit_points_dialog(context)),
        Topic::Maximum => dialog(max_hit_points_dialog(context)?),
        Topic::Rest => dialog(rest_dialog(context)),
        Topic::Load => dialog(load_dialog(context)),
        Topic::Strike(striker) => dialog(attack_dialog(context, striker)?),
        Topic::Conditions => picker(conditions_picker(context)),
        Topic::LastingSpells => picker(active_spells_picker(context)),
        Topic::Name => dialog(name_dialog(context)),
        Topic::Detail(detail) => dialog(detail_dialog(context, *detail)),
        Topic::Score(ability) => dialog(score_dialog(context, *ability)),
        Topic::Decision(key) => picker(decision_picker(context, key)?),
        Topic::Classes => picker(class_picker(context)),
        Topic::Level(index) => dialog(level_dialog(context, *index)?),
        Topic::Card(key) => dialog(card_dialog(context, key)?),
        Topic::EditCard(key) => dialog(edit_card_dialog(context, key)?),
        Topic::Castable(key) => dialog(cast_dialog(context, key)?),
        Topic::Feature(id) => dialog(feature_preview(
            context.sheet.compendium,
            context.sheet.compendium.features.get(id)?,
        )),
        Topic::Spell(id) => dialog(spell_preview(context.sheet.compendium.spells.get(id)?)),
        Topic::Item(id) => dialog(item_preview(context.sheet.compendium.items.get(id)?)),
        Topic::Creature(id) => dialog(creature_preview(
            context.sheet.compendium.creatures.get(id)?,
        )),
        Topic::Catalogue => picker(catalogue_picker(context, query)),
        Topic::Bases(id) => picker(base_item_picker(context, id)?),
        Topic::Carried(serial) => dialog(item_dialog(context, *serial)?),
        Topic::EditCarried(serial) => dialog(edit_item_dialog(context, *serial)?),
        Topic::Containers(serial) => picker(containers_picker(context, *serial)),
        Topic::Scroll(serial) => picker(scroll_spell_picker(context, *serial)?),
        Topic::Heirloom(serial) => picker(heirloom_picker(context, *serial)?),
        Topic::Looks => picker(dice_skin_picker(context)),
        Topic::Coins => dialog(coins_dialog(context)),
        Topic::Written(kind, serial) => dialog(custom_entry_dialog(context, *kind, *serial)),
        Topic::Bestiary => picker(bestiary_picker(context)),
        Topic::Companion(serial) => dialog(companion_dialog(context, *serial)?),
        Topic::Log => picker(roll_log_picker(context)),
        Topic::Sources
        | Topic::Options
        | Topic::Webhook
        | Topic::Studio(_)
        | Topic::Report
        | Topic::History
        | Topic::Confirmation
        | Topic::SaveNews => return None,
    })
}
