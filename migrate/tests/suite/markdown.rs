//! A title says what a reader of the Markdown sees, or its item is not `mapped`.

use cuddler::Catalog;
use cuddler_migrate::report::{Report, Status};

use crate::support::{assert_contains, case, case_path, import, outline, refusal, titles};

fn instructions(catalog: &Catalog, index: usize) -> &str {
    catalog.workflows()[0].steps()[index].instructions().unwrap()
}

fn doubts(report: &Report) -> Vec<&str> {
    report.files()[0].items().iter().filter_map(|item| item.reason()).collect()
}

/// The title of a step that is written as `text`, and whether it is reported as mapped.
fn read(text: &str) -> (String, bool) {
    let (catalog, report) = import("a.md", format!("## Procedure\n\n1. {text}\n2. Lock up\n"));
    (titles(&catalog)[0].into(), doubts(&report).is_empty())
}

#[test]
fn struck_text_is_in_no_title() {
    let (catalog, report) = case("markdown/struck-text.md");
    assert_eq!(titles(&catalog)[1], "Refund the delivery fee.");
    assert_contains(instructions(&catalog, 1), &["~~Do not~~ Refund"]);
    assert_eq!(report.count(Status::Approximated), 1);
    for struck in [
        "~~63~~",
        "~63~ ",
        "<s>63</s>",
        "<DEL>63</DEL>",
        "<strike>**63**</strike>",
        "<span style=\"text-decoration: line-through\">63</span>",
    ] {
        assert_eq!(
            read(&format!("Heat to {struck}72 degrees")),
            ("Heat to 72 degrees".into(), false)
        );
    }
}

#[test]
fn a_struck_item_is_no_step_and_no_question() {
    for source in [
        "1. Open up\n2. ~~Count cash~~\n3. Lock up\n",
        "## 1. Open up\n## ~~2. Count cash~~\n## 3. Lock up\n",
        "## Step 1: Open up\n## Step 2: <del>Count cash</del>\n## Step 3: Lock up\n",
        "1. Open up\n\n<del>\n\n2. Count cash\n\n</del>\n\n3. Lock up\n",
        "1. Open up\n   - [ ] ~~Count cash~~\n2. Lock up\n",
        "| Step | Action |\n|-|-|\n| 1 | Open up |\n| 2 | ~~Count cash~~ |\n| 3 | Lock up |\n",
    ] {
        let (catalog, report) = import("a.md", source);
        assert_eq!(titles(&catalog), ["Open up", "Lock up"], "{source}");
        assert_eq!(outline(&catalog.workflows()[0].steps()[0]), ["done: end"], "{source}");
        assert_contains(instructions(&catalog, 0), &["Count cash"]);
        assert_contains(doubts(&report).concat(), &["struck through"]);
    }
}

#[test]
fn live_text_under_a_struck_item_gets_a_marker() {
    let (catalog, _) =
        import("a.md", "1. Open up\n2. ~~Count cash~~\n   - Count notes\n3. Lock up\n");
    assert_contains(instructions(&catalog, 0), &["<UNRESOLVED: a heading or an item is struck"]);
}

#[test]
fn only_real_tags_go() {
    let (catalog, _) = case("markdown/placeholder.md");
    let kept =
        ["Delete the folder /home/<username>/cache on the server.", "Mail <manager> the result."];
    assert_eq!(titles(&catalog)[1..], kept);
    assert_contains(instructions(&catalog, 1), &[r"/home/\<username>/cache"]);
    for text in
        ["Drop <table> at <time>", "Mail <a name> now", "<table> is dropped", "Set <id>4</id>"]
    {
        assert_eq!(read(text), (text.into(), true));
    }
    for (text, title) in [
        ("Press <kbd>Enter</kbd> at <time>noon</time>", "Press Enter at noon"),
        ("Take<BR>these:<ul><li>keys<li>bags</ul>", "Take these: keys bags"),
        ("Say <q>stop</q><!-- not go -->", "Say “stop”"),
        ("Open <ruby>弁<rp>(</rp><rt>べん</rt><rp>)</rp></ruby>", "Open 弁 (べん)"),
    ] {
        assert_eq!(read(text), (title.into(), true));
    }
}

#[test]
fn signs_that_look_like_markup_stay() {
    for text in ["Cut 2*3*4 blocks", "Copy \"~/a\" to \"~/b\"", "Solve $a*b*c$ twice", "Pay $5-$10"]
    {
        assert_eq!(read(text), (text.into(), true));
    }
}

