//! The endings and the hints, whose ids the rules fix.

table!(CampaignEnding {
    Victory,
    Caught,
    Mutiny,
    Slain
});

table!(
    /// In the order that they are offered when several are due.
    HintTrigger { FirstBattle, Windup, Landing, Hurt, Conquest, Recruiting, Loot, Pursuit, Mission }
);
