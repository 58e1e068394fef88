//! The markup that we know. Anything else may carry meaning, so its passage is approximated.

use std::collections::HashSet;
use std::sync::LazyLock;

use roxmltree::Node;

type Names = LazyLock<HashSet<&'static str>>;

fn names(lists: &[&'static str]) -> HashSet<&'static str> {
    lists.iter().flat_map(|list| list.split_whitespace()).collect()
}

/// Elements that show nothing, or whose properties are read with the element that holds them.
static SILENT: Names = LazyLock::new(|| {
    names(&["pPr rPr sdtPr sdtEndPr tblPr tblPrEx tblGrid trPr tcPr sectPr customXmlPr smartTagPr
        oMathParaPr fldData background bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd
        proofErr permStart permEnd lastRenderedPageBreak softHyphen separator continuationSeparator
        footnoteRef endnoteRef annotationRef moveFromRangeStart moveFromRangeEnd moveToRangeStart
        moveToRangeEnd customXmlInsRangeStart customXmlInsRangeEnd customXmlDelRangeStart
        customXmlDelRangeEnd customXmlMoveFromRangeStart customXmlMoveFromRangeEnd
        customXmlMoveToRangeStart customXmlMoveToRangeEnd delInstrText pgNum"])
});

/// Elements whose content is shown as if they were not there.
static WRAPPERS: Names = LazyLock::new(|| {
    names(&["body sdt sdtContent customXml smartTag ins moveTo dir oMathPara
        AlternateContent Choice Fallback"])
});

/// The properties that are read, and then those that change only looks or editing.
static PROPERTIES: Names = LazyLock::new(|| {
    names(&[
        "pStyle numPr ind outlineLvl framePr rPr rStyle rFonts b i u caps strike dstrike vanish
        specVanish vertAlign position sz color highlight shd cs rtl ins del moveFrom moveTo
        tblStyle tblLook gridBefore gridSpan vMerge hMerge hidden tblHeader cellDel cellMerge
        tcBorders checkbox dropDownList comboBox start numFmt lvlText lvlRestart isLgl pPr",
        // Of paragraphs.
        "keepNext keepLines pageBreakBefore widowControl suppressLineNumbers pBdr tabs spacing jc
        suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN
        bidi adjustRightInd snapToGrid contextualSpacing mirrorIndents suppressOverlap
        textDirection textAlignment textboxTightWrap divId cnfStyle sectPr pPrChange collapsed",
        // Of runs.
        "bCs iCs smallCaps outline shadow emboss imprint noProof webHidden w kern szCs effect bdr
        fitText em lang eastAsianLayout oMath rPrChange glow reflection textOutline textFill scene3d
        props3d ligatures numForm numSpacing stylisticSets cntxtAlts AlternateContent",
        // Of tables, rows and cells.
        "tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW tblCellSpacing
        tblInd tblBorders tblLayout tblCellMar tblCaption tblDescription tblPrChange gridAfter
        wBefore wAfter cantSplit trHeight trPrChange tcW noWrap tcMar tcFitText vAlign hideMark
        headers cellIns tcPrChange",
        // Of content controls.
        "alias tag id lock placeholder temporary showingPlcHdr dataBinding label tabIndex text
        richText date picture equation citation bibliography group docPartObj docPartList
        appearance repeatingSection repeatingSectionItem webExtensionLinked webExtensionCreated",
        // Of the levels of lists.
        "suff lvlJc legacy lvlPicBulletId",
    ])
});

/// Those of paragraphs, runs, text, tables, list levels and styles.
static ATTRIBUTES: Names = LazyLock::new(|| {
    names(&["rsidR rsidRPr rsidRDefault rsidP rsidDel rsidTr paraId textId noSpellErr space
        type styleId default customStyle ilvl tplc tentative"])
});

pub(super) fn is_silent(element: Node<'_, '_>) -> bool {
    SILENT.contains(element.tag_name().name())
}

/// Why an element that no rule reads is in doubt. One that only wraps its content is not.
pub(super) fn unknown_element(element: Node<'_, '_>) -> Option<String> {
    let name = element.tag_name().name();
    (!WRAPPERS.contains(name)).then(|| reason("element", name))
}

/// Why a list of properties, such as `rPr`, is in doubt.
pub(super) fn unknown_property(properties: Node<'_, '_>) -> Option<String> {
    let mut names = properties.children().filter(Node::is_element).map(|it| it.tag_name().name());
    names.find(|name| !PROPERTIES.contains(name)).map(|name| reason("property", name))
}

pub(super) fn unknown_attribute(element: Node<'_, '_>) -> Option<String> {
    let mut names = element.attributes().map(|attribute| attribute.name());
    names.find(|name| !ATTRIBUTES.contains(name)).map(|name| reason("attribute", name))
}

/// `kind` is such as `element`.
pub(super) fn reason(kind: &str, name: &str) -> String {
    const LONGEST_NAME: usize = 40;
    let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
    format!("the {kind} `{name}` is not read, and may change what Word shows")
}
