//! Walks the elements of a page, and cuts its text into paragraphs and blocks.

use super::furniture::{self, Furniture};
use super::style::{Sheet, Style};
use super::tree::{Node, is_among};
use super::typed;
use crate::document::outline::{Block, Content};
use crate::document::word::fonts::Font;
use crate::document::word::piece::{Paragraph, Piece, Role};
use crate::document::word::text::{Format, Text};
use crate::document::word::{self, headings};
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::fenced;
use crate::report::Place;

const BLOCKS: &str = "address article aside body caption center dd details div dl dt fieldset \
    figcaption figure footer form header hgroup hr legend li main nav p section summary tbody td \
    tfoot th thead tr";
/// In twips.
pub(super) const LEVEL_INDENT: i32 = 720;

/// What an element inherits.
#[derive(Clone)]
pub(super) struct Context {
    pub(super) format: Format,
    pub(super) font: Font,
    pub(super) role: Role,
    /// In twips.
    pub(super) indent: i32,
    /// An item, a quote or a cell of data holds it.
    pub(super) is_in_passage: bool,
    /// A cell of data holds it, and has room for lines only.
    pub(super) is_in_cell: bool,
}

/// The line that is being written.
#[derive(Default)]
pub(super) struct Line {
    pub(super) text: Text,
    /// The line of the source on which its text starts.
    pub(super) start: Option<usize>,
    /// So far it has only a box or a number, which belongs to the text that comes next.
    pub(super) is_only_label: bool,
    pub(super) follows_break: bool,
}

pub(super) struct Walker<'a> {
    sheet: &'a Sheet,
    furniture: &'a Furniture<'a>,
    ledger: &'a mut Ledger,
    /// Those of the innermost item, quote or cell.
    pub(super) pieces: Vec<Piece>,
    pub(super) line: Line,
    pub(super) source_line: usize,
    /// How many more bytes of addresses may be written, since each line of a link repeats its own.
    pub(super) link_budget: usize,
    /// How many more cells merged ones may cover.
    pub(super) cell_budget: usize,
}

impl<'a> Walker<'a> {
    pub(super) fn new(
        sheet: &'a Sheet,
        furniture: &'a Furniture<'a>,
        source_bytes: usize,
        ledger: &'a mut Ledger,
    ) -> Self {
        Self {
            sheet,
            furniture,
            ledger,
            pieces: Vec::new(),
            line: Line::default(),
            source_line: 1,
            link_budget: 16 * source_bytes,
            cell_budget: 10_000 + source_bytes / 8,
        }
    }

    pub(super) fn page(mut self, root: Node<'_>) -> Vec<Piece> {
        let context = Context {
            format: Format::default(),
            font: Font::Text,
            role: Role::Body,
            indent: 0,
            is_in_passage: false,
            is_in_cell: false,
        };
        self.apart(&context, |walker| walker.children(root, &context))
    }

    /// The pieces that `write` makes, which are kept out of the present ones.
    pub(super) fn apart(&mut self, context: &Context, write: impl FnOnce(&mut Self)) -> Vec<Piece> {
        let (pieces, line) = (std::mem::take(&mut self.pieces), std::mem::take(&mut self.line));
        write(self);
        self.line.is_only_label = false;
        self.end_line(context);
        self.line = line;
        std::mem::replace(&mut self.pieces, pieces)
    }

    pub(super) fn children(&mut self, element: Node<'_>, context: &Context) {
        for child in element.children() {
            self.node(child, context);
        }
    }

