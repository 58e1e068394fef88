//! What speaks for or against a run being the procedure, and how strongly.
//!
//! The points were tuned together on public SOPs, so only their order and the thresholds mean anything.

use super::runs::Shape;

/// From this weight on, a run is taken for a procedure without a doubt. A numbered list gets there
/// if it is made of commands, is announced, or has a heading that speaks for it.
pub(super) const CONVINCING: i32 = 40;
/// From this weight on, a run that was not picked is reported: a plain numbered list of five is.
pub(super) const PLAUSIBLE: i32 = 33;
/// A like run this close to the best differs only by its length or an announcement, and so is a
/// procedure too.
pub(super) const PEER_MARGIN: i32 = 12;
/// A run this close to the best would have won with other words in its heading, so a person decides.
pub(super) const CLOSE: i32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// The more an author did to mark steps as steps, the surer it is that they are.
    Shape(Shape),
    /// Numbered headings that hold things to do are steps, and not chapters.
    NumberedSectionsWithActions { percent: i32 },
    /// Plain headings say nothing by themselves, so this is nearly all that speaks for them.
    PlainSectionsWithActions { percent: i32 },
    /// Sections of commands in prose, or of code, are steps too, though less surely.
    SectionsWithOtherWork { percent: i32 },
    /// Plain headings that cover a part of the work are the parts of one step, not the steps.
    LeavesWorkOut { percent: i32 },
    /// Bullets that are commands, where nothing else is to be done, lack only their numbers.
    OnlyWork,
    /// Numbered headings that ask questions, and hold little to do, are chapters.
    Chapters,
    /// An author who counts on from one section to the next means the items to be the steps.
    NumberedThrough,
    /// Among more than three sections with things to do, no single list is the procedure.
    BusySections { count: i32 },
    /// The author has said where the steps are: "Procedure", "Steps".
    ProcedureHeading,
    /// "Release process" as a title speaks less for the list right under it, if sections follow.
    ProcedureTitle,
    /// A runbook has its steps under "Resolution" or "Mitigation".
    RemedyHeading,
    /// "Rollback" and "Verification" serve another procedure, if there is one.
    SideHeading,
    /// "Materials" and "References" are lists too.
    SurroundingHeading,
    /// "Step 1" says more than a heading such as "Overview", which often just runs on.
    SurroundingHeadingOverLabels,
    /// It is in a subsection of "Procedure".
    ProcedureFurtherOut,
    /// It is in a subsection of "Troubleshooting" or "Appendix".
    SurroundingFurtherOut,
    /// The sentence before it says "Follow these steps".
    Announced,
    /// The sentence before it says "The reasons include".
    AnnouncedAsThings,
    /// Steps tell the reader to do something.
    Commands { percent: i32 },
    /// Of two like lists the longer is likelier, up to ten items.
    Length { count: usize },
    /// One item is seldom a procedure.
    Single,
    /// A sibling that is called "Procedure" holds the steps, and is not one of them.
    HoldsProcedure,
    /// All its work is under the headings that count by a code, so the others are no steps.
    HoldsCodedSteps,
    /// A table of contents repeats the steps' titles without their text.
    LinksToSections { percent: i32 },
    /// A list under "Step 2" holds its sub-steps.
    InsideStep,
}

impl Evidence {
    pub(super) fn points(self) -> i32 {
        match self {
            Self::Shape(Shape::LabelledHeadings) => 85,
            Self::Shape(Shape::LabelledText) => 70,
            Self::Shape(Shape::NumberedHeadings) => 48,
            Self::Shape(Shape::CodedHeadings) => 45,
            Self::Shape(Shape::Checklist) => 32,
            Self::Shape(Shape::Numbered) => 28,
            Self::Shape(Shape::Headings) => 5,
            Self::Shape(Shape::Bullets) => 0,
            Self::Shape(Shape::Paragraphs) => -25,
            Self::NumberedSectionsWithActions { percent } => percent / 8,
            Self::PlainSectionsWithActions { percent } => percent * 55 / 100,
            Self::SectionsWithOtherWork { percent } => percent * 30 / 100,
            Self::LeavesWorkOut { percent } => -percent / 4,
            Self::OnlyWork => 22,
            Self::Chapters => -30,
            Self::NumberedThrough => 30,
            Self::BusySections { count } => 12 * (count - 3).clamp(0, 3),
            Self::ProcedureHeading => 30,
            Self::ProcedureTitle | Self::RemedyHeading => 12,
            Self::SideHeading => -20,
            Self::SurroundingHeading => -35,
            Self::SurroundingHeadingOverLabels => -10,
            Self::ProcedureFurtherOut => 12,
            Self::SurroundingFurtherOut => -25,
            Self::Announced => 12,
            Self::AnnouncedAsThings => -12,
            Self::Commands { percent } => percent / 6,
            Self::Length { count } => count.min(10) as i32,
            Self::Single => -35,
            Self::HoldsProcedure => -45,
            Self::HoldsCodedSteps => -60,
            Self::LinksToSections { percent } => -percent / 2,
            Self::InsideStep => -35,
        }
    }
}
