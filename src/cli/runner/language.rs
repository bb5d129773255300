//! The languages that have a driver.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    TypeScript,
    Cpp,
    Java,
    Kotlin,
    Swift,
}

impl Language {
    /// From a file's extension, a code block's tag or a notebook's kernel, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "py" | "python" | "python3" => Self::Python,
            "js" | "cjs" | "mjs" | "javascript" => Self::JavaScript,
            "ts" | "cts" | "mts" | "typescript" => Self::TypeScript,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "kt" | "kotlin" => Self::Kotlin,
            "swift" => Self::Swift,
            _ => return None,
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::JavaScript => "js",
            Self::TypeScript => "ts",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Kotlin => "kt",
            Self::Swift => "swift",
        }
    }
}
