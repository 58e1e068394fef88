//! Whether a passage tells its reader to do something, wherever in its first sentence it does so.

use crate::word_list::lists;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::vocabulary;

/// These speak for a list as a whole. Some are nouns too, so none makes a task of a single bullet.
const MORE_VERBS: &str = "accept acknowledge activate aliquot analyse analyze announce appoint \
    aspirate assemble assess avoid begin bring browse build bump calculate calibrate cancel \
    checkout clear clone combine commit compare conduct continue cool count cover deactivate \
    detach dilute disable dispose dissolve do drag drain drop dry escalate establish evaluate \
    examine execute exit export extract fetch finish fix flush freeze gather generate grant hold \
    import increase initialize investigate launch leave lift list locate login lower modify \
    monitor mount navigate paste perform pipette plug proceed provide publish raise re reboot \
    reduce refer register reinstall rename reply reset resolve restore resuspend retrieve revert \
    revoke rotate seal search shake shut specify spin ssh stir tap thaw tighten try uninstall \
    unlock upgrade validate view visit vortex watch";
/// They open a phrase or a clause that the command follows: "In the left pane, choose …".
const LEAD_INS: &str = "after as at before during for from if in inside on once to under using \
    when while with within";
/// They stand right before the verb.
const ADVERBS: &str = "afterwards also always finally first just must never next now please \
    second should then third you";

static VERBS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| vocabulary::VERBS.split(' ').chain(MORE_VERBS.split(' ')).collect());

pub(super) fn is_verb(word: &str) -> bool {
    VERBS.contains(word)
}

/// It starts with a verb, apart from words such as "Next" and "carefully".
pub(super) fn is_command(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    for word in words.take(3) {
        let word = word.to_lowercase();
        if is_verb(&word) {
            return true;
        }
        if !word.ends_with("ly") && !lists(ADVERBS, &word) {
            break;
        }
    }
    false
}

/// It is a command, or has one after a lead-in.
pub(super) fn instructs(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(200)];
    if is_command(text) {
        return true;
    }
    let first = vocabulary::first_word(text);
    let sentence = text.split(". ").next().unwrap_or(text);
    lists(LEAD_INS, &first) && sentence.split(", ").skip(1).any(is_command)
}
