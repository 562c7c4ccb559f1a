//! Unix job control: suspending the program with Ctrl-Z.

use rustix::process::{Signal, getpgrp, kill_current_process_group};
use std::io;
use std::time::Duration;

/// `kill %1` sends its signal and then continues the job. This delay gives the signal thread time to forward that
/// signal to the main thread.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// Stops the whole process group, including any wrapper scripts, and returns when it is continued.
///
/// This needs SIGTSTP with its default action, which the system ignores when there is no shell to continue the job.
/// SIGSTOP would freeze the program permanently in that case. No library can remove a signal handler temporarily, so
/// this function calls `sigaction` directly.
pub(super) fn stop_the_job() -> io::Result<()> {
    // SAFETY: an all-zero `sigaction` is valid and selects the default action. The previous handler is saved and then
    // restored unchanged.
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

/// Whether the program is a background job, in which case it must not take over the terminal.
pub(super) fn is_in_the_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp())
}
