//! Turns a scene's frames into ticks, with the local players' input.

use std::sync::{Mutex, PoisonError};

use super::link::Link;
use super::session::{Session, Status};
use super::simulation::Simulation;
use super::{Seat, TICKS_PER_SECOND};
use crate::Result;
use crate::controls::{Controls, Devices, read_controls};
use crate::prelude::*;

/// After a longer frame the game falls behind, and does not race to catch up.
const MAX_TICKS_IN_A_FRAME: f64 = 15.0;

pub(super) struct Driver<C: Controls + Default> {
    simulation: Simulation,
    link: Link<C>,
    /// The scene's list that reads the controls. It ticks once for each input that is sent, and so each
    /// press is in exactly one.
    reader: SystemId,
    /// For each local player, the entity of the scene that the reader fills.
    hands: Vec<(Seat, Entity)>,
    /// What has been read for the next tick. While a tick is held up, ggrs has sent this and ignores any other.
    inputs: Option<Vec<(Seat, C::Packed)>>,
    /// The time that has yet to be simulated.
    ticks_due: f64,
}

/// A resource must be `Sync`, which a world is not. It is never locked.
#[derive(Resource)]
struct Driving<C: Controls + Default>(Mutex<Driver<C>>);

#[update]
fn run_simulation<C: Controls + Default>(scene: &mut World, dt: f32) -> Result {
    scene.with_resource(|scene, Driving::<C>(driver)| {
        driver.get_mut().unwrap_or_else(PoisonError::into_inner).frame(scene, dt)
    })
}

impl<C: Controls + Default> Driver<C> {
    pub fn install(
        scene: &mut World,
        mut simulation: Simulation,
        link: Link<C>,
        seats: Vec<(Seat, Devices)>,
    ) {
        let status =
            if matches!(link, Link::Online(_)) { Status::Waiting } else { Status::Playing };
        let local_seats = seats.iter().map(|&(seat, _)| seat).collect();
        scene.insert_resource(Session::new(status, local_seats, simulation.checksum(0)));
        simulation.show(scene, 1.0);

        // Its clock stands still but is not paused, since a paused list never learns of presses.
        let reader = scene.add_system(systems![read_controls::<C>].fixed_step(1.0).time_scale(0.0));
        scene.add_system(systems![run_simulation::<C>].named("rollback"));
        let hand = |(seat, devices)| (seat, scene.spawn((C::default(), devices)));
        let hands = seats.into_iter().map(hand).collect();
        let driver = Driver { simulation, link, reader, hands, inputs: None, ticks_due: 0.0 };
        scene.insert_resource(Driving(Mutex::new(driver)));
        scene.leave_out_of_snapshots::<Driving<C>>();
        scene.leave_out_of_snapshots::<Session>();
    }

    fn frame(&mut self, scene: &mut World, dt: f32) -> Result {
        let known_desync = scene.resource::<Session>().desync;
        let outcome = self.run_due_ticks(scene, dt);
        let session = scene.resource_mut::<Session>();
        if outcome.is_err() {
            session.status = Status::Failed;
        }
        let new_desync = session.desync.filter(|_| known_desync.is_none());
        self.simulation.show(scene, self.ticks_due.min(1.0) as f32);
        outcome?;
        new_desync.map_or(Ok(()), |tick| {
            Err(format!(
                "the two games differ after tick {tick}; check that they are the same build and have \
                 different seats, and then try the rules with `Players::sync_test`"
            )
            .into())
        })
    }

    fn run_due_ticks(&mut self, scene: &mut World, dt: f32) -> Result {
        let session = scene.resource_mut::<Session>();
        if is_over(session) {
            return Ok(());
        }
        self.link.poll(session);
        if session.status == Status::Waiting {
            // What is pressed while waiting is not meant for the first tick.
            scene.tick(self.reader);
            return Ok(());
        }
        let ticks = f64::from(dt) * f64::from(TICKS_PER_SECOND) * self.link.pace();
        self.ticks_due = (self.ticks_due + ticks).min(MAX_TICKS_IN_A_FRAME);
        while self.ticks_due >= 1.0 {
            if self.try_tick(scene)? {
                self.ticks_due -= 1.0;
            } else {
                // Time spent waiting for the peer is not made up for.
                self.ticks_due = 1.0;
                break;
            }
        }
        Ok(())
    }

    /// Corrects the past if need be, and returns whether a new tick has run.
    fn try_tick(&mut self, scene: &mut World) -> Result<bool> {
        if is_over(scene.resource()) {
            return Ok(false);
        }
        let inputs = self.inputs.take().unwrap_or_else(|| self.read_inputs(scene));
        let session = scene.resource_mut::<Session>();
        for request in self.link.advance(&inputs, session)? {
            self.simulation.obey(request, session)?;
        }
        if is_over(session) {
            return Ok(false);
        }
        let tick = self.simulation.tick();
        for confirmed in session.confirmed_tick() + 1..=self.link.confirmed_tick(tick) {
            session.confirm_next_tick(self.simulation.checksum(confirmed));
        }
        let has_ticked = std::mem::replace(&mut session.tick, tick) < tick;
        if !has_ticked {
            self.inputs = Some(inputs);
        }
        Ok(has_ticked)
    }

    fn read_inputs(&self, scene: &mut World) -> Vec<(Seat, C::Packed)> {
        scene.tick(self.reader);
        let packed = |hand| scene.get::<C>(hand).map(C::pack).unwrap_or_default();
        self.hands.iter().map(|&(seat, hand)| (seat, packed(hand))).collect()
    }
}

fn is_over(session: &Session) -> bool {
    matches!(session.status, Status::Disconnected | Status::Failed)
}
