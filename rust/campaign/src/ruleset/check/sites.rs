//! The check of sites, hunters and modules.

use std::collections::BTreeSet;

use kernel::text;

use super::Report;
use crate::content::{
    Approach, BattleEdge, Consequence, Content, HUNTERS, MODULES, SITES, SiteDef,
};

impl Report {
    pub(super) fn sites_and_ships(&mut self, content: &Content) {
        self.definitions(&content.sites, SITES);
        self.definitions(&content.modules, MODULES);
        self.definitions(&content.saga.hunters, HUNTERS);
        for is_keep in [true, false] {
            let has_one = content.sites.iter().any(|site| site.is_keep == is_keep);
            self.require(
                has_one,
                SITES,
                "is_keep",
                text!("needs a site that is a keep, and one that is not"),
            );
        }
        content.sites.iter().for_each(|site| self.site(site));
        for hunter in &content.saga.hunters {
            self.foes(&hunter.foes, HUNTERS, hunter.id.as_str());
        }
    }

    fn site(&mut self, site: &SiteDef) {
        let id = site.id.as_str();
        let approaches = BTreeSet::from_iter(site.ways.iter().map(|way| way.approach));
        self.require(
            approaches.len() == site.ways.len()
                && approaches.len() >= 2
                && approaches.contains(&Approach::Force),
            SITES,
            &format!("{id}.ways"),
            text!("needs two or more ways, each of another approach, and one of them `force`"),
        );
        for (index, way) in site.ways.iter().enumerate() {
            let field = format!("{id}.ways[{index}]");
            self.require_text(&way.label, SITES, &format!("{field}.label"));
            let is_open = way.ore == 0
                && way.supplies == 0
                && way.blood == 0
                && way.test.is_none()
                && !way.needs_the_rest;
            self.require(
                is_open || way.approach != Approach::Force,
                SITES,
                &field,
                text!("is `force`, which must always be open, so it may cost only hours"),
            );
        }
        self.require(
            !site
                .brings
                .iter()
                .any(|reward| matches!(reward, Consequence::Fight(_))),
            SITES,
            &format!("{id}.brings"),
            text!("can't bring a fight"),
        );
        for edge in site.if_left.iter().chain(&site.if_taken) {
            if let BattleEdge::Reinforcements(foes) = edge {
                self.foes(foes, SITES, id);
            }
        }
    }
}
