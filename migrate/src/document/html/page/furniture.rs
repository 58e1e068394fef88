//! What a site puts around a document: navigation, contents, banners, votes and footers.

use super::tree::{Node, is_among};

/// Marks beside a heading or a listing, which say nothing and are not reported.
const ORNAMENTS: &str = "anchorjs-link copybtn copybutton footnote-back footnote-backref hash-link \
    header-anchor headerlink katex-html lineno linenos material-icons material-symbols-outlined \
    md-content__button md-content__icon md-skip mw-editsection mw-jump-link permalink \
    screen-reader-text skip-link sr-only visually-hidden";
/// The ids and classes that wikis and blogs give the document itself.
const BODIES: &str = "article-body entry-content main-content markdown-body mw-parser-output";
const NAVIGATION_ROLES: &str = "doc-toc menu menubar navigation search tablist toolbar";
/// A step can be called by these words too, so they count only where most of the text is links.
const NAVIGATION_WORDS: &str = "aside banner breadcrumb breadcrumbs catlinks contents footer header \
    masthead menu nav navbar navbox navigation pager pagination related share sidebar sidenav \
    social sphinxsidebar toc toctree toolbar topnav";
const FOOTERS: &str = "footer page-footer printfooter site-footer";
const COMMENTS: &str = "comment-list commentlist comments-area comments-section disqus_thread";
const VOTE_WORDS: &str = "feedback helpful poll rating vote votes voting";
/// In letters.
const LONGEST_VOTE: usize = 300;

pub(super) struct Furniture<'a> {
    root: Node<'a>,
    /// The element that the page marks as its content.
    main: Option<Node<'a>>,
    /// The first `<h1>` of the content, or else of the page.
    title: Option<Node<'a>>,
    first_heading: Option<Node<'a>>,
}

impl<'a> Furniture<'a> {
    pub(super) fn of(root: Node<'a>) -> Self {
        let main = main(root);
        // A heading that is a link to another page is the site's name.
        let is_own = |node: &Node<'_>| node.amount().prose() + node.amount().linked_within > 0;
        let headings = || main.unwrap_or(root).descendants().filter(is_own);
        let title = headings().find(|node| node.name() == "h1");
        let first_heading = headings().find(|node| node.heading_level().is_some());
        Self { root, main, title, first_heading }
    }

    /// Whether `element` is the document, or most of it, whatever it is called.
    pub(super) fn holds_document(&self, element: Node<'_>) -> bool {
        self.main.is_some_and(|main| element.holds(main)) || self.has_share(element, 50)
    }

    pub(super) fn is_whole_page(&self, element: Node<'_>) -> bool {
        self.main.is_some_and(|main| element.holds(main)) || self.has_share(element, 90)
    }

    fn has_share(&self, element: Node<'_>, percent: usize) -> bool {
        element.amount().prose() * 100 > self.main.unwrap_or(self.root).amount().prose() * percent
    }

