//! The functions and hooks that scripts run, beside what they mean in the plain model.

use std::collections::BTreeSet;

use runaway::prelude::*;

use super::pieces::*;
use super::plain::{Plain, Record};

/// Every call of a function or hook, in the order in which the world chose to make them.
#[derive(Resource, Clone, Default)]
pub struct Trace(pub Vec<(&'static str, Entity)>);

fn add<P: Piece>(piece: &mut P, amount: u8) {
    *piece = P::new(piece.value().wrapping_add(amount));
}

#[update]
fn pair(word: &mut Word, triple: &Triple) {
    add(word, triple.value());
}

#[update(with(Byte), without(Tag))]
fn filtered(me: Entity, heap: &mut Heap, trace: &mut Trace) {
    add(heap, 1);
    trace.0.push(("filtered", me));
}

#[update]
fn optional(wide: &mut Wide, byte: Option<&Byte>, aligned: Option<&mut Aligned>) {
    add(wide, byte.map_or(3, Byte::value));
    if let Some(aligned) = aligned {
        add(aligned, 5);
    }
}

#[update]
fn viewing(mut huge: View<&mut Huge, Without<Word>>, tagged: View<&Tag, With<Heap>>) {
    huge.iter_mut().for_each(|huge| add(huge, tagged.count() as u8));
}

/// Each result feeds the next, so the values depend on the order.
#[update(ordered)]
fn relay(byte: &mut Byte, others: Others<&Byte>) {
    add(byte, others.iter().fold(0, |sum, other| sum ^ other.value()));
}

#[update]
fn molt(me: Entity, triple: &Triple, commands: &mut Commands, trace: &mut Trace) {
    trace.0.push(("molt", me));
    match triple.value() % 8 {
        0 => commands.despawn(me),
        1 => commands.remove::<Triple>(me),
        2 => commands.insert(me, Heap::new(2)),
        _ => {}
    }
}

#[update(any(Tag, Aligned))]
fn choosy(huge: &mut Huge) {
    add(huge, 7);
}

#[update(changed(Word, Byte), without(Tag))]
fn watchful(me: Entity, trace: &mut Trace) {
    trace.0.push(("watchful", me));
}

#[update]
fn slow(me: Entity, _: &Huge, trace: &mut Trace) {
    trace.0.push(("slow", me));
}

pub fn updates() -> SystemList {
    systems![pair, filtered, optional, viewing, choosy, watchful, relay, molt]
        .with(systems![slow].fixed_step(0.6).run_if(|world: &World| world.len().is_multiple_of(2)))
}

/// One frame of [`updates`].
pub fn update(plain: &mut Plain) {
    let tagged = plain.matching(|record| record.has::<Tag>() && record.has::<Heap>()).len();
    for n in plain.matching(|_| true) {
        let record = plain.record(n);
        record.add::<Word>(record.get::<Triple>().unwrap_or(0));
        if record.has::<Byte>() && !record.has::<Tag>() {
            record.add::<Heap>(1);
        }
        if record.has::<Wide>() {
            record.add::<Wide>(record.get::<Byte>().unwrap_or(3));
            record.add::<Aligned>(5);
        }
        if !record.has::<Word>() {
            record.add::<Huge>(tagged as u8);
        }
        if record.has::<Tag>() || record.has::<Aligned>() {
            record.add::<Huge>(7);
        }
    }
    let runners = plain.matching(Record::has::<Byte>);
    for &n in &runners {
        let others = runners.iter().filter(|&&other| other != n);
        let sum = others.fold(0, |sum, other| sum ^ plain.0[other].get::<Byte>().unwrap());
        plain.record(n).add::<Byte>(sum);
    }
    for n in plain.matching(Record::has::<Triple>) {
        match plain.0.get(&n).and_then(Record::get::<Triple>).map(|value| value % 8) {
            Some(0) => _ = plain.despawn(n),
            Some(1) => _ = plain.remove(n, Triple::KIND),
            Some(2) => plain.record(n).values[Heap::KIND] = Some(2),
            _ => {}
        }
    }
}

/// The entities that have had a pair's `on_add` and not yet its `on_remove`.
#[derive(Resource, Clone, Default)]
pub struct Open(pub BTreeSet<(&'static str, Entity)>);

pub struct Hooks {
    pub name: &'static str,
    pub list: fn() -> SystemList,
    pub matches: fn(&Record) -> bool,
}

macro_rules! hooks {
    ($name:literal, ($($option:tt)*), ($($piece:ident: $Piece:ident),*), $matches:expr) => {{
        #[on_add($($option)*)]
        fn opens(me: Entity, open: &mut Open, trace: &mut Trace, $($piece: &$Piece),*) {
            $($piece.value();)*
            trace.0.push(($name, me));
            assert!(open.0.insert(($name, me)), "{}: two adds in a row for {me}", $name);
        }
        #[on_remove($($option)*)]
        fn closes(me: Entity, open: &mut Open, trace: &mut Trace, $($piece: &$Piece),*) {
            $($piece.value();)*
            trace.0.push(($name, me));
            assert!(open.0.remove(&($name, me)), "{}: a remove without an add for {me}", $name);
        }
        Hooks { name: $name, list: || systems![opens, closes], matches: $matches }
    }};
}

pub static HOOKS: [Hooks; 4] = [
    hooks!("both", (with(Word)), (heap: Heap), |it| it.has::<Heap>() && it.has::<Word>()),
    hooks!("untagged", (without(Tag)), (wide: Wide), |it| it.has::<Wide>() && !it.has::<Tag>()),
    hooks!("overwritten", (overwrite), (triple: Triple), Record::has::<Triple>),
    hooks!("byteless", (without(Byte)), (), |it| !it.has::<Byte>()),
];
