//! The campaign as a library: the bot plays from a seed until it holds a world.

use std::error::Error;

use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::content::Content;
use starmarch_campaign::ruleset::RULESET;
use starmarch_campaign::save::Run;

fn main() -> Result<(), Box<dyn Error>> {
    let (content, errors) = Content::from_sources(&[&RULESET.base_beside_the_crate()]);
    if let Some(error) = errors.into_iter().next() {
        return Err(error.into());
    }
    let campaign = trial::start(&content, 7, None, None).ok_or("no leader could be made")?;
    let (mut run, mut bot) = (Run::new(campaign), Bot::default());
    while run.campaign().worlds_held() == 0 {
        let command = bot.next(&content, run.campaign()).ok_or("the bot lost")?;
        run.send(&content, &command)?;
    }
    println!("{}", run.summary(&content));
    Ok(())
}
