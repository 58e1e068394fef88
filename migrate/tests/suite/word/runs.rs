//! What the properties of runs, and fields, make of the text.

use cuddler_migrate::report::Status;

use super::{after_two_steps, formatted, instructions, plain, questions, reasons, run, step};
use crate::support::{assert_contains, titles};

const STYLES: &str = "
    <w:style w:type='character' w:styleId='Old'><w:rPr><w:strike/></w:rPr></w:style>
    <w:style w:type='character' w:styleId='Older'><w:basedOn w:val='Old'/></w:style>
    <w:style w:type='character' w:styleId='Back'><w:basedOn w:val='Old'/>
      <w:rPr><w:strike w:val='0'/></w:rPr></w:style>
    <w:style w:type='paragraph' w:styleId='Gone'><w:rPr><w:strike/></w:rPr></w:style>
    <w:style w:type='paragraph' w:styleId='Secret'><w:rPr><w:vanish/></w:rPr></w:style>";

/// The title of a step that reads "Add 5", then `text` with these properties, then "g".
fn title(properties: &str, text: &str, extra: &[(&str, &str, &str)]) -> String {
    let runs = [run("Add 5"), formatted(properties, text), run("g")];
    titles(&after_two_steps(&[step("", &runs)], extra).0)[2].into()
}

fn field(code: &str, result: Option<&str>) -> String {
    let mark = |kind| format!("<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>");
    let code = code.replace('{', "</w:instrText></w:r>").replace('}', "<w:r><w:instrText>");
    let result = result.map(|text| mark("separate") + &run(text)).unwrap_or_default();
    format!("{}<w:r><w:instrText>{code}</w:instrText></w:r>{result}{}", mark("begin"), mark("end"))
}

#[test]
fn text_is_struck_by_any_style_and_may_be_turned_on_again() {
    for (properties, expected) in [
        ("<w:strike w:val='0'/><w:dstrike/>", "Add 5g"),
        ("<w:rStyle w:val='Older'/>", "Add 5g"),
        ("<w:rStyle w:val='Back'/>", "Add 50g"),
        ("<w:rStyle w:val='Old'/><w:strike w:val='false'/>", "Add 50g"),
    ] {
        assert_eq!(title(properties, "0", &[("styles.xml", "w:styles", STYLES)]), expected);
    }
    let twice = [formatted("<w:rStyle w:val='Old'/>", "Pour"), run(" twice")];
    let body = [
        step("<w:pStyle w:val='Gone'/>", &[run("Stir")]),
        step("<w:pStyle w:val='Gone'/>", &twice),
    ];
    let (catalog, _) = after_two_steps(&body, &[("styles.xml", "w:styles", STYLES)]);
    assert_eq!(titles(&catalog), ["Fill", "Boil", "Pour"]);
    assert_contains(format!("{catalog:?}"), &["~~Stir~~"]);
}

#[test]
fn struck_text_leaves_words_apart_and_numbers_right() {
    let struck = |text| formatted("<w:strike/>", text);
    let line = |runs: &[String]| format!("<w:p>{}</w:p>", runs.concat());
    let catalog = super::read(&[
        plain("PROCEDURE"),
        line(&[run("1. Do"), struck(" not "), run("stir")]),
        line(&[struck("2. Shake")]),
        line(&[struck("4."), run("3. Pour")]),
    ]);
    assert_eq!(titles(&catalog), ["Do stir", "Pour"]);
}

#[test]
fn a_font_comes_from_the_defaults_the_usual_style_or_the_theme() {
    let theme = "<minorFont><latin typeface='Symbol'/></minorFont>";
    let by_theme = "<w:rFonts w:ascii='Arial' w:asciiTheme='minorHAnsi'/>";
    let link = "<Relationship Id='t' Type='urn:x/theme' Target='../word/Look/./theme.xml'/>";
    let parts =
        [("look/theme.xml", "theme", theme), ("_rels/document.xml.rels", "Relationships", link)];
    assert_eq!(title(by_theme, "m", &parts), "Add 5μg");

    let symbol = "<w:rPr><w:rFonts w:ascii='Symbol'/></w:rPr>";
    for styles in [
        format!("<w:docDefaults><w:rPrDefault>{symbol}</w:rPrDefault></w:docDefaults>"),
        format!("<w:style w:type='paragraph' w:default='1' w:styleId='N'>{symbol}</w:style>"),
    ] {
        let letters = |text| formatted("<w:rFonts w:ascii='Arial'/>", text);
        let body = [step("", &[letters("Set 5 k"), run("W")]), step("", &[letters("Wait")])];
        let file = super::docx(&body.concat(), &[("styles.xml", "w:styles", &styles)]);
        assert_eq!(titles(&crate::support::import("a.docx", file).0), ["Set 5 kΩ", "Wait"]);
    }
}

#[test]
fn symbols_are_unicode_or_reported() {
    let symbol = "<w:rFonts w:ascii='Symbol' w:hAnsi='Symbol'/>";
    assert_eq!(title(symbol, "\u{f0b8}\u{f0a5}\u{f0d6}\u{f0e5}³", &[]), "Add 5÷∞√∑≥g");
    for unknown in [formatted("<w:rFonts w:ascii='Webdings'/>", "z"), run("\u{e123}")] {
        let (catalog, report) = after_two_steps(&[step("", &[run("Press "), unknown])], &[]);
        assert_eq!(titles(&catalog)[2], "Press \u{fffd}");
        assert_contains(reasons(&report, Status::Approximated), &["symbol that is not known"]);
    }
}