#[test]
fn what_a_title_cannot_hold_is_reported() {
    for text in [
        "Press ![gear](gear.png) twice",
        "Press <img src=\"gear.png\"> twice",
        "Press <span hidden>not </span>twice",
        "Press <svg width=\"9\"></svg> twice",
        "Press[^1] twice\n\n   [^1]: Only when cold.",
    ] {
        assert_eq!(read(text), ("Press twice".into(), false), "{text}");
    }
    assert!(!read("Press {% include button.md %}").1);
    assert_eq!(read("Press twice. ![screen](a.png)"), ("Press twice.".into(), true));
}

#[test]
fn cells_past_the_header_and_bars_in_code_are_kept() {
    let (catalog, report) = case("markdown/extra-cells.md");
    let steps = ["Run ps ax | grep web on the host", "Run ls | wc -l there", "Restart the service"];
    assert_eq!(titles(&catalog), steps);
    assert_contains(instructions(&catalog, 0), &["Owner: Ops"]);
    assert_contains(instructions(&catalog, 2), &["only after 18:00"]);
    assert_contains(doubts(&report).concat(), &["past the last header"]);
}

#[test]
fn a_number_that_is_a_link_keeps_its_address() {
    let (catalog, _) = case("markdown/link-lost.md");
    assert_eq!(titles(&catalog), ["Collect the badge.", "Disable the badge."]);
    assert_contains(instructions(&catalog, 1), &["example.org/badge-policy", "org/leaver-form"]);
}

#[test]
fn front_matter_is_read_as_yaml() {
    assert_eq!(case("markdown/front-matter.md").0.workflows()[0].name(), "Bob's drill");
    for front in [
        "---\ntitle: >\n  Fire\n  drill\n---",
        "---\nseo:\n  title: Other\n\"Title\": \"Fire\\u0020drill\"\n---",
        "+++\ntitle = \"Fire drill\" # draft\n[seo]\ntitle = \"Other\"\n+++",
    ] {
        let (catalog, _) = import("a.md", format!("{front}\n1. Open up\n2. Lock up\n"));
        assert_eq!(catalog.workflows()[0].name(), "Fire drill", "{front}");
    }
    let (_, report) = import("a.md", "---\ntitle: [Fire\n---\n1. Open up\n2. Lock up\n");
    assert_contains(report, &["its front matter is only kept as text"]);
}

#[test]
fn alerts_formulas_and_indented_code_are_unchanged() {
    let (catalog, _) = case("markdown/alerts.md");
    assert_contains(instructions(&catalog, 0), &["> [!WARNING]\n   > Hot."]);
    assert_contains(instructions(&catalog, 1), &["$x_1 * y_1$", "| 2 | 3 |"]);
    assert_contains(instructions(&catalog, 2), &["   !!! not an admonition\n       code\n"]);
}

#[test]
fn a_bad_byte_after_a_byte_order_mark_is_an_error_at_that_byte() {
    let bytes = std::fs::read(case_path("markdown/bom-and-bad-byte.md")).unwrap();
    let offset = bytes.iter().position(|byte| *byte == 0xE9).unwrap();
    for name in ["a.md", "a.txt", "a.csv"] {
        assert_contains(refusal(name, &bytes), &["line 5", &format!("offset {offset} (0xE9)")]);
    }
    assert_contains(
        refusal("a.md", b"\xff\xfea\0\n\0\x00\xd8b\0"),
        &["line 2", "UTF-16LE", "offset 6"],
    );
}

#[test]
fn a_sentence_that_starts_in_bold_is_no_parameter() {
    let (catalog, _) = case("markdown/parameters.md");
    assert_eq!(outline(&catalog.workflows()[0].steps()[0]), ["done: end"]);
    assert_contains(instructions(&catalog, 0), &["**Never** open the lid"]);
}

#[test]
fn a_terminals_colour_code_gets_a_warning() {
    let sop = "1. Open the valve.\n2. \u{1b}[31mIf it leaks, stop.\u{1b}[0m\n3. Fill the tank.\n";
    let import = cuddler_migrate::Importer::new().import_bytes([("a.md", sop)]).unwrap();
    cuddler_tests::assert_contains(import.report(), &["line 2 has a terminal's colour code"]);
}
