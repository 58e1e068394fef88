//! Word documents. The body becomes a flat run of pieces, whose structure is then recovered.

mod anchored;
mod body;
mod controls;
mod diagram;
mod drawing;
mod element;
mod equation;
mod field;
pub(crate) mod fonts;
mod grid;
pub(crate) mod headings;
mod known;
mod level;
pub(crate) mod lists;
pub(crate) mod marker;
mod nested;
mod numbering;
mod package;
mod paragraph;
pub(crate) mod piece;
mod properties;
mod rows;
mod runs;
mod side_text;
mod styles;
pub(crate) mod symbols;
mod table_look;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod wrapping;

use self::body::Body;
use self::fonts::Fonts;
use self::numbering::Numbering;
use self::package::{Package, Part};
use self::piece::{Piece, Role};
use self::side_text::SideText;
use self::styles::Styles;
use super::outline::Outline;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::{Source, archive};

pub(crate) struct Word;

impl Reader for Word {
    fn extensions(&self) -> &'static [&'static str] {
        &["docx"]
    }

    fn recognises(&self, source: &Source) -> bool {
        if !archive::is_zip(&source.bytes) {
            return false;
        }
        match Package::open(&source.bytes).and_then(|mut package| package.main_name()) {
            Ok(name) => name.is_some(),
            // Reading it says what is damaged.
            Err(_) => source.extension() == "docx",
        }
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        super::procedures(source, self.outline(source, ledger)?, options, ledger)
    }

    fn outline(&self, source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
        outline(source, ledger)
    }
}

fn outline(source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
    let mut package = Package::open(&source.bytes)?;
    let main = match package.main_name()? {
        Some(name) => package.part(&name)?,
        None => None,
    };
    let main = main.ok_or_else(|| {
        Refusal::new("it is not a Word document", "save it as .docx, or name its real kind")
    })?;
    let styles = styles(&mut package, &main)?;
    let numbering = match package.only(&main, "numbering")? {
        Some(part) => Numbering::read(part.parse()?.root_element(), &styles),
        None => Numbering::default(),
    };
    let side_text =
        SideText::read(Body::new(&styles, numbering.clone(), ledger), &mut package, &main)?;
    let mut reader = Body::new(&styles, numbering, ledger);
    reader.side_text = side_text;
    reader.enter(main.targets(), package.diagrams(&main)?, None);
    let mut body = wrapping::joined(reader.story(main.parse()?.root_element()));
    let title = take_title(&mut body);
    headings::infer(&mut body);

    let mut pieces = reader.side_text.rest();
    // Ahead of the body, since they belong to the whole document and not to its last step.
    pieces.append(&mut body);
    if let Some((Some(place), title)) = &title {
        ledger.enter(0, None);
        ledger.mapped(place.clone(), title);
    }
    Ok(Outline {
        title: title.map(|(_, title)| title),
        blocks: lists::blocks(pieces),
        ..Outline::default()
    })
}

fn styles(package: &mut Package<'_>, main: &Part) -> Result<Styles, Refusal> {
    let mut fonts = Fonts::default();
    if let Some(part) = package.only(main, "fontTable")? {
        fonts.read_table(part.parse()?.root_element());
    }
    if let Some(part) = package.only(main, "theme")? {
        fonts.read_theme(part.parse()?.root_element());
    }
    let part = package.only(main, "styles")?;
    let document = part.as_ref().map(Part::parse).transpose()?;
    Ok(Styles::read(document.as_ref().map(|document| document.root_element()), fonts))
}

/// The first paragraph in the title style, unless a heading comes before it. It comes with its
/// place if it has left `pieces`, which one with a link, struck text or a doubt does not.
fn take_title(pieces: &mut Vec<Piece>) -> Option<(Option<Place>, String)> {
    let role = |piece: &Piece| piece.paragraph().map(|paragraph| paragraph.role);
    let first = pieces
        .iter()
        .position(|piece| matches!(role(piece), Some(Role::Title | Role::Heading(_))))?;
    let title = pieces[first].paragraph().filter(|paragraph| paragraph.role == Role::Title)?;
    let text = title.text.as_heading().inline();
    let is_whole = !text.markdown.contains("](") && !text.has_struck_text && text.doubts.is_empty();
    let place = is_whole.then(|| title.place.clone());
    if place.is_some() {
        pieces.remove(first);
    }
    Some((place, text.plain))
}
