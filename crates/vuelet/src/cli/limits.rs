//! Ends a run that would never end, or would take all memory, with a message.
//!
//! Boa cannot be interrupted, so these limits end the process. A signal checks them between ticks of processor time,
//! and the allocator checks large requests. Neither needs a thread, and neither may allocate.

use std::alloc::{GlobalAlloc, Layout};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{mem, ptr};

use libc::c_int;
use libmimalloc_sys::{mi_collect, mi_malloc, mi_realloc};
use mimalloc::MiMalloc;

const TICKS_PER_SECOND: u64 = 20;
const MEGABYTE: usize = 1 << 20;
/// Smaller requests cannot add up to much before the next tick.
const LARGE_REQUEST: usize = 8 * MEGABYTE;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Stop after this much processor time; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    timeout: u64,
    /// Stop at this much memory; 0 for no limit
    #[arg(long, value_name = "MB", default_value_t = 2048)]
    max_memory: usize,
}

/// What the handlers need, made ahead.
struct Watch {
    max_ticks: u64,
    max_bytes: usize,
    /// A process starts with its parent's peak.
    inherited_peak: usize,
    out_of_time: String,
    over_memory: String,
    out_of_memory: String,
    out_of_stack: String,
}

static WATCH: OnceLock<Watch> = OnceLock::new();
static TICKS: AtomicU64 = AtomicU64::new(0);

impl Limits {
    /// Applies the limits to the rest of this process, which runs `file`.
    pub(crate) fn enforce(&self, file: &Path) {
        let Self { timeout, max_memory } = *self;
        let stopped = format!("error: {} was stopped", file.display());
        WATCH.get_or_init(|| Watch {
            max_ticks: if timeout == 0 { u64::MAX } else { timeout.saturating_mul(TICKS_PER_SECOND) },
            max_bytes: if max_memory == 0 { usize::MAX } else { max_memory.saturating_mul(MEGABYTE) },
            inherited_peak: peak_memory(),
            out_of_time: format!(
                "{stopped}: it timed out after {timeout} s. Look for an endless loop, or raise the time limit with --timeout.\n"
            ),
            over_memory: format!(
                "{stopped}: it needs more than {max_memory} MB of memory. Look for data that grows without end, or \
                 raise the limit with --max-memory.\n"
            ),
            out_of_memory: format!("{stopped}: the system has no more memory to give it.\n"),
            out_of_stack: format!("{stopped}: it ran out of stack. Look for endless recursion or very deep data.\n"),
        });
        std::panic::set_hook(Box::new(move |panic| {
            let (cause, place) = (panic.payload_as_str().unwrap_or_default(), panic.location());
            let place = place.map_or(String::new(), |place| format!(" ({place})"));
            stop(&format!("{stopped} by a fault in vuelet: {cause}{place}\n"));
        }));
        handle(libc::SIGSEGV, on_overflow);
        handle(libc::SIGBUS, on_overflow);
        handle(libc::SIGPROF, on_tick);
        let tick = libc::timeval { tv_sec: 0, tv_usec: (1_000_000 / TICKS_PER_SECOND) as _ };
        // SAFETY: the timer is a valid value, and its signal has a handler.
        unsafe {
            libc::setitimer(libc::ITIMER_PROF, &libc::itimerval { it_interval: tick, it_value: tick }, ptr::null_mut())
        };
    }
}

/// Handlers run on the spare stack that Rust's runtime gives the main thread.
fn handle(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: zeroes are a valid `sigaction`, and the handlers only read, write to a file and exit.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

extern "C" fn on_tick(_: c_int) {
    let Some(watch) = WATCH.get() else { return };
    if TICKS.fetch_add(1, Ordering::Relaxed) + 1 >= watch.max_ticks {
        stop(&watch.out_of_time);
    }
    watch.check_memory(0);
}

extern "C" fn on_overflow(_: c_int) {
    stop(WATCH.get().map_or("", |watch| &watch.out_of_stack));
}

impl Watch {
    fn check_memory(&self, request: usize) {
        let used = Some(peak_memory()).filter(|&peak| peak > self.inherited_peak).unwrap_or(0);
        if used.saturating_add(request) > self.max_bytes {
            stop(&self.over_memory);
        }
    }
}

fn peak_memory() -> usize {
    // SAFETY: zeroes are a valid `rusage`, which the call then fills.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    usage.ru_maxrss as usize * if cfg!(target_os = "macos") { 1 } else { 1024 }
}

fn stop(message: &str) -> ! {
    // SAFETY: the message is valid for its length, and both calls are allowed in a signal handler.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(super::Status::Failure as c_int)
    }
}

/// mimalloc, under the memory limit once there is one.
pub(crate) struct Allocator;

impl Allocator {
    /// Gives freed memory back to the system now, where mimalloc would wait a second.
    pub(crate) fn trim() {
        // SAFETY: it has no preconditions.
        unsafe { mi_collect(true) }
    }
}

#[inline(always)]
fn checked(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if size >= LARGE_REQUEST
        && let Some(watch) = WATCH.get()
    {
        watch.check_memory(size);
    }
    let block = allocate();
    if block.is_null()
        && let Some(watch) = WATCH.get()
    {
        stop(&watch.out_of_memory);
    }
    block
}

/// Whether mimalloc can be asked without an alignment, which takes half the time.
#[inline(always)]
fn is_plain(layout: Layout) -> bool {
    layout.align() <= align_of::<usize>()
}

// SAFETY: each call goes to mimalloc as it came, unless the process ends first.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `alloc`, and every block is aligned for a word.
        checked(layout.size(), || unsafe {
            if is_plain(layout) { mi_malloc(layout.size()).cast() } else { MiMalloc.alloc(layout) }
        })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `alloc_zeroed`.
        checked(layout.size(), || unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `realloc`, and every block is aligned for a word.
        checked(size, || unsafe {
            if is_plain(layout) { mi_realloc(block.cast(), size).cast() } else { MiMalloc.realloc(block, layout, size) }
        })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}
