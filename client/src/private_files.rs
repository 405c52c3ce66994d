//! Files that hold a secret, and so are for their owner's eyes only.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

/// A file name that stands for `identity`, whatever characters that has.
pub(crate) fn name_for(identity: &str) -> String {
    data_encoding::HEXLOWER.encode(&Sha256::digest(identity)[..8])
}

pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub(crate) fn options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
