//! Fields and content controls within a paragraph: what they show, and what they offer.

use roxmltree::Node;

use super::element::{Element, characters, content};
use super::field::Shown;
use super::properties::Toggle;
use super::runs::{Look, Runs};
use super::{known, symbols};

impl<'a, 'x> Runs<'_, 'a, 'x> {
    fn write_checkbox(&mut self, is_ticked: bool, look: &Look) {
        self.write(&format!(" {} ", symbols::checkbox(is_ticked)), look);
    }

    fn write_options(&mut self, mut options: Vec<&str>, look: &Look) {
        options.retain(|option| !option.trim().is_empty());
        if !options.is_empty() {
            self.write(&format!(" ({})", options.join(" / ")), look);
            self.text(look).approximate("the options of its drop-down list are kept as text");
        }
    }

    pub(super) fn field_mark(&mut self, mark: Node<'a, 'x>, look: &Look) {
        match mark.attr("fldCharType") {
            Some("begin") => {
                if let Some(form) = mark.child("ffData") {
                    self.form_field(form, look);
                }
                self.fields.begin();
            }
            Some("separate") => self.fields.separate(),
            _ => self.end_field(look),
        }
    }

    fn form_field(&mut self, form: Node<'a, 'x>, look: &Look) {
        if let Some(checkbox) = form.child("checkBox") {
            let is_ticked = checkbox.switch("checked").or(checkbox.switch("default"));
            self.write_checkbox(is_ticked == Some(true), look);
        }
        if let Some(list) = form.child("ddList") {
            let entries = content(list).filter(|entry| entry.is("listEntry"));
            let options: Vec<&str> = entries.filter_map(|entry| entry.attr("val")).collect();
            let chosen: Option<usize> = list.number("result").or(list.number("default"));
            if let Some(chosen) = chosen.and_then(|at| options.get(at)) {
                self.write(chosen, look);
            }
            self.write_options(options, look);
        }
    }

    pub(super) fn end_field(&mut self, look: &Look) {
        let Some(field) = self.fields.end() else { return };
        match field.shown() {
            Shown::Nothing => {}
            Shown::Text(text) => self.write(text, look),
            Shown::Symbol { symbol, font } => self.write_symbol(symbol, font, look),
            Shown::Ruby { base, reading } => {
                self.write(base, look);
                self.write_reading(look, |runs, look| runs.write(reading, look));
            }
            Shown::Unknown { .. } if self.fields.is_in_code() || self.is_hidden(look) => {}
            Shown::Unknown { text, doubt } => {
                self.write(text, look);
                self.text(look).doubt(doubt);
            }
        }
    }

    /// `inside` holds the runs of the control.
    pub(super) fn control(&mut self, control: Node<'a, 'x>, inside: Node<'a, 'x>, look: &Look) {
        let settings = control.child("sdtPr");
        if let Some(reason) = settings.and_then(known::unknown_property) {
            self.text(look).approximate(reason);
        }
        // What a control adds is struck or hidden with the text that it shows.
        let mut added = look.clone();
        if is_choice(control)
            && let Some(run) = inside.descendants().find(|node| node.is("r"))
        {
            let properties = self.styles.run(&self.surround.properties, self.paragraph, Some(run));
            if properties.is_struck() || properties.has(Toggle::Hidden) {
                added.properties = properties;
            }
        }
        let setting = |name| settings?.child(name);
        match setting("checkbox") {
            Some(checkbox) if characters(inside).trim().chars().count() <= 1 => {
                self.write_checkbox(checkbox.switch("checked") == Some(true), &added);
            }
            _ => self.read(inside, look),
        }
        let items = setting("dropDownList").or(setting("comboBox")).into_iter().flat_map(content);
        let label = |item: Node<'a, 'x>| item.attr("displayText").or(item.attr("value"));
        self.write_options(items.filter_map(label).collect(), &added);
    }
}

/// Whether a content control is a box to tick or a list to choose from.
pub(super) fn is_choice(control: Node<'_, '_>) -> bool {
    let mut settings = control.child("sdtPr").into_iter().flat_map(content);
    settings.any(|it| matches!(it.tag_name().name(), "checkbox" | "dropDownList" | "comboBox"))
}
