//! What scripts are told of a campaign.

use starmarch_campaign::bot::Bot;
use starmarch_campaign::common::tables::CampaignEnding;
use starmarch_campaign::state::{Event, FighterEvent, PersonId, SagaEvent};
use starmarch_campaign::view::happenings::{Happening, Identity, Onlooker};

use crate::game::Game;
use crate::shipped;

#[test]
fn the_happenings_of_a_played_campaign_add_up_to_its_state() {
    for seed in 0..2 {
        let (mut game, mut bot) = (Game::with(shipped(), seed), Bot::default());
        let (mut days, mut people, mut is_fighting) = (vec![1], vec![PersonId::LEADER], false);
        let (mut blows, mut choices) = (0, 0);
        while game.campaign.clock().day() < 8
            && let Some(command) = bot.next(game.content, &game.campaign)
        {
            let onlooker = Onlooker::of(&game.campaign);
            for happening in onlooker.happenings(&game.run(command)) {
                match happening {
                    Happening::DayBegan(day) => days.push(day),
                    Happening::Recruited(person) => people.push(person),
                    Happening::BattleStarted(foes) => {
                        assert!(!is_fighting && !foes.is_empty());
                        is_fighting = true;
                    }
                    Happening::BattleEnded(_) => assert!(std::mem::take(&mut is_fighting)),
                    Happening::Blow { .. } => {
                        assert!(is_fighting);
                        blows += 1;
                    }
                    Happening::ChoiceMade { event, choice, .. } => {
                        let encounter = game.campaign.saga().encounter.as_ref().unwrap();
                        assert_eq!(encounter.event, event);
                        assert_eq!(encounter.answer.unwrap().choice, choice);
                        choices += 1;
                    }
                    Happening::CampaignEnded(fate) => {
                        assert_eq!(game.campaign.saga().fate, Some(fate))
                    }
                }
            }
            let under_way = Happening::battle_under_way(&game.campaign);
            assert_eq!(is_fighting, under_way.is_some());
        }
        assert_eq!(days, Vec::from_iter(1..=game.campaign.clock().day()));
        let everyone = 0..game.campaign.company().people.len();
        assert_eq!(people, Vec::from_iter(everyone.map(PersonId)));
        assert!(blows > 0 && choices > 0 && people.len() > 1);
    }
}

#[test]
fn a_blow_names_the_foe_that_took_it_even_if_another_then_takes_its_place() {
    let game = Game::new(1).against(&["levy", "warden"]);
    let [levy, warden] = [1, 2].map(|index| game.field().everyone().nth(index).unwrap());
    let blow = Event::Battle(
        levy,
        FighterEvent::Harmed {
            amount: 3,
            by: None,
        },
    );
    let newcomer = FighterEvent::Joined(game.field().fighter(warden).clone().into());
    let events = [blow.clone(), Event::Battle(levy, newcomer), blow];
    let struck = |happening| match happening {
        Happening::Blow { target, .. } => target.who,
        other => panic!("{other:?}"),
    };
    let happenings = Onlooker::of(&game.campaign).happenings(&events);
    assert_eq!(
        Vec::from_iter(happenings.into_iter().map(struck)),
        ["levy", "warden"].map(|kind| Identity::Foe(kind.into()))
    );
}

#[test]
fn only_the_first_ending_is_told() {
    let endings = [CampaignEnding::Mutiny, CampaignEnding::Caught];
    let events = endings.map(|ending| Event::Saga(SagaEvent::Ended(ending)));
    assert_eq!(
        Onlooker::of(&Game::new(1).campaign).happenings(&events),
        [Happening::CampaignEnded(CampaignEnding::Mutiny)]
    );
}
