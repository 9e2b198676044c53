//! The 28 shapes that stay, by slot. Bullets and sparks, which come and go, make them 30.

/// The slots below this hold units, which have health and can be targets.
pub const UNITS: u32 = 2700;
pub const SLOTS: u32 = 4550;

/// Calls the macro `$action` with the components of the entity in a slot.
macro_rules! with_parts {
    ($slot:expr, $action:ident) => {
        with_parts! { $slot, $action:
            // The hero.
            0..1 => Hero Ally Health Regen Shield Velocity LastPosition TopSpeed Wander Animation HealthBar,
            // Soldiers.
            1..261 => Ally Health Armor Velocity TopSpeed Target Aim Gun Animation HealthBar,
            // Knights.
            261..381 => Ally Health Armor Shield Velocity TopSpeed Target Aim Animation HealthBar,
            // Archers.
            381..541 => Ally Health Velocity Drag TopSpeed Target Aim Gun Animation,
            // Medics.
            541..601 => Ally Healer Health Regen Velocity TopSpeed Target Aim Animation,
            // Workers.
            601..841 => Ally Health Velocity LastPosition Drag Wander Income Animation,
            // Drones.
            841..921 => Ally Flying Health Shield Velocity TopSpeed Target Aim Gun Light,
            // Turrets.
            921..1011 => Ally Health Armor Target Aim Gun HealthBar,
            // Houses.
            1011..1121 => Ally Health Regen Income Light,
            // Walls.
            1121..1421 => Ally Health Armor,
            // Grunts.
            1421..1841 => Enemy Health Velocity LastPosition TopSpeed Target Aim Animation,
            // Gunners.
            1841..2081 => Enemy Health Velocity LastPosition TopSpeed Target Aim Gun Animation,
            // Trolls.
            2081..2131 => Enemy Health Regen Armor Velocity Weight TopSpeed Target Aim Animation HealthBar,
            // Shamans.
            2131..2171 => Enemy Healer Health Shield Velocity TopSpeed Target Aim Light,
            // Bats.
            2171..2371 => Enemy Flying Health Velocity Weight Drag Wander Animation,
            // Dragons.
            2371..2380 => Enemy Flying Health Regen Velocity Weight TopSpeed Target Aim Gun HealthBar,
            // Nests.
            2380..2410 => Enemy Health Regen Shield Target Aim Gun Animation,
            // Deer.
            2410..2550 => Health Regen Velocity LastPosition Drag Wander Animation,
            // Crates.
            2550..2700 => Health Velocity Weight TopSpeed,
            // Trees.
            2700..3300 => Animation,
            // Rocks.
            3300..3850 =>,
            // Torches.
            3850..3970 => Light Animation,
            // Coins.
            3970..4150 => Spin Angle Light,
            // Windmills.
            4150..4170 => Spin Angle Income,
            // Birds.
            4170..4300 => Flying Velocity LastPosition TopSpeed Wander Animation,
            // Clouds.
            4300..4340 => Flying Velocity Drag,
            // Leaves.
            4340..4510 => Flying Velocity Weight Drag Spin Angle,
            // Boulders.
            4510..4550 => Velocity LastPosition Weight TopSpeed Spin Angle,
        }
    };
    ($slot:expr, $action:ident: $($from:literal..$to:literal => $($part:ident)*,)*) => {
        match $slot {
            $(n @ $from..$to => $action!(
                Slot::fresh(n), Position::fresh(n), Bounds::fresh(n), Sprite::fresh(n)
                $(, $part::fresh(n))*
            ),)*
            n => unreachable!("no shape has slot {n}"),
        }
    };
}

pub(super) use with_parts;
