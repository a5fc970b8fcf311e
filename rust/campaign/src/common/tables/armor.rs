//! The weight classes of armour.

table!(
    /// A weight class of armour, from lightest to heaviest.
    Armor { Light, Medium, Heavy }
);
