//! Output files, which never cost the user a file of another kind or half of an old one.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use serde::de::IgnoredAny;
use tempfile::NamedTempFile;

use crate::cli::outcome::Failure;
use crate::visible::visible;

/// What an output file holds.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Svg,
    /// JSON Lines with `key`, `lock` and `opens`, and no other field.
    TestSet,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Svg => "an SVG picture",
            Self::TestSet => "a test set as --save writes it",
        }
    }

    fn matches(self, file: File) -> io::Result<bool> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        #[expect(dead_code, reason = "only the presence of the fields matters")]
        struct Case {
            key: IgnoredAny,
            lock: IgnoredAny,
            opens: bool,
        }

        match self {
            Self::Svg => {
                let mut head = Vec::new();
                file.take(4096).read_to_end(&mut head)?;
                let head = String::from_utf8_lossy(&head);
                let mut tags = head.trim_start_matches('\u{feff}').trim_start().split('<');
                let opens_with_tag = tags.next() == Some("");
                let root = tags.find(|tag| !tag.starts_with(['?', '!']));
                Ok(opens_with_tag && root.is_some_and(|tag| tag.starts_with("svg")))
            }
            Self::TestSet => {
                let cases = serde_json::Deserializer::from_reader(BufReader::new(file));
                Ok(cases.into_iter::<Case>().all(|case| case.is_ok()))
            }
        }
    }
}

/// A path that has been found safe to write.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: Kind,
    inputs: Vec<PathBuf>,
}

impl OutputFile {
    /// Refuses what [`Self::write`] would, so that no long run ends in a refusal.
    pub fn new<'a>(
        path: &Path,
        kind: Kind,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Failure> {
        let inputs = inputs.into_iter().map(Path::to_owned).collect();
        let output = Self { path: path.to_owned(), kind, inputs };
        output.draft().map_err(|error| output.failure(error))?;
        Ok(output)
    }

    /// Writes all of `content`, or leaves the old file as it was.
    pub fn write(&self, content: &str) -> Result<(), Failure> {
        let write = || match self.draft()? {
            None => File::options().append(true).open(&self.path)?.write_all(content.as_bytes()),
            Some((mut draft, target)) => {
                draft.as_file_mut().write_all(content.as_bytes())?;
                draft.as_file().sync_all()?;
                draft.persist(target).map(drop).map_err(|failed| failed.error)
            }
        };
        write().map_err(|error| self.failure(error))
    }

    /// What [`Self::write`] would replace.
    pub fn old_content(&self) -> Result<String, Failure> {
        let read = || match self.draft()? {
            Some((_, target)) if target.exists() => fs::read_to_string(target),
            _ => Ok(String::new()),
        };
        read().map_err(|error| self.failure(error))
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        let name = visible(&self.path.to_string_lossy());
        Failure::new(format_args!("cannot write {name}: {}", visible(&cause.to_string())))
    }

    /// An empty file, and the path to rename it to. A stream such as `/dev/stdout` needs neither.
    fn draft(&self) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
        let old = match fs::metadata(&self.path) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(None),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(old) = &old {
            let handle = Some(Handle::from_path(&self.path)?);
            if self.input_handles().any(|input| input == handle) {
                return Err(io::Error::other("it is one of the inputs"));
            }
            if Handle::stdout().ok() == handle {
                return Ok(None);
            }
            // Opened for writing too, so that a read-only file is refused.
            let file = File::options().read(true).write(true).open(&self.path)?;
            if old.len() > 0 && !self.kind.matches(file)? {
                let cause = format!("it holds something other than {}", self.kind.name());
                return Err(io::Error::other(cause));
            }
        }

        let target = follow_links(&self.path);
        let folder = target.parent().unwrap_or(Path::new("."));
        // Unlike a plain temporary file, this gets the permissions of any new file.
        let draft = tempfile::Builder::new()
            .prefix(".lockfit-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Some((draft, target)))
    }

    /// Standard input and each plain file. To open a named pipe would disturb it.
    fn input_handles(&self) -> impl Iterator<Item = Option<Handle>> {
        let files = self.inputs.iter().filter(|input| input.is_file());
        files.map(Handle::from_path).chain([Handle::stdin()]).map(Result::ok)
    }
}

/// Where `path` leads, whether or not a file is there. The caller has ruled out a loop.
fn follow_links(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(next) => follow_links(&path.with_file_name(next)),
        Err(_) => path.to_owned(),
    }
}
