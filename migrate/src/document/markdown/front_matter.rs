//! The block of settings that site generators allow at the top of a page.

use crate::refusal::Refusal;
use crate::source::yaml;

pub(crate) struct FrontMatter<'a> {
    /// With both delimiters.
    pub(crate) whole: &'a str,
    /// With the opening delimiter, so that its lines are numbered as the file's are.
    pub(crate) keys: &'a str,
}

impl<'a> FrontMatter<'a> {
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let start = text.len() - text.trim_start().len();
        let mut lines = text[start..].split_inclusive('\n');
        let opener = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++"))?;
        // Text between two rules is no front matter.
        let first = lines.clone().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
        let (key, _) = first.split_once([':', '='])?;
        if !key.trim().chars().all(|c| c.is_alphanumeric() || "_-.\"".contains(c)) {
            return None;
        }
        let mut end = start + opener.len();
        for line in lines {
            if line.trim_end() == opener.trim_end() || line.trim_end() == "..." {
                return Some(Self { whole: &text[..end + line.len()], keys: &text[..end] });
            }
            end += line.len();
        }
        None
    }

    fn is_toml(&self) -> bool {
        self.keys.trim_start().starts_with("+++")
    }

    pub(crate) fn title(&self) -> Result<Option<String>, Refusal> {
        if self.is_toml() {
            return self.toml_title();
        }
        for (key, value) in yaml::parse(self.keys)?.entries() {
            if key.text().is_some_and(|key| key.eq_ignore_ascii_case("title")) {
                return Ok(value.text().map(String::from));
            }
        }
        Ok(None)
    }

    /// A quoted string with a comment after it is spelled alike in TOML and YAML.
    fn toml_title(&self) -> Result<Option<String>, Refusal> {
        for line in self.keys.lines().take_while(|line| !line.starts_with('[')) {
            if let Some((key, value)) = line.split_once('=')
                && key.trim() == "title"
            {
                return Ok(yaml::parse(value)?.text().map(String::from));
            }
        }
        Ok(None)
    }
}
