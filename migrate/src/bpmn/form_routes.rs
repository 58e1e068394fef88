//! A form as questions, with routes past what it hides.

use cuddler::AnswerType;

use super::form::{Field, Part, Section};
use super::graph::does_it_apply;
use super::notes::Note;
use crate::procedure::Ask;
use crate::report::Place;

/// Each section is tried against each option, so this keeps the work linear.
const MOST_OPTIONS: usize = 256;

/// A question of a form, or a mere waypoint. Its targets are indices among the form's prompts.
#[derive(Default)]
pub(crate) struct Prompt {
    pub(super) ask: Option<Ask>,
    pub(super) jumps: Vec<OptionJump>,
    /// Where any other answer leads, if not to the next prompt.
    pub(super) then: Option<usize>,
}

pub(super) struct OptionJump {
    pub(super) value: String,
    pub(super) to: usize,
}

/// No route leads past the last prompt.
pub(super) fn prompts(parts: &[Part], place: &Place, notes: &mut Vec<Note>) -> Vec<Prompt> {
    let mut layout = Layout { prompts: Vec::new(), place, notes };
    layout.add(parts);
    if layout.prompts.iter().any(|prompt| prompt.then.is_some()) {
        layout.prompts.push(Prompt::default());
    }
    layout.prompts
}

struct Layout<'l> {
    prompts: Vec<Prompt>,
    place: &'l Place,
    notes: &'l mut Vec<Note>,
}

/// The field that was asked last, and the sections after it that its answer settles.
struct Switch<'f> {
    field: &'f Field,
    prompt: usize,
    /// For each option, whether it shows the latest section, and whether it shows any.
    shows_latest: Vec<bool>,
    shows_any: Vec<bool>,
    /// The prompts that lead past the last section.
    leaving: Vec<usize>,
}

impl Layout<'_> {
    fn add(&mut self, parts: &[Part]) {
        let mut switch: Option<Switch<'_>> = None;
        for part in parts {
            match part {
                Part::Field(field) => {
                    self.close(switch.take());
                    let (prompt, shows_any) =
                        (self.push(Some(field.ask())), vec![false; field.options.len()]);
                    switch = Some(Switch {
                        field,
                        prompt,
                        shows_latest: Vec::new(),
                        shows_any,
                        leaving: Vec::new(),
                    });
                }
                Part::Section(section) => self.section(section, &mut switch),
            }
        }
        self.close(switch);
    }

    fn section(&mut self, section: &Section, switch: &mut Option<Switch<'_>>) {
        let (place, hide) = (self.place.clone(), section.hide.trim_start_matches(['=', ' ']));
        let text = format!("“{}” is hidden if {hide}", section.label);
        if !asks(&section.parts) {
            self.notes.push(Note::approximated(place, text, "instructions are always shown"));
            self.add(&section.parts);
        } else if switch.as_mut().is_some_and(|switch| self.route(switch, hide)) {
            self.notes.push(Note::kept(place, text));
            self.add(&section.parts);
        } else {
            self.close(switch.take());
            let why = "the answer before it does not settle that, so a question asks";
            self.notes.push(Note::approximated(place, text, why));
            let title = format!("{} It does not if {hide}", does_it_apply(&section.label));
            let question = self.push(Some(Ask::yes_no(title)));
            self.add(&section.parts);
            self.prompts[question].jumps.push(OptionJump { value: "yes".into(), to: question + 1 });
            self.prompts[question].then = Some(self.prompts.len());
        }
    }

    /// Leads the answers that show the coming section to it. That takes the same answers as the
    /// section before, or only such as have shown nothing yet.
    fn route(&mut self, switch: &mut Switch<'_>, hide: &str) -> bool {
        let Some(shows) = options_that_show(switch.field, hide) else { return false };
        if shows == switch.shows_latest {
            return true;
        }
        let overlaps = shows.iter().zip(&switch.shows_any).any(|(now, before)| *now && *before);
        if overlaps || !shows.contains(&true) {
            return false;
        }
        let has_section = !switch.leaving.is_empty();
        switch.leaving.push(if has_section { self.push(None) } else { switch.prompt });
        let to = self.prompts.len();
        for (index, option) in switch.field.options.iter().enumerate() {
            if shows[index] {
                switch.shows_any[index] = true;
                self.prompts[switch.prompt]
                    .jumps
                    .push(OptionJump { value: option.value.clone(), to });
            }
        }
        switch.shows_latest = shows;
        true
    }

    fn close(&mut self, switch: Option<Switch<'_>>) {
        for prompt in switch.into_iter().flat_map(|switch| switch.leaving) {
            self.prompts[prompt].then = Some(self.prompts.len());
        }
    }

    fn push(&mut self, ask: Option<Ask>) -> usize {
        self.prompts.push(Prompt { ask, ..Prompt::default() });
        self.prompts.len() - 1
    }
}

fn asks(parts: &[Part]) -> bool {
    parts.iter().any(|part| match part {
        Part::Field(_) => true,
        Part::Section(section) => asks(&section.parts),
    })
}

/// For each option, whether `hide` fails. It must be `x`, `x = literal` or `x != literal`, perhaps
/// inside `not(…)`.
fn options_that_show(field: &Field, hide: &str) -> Option<Vec<bool>> {
    if field.answer != AnswerType::SelectOne || field.options.len() > MOST_OPTIONS {
        return None;
    }
    let negated =
        hide.strip_prefix("not").and_then(|rest| rest.trim().strip_prefix('(')?.strip_suffix(')'));
    let test = negated.unwrap_or(hide).trim().strip_prefix(&field.variable)?.trim();
    let (literal, is_equal) = match test.strip_prefix("!=") {
        _ if test.is_empty() => ("true", true),
        Some(literal) => (literal, false),
        None => (test.strip_prefix('=')?, true),
    };
    let value = match (literal.trim(), field.is_boolean) {
        ("true", true) => "yes",
        ("false", true) => "no",
        (_, true) => return None,
        (quoted, false) => quoted.strip_prefix('"')?.strip_suffix('"')?,
    };
    if !field.options.iter().any(|option| option.value == value) {
        return None;
    }
    let hides_value = is_equal == negated.is_none();
    Some(field.options.iter().map(|option| (option.value == value) != hides_value).collect())
}
