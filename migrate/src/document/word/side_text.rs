//! Headers, footers, notes and comments, which are kept and never read for steps.

use std::collections::{HashMap, HashSet};

use super::body::Body;
use super::element::Element;
use super::package::{Package, Part};
use super::piece::Piece;
use crate::markdown_text::escaped;
use crate::refusal::Refusal;
use crate::report::Place;

#[derive(Default)]
pub(super) struct SideText {
    /// `None` once it has been taken.
    pieces: Vec<Option<Piece>>,
    /// The index of each, by a name such as `footnote 2`.
    names: HashMap<String, usize>,
}

impl SideText {
    /// Each once, after its label.
    pub(super) fn read(
        mut reader: Body<'_>,
        package: &mut Package<'_>,
        main: &Part,
    ) -> Result<Self, Refusal> {
        let (mut all, mut seen) = (Self::default(), HashSet::new());
        for kind in ["Header", "Footer", "Footnotes", "Endnotes", "Comments"] {
            for entry in package.related(main, &kind.to_lowercase()) {
                let Some(part) = package.part(&entry)? else { continue };
                let place = Place::Element { element: entry };
                reader.enter(part.targets(), package.diagrams(&part)?, Some(place.clone()));
                let document = part.parse()?;
                let root = document.root_element();
                let notes = root.children().filter(|note| note.attr("id").is_some());
                let stories =
                    if root.is("hdr") || root.is("ftr") { vec![root] } else { notes.collect() };
                for story in stories {
                    let text = Piece::flattened(reader.story(story));
                    let id = story.attr("id").map(|id| format!(" {id}")).unwrap_or_default();
                    let name = format!("{}{id}", kind.trim_end_matches('s'));
                    let author =
                        story.attr("author").map(|it| format!(" by {it}")).unwrap_or_default();
                    let label = escaped(&format!("{name}{author}: "));
                    if seen.insert(format!("{label}{}", text.markdown)) || !text.doubts.is_empty() {
                        all.names.insert(name.to_lowercase(), all.pieces.len());
                        all.pieces.push(Piece::aside(place.clone(), &label, text));
                    }
                }
            }
        }
        Ok(all)
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Piece> {
        self.pieces[*self.names.get(name)?].take()
    }

    pub(super) fn rest(self) -> Vec<Piece> {
        self.pieces.into_iter().flatten().collect()
    }
}
