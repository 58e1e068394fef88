//! Which parts of its style a table applies to each cell.

use roxmltree::Node;

use super::element::{Element, is_on};

/// The parts of a table that its style may set apart. A later one wins.
pub(super) const REGIONS: [&str; 13] = [
    "wholeTable",
    "band1Vert",
    "band2Vert",
    "band1Horz",
    "band2Horz",
    "firstCol",
    "lastCol",
    "firstRow",
    "lastRow",
    "nwCell",
    "neCell",
    "swCell",
    "seCell",
];

/// Where a cell stands among the rows or the columns of its table.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) index: usize,
    pub(super) count: usize,
}

pub(super) struct TableLook<'a> {
    pub(super) style: Option<&'a str>,
    rows: Axis,
    columns: Axis,
}

struct Axis {
    marks_first: bool,
    marks_last: bool,
    /// How many rows or columns make a band. Zero if there are no bands.
    band_size: usize,
}

impl<'a> TableLook<'a> {
    pub(super) fn of(table: Node<'a, '_>) -> Self {
        /// The first row, the first column and bands of rows.
        const USUAL: u16 = 0x04A0;
        let settings = table.child("tblPr");
        let look = settings.and_then(|it| it.child("tblLook"));
        let bits = look.and_then(|it| u16::from_str_radix(it.attr("val")?, 16).ok());
        let bits = bits.unwrap_or(if look.is_some() { 0 } else { USUAL });
        let flag =
            |name, bit: u16| look.and_then(|it| it.attr(name)).map_or(bits & bit != 0, is_on);
        let band = |is_off: bool, name| match is_off {
            true => 0,
            false => settings.and_then(|it| it.number(name)).unwrap_or(1),
        };
        Self {
            style: settings.and_then(|it| it.value("tblStyle")),
            rows: Axis {
                marks_first: flag("firstRow", 0x20),
                marks_last: flag("lastRow", 0x40),
                band_size: band(flag("noHBand", 0x200), "tblStyleRowBandSize"),
            },
            columns: Axis {
                marks_first: flag("firstColumn", 0x80),
                marks_last: flag("lastColumn", 0x100),
                band_size: band(flag("noVBand", 0x400), "tblStyleColBandSize"),
            },
        }
    }

    /// Which of [`REGIONS`] a cell is in.
    pub(super) fn regions(&self, row: Position, column: Position) -> [bool; REGIONS.len()] {
        let [top, bottom, odd_row, even_row] = self.rows.regions(row);
        let [left, right, odd_column, even_column] = self.columns.regions(column);
        [
            true,
            odd_column,
            even_column,
            odd_row,
            even_row,
            left,
            right,
            top,
            bottom,
            top && left,
            top && right,
            bottom && left,
            bottom && right,
        ]
    }
}

impl Axis {
    /// Whether it is the first, the last, in an odd band, and in an even one.
    fn regions(&self, Position { index, count }: Position) -> [bool; 4] {
        let is_first = self.marks_first && index == 0;
        let is_last = self.marks_last && index + 1 == count;
        let band = match is_first || is_last {
            true => None,
            false => (index - usize::from(self.marks_first)).checked_div(self.band_size),
        };
        let parity = band.map(|band| band % 2);
        [is_first, is_last, parity == Some(0), parity == Some(1)]
    }
}
