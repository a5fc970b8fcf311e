//! Warning once before the player loses something, and then letting them leave.

/// Remembers the last loss that the player was warned about.
#[derive(Default)]
pub struct LeaveWarning<Loss>(Option<Loss>);

/// What to do about one attempt to leave.
pub enum Leaving<Loss> {
    /// Nothing would be lost.
    Safe,
    /// Stay, and tell the player about this loss.
    Warn(Loss),
    /// The player was warned about the same loss last time, and wants to leave anyway.
    Insisted,
}

impl<Loss: Clone + PartialEq> LeaveWarning<Loss> {
    /// Records an attempt to leave. `loss` is what leaving would lose, if anything.
    pub fn attempt(&mut self, loss: Option<Loss>) -> Leaving<Loss> {
        let warned_about = self.0.take();
        match loss {
            None => Leaving::Safe,
            Some(_) if loss == warned_about => Leaving::Insisted,
            Some(loss) => {
                self.0 = Some(loss.clone());
                Leaving::Warn(loss)
            }
        }
    }
}
