use cuddler::prelude::*;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::files::{self, replace_in, rich_on_disk, scratch, tree};
use cuddler_tests::{assert_contains, sample};

use crate::cuddler;

/// The page of the catalog's workflow, as HTML and as Markdown.
fn pages(catalog: Catalog) -> [String; 2] {
    let out = scratch();
    catalog.emit(&out).unwrap();
    [("html", "html"), ("markdown", "md")].map(|(format, extension)| {
        cuddler(&out, &format!("doc ops --out site --format {format}"), 0);
        files::text(out.path().join(format!("site/ops/flow.{extension}")))
    })
}

#[test]
fn every_process_writes_the_same_complete_pages() {
    let (out, _) = rich_on_disk();
    GuestSpeakers::catalog().emit(&out).unwrap();
    cuddler(&out, "doc . --out site", 0);
    for _ in 0..5 {
        cuddler(&out, "doc . --out site --check", 0);
    }
    let page = files::text(out.path().join("site/ops/intake.html"));
    assert_contains(
        &page,
        &["<h4>Notes</h4>", ">“Support”</span>", "<b>Only if</b>", "The handle."],
    );
    assert!(!page.contains(out.path().to_str().unwrap()));
    assert_contains(cuddler(&out, "doc --help", 0).stdout, &["Examples:"]);
}

#[test]
fn drift_is_named_and_only_our_unedited_pages_are_replaced_or_deleted() {
    let (out, _) = rich_on_disk();
    let (site, words) = (out.path().join("site"), "doc ops --out site");
    let check = |code| cuddler(&out, "doc ops --out site --check", code).stderr;
    assert_contains(check(1), &["missing: site/index.html"]);
    assert!(!site.exists());
    cuddler(&out, words, 0);
    let index = site.join("index.html");
    files::write(&index, files::text(&index).replace('\n', "\r\n"));
    check(0);

    files::write(site.join("ops/copy.html"), files::text(site.join("ops/close.html")));
    replace_in(site.join("ops/close.html"), "<main>", "<main>Mine");
    files::write(&index, "Mine");
    std::fs::remove_dir_all(out.path().join("ops")).unwrap();
    sample::catalog_of([sample::step("new")]).emit(&out).unwrap();
    assert_contains(check(1), &["changed: site/index.html", "stale: site/ops/intake.html"]);
    let before = tree(&site);
    assert_contains(cuddler(&out, words, 1).stderr, &["site/index.html", "--force"]);
    assert_eq!(tree(&site), before);
    cuddler(&out, "doc ops --out site --force", 0);
    let left: Vec<_> = tree(site.join("ops")).into_keys().collect();
    assert_eq!(left, ["close.html", "copy.html", "flow.html"]);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_refused_even_when_forced() {
    let (out, root) = rich_on_disk();
    std::fs::create_dir(out.path().join("site")).unwrap();
    std::os::unix::fs::symlink(&root, out.path().join("site/ops")).unwrap();
    let before = tree(&root);
    assert_contains(cuddler(&out, "doc ops --out site --force", 1).stderr, &["link"]);
    assert_eq!(tree(&root), before);
}

#[test]
fn a_feed_gives_its_latest_versions_and_repeated_ids_stay_apart() {
    let (out, root) = rich_on_disk();
    for (old, new) in [("\"1.0.0\"", "\"1.10.0\""), ("\"1.10.0\"", "\"1.9.0\"")] {
        replace_in(root.join("catalog.manifest.json"), old, new);
        cuddler(&out, "publish ops --feed feed", 0);
    }
    for path in ["feed", "feed/feed.json", "feed/packages/ops/ops-1.10.0.zip"] {
        cuddler(&out, &format!("doc {path} --out site"), 0);
        let index = files::text(out.path().join("site/index.html"));
        assert!(index.contains("1.10.0") && !index.contains("1.9.0"));
    }
    cuddler(&out, "doc . --out site", 0);
    let index = files::text(out.path().join("site/index.html"));
    assert_contains(index, &["\"ops/intake.html", "\"ops.2/intake.html"]);
    cuddler(&out, "doc site --out other", 2);
}

#[test]
fn text_stays_text_and_markers_stand_out() {
    let title = "a | \"]--> ``` <script>x</script> <UNRESOLVED: who>";
    let step = sample::empty_step("odd")
        .title(title)
        .summary("[a](javascript:x) [b](&#100;ata:x)")
        .instructions("<script>x</script>\n\n![c](https://example.com/c.png)\n\n```mermaid\nopen")
        .ask(
            Question::select_one(id!("pick"), title)
                .options([("a", title), ("b", "B")])
                .when("a", sample::text("why")),
        );
    let [html, markdown] = pages(sample::catalog_of([step]));
    for page in [&html, &markdown] {
        for unwanted in ["<script", "<img", "![", "javascript:", "ata:x", "language-"] {
            assert!(!page.contains(unwanted), "{unwanted} in {page}");
        }
        assert_contains(page, &["&lt;script&gt;", "<mark>⚠ &lt;UNRESOLVED: who&gt;</mark>"]);
    }
    assert_eq!(
        markdown.matches("```").count(),
        2 * markdown.matches("\n```mermaid\nflowchart").count()
    );
    assert_contains(markdown, &["1.1 a \\| ", "a #124; #34;#93;"]);
}

#[test]
fn long_instructions_follow_the_questions() {
    let step = sample::step("long").instructions("- A rule.\n".repeat(121));
    for page in pages(sample::catalog_of([step])) {
        assert!(page.find("A rule.").unwrap() > page.rfind("What is note?").unwrap());
    }
}
