//! The results of battles, the endings and the hints, whose ids the rules fix.

table!(
    /// How a battle came out for the party.
    BattleResult { Victory, Bribed, Escaped, Defeat }
);

table!(
    /// A way for a campaign to end.
    CampaignEnding { Victory, Caught, Taken, Mutiny, Slain }
);

table!(
    /// A situation in which a new player gets a hint. When several are due, the first listed is
    /// shown.
    HintTrigger { FirstBattle, Windup, Landing, Hurt, Conquest, Recruiting, Loot, Leads, Patrols, Hunter, Refit, Contracts, Pursuit, Mission, Ties }
);
