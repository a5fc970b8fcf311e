//! The Options picker, and keeping what is chosen in it.

use std::fs;
use std::path::{Path, PathBuf};

use kernel::disk::unless_missing;
use kernel::store::{self, SharedFile, StoreError};
use kernel::style::Shade;
use kernel::text;
use kernel::text::Text;

use super::App;
use crate::preferences::{Layout, PreferenceChange, Preferences};
use crate::sheet::Sheet;
use crate::text_helpers::content_text;
use crate::view::{Button, Dialog, Entry, Field, FieldKind, Intent, OverlayId, Picker, text_field};
use crate::webhook::Webhook;

const PREFERENCES_FILE: &str = "tabletop.json";
/// Apart from everything that is ever shared.
const WEBHOOK_FILE: &str = "secrets/discord-webhook";

/// The defaults for whatever can't be read, with the reason.
pub(super) fn load(
    home: &Path,
) -> (
    SharedFile<Preferences>,
    Preferences,
    Option<Webhook>,
    Result<Text, Text>,
) {
    let (file, preferences, error) = SharedFile::open(home.join(PREFERENCES_FILE));
    let secret = unless_missing(fs::read_to_string(home.join(WEBHOOK_FILE)))
        .map_err(StoreError::reading(&home.join(WEBHOOK_FILE)));
    let error = error.or(secret.clone().err());
    let webhook = secret.ok().flatten().and_then(|url| url.parse().ok());
    (
        file,
        preferences,
        webhook,
        error.map_or(Ok(Text::default()), |error| Err(error.text())),
    )
}

impl App {
    /// Where rolls are posted, while that is switched on.
    pub fn webhook(&self) -> Option<&Webhook> {
        self.webhook
            .as_ref()
            .filter(|_| self.preferences.posts_rolls)
    }

    pub(super) fn prefer(&mut self, preference: PreferenceChange) -> Result<(), Text> {
        match preference {
            PreferenceChange::Set(preferences) => self.preferences = preferences,
            PreferenceChange::Webhook(webhook) => {
                keep_secret(self.home.join(WEBHOOK_FILE), webhook.as_ref())?;
                (self.preferences.posts_rolls, self.webhook) = (webhook.is_some(), webhook);
            }
        }
        self.preferences_file
            .save(&self.preferences)
            .map_err(|error| error.text())
    }

    pub(super) fn options(&self, sheet: &Sheet) -> Picker {
        let now = &self.preferences;
        let choice = |label, value: Text, note, change: &dyn Fn(&mut Preferences)| {
            let mut changed = now.clone();
            change(&mut changed);
            Entry::from(Button::new(
                label,
                Intent::SetPreference(PreferenceChange::Set(changed)),
            ))
            .value(value)
            .note(note)
        };
        let on_or_off = |is_on| if is_on { text!("on") } else { text!("off") };
        let (layout, next_layout) = match now.layout {
            None => (text!("by the window"), Some(Layout::Dashboard)),
            Some(Layout::Dashboard) => (text!("dashboard"), Some(Layout::Paper)),
            Some(Layout::Paper) => (text!("paper"), None),
        };
        let (shade, next_shade) = match now.shade {
            None => (text!("by the style"), Some(Shade::Dark)),
            Some(Shade::Dark) => (text!("dark"), Some(Shade::Light)),
            Some(Shade::Light) => (text!("light"), None),
        };
        let mut entries = vec![
            choice(
                text!("Layout"),
                layout,
                text!("A wide dashboard, or an upright sheet of paper."),
                &|it| it.layout = next_layout,
            ),
            choice(text!("Light or dark"), shade, Text::default(), &|it| {
                it.shade = next_shade
            }),
            choice(
                text!("Tumbling dice"),
                on_or_off(!now.are_dice_still),
                text!("Without them, or with reduced motion, a result is instant."),
                &|it| it.are_dice_still ^= true,
            ),
        ];
        let look = sheet.dice_skin().filter(|_| self.saver.is_some());
        entries.extend(look.map(|it| {
            Entry::open_overlay(text!("Your dice…"), OverlayId::DiceSkins)
                .value(content_text(&it.name))
                .note(text!("Each character has their own."))
        }));
        entries.push(
            Entry::open_overlay(text!("Discord webhook…"), OverlayId::Webhook).value(
                if self.webhook.is_some() {
                    text!("set")
                } else {
                    text!("not set")
                },
            ),
        );
        entries.extend(self.webhook.as_ref().map(|_| {
            choice(
                text!("Post rolls to Discord"),
                on_or_off(now.posts_rolls),
                Text::default(),
                &|it| it.posts_rolls ^= true,
            )
        }));
        Picker {
            title: text!("Options"),
            subtitle: Text::default(),
            entries,
        }
    }

    /// The URL is never shown again.
    pub(super) fn webhook_dialog(&self) -> Dialog {
        let set = |it| Intent::SetPreference(PreferenceChange::Webhook(it));
        let save = Button::submit(text!("Post my rolls there"), move |fields| {
            Ok(set(Some(text_field(fields, 0).parse()?)))
        });
        let forget = self
            .webhook
            .as_ref()
            .map(|_| Button::submit(text!("Forget it"), move |_| Ok(set(None))));
        Dialog {
            title: text!("Discord webhook"),
            text: text!(
                "In the channel's settings, under Integrations, copy a webhook's URL and paste it here. Each roll is then posted with your character's name. The URL stays on this machine, and is in no character or export."
            ),
            fields: vec![Field::new(text!("URL"), "", FieldKind::Secret)],
            buttons: [save.primary()].into_iter().chain(forget).collect(),
            ..Dialog::default()
        }
    }
}

fn keep_secret(path: PathBuf, webhook: Option<&Webhook>) -> Result<(), Text> {
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    // If it can't be made, writing says why.
    _ = path.parent().map(|it| folder.recursive(true).create(it));
    store::write(&path, webhook.map_or("", Webhook::url).as_bytes()).map_err(|it| it.text())
}
