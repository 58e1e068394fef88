//! What a cell of the `type` column says.

use cuddler::AnswerType;

pub(super) enum Type<'a> {
    Begin {
        is_repeat: bool,
    },
    /// `begin loop over list`: its rows stand once for each choice.
    BeginLoop,
    End {
        is_repeat: bool,
    },
    Select {
        answer: AnswerType,
        list: &'a str,
        or_other: bool,
    },
    /// A `select_one` whose choices are in another file.
    OneFromFile,
    Integer,
    Plain(AnswerType),
    /// The type allows only some of these answers.
    Limited(AnswerType),
    /// The standard has no such answer, so it is asked as text.
    AsText,
    Acknowledge,
    Note,
    /// The device fills it in.
    Unasked,
    Unknown,
}

/// Longer spellings come before those that they start with.
const SELECTS: [(&str, AnswerType); 10] = [
    ("add select one prompt using", AnswerType::SelectOne),
    ("add select multiple prompt using", AnswerType::SelectMany),
    ("select one from", AnswerType::SelectOne),
    ("select one", AnswerType::SelectOne),
    ("select1", AnswerType::SelectOne),
    ("select all that apply from", AnswerType::SelectMany),
    ("select all that apply", AnswerType::SelectMany),
    ("select multiple from", AnswerType::SelectMany),
    ("select multiple", AnswerType::SelectMany),
    ("rank", AnswerType::LongText),
];

pub(super) fn parse(cell: &str) -> Type<'_> {
    let plain = |words: &[&str]| words.join(" ").to_lowercase().replace(['_', '-'], " ");
    let words: Vec<&str> = cell.split_whitespace().take(12).collect();
    let whole = plain(&words);
    if whole.starts_with("select one from file ") || whole.starts_with("select one external ") {
        return Type::OneFromFile;
    } else if whole.starts_with("select multiple from file ") || whole.starts_with("osm ") {
        return Type::AsText;
    } else if whole.starts_with("begin loop ") {
        return Type::BeginLoop;
    }
    for (spelling, answer) in SELECTS {
        if let Some(length) = (1..words.len()).find(|&length| plain(&words[..length]) == spelling) {
            let or_other = match plain(&words[length + 1..]).as_str() {
                "" => false,
                "or other" | "or specify other" => true,
                _ => return Type::Unknown,
            };
            return Type::Select { answer, list: words[length], or_other };
        }
    }
    // `q date` and `add date prompt` are old spellings of `date`.
    let prompt = whole.strip_prefix("add ").and_then(|rest| rest.strip_suffix(" prompt"));
    match prompt.or(whole.strip_prefix("q ")).unwrap_or(&whole) {
        "begin group" => Type::Begin { is_repeat: false },
        "begin repeat" | "begin lgroup" | "begin looped group" => Type::Begin { is_repeat: true },
        "end group" | "end loop" => Type::End { is_repeat: false },
        "end repeat" | "end lgroup" | "end looped group" => Type::End { is_repeat: true },
        "text" | "string" => Type::Plain(AnswerType::ShortText),
        "integer" | "int" => Type::Integer,
        "decimal" => Type::Plain(AnswerType::Number),
        "range"
        | "percentage"
        | "number of days in last month"
        | "number of days in last six months"
        | "number of days in last year" => Type::Limited(AnswerType::Number),
        "phone number" => Type::Limited(AnswerType::ShortText),
        "date" => Type::Plain(AnswerType::Date),
        "time" | "datetime" | "date time" | "geopoint" | "gps" | "location" | "geotrace"
        | "geoshape" | "image" | "photo" | "picture" | "audio" | "video" | "file" | "barcode"
        | "osm" => Type::AsText,
        "acknowledge" | "trigger" => Type::Acknowledge,
        "note" => Type::Note,
        "calculate"
        | "calculate here"
        | "hidden"
        | "start"
        | "end"
        | "today"
        | "start time"
        | "end time"
        | "deviceid"
        | "device id"
        | "imei"
        | "subscriberid"
        | "subscriber id"
        | "simserial"
        | "sim id"
        | "phonenumber"
        | "username"
        | "email"
        | "audit"
        | "text audit"
        | "audio audit"
        | "caseid"
        | "comments"
        | "start geopoint"
        | "background audio"
        | "background geopoint"
        | "xml external"
        | "csv external" => Type::Unasked,
        "get start time" | "get end time" | "get today" | "get device id" | "get subscriber id"
        | "get sim id" | "get phone number" | "set form title" | "set form id" | "form title"
        | "form id" | "prefix" => Type::Unasked,
        other
            if other.starts_with("hidden ")
                || other.starts_with("uri ")
                || other.starts_with("uri:") =>
        {
            Type::Unasked
        }
        _ => Type::Unknown,
    }
}