#[test]
fn only_text_that_is_clearly_moved_is_raised_or_lowered() {
    assert_eq!(title("<w:position w:val='-3pt'/>", "2", &[]), "Add 5₂g");
    assert_eq!(title("<w:position w:val='1'/>", "2", &[]), "Add 52g");
    let whole = [formatted("<w:position w:val='8'/>", "Wait 10 minutes")];
    assert_eq!(titles(&after_two_steps(&[step("", &whole)], &[]).0)[2], "Wait 10 minutes");
}

#[test]
fn capitals_are_shown_but_micro_stays() {
    assert_eq!(title("<w:caps/>", " ab µ", &[]), "Add 5 AB µg");
}

#[test]
fn a_hidden_item_is_no_step_and_has_no_number() {
    let body = [step("<w:pStyle w:val='Secret'/>", &[run("Stir")]), step("", &[run("Pour")])];
    let (catalog, _) = after_two_steps(&body, &[("styles.xml", "w:styles", STYLES)]);
    assert_eq!(titles(&catalog), ["Fill", "Boil", "Pour"]);
    assert_contains(instructions(&catalog, 1), &["Hidden text: Stir"]);
    assert_contains(instructions(&catalog, 2), &["3. Pour"]);
}

#[test]
fn text_in_the_colour_of_its_background_is_reported() {
    for (fill, count) in [("auto", 1), ("000080", 0)] {
        let white =
            formatted(&format!("<w:color w:val='FFFFFF'/><w:shd w:fill='{fill}'/>"), "Pour");
        let (_, report) = after_two_steps(&[step("", &[white])], &[]);
        assert_eq!(report.count(Status::Approximated), count);
    }
}

#[test]
fn a_field_shows_what_word_shows() {
    let nested = format!("IF {{{}}} = 7 hot cold", field("REF heat", Some("7")));
    for (field, expected) in [
        (field(r#"SYMBOL 109 \f "Symbol" \s 12"#, None), "Use μ"),
        (field("MACROBUTTON NoMacro the blue cup", None), "Use the blue cup"),
        (field(&nested, Some("hot")), "Use hot"),
        (field(r"EQ \* jc2 \o\ad(\s\up 9(ゆ),湯)", None), "Use 湯"),
        (field(r#"XE "cups""#, None) + &run("cups"), "Use cups"),
    ] {
        let (catalog, report) = after_two_steps(&[step("", &[run("Use "), field])], &[]);
        assert_eq!((titles(&catalog)[2], report.count(Status::Unresolved)), (expected, 0));
    }
}

#[test]
fn a_field_without_a_value_is_a_marker() {
    for field in [field("REF dose", None), "<w:fldSimple w:instr='REF dose'/>".into()] {
        let (catalog, _) = after_two_steps(&[step("", &[run("Add "), field, run(" ml")])], &[]);
        assert_contains(instructions(&catalog, 2), &["<UNRESOLVED: the field `REF dose` has no"]);
    }
}

#[test]
fn a_field_that_never_ends_hides_no_later_step() {
    let begin = "<w:r><w:fldChar w:fldCharType='begin'/></w:r>".to_owned();
    let body = [step("", &[run("Stir"), begin, run("well")]), step("", &[run("Pour")])];
    let (catalog, report) = after_two_steps(&body, &[]);
    assert_eq!((titles(&catalog)[3], report.count(Status::Approximated)), ("Pour", 1));
    assert_contains(instructions(&catalog, 2), &["well"]);
}

#[test]
fn controls_show_their_choice_and_their_box() {
    let list = "<w:r><w:fldChar w:fldCharType='begin'><w:ffData><w:ddList><w:result w:val='1'/>
        <w:listEntry w:val='low'/><w:listEntry w:val='high'/></w:ddList></w:ffData></w:fldChar>
        <w:fldChar w:fldCharType='end'/></w:r>";
    let boxed = format!(
        "<w:sdt><w:sdtPr><w14:checkbox/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>",
        plain("o")
    );
    let table = super::table(&[&[plain("Lid shut"), boxed]]);
    let (catalog, _) = after_two_steps(&[step("", &[run("Heat on "), list.into()]), table], &[]);
    assert_eq!(titles(&catalog)[2], "Heat on high (low / high)");
    assert_contains(questions(&catalog, 2).join("\n"), &["Lid shut"]);
}

#[test]
fn a_sign_that_is_underlined_alone_is_another_sign() {
    let line = "<w:u w:val='single'/>";
    assert_eq!(title(line, " &lt; ", &[]), "Add 5 ≤ g");
    assert_eq!(title(line, "&gt;", &[]), "Add 5≥g");
    assert_eq!(title("<w:u w:val='none'/>", "+", &[]), "Add 5+g");
    assert_eq!(title(line, " + 1 ", &[]), "Add 5 + 1 g");
    let runs = [run("Hold at 37 "), formatted(line, "+"), run(" 2")];
    let (catalog, report) = after_two_steps(&[step("", &runs)], &[]);
    assert_eq!(titles(&catalog)[2], "Hold at 37 ± 2");
    assert_contains(reasons(&report, Status::Approximated), &["underlined `+` is read as ±"]);
}

#[test]
fn a_ticked_box_differs_from_a_crossed_one() {
    let boxes = "\u{f0fe}\u{f0fd}";
    assert_eq!(
        title("<w:rFonts w:ascii='Wingdings' w:hAnsi='Wingdings'/>", boxes, &[]),
        "Add 5☑☒g"
    );
}
