//! The dialog that explains an attack.

use kernel::text;

use crate::character::{Striker, Writing};
use crate::command::Throwing;
use crate::sheet::Scope;
use crate::view::widgets::attacks::dice_text;
use crate::view::widgets::numbers::{breakdown, number_text};
use crate::view::{Button, Dialog, Topic, ViewContext};

pub fn attack_dialog(context: &ViewContext, striker: &Striker) -> Option<Dialog> {
    let (strike, scope) = (
        context.sheet.strike(striker)?,
        Scope::Striker(striker.clone()),
    );
    let mut buttons = vec![
        context
            .button(
                text!("Critical damage"),
                Throwing::Damage(striker.clone(), true),
            )
            .finishing(),
    ];
    let mut lines = Vec::new();
    for channel in ["attack", "damage"] {
        let name = context.sheet.compendium.name_of(channel);
        lines.push((
            name.clone().upper(),
            number_text(&strike.resolved, channel, true),
        ));
        lines.extend(breakdown(&strike.resolved, channel));
        buttons.push(Button::opens(
            text!("Override {name}", name = name.lower()),
            Topic::Number(scope.clone(), channel.into()),
        ));
    }
    lines.push((
        text!("Critical on"),
        strike.resolved.value("critical_on").into(),
    ));
    match *striker {
        Striker::Weapon(serial) => {
            buttons.push(Button::opens(text!("The weapon"), Topic::Carried(serial)))
        }
        Striker::Written(serial) => buttons.push(Button::opens(
            text!("Edit"),
            Topic::Written(Writing::Attack, serial),
        )),
        _ => {}
    }
    Some(Dialog {
        title: strike.name,
        kicker: dice_text(strike.damage.as_deref().unwrap_or_default()),
        lines,
        buttons,
        ..Dialog::default()
    })
}
