//! Ctrl-Z, as other programs do it.

use rustix::process::{Signal, getpgrp, kill_current_process_group};
use std::io;
use std::time::Duration;

/// `kill %1` sends its signal and then wakes the job. This is time enough for the thread that hears signals to pass it on.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// Stops the whole job, wrapper scripts and all, and returns when it is continued.
///
/// That takes SIGTSTP with its usual meaning, which the system ignores where no shell could continue the job. SIGSTOP
/// would freeze the program there for good. No library takes a handler away for a moment, so this does.
pub(super) fn stop_the_job() -> io::Result<()> {
    // SAFETY: a `sigaction` of all zeroes is a valid one that asks for the usual meaning. The handler is only set aside,
    // and is put back as it was.
    unsafe {
        let usual: libc::sigaction = std::mem::zeroed();
        let mut ours: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, &usual, &mut ours);
        let sent = kill_current_process_group(Signal::TSTP);
        libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
        sent?;
    }
    if is_in_the_background() {
        std::thread::sleep(SIGNAL_DELAY);
    }
    Ok(())
}

/// Then the terminal is not the job's to take over.
pub(super) fn is_in_the_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp())
}