    /// Why `element` is no part of the document. Within an item or a cell, little is.
    pub(super) fn reason(&self, element: Node<'_>, is_in_passage: bool) -> Option<&'static str> {
        match self.main {
            Some(main) if element.holds(main) => return None,
            Some(main) if !main.holds(element) => {
                return Some("it stands outside the page's main content");
            }
            _ => {}
        }
        let is_container = is_among(
            element.name(),
            "aside center details dialog div dl footer form header menu nav ol p section table td ul",
        );
        let holds_title = self.title.is_some_and(|title| element.holds(title));
        if !is_container || is_in_passage || self.is_whole_page(element) {
            return None;
        }
        let names = Names::of(element);
        let (role, is_large) =
            (element.setting("role"), holds_title || self.has_share(element, 50));
        let is_dialog = element.name() == "dialog" || is_among(role, "alertdialog dialog");
        if holds_title && element.name() != "nav" {
            None
        } else if is_dialog || names.is_cookie_banner() {
            Some("it is a banner or a dialog of the site")
        } else if element.name() == "nav" || is_among(role, NAVIGATION_ROLES) {
            Some("it is the site's navigation")
        } else if element.name() == "footer" || role == "contentinfo" {
            Some("it is the site's footer")
        } else if names.has(COMMENTS) {
            Some("it holds the comments of readers")
        } else if is_large {
            None
        } else if names.has(FOOTERS) {
            Some("it is the site's footer")
        } else if is_vote(element, &names) {
            Some("it asks the reader to rate the page")
        } else {
            self.links(element, &names)
        }
    }

    fn links(&self, element: Node<'_>, names: &Names) -> Option<&'static str> {
        let amount = element.amount();
        let is_list = is_among(element.name(), "ol ul") && {
            element.children().filter(|child| child.name() == "li").count() > 1
        };
        let is_named = names.has_word(NAVIGATION_WORDS) || is_among(element.name(), "aside header");
        let is_on_top = self.first_heading.is_some_and(|heading| element.precedes(heading));
        // Older pages keep their menu in a cell of the table that lays them out.
        let is_side_cell = element.name() == "td"
            && amount.linked * 10 >= amount.all * 8
            && element.descendants().filter(|node| node.name() == "a").nth(2).is_some();
        if amount.linked == 0 {
            None
        } else if is_list && amount.linked_within * 10 >= amount.all * 9 {
            Some("it is a table of contents")
        } else if is_side_cell
            || is_named && amount.linked * 2 >= amount.all
            || is_list && is_on_top && amount.linked * 10 >= amount.all * 7
        {
            Some("it is the site's navigation")
        } else {
            None
        }
    }
}

fn main(root: Node<'_>) -> Option<Node<'_>> {
    let is_main = |node: Node<'_>| node.name() == "main" || node.setting("role") == "main";
    let is_body = |node: Node<'_>| node.has_class(BODIES) || is_among(node.setting("id"), BODIES);
    let largest = |is_marked: &dyn Fn(Node<'_>) -> bool, percent: usize| {
        let marked = root.descendants().filter(|node| is_marked(*node));
        let node = marked.max_by_key(|node| node.amount().prose())?;
        // A mark on a small part is a teaser, or the target of a link that skips the menu.
        (node.amount().prose() * 100 > root.amount().prose() * percent).then_some(node)
    };
    largest(&is_main, 10).or_else(|| largest(&is_body, 50))
}

pub(super) fn is_ornament(element: Node<'_>) -> bool {
    let is_anchor = element.name() == "a"
        && element.setting("href").starts_with('#')
        && matches!(element.excerpt().as_str(), "¶" | "#" | "§" | "🔗" | "↩" | "↩\u{fe0e}");
    is_anchor || element.has_class(ORNAMENTS)
}

/// A box of advice, whose title is no heading and whose list holds no steps.
pub(super) fn is_notice(element: Node<'_>) -> bool {
    const NOTICES: &str = "admonition admonitionblock alert callout caution \
        confluence-information-macro danger important markdown-alert note notice theme-admonition \
        tip warning";
    element.name() == "aside"
        || element.name() == "div"
            && (element.has_class(NOTICES) || is_among(element.setting("role"), "alert note"))
}

fn is_vote(element: Node<'_>, names: &Names) -> bool {
    if element.amount().all > LONGEST_VOTE {
        return false;
    }
    let text = element.excerpt().to_lowercase();
    let question = text.split_inclusive('?').next().unwrap_or_default();
    let asks = ["was this", "is this page", "did you find this", "did this"]
        .iter()
        .any(|start| question.starts_with(start))
        && ["helpful?", "useful?", "help?", "help you?"].iter().any(|end| question.ends_with(end));
    let is_control = |node: Node<'_>| is_among(node.name(), "a button input");
    asks || names.has_word(VOTE_WORDS) && element.descendants().take(100).any(is_control)
}

/// The classes and the id of an element, in lower case.
struct Names(Vec<String>);

impl Names {
    fn of(element: Node<'_>) -> Self {
        let mut names: Vec<String> = element.classes().map(str::to_lowercase).collect();
        let id = element.setting("id").to_lowercase();
        // The id of a section is made from its heading, and says nothing of its use.
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let is_from_heading = || {
            let first = element.children().find(|child| child.amount().all > 0);
            first.is_some_and(|it| {
                it.heading_level().is_some() && letters(&it.excerpt()) == letters(&id)
            })
        };
        if !id.is_empty() && !is_from_heading() {
            names.push(id);
        }
        Self(names)
    }

    fn has(&self, known: &str) -> bool {
        self.0.iter().any(|name| is_among(name, known))
    }

    fn has_word(&self, known: &str) -> bool {
        self.0.iter().flat_map(|name| name.split(['-', '_'])).any(|word| is_among(word, known))
    }

    fn is_cookie_banner(&self) -> bool {
        let is_banner = |name: &String| {
            let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
            has(&["cookie", "consent", "gdpr"])
                && has(&["banner", "bar", "dialog", "modal", "notice", "popup"])
                || has(&["cookie", "onetrust"]) && has(&["consent", "law", "message", "policy"])
        };
        self.has("cookie cookies") || self.0.iter().any(is_banner)
    }
}
