//! Carries rolls to the webhook. What is sent, and when, is decided in `tabletop::webhook`.

use std::time::Instant;

use godot::classes::http_client::Method;
use godot::classes::{HttpRequest, Timer};
use godot::global::Error;
use godot::prelude::*;
use tabletop::app::App;
use tabletop::webhook::Reply;

use super::TabletopScreen;
use crate::boundary::parts::parts;

parts! {
    pub struct Courier {
        request: Gd<HttpRequest> = ".",
        poll: Gd<Timer> = "Poll",
    }
}

impl Courier {
    pub fn wire(&self, screen: &Gd<TabletopScreen>) {
        self.poll
            .signals()
            .timeout()
            .connect_other(screen, |screen: &mut TabletopScreen| screen.post(None));
        let answered = |screen: &mut TabletopScreen,
                        _,
                        status,
                        headers: PackedStringArray,
                        body: PackedByteArray| {
            let header = |it: &GString| {
                it.to_string()
                    .to_lowercase()
                    .strip_prefix("retry-after:")
                    .map(String::from)
            };
            screen.post(Some(&Reply {
                status,
                retry_after: headers.as_slice().iter().find_map(header),
                body: body.as_slice(),
            }));
        };
        self.request
            .signals()
            .request_completed()
            .connect_other(screen, answered);
    }

    pub fn send_what_is_due(&mut self, app: &mut App) {
        if let Some(webhook) = app.webhook().cloned()
            && let Some(json) = app.outbox.take_due(Instant::now())
        {
            let headers = PackedStringArray::from(["Content-Type: application/json".into()]);
            let sent = self
                .request
                .request_ex(webhook.reveal())
                .custom_headers(&headers)
                .method(Method::POST)
                .request_data(&json)
                .done();
            // This one is reported through `request_completed` as well.
            if ![Error::OK, Error::ERR_CANT_CONNECT].contains(&sent) {
                app.settle_post(
                    &Reply {
                        status: 0,
                        retry_after: None,
                        body: &[],
                    },
                    Instant::now(),
                );
            }
        }
        if !app.outbox.is_empty() {
            self.poll.start();
        }
    }
}
