//! Sees to it that no engine, and nothing that an engine started, outlives this program.
//!
//! On Unix each engine leads a process group, which is killed as one. On Linux this program also
//! adopts its orphaned descendants, and so finds those that left their group.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The ids of the running engines, or `None` once no more may start.
static RUNNING: Mutex<Option<Vec<u32>>> = Mutex::new(Some(Vec::new()));

fn running() -> MutexGuard<'static, Option<Vec<u32>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every engine and whatever it started, and lets no other start. For a program on its way
/// out: on Linux, once an engine has run, every other child process is killed too. It takes a
/// lock, so call it from a thread or task that waits for signals.
pub fn kill_engines() {
    kill_all(&mut running());
}

fn kill_all(running: &mut Option<Vec<u32>>) {
    running.take().into_iter().flatten().for_each(system::kill_tree);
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

/// Starts `command` as the root of a tree, which [`fell`] must end.
pub(super) fn plant(command: &mut Command) -> io::Result<Child> {
    let mut running = running();
    let ids = running.as_mut().ok_or_else(|| io::Error::other("the program is ending"))?;
    #[cfg(target_os = "linux")]
    orphans::adopt();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let child = command.spawn()?;
    ids.push(child.id());
    Ok(child)
}

/// Kills `child` and its tree, unless that has been done, and waits for their end.
pub(super) fn fell(child: &mut Child) -> io::Result<ExitStatus> {
    let id = child.id();
    let is_ours = running().as_mut().is_some_and(|ids| {
        ids.extract_if(.., |other| *other == id).inspect(|&id| system::kill_tree(id)).count() > 0
    });
    // The child itself may have left its group.
    child.kill()?;
    let status = child.wait();
    if is_ours {
        system::reap_tree(id);
    }
    status
}

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

    fn group(id: u32) -> Option<Pid> {
        Pid::from_raw(id.try_into().ok()?)
    }

    pub(super) fn kill_tree(id: u32) {
        // This fails only if the whole group has already gone.
        let _ = group(id).map(|group| kill_process_group(group, Signal::KILL));
    }

    /// Collects the members of the group that were adopted, or they would stay as zombies.
    pub(super) fn reap_tree(id: u32) {
        while group(id).is_some_and(|group| waitpgid(group, WaitOptions::empty()).is_ok()) {}
    }
}

#[cfg(not(unix))]
mod system {
    pub(super) fn kill_tree(id: u32) {
        // This fails only if the process has already gone.
        let _ = std::process::Command::new("taskkill")
            .args(["/F", "/T", "/PID", &id.to_string()])
            .output();
    }

    pub(super) fn reap_tree(_: u32) {}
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
