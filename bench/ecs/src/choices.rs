//! Seeded choices of entities. They name slots, not ids, so every engine is given the same ones.

pub struct Chooser {
    state: u64,
    /// A permutation of the slots, shuffled further by each choice.
    slots: Vec<usize>,
    holders: Vec<usize>,
    holds: Vec<bool>,
}

/// One frame's changes, in the order in which they apply.
#[derive(Default)]
pub struct Changes {
    pub respawn: Vec<usize>,
    pub lose: Vec<usize>,
    pub gain: Vec<usize>,
}

impl Chooser {
    pub fn new(count: usize) -> Chooser {
        let slots = (0..count).collect();
        Chooser { state: 0x5eed, slots, holders: Vec::new(), holds: vec![false; count] }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.state >> 32) * limit as u64) >> 32) as usize
    }

    /// `count` different slots, in random order.
    pub fn any(&mut self, count: usize) -> Vec<usize> {
        for place in 0..count {
            let other = place + self.below(self.slots.len() - place);
            self.slots.swap(place, other);
        }
        self.slots[..count].to_vec()
    }

    /// Gives the status to `count` slots that lack it.
    pub fn gain(&mut self, count: usize) -> Vec<usize> {
        let before = self.holders.len();
        while self.holders.len() < before + count {
            let slot = self.below(self.holds.len());
            if !std::mem::replace(&mut self.holds[slot], true) {
                self.holders.push(slot);
            }
        }
        self.holders[before..].to_vec()
    }

    /// A holder that respawns is one of the `turnover` that lose the status, so the number of
    /// holders never changes.
    pub fn changes(&mut self, respawns: usize, turnover: usize) -> Changes {
        let kept = self.holders.len() - turnover;
        let respawn = self.any(respawns);
        respawn.iter().for_each(|&slot| self.holds[slot] = false);
        self.holders.retain(|&slot| self.holds[slot]);
        let mut lose = Vec::new();
        while self.holders.len() > kept {
            let place = self.below(self.holders.len());
            lose.push(self.holders.swap_remove(place));
        }
        lose.iter().for_each(|&slot| self.holds[slot] = false);
        Changes { respawn, lose, gain: self.gain(turnover) }
    }
}
