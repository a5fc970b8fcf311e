//! The effects engine, on a small ruleset of its own.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use starmarch_kernel::effects::{
    Channels, Edge, Effect, EffectSource, Formula, GrantKind, Op, Resolved, resolve,
};
use starmarch_kernel::text::Text;

const IDS: [&str; 3] = ["dex", "armour", "speed"];

fn channels() -> Channels {
    let bases = ["14", "10 + (dex - 10) / 2", "30"].map(|base| base.parse().unwrap());
    Channels::new(IDS.map(String::from).into_iter().zip(bases))
}

fn effects(written: Value) -> Vec<Effect> {
    serde_json::from_value(written).unwrap()
}

fn source(key: &str, written: Value) -> EffectSource<'static> {
    EffectSource::new(key, Text::verbatim(key), effects(written))
}

fn breakdown(resolved: &Resolved, channel: &str) -> Vec<String> {
    let steps = resolved.steps(channel);
    steps
        .iter()
        .map(|step| {
            format!(
                "{} {:?} {} = {}",
                step.source, step.op, step.amount, step.total
            )
        })
        .collect()
}

#[test]
fn ops_apply_in_their_fixed_order() {
    let one = |key, op, amount| source(key, json!([{"op": op, "to": "speed", "amount": amount}]));
    let sources = vec![
        one("a", "cap", 50),
        one("b", "cap", 70),
        one("c", "floor", 60),
        one("d", "set", 5),
        one("e", "set", 8),
        one("f", "multiply", 50),
        one("g", "add", 5),
        one("h", "base", 40),
        one("i", "base", 35),
    ];
    assert_eq!(
        breakdown(&resolve(&channels(), sources), "speed"),
        [
            "h Base 40 = 40",
            "g Add 5 = 45",
            "f Multiply 50 = 22",
            "e Set 8 = 8",
            "c Floor 60 = 60",
            "a Cap 50 = 50"
        ]
    );
}

#[test]
fn bases_compete_and_conditions_see_states_and_tags() {
    let monk = || {
        source(
            "monk",
            json!([{"op": "base", "to": "armour", "amount": "dex + 1", "unless": ["shield"]}]),
        )
    };
    let shield = |states| EffectSource {
        states,
        ..source(
            "shield",
            json!([
                {"op": "tag", "to": "shield", "when": ["equipped"]},
                {"op": "add", "to": "armour", "amount": 2, "when": ["equipped"]},
            ]),
        )
    };
    let channels = channels();
    assert_eq!(
        breakdown(&resolve(&channels, vec![monk(), shield(vec![])]), "armour"),
        ["monk Base 15 = 15"]
    );
    assert_eq!(
        breakdown(
            &resolve(&channels, vec![monk(), shield(vec!["equipped"])]),
            "armour"
        ),
        ["Base Base 12 = 12", "shield Add 2 = 14"]
    );
}

#[test]
fn edges_cancel_and_grants_take_the_widest_and_credit_all() {
    let channels = channels();
    let resolved = resolve(
        &channels,
        vec![
            source(
                "a",
                json!([{"op": "advantage", "to": "dex"}, {"op": "advantage", "to": "speed"}, {"op": "sense", "to": "dark", "amount": 120}]),
            ),
            source(
                "b",
                json!([{"op": "advantage", "to": "dex"}, {"op": "disadvantage", "to": "dex"}, {"op": "sense", "to": "dark", "amount": 60}]),
            ),
        ],
    );
    assert_eq!(
        [resolved.edge("dex"), resolved.edge("speed")],
        [None, Some(Edge::Advantage)]
    );
    let senses: Vec<_> = resolved
        .granted(GrantKind::Sense)
        .map(|(name, granted)| (name, granted.amount, granted.sources.len()))
        .collect();
    assert_eq!(senses, [("dark", 120, 2)]);
}

#[test]
fn a_loop_is_named_and_still_resolves() {
    let looped = json!([{"op": "add", "to": "dex", "amount": "speed"}, {"op": "add", "to": "speed", "amount": "armour"}]);
    let errors = channels().check(&effects(looped.clone()));
    assert_eq!(
        errors[0].to_string(),
        "these channels read each other in a loop: armour -> dex -> speed -> armour"
    );
    assert!(resolve(&channels(), vec![source("a", looped)]).value("dex") > 14);
}

