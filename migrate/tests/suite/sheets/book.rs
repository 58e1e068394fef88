//! Writes one description of a sheet as xlsx and as ods.

use crate::support::{xlsx_parts, zipped};

/// Rows count from 1 and columns from 0.
#[derive(Default)]
pub(super) struct Book<'a> {
    /// Lines of cells between `|`. A cell is struck after `~`, bold after `*`, a formula with no
    /// value after `=`, and an error after `#R`. `{struck:…}`, `{up:…}`, `{down:…}` and
    /// `{symbol:…}` are runs.
    pub(super) rows: &'a str,
    pub(super) hidden_rows: &'a [usize],
    pub(super) filtered_rows: &'a [usize],
    pub(super) hidden_columns: &'a [usize],
    pub(super) merged: &'a [Merge],
    /// The drop-down list of C2 and C3, as each format writes it. `Grades` is `Lists!A1:A2`.
    pub(super) list: Option<[&'a str; 2]>,
    /// It starts in row 3.
    pub(super) text_box: Option<&'a str>,
}

pub(super) struct Merge {
    row: usize,
    column: usize,
    height: usize,
    width: usize,
}

/// Such as `A1:B2`, within columns A to Z and rows 1 to 9.
pub(super) fn merge(range: &str) -> Merge {
    let at = |index: usize| usize::from(range.as_bytes()[index]);
    Merge {
        row: at(1) - 48,
        column: at(0) - 65,
        height: at(4) - at(1) + 1,
        width: at(3) - at(0) + 1,
    }
}

/// Each piece of a cell, with the name of its look.
fn runs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = text.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
    pieces.map(
        |(index, piece)| if index % 2 == 1 { piece.split_once(':').unwrap() } else { ("", piece) },
    )
}

pub(super) fn relation(kind: &str, target: &str) -> String {
    format!(
        "<Relationships><Relationship Id='r1' Type='urn:x/{kind}' Target='{target}'/></Relationships>"
    )
}

pub(crate) fn ods(styles: &str, body: &str) -> Vec<u8> {
    let spaces = ["office", "table", "text", "style", "draw", "fo"]
        .map(|name| format!("xmlns:{name}='urn:oasis:names:tc:opendocument:xmlns:{name}:1.0'"));
    let content = format!(
        "<office:document-content {}><office:automatic-styles>{styles}</office:automatic-styles>\
         <office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>\
         </office:document-content>",
        spaces.join(" ")
    );
    zipped([
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &content),
    ])
}

