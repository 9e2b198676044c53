//! The tweens of a sequence or a group, with what they add up to.
//!
//! A member's options cannot change once it is in the list. So the sums are made as it is added, and
//! no frame has to walk a nested tween to learn its length.

use serde::{Deserialize, Serialize, Serializer};

use super::Tween;

#[derive(Clone, Default, Debug, Deserialize)]
#[serde(from = "Vec<Tween>")]
pub(super) struct Members {
    pub tweens: Vec<Tween>,
    /// The seconds that they take one after another.
    pub sum_of_lengths: f64,
    /// The seconds that they take together.
    pub longest: f64,
    /// How many members there are. Like the fields below, this takes in the members of members.
    pub count: usize,
    pub needs_world: bool,
    /// Whether any is named or despawns its entity.
    pub reports_an_end: bool,
}

impl Members {
    pub fn push(&mut self, tween: Tween) {
        let total = tween.total();
        self.sum_of_lengths += total;
        self.longest = self.longest.max(total);
        self.count += 1;
        self.needs_world |= tween.needs_world();
        self.reports_an_end |= tween.reports_its_end();
        if let Some(nested) = tween.members() {
            self.count += nested.count;
            self.reports_an_end |= nested.reports_an_end;
        }
        self.tweens.push(tween);
    }
}

impl FromIterator<Tween> for Members {
    fn from_iter<I: IntoIterator<Item = Tween>>(tweens: I) -> Members {
        let tweens = tweens.into_iter();
        let room = Vec::with_capacity(tweens.size_hint().0);
        let mut members = Members { tweens: room, ..Members::default() };
        for tween in tweens {
            members.push(tween);
        }
        members
    }
}

impl From<Vec<Tween>> for Members {
    fn from(tweens: Vec<Tween>) -> Members {
        Members::from_iter(tweens)
    }
}

impl Serialize for Members {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tweens.serialize(serializer)
    }
}
