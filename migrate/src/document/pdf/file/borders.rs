//! The level and upright lines that a page draws, which `pdf-inspector` keeps to itself.

use lopdf::Object;
use lopdf::content::Operation;
use pdf_inspector::PageRotation;

use crate::document::pdf::page::{Area, Page};

/// A thicker shape is a background.
const THICKEST: f32 = 3.2;

type Matrix = [f32; 6];

pub(super) fn numbers<const N: usize>(operands: &[Object]) -> Option<[f32; N]> {
    let numbers: Option<Vec<f32>> = operands.iter().map(|it| it.as_float().ok()).collect();
    numbers?.try_into().ok()
}

/// Notes the page's borders, and whether it draws anything.
pub(super) fn trace(page: &mut Page, operations: &[Operation], frame: Area) {
    let mut matrix = [1.0, 0.0, 0.0, 1.0, -frame.left, -frame.bottom];
    let mut saved = Vec::new();
    // The corners of each figure that is yet to be painted.
    let mut figures: Vec<Vec<[f32; 2]>> = Vec::new();
    for Operation { operator, operands } in operations {
        match operator.as_str() {
            "q" => saved.push(matrix),
            "Q" => matrix = saved.pop().unwrap_or(matrix),
            "cm" => matrix = numbers(operands).map_or(matrix, |inner| product(inner, matrix)),
            "m" => figures.extend(numbers(operands).map(|point| vec![moved(point, matrix)])),
            "l" | "c" | "v" | "y" => {
                let end = numbers(&operands[operands.len().saturating_sub(2)..]);
                if let Some((figure, end)) = figures.last_mut().zip(end) {
                    figure.push(moved(end, matrix));
                }
            }
            "h" => figures.last_mut().into_iter().for_each(|figure| figure.push(figure[0])),
            "re" => {
                let Some([x, y, width, height]) = numbers(operands) else { continue };
                let (right, top) = (x + width, y + height);
                let corners = [[x, y], [right, y], [right, top], [x, top], [x, y]];
                figures.push(corners.map(|point| moved(point, matrix)).into());
            }
            "S" | "s" | "B" | "B*" | "b" | "b*" => {
                page.is_painted = true;
                for figure in figures.drain(..) {
                    page.borders.extend(figure.windows(2).map(extent).filter(is_border));
                }
            }
            "f" | "F" | "f*" => {
                // One plain shape is the colour of the paper.
                page.is_painted |= figures.iter().any(|figure| figure.len() > 6);
                page.borders.extend(figures.drain(..).map(|it| extent(&it)).filter(is_border));
            }
            "n" => figures.clear(),
            "Do" | "BI" | "Tj" | "TJ" => page.is_painted |= !shows_only_spaces(operands),
            _ => {}
        }
    }
}

/// Word puts a space on a blank page.
fn shows_only_spaces(operands: &[Object]) -> bool {
    let parts = operands.first().and_then(|it| it.as_array().ok()).map_or(operands, |it| it);
    matches!(parts, [Object::String(codes, _)] if codes == b" " || codes == b"\0\x03")
}

/// Turns a page as its text was turned, to read from left to right.
pub(super) fn turn(page: &mut Page, rotation: PageRotation) {
    let matrix = match rotation {
        PageRotation::Upright => return,
        PageRotation::Ccw => [0.0, -1.0, 1.0, 0.0, 0.0, 0.0],
        PageRotation::Cw => [0.0, 1.0, -1.0, 0.0, 0.0, 0.0],
    };
    for area in page.borders.iter_mut().chain([&mut page.bounds]) {
        let corners = [[area.left, area.bottom], [area.right, area.top]];
        *area = extent(&corners.map(|corner| moved(corner, matrix)));
    }
}

fn is_border(area: &Area) -> bool {
    let (width, height) = (area.width(), area.height());
    area.is_sane() && width.min(height) <= THICKEST && width.max(height) > THICKEST
}

fn extent(points: &[[f32; 2]]) -> Area {
    let (mut low, mut high) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
    for [x, y] in points {
        (low, high) = ([low[0].min(*x), low[1].min(*y)], [high[0].max(*x), high[1].max(*y)]);
    }
    Area::between(low, high)
}

fn moved([x, y]: [f32; 2], [a, b, c, d, e, f]: Matrix) -> [f32; 2] {
    [a * x + c * y + e, b * x + d * y + f]
}

fn product([a, b, c, d, e, f]: Matrix, outer: Matrix) -> Matrix {
    let turn = [outer[0], outer[1], outer[2], outer[3], 0.0, 0.0];
    let ([a, b], [c, d], [e, f]) = (moved([a, b], turn), moved([c, d], turn), moved([e, f], outer));
    [a, b, c, d, e, f]
}