    pub(super) fn node(&mut self, node: Node<'_>, outer: &Context) {
        if node.name().is_empty() {
            return self.text(node.text(), outer);
        }
        let Some(style) = self.shown(node, outer) else { return };
        let context = outer.within(&style);
        match node.name() {
            "ol" | "ul" | "menu" | "dir" => {
                self.end_line(outer);
                self.list(node, &style, &context);
            }
            "table" => {
                self.end_line(outer);
                self.table(node, &context);
            }
            "pre" | "xmp" => self.listing(node, &context),
            "div" if node.has_class("mermaid") => self.listing(node, &context),
            "blockquote" => self.quote(node, &context),
            "br" => {
                self.end_line(outer);
                self.line.follows_break = true;
            }
            _ if furniture::is_notice(node) && !self.furniture.holds_document(node) => {
                self.quote(node, &context);
            }
            name if is_among(name, BLOCKS) || node.heading_level().is_some() => {
                self.end_line(outer);
                self.block(node, &style, context);
            }
            _ => self.inline(node, context),
        }
    }

    /// The style of an element, unless it is left out.
    pub(super) fn shown(&mut self, element: Node<'_>, outer: &Context) -> Option<Style> {
        if element.is_unshown() || furniture::is_ornament(element) {
            return None;
        }
        self.source_line = element.line();
        let style = self.sheet.style(element);
        if let Some(reason) = self.furniture.reason(element, outer.is_in_passage) {
            self.leave_out(element, reason);
            return None;
        }
        // A script shows a page that hides nearly all of itself.
        let is_hidden = style.is_hidden == Some(true) && !self.furniture.is_whole_page(element);
        if !is_hidden || opens_on_click(element) {
            return Some(style);
        }
        if element.descendants().any(|node| node.name() == "ol" && node.amount().prose() > 0) {
            let start: String = element.excerpt().chars().take(60).collect();
            let reason = format!("the page hides a numbered list (“{start}”); say if it holds");
            self.pieces.push(Piece::doubt(element.place(), Doubt::Unresolved(reason)));
        } else {
            self.leave_out(element, "the page hides it");
        }
        None
    }

    pub(super) fn leave_out(&mut self, element: Node<'_>, reason: &str) {
        if element.amount().all > 0 {
            self.ledger.dropped(element.place(), &element.excerpt(), reason);
        }
    }

    fn block(&mut self, element: Node<'_>, style: &Style, mut context: Context) {
        context.indent += style.margin.unwrap_or(0);
        let is_title = element.name() == "p" && element.has_class("MsoTitle title");
        if let Some(level) = element.heading_level() {
            context.role = Role::Heading(level);
        } else if is_title && self.pieces.is_empty() && !context.is_in_passage {
            context.role = Role::Title;
        } else if is_among(element.name(), "caption figcaption") {
            context.role = Role::Caption;
        } else if element.name() == "dd" {
            context.indent += LEVEL_INDENT;
        } else if element.classes().any(|class| class.starts_with("MsoToc")) {
            return self.leave_out(element, "it is a table of contents");
        }
        let first = self.pieces.len();
        self.line.follows_break = false;
        if !self.label(element, &context) {
            self.children(element, &context);
        }
        self.end_line(&context);
        self.line.follows_break = false;
        if let Some(level) = style.word_level
            && let Some(Piece::Paragraph(paragraph)) = self.pieces.get_mut(first)
        {
            typed::take_word_marker(paragraph, level);
        }
    }

    pub(super) fn end_line(&mut self, context: &Context) {
        if self.line.is_only_label {
            return;
        }
        let Line { text, start, follows_break, .. } = std::mem::take(&mut self.line);
        let Some(line) = start else { return };
        self.pieces.push(Piece::Paragraph(Paragraph {
            place: Place::Line { line },
            role: context.role,
            marker: None,
            text: text.with_signs_spelled().with_shifts_spelled(),
            indent: context.indent,
            size: None,
            follows_break,
        }));
    }

