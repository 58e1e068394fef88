/// What the pages are written in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Self-contained pages with inline SVG diagrams.
    #[default]
    Html,
    /// Markdown with Mermaid diagrams.
    Markdown,
}

impl Format {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
        }
    }
}