impl Book<'_> {
    pub(super) fn files(&self) -> [(&'static str, Vec<u8>); 2] {
        [("a.xlsx", zipped(self.xlsx_parts())), ("a.ods", self.ods())]
    }

    /// The first part is the sheet.
    pub(super) fn xlsx_parts(&self) -> Vec<(String, String)> {
        let (mut sheet, mut strings) = (String::from("<worksheet><cols>"), Vec::new());
        for column in self.hidden_columns {
            sheet += &format!("<col min='{0}' max='{0}' hidden='1'/>", column + 1);
        }
        sheet += "</cols><sheetData>";
        for (number, line) in (1..).zip(self.rows.lines()) {
            let hidden = self.hidden_rows.contains(&number) || self.filtered_rows.contains(&number);
            sheet += &format!("<row r='{number}' hidden='{}'>", u8::from(hidden));
            for cell in line.split('|') {
                sheet += &xlsx_cell(cell, &mut strings);
            }
            sheet += "</row>";
        }
        sheet += "</sheetData>";
        if !self.filtered_rows.is_empty() {
            sheet += "<autoFilter ref='A1:C9'><filterColumn colId='0'/></autoFilter>";
        }
        sheet += "<mergeCells>";
        for Merge { row, column, height, width } in self.merged {
            let [left, right] = [*column, column + width - 1].map(|it| char::from(65 + it as u8));
            sheet += &format!("<mergeCell ref='{left}{row}:{right}{}'/>", row + height - 1);
        }
        sheet += "</mergeCells>";
        if let Some([formula, _]) = self.list {
            sheet += &format!(
                "<dataValidations><dataValidation type='list' sqref='C2:C3'><formula1>{formula}\
                 </formula1></dataValidation></dataValidations>"
            );
        }
        let mut parts = xlsx_parts(&[
            ("S", ""),
            ("Lists", if self.list.is_some() { "Good\nWorn" } else { "" }),
        ]);
        parts[0].1 = sheet + "</worksheet>";
        parts[2].1 = parts[2].1.replace("name='Lists'", "name='Lists' state='hidden'").replace(
            "</sheets>",
            "</sheets><definedNames><definedName name='Grades'>Lists!$A$1:$A$2</definedName></definedNames>",
        );
        let styles = "<styleSheet><fonts><font><strike val='0'/></font><font><strike/></font><font><b/>\
            </font></fonts><cellXfs><xf fontId='0'/><xf fontId='1'/><xf fontId='2'/></cellXfs>\
            <dxfs><dxf><font><strike/></font></dxf></dxfs></styleSheet>";
        parts.push(("xl/styles.xml".into(), styles.into()));
        parts.push(("xl/sharedStrings.xml".into(), format!("<sst>{}</sst>", strings.concat())));
        if let Some(text) = self.text_box {
            let drawing = format!(
                "<wsDr><twoCellAnchor><from><row>2</row></from><sp><txBody><p><r><t>{text}</t></r>\
                 </p></txBody></sp></twoCellAnchor></wsDr>"
            );
            parts.push(("xl/_rels/S.xml.rels".into(), relation("drawing", "d.xml")));
            parts.push(("xl/d.xml".into(), drawing));
        }
        parts
    }

    fn ods(&self) -> Vec<u8> {
        let mut styles = String::from(
            "<style:style style:family='table' style:name='off'><style:table-properties \
             table:display='false'/></style:style><style:style style:family='table-cell' \
             style:name='heir' style:parent-style-name='struck'/>",
        );
        for (name, property) in [
            ("struck", "style:text-line-through-style='solid'"),
            ("up", "style:text-position='super 58%'"),
            ("down", "style:text-position='-33% 58%'"),
            ("symbol", "style:font-name='Symbol'"),
            ("bold", "fo:font-weight='bold'"),
        ] {
            for family in ["text", "table-cell"] {
                styles += &format!(
                    "<style:style style:family='{family}' style:name='{name}'>\
                     <style:text-properties {property}/></style:style>"
                );
            }
        }
        let mut body = String::from("<table:table table:name='S'>");
        for column in 0..9 {
            let state = if self.hidden_columns.contains(&column) { "collapse" } else { "visible" };
            body += &format!("<table:table-column table:visibility='{state}'/>");
        }
        for (number, line) in (1..).zip(self.rows.lines()) {
            let state = if self.hidden_rows.contains(&number) {
                "collapse"
            } else if self.filtered_rows.contains(&number) {
                "filter"
            } else {
                "visible"
            };
            body += &format!("<table:table-row table:visibility='{state}'>");
            for (column, cell) in line.split('|').enumerate() {
                body += &self.ods_cell(number, column, cell);
            }
            body += "</table:table-row>";
        }
        body += "</table:table>";
        if let Some([_, formula]) = self.list {
            let formula = formula.replace('\'', "&apos;");
            let row =
                |text| format!("<table:table-row>{}</table:table-row>", self.ods_cell(0, 0, text));
            body = format!(
                "<table:content-validations><table:content-validation table:name='v' \
                 table:condition='of:cell-content-is-in-list({formula})'/></table:content-validations>\
                 {body}<table:table table:name='Lists' table:style-name='off'>{}{}</table:table>\
                 <table:named-expressions><table:named-range table:name='Grades' \
                 table:cell-range-address='$Lists.$A$1:.$A$2'/></table:named-expressions>",
                row("Good"),
                row("Worn")
            );
        }
        ods(&styles, &body)
    }

    fn ods_cell(&self, row: usize, column: usize, text: &str) -> String {
        let (mut attributes, mut content) = (String::new(), String::new());
        match text.split_at_checked(1).unwrap_or_default() {
            ("=", formula) => return format!("<table:table-cell table:formula='of:={formula}'/>"),
            ("~", _) => attributes += " table:style-name='heir'",
            ("*", _) => attributes += " table:style-name='bold'",
            _ if text.starts_with("#R") => attributes += " office:value-type='error'",
            _ => {}
        }
        if let Some(merge) = self.merged.iter().find(|it| (it.row, it.column) == (row, column)) {
            attributes += &format!(
                " table:number-rows-spanned='{}' table:number-columns-spanned='{}'",
                merge.height, merge.width
            );
        }
        if column == 2 && (2..=3).contains(&row) {
            attributes += " table:content-validation-name='v'";
        }
        if let Some(text) = self.text_box.filter(|_| (row, column) == (3, 0)) {
            content += &format!(
                "<draw:frame><draw:text-box><text:p>{text}</text:p></draw:text-box></draw:frame>"
            );
        }
        content += "<text:p>";
        for (look, text) in runs(text.trim_start_matches(['~', '*'])) {
            content += &format!("<text:span text:style-name='{look}'>{text}</text:span>");
        }
        format!("<table:table-cell{attributes}>{content}</text:p></table:table-cell>")
    }
}

fn xlsx_cell(text: &str, strings: &mut Vec<String>) -> String {
    let style = match text.split_at_checked(1).unwrap_or_default() {
        ("=", formula) => return format!("<c><f>{formula}</f><v/></c>"),
        _ if text.starts_with("#R") => return format!("<c t='e'><v>{text}</v></c>"),
        ("~", _) => 1,
        ("*", _) => 2,
        _ => 0,
    };
    let mut string = String::new();
    for (look, text) in runs(text.trim_start_matches(['~', '*'])) {
        let properties = match look {
            "struck" => "<rPr><strike/></rPr>",
            "up" => "<rPr><vertAlign val='superscript'/></rPr>",
            "down" => "<rPr><vertAlign val='subscript'/></rPr>",
            "symbol" => "<rPr><rFont val='Symbol'/></rPr>",
            "plain" => "<rPr><sz val='11'/></rPr>",
            _ => "",
        };
        string += &format!("<r>{properties}<t xml:space='preserve'>{text}</t></r>");
    }
    strings.push(format!("<si>{string}</si>"));
    format!("<c t='s' s='{style}'><v>{}</v></c>", strings.len() - 1)
}
