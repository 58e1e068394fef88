//! Writes small PDFs.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

const FONTS: &str = "/Font << /R 3 0 R /B 4 0 R /S 5 0 R /W 6 0 R /M 7 0 R >>";
const LATIN: &str = "/Encoding /WinAnsiEncoding";

/// The drawing commands of one page, and the height of its next line.
pub(super) struct Page {
    pub(super) content: String,
    y: f32,
}

pub(super) fn page() -> Page {
    Page { content: String::new(), y: 700.0 }
}

impl Page {
    /// The fonts are `R`egular, `B`old, `S`ymbol, `W`ingdings and `M`onospaced.
    pub(super) fn at(self, x: f32, y: f32, font: &str, text: &str) -> Self {
        let text = text.replace('(', "\\(").replace(')', "\\)");
        self.raw(&format!("BT /{font} Tf {x} {y} Td ({text}) Tj ET"))
    }

    pub(super) fn raw(mut self, commands: &str) -> Self {
        self.content.extend([commands, "\n"]);
        self
    }

    /// One line with a text at each `x`.
    pub(super) fn row(mut self, font: &str, cells: &[(f32, &str)]) -> Self {
        let y = self.y;
        self.y -= 13.0;
        cells.iter().fold(self, |page, (x, text)| page.at(*x, y, font, text))
    }

    pub(super) fn line(self, x: f32, text: &str) -> Self {
        self.row("R 10", &[(x, text)])
    }

    pub(super) fn item(self, x: f32, marker: &str, text: &str) -> Self {
        self.row("R 10", &[(x, marker), (x + 20.0, text)])
    }

    pub(super) fn heading(self, text: &str) -> Self {
        self.skip().row("B 14", &[(72.0, text)]).skip()
    }

    pub(super) fn skip(mut self) -> Self {
        self.y -= 13.0;
        self
    }

    /// The borders of a table.
    pub(super) fn grid(self, xs: &[u32], ys: &[u32]) -> Self {
        let (left, right, top, bottom) = (xs[0], xs[xs.len() - 1], ys[0], ys[ys.len() - 1]);
        let page = xs.iter().fold(self, |it, x| it.raw(&format!("{x} {top} m {x} {bottom} l S")));
        ys.iter().fold(page, |it, y| it.raw(&format!("{left} {y} m {right} {y} l S")))
    }

    pub(super) fn scanned(self) -> Self {
        self.raw("q 612 0 0 792 0 0 cm /Scan Do Q")
    }
}

pub(super) fn stream(entries: &str, content: &[u8]) -> Vec<u8> {
    let start = format!("<< {entries} /Length {} >>\nstream\n", content.len());
    [start.as_bytes(), content, b"\nendstream"].concat()
}

pub(super) fn deflated(content: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

pub(super) fn pdf(pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    of_streams(pages.into_iter().map(|page| stream("", page.content.as_bytes())).collect(), "")
}

/// A file with a page for each stream, and with more entries in its trailer.
pub(super) fn of_streams(streams: Vec<Vec<u8>>, trailer: &str) -> Vec<u8> {
    let kids: String = (0..streams.len()).map(|at| format!("{} 0 R ", 9 + 2 * at)).collect();
    let font = |name: &str, rest: &str| {
        format!("<< /Type /Font /Subtype /Type1 /BaseFont /{name} {rest} >>")
    };
    let mut objects = Vec::from(
        [
            "<< /Type /Catalog /Pages 2 0 R >>".into(),
            format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", streams.len()),
            font("Helvetica", LATIN),
            font("Helvetica-Bold", LATIN),
            font("SymbolMT", &format!("{LATIN} /FirstChar 109 /LastChar 109 /Widths [576]")),
            font("Wingdings-Regular", ""),
            font("Courier", LATIN),
        ]
        .map(String::into_bytes),
    );
    let picture = "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8";
    objects.push(stream(picture, b"x"));
    for content in streams {
        let page = format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {} 0 R\n\
             /Resources << {FONTS} /XObject << /Scan 8 0 R >> >> >>",
            objects.len() + 2
        );
        objects.extend([page.into_bytes(), content]);
    }

    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{} 0 obj\n", index + 1).as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    let end = format!(
        "xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{start}\n%%EOF\n"
    );
    [file, end.into_bytes()].concat()
}
