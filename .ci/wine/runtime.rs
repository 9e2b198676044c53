//! The few things that a Rust program takes from Microsoft's static C runtime.
#![no_std]
#![allow(non_upper_case_globals)]

use core::ptr::null;

unsafe extern "C" {
    fn main(count: i32, arguments: *const *const u8) -> i32;
    fn exit(status: i32) -> !;
}

/// Rust asks Windows itself for the arguments.
#[unsafe(no_mangle)]
extern "C" fn enter() -> ! {
    // SAFETY: `main` ignores its arguments on Windows, and runs once.
    unsafe { exit(main(0, null())) }
}

// A function with a large frame calls this to touch each page of it. MinGW has the same routine in
// its compiler's library, which is not installed. The size is in `rax`, and `r10` and `r11` are free.
core::arch::global_asm!(
    ".globl __chkstk",
    "__chkstk:",
    "    xor r10d, r10d",
    "2:  add r10, 4096",
    "    cmp r10, rax",
    "    cmova r10, rax",
    "    mov r11, rsp",
    "    sub r11, r10",
    "    cmp byte ptr [r11], 0",
    "    cmp r10, rax",
    "    jb 2b",
    "    ret",
);

/// Code that uses floating point names this.
#[unsafe(no_mangle)]
static _fltused: i32 = 0;

/// A panic's type points here, and nothing reads it.
#[unsafe(export_name = "??_7type_info@@6B@")]
static TYPE_INFO: usize = 0;

// The linker sorts sections by what follows the `$`, so these enclose the thread-local variables, and
// the functions that run when a thread ends.
#[unsafe(link_section = ".tls")]
static mut FIRST_LOCAL: u64 = 0;
#[unsafe(link_section = ".tls$ZZZ")]
static mut LAST_LOCAL: u64 = 0;
#[unsafe(link_section = ".CRT$XLA")]
static BEFORE_CALLBACKS: usize = 0;
#[used]
#[unsafe(link_section = ".CRT$XLZ")]
static AFTER_CALLBACKS: usize = 0;

#[unsafe(no_mangle)]
static mut _tls_index: u32 = 0;

/// The `IMAGE_TLS_DIRECTORY` from which Windows sets up each thread.
#[repr(C)]
struct ThreadLocals {
    start: *const u64,
    end: *const u64,
    index: *const u32,
    callbacks: *const usize,
    zero_fill_and_flags: [u32; 2],
}

#[unsafe(no_mangle)]
static mut _tls_used: ThreadLocals = ThreadLocals {
    start: &raw const FIRST_LOCAL,
    end: &raw const LAST_LOCAL,
    index: &raw const _tls_index,
    callbacks: (&raw const BEFORE_CALLBACKS).wrapping_add(1),
    zero_fill_and_flags: [0; 2],
};
