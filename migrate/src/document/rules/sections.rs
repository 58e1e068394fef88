//! What a heading, or the sentence before a list, says of the steps that follow it.

use super::vocabulary::{self, Topic};
use super::{commands, marker};

/// Names of sections that inform, besides those that `vocabulary` knows. They end a heading.
const BACKGROUND: &str = "about|applicability|assumptions|audience|authority|before you begin|\
    before you start|benefits|cause|causes|caution|cautions|caveats|change log|conclusion|considerations|\
    context|control measures|description|disclaimer|document control|expected outcome|\
    expected results|goal|goals|guidelines|hints|impact|document information|general information|safety information|inputs|learn more|license|\
    limitations|meaning|metadata|metrics|mistakes|outcome|outputs|pitfalls|policy|practices|\
    preconditions|principle|principles|questions|rationale|records|risks|rules|safety|severity|\
    symptom|symptoms|templates|warning|warnings";
/// These begin one.
const BACKGROUND_OPENINGS: &str = "about|email template|faq|figure|impact|letter template|\
    message template|sample email|sample letter|template|what is|what are|what you need|\
    what you ll need|what you will need|what s next|when not to use|when to use|who can|who is|why";
const REMEDIES: &str = "action|actions|fix|mitigation|remediation|remedy|resolution|response|\
    solution|workaround";
const SIDE_PROCEDURES: &str = "acceptance|backout|back out|completion|emergency|escalation|first aid|spill|waste disposal|final checklist|\
    follow up|post checks|post flight|pre checks|pre flight|preflight|prerequisite|prerequisites|\
    quality|quick reference|roll back|rollback|success|validation|verification";
const CASE_GROUPS: &str = "alerts|alternatives|cases|common operations|common procedures|\
    common tasks|emergencies|errors|failures|how tos|issues|options|playbooks|problems|recipes|\
    runbooks|scenarios|situations";
const CASE_OPENINGS: &str = "alternative|android|approach|case|error|how do i|how to|if|in case|\
    ios|issue|linux|mac|macos|method|option|problem|procedure|scenario|to|ubuntu|variant|windows";
const INTRODUCTIONS: &str = "background|description|introduction|objective|objectives|overview|\
    purpose|scope|summary";
const PHASES: &str = "after|analysis|before|clean up|cleanup|containment|detection|diagnosis|\
    diagnostic|during|eradication|identification|investigation|lessons|mitigation|planning|post|\
    pre|preparation|recovery|remediation|resolution|triage|wrap up";
const THINGS: &str = "benefits|conditions|criteria|documents|examples|factors|features|goals|\
    include|includes|including|information|items|reasons|requirements|rules|types";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// "Procedure", "Steps".
    Procedure,
    /// "Resolution", "Mitigation".
    Remedy,
    /// "Rollback", "Verification checklist": steps that serve another procedure.
    Side {
        names_steps: bool,
    },
    /// "Purpose", "Materials", "Symptoms".
    Background,
    Unknown,
}

/// The words of a heading in lower case, without its number, its punctuation and a closing aside.
struct Words(String);

impl Words {
    fn of(heading: &str) -> Self {
        let text = marker::without_number(&heading[..heading.floor_char_boundary(200)]);
        let text = text.split_once(" (").map_or(text, |(before, _)| before).to_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self(words.collect::<Vec<_>>().join(" "))
    }

    fn count(&self) -> usize {
        self.0.split(' ').count()
    }

    fn start_with(&self, phrases: &str) -> bool {
        let mut rests = phrases.split('|').filter_map(|phrase| self.0.strip_prefix(phrase));
        rests.any(|rest| rest.is_empty() || rest.starts_with(' '))
    }

    fn end_with(&self, phrases: &str) -> bool {
        let mut rests = phrases.split('|').filter_map(|phrase| self.0.strip_suffix(phrase));
        rests.any(|rest| rest.is_empty() || rest.ends_with(' '))
    }

