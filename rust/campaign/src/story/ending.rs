//! Picks the ending that a finished campaign is shown, and a line for each companion.

use super::facts::Facts;
use crate::common::tables::{CampaignEnding, Table};
use crate::content::{Catalogue, Content, EndingDef, EpilogueDef, LEADER_ROLE};
use crate::state::{Campaign, Cast, PersonId};

/// Returns the ending that is shown, or `None` while the campaign goes on.
pub fn shown<'a>(content: &'a Content, campaign: &Campaign) -> Option<&'a EndingDef> {
    let (fate, endings) = (campaign.saga().fate?, &content.saga.endings);
    let facts = facts_of(content, campaign);
    let mut variants = endings
        .iter()
        .filter(|ending| CampaignEnding::from_id(&ending.id).is_none());
    variants
        .find(|ending| !ending.when.is_empty() && facts.allow(&ending.when, &ending.unless))
        .or_else(|| endings.by_id(fate.id()))
}

/// Lists each companion who has a line, with that line. Two share one only if nothing else fits.
pub fn epilogues<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Vec<(PersonId, &'a EpilogueDef)> {
    let facts = facts_of(content, campaign);
    let cast = Cast::from([(LEADER_ROLE.into(), PersonId::LEADER)]);
    let mut chosen: Vec<(PersonId, &EpilogueDef)> = Vec::new();
    for (id, person) in campaign.company().everyone().skip(1) {
        let fitting = content.saga.epilogues.iter().filter(|line| {
            line.who.admits(id, person)
                && facts.allow(&line.when, &line.unless)
                && facts.describe(id, (&line.is, &line.is_not), &cast)
        });
        let uses =
            |line: &&EpilogueDef| chosen.iter().filter(|(_, used)| used.id == line.id).count();
        chosen.extend(fitting.min_by_key(uses).map(|line| (id, line)));
    }
    chosen
}

fn facts_of<'a>(content: &'a Content, campaign: &'a Campaign) -> Facts<'a> {
    Facts {
        content,
        campaign,
        occasion: None,
    }
}
