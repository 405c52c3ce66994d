//! A lock on a file, which ends when it is dropped or its process dies.

use std::fs::{File, TryLockError};
use std::io;
use std::ops::Deref;

/// A file that nobody else can lock.
#[derive(Debug)]
pub struct Locked(File);

impl Locked {
    /// Locks `file`, unless someone else has.
    pub fn now(file: File) -> Result<Self, TryLockError> {
        file.try_lock().map(|()| Self(file))
    }

    /// Locks `file` once nobody else has.
    pub fn in_turn(file: File) -> io::Result<Self> {
        file.lock().map(|()| Self(file))
    }
}

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Locked {
    /// Closing is not enough. A child process that is just starting shares every open file, and
    /// would keep the lock for a moment.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_ends_when_it_is_dropped_though_its_file_is_shared() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let lock = || Locked::now(file.reopen().unwrap());
        let first = lock().unwrap();
        let _as_a_child_has_it = first.try_clone().unwrap();
        assert!(matches!(lock(), Err(TryLockError::WouldBlock)));
        drop(first);
        assert!(lock().is_ok());
    }
}
