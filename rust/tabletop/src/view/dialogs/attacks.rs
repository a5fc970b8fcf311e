//! The dialog that explains an attack.

use kernel::text;

use crate::character::{AttackSource, CustomEntryKind};
use crate::command::RollCommand;
use crate::sheet::NumberScope;
use crate::view::widgets::attacks::dice_text;
use crate::view::widgets::numbers::{breakdown, number_text};
use crate::view::{Button, Dialog, OverlayId, ViewContext};

/// Explains an attack's bonuses, and offers to override them.
pub(crate) fn attack_dialog(context: &ViewContext, attack_source: &AttackSource) -> Option<Dialog> {
    let (attack, scope) = (
        context.sheet.attack(attack_source)?,
        NumberScope::Attack(attack_source.clone()),
    );
    let mut buttons = vec![
        context
            .button(
                text!("Critical damage"),
                RollCommand::Damage(attack_source.clone(), true),
            )
            .closing_overlay(),
    ];
    let mut lines = Vec::new();
    for channel in ["attack", "damage"] {
        let name = context.sheet.compendium.name_of(channel);
        lines.push((
            name.clone().upper(),
            number_text(&attack.resolved, channel, true),
        ));
        lines.extend(breakdown(&attack.resolved, channel));
        buttons.push(Button::open_overlay(
            text!("Override {name}", name = name.lower()),
            OverlayId::Number(scope.clone(), channel.into()),
        ));
    }
    lines.push((
        text!("Critical on"),
        attack.resolved.value("critical_on").into(),
    ));
    match *attack_source {
        AttackSource::Weapon(serial) => buttons.push(Button::open_overlay(
            text!("The weapon"),
            OverlayId::CarriedItem(serial),
        )),
        AttackSource::Written(serial) => buttons.push(Button::open_overlay(
            text!("Edit"),
            OverlayId::CustomEntry(CustomEntryKind::Attack, serial),
        )),
        _ => {}
    }
    Some(Dialog {
        title: attack.name,
        subtitle: dice_text(attack.damage.as_deref().unwrap_or_default()),
        lines,
        buttons,
        ..Dialog::default()
    })
}