#[test]
fn an_endless_chain_is_refused_and_still_resolves() {
    let link = |index: usize| {
        (
            format!("c{index}"),
            Formula::Name(format!("c{}", (index + 1).min(99_999))),
        )
    };
    let chain = Channels::new(
        (0..99_999)
            .map(link)
            .chain([("c99999".into(), Formula::Number(1))]),
    );
    assert!(chain.check([])[0].to_string().contains("more than 64"));
    assert_eq!(resolve(&chain, vec![]).value("c99999"), 1);
}

#[test]
fn unknown_names_are_named_with_the_nearest() {
    let effect = &effects(json!([{"op": "add", "to": "sped", "amount": "rank * dax"}]))[0];
    let errors: Vec<_> = channels()
        .unknown_names_in(effect, &["rank"])
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        errors,
        [
            "unknown channel `sped`; the nearest is `speed`",
            "unknown channel `dax`; the nearest is `dex`"
        ]
    );
}

#[test]
fn formulas_round_down_and_never_overflow() {
    let value = |text: &str| text.parse::<Formula>().unwrap().evaluate(&mut |_| 9);
    assert_eq!(value("2 + 3 * -(Dex - 5)"), -10);
    assert_eq!(
        [value("(dex - 10) / 2"), value("7 / -2"), value("1 / 0")],
        [-1, -4, 0]
    );
    assert_eq!(value("min(3, max(dex, 1))"), 3);
    assert_eq!(value("9000000000000000000 * 9"), i64::MAX);
}

#[test]
fn a_bad_formula_names_the_place() {
    let error = |text: &str| text.parse::<Formula>().unwrap_err().to_string();
    assert_eq!(error("2 * (dex"), "the formula needs `)` at character 9");
    assert_eq!(error("2.5"), "the formula needs an operator at character 2");
    assert!(error(&"(".repeat(100_000)).contains("too long"));
}

fn any_sources() -> impl Strategy<Value = Vec<EffectSource<'static>>> {
    let op = prop::sample::select(
        &[
            Op::Base,
            Op::Add,
            Op::Add,
            Op::Multiply,
            Op::Set,
            Op::Floor,
            Op::Cap,
        ][..],
    );
    let effect =
        (op, 0..3_usize, -50..200_i64, 0..5_u8).prop_map(|(op, place, number, form)| match form {
            0 if place > 0 => Effect::change(op, IDS[place], Formula::Name(IDS[place - 1].into())),
            1 => Effect {
                unless: vec!["mark".into()],
                ..Effect::add(IDS[place], number)
            },
            2 if number < 0 => Effect::grant(GrantKind::Tag, "mark"),
            _ => Effect::change(op, IDS[place], Formula::Number(number)),
        });
    let named = |(index, effects): (usize, Vec<Effect>)| {
        EffectSource::new(index.to_string(), index.into(), effects)
    };
    prop::collection::vec(prop::collection::vec(effect, 0..4), 1..10)
        .prop_map(move |all| all.into_iter().enumerate().map(named).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_order_of_sources_changes_no_step((sources, shuffled) in any_sources().prop_flat_map(|sources| (Just(sources.clone()), Just(sources).prop_shuffle()))) {
        let channels = channels();
        let (first, second) = (resolve(&channels, sources), resolve(&channels, shuffled));
        for id in IDS {
            prop_assert_eq!(breakdown(&first, id), breakdown(&second, id));
        }
    }

    #[test]
    fn every_step_follows_from_the_one_before_and_the_last_is_the_value(sources in any_sources()) {
        let channels = channels();
        let resolved = resolve(&channels, sources);
        for id in IDS {
            let total = resolved.steps(id).iter().fold(0, |total, step| match step.op {
                Op::Add => total + step.amount,
                Op::Multiply => (total * step.amount).div_euclid(100),
                _ => step.amount,
            });
            prop_assert_eq!(total, resolved.value(id));
        }
    }

    #[test]
    fn any_text_is_a_formula_or_an_error(text in "[-+*/(), 0-9a-z_é]{0,24}") {
        match text.parse::<Formula>() {
            Ok(formula) => prop_assert!(formula.names().iter().all(|name| text.contains(name))),
            Err(error) => prop_assert!(error.to_string().contains("at character")),
        }
    }
}
