//! Runs a command so that it and all its descendants are killed when the game exits, even if the game is killed.

use std::io;
use std::process::{Child, Command};

/// Dropping this kills every process in the group.
///
/// The group leader is a shell that waits for its input to close and then kills the group. The OS closes that pipe even
/// when the game is killed, so no signal handler is needed.
#[cfg(unix)]
pub(super) struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    /// `prepare` sets the command's input and output.
    pub fn spawn(
        command_line: &str,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut leader = Command::new("sh");
        leader
            .args(["-c", "trap '' HUP TERM; read line; kill -s KILL 0"])
            .process_group(0);
        let group = Self(
            leader
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?,
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", command_line])
            .process_group(group.0.id().cast_signed());
        prepare(&mut command);
        Ok((group, command.spawn()?))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

/// Dropping this kills every process in the job. The OS does the same when the game is killed.
#[cfg(windows)]
pub(super) struct ProcessGroup {
    _job: win32job::Job,
}

#[cfg(windows)]
impl ProcessGroup {
    /// `prepare` sets the command's input and output.
    pub fn spawn(
        command_line: &str,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Child)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        let mut command = Command::new("cmd");
        // With /S, cmd strips the outer quotes and preserves all the others.
        command
            .args(["/S", "/C"])
            .raw_arg(format!("\"{command_line}\""));
        prepare(&mut command);
        let child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize)
            .map_err(io::Error::other)?;
        Ok((Self { _job: job }, child))
    }
}
