//! Web pages.

use cuddler::{Catalog, Step};
use cuddler_migrate::outline::{Content, Outline};
use cuddler_migrate::report::Status;

use crate::support::{assert_contains, case, import, refusal, titles};

const STEPS: &str = "<ol><li>Check the badge.<li>Open the door.</ol>";
const TITLES: [&str; 2] = ["Check the badge.", "Open the door."];

fn page(html: &str) -> Catalog {
    import("page.html", html).0
}

fn text(catalog: &Catalog) -> String {
    let steps = catalog.workflows()[0].steps();
    steps.iter().filter_map(Step::instructions).collect::<Vec<_>>().join("\n")
}

/// The title of a step that says this.
fn title(html: &str) -> String {
    titles(&page(&format!("<ol><li>{html}<li>Close it.</ol>")))[0].into()
}

fn markers(html: &str) -> Vec<String> {
    let mut found = Vec::new();
    for block in Outline::from_bytes("page.html", html).unwrap().blocks {
        if let Content::List { items, .. } = block.content {
            found.extend(items.into_iter().filter_map(|item| item.marker));
        }
    }
    found
}

#[test]
fn a_wiki_page_gives_its_steps_and_name() {
    let (catalog, report) = case("prose/page.html");
    assert_eq!(titles(&catalog), ["Check the badge.", "Hand over the key."]);
    assert_eq!(catalog.workflows()[0].name(), "Ops : Key handover");
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn boxes_in_preformatted_text_are_text() {
    let (catalog, report) = case("prose/page-with-vote.html");
    assert_eq!(titles(&catalog), ["Draft the budget.", "Send this email"]);
    assert_eq!(catalog.workflows()[0].steps()[1].questions().len(), 1);
    assert_contains(text(&catalog), &["```\nPlease vote:\n[ ] Accept the budget\n"]);
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn what_a_site_puts_around_a_document_is_reported_and_left_out() {
    let links =
        "<li><a href=a>Open junk</a><li><a href=b>Close junk</a><li><a href=c>Find junk</a>";
    for furniture in [
        format!("<nav><h2>Steps</h2><ol>{links}</ol></nav>"),
        format!("<div class='left-sidebar'><ol>{links}</ol></div>"),
        format!("<ol>{}</ol>", links.replace("href=", "href=#")),
        "<div id=cookie-banner><ol><li>Accept the junk.<li>Close this.</ol></div>".into(),
        "<div><p>Was this page helpful?</p><input type=radio> Yes junk</div>".into(),
        "<form class=page-rating><input type=checkbox> Good junk</form>".into(),
        "<footer><ol><li>Read the junk.<li>Call us.</ol></footer>".into(),
        format!("<table><tr><td><ul>{links}</ul></table>"),
        "<p hidden>Read the junk.</p>".into(),
        "<style>.off{display:none}</style><p class=off>Read the junk.</p>".into(),
    ] {
        let (catalog, report) = import("a.html", format!("<h1>Entry</h1>{furniture}{STEPS}"));
        assert_eq!(titles(&catalog), TITLES, "{furniture}");
        assert!(!text(&catalog).contains("junk"), "{furniture}");
        assert_eq!(report.count(Status::Dropped), 1, "{furniture}");
    }
    let catalog = page(&format!("<ol><li>Buy junk.<li>Sell junk.</ol><main>{STEPS}</main>"));
    assert_eq!(titles(&catalog), TITLES);
}

#[test]
fn content_is_not_taken_for_furniture_by_its_name() {
    for html in [
        format!("<div class=has-sidebar>{STEPS}</div>"),
        format!(
            "<div id=cookies><h2>Cookies</h2>{STEPS}</div><p>It is a long way to the other door, so hurry."
        ),
        format!("<body style='display:none'>{STEPS}"),
        format!("<p>Do the following:<div role=tabpanel hidden>{STEPS}</div>"),
        format!("<blockquote><div>{STEPS}</div></blockquote>"),
        format!("<table><tr><td><a href=a>Home</a><td><h2>Steps</h2>{STEPS}</table>"),
        format!("<?xml version='1.0'?><html><head><script src='a.js'/></head>{STEPS}"),
    ] {
        assert_eq!(titles(&page(&html)), TITLES, "{html}");
    }
}

#[test]
fn a_hidden_numbered_list_gets_a_marker() {
    let catalog = page(&format!("{STEPS}<div hidden><ol><li>Ring twice.</ol></div>"));
    assert_eq!(titles(&catalog), TITLES);
    assert_contains(
        text(&catalog),
        &["<UNRESOLVED: the page hides a numbered list (“Ring twice.”)"],
    );
}

#[test]
fn a_title_says_what_a_reader_sees() {
    for (html, shown) in [
        ("Add <del>5</del> 10 mL", "Add 10 mL"),
        ("Add <span style='text-decoration: line-through'>5</span> 10 mL", "Add 10 mL"),
        ("Add 10<sup>3</sup> cells to H<sub>2</sub>O", "Add 10³ cells to H₂O"),
        ("Dry at 110<sup>o</sup>C", "Dry at 110°C"),
        ("Wait for 10<sup><a href='#fn2'>2</a></sup> days", "Wait for 10 days"),
        ("Add 5 <font face=Symbol>m</font>L", "Add 5 μL"),
        ("Do <span hidden>not </span>stir", "Do stir"),
        ("Run <code>rm *.tmp</code> &amp; wait", "Run rm *.tmp & wait"),
        ("Click <button>Save</button> twice", "Click Save twice"),
        ("Add <math><msup><mn>10</mn><mn>3</mn></msup></math> cells", "Add 10³ cells"),
        ("<h3>Log in<a class=headerlink href='#a'>¶</a></h3><p>Use a key.", "Log in"),
    ] {
        assert_eq!(title(html), shown);
    }
}

#[test]
fn code_links_and_pictures_stay_in_the_instructions() {
    let item = "Run <code>a*b</code> as <a href='x y.html'>shown</a> <img src=p.png alt=Panel>";
    let catalog = page(&format!("<ol><li>{item}<li>Type &lt;b&gt;.</ol>"));
    assert_contains(text(&catalog), &["Run `a*b` as [shown](x%20y.html) ![Panel](p.png)", r"\<b>"]);
}

#[test]
fn items_have_the_numbers_that_a_browser_shows() {
    assert_eq!(
        markers("<ol start=4><li>A<li hidden>B<li>C<li value=9>D<li>E</ol>"),
        ["4.", "5.", "9.", "10."]
    );
    assert_eq!(
        markers("<ol type=a start=2><li>A<li>B</ol><ol type=I><li>C</ol>"),
        ["b.", "c.", "I."]
    );
    assert_eq!(markers("<ol reversed><li>A<li>B</ol>"), ["2.", "1."]);
    assert_eq!(markers("<ol><li>A</li><ol><li>B</ol><li>C</ol>"), ["1.", "2."]);
    let parted = "<ol><li>Check the badge.</ol><pre>badge</pre><ol start=2><li>Open the door.</ol>";
    assert_eq!(titles(&page(parted)), TITLES);
}

#[test]
fn a_struck_item_is_no_step() {
    let html = "<ol><li>Check the badge.<li><s>Ring.</s><li>Open the door.</ol>";
    assert_eq!(titles(&page(html)), TITLES);
}

#[test]
fn boxes_become_questions() {
    let boxes = "<ul><li><input type=checkbox> Wipe the lock<li><input type=checkbox checked><p>Oil the hinge</ul>";
    let catalog = page(&format!("<h2>Steps</h2><ol><li>Check the door.{boxes}<li>Leave.</ol>"));
    let asked = catalog.workflows()[0].steps()[0].questions().iter().map(|it| it.title());
    assert_eq!(asked.collect::<Vec<_>>(), ["Wipe the lock", "Oil the hinge"]);
    assert_contains(text(&catalog), &["- [ ] Wipe the lock", "- [x] Oil the hinge"]);
}

#[test]
fn lists_that_are_not_written_as_lists_give_their_steps() {
    let word = |level: u8, label: &str, text: &str| {
        format!(
            "<p style='mso-list:l0 level{level} lfo1'><![if !supportLists]><span style='mso-list:Ignore'>\
             {label}<span>&nbsp;&nbsp; </span></span><![endif]>{text}<o:p></o:p></p>"
        )
    };
    let google = "<ol class=lst-kix_a-0 start=1><li>Check the badge.</ol><ol class=lst-kix_a-1 start=1>\
        <li>Turn it.<li>Read it.</ol><ol class=lst-kix_a-0 start=2><li>Open the door.</ol>";
    for html in [
        [word(1, "1.", TITLES[0]), word(2, "o", "Turn it."), word(1, "2.", TITLES[1])].concat(),
        google.into(),
        "<p>1&nbsp;&nbsp; Check the badge.<p>o&nbsp;&nbsp; turn it<p>2&nbsp;&nbsp; Open the door.".into(),
        "<ol><div class=row><li>Check the badge.</li></div><div class=row><li>Open the door.</ol>".into(),
        "<p>1. Check the badge.<br>2. Open the door.".into(),
        "<div class=step-number>1</div><p>Check the badge.</p><span class=num>2</span>Open the door.".into(),
        "<table><tr><th>Step<th>Action<tr><td>1<td>Check the badge.<tr><td>2<td>Open the door.</table>".into(),
    ] {
        assert_eq!(titles(&page(&html)), TITLES, "{html}");
    }
}

#[test]
fn a_merged_cell_stands_in_all_that_it_covers() {
    let table = "<table><tr><th>Part<th>Day<th>Night<tr><td>Lock<td rowspan=2>Oil<td>Wipe\
        <tr><td>Hinge<td>Skip<tr><td>Frame<td colspan=2>Paint</table>";
    let rows = ["| Lock | Oil | Wipe |", "| Hinge | Oil | Skip |", "| Frame | Paint | Paint |"];
    assert_contains(text(&page(&format!("{STEPS}{table}"))), &rows);
}

#[test]
fn the_declared_encoding_is_used_unless_the_page_is_utf8() {
    let with = |word: &[u8]| {
        let html = [b"<meta charset=iso-8859-2><ol><li>Call ", word, b"<li>Leave.</ol>"].concat();
        titles(&import("a.htm", html).0)[0].to_owned()
    };
    assert_eq!(with(b"\xA3ucja"), "Call Łucja");
    assert_eq!(with("Łucja".as_bytes()), "Call Łucja");
}

#[test]
fn places_are_the_lines_of_the_source() {
    let outline = Outline::from_bytes(
        "a.html",
        "<h1>Entry</h1>\n\n<p>\nOne\ntwo<br>\nThree.\n<ol>\n<li>A</ol>",
    );
    let places: Vec<_> = outline.unwrap().blocks.iter().map(|it| it.place.to_string()).collect();
    assert_eq!(places, ["line 1", "line 4", "line 6", "line 7"]);
}

#[test]
fn a_page_past_a_limit_or_without_text_is_refused() {
    for tag in ["<div>", "<ol><li>", "<table><tr><td>", "<blockquote>", "<span>"] {
        assert_contains(refusal("a.html", tag.repeat(50_000)), &["line 1", "limit of 256 levels"]);
        let deepest = tag.repeat(240 / (tag.matches('<').count() + usize::from(tag.len() > 12)));
        assert_contains(text(&page(&format!("{STEPS}{deepest}Deep"))), &["Deep"]);
    }
    let attributes: String = (0..2000).map(|n| format!(" a{n}='x y'")).collect();
    assert_contains(refusal("a.html", format!("<p{attributes}>")), &["1000 attributes"]);
    let open: String = (0..100).map(|n| format!("<b id={n}>")).collect();
    assert_contains(refusal("a.html", format!("<p>{open}{}", "<p>x".repeat(2000))), &["tags open"]);
    assert_contains(
        refusal("a.html", "<div id=app></div><script>go()</script>"),
        &["no text of its own"],
    );
}
