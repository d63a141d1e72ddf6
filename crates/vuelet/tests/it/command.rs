//! Runs the binary in a throwaway folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// The `vuelet` command, with no arguments yet.
pub(crate) fn binary() -> Command {
    Command::new(env!("CARGO_BIN_EXE_vuelet"))
}

/// A path from the top of the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// What a run printed, and its exit status. A signal fails the test.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("no signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn prints(&self, expected: &str) {
        assert_eq!((self.status, self.stdout.trim_end(), &*self.stderr), (0, expected.trim_end(), ""));
    }

    /// Checks the status, and that each of `parts` is on one of the two streams.
    #[track_caller]
    pub(crate) fn expect(&self, status: i32, parts: &[&str]) -> &Self {
        let output = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{output}");
        for part in parts {
            assert!(output.contains(part), "no {part:?} in:\n{output}");
        }
        self
    }

    #[track_caller]
    pub(crate) fn fails(&self, status: i32, parts: &[&str]) {
        assert!(self.status == status && parts.iter().all(|part| self.stderr.contains(part)), "{self:#?}");
        assert!(!self.stderr.contains("panicked") && !self.stderr.contains("fault in vuelet"), "{self:#?}");
    }
}

pub(crate) fn vuelet(folder: &Path, args: &[&str]) -> Outcome {
    Outcome::of(binary().current_dir(folder).args(args))
}

/// Files in a folder whose name has a space and an accent.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        Self::named("mon été ", files)
    }

    pub(crate) fn named(prefix: &str, files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::with_prefix(prefix).unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn vuelet(&self, args: &[&str]) -> Outcome {
        vuelet(self.path(), args)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub(crate) fn link(&self, name: &str, target: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
    }

    /// `program`, to run here as on a developer's machine, with a cache of its own.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path()).env("XDG_CACHE_HOME", self.path().join(".cache")).env_remove("CI");
        command
    }

    pub(crate) fn test(&self, args: &[&str]) -> Outcome {
        Outcome::of(self.command(env!("CARGO_BIN_EXE_vuelet")).arg("test").args(args))
    }

    /// Runs under the shell's `ulimit`.
    pub(crate) fn vuelet_under(&self, limit: &str, args: &[&str]) -> Outcome {
        let script = format!("ulimit {limit}; exec \"$0\" \"$@\"");
        Outcome::of(self.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_vuelet")]).args(args))
    }
}
