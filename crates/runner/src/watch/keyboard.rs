//! Standard input, a key at a time. It may be a terminal or a pipe.

use std::collections::VecDeque;
use std::io::{Stdin, stdin};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::OnceLock;

use nix::sys::signal::{SigHandler, Signal, signal};
use nix::sys::termios::{self, LocalFlags, SetArg};

use crate::report::show;
use crate::workers::process;

pub(super) const END_OF_INPUT: char = '\x04';
const ESCAPE: char = '\x1b';

/// How the terminal was set before.
static ORIGINAL: OnceLock<libc::termios> = OnceLock::new();

pub(super) struct Keyboard {
    /// `None` once it has ended.
    input: Option<Stdin>,
    keys: VecDeque<char>,
}

impl Keyboard {
    /// Until it is dropped, a terminal neither echoes keys nor waits for Enter.
    pub(super) fn open() -> Self {
        if let Ok(mut settings) = termios::tcgetattr(stdin()) {
            ORIGINAL.get_or_init(|| settings.clone().into());
            for ending in [Signal::SIGINT, Signal::SIGTERM] {
                // SAFETY: the handler makes only calls that are allowed in one.
                let _ = unsafe { signal(ending, SigHandler::Handler(on_signal)) };
            }
            settings.local_flags.remove(LocalFlags::ICANON | LocalFlags::ECHO);
            let _ = termios::tcsetattr(stdin(), SetArg::TCSANOW, &settings);
        }
        Self { input: Some(stdin()), keys: VecDeque::new() }
    }

    pub(super) fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.input.as_ref().map(AsFd::as_fd)
    }

    /// The next key, if one has been pressed.
    pub(super) fn peek(&mut self) -> Option<char> {
        if self.keys.is_empty() && self.fd().is_some_and(super::is_readable) {
            self.read();
        }
        self.keys.front().copied()
    }

    pub(super) fn take(&mut self) -> Option<char> {
        self.peek().and_then(|_| self.keys.pop_front())
    }

    fn read(&mut self) {
        let mut bytes = [0; 1024];
        match self.fd().map(|fd| nix::unistd::read(fd, &mut bytes)) {
            // An arrow or a function key, which would pass for letters.
            Some(Ok(2..)) if char::from(bytes[0]) == ESCAPE => {}
            Some(Ok(length @ 1..)) => self.keys.extend(String::from_utf8_lossy(&bytes[..length]).chars()),
            _ => self.input = None,
        }
    }

    /// Lets the user type a line after `prompt`. Escape gives up.
    pub(super) fn ask(&mut self, prompt: &str) -> Option<String> {
        let mut line = String::new();
        show(prompt);
        loop {
            while self.keys.is_empty() && self.input.is_some() {
                self.read();
            }
            match self.keys.pop_front()? {
                '\n' | '\r' => return Some(line),
                ESCAPE | END_OF_INPUT => return None,
                '\x7f' | '\x08' if line.pop().is_some() => show("\x08 \x08"),
                key if key.is_control() => {}
                key => {
                    line.push(key);
                    show(&key.to_string());
                }
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if let Some(original) = ORIGINAL.get() {
        // SAFETY: the settings came from this terminal.
        unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, original) };
    }
}

extern "C" fn on_signal(number: libc::c_int) {
    restore();
    process::exit(128 + number)
}
