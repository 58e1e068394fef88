//! How a public agency hosts a speaker from outside government. The steps follow the TTS
//! Handbook's guidance (CC0), in our own words.

use cuddler::prelude::*;

#[derive(Choice)]
enum Verdict {
    /// Go ahead
    Cleared,
    /// Go ahead, once the talk is changed
    NeedsChanges,
    /// Do not host this talk
    Declined,
}

#[derive(Choice)]
enum Capture {
    Video,
    Photographs,
    /// Written notes only
    Notes,
}

/// Screen the talk
///
/// Find any ethics problem before the speaker is invited.
#[derive(Step)]
#[cuddler(instructions = include_str!("screening.md"))]
struct ScreenTalk {
    /// Who is the speaker, and whom do they work for?
    speaker: String,

    /// How much of the talk is about their employer's products?
    #[route(10.0.. => sales_content, _ => captures)]
    product_share: Percentage,

    /// What would they say about those products?
    #[cuddler(for_ai = "Return each claim about a product on a line of its own.")]
    sales_content: Option<LongText>,

    /// How will the talk be captured?
    captures: Vec<Capture>,

    /// What did counsel decide?
    #[route(Verdict::NeedsChanges => product_share, Verdict::Cleared | Verdict::Declined => complete)]
    verdict: Verdict,
}

/// Agree that the talk is unpaid
///
/// An agency may accept free work only after a written waiver of any claim to pay.
#[derive(Step)]
struct SignWaiver {
    /// On what date did the speaker sign the waiver?
    signed_on: Date,
}

/// Get a release for the recording
#[derive(Step)]
struct SignRelease {
    /// Has the speaker signed the release?
    #[route(false => fallback, true => complete)]
    signed: bool,

    /// How will you make sure that nobody records them?
    fallback: Option<LongText>,
}

/// File the signed forms
#[derive(Step)]
#[cuddler(script = include_bytes!("file-forms.ps1"))]
struct FileForms {
    /// In which shared folder are the forms?
    folder: String,
}

/// Clear the venue
#[derive(Step)]
struct ClearVenue {
    /// How many people will attend?
    attendees: u32,

    /// Will the event run outside office hours?
    #[route(true => security_contact, false => complete)]
    after_hours: bool,

    /// Who in building security has agreed to it?
    security_contact: Option<String>,
}

/// Invite the speaker and the team
#[derive(Step)]
struct Announce {
    /// On what date is the talk?
    held_on: Date,

    /// Which channels carried the announcement?
    channels: String,
}

/// Online talk
///
/// Host an outside speaker on a call.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct OnlineTalk(
    ScreenTalk,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] SignWaiver,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))]
    #[cuddler(only_if(ScreenTalk::captures = Capture::Video | Capture::Photographs))]
    SignRelease,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] FileForms,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] Announce,
);

/// On-site talk
///
/// Host an outside speaker in our building.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct OnSiteTalk(
    ScreenTalk,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] SignWaiver,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))]
    #[cuddler(only_if(ScreenTalk::captures = Capture::Video | Capture::Photographs))]
    SignRelease,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] FileForms,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] ClearVenue,
    #[cuddler(only_if(ScreenTalk::verdict = Verdict::Cleared))] Announce,
);

/// Guest speakers
///
/// How we host speakers from outside government.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
pub struct GuestSpeakers(OnlineTalk, OnSiteTalk);