    fn quote(&mut self, element: Node<'_>, outer: &Context) {
        self.end_line(outer);
        let is_indentation = element.name() == "blockquote";
        let context = Context {
            is_in_passage: outer.is_in_passage || !self.furniture.holds_document(element),
            indent: outer.indent + LEVEL_INDENT,
            ..outer.clone()
        };
        let pieces = self.apart(&context, |walker| walker.children(element, &context));
        let mut pieces = typed::recovered(pieces);
        // Sphinx and older editors indent with quotes, and steps are seldom quoted.
        let holds_steps = is_indentation
            && !headings::is_notice(&element.excerpt())
            && pieces.iter().any(|piece| match piece {
                Piece::Paragraph(it) => it.marker.is_some() || it.role != Role::Body,
                Piece::Block(it) => matches!(it.content, Content::List { .. } | Content::Table(_)),
            });
        if holds_steps || context.is_in_cell || pieces.is_empty() {
            return self.pieces.append(&mut pieces);
        }
        let content = Content::Quote(word::lists::blocks(pieces));
        self.pieces.push(Piece::Block(Block { place: element.place(), content }));
    }

    /// Preformatted text, which is kept as it is and never read for steps.
    fn listing(&mut self, element: Node<'_>, context: &Context) {
        self.end_line(context);
        let mut code = String::new();
        let has_struck_text = self.write_code(element, context, &mut code);
        if code.trim().is_empty() {
            return;
        }
        if context.is_in_cell {
            let mut context = context.clone();
            context.format.is_code = true;
            for line in code.lines() {
                self.text(line, &context);
                self.end_line(&context);
            }
            return;
        }
        let mut classes = element.descendants().take(3).flat_map(Node::classes);
        let language = classes.find_map(|class| match class {
            "mermaid" => Some(class),
            _ => class.strip_prefix("language-"),
        });
        let content = Content::Verbatim(fenced(language.unwrap_or_default(), &code));
        let mut piece = Piece::Block(Block { place: element.place(), content });
        if has_struck_text || context.format.is_struck {
            let reason = "a listing has struck text, which a listing cannot show; remove that text";
            piece.add_doubt(Doubt::Unresolved(reason.into()));
        }
        self.pieces.push(piece);
    }

    /// Returns whether some of it is struck through.
    fn write_code(&mut self, element: Node<'_>, context: &Context, code: &mut String) -> bool {
        let (context, mut has_struck_text) =
            (Context { is_in_passage: true, ..context.clone() }, false);
        for child in element.children() {
            match child.name() {
                "" => {
                    code.extend(child.text().chars().map(|c| if c == '\u{a0}' { ' ' } else { c }))
                }
                "br" => code.push('\n'),
                "button" => {}
                name => {
                    let Some(style) = self.shown(child, &context) else { continue };
                    let start = code.len();
                    has_struck_text |= self.write_code(child, &context, code);
                    has_struck_text |= style.is_struck == Some(true);
                    if let Some(shift) = style.shift {
                        let text = code.split_off(start);
                        let spelled = shift.spelled(code, &text);
                        code.push_str(&spelled);
                    }
                    if is_among(name, "div p") && !code.ends_with('\n') {
                        code.push('\n');
                    }
                }
            }
        }
        has_struck_text
    }
}

impl Context {
    pub(super) fn within(&self, style: &Style) -> Self {
        let mut context = self.clone();
        let format = &mut context.format;
        format.is_bold = style.is_bold.unwrap_or(format.is_bold);
        format.is_italic = style.is_italic.unwrap_or(format.is_italic);
        // No inner element can take away the line through an outer one.
        format.is_struck |= style.is_struck == Some(true);
        format.is_underlined |= style.is_underlined == Some(true);
        format.shift = style.shift.or(format.shift).filter(|_| !format.is_annotation);
        context.font = style.font.unwrap_or(context.font);
        context
    }
}

/// A tab or a folded section, which is hidden only until the reader asks for it.
fn opens_on_click(element: Node<'_>) -> bool {
    const WORDS: &str = "accordion collapse collapsible dropdown expand expander panel spoiler tab \
        tabbed tabcontent tabs toggle";
    let mut words = element.classes().flat_map(|class| class.split(['-', '_']));
    is_among(element.setting("role"), "region tabpanel") || words.any(|it| is_among(it, WORDS))
}
