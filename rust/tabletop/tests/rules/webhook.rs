//! What is posted to Discord, and when. The engine's tests carry it to a real socket.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use starmarch_tabletop::app::App;
use starmarch_tabletop::app_command::{Errand, Format};
use starmarch_tabletop::command::{Throwing, Write};
use starmarch_tabletop::view::Topic;
use starmarch_tabletop::webhook::{Outbox, Reply, Webhook};

use crate::test_app::Sitting;
use crate::test_character::{Cupboard, Hero};

const URL: &str = "https://discord.com/api/webhooks/123/s3cret-T0ken";

/// With the rolls waiting in an outbox, as the engine puts them.
fn posting(rolls: &[&str]) -> (Sitting, Outbox) {
    let (mut sitting, mut outbox) = (
        Sitting::with(Hero::of(&[("monk", 1)]).0.character),
        Outbox::default(),
    );
    assert!(sitting.0.webhook().is_none());
    sitting.0.topics.push(Topic::Webhook);
    sitting.press(&[&format!("= {URL} ")]);
    sitting.send(Write::Name("@everyone *x* [a](b)".into()));
    for dice in rolls {
        let rolled = sitting
            .0
            .send(&mut sitting.1, Throwing::Dice(dice.to_string()).into());
        outbox
            .add(&sitting.1.character.name, &rolled.unwrap()[0])
            .unwrap();
    }
    (sitting, outbox)
}

fn reply(status: i64, body: &str) -> Reply<'_> {
    Reply {
        status,
        retry_after: None,
        body: body.as_bytes(),
    }
}

#[test]
fn only_discord_or_this_machine_is_accepted_and_a_refusal_never_repeats_it() {
    let good = [
        URL,
        "https://canary.discord.com/api/v10/webhooks/1/a?thread_id=5",
        "http://127.0.0.1:80/api/webhooks/1/a",
    ];
    assert!(good.iter().all(|it| it.parse::<Webhook>().is_ok()));
    assert!(!format!("{:?}", URL.parse::<Webhook>()).contains("s3cret"));
    let changes = [
        ("https", "http"),
        (".com", ".com.example"),
        (".com", ".com@example"),
        ("123", "x"),
        ("/s3cret-T0ken", ""),
        ("T0ken", "T0ken/../x"),
        ("T0ken", "T0ken\r\nA: b"),
    ];
    for (right, wrong) in changes {
        assert!(
            !URL.replace(right, wrong)
                .parse::<Webhook>()
                .unwrap_err()
                .to_string()
                .contains("s3cret")
        );
    }
}

#[test]
fn rolls_go_one_at_a_time_in_order_paced_and_after_a_429_again() {
    let ((_, mut outbox), start) = (posting(&["1", "2"]), Instant::now());
    let at = |milliseconds| start + Duration::from_millis(milliseconds);
    let first: Value = serde_json::from_str(&outbox.take_due(at(0)).unwrap()).unwrap();
    assert_eq!(
        first["content"],
        "**\\@everyone \\*x\\* \\[a\\]\\(b\\)** · 1: **1**\n1"
    );
    assert_eq!(first["allowed_mentions"], json!({"parse": []}));
    assert_eq!(outbox.take_due(at(9000)), None);
    outbox.settle(&reply(204, ""), at(0)).unwrap();
    assert_eq!(outbox.take_due(at(1099)), None);
    let second = outbox.take_due(at(1100)).unwrap();
    outbox
        .settle(&reply(429, r#"{"retry_after": 2.5}"#), at(1100))
        .unwrap();
    assert_eq!(outbox.take_due(at(3599)), None);
    assert_eq!(outbox.take_due(at(3600)), Some(second));
    outbox.settle(&reply(204, ""), at(3600)).unwrap();
    assert!(outbox.is_empty());
}

#[test]
fn a_failure_loses_one_post_and_a_deleted_webhook_ends_them_all() {
    let (mut sitting, mut outbox) = posting(&["1", "2", "3"]);
    for (minutes, status, said) in [(0, 500, "answered 500"), (1, 404, "switched off")] {
        let now = Instant::now() + Duration::from_secs(60 * minutes);
        assert!(
            outbox
                .take_due(now)
                .unwrap()
                .contains(&format!("**{}**", minutes + 1))
        );
        let reply = reply(status, "");
        sitting
            .0
            .report_post_failure(outbox.settle(&reply, now).unwrap_err(), reply.is_fatal());
        assert!(sitting.refusal().contains(said));
    }
    assert!(outbox.is_empty() && sitting.0.webhook().is_none());
}

#[test]
fn the_url_is_remembered_in_one_file_and_in_no_other() {
    let (mut sitting, _) = posting(&["1d20"]);
    [Format::Own, Format::Foundry]
        .into_iter()
        .for_each(|it| sitting.run(Errand::Export(it)));
    let (mut paths, mut holders, mut files) = (vec![sitting.2.path().to_owned()], Vec::new(), 0);
    while let Some(path) = paths.pop() {
        paths.extend(
            path.read_dir()
                .into_iter()
                .flatten()
                .map(|it| it.unwrap().path()),
        );
        files += usize::from(path.is_file());
        holders.extend(
            String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default())
                .contains("s3cret")
                .then_some(path),
        );
    }
    assert_eq!(
        (holders, files >= 5),
        (vec![sitting.2.path().join("secrets/discord-webhook")], true)
    );
    assert_eq!(
        App::new(
            &sitting.characters(),
            Box::new(Cupboard::default()),
            str::to_owned
        )
        .webhook()
        .unwrap()
        .reveal(),
        URL
    );
}
