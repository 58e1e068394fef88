//! The names that people give their columns.

use super::Role;

/// How surely a header names the column of the rows' own text. The surest is first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Question,
    Action,
    Task,
    /// Such as "Audit questions".
    Qualified,
    Step,
    /// From here on, any table might have such a column.
    Title,
    Description,
}

const ITEMS: &[(Rank, Role, &str)] = &[
    (
        Rank::Question,
        Role::Question,
        "question questiontext prompt frage pregunta pergunta domanda vraag 问题 質問",
    ),
    (
        Rank::Action,
        Role::Question,
        "check checklist checklistitem checkitem checkpoint inspectionitem prüfpunkt 检查项",
    ),
    (
        Rank::Action,
        Role::Step,
        "action actionitem todo whattodo aktion acción ação azione actie 操作",
    ),
    (Rank::Task, Role::Step, "task activity aufgabe tätigkeit tâche tarea tarefa taak 任务 作業"),
    (Rank::Step, Role::Step, "step schritt étape paso passo etapa stap 步骤 手順"),
    (Rank::Title, Role::Question, "item requirement criteria criterion control subject"),
    (Rank::Title, Role::Step, "title instruction procedure operation"),
    (Rank::Description, Role::Step, "description detail summary text beschreibung descripción"),
];

const OTHERS: &[(Role, &str)] = &[
    (Role::Workflow, "workflow workflowname sop sopname soptitle processname procedurename"),
    (
        Role::Section,
        "section sectionname phase stage category group area topic theme domain dimension list heading abschnitt kategorie catégorie sección categoría",
    ),
    (Role::Id, "# № no nr num number id ref reference key seq sequence order sno slno srno 序号"),
    (
        Role::Type,
        "type answertype questiontype responsetype fieldtype inputtype datatype format kind typ tipo",
    ),
    (
        Role::Options,
        "option choice answeroption responseoption answerchoice possibleanswer allowedvalue optionen opciones",
    ),
    (
        Role::IfYes,
        "ifyes ify onyes whenyes yesnext nextifyes nextstepifyes yesgoto ifyesgoto ifyesthen gotoifyes iftrue ifpass wennja sioui",
    ),
    (
        Role::IfNo,
        "ifno ifn onno whenno nonext nextifno nextstepifno nogoto ifnogoto ifnothen gotoifno ifnot iffalse iffail wennnein sinon",
    ),
    (Role::Next, "next nextstep nextstepid nextid nextquestion goto gotostep then weiter suivant"),
    (
        Role::Notes,
        "note comment remark guidance help hint owner responsible role who assignee status due duedate evidence answer response result",
    ),
];

/// The words of a text, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"#№%".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Equal for texts that differ only in letter case, spacing and punctuation.
pub(super) fn key(text: &str) -> String {
    let key = words(text).concat();
    if key.is_empty() { text.trim().into() } else { key }
}

/// Whether `word`, or its singular, is in a list with spaces between its entries.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2);
    list.split(' ').any(|entry| entry == word || Some(entry) == singular)
}

/// A header's words, without a remark in brackets. A sentence is no header, and has none.
fn header_words(header: &str) -> Vec<String> {
    let name = header.split('(').next().filter(|name| name.len() <= 60);
    name.map(words).filter(|words| words.len() <= 6).unwrap_or_default()
}

pub(super) fn is_usual(header: &str) -> bool {
    item(header).is_some_and(|(rank, _)| rank != Rank::Qualified) || role(header).is_some()
}

/// Whether it may head the rows' own text, and whether those are steps or questions.
pub(super) fn item(header: &str) -> Option<(Rank, Role)> {
    let exact = |word: &str| {
        ITEMS.iter().find(|entry| is_among(word, entry.2)).map(|entry| (entry.0, entry.1))
    };
    let words = header_words(header);
    exact(&words.concat()).or_else(|| {
        let noun = match &words[..] {
            _ if role(header).is_some() => return None,
            [noun, next, ..] if is_among(next, "name title text description detail for") => noun,
            [_, noun] | [_, _, noun] => noun,
            _ => return None,
        };
        match exact(noun)? {
            (Rank::Title, Role::Question) => Some((Rank::Title, Role::Question)),
            (rank, role) => (rank <= Rank::Step).then_some((Rank::Qualified, role)),
        }
    })
}

/// Any other role that it names.
pub(super) fn role(header: &str) -> Option<Role> {
    let words = header_words(header);
    let key = words.concat();
    let exact = OTHERS.iter().find(|(_, list)| is_among(&key, list)).map(|(role, _)| *role);
    exact.or_else(|| match &words[..] {
        [noun, last] if is_among(noun, "step task question q check item action control row") => {
            is_among(last, "# no nr num number id ref").then_some(Role::Id)
        }
        _ => None,
    })
}

/// Whether people write their answers under it.
pub(super) fn is_for_answers(header: &str) -> bool {
    let nouns = "answer response result assessment status rating outcome compliant done complete completed yes";
    header_words(header).iter().any(|word| is_among(word, nouns))
}

/// The number in `3`, `3.`, `Step 3` or `Q3.1a`, in a form that compares.
pub(super) fn number(text: &str) -> Option<String> {
    let narrow = |c: char| match c {
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        _ => c,
    };
    let text: String =
        (text.len() <= 24).then_some(text)?.trim().to_lowercase().chars().map(narrow).collect();
    let (prefix, number) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let prefix = prefix.trim_end_matches([' ', '.', '#', '-', '_']);
    let is_noun = is_among(prefix, "no q question item check") || item(prefix).is_some();
    let number = number.trim_end_matches(['.', ')', ':']);
    let is_number = !number.contains(' ') && number.matches(char::is_alphabetic).count() <= 1;
    ((prefix.is_empty() || is_noun) && is_number)
        .then(|| number.trim_start_matches('0').trim_end_matches(".0").into())
}

/// Whether it labels a row, as `4` and `AC-2` do, rather than saying anything.
pub(super) fn is_label(text: &str) -> bool {
    number(text).is_some()
        || text.is_ascii()
            && text.len() <= 12
            && !text.contains(' ')
            && text.contains(char::is_numeric)
        || text.len() == 1
}
