//! Sees to it that no engine, and nothing that an engine started, outlives this program.
//!
//! Each engine leads a process group (on Windows, a job object), which is killed as one. On Linux
//! this program also adopts its orphaned descendants, and so finds those that left their group.

use std::collections::BTreeMap;
use std::io;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// The running engines by their process ids, or `None` once no more may start.
type Groups = Option<BTreeMap<u32, Box<dyn ChildWrapper>>>;
pub(super) type Pipes = (Option<ChildStdin>, Option<ChildStdout>);

fn running() -> MutexGuard<'static, Groups> {
    static RUNNING: Mutex<Groups> = Mutex::new(Some(BTreeMap::new()));
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every engine and whatever it started, and lets no other start. For a program on its way
/// out: on Linux, once an engine has run, every other child process is killed too. It takes a
/// lock, so call it from a thread or task that waits for signals.
pub fn kill_engines() {
    kill_all(&mut running());
}

fn kill_all(running: &mut Groups) {
    running.take().iter_mut().flatten().for_each(|(_, child)| kill_group(child.as_mut()));
    #[cfg(target_os = "linux")]
    orphans::kill_all();
}

/// Calls [`kill_engines`] when it is dropped, and when a signal ends the program.
#[derive(Debug)]
pub struct Supervisor(());

impl Supervisor {
    /// Takes over Ctrl-C and the other signals that ask a program to end.
    pub fn install() -> io::Result<Self> {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

            let mut signals =
                signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
            std::thread::Builder::new().spawn(move || {
                if let Some(signal) = signals.forever().next() {
                    // Held to the end, so that no game blames its engine for being killed.
                    let mut running = running();
                    kill_all(&mut running);
                    std::process::exit(128 + signal);
                }
            })?;
        }
        Ok(Self(()))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        kill_engines();
    }
}

/// An engine's process and all that it starts. Dropping this kills them.
#[derive(Debug)]
pub(super) struct Group(u32);

impl Group {
    pub(super) fn spawn(command: Command) -> io::Result<(Self, Pipes)> {
        let mut running = running();
        let groups = running.as_mut().ok_or_else(|| io::Error::other("the program is ending"))?;
        #[cfg(target_os = "linux")]
        orphans::adopt();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take());
        let id = child.id();
        groups.insert(id, child);
        Ok((Self(id), pipes))
    }

    /// How the engine's own process ended, if it has. The group's `try_wait` would lose that
    /// status while another member lives.
    pub(super) fn status(&self) -> Option<ExitStatus> {
        running().as_mut()?.get_mut(&self.0)?.inner_mut().try_wait().ok()?
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut running = running();
        if let Some(mut child) = running.as_mut().and_then(|groups| groups.remove(&self.0)) {
            kill_group(child.as_mut());
            drop(running);
            let _ = child.wait();
        }
    }
}

/// Kills a group without waiting for its end. An error means that it has gone already.
fn kill_group(child: &mut dyn ChildWrapper) {
    let _ = child.start_kill();
    // The engine itself may have moved to another group.
    if matches!(child.inner_mut().try_wait(), Ok(None)) {
        let _ = child.inner_mut().start_kill();
    }
}

#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;
    use std::sync::Once;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    static ADOPTING: Once = Once::new();

    /// Makes this process, rather than init, the parent of its orphaned descendants.
    pub(super) fn adopt() {
        // Where this is refused, the process groups are still killed.
        ADOPTING.call_once(|| _ = process::set_child_subreaper(Some(process::getpid())));
    }

    /// Kills one generation after another: each death hands this process the next.
    pub(super) fn kill_all() {
        let kill = |&child: &Pid| process::kill_process(child, Signal::KILL).is_ok();
        while ADOPTING.is_completed() {
            let killed: Vec<Pid> = children().filter(kill).collect();
            if killed.is_empty() {
                return;
            }
            for child in killed {
                // Another thread may have collected it first.
                let _ = process::waitpid(Some(child), WaitOptions::empty());
            }
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // "PID (NAME) STATE PARENT ...", where the name may hold anything.
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let parent: u32 = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
            (parent == std::process::id()).then_some(pid)
        })
    }
}
