//! Rollback play, on small games. The example `duel` has the tests of a whole game.

mod corrections;
mod input;
mod pair;
mod sessions;
mod twins;
