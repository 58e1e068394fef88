//! The files of a catalog, and the paths that may name them.

/// The file in which emit records what it wrote.
pub const EMIT_RECORD: &str = ".cuddler-emit.json";

/// A kind of file that the standard names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum FileKind {
    Catalog,
    Workflow,
    Questionnaire,
    Script,
    Plugin,
    Skill,
    ExecWorkflow,
    Feed,
}

impl FileKind {
    const ALL: [Self; 8] = [
        Self::Questionnaire,
        Self::Workflow,
        Self::Catalog,
        Self::Script,
        Self::Plugin,
        Self::Skill,
        Self::ExecWorkflow,
        Self::Feed,
    ];

    /// The name of such a file; for a questionnaire or a script, how the name ends.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Catalog => "catalog.manifest.json",
            Self::Workflow => "workflow.manifest.json",
            Self::Questionnaire => ".process.json",
            Self::Script => "script.ps1",
            Self::Plugin => "plugin.manifest.json",
            Self::Skill => "skill.manifest.json",
            Self::ExecWorkflow => "exec.workflow.json",
            Self::Feed => "feed.json",
        }
    }

    /// The kind that the last segment of `path` announces.
    pub fn of(path: &str) -> Option<Self> {
        let name =
            &path[path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)..];
        Self::ALL.into_iter().find(|kind| match kind {
            Self::Questionnaire | Self::Script => name.ends_with(kind.file_name()),
            _ => name == kind.file_name(),
        })
    }

    /// Whether `path` is a valid path to a file of this kind.
    pub fn accepts(self, path: &str) -> bool {
        is_relative(path) && Self::of(path) == Some(self)
    }

    /// Why `path` cannot name a file of this kind in our shape, if it cannot.
    pub fn path_fault(self, path: &str) -> Option<String> {
        self.fault(path, syntax_fault(path))
    }

    /// Like [`path_fault`](Self::path_fault), but leaves the alphabet to the schemas in use.
    pub fn reference_fault(self, path: &str) -> Option<String> {
        self.fault(path, confinement_fault(path))
    }

    fn fault(self, path: &str, of_syntax: Option<&str>) -> Option<String> {
        let cause = match of_syntax {
            Some(cause) => cause.to_owned(),
            None if Self::of(path) == Some(self) => return None,
            None => format!("it must end in `{}`", self.file_name()),
        };
        Some(format!("{path:?} is not a valid path: {cause}"))
    }
}

macro_rules! patterns {
    ($($function:ident: $kind:ident),*) => {$(
        #[doc = concat!("[`FileKind::accepts`] for a ", stringify!($kind), ", as generated code names it.")]
        pub fn $function(path: &str) -> bool {
            FileKind::$kind.accepts(path)
        }
    )*};
}

patterns! {
    is_workflow: Workflow,
    is_questionnaire: Questionnaire,
    is_script: Script,
    is_plugin: Plugin,
    is_skill: Skill,
    is_exec_workflow: ExecWorkflow
}

/// Whether `path` cannot leave the catalog, and is spelled in our alphabet.
pub fn is_relative(path: &str) -> bool {
    syntax_fault(path).is_none()
}

/// What keeps `path` out of our schemas' path language.
pub fn syntax_fault(path: &str) -> Option<&'static str> {
    match confinement_fault(path) {
        None if !path.bytes().all(is_in_alphabet) => {
            Some("its segments may hold only A-Z, a-z, 0-9, `.`, `_` and `-`")
        }
        fault => fault,
    }
}

/// Whether our schemas allow this byte in a path. The standard's text gives no alphabet.
pub fn is_in_alphabet(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-' | b'/')
}

/// Whether the standard's path algorithm takes `path`, which then cannot leave the catalog.
pub fn is_confined(path: &str) -> bool {
    confinement_fault(path).is_none()
}

/// Why the standard's path algorithm refuses `path`, if it does.
pub fn confinement_fault(path: &str) -> Option<&'static str> {
    let bytes = path.as_bytes();
    let mut segments = bytes.split(|&byte| byte == b'/');
    if bytes.contains(&b'\\') {
        Some("write `/` between its segments, not `\\`")
    } else if path.starts_with('/') || bytes.contains(&b':') {
        // A colon makes a drive, a URL's scheme or, on Windows, a hidden stream of another file.
        Some("it must be relative to the catalog's folder, with no `:`")
    } else if segments.any(|segment| matches!(segment, b"" | b"." | b"..")) {
        Some("it starts at the catalog's folder, and has no empty, `.` or `..` segment")
    } else {
        None
    }
}

/// Why Windows cannot use `path`, if it cannot.
pub fn windows_fault(path: &str) -> Option<String> {
    path.split('/').find_map(|segment| {
        let stem = segment.split('.').next().unwrap_or(segment);
        if is_device_name(stem) {
            Some(format!("Windows reserves the name `{stem}` for a device"))
        } else if segment.ends_with('.') {
            Some(format!("Windows drops the final dot of `{segment}`"))
        } else if let Some(mark) = segment.chars().find(|c| "<>\"|?*".contains(*c)) {
            Some(format!("Windows allows no `{mark}` in a name"))
        } else if segment.len() > 255 {
            Some(format!("a file name of {} characters is past the limit of 255", segment.len()))
        } else {
            None
        }
    })
}

/// Whether Windows reserves this name, with any extension, for a device.
pub fn is_device_name(stem: &str) -> bool {
    let is_any =
        |name: &[u8], of: &[&str]| of.iter().any(|n| name.eq_ignore_ascii_case(n.as_bytes()));
    match stem.as_bytes() {
        [port @ .., b'0'..=b'9'] => is_any(port, &["com", "lpt"]),
        name => is_any(name, &["con", "prn", "aux", "nul"]),
    }
}

/// Where a workflow's manifest is written, unless the author chose a path.
pub fn usual_workflow(workflow: &str) -> String {
    [workflow, "/", FileKind::Workflow.file_name()].concat()
}

/// Where a step's questionnaire is written, unless the author chose a path.
pub fn usual_questionnaire(workflow: &str, step: &str) -> String {
    [workflow, "/", step, FileKind::Questionnaire.file_name()].concat()
}

/// Where a step's script is written, unless the author chose a path.
pub fn usual_script(workflow: &str, step: &str) -> String {
    [workflow, "/", step, "/", FileKind::Script.file_name()].concat()
}
