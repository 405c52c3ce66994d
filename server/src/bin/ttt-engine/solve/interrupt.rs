//! Ctrl-C during the search for one position.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Notes the first Ctrl-C, so that what is proved can still be told. The second ends the program
/// at once, as the first does on a system other than Unix.
pub(super) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(super) fn catch() -> io::Result<Self> {
        let has_come = Arc::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::SIGINT;

            signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&has_come))?;
            signal_hook::flag::register(SIGINT, Arc::clone(&has_come))?;
        }
        Ok(Self(has_come))
    }

    pub(super) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Ends the program by the signal if it has come, so that a shell's loop stops too.
    pub(super) fn pass_on(self) -> io::Result<()> {
        #[cfg(unix)]
        if self.has_come() {
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT)?;
        }
        Ok(())
    }
}