    /// "Cleaning the equipment" and "Equipment setup" are work, whatever they are done to.
    fn name_work(&self) -> bool {
        let first = self.0.split(' ').next().unwrap_or_default();
        let is_gerund = first
            .strip_suffix("ing")
            .is_some_and(|stem| commands::is_verb(stem) || commands::is_verb(&format!("{stem}e")));
        self.count() > 1
            && (is_gerund || self.end_with("installation|prep|preparation|set up|setup"))
    }
}

pub(super) fn role(heading: &str) -> Role {
    let (words, topic) = (Words::of(heading), vocabulary::topic(heading));
    let is_short = words.count() <= 4;
    let is_command = words.count() > 1 && commands::is_command(&words.0);
    let is_work = is_command && !words.end_with("change history|change log") || words.name_work();
    let may_be_side = topic == Topic::Procedure || topic == Topic::Unknown && is_short;
    match topic {
        _ if words.start_with(SIDE_PROCEDURES) && may_be_side => {
            Role::Side { names_steps: topic == Topic::Procedure }
        }
        Topic::Procedure => Role::Procedure,
        _ if words.start_with(BACKGROUND_OPENINGS) => Role::Background,
        Topic::Surrounding if is_work && !vocabulary::names_section(&words.0) => Role::Unknown,
        Topic::Surrounding => Role::Background,

        Topic::Unknown if !is_short || is_work => Role::Unknown,
        Topic::Unknown if words.end_with(BACKGROUND) => Role::Background,
        Topic::Unknown if words.end_with("issues|problems") => Role::Background,
        Topic::Unknown if words.end_with(REMEDIES) => Role::Remedy,
        Topic::Unknown => Role::Unknown,
    }
}

/// The whole heading is a usual name of a section that informs: "Scope", and not "Scope the work".
pub(super) fn is_only_background(heading: &str) -> bool {
    let name = heading.split(':').next().unwrap_or(heading);
    role(name) == Role::Background
        && (Words::of(name).count() <= 2 || vocabulary::names_section(marker::without_number(name)))
}

/// It says what the document is about, and so is no step even with a number.
pub(super) fn introduces(heading: &str) -> bool {
    let words = Words::of(heading);
    words.count() <= 3 && words.start_with(INTRODUCTIONS)
}

/// The numbered sections of a policy are chapters, though they are full of commands.
pub(super) fn sets_rules(title: &str) -> bool {
    Words::of(title).end_with("guidelines|policies|policy|practices|principles|rules|standards")
}

/// It is a usual stage of one piece of work: "Containment", "After the visit".
pub(super) fn names_phase(heading: &str) -> bool {
    Words::of(heading).start_with(PHASES)
}

/// Each of its subsections is a matter of its own: "Common problems".
pub(super) fn groups_cases(heading: &str) -> bool {
    let words = Words::of(heading);
    words.end_with(CASE_GROUPS) && !commands::is_command(&words.0) && !words.name_work()
}

/// It is one of several ways or occasions: "Method 2", "If the drawer is stuck", "Windows".
pub(super) fn names_case(heading: &str) -> bool {
    Words::of(heading).start_with(CASE_OPENINGS)
}

/// "Procedures" may head the parts of one, or several.
pub(super) fn is_plural(heading: &str) -> bool {
    Words::of(heading).end_with("methods|procedures|processes|protocols|workflows")
}

/// "Follow these steps:", or "To reset the till:".
pub(super) fn announces_steps(sentence: &str) -> bool {
    states_aim(sentence) || vocabulary::announces_steps(sentence) && !announces_things(sentence)
}

pub(super) fn states_aim(text: &str) -> bool {
    let last = text.rsplit(". ").next().unwrap_or(text);
    last.starts_with("To ") && last.ends_with(':') && !announces_things(last)
}

/// "The reasons include:".
pub(super) fn announces_things(text: &str) -> bool {
    let Some(text) = text.strip_suffix(':') else { return false };
    let end = text[text.floor_char_boundary(text.len().saturating_sub(40))..].to_lowercase();
    let mut words = end.split(|c: char| !c.is_alphabetic());
    !end.contains("step") && words.any(|word| THINGS.split('|').any(|thing| thing == word))
}
